// The fixed words that several reports share.
import { formatCount } from "../formats/text.ts";
import type { Budget } from "../model/item.ts";
import { type Reason, REASONS } from "../model/reason.ts";
import type { Surface, Warning } from "../model/surface.ts";
import { type Display, type Line, styled } from "./display.ts";

const TAKES_BY: ReadonlySet<Reason["code"]> = new Set(["hidden", "duplicate", "imported", "excluded", "switched-off"]);

export function reasonWords(display: Display, { code, detail, by }: Reason): string {
  const source = by === undefined ? "" : TAKES_BY.has(code) ? ` by ${display.path(by)}` : ` (${display.path(by)})`;
  return `${REASONS[code].words}${source}${detail ? `: ${detail}` : ""}`;
}

export function limitWords({ limit, unit }: Budget): string {
  return `${formatCount(limit)} ${unit}`;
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
