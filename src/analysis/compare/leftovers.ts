// Pairs the passages that match nothing, to tell a reworded rule from two unrelated ones.
import { ENTRY_STEMS } from "../../agents/names.ts";
import type { Difference, Hunk } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import { basename } from "../../workspace/paths.ts";
import { oncePer } from "../checks/shared/once.ts";
import { differentContent, hunkOf, type View } from "./describe.ts";
import type { Document } from "./document.ts";
import { shareOutline } from "./headings.ts";
import type { Match } from "./match.ts";
import { type Passage, type Section, weightOf } from "./passages.ts";
import type { Side } from "./side.ts";
import { pairBySimilarity, similarity, wordsOf } from "./similarity.ts";

/** The passages of a document that have no counterpart at all. */
export interface Leftover {
  match: Match;
  passages: Passage[];
}

/** The unmatched passages of one section. */
interface Stretch {
  document: Document;
  section: Section;
  passages: Passage[];
}

/** How alike the words must be: with a name or heading in common, and with nothing else to go on. */
export const ALIKE_WHEN_NAMED = 0.5;
const ALIKE_UNAIDED = 0.7;
const GENERIC_NAME = new RegExp(`^(?:rule|skill|readme|index|${ENTRY_STEMS})$`, "i");

/** A file is compared for many pairs of agents, and from many folders. */
const wordsIn = oncePer<readonly Passage[], ReadonlySet<string>>(wordsOf);

/** `go` for `go.md`, `go.instructions.md` and `go/RULE.mdc`. */
export function ruleName({ source }: Document): string {
  const name = basename(source.path).toLowerCase().replace(/(?:\.instructions)?\.\w+$/, "");
  return GENERIC_NAME.test(name) ? source.path.split("/").at(-2)!.toLowerCase() : name;
}

/** The other side's document that shares at least half of the smaller one's text. */
function copyOf({ document, found }: Match): Document | undefined {
  if (found.size === 0) return undefined;
  const shared = new Map<Document, number>();
  found.forEach((holdings, { key }) => {
    const other = holdings[0]!.document;
    shared.set(other, (shared.get(other) ?? 0) + key.length);
  });
  let best: Document | undefined, most = 0;
  shared.forEach((weight, other) => {
    if (weight > most) best = other, most = weight;
  });
  return most * 2 >= Math.min(weightOf(document.passages), weightOf(best!.passages)) ? best : undefined;
}

/** Which documents of side a are copies of which of side b. */
function findCopies(matchesA: readonly Match[], matchesB: readonly Match[]): Map<Document, Document> {
  const copies = new Map<Document, Document>();
  for (const match of matchesB) {
    const copy = copyOf(match);
    if (copy) copies.set(copy, match.document);
  }
  const byName = groupBy(matchesB.filter(({ missing }) => missing.length > 0), ({ document }) => ruleName(document));
  const entryFiles = matchesB.filter(({ document, missing }) =>
    missing.length > 0 && document.item.kind === "instructions"
  )
    .slice(0, 8).map(({ document }) => document);
  for (const match of matchesA) {
    const { document } = match;
    const sameName = match.missing.length === 0 ? undefined : byName.get(ruleName(document))?.slice(0, 8)
      .find((other) => similarity(wordsIn(document.passages), wordsIn(other.document.passages)) >= ALIKE_WHEN_NAMED);
    const sameOutline = (): Document | undefined =>
      match.missing.length === 0 || document.item.kind !== "instructions" ? undefined : entryFiles
        .find((other) => shareOutline(document.passages, other.passages));
    const copy = copyOf(match) ?? sameName?.document ?? sameOutline();
    if (copy) copies.set(document, copy);
  }
  return copies;
}

function stretchesOf(matches: readonly Match[], other: Side): Stretch[] {
  return matches.flatMap(({ document, missing }) => {
    const reworded = missing.filter(({ key }) => !other.lostIndex.has(key));
    return Array.from(
      groupBy(reworded, ({ section }) => section),
      ([section, passages]) => ({ document, section, passages }),
    );
  });
}

/** Gives the words of a stretch's whole section. Each document is parted, and each section read, once. */
function sectionWordsReader(): (stretch: Stretch) => Set<string> {
  const sections = new Map<Document, Map<Section, Passage[]>>();
  const words = new Map<Stretch, Set<string>>();
  return (stretch) => {
    const { document, section } = stretch;
    if (!sections.has(document)) sections.set(document, groupBy(document.passages, (passage) => passage.section));
    if (!words.has(stretch)) words.set(stretch, wordsOf(sections.get(document)!.get(section)!));
    return words.get(stretch)!;
  };
}

function pairStretches(left: Stretch[], right: Stretch[], copies: Map<Document, Document>): [Stretch, Stretch][] {
  if (left.length === 0 || right.length === 0) return [];
  const pairs: [Stretch, Stretch][] = [];
  const taken = new Set<Stretch>();
  const free = (stretch: Stretch): boolean => !taken.has(stretch);
  const take = (a: Stretch, b: Stretch | undefined): void => {
    if (b) pairs.push([a, b]), taken.add(a).add(b);
  };
  // Reversed, so that same-named items come off the end in their order.
  const inDocument = new Map(
    Array.from(
      groupBy(right, ({ document }) => document),
      ([document, its]) => [document, groupBy(its.reverse(), ({ section }) => section.key)],
    ),
  );
  for (const a of left) {
    const copy = copies.get(a.document);
    take(a, copy && inDocument.get(copy)?.get(a.section.key)?.pop());
  }
  const sectionWords = sectionWordsReader();
  const byHeading = groupBy(right.filter(free), ({ section }) => section.key);
  for (const a of left.filter((stretch) => free(stretch) && stretch.section.key !== "")) {
    const rivals = byHeading.get(a.section.key)?.slice(0, 8) ?? [];
    take(a, rivals.find((b) => free(b) && similarity(sectionWords(a), sectionWords(b)) >= ALIKE_WHEN_NAMED));
  }
  return [
    ...pairs,
    ...pairBySimilarity(left.filter(free), right.filter(free), ({ passages }) => wordsOf(passages), ALIKE_UNAIDED),
  ];
}

const headingsIn = oncePer(({ passages }: Document) => new Set(passages.map(({ section }) => section.key)));

/** Headings that differ above the same text, such as "Always" and "Never". */
function renamedHeadings({ document, found }: Match, copy: Document): Hunk[] {
  const renamed = new Map<Section, Section>();
  found.forEach((holdings, { section }) => {
    const other = holdings.find((holding) => holding.document === copy)?.passage.section;
    if (!other?.key || !section.key || other.key === section.key) return;
    if (!headingsIn(copy).has(section.key) && !headingsIn(document).has(other.key)) renamed.set(section, other);
  });
  return Array.from(renamed, ([a, b]) => hunkOf(a.title, [document, [a]], [copy, [b]]));
}

/** Finds the copies that differ, and hands back what is left of each side. */
export function pairLeftovers(
  view: View,
  matchesA: readonly Match[],
  matchesB: readonly Match[],
): { differences: Difference[]; leftovers: Record<"a" | "b", Leftover[]> } {
  const copies = findCopies(matchesA, matchesB);
  // Where only one side has text of its own, that text can only be an addition to a copy.
  const isMutual = [matchesA, matchesB].every((matches) => matches.some(({ missing }) => missing.length > 0));
  const copied = new Set(isMutual ? [] : [...copies.keys(), ...copies.values()]);
  const mayPair = ({ document, missing }: Match): boolean => missing.length > 0 && (isMutual || copied.has(document));
  const left = stretchesOf(matchesA.filter(mayPair), view.other),
    right = stretchesOf(matchesB.filter(mayPair), view.own);
  const hunks = new Map<Document, Map<Document, Hunk[]>>();
  // Agents that read one file share its passages, so each side keeps its own record.
  const explained = { a: new Set<Passage>(), b: new Set<Passage>() };
  const record = (a: Document, b: Document, hunk: Hunk): void => {
    const byCopy = hunks.get(a) ?? new Map<Document, Hunk[]>();
    const its = byCopy.get(b) ?? [];
    its.push(hunk);
    hunks.set(a, byCopy.set(b, its));
  };
  const explain = (a: Document, b: Document, section: Section, passagesA: Passage[], passagesB: Passage[]): void => {
    record(a, b, hunkOf(section.key && section.title, [a, passagesA], [b, passagesB]));
    for (const passage of passagesA) explained.a.add(passage);
    for (const passage of passagesB) explained.b.add(passage);
  };
  for (const [a, b] of pairStretches(left, right, copies)) {
    explain(a.document, b.document, a.section, a.passages, b.passages);
  }

  // A line added to one copy of a rule file is drift in that rule. In an entry file it is a rule of its own.
  const [inLeft, inRight] = [groupBy(left, ({ document }) => document), groupBy(right, ({ document }) => document)];
  for (const [a, b] of left.length + right.length > 0 ? copies : []) {
    const isOneFile = a.source.realPath === b.source.realPath && a.source.text === b.source.text;
    if (a.item.kind === "instructions" || b.item.kind === "instructions" || isOneFile) continue;
    for (const { section, passages } of inLeft.get(a) ?? []) {
      if (!explained.a.has(passages[0]!)) explain(a, b, section, passages, []);
    }
    for (const { section, passages } of inRight.get(b) ?? []) {
      if (!explained.b.has(passages[0]!)) explain(a, b, section, [], passages);
    }
  }
  for (const match of matchesA) {
    const copy = copies.get(match.document);
    if (copy) { for (const hunk of renamedHeadings(match, copy)) record(match.document, copy, hunk); }
  }

  const rest = (matches: readonly Match[], done: Set<Passage>): Leftover[] =>
    matches.map((match) => ({ match, passages: match.missing.filter((passage) => !done.has(passage)) }));
  return {
    differences: [...hunks].flatMap(([a, byCopy]) =>
      Array.from(byCopy, ([b, its]) => differentContent(view, a, b, its))
    ),
    leftovers: { a: rest(matchesA, explained.a), b: rest(matchesB, explained.b) },
  };
}
