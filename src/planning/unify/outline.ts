// A Markdown text as a tree of sections, which can be changed.

import { headingKey } from "../../analysis/compare/normalise.ts";
import { findAnyHeader } from "../../formats/front_matter.ts";
import { type BlockType, headingText, type MarkdownBlock, scanBlocks } from "../../formats/markdown_blocks.ts";
import { closesToolBlock, opensToolBlock } from "../../formats/tool_blocks.ts";
import { lineAt, type Source } from "../../model/segment.ts";

/** One block of one file. */
export interface Piece {
  type: BlockType;
  text: string;
  /** Equal for pieces that say the same. Empty for those that are no rule, such as a comment. */
  key: string;
  /** How deep it stands in a list. */
  indent: number;
  path: string;
  line: number;
  /** The piece that stood before it in its file, and the white space between the two. */
  follows?: Piece;
  gap: string;
  /** For a heading: the comment above it that opens some tool's block, with the white space after that. */
  lead?: string;
}

export interface Branch {
  /** The root has one only if the file has a title. */
  heading?: Piece;
  level: number;
  /** Equal for headings with the same words. */
  key: string;
  /** The opening comment of the tool's block that it stands in. The tool may write all of that block anew. */
  mark?: string;
  body: Piece[];
  children: Branch[];
}

export interface TextOutline {
  /** What stands before the title: a byte order mark, front matter, a banner. */
  head: string;
  root: Branch;
}

export function isNumbered(piece?: Piece): boolean {
  return piece?.type === "list-item" && /^\d/.test(piece.text);
}

export function opensBlock({ type, text }: Pick<Piece, "type" | "text">): boolean {
  return type === "comment" && opensToolBlock(text);
}

export function closesBlock({ type, text }: Pick<Piece, "type" | "text">): boolean {
  return type === "comment" && closesToolBlock(text);
}

/** `keys` gives each passage's key by the offset at which it starts. */
export function outlineOf(
  { path, text }: Pick<Source, "path" | "text">,
  keys: ReadonlyMap<number, string>,
): TextOutline {
  const blocks = scanBlocks(text, findAnyHeader(text)?.bodyStart ?? 0), source = { path, realPath: path, text };
  const tops = blocks.filter(({ level, nested }) => level === 1 && !nested);
  const title = tops.length === 1 && blocks.find(({ type }) => type !== "comment") === tops[0] ? tops[0] : undefined;
  const root: Branch = { level: 0, key: "", body: [], children: [] }, open = [root];
  const textOf = ({ start, end }: MarkdownBlock): string => text.slice(start, end).replace(/\r$/, "");
  const comment = (block: MarkdownBlock): Pick<Piece, "type" | "text"> => ({ type: block.type, text: textOf(block) });
  const lastClosing = blocks.findLastIndex((block) => closesBlock(comment(block)));
  const opens = (at: number): boolean => at >= 0 && at < lastClosing && opensBlock(comment(blocks[at]!));
  const from = title ? blocks.indexOf(title) - Number(opens(blocks.indexOf(title) - 1)) : 0;
  let follows: Piece | undefined, mark: string | undefined, end = blocks[from]?.start ?? text.length;
  const head = text.slice(0, end);

  for (let at = from; at < blocks.length; at++) {
    const top = blocks[at]!.start;
    if (opens(at)) mark = textOf(blocks[at]!);
    if (opens(at) && blocks[at + 1]!.level !== undefined && !blocks[at + 1]!.nested) at++;
    const block = blocks[at]!, { type, start, level, nested } = block, raw = textOf(block);
    const indent = nested ? Math.max(1, raw.search(/\S/)) : 0, line = lineAt(source, start);
    const gap = text.slice(end, top), lead = text.slice(top, start), key = keys.get(start) ?? "";
    const piece: Piece = follows = { type, text: raw, key, indent, path, line, follows, gap, lead };
    end = start + raw.length;
    if (level === undefined || nested) open.at(-1)!.body.push(piece);
    else {
      const branch = { heading: piece, level, key: headingKey(headingText(text, block)), mark, body: [], children: [] };
      while (open.length > 1 && open.at(-1)!.level >= level) open.pop();
      if (block === title) Object.assign(root, branch);
      else open.at(-1)!.children.push(branch), open.push(branch);
    }
    if (closesBlock(piece)) mark = undefined;
  }
  return { head, root };
}

/** A branch and all below it, in the order of the text. */
export function branchesOf(branch: Branch): Branch[] {
  return [branch, ...branch.children.flatMap(branchesOf)];
}

export function piecesOf(root: Branch): Piece[] {
  return branchesOf(root).flatMap(({ heading, body }) => heading ? [heading, ...body] : body);
}

export function copyOfBranch(branch: Branch): Branch {
  return { ...branch, body: [...branch.body], children: branch.children.map(copyOfBranch) };
}

/** The tree less some pieces, and less the sections that this leaves empty, unless a heading in them `returns`. */
export function withoutPieces(
  branch: Branch,
  isDropped: (piece: Piece) => boolean,
  returns: (heading: Piece) => boolean,
): Branch {
  const saysSomething = (one: Branch): boolean => one.children.length > 0 || one.body.some(({ key }) => key !== "");
  const result: Branch = { ...branch, body: branch.body.filter((piece) => !isDropped(piece)), children: [] };
  for (const child of branch.children) {
    const kept = withoutPieces(child, isDropped, returns);
    const isAwaited = !isDropped(child.heading!) && child.children.some(({ heading }) => returns(heading!));
    if (saysSomething(kept) || isAwaited || !(saysSomething(child) || isDropped(child.heading!))) {
      result.children.push(kept);
    } else branchesOf(result).at(-1)!.body.push(...openEnds(kept, isDropped));
  }
  return result;
}

/** The marks in a section that go on without it, since their tool's block reaches beyond it. */
function openEnds({ heading, body }: Branch, isDropped: (piece: Piece) => boolean): Piece[] {
  const { lead = "", line } = heading!;
  const opening: Piece = { ...heading!, type: "comment", text: lead.trim(), key: "", lead: "" };
  opening.line = line - lead.split("\n").length + 1;
  const marks = [opening, ...body].filter((piece) => !isDropped(piece) && (opensBlock(piece) || closesBlock(piece)));
  return marks.filter(opensBlock).length * 2 === marks.length && marks[0] && opensBlock(marks[0]) ? [] : marks;
}

export function headingAt(level: number, heading: Piece): Piece {
  const words = headingText(heading.text, { type: "heading", start: 0, end: heading.text.length, nested: false });
  return { ...heading, text: `${"#".repeat(Math.min(level, 6))} ${words}`, follows: undefined };
}
