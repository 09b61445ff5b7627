// Tells whether an agent that does not get a text as another does comes as near to it as it can.

import { digestOf } from "../../formats/digest.ts";
import {
  fixedFolder,
  type Selection,
  selectionWithin,
  selectSameFiles,
  uncovered,
  withContents,
} from "../../formats/glob_cover.ts";
import { withoutLinkFolders } from "../../formats/markdown_inline.ts";
import type { Approximation, Difference } from "../../model/difference.ts";
import type { Item } from "../../model/item.ts";
import type { Digest } from "../../model/tools.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { ancestry, dirname, isWithin, join, relative } from "../../workspace/paths.ts";
import { reversed, type View } from "./describe.ts";
import type { Document } from "./document.ts";
import { findHoldings } from "./holdings.ts";
import type { Holding } from "./passage_index.ts";
import type { Passage } from "./passages.ts";
import { filesOf, folderSpokenFor, inView, isSentUnasked, selectionFrom } from "./reach.ts";
import { ruleKey } from "./rule_key.ts";
import type { Side } from "./side.ts";

/** `exact`: it gets the text in the same way once it reads a file there. */
export type StandIn = Approximation | "exact";

function itemsHolding(view: View, side: Side, { document, passage }: Holding): Item[] {
  const from = { ...view, other: side };
  const holdings = findHoldings(from, document, passage) ?? findHoldings(from, document, passage, "skills") ?? [];
  return holdings.map(({ document }) => document.item);
}

/** The files for which an agent's index sends it to a file that holds the passage. */
function indexedFiles({ root }: View, side: Side, { document, passage }: Holding): Selection {
  const index = side.indexedRules(root);
  if (index.size === 0) return [];
  return index.get(passage.key) ?? index.get(ruleKey(passage, { path: document.source.realPath, root })) ?? [];
}

function folderOf(root: string, glob: string): string {
  return glob.startsWith("*") ? root : join(root, fixedFolder(glob));
}

/** The folders with agent files from the start directory, which is left out, down to the given ones. */
function foldersDownTo({ root, cwd = root, around }: View, folders: readonly string[]): string[] {
  const below = folders.filter((folder) => folder !== cwd && isWithin(cwd, folder));
  if (below.length === 0) return below;
  return [...new Set(below.flatMap((folder) => ancestry(folder, cwd).slice(0, -1)))]
    .filter((folder) => around?.holdsAgentFiles(folder));
}

/** How the other agent makes up for the files that it lacks the text for, so that `has` grows to `wanted`. */
function makeUp(view: View, held: Holding, wanted: Selection, has: Selection): StandIn | undefined {
  const { root, other, around } = view, { agent } = other.surface;
  const indexed = inView(indexedFiles(view, other, held), view);
  // The model reads an index line, and takes a folder's name for what is in it.
  if (indexed.length > 0 && selectNearlySame(view, withContents(wanted), withContents([...has, ...indexed]))) {
    return "index";
  }
  const folders = foldersDownTo(view, uncovered(wanted, has).map((glob) => folderOf(root, glob)));
  if (folders.length === 0) return undefined;
  const filesIn = (side: Side, folder: string): Selection => [
    ...itemsHolding(view, side, held).flatMap((item) => filesOf(item, { root, folder })),
    ...inView(indexedFiles(view, side, held), { root, folder }),
  ];
  const onRead = [...has, ...folders.flatMap((folder) => filesIn(around!.afterReadingIn(agent, folder), folder))];
  if (selectSameFiles(wanted, onRead)) return "exact";
  const onStart = folders.flatMap((folder) => filesIn(around!.startedIn(agent, folder), folder));
  return selectNearlySame(view, wanted, [...onRead, ...indexed, ...onStart]) ? "on-start" : undefined;
}

/** A glob that takes a folder's name at any depth, narrowed to the folders of that name which exist. */
function pinned({ around }: View, glob: string): Selection {
  const [, above = "", name, rest] = /^([^*?!]*\/)?\*\*\/([^*?[/]+)(\/.+)$/.exec(glob) ?? [];
  if (name === undefined || !around) return [glob];
  return [above + name, ...around.foldersNamed(name).filter((folder) => folder.startsWith(above))].map((at) =>
    at + rest
  );
}

/** Whether two selections are the same but for folders that do not exist. */
function selectNearlySame(view: View, a: Selection, b: Selection): boolean {
  const narrowed = (own: Selection, other: Selection): Selection =>
    inView(uncovered(own, other).flatMap((glob) => pinned(view, glob)), view);
  return uncovered(narrowed(a, b), b).length === 0 && uncovered(narrowed(b, a), a).length === 0;
}

/** Whether `theirs` select what the other agent gets when it is given the globs of `ours`. */
function isNearestItCanWrite(view: View, ours: readonly Item[], theirs: readonly Item[]): boolean {
  const { root, other, around } = view, { base = root } = theirs[0]!;
  if (!isWithin(root, base)) return false;
  const wanted = selectionWithin(
    ours.flatMap((item) => filesOf(item, { root })),
    base === root ? "" : relative(root, base),
  );
  const nearest = around?.nearestGlobs(other.surface.agent, wanted.map((glob) => glob.replace(/\*\*\/\*$/, "**")));
  if (!nearest || ours.some((item) => filesOf(item, view).some((glob) => !isWithin(base, join(root, glob))))) {
    return false;
  }
  return selectSameFiles(
    inView(selectionFrom(root, base, nearest), view),
    theirs.flatMap((item) => filesOf(item, view)),
  );
}

/** They are asked for once for each text that a side lacks. */
const lastSidesAbove = new WeakMap<Side, Pick<View, "around" | "cwd"> & { sides: readonly Side[] }>();

/** The other agent as started in each folder above that has agent files, the nearest first. */
export function sidesAbove({ root, cwd = root, other, around }: View): readonly Side[] {
  if (!around || cwd === root || !isWithin(root, cwd)) return [];
  const last = lastSidesAbove.get(other);
  if (last?.around === around && last.cwd === cwd) return last.sides;
  const sides = ancestry(dirname(cwd), root).filter((folder) => folder === root || around.holdsAgentFiles(folder))
    .map((folder) => around.startedIn(other.surface.agent, folder));
  lastSidesAbove.set(other, { around, cwd, sides });
  return sides;
}

/** Builds the test of whether the other agent has a text from a folder above, in a file that it never looks for up there. */
function outOfSightTest(view: View): (held: Holding) => boolean {
  const { other, around } = view;
  const isUnseen = (item: Item): boolean =>
    !other.passedOverAt(item.realPath) && !other.documentAt(item.realPath) &&
    (item.kind !== "instructions" || !around!.looksAbove(other.surface.agent));
  const sides = sidesAbove(view).filter(({ rules, skills }) =>
    [...rules, ...skills].some(({ item }) => isUnseen(item))
  );
  return (held) =>
    sides.some((side) =>
      itemsHolding(view, side, held).some(isUnseen) ||
      (indexedFiles(view, side, held).length > 0 && !around!.looksAbove(other.surface.agent))
    );
}

/** A command is how an agent with no manual rules or skills lets a person call up a text. */
function asCommand(view: View, { item }: Document, passages: readonly Passage[]): StandIn | undefined {
  if (item.load !== "manual" || passages.length === 0) return undefined;
  const key = ({ key }: Passage): string => withoutLinkFolders(key);
  const has = ({ commandTexts }: Side): boolean =>
    commandTexts.map((held) => new Set(held.map(key))).some((keys) =>
      passages.every((passage) => keys.has(key(passage)))
    );
  return has(view.other) ? "exact" : sidesAbove(view).some(has) ? "above-start" : undefined;
}

const outOfSightTests = new WeakMap<Side, (held: Holding) => boolean>();

function isOutOfSight(view: View, held: Holding): boolean {
  if (!outOfSightTests.has(view.other)) outOfSightTests.set(view.other, outOfSightTest(view));
  return held.document.item.scope === "project" && outOfSightTests.get(view.other)!(held);
}

/** Builds the judge of a document's passages that the other agent does not get from here. `itemsOf` gives those that hold one, the surest first. */
export function lackJudge(
  view: View,
  document: Document,
  itemsOf: (passage: Passage) => readonly Item[],
): (passage: Passage) => StandIn | undefined {
  const { root, other, around } = view, { item } = document;
  const home = folderSpokenFor(root, item.via[0] ?? item.path), isProjects = item.scope === "project";
  // An agent may read another's globs so that they select no file: as absolute, or from the root in a subfolder's rule.
  if (isProjects && item.load === "path-scoped" && filesOf(item, { root }).length === 0) return () => "exact";
  const homes = foldersDownTo(view, [home]);
  // Most rules have no index line and no folder with agent files to stand in, which spares asking for each passage.
  const mayMakeUp = other.indexedRules(root).size > 0 ||
    foldersDownTo(view, filesOf(item, view).map((glob) => folderOf(root, glob))).length > 0;
  // A copy of source code would go stale, so an agent that imports nothing can only be told to read it.
  const isImportedCode = document.via.length > 0 && !isMarkdown(document.source.realPath);
  if (!mayMakeUp && homes.length === 0 && item.load !== "manual" && sidesAbove(view).length === 0) {
    return () => undefined;
  }
  return (passage) => {
    if (other.lostIndex.has(passage.key)) return undefined;
    const command = asCommand(view, document, [passage]);
    if (command) return command;
    const held = { document, passage }, ours = itemsOf(passage);
    let standIn: StandIn | undefined;
    if (!isSentUnasked(ours[0]!)) {
      const isThere = (folder: string): boolean =>
        itemsHolding(view, around!.startedIn(other.surface.agent, folder), held).some(({ load }) => load === item.load);
      standIn = homes.some(isThere) ? "on-start" : undefined;
    } else if (mayMakeUp && (ours[0]!.load === "path-scoped" || isImportedCode || (isProjects && home !== root))) {
      standIn = makeUp(view, held, ours.flatMap((one) => filesOf(one, view)), []);
    }
    return standIn ?? (isOutOfSight(view, held) ? "above-start" : undefined);
  };
}

function hasUnaskedAbove(view: View, held: Holding): boolean {
  return isOutOfSight(view, held) &&
    sidesAbove(view).some((side) => itemsHolding(view, side, held).some(isSentUnasked));
}

/** For a passage that both agents get, but not at the same moments. */
export function standInForReach(
  view: View,
  held: Holding,
  ours: readonly Item[],
  theirs: readonly Item[],
): { standIn: StandIn; by: View } | undefined {
  const { root, folder = root } = view, back = reversed(view);
  const isScoped = ([first]: readonly Item[]): boolean =>
    first!.load === "path-scoped" || (first!.load === "always-on" && folder !== root);
  if (!isScoped(ours)) return undefined;
  // A skill here may repeat a line of the rules above, which the agent gets when it starts there.
  if (!isScoped(theirs)) return hasUnaskedAbove(view, held) ? { standIn: "above-start", by: view } : undefined;
  const a = ours.flatMap((item) => filesOf(item, view)), b = theirs.flatMap((item) => filesOf(item, view));
  if (isNearestItCanWrite(view, ours, theirs)) return { standIn: "nearest-globs", by: view };
  if (isNearestItCanWrite(back, theirs, ours)) return { standIn: "nearest-globs", by: back };
  if (selectNearlySame(view, a, b)) return { standIn: "absent-folders", by: uncovered(a, b).length > 0 ? back : view };
  const both = [...a, ...b];
  const [byThem, byUs] = ([[view, b], [back, a]] as const).map(([from, has]) =>
    uncovered(both, has).length === 0 ? "exact" : makeUp(from, held, both, has)
  );
  if (!byThem || !byUs) return undefined;
  return byThem === "exact" ? { standIn: byUs, by: back } : { standIn: byThem, by: view };
}

/** For a skill that the other agent does not list from here. `has` says how a side is offered it. */
export function standInForSkill(
  view: View,
  skill: Document,
  has: (side: Side) => StandIn | undefined,
): StandIn | undefined {
  const { item } = skill;
  const command = asCommand(view, skill, skill.passages);
  if (command) return command;
  const { root, other, around } = view, { agent } = other.surface;
  if (item.scope !== "project") return undefined;
  if (other.indexedSkills(root).length > 0 && has(other) === "index") return "index";
  if (other.passedOverSkill(item.name)) return undefined;
  for (const folder of foldersDownTo(view, [folderSpokenFor(root, item.path)])) {
    const onRead = has(around!.afterReadingIn(agent, folder));
    if (onRead) return onRead;
    if (has(around!.startedIn(agent, folder))) return "on-start";
  }
  return sidesAbove(view).some(has) ? "above-start" : undefined;
}

/** By first passage. One rule is approximated for many pairs of agents, and from many folders. */
const digests = new WeakMap<Passage, { passages: readonly Passage[]; digest: Digest }>();

function digestOfPassages(passages: readonly Passage[]): Digest {
  const last = digests.get(passages[0]!);
  if (last?.passages.length === passages.length && last.passages.every((one, at) => one === passages[at])) {
    return last.digest;
  }
  const digest = digestOf(passages.map(({ key }) => key));
  digests.set(passages[0]!, { passages, digest });
  return digest;
}

/** A difference, marked as one that the other agent of the view comes as near to closing as it can. */
export function approximated(
  { other }: View,
  difference: Difference,
  type: Approximation,
  passages: readonly Passage[] = [],
): Difference {
  const rule = passages.length > 0 ? digestOfPassages(passages) : digestOf([difference.kind, difference.name]);
  // In Deno 1, a literal that starts with a spread is slow to extend and to read.
  return Object.assign({}, difference, { approximation: { type, agent: other.surface.agent, rule } });
}
