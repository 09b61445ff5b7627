// The last test of a plan: no agent goes without a passage, unless the plan meant to drop or adjust it.

import type { Adapter } from "../../agents/shared/adapter.ts";
import type { Document } from "../../analysis/compare/document.ts";
import type { Passage } from "../../analysis/compare/passages.ts";
import { ruleKey } from "../../analysis/compare/rule_key.ts";
import { Side } from "../../analysis/compare/side.ts";
import { type AgentChange, compareProjects, losesText } from "../../analysis/project/effect.ts";
import type { Project, StartOptions } from "../../analysis/project/project.ts";
import type { Budget } from "../../model/item.ts";
import type { Remark } from "../../model/remark.ts";
import { awaitsTrust } from "../../model/surface.ts";
import { join } from "../../workspace/paths.ts";
import { type Harm, harmsOf } from "../harm.ts";
import { judgeForTeam } from "../team.ts";
import type { Job } from "./job.ts";

export interface Loss extends Harm {
  /** The start directory from which it shows. */
  start: string;
  /** The limit that is passed, if that is the cause. */
  budget?: Budget;
}

/** Builds a test for changes in which every passage either still arrives, or is one that the plan released. */
function excuser(
  job: Job,
  before: Project,
  starts: readonly StartOptions[],
): (change: AgentChange, agent: string) => boolean {
  const root = before.place.projectRoot,
    byFolder = new Map(starts.map((start) => [start.cwd ?? before.place.cwd, start]));
  const keysOf = (
    passage: Passage,
    { source }: Document,
  ): string[] => [passage.key, ruleKey(passage, { path: source.realPath, root })];
  const known = new Map<string, { was: Side; kept: Set<string> }>();
  const seenFrom = (start: string, agent: string): { was: Side; kept: Set<string> } => {
    const adapter = before.adapters.find(({ id }) => id === agent)!;
    const [was, now] = [before, job.now].map((project) =>
      new Side(project.surface(adapter, byFolder.get(start)), project.place.workspace, project.passages)
    ) as [Side, Side];
    const kept = [...now.rules, ...now.skillTexts].flatMap((document) =>
      document.passages.flatMap((passage) => keysOf(passage, document))
    );
    return { was, kept: new Set(kept) };
  };

  return ({ type, start, difference }, agent) => {
    if (type === "cut" || !difference || difference.cause?.type === "cut") return false;
    if (!known.has(`${agent} ${start}`)) known.set(`${agent} ${start}`, seenFrom(start, agent));
    const { was, kept } = known.get(`${agent} ${start}`)!, path = was.realPathOf(difference.a?.path ?? difference.path);
    const document = was.documentAt(path) ?? was.skillTexts.find(({ source }) => source.realPath === path);
    return document?.passages.every((passage) =>
      job.isReleased(passage.key) || keysOf(passage, document).some((key) => kept.has(key))
    ) ?? false;
  };
}

function budgetOf(
  after: Project,
  starts: readonly StartOptions[],
  change: AgentChange,
  agent: string,
): Budget | undefined {
  const { budgets, items } = after.surface(
    after.adapters.find(({ id }) => id === agent)!,
    starts.find(({ cwd }) => cwd === change.start),
  );
  return items.find(({ path }) => path === change.path)?.cut?.budget ??
    budgets.find(({ used, limit, unit }) => used > limit && unit === "bytes");
}

function asLoss(after: Project, starts: readonly StartOptions[], harm: Harm): Loss {
  const { change, agent } = harm, isCut = change.type === "cut" || change.difference?.cause?.type === "cut";
  return { ...harm, start: change.start, budget: isCut ? budgetOf(after, starts, change, agent) : undefined };
}

/** A raised limit does not hold until the project is trusted. Till then new text may be cut, but none that was sent. */
function lossesUntilTrusted(job: Job, before: Project, all: readonly StartOptions[]): Loss[] {
  const after = job.now,
    isRaised = ({ limitSetting }: Adapter): boolean =>
      limitSetting !== undefined && after.place.workspace.isFile(join(after.place.projectRoot, limitSetting.file));
  return after.adapters.filter(isRaised).flatMap((adapter) => {
    const starts = all.map((start) => ({ ...start, assumesApproval: undefined }))
      .filter((start) => awaitsTrust(after.surface(adapter, start)));
    const isExcused = excuser(job, before, starts);
    const intends = (change: AgentChange): boolean =>
      change.type === "cut" || !losesText(change) || isExcused(change, adapter.id);
    return harmsOf(before, after, { starts, adapters: [adapter], intends }).map((harm) => asLoss(after, starts, harm));
  });
}

/** What the agents would lose from the given starts, or get more readily than its author set. */
export function lossesOfPlan(job: Job, before: Project, starts: readonly StartOptions[]): Loss[] {
  const isExcused = excuser(job, before, starts), after = job.now;
  const intends = (change: AgentChange, agent: string): boolean =>
    change.type === "unsure"
      ? budgetOf(after, starts, change, agent) === undefined
      : !losesText(change) || isExcused(change, agent);
  const isChosen = ({ change, agent }: Harm): boolean => intends(change, agent) && job.rescoped.includes(change.path);
  return [
    ...harmsOf(before, after, { starts, intends }).filter((harm) => !isChosen(harm))
      .map((harm) => asLoss(after, starts, harm)),
    ...lossesUntilTrusted(job, before, starts),
  ];
}

/** The warnings for teammates whose disks differ from this one. */
export function teamRemarks(job: Job, starts: readonly StartOptions[]): Remark[] {
  // What the plan means to drop on this disk, it means to drop on theirs.
  const meant = compareProjects(job.draft.original, job.now, starts)
    .flatMap(({ id, changes }) => changes.filter(losesText).map(({ path }) => `${id} ${path}`));
  return judgeForTeam(job.draft, { starts, intends: ({ path }, agent) => meant.includes(`${agent} ${path}`) }).remarks;
}
