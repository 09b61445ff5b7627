import type { Audit } from "../analysis/audit/audit.ts";
import { plural } from "../formats/words.ts";
import type { Finding, Severity } from "../model/finding.ts";
import { groupBy } from "../model/group_by.ts";
import { isLive, restsOnRecentRule } from "../model/item.ts";
import type { Surface } from "../model/surface.ts";
import { type Display, type Line, type Style, styled } from "./display.ts";
import { partLines } from "./finding_parts.ts";
import { driftLines } from "./hunks.ts";
import { truncate, wrap } from "./layout.ts";

const LOOKS: Record<Severity, { label: string; style: Style }> = {
  critical: { label: "Critical", style: "red" },
  warning: { label: "Warning", style: "yellow" },
  fyi: { label: "FYI", style: "cyan" },
};
const QUOTE_WIDTH = 160;

/** With a column where the finding is about one key, import, link or phrase. */
export function findingLocation(display: Display, { path, line, endLine, column, range }: Finding): string {
  return range && column ? `${display.location(path, line)}:${column}` : display.location(path, line, endLine);
}

function findingLines(display: Display, finding: Finding, verbose: boolean): Line[] {
  const { severity, check, line, message, quote, agents, help, intentional, repair, drift } = finding;
  const paragraph = (label: string, text: string): Line[] =>
    (display.isTerminal ? wrap(display.safe(text), display.width - 2 - label.length) : [text])
      .map((part, index) => ["  ", styled("dim", index === 0 ? label : " ".repeat(label.length)), part]);
  const gutter = `  ${line} | `;
  const room = display.isTerminal ? display.width - gutter.length : QUOTE_WIDTH;
  return [
    [
      styled(LOOKS[severity].style, LOOKS[severity].label),
      "  ",
      styled("bold", check),
      `  ${findingLocation(display, finding)}`,
    ],
    ...paragraph("", message),
    ...drift
      ? driftLines(display, drift, 2, verbose)
      : quote === undefined
      ? []
      : [[styled("dim", gutter), truncate(display, quote, room)]],
    ...partLines(display, finding).flatMap((part) => paragraph("- ", part)),
    ...paragraph("agents: ", agents.join(", ")),
    ...intentional === undefined
      ? paragraph("help: ", repair ? `${help} (Try rulescope fix.)` : help)
      : paragraph("intentional: ", intentional),
    [],
  ];
}

export function summaryWords({ critical, warning, fyi }: Audit["summary"]): string {
  return `${critical} Critical, ${plural(warning, "Warning")}, ${fyi} FYI`;
}

/** One sentence for each recent version without which a file of the project does not load. */
function recentRuleWords(display: Display, { name, items }: Surface): string[] {
  const recent = items.filter((item) => item.scope === "project" && isLive(item) && restsOnRecentRule(item));
  return [...groupBy(recent, ({ since }) => since).values()].map(([first, ...others]) => {
    const files = display.path(first!.path) + (others.length > 0 ? ` and ${others.length} more` : "");
    return `${name} loads ${files} only since version ${first!.since} of ${first!.sinceDate}.`;
  });
}

export function auditText(
  display: Display,
  { findings, summary, surfaces }: Audit,
  { verbose }: { verbose: boolean },
): string {
  if (surfaces.length === 0 && findings.length === 0) {
    return display.text([[`No agent config found from ${display.start}, so there is nothing to audit.`]]);
  }
  const shown = findings.filter(({ severity }) => verbose || severity !== "fyi");
  const tone = summary.critical > 0 ? "red" : summary.warning > 0 ? "yellow" : "green";
  const hints = [
    ...surfaces.flatMap((surface) => recentRuleWords(display, surface)),
    ...shown.length < findings.length ? ["--verbose shows the FYI."] : [],
    ...shown.length > 0 ? [`rulescope explain ${shown[0]!.check} says more about a check.`] : [],
  ];
  return display.text([
    ...shown.flatMap((finding) => findingLines(display, finding, verbose)),
    ...hints.map((hint) => [styled("dim", hint)]),
    [
      styled(tone, summaryWords(summary)),
      surfaces.length === 0 ? "" : ` for ${surfaces.map(({ agent }) => agent).join(", ")}`,
    ],
  ]);
}
