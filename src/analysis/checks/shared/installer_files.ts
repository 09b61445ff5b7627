// Rules, skills and commands that a workflow tool writes for each agent, and writes anew when it is updated.

import { child, isWithin, relative } from "../../../workspace/paths.ts";
import type { Context } from "../check.ts";

/** What each tool leaves at the project root, and its files' paths in an agent's folder. */
const TOOLS: { marks: string[]; files: RegExp }[] = [
  { marks: [".taskmaster", ".taskmasterconfig"], files: /\/(?:taskmaster|dev_workflow|self_improve|[a-z]+_rules)[./]/ },
  { marks: [".specify"], files: /\/speckit[.-]/ },
  { marks: ["openspec"], files: /\/(?:opsx|openspec)[/-]/ },
  { marks: ["_bmad", ".bmad-core"], files: /\/bmad[/-]/i },
];

export function isInstallersFile({ place: { workspace, projectRoot } }: Context, path: string): boolean {
  const inProject = isWithin(projectRoot, path) ? relative(projectRoot, path) : "";
  return inProject.startsWith(".") &&
    TOOLS.some(({ marks, files }) =>
      files.test(inProject) && marks.some((mark) => workspace.exists(child(projectRoot, mark)))
    );
}
