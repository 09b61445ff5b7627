// The generated block of an entry file that sends an agent to a file which it cannot be given: a scoped rule, a skill,
// or source code that another agent imports.

import type { Range } from "../model/segment.ts";
import { withFenceClosed } from "./markdown_blocks.ts";
import { codeRanges, outside } from "./markdown_inline.ts";
import { lineEndOf, splice } from "./text.ts";

const OPENING = "<!-- rulescope:index -->", CLOSING = "<!-- /rulescope:index -->";
const LINE =
  /^- (?:Before you (?:start|edit (`.+`)), read `([^`]+)`\.|When it fits the task, read `([^`]+)`: (.+?))\r?$/gm;

export const EVERY_FILE = "**";

/** Paths and globs are from the folder that the entry file speaks for. */
export interface IndexLine {
  /** In the common spelling. */
  globs: string[];
  file: string;
  /** A skill's, by which the model picks it. Such a line has no globs. */
  description?: string;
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
    lines: Array.from(
      text.slice(block.start, block.end).matchAll(LINE),
      ([, globs, file, skill, description]) =>
        skill !== undefined ? { globs: [], file: skill, description } : {
          globs: globs?.split("`").filter((_, index) => index % 2 === 1) ?? [EVERY_FILE],
          file: file!,
        },
    ),
  };
}

/** On one line, and with nothing that would open an import, a link, a tag or a comment. */
function asPlainText(text: string): string {
  return text.replace(/\s+/g, " ").trim().replace(
    /`[^`]*`|[\\@<[`]/g,
    (found) => found.length > 1 ? found : `\\${found}`,
  );
}

function lineText({ globs, file, description }: IndexLine): string {
  if (description !== undefined) return `- When it fits the task, read \`${file}\`: ${asPlainText(description)}`;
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
