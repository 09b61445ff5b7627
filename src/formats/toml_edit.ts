// `@decimalturn/toml-patch` drops comments and moves tables when one is removed, so the text is spliced here.
import { editInBrackets, withoutEntry } from "./json_edit.ts";
import { descend, type Key } from "./outline.ts";
import { lineEndAt, splice } from "./text.ts";
import { printToml, printTomlKey } from "./toml_print.ts";
import { outlineToml, type Statement } from "./toml_outline.ts";
import { type ValueEdit, withValue } from "./value_edits.ts";
import { isRecord } from "./values.ts";

const INLINE = {
  comma: /^(?:\s|#[^\n]*\n)*,/,
  print: printToml,
  label: (key: string): string => `${printTomlKey([key])} = `,
};

function isUnder(prefix: readonly Key[], { keys }: Statement): boolean {
  return prefix.every((key, depth) => key === keys[depth]);
}

/** Tables down to a server's level get a header, as do lists of tables. Deeper ones, such as `env`, stay on a line. */
function getsHeader(keys: readonly Key[], value: unknown): boolean {
  if (Array.isArray(value)) return typeof keys.at(-1) === "string" && value.length > 0 && value.every(isRecord);
  return isRecord(value) && (keys.length <= 2 || typeof keys.at(-1) === "number");
}

/** The lines of a table or list of tables, with a blank one before each header. */
function sectionLines(keys: readonly Key[], value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => sectionLines([...keys, index], item));
  const pairs: string[] = [], sections: string[] = [], isItem = typeof keys.at(-1) === "number";
  for (const [key, inner] of Object.entries(value as object)) {
    if (getsHeader([...keys, key], inner)) sections.push(...sectionLines([...keys, key], inner));
    else if (inner !== undefined) pairs.push(INLINE.label(key) + printToml(inner));
  }
  if (!isItem && pairs.length === 0 && sections.length > 0) return sections;
  return ["", isItem ? `[[${printTomlKey(keys)}]]` : `[${printTomlKey(keys)}]`, ...pairs, ...sections];
}

/** Adds what the text lacks, next to what it has of the same parent. */
function insert(text: string, edit: ValueEdit, eol: string): string {
  const root = outlineToml(text), depth = descend(root, edit.keys.slice(0, -1)).length;
  const keys = edit.keys.slice(0, depth), value = withValue(undefined, edit.keys.slice(depth), edit.value);
  const parent = keys.slice(0, -1), related = root.statements.filter((statement) => isUnder(parent, statement));
  const after = (statement: Statement | undefined, lines: string[]): string => {
    const end = lineEndAt(text, statement?.end ?? text.trimEnd().length), added = lines.join(eol);
    return end === 0 ? added.trimStart() + (text || eol) : splice(text, end, end, eol + added);
  };
  const asSection = (lines: string[]): string =>
    after(root.statements.findLast(({ table }) => table === related.at(-1)?.table), lines);
  if (getsHeader(keys, value)) return asSection(sectionLines(keys, value));

  const neighbour = related.findLast(({ table }) => table.length <= parent.length);
  const pair = `${printTomlKey(keys.slice(neighbour?.table.length ?? parent.length))} = ${printToml(value)}`;
  if (neighbour || related.length === 0) return after(neighbour, [pair]);
  if (parent.length > 0) return asSection(["", `[${printTomlKey(parent)}]`, pair]);
  // A top-level key goes before the first header and the comments on it.
  const start = text.slice(0, related[0]!.start).search(/(?<![^\n])(?:[ \t]*#[^\n]*\n)*[ \t]*$/);
  return splice(text, start, start, pair + eol + eol);
}

export function editToml(text: string, edit: ValueEdit, eol: string): string {
  const { keys, value } = edit, root = outlineToml(text), parentKeys = keys.slice(0, -1);
  const parent = descend(root, parentKeys).at(-1)!, entry = parent.entries.get(keys.at(-1)!);
  if (parent.valueStart !== undefined || (entry?.valueStart !== undefined && value !== undefined)) {
    return editInBrackets(text, parent, edit, INLINE, eol);
  }
  const removed = root.statements.filter((statement) => isUnder(keys, statement)).reduceRight((rest, statement) => {
    const { start, end } = statement, edited = withoutEntry(rest, start, end);
    const hasGap = statement.keys === statement.table && rest.endsWith(eol + eol, start);
    return hasGap ? splice(edited, start - eol.length, start) : edited;
  }, text);
  if (value !== undefined) return insert(removed, edit, eol);
  // A parent with no header of its own would vanish with its last entry.
  if (descend(outlineToml(removed), parentKeys).length > parentKeys.length) return removed;
  return insert(removed, { keys: parentKeys, value: typeof keys.at(-1) === "number" ? [] : {} }, eol);
}
