// Settles which version of a skill stays, where its copies differ.

import { Locations } from "../../agents/shared/locations.ts";
import { ruleKey } from "../../analysis/compare/rule_key.ts";
import type { Project } from "../../analysis/project/project.ts";
import { groupBy } from "../../model/group_by.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { child, isWithin, join } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import { textAt } from "../sync/automatic/skills_found.ts";
import { ruleIn } from "../twins/rule_form.ts";
import { bundledName, filesOfSkill, SKILL_FORM } from "../twins/skill_form.ts";
import type { Job } from "./job.ts";
import { versionsOfTexts } from "./prefer.ts";
import type { Skill } from "./skills_found.ts";

/** Makes the copies equal, and gives those that are. There are none while two versions remain. */
export function settle(job: Job, { name, folders }: Skill): string[] {
  const { now } = job, [first] = folders as [string], subject = `The skill ${name}`;
  // From the root, a link has one spelling, whichever copy it stands in.
  const versionsFrom = (
    base: string,
  ): string[][] => [...groupBy(folders, (folder) => SKILL_FORM.read(now, folder, base)!.join("\n")).values()];
  const versions = versionsFrom(now.place.projectRoot);
  if (versions.length === 1 || versionsFrom(first).length === 1) return folders;
  // Copies that differ only in each agent's own words were adapted on purpose.
  const wording = (folder: string): string => skillWording(now, folder);
  if (new Set(versions.map(([folder]) => wording(folder!))).size === 1) return versions[0]!;

  // History is asked about a file, so each version is named by the first of its files that differs.
  const all = versions.map(([folder]) => SKILL_FORM.read(now, folder!, first)!),
    own = (lines: string[]): string => lines.filter((line) => !bundledName(line)).join("\n");
  const differing = new Set(all.map(own)).size > 1
    ? undefined
    : all.flat().find((line) => !all.every((lines) => lines.includes(line)));
  const file = (differing && bundledName(differing)) ?? SKILL_FILE;
  const pathIn = (folder: string): string =>
    join(folder, now.place.workspace.isFile(join(folder, file)) ? file : SKILL_FILE);
  const texts = versions.map((
    [folder],
  ): [string, string] => [pathIn(folder!), isMarkdown(file) ? textAt(now.place.workspace, pathIn(folder!)) : ""]);
  const choices = versionsOfTexts(texts), chosen = job.choose(subject, choices);
  const winner = chosen === undefined ? undefined : behindStub(now.place, versions, chosen);
  job.report(subject, choices, winner);
  if (winner === undefined) return [];
  const source = versions[winner]![0]!, lines = SKILL_FORM.read(now, source, source)!;
  // A file that only the other version has is no second version of anything, and stays.
  const names = new Set(lines.map(bundledName));
  const extra = folders.flatMap((folder) => SKILL_FORM.read(now, folder, source)!).filter((line) =>
    !names.has(bundledName(line)) && names.add(bundledName(line))
  );
  const content = { lines: [...lines, ...extra], first: source, edited: folders, why: `follows ${job.show(source)}` };
  for (const text of folders.flatMap((folder) => markdownOf(now, folder))) job.adjusted(text, "");
  const isDone = job.attempt(
    subject,
    (plan) => folders.forEach((folder) => SKILL_FORM.write(plan, now, folder, content)),
  );
  return isDone ? [source, ...folders.filter((folder) => folder !== source)] : [];
}

/** A stub that sends its reader to a fuller version would overwrite what it points to, so that one wins for it. */
function behindStub(place: Place, versions: readonly string[][], chosen: number): number {
  const { workspace, projectRoot } = place, at = new Locations(place), [folder] = versions[chosen] as [string];
  const textOf = (folder: string): string => textAt(workspace, child(folder, SKILL_FILE)), text = textOf(folder);
  const named = (text.match(/[\w.~/-]+/g) ?? []).filter((word) => word.includes("/"))
    .flatMap((path) =>
      [folder, projectRoot].map((base) => workspace.realPath(at.pathFrom(path.replace(/\.$/, ""), base)))
    );
  const fuller = versions.findIndex((folders) =>
    text.length * 2 < textOf(folders[0]!).length && folders.some((other) => named.some((path) => isWithin(other, path)))
  );
  return fuller < 0 ? chosen : behindStub(place, versions, fuller);
}

function markdownOf({ place }: Project, folder: string): string[] {
  return filesOfSkill(place, folder).filter(isMarkdown).map((name) => textAt(place.workspace, join(folder, name)));
}

/** What `diff` compares of a skill. */
function skillWording(project: Project, folder: string): string {
  const home = { path: child(folder, SKILL_FILE), root: project.place.projectRoot };
  const passages = markdownOf(project, folder).flatMap((text) => project.passages.of(text));
  const { load } = ruleIn(home.path, textAt(project.place.workspace, home.path))!;
  return [load, ...passages.map((passage) => ruleKey(passage, { ...home, path: child(home.root, SKILL_FILE) }))].join(
    "\n",
  );
}
