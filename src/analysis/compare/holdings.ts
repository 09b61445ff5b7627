import type { Source } from "../../model/segment.ts";
import { oncePer } from "../checks/shared/once.ts";
import type { View } from "./describe.ts";
import type { Document } from "./document.ts";
import type { Holding, PassageIndex } from "./passage_index.ts";
import type { Passage } from "./passages.ts";
import { isInView, type Viewpoint } from "./reach.ts";
import { movableKey, ruleKey } from "./rule_key.ts";
import type { Side } from "./side.ts";

/** Whether the two sides are one agent before and after a change. Then less is set aside, so that every edit shows. */
export function isOneAgent({ own, other }: View): boolean {
  return own.surface.agent === other.surface.agent;
}

/** The key under which passages that are not spelt alike still match. */
export function looseKeyOf(view: View): (passage: Passage, document: Document) => string {
  const keyOf = isOneAgent(view) ? movableKey : ruleKey;
  return (passage, { source }) => keyOf(passage, { path: source.realPath, root: view.root });
}

const looseIndexes = new WeakMap<PassageIndex, Map<typeof ruleKey, PassageIndex>>();

function looseIndexOf(index: PassageIndex, root: string, keyOf: typeof ruleKey): PassageIndex {
  let known = looseIndexes.get(index);
  if (!known) looseIndexes.set(index, known = new Map());
  let loose = known.get(keyOf);
  if (!loose) known.set(keyOf, loose = index.rekeyed((one, { source }) => keyOf(one, { path: source.realPath, root })));
  return loose;
}

/** The places that hold a passage of a file, as it is spelt or else under the looser key, and that the view shows. */
function placesOf(
  index: PassageIndex,
  source: Source,
  passage: Passage,
  view: Viewpoint,
  keyOf: typeof ruleKey,
): readonly Holding[] | undefined {
  if (index.isEmpty) return undefined;
  const asSpelt = visible(index.get(passage.key), view);
  if (asSpelt) return asSpelt;
  const { root } = view, key = keyOf(passage, { path: source.realPath, root });
  return visible(looseIndexOf(index, root, keyOf).get(key), view) ??
    (key === passage.key ? undefined : visible(index.get(key), view));
}

function visible(places: readonly Holding[] | undefined, view: Viewpoint): readonly Holding[] | undefined {
  if (!places || view.folder === undefined) return places;
  const shown = places.filter(({ document }) => isInView(document.item, view));
  return shown.length > 0 ? shown : undefined;
}

/** Where an agent gets a passage of any file as a rule, the surest place first. */
export function holdingsIn(side: Side, source: Source, passage: Passage, root: string): readonly Holding[] {
  return placesOf(side.ruleIndex, source, passage, { root }, ruleKey) ?? [];
}

/** Where the view's own side gets a passage in another spelling, as with a link that is written from another folder. */
export function respeltHoldings(view: View, { source }: Document, passage: Passage): readonly Holding[] {
  const { own, root } = view, key = ruleKey(passage, { path: source.realPath, root });
  if (key === passage.key) return [];
  return visible(looseIndexOf(own.ruleIndex, root, ruleKey).get(key), view) ?? [];
}

/** Where the other side gets a passage, the surest place first. Rules for files outside the view do not count. */
export function findHoldings(
  view: View,
  { source }: Document,
  passage: Passage,
  among: "rules" | "skills" = "rules",
): readonly Holding[] | undefined {
  const index = among === "rules" ? view.other.ruleIndex : view.other.skillIndex;
  return placesOf(index, source, passage, view, isOneAgent(view) ? movableKey : ruleKey);
}

/**
 * Remembers how a document's text fares on the other side. Several agents get one file, and each is compared with that
 * side. `compute` must not depend on the view's own side or on the document's item.
 */
export function oncePerText<Answer>(
  compute: (view: View, document: Document) => Answer,
): (view: View, document: Document) => Answer {
  type Known = { passages: readonly Passage[]; folder?: string; answer: Answer };
  const knownAt = oncePer((_: Side) => new Map<Source, Known>());
  return (view, document) => {
    if (isOneAgent(view)) return compute(view, document);
    const { source, passages } = document, { folder } = view, known = knownAt(view.other), last = known.get(source);
    if (last?.passages === passages && last.folder === folder) return last.answer;
    const answer = compute(view, document);
    known.set(source, { passages, folder, answer });
    return answer;
  };
}
