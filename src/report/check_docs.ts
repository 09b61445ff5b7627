// `explain` and docs/checks.md say the same, because both are made from the checks themselves.
import type { Check, Example } from "../analysis/checks/check.ts";
import { markHidden } from "../formats/hidden_text.ts";
import { formatCount } from "../formats/text.ts";
import type { Severity } from "../model/finding.ts";
import { type Display, type Line, styled } from "./display.ts";
import { columns, wrap } from "./layout.ts";

const SEVERITY_NAMES: Record<Severity, string> = { critical: "Critical", warning: "Warning", fyi: "FYI" };

/** Each file's path, with its text indented below it. */
function exampleLines(example: Example): string[] {
  return Object.entries(example).flatMap(([path, text]) => {
    if (text.startsWith("-> ")) return [`${path} ${text.trim()}`];
    const shown = markHidden(text).replace(
      /\{pad:(\d+)\}/g,
      (_, size: string) => `(${formatCount(Number(size))} bytes of text)\n`,
    )
      .replace("\uFEFF", "(byte order mark)").trimEnd();
    return [path, ...shown === "" ? [] : shown.split("\n").map((line) => line && `    ${line}`)];
  });
}

export function explainText(display: Display, check: Check): string {
  const prose = (text: string): Line[] =>
    text.split(/\n\n/).flatMap((
      paragraph,
    ) => [...wrap(paragraph, Math.min(display.width, 100)).map((line) => [line]), []]);
  const example = (
    title: string,
    files: Example,
  ): Line[] => [[styled("bold", title)], ...exampleLines(files).map((line) => [`  ${line}`])];
  return display.text([
    [styled("bold", check.id), `  ${SEVERITY_NAMES[check.severity]}`],
    [],
    ...prose(check.summary),
    ...prose(check.explanation),
    ...prose(`To mend it: ${check.remedy}`),
    ...example("Before", check.before),
    [],
    ...example("After", check.after),
  ]);
}

export function checkListText(display: Display, checks: readonly Check[]): string {
  return display.text(
    columns(
      display,
      checks.map(({ id, severity, summary }) => [styled("bold", id), SEVERITY_NAMES[severity], summary]),
    ),
  );
}

export function checksJson(display: Display, checks: readonly Check[]): string {
  return display.json({
    version: 1,
    checks: checks.map(({ id, severity, summary, explanation, remedy, before, after }) => ({
      id,
      severity,
      summary,
      explanation,
      remedy,
      before,
      after,
    })),
  });
}

function checkMarkdown({ id, severity, summary, explanation, remedy, before, after }: Check): string {
  const example = (title: string, files: Example): string => {
    const lines = exampleLines(files);
    const fence = lines.some((line) => line.includes("```")) ? "````" : "```";
    return [`${title}:\n`, `${fence}text`, ...lines, fence].join("\n");
  };
  const parts = [`## ${id}`, `**${SEVERITY_NAMES[severity]}.** ${summary}`, explanation, `To mend it: ${remedy}`];
  return [...parts, example("Before", before), example("After", after)].join("\n\n");
}

export function checksMarkdown(checks: readonly Check[]): string {
  const rows = checks.map(({ id, severity, summary }) =>
    `| [\`${id}\`](#${id}) | ${SEVERITY_NAMES[severity]} | ${summary.replaceAll("|", "\\|")} |`
  );
  return [
    "<!-- Made from src/analysis/checks/ by `deno task generate`. -->",
    "# Checks",
    "`rulescope audit` runs these, and `rulescope explain CHECK` prints the same text. The level is the gravest that a check gives by default. " +
    "A finding drops to FYI when it is [declared intentional](configuration.md), when it affects only agents that the project does not use, " +
    "when its file lies in a retired part of the project or in a copy of a home, when it sets a workflow tool's file, or a rule that no file brings in yet, against the project, " +
    "or when it rests on behaviour that is assumed or unknown. [Accuracy](accuracy.md) says how often the Warnings are true.",
    ["| check | level | fires when |", "| --- | --- | --- |", ...rows].join("\n"),
    ...checks.map(checkMarkdown),
  ].join("\n\n") + "\n";
}
