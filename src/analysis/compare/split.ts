import { headingText, isCode, type MarkdownBlock, scanBlocks } from "../../formats/markdown_blocks.ts";
import { outside } from "../../formats/markdown_inline.ts";
import type { Range } from "../../model/segment.ts";
import { headingKey, isPreamble, normaliseBlock, SELF } from "./normalise.ts";

export interface Section extends Range {
  /** Empty for the text before the first heading. */
  title: string;
  /** The normalised heading. Empty for the opening text, and for the file's title, which copies change. */
  key: string;
}

/** The unit of comparison: a paragraph, list item, table row or piece of code. */
export interface Passage extends Range {
  /** Equal for passages that say the same, in any file. */
  key: string;
  section: Section;
  isCode: boolean;
}

const PREAMBLE_REACH = 3;

/** Whether a heading is all that its section says, as in "## Never push to main". */
function standsAlone(heading: MarkdownBlock, next: MarkdownBlock | undefined): boolean {
  return !next || (next.type === "heading" && next.level! <= heading.level!);
}

/** The passages from `bodyStart` on, less those of the generated index. */
export function splitIntoPassages(text: string, bodyStart: number, index?: Range): Passage[] {
  const all = scanBlocks(text, bodyStart), blocks = index ? outside(all, [index]) : all;
  const passages: Passage[] = [];
  let section: Section = { title: "", key: "", start: bodyStart, end: bodyStart };
  let seenHeading = false;
  blocks.forEach((block, at) => {
    const { type, start } = block;
    if (type === "divider") return;
    const raw = text.slice(start, block.end).trimEnd();
    const end = start + raw.length;
    let key: string;
    if (type === "heading") {
      const title = headingText(text, block);
      const isTitle = !seenHeading && block.level === 1 && passages.length < PREAMBLE_REACH;
      seenHeading = true;
      section = { title, key: isTitle ? "" : headingKey(title), start, end };
      const next = blocks[at + 1];
      const counts = isTitle ? !next && passages.length === 0 : standsAlone(block, next);
      key = counts ? normaliseBlock(title, "paragraph") : "";
    } else key = normaliseBlock(raw, type);
    if (key === "" || key === SELF || (passages.length < PREAMBLE_REACH && isPreamble(key))) return;
    passages.push({ key, start, end, section, isCode: isCode(block) });
  });
  return passages;
}
