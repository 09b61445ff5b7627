import type { Fields } from "./values.ts";

const FLAT_LINE = /^([A-Za-z][\w-]*): +([A-Za-z][ -~\u00a1-\u2027\u3001-\ud7ff]*?) *\r?$/;
const NOT_PLAIN = /: |:$| #/;
const NOT_TEXT = /^(?:null|true|false)$/i;

/**
 * Reads YAML in which every line is `key: plain words`, which is most front matter, at a fraction of the full
 * parser's cost. Returns `undefined` for anything else.
 */
export function parseFlatYaml(text: string): Fields | undefined {
  const fields: Fields = {};
  for (const line of text.replace(/\n$/, "").split("\n")) {
    const [, key, value] = line.length < 4096 && FLAT_LINE.exec(line) || [];
    if (key === undefined || value === undefined || key in fields || NOT_TEXT.test(key) || NOT_PLAIN.test(value)) {
      return undefined;
    }
    if (value === "true" || value === "false") fields[key] = value === "true";
    else if (NOT_TEXT.test(value)) return undefined;
    else fields[key] = value;
  }
  return fields;
}
