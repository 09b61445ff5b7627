// Makes room under a size limit: a section of the root's rules that is all about one folder moves to that folder.

import { isOverwritten } from "../../analysis/compare/generated.ts";
import { groupBy } from "../../model/group_by.ts";
import { UserError } from "../../model/user_error.ts";
import { ancestry, child, dirname, isWithin, join, relative } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import { twinText, writeTwin } from "../twins/form.ts";
import { movedText, pathsWrittenIn } from "../twins/moved_links.ts";
import type { Job } from "./job.ts";
import { type Branch, outlineOf } from "./outline.ts";
import { printOutline } from "./print_outline.ts";
import { AGENTS_MD, ruleFilesAt, sitesOf } from "./site.ts";

/** The folder that holds every file which a section names, if it names at least two. */
function folderConcerned({ workspace, projectRoot }: Place, text: string): string | undefined {
  const paths = pathsWrittenIn(text).map(({ written }) => join(projectRoot, written.replace(/^mdc:/, "")))
    .filter((path) => isWithin(projectRoot, path) && workspace.exists(path));
  if (new Set(paths).size < 2) return undefined;
  const folders = ancestry(workspace.isFolder(paths[0]!) ? paths[0]! : dirname(paths[0]!), projectRoot).slice(0, -1);
  return folders.find((folder) =>
    paths.every((path) => isWithin(folder, path)) && !/(?:^|\/)\./.test(relative(projectRoot, folder))
  );
}

export function moveSections(job: Job): void {
  const project = job.now, { place } = project, { projectRoot } = place, [root] = sitesOf(project, false);
  for (const { path, text } of ruleFilesAt(job, project, root!).filter(({ rule }) => rule.load === "always-on")) {
    const { head, root: tree } = outlineOf({ path, text }, new Map()), moved = new Map<Branch, string>();
    const textOf = (branch: Branch, folder: string): string =>
      movedText(place, printOutline({ head: "", root: branch }, "\n"), dirname(path), folder);
    const without = (branch: Branch): Branch => ({
      ...branch,
      children: branch.children.flatMap((child) => {
        const folder = folderConcerned(place, textOf(child, projectRoot));
        return folder === undefined ? [without(child)] : (moved.set(child, folder), []);
      }),
    });
    const kept = without(tree);
    if (moved.size === 0 || isOverwritten(text)) continue;

    const isDone = job.attempt(job.show(path), (plan) => {
      for (const [folder, branches] of groupBy(moved.keys(), (branch) => moved.get(branch)!)) {
        const target = child(folder, AGENTS_MD), held = twinText(job.now, target) ?? "";
        const obstacle = plan.obstacleToMove(path, target);
        if (obstacle) throw new UserError(obstacle);
        // Copies of one entry file each bring the section.
        const added = branches.map((branch) => textOf(branch, folder)).filter((section) => !held.includes(section));
        writeTwin(
          plan,
          job.now,
          target,
          [held, ...added].filter(Boolean).join("\n"),
          `takes the sections about ${job.show(folder)}`,
        );
      }
      writeTwin(
        plan,
        job.now,
        path,
        printOutline({ head, root: kept }, "\n"),
        "sections about one folder have moved there",
      );
    });
    if (isDone) {
      for (const folder of new Set(moved.values())) {
        job.moves.push({ type: "moved", from: path, to: child(folder, AGENTS_MD) });
      }
    }
  }
}
