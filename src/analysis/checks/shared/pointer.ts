import { basename, dirname, resolve } from "../../../workspace/paths.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Document } from "../../compare/document.ts";
import { onlyPoints } from "../../compare/pointer_words.ts";

const MAX_FILE_LENGTH = 2000;
const MAX_PASSAGES = 4;
const MAX_SENTENCE_LENGTH = 200;

const LINK = /\[[^[\]]{0,200}\]\(([^()\s#]{1,200})[^()]{0,200}\)/g;
const FILE_NAME = /(?<![\w@./~-])[\w./-]{1,200}\.mdc?\b/g;
const POINTING = /\b(?:read|see|follow|refer|consult|lives?|moved|maintained|source of truth)\b/i;
const ABOUT_THE_FILE = /^(?:it|(?:that|this) (?:file|document))\b/i;

function sentencesOf({ source, passages }: Document): string[] {
  return passages.flatMap(({ start, end }) =>
    source.text.slice(start, end).replace(/<!--[^]*?-->/g, "").replace(LINK, "$1").replace(/[*`>]/g, "").trim()
      .split(/(?<=[.!])\s+/)
  );
}

function saysNothingElse(sentence: string): boolean {
  const rest = sentence.replace(FILE_NAME, " ");
  if (onlyPoints(rest)) return true;
  return sentence.length <= MAX_SENTENCE_LENGTH && (rest === sentence ? ABOUT_THE_FILE : POINTING).test(rest);
}

/** The file that an entry file merely tells the agent to read, in prose, as an absolute path. */
export function pointerTarget(workspace: Workspace, document: Document): string | undefined {
  const { item, source, via } = document;
  if (item.kind !== "instructions" || via.length > 0 || source.text.length > MAX_FILE_LENGTH) return undefined;
  if (!source.text.includes(".md") || document.passages.length > MAX_PASSAGES) return undefined;
  if (document.pointers.length > 0) return undefined;
  const sentences = sentencesOf(document);
  if (!sentences.every(saysNothingElse)) return undefined;

  const folder = dirname(source.path);
  // A file in `.github` or `.claude` speaks for the folder above.
  const bases = [folder, dirname(source.realPath), ...basename(folder).startsWith(".") ? [dirname(folder)] : []];
  return sentences.flatMap((sentence) => sentence.match(FILE_NAME) ?? [])
    .flatMap((name) => bases.map((base) => resolve(base, name)))
    .find((path) => workspace.isFile(path) && workspace.realPath(path) !== source.realPath);
}
