// SARIF 2.1.0, for code scanning.
import type { Audit } from "../analysis/audit/audit.ts";
import type { Check } from "../analysis/checks/check.ts";
import { CHECKS } from "../analysis/checks/registry.ts";
import { encodePath, fileUri } from "../formats/file_uri.ts";
import type { Finding } from "../model/finding.ts";
import { VERSION } from "../model/version.ts";
import { isProjectPath } from "../workspace/place.ts";
import type { Display } from "./display.ts";
import { fingerprinter } from "./fingerprint.ts";
import { distinctWarnings } from "./wording.ts";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS = { critical: "error", warning: "warning", fyi: "note" } as const;

/** They have no `uri`, so that the report is the same wherever the project is checked out. */
const BASES = {
  "%SRCROOT%": { description: { text: "The project root." } },
  "HOME": { description: { text: "The home directory." } },
};

/** In a SARIF message, square brackets make links and braces make placeholders. */
function messageOf(display: Display, text: string): { text: string } {
  return { text: display.safe(text).replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

function artifactOf(display: Display, audit: Audit, path: string): { uri: string; uriBaseId?: keyof typeof BASES } {
  // Masked first, because the masks do not know encoded text.
  const shown = display.mask(display.path(path));
  if (isProjectPath(audit.context.place, path)) return { uri: encodePath(shown), uriBaseId: "%SRCROOT%" };
  if (shown.startsWith("~")) return { uri: encodePath(shown.slice(2)) || ".", uriBaseId: "HOME" };
  return { uri: fileUri(shown) };
}

type Located = Pick<Finding, "path" | "column" | "endLine" | "endColumn"> & { line?: number };

function locationsOf(display: Display, audit: Audit, at: Located): object[] {
  const region = at.line === undefined
    ? undefined
    : { startLine: at.line, startColumn: at.column, endLine: at.endLine, endColumn: at.endColumn };
  return [{ physicalLocation: { artifactLocation: artifactOf(display, audit, at.path), region } }];
}

function ruleOf(display: Display, { id, severity, summary, explanation, remedy }: Check): object {
  return {
    id,
    shortDescription: messageOf(display, summary),
    fullDescription: messageOf(display, explanation),
    help: messageOf(display, remedy),
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function resultOf(display: Display, audit: Audit, finding: Finding, fingerprint: string): object {
  const { check, severity, agents, message, help, intentional } = finding;
  const affected = agents.length > 0 ? ` Affects ${agents.join(", ")}.` : "";
  return {
    ruleId: check,
    ruleIndex: CHECKS.findIndex(({ id }) => id === check),
    level: LEVELS[severity],
    message: messageOf(display, `${message}${affected} ${help}`),
    locations: locationsOf(display, audit, finding),
    relatedLocations: finding.parts?.map((part, id) => ({
      id,
      ...locationsOf(display, audit, part)[0],
      message: messageOf(display, part.message),
    })),
    // GitHub's code scanning reads only the second.
    partialFingerprints: { "rulescope/v1": fingerprint, "primaryLocationLineHash": fingerprint },
    // The standard wants this on every result or on none.
    suppressions: intentional === undefined ? [] : [{ kind: "external", justification: display.safe(intentional) }],
    properties: { agents },
  };
}

/** Code scanning would open an alert for a suppressed result, so only `verbose` includes the intentional ones. */
export function auditSarif(display: Display, audit: Audit, { verbose }: { verbose: boolean }): string {
  const fingerprintOf = fingerprinter(display);
  const notifications = distinctWarnings(audit.surfaces).map((warning) => ({
    level: "warning",
    message: messageOf(display, `${display.path(warning.path)} ${warning.message}`),
    locations: locationsOf(display, audit, warning),
  }));
  return display.json({
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "rulescope", version: VERSION, rules: CHECKS.map((check) => ruleOf(display, check)) } },
      invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
      columnKind: "utf16CodeUnits",
      originalUriBaseIds: BASES,
      results: audit.findings.flatMap((finding) => {
        const fingerprint = fingerprintOf(finding);
        return verbose || finding.intentional === undefined ? [resultOf(display, audit, finding, fingerprint)] : [];
      }),
    }],
  });
}
