// Makes a skill's front matter one that every agent reads alike.

import { isRefusal } from "../../agents/shared/codecs/codec.ts";
import { ANY_FRONT_MATTER, withHeaderRaised } from "../../agents/shared/written_scope.ts";
import { isOverwritten } from "../../analysis/compare/generated.ts";
import type { Project } from "../../analysis/project/project.ts";
import { openDocument } from "../../formats/document.ts";
import { parseFrontMatter } from "../../formats/front_matter.ts";
import type { DocumentFormat } from "../../formats/locate.ts";
import { type Fields, isRecord } from "../../formats/values.ts";
import { UserError } from "../../model/user_error.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { child, join } from "../../workspace/paths.ts";
import { MANUAL_FIELD } from "../manual_skills.ts";
import { entryIn, withFields } from "../twins/entry_text.ts";
import { twinText, writeTwin } from "../twins/form.ts";
import { openingOf } from "../twins/rule_form.ts";
import type { Plan } from "../write/plan.ts";
import type { Job } from "./job.ts";
import type { Skill } from "./skills_found.ts";

function raised(text: string): string {
  return withHeaderRaised(text, ["name", "description"]) ?? text;
}

/** Completes the front matter where its meaning is certain, and sets every agent's switch on a manual skill. */
export function complete(job: Job, { name, folders }: Skill, isManual: boolean): void {
  const { now } = job, kinds = now.adapters.flatMap(({ dialect }) => dialect.skills ?? []);
  const text = twinText(now, child(folders[0]!, SKILL_FILE))!, meant = raised(text);
  const { fields, bodyStart } = parseFrontMatter(meant, ANY_FRONT_MATTER);
  const isRejected = kinds.some((kind) => {
    const entry = parseFrontMatter(text, kind.frontMatter).state === "valid" ? entryIn(text, kind) : undefined;
    return !entry || isRefusal(kind.codec.read(entry));
  });
  const switches = isManual ? manualSwitches(now) : [];
  const lacking = [["name", name], ["description", openingOf(meant.slice(bodyStart))]].filter(([key]) =>
    isRejected && fields[key!] === undefined
  );
  const added = Object.fromEntries([
    ...lacking,
    ...switches.filter(([key]) => !key.includes("/") && fields[key] === undefined),
  ]);
  const isRewritten = isRejected || Object.keys(added).length > 0;
  if (!isRewritten && !switches.some(([key]) => key.includes("/"))) return;

  job.attempt(`The skill ${name}`, (plan) => {
    for (const folder of folders) {
      const path = child(folder, SKILL_FILE), held = twinText(now, path)!;
      if (isRewritten && isOverwritten(held)) {
        throw new UserError(`${job.show(path)} says that it is generated. Correct its front matter in its source`);
      }
      const why = "front matter that every agent reads alike";
      if (isRewritten) plan.writeFile(path, withFields(raised(held), added, [], {}), why);
      if (isManual) writeSwitchFiles(plan, now, folder);
    }
  });
}

/** Each agent's way to keep a skill manual: a key of the front matter, or a bundled file with its settings. */
function manualSwitches({ adapters }: Project): [string, unknown][] {
  const entries = adapters.map(({ dialect: { skills } }) =>
    skills?.manualSetting ? { [MANUAL_FIELD]: true } : skills?.codec.write({ manual: true }).entry
  );
  return Object.entries(Object.assign({}, ...entries));
}

export function writeSwitchFiles(plan: Plan, project: Project, folder: string): void {
  for (const [file, settings] of manualSwitches(project).filter(([key]) => key.includes("/"))) {
    const text = withSettings(twinText(project, join(folder, file)) ?? "", "yaml", settings as Fields);
    writeTwin(plan, project, join(folder, file), text, "keeps the skill manual");
  }
}

function withSettings(text: string, format: DocumentFormat, settings: Fields, above: readonly string[] = []): string {
  return Object.entries(settings).reduce(
    (edited, [key, value]) =>
      isRecord(value)
        ? withSettings(edited, format, value, [...above, key])
        : openDocument(edited, format).with([...above, key], value),
    text,
  );
}
