import { compareBytes } from "../../formats/text.ts";
import { dig, listAt, stringAt, stringsAt } from "../../formats/values.ts";
import { parseYaml } from "../../formats/yaml.ts";
import { isLive, type Item } from "../../model/item.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { basename, child, dirname, join } from "../../workspace/paths.ts";
import { failed } from "../../workspace/workspace.ts";
import type { Config } from "../shared/config.ts";
import { drop, dropAll, dropRepeatedFiles, makeManual } from "../shared/outcomes.ts";
import type { Scan } from "../shared/scan.ts";
import { skillsIn } from "../shared/skills.ts";
import { dialect, manualPolicy } from "./dialect.ts";
import { type CodexSettings, evidenceFor, switchedOff } from "./layers.ts";
import { manifestIn } from "./manifest.ts";
import { type CodexPlugin, skillFolders } from "./plugins.ts";
import { fitCatalogue } from "./skill_budget.ts";
import { SKILL_FORMAT } from "./skill_format.ts";
import type { SkillGroup } from "./skill_paths.ts";

interface SkillRoot {
  path: string;
  scope: Scope;
  plugin?: CodexPlugin;
}

const POLICY_FILE = dialect.skills.manualSkills.file;
const SCOPE_ORDER: Record<Scope, number> = { system: 0, project: 1, user: 2 };

/** In the order that decides under which root a file is listed when several reach it. Trust plays no part. */
function skillRoots(scan: Scan, { folders, chain }: CodexSettings, plugins: readonly CodexPlugin[]): SkillRoot[] {
  const besideConfig = (wanted: Scope): SkillRoot[] =>
    folders.filter(({ scope }) => scope === wanted).map(({ path, scope }) => ({ path: child(path, "skills"), scope }));
  const roots: SkillRoot[] = [
    ...besideConfig("project").reverse(),
    ...besideConfig("user"),
    { path: scan.pathFrom(dialect.skills.user), scope: "user" },
    ...besideConfig("system"),
    ...plugins.flatMap((plugin) => skillFolders(plugin).map((path): SkillRoot => ({ path, scope: "user", plugin }))),
    ...chain.map((folder): SkillRoot => ({ path: join(folder, dialect.skills.project), scope: "project" })),
  ];
  const seen = new Set<string>();
  return roots.filter(({ path }) => !seen.has(path) && seen.add(path));
}

/** Most skills are one file, and the search has listed their folders already. That spares looking for other files. */
function isOneFile(scan: Scan, skillFolder: string): boolean {
  return scan.workspace.list(skillFolder)?.length === 1;
}

/** Builds a look-up of the name in the nearest plugin manifest at or above a folder. */
function namespaces(scan: Scan): (folder: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  const nameAt = (folder: string): string | undefined => {
    if (!known.has(folder)) {
      const above = dirname(folder);
      known.set(folder, manifestIn(scan.workspace, folder)?.name ?? (above === folder ? undefined : nameAt(above)));
    }
    return known.get(folder);
  };
  return nameAt;
}

function groupsIn(scan: Scan, roots: readonly SkillRoot[]): SkillGroup[] {
  const namespaceAt = namespaces(scan);
  return roots.map(({ path, scope, plugin }) => {
    const format = plugin?.manifest.portable ? { ...SKILL_FORMAT, depth: 1, inRoot: false } : SKILL_FORMAT;
    const skills = skillsIn(scan, path, format, { scope, plugin: plugin?.id, evidence: evidenceFor(scope) });
    for (const skill of skills.filter(isLive)) {
      const folder = dirname(skill.realPath);
      const name = String(skill.fields?.name ?? "").trim() ? skill.name : basename(folder);
      const namespace = plugin?.manifest.name ?? namespaceAt(isOneFile(scan, folder) ? dirname(folder) : folder);
      skill.name = namespace === undefined ? name : `${namespace}:${name}`;
      skill.catalogue = { name: skill.name };
    }
    if (plugin?.refused) { for (const part of skills) drop(part, plugin.refused); }
    return { path, plugin, skills };
  });
}

/** The user's `[[skills.config]]` entries, of which the last match decides. */
function applyUserRules(scan: Scan, skills: readonly Item[], config: Config): void {
  const rules = listAt(config.value, "skills", "config");
  const lastRule = new Map<string, number>();
  rules.forEach((rule, index) => {
    const name = stringAt(rule, "name"), path = stringAt(rule, "path");
    if (path === undefined && name !== undefined) lastRule.set(`name ${name.trim()}`, index);
    if (name === undefined && path !== undefined) {
      lastRule.set(`path ${scan.workspace.realPath(scan.pathFrom(path, scan.configDir))}`, index);
    }
  });
  for (const skill of skills) {
    const index = Math.max(lastRule.get(`name ${skill.name}`) ?? -1, lastRule.get(`path ${skill.realPath}`) ?? -1);
    if (dig(rules[index], "enabled") !== false) continue;
    drop(skill, { code: "switched-off", detail: "a [[skills.config]] entry sets enabled = false", by: config.path });
  }
}

/** A skill's own `agents/openai.yaml`. One that does not parse has no effect. */
function applyPolicy(scan: Scan, skill: Item): void {
  const folder = dirname(skill.path);
  if (isOneFile(scan, folder)) return;
  const file = scan.workspace.read(join(folder, POLICY_FILE), { as: "config" });
  if (failed(file)) return;
  const parsed = parseYaml(file.text);
  const policy = parsed.ok ? dig(parsed.value, "policy") : undefined;
  const products = stringsAt(policy, "products");
  if (products.length > 0 && !products.some((product) => product.toLowerCase() === "codex")) {
    dropAll([skill], { code: "excluded", detail: "policy.products does not name codex", by: file.path });
  } else if (manualPolicy.read({ [POLICY_FILE]: { policy } })) {
    makeManual(skill, "agents/openai.yaml sets allow_implicit_invocation to false");
  }
}

function compareSkills(a: Item, b: Item): number {
  return SCOPE_ORDER[a.scope] - SCOPE_ORDER[b.scope] || compareBytes(a.name, b.name) ||
    compareBytes(a.realPath, b.realPath);
}

/** The skills in the order of Codex's list. Same-named ones are all listed. */
export function skillItems(scan: Scan, settings: CodexSettings, plugins: readonly CodexPlugin[]): Item[] {
  // Built-in skills are no items, but they come first in the list and spend its budget.
  const bundled = !switchedOff(settings, "skills", "bundled", "enabled");
  const builtInFolder = join(scan.configDir, "skills/.system");
  const builtIn = groupsIn(scan, bundled ? [{ path: builtInFolder, scope: "system" }] : []);

  const groups = groupsIn(scan, skillRoots(scan, settings, plugins));
  const found = groups.flatMap(({ skills }) => skills);
  const own = dropRepeatedFiles(found).sort(compareSkills);
  const skills = [...builtIn.flatMap(({ skills }) => skills), ...own];
  const userConfig = settings.layers.find(({ scope }) => scope === "user");
  if (userConfig) applyUserRules(scan, skills, userConfig);
  for (const skill of skills.filter(isLive)) applyPolicy(scan, skill);

  const listed = skills.filter(({ catalogue }) => catalogue);
  const unlisted = switchedOff(settings, "skills", "include_instructions");
  if (unlisted) listed.forEach((skill) => makeManual(skill, unlisted.detail));
  else if (own.some(({ catalogue }) => catalogue)) {
    const unwritten = bundled && !scan.workspace.isFolder(builtInFolder) ? builtInFolder : undefined;
    fitCatalogue(scan, settings, { skills: listed, groups: [...builtIn, ...groups], unwritten });
  }
  return found.sort(compareSkills);
}
