// Breaks a line that is too long for the terminal, which would otherwise break it in the middle of a word.

import type { Range } from "../model/segment.ts";
import { widthOfCharacter } from "./character_width.ts";
import { widthOf } from "./width.ts";

/** One row of a folded line: a stretch of its text, after some spaces. */
export interface Row extends Range {
  indent: number;
}

/** Later rows stand under the line's last column if that leaves them room, else just inside its first. */
function hangingIndent(firstRow: string, width: number): number {
  const column = [...firstRow.matchAll(/\S {2,}(?=\S)/g)].map(({ index, 0: gap }) => index + gap.length).at(-1);
  if (column !== undefined && column <= width * 0.6) return widthOf(firstRow.slice(0, column));
  const [lead, marker] = /^ *((?:[-+*!]|\d+\.|[a-z]+:) +)?/.exec(firstRow)!;
  return Math.min(lead.length + (marker || (lead === "" && column === undefined) ? 0 : 2), Math.floor(width / 2));
}

/** Where the text that fits into `room` ends. */
function fitEnd(text: string, start: number, room: number): number {
  let end = start;
  for (let used = 0; end < text.length;) {
    const character = String.fromCodePoint(text.codePointAt(end)!);
    if ((used += widthOfCharacter(character)) > room && end > start) break;
    end += character.length;
  }
  return end;
}

/** At a space. A word that fits on no row is broken after a slash or another mark, if it has one. */
function breakAt(text: string, start: number, room: number, width: number): number {
  const end = fitEnd(text, start, room), fitting = text.slice(start, end);
  if (end === text.length || text[end] === " ") return end;
  const space = fitting.lastIndexOf(" ");
  const word = text.slice(start + space + 1, start + space + 2 + width).split(" ", 1)[0]!;
  const hasWordBefore = space > 0 && /\S/.test(fitting.slice(0, space));
  if (hasWordBefore && widthOf(word) <= width) return start + space;
  const mark = [/^.*\S\//, /^.*\w[-_.,:;=|]/].map((pattern) => pattern.exec(fitting)?.[0].length ?? 0)
    .find((length) => length > space + 1);
  return mark ? start + mark : hasWordBefore ? start + space : end;
}

export function foldRows(text: string, width: number): Row[] {
  if (widthOf(text) <= width) return [{ start: 0, end: text.length, indent: 0 }];
  const rows: Row[] = [];
  let hang = 0;
  for (let start = 0; start < text.length;) {
    // A long path gives up its indent before it is broken.
    const word = widthOf(text.slice(start, start + width + 1).split(" ", 1)[0]!);
    const indent = word <= width ? Math.min(hang, width - word) : Math.min(hang, 4);
    const end = breakAt(text, start, width - indent, width);
    const row = text.slice(start, end).trimEnd();
    if (rows.length === 0) hang = hangingIndent(text.slice(0, end + 8).trimEnd(), width);
    rows.push({ start, end: start + row.length, indent });
    for (start = end; text[start] === " ";) start++;
  }
  return rows;
}

export function foldText(text: string, width: number): string {
  return text.split("\n")
    .flatMap((line) =>
      foldRows(line, width).map(({ start, end, indent }) => " ".repeat(indent) + line.slice(start, end))
    )
    .join("\n");
}
