// A line scanner in place of a Markdown library: it runs in linear time on any input, keeps offsets,
// and costs nothing to load (`marked` takes longer to start than the rest of rulescope takes to run).
import type { Range } from "../model/segment.ts";
import { lineEndOf, withSingleSpaces } from "./text.ts";

export type BlockType =
  | "heading"
  | "paragraph"
  | "list-item"
  | "table-row"
  | "quote"
  | "fence"
  | "indented-code"
  /** An HTML block that opens with a comment. It runs to the end of the line on which the comment closes. */
  | "comment"
  | "html"
  | "divider";

/** A block's range covers whole lines, less the last line break. */
export interface MarkdownBlock extends Range {
  type: BlockType;
  /** For a heading: 1 to 6. */
  level?: number;
  /** Whether it stands inside a list item. */
  nested: boolean;
}

const FENCE = /^(`{3,})[^`]*$|^(~{3,})/;
const HEADING = /^(#{1,6})(?:[ \t]|$)/;
const LIST_MARKER = /^(?:[-*+]|(\d{1,9})[.)])(?:[ \t]+|$)/;
const DIVIDER = /^(?:-[- \t]*-[ \t]*-|\*[* \t]*\*[ \t]*\*|_[_ \t]*_[ \t]*_)$/;
const RAW_HTML = /^<(script|pre|style|textarea)(?:[\s>]|$)/i;
const BLOCK_HTML =
  /^<\/?(?:address|article|aside|blockquote|body|caption|center|col|colgroup|dd|details|dialog|div|dl|dt|fieldset|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|meta|nav|ol|p|section|summary|table|tbody|td|tfoot|th|thead|title|tr|ul)(?:\s|\/?>|$)/i;
const LONE_TAG = /^<\/?[A-Za-z][\w-]*(?:\s[^<>]*)?\/?>$/;

interface Line extends Range {
  /** In columns, a tab reaching to the next multiple of four. */
  indent: number;
  /** The line without white space at either end. */
  content: string;
}

/** As in CommonMark, a carriage return on its own ends a line too. */
const LINE_BREAK = /\n|\r(?!\n)/g;

function readLine(text: string, start: number): Line {
  LINE_BREAK.lastIndex = start;
  const end = LINE_BREAK.test(text) ? LINE_BREAK.lastIndex - 1 : text.length;
  let indent = 0, at = start;
  for (; text[at] === " " || text[at] === "\t"; at++) indent += text[at] === "\t" ? 4 - indent % 4 : 1;
  return { start, end, indent, content: text.slice(at, end).trim() };
}

/** A block that runs on until a line of its own kind ends it. */
interface OpenBlock {
  block: MarkdownBlock;
  /** A non-blank line indented less than this leaves the list item, and so ends the block. */
  indent: number;
  endsAt: (line: Line) => boolean;
}

function closesFence(marker: string, indent: number): (line: Line) => boolean {
  const closing = marker[0] === "`" ? /^`+$/ : /^~+$/;
  return (line) => line.indent < indent + 4 && line.content.startsWith(marker) && closing.test(line.content);
}

class BlockScanner {
  readonly blocks: MarkdownBlock[] = [];
  /** The content column of each list item that is open. */
  readonly #listIndents: number[] = [];
  #open?: OpenBlock;
  /** The block that a plain line continues. */
  #running?: MarkdownBlock;

  add(line: Line): void {
    if (this.#continuesOpenBlock(line)) return;
    if (line.content === "") this.#running = undefined;
    else if (this.#running?.type === "html" && line.indent >= this.#margin(Infinity)) this.#running.end = line.end;
    else this.#startOrContinue(line);
  }

  #continuesOpenBlock(line: Line): boolean {
    const open = this.#open;
    if (!open) return false;
    const leavesItem = line.content !== "" && line.indent < open.indent;
    if (!leavesItem) open.block.end = line.end;
    if (leavesItem || open.endsAt(line)) this.#open = undefined;
    return !leavesItem;
  }

  /** The content column of the innermost list item that a line with this indent is still inside. */
  #margin(indent: number): number {
    const columns = this.#listIndents;
    return columns.length === 0 ? 0 : columns.findLast((column) => column <= indent) ?? 0;
  }

  #start(type: BlockType, line: Line, level?: number): MarkdownBlock {
    while ((this.#listIndents.at(-1) ?? 0) > line.indent) this.#listIndents.pop();
    const block = { type, start: line.start, end: line.end, level, nested: this.#listIndents.length > 0 };
    this.blocks.push(block);
    const runsOn = type === "paragraph" || type === "list-item" || type === "quote" || type === "html";
    this.#running = runsOn ? block : undefined;
    return block;
  }

  #startUntil(type: BlockType, line: Line, endsAt: (line: Line) => boolean): void {
    const block = this.#start(type, line);
    if (type === "fence" || !endsAt(line)) this.#open = { block, indent: this.#margin(line.indent), endsAt };
  }

  #startOrContinue(line: Line): void {
    const { content } = line;
    const running = this.#running;
    const margin = this.#margin(line.indent);
    if (line.indent >= margin + 4) {
      const last = running ?? this.blocks.at(-1);
      if (last && (running || last.type === "indented-code")) last.end = line.end;
      else this.#start("indented-code", line);
    } else if (/^[A-Za-z]/.test(content) || !this.#startMarked(line, margin)) {
      if (running) running.end = line.end;
      else this.#start("paragraph", line);
    }
  }

  /** Starts the block that the line's first characters call for, if any. */
  #startMarked(line: Line, margin: number): boolean {
    const { content } = line;
    const running = this.#running;
    let match: RegExpExecArray | null;
    if ((match = FENCE.exec(content))) {
      this.#startUntil("fence", line, closesFence(match[1] ?? match[2]!, margin));
    } else if ((match = HEADING.exec(content))) {
      this.#start("heading", line, match[1]!.length);
    } else if (running?.type === "paragraph" && margin === this.#margin(Infinity) && /^(?:=+|-+)$/.test(content)) {
      Object.assign(running, { type: "heading", level: content[0] === "=" ? 1 : 2, end: line.end });
      this.#running = undefined;
    } else if (content.length < 1000 && DIVIDER.test(content)) {
      this.#start("divider", line);
    } else if ((match = LIST_MARKER.exec(content))) {
      const interruptsProse = running?.type === "paragraph" && !running.nested;
      if (interruptsProse && ((match[1] ?? "1") !== "1" || match[0].length === content.length)) return false;
      this.#startListItem(line, match[0]);
    } else if (content[0] === "<") {
      return this.#startHtml(line);
    } else if (content[0] === "|") {
      this.#start("table-row", line);
    } else if (content[0] === ">" && running?.type !== "quote") {
      this.#start("quote", line);
    } else return false;
    return true;
  }

  #startListItem(line: Line, marker: string): void {
    const fence = FENCE.exec(line.content.slice(marker.length));
    const block = this.#start(fence ? "fence" : "list-item", line);
    const bare = marker.trimEnd().length;
    const indent = line.indent + (marker.length > bare && marker.length <= bare + 4 ? marker.length : bare + 1);
    this.#listIndents.push(indent);
    if (fence) this.#open = { block, indent, endsAt: closesFence(fence[1] ?? fence[2]!, indent) };
  }

  #startHtml(line: Line): boolean {
    const raw = RAW_HTML.exec(line.content)?.[1]?.toLowerCase();
    if (line.content.startsWith("<!--")) this.#startUntil("comment", line, (next) => next.content.includes("-->"));
    else if (raw) this.#startUntil("html", line, (next) => next.content.toLowerCase().includes(`</${raw}>`));
    else if (BLOCK_HTML.test(line.content) || (!this.#running && LONE_TAG.test(line.content))) {
      this.#start("html", line);
    } else return false;
    if (raw) this.#running = undefined;
    return true;
  }
}

/** Splits Markdown into its blocks, from offset `from` on. A list item holds its first paragraph only. */
export function scanBlocks(text: string, from: number = 0): MarkdownBlock[] {
  const scanner = new BlockScanner();
  for (let at = text[from] === "\uFEFF" ? from + 1 : from; at < text.length;) {
    const line = readLine(text, at);
    scanner.add(line);
    at = line.end + 1;
  }
  return scanner.blocks;
}

export function isCode(block: MarkdownBlock): boolean {
  return block.type === "fence" || block.type === "indented-code";
}

/** Closes a code block that runs to the end of the text, since it would take in whatever is put after it. */
export function withFenceClosed(text: string): string {
  const last = scanBlocks(`${text}\n\nmore`).at(-1)!;
  const marker = last.type === "fence" ? /`+|~+/.exec(text.slice(last.start))![0] : undefined;
  return marker === undefined ? text : text.trimEnd() + lineEndOf(text) + marker;
}

/** A heading's words, without its marks. */
export function headingText(text: string, block: MarkdownBlock): string {
  const raw = text.slice(block.start, block.end).trim();
  const words = raw.startsWith("#")
    ? raw.replace(/^#+|\s#+$/g, "")
    : raw.slice(0, Math.max(raw.lastIndexOf("\n"), raw.lastIndexOf("\r")));
  return withSingleSpaces(words.trim());
}
