// Agents whose marker files are weak evidence that anyone uses them here.

import { agentFor } from "../../../agents/registry.ts";
import { basename, dirname, isWithin, join } from "../../../workspace/paths.ts";
import { agentsInUse } from "../../settings/agents_in_use.ts";
import type { Context } from "../check.ts";
import { oncePer } from "./once.ts";

/** Whether the run has the agents that the project's files show, and not some that were named. */
export const hasAgentsInUse: (context: Context) => boolean = oncePer(({ place, settings, surfaces }) =>
  agentsInUse(place, settings).agents.every(({ id }) => surfaces.some(({ agent }) => agent === id))
);

/** Whether `rulescope.json` or a flag names the agents, so that none is a guess. */
export function areAgentsNamed(context: Context): boolean {
  return context.settings.agents !== undefined || !hasAgentsInUse(context);
}

/** The markers that each agent has at the root. None where the agents were named. */
const markersFound = oncePer((context: Context): [string, string[]][] => {
  const { inProject, place: { workspace, projectRoot } } = context;
  if (areAgentsNamed(context)) return [];
  return [...inProject].map((id): [string, string[]] => [
    id,
    agentFor(id).markers.filter((marker) => workspace.exists(join(projectRoot, marker))),
  ]).filter(([, markers]) => markers.length > 0);
});

/** The markers at the root from which an agent was guessed. None for one that was named. */
export function guessedFrom(context: Context, agent: string): string[] {
  const markers = markersFound(context).find(([id]) => id === agent)?.[1] ?? [];
  return markers.map((marker) => join(context.place.projectRoot, marker));
}

/** Whether an agent is in the run for its marker files, and not because it was named. */
export function isGuessed(context: Context, agent: string): boolean {
  return markersFound(context).some(([id]) => id === agent);
}

/** Whether every sign of an agent is also a sign of another, which the fault does not affect. */
export function mayBeAnotherAgent(context: Context, agent: string, isAffected: (agent: string) => boolean): boolean {
  // `init` and `unify` list both of two agents that share a marker, so the list does not tell them apart either.
  const sharesMarker = (id: string): boolean =>
    agentFor(id).markers.some((marker) => marker !== "AGENTS.md" && agentFor(agent).markers.includes(marker));
  if (context.settings.agents?.some((id) => id !== agent && sharesMarker(id) && !isAffected(id))) return true;
  const all = markersFound(context), own = all.find(([id]) => id === agent)?.[1];
  return own !== undefined &&
    all.some(([id, markers]) => id !== agent && own.every((one) => markers.includes(one)) && !isAffected(id));
}

/** Whether a file is the marker of another agent here, and this one only reads it as well. AGENTS.md is everyone's. */
export function isBorrowed(context: Context, agent: string, path: string): boolean {
  const owners = markersFound(context)
    .filter(([, markers]) =>
      markers.some((marker) => marker !== "AGENTS.md" && isWithin(join(context.place.projectRoot, marker), path))
    );
  return isGuessed(context, agent) && owners.length > 0 && owners.every(([id]) => id !== agent);
}

/** Whether a file's folder is named for an agent that reads such files, as in `integrations/cursor/`. It is for others to copy. */
export function isInFolderFor(agent: string, path: string): boolean {
  const { id, aliases = [] } = agentFor(agent);
  const folder = dirname(path), isInDotFolder = basename(dirname(folder)).startsWith(".");
  return !isInDotFolder && [id, ...aliases].includes(basename(folder).toLowerCase());
}
