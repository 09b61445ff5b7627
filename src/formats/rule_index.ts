// The generated block of an entry file that sends an agent to a file which it cannot be given: a scoped rule, or source
// code that another agent imports.

import type { Range } from "../model/segment.ts";
import { withFenceClosed } from "./markdown_blocks.ts";
import { codeRanges, outside } from "./markdown_inline.ts";
import { lineEndOf, splice } from "./text.ts";

const OPENING = "<!-- rulescope:index -->", CLOSING = "<!-- /rulescope:index -->";
const LINE = /^- Before you (?:start|edit (`.+`)), read `([^`]+)`\.\r?$/gm;

export const EVERY_FILE = "**";

/** Both are from the folder that the entry file speaks for. */
export interface IndexLine {
  /** In the common spelling. */
  globs: string[];
  file: string;
}

export interface RuleIndex extends Range {
  lines: IndexLine[];
}

export function findRuleIndex(text: string): RuleIndex | undefined {
  if (!text.includes(OPENING)) return undefined;
  const blocks = Array.from(
    text.matchAll(new RegExp(`^${OPENING}\\r?\\n(?:(?:- .*)?\\r?\\n)*${CLOSING}`, "gm")),
    ({ index, 0: { length } }) => ({ start: index, end: index + length }),
  );
  const [block] = outside(blocks, codeRanges(text));
  return block && {
    ...block,
    lines: Array.from(text.slice(block.start, block.end).matchAll(LINE), ([, globs, file]) => ({
      globs: globs?.split("`").filter((_, index) => index % 2 === 1) ?? [EVERY_FILE],
      file: file!,
    })),
  };
}

function lineText({ globs, file }: IndexLine): string {
  if (globs.includes(EVERY_FILE)) return `- Before you start, read \`${file}\`.`;
  const spans = globs.map((glob) => `\`${glob}\``), last = spans.pop();
  return `- Before you edit ${spans.length > 0 ? `${spans.join(", ")} or ` : ""}${last}, read \`${file}\`.`;
}

/** The text with these lines in its index, which a new one gets at its end. With no lines the block goes. */
export function withRuleIndex(text: string, lines: readonly IndexLine[]): string {
  const eol = lineEndOf(text), found = findRuleIndex(text);
  const block = [OPENING, "", ...lines.map(lineText), "", CLOSING].join(eol);
  if (found && lines.length > 0) return splice(text, found.start, found.end, block);
  if (!found && lines.length === 0) return text;
  const parts = found
    ? [text.slice(0, found.start).trimEnd(), text.slice(found.end).trim()]
    : [withFenceClosed(text).trimEnd(), block];
  return parts.filter(Boolean).map((part) => part + eol).join(eol);
}
