// Raises an agent's limit on instructions in the project's own config, where the shared text needs more room.

import type { Adapter } from "../../agents/shared/adapter.ts";
import type { StartOptions } from "../../analysis/project/project.ts";
import { openDocument } from "../../formats/document.ts";
import { formatCount } from "../../formats/text.ts";
import type { Budget } from "../../model/item.ts";
import { join } from "../../workspace/paths.ts";
import { twinText } from "../twins/form.ts";
import { isShared } from "../write/left_alone.ts";
import type { Job } from "./job.ts";

const STEP = 16_384, ROOM = 1.2;
/** About 32,000 tokens with every turn. Rules of more than that need cutting, and no higher limit. */
const MAX_LIMIT = 131_072;

/** A limit that a setting can raise, as the start that asks most of it finds it. */
export interface PassedLimit {
  adapter: Adapter;
  budget: Budget;
}

export function passedLimits({ now }: Job, starts: readonly StartOptions[]): PassedLimit[] {
  return now.adapters.filter(({ limitSetting }) => limitSetting).flatMap((adapter) =>
    starts.flatMap((start) => now.surface(adapter, start).items).flatMap(({ cut }) => cut?.budget ?? [])
      .filter(({ used }) => used <= MAX_LIMIT).sort((a, b) => b.used - a.used).slice(0, 1)
      .map((budget) => ({ adapter, budget }))
  );
}

export function raiseLimit(job: Job, { adapter: { name, limitSetting }, budget: { used, limit } }: PassedLimit): void {
  const { now } = job, { file, format, key } = limitSetting!, path = join(now.place.projectRoot, file);
  if (!isShared(now.place, path)) return;
  const document = job.guarded(file, () => openDocument(twinText(now, path) ?? "", format, file));
  // A limit that the team has set is its own choice.
  if (!document || key in document.value) return;
  const raised = Math.ceil(used * ROOM / STEP) * STEP, preview = `${key}: ${raised}`;
  const isDone = job.attempt(
    file,
    (plan) =>
      plan.writeFile(
        now.place.workspace.realPath(path),
        document.with([key], raised),
        `lets ${name} get all the rules`,
        {
          preview,
        },
      ),
  );
  if (!isDone) return;
  job.remark(
    "warning",
    `The rules pass ${name}'s limit of ${formatCount(limit)} bytes, so ${file} raises it to ${formatCount(raised)}. ` +
      `That holds only in a project that the user has trusted. Elsewhere, as in CI, ${name} keeps all that it got ` +
      `before and misses the rest. To need no setting, ${formatCount(used - limit)} bytes must go.`,
  );
}
