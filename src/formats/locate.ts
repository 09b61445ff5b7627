// Where a key stands in a config file or in front matter.
import { lineAt, type Range, type Source } from "../model/segment.ts";
import type { ConfigFormat } from "./config.ts";
import { findAnyHeader } from "./front_matter.ts";
import { outlineJson } from "./json_tree.ts";
import { descend, type Key, type Outline } from "./outline.ts";
import { withoutBom } from "./text.ts";
import { outlineToml } from "./toml_outline.ts";
import { outlineYaml } from "./yaml_parser.ts";

export type DocumentFormat = ConfigFormat | "front-matter";

/** The part of a file that holds its data: the front matter, or all but a byte order mark. */
export function dataRange(text: string, format: DocumentFormat): Range {
  if (format !== "front-matter") return { start: text.length - withoutBom(text).length, end: text.length };
  const { yaml = "", yamlStart = 0 } = findAnyHeader(text) ?? {};
  return { start: yamlStart, end: yamlStart + yaml.length };
}

const outlines = new WeakMap<object, Partial<Record<DocumentFormat, Outline>>>();

function rangeBy(
  file: { readonly text: string },
  format: DocumentFormat,
  find: (root: Outline) => Outline | undefined,
): Range {
  const data = dataRange(file.text, format), known = outlines.get(file) ?? {};
  const outline = format === "toml" ? outlineToml : format.startsWith("json") ? outlineJson : outlineYaml;
  outlines.set(file, known);
  const root = known[format] ??= outline(file.text.slice(data.start, data.end)), found = find(root);
  if (!found || found === root) return { start: 0, end: 0 };
  return { start: data.start + found.start, end: data.start + (found.keyEnd ?? found.end) };
}

/**
 * The range of the last of a chain of keys, or of the item if that is an index. Where the chain breaks off, it is the
 * range of the last key that exists, and empty if none does. Each `file` is outlined once, on the first call.
 */
export function rangeOf(file: { readonly text: string }, format: DocumentFormat, keys: readonly Key[]): Range {
  return rangeBy(file, format, (root) => descend(root, keys).at(-1));
}

/**
 * Where a chain of keys stands, as an item, a warning or a finding holds it. Agents take some tables with or without
 * a key around them, so the chain may have a key that the file lacks, or lack one that the file has.
 */
export function keyPosition(file: Source, format: DocumentFormat, ...keys: Key[]): { line: number; range: Range } {
  const step = (parent: Outline, key: Key): Outline =>
    parent.entries.get(key) ?? [...parent.entries.values()].find(({ entries }) => entries.has(key))?.entries.get(key) ??
      parent;
  const range = rangeBy(file, format, (root) => keys.reduce(step, root));
  return { line: lineAt(file, range.start), range };
}
