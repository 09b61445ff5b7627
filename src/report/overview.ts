// What stands above and below the details of a comparison: the costs, the main causes, and what the verdict allows for.

import { collectionOf, costliestCauses, type CostlyCause } from "../analysis/compare/causes.ts";
import { allowancesOf } from "../analysis/compare/pair.ts";
import type { Side } from "../analysis/compare/side.ts";
import { alwaysOnFiles, totalTokens } from "../analysis/metrics/measure.ts";
import { ESTIMATE } from "../analysis/metrics/tokens.ts";
import { formatCount } from "../formats/text.ts";
import { inWords, plural } from "../formats/words.ts";
import type { Approximation, Pair, Verdict } from "../model/difference.ts";
import { groupBy } from "../model/group_by.ts";
import type { Surface } from "../model/surface.ts";
import { type Display, type Line, styled } from "./display.ts";

const MAX_CAUSES = 3;

/** Names the agents that are meant, or the others where those are fewer. */
function whom(agents: readonly string[], all: readonly string[]): string {
  const others = all.filter((agent) => !agents.includes(agent));
  return agents.length > 3 && others.length > 0 && others.length < agents.length
    ? `all but ${inWords(others)}`
    : agents.length > 4
    ? `${agents.slice(0, 3).join(", ")} and ${agents.length - 3} more`
    : inWords(agents);
}

export function causeSentence(display: Display, cause: CostlyCause, all: readonly string[]): string {
  const { type, agents, kind, paths, difference, tokens } = cause, isOne = paths.length === 1;
  const who = whom(agents, all), size = `(${plural(tokens, "token")})`, first = display.path(paths[0]!);
  const files = isOne
    ? first
    : `${plural(paths.length, kind === "skill" ? "skill" : "rule")} in ${display.path(collectionOf(cause))}/`;
  const subject = difference?.endLine === undefined ? files : `${isOne ? "part" : "parts"} of ${files}`;
  const verb = (one: string, many: string, count = agents.length): string => count === 1 ? one : many;
  const { a, b } = difference ?? {};
  switch (type) {
    case "nothing":
      return `${who} ${verb("gets", "get")} no project instructions`;
    case "missing":
      return `${subject} ${isOne ? "is" : "are"} missing in ${who} ${size}`;
    case "cut":
      return `${who} ${verb("stops", "stop")} reading before the end of ${files} ${size}`;
    case "twice":
      return `${who} ${verb("is", "are")} sent ${plural(tokens, "token")} twice a turn${
        isOne ? ", in" : ", most in"
      } ${first}`;
    case "content":
      return isOne
        ? `${first} and its copy ${display.path(b!.path)} differ ${size}`
        : `${files} differ from their copies for ${agents[1]} ${size}`;
    case "load":
      return a!.load === b!.load
        ? `${subject} ${verb("applies", "apply", paths.length)} to other files in ${agents[0]} than in ${
          agents[1]
        } ${size}`
        : isOne
        ? `${subject} is ${a!.load} in ${agents[0]}, but ${b!.load} in ${agents[1]} ${size}`
        : `${subject} load at other times in ${agents[0]} than in ${agents[1]} ${size}`;
  }
}

export function nextCommand({ type, agents, scope }: CostlyCause): string {
  if (type === "twice" || type === "cut") return `rulescope metrics --sections -a ${agents[0]}`;
  return scope === "project" ? "rulescope unify" : "rulescope unify --user";
}

/** `cursor 53,917; claude-code and codex 5,455`, the dearest first. */
export function alwaysOnWords(sides: readonly Side[]): string {
  const byTokens = groupBy(sides, ({ surface }) => totalTokens(alwaysOnFiles(surface.items, ESTIMATE)));
  return [...byTokens].sort(([a], [b]) => b - a)
    .map(([tokens, alike]) => `${formatCount(tokens)} ${alike.map(({ surface }) => surface.agent).join(", ")}`).join(
      "; ",
    );
}

export function overviewLines(display: Display, sides: readonly Side[], pairs: readonly Pair[]): Line[] {
  const agents = sides.map(({ surface }) => surface.agent), causes = costliestCauses(sides, pairs);
  const heading = causes.length > MAX_CAUSES ? `the costliest of ${causes.length} causes` : "what to fix";
  return [
    ["  ", styled("bold", "always-on tokens:"), ` ${alwaysOnWords(sides)}`],
    ...causes.length > 0 ? [["  ", styled("bold", heading)]] : [],
    ...causes.slice(0, MAX_CAUSES).flatMap((cause): Line[] => [
      [`    - ${causeSentence(display, cause, agents)}`],
      [styled("dim", "      next: "), styled("cyan", nextCommand(cause))],
    ]),
  ];
}

const APPROXIMATION_WORDS: Record<Approximation, (rules: string, who: string) => string> = {
  "index": (rules, who) => `For ${rules}, ${who} can only be told which file to read.`,
  "on-start": (rules, who) => `${rules} of subfolders can reach ${who} only when started there.`,
  "above-start": (rules, who) =>
    `From a subfolder, ${rules} cannot reach ${who}: no folder above is searched for them.`,
  "nearest-globs": (rules, who) => `${rules} can only have nearly the same globs in ${who}.`,
  "absent-folders": (rules, who) =>
    `In ${who}, the globs of ${rules} would also take a deeper folder of the same name.`,
  "unscoped-skill": (rules, who) => `${rules} in skills for some files can only be offered for all in ${who}.`,
};

/** A sentence for each way in which agents come near to a rule, and for text that awaits approval. */
export function allowanceNotes(surfaces: readonly Surface[], pairs: readonly Pair[]): string[] {
  const all = surfaces.map(({ agent }) => agent);
  const byType = groupBy(
    pairs.flatMap(({ approximated }) => approximated.map((one) => one.approximation!)),
    ({ type }) => type,
  );
  return [
    ...Array.from(byType, ([type, alike]) => {
      const agents = all.filter((agent) => alike.some((one) => one.agent === agent));
      return APPROXIMATION_WORDS[type](plural(new Set(alike.map(({ rule }) => rule)).size, "rule"), whom(agents, all));
    }),
    ...surfaces.filter(({ awaitsApproval }) => awaitsApproval)
      .map(({ agent }) => `${agent} asks once before it imports from outside its start directory; taken as approved.`),
    ...surfaces.filter(({ awaitsTrust }) => awaitsTrust)
      .map(({ agent }) => `${agent} cuts its instructions until the project is trusted; taken as trusted.`),
  ];
}

/** `2 rules approximated, 1 difference waived`, or nothing. */
export function allowanceWords(pairs: readonly Pair[]): string[] {
  const { approximated, waived } = allowancesOf(pairs);
  return [
    ...approximated > 0 ? [`${plural(approximated, "rule")} approximated`] : [],
    ...waived > 0 ? [`${plural(waived, "difference")} waived`] : [],
  ];
}

export function noteLines(surfaces: readonly Surface[], pairs: readonly Pair[]): Line[] {
  return allowanceNotes(surfaces, pairs).map((note) => [styled("dim", `  note: ${note}`)]);
}

export const ONE_FOLDER: Line = [
  styled("dim", "  Seen from this one folder; rulescope diff --everywhere judges them all."),
];

/** `who` is `a and b`, or `the 5 agents`. `facts` go in brackets. */
export function verdictLine(verdict: Verdict, who: string, facts: readonly string[]): Line {
  const said = {
    same: styled("green", `${who} work under the same rules`),
    different: styled("red", `${who} do NOT work under the same rules`),
    unknown: styled("yellow", `unknown whether ${who} work under the same rules`),
  }[verdict];
  const unknown = "a file that matters could not be read, or what an agent does with it is not known";
  const all = verdict === "unknown" ? [unknown, ...facts] : facts;
  return ["  ", said, all.length > 0 ? ` (${all.join(", ")})` : ""];
}
