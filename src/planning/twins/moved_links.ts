// Keeps the links in a text leading to the same files when the text, or one of those files, moves.

import { isCode, scanBlocks } from "../../formats/markdown_blocks.ts";
import { codeRanges, outside } from "../../formats/markdown_inline.ts";
import { splice } from "../../formats/text.ts";
import type { Range } from "../../model/segment.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { relative, resolve } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import { isIgnored } from "../write/left_alone.ts";

/** A path in a text: the target of a link or an image, or all of a code span. */
export interface WrittenPath extends Range {
  written: string;
  form: "link" | "span";
}

const LINK_TARGET = /(?<=\]\(<?|^ {0,3}\[[^\]\n]{1,200}\]: +<?)[^()\s<>#?]{1,500}/gm;
const PATH_SPAN = /(?<=`@?)[\w.~][\w./-]{0,300}(?=`)/g;

export function pathsWrittenIn(text: string): WrittenPath[] {
  const find = (pattern: RegExp, form: WrittenPath["form"]): WrittenPath[] =>
    Array.from(
      text.matchAll(pattern),
      ({ index, 0: written }) => ({ start: index, end: index + written.length, written, form }),
    );
  const fences = scanBlocks(text).filter(isCode);
  return [...outside(find(LINK_TARGET, "link"), codeRanges(text)), ...outside(find(PATH_SPAN, "span"), fences)]
    .filter(({ written }) => !/^(?!mdc:)[a-z][a-z0-9+.-]*:|^\/\//i.test(written)).sort((a, b) => a.start - b.start);
}

/** The text with each path for which `change` gives another. */
export function withPaths(text: string, change: (path: WrittenPath) => string | undefined): string {
  if (!/\]\(|\]: |`/.test(text)) return text;
  return pathsWrittenIn(text).reduceRight((result, path) => {
    const changed = change(path);
    return changed === undefined ? result : splice(result, path.start, path.end, changed);
  }, text);
}

/** The text as it must read in the folder `to`. A path that led nowhere from `from`, or to what moves along, stays as it is. */
export function movedText(
  place: Place,
  text: string,
  from: string,
  to: string,
  movesAlong?: (target: string) => boolean,
): string {
  if (from === to) return text;
  return withPaths(text, ({ written, form }) => {
    // A path in a code span may be an example of an import in code, unless it names another document.
    const isRelative = form === "link" ? !/^[/~]/.test(written) : written.startsWith("../") && isMarkdown(written);
    const target = resolve(from, written.replace(/^mdc:/, ""));
    // What git ignores may be there for a teammate.
    const leadsSomewhere = (): boolean =>
      place.workspace.exists(target.replaceAll("%20", " ")) || (written.startsWith("../") && isIgnored(place, target));
    if (!isRelative || !leadsSomewhere()) return undefined;
    // Such a link is meant to lead from the root, and leads from its own folder only where that fails.
    if (
      written.startsWith("mdc:") && (written.includes("/") || from === place.projectRoot) &&
      !/^mdc:\.\.?\//.test(written)
    ) return undefined;
    if (resolve(to, written) === target || movesAlong?.(target)) return undefined;
    return (relative(to, target) || ".") + (written.endsWith("/") ? "/" : "");
  });
}

/** The text with each match that starts outside code, and for which `change` gives other words. */
export function withMatches(
  text: string,
  pattern: RegExp,
  change: (match: string) => string | undefined,
  codeIn: (text: string) => Range[] = codeRanges,
): string {
  const matches = Array.from(
    text.matchAll(pattern),
    ({ index, 0: { length } }) => ({ start: index, end: index + length }),
  );
  return outside(matches, matches.length > 0 ? codeIn(text) : []).reduceRight((result, { start, end }) => {
    const changed = change(text.slice(start, end));
    return changed === undefined ? result : splice(result, start, end, changed);
  }, text);
}

const MENTION = /(?<=^|[\s(*])@[\w.][\w./-]{0,300}\.\w{1,5}\b(?!\/)/g;

/** Puts each `@file` in a code span, where no agent takes it for an import. */
export function withQuietMentions(text: string): string {
  return withMatches(text, MENTION, (mention) => `\`${mention}\``);
}
