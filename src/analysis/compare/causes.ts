// Sums differences up into the few causes that a person can act on, the costliest first.

import type { Difference, Pair } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import { type Kind, type Load, RULE_KINDS, type Scope } from "../../model/vocabulary.ts";
import { basename, dirname } from "../../workspace/paths.ts";
import { failed, type Workspace } from "../../workspace/workspace.ts";
import { bodyOf } from "../checks/shared/sent_files.ts";
import { repeatsOf } from "../metrics/repeats.ts";
import { ESTIMATE } from "../metrics/tokens.ts";
import type { Side } from "./side.ts";

export interface CostlyCause {
  /** `nothing`: no project instructions at all. `twice`: text that is sent again with every turn. */
  type: "nothing" | "missing" | "cut" | "load" | "content" | "twice";
  /** Those that go without, or pay. For a different load or content, the two that disagree. */
  agents: string[];
  kind: Kind;
  scope: Scope;
  /** Several when files of one folder share the cause. */
  paths: string[];
  /** The first of the differences behind it. */
  difference?: Difference;
  tokens: number;
  /** The tokens, weighed by how often they count. */
  cost: number;
}

/** Roughly, in how many turns a text counts. */
const WEIGHTS: Record<Load, number> = {
  "always-on": 1,
  "path-scoped": 0.25,
  "skill-gated": 0.05,
  "manual": 0.01,
  "never": 0,
};
/** In tokens a turn. */
const SMALL_REPEAT = 250;

function textOf(workspace: Workspace, { path, line, endLine, hunks }: Difference): string {
  if (hunks) return hunks.flatMap(({ a, b }) => a.length > b.length ? a : b).map(({ text }) => text).join("\n");
  const file = workspace.read(path);
  if (failed(file)) return "";
  return endLine === undefined ? bodyOf(file.text) : file.text.split("\n", endLine).slice(line - 1).join("\n");
}

function typeOf({ type, cause }: Difference): CostlyCause["type"] {
  if (type === "different_load") return "load";
  return type === "different_content" ? "content" : cause?.type === "cut" ? "cut" : "missing";
}

function weightFor(sides: readonly Side[], { path, kind, a, b }: Difference): number {
  if (a && b) return Math.max(WEIGHTS[a.load], WEIGHTS[b.load]);
  const loads = sides.flatMap((side) => side.documentAt(side.realPathOf(path))?.item.load ?? []);
  return Math.max(
    WEIGHTS[kind === "skill" ? "skill-gated" : loads[0] ?? "path-scoped"],
    ...loads.map((load) => WEIGHTS[load]),
  );
}

/** One cause for each file and each pair that it divides. `text` tells a file from its twin. */
function causesByFile(sides: readonly Side[], pair: Pair): (CostlyCause & { text: string })[] {
  const counted = pair.differences.filter(({ kind, certain, reference }) =>
    RULE_KINDS.includes(kind) && certain && !reference
  );
  const byFile = groupBy(counted, (difference) => `${difference.type} ${typeOf(difference)} ${difference.path}`);
  return Array.from(byFile.values(), (alike) => {
    const difference = alike[0]!, { type, kind, scope, path } = difference;
    // A file with very many differences is read for a sample of them.
    const text = alike.slice(0, 200).map((one) => textOf(sides[0]!.workspace, one)).join("\n").trim();
    const agents = type === "only_in_a" ? [pair.b] : type === "only_in_b" ? [pair.a] : [pair.a, pair.b];
    const tokens = ESTIMATE.count(text), cost = tokens * weightFor(sides, difference);
    return { type: typeOf(difference), agents, kind, scope, paths: [path], difference, tokens, cost, text };
  });
}

function costliestFirst(a: CostlyCause, b: CostlyCause): number {
  return Number(b.type === "nothing") - Number(a.type === "nothing") || b.cost - a.cost;
}

/** The folder of rules or skills that holds a file. */
export function collectionOf({ kind, paths: [path] }: Pick<CostlyCause, "kind" | "paths">): string {
  const folder = /^.*\/\.[^/]+\/[^/]+(?=\/)/.exec(path!)?.[0];
  return folder ??
    (kind === "skill" && basename(path!).toLowerCase() === "skill.md" ? dirname(dirname(path!)) : dirname(path!));
}

export function causesIn(sides: readonly Side[], pairs: readonly Pair[]): CostlyCause[] {
  const order = sides.map(({ surface }) => surface.agent);
  const isPart = ({ difference }: CostlyCause): boolean => difference!.endLine !== undefined;
  const found = pairs.flatMap((pair) => causesByFile(sides, pair)).sort(costliestFirst);
  // Beside an agent that gets the shared lines twice, a file that is partly missing looks wholly so.
  const inPart = new Set(found.filter(isPart).map(({ type, agents, paths }) => `${type} ${agents} ${paths}`));
  const all = found.filter((one) => isPart(one) || !inPart.has(`${one.type} ${one.agents} ${one.paths}`));
  const byFile = Array.from(groupBy(all, (one) => `${one.type} ${isPart(one)} ${one.paths}`).values(), (alike) => {
    const first = alike[0]!, isAmong = (agent: string): boolean => alike.some(({ agents }) => agents.includes(agent));
    return first.difference!.a ? first : { ...first, agents: order.filter(isAmong) };
  });
  // An agent that lacks a rule lacks it once, however many copies the others have.
  const originals = new Map(
    pairs.flatMap(({ differences }) => differences).flatMap(({ kind, a, b }) =>
      a && b && kind !== "instructions" ? [[b.path, a.path], [a.path, a.path]] as const : []
    ),
  );
  const firstOfEach = <T>(items: readonly T[], keyOf: (item: T) => unknown): T[] =>
    Array.from(groupBy(items, keyOf).values(), ([first]) => first!);
  const distinct = firstOfEach(
    firstOfEach(
      byFile,
      ({ type, agents, text, paths }) => `${type} ${type === "missing" ? agents : ""} ${text || paths}`,
    ),
    (one) =>
      one.type === "missing" && !isPart(one) ? `${one.agents} ${originals.get(one.paths[0]!) ?? one.paths}` : one,
  );
  const byFolder = groupBy(
    distinct,
    (one) =>
      `${one.type} ${one.agents} ${one.kind} ${isPart(one)} ${
        one.kind === "instructions" ? one.paths : collectionOf(one)
      }`,
  );
  return Array.from(byFolder.values(), (alike): CostlyCause => {
    const { text: _, ...first } = alike[0]!;
    const sum = (key: "tokens" | "cost"): number => alike.reduce((total, one) => total + one[key], 0);
    return { ...first, paths: alike.flatMap(({ paths }) => paths), tokens: sum("tokens"), cost: sum("cost") };
  }).sort(costliestFirst);
}

function paidTwice(side: Side): CostlyCause[] {
  const repeats = repeatsOf(side).map(({ again, text }) => ({ again, tokens: ESTIMATE.count(text) }))
    .sort((a, b) => b.tokens - a.tokens);
  const tokens = repeats.reduce((sum, repeat) => sum + repeat.tokens, 0);
  if (tokens < SMALL_REPEAT) return [];
  const { kind, scope } = repeats[0]!.again.item, paths = [...new Set(repeats.map(({ again }) => again.source.path))];
  return [{ type: "twice", agents: [side.surface.agent], kind, scope, paths, tokens, cost: tokens }];
}

/** The causes of the differences, with agents that get nothing before them, and with what is paid twice. */
export function costliestCauses(sides: readonly Side[], pairs: readonly Pair[]): CostlyCause[] {
  const causes = causesIn(sides, pairs);
  const lost = causes.filter(({ type, scope, kind }) => type === "missing" && scope === "project" && kind !== "skill");
  const hasRules = ({ rules }: Side): boolean => rules.some(({ item }) => item.scope === "project");
  const bare = sides.filter((side) => !hasRules(side) && sides.some(hasRules)).map(({ surface }) => surface.agent)
    .filter((agent) => lost.some(({ agents }) => agents.includes(agent)));
  const others = causes.filter((cause) =>
    !lost.includes(cause) || !cause.agents.every((agent) => bare.includes(agent))
  );
  const nothing = lost.slice(0, 1).map((cause): CostlyCause => ({ ...cause, type: "nothing", agents: bare }));
  const twice = Array.from(
    groupBy(sides.flatMap(paidTwice), ({ paths, tokens }) => `${tokens} ${paths}`).values(),
    (alike) => ({ ...alike[0]!, agents: alike.flatMap(({ agents }) => agents) }),
  );
  return [...nothing, ...others, ...twice].filter(({ agents }) => agents.length > 0).sort(costliestFirst);
}
