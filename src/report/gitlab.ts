// GitLab's Code Quality report.

import type { Audit } from "../analysis/audit/audit.ts";
import type { Display } from "./display.ts";
import { partLines } from "./finding_parts.ts";
import { fingerprinter } from "./fingerprint.ts";

const LEVELS = { critical: "critical", warning: "major", fyi: "info" } as const;

export function auditGitlab(display: Display, { findings }: Audit, { verbose }: { verbose: boolean }): string {
  const fingerprintOf = fingerprinter(display);
  // All are numbered, so that a fingerprint does not depend on which are shown.
  const all = findings.map((finding) => ({ ...finding, fingerprint: fingerprintOf(finding) }));
  return display.json(
    all.filter(({ severity }) => verbose || severity !== "fyi").map((finding) => {
      const { check, severity, agents, message, help, path, line, endLine, fingerprint } = finding;
      const affected = agents.length > 0 ? [`Affects ${agents.join(", ")}.`] : [];
      return {
        description: display.safe([message, ...partLines(display, finding), ...affected, help].join(" ")),
        check_name: check,
        fingerprint,
        severity: LEVELS[severity],
        location: { path: display.path(path), lines: { begin: line, end: endLine } },
      };
    }),
  );
}
