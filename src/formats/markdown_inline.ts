import type { Range } from "../model/segment.ts";
import { isCode, scanBlocks } from "./markdown_blocks.ts";

/** The code spans in a range: each run of backticks up to the next run of the same length. */
export function codeSpans(text: string, { start, end }: Range = { start: 0, end: text.length }): Range[] {
  const part = text.slice(start, end);
  if (!part.includes("`")) return [];
  const runs = Array.from(part.matchAll(/`+/g), (run) => ({ at: start + run.index, size: run[0].length }));
  // Linking each run to the next of its size keeps unmatched runs from costing a search each.
  const partners: (number | undefined)[] = new Array(runs.length);
  const nextOfSize = new Map<number, number>();
  for (let index = runs.length - 1; index >= 0; index--) {
    partners[index] = nextOfSize.get(runs[index]!.size);
    nextOfSize.set(runs[index]!.size, index);
  }
  const spans: Range[] = [];
  for (let index = 0; index < runs.length; index++) {
    const partner = partners[index];
    if (partner === undefined) continue;
    spans.push({ start: runs[index]!.at, end: runs[partner]!.at + runs[partner]!.size });
    index = partner;
  }
  return spans;
}

/** The closed HTML comments in a range. */
export function htmlComments(text: string, { start, end }: Range = { start: 0, end: text.length }): Range[] {
  const part = text.slice(start, end);
  const comments: Range[] = [];
  for (let open = part.indexOf("<!--"); open >= 0;) {
    const close = part.indexOf("-->", open + 4);
    if (close < 0) break;
    comments.push({ start: start + open, end: start + close + 3 });
    open = part.indexOf("<!--", close + 3);
  }
  return comments;
}

/** Fences, indented code (unless left out) and code spans, in order. */
export function codeRanges(text: string, { indented = true }: { indented?: boolean } = {}): Range[] {
  return scanBlocks(text).flatMap((block): Range[] =>
    block.type === "fence" || (indented && isCode(block)) ? [block] : codeSpans(text, block)
  );
}

/** The items that start outside all of the ranges. Both lists are in ascending order. */
export function outside<T extends Range>(items: readonly T[], ranges: readonly Range[]): T[] {
  let index = 0;
  return items.filter(({ start }) => {
    while (index < ranges.length && ranges[index]!.end <= start) index++;
    return index === ranges.length || start < ranges[index]!.start;
  });
}

export interface MarkdownLink extends Range {
  target: string;
}

/** The inline links in a range, images and code left out. */
export function inlineLinks(text: string, range: Range): MarkdownLink[] {
  const part = text.slice(range.start, range.end);
  if (!part.includes("](")) return [];
  const links: MarkdownLink[] = [];
  for (
    const match of part.matchAll(
      /(!?)\[[^\[\]]{0,500}\]\((?:<([^<>\n]{1,500})>|([^()\s]{1,500}))(?:\s+"[^"]{0,500}")?\)/g,
    )
  ) {
    const start = range.start + match.index;
    if (!match[1]) links.push({ start, end: start + match[0].length, target: match[2] ?? match[3]! });
  }
  return outside(links, codeSpans(text, range));
}

/** The same for a text wherever it is moved to. */
export function withoutLinkFolders(text: string): string {
  return text.replace(/\]\([^()\s]*\//g, "](").replace(/`(?:\.\.\/)+/g, "`").replace(/`(@[^`\s]+)`/g, "$1").replaceAll(
    "](mdc:",
    "](",
  );
}

/** Whether a text leads in to what follows it, emphasised or not. */
export function endsInColon(text: string): boolean {
  return /:[*_]*\s*$/.test(text);
}
