// Finds the separate files that are copies of one rule or skill. Each real file is looked at once, whoever gets it.
import { groupBy } from "../../../model/group_by.ts";
import { SKILL_FILE } from "../../../model/vocabulary.ts";
import { basename, dirname, isWithin, relative } from "../../../workspace/paths.ts";
import type { Document } from "../../compare/document.ts";
import { shareOutline } from "../../compare/headings.ts";
import { ALIKE_WHEN_NAMED, ruleName } from "../../compare/leftovers.ts";
import { weightOf } from "../../compare/passages.ts";
import { haveSameReach } from "../../compare/reach.ts";
import type { Side } from "../../compare/side.ts";
import { similarity, wordsOf } from "../../compare/similarity.ts";
import type { Context } from "../check.ts";
import { isFlattenedLink } from "./flattened.ts";
import { isJudgedFrom } from "./side_differences.ts";

/** One real file, and who gets it. */
export interface Copy {
  document: Document;
  sides: Side[];
  /** The folder that it gives rules for. Files for different folders are different things. */
  owner: string;
  /** The agent folder or entry file that brings it. Files from one origin are copies only if they share a name. */
  origin: string;
}

export interface CopyPair {
  a: Copy;
  b: Copy;
  /** Set when `a` is a copy of only a part of `b`, as when rules are joined into one entry file. */
  isPart?: boolean;
}

/** Real drift is a few lines. Files that have less than this in common are overlays or wrappers. */
const MOSTLY = 0.6;
const NEARLY_ALL = 0.8;
const FEW_PASSAGES = 3;
/** A passage or name in more files than this is boilerplate, and would make the search quadratic. */
const MAX_HOLDERS = 20;

function placeOf({ place }: Context, { item }: Document): Pick<Copy, "owner" | "origin"> {
  const path = item.via[0] ?? item.path;
  const top = item.scope === "project" ? place.projectRoot : place.home;
  const parts = isWithin(top, path) ? relative(top, path).split("/") : [];
  const at = parts.findIndex((part) => part.startsWith("."));
  if (item.scope !== "project") {
    return { owner: item.scope, origin: parts.slice(0, parts[0] === ".config" ? 2 : 1).join("/") || dirname(path) };
  }
  return at < 0
    ? { owner: parts.length > 0 ? parts.slice(0, -1).join("/") : dirname(path), origin: path }
    : { owner: parts.slice(0, at).join("/"), origin: parts[at]! };
}

function copiesOf(context: Context, documentsOf: (side: Side) => readonly Document[]): Copy[] {
  const copies = new Map<string, Copy>();
  for (const start of context.starts) {
    for (const side of start.comparison.sides.filter(({ isWhollyObscured }) => !isWhollyObscured)) {
      for (const document of documentsOf(side)) {
        const { source, item } = document;
        if (source.embeddedAt !== undefined || !isJudgedFrom(context, start, item.via[0] ?? item.path)) continue;
        const copy = copies.get(source.realPath);
        if (!copy) copies.set(source.realPath, { document, sides: [side], ...placeOf(context, document) });
        else {
          copy.sides.push(side);
          const held = copy.document.item;
          if (!item.cut && item.status === "enabled" && (held.cut || held.status === "unknown")) {
            copy.document = document;
          }
        }
      }
    }
  }
  return [...copies.values()];
}

/** The share of each text that the other has too, and the number of passages that they share. */
export function overlap(a: Document, b: Document): { least: number; most: number; count: number } {
  const known = new Set(b.passages.map(({ key }) => key));
  const shared = a.passages.filter(({ key }) => known.has(key));
  const shares = [a, b].map(({ passages }) => Math.min(1, weightOf(shared) / (weightOf(passages) || 1)));
  return { least: Math.min(...shares), most: Math.max(...shares), count: shared.length };
}

/** Whether two files of one name are near enough to be one text. */
export function areNearNamesakes(a: Document, b: Document): boolean {
  if (a.source.text === b.source.text) return true;
  const { least, count } = overlap(a, b);
  if (least >= MOSTLY || shareOutline(a.passages, b.passages)) return true;
  return Math.max(a.passages.length, b.passages.length) - count <= FEW_PASSAGES &&
    similarity(wordsOf(a.passages), wordsOf(b.passages)) >= ALIKE_WHEN_NAMED;
}

function nameOf({ document }: Copy): string {
  return document.item.kind === "instructions" && document.via.length === 0 ? "" : ruleName(document);
}

interface Candidate extends CopyPair {
  score: number;
}

function candidate(root: string, a: Copy, b: Copy): Candidate | undefined {
  const { least, most, count } = overlap(a.document, b.document);
  const isNamesake = nameOf(a) === nameOf(b);
  const areSiblings = a.origin === b.origin;
  if (areSiblings && least < NEARLY_ALL) return undefined;
  if (isNamesake && !areSiblings && nameOf(a) !== "" && areNearNamesakes(a.document, b.document)) {
    return { a, b, score: 2 + least };
  }
  if (isNamesake && !areSiblings && shareOutline(a.document.passages, b.document.passages)) {
    return { a, b, score: 1 + least };
  }
  const items = [a.document.item, b.document.item];
  // Rules for different files are often written from one template.
  const haveOwnScopes = items.every(({ globs }) => globs?.length) &&
    !haveSameReach([items[0]!], [items[1]!], { root });
  if (haveOwnScopes && least < 1) return undefined;
  if (least >= MOSTLY && (count > 1 || least === 1 || isNamesake)) return { a, b, score: 1 + least };
  if (most < MOSTLY || count < FEW_PASSAGES) return undefined;
  const [part, whole] = weightOf(a.document.passages) < weightOf(b.document.passages) ? [a, b] : [b, a];
  return nameOf(whole) === "" ? { a: part, b: whole, isPart: true, score: most } : undefined;
}

function candidatesAmong(root: string, copies: readonly Copy[]): Candidate[] {
  const earlier = new Map<string, Copy[]>();
  return copies.flatMap((copy) => {
    const rivals = new Set<Copy>();
    for (const sign of new Set([`\0${nameOf(copy)}`, ...copy.document.passages.map(({ key }) => key)])) {
      const holders = earlier.get(sign);
      if (!holders) earlier.set(sign, [copy]);
      else if (holders.length < MAX_HOLDERS) {
        for (const holder of holders) if (holder.origin !== copy.origin || sign[0] === "\0") rivals.add(holder);
        holders.push(copy);
      }
    }
    return [...rivals].flatMap((rival) => candidate(root, rival, copy) ?? []);
  });
}

/** A file has one copy at most from each other origin: the best. */
function bestOf(candidates: Candidate[]): CopyPair[] {
  const taken = new Set<string>();
  const slot = (copy: Copy, { origin }: Copy): string => `${copy.document.source.realPath}\0${origin}`;
  return candidates.sort((x, y) => y.score - x.score).filter(({ a, b, isPart }) => {
    if (taken.has(slot(a, b)) || taken.has(slot(b, a))) return false;
    taken.add(slot(a, b));
    if (!isPart) taken.add(slot(b, a));
    return true;
  });
}

function rulePairs(context: Context): CopyPair[] {
  const { workspace, projectRoot } = context.place;
  const byOwner = groupBy(copiesOf(context, ({ rules }) => rules), ({ owner }) => owner);
  return [...byOwner.values()].filter((copies) =>
    copies.some(({ origin }) => origin !== copies[0]!.origin) || new Set(copies.map(nameOf)).size < copies.length
  )
    .flatMap((copies) => bestOf(candidatesAmong(projectRoot, copies)))
    .filter(({ a, b }) =>
      [a, b].every(({ document }) => document.passages.length > 0 && !isFlattenedLink(workspace, document.source.path))
    );
}

function skillPairs(context: Context): CopyPair[] {
  const namesakes = groupBy(
    copiesOf(context, ({ skills }) => skills),
    ({ owner, document: { item } }) => `${owner}\0${item.plugin}\0${item.name.toLowerCase()}`,
  );
  return [...namesakes.values()].flatMap((copies) =>
    copies.flatMap((b, index) => {
      const a = copies.slice(0, Math.min(index, MAX_HOLDERS))
        .find((one) => one.origin !== b.origin && areNearNamesakes(one.document, b.document));
      return a ? [{ a, b }] : [];
    })
  );
}

const found = new WeakMap<Context, CopyPair[]>();

export function separateCopies(context: Context): CopyPair[] {
  if (!found.has(context)) found.set(context, [...rulePairs(context), ...skillPairs(context)]);
  return found.get(context)!;
}

/** The folder in which a rule or a skill stands among its like. */
export function folderOfKind(path: string): string {
  return dirname(basename(path) === SKILL_FILE ? dirname(path) : path);
}
