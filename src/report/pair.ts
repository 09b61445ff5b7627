import type { Comparison } from "../analysis/compare/comparison.ts";
import { limitWords, reasonWords } from "../analysis/wording.ts";
import { plural } from "../formats/words.ts";
import type { Delivery, Difference, DifferenceType, Pair } from "../model/difference.ts";
import { RULE_KINDS, SCOPES } from "../model/vocabulary.ts";
import { type Display, type Line, styled } from "./display.ts";
import { hunkLines } from "./hunks.ts";
import { type Cell, columns, truncate } from "./layout.ts";
import { allowanceWords, noteLines, ONE_FOLDER, overviewLines, verdictLine } from "./overview.ts";
import { pairToolLines } from "./tools.ts";

const MAX_SECTIONS = 3;

function titleOf({ a, b }: Pair, type: DifferenceType): string {
  return {
    only_in_a: `only in ${a}`,
    only_in_b: `only in ${b}`,
    different_load: "same rule, different load",
    different_content: "same rule, different content",
    broken_reference: "broken references",
  }[type];
}

function sectionWords(display: Display, sections: readonly string[]): string {
  const named = sections.slice(0, MAX_SECTIONS).map((title) => `"${truncate(display, title, 40)}"`).join(", ");
  return sections.length > MAX_SECTIONS ? `${named} and ${sections.length - MAX_SECTIONS} more` : named;
}

/** Why the other agent goes without, if that is known. */
export function causeWords(display: Display, pair: Pair, { type, cause }: Difference): string | undefined {
  const other = type === "only_in_a" ? pair.b : pair.a;
  switch (cause?.type) {
    case "cut":
      return `${other} stops reading at ${limitWords(cause.budget)}`;
    case "passed-over":
      return `${other}: ${reasonWords(display.path, cause.reason)}`;
    case "unexpanded-import":
      return `${other} does not expand the import at ${display.location(cause.path, cause.line)}`;
    default:
      return undefined;
  }
}

function loadWords({ load, globs }: Delivery): string {
  return load === "path-scoped" && globs?.length
    ? `${load} (${globs.slice(0, 4).join(", ")}${globs.length > 4 ? ", ..." : ""})`
    : load;
}

function subjectOf(display: Display, { path, line, endLine, sections }: Difference): Line {
  if (endLine === undefined) return [display.path(path)];
  return [display.location(path, line, endLine), sections.length > 0 ? `  ${sectionWords(display, sections)}` : ""];
}

function rowOf(display: Display, pair: Pair, difference: Difference): Cell[] {
  const { type, a, b, reference, path, line, certain } = difference;
  const row = (subject: Cell, ...remarks: (string | undefined)[]): Cell[] => {
    const said = [...remarks, certain ? undefined : "(not certain)"].filter(Boolean).join("  ");
    return said ? [subject, styled("dim", said)] : [subject];
  };
  if (reference) {
    const [has, lacks] = reference.missingIn === "a" ? [pair.b, pair.a] : [pair.a, pair.b];
    return row(`${display.location(path, line)} -> ${reference.written}`, `loads in ${has}, not in ${lacks}`);
  }
  if (!a || !b) return row(subjectOf(display, difference), causeWords(display, pair, difference));
  if (type === "different_load") {
    return row(subjectOf(display, difference), `${pair.a}: ${loadWords(a)}`, `${pair.b}: ${loadWords(b)}`);
  }
  return row([display.location(a.path, a.line), styled("dim", "  vs  "), display.location(b.path, b.line)]);
}

function groupLines(display: Display, pair: Pair, group: readonly Difference[], verbose: boolean): Line[] {
  const rows = columns(display, group.map((difference) => rowOf(display, pair, difference)), {
    indent: 6,
    maxWidth: 56,
  });
  return [
    ["    ", styled("yellow", `${titleOf(pair, group[0]!.type)} (${group.length})`)],
    ...group.flatMap((
      { hunks },
      index,
    ) => [rows[index]!, ...hunkLines(display, hunks ?? [], { labels: pair, indent: 8, verbose })]),
  ];
}

function intentionalLines(display: Display, { intentional }: Pair, verbose: boolean): Line[] {
  if (intentional.length === 0) return [];
  const rows = verbose
    ? intentional.map((difference) => [subjectOf(display, difference), styled("dim", difference.intentional!)])
    : [];
  const heading = `  ${plural(intentional.length, "difference is", "differences are")} declared intentional${
    verbose ? "" : "; --verbose lists them"
  }`;
  return [[styled("dim", heading)], ...columns(display, rows, { indent: 4 })];
}

function tally(pair: Pair): string[] {
  const count = (type: DifferenceType): number =>
    pair.differences.filter((difference) => difference.type === type && pair.kinds.includes(difference.kind)).length;
  const parts: [number, string][] = [
    [count("only_in_a"), `${count("only_in_a")} only in ${pair.a}`],
    [count("only_in_b"), `${count("only_in_b")} only in ${pair.b}`],
    [count("different_load"), plural(count("different_load"), "loads differently", "load differently")],
    [count("different_content"), plural(count("different_content"), "differs in content", "differ in content")],
    [count("broken_reference"), plural(count("broken_reference"), "broken reference")],
  ];
  return parts.filter(([size]) => size > 0).map(([, words]) => words);
}

/** The differences between two agents, scope by scope, and the verdict. */
export function pairLines(display: Display, { sides, surfaces, pairs }: Comparison, { verbose = false } = {}): Line[] {
  const pair = pairs[0]!;
  const body = SCOPES.flatMap((scope) => {
    const inScope = pair.differences.filter((difference) =>
      difference.scope === scope && RULE_KINDS.includes(difference.kind)
    );
    const groups = [...new Set(inScope.map(({ type }) => type))].map((type) =>
      inScope.filter((entry) => entry.type === type)
    );
    if (groups.length === 0) return [];
    return [["  ", styled("bold", scope)], ...groups.flatMap((group) => groupLines(display, pair, group, verbose))];
  });
  const heading = [styled("bold", `${pair.a}  vs  ${pair.b}`), styled("dim", `  (started in ${display.start})`)];
  const facts = [...pair.verdict === "different" ? tally(pair) : [], ...allowanceWords(pairs)];
  return [
    heading,
    ...overviewLines(display, sides, pairs),
    ONE_FOLDER,
    ...body,
    ...pairToolLines(display, pair, verbose),
    ...intentionalLines(display, pair, verbose),
    ...noteLines(surfaces, pairs),
    verdictLine(pair.verdict, `${pair.a} and ${pair.b}`, facts),
  ];
}
