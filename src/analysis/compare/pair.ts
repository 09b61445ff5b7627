import { compareBytes } from "../../formats/text.ts";
import type { Difference, DifferenceType, Pair, Verdict } from "../../model/difference.ts";
import { type Kind, RULE_KINDS, SCOPES } from "../../model/vocabulary.ts";
import type { Settings } from "../settings/settings.ts";
import { approximated, sidesAbove } from "./approximation.ts";
import { reversed, type View } from "./describe.ts";
import type { Document } from "./document.ts";
import { intentionOf } from "./intentional.ts";
import { brokenReferences } from "./references.ts";
import { compareRuleText, lacksRuleText } from "./rule_text.ts";
import type { Side } from "./side.ts";
import { compareSkills, lacksSkill } from "./skills.ts";
import { compareTools } from "./tools.ts";

const TYPE_ORDER: DifferenceType[] = [
  "only_in_a",
  "only_in_b",
  "different_load",
  "different_content",
  "broken_reference",
];

function inReportOrder(x: Difference, y: Difference): number {
  return SCOPES.indexOf(x.scope) - SCOPES.indexOf(y.scope) || TYPE_ORDER.indexOf(x.type) - TYPE_ORDER.indexOf(y.type) ||
    Number(x.kind === "skill") - Number(y.kind === "skill") || compareBytes(x.path, y.path) || x.line - y.line;
}

/** The documents of a side that the other gets nothing of. */
function unsharedDocuments({ own, label }: View, differences: readonly Difference[]): Document[] {
  const paths = new Set(
    differences.filter(({ type, endLine }) => type === `only_in_${label}` && endLine === undefined).map(({ path }) =>
      path
    ),
  );
  return paths.size === 0 ? [] : [...own.rules, ...own.skills].filter(({ source }) => paths.has(source.path));
}

function verdictOf(sides: readonly Side[], differences: readonly Difference[], kinds: readonly Kind[]): Verdict {
  const counted = differences.filter(({ kind }) => kinds.includes(kind));
  if (counted.some(({ certain }) => certain)) return "different";
  return counted.length > 0 || sides.some((side) => kinds.some((kind) => side.isObscured(kind))) ? "unknown" : "same";
}

export interface Terms extends Omit<View, "own" | "other" | "label"> {
  /** The kinds of difference that the verdict counts. */
  kinds: readonly Kind[];
  settings: Settings;
}

/** Marks the servers, hooks, subagents and commands that an agent lacks only because it never looks above its start. */
function withToolsAbove(view: View, differences: readonly Difference[], kinds: readonly Kind[]): Difference[] {
  const keyOf = ({ kind, path, name }: Difference): string => [kind, path, name].join("\0");
  const lacks = new Map<Side, Set<string>>();
  return differences.map((difference) => {
    const { type, kind, scope, cause } = difference;
    if (!type.startsWith("only_in") || !kinds.includes(kind) || scope !== "project" || cause) return difference;
    const from = type === "only_in_a" ? view : reversed(view);
    const hasItAbove = sidesAbove(from).some((other) => {
      if (!lacks.has(other)) lacks.set(other, new Set(compareTools({ ...from, other, label: "a" }).map(keyOf)));
      return !lacks.get(other)!.has(keyOf(difference));
    });
    return hasItAbove ? approximated(from, difference, "above-start") : difference;
  });
}

/** A short cut to the verdict: if true, that of `comparePair` is not `same`. It stops at the first difference. */
export function plainlyDiffer(a: Side, b: Side, { root, folder, cwd, around, kinds, settings }: Terms): boolean {
  if (settings.intentions.length > 0 || !RULE_KINDS.every((kind) => kinds.includes(kind))) return false;
  const view: View = { own: a, other: b, label: "a", root, folder, cwd, around }, views = [view, reversed(view)];
  return views.some(lacksSkill) || views.some(lacksRuleText);
}

export function comparePair(a: Side, b: Side, { root, folder, cwd, around, kinds, settings }: Terms): Pair {
  const view: View = { own: a, other: b, label: "a", root, folder, cwd, around };
  const skills = compareSkills(view);
  const inText = [...skills.differences, ...compareRuleText(view, skills.asRules)];
  const real = inText.filter(({ approximation, intentional }) => !approximation && !intentional);
  const references = [view, reversed(view)].flatMap((from) => brokenReferences(from, unsharedDocuments(from, real)));
  const all = [...inText, ...references].sort(inReportOrder).concat(withToolsAbove(view, compareTools(view), kinds));

  const agents = [a.surface.agent, b.surface.agent] as const;
  const differences: Difference[] = [], intentional: Difference[] = [];
  for (const difference of all.filter(({ approximation }) => !approximation)) {
    const reason = difference.intentional ?? intentionOf(settings, agents, difference);
    if (reason === undefined) differences.push(difference);
    else intentional.push({ ...difference, intentional: reason });
  }
  return {
    a: agents[0],
    b: agents[1],
    verdict: verdictOf([a, b], differences, kinds),
    kinds,
    differences,
    intentional,
    approximated: all.filter(({ approximation }) => approximation),
  };
}

/** How many differences are waived and how many rules approximated, each counted once however many pairs have it. */
export function allowancesOf(pairs: readonly Pair[]): { waived: number; approximated: number } {
  const waived = pairs.flatMap(({ intentional, kinds }) => intentional.filter(({ kind }) => kinds.includes(kind)));
  const rules = pairs.flatMap(({ approximated }) => approximated.map(({ approximation }) => approximation!.rule));
  return {
    waived: new Set(waived.map(({ path, line, name }) => `${path}\0${line}\0${name}`)).size,
    approximated: new Set(rules).size,
  };
}
