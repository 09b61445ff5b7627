// Brings each rule that is not always on to every agent, on the same basis: as a twin, an index line or a skill.

import type { Adapter } from "../../agents/shared/adapter.ts";
import { ALIKE_WHEN_NAMED } from "../../analysis/compare/leftovers.ts";
import { ruleKey } from "../../analysis/compare/rule_key.ts";
import { similarity, wordsOf } from "../../analysis/compare/similarity.ts";
import type { Project } from "../../analysis/project/project.ts";
import { selectionOf, uncovered } from "../../formats/glob_cover.ts";
import { findRuleIndex, type IndexLine } from "../../formats/rule_index.ts";
import { compareBytes } from "../../formats/text.ts";
import { groupBy } from "../../model/group_by.ts";
import { isLive, type Item, restsOnRecentRule } from "../../model/item.ts";
import { basename, child, dirname, isWithin, relative } from "../../workspace/paths.ts";
import type { Edit } from "../draft_plan.ts";
import { twinText, writeTwin } from "../twins/form.ts";
import { movedText } from "../twins/moved_links.ts";
import { haveSameScope, linesOfRule, type Rule, RULE_FORM, ruleIn, ruleText } from "../twins/rule_form.ts";
import type { RuleKind } from "../twins/rule_kinds.ts";
import type { Plan } from "../write/plan.ts";
import { withAbsentFolders, withFoldersMeant } from "./folder_globs.ts";
import type { Job } from "./job.ts";
import { folderFor, itemsAt, type RuleFile, type Site } from "./site.ts";
import { TextMerge } from "./text_merge.ts";

/** The files that hold one rule. */
export interface RuleSet {
  rule: Rule;
  /** The first is the one that the others follow. */
  paths: string[];
  /** Set when an agent's twin may not be written, or would select other files. */
  lacksTwin?: boolean;
  /** Set when the files had two scopes, and the user chose one. */
  isRescoped?: boolean;
}

type Placed = Pick<RuleFile, "path" | "rule">;

function keysOf({ passages, place }: Project, { path, rule }: Placed): string[] {
  return passages.of(rule.body).map((passage) => ruleKey(passage, { path, root: place.projectRoot }));
}

/** A dead link is copied as it is, so equal words are the same rule even where one twin's link leads somewhere. */
function saySame(project: Project, a: Placed, b: Placed): boolean {
  return a.rule.body.trim() === b.rule.body.trim() || keysOf(project, a).join("\n") === keysOf(project, b).join("\n");
}

/** Files are one rule if they say the same, or if they have one name and are alike. */
function sameRules(project: Project, files: readonly RuleFile[]): RuleFile[][] {
  const words = ({ rule }: RuleFile): Set<string> => wordsOf(project.passages.of(rule.body));
  const areAlike = (a: RuleFile, b: RuleFile): boolean =>
    scopeText(a.rule) === scopeText(b.rule) || similarity(words(a), words(b)) >= ALIKE_WHEN_NAMED;
  // Equal text comes first, so that a namesake cannot take the place of a twin.
  const equal = joined(files.map((file) => [file]), (file) => keysOf(project, file).join("\n"), () => true);
  // A link that leads nowhere is copied as it is, and so names another file from each folder.
  const copied = joined(equal, ({ rule }) => rule.body.trim(), () => true);
  return joined(copied, ({ rule }) => rule.name!.toLowerCase(), areAlike);
}

/** Adds each set to the first that shares a key with it, if that one fits and has no file in the same folder. */
function joined(
  sets: readonly RuleFile[][],
  keyOf: (file: RuleFile) => string,
  fit: (a: RuleFile, b: RuleFile) => boolean,
): RuleFile[][] {
  const byKey = new Map<string, RuleFile[]>();
  return sets.filter((set) => {
    const keys = set.map(keyOf), folders = new Set(set.map(({ path }) => dirname(path)));
    const found = keys.map((key) => byKey.get(key)).find((other) =>
      other?.every(({ path }) => !folders.has(dirname(path))) && fit(other[0]!, set[0]!)
    );
    found?.push(...set);
    for (const key of keys) if (!byKey.has(key)) byKey.set(key, found ?? set);
    return !found;
  });
}

function scopeText({ load, globs }: Rule): string {
  return load === "path-scoped" ? `for ${globs!.toSorted().join(", ")}` : load;
}

/** The one rule that the files come to, with its links from the first one's folder. Nothing if versions remain. */
function settled(job: Job, files: readonly RuleFile[]): Rule | undefined {
  const [first, ...others] = files as [RuleFile, ...RuleFile[]], subject = `The rule ${first.rule.name}`;
  let rule = first.rule;
  if (
    others.some((other) => !haveSameScope(other.rule, rule))
  ) {
    const versions = files.map(({ path, rule }) => ({ path, text: scopeText(rule) })),
      winner = job.choose(subject, versions);
    job.report(`The scope of the rule ${rule.name}`, versions, winner);
    if (winner === undefined) return undefined;
    rule = { ...rule, load: files[winner]!.rule.load, globs: files[winner]!.rule.globs };
  }
  rule = withFoldersMeant(job.now, rule);
  const description = files.map(({ rule }) => rule.description).find(Boolean);
  const differing = others.filter((other) => !saySame(job.now, first, other));
  if (differing.length === 0) return { ...rule, description };

  const merge = new TextMerge(job, first, dirname(first.path));
  const isWhole = differing.every(({ path, text }) =>
    merge.add({
      path,
      text: job.adjusted(text, movedText(job.now.place, text, dirname(path), dirname(first.path))),
    }, { isWholeSet: true })
  );
  return isWhole ? { ...rule, description, body: ruleIn(first.path, merge.text())!.body } : undefined;
}

/** The agent's items for the rule. Another agent's file does not count where some form or older version ignores it. */
function itemsFor(items: ReadonlyMap<string, Item[]>, { paths }: RuleSet, folder: string | undefined): Item[] {
  return paths.flatMap((path) => items.get(path) ?? []).filter(({ path, caveat, status, sinceDate }) =>
    (folder !== undefined && isWithin(folder, path)) ||
    (caveat === undefined && status !== "unknown" && !restsOnRecentRule({ sinceDate }))
  );
}

function getsAsMeant(project: Project, items: readonly Item[], { load, globs = [] }: Rule): boolean {
  if (load !== "path-scoped") return items.some((item) => item.load === load);
  const selected = items.flatMap((item) => item.load === load ? item.commonGlobs ?? [] : []);
  return selected.length > 0 &&
    uncovered(selectionOf(globs), withAbsentFolders(project, selectionOf(selected))).length === 0;
}

/** Whether an agent takes a subfolder's globs to start above it, where that changes what they select. */
function isReadFromElsewhere({ scope, folder }: Site, items: readonly Item[], { globs = [] }: Rule): boolean {
  return scope === "project" && globs.some((glob) => !glob.startsWith("**")) &&
    items.some(({ load, base = folder }) => load === "path-scoped" && base !== folder);
}

function canHold({ codec }: RuleKind, { body: _, ...spec }: Rule): boolean {
  return !codec.write(spec).lost.some((part) => part === "load" || part === "globs");
}

export function freePath(plan: Plan, folder: string, name: string, extension: string): string {
  for (let count = 1;; count++) {
    const path = child(folder, `${name}${count > 1 ? `-${count}` : ""}${extension}`);
    if (plan.obstacleTo(path) !== undefined || plan.stateOf(path).type === "absent") return path;
  }
}

/** Writes the agent a twin of each rule that it does not get as meant, or corrects the one that it has. */
export function giveTwins(job: Job, site: Site, adapter: Adapter, sets: readonly RuleSet[]): void {
  const { now } = job, kind = adapter.dialect.rules, written = folderFor(now, site, adapter, kind);
  if (!kind || written === undefined || sets.length === 0) return;
  const { workspace } = now.place, folder = workspace.realPath(written);
  const live = itemsAt(now, adapter, site).filter(isLive), items = groupBy(live, ({ realPath }) => realPath);
  const skills = new Set(
    live.filter(({ kind }) => kind === "skill").map(({ path, load }) => `${basename(dirname(path))} ${load}`),
  );
  // An agent that shares the folder and lacks the basis would send the twin with every turn.
  const sharing = now.adapters.flatMap((other) =>
    folderFor(now, site, other, other.dialect.rules) === written ? [other.dialect.rules!] : []
  );
  const isWanted = ({ rule, paths }: RuleSet): boolean =>
    canHold(kind, rule) && sharing.every(({ codec }) => codec.modes[rule.load]) &&
    !paths.some((path) => skills.has(`${basename(dirname(path))} ${rule.load}`) && basename(path) === "SKILL.md");
  for (const set of sets.filter(isWanted)) {
    const { rule, paths } = set, own = itemsFor(items, set, written);
    const held = paths.find((path) => isWithin(folder, path) && path.endsWith(kind.extension));
    set.lacksTwin ||= isReadFromElsewhere(site, own, rule);
    // A doubt about how its globs are written goes once they are written in the agent's own way.
    if (getsAsMeant(now, own, rule) && !(held && own.some(({ status }) => status === "unknown"))) continue;
    const path = held ?? freePath(job.draft.plan, folder, rule.name!, kind.extension);
    const body = movedText(now.place, rule.body, dirname(paths[0]!), dirname(path));
    const text = ruleText({ ...rule, body }, kind, held && twinText(now, held));
    const why = held ? `says its scope as ${adapter.name} reads it` : `${job.show(paths[0]!)}, for ${adapter.name}`;
    const edit: Edit = (plan) => writeTwin(plan, now, path, text, why);
    // Some agents read the globs of a nested rule from the project root, and the twin would select other files.
    const isMisread = site.folder !== now.place.projectRoot && site.scope === "project" &&
      rule.load === "path-scoped" &&
      job.draft.objectionTo(
          edit,
          (after) =>
            itemsAt(after, adapter, site).some(({ realPath, base }) => realPath === path && base !== site.folder)
              ? "misread"
              : undefined,
        ) === "misread";
    const isWritten = !isMisread && job.attempt(`${adapter.name}'s twin of ${job.show(paths[0]!)}`, edit);
    set.lacksTwin ||= !isWritten;
    if (!isWritten || held) continue;
    paths.push(path);
    job.moves.push({ type: "scoped", from: paths[0]!, to: path });
  }
}

/** The site's rules that are not always on, each with one text in all of its files. */
export function ruleSetsOf(job: Job, files: readonly RuleFile[], isFixed: boolean): RuleSet[] {
  const usable = files.filter((file) => keysOf(job.now, file).length > 0);
  return sameRules(job.now, usable).flatMap((same): RuleSet[] => {
    const paths = same.map(({ path }) => path), { now } = job;
    const [first] = same as [RuleFile],
      agrees = (rule: Rule, file: RuleFile): boolean =>
        haveSameScope(rule, file.rule) && saySame(now, { path: first.path, rule }, file);
    if (paths.some((path) => job.isFrozen(path)) || (isFixed && !same.every((file) => agrees(first.rule, file)))) {
      return [];
    }
    const rule = settled(job, same);
    if (!rule) return [];
    const content = { lines: linesOfRule(rule), first: first.path, edited: paths, why: "has what its twins say" };
    const behind = same.filter((file) => !agrees(rule, file));
    const isInStep = job.attempt(
      `The rule ${rule.name}`,
      (plan) => behind.forEach(({ path }) => RULE_FORM.write(plan, now, path, content)),
    );
    for (const file of same) job.adjusted(file.rule.body, rule.body);
    const isRescoped = same.some((file) => !haveSameScope(file.rule, rule));
    return isInStep ? [{ rule, paths: paths.filter((path) => job.now.place.workspace.isFile(path)), isRescoped }] : [];
  });
}

/** Whether some agent has no rule folder in which it could get the rule as meant. */
export function lacksForm({ adapters }: Project, site: Site, { rule }: Pick<RuleSet, "rule">): boolean {
  return adapters.some(({ dialect: { rules } }) => rules?.[site.scope] === undefined || !canHold(rules, rule));
}

/** A line for each scoped rule that some agent cannot be given. It goes on naming the file that it named before. */
export function indexLinesOf(
  job: Job,
  project: Project,
  site: Site,
  files: readonly RuleFile[],
  sets: readonly RuleSet[],
): IndexLine[] {
  const held = new Map(files.flatMap(({ text }) => findRuleIndex(text)?.lines ?? []).map((line) => [line.file, line]));
  return sets.filter((set) => set.rule.load === "path-scoped" && (set.lacksTwin || lacksForm(project, site, set))).map(
    ({ rule, paths }) => {
      const names = paths.map((path) => site.scope === "user" ? job.show(path) : relative(site.folder, path));
      const line = names.map((name) => held.get(name)).find(Boolean);
      const isCurrent = line && haveSameScope(rule, { load: rule.load, globs: line.globs });
      return { globs: isCurrent ? line.globs : rule.globs!, file: line?.file ?? names[0]!, name: rule.name! };
    },
  ).sort((a, b) => compareBytes(a.name, b.name) || compareBytes(a.file, b.file));
}
