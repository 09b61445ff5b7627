import { findHeader } from "../../formats/front_matter.ts";
import { findRuleIndex, type IndexLine } from "../../formats/rule_index.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Item } from "../../model/item.ts";
import { type Range, type Segment, type Source, timesSent } from "../../model/segment.ts";
import { oncePer } from "../checks/shared/once.ts";
import { onlyPoints } from "./pointer_words.ts";
import type { Passage, PassageCache } from "./passages.ts";

const bodyStartOf = oncePer(({ text }: Source): number => findHeader(text)?.bodyStart ?? 0);

/** The part of one source that one item brings to an agent. */
export class Document {
  readonly item: Item;
  readonly source: Source;
  readonly via: readonly string[];
  /** How often the item sends it, which is more than once when an import repeats. */
  readonly times: number;
  readonly #sent: readonly Range[];
  readonly #cache: PassageCache;
  #isComplete?: boolean;
  #parts?: { passages: readonly Passage[]; pointers: readonly Passage[]; lost: readonly Passage[] };

  constructor(item: Item, source: Source, segments: readonly Segment[], cache: PassageCache) {
    this.item = item;
    this.source = source;
    this.via = segments[0]?.via ?? item.via;
    this.times = timesSent(segments);
    this.#sent = segments.length === 1 ? segments : segments.toSorted((a, b) => a.start - b.start);
    this.#cache = cache;
  }

  /** What the agent gets, pointers left out. */
  get passages(): readonly Passage[] {
    return this.#split().passages;
  }

  /** Passages that only import another file. They match the same words elsewhere, but are no rule themselves. */
  get pointers(): readonly Passage[] {
    return this.#split().pointers;
  }

  /** What a budget cuts off, in whole or in part. */
  get lost(): readonly Passage[] {
    return this.#split().lost;
  }

  /** The lines of the generated index, if the agent is sent them. */
  get indexLines(): IndexLine[] {
    const index = findRuleIndex(this.source.text);
    const overlaps = ({ start, end }: Range): boolean => index !== undefined && start < index.end && index.start < end;
    const isCut = this.item.cut?.lost.some((segment) => segment.source === this.source && overlaps(segment));
    return index && !isCut && this.#sent.some(overlaps) ? index.lines : [];
  }

  /** Whether all of the source's body is sent, which can be told without splitting it. */
  get isComplete(): boolean {
    return this.#isComplete ??= this.#sendsWholeBody();
  }

  #sendsWholeBody(): boolean {
    const [only, second] = this.#sent;
    if (!only || second || only.end < this.source.text.length) return false;
    return only.start <= 1 || only.start <= bodyStartOf(this.source);
  }

  #split(): { passages: readonly Passage[]; pointers: readonly Passage[]; lost: readonly Passage[] } {
    if (this.#parts) return this.#parts;
    const { source, item } = this;
    const all = this.#cache.of(source.text);
    const imports = item.imports.length > 0 || source.text.includes("@") ? importTokens(item, source) : [];
    if (imports.length === 0 && this.isComplete) return this.#parts = { passages: all, pointers: [], lost: [] };

    const cut = item.cut?.lost.filter((segment) => segment.source === source) ?? [];
    const lost = new Set(overlapping(all, cut));
    const pointers = new Set(pointersAmong(all, imports, source.text));
    const passages = overlapping(all, this.#sent).filter((passage) => !lost.has(passage) && !pointers.has(passage));
    return this.#parts = { passages, pointers: [...pointers], lost: [...lost] };
  }
}

function overlapping(passages: readonly Passage[], ranges: readonly Range[]): Passage[] {
  const sorted = ranges.toSorted((a, b) => a.start - b.start);
  let index = 0;
  return passages.filter(({ start, end }) => {
    while (index < sorted.length && sorted[index]!.end <= start) index++;
    return index < sorted.length && sorted[index]!.start < end;
  });
}

/** What the agent imports, and the `@file.md` that it takes as plain text: if that file is missed, it shows as missed. */
function importTokens({ imports }: Item, source: Source): Range[] {
  // A word after an at sign may be a handle, but any other form is an import even where it fails.
  const followed = imports.filter(({ from, outcome, start }) =>
    from === source && (["expanded", "repeat"].includes(outcome) || source.text[start] !== "@")
  );
  const mentions = source.text.matchAll(/@[\w.~/-]{1,500}\.md\b/g);
  return [...followed, ...Array.from(mentions, ({ index, 0: { length } }) => ({ start: index, end: index + length }))];
}

function pointersAmong(passages: readonly Passage[], imports: readonly Range[], text: string): Passage[] {
  return overlapping(passages, imports).filter(({ start, end }) =>
    onlyPoints(
      text.slice(start, end).replace(/<!--.*?-->|@\[[^\]]*\]\([^)]*\)|#\[\[file:[^\]]*\]\]|@(?:\\ |\S)+/g, " "),
    )
  );
}

/** A document for each source that an item draws on, those that are cut off altogether included. */
export function documentsOf(item: Item, cache: PassageCache): Document[] {
  const { text, cut, imports } = item;
  if (text.length === 1 && !cut && imports.length === 0) return [new Document(item, text[0]!.source, text, cache)];
  const bySource = groupBy(text, (segment) => segment.source);
  const silent = [...cut?.lost.map(({ source }) => source) ?? [], ...imports.map(({ from }) => from)];
  for (const source of silent) if (!bySource.has(source)) bySource.set(source, []);
  return Array.from(bySource, ([source, segments]) => new Document(item, source, segments, cache));
}
