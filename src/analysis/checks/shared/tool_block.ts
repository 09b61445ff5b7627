import { closesToolBlock, opensToolBlock } from "../../../formats/tool_blocks.ts";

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

/** Whether the last comment before an offset opens a tool's block. */
export function isInToolBlock(text: string, offset: number): boolean {
  const start = offset < 0 ? -1 : text.lastIndexOf("<!--", offset);
  return start >= 0 && opensToolBlock(text.slice(start, text.indexOf("-->", start) + 3));
}
