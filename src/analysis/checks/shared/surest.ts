import { CONFIDENCES } from "../../../model/finding.ts";
import { groupBy } from "../../../model/group_by.ts";
import type { Observation } from "../check.ts";

const MANY = 3;

/** Where a file has many such faults, it is out of date as a whole, and that is one cause. */
export function manyInOneFile(observations: readonly Observation[], message: (count: number) => string): Observation[] {
  const keyOf = ({ path, confidence, severity, repair }: Observation): string | undefined =>
    repair ? undefined : `${message(0)}\0${path}\0${confidence === "low" || severity === "fyi"}`;
  return [...groupBy(observations, keyOf)].flatMap(([key, alike]) =>
    key === undefined || new Set(alike.map(({ subject }) => subject)).size < MANY
      ? alike
      : alike.map((one) => ({ ...one, cause: { key, message } }))
  );
}

/** A file that names one missing thing many times gets one finding, where it is first named with most confidence. */
export function surestOfEachSubject(observations: readonly Observation[]): Observation[] {
  const rank = ({ confidence = "high" }: Observation): number => CONFIDENCES.indexOf(confidence);
  return Array.from(
    groupBy(observations, ({ path, subject }) => `${path}\0${subject}`).values(),
    (alike) => alike.reduce((a, b) => rank(b) < rank(a) ? b : a),
  );
}
