// Tells the ways in which a change makes agents differ from those in which they differed already.

import type { Delivery, Difference, NumberedLine, Pair, Verdict } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import { isRuleText } from "../../model/item.ts";
import { type Kind, RULE_KINDS } from "../../model/vocabulary.ts";
import { placeOf } from "../compare/describe.ts";
import { compareEverywhere } from "../project/everywhere.ts";
import type { Project } from "../project/project.ts";
import type { Renames } from "./renames.ts";
import { linesAt } from "./texts.ts";

/** One difference between two agents. */
export interface Disagreement {
  a: string;
  b: string;
  difference: Difference;
}

export interface Agreement {
  project: Project;
  verdict: Verdict;
  /** Those that the verdict counts. */
  disagreements: Disagreement[];
}

export function disagreementsIn(pairs: readonly Pair[]): Disagreement[] {
  return pairs.flatMap(({ a, b, kinds, differences }) =>
    differences.filter(({ kind }) => kinds.includes(kind)).map((difference) => ({ a, b, difference }))
  );
}

/** A verdict names a whole file if what the other agent gets of it is in another file too. This keeps what it lacks. */
function narrowed(project: Project, start: string, disagreement: Disagreement): Disagreement[] {
  const { a, b, difference } = disagreement, { type, path, endLine } = difference;
  if (!type.startsWith("only_in") || endLine !== undefined || !isRuleText(difference)) return [disagreement];
  const [own, other] = (type === "only_in_a" ? [a, b] : [b, a])
    .map((agent) => project.side(project.adapters.find(({ id }) => id === agent)!, { cwd: start, touched: [] }));
  const document = own!.documentAt(own!.realPathOf(path));
  const lacking = document?.passages.filter(({ key }) => !other!.ruleIndex.has(key)) ?? [];
  if (!document || lacking.length === 0 || 2 * lacking.length > document.passages.length) return [disagreement];
  return Array.from(
    groupBy(lacking, ({ section }) => section).values(),
    (passages) => ({ a, b, difference: { ...difference, ...placeOf(document, passages) } }),
  );
}

export function agreementOf(project: Project, kinds?: readonly Kind[]): Agreement {
  const { verdict, folders } = compareEverywhere(project, kinds);
  const disagreements = folders.flatMap(({ start, pairs }) =>
    disagreementsIn(pairs).flatMap((disagreement) => narrowed(project, start, disagreement))
  );
  return { project, verdict, disagreements };
}

/** Text that one agent gets from one file, and another does not. */
interface Lack {
  /** The two agents, the one that has the text first. */
  agents: string;
  path: string;
  isWhole: boolean;
  sections: readonly string[];
  lines: string[];
  of: Disagreement;
}

function isAboutText({ difference: { type, kind } }: Disagreement): boolean {
  return RULE_KINDS.includes(kind) && type !== "different_load" && type !== "broken_reference";
}

function lacksOf({ project, disagreements }: Agreement, renames: Renames): Lack[] {
  const { workspace } = project.place;
  const prose = (lines: readonly NumberedLine[]): string[] =>
    lines.map(({ text }) => text.trim()).filter((text) => !/^#{1,6}\s/.test(text));
  return disagreements.filter(isAboutText).flatMap((of): Lack[] => {
    const { a, b, difference } = of, { type, endLine, sections, hunks } = difference;
    const lack = (side: "a" | "b", path: string, lines: readonly NumberedLine[]): Lack => ({
      agents: side === "a" ? `${a} ${b}` : `${b} ${a}`,
      path: renames.get(path) ?? path,
      isWhole: !hunks && endLine === undefined,
      sections,
      lines: prose(lines),
      of,
    });
    if (!hunks) {
      return [lack(type === "only_in_a" ? "a" : "b", difference.path, linesAt(workspace, undefined, difference))];
    }
    return (["a", "b"] as const).map((side) => lack(side, difference[side]!.path, hunks.flatMap((hunk) => hunk[side])))
      .filter(({ lines }) => lines.length > 0);
  });
}

/** An edit within what already differs is nothing new, and nor is such text in another place. More of it is. */
function newLacks(was: readonly Lack[], now: readonly Lack[]): Lack[] {
  const fileOf = ({ agents, path }: Lack): string => `${agents}\0${path}`;
  const lineCount = (lacks: readonly Lack[]): number => lacks.reduce((sum, { lines }) => sum + lines.length, 0);
  const knownLines = new Set(was.flatMap(({ agents, lines }) => lines.map((line) => `${agents}\0${line}`)));
  const earlier = groupBy(was, fileOf);
  return [...groupBy(now, fileOf)].flatMap(([file, lacks]) => {
    const known = earlier.get(file) ?? [];
    if (known.some(({ isWhole }) => isWhole)) return [];
    const hasGrown = known.length === 0 || lineCount(lacks) > lineCount(known);
    const knownSections = new Set(known.flatMap(({ sections }) => sections));
    return lacks.filter(({ agents, lines, sections }) => {
      const isMoved = lines.length > 0 && lines.every((line) => knownLines.has(`${agents}\0${line}`));
      return !isMoved && (hasGrown || !sections.every((title) => knownSections.has(title)));
    });
  });
}

/** For all but text. It is the same whichever agent of the pair comes first. */
function keyOf({ a, b, difference }: Disagreement, renames: Renames): string {
  const { type, kind, name, path, reference } = difference, today = (file: string): string => renames.get(file) ?? file;
  if (reference) return [reference.missingIn === "a" ? a : b, today(path), today(reference.target)].join("\0");
  if (type === "different_load") {
    const basis = (agent: string, { path, load }: Delivery): string => `${agent} ${load} ${today(path)}`;
    return [basis(a, difference.a!), basis(b, difference.b!)].sort().join("\0");
  }
  return [kind, name, ...type === "only_in_a" ? [a, b] : type === "only_in_b" ? [b, a] : [type, a, b].sort()].join(
    "\0",
  );
}

export function newDisagreements(was: Agreement, now: Agreement, renames: Renames): Disagreement[] {
  const inText = new Set(newLacks(lacksOf(was, renames), lacksOf(now, new Map())).map(({ of }) => of));
  const known = new Set(was.disagreements.filter((one) => !isAboutText(one)).map((one) => keyOf(one, renames)));
  return now.disagreements.filter((one) => isAboutText(one) ? inText.has(one) : !known.has(keyOf(one, new Map())));
}
