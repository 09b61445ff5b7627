// Copies skills to the folders of the agents that lack them.

import type { Adapter } from "../../agents/shared/adapter.ts";
import { Locations } from "../../agents/shared/locations.ts";
import type { Project } from "../../analysis/project/project.ts";
import { reasonWords } from "../../analysis/wording.ts";
import { isLive } from "../../model/item.ts";
import { UserError } from "../../model/user_error.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { ancestry, basename, child, dirname, join } from "../../workspace/paths.ts";
import type { DraftPlan, Edit } from "../draft_plan.ts";
import { type Harm, harmsOf } from "../harm.ts";
import { isManualSkill } from "../readiness.ts";
import { SKILL_FORM } from "../twins/skill_form.ts";
import type { Job } from "./job.ts";
import { folderFor, type Site } from "./site.ts";
import { nameOf, type Skill, skillItems } from "./skills_found.ts";

/** A skill that an agent goes without. */
export interface Missed {
  adapter: Adapter;
  name: string;
  why: string;
}

function copyEdit(job: Job, project: Project, { name, folders }: Skill, target: string, why: string): Edit {
  const source = folders[0]!, path = child(target, name);
  return (plan) => {
    const obstacle = plan.obstacleTo(path) ?? plan.obstacleToMove(child(source, SKILL_FILE), child(path, SKILL_FILE));
    if (obstacle || plan.stateOf(path).type !== "absent") {
      throw new UserError(obstacle ?? `${job.show(path)} is there already`);
    }
    if (job.options.method === "symlink") return plan.linkTo(path, source, why);
    SKILL_FORM.write(plan, project, path, {
      lines: SKILL_FORM.read(project, source, source)!,
      first: source,
      edited: [source],
      why,
    });
  };
}

/** Where the agent looks for the site's skills, the best place first. */
export function skillTargetsOf(project: Project, site: Site, adapter: Adapter): string[] {
  const { skills } = adapter.dialect, configDir = adapter.configDir(new Locations(project.place)).path;
  const folders = site.scope === "project"
    ? (adapter.skillFolders ?? []).map((name) => join(site.folder, name))
    : skills
    ? [folderFor(project, site, adapter, skills) ?? [], child(configDir, "skills")].flat()
    : [];
  return [...new Set(folders.map((folder) => project.place.workspace.realPath(folder)))];
}

/** Copies each skill that the agent lacks to the first of its folders in which that harms no agent. */
export function serve(job: Job, site: Site, adapter: Adapter, skills: readonly Skill[]): Missed[] {
  const { draft } = job, objections = new Map<Skill, string>();
  const lacking = (project: Project, among: readonly Skill[]): Skill[] => {
    const live = skillItems(project, adapter, site).filter(isLive);
    const has = new Set(live.flatMap((item) => [nameOf(item), dirname(item.realPath)]));
    return among.filter(({ name, folders }) => !has.has(name) && !has.has(folders[0]!));
  };

  // An agent that reads two of the folders may list a skill twice. That is better than another going without it.
  const targets = skillTargetsOf(job.now, site, adapter);
  for (
    const [target, mayRepeat] of [false, true].flatMap((mayRepeat) =>
      targets.map((target) => [target, mayRepeat] as const)
    )
  ) {
    const { now } = job, why = `for ${adapter.name}`, fresh = lacking(now, skills);
    const editOf = (skill: Skill): Edit => copyEdit(job, now, skill, target, why);
    const refused = placeSkills(draft, site, fresh, { editOf, mayRepeat, lacking: (after) => lacking(after, fresh) });
    for (const skill of fresh) {
      if (!refused.has(skill)) {
        job.moves.push({ type: "shared", from: skill.folders[0]!, to: child(target, skill.name) });
        if (job.options.method !== "symlink") skill.folders.push(child(target, skill.name));
      } else if (mayRepeat && !objections.has(skill)) objections.set(skill, refused.get(skill)!);
    }
  }
  const rejected = new Map(
    skillItems(job.now, adapter, site).filter(({ status }) => status === "broken")
      .map((item) => [nameOf(item), `it rejects ${job.show(item.path)} (${reasonWords(job.show, item.reason)})`]),
  );
  return lacking(job.now, skills).map((skill) => ({
    adapter,
    name: skill.name,
    why: rejected.get(skill.name) ?? objections.get(skill) ?? "it has no skills",
  }));
}

interface Placing {
  editOf(skill: Skill): Edit;
  mayRepeat: boolean;
  /** Those that the agent would still lack. */
  lacking(after: Project): Skill[];
}

function wordsFor({ change: { kind, type }, words }: Harm): string {
  return kind === "command" && type === "lost"
    ? `${words}, a command that the skill hides. Keep one of the two`
    : words;
}

/** Tries all at once, and again without those that do harm. Gives the skills that were left out, and why. */
function placeSkills(
  draft: DraftPlan,
  site: Site,
  skills: readonly Skill[],
  { editOf, mayRepeat, lacking }: Placing,
): Map<Skill, string> {
  const refused = new Map<Skill, string>(), before = draft.now;
  for (const skill of skills) {
    const obstacle = draft.objectionTo(editOf(skill), () => undefined);
    if (obstacle !== undefined) refused.set(skill, obstacle);
  }
  for (let batch = skills; (batch = batch.filter((skill) => !refused.has(skill))).length > 0;) {
    const byName = new Map(batch.map((skill) => [skill.name, skill]));
    const objection = draft.attempt((plan) => batch.forEach((skill) => editOf(skill)(plan)), (after) => {
      const harms = harmsOf(before, after, {
        starts: [site.start],
        intends: (change) =>
          byName.has(nameOf(change)) && change.kind === "skill" &&
          (change.type === "gained" || (mayRepeat && ["repeated", "unsure"].includes(change.type))),
      });
      // A skill can hide a command that has the name in its front matter.
      const named = new Map(
        after.adapters.flatMap((adapter) => skillItems(after, adapter, site)).map((item) => [item.name, nameOf(item)]),
      );
      const causeOf = ({ change }: Harm): Skill | undefined =>
        change.kind === "command"
          ? byName.get(named.get(change.name) ?? "")
          // Some agents take a SKILL.md inside a skill for another.
          : ancestry(dirname(change.path), site.folder).map((folder) => byName.get(basename(folder))).find(Boolean);
      const own = harms.filter(causeOf);
      const unloaded = lacking(after).filter((skill) => byName.has(skill.name));
      for (const skill of unloaded) refused.set(skill, "it would not load there");
      const eager = after.adapters.flatMap((adapter) => {
        const had = new Set(skillItems(before, adapter, site).map(({ path }) => path));
        return skillItems(after, adapter, site).filter((item) =>
          !had.has(item.path) && isLive(item) && item.load !== "manual" && isManualSkill(item)
        )
          .filter((item) => byName.has(nameOf(item))).map((item) => [byName.get(nameOf(item))!, adapter.name] as const);
      });
      for (const [skill, agent] of eager) {
        refused.set(skill, `${agent} would let the model start it, though its author made it manual`);
      }
      for (const harm of own) refused.set(causeOf(harm)!, wordsFor(harm));
      // A harm to something else, such as a list of skills that overflows, is that of the whole batch.
      if (own.length + unloaded.length + eager.length === 0 && harms[0]) {
        for (const skill of batch) refused.set(skill, harms[0].words);
      }
      return harms.length + unloaded.length + eager.length > 0 ? "some are left out" : undefined;
    });
    if (objection === undefined) break;
    if (!batch.some((skill) => refused.has(skill))) { for (const skill of batch) refused.set(skill, objection); }
  }
  return refused;
}
