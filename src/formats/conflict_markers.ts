// The lines that git leaves where a merge failed.

import type { Range } from "../model/segment.ts";
import { findHeader } from "./front_matter.ts";
import { isCode, scanBlocks } from "./markdown_blocks.ts";
import { outside } from "./markdown_inline.ts";

const MARKER = /^(?:<{7}|>{7}) (?!SEARCH|REPLACE)\S.*/gm;

const SHOWS_ONE = /conflict|marker|merg|rebas|example/i;
const HAS_LANGUAGE = /^\s*[`~]{3,}(?!diff|te?xt)\w/;

/** The first marker that is no example. One in a block of real code is none, unless the text speaks of conflicts. */
export function firstConflictMarker(text: string): Range | undefined {
  if (!text.includes("<<<<<<< ") && !text.includes(">>>>>>> ")) return undefined;
  const markers = Array.from(
    text.matchAll(MARKER),
    ({ index, 0: line }) => ({ start: index, end: index + line.length }),
  );
  const examples = scanBlocks(text, findHeader(text)?.bodyStart).filter((block) =>
    (isCode(block) || block.type === "html") &&
    (SHOWS_ONE.test(text) || !HAS_LANGUAGE.test(text.slice(block.start, block.end)))
  );
  return outside(markers, examples)[0];
}
