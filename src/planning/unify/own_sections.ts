// Finds a home for the sections of an entry file that are for one agent.

import type { Adapter } from "../../agents/shared/adapter.ts";
import type { Project } from "../../analysis/project/project.ts";
import { groupBy } from "../../model/group_by.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { basename, child } from "../../workspace/paths.ts";
import { type OwnSection, splitOwnSections, withOwnSections } from "../twins/entry_form.ts";
import { ruleText } from "../twins/rule_form.ts";
import type { Plan } from "../write/plan.ts";
import { entryPathsOf } from "./entry_layout.ts";
import { freePath } from "./scoped_rules.ts";
import { AGENTS_MD, folderFor, isSiteOwn, type RuleFile, type Site } from "./site.ts";

interface At {
  project: Project;
  site: Site;
}

function ruleFolderOf({ project, site }: At, { agents }: OwnSection): [Adapter, string] | undefined {
  const adapter = project.adapters.find(({ id, dialect }) => agents.includes(id) && dialect.rules);
  const folder = adapter && folderFor(project, site, adapter, adapter.dialect.rules);
  return folder !== undefined &&
      isSiteOwn(project, site, child(folder, adapter!.id + adapter!.dialect.rules!.extension))
    ? [adapter!, folder]
    : undefined;
}

/** A twin's sections that the shared text lacks, if each one's agent has a rule folder to take it. */
export function sectionsToMove(at: At, text: string, shared: string): OwnSection[] {
  const own = splitOwnSections(text).own.filter((section) => !shared.includes(section.text));
  return own.every((section) => ruleFolderOf(at, section)) ? own : [];
}

/** A rule file for each agent, with its sections. It has a title where their first heading would be taken for one. */
export function ownRuleFiles(
  at: At,
  plan: Plan,
  sections: readonly OwnSection[],
): { path: string; text: string; why: string }[] {
  const byAgent = groupBy(sections, (section) => ruleFolderOf(at, section)![0]);
  return Array.from(byAgent, ([{ id, name, dialect: { rules } }, own]) => ({
    path: freePath(plan, ruleFolderOf(at, own[0]!)![1], id, rules!.extension),
    text: ruleText(
      { load: "always-on", body: withOwnSections(own[0]!.text.startsWith("# ") ? `# ${name}` : "", own) },
      rules!,
    ),
    why: `what is for ${name} alone`,
  }));
}

/** An entry file's own sections, and those from its twins that are for its agents. */
export function sectionsFor({ project, site }: At, path: string, twins: readonly RuleFile[]): OwnSection[] {
  const readers = project.adapters.filter((adapter) =>
    entryPathsOf(project, site, adapter).includes(path) ||
    (basename(path) === AGENTS_MD && !adapter.traits?.entryFiles?.some(({ name }) => isMarkdown(name)))
  );
  const isTheirs = ({ agents }: OwnSection): boolean => readers.some(({ id }) => agents.includes(id));
  const all = twins.flatMap((file) =>
    splitOwnSections(file.text).own.filter((one) => file.path === path || isTheirs(one))
  );
  return Array.from(groupBy(all, ({ text }) => text).values(), ([section]) => section!);
}
