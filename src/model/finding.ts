import type { Hunk } from "./difference.ts";
import type { ConfigEdit } from "./flaws.ts";
import type { Range } from "./segment.ts";

export const CHECK_IDS = [
  "broken_symlink",
  "dangling_cross_ref",
  "load_asymmetry",
  "content_divergence",
  "duplicate_content",
  "non_shared_surface",
  "skill_integrity",
  "weak_directive",
  "stale_section",
  "diverged_section",
  "host_only_section",
  "lossy_skill",
  "truncated",
  "broken_import",
  "unexpanded_import",
  "prose_pointer",
  "ignored_file",
  "shadowed_file",
  "no_instructions",
  "scope_mismatch",
  "flattened_symlink",
  "unportable_symlink",
  "invalid_config",
  "missing_hook_script",
  "over_budget",
  "ignored_setting",
  "hook_never_runs",
  "hook_runs_twice",
  "personal_path",
  "false_protection",
  "stale_path",
  "stale_command",
  "conflicting_rules",
  "not_committed",
  "hidden_text",
  "exposed_secret",
  "merge_conflict",
  "unused_ignore",
  "missed_nested_file",
] as const;
export type CheckId = typeof CHECK_IDS[number];

/** The gravest first. */
export const SEVERITIES = ["critical", "warning", "fyi"] as const;
export type Severity = typeof SEVERITIES[number];

/** How sure a finding is, the surest first. One with low confidence is FYI, however grave it would be. */
export const CONFIDENCES = ["high", "medium", "low"] as const;
export type Confidence = typeof CONFIDENCES[number];

export function countBySeverity(findings: readonly { severity: Severity }[]): Record<Severity, number> {
  const count = (wanted: Severity): number => findings.filter(({ severity }) => severity === wanted).length;
  return { critical: count("critical"), warning: count("warning"), fyi: count("fyi") };
}

/** Two copies that differ, for showing side by side. */
export interface Drift {
  a: string;
  b: string;
  hunks: Hunk[];
}

/** A change that fixes a finding and cannot lose content. Paths are absolute, and link targets as they are to be written. */
export type Repair =
  | { type: "remove-link"; path: string }
  /** Makes `path` a link, in place of a link or of a text stub. */
  | { type: "set-link"; path: string; target: string }
  | { type: "rename"; path: string; to: string }
  /** Replaces a range of the file's text, given in UTF-16 offsets. */
  | { type: "replace-text"; path: string; start: number; end: number; text: string }
  | { type: "edit-config"; path: string; edits: readonly ConfigEdit[] }
  | { type: "make-executable" | "use-lf"; path: string };

export interface Finding {
  check: CheckId;
  severity: Severity;
  confidence?: Confidence;
  /** The agents that are affected. */
  agents: string[];
  path: string;
  line: number;
  endLine?: number;
  /** From 1, in UTF-16 units. Absent where the path is a link or a folder, or has no text. */
  column?: number;
  /** The column after the last character, on `endLine` or else on `line`. */
  endColumn?: number;
  /** The offsets of the key, import, link or phrase that is meant. Without it, the columns span the lines' text. */
  range?: Range;
  message: string;
  help: string;
  /** Tells apart findings of one check in one file. It holds no line number, so it survives edits elsewhere. */
  subject?: string;
  /** The line pointed at, when it is safe to show. */
  quote?: string;
  /** Other files that hold the same text, and so share the finding. */
  copies?: string[];
  /** The places that have this one cause, where there are several: the sections of a drifted copy, for example. */
  parts?: Pick<Finding, "check" | "path" | "line" | "range" | "subject" | "message" | "help" | "repair">[];
  /** What it wastes with every turn. */
  tokens?: number;
  drift?: Drift;
  repair?: Repair;
  /** The reason given, when it is declared intentional. */
  intentional?: string;
}
