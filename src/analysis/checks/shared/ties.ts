// What findings of different checks can have in common, so that one edit settles them all.

import { ancestry } from "../../../workspace/paths.ts";
import type { Context } from "../check.ts";

/** Keeping one of two copies settles both that they differ and that both are sent. */
export function tieOfCopies(a: string, b: string): string {
  return ["copies", ...[a, b].sort()].join("\0");
}

/** The outermost folder of a path that is not there, or else the path itself. */
export function outermostLost({ place }: Context, path: string): string {
  return ancestry(path).findLast((at) => !place.workspace.exists(at)) ?? path;
}

/** A lost file may be named by a link, a code span and an import. */
export function tieOfLoss(context: Context, path: string): string {
  return `lost\0${outermostLost(context, path)}`;
}

/** A file may be hidden from one agent and unknown to another. */
export function tieOfUnsent(realPath: string): string {
  return `unsent\0${realPath}`;
}
