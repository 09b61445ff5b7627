// A manual skill stays manual. An agent that would let the model start it gets it in another form, or not at all.

import type { Adapter } from "../../agents/shared/adapter.ts";
import { bundledFiles } from "../../analysis/compare/bundle.ts";
import { openDocument, writeDocument } from "../../formats/document.ts";
import { isLive } from "../../model/item.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { basename, child, dirname, join } from "../../workspace/paths.ts";
import type { Edit } from "../draft_plan.ts";
import { textAt } from "../sync/automatic/skills_found.ts";
import { commandIn, commandText } from "../twins/command_form.ts";
import { twinText, writeTwin } from "../twins/form.ts";
import { movedText } from "../twins/moved_links.ts";
import { ruleIn, ruleNameOf } from "../twins/rule_form.ts";
import { configText } from "./config_text.ts";
import type { Job } from "./job.ts";
import type { RuleSet } from "./scoped_rules.ts";
import { folderFor, isSiteOwn, itemsAt, type Site } from "./site.ts";
import { nameOf, skillItems } from "./skills_found.ts";

/** Keeps the skills from the model of each agent whose switch for that stands in its config. */
export function setManualInConfigs(job: Job, site: Site, manual: ReadonlySet<string>): void {
  for (const adapter of manual.size > 0 ? job.now.adapters : []) {
    const { now } = job, setting = adapter.dialect.skills?.manualSetting, path = folderFor(now, site, adapter, setting);
    if (!setting || path === undefined) continue;
    const eager = skillItems(now, adapter, site).filter((item) =>
      item.load === "skill-gated" && manual.has(nameOf(item))
    );
    // The setting takes a pattern, and goes by the name in the front matter.
    const names = eager.map(({ name }) => name).filter((name) => !/[*?]/.test(name));
    if (names.length === 0) continue;
    job.attempt(`${adapter.name}'s switch for manual skills`, (plan) => {
      const shown = job.show(path), held = configText(plan, now.place, path);
      const text = names.reduce(
        (text, name) => openDocument(text, setting.format, shown).with([...setting.keys, name], setting.value),
        held.trim() === "" ? writeDocument({}, setting.format) : held,
      );
      const preview = names.map((name) => `${[...setting.keys, name].join(".")}: ${setting.value}`).join(", ");
      plan.writeFile(path, text, `keeps manual skills from ${adapter.name}'s model`, { preview });
    });
  }
}

/** The manual skills whose text works from another folder, each as a rule, unless one of the sets holds it already. */
export function manualSkillSets(job: Job, site: Site, skills: readonly string[], known: readonly RuleSet[]): RuleSet[] {
  const { now } = job, held = new Set(known.flatMap(({ paths }) => paths.map((path) => basename(dirname(path)))));
  return skills.filter((folder) => !held.has(basename(folder))).flatMap((folder) => {
    const path = child(folder, SKILL_FILE), rule = ruleIn(path, textAt(now.place.workspace, path));
    const switches = now.adapters.map(({ dialect }) => dialect.skills?.manualSkills?.file);
    const isFoundFromRoot = (name: string): boolean => {
      const full = job.show(join(folder, name));
      return rule!.body.includes(full) && !rule!.body.replaceAll(full, "").includes(basename(name));
    };
    const mayMove = (): boolean =>
      bundledFiles(now.place.workspace, folder).every((name) => switches.includes(name) || isFoundFromRoot(name));
    return rule?.load === "manual" && mayMove() && isSiteOwn(now, site, path) ? [{ rule, paths: [path] }] : [];
  });
}

/** Gives the agent a command for each manual rule that it gets in no other way. */
export function giveCommands(job: Job, site: Site, adapter: Adapter, sets: readonly RuleSet[]): void {
  const manual = sets.filter(({ rule }) => rule.load === "manual"), kind = adapter.dialect.commands;
  const folder = manual.length > 0 ? folderFor(job.now, site, adapter, kind) : undefined;
  if (!kind || folder === undefined) return;
  const { now } = job, live = itemsAt(now, adapter, site).filter(isLive);
  for (const { rule, paths } of manual) {
    const skill = paths.find((path) => basename(path) === SKILL_FILE), name = ruleNameOf(skill ?? paths[0]!);
    const has = live.some(({ kind, path, realPath }) =>
      paths.includes(realPath) || (kind === "skill" && ruleNameOf(path) === name)
    );
    if (has) continue;
    const path = child(folder, name + kind.extension),
      prompt = movedText(now.place, rule.body, dirname(paths[0]!), folder);
    const text = commandText({ description: rule.description, prompt }, kind), held = twinText(now, path);
    if (text === undefined || (held !== undefined && commandIn(held, kind)?.prompt.trim() !== prompt.trim())) continue;
    const edit: Edit = (plan) =>
      held ?? writeTwin(plan, now, path, text, `${job.show(paths[0]!)}, as a command for ${adapter.name}`);
    // Some agents offer their commands to the model too.
    const objection = job.draft.attempt(
      edit,
      (after) =>
        after.adapters.flatMap((other) => itemsAt(after, other, site)).some((item) =>
            item.path === path && isLive(item) && item.load !== "manual"
          )
          ? "the model could start it"
          : undefined,
    );
    if (objection !== undefined) continue;
    paths.push(path);
    if (held === undefined) job.moves.push({ type: "scoped", from: paths[0]!, to: path });
  }
}
