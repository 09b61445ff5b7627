// How Claude Code reads a Markdown file: its front matter, and what it strips.
import { findHeader, type FrontMatterDialect, quoteValues } from "../../formats/front_matter.ts";
import { scanBlocks } from "../../formats/markdown_blocks.ts";
import { htmlComments } from "../../formats/markdown_inline.ts";
import { parseYaml } from "../../formats/yaml.ts";
import { type Segment, withoutRanges } from "../../model/segment.ts";

function needsQuotes(value: string): boolean {
  return /[{}[\]*&#!|>%@`]|: /.test(value) && !(value.startsWith("[") && parseYaml(value).ok);
}

/** YAML that fails gets a second try with its one-line values quoted. List items are not mended. */
export const DIALECT: FrontMatterDialect = { repair: quoteValues(needsQuotes), allowsRepeatedKeys: true };

/** The offset after the byte order mark and the front matter. */
export function bodyStart(text: string): number {
  return findHeader(text)?.bodyStart ?? (text.startsWith("\uFEFF") ? 1 : 0);
}

/** Drops the front matter, and the comments of each top-level block that opens with one. */
export function clean(whole: Segment): Segment[] {
  const { text } = whole.source;
  const start = bodyStart(text);
  const blocks = text.includes("<!--", start) ? scanBlocks(text, start) : [];
  const comments = blocks.filter(({ type, nested }) => type === "comment" && !nested)
    .flatMap((block) => htmlComments(text, block));
  return withoutRanges({ ...whole, start }, comments);
}
