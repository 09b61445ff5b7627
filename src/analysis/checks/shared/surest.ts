import { CONFIDENCES } from "../../../model/finding.ts";
import { groupBy } from "../../../model/group_by.ts";
import type { Observation } from "../check.ts";

/** A file that names one missing thing many times gets one finding, where it is first named with most confidence. */
export function surestOfEachSubject(observations: readonly Observation[]): Observation[] {
  const rank = ({ confidence = "high" }: Observation): number => CONFIDENCES.indexOf(confidence);
  return Array.from(
    groupBy(observations, ({ path, subject }) => `${path}\0${subject}`).values(),
    (alike) => alike.reduce((a, b) => rank(b) < rank(a) ? b : a),
  );
}
