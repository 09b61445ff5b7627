// What the steps of one plan share.

import { looseKey } from "../../analysis/compare/normalise.ts";
import type { Project } from "../../analysis/project/project.ts";
import type { Remark } from "../../model/remark.ts";
import { UserError } from "../../model/user_error.ts";
import { pathsShownFrom, type ShowPath } from "../../workspace/place.ts";
import type { DraftPlan, Edit } from "../draft_plan.ts";
import type { Method } from "../sync/sync_plan.ts";
import type { ToolKind } from "../twins/tools/spec.ts";
import { type Decide, type Version, versionLines } from "./prefer.ts";

export interface UnifyOptions {
  /** Personal files in the home, in place of the project's. */
  user?: boolean;
  /** The default makes no link. */
  method?: Method;
  /** Picks one of several versions, by its index. Without it, or with no answer, all of them stay. */
  decide?: Decide;
  /** Whether a section that concerns one folder may move there, to keep within a size limit. */
  movesSections?: boolean;
  /** Whether an agent's limit on instructions may be raised in the project's config. */
  raisesLimits?: boolean;
  /** Whether always-on rule files that are twins stay so, even if they would now fit into one file. */
  keepsLayout?: boolean;
  /** The kinds that are shared only when asked for. */
  kinds?: readonly ToolKind[];
}

/** One step for the plan's summary. */
export interface Move {
  type: "merged" | "copied" | "scoped" | "indexed" | "converted" | "shared" | "moved" | "tools";
  from: string;
  to: string;
}

export class Job {
  readonly draft: DraftPlan;
  readonly options: UnifyOptions;
  readonly show: ShowPath;
  readonly remarks: Remark[] = [];
  readonly moves: Move[] = [];
  /** The twins that are in step once the plan is applied. */
  readonly twins: { kind: string; paths: string[] }[] = [];
  /** Each file whose text now stands in another, and that other. */
  readonly replaced = new Map<string, string>();
  /** By how much the shared text of each folder grows. */
  readonly growth = new Map<string, number>();
  /** Rule files whose scope the user chose, so some of their text may load more readily than before. */
  readonly rescoped: string[] = [];
  /** The files that an earlier run made twins, each with its place in its set. */
  readonly recorded = new Map<string, number>();
  /** The folders whose shared text gets what is new at its end, so that a limit cuts nothing which was sent before. */
  readonly appended: ReadonlySet<string>;
  /** How many rules, passages or skills still have two versions. */
  conflicts = 0;
  /** The passages that the plan means to drop or adjust. No other may be lost. */
  readonly #released = new Set<string>();
  readonly #frozen: ReadonlySet<string>;

  /** `frozen` are twins whose edits are in conflict. */
  constructor(draft: DraftPlan, options: UnifyOptions, frozen: readonly string[], appended: ReadonlySet<string>) {
    this.appended = appended;
    this.draft = draft;
    this.options = options;
    this.show = pathsShownFrom(draft.plan.place);
    this.#frozen = new Set(frozen);
  }

  get now(): Project {
    return this.draft.now;
  }

  isFrozen(path: string): boolean {
    return this.#frozen.has(path);
  }

  remark(level: Remark["level"], text: string, details?: readonly string[]): void {
    if (!this.remarks.some((remark) => remark.text === text)) this.remarks.push({ level, text, details });
  }

  /** Makes the edit, or says that the subject is left as it is, and why. */
  attempt(subject: string, edit: Edit): boolean {
    const obstacle = this.draft.attempt(edit);
    if (obstacle !== undefined) this.remark("manual", `${subject} is left as it is: ${obstacle.replace(/\.$/, "")}.`);
    return obstacle === undefined;
  }

  /** Gives nothing, and says why, if a file cannot be read. */
  guarded<Result>(subject: string, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.remark("manual", `${subject} is left as it is: ${error.message}.`);
    }
  }

  release(key: string): void {
    this.#released.add(looseKey(key));
  }

  isReleased(key: string): boolean {
    return this.#released.has(looseKey(key));
  }

  /** Notes the passages that an adjustment changes, and gives the adjusted text. */
  adjusted(before: string, after: string): string {
    if (before === after) return after;
    const { passages } = this.draft.original, kept = new Set(passages.of(after).map(({ key }) => key));
    for (const { key } of passages.of(before)) if (!kept.has(key)) this.release(key);
    return after;
  }

  /** Asks which version is to stay. Both are shown, whatever the answer. */
  choose(subject: string, versions: readonly Version[]): number | undefined {
    return this.options.decide?.(subject, versions);
  }

  /** Shows versions, of which the one at `winner` stays, or else all. */
  report(subject: string, versions: readonly Version[], winner: number | undefined): void {
    const details = versionLines(this.show, versions, winner);
    if (winner === undefined) this.conflicts++;
    const text = winner === undefined
      ? `${subject} has ${versions.length} versions, and each stays. Make them equal, or choose with --prefer:`
      : `${subject} had ${versions.length} versions:`;
    this.remarks.push({ level: winner === undefined ? "manual" : "note", text, details });
  }
}
