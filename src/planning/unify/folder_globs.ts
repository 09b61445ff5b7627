// A glob such as `bin/run` may name a file or a folder. Some agents take both, and others only the file.

import type { Project } from "../../analysis/project/project.ts";
import { mayNameFolder, type Selection, selectionOf, uncovered, withContents } from "../../formats/glob_cover.ts";
import { globMatcher } from "../../formats/globs.ts";
import type { Rule } from "../twins/rule_form.ts";

function namesFolder({ walk }: Project, glob: string): boolean {
  if (glob.startsWith("!") || !mayNameFolder(glob)) return false;
  const matches = globMatcher([`**/${glob}`]);
  return walk.folders.some(({ prefix }) => matches(prefix.slice(0, -1)));
}

/** Whoever names a folder that exists means the files in it. */
export function withFoldersMeant(project: Project, rule: Rule): Rule {
  const selection = selectionOf(rule.globs ?? []);
  const added = selection.filter((glob) => namesFolder(project, glob)).map((glob) => `${glob}/**`)
    .filter((glob) => uncovered(selectionOf([glob]), selection).length > 0);
  return added.length > 0 ? { ...rule, globs: [...rule.globs!, ...added] } : rule;
}

/** An agent lacks nothing for leaving out the contents of a folder that does not exist. */
export function withAbsentFolders(project: Project, selection: Selection): Selection {
  return selection.flatMap((glob) => namesFolder(project, glob) ? [glob] : withContents([glob]));
}
