import type { AuditReport } from "../../analysis/since/new_findings.ts";
import { formatCount } from "../../formats/text.ts";
import { plural } from "../../formats/words.ts";
import type { Finding } from "../../model/finding.ts";
import { summaryWords } from "../audit_text.ts";
import type { Display } from "../display.ts";
import { partLines } from "../finding_parts.ts";
import { SEVERITY_LABELS } from "../html/severity.ts";
import { baseWords, knownWords } from "../review/since_words.ts";
import { distinctWarnings } from "../wording.ts";
import { Comment } from "./comment.ts";
import { code, codeBlock, COMMENT_BYTES, prose } from "./inert.ts";

const OPEN_FINDINGS = 5;

function findingItem(display: Display, { severity, check, path, line, message, agents }: Finding): string {
  const whose = agents.length > 0 ? ` (${agents.join(", ")})` : "";
  const place = code(display, display.location(path, line));
  return `- **${SEVERITY_LABELS[severity]}** ${place} \`${check}\`${whose}: ${prose(display, message)}`;
}

function adviceBlock(display: Display, finding: Finding): string {
  const { path, line, quote, help, parts } = finding;
  const advice = `${code(display, display.location(path, line))} ${prose(display, help)}`;
  const lines = parts ? partLines(display, finding) : quote === undefined ? [] : [quote];
  return lines.length === 0 ? advice : `${advice}\n\n${codeBlock(display, "text", lines)}`;
}

export function auditMarkdown(
  display: Display,
  { findings, summary, surfaces, since }: AuditReport,
  { verbose, bytes = COMMENT_BYTES }: { verbose: boolean; bytes?: number },
): string {
  const shown = findings.filter(({ severity }) => verbose || severity !== "fyi");
  const items = (list: readonly Finding[]): string[] => list.map((finding) => findingItem(display, finding));
  const unread = distinctWarnings(surfaces)
    .map(({ path, message }) => `- ${code(display, display.path(path))} ${prose(display, message)}`);
  const counts = since && findings.length === 0
    ? "no new findings"
    : `${summaryWords(summary)}${since ? ", all new" : ""}`;
  return new Comment(bytes)
    .add(`### rulescope: ${counts}`)
    .add(since && `Since ${code(display, baseWords(since.base))}: ${knownWords(since)}.`)
    .list(undefined, items(shown), OPEN_FINDINGS)
    .fold("How to fix them", shown.map((finding) => adviceBlock(display, finding)), "\n\n")
    .fold(`${formatCount(since?.fixed.length ?? 0)} fixed`, items(since?.fixed ?? []), "\n")
    .fold(`${plural(unread.length, "path")} could not be read, so findings may be missing`, unread, "\n")
    .toString();
}
