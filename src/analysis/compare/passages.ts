import { findHeader } from "../../formats/front_matter.ts";
import { findRuleIndex } from "../../formats/rule_index.ts";
import { type Passage, type Section, splitIntoPassages } from "./split.ts";

export type { Passage, Section };

function shifted(passages: readonly Passage[], by: number): Passage[] {
  let last: Section | undefined, section: Section;
  return passages.map(({ key, start, end, section: its, isCode }) => {
    if (its !== last) section = { title: its.title, key: its.key, start: its.start + by, end: its.end + by };
    last = its;
    return { key, start: start + by, end: end + by, section, isCode };
  });
}

/** Splits each distinct text once, however many agents and links reach it, and whatever front matter its copies have. */
export class PassageCache {
  readonly #byText = new Map<string, readonly Passage[]>();
  readonly #byBody = new Map<string, { bodyStart: number; passages: readonly Passage[] }>();
  readonly #base?: PassageCache;

  /** What `base` has split is used again, and nothing is added to it. */
  constructor(base?: PassageCache) {
    this.#base = base;
  }

  of(text: string): readonly Passage[] {
    let passages = this.#byText.get(text);
    if (passages) return passages;
    for (let base = this.#base; base && !passages; base = base.#base) passages = base.#byText.get(text);
    this.#byText.set(text, passages ??= this.#split(text));
    return passages;
  }

  #split(text: string): readonly Passage[] {
    const bodyStart = findHeader(text)?.bodyStart ?? 0, index = findRuleIndex(text);
    if (index) return splitIntoPassages(text, bodyStart, index);
    const body = text.slice(bodyStart), copy = this.#byBody.get(body);
    if (copy) return shifted(copy.passages, bodyStart - copy.bodyStart);
    const passages = splitIntoPassages(text, bodyStart);
    this.#byBody.set(body, { bodyStart, passages });
    return passages;
  }
}

export function weightOf(passages: readonly Passage[]): number {
  return passages.reduce((sum, { key }) => sum + key.length, 0);
}
