// The parts of a folder that a plan leaves as they are, because changing them would cost an agent some text.

import type { IndexLine } from "../../formats/rule_index.ts";
import { formatCount } from "../../formats/text.ts";
import { plural } from "../../formats/words.ts";
import { groupBy } from "../../model/group_by.ts";
import { isRuleText } from "../../model/item.ts";
import type { Remark } from "../../model/remark.ts";
import { isWithin } from "../../workspace/paths.ts";
import type { Job } from "./job.ts";
import { excessOf, whyNotRaised } from "./limits.ts";
import type { Loss } from "./losses.ts";
import { lacksForm } from "./scoped_rules.ts";
import type { Site } from "./site.ts";

const PARTS = { text: "always-on rules", rules: "scoped rules", skills: "skills" };

type Part = keyof typeof PARTS;

interface Block {
  site: Site;
  part: Part;
  loss: Loss;
}

const keyOf = ({ folder }: Site, part: Part): string => `${part} ${folder}`;

/** The parts that may have caused a loss, the likeliest first. */
function suspectsOf({ change }: Loss): readonly Part[] {
  if (!isRuleText(change)) return ["skills", "text"];
  const isAlwaysOn = change.kind === "instructions" || ["cut", "lost", "unsure"].includes(change.type);
  return isAlwaysOn ? ["text", "rules", "skills"] : ["rules", "skills", "text"];
}

function allHoldRuleFiles({ now }: Job, site: Site): boolean {
  return !lacksForm(now, site, { rule: { load: "always-on", body: "" } });
}

/** A cut also shows as the loss of a file whose text has moved, which names no cause. */
function cutsFirst(losses: readonly Loss[]): Loss[] {
  return losses.toSorted((a, b) => Number(!a.budget) - Number(!b.budget));
}

export class Blocks {
  readonly #blocks = new Map<string, Block>();

  /** By folder, where the shared text would pass a limit with the always-on rule files in it. */
  readonly #tooLarge = new Map<string, Block>();

  /** By folder, whether its index has room for the skills that it would list. */
  readonly #listsSkills = new Map<string, boolean>();

  /** The index lines for skills that a site may have. They are the first to go where a limit is passed. */
  offerSkills({ folder }: Site, lines: readonly IndexLine[]): readonly IndexLine[] {
    if (lines.length > 0 && !this.#listsSkills.has(folder)) this.#listsSkills.set(folder, true);
    return this.#listsSkills.get(folder) ? lines : [];
  }

  /** Whether its always-on rule files get twins, and are not merged. */
  keepsRuleFiles(site: Site): boolean {
    return this.#tooLarge.has(site.folder) && !this.has(site, "text");
  }

  has(site: Site, part: Part): boolean {
    return this.#blocks.has(keyOf(site, part));
  }

  get holdsText(): boolean {
    return [...this.#blocks.values()].some(({ part }) => part === "text");
  }

  /** Blames each loss on a part of a site that the plan changed. Says whether any was found. */
  add(job: Job, changed: readonly Site[], losses: readonly Loss[]): boolean {
    const fresh: Site[] = [];
    for (const loss of [...groupBy(losses, ({ start }) => start).values()].flatMap(cutsFirst)) {
      // A folder's loss may come from one above it, so it waits until that has been left alone.
      if (fresh.some(({ folder }) => isWithin(folder, loss.start))) continue;
      // A limit is passed because of the text that grew most. Anything else is the nearest folder's doing.
      const growthOf = ({ folder }: Site): number => loss.budget ? job.growth.get(folder) ?? 0 : 0;
      const sites = changed.filter((site) => site.scope === "user" || isWithin(site.folder, loss.start)).reverse()
        .sort((a, b) => growthOf(b) - growthOf(a));
      const block = suspectsOf(loss).flatMap((part) => sites.map((site) => ({ site, part, loss })))
        .find(({ site, part }) => !this.has(site, part));
      if (!block) continue;
      const { site, part } = block, tooLarge = this.#tooLarge.get(site.folder);
      fresh.push(site);
      if (part === "text" && this.#listsSkills.get(site.folder)) {
        this.#listsSkills.set(site.folder, false);
        continue;
      }
      const mayKeepFiles = part === "text" && loss.budget && !tooLarge && allHoldRuleFiles(job, site);
      // If twins are no way out either, the limit is still the cause.
      const cause = part === "text" ? tooLarge ?? block : block;
      if (mayKeepFiles) {
        this.#tooLarge.set(site.folder, block);
        // Without the rule files in it, the shared text may have room for them again.
        this.#listsSkills.delete(site.folder);
      } else this.#blocks.set(keyOf(site, part), cause);
    }
    return fresh.length > 0;
  }

  /** The folders that pass one limit share a remark. */
  remarks(job: Job): Remark[] {
    const alike = groupBy(
      this.#blocks,
      ([key, { part, loss: { agent, budget } }]) => budget ? `${part} ${agent} ${budget.limit}` : key,
    );
    const kept = [...this.#tooLarge.values()].filter(({ site }) => this.keepsRuleFiles(site)).map((
      { site, loss },
    ): Remark => ({
      level: "note",
      text: `The always-on rule files of ${job.show(site.folder)} get twins, since one file would pass a limit of ${
        formatCount(loss.budget!.limit)
      } ${loss.budget!.unit}. To merge them, ${excessOf(loss.budget!)}.`,
    }));
    return kept.concat(Array.from(alike.values(), (entries): Remark => {
      const blocks = entries.map(([, block]) => block), { site, part, loss: { agent, words, budget } } = blocks[0]!;
      const whose = (where: string): string => `The ${PARTS[part]} of ${where}`;
      if (!budget) return { level: "manual", text: `${whose(job.show(site.folder))} stay as they are: ${words}.` };
      const adapter = job.now.adapters.find(({ id }) => id === agent)!;
      const limit = `its limit of ${formatCount(budget.limit)} ${budget.unit}`;
      const orMove = job.options.movesSections ? "" : ", or add --move-sections";
      const unraised = adapter.limitSetting && site.scope === "project"
        ? ` The limit is not raised: ${whyNotRaised(job, adapter, budget)}.`
        : "";
      const next = `Shorten or scope them${orMove}, and run unify again.${unraised}`;
      const stays = `stay as they are: ${adapter.name} would cut text from ${job.show(budget.path)}, at ${limit}`;
      if (blocks.length === 1) {
        return { level: "manual", text: `${whose(job.show(site.folder))} ${stays}. ${excessOf(budget)}. ${next}` };
      }
      return {
        level: "manual",
        text: `${
          whose(plural(blocks.length, "folder"))
        } stay as they are: ${adapter.name} would cut text at ${limit}. ${next}`,
        details: blocks.map(({ site, loss }) => `${job.show(site.folder)}: ${excessOf(loss.budget!)}`),
      };
    }));
  }
}
