import { findHeader } from "../../formats/front_matter.ts";

const TOP_LINES = 8;
const BANNER =
  /^\W{0,12}(?:(?:note|warning|important)\W{1,5})?(?:(?:this (?:file|document) (?:is|was|has been) |code )?(?:auto-?|automatically )?generated(?: automatically)?(?: (?:by|from|with|using|via)\b| file\b(?! *\w)| *[^\w\s]|\s*$)|(?:managed[ _-]by[^\n.:]{0,40}[.:] )?do not (?:edit|modify)(?: this file\b| directly\b| manually\b| by hand\b| *[^\w\s`]|\s*$))/i;
/** "This file is generated", in Chinese, Japanese and Korean. */
const CJK_BANNER =
  /(?:[\u672c\u6b64]\u6587\u4ef6|\u3053\u306e\u30d5\u30a1\u30a4\u30eb|\uc774 \ud30c\uc77c)[^.\u3002]{0,60}(?:\u81ea[\u52a8\u52d5]\u751f\u6210|\uc790\ub3d9 ?\uc0dd\uc131)/;
/** It says when a first draft was made, and not that anything will write the file again. */
const DATE_STAMP = /^\W*generated\W+\d{4}-\d\d-\d\d[\dTZ:.+ -]*(?:\W*(?:commit|branch)\W+\w[\w/.-]*(?![\w/.-]))*\W*$/i;

/** Whether a file says at its top that a program writes it. A banner that opens one block of the file does not count. */
export function saysItIsGenerated(text: string): boolean {
  const bodyStart = findHeader(text)?.bodyStart ?? 0;
  const filled = (part: string): string[] => part.split("\n").filter((line) => line.trim() !== "");
  const top = filled(text.slice(bodyStart, bodyStart + 2000)).slice(0, TOP_LINES);
  const end = top.findIndex((line) => /^(?:#{2,6} |```|<!--.*\b(?:begin|start)\b)/i.test(line));
  const comments = filled(text.slice(0, bodyStart)).filter((line) => line.startsWith("#"));
  return [...comments, ...end < 0 ? top : top.slice(0, end)]
    .some((line) => !/^[-*+] /.test(line) && (BANNER.test(line) || CJK_BANNER.test(line)) && !DATE_STAMP.test(line));
}

/** A generator that keeps a place for additions by hand, as Spec Kit does, edits its file and does not write it anew. */
export function isOverwritten(text: string): boolean {
  return saysItIsGenerated(text) && !/<!--\s*manual additions\b/i.test(text);
}
