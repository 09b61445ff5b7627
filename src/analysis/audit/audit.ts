import { countBySeverity, type Finding, type Severity } from "../../model/finding.ts";
import type { Surface } from "../../model/surface.ts";
import type { Context } from "../checks/check.ts";
import { CHECKS } from "../checks/registry.ts";
import type { Project } from "../project/project.ts";
import { columnFinder } from "./columns.ts";
import { type AuditOptions, buildContext } from "./context.ts";
import { mergeFindings } from "./merge.ts";
import { lineQuoter } from "./quote.ts";
import { byHarm } from "./rank.ts";
import { weigh } from "./weigh.ts";

export interface Audit {
  context: Context;
  /** The gravest first, then by the harm that they do. */
  findings: Finding[];
  /** The same findings in the copies and parts that they name, where those have a repair of their own. */
  inCopies: Finding[];
  summary: Record<Severity, number>;
  /** The surfaces of the start directory, with the warnings about files that could not be read from any start. */
  surfaces: Surface[];
}

export function runAudit(project: Project, options: AuditOptions = {}): Audit {
  const context = buildContext(project, options);
  const quote = lineQuoter(context.place.workspace), columnsOf = columnFinder(context.place.workspace);
  // Which waivers are unused is known only once the other checks have run.
  const checks = CHECKS.filter(({ id }) => context.settings.severity[id] !== "off")
    .sort((a, b) => Number(a.id === "unused_ignore") - Number(b.id === "unused_ignore"));
  const weighed = checks.flatMap((check) => {
    options.onProgress?.(check.id);
    return check.run(context).map((observation) => weigh(context, check, observation));
  });
  const merged = mergeFindings(context, weighed);
  const findings = merged.findings.map((finding) => ({
    ...finding,
    ...columnsOf(finding),
    quote: quote(finding),
  })).sort(byHarm(context));

  // Config that an agent rejects is a finding, and need not be said twice.
  const surfaces = context.surfaces.map((surface, index) => ({
    ...surface,
    warnings: [...context.starts.flatMap((start) => start.surfaces[index]!.warnings), ...context.walk.warnings]
      .filter(({ code }) => code === "unreadable"),
  }));
  return {
    context,
    findings,
    inCopies: merged.alsoRepairable,
    summary: countBySeverity(findings),
    surfaces,
  };
}
