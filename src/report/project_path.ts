import type { Audit } from "../audit/audit.ts";
import { isWithin, relative } from "../workspace/paths.ts";
import type { Display } from "./display.ts";

/** Whether reports show a path from the project root, so that a code host can find the file. */
export function isProjectPath(display: Display, { context: { place: { projectRoot } } }: Audit, path: string): boolean {
  return isWithin(projectRoot, path) && display.path(path) === (relative(projectRoot, path) || ".");
}
