// Gives one cause to faults that come in numbers.

import { lineStartAt } from "../../../formats/text.ts";
import { groupBy } from "../../../model/group_by.ts";
import { failed } from "../../../workspace/workspace.ts";
import type { Context, Observation } from "../check.ts";

const MANY = 3;

function isMinor({ confidence, severity }: Observation): boolean {
  return confidence === "low" || severity === "fyi";
}

/** Where a file has many such faults, it is out of date as a whole, and that is one cause. */
export function manyInOneFile(observations: readonly Observation[], message: (count: number) => string): Observation[] {
  const keyOf = (one: Observation): string | undefined =>
    one.repair ? undefined : `${message(0)}\0${one.path}\0${isMinor(one)}`;
  return [...groupBy(observations, keyOf)].flatMap(([key, alike]) =>
    key === undefined || new Set(alike.map(({ subject }) => subject)).size < MANY
      ? alike
      : alike.map((one) => ({ ...one, cause: { key, message } }))
  );
}

/** Copies of a line do not count, so that adding a twin leaves the findings as they are. */
function spanManyFiles({ place: { workspace } }: Context, observations: readonly Observation[]): boolean {
  const lineOf = ({ path, range }: Observation): string => {
    const file = workspace.read(path);
    return failed(file) || !range
      ? path
      : file.text.slice(lineStartAt(file.text, range.start)).split("\n", 1)[0]!.trim();
  };
  return new Set(observations.map(({ path }) => path)).size >= MANY && new Set(observations.map(lineOf)).size >= MANY;
}

/** Gives those that share a key one cause, if they are many. Those with no key stay as they are. */
export function manyAlike(
  observations: readonly Observation[],
  keyOf: (observation: Observation) => string | undefined,
  message: (count: number, first: Observation) => string,
): Observation[] {
  return [...groupBy(observations, keyOf)].flatMap(([key, alike]) =>
    key === undefined || new Set(alike.map(({ path, line }) => `${path}\0${line}`)).size < MANY
      ? alike
      : alike.map((one) => ({ ...one, cause: { key, message: (count: number) => message(count, alike[0]!) } }))
  );
}

/** One thing that is gone and that many files or lines name is one cause. The rest are joined by file. */
export function manyForOneLoss(
  context: Context,
  observations: readonly Observation[],
  lossOf: (observation: Observation) => string,
  inFile: (count: number) => string,
): Observation[] {
  const joined: Observation[] = [], rest: Observation[] = [];
  for (const [key, alike] of groupBy(observations, (one) => `${lossOf(one)}\0${isMinor(one)}`)) {
    const message = (count: number): string => `${lossOf(alike[0]!)} does not exist, and is named in ${count} places.`;
    if (spanManyFiles(context, alike)) joined.push(...alike.map((one) => ({ ...one, cause: { key, message } })));
    else rest.push(...alike);
  }
  const moved = manyAlike(
    manyInOneFile(rest, inFile),
    (one) => one.repair && `moved\0${one.path}\0${lossOf(one)}`,
    (count, first) => `${lossOf(first)}/ has moved, and this file names ${count} paths in it.`,
  );
  return [...joined, ...moved];
}
