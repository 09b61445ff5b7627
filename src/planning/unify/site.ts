// The folders that have rules of their own, and the files in which those stand.

import type { Adapter } from "../../agents/shared/adapter.ts";
import type { Location } from "../../agents/shared/dialect.ts";
import { Locations } from "../../agents/shared/locations.ts";
import { SCOPE_KEYS } from "../../agents/shared/written_scope.ts";
import { agentSectionOf, findAgentSections } from "../../analysis/compare/agent_sections.ts";
import { folderSpokenFor } from "../../analysis/compare/reach.ts";
import { type Project, startIn, type StartOptions } from "../../analysis/project/project.ts";
import { intentionsFor } from "../../analysis/settings/settings.ts";
import { firstConflictMarker } from "../../formats/conflict_markers.ts";
import { groupBy } from "../../model/group_by.ts";
import { isLive, isRuleText, type Item } from "../../model/item.ts";
import { checkoutOf } from "../../workspace/git/checkout.ts";
import { dirname, isWithin, join } from "../../workspace/paths.ts";
import { isProjectPath } from "../../workspace/place.ts";
import { failed, type TextFile } from "../../workspace/workspace.ts";
import { isEditable } from "../twins/form.ts";
import { type Rule, ruleIn } from "../twins/rule_form.ts";
import { ruleKindIn } from "../twins/rule_kinds.ts";
import { isShared } from "../write/left_alone.ts";
import type { Job } from "./job.ts";

export const AGENTS_MD = "AGENTS.md";

/** A project folder with agent files, or the home. */
export interface Site {
  folder: string;
  scope: "project" | "user";
  /** From where its files are seen. */
  start: StartOptions;
}

/** A file from which some agent takes rule text. */
export interface RuleFile {
  /** With no link in it. */
  path: string;
  text: string;
  /** The agents' items for it. */
  items: Item[];
  /** An entry file holds a whole set of rules, where any other has one topic. */
  isEntry: boolean;
  rule: Rule;
}

export function sitesOf(project: Project, user: boolean): Site[] {
  const { place } = project;
  if (user) return [{ folder: place.home, scope: "user", start: { touched: [] } }];
  return [place.projectRoot, ...project.walk.nested]
    .map((folder) => ({ folder, scope: "project", start: { ...startIn(place, folder), assumesApproval: true } }));
}

/** The items that the agent finds in the site's own files, by themselves and not through a plugin or an import. */
export function itemsAt(project: Project, adapter: Adapter, site: Site): Item[] {
  return project.surface(adapter, site.start).items.filter(({ scope, path, plugin, via }) =>
    scope === site.scope && plugin === undefined && via.length === 0 &&
    (scope === "user" ||
      isWithin(site.folder, path) && folderSpokenFor(project.place.projectRoot, path) === site.folder)
  );
}

/** Where the site keeps an agent's things of one kind: in a folder that it has already, else in the usual one. */
export function folderFor(
  project: Project,
  site: Site,
  adapter: Adapter,
  location: Location | undefined,
): string | undefined {
  const at = new Locations(project.place);
  if (site.scope === "user") return location?.user && at.pathFrom(location.user, adapter.configDir(at).path);
  if (location?.project === undefined) return undefined;
  const folders = [location.project, ...location.alsoIn ?? []].map((name) => join(site.folder, name));
  return folders.find((folder) => at.workspace.isFolder(folder)) ?? folders[0];
}

/** Whether the settings say that a file is meant for only some of the agents. */
export function isWaived({ settings }: Project, paths: readonly string[]): boolean {
  return intentionsFor(settings, ["non_shared_surface", "content_divergence", "load_asymmetry"], paths).length > 0;
}

/** Whether the site's agents may all be given a file: it is no one person's, or is committed all the same, unless the site is the home. */
export function isSiteOwn({ place }: Project, site: Site, path: string): boolean {
  if (site.scope === "user") return isWithin(place.home, path) && !isProjectPath(place, path);
  return isShared(place, path) && !checkoutOf(place).isInSubmodule(path) &&
    (!/\.local\.md$/i.test(path) || checkoutOf(place).status(path) === "tracked");
}

/** Text that a setting, a prompt or the agent's own memory brings is that agent's alone. */
function isPlainRule(item: Item): boolean {
  const isHidden = item.kind === "instructions" && ["hidden", "duplicate", "over-budget"].includes(item.reason.code);
  const isOwnSort = item.kind === "instructions" ? item.nativeKind !== undefined : item.nativeKind === "skill";
  return isRuleText(item) && item.line === undefined && !isOwnSort && (isLive(item) || isHidden);
}

function ruleOf(project: Project, file: TextFile, items: readonly Item[], isEntry: boolean): Rule | undefined {
  const { path } = items[0]!, kind = isEntry ? undefined : ruleKindIn(project, dirname(path));
  const rule = isEntry ? { load: "always-on" as const, body: file.text } : ruleIn(path, file.text, kind);
  if (isEntry || rule?.load !== "always-on") return rule;
  const loads = items.map(({ load, commonGlobs }) => load === "path-scoped" && commonGlobs ? "always-on" : load);
  // With no scope at all, one agent always sends a rule that another only offers, and the latter is the safer.
  const isUnscoped = !items.some(({ fields = {} }) => SCOPE_KEYS.some((key) => key in fields));
  if (isUnscoped && loads.includes("skill-gated")) return { ...rule, load: "skill-gated" };
  // What no agent sends today is not made always on.
  const load = (["always-on", "skill-gated", "manual"] as const).find((basis) => loads.includes(basis));
  return { ...rule, load: load ?? rule.load };
}

/** Whether a section is for an agent in use that does not read its file. Left there, it would never reach that agent. */
export function isMisdirected(
  { adapters }: Project,
  items: readonly Item[],
  { agents }: { agents: readonly string[] },
): boolean {
  return adapters.some(({ id }) => agents.includes(id)) && !items.some(({ agent }) => agents.includes(agent));
}

function isForOneAgent(project: Project, text: string, items: readonly Item[]): boolean {
  const sections = findAgentSections(text).filter((section) => !isMisdirected(project, items, section));
  return sections.length > 0 && project.passages.of(text).every((passage) => agentSectionOf(sections, passage));
}

/** An agent lists a file of its rule folder as an import if it comes that way first. With no import it is a rule again. */
function importedRules(project: Project, adapter: Adapter, site: Site): Item[] {
  const kind = adapter.dialect.rules, folder = folderFor(project, site, adapter, kind);
  if (!kind || folder === undefined) return [];
  return project.surface(adapter, site.start).items.filter(({ via, path, load, text: [body] }) =>
    via.length > 0 && load === "always-on" && isWithin(folder, path) && path.endsWith(kind.extension) &&
    body !== undefined && ruleIn(path, body.source.text, kind)?.load === "always-on"
  ).map((item) => ({ ...item, kind: "rule", via: [] }));
}

/** An agent with no entry file of its own has a rule file of a set name in its place. */
function isRuleAsEntry({ adapters }: Project, { folder }: Site, { agent, path, load, fields = {} }: Item): boolean {
  return load === "always-on" && Object.keys(fields).length === 0 &&
    adapters.some(({ id, traits }) =>
      id === agent && traits?.entryFiles?.some(({ name }) => join(folder, name) === path)
    );
}

/** The files whose rules are to reach every agent. */
export function ruleFilesAt(job: Job, project: Project, site: Site): RuleFile[] {
  const items = project.adapters.flatMap((
    adapter,
  ) => [...itemsAt(project, adapter, site), ...importedRules(project, adapter, site)])
    .filter(isPlainRule);
  return [...groupBy(items, ({ realPath }) => realPath)].flatMap(([path, items]): RuleFile[] => {
    const file = project.place.workspace.read(path);
    if (
      failed(file) || !isSiteOwn(project, site, path) || isWaived(project, [path, ...items.map((item) => item.path)])
    ) return [];
    // A file that is hidden from all of its readers says nothing today, but a twin is still kept in step.
    if (items.every(({ reason }) => reason.code === "hidden") && !job.recorded.has(path)) return [];
    const isEntry = items.some((item) => item.kind === "instructions" || isRuleAsEntry(project, site, item));
    if (items.every((item) => item.load === "manual" && !ruleKindIn(project, dirname(item.path)))) {
      const folder = job.show(dirname(dirname(path)));
      job.remark("manual", `Rules in ${folder} that load only in some mode stay with their agent.`);
      return [];
    }
    if (!isEntry && firstConflictMarker(file.text)) {
      job.remark("manual", `${job.show(path)} is left as it is: it holds a merge conflict. Resolve that first.`);
      return [];
    }
    const rule = isEditable(file) ? ruleOf(project, file, items, isEntry) : undefined;
    if (!rule) {
      job.remark("manual", `${job.show(path)} is left as it is: its encoding or its front matter is not understood.`);
    }
    return rule && (isEntry || !isForOneAgent(project, file.text, items))
      ? [{ path, text: file.text, items, isEntry, rule }]
      : [];
  });
}

/** Says why the project's text that is one agent's own, such as an output style, is not shared. */
export function noteOwnTexts(job: Job): void {
  const { now } = job;
  for (const adapter of now.adapters.length < 2 || job.options.user ? [] : now.adapters) {
    for (const item of now.surface(adapter, startIn(now.place, now.place.projectRoot)).items) {
      const { kind, nativeKind, scope, load, path, ownMode } = item;
      const isSent = kind === "instructions" && scope === "project" && load === "always-on" && isLive(item);
      if (!isSent || nativeKind === undefined || ownMode !== undefined || isWaived(now, [path])) continue;
      job.remark(
        "manual",
        `${job.show(path)} is ${adapter.name}'s own ${nativeKind}, and stays with it. Move what all agents need to ` +
          `${AGENTS_MD}, and waive the rest in rulescope.json.`,
      );
    }
  }
}
