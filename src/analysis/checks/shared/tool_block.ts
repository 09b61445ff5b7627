const OPENS = /^<!--[^\n]*-->\r?\n/, CLOSES = /\n<!--[^\n]*(?:\b(?:end|stop)\b|\/)[^\n]*-->$/i;

/**
 * Whether a file holds nothing but a block that a tool adds to every entry file. Nobody chose to keep rules there.
 * A block with no closing marker is known by standing whole in the other file.
 */
export function isOnlyToolBlock(text: string, other: string): boolean {
  const block = text.trim();
  if (!OPENS.test(block)) return false;
  return CLOSES.test(block) ? block.split("<!--").length === 3 : other.includes(block);
}
