import type { Comparison } from "../analysis/compare/comparison.ts";
import { type MatrixCell, matrixOf, type MatrixRow } from "../analysis/compare/matrix.ts";
import { plural } from "../formats/words.ts";
import { groupBy } from "../model/group_by.ts";
import { LOADS } from "../model/vocabulary.ts";
import { lookOf, LOOKS, markOf, MARKS } from "./cell_words.ts";
import { type Display, type Line, type Style, styled } from "./display.ts";
import { truncate, wrap } from "./layout.ts";
import { allowanceWords, noteLines, ONE_FOLDER, overviewLines, verdictLine } from "./overview.ts";
import { type LabelledRow, labelRows, rollUp } from "./roll_up.ts";
import { manyToolLines } from "./tools.ts";
import { widthOf } from "./width.ts";

const MAX_ROWS = 40;
const MIN_LABEL_WIDTH = 30;

const STYLES: Partial<Record<keyof typeof LOOKS, Style>> = {
  "always-on": "green",
  "path-scoped": "cyan",
  "skill-gated": "blue",
  "manual": "magenta",
  "never": "red",
  "variant": "yellow",
  "part": "yellow",
};

/** Agents with the same rules and the same cells. `at` is the place of the first among the sides. */
interface Column {
  /** The number of its rule set, with a letter where the agents of that set read different files. */
  number: string;
  agents: string[];
  at: number;
}

function columnsOf({ groups, sides }: Comparison, rows: readonly MatrixRow[]): Column[] {
  return groups.flatMap((group, index) => {
    const alike = [
      ...groupBy(group, (side) => rows.map(({ cells }) => cellText(cells[sides.indexOf(side)]!, true)).join()).values(),
    ];
    return alike.map((its, at) => ({
      number: `${index + 1}${alike.length > 1 ? String.fromCharCode(97 + at) : ""}`,
      agents: its.map(({ surface }) => surface.agent),
      at: sides.indexOf(its[0]!),
    }));
  });
}

function cellText(cell: MatrixCell, spellsOut: boolean): string {
  return LOOKS[lookOf(cell)][spellsOut ? "word" : "letter"] + markOf(cell);
}

/** Cells are words where they fit, and letters where they do not. */
interface Shape {
  headers: string[];
  labelWidth: number;
  widths: number[];
  spellsOut: boolean;
}

function shapeOf(display: Display, rows: readonly LabelledRow[], columns: readonly Column[]): Shape {
  const longest = rows.reduce((most, { label }) => Math.max(most, widthOf(display.safe(label))), 6);
  const [words, letters] = [true, false].map((spellsOut): Shape => {
    const headers = columns.map(({ number, agents: [first, ...more] }) =>
      !spellsOut ? number : more.length > 0 ? `${first} +${more.length}` : first!
    );
    const widths = columns.map(({ at }, index) =>
      Math.max(headers[index]!.length, ...new Set(rows.map(({ cells }) => cellText(cells[at]!, spellsOut).length))) +
      (spellsOut ? 2 : 1)
    );
    const room = display.width - 4 - widths.reduce((sum, width) => sum + width, 0);
    return { headers, widths, spellsOut, labelWidth: Math.min(longest, spellsOut ? room : Math.max(room, 12)) };
  });
  return words!.labelWidth >= Math.min(longest, MIN_LABEL_WIDTH) ? words! : letters!;
}

function rowLine(display: Display, { label, cells }: LabelledRow, columns: readonly Column[], shape: Shape): Line {
  const shown = truncate(display, label, shape.labelWidth, "end");
  return [
    `    ${shown}${" ".repeat(shape.labelWidth - widthOf(shown))}`,
    ...columns.map(({ at }, index) => {
      const gap = shape.spellsOut ? "  " : " ";
      return styled(
        STYLES[lookOf(cells[at]!)] ?? "dim",
        (gap + cellText(cells[at]!, shape.spellsOut)).padEnd(shape.widths[index]!),
      );
    }),
  ];
}

function legend(display: Display, rows: readonly LabelledRow[], { spellsOut }: Shape): Line[] {
  const cells = rows.flatMap((row) => row.cells), used = new Set<string>([...cells.map(lookOf), ...cells.map(markOf)]);
  const entries = [
    ...Object.entries(LOOKS).filter(([look]) => used.has(look)).map(([look, { word, letter, meaning }]) =>
      spellsOut
        ? `${word}: ${meaning}`
        : `${letter} ${look !== "never" && LOADS.some((load) => load === look) ? word : meaning}`
    ),
    ...Object.entries(MARKS).filter(([mark]) => used.has(mark)).map(([mark, words]) => `${mark} after it: ${words}`),
  ];
  // An entry is not broken.
  return wrap(entries.map((entry) => entry.replaceAll(" ", "\0")).join("; "), display.width - 2)
    .map((line) => [styled("dim", `  ${line.replaceAll("\0", " ")}`)]);
}

function tableLines(
  display: Display,
  all: readonly LabelledRow[],
  columns: readonly Column[],
  verbose: boolean,
): Line[] {
  const rows = verbose ? all : rollUp(display, all).slice(0, MAX_ROWS);
  if (rows.length === 0) return [];
  const shape = shapeOf(display, rows, columns), gap = shape.spellsOut ? "  " : " ";
  const headers = shape.headers.map((header, index) => (gap + header).padEnd(shape.widths[index]!)).join("");
  const body = [...groupBy(rows, ({ scope }) => scope)].flatMap(([scope, inScope]): Line[] => [
    [styled("bold", `  ${scope}`.padEnd(shape.labelWidth + 4) + headers)],
    ...inScope.map((row) => rowLine(display, row, columns, shape)),
  ]);
  const left = all.length - rows.reduce((sum, { count }) => sum + count, 0);
  const rest = left > 0 ? `${plural(left, "more file")} not shown` : "Files that load alike share a row";
  const hint = rows.length < all.length ? [[styled("dim", `  ${rest}; --verbose lists all ${all.length}.`)]] : [];
  return [[], ...body, [], ...legend(display, rows, shape), ...hint];
}

/** The many-agent view: the groups that get the same rules, what matters most, then a row for each file that differs. */
export function matrixText(display: Display, comparison: Comparison, { verbose }: { verbose: boolean }): string {
  const { sides, surfaces, pairs, groups, verdict } = comparison;
  const rows = labelRows(display, matrixOf(comparison)), columns = columnsOf(comparison, rows);
  const tools = manyToolLines(display, comparison, verbose);
  const title = `${surfaces.length} agents, ${plural(groups.length, "rule set")}`;
  const start = truncate(display, display.start, Math.max(display.width - title.length - 15, 10), "end");
  const apart = pairs.find((pair) => pair.verdict === verdict && verdict !== "same");
  const rules = new Set(rows.map(({ rule }) => rule)).size;
  return display.text([
    [styled("bold", title), styled("dim", `  (started in ${start})`)],
    ...columns.flatMap(({ number, agents }) =>
      wrap(agents.join(", "), display.width - 6)
        .map((line, at) => [styled("bold", (at === 0 ? number : "").padStart(4)), `  ${line}`])
    ),
    [],
    ...overviewLines(display, sides, pairs),
    ...tableLines(display, rows, columns, verbose),
    ...tools.length > 0 ? [[], ...tools] : [],
    [],
    ...noteLines(surfaces, pairs),
    ...apart ? [[styled("dim", `  For details: rulescope diff --a ${apart.a} --b ${apart.b}, or why FILE`)]] : [],
    ONE_FOLDER,
    verdictLine(verdict, `the ${surfaces.length} agents`, [
      ...verdict === "different" && rules > 0 ? [plural(rules, "rule differs", "rules differ")] : [],
      ...allowanceWords(pairs),
    ]),
  ], true);
}
