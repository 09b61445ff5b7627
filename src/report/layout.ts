import { type Display, type Line, type Span, textOf } from "./display.ts";
import { widthOfCharacter } from "./character_width.ts";
import { widthOf } from "./width.ts";

export { widthOf };

function head(text: string, width: number): string {
  let kept = "", used = 0;
  for (const character of text) {
    if ((used += widthOfCharacter(character)) > width) break;
    kept += character;
  }
  return kept;
}

/** Shortens text to a width. A path keeps its end, which says most. */
export function truncate(display: Display, text: string, width: number, keep: "start" | "end" = "start"): string {
  const safe = display.safe(text).replaceAll("\t", " ");
  if (widthOf(safe) <= width) return safe;
  const mark = display.rich ? "…" : "...";
  const room = Math.max(width - mark.length, 0);
  const reverse = (part: string): string => [...part].reverse().join("");
  return keep === "start" ? head(safe, room) + mark : mark + reverse(head(reverse(safe), room));
}

export type Cell = Span | Line;

function spansOf(cell: Cell): Line {
  return typeof cell === "string" || "text" in cell ? [cell] : cell;
}

export function widthOfCell(display: Display, cell: Cell): number {
  return spansOf(cell).reduce((sum, span) => sum + widthOf(display.safe(textOf(span))), 0);
}

export interface ColumnOptions {
  indent?: number;
  /** A cell wider than this does not widen its column. */
  maxWidth?: number;
  rightAligned?: readonly number[];
}

/** Aligns rows of cells, two spaces apart. A row's last cell widens nothing. */
export function columns(display: Display, rows: readonly (readonly Cell[])[], options: ColumnOptions = {}): Line[] {
  const { indent = 0, maxWidth = Infinity, rightAligned = [] } = options;
  const measured = rows.map((row) => row.map((cell) => widthOfCell(display, cell)));
  const widths: number[] = [];
  for (const row of measured) {
    row.forEach((width, index) => {
      const counts = width <= maxWidth && (index < row.length - 1 || rightAligned.includes(index));
      widths[index] = Math.max(widths[index] ?? 0, counts ? width : 0);
    });
  }
  return rows.map((row, at) => [
    " ".repeat(indent),
    ...row.flatMap((cell, index) => {
      const padding = " ".repeat(Math.max(widths[index]! - measured[at]![index]!, 0));
      return rightAligned.includes(index) ? [padding, ...spansOf(cell), "  "] : [...spansOf(cell), `${padding}  `];
    }),
  ]);
}

/** Breaks text at spaces into pieces that fit a width. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(last) + 1 + widthOf(word) <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
