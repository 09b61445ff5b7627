import { type Audit, runAudit } from "../analysis/audit/audit.ts";
import type { AuditOptions } from "../analysis/audit/context.ts";
import type { Project } from "../analysis/project/project.ts";
import type { AuditReport } from "../analysis/since/new_findings.ts";
import { SEVERITIES } from "../model/finding.ts";
import { auditJson } from "../report/audit_json.ts";
import { auditText } from "../report/audit_text.ts";
import { Display } from "../report/display.ts";
import { sinceLine } from "../report/review/since_words.ts";
import { type Command, defineCommand, type Values } from "./command.ts";
import {
  AGENT_FLAGS,
  formatFrom,
  namedAgents,
  OUTPUT_FLAGS,
  PLACE_FLAGS,
  placeFrom,
  printWarnings,
  projectFrom,
} from "./common.ts";
import { counterFrom, TOKEN_FLAG } from "./counter.ts";
import { FILE_FLAG, printerFrom } from "./printer.ts";
import { startProgress } from "./progress.ts";
import { failsUnread } from "./unread.ts";

const FORMATS = ["text", "json", "sarif", "github", "gitlab", "markdown", "html"] as const;

type Reporter = (display: Display, audit: AuditReport, options: { verbose: boolean }) => string;

const REPORTERS: Record<typeof FORMATS[number], () => Promise<Reporter>> = {
  text: () =>
    Promise.resolve((display, audit, options) => auditText(display, audit, options) + sinceLine(display, audit)),
  json: () => Promise.resolve(auditJson),
  sarif: async () => (await import("../report/sarif.ts")).auditSarif,
  github: async () => (await import("../report/github.ts")).auditGithub,
  gitlab: async () => (await import("../report/gitlab.ts")).auditGitlab,
  markdown: async () => (await import("../report/markdown/audit.ts")).auditMarkdown,
  html: async () => (await import("../report/html/page.ts")).auditHtml,
};

/** Builds the step that takes the known findings out of an audit. A bad ref fails here, before any work is done. */
async function narrowerFrom(
  project: Project,
  ref: string,
  flags: Values<typeof AGENT_FLAGS>,
): Promise<(audit: Audit, options: AuditOptions) => AuditReport> {
  const { openPast } = await import("../analysis/since/past.ts");
  const { newSince } = await import("../analysis/since/new_findings.ts");
  const past = await openPast(project, ref, namedAgents(flags).map(({ id }) => id));
  return (audit, options) => newSince(audit, past, options);
}

export const command: Command = defineCommand({
  usage: "[PATH]",
  description:
    "Finds what keeps rules from reaching the agents, in the whole project and your home, and says how to mend it.",
  maxOperands: 1,
  flags: {
    ...AGENT_FLAGS,
    "since": { type: "string", value: "REF", help: "only what is new since the merge base with REF" },
    "ci": { type: "boolean", help: "exit 1 on a Critical" },
    "fail-on": {
      type: "string",
      value: "LEVEL",
      choices: SEVERITIES,
      help: "exit 1 on this level or worse: critical, warning, fyi",
    },
    "verbose": { type: "boolean", short: "v", help: "show FYI findings too" },
    ...TOKEN_FLAG,
    ...PLACE_FLAGS,
    ...OUTPUT_FLAGS,
    "format": { type: "string", value: "FORMAT", choices: FORMATS, help: FORMATS.join(", ") },
    ...FILE_FLAG,
  },
  examples: [
    ["rulescope audit", "what is broken here"],
    ["rulescope audit --since origin/main --fail-on warning", "gate a branch on its new findings"],
    ["rulescope audit --format html --output report.html", "a report to look at"],
  ],
  needs: ({ output }) => output === undefined ? ["run"] : ["run", "write"],
  async run({ flags, operands, io }) {
    const format = formatFrom(flags);
    const place = placeFrom(io, flags, operands[0]);
    const project = await projectFrom(flags, place, {
      inSubfolders: true,
      whileWalking: (early) => early.start().comparison.groups,
    });
    const print = printerFrom(io, flags, place);
    const narrow = flags.since === undefined ? undefined : await narrowerFrom(project, flags.since, flags);

    const [counter, report] = await Promise.all([counterFrom(flags, io), REPORTERS[format]()]);
    const progress = startProgress(io, "auditing"), options = { counter, onProgress: progress.step };
    let audit = runAudit(project, options);
    try {
      if (narrow) audit = narrow(audit, options);
    } finally {
      progress.clear();
    }

    printWarnings(io, flags, place, audit.surfaces);
    print((display) => report(display, audit, flags));
    // These have no place for it, and would pass for a whole audit.
    if (["sarif", "gitlab", "html"].includes(format)) io.stderr.write(sinceLine(new Display(place, flags), audit));
    const gate = flags["fail-on"] ?? (flags.ci ? "critical" : undefined);
    if (gate && failsUnread(io, flags, place, audit.surfaces)) return 1;
    return gate && SEVERITIES.slice(0, SEVERITIES.indexOf(gate) + 1).some((severity) => audit.summary[severity] > 0)
      ? 1
      : 0;
  },
});
