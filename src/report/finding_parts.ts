import type { Finding } from "../model/finding.ts";
import type { Display } from "./display.ts";

const MAX_PARTS = 8;

/** A line for each of the first places that a finding stands for. They are not yet made safe. */
export function partLines(display: Display, { parts = [] }: Finding): string[] {
  const lines = parts.slice(0, MAX_PARTS).map(({ path, line, message }) =>
    `${display.location(path, line)} ${message}`
  );
  return parts.length > MAX_PARTS ? [...lines, `and ${parts.length - MAX_PARTS} more, which --json lists`] : lines;
}
