// One verdict for a whole project, from every folder where the answer can change.

import type { Difference, Pair, Verdict } from "../../model/difference.ts";
import { isRuleText } from "../../model/item.ts";
import { type Kind, RULE_KINDS } from "../../model/vocabulary.ts";
import { isWithin } from "../../workspace/paths.ts";
import { someFileIn } from "../../workspace/place.ts";
import { allowancesOf } from "../compare/pair.ts";
import type { Project } from "./project.ts";

export interface FolderVerdict {
  start: string;
  /** As `diff` gives it there. That of the root also counts what differs once files below it are read. */
  verdict: Verdict;
  /** Each has the verdict from there, but only the differences that no folder before it has shown. */
  pairs: Pair[];
}

export interface Everywhere {
  verdict: Verdict;
  /** How many differences are intentional. */
  waived: number;
  /** How many rules some agent only approximates. */
  approximated: number;
  /** The agents that get all of their text, from some folder, only once the project is trusted. */
  awaitingTrust: string[];
  /** With the differences of all folders, each once. */
  pairs: Pair[];
  /** The root first, and each folder before those in it. */
  folders: FolderVerdict[];
}

function filesOf({ path, a, b }: Difference): string[] {
  return [a?.path ?? path, b?.path ?? path];
}

/** Remembers the differences of one pair of agents, to give each cause once. */
class Causes {
  readonly #keys = new Set<string>();
  readonly #differing = new Set<string>();

  /** The pair with only what is new. */
  newIn(pair: Pair, start: string): Pair {
    // What differs in a file from its own folder takes other shapes from below. Only losing all of it is news.
    const isEcho = (difference: Difference): boolean =>
      filesOf(difference).some((path) => !isWithin(start, path) && this.#differing.has(path)) &&
      RULE_KINDS.includes(difference.kind) && difference.cause?.type !== "cut" &&
      !(difference.kind === "instructions" && difference.type.startsWith("only_in") &&
        difference.endLine === undefined);
    const differences = this.#unseen(pair.differences.filter((difference) => !isEcho(difference)), "differs");
    for (const path of differences.filter(({ certain }) => certain).flatMap(filesOf)) this.#differing.add(path);
    return {
      ...pair,
      differences,
      intentional: this.#unseen(pair.intentional, "waived"),
      approximated: this.#unseen(pair.approximated, "approximated"),
    };
  }

  #unseen(differences: readonly Difference[], list: string): Difference[] {
    const keyOf = (one: Difference): string =>
      [list, one.type, one.kind, one.name, ...filesOf(one), one.line, one.endLine, one.certain, one.reference?.target]
        .join("\0");
    const keys = differences.map(keyOf), unseen = differences.filter((_, at) => !this.#keys.has(keys[at]!));
    if (unseen.length > 0) { for (const key of keys) this.#keys.add(key); }
    return unseen;
  }
}

function worstOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.includes("different") ? "different" : verdicts.includes("unknown") ? "unknown" : "same";
}

function joined(pairs: readonly Pair[]): Pair {
  return {
    ...pairs[0]!,
    verdict: worstOf(pairs.map(({ verdict }) => verdict)),
    differences: pairs.flatMap(({ differences }) => differences),
    intentional: pairs.flatMap(({ intentional }) => intentional),
    approximated: pairs.flatMap(({ approximated }) => approximated),
  };
}

/**
 * Judges the root, each folder with agent files, and below each one without, which stands for the others there.
 * `isLastUse` spares keeping each subfolder's surfaces, which only a project made from this one could use.
 */
export function compareEverywhere(
  project: Project,
  kinds: readonly Kind[] = RULE_KINDS,
  { isLastUse = false }: { isLastUse?: boolean } = {},
): Everywhere {
  const { place: { projectRoot: root, workspace }, walk } = project;
  const causes: Causes[] = [], awaitingTrust = new Set<string>();
  const judge = (start: string, touched: readonly string[] = []): FolderVerdict => {
    const from = { cwd: start, touched };
    const comparison = isLastUse && start !== root ? project.compareOnce(kinds, from) : project.compare(kinds, from);
    for (const { agent, awaitsTrust } of comparison.surfaces) if (awaitsTrust) awaitingTrust.add(agent);
    const pairs = comparison.pairs.map((pair, index) => (causes[index] ??= new Causes()).newIn(pair, start));
    return { start, verdict: worstOf(pairs.map(({ verdict }) => verdict)), pairs };
  };
  const folders = [root, ...walk.nested].map((start) => judge(start));
  // Below a subfolder, only an agent's own folder of settings or rules can fall out of sight unnoticed.
  const hasOwnFolder = (folder: string): boolean =>
    workspace.list(folder)?.some(({ name, type }) => name.startsWith(".") && type !== "file") ?? false;
  for (const [, start] of [...walk.plain].filter(([parent]) => parent === root || hasOwnFolder(parent))) {
    const plain = judge(start);
    if (plain.pairs.some(({ differences }) => differences.some(({ kind }) => kinds.includes(kind)))) {
      folders.push(plain);
    } else folders[0]!.pairs = folders[0]!.pairs.map((pair, index) => withApproximated(pair, plain.pairs[index]!));
  }
  // Reading below the start shows who gets a text only by starting there, and what no start can show.
  if (walk.nested.length > 0) {
    const { pairs } = judge(root, walk.nested.map(someFileIn)), atRoot = folders[0]!;
    atRoot.pairs = atRoot.pairs.map((pair, index) => {
      const agrees = folders.every((folder) => folder.pairs[index]!.verdict === "same");
      const differences = agrees ? pairs[index]!.differences.filter((one) => one.certain && isRuleText(one)) : [];
      const merged = withApproximated(pair, pairs[index]!);
      return differences.length > 0
        ? { ...merged, verdict: "different", differences: [...pair.differences, ...differences] }
        : merged;
    });
    atRoot.verdict = worstOf(atRoot.pairs.map(({ verdict }) => verdict));
  }
  const pairs = folders[0]!.pairs.map((_, index) => joined(folders.map(({ pairs }) => pairs[index]!)));
  return {
    verdict: worstOf(folders.map(({ verdict }) => verdict)),
    ...allowancesOf(pairs),
    awaitingTrust: [...awaitingTrust],
    pairs,
    folders,
  };
}

function withApproximated(pair: Pair, { approximated }: Pair): Pair {
  return { ...pair, approximated: [...pair.approximated, ...approximated] };
}
