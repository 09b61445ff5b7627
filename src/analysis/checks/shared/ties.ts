// What findings of different checks can have in common, so that one edit settles them all.

import type { Item } from "../../../model/item.ts";
import type { Range, Source } from "../../../model/segment.ts";
import type { Removal } from "../../../workspace/git/history.ts";
import { ancestry, basename } from "../../../workspace/paths.ts";
import type { Passage } from "../../compare/passages.ts";
import type { Context, Habit } from "../check.ts";
import { proseIn } from "./surroundings.ts";

/** A shorter line may well stand in unrelated rules. */
const TELLING_LENGTH = 30;

export const KEEPING_COPIES: Habit = {
  message: (count) => `Rules are kept in copies, which differ or are sent twice in ${count} places.`,
  help: "Run rulescope unify, which keeps one text for all. If a generator writes the copies, change its source.",
};

export const SCOPING_APART: Habit = {
  message: (count) => `${count} rules or skills load on another basis in one agent than in another.`,
  help: "Run rulescope unify, which gives each the same scope in every agent.",
};

/** Rules that are taken from elsewhere keep their links, and leave behind what those lead to. */
export const LEAVING_LINKS: Habit = {
  message: (count) => `Links lead to no file in ${count} places.`,
  help: "Correct or remove each. If the rules were copied from elsewhere, bring what they link to as well.",
  countsPlaces: true,
};

/** Rules that nobody has kept up, or that came from another project, want one revision and not a patch for each path. */
export const FALLING_BEHIND: Habit = {
  message: (count) => `Rules name paths that do not exist in ${count} places.`,
  help: "Revise the rules against the project as it is now.",
  countsPlaces: true,
};

/** Keeping one of two copies settles both that they differ and that both are sent. */
export function tieOfCopies(a: string, b: string): string {
  return ["copies", ...[a, b].sort()].join("\0");
}

/** A line that was edited in one file differs from each of that file's copies. */
export function tiesOfEdit(passages: readonly Passage[]): string[] {
  return passages.filter(({ key }) => key.length > TELLING_LENGTH).map(({ key }) => `edited\0${key}`);
}

/** The outermost folder of a path that is not there, or else the path itself. */
export function outermostLost({ place }: Context, path: string): string {
  return ancestry(path).findLast((at) => !place.workspace.exists(at)) ?? path;
}

/** A lost file may be named by a link, a code span and an import. */
export function tieOfLoss(path: string): string {
  return `lost\0${path}`;
}

/** A package that is gone is named by its folder in one place, and by its name in another. */
export const TIE_OF_LOST_PACKAGE = "lost package";

/** Those of the path and of the folder that was lost with it. */
export function tiesOfLoss(context: Context, path: string): string[] {
  const ties = [path, outermostLost(context, path)].map(tieOfLoss);
  return basename(path) === "package.json" ? [...ties, TIE_OF_LOST_PACKAGE] : ties;
}

/** One commit is one change to the project, however many paths it took away. */
export function tieOfRemoval({ commit }: Removal): string {
  return `removed\0${commit}`;
}

/** Two lost things of one section went together if they have one `origin`: a folder or a family of tasks. */
export function tieOfSection(context: Context, { realPath, text }: Source, place: Range, origin: string): string {
  return ["section", realPath, proseIn(context)(text).around(place).headings.at(-1), origin].join("\0");
}

/** A file may be hidden from one agent, and it or the file that hides it unknown to another. */
export function tieOfUnsent(realPath: string): string {
  return `unsent\0${realPath}`;
}

/** Correcting a rule's scope settles all that is said of it. */
export function tieOfScope(realPath: string): string {
  return `scope\0${realPath}`;
}

/** Whoever makes a mistake in one config tends to repeat it, in that file and in those for other agents. */
export function tieOfMistake(words: string): string {
  return `mistake\0${words}`;
}

/** A skill that is saved as a lone file is `ignored_file` for one agent, and `skill_integrity` for another. */
export function tieOfLooseSkill(path: string): string {
  return tieOfMistake(`loose skill ${basename(path)}`);
}

/** A server or hook that was written for one machine or for another agent is rewritten as a whole. */
export function tieOfEntry({ realPath, kind, name }: Item): string {
  return ["entry", realPath, kind, name].join("\0");
}
