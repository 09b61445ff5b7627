// Compares sets of globs by the files that they can select, without looking at any file.

import { expandBraces, globMatcher } from "./globs.ts";

/** Globs without braces, and in one spelling. A leading `!` marks an exception. */
export type Selection = readonly string[];

const WILDCARD = /[*?[(]/;
const ANY_FILE = "**/*";

function isException(glob: string): boolean {
  return glob.startsWith("!");
}

function tidy(glob: string): string {
  return glob.replace(/^(?:\.\/)+/, "").replace(/(^|\/)\*\*$/, `$1${ANY_FILE}`).replace(/(?:\*\*\/){2,}/g, "**/");
}

/** The globs of a folder, as seen from a folder above it. `prefix` leads from that one to this, and ends in a slash. */
export function selectionOf(globs: readonly string[], prefix: string = ""): Selection {
  return globs.flatMap((glob) => expandBraces(glob) ?? [glob]).map((glob) =>
    isException(glob) ? `!${prefix}${tidy(glob.slice(1))}` : prefix + tidy(glob)
  );
}

function nameCovers(wide: string, narrow: string): boolean {
  if (wide === narrow || wide === "*") return true;
  if (!WILDCARD.test(wide)) return false;
  if (!WILDCARD.test(narrow)) return globMatcher([wide])(narrow);
  // Only a star is sure to take whatever another wildcard stands for.
  return !/[?[(]/.test(wide) && !narrow.includes("(") &&
    globMatcher([wide])(narrow.replace(/\[[^\]]*\]|[*?]/g, "\x01"));
}

/** How far into a glob's parts one can be after the given parts of a path, or of a narrower glob. */
function positionsAfter(parts: readonly string[], names: readonly string[]): number[] {
  const withSkips = (positions: number[]): number[] => [
    ...new Set(positions.flatMap((at) => parts[at] === "**" ? [at, at + 1] : [at])),
  ];
  return names.reduce((positions, name) =>
    withSkips(positions.flatMap((at) => {
      if (parts[at] === "**") return [at];
      return at < parts.length && name !== "**" && nameCovers(parts[at]!, name) ? [at + 1] : [];
    })), withSkips([0]));
}

function globCovers(wide: string, narrow: string): boolean {
  if (isException(wide) !== isException(narrow)) return false;
  const parts = wide.replace(/^!/, "").split("/");
  return positionsAfter(parts, narrow.replace(/^!/, "").split("/")).includes(parts.length);
}

/** The globs of `wanted` that select a file which `given` may not. */
export function uncovered(wanted: Selection, given: Selection): Selection {
  const known = new Set(given);
  return wanted.filter((glob) => !known.has(glob) && !given.some((wide) => globCovers(wide, glob)));
}

export function selectSameFiles(a: Selection, b: Selection): boolean {
  return uncovered(a, b).length === 0 && uncovered(b, a).length === 0;
}

/** Whether a glob's last part is a name with no extension, which may be a file's or a folder's. */
export function mayNameFolder(glob: string): boolean {
  return !/\.[^/]*$|\*$/.test(glob);
}

/** Adds the contents of each folder that a selection may name. Some agents cannot be given such a name without them. */
export function withContents(selection: Selection): Selection {
  return selection.flatMap((glob) => mayNameFolder(glob) ? [glob, `${glob}/${ANY_FILE}`] : [glob]);
}

/** What a selection takes from one folder, as seen from that folder. */
export function selectionWithin(selection: Selection, folder: string): Selection {
  if (folder === "") return selection;
  const globs = selection.flatMap((glob) => {
    const sign = isException(glob) ? "!" : "", parts = glob.slice(sign.length).split("/");
    return positionsAfter(parts, folder.split("/")).filter((at) => at < parts.length)
      .map((at) => sign + parts.slice(at).join("/"));
  });
  return globs.every(isException) ? [] : globs;
}

/** The folder that holds all that a glob selects. */
export function fixedFolder(glob: string): string {
  const parts = glob.split("/").slice(0, -1), end = parts.findIndex((part) => /[*?]/.test(part));
  return (end < 0 ? parts : parts.slice(0, end)).join("/");
}
