import { digestOf } from "../../formats/digest.ts";
import type { Difference } from "../../model/difference.ts";
import type { Finding } from "../../model/finding.ts";
import { groupBy } from "../../model/group_by.ts";
import { RULE_KINDS } from "../../model/vocabulary.ts";
import type { Display } from "../display.ts";

/** An id that stays the same from one report to the next, and holds none of the user's text. */
export function anchorOf(prefix: string, ...identity: readonly string[]): string {
  return `${prefix}-${digestOf(identity).toString(36)}`;
}

export function differenceId(display: Display, { type, name, kind, path, a, b }: Difference): string {
  const files = [a?.path ?? path, b?.path ?? path].map((file) => display.path(file)).sort();
  return anchorOf("differs", type, RULE_KINDS.includes(kind) ? "" : name, ...files);
}

export function findingIds(display: Display, findings: readonly Finding[]): Map<Finding, string> {
  const byId = groupBy(findings, ({ check, path, subject = "" }) => anchorOf(check, display.path(path), subject));
  return new Map(
    [...byId].flatMap(([id, alike]) => alike.map((finding, at) => [finding, at > 0 ? `${id}-${at + 1}` : id] as const)),
  );
}
