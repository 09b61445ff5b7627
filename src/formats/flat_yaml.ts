import type { Fields } from "./values.ts";

const FLAT_LINE = /^([A-Za-z][\w-]*):(?: +([A-Za-z][ -~\u00a1-\u2027\u3001-\ud7ff]*?))? *\r?$/;
/** Double quotes with no escape inside, as lists of globs are written. */
const QUOTED_ITEM = /^( *)- +"([ !#-[\]-~]*)" *\r?$/;
const NOT_PLAIN = /: |:$| #/;
const NOT_TEXT = /^(?:null|true|false)$/i;
const MAX_LINE_LENGTH = 4096;
const MAX_ITEMS = 100;

/** The quoted items from line `start` on that are indented alike, or `undefined` when there is none. */
function quotedItemsAt(lines: readonly string[], start: number): string[] | undefined {
  const items: string[] = [];
  let margin: string | undefined;
  for (const line of lines.slice(start, start + MAX_ITEMS)) {
    const [, indent, item] = QUOTED_ITEM.exec(line) ?? [];
    if (item === undefined || indent !== (margin ??= indent)) break;
    items.push(item);
  }
  return items.length > 0 ? items : undefined;
}

function scalar(value: string): string | boolean | undefined {
  if (value === "true" || value === "false") return value === "true";
  return NOT_TEXT.test(value) || NOT_PLAIN.test(value) ? undefined : value;
}

/**
 * Reads YAML in which every key has plain words or a list of quoted items, which is most front matter, at a fraction
 * of the full parser's cost. Returns `undefined` for anything else.
 */
export function parseFlatYaml(text: string): Fields | undefined {
  const fields: Fields = {};
  const lines = text.replace(/\n$/, "").split("\n");
  if (lines.some(({ length }) => length >= MAX_LINE_LENGTH)) return undefined;
  for (let at = 0; at < lines.length; at++) {
    const [, key, words] = FLAT_LINE.exec(lines[at]!) ?? [];
    if (key === undefined || key in fields || NOT_TEXT.test(key)) return undefined;
    const value = words === undefined ? quotedItemsAt(lines, at + 1) : scalar(words);
    if (value === undefined) return undefined;
    if (Array.isArray(value)) at += value.length;
    fields[key] = value;
  }
  return fields;
}
