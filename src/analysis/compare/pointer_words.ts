// Tells a sentence that says no more than "read that file". `unify` drops such a one, so an unknown word makes it a rule.

import { SELF_NAME } from "./normalise.ts";

const MAX_WORDS = 40, MAX_TOPIC_WORDS = 4;

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const POINTER_WORDS = setOf(
  `a about above additional agent agents all also always an and any anything are as at before begin below canonical
  complete context continuing contents conventions detail details documentation doing else everything file files find
  first follow following for found from full general guidance guide guidelines here import imported imports in include
  information instead instruction instructions is it its live lives load located look main more must now of on only our
  overview please primary project read reading refer repo repository rules see shared single source start starting
  agentic ai assistant assistants been by can coding comprehensive consult contains defined has have kept
  maintained moved root s strictly task that the there these this to truth use work working you
  authoritative carefully covers defines describes directory doc documents folder holds important just lists nested
  note owns pointer points real specific subdirectory check contain they written
  authority contributors core durable key links references related resources
  を参照 を参照してください を読んでください 詳細は 参考 参见 请参考 请参见 请阅读 详见`,
);

/** After one of these, a pointer may say what the file is about. */
const OPENS_TOPICS = setOf("contains covers defines describes documents holds lists owns");
const SENDS_TO_FILE = setOf("consult follow read refer see live lives maintained truth");

/** What a file that only points says of itself. It would be untrue in the file that it points to. */
const ABOUT_ITSELF =
  /^\W*(?:this (?:file|rule)|it) (?:exists (?:only|solely)|only (?:exists|points)|is (?:only|just) a (?:thin )?pointer)[^,]*$/;
/** With "here", these say where to write rules: "Do not duplicate its content here". */
const WHERE_TO_WRITE = setOf(
  "add content detailed do don duplicate edit independent keep not put rely t unique update",
);

/** The words in which a topic ends, as "testing requirements" does. */
const TOPICS = setOf(
  `architectural architecture best build code codebase coding command commands commit common contributing contribution
  decisions design detailed development directory docs further layout map naming other patterns practices principles
  repository setup specific stack standards structure style tech technical test testing tooling workflow workflows
  context conventions details documentation expectations guidance guidelines information instructions operations
  overview policies requirements rules`,
);

/** With one of these, a phrase that ends like a topic is an order: "and run all commands". */
const ORDERS = setOf(
  `add always apply ask avoid but change check create delete do don edit enforce ensure except fix ignore keep make must
  never no not override prefer remove run should skip then unless update use verify when without write`,
);

/** When to read the file, which says nothing once it has been sent. */
const WHEN_TO_READ =
  /\bstop and (?=read)|\b(?:be|make) sure to\b|\b(?:before|or) (?:you )?(?:(?:mak|us|writ|touch|edit|start|do)(?:e|ing)?) (?:any )?(?:code )?(?:changes?|code|files?|tasks?|tools|work)\b/g;

const wordsIn = (text: string): string[] => text.match(/[a-z0-9\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? [];

function isTopic(phrase: string): boolean {
  const words = wordsIn(phrase), own = words.filter((word) => !POINTER_WORDS.has(word) && !TOPICS.has(word));
  return own.length === 0 ||
    (own.length < MAX_TOPIC_WORDS && TOPICS.has(words.at(-1)!) && !words.some((word) => ORDERS.has(word)) &&
      !phrase.includes("`"));
}

/** Whether a sentence has a verb that sends its reader somewhere. */
export function sendsReader(text: string): boolean {
  return wordsIn(text.toLowerCase()).some((word) => SENDS_TO_FILE.has(word));
}

/** Whether a clause beside a pointer says only that rules belong in the other file. */
export function isAboutPointing(clause: string): boolean {
  const lower = clause.replace(SELF_NAME, " ").toLowerCase().replace(/\s+/g, " "), words = wordsIn(lower);
  if (ABOUT_ITSELF.test(lower)) {
    return !words.some((word) => word !== "ensure" && word !== "always" && ORDERS.has(word));
  }
  if (/^(?:update|edit) instead$/.test(words.join(" "))) return true;
  return /\bhere\b|\bon this file\b/.test(lower) && /\b(?:content|guidance|instructions|rules)\b/.test(lower) &&
    words.every((word) => POINTER_WORDS.has(word) || WHERE_TO_WRITE.has(word));
}

/** Whether text, its file names taken out, says no more than "read that". */
export function onlyPoints(text: string): boolean {
  const lower = text.replace(SELF_NAME, " ").toLowerCase().replace(/`\W*`/g, " ").replace(/\s+/g, " ");
  const plain = /read|sure/.test(lower) ? lower.replace(WHEN_TO_READ, " ") : lower;
  const words = wordsIn(plain), sends = words.some((word) => SENDS_TO_FILE.has(word));
  const opener = words.findIndex((word) => OPENS_TOPICS.has(word) || (sends && word === "for"));
  if (words.length > MAX_WORDS) return false;
  if (!words.slice(0, opener < 0 ? undefined : opener).every((word) => POINTER_WORDS.has(word))) return false;
  return opener < 0 ||
    plain.slice(plain.search(`\\b${words[opener]}\\b`)).split(/[,;:()—–]| - |\b(?:and|or|for|on)\b/).every(isTopic);
}
