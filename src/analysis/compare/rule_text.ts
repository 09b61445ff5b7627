// Compares instructions and rules by their passages, wherever each agent gets them from.
import type { Difference } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import { LOADS } from "../../model/vocabulary.ts";
import { approximated, standInForReach } from "./approximation.ts";
import { differentContent, differentLoad, hunkOf, onlyIn, reversed, type View } from "./describe.ts";
import type { Document } from "./document.ts";
import { isOneAgent } from "./holdings.ts";
import { type Leftover, pairLeftovers } from "./leftovers.ts";
import { type Match, matchDocument, ownItems } from "./match.ts";
import { SELF, selfNamesIn } from "./normalise.ts";
import type { Holding } from "./passage_index.ts";
import { type Passage, weightOf } from "./passages.ts";
import { haveSameReach, isInView } from "./reach.ts";

/** Below this share, what a file has in common with the other agent's text is a coincidence. */
const COINCIDENCE = 0.2;

/** Whether both agents get all of one real file in the same way, which spares splitting it. */
function isSharedAsIs(view: View, document: Document): boolean {
  const twin = view.other.documentAt(document.source.realPath);
  return twin !== undefined && twin.source.text === document.source.text && twin.isComplete &&
    haveSameReach([twin.item], [document.item], view);
}

function isCoincidence({ own }: View, { document, found, missing, excused }: Match): boolean {
  if (missing.length === 0 || excused.length > 0) return false;
  if (found.size === 0) return true;
  const shared = [...found.keys()];
  const incomplete = new Set(missing.map(({ section }) => section));
  return weightOf(shared) < COINCIDENCE * weightOf(document.passages) && !shared.some(isMostOfItsSection) ||
    [...new Set(shared.map(({ key }) => key))]
      .every((key) => own.ruleIndex.get(key)?.some((holding) => holding.document !== document));

  function isMostOfItsSection(passage: Passage): boolean {
    return !incomplete.has(passage.section) ||
      found.get(passage)![0]!.document.source.realPath === document.source.realPath;
  }
}

/** Why a passage that both sides get is not sent alike, if it is not. */
function reachFault(
  view: View,
  held: Holding,
  theirs: readonly Holding[],
): ReturnType<typeof standInForReach> | "differs" {
  if (held.document.item.load === "always-on" && theirs[0]!.document.item.load === "always-on") return undefined;
  // The agent may also get the line as the other side spells it, with a path that is written from another folder.
  const spellings = theirs[0]!.passage.key === held.passage.key ? [held.passage] : [held.passage, theirs[0]!.passage];
  const ours = [...new Set(spellings.flatMap((passage) => ownItems(view, held.document, passage)))]
    .sort((a, b) => LOADS.indexOf(a.load) - LOADS.indexOf(b.load));
  const items = [...new Set(theirs.map(({ document }) => document.item))];
  if (haveSameReach(ours, items, view)) return undefined;
  // A manual rule is a manual skill there. Another skill that has the line too is compared as a skill.
  if (items[0]!.kind === "skill" && ours[0]!.load === "manual" && items.some(({ load }) => load === "manual")) {
    return undefined;
  }
  const near = isOneAgent(view) ? undefined : standInForReach(view, held, ours, items);
  return near?.standIn === "exact" ? undefined : near ?? "differs";
}

/** Each passage is judged once, for its surest copy. `judged` has the keys that the other side has dealt with. */
function loadDifferences(view: View, matches: readonly Match[], judged: Set<string>): Difference[] {
  const surestFirst = matches.toSorted((x, y) =>
    LOADS.indexOf(x.document.item.load) - LOADS.indexOf(y.document.item.load)
  );
  return surestFirst.flatMap(({ document, found }) => {
    const faults = new Map<string, ReturnType<typeof reachFault>>();
    found.forEach((theirs, passage) => {
      if (judged.has(passage.key)) return;
      const fault = reachFault(view, { document, passage }, theirs);
      if (fault) faults.set(passage.key, fault);
      judged.add(passage.key).add(theirs[0]!.passage.key);
    });
    if (faults.size === 0) return [];
    const differing = [...found].filter(([{ key }]) => faults.get(key));
    return Array.from(groupBy(differing, ([, theirs]) => theirs[0]!.document), ([counterpart, entries]) => {
      const passages = entries.map(([passage]) => passage), its = passages.map(({ key }) => faults.get(key)!);
      const isWhole = entries.length === found.size && found.size * 2 >= document.passages.length;
      const difference = differentLoad(view, document, counterpart, isWhole ? undefined : passages);
      const near = its.includes("differs") ? "differs" : its[0]!;
      return near === "differs" || near.standIn === "exact"
        ? difference
        : approximated(near.by, difference, near.standIn, passages);
    });
  });
}

/** The passages in which one agent's text now names another agent or entry file. */
function renamings(view: View, { document, found }: Match): Difference[] {
  const namesIn = ({ source }: Document, { start, end }: Passage): string => selfNamesIn(source.text.slice(start, end));
  const renamed = [...found].filter(([passage, theirs]) =>
    passage.key.includes(SELF) &&
    theirs.every((one) => namesIn(one.document, one.passage) !== namesIn(document, passage))
  );
  return Array.from(groupBy(renamed, ([, theirs]) => theirs[0]!.document), ([copy, entries]) => {
    const hunks = entries.map(([passage, theirs]) =>
      hunkOf(passage.section.key && passage.section.title, [document, [passage]], [copy, [theirs[0]!.passage]])
    );
    return { ...differentContent(view, document, copy, hunks), namesOnly: true };
  });
}

/** The runs of neighbouring passages, parted also where a cut begins. */
function runsOf({ other }: View, document: Document, passages: readonly Passage[]): Passage[][] {
  const wanted = new Set(passages);
  const runs: Passage[][] = [];
  let open: Passage[] | undefined;
  for (const passage of document.passages) {
    const isCut = other.lostIndex.has(passage.key);
    const inCutTail = open !== undefined && other.lostIndex.has(open[0]!.key);
    if (!wanted.has(passage)) {
      // A line in a lost tail that also stands earlier in the file does not end the tail.
      if (!(inCutTail && isCut)) open = undefined;
    } else if (open && isCut === inCutTail) open.push(passage);
    else runs.push(open = [passage]);
  }
  return runs;
}

function onlyInDifferences(view: View, { match, passages }: Leftover): Difference[] {
  const { document, missing } = match;
  if (passages.length === 0) return [];
  // A twin with a few lines more is not missing as a whole, although another file holds all the rest.
  const isMostMissing = weightOf(missing) * 2 >= weightOf(document.passages);
  const isWhole = passages.length === missing.length && isMostMissing && isCoincidence(view, match);
  if (isWhole) return [onlyIn(view, document)];
  return runsOf(view, document, passages).map((run) => onlyIn(view, document, run));
}

function isToBeMatched(view: View, document: Document): boolean {
  return isInView(document.item, view) && !isSharedAsIs(view, document);
}

/** Whether the other side lacks a passage of a rule, with nothing in its place. It stops at the first. */
export function lacksRuleText(view: View): boolean {
  return view.own.rules.some((document) =>
    isToBeMatched(view, document) && matchDocument(view, document).missing.length > 0
  );
}

/** `extra` holds skills that are rules on the other side, to be compared as text. */
export function compareRuleText(view: View, extra: { a: readonly Document[]; b: readonly Document[] }): Difference[] {
  const views = [view, reversed(view)] as const;
  const [matchesA, matchesB] = views.map((from) =>
    [
      ...from.own.rules.filter((document) => isToBeMatched(from, document)),
      ...extra[from.label],
    ]
      .map((document) => matchDocument(from, document))
  ) as [Match[], Match[]];
  if (matchesA.length + matchesB.length === 0) return [];
  const { differences, leftovers } = pairLeftovers(view, matchesA, matchesB);
  const judged = new Set<string>();
  const loads = (from: View, matches: Match[]): Difference[] =>
    loadDifferences(
      from,
      matches.filter((match) => match.document.item.kind !== "skill" && !isCoincidence(from, match)),
      judged,
    );
  return [
    ...views.flatMap((from) => leftovers[from.label].flatMap((leftover) => onlyInDifferences(from, leftover))),
    ...loads(views[0], matchesA),
    ...loads(views[1], matchesB),
    ...differences,
    ...isOneAgent(view) ? matchesA.flatMap((match) => renamings(view, match)) : [],
    ...[...matchesA, ...matchesB].flatMap(({ excused }) => excused),
  ];
}
