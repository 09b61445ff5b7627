// Gives one cause to faults that come in numbers.

import { groupBy, groupByAny } from "../../../model/group_by.ts";
import type { Observation } from "../check.ts";

export const MANY = 3;

function isMinor({ confidence, severity }: Observation): boolean {
  return confidence === "low" || severity === "fyi";
}

export function countOf<T>(items: readonly T[], keyOf: (item: T) => unknown): number {
  return new Set(items.map(keyOf)).size;
}

/** For the message of a finding with these parts. */
export function inThisFile(alike: readonly Observation[]): string {
  return countOf(alike, ({ path }) => path) === 1 ? " in this file" : "";
}

/** Gives those that share a key one cause, if they are many. Those with no key stay as they are. */
export function manyAlike(
  observations: readonly Observation[],
  keyOf: (observation: Observation) => string | undefined,
  message: (count: number, first: Observation) => string,
  least: number = MANY,
): Observation[] {
  return [...groupBy(observations, keyOf)].flatMap(([key, alike]) =>
    key === undefined || countOf(alike, ({ path, line }) => `${path}\0${line}`) < least
      ? alike
      : alike.map((one) => ({ ...one, cause: { key, message: (count: number) => message(count, alike[0]!) } }))
  );
}

/**
 * Gives one cause to the faults that come from one change to the project, wherever they stand, and to those of a file
 * that has many. Moving text between files therefore never adds a finding.
 */
export function byChange(
  observations: readonly Observation[],
  changesOf: (observation: Observation) => readonly string[],
  message: (count: number, alike: readonly Observation[]) => string,
): Observation[] {
  return [...groupBy(observations, isMinor).values()].flatMap((asGrave) => {
    const outdated = new Set(
      [...groupBy(asGrave, ({ path }) => path)]
        .filter(([, own]) => countOf(own, ({ subject }) => subject) >= MANY).map(([path]) => path),
    );
    // Each agent may observe the same thing.
    const keysOf = (one: Observation): string[] => [
      ...changesOf(one),
      outdated.has(one.path) ? one.path : `${one.path}\0${one.subject}`,
    ];
    return groupByAny(asGrave, keysOf).flatMap((alike) => {
      const { path, line, message: words } = alike[0]!;
      const cause = { key: [path, line, words].join("\0"), message: (count: number) => message(count, alike) };
      return alike.map((one) => ({ ...one, cause }));
    });
  });
}
