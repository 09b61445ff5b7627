// What files said at certain commits.

import { isWithin, relative } from "../paths.ts";
import type { Place } from "../place.ts";
import { Blobs } from "./blobs.ts";

/** The text that each file had at its revision, such as `HEAD`. `undefined` where git has none. Ask for all at once. */
export function textsAt(
  { git }: Place,
  files: readonly { revision: string; path: string }[],
): (string | undefined)[] {
  if (!git || files.length === 0) return [];
  // Git answers each line with one line, and one that names no file with "missing".
  const names = files.map(({ revision, path }) =>
    isWithin(git.root, path) && !path.includes("\n") ? `${revision}:${relative(git.root, path)}\n` : "-\n"
  );
  const answers = git.text("cat-file", ["--batch-check"], { input: names.join("") })?.split("\n") ?? [];
  const ids = answers.map((line) => /^(\w+) blob \d+$/.exec(line)?.[1]), blobs = new Blobs(git);
  return files.map((_, index) => {
    const bytes = ids[index] && blobs.get(ids[index], () => ids.filter((id) => id !== undefined));
    return bytes instanceof Uint8Array ? new TextDecoder().decode(bytes) : undefined;
  });
}
