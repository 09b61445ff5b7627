// Libraries that keep YAML's comments still print the whole file anew, so only the new value is printed here.
import { editInBrackets, withoutEntry } from "./json_edit.ts";
import { descend, type Key, type Outline } from "./outline.ts";
import { lineEndAt, lineStartAt, splice } from "./text.ts";
import type { ValueEdit } from "./value_edits.ts";
import { isRecord } from "./values.ts";
import { outlineYaml } from "./yaml_parser.ts";

// js-yaml's `dump` would share a chunk with its parser, and so be compiled at each start.
const PLAIN = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z](?:[\w ,./@()'=+-]*[\w./)])?$/i;

/** A value on one line, since many agents read front matter line by line. JSON is YAML too. */
function printInline(value: unknown, inBrackets = false): string {
  if (typeof value === "string" && PLAIN.test(value) && !(inBrackets && value.includes(","))) return value;
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value ?? null).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escape);
}

/** The lines of one entry of a table or list. */
function entryLines(key: Key, value: unknown, unit: string): string[] {
  const entries = Array.isArray(value) ? [...value.entries()] : isRecord(value) ? Object.entries(value) : [];
  const lines = entries.flatMap(([name, inner]) => inner === undefined ? [] : entryLines(name, inner, unit));
  const mark = typeof key === "number" ? "-" : `${printInline(key)}:`;
  if (lines.length === 0) return [`${mark} ${printInline(value)}`];
  if (typeof key === "number") return lines.map((line, index) => (index === 0 ? "- " : "  ") + line);
  return [mark, ...lines.map((line) => unit + line)];
}

const FLOW = {
  comma: /^(?:\s|#[^\n]*\n)*,/,
  print: (value: unknown): string => printInline(value, true),
  label: (key: string): string => `${printInline(key, true)}: `,
};

/** The offset after an entry's colon or dash. */
function afterMark(text: string, { start, keyEnd }: Outline): number {
  return (keyEnd === undefined ? start : text.indexOf(":", keyEnd)) + 1;
}

export function editYaml(text: string, edit: ValueEdit, eol: string): string {
  const { keys, value } = edit, key = keys.at(-1)!;
  const parent = descend(outlineYaml(text), keys.slice(0, -1)).at(-1)!;
  if (/[[{]/.test(text.charAt(parent.valueStart ?? -1))) return editInBrackets(text, parent, edit, FLOW, eol);

  const entry = parent.entries.get(key), siblings = [...parent.entries.values()];
  const margin = " ".repeat(siblings[0] ? siblings[0].start - lineStartAt(text, siblings[0].start) : 0);
  const unit = /:[ \t]*\r?\n( +)[^\s#]/.exec(text)?.[1] ?? "  ";
  const linesFor = (name: Key): string[] => entryLines(name, value, unit).map((line) => margin + line);
  if (!entry) {
    const added = linesFor(key).join(eol), end = lineEndAt(text, siblings.at(-1)?.end ?? text.length);
    if (end < text.length) return splice(text, end, end, eol + added);
    return text + (text === "" || text.endsWith("\n") ? "" : eol) + added + eol;
  }
  if (value !== undefined) {
    // The key stays as it is written, and a closing comment stays on the key's line.
    const [first, ...others] = linesFor(typeof key === "number" ? key : "k"), end = lineEndAt(text, entry.end);
    const head = first!.replace(/^ *(?:-|k:)/, "") + text.slice(entry.end, end);
    return splice(text, afterMark(text, entry), end, [head, ...others].join(eol));
  }
  if (siblings.length === 1 && keys.length > 1) {
    // With no entry left, the parent would read as null.
    const empty = typeof key === "number" ? "[]" : "{}", removed = withoutEntry(text, entry.start, entry.end);
    const at = afterMark(text, parent);
    return splice(removed, at, removed.slice(at).search(/^ (?:\r?\n|$)/) === 0 ? at + 1 : at, ` ${empty}`);
  }
  // After `- `, the next key moves up to the dash.
  const next = siblings[siblings.indexOf(entry) + 1];
  const movesUp = next && text.slice(entry.start - margin.length, entry.start).trim() !== "" &&
    text.slice(entry.end, next.start).trim() === "";
  return movesUp ? splice(text, entry.start, next.start) : withoutEntry(text, entry.start, entry.end);
}
