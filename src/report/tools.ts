// The part of a diff that stands below the rules: MCP servers, hooks, subagents and commands.
import type { Comparison } from "../analysis/compare/comparison.ts";
import { plainName } from "../analysis/compare/tools.ts";
import { reasonWords } from "../analysis/wording.ts";
import { inWords } from "../formats/words.ts";
import type { Difference, Pair } from "../model/difference.ts";
import { groupBy } from "../model/group_by.ts";
import { type Kind, RULE_KINDS } from "../model/vocabulary.ts";
import { type Display, type Line, styled } from "./display.ts";
import { columns, truncate } from "./layout.ts";

const TITLES: Partial<Record<Kind, string>> = {
  mcp: "MCP servers",
  hook: "hooks",
  subagent: "subagents",
  command: "commands",
  permission: "closed paths",
};
const MAX_ROWS = 10;

function toolDifferences({ differences }: Pair): Difference[] {
  return differences.filter(({ kind }) => !RULE_KINDS.includes(kind));
}

function kindLines(kind: Kind, counted: readonly Kind[], rows: readonly Line[], verbose: boolean): Line[] {
  const shown = verbose ? rows : rows.slice(0, MAX_ROWS);
  const note = counted.includes(kind) ? "" : `  not in the verdict; --kind ${kind} counts them`;
  const rest = shown.length < rows.length
    ? [[styled("dim", `    ${rows.length - shown.length} more; --verbose lists all`)]]
    : [];
  return [["  ", styled("bold", `${TITLES[kind]} (${rows.length})`), styled("dim", note)], ...shown, ...rest];
}

/** Names the agents that have it or those that do not, whichever are fewer. */
function holderWords(kind: string, agents: readonly string[], all: readonly string[] = []): string {
  const lacking = all.filter((agent) => !agents.includes(agent));
  if (lacking.length > 0 && lacking.length < agents.length) {
    return `${kind === "permission" ? "open to" : "missing in"} ${lacking.join(", ")}`;
  }
  return `${kind === "permission" ? "closed only to" : "only in"} ${agents.join(", ")}`;
}

function argumentWords(pair: Pick<Pair, "a" | "b">, differing: NonNullable<Difference["arguments"]>): string {
  return (["a", "b"] as const).map((side) => `${pair[side]}: ${differing[side].join(" ") || "none"}`).join(", ");
}

function pairRow(
  display: Display,
  pair: Pair,
  { type, kind, name, path, line, fields = [], arguments: differing, cause, certain }: Difference,
): Line {
  const [has, lacks] = type === "only_in_a" ? [pair.a, pair.b] : [pair.b, pair.a];
  const what = type === "different_content" ? `differs in ${inWords(fields)}` : holderWords(kind, [has]);
  const why = cause?.type === "passed-over" ? `  ${lacks}: ${reasonWords(display.path, cause.reason)}` : "";
  const shown = differing ? `  ${argumentWords(pair, differing)}` : "";
  return [
    name,
    what,
    styled(
      "dim",
      display.location(path, line > 1 ? line : undefined) + shown + why + (certain ? "" : "  (not certain)"),
    ),
  ];
}

export function pairToolLines(display: Display, pair: Pair, verbose: boolean): Line[] {
  return [...groupBy(toolDifferences(pair), ({ kind }) => kind)].flatMap(([kind, differences]) => {
    const rows = columns(display, differences.map((difference) => pairRow(display, pair, difference)), {
      indent: 4,
      maxWidth: 40,
    });
    return kindLines(kind, pair.kinds, rows, verbose);
  });
}

/** For many agents: each thing that differs, with the agents that have it. */
export function manyToolLines(display: Display, comparison: Comparison, verbose: boolean): Line[] {
  const agents = comparison.surfaces.map(({ agent }) => agent);
  const found = comparison.toolPairs.flatMap((pair) => pair.differences.map((difference) => ({ pair, ...difference })));
  return Object.keys(TITLES).flatMap((kind) => {
    const byName = groupBy(found.filter((difference) => difference.kind === kind), plainName);
    const rows = Array.from(byName.values(), (differences) => {
      const { name } = differences[0]!;
      const holders = new Set(
        differences.flatMap(({ type, pair }) =>
          ({ only_in_a: [pair.a], only_in_b: [pair.b] })[type as string] ?? [pair.a, pair.b]
        ),
      );
      const fields = [...new Set(differences.flatMap((difference) => difference.fields ?? []))];
      const isPartial = differences.some(({ type }) => type !== "different_content");
      const facts = [
        ...isPartial ? [holderWords(kind, agents.filter((agent) => holders.has(agent)), agents)] : [],
        ...fields.length > 0 ? [`differs in ${inWords(fields)}`] : [],
        ...differences.flatMap(({ pair, arguments: differing }) => differing ? argumentWords(pair, differing) : [])
          .slice(0, 1),
      ].join("; ");
      return verbose ? [name, facts] : [truncate(display, name, 28), facts];
    });
    return rows.length > 0
      ? kindLines(kind as Kind, comparison.kinds, columns(display, rows, { indent: 4 }), verbose)
      : [];
  });
}
