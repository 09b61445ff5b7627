// A scoped rule, or one that loads on request, as a file in any agent's dialect or as a skill.

import { ANY_FRONT_MATTER, SCOPE_KEYS, writtenScope } from "../../agents/shared/written_scope.ts";
import type { Project } from "../../analysis/project/project.ts";
import { parseFrontMatter } from "../../formats/front_matter.ts";
import { type Selection, selectionOf, selectSameFiles, withContents } from "../../formats/glob_cover.ts";
import { withoutBom } from "../../formats/text.ts";
import { stringAt } from "../../formats/values.ts";
import type { Basis, RuleSpec } from "../../model/specs.ts";
import { UserError } from "../../model/user_error.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { basename, dirname } from "../../workspace/paths.ts";
import { MANUAL_FIELD } from "../manual_skills.ts";
import { pathsShownFrom } from "../../workspace/place.ts";
import type { Plan } from "../write/plan.ts";
import { commandIn, commandKindIn, commandText } from "./command_form.ts";
import { withFields } from "./entry_text.ts";
import { linesIn, removeWithFolders, type TwinContent, type TwinForm, twinText, writeTwin } from "./form.ts";
import { movedText, withQuietMentions } from "./moved_links.ts";
import { RULE_EXTENSION, type RuleKind, ruleKindIn } from "./rule_kinds.ts";

export interface Rule extends RuleSpec {
  body: string;
}

/** `web` for `web.mdc`, `web.instructions.md` and `web/SKILL.md`. */
export function ruleNameOf(path: string): string {
  const name = basename(path).replace(RULE_EXTENSION, "");
  return /^(?:skill|rule)$/i.test(name) ? basename(dirname(path)) : name;
}

/** The rule as its author meant it. There is none when its front matter makes no sense. */
export function ruleIn(path: string, text: string, kind?: RuleKind): Rule | undefined {
  const { state, fields, bodyStart } = parseFrontMatter(text, ANY_FRONT_MATTER);
  const description = stringAt(fields, "description")?.trim().replace(/\s+/g, " ") || undefined;
  const about = { name: ruleNameOf(path), description, body: withoutBom(text.slice(bodyStart)) };
  if (basename(path) === SKILL_FILE) {
    return { ...about, load: String(fields[MANUAL_FIELD]) === "true" ? "manual" : "skill-gated" };
  }
  const scope = state === "invalid" ? undefined : writtenScope(basename(path), fields, kind?.codec);
  return scope && { ...about, load: scope.load, globs: scope.load === "path-scoped" ? scope.globs : undefined };
}

/** The rule's first heading or line, for an agent that must be told something about it. */
export function openingOf(body: string): string {
  // A badge, or a link back to an index, says nothing of the rule.
  const lines = body.replace(/<!--[^]*?-->/g, "").split("\n"), link = /!?\[([^[\]]*)\]\([^()]*\)/g;
  const first = lines.find((line) => /\p{L}/u.test(line.replace(link, "").replace(link, ""))) ?? lines.join("\n");
  const line = /\p{L}.*/u.exec(first.replace(link, "$1"))?.[0] ?? "";
  // Two stars beside a slash are a glob, not bold type. Some agents end the front matter at any three dashes.
  return line.replace(/(?<!\/)\*\*(?!\/)/g, "").replace(/-{3,}/g, "-").trim().slice(0, 200);
}

export function skillText({ name, description, load, body }: Rule, held: string = ""): string {
  const fields = { name, description: description ?? openingOf(body), [MANUAL_FIELD]: load === "manual" || undefined };
  return withFields(held, fields, [MANUAL_FIELD], {}, body);
}

/** A mention that came from another agent's rule must not become an import. One that the file has already is meant as one. */
function bodyFor(kind: RuleKind | undefined, body: string, held: string): string {
  return kind?.imports && withQuietMentions(held) === held ? withQuietMentions(body) : body;
}

/** The rule in one agent's dialect. Keys of the `held` text that say nothing of its scope stay. */
export function ruleText({ body, name, ...spec }: Rule, kind: RuleKind, held: string = body): string {
  const { entry } = kind.codec.write(
    spec.load === "skill-gated" ? { name, description: openingOf(body), ...spec } : spec,
  );
  return withFields(held, entry, SCOPE_KEYS, kind, bodyFor(kind, body, held === body ? "" : held));
}

export function haveSameScope(a: RuleSpec, b: RuleSpec): boolean {
  const filesOf = ({ globs = [] }: RuleSpec): Selection => withContents(selectionOf(globs));
  return a.load === b.load && selectSameFiles(filesOf(a), filesOf(b));
}

export function linesOfRule(rule: Rule): string[] {
  return [...aboutLines(rule), ...linesIn(rule.body)];
}

function aboutLines({ load, globs = [], description = "" }: Rule): string[] {
  return [JSON.stringify([load, ...globs]), load === "skill-gated" ? description : ""];
}

function twinRule(project: Project, path: string, text: string): Rule | undefined {
  const kind = commandKindIn(project, dirname(path)), command = kind && commandIn(text, kind);
  return kind
    ? command && { load: "manual", description: command.description, body: command.prompt }
    : ruleIn(path, text, ruleKindIn(project, dirname(path)));
}

export const RULE_FORM: TwinForm = {
  fits: (path) => isMarkdown(path) || /\/commands\/[^/]+$/.test(path),

  read(project: Project, path: string, first: string): string[] | undefined {
    const text = twinText(project, path), rule = text === undefined ? undefined : twinRule(project, path, text);
    if (text !== undefined && !rule) {
      throw new UserError(`the scope of ${pathsShownFrom(project.place)(path)} is not understood`);
    }
    return rule &&
      linesOfRule({ ...rule, body: movedText(project.place, rule.body, dirname(path), dirname(first)) });
  },

  write(
    plan: Plan,
    project: Project,
    path: string,
    { lines: [scope, description, ...lines], first, why }: TwinContent,
  ): void {
    const held = twinText(project, path)!, was = twinRule(project, path, held)!;
    const [load, ...globs] = JSON.parse(scope!) as [Basis, ...string[]];
    const body = movedText(project.place, lines.join("\n"), dirname(first), dirname(path));
    const rule = {
      ...was,
      load,
      globs: globs.length > 0 ? globs : undefined,
      description: description || was.description,
      body,
    };
    const commands = commandKindIn(project, dirname(path));
    if (commands) {
      const text = load === "manual"
        ? commandText({ description: was.description, prompt: body }, commands)
        : undefined;
      return text
        ? writeTwin(plan, project, path, text, why)
        : removeWithFolders(plan, path, "can no longer be a command");
    }
    if (haveSameScope(rule, was) && aboutLines(rule)[1] === aboutLines(was)[1]) {
      return writeTwin(
        plan,
        project,
        path,
        held.slice(0, held.length - was.body.length) + bodyFor(ruleKindIn(project, dirname(path)), body, held),
        why,
      );
    }
    const kind = ruleKindIn(project, dirname(path)), isSkill = basename(path) === SKILL_FILE;
    const canHold = isSkill ? load === "manual" || load === "skill-gated" : kind?.codec.modes[load];
    // The agent gets the rule again in a form that it has, as any new rule would reach it.
    if (!canHold) return RULE_FORM.remove!(plan, project, path, `cannot be ${load}`);
    writeTwin(plan, project, path, isSkill ? skillText(rule, held) : ruleText(rule, kind!, held), why);
  },

  remove(plan: Plan, _: Project, path: string, why: string): void {
    removeWithFolders(plan, basename(path) === SKILL_FILE ? dirname(path) : path, why);
  },
};
