// GitHub Actions workflow commands, which become annotations.
import type { Audit } from "../analysis/audit/audit.ts";
import type { AuditReport } from "../analysis/since/new_findings.ts";
import { stripControls } from "../formats/safe_text.ts";
import { type Finding, SEVERITIES, type Severity } from "../model/finding.ts";
import { isProjectPath } from "../workspace/place.ts";
import type { Display } from "./display.ts";
import { partLines } from "./finding_parts.ts";
import { sinceLine } from "./review/since_words.ts";

const COMMANDS = { critical: "error", warning: "warning", fyi: "notice" } as const;

/** GitHub shows this many annotations of a level for a step. The rest are only in the log. */
const SHOWN_OF_A_LEVEL = 10;

/** A line break would end the command, and let the text after it start another. */
function escapeData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}

function annotation(display: Display, audit: Audit, finding: Finding): string {
  const { check, severity, agents, path, line, endLine, column, endColumn, message, help, intentional } = finding;
  const isInProject = isProjectPath(audit.context.place, path);
  // GitHub takes columns only within one line.
  const columns = (endLine ?? line) === line ? { col: column, endColumn } : {};
  const properties = Object.entries({
    ...isInProject ? { file: display.path(path), line, endLine, ...columns } : {},
    title: agents.length > 0 ? `${check} (${agents.join(", ")})` : check,
  }).flatMap(([key, value]) => value === undefined ? [] : `${key}=${escapeProperty(display.safe(String(value)))}`);
  // The log shows no properties, so the place is in the text too.
  const lines = [
    `${display.location(path, line)}: ${message}`,
    ...partLines(display, finding).map((part) => `- ${part}`),
    intentional === undefined ? help : `Intentional: ${intentional}`,
  ];
  const data = escapeData(lines.map((text) => display.safe(text)).join("\n"));
  return `::${COMMANDS[severity]} ${properties.join(",")}::${data}\n`;
}

/** On one line, a message cannot start a workflow command of its own. */
export function workflowMessage(level: typeof COMMANDS[Severity], message: string): string {
  return `::${level} title=rulescope::${escapeData(stripControls(message.replace(/\s+/g, " ")))}\n`;
}

/** Where there are too many, one that is sure to be shown says so. */
function annotations(display: Display, audit: Audit, severity: Severity): string[] {
  const all = audit.findings.filter((finding) => finding.severity === severity)
    .map((finding) => annotation(display, audit, finding));
  if (all.length <= SHOWN_OF_A_LEVEL) return all;
  const count = `${all.length} findings of this level. GitHub shows only the first few; this step's log has all.`;
  return [workflowMessage(COMMANDS[severity], count), ...all];
}

export function auditGithub(display: Display, audit: AuditReport, { verbose }: { verbose: boolean }): string {
  const { critical, warning, fyi } = audit.summary;
  const shown = SEVERITIES.filter((severity) => verbose || severity !== "fyi");
  const hint = fyi > 0 && !verbose ? " (--verbose shows FYI)" : "";
  return shown.flatMap((severity) => annotations(display, audit, severity)).join("") +
    `rulescope: ${critical} Critical, ${warning} Warning, ${fyi} FYI${hint}\n${sinceLine(display, audit)}`;
}
