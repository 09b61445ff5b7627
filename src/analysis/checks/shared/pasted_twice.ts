// Finds the text that one file holds twice, as when a rule is pasted below its own older self.

import type { Document } from "../../compare/document.ts";
import { type Passage, weightOf } from "../../compare/passages.ts";

/** Of a file's text. A shorter repeat is a reminder, or a form that each section fills in. */
const LEAST_SHARE = 1 / 3;

export interface Pasting {
  first: Passage;
  again: readonly Passage[];
}

/** The longest run of passages that has stood in the file before, in the same order, if it is much of the file. */
export function pastingIn({ passages }: Document): Pasting | undefined {
  const firstAt = new Map<string, number>();
  let longest = { from: 0, at: 0, length: 0 };
  for (let at = 0; at < passages.length; at++) {
    const from = firstAt.get(passages[at]!.key);
    if (from === undefined) {
      firstAt.set(passages[at]!.key, at);
      continue;
    }
    let length = 1;
    while (from + length < at && passages[from + length]!.key === passages[at + length]?.key) length++;
    if (length > longest.length) longest = { from, at, length };
    at += length - 1;
  }
  const again = passages.slice(longest.at, longest.at + longest.length);
  return again.length > 1 && weightOf(again) >= LEAST_SHARE * weightOf(passages)
    ? { first: passages[longest.from]!, again }
    : undefined;
}
