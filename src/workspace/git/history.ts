// What the history says of paths: what became of those that are gone, and how old the others are.

import { groupBy } from "../../model/group_by.ts";
import { child, isWithin, relative } from "../paths.ts";
import type { Place } from "../place.ts";
import type { Repository } from "./repository.ts";

export interface Removal {
  /** The commit that took it from its path. */
  commit: string;
  /** Where the file, or most of the folder, is now. It exists. */
  movedTo?: string;
  /** Set for a file that was removed more than once, as one that comes and goes is. */
  isRepeated?: boolean;
  /** For what went nowhere: how many commits back it was removed. */
  age?: number;
}

interface Change {
  commit: string;
  path: string;
  /** Set for a rename. */
  to?: string;
}

const MAX_RENAMES_IN_A_ROW = 4;
const LONG_HISTORY = 8;
/** Bound the work in a very long history. */
const MAX_COMMITS = 50_000, MAX_RENAME_CANDIDATES = 2000;

/** Reads the output of `--name-status -z`, in which a commit's id comes before its changes. */
function changesIn(output: string | undefined): Change[] {
  const words = (output ?? "").split("\0"), changes: Change[] = [];
  for (let at = 0, commit = ""; at < words.length; at++) {
    const word = words[at]!.trim();
    if (/^[ADMT]$/.test(word)) changes.push({ commit, path: words[++at]! });
    else if (/^R\d*$/.test(word)) changes.push({ commit, path: words[++at]!, to: words[++at]! });
    else commit = word;
  }
  return changes;
}

/** The ids of the commits, one a line, the newest first. */
function commitsOf(git: Repository): string | undefined {
  return git.text("rev-list", ["--no-merges", `--max-count=${MAX_COMMITS}`, "HEAD", "--"]);
}

function agesOfCommits(commits: string): Map<string, number> {
  return new Map(commits.split("\n").map((commit, index) => [commit, index + 1]));
}

/** The changes of some types, in git's letters, that the commits make at or below the paths. */
function changesTo(git: Repository, commits: string, type: "A" | "D" | "AMT", paths: readonly string[]): Change[] {
  const args = ["--stdin", "--root", "-r", "-z", "--name-status", "--no-renames", `--diff-filter=${type}`];
  return changesIn(git.text("diff-tree", [...args, "--", ...paths], { input: commits }));
}

/** For each path, the last commit that took it, or something in it, away. */
function lastRemovals(
  git: Repository,
  commits: string,
  paths: readonly string[],
): [string, { commit: string; isRepeated: boolean }][] {
  const removals = changesTo(git, commits, "D", paths);
  return paths.flatMap((path) => {
    const own = removals.filter((removal) => isWithin(path, removal.path));
    const isRepeated = own.filter((removal) => removal.path === path).length > 1;
    return own[0] ? [[path, { commit: own[0].commit, isRepeated }]] : [];
  });
}

/** The new name of a file, or of a folder if more than half of its files went to one place. */
function destination(path: string, changes: readonly Change[]): string | undefined {
  const own = changes.filter((change) => isWithin(path, change.path));
  const places = groupBy(own, ({ path: from, to }) => {
    const rest = from.slice(path.length);
    return to?.endsWith(rest) ? to.slice(0, to.length - rest.length) : undefined;
  });
  return [...places].find(([, moved]) => 2 * moved.length > own.length)?.[0];
}

/** The paths that were removed, each with its next name if that was a rename. */
function nextNames(
  git: Repository,
  commits: string,
  paths: readonly string[],
): Map<string, { next?: string; commit: string; isRepeated: boolean }> {
  const removals = batchesOf(paths).flatMap((batch) => lastRemovals(git, commits, batch));
  if (removals.length === 0) return new Map();
  const args = ["--stdin", "-r", "-z", "--name-status", "-M", `-l${MAX_RENAME_CANDIDATES}`, "--diff-filter=DR"];
  const input = [...new Set(removals.map(([, { commit }]) => commit)), ""].join("\n");
  const byCommit = groupBy(changesIn(git.text("diff-tree", args, { input })), ({ commit }) => commit);
  return new Map(
    removals.map((
      [path, { commit, isRepeated }],
    ) => [path, { next: destination(path, byCommit.get(commit) ?? []), commit, isRepeated }]),
  );
}

/** Windows allows a command line of 32,767 characters. */
function batchesOf(paths: readonly string[]): string[][] {
  let length = 0;
  return [...groupBy(paths, (path) => Math.floor((length += path.length + 3) / 24_000)).values()];
}

/**
 * Those of the absent paths, files or folders, that the history of `HEAD` once had. `undefined` without git or a
 * commit. Ask for all paths at once: each call reads the history.
 */
export function removalsOf({ git, workspace }: Place, paths: readonly string[]): Map<string, Removal> | undefined {
  const inside = paths.filter((path) => git && isWithin(git.root, path) && path !== git.root);
  if (!git || inside.length === 0) return git && new Map();
  const commits = commitsOf(git);
  if (commits === undefined) return undefined;

  const removals = new Map<string, Removal>(), ages = agesOfCommits(commits);
  let pending = new Map(inside.map((path) => [path, relative(git.root, path)]));
  for (let round = 0; round < MAX_RENAMES_IN_A_ROW && pending.size > 0; round++) {
    const names = nextNames(git, commits, [...new Set(pending.values())]), renamed = new Map<string, string>();
    for (const [path, name] of pending) {
      if (!names.has(name)) continue;
      const { next, commit, isRepeated } = names.get(name)!, movedTo = next ? child(git.root, next) : undefined;
      const isThere = movedTo !== undefined && workspace.exists(movedTo);
      const outcome = isThere ? { movedTo } : { age: ages.get(commit), ...isRepeated && { isRepeated } };
      removals.set(path, { commit: removals.get(path)?.commit ?? commit, ...outcome });
      if (next && !isThere) renamed.set(path, next);
    }
    pending = renamed;
  }
  return removals;
}

/** Whether the history is long enough to show what the project has had. A first import or a shallow clone is not. */
export function hasLongHistory({ git }: Place): boolean {
  return (git && commitsOf(git))?.trim().split("\n", LONG_HISTORY).length === LONG_HISTORY;
}

/** The changes at or below the paths, the newest first, each with its file and how many commits back it was made. */
function agedChanges({ git }: Place, type: "A" | "AMT", paths: readonly string[]): { path: string; age: number }[] {
  const names = paths.filter((path) => git && isWithin(git.root, path)).map((path) => relative(git!.root, path));
  const commits = git && names.length > 0 ? commitsOf(git) : undefined;
  if (!git || commits === undefined) return [];
  const ages = agesOfCommits(commits);
  return batchesOf(names).flatMap((batch) => changesTo(git, commits, type, batch))
    .map(({ commit, path }) => ({ path: child(git.root, path), age: ages.get(commit)! }));
}

/** For each file that is committed, how many commits back it was added. */
export function agesOf(place: Place, paths: readonly string[]): Map<string, number> {
  return new Map(agedChanges(place, "A", paths).map(({ path, age }) => [path, age]));
}

/** For each file at or below the paths, how many commits back it was written each time, the newest first. */
export function editsOf(place: Place, paths: readonly string[]): Map<string, number[]> {
  const byFile = groupBy(agedChanges(place, "AMT", paths), ({ path }) => path);
  return new Map(Array.from(byFile, ([path, edits]) => [path, edits.map(({ age }) => age)]));
}
