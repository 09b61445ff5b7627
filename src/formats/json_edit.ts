// jsonc-parser's own `modify` reformats the lines around an edit and drops comments, so the text is spliced here.
import { outlineJson } from "./json_tree.ts";
import { descend, type Outline } from "./outline.ts";
import { lineStartAt, splice } from "./text.ts";
import type { ValueEdit } from "./value_edits.ts";

/** How a format writes what stands between brackets. JSON's way of editing serves YAML and TOML too. */
export interface BracketStyle {
  /** Matches blanks and comments, and then a comma. */
  comma: RegExp;
  /** Writes over several lines from a margin, or with none on one line. */
  print(value: unknown, margin?: string): string;
  /** Writes a key, and what parts it from its value. */
  label(key: string): string;
  /** One step of indentation, if an empty table or list should open into lines. */
  unit?: string;
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStartAt(text, offset), offset))![0];
}

/** Removes a stretch, and its lines with their closing comment if nothing else stands on them. */
export function withoutEntry(text: string, start: number, end: number): string {
  const lineStart = lineStartAt(text, start), rest = /^[ \t]*(?:(?:#|\/\/)[^\n]*)?\r?(?:\n|$)/.exec(text.slice(end));
  if (rest && text.slice(lineStart, start).trim() === "") return splice(text, lineStart, end + rest[0].length);
  return splice(text, start, end);
}

/** Edits an entry of `parent`, whose value stands in brackets. */
export function editInBrackets(
  text: string,
  parent: Outline,
  edit: ValueEdit,
  style: BracketStyle,
  eol: string,
): string {
  const key = edit.keys.at(-1)!, entry = parent.entries.get(key), siblings = [...parent.entries.values()];
  const commaAfter = ({ end }: Outline): number | undefined => {
    const match = style.comma.exec(text.slice(end));
    return match ? end + match[0].length - 1 : undefined;
  };
  if (entry && edit.value === undefined) {
    const own = commaAfter(entry), previous = siblings.findLast(({ end }) => end <= entry.start);
    if (own !== undefined) {
      const gap = /^ +(?![\s#/])/.exec(text.slice(own + 1))?.[0] ?? "";
      return withoutEntry(splice(text, own, own + 1 + gap.length), entry.start, entry.end);
    }
    const removed = withoutEntry(text, entry.start, entry.end), comma = previous && commaAfter(previous);
    if (comma === undefined) return removed;
    return splice(removed, comma, text.slice(comma, entry.start) === ", " ? entry.start : comma + 1);
  }
  if (entry) {
    const printed = style.print(edit.value, text.trim().includes("\n") ? marginAt(text, entry.start) : undefined);
    if (entry.keyEnd === undefined) return splice(text, entry.start, entry.end, printed);
    return splice(text, entry.valueStart ?? entry.keyEnd, entry.end, entry.valueStart ? printed : `: ${printed}`);
  }

  const member = (margin?: string): string =>
    (typeof key === "number" ? "" : style.label(key)) + style.print(edit.value, margin);
  const close = parent.end - 1, contentEnd = text.slice(0, close).trimEnd().length, last = siblings.at(-1);
  if (!last) {
    if (style.unit === undefined) return splice(text, close, close, member());
    const outer = marginAt(text, parent.valueStart!), margin = outer + style.unit;
    return splice(text, contentEnd, close, eol + margin + member(margin) + eol + outer);
  }
  if (!text.slice(last.end, close).includes("\n")) return splice(text, last.end, last.end, `, ${member()}`);
  // Comments after the last member stay with it, and a trailing comma stays the last thing.
  const margin = marginAt(text, last.start), added = text.slice(last.end, contentEnd) + eol + margin + member(margin);
  return splice(text, last.end, contentEnd, commaAfter(last) === undefined ? `,${added}` : `${added},`);
}

export function editJson(text: string, edit: ValueEdit, eol: string): string {
  const root = outlineJson(text);
  if (root.end === 0) return editJson(`${text.trim() && text.trimEnd() + eol}{}${eol}`, edit, eol);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const print = (value: unknown, margin?: string): string =>
    margin === undefined ? JSON.stringify(value) : JSON.stringify(value, null, unit).replaceAll("\n", eol + margin);
  const label = (key: string): string => `${print(key)}: `;
  const comma = /^(?:\s|\/\/[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/;
  return editInBrackets(text, descend(root, edit.keys.slice(0, -1)).at(-1)!, edit, { comma, print, label, unit }, eol);
}
