import { causesIn } from "../analysis/compare/causes.ts";
import type { Comparison } from "../analysis/compare/comparison.ts";
import type { Side } from "../analysis/compare/side.ts";
import type { Everywhere, FolderVerdict } from "../analysis/project/everywhere.ts";
import { inWords, plural } from "../formats/words.ts";
import type { Difference } from "../model/difference.ts";
import { RULE_KINDS } from "../model/vocabulary.ts";
import { type Display, type Line, styled } from "./display.ts";
import { allowanceWords, causeSentence, noteLines, overviewLines, verdictLine } from "./overview.ts";

const MAX_FOLDERS = 20;
const MAX_CAUSES = 5;

function folderLines(
  display: Display,
  sides: readonly Side[],
  { start, pairs, verdict }: FolderVerdict,
  verbose: boolean,
): Line[] {
  const agents = sides.map(({ surface }) => surface.agent);
  const counted = pairs.flatMap(({ differences, kinds }) => differences.filter(({ kind }) => kinds.includes(kind)));
  const named = (
    differences: readonly Difference[],
    words: string,
  ): string[] => [
    ...new Set(
      differences.map(({ kind, name, path }) =>
        `${RULE_KINDS.includes(kind) ? display.path(path) : `the ${kind} ${name}`} ${words}`
      ),
    ),
  ];
  const sentences = [
    ...causesIn(sides, pairs).map((cause) => causeSentence(display, cause, agents)),
    ...named(counted.filter(({ certain, kind }) => certain && !RULE_KINDS.includes(kind)), "differs"),
    ...named(counted.filter(({ certain }) => !certain && (verbose || verdict === "unknown")), "may differ"),
  ];
  if (sentences.length === 0) return [];
  const shown = verbose ? sentences : sentences.slice(0, MAX_CAUSES), more = sentences.length - shown.length;
  return [
    ["  ", styled("bold", `from ${display.path(start) === "." ? "the root" : `${display.path(start)}/`}`)],
    ...shown.map((sentence) => [`    - ${sentence}`]),
    ...more > 0 ? [[styled("dim", `    and ${more} more; --verbose lists all`)]] : [],
  ];
}

/** Each cause once, under the outermost folder from which it shows. `atRoot` has the agents as they start at the root. */
export function everywhereText(display: Display, result: Everywhere, atRoot: Comparison, verbose: boolean): string {
  const { sides, surfaces } = atRoot, { folders, pairs, verdict } = result;
  const blocks = folders.map((folder) => ({ start: folder.start, lines: folderLines(display, sides, folder, verbose) }))
    .filter(({ lines }) => lines.length > 0);
  const shown = verbose ? blocks : blocks.slice(0, MAX_FOLDERS), more = blocks.length - shown.length;
  const agents = surfaces.map(({ agent }) => agent), first = blocks[0] && display.path(blocks[0].start);
  return display.text([
    [styled("bold", agents.join(", ")), styled("dim", ` (${plural(folders.length, "folder")} of ${display.root})`)],
    ...overviewLines(display, sides, pairs),
    ...shown.length > 0 ? [[], ...shown.flatMap(({ lines }) => lines)] : [],
    ...more > 0 ? [[styled("dim", `  and ${plural(more, "more folder")}; --verbose lists all`)]] : [],
    [],
    ...noteLines(surfaces.map((one) => ({ ...one, awaitsTrust: result.awaitingTrust.includes(one.agent) })), pairs),
    ...first ? [[styled("dim", `  For the details of one folder: rulescope diff ${first === "." ? "" : first}`)]] : [],
    verdictLine(verdict, agents.length === 2 ? inWords(agents) : `the ${agents.length} agents`, [
      "seen from every folder",
      ...allowanceWords(pairs),
    ]),
  ], true);
}
