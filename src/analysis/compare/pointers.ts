// Finds the passages that say no more than "read that file".

import { endsInColon } from "../../formats/markdown_inline.ts";
import type { Source } from "../../model/segment.ts";
import { dirname, join } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import { isAboutPointing, onlyPoints, sendsReader } from "./pointer_words.ts";
import type { Passage } from "./passages.ts";
import { folderSpokenFor } from "./reach.ts";

const MAX_LENGTH = 400;
const LINK = /\[([^[\]]{0,200})\]\((?:mdc:)?([^()\s#]{1,200})[^()]{0,200}\)/g;
const FILE_NAME = /(?<![\w./~-])[\w./~-]{1,200}\.mdc?\b/g;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

export interface Pointer {
  passage: Passage;
  /** As they are written. None for a passage such as "It is the source of truth" that follows a pointer. */
  files: string[];
}

/** The files that a passage names, if each of its sentences only points. */
function filesPointedTo(text: string, { start, end, isCode }: Passage): string[] | undefined {
  // A row of a table says something about a file, and sends no one to it.
  if (isCode || end - start > MAX_LENGTH || text[start] === "|") return undefined;
  const words = text.slice(start, end).replace(/<!--[^]*?-->/g, " ")
    .replace(LINK, (_, label: string, target: string) => `${label.replace(FILE_NAME, " ")} ${target}`);
  const sentences = words.replace(FILE_NAME, " ").replace(/^\s*\d+[.)]/, "").split(/[.!][*_]*\s/);
  const points = (clause: string): boolean => onlyPoints(clause) || isAboutPointing(clause);
  return sentences.every((sentence) => onlyPoints(sentence) || sentence.split(";").every(points))
    ? [...new Set(words.match(FILE_NAME))]
    : undefined;
}

/** The passage that ends in a colon before the list or the paragraph at `index`. */
function leadInOf(raws: (index: number) => string, passages: readonly Passage[], index: number): number | undefined {
  const leadsIn = (at: number): boolean => endsInColon(raws(at));
  let at = index - 1;
  while (at >= 0 && LIST_ITEM.test(raws(index)) && LIST_ITEM.test(raws(at)) && !leadsIn(at)) at--;
  return passages[at]?.section === passages[index]!.section && leadsIn(at) ? at : undefined;
}

/** The passages that only point to other files. One that says anything more is a rule. */
export function findPointers(text: string, passages: readonly Passage[]): Pointer[] {
  const pointers: Pointer[] = [];
  if (!text.includes(".md")) return pointers;
  const raws = (index: number): string => text.slice(passages[index]!.start, passages[index]!.end);
  passages.forEach((passage, index) => {
    const raw = raws(index);
    const followsPointer = index > 0 && pointers.at(-1)?.passage === passages[index - 1] &&
      /^\W*(?:it|(?:that|this) (?:file|document)|do not|don't)\b/i.test(raw);
    const files = followsPointer || raw.includes(".md") ? filesPointedTo(text, passage) : undefined;
    if (!files || !(files.length > 0 || followsPointer)) return;

    // A bare name means what its list means, as under "Never edit these:".
    const leadIn = leadInOf(raws, passages, index), isItem = LIST_ITEM.test(raw);
    const above = leadIn === undefined ? isItem ? passage.section.title : "" : raws(leadIn);
    const isIdle = onlyPoints(above);
    if (!isIdle && !sendsReader(raw)) return;
    const isAlone = leadIn === index - 1 &&
      (index + 1 === passages.length || leadInOf(raws, passages, index + 1) !== leadIn);
    if (isAlone && isIdle && files.length > 0 && pointers.at(-1)?.passage !== passages[leadIn]) {
      pointers.push({ passage: passages[leadIn]!, files });
    }
    pointers.push({ passage, files });
  });
  return pointers;
}

/** The file that a pointer's name means: from its own folder, the folder that it speaks for, or the root. */
export function pointedFile(
  { workspace, projectRoot }: Pick<Place, "workspace" | "projectRoot">,
  from: Pick<Source, "path" | "realPath">,
  name: string,
): string | undefined {
  const bases = [dirname(from.path), dirname(from.realPath), folderSpokenFor(projectRoot, from.path), projectRoot];
  return bases.map((base) => join(base, name)).find((path) =>
    workspace.isFile(path) && workspace.realPath(path) !== from.realPath
  );
}
