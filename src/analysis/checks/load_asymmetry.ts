import { findHeader } from "../../formats/front_matter.ts";
import type { Delivery } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Item } from "../../model/item.ts";
import { LOADS } from "../../model/vocabulary.ts";
import { child } from "../../workspace/paths.ts";
import type { Document } from "../compare/document.ts";
import { ruleName } from "../compare/leftovers.ts";
import type { Side } from "../compare/side.ts";
import type { Check, Context, Observation } from "./check.ts";
import { isBundled } from "./shared/bundled_rules.ts";
import { oncePer } from "./shared/once.ts";
import { areNearNamesakes, folderOfKind, overlap } from "./shared/separate_copies.ts";
import { agentsOf, dividesProject, groupDifferences, listed } from "./shared/side_differences.ts";
import { SCOPING_APART, tieOfScope } from "./shared/ties.ts";

interface Camp {
  document: Document;
  agents: string[];
}

const SCOPE_KEY = /^(?:paths|globs?|applyTo|fileMatchPattern)[ \t]*:[ \t]*(?:\r?\n[ \t]*-)?[ \t"'[/]*[\w.{*]/im;
const ALWAYS_KEY = /^(?:alwaysApply[ \t]*:[ \t]*true|(?:trigger|inclusion)[ \t]*:[ \t]*["']?always)/m;
const MANUAL_KEY = /^disable-model-invocation[ \t]*:[ \t]*["']?true/m;

function headerOf({ source: { text } }: Document): string {
  return text.slice(0, findHeader(text, { allowsLeadingBlankLines: true })?.bodyStart ?? 0);
}

/** A scope that the agent does not see is `scope_mismatch`. */
function hasUnseenScope(document: Document): boolean {
  if (document.item.load === "path-scoped" || document.via.length > 0 || isBundled(document)) return false;
  const header = headerOf(document);
  return SCOPE_KEY.test(header) && !ALWAYS_KEY.test(header);
}

/** A field that both copies of a skill have and only one agent heeds is `lossy_skill`. */
function isIgnoredSkillField(a: Document, b: Document): boolean {
  return a.item.kind === "skill" && b.item.kind === "skill" &&
    MANUAL_KEY.test(headerOf(a)) === MANUAL_KEY.test(headerOf(b));
}

function isOneRule(a: Document, b: Document): boolean {
  if (a.source.realPath === b.source.realPath) return true;
  if (ruleName(a) === ruleName(b) && areNearNamesakes(a, b)) return true;
  const { most, count } = overlap(a, b);
  return most === 1 || (most >= 0.6 && count >= 3);
}

function campOf(sides: readonly Side[], { path }: Delivery): Camp | undefined {
  const side = sides[0]!;
  const document = side.documentAt(side.realPathOf(path)) ?? side.skillTexts.find(({ source }) => source.path === path);
  return document && { document, agents: agentsOf(sides) };
}

/** Whether the agent gets some of a rule's lines more readily from another file. */
function isPartlySurer({ ruleIndex }: Side, { passages, item: { load } }: Document): boolean {
  return passages.some(({ key }) =>
    ruleIndex.get(key)?.some(({ document }) => LOADS.indexOf(document.item.load) < LOADS.indexOf(load))
  );
}

/** The two ways in which a rule loads, the surer one first. */
function asymmetries(context: Context): [Camp, Camp][] {
  return groupDifferences(context).flatMap(({ difference, ...groups }): [Camp, Camp][] => {
    if (difference.type !== "different_load") return [];
    const [a, b] = [campOf(groups.a, difference.a!), campOf(groups.b, difference.b!)];
    if (!a || !b || isIgnoredSkillField(a.document, b.document) || !isOneRule(a.document, b.document)) return [];
    // Twins with one scope are right as they are, whatever a third file repeats.
    const isOneScope = loadWords(a.document.item) === loadWords(b.document.item);
    if (isOneScope && (isPartlySurer(groups.a[0]!, a.document) || isPartlySurer(groups.b[0]!, b.document))) return [];
    if (hasUnseenScope(a.document) || hasUnseenScope(b.document)) return [];
    return [LOADS.indexOf(a.document.item.load) <= LOADS.indexOf(b.document.item.load) ? [a, b] : [b, a]];
  });
}

function loadWords({ load, globs }: Item): string {
  if (load === "path-scoped") return globs?.length ? `for ${listed(globs)}` : "for files in its folder";
  return load === "always-on" ? "always" : load === "manual" ? "only on request" : "when the model picks it";
}

/** A scope of every file is as good as always, and a folder's own file cannot be given globs. */
function isSlight([{ document: a }, { document: b }]: [Camp, Camp]): boolean {
  // Both copies ask for the model to pick the rule, and one agent has no such mode.
  if (b.item.load === "skill-gated" && a.item.kind === "rule") return headerOf(a) !== "" && headerOf(a) === headerOf(b);
  if (b.item.load !== "path-scoped") return false;
  // The agents' matchers differ, and there is nothing in the file to change.
  if (
    a.source.realPath === b.source.realPath && a.item.globs?.join() === b.item.globs?.join() &&
    a.item.load === b.item.load
  ) return true;
  // Its author has set both, and the agent with the scope still gets the rule wherever it applies.
  if (ALWAYS_KEY.test(headerOf(a)) && SCOPE_KEY.test(headerOf(a))) return true;
  if (a.item.load === "path-scoped") return !a.item.globs?.length || !b.item.globs?.length;
  return b.item.globs?.some((glob) => /^\*\*(?:\/\*)?$/.test(glob)) ?? false;
}

const MOST_FILES = 0.75;
/** Bounds the work on one rule. */
const MAX_FILES = 20_000;

const someFiles = oncePer(({ walk, place }: Context): string[] =>
  walk.folders.flatMap(({ prefix, entries }) =>
    entries.filter(({ type }) => type === "file").map(({ name }) => prefix + name)
  ).slice(0, MAX_FILES).map((path) => child(place.projectRoot, path))
);

/** Whether two scopes, however they are written, come to nearly the same files of this project. */
function haveLikeFiles(context: Context, camps: [Camp, Camp]): boolean {
  const scopes = camps.flatMap(({ document: { item } }) => item.load === "path-scoped" ? item.appliesTo ?? [] : []);
  if (scopes.length < 2) return false;
  const counts = someFiles(context).map((path) => scopes.filter((applies) => applies(path)).length);
  return counts.filter((count) => count === 2).length > MOST_FILES * counts.filter(Boolean).length;
}

/** A rule that is imported or was made a skill, or that an agent with no scopes always loads, was ported on purpose. */
function isPort({ surfaces, project }: Context, [{ document: a, agents }, { document: b }]: [Camp, Camp]): boolean {
  if (a.via.length > 0 && a.source.realPath === b.source.realPath) return true;
  if (b.item.kind === "skill") return a.item.kind !== "skill" && !isBundled(b);
  if (a.item.load !== "always-on") return false;
  // An entry file cannot say when its text loads, so whoever put the rule there has chosen that.
  if (a.item.kind === "instructions") return true;
  const lacksBasis = (id: string): boolean =>
    !project.adapters.find((adapter) => adapter.id === id)?.dialect.rules?.codec.modes["skill-gated"];
  if (b.item.load === "skill-gated") return agents.every(lacksBasis);
  return agents.every((id) =>
    surfaces.some(({ agent, traits }) => agent === id && !traits?.scoping?.some(({ keys }) => keys.length > 0))
  );
}

function observe(context: Context, camps: [Camp, Camp], at: Document): Observation {
  const [{ document: a, agents }, { document: b, agents: others }] = camps;
  const from = ({ source }: Document): string =>
    source.realPath === at.source.realPath ? "" : ` (from ${context.show(source.path)})`;
  const matters = !isSlight(camps) && !isPort(context, camps) &&
    dividesProject(context, [a.item.scope, b.item.scope], [agents, others]) && !haveLikeFiles(context, camps);
  return {
    severity: matters ? undefined : "fyi",
    agents: [...agents, ...others],
    path: at.source.path,
    message:
      `This ${at.item.kind === "skill" && !isBundled(at) ? "skill" : "rule"} loads ${loadWords(a.item)} in ${
        listed(agents)
      }` +
      `${from(a)}, but ${loadWords(b.item)} in ${listed(others)}${from(b)}.`,
    help:
      "Give it the same scope for each agent. If one agent cannot scope rules, declare it intentional in rulescope.json.",
    target: a.source.path,
    // Rules that were ported to a folder in one go all lost their scope alike.
    cause: matters
      ? {
        key: `basis ${folderOfKind(a.source.path)} ${a.item.load} ${b.item.load}`,
        message: SCOPING_APART.message,
      }
      : undefined,
    habit: SCOPING_APART,
    // A scope that matches nothing differs from its copy's for that reason.
    ties: a.item.load !== b.item.load ? [] : [a, b].map(({ source }) => tieOfScope(source.realPath)),
    restsOn: [a.item, b.item],
  };
}

const RULE = "Name each test after the behaviour that it checks.\n";
const SCOPED = `---\nglobs: tests/**\n---\n${RULE}`;

export const loadAsymmetry: Check = {
  id: "load_asymmetry",
  severity: "warning",
  summary: "One rule loads on a different basis in different agents.",
  explanation: "One agent follows the rule at times when another has not seen it. A few lines in common do not make " +
    "one rule. A file bundled with a skill counts when it is another agent's rule. " +
    "It is FYI when one header asks for the model to pick a rule and an agent cannot, when the scope covers every file, when the copy that always loads says so beside its globs, when two scopes come to nearly the same files, when one scope is a folder and the other a glob, " +
    "when a rule is imported or was made a skill, when an entry file holds a rule that is not always on elsewhere, when the agent that always loads it has no scopes or cannot let the model pick it, or in a workflow tool's files. " +
    "A scope key that an agent does not read is scope_mismatch, and a skill field that it ignores is lossy_skill.",
  remedy: "Give the rule the same scope for each agent, in the front matter keys that the agent reads.",
  before: { ".claude/rules/tests.md": RULE, ".cursor/rules/tests.mdc": SCOPED, "tests/a.ts": "" },
  after: {
    ".claude/rules/tests.md": `---\npaths: tests/**\n---\n${RULE}`,
    ".cursor/rules/tests.mdc": SCOPED,
    "tests/a.ts": "",
  },
  isRelational: true,
  run(context: Context): Observation[] {
    // All the copies of a rule point at one of them, so that they become one finding.
    const byRule = groupBy(asymmetries(context), ([, { document }]) => `${document.item.scope}\0${ruleName(document)}`);
    return [...byRule.values()].flatMap((pairs) => {
      const first = pairs[0]![1].document;
      return pairs.map((camps) =>
        observe(context, camps, isOneRule(first, camps[1].document) ? first : camps[1].document)
      );
    });
  },
};
