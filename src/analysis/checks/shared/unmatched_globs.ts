// Scoped rules that no file of the project brings in.
import { agentFor } from "../../../agents/registry.ts";
import { fixedFolder } from "../../../formats/glob_cover.ts";
import { expandBraces, globMatcher, isExplosive } from "../../../formats/globs.ts";
import { keyPosition } from "../../../formats/locate.ts";
import type { Item } from "../../../model/item.ts";
import { removalsOf } from "../../../workspace/git/history.ts";
import { ancestry, basename, child, isWithin, join } from "../../../workspace/paths.ts";
import type { Walk } from "../../project/walk.ts";
import type { Context, Observation } from "../check.ts";
import { FileIndex } from "./file_index.ts";
import { byChange, countOf, MANY } from "./many.ts";
import { onceEach } from "./once.ts";
import { tieOfScope, tiesOfLoss } from "./ties.ts";
import { scopingOf } from "./unread_scope.ts";

const NOT_CONTENT =
  /^\.|\.mdc?$|^(?:setup|install)\.(?:sh|ps1)$|^(?:licen[sc]e|readme)\b|^(?:rulescope|opencode|crush)\.jsonc?$/i;
const NEARLY_ALL = 0.8;
const TOOL_FOLDER = /^\.|^(?:node_modules|__pycache__)$/;

/** A project that has only agent files, notes and their installer so far has rules for the code that is to come. */
function hasContent({ folders }: Walk): boolean {
  return folders.some(({ prefix, entries }) =>
    !prefix.startsWith(".") && entries.some(({ name, type }) => type === "file" && !NOT_CONTENT.test(name))
  );
}

/** Builds a test for globs whose files may be where the walk did not look, or may be generated later. */
function unseenTest({ walk, place: { projectRoot, workspace } }: Context): (base: string, glob: string) => boolean {
  const skipped = new Set(walk.skipped);
  const skippedNames = new Set(walk.skipped.map(basename));
  const unseen = walk.skipped.filter((folder) => !TOOL_FOLDER.test(basename(folder)));
  const aboveUnseen = new Set(unseen.flatMap((folder) => ancestry(folder, projectRoot)));
  // Other checkouts and linked folders hold source, where ignored folders hold output.
  const aboveSource = new Set(
    unseen.filter((folder) => !walk.isIgnored(folder)).flatMap((folder) => ancestry(folder, projectRoot)),
  );
  // A submodule that is not checked out is an empty folder.
  const isEmptyCheckout = (folder: string): boolean =>
    workspace.list(folder)?.length === 0 && workspace.isFile(child(projectRoot, ".gitmodules"));
  return (base, glob) => {
    const parts = glob.split("/");
    const wild = parts.findIndex((part) => /[*?[(]/.test(part));
    const fixed = join(base, (wild < 0 ? parts : parts.slice(0, wild)).join("/"));
    const sample = join(base, glob.replaceAll("**/", "").replace(/[*?]+/g, "x"));
    if (!isWithin(projectRoot, fixed) || (fixed === base ? aboveSource : aboveUnseen).has(fixed)) return true;
    return ancestry(fixed, projectRoot).some((folder) => skipped.has(folder) || isEmptyCheckout(folder)) ||
      (wild >= 0 && parts.slice(wild).some((part) => skippedNames.has(part))) || walk.isIgnored(sample);
  };
}

/** Each rule as it stands from a start at or above it, since an agent may match nothing outside its start. */
function scopedRules({ starts, place: { projectRoot } }: Context): Item[] {
  const rules = new Map<string, Item>();
  for (const { place, surfaces } of starts.toSorted((a, b) => a.place.cwd.length - b.place.cwd.length)) {
    for (const item of surfaces.flatMap(({ items }) => items)) {
      const { kind, scope, load, globs, base, appliesTo, agent, path } = item;
      if (kind !== "rule" || scope !== "project" || load !== "path-scoped" || !globs?.length || !appliesTo) continue;
      // An empty list on a rule with no description is meant to leave it manual.
      if (globs.join() === "[]" && item.description === undefined) continue;
      const isOurs = base !== undefined && isWithin(projectRoot, base) && isWithin(place.cwd, path);
      if (isOurs && item.plugin === undefined && !rules.has(`${agent} ${path}`)) rules.set(`${agent} ${path}`, item);
    }
  }
  return [...rules.values()];
}

/** Whether a looser reading finds files, which an agent whose matching was not tested may well use. */
function matchesLoosely(index: FileIndex, { globs, evidence }: Item): boolean {
  if (evidence === "tested") return false;
  const loose = globs!.map((glob) => glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`)
    .flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]);
  return !index.hasNone(loose, globMatcher(loose, { ignoreCase: true }));
}

const TESTS = /test|\bspecs?\b|e2e/i,
  SAMPLE_NAME = /^_?(?:example|sample)\b|^_template\b/i;
const ANY_TEST = ["**/*.test.*", "**/*.spec.*", "**/*_test.*", "**/test_*", "**/{test,tests,__tests__}/**"];

/** A sample, or a rule for kinds of file or for tests that the project has none of, loses nothing as yet. */
function isWaiting(index: FileIndex, { globs = [], path }: Item): boolean {
  if (SAMPLE_NAME.test(basename(path))) return true;
  if (globs.every((glob) => TESTS.test(glob))) return index.hasNone(ANY_TEST, globMatcher(ANY_TEST));
  return globs.every((glob) => glob.startsWith("**/")) && globs.some((glob) => /^\*\*\/[^/]+$/.test(glob));
}

/** A folder that holds only a note or a placeholder has been laid out for code that is to come. */
function isLaidOut({ place: { workspace } }: Context, { base, commonGlobs = [] }: Item): boolean {
  return commonGlobs.length > 0 && commonGlobs.every((glob) => {
    const entries = fixedFolder(glob) === "" ? undefined : workspace.list(join(base!, fixedFolder(glob)));
    return entries?.length &&
      entries.every(({ name, type }) => type === "file" && /^(?:readme\b|\.\w*keep$)/i.test(name));
  });
}

function foldersOf({ commonGlobs, globs }: Item): string[] {
  return (commonGlobs ?? globs!).map((glob) => fixedFolder(glob.replace(/^\*\*\//, ""))).filter(Boolean);
}

/** The rules mostly for folders that the project lacks and, as git shows, has never had. They wait for code to come. */
function forFoldersToCome({ place, walk }: Context, rules: readonly Item[]): Item[] {
  const isThere = onceEach((folder) => walk.folders.some(({ prefix }) => `/${prefix}`.endsWith(`/${folder}/`)));
  const lacking = (rule: Item): string[] => foldersOf(rule).filter((folder) => !isThere(folder));
  const absent = rules.filter((rule) => 2 * lacking(rule).length > foldersOf(rule).length);
  const pathsOf = (rule: Item): string[] => lacking(rule).map((folder) => join(rule.base!, folder));
  const removals = removalsOf(place, absent.flatMap(pathsOf));
  return absent.filter((rule) => removals && !pathsOf(rule).some((path) => removals.has(path)));
}

/** Ways to write globs that the agent has taken for part of a file's name, each with what to write instead. */
const MISSPELLINGS: [RegExp, string][] = [
  [/^\[["']|["']\]?$|^["']/, "Write the globs with no brackets or quotes, and only commas between them."],
  [/;/, "Part the globs with commas, not semicolons."],
  [/\w\\[\w*]/, "Write the globs with forward slashes, on Windows too."],
  [/\\\*/, "Put the globs in quotes, and take out the backslashes."],
  [/\*\S* +\S*\*/, "Part the globs with commas, not spaces."],
];

function observe(context: Context, index: FileIndex, rule: Item, isMinor: boolean): Observation {
  const { agent, path, globs, base, fields, text: [body] } = rule;
  const key = scopingOf(context, rule)?.keys.find((key) => fields?.[key] !== undefined);
  const isLoose = matchesLoosely(index, rule);
  const listed = globs!.slice(0, 3).map((glob) => `\`${glob}\``).join(", ") + (globs!.length > 3 ? ", ..." : "");
  const from = base === context.place.projectRoot ? "the project root" : context.show(base!);
  return {
    agents: [agent],
    path,
    ...body && key !== undefined ? keyPosition(body.source, "front-matter", key) : {},
    subject: "unmatched",
    severity: isMinor || isLoose || isWaiting(index, rule) || isLaidOut(context, rule) ? "fyi" : undefined,
    message: `No file matches ${listed}, so this rule ${isLoose ? "may never load" : "never loads"}.`,
    help: MISSPELLINGS.find(([form]) => globs!.some((glob) => form.test(glob)))?.[1] ??
      (isLoose
        ? `Write each glob in full from ${from}, with \`**/\` for any folder.`
        : `Correct the globs, which start from ${from}, or remove the rule if its files are gone.`),
    restsOn: [rule],
    ties: foldersOf(rule).map((folder) => join(base!, folder)).filter((path) => !context.place.workspace.exists(path))
      .flatMap((path) => tiesOfLoss(context, path)).concat(tieOfScope(rule.realPath)),
    followsOriginal: true,
    coversFile: true,
  };
}

function isInOwnFolder({ agent, path }: Item): boolean {
  return agentFor(agent).markers.some((marker) => path.includes(`/${marker}/`));
}

export function unmatchedGlobs(context: Context): Observation[] {
  const { walk, place: { projectRoot } } = context;
  if (walk.warnings.length > 0 || !hasContent(walk)) return [];
  const index = new FileIndex(walk);
  const rules = scopedRules(context);
  const unmatched = rules.filter(({ globs, appliesTo }) =>
    index.hasNone(globs!, (path) => appliesTo!(child(projectRoot, path))) && !globs!.some(isExplosive)
  );
  if (unmatched.length === 0) return [];
  const mayBeUnseen = unseenTest(context);
  // A file that works for the agent whose folder holds it is right as it is, however another agent reads it.
  const failing = new Set(unmatched);
  const working = new Set(rules.filter((rule) => !failing.has(rule) && isInOwnFolder(rule)).map(({ path }) => path));
  const dead = unmatched.filter(({ path }) => !working.has(path)).filter(({ globs, base }) =>
    !globs!.flatMap((glob) => expandBraces(glob) ?? []).some((glob) => mayBeUnseen(base!, glob))
  );
  const names = (some: readonly Item[]): number => countOf(some, ({ path }) => basename(path).split(".")[0]);
  // Where nearly all rules are for files that are not there, they are kept for other projects.
  const areMany = names(dead) >= MANY, isKit = areMany && names(dead) >= NEARLY_ALL * names(rules);
  const early = new Set(forFoldersToCome(context, dead));
  const observations = new Map(dead.map((rule) => [observe(context, index, rule, isKit || early.has(rule)), rule]));
  return byChange(
    [...observations.keys()],
    (one) => areMany ? ["all"] : observations.get(one)!.commonGlobs ?? [],
    (count) => `No file matches the globs of ${count} rules, so they never load.`,
  );
}
