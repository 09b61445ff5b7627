// What `unify`, and `sync` in a project with twins, do with their flags.

import { compareEverywhere, type Everywhere } from "../analysis/project/everywhere.ts";
import { Project } from "../analysis/project/project.ts";
import { UserError } from "../model/user_error.ts";
import { RULE_KINDS } from "../model/vocabulary.ts";
import type { UnifyOptions } from "../planning/unify/job.ts";
import { planUnify } from "../planning/unify/unify.ts";
import { everywhereOutcome, movesSummary } from "../report/unify.ts";
import { carryOut, WRITE_FLAGS } from "./carry_out.ts";
import type { Flags, Values } from "./command.ts";
import { displayFrom } from "./common.ts";
import type { Io } from "./io.ts";

export const USER_FLAG = {
  user: { type: "boolean", help: "your personal rules and skills in the home, in place of the project's" },
} as const satisfies Flags;

interface Run extends UnifyOptions {
  command: "unify" | "sync";
  project: Project;
}

/** Plans, shows and perhaps applies. Says whether all was in step already. */
export async function runUnify(
  io: Io,
  flags: Values<typeof WRITE_FLAGS>,
  { command, project, ...options }: Run,
): Promise<boolean> {
  const { place } = project;
  if (options.user && !place.usesHome) throw new UserError("--user and --no-home cannot be used together");
  // An agent that is set up only at home is no reason to add files to a project.
  const agents = project.adapters.map(({ id }) => id).filter((id) => options.user || project.inProject.has(id));
  const served = new Project(
    place,
    { ...project, adapters: project.adapters.filter(({ id }) => agents.includes(id)) },
    project,
  );
  const { plan, remarks, moves, conflicts, after } = planUnify(served, options);
  const display = displayFrom(io, flags, place), summary = movesSummary(display, moves, flags.verbose);

  let found: Everywhere | undefined;
  await carryOut(io, flags, {
    command,
    plan,
    project: served,
    remarks,
    summary: { ...summary, json: { ...summary.json, conflicts } },
    // What was written is what was judged, since applying stops at a file that changed meanwhile.
    judge: (_, isReal) =>
      everywhereOutcome(
        display,
        agents,
        found ??= compareEverywhere(after, [...RULE_KINDS, ...options.kinds ?? []], { isLastUse: true }),
        isReal,
      ),
    idle: agents.length < 2 && command === "unify"
      ? "Fewer than two agents are in use, so there is nothing to unify. Name them with --agent."
      : "Nothing to change.",
  });
  return plan.changes.length + conflicts === 0;
}
