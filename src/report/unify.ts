// What stands above and below the changes of `unify`: what moves where, and whether the agents then agree.

import type { Everywhere } from "../analysis/project/everywhere.ts";
import { inWords, plural } from "../formats/words.ts";
import type { Verdict } from "../model/difference.ts";
import { groupBy } from "../model/group_by.ts";
import type { Move } from "../planning/unify/job.ts";
import { dirname } from "../workspace/paths.ts";
import { type Display, type Line, styled } from "./display.ts";
import type { Outcome } from "./plan.ts";

const MAX_NAMED = 4;

const HEADINGS: Record<Move["type"], string> = {
  moved: "Moves to its folder",
  merged: "Merges",
  copied: "Keeps a twin",
  scoped: "Translates rules",
  indexed: "Lists in the index",
  converted: "Makes a skill of",
  shared: "Shares skills",
  tools: "Shares servers, hooks, subagents and commands",
};

function namesOf(display: Display, paths: readonly string[], verbose: boolean): string {
  const names = [...new Set(paths)].map((path) => display.path(path));
  return verbose || names.length <= MAX_NAMED
    ? inWords(names)
    : `${names.slice(0, MAX_NAMED - 1).join(", ")} and ${names.length - MAX_NAMED + 1} more`;
}

export function movesSummary(display: Display, moves: readonly Move[], verbose: boolean): Outcome {
  const lines = Object.entries(HEADINGS).flatMap(([type, heading]): Line[] => {
    const own = moves.filter((move) => move.type === type);
    // Many files go into one entry file, while rules and skills go each to a file of its own in one folder.
    const isOneToOne = ["scoped", "converted", "shared"].includes(type);
    const groups = groupBy(own, ({ from, to }) => type === "copied" ? from : isOneToOne ? dirname(to) : to);
    const rows = Array.from(groups, ([key, group]): Line => {
      const sources = namesOf(display, group.map(({ from }) => from), verbose);
      const targets = type === "copied"
        ? namesOf(display, group.map(({ to }) => to), verbose)
        : display.path(key) + (isOneToOne ? "/" : "");
      return [`  ${sources} -> `, styled("bold", targets)];
    });
    const more = verbose ? 0 : rows.length - 2 * MAX_NAMED;
    const shown = more > 1
      ? [...rows.slice(0, -more), [styled("dim", `  and ${more} more; --verbose shows all`)]]
      : rows;
    return rows.length === 0 ? [] : [[styled("bold", heading)], ...shown];
  });
  const json = moves.map(({ type, from, to }) => ({ type, from: display.path(from), to: display.path(to) }));
  return { lines, json: { moves: json } };
}

export function everywhereOutcome(
  display: Display,
  agents: readonly string[],
  found: Everywhere,
  isReal: boolean,
): Outcome {
  const { verdict, waived, approximated, pairs } = found, all = inWords(agents);
  const counted = pairs.flatMap(({ differences, kinds }) => differences.filter(({ kind }) => kinds.includes(kind)));
  const left = [...new Set(counted.map(({ path }) => path))];
  const allowances = [
    approximated > 0 && `${plural(approximated, "rule")} approximated`,
    waived > 0 && `${waived} waived`,
    found.awaitingTrust.length > 0 && `once the project is trusted in ${inWords(found.awaitingTrust)}`,
  ].filter(Boolean);
  const where = `in every folder${allowances.length > 0 ? ` (${allowances.join(", ")})` : ""}`;
  const rest: Line = [
    styled("dim", `Left: ${namesOf(display, left, false) || "what cannot be read"}. See rulescope diff --everywhere.`),
  ];
  const lines: Record<Verdict, Line[]> = {
    same: [[styled("green", `${all} ${isReal ? "work" : "would work"} under the same rules ${where}`)]],
    different: [[styled("red", `${all} ${isReal ? "do" : "would"} NOT work under the same rules`)], rest],
    unknown: [
      [styled("yellow", `unknown whether ${all} ${isReal ? "work" : "would work"} under the same rules`)],
      rest,
    ],
  };
  return {
    lines: agents.length > 1 ? lines[verdict] : [],
    json: { verdict, waived, approximated, remaining: left.map((path) => display.path(path)) },
  };
}
