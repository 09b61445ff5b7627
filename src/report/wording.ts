// The fixed words that several reports share.
import { formatCount } from "../formats/text.ts";
import type { Budget, ImportOutcome } from "../model/item.ts";
import { type Reason, REASONS } from "../model/reason.ts";
import type { Checked, Surface, Warning } from "../model/surface.ts";
import type { Evidence } from "../model/vocabulary.ts";
import { type Display, type Line, styled } from "./display.ts";

const TAKES_BY: ReadonlySet<Reason["code"]> = new Set(["hidden", "duplicate", "imported", "excluded", "switched-off"]);

export function reasonWords(display: Display, { code, detail, by }: Reason): string {
  const source = by === undefined ? "" : TAKES_BY.has(code) ? ` by ${display.path(by)}` : ` (${display.path(by)})`;
  return `${REASONS[code].words}${source}${detail ? `: ${detail}` : ""}`;
}

export function limitWords({ limit, unit }: Budget): string {
  return `${formatCount(limit)} ${unit}`;
}

/** Completes "the import ...". */
export const IMPORT_WORDS: Record<ImportOutcome, string> = {
  "expanded": "is expanded",
  "repeat": "is skipped, as the text is sent already",
  "missing": "names a file that does not exist",
  "refused-type": "names a type of file that the agent refuses",
  "untried-type": "names a type of file that the agent is not known to import",
  "too-deep": "is nested deeper than the agent follows",
  "out-of-bounds": "leaves the folder that the agent allows",
  "needs-approval": "leaves the start directory and awaits approval",
  "excluded": "names a file that is excluded",
  "unreadable": "names a file that rulescope did not read",
};

export function evidenceWords(evidence: Evidence, { version }: Checked): string {
  const words = { tested: "tested", source: "from its source", docs: "from its docs", assumed: "assumed" }[evidence];
  return version === undefined || evidence === "assumed" ? words : `${words}, ${version}`;
}

/** Each warning once, though several agents may raise it. */
export function distinctWarnings(surfaces: readonly Surface[]): Warning[] {
  const warnings = surfaces.flatMap((surface) => surface.warnings);
  return [...new Map(warnings.map((warning) => [`${warning.path}\0${warning.message}`, warning])).values()];
}

/** What goes to stderr beside a report. */
export function warningLines(display: Display, surfaces: readonly Surface[]): Line[] {
  return [
    ...distinctWarnings(surfaces).map((
      { path, line, message },
    ) => [styled("yellow", "warning: "), `${display.location(path, line)} ${message}`]),
    ...surfaces.flatMap(({ agent, notes }) => notes.map((note) => [styled("dim", `note: ${agent}: ${note}`)])),
  ];
}

export function warningsJson(display: Display, surfaces: readonly Surface[]): object[] {
  return surfaces.flatMap(({ agent, warnings }) =>
    warnings.map(({ code, path, line, message }) => ({ agent, code, path: display.path(path), line, message }))
  );
}
