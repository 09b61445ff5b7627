// A skill's folder as a twin: the lines of its SKILL.md, and then one line for each file that it bundles.

import type { Project } from "../../analysis/project/project.ts";
import { UserError } from "../../model/user_error.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { basename, child, dirname, isWithin, join, relative } from "../../workspace/paths.ts";
import { pathsShownFrom, type Place } from "../../workspace/place.ts";
import { describeProblem, failed } from "../../workspace/workspace.ts";
import { hashOf } from "../sync/record.ts";
import { obstacleToMove } from "../write/left_alone.ts";
import type { Plan } from "../write/plan.ts";
import { readState, type State } from "../write/state.ts";
import { linesIn, removeWithFolders, type TwinContent, type TwinForm, twinText, writeTwin } from "./form.ts";
import { movedText } from "./moved_links.ts";

const BUNDLED = "\0";

/** The files in a skill's folder, from there, less those that git ignores and the folder does not. */
export function filesOfSkill(place: Place, folder: string): string[] {
  const { workspace } = place;
  const below = (path: string): string[] => {
    if (basename(path) === ".git" || obstacleToMove(place, folder, path) !== undefined) return [];
    if (workspace.isFile(path)) return [relative(folder, path)];
    if (!workspace.isFolder(path) || (workspace.isLink(path) && path !== folder)) {
      throw new UserError(
        `${pathsShownFrom(place)(path)} is neither a file nor a folder of its own, so it cannot be copied`,
      );
    }
    return (workspace.list(path) ?? []).flatMap(({ name }) => below(child(path, name)));
  };
  return below(folder);
}

/** A file's state, through any link. One that may not be copied throws a `UserError`. */
function bundledState(place: Place, path: string): Extract<State, { type: "file" }> {
  const file = place.workspace.read(path, { as: "config" }), real = place.workspace.realPath(path);
  const state = failed(file) ? undefined : readState(place.host.fs, real);
  if (state?.type === "file" && obstacleToMove(place, real, path) === undefined) return state;
  throw new UserError(`${pathsShownFrom(place)(path)} ${describeProblem(failed(file) ? file.problem : "outside")}`);
}

function bundledLine(place: Place, folder: string, name: string): string {
  return BUNDLED + name + BUNDLED + hashOf(bundledState(place, join(folder, name)).bytes);
}

/** The file that a line stands for. The lines of the SKILL.md stand for none. */
export function bundledName(line: string): string | undefined {
  return line.startsWith(BUNDLED) ? line.split(BUNDLED)[1] : undefined;
}

/**
 * A link into the skill itself, or into one beside it, leads to that one's twin from the new place. Between two copies
 * that are both there, that holds only for a skill which each has beside it.
 */
function movedSkill(place: Place, text: string, from: string, to: string, isCompared: boolean = false): string {
  const isSkill = (folder: string): boolean => place.workspace.isFile(child(folder, SKILL_FILE));
  const isInSkill = (target: string): boolean => {
    const name = isWithin(dirname(from), target) ? relative(dirname(from), target).split("/")[0]! : undefined;
    if (name === undefined || !isSkill(join(dirname(from), name))) return false;
    return !isCompared || name === basename(from) || !isSkill(to) || isSkill(join(dirname(to), name));
  };
  return movedText(place, text, from, to, isInSkill);
}

export const SKILL_FORM: TwinForm = {
  // Only a folder with a SKILL.md is read as one.
  fits: () => true,

  read(project: Project, folder: string, first: string): string[] | undefined {
    const { place } = project, text = twinText(project, child(folder, SKILL_FILE));
    if (text === undefined) return undefined;
    return [
      ...linesIn(movedSkill(place, text, folder, first, true)),
      ...filesOfSkill(place, folder).filter((name) => name !== SKILL_FILE).map((name) =>
        bundledLine(place, folder, name)
      ),
    ];
  },

  write(plan: Plan, project: Project, folder: string, { lines, first, edited, why }: TwinContent): void {
    const { place } = project, { workspace } = place;
    const text = lines.filter((line) => !line.startsWith(BUNDLED)).join("\n");
    writeTwin(plan, project, child(folder, SKILL_FILE), movedSkill(place, text, first, folder), why);

    const wanted = new Map(
      lines.filter((line) => line.startsWith(BUNDLED)).map((line) => [line.split(BUNDLED)[1]!, line]),
    );
    const holds = (twin: string, name: string): boolean =>
      workspace.isFile(join(twin, name)) && bundledLine(place, twin, name) === wanted.get(name);
    for (const name of workspace.isFolder(folder) ? filesOfSkill(place, folder) : []) {
      if (name !== SKILL_FILE && !wanted.has(name)) removeWithFolders(plan, join(folder, name), why);
    }
    for (const name of [...wanted.keys()].filter((name) => !holds(folder, name))) {
      const state = bundledState(place, join(edited.find((twin) => holds(twin, name))!, name));
      // Scripts and config can hold secrets, so the plan shows only Markdown.
      plan.set(join(folder, name), state, why, isMarkdown(name) ? undefined : "");
    }
  },
};
