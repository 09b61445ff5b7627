// A rule that the model picks, or that a person calls up, is a skill to an agent that has no such rules.

import { withoutLinkFolders } from "../../formats/markdown_inline.ts";
import { isLive, type Item } from "../../model/item.ts";
import { joinedText } from "../../model/segment.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { basename, dirname, join } from "../../workspace/paths.ts";
import type { Edit } from "../draft_plan.ts";
import { harmOf } from "../harm.ts";
import { removeWithFolders, writeTwin } from "../twins/form.ts";
import { movedText } from "../twins/moved_links.ts";
import { skillText } from "../twins/rule_form.ts";
import type { Job } from "./job.ts";
import type { RuleSet } from "./scoped_rules.ts";
import { itemsAt, type Site } from "./site.ts";
import { skillTargetsOf } from "./skill_copies.ts";
import { writeSwitchFiles } from "./skill_front_matter.ts";

/** Writes the rule as a skill, unless it is one already, and gives that SKILL.md. */
export function skillForRule(job: Job, site: Site, { rule, paths }: RuleSet): string | undefined {
  const { now } = job, subject = `The rule ${job.show(paths[0]!)}`;
  const own = rule.name!.toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(0, 59).replace(/^-|-$/g, "") || "rule";
  const keys = (body: string): string =>
    now.passages.of(body).map((passage) => withoutLinkFolders(passage.key)).join("\n");
  const skills = now.adapters.flatMap((adapter) => itemsAt(now, adapter, site)).filter(({ kind }) => kind === "skill");
  const names = [own, `${own}-rule`];
  // A twin gets a number where its name is taken.
  const isNamed = ({ name }: Item): boolean => [...names, own.replace(/-\d+$/, "")].includes(name);
  const same = skills.find((skill) =>
    isLive(skill) && isNamed(skill) && keys(joinedText(skill.text)) === keys(rule.body)
  );
  if (same) return same.realPath;
  const name = names.find((name) => !skills.some(({ path }) => basename(dirname(path)) === name));
  if (name === undefined) {
    return void job.remark(
      "manual",
      `${subject} cannot become a skill, since another skill is named ${own}. Rename one of them.`,
    );
  }

  // The first copy goes where no agent would take a manual rule for one that the model may start.
  const isManual = rule.load === "manual";
  const targets = [...new Set(now.adapters.flatMap((adapter) => skillTargetsOf(now, site, adapter)))];
  let objection: string | undefined = "no agent in use has skills";
  for (const target of targets) {
    const path = join(target, name, SKILL_FILE),
      body = movedText(now.place, rule.body, dirname(paths[0]!), dirname(path));
    const edit: Edit = (plan) => {
      writeTwin(plan, now, path, skillText({ ...rule, name, body }), `${job.show(paths[0]!)}, as a skill`);
      if (isManual) writeSwitchFiles(plan, now, dirname(path));
    };
    const intends = (): boolean => true;
    objection = job.draft.attempt(
      edit,
      (after) => isManual ? harmOf(now, after, { starts: [site.start], intends }) : undefined,
    );
    if (objection !== undefined) continue;
    job.moves.push({ type: "converted", from: paths[0]!, to: dirname(path) });
    return path;
  }
  job.remark("manual", `${subject} cannot become a skill: ${objection}.`);
}

/** Removes the rule's files whose readers all get the skill on the same basis, so that none is offered it twice. */
export function dropReplacedRules(job: Job, site: Site, converted: ReadonlyMap<RuleSet, string>): void {
  if (converted.size === 0) return;
  const { now } = job, items = now.adapters.map((adapter) => itemsAt(now, adapter, site).filter(isLive));
  for (const [set, skill] of converted) {
    const hasSkill = (own: Item[]): boolean =>
      own.some(({ kind, path, load, status }) =>
        kind === "skill" && basename(dirname(path)) === basename(dirname(skill)) && load === set.rule.load &&
        status === "enabled"
      );
    const isSpare = (path: string): boolean =>
      items.every((own) => hasSkill(own) || !own.some((item) => item.realPath === path)) &&
      items.flat().every((item) => item.realPath !== path || (item.path === path && item.imports.length === 0));
    const from = dirname(set.paths[0]!);
    for (const path of set.paths.filter(isSpare)) {
      if (
        !job.attempt(
          job.show(path),
          (plan) => removeWithFolders(plan, path, `is now the skill ${job.show(dirname(skill))}`),
        )
      ) continue;
      job.replaced.set(path, skill);
      set.paths.splice(set.paths.indexOf(path), 1);
    }
    set.paths.push(skill);
    set.rule = { ...set.rule, body: movedText(now.place, set.rule.body, from, dirname(set.paths[0]!)) };
  }
}
