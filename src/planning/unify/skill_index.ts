// An agent that cannot be given a skill is told its description and path in the index, as Codex is told of any skill.

import type { Adapter } from "../../agents/shared/adapter.ts";
import type { Project } from "../../analysis/project/project.ts";
import { findRuleIndex, type IndexLine } from "../../formats/rule_index.ts";
import { compareBytes } from "../../formats/text.ts";
import { groupBy } from "../../model/group_by.ts";
import { isLive, isRuleText } from "../../model/item.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { child, relative } from "../../workspace/paths.ts";
import { isManualSkill } from "../readiness.ts";
import { isInClone } from "../write/left_alone.ts";
import type { RuleSet } from "./scoped_rules.ts";
import { itemsAt, type Site } from "./site.ts";
import { nameOf, type Skill, skillItems } from "./skills_found.ts";

/** Every agent is sent the index with every turn, so about 4,000 tokens of descriptions are the most. */
const MAX_CHARACTERS = 16_384;

/** Builds the test of whether the agent has a skill in a fresh clone, as a skill or as the rule that it was made of. */
function skillTest(
  project: Project,
  site: Site,
  adapter: Adapter,
  sets: readonly RuleSet[],
): (skill: Skill) => boolean {
  const live = itemsAt(project, adapter, site).filter((item) => isLive(item) && isInClone(project.place, item.path));
  const files = new Set(live.map(({ realPath }) => realPath));
  const names = new Set(live.filter(({ kind }) => kind === "skill").map(nameOf));
  const held = new Set(sets.flatMap(({ paths }) => paths.some((path) => files.has(path)) ? paths : []));
  return ({ name, folders }) =>
    names.has(name) ||
    folders.map((folder) => child(folder, SKILL_FILE)).some((one) => files.has(one) || held.has(one));
}

/** A line for each skill that the model may pick and that some agent lacks. */
export function skillLinesOf(
  project: Project,
  site: Site,
  skills: readonly Skill[],
  sets: readonly RuleSet[],
): IndexLine[] {
  if (site.scope === "user" || skills.length === 0) return [];
  const tests = project.adapters.map((adapter) => skillTest(project, site, adapter, sets));
  const items = groupBy(
    project.adapters.flatMap((adapter) => skillItems(project, adapter, site)),
    nameOf,
  );
  const lines = skills.filter((skill) => !tests.every((has) => has(skill))).flatMap(({ name, folders }) => {
    // The same copy is named whichever was edited last.
    const path = child(folders.toSorted(compareBytes)[0]!, SKILL_FILE), own = items.get(name) ?? [];
    const description = own.find((item) => item.realPath === path && item.description?.trim())?.description;
    // Every agent gets the index, so a skill that is kept from one's model stays out of it.
    const isKept = own.some((item) => isManualSkill(item) || item.reason.code === "switched-off");
    const isOffered = description !== undefined && !isKept && !/[`\r\n]/.test(path);
    return isOffered ? [{ globs: [], file: relative(site.folder, path), description }] : [];
  });
  const size = lines.reduce((sum, { file, description }) => sum + file.length + description.length, 0);
  return size > MAX_CHARACTERS ? [] : lines.sort((a, b) => compareBytes(a.file, b.file));
}

/** The names of the skills that the site's index offers to the agent. */
export function indexedSkillNames(project: Project, site: Site, adapter: Adapter): Set<string> {
  const lines = project.surface(adapter, site.start).items.filter((item) => isRuleText(item) && isLive(item))
    .flatMap(({ text }) => [...new Set(text.map(({ source }) => source))])
    .flatMap(({ text }) => findRuleIndex(text)?.lines ?? []);
  return new Set(
    lines.filter(({ description }) => description !== undefined).map(({ file }) => nameOf({ path: file })),
  );
}
