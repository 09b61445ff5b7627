// Agents whose marker files are weak evidence that anyone uses them here.

import { agentFor } from "../../../agents/registry.ts";
import { child, join } from "../../../workspace/paths.ts";
import { agentsInUse } from "../../settings/agents_in_use.ts";
import type { Context } from "../check.ts";
import { oncePer } from "./once.ts";

/** Whether the run has the agents that the project's files show, and not some that were named. */
export const hasAgentsInUse: (context: Context) => boolean = oncePer(({ place, settings, surfaces }) =>
  agentsInUse(place, settings).agents.every(({ id }) => surfaces.some(({ agent }) => agent === id))
);

/** The markers that each agent has at the root. None where the agents were named. */
const markersFound = oncePer((context: Context): [string, string[]][] => {
  const { settings, inProject, place: { workspace, projectRoot } } = context;
  if (settings.agents !== undefined || !hasAgentsInUse(context)) return [];
  return [...inProject].map((id): [string, string[]] => [
    id,
    agentFor(id).markers.filter((marker) => workspace.exists(join(projectRoot, marker))),
  ]).filter(([, markers]) => markers.length > 0);
});

/** Whether an agent is in the run for its marker files, and not because it was named. */
export function isGuessed(context: Context, agent: string): boolean {
  return markersFound(context).some(([id]) => id === agent);
}

/** Whether every sign of an agent is also a sign of another, which the fault does not affect. */
export function mayBeAnotherAgent(context: Context, agent: string, isAffected: (agent: string) => boolean): boolean {
  const all = markersFound(context), own = all.find(([id]) => id === agent)?.[1];
  return own !== undefined &&
    all.some(([id, markers]) => id !== agent && own.every((one) => markers.includes(one)) && !isAffected(id));
}

/** Nobody sets this many agents up with skills and nothing else. */
const MANY_AGENTS = 3;

/** The agents whose only sign is a folder of skills, which an installer fills for every agent at once. */
export const onlyInstalledFor: (context: Context) => ReadonlySet<string> = oncePer((context) => {
  const { workspace, projectRoot } = context.place;
  const hasOnlySkills = (marker: string): boolean =>
    workspace.list(join(projectRoot, marker))?.map(({ name }) => name).join() === "skills";
  const agents = markersFound(context).filter(([, markers]) => markers.every(hasOnlySkills)).map(([id]) => id);
  return new Set(
    agents.length >= MANY_AGENTS || workspace.exists(child(projectRoot, "skills-lock.json")) ? agents : [],
  );
});
