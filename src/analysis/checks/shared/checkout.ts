// What a fresh clone of the project has, and what it does not.

import { checkoutOf } from "../../../workspace/git/checkout.ts";
import { ancestry, child, dirname, relative } from "../../../workspace/paths.ts";
import { isProjectPath } from "../../../workspace/place.ts";
import type { Context } from "../check.ts";

const BUILT = /(?:^|\/)(?:node_modules|\.?venv|vendor|dist|build|target|[._]*generated_*)(?:\/|$)/;

export function isBuildOutput({ place }: Context, path: string): boolean {
  return BUILT.test(relative(place.projectRoot, path));
}

/** Whether an absent path is one that a build, an install or a submodule update would bring. */
export function comesLater(context: Context, path: string): boolean {
  const { place } = context, checkout = checkoutOf(place);
  if (!isProjectPath(place, path)) return false;
  const isInEmptySubmodule = ancestry(dirname(path), place.projectRoot)
    .some((folder) => place.workspace.list(folder)?.length === 0 && checkout.isInSubmodule(folder));
  // A tool that fills a folder may write that folder's ignore file too, and have git ignore it.
  const isFilledByTool = ancestry(dirname(path), place.projectRoot)
    .some((folder) => !place.workspace.exists(folder) && checkout.ignoredBy(child(folder, ".gitignore")) !== undefined);
  // What is absent may be a folder, and a pattern may match only what is in one.
  return isBuildOutput(context, path) || checkout.ignoredBy(path) !== undefined ||
    checkout.ignoredBy(child(path, "_")) !== undefined || isInEmptySubmodule || isFilledByTool;
}
