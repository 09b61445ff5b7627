// The comments with which a tool marks the block that it keeps in a Markdown file.

const OPENS = /^<!--[^\n]{0,100}(?:\b|_)(?:start|begin)\b[^\n]{0,200}-->$/i;
const CLOSES = /^<!--(?:\s*\/|[^\n]{0,100}(?:\b|_)(?:end|stop)\b)[^\n]{0,200}-->$/i;

export function opensToolBlock(comment: string): boolean {
  return OPENS.test(comment);
}

export function closesToolBlock(comment: string): boolean {
  return CLOSES.test(comment);
}

/** Only where it has a line to itself. */
const COMMENT = /^[ \t]*(<!--[^\n]{0,300}-->)[ \t]*\r?$/gm;

/** The blocks of a text, from each opening mark to the closing one. A block that is not closed is none. */
export function toolBlocksIn(text: string): { start: number; end: number }[] {
  const blocks = [], before: RegExpMatchArray[] = [];
  for (const mark of text.includes("<!--") ? text.matchAll(COMMENT) : []) {
    if (!closesToolBlock(mark[1]!)) before.push(mark);
    else {
      // `<!-- /name -->` closes the comment that has the name, whatever else that says.
      const name = /^<!--\s*\/([\w-]+)/.exec(mark[1]!)?.[1];
      const at = before.findLastIndex(([, words]) => name ? words!.includes(name) : opensToolBlock(words!));
      if (at >= 0) blocks.push({ start: before[at]!.index!, end: mark.index! + mark[0].length });
      before.length = Math.max(at, 0);
    }
  }
  return blocks;
}

/** Whether each of some places stands in a tool's block, which the tool would put back as it was. */
export function areInToolBlocks(text: string, places: readonly { start: number }[]): boolean {
  const blocks = toolBlocksIn(text);
  return blocks.length > 0 &&
    places.every(({ start }) => blocks.some((block) => block.start <= start && start < block.end));
}
