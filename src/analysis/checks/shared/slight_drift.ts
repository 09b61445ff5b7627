// Tells drift that changes what an agent is told from drift that only changes how.

import { EDITOR_NAMES } from "../../../agents/names.ts";
import { SELF, withoutOwnWords } from "../../compare/normalise.ts";
import type { Passage } from "../../compare/passages.ts";
import { pairBySimilarity, wordsOf } from "../../compare/similarity.ts";

const FILLER = new Set(
  `a an the this that these those it its is are be been being to of in on at for with by as and so please you your we our
  us should must will shall do does need needs make sure ensure always each every all any also just simply then`.split(
    /\s+/,
  ),
);
const NEGATION = /\b(?:never|cannot|no|avoid)\b|n['\u2019]t\b/g;
/** As `meaning` leaves them. It matters which word follows one of these. */
const ORDERING = /^(?:not|over|than|instead|befor|after|first|from|into|unles)$/;
const WORD = /[a-z0-9\u00c0-\u1fff]+|[\u3040-\ud7ff]/g;
const ALIKE = 0.6;

/** An agent's names and folders, its variables, and the path by which it reaches its rules or a skill's files. */
const OWN_TOKEN = new RegExp(
  `[\\w$\\{./~-]{0,60}${SELF}[^\\s/]{0,60}(?:/skills/[^\\s/]+)?|(?<![\\w/.])rules(?=/)`,
  "g",
);

const EDITOR = new RegExp(EDITOR_NAMES, "gi");

function namesAnAgent(key: string): boolean {
  return withoutOwnWords(key).includes(SELF);
}

/** The words that carry the meaning, less their endings, and less a sentence about an agent where `other` has none. */
function meaning(passages: readonly Passage[], other: readonly Passage[]): string[] {
  const isOwn = (sentence: string): boolean =>
    namesAnAgent(sentence) && !other.some(({ key }) => namesAnAgent(key.replace(EDITOR, SELF)));
  const text = passages.flatMap(({ key }) =>
    key.split(/(?<=\.) /).filter((sentence, at) => at === 0 || !isOwn(sentence))
  )
    .map((sentence) => withoutOwnWords(sentence.replace(/\.(?:agent|prompt)\.md\b/g, ".md").replace(EDITOR, SELF)))
    .join(" ").replace(OWN_TOKEN, " ").replace(NEGATION, " not");
  return (text.match(WORD) ?? []).filter((word) => !FILLER.has(word))
    .map((word) => word.length > 4 ? word.replace(/(?:ing|ed|es|e|s)$/, "") : word);
}

/** Each copy opens with its own word on who reads it. */
function saysWhomItIsFor({ section, key }: Passage): boolean {
  return section.key === "" && /^This (?:file|document) /.test(key) && key.includes(SELF);
}

/** Leaves out the passages that speak of one agent and have no counterpart. */
function general(own: readonly Passage[], other: readonly Passage[]): Passage[] {
  const paired = new Set(
    pairBySimilarity(own, other, (passage) => wordsOf([passage]), ALIKE).map(([passage]) => passage),
  );
  return own.filter((passage) =>
    !namesAnAgent(passage.section.key) && !saysWhomItIsFor(passage) &&
    (paired.has(passage) || !namesAnAgent(passage.key.replace(/`[^`]*`/g, "")))
  );
}

/** Whether a long word is the other with one letter left out of its middle. */
function isSlip(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return long.length === short.length + 1 && /^[a-z]{6,}$/.test(long) &&
    [...short].some((_, at) => at > 0 && long.slice(0, at) + long.slice(at + 1) === short);
}

/** Whether the passages that differ between two copies are only reworded, respelt, reformatted or about one agent. */
export function isSlightDrift(ours: readonly Passage[], theirs: readonly Passage[]): boolean {
  const [a, b] = [meaning(general(ours, theirs), theirs), meaning(general(theirs, ours), ours)];
  const [inA, inB] = [new Set(a), new Set(b)], onlyInB = b.filter((word) => !inA.has(word));
  const respelt = a.map((word) => inB.has(word) ? word : onlyInB.find((other) => isSlip(word, other)) ?? word);
  const keyOf = (words: string[]): string =>
    [...new Set(words.map((word, index) => ORDERING.test(word) ? `${word} ${words[index + 1]}` : word))].sort().join();
  return keyOf(respelt) === keyOf(b);
}
