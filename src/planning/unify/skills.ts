// Gives every agent each of the site's skills, in one version, and on the basis that its author set.

import type { Project } from "../../analysis/project/project.ts";
import { groupBy } from "../../model/group_by.ts";
import { stem } from "../../workspace/paths.ts";
import { isManualSkill } from "../readiness.ts";
import type { Job } from "./job.ts";
import { excessOf } from "./limits.ts";
import { setManualInConfigs } from "./manual_skills.ts";
import { itemsAt, type Site } from "./site.ts";
import { type Missed, serve } from "./skill_copies.ts";
import { complete } from "./skill_front_matter.ts";
import { indexedSkillNames } from "./skill_index.ts";
import { settle } from "./skill_versions.ts";
import { nameOf, type Skill, skillItems, skillsAt } from "./skills_found.ts";

export interface SharedSkills {
  skills: Skill[];
  missed: Missed[];
}

/** An agent with no switch for a manual skill may read the folder that the skill is in already. */
function warnOfEager(job: Job, site: Site, manual: ReadonlySet<string>): void {
  for (const adapter of manual.size > 0 ? job.now.adapters : []) {
    const names = skillItems(job.now, adapter, site).filter(({ load }) => load === "skill-gated").map(nameOf)
      .filter((name) => manual.has(name));
    if (names.length === 0) continue;
    const where = job.show(site.folder);
    job.remark("warning", `${adapter.name} lets the model start these manual skills of ${where}:`, [...new Set(names)]);
  }
}

/** New skills may overflow the list of descriptions that an agent sends. */
function warnOfOverflow(job: Job, site: Site, before: Project): void {
  for (const adapter of job.now.adapters) {
    const [was, cut] = [before, job.now].map((project) =>
      skillItems(project, adapter, site).filter(({ catalogue }) => catalogue?.cutBy)
    );
    const budget = cut!.length > was!.length ? cut!.at(-1)!.catalogue!.cutBy : undefined;
    if (!budget) continue;
    const what = `${adapter.name} has no room for all of these skills' descriptions`;
    job.remark("warning", `${what} in its ${budget.label}, and ${excessOf(budget)}:`, cut!.map(nameOf));
  }
}

export function shareSkills(job: Job, site: Site): SharedSkills {
  const found = skillsAt(job, site), { now } = job;
  if (found.length === 0) return { skills: [], missed: [] };
  const manual = new Set(
    now.adapters.flatMap((adapter) => skillItems(now, adapter, site)).filter(isManualSkill).map(nameOf),
  );
  const skills = found.flatMap(({ name, folders: all }): Skill[] => {
    const folders = job.guarded(`The skill ${name}`, () => settle(job, { name, folders: all })) ?? [];
    if (folders.length === 0) return [];
    complete(job, { name, folders }, manual.has(name));
    // A copy in an agent's own words is no twin, but is as manual as the others.
    for (const own of manual.has(name) ? all.filter((folder) => !folders.includes(folder)) : []) {
      complete(job, { name, folders: [own] }, true);
    }
    return [{ name, folders: [...folders] }];
  });
  setManualInConfigs(job, site, new Set(skills.map(({ name }) => name).filter((name) => manual.has(name))));
  // Agents with the fewest folders choose first, since their copies may serve the others.
  const order = now.adapters.toSorted((a, b) => (a.skillFolders?.length ?? 0) - (b.skillFolders?.length ?? 0));
  const missed = order.flatMap((adapter) => serve(job, site, adapter, skills));
  warnOfEager(job, site, manual);
  warnOfOverflow(job, site, now);
  job.twins.push(...skills.map(({ folders }) => ({ kind: "skill", paths: folders })));
  return { skills, missed };
}

/** Copies in each agent's own words may come to differ in earnest, once their links to moved rules are repointed. */
export function settleAgain(job: Job, site: Site): void {
  for (const { name, folders } of skillsAt(job, site)) {
    const set = job.twins.find(({ kind, paths }) => kind === "skill" && folders.includes(paths[0]!));
    if (!set || folders.every((folder) => set.paths.includes(folder))) continue;
    const settled = job.guarded(`The skill ${name}`, () => settle(job, { name, folders })) ?? [];
    if (settled.length === folders.length) set.paths = settled;
  }
}

/** Tells of the skills that an agent has only by the index, or in no form. */
export function warnOfMissed(job: Job, site: Site, missed: readonly Missed[]): void {
  for (const [adapter, own] of groupBy(missed, ({ adapter }) => adapter)) {
    const has = new Set(
      itemsAt(job.now, adapter, site).filter(({ load }) => load === "manual").map(({ path }) => stem(path)),
    );
    const indexed = indexedSkillNames(job.now, site, adapter), skills = `these skills of ${job.show(site.folder)}`;
    for (
      const [isIndexed, some] of groupBy(own.filter(({ name }) => !has.has(name)), ({ name }) => indexed.has(name))
    ) {
      const details = Array.from(
        groupBy(some, ({ why }) => why),
        ([why, alike]) => `${alike.map(({ name }) => name).join(", ")}: ${why}`,
      );
      if (isIndexed) job.remark("note", `${adapter.name} can only be told when to read ${skills}:`, details);
      else job.remark("warning", `${adapter.name} does not get ${skills}:`, details);
    }
  }
}
