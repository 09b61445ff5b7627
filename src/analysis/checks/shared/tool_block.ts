import { areInToolBlocks, closesToolBlock } from "../../../formats/tool_blocks.ts";
import type { Source } from "../../../model/segment.ts";
import { areCopies, passagesOf } from "../../coverage/sections.ts";

/**
 * Whether a file holds nothing but a block that a tool adds to every entry file. Nobody chose to keep rules there.
 * A block with no closing marker is known by standing whole in the other file.
 */
export function isOnlyToolBlock(text: string, other: string): boolean {
  const block = text.trim();
  if (!/^<!--[^\n]*-->\r?\n/.test(block)) return false;
  return closesToolBlock(block.slice(block.lastIndexOf("\n") + 1))
    ? block.split("<!--").length === 3
    : other.includes(block);
}

/** Two files are no copies just because a tool has added its block to both. */
export function areKeptAsCopies(one: Source, other: Source): boolean {
  if (!areCopies(one, other)) return false;
  const known = new Set(passagesOf(other).map(({ key }) => key));
  const shared = passagesOf(one).filter(({ key }) => known.has(key));
  // A generator may put all of a file between its marks.
  return shared.length === 0 || !areInToolBlocks(one.text, shared) || areInToolBlocks(one.text, passagesOf(one));
}

/** Whether a place stands in the notes that a memory plugin keeps between tags, and rewrites in each session. */
export function isInSessionNotes(text: string, at: number): boolean {
  const open = text.lastIndexOf("<claude-mem-context>", at);
  return open >= 0 && text.indexOf("</claude-mem-context>", open) >= at;
}
