// Raises an agent's limit on instructions in the project's own config, where the shared text needs more room.

import type { Adapter } from "../../agents/shared/adapter.ts";
import type { StartOptions } from "../../analysis/project/project.ts";
import { openDocument } from "../../formats/document.ts";
import { formatCount } from "../../formats/text.ts";
import type { Budget } from "../../model/item.ts";
import { UserError } from "../../model/user_error.ts";
import { join } from "../../workspace/paths.ts";
import type { Edit } from "../draft_plan.ts";
import { configText } from "./config_text.ts";
import type { Job } from "./job.ts";

const STEP = 16_384, ROOM = 1.2;
/** About 32,000 tokens with every turn. Rules of more than that need cutting, and no higher limit. */
const MAX_LIMIT = 131_072;

/** A limit that a setting can raise, as the start that asks most of it finds it. */
export interface PassedLimit {
  adapter: Adapter;
  budget: Budget;
}

export function excessOf({ used, limit, unit }: Budget): string {
  return `${formatCount(used - limit)} ${unit} must go`;
}

export function passedLimits({ now }: Job, starts: readonly StartOptions[]): PassedLimit[] {
  return now.adapters.filter(({ limitSetting }) => limitSetting).flatMap((adapter) => {
    const passed = starts.flatMap((start) => now.surface(adapter, start).items).flatMap(({ cut }) => cut?.budget ?? [])
      .sort((a, b) => b.used - a.used);
    const budget = passed.find(({ used }) => used <= MAX_LIMIT) ?? passed[0];
    return budget ? [{ adapter, budget }] : [];
  });
}

/** The edit that sets the limit. It throws a `UserError` where the limit is not the plan's to set. */
function limitEdit({ now }: Job, { name, limitSetting }: Adapter, limit: number): Edit {
  const { file, format, key } = limitSetting!, path = join(now.place.projectRoot, file);
  return (plan) => {
    const document = openDocument(configText(plan, now.place, path), format, file);
    if (key in document.value) throw new UserError(`${file} sets it already, as ${key}`);
    const why = `lets ${name} get all the rules`, preview = `${key}: ${limit}`;
    plan.writeFile(path, document.with([key], limit), why, { preview });
  };
}

/** Why a limit that a setting can raise was left as it is. */
export function whyNotRaised(job: Job, adapter: Adapter, { used, onceTrusted }: Budget): string {
  if (onceTrusted) {
    return "a higher one holds only in a trusted project, and elsewhere text that is sent today would be cut";
  }
  if (used > MAX_LIMIT) return `more than ${formatCount(MAX_LIMIT)} bytes is too much for every turn`;
  return job.draft.objectionTo(limitEdit(job, adapter, MAX_LIMIT), () => undefined) ?? "only unify raises it";
}

export function raiseLimit(job: Job, { adapter, budget }: PassedLimit): void {
  const { used, limit } = budget;
  const { name, limitSetting } = adapter, { file } = limitSetting!, raised = Math.ceil(used * ROOM / STEP) * STEP;
  const passes = `The rules pass ${name}'s limit of ${formatCount(limit)} bytes`;
  const excess = excessOf(budget);
  if (used > MAX_LIMIT || job.draft.attempt(limitEdit(job, adapter, raised)) !== undefined) {
    return job.remark("manual", `${passes}, and ${excess}. It is not raised: ${whyNotRaised(job, adapter, budget)}.`);
  }
  job.remark(
    "warning",
    `${passes}, so ${file} raises it to ${formatCount(raised)}. ` +
      `That holds only in a project that the user has trusted. Elsewhere, as in CI, ${name} keeps all that it got ` +
      `before and misses the rest. To need no setting, ${excess}.`,
  );
}
