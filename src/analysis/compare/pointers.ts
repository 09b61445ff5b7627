// Finds the passages that say no more than "read that file".

import type { Source } from "../../model/segment.ts";
import { dirname, join } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import { onlyPoints } from "./pointer_words.ts";
import type { Passage } from "./passages.ts";
import { folderSpokenFor } from "./reach.ts";

const MAX_LENGTH = 400;
const LINK = /\[([^[\]]{0,200})\]\((?:mdc:)?([^()\s#]{1,200})[^()]{0,200}\)/g;
const FILE_NAME = /(?<![\w./~-])[\w./~-]{1,200}\.mdc?\b/g;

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
  return sentences.every(onlyPoints) ? [...new Set(words.match(FILE_NAME))] : undefined;
}

/** The passages that only point to other files. One that says anything more is a rule. */
export function findPointers(text: string, passages: readonly Passage[]): Pointer[] {
  const pointers: Pointer[] = [];
  if (!text.includes(".md")) return pointers;
  passages.forEach((passage, index) => {
    const raw = text.slice(passage.start, passage.end);
    const followsPointer = index > 0 && pointers.at(-1)?.passage === passages[index - 1] &&
      /^\W*(?:it|(?:that|this) (?:file|document))\b/i.test(raw);
    const files = followsPointer || raw.includes(".md") ? filesPointedTo(text, passage) : undefined;
    if (files && (files.length > 0 || followsPointer)) pointers.push({ passage, files });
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
