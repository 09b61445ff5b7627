import { ancestry } from "./paths.ts";
import type { Workspace } from "./workspace.ts";

/** Whether a link lies on the way. Where letter case is ignored, a path can differ from its real one without that. */
export function passesLink(workspace: Workspace, path: string): boolean {
  return workspace.realPath(path) !== path && ancestry(path).some((step) => workspace.isLink(step));
}

/** The path as the disk spells it, unless that would lose a link. */
export function asOnDisk(workspace: Workspace, path: string): string {
  return passesLink(workspace, path) ? path : workspace.realPath(path);
}
