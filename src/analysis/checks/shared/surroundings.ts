// The words around a place in a Markdown text, which show how a path, a command or a rule there is meant.

import { findHeader } from "../../../formats/front_matter.ts";
import { headingText, isCode, type MarkdownBlock, scanBlocks } from "../../../formats/markdown_blocks.ts";
import { codeSpans } from "../../../formats/markdown_inline.ts";
import type { Range } from "../../../model/segment.ts";
import type { Context } from "../check.ts";
import { onceEach, oncePer } from "./once.ts";

export interface Surroundings {
  /** The sentence, table row or line of code up to the place, and from its end on. Code spans are blanked. */
  before: string;
  after: string;
  /** What introduces its list, table or code block. */
  leadIn: string;
  /** The headings that it stands under, the nearest first, less the title. */
  headings: string[];
}

const REACH = 400;
/** Bounds the search for a lead-in and headings in a huge file. */
const MAX_BLOCKS_BACK = 300;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?=\s+[A-Z*`])|\u3002/;

function withoutCode(text: string, range: Range): string {
  const pieces: string[] = [];
  let at = range.start;
  for (const { start, end } of codeSpans(text, range)) {
    pieces.push(text.slice(at, start), "`".repeat(end - start));
    at = end;
  }
  return pieces.join("") + text.slice(at, range.end);
}

function indentOf(text: string, { start }: Range): number {
  return text.slice(start, start + 40).search(/\S/);
}

/** The blocks of Markdown that hold code blocks. To a parser the first inner one ends them, but not to their author. */
function templatesIn(text: string): Range[] {
  if (!/```(?:markdown|mdx?)\b/.test(text)) return [];
  const templates: Range[] = [];
  let start = 0, depth = 0;
  for (const { index, 1: language } of text.matchAll(/^[ \t]*```(\w*)[^`\n]*$/gm)) {
    if (depth > 0 && (depth += language ? 1 : -1) === 0) templates.push({ start, end: index });
    else if (depth === 0 && /^(?:markdown|mdx?)$/.test(language!)) [start, depth] = [index, 1];
  }
  return templates;
}

/** Prompts set their examples between tags, such as `<example>` or `<example-spec>`. */
function taggedExamplesIn(text: string): Range[] {
  const examples: Range[] = [];
  let start: number | undefined;
  for (const { index, 1: closes } of text.matchAll(/^<(\/?)example[\w-]{0,30}>/gm)) {
    if (closes && start !== undefined) examples.push({ start, end: index });
    start = closes ? undefined : start ?? index;
  }
  return examples;
}

/** The Markdown of one text, less its front matter. */
export class Prose {
  readonly text: string;
  readonly blocks: MarkdownBlock[];
  readonly #templates: Range[];
  readonly #blanked = oncePer((block: MarkdownBlock) => withoutCode(this.text, block));

  constructor(text: string) {
    this.text = text;
    this.#templates = [...templatesIn(text), ...taggedExamplesIn(text)];
    this.blocks = scanBlocks(text, findHeader(text)?.bodyStart);
  }

  isInTemplate(offset: number): boolean {
    return this.#templates.some(({ start, end }) => start <= offset && offset < end);
  }

  /** Whether a place is all of a paragraph that stands over a code block, as a file's name does over its content. */
  isCaption({ start, end }: Range): boolean {
    const index = this.#indexAt(start), block = this.blocks[index], next = this.blocks[index + 1];
    return block?.type === "paragraph" && next !== undefined && isCode(next) &&
      !/[\p{L}\d]/u.test(this.text.slice(block.start, start) + this.text.slice(end, block.end));
  }

  #indexAt(offset: number): number {
    let low = 0, high = this.blocks.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.blocks[middle]!.start <= offset) low = middle;
      else high = middle;
    }
    return low;
  }

  #leadIn(block: MarkdownBlock, earlier: readonly MarkdownBlock[]): string {
    if (block.type === "paragraph" || block.type === "heading") return "";
    const isSibling = (other: MarkdownBlock): boolean =>
      other.type === block.type && indentOf(this.text, other) >= indentOf(this.text, block);
    const at = earlier.findIndex((other) => !isSibling(other));
    const header = block.type === "table-row" ? earlier[at < 0 ? earlier.length - 1 : at - 1] : undefined;
    return [earlier[at], header].map((one) => one && !isCode(one) ? this.#blanked(one).slice(-REACH) : "")
      .map((words) => words.split(SENTENCE_END).at(-1)).join(" ").trim();
  }

  around({ start, end }: Range): Surroundings {
    const { text, blocks } = this, index = this.#indexAt(start), block = blocks[index];
    if (!block || start < block.start) return { before: "", after: "", leadIn: "", headings: [] };
    const earlier = blocks.slice(Math.max(0, index - MAX_BLOCKS_BACK), index).reverse();
    let level = block.level ?? 7;
    const headings = earlier.filter((one) => one.level !== undefined && one.level < level && (level = one.level) > 1);

    const words = isCode(block) ? text.slice(block.start, block.end) : this.#blanked(block);
    const before = words.slice(Math.max(0, start - block.start - REACH), start - block.start);
    const after = words.slice(end - block.start, end - block.start + REACH);
    return {
      // A comment on the line above belongs to a command.
      before: isCode(block) ? /(?:^[ \t]*#.*\n)?.*$(?![^])/m.exec(before)![0] : before.split(SENTENCE_END).at(-1)!,
      after: after.split(isCode(block) ? "\n" : SENTENCE_END)[0]!,
      leadIn: this.#leadIn(block, earlier),
      headings: headings.map((heading) => headingText(text, heading)),
    };
  }
}

/** Each distinct text is split once in an audit. */
export const proseIn: (context: Context) => (text: string) => Prose = oncePer(() =>
  onceEach((text) => new Prose(text))
);
