import { ENTRY_STEMS, OWN_FOLDERS, SELF_NAMES } from "../../agents/names.ts";
import type { MarkdownBlock } from "../../formats/markdown_blocks.ts";
import { codeSpans, htmlComments, outside, withoutLinkFolders } from "../../formats/markdown_inline.ts";
import { withSingleSpaces } from "../../formats/text.ts";

/** What a copy calls itself or its reader, which is all that many copies differ in. */
export const SELF_NAME = new RegExp(`\\b(?:(?:${ENTRY_STEMS})\\.md|${SELF_NAMES})(?![\\w-])`, "g");
export const SELF = "\u2588";

const LIST_MARKER = /^(?:[-*+]|\d{1,9}[.)])\s+/;

function withoutComments(text: string): string {
  if (!text.includes("<!--")) return text;
  let kept = "", at = 0;
  for (const { start, end } of outside(htmlComments(text), codeSpans(text))) {
    kept += text.slice(at, start);
    at = end;
  }
  return kept + text.slice(at);
}

function normaliseCode(raw: string, fenced: boolean): string {
  const lines = raw.split(/\r\n?|\n/).map((line) => line.trimEnd());
  if (fenced) lines.shift();
  if (fenced && /^\s*(?:`{3,}|~{3,})$/.test(lines.at(-1) ?? "")) lines.pop();
  const filled = lines.filter(Boolean);
  const margin = filled.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return filled.map((line) => line.slice(margin)).join("\n");
}

/** A block's text without what does not change its meaning: line ends, wrapping, bullets, comments, self-names. */
export function normaliseBlock(raw: string, type: MarkdownBlock["type"]): string {
  if (type === "fence" || type === "indented-code") return normaliseCode(raw, type === "fence");
  let text = withoutComments(raw).trim();
  if (type === "list-item") text = text.replace(LIST_MARKER, "");
  else if (type === "quote") text = text.replace(/^[ \t]*>/gm, "").trim();
  else if (type === "table-row") {
    text = /^[\s|:-]*$/.test(text) ? "" : text.split("|").map((cell) => cell.trim()).join("|");
  }
  return withSingleSpaces(text).replace(SELF_NAME, SELF);
}

/** What makes two headings the same: their words, less numbering, emphasis, emoji and case. */
export function headingKey(heading: string): string {
  const words = heading.replace(SELF_NAME, SELF).toLowerCase().replace(/^\W*\d+(?:\.\d+)*[.)]\s+/, "")
    .replace(/[^\w+#\u00c0-\u1fff\u2588\u3040-\ud7ff]+|_/g, " ").trim();
  return words || heading;
}

/** Each pattern takes milliseconds to compile, so it is tried only on text that has its word. */
const PREAMBLES: [word: string, pattern: RegExp][] = [
  [
    "working ",
    /^This (?:file|document) (?:provides|gives|contains) (?:guidance|instructions|context) (?:to|for) .{0,120} (?:when )?working (?:with|in|on) (?:code in )?(?:this|the) (?:repo|repository|project|codebase)\.?$/i,
  ],
  [
    " apply to ",
    /^These (?:instructions|rules|guidelines) apply to (?:all|any|every) (?:AI |coding )+(?:agents?|assistants?)(?: working)?(?: (?:in|on) this (?:repo|repository|project|codebase))?\.?$/i,
  ],
  [
    "generated ",
    /^\W{0,8}(?:(?:note|warning)\W{1,5})?(?:this (?:file|document) (?:is|was|has been) )?(?:auto-?|automatically )?generated (?:by|from|with|file\W)(?!.*\b(?:must|always|never|should)\b)/i,
  ],
];

/** Whether a block at the top of a file only says what the file is or where it came from. */
export function isPreamble(normalised: string): boolean {
  if (normalised.length >= 300) return false;
  const lower = normalised.toLowerCase();
  return PREAMBLES.some(([word, pattern]) => lower.includes(word) && pattern.test(normalised));
}

const OWN_WORD = new RegExp(
  `\\.(?:agents|${OWN_FOLDERS})\\b|\\.github(?=/(?:skills|instructions|prompts|agents))|\\.?\u2588|\\.?(?:${
    SELF_NAMES.toLowerCase().replaceAll(" ", "[ -]")
  })`,
  "gi",
);
const OWN_RULE_FOLDER = /\u2588\/(?:rules|steering|instructions|memories)(?:\/[\w-]{1,100}(?=\/)){0,4}/g;

/** A passage's key less agents' names, folders and rule extensions. */
export function withoutOwnNames(key: string): string {
  const unnamed = key.replace(OWN_WORD, SELF);
  const plain = unnamed.includes(".md") ? unnamed.replace(/\.(?:instructions\.md|mdc)\b/g, ".md") : unnamed;
  return plain.includes("/") ? plain.replace(OWN_RULE_FOLDER, SELF) : plain;
}

/** Looser still: less letter case too, and how an agent calls up a skill. */
export function withoutOwnWords(key: string): string {
  return withoutOwnNames(key.toLowerCase()).replace(/\(mdc:/g, "(").replace(/(^|[\s`(])[$/](?=[a-z])/g, "$1");
}

/** The names of agents and entry files that a passage's key leaves out. */
export function selfNamesIn(raw: string): string {
  return raw.replace(/\s+/g, " ").match(SELF_NAME)?.join() ?? "";
}

/** Equal for a passage and its copy in another folder, or one that names another agent. */
export function looseKey(key: string): string {
  return withoutOwnWords(withoutLinkFolders(key));
}
