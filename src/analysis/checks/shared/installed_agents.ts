// Agents whose marker files were all written by a tool, and so do not show that anyone uses them here.

import { agentFor, AGENTS } from "../../../agents/registry.ts";
import { child, dirname, join } from "../../../workspace/paths.ts";
import { failed } from "../../../workspace/workspace.ts";
import type { Context } from "../check.ts";
import { areAgentsNamed, isGuessed } from "./guessed_agents.ts";
import { oncePer } from "./once.ts";
import { isOnlyToolBlock } from "./tool_block.ts";

/** Whether a marker is only a folder of skills, which an installer has filled for other agents too. */
function holdsInstalledSkills({ place: { workspace, projectRoot } }: Context, marker: string): boolean {
  const namesIn = (folder: string): string[] => workspace.list(folder)?.map(({ name }) => name) ?? [];
  const folder = namesIn(marker).join() === "skills" ? child(marker, "skills") : marker;
  if (!folder.endsWith("/skills")) return false;
  const names = namesIn(folder);
  const others = AGENTS.flatMap(({ skillFolders = [] }) => skillFolders).map((one) => join(projectRoot, one));
  return workspace.exists(child(projectRoot, "skills-lock.json")) ||
    (names.length > 1 &&
      others.some((other) => other !== folder && names.every((name) => workspace.exists(child(other, name)))));
}

/** A framework's starter writes an AGENTS.md that is only its own block, and a CLAUDE.md that imports it. */
function isStartersFile({ place: { workspace } }: Context, marker: string): boolean {
  const textOf = (path: string): string => {
    const file = workspace.read(path);
    return failed(file) ? "" : file.text;
  };
  const isShim = textOf(marker).trim() === "@AGENTS.md";
  return isOnlyToolBlock(textOf(isShim ? child(dirname(marker), "AGENTS.md") : marker), "");
}

/** Whether a guessed agent's only files lie in other subfolders, or all that it has of its own is settings, servers, hooks and tools' blocks, as installers write. */
export function lacksOwnText(context: Context, agent: string): boolean {
  if (areAgentsNamed(context)) return false;
  const { markers } = agentFor(agent);
  return !isGuessed(context, agent) ||
    !context.items.some(({ agent: id, scope, path, text }) =>
      id === agent && scope === "project" && markers.some((marker) => `${path}/`.includes(`/${marker}/`)) &&
      text.some(({ source }) => !isOnlyToolBlock(source.text, ""))
    );
}

export const onlyInstalledFor: (context: Context) => ReadonlySet<string> = oncePer((context) => {
  const { inProject, walk, place: { workspace, projectRoot } } = context;
  if (areAgentsNamed(context)) return new Set();
  return new Set([...inProject].filter((id) => {
    const { markers, falseMarkers = [] } = agentFor(id);
    const found = [projectRoot, ...walk.nested].flatMap((folder) => markers.map((marker) => join(folder, marker)))
      .filter((path) => workspace.exists(path));
    const isWritten = (marker: string): boolean =>
      holdsInstalledSkills(context, marker) || isStartersFile(context, marker);
    return falseMarkers.some((path) => workspace.exists(join(projectRoot, path))) ||
      (found.length > 0 && found.every(isWritten));
  }));
});
