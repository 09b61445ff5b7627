// Finds the parts of a file that are meant for one agent, so that another may lack them.

import { SELF_NAMES } from "../../agents/names.ts";
import { AGENTS } from "../../agents/registry.ts";
import { findHeader, parseFrontMatter } from "../../formats/front_matter.ts";
import { headingText, isCode, type MarkdownBlock, scanBlocks } from "../../formats/markdown_blocks.ts";
import { areInToolBlocks, closesToolBlock, opensToolBlock } from "../../formats/tool_blocks.ts";
import { stringsAt } from "../../formats/values.ts";
import type { Range } from "../../model/segment.ts";

export interface AgentSection extends Range {
  /** Agent ids. Two where one product has two forms, and none for a file that is for code review alone. */
  agents: string[];
  by: "heading" | "marker" | "front-matter" | "mode";
}

const MARKER = /<!--\s*rulescope:\s*only\s+([\w, -]{1,200}?)\s*-->/i;
/** After these words a name is that of a model, a service or a database cursor. */
const OTHER_SENSE =
  /^[ -](?:\d|(?:ai|api|sdk|models?|providers?|clients?|keys?|pagination|based|style|position|pro|flash|opus|sonnet|haiku)\b)/i;
const ABOUT_A_SERVICE = /\b(?:AI (?:integration|service|features?)|LLM|API|SDK)\b/i;
const ADDRESS = /^(?:for |notes for )(.+)$|^(.+?)[ -](?:specific|only|notes)\b/i;

function idsNamed(name: string): string[] {
  const wanted = name.toLowerCase();
  const agent = AGENTS.find(({ id, name, aliases = [], selfNames = [] }) =>
    [id, name, ...aliases, ...selfNames].some((one) => one.toLowerCase() === wanted)
  );
  return AGENTS.filter(({ id }) => agent && (id === agent.id || id.startsWith(`${agent.id}-`))).map(({ id }) => id);
}

const NAME = new RegExp(`(?<![\\w./-])(?:${SELF_NAMES})(?!\\w|\\.\\w)`, "g");

function agentsInHeading(title: string): string[] {
  if (ABOUT_A_SERVICE.test(title) && !ADDRESS.test(title)) return [];
  const named = [...title.matchAll(NAME)].filter(({ index, 0: name }) =>
    !name.endsWith(".md") && !OTHER_SENSE.test(title.slice(index + name.length))
  ).map(([name]) => idsNamed(name));
  if (named.length > 0) return named.every(([id]) => id === named[0]![0]) ? named[0]! : [];
  // A name that is an everyday word counts only where the heading addresses it.
  const [, before, after] = ADDRESS.exec(title) ?? [];
  return before ?? after ? idsNamed((before ?? after)!) : [];
}

function isForReviewOnly(text: string): boolean {
  return AGENTS.some(({ reviewOnly }) =>
    reviewOnly && text.includes(reviewOnly.key) &&
    stringsAt(parseFrontMatter(text).fields, reviewOnly.key).some((value) => reviewOnly.values.includes(value))
  );
}

/** False for most texts, which then need no scan: no marker, no underlined heading, and no other that names anyone. */
function mayAddress(body: string): boolean {
  if (body.includes("<!--") || /[\r\n][^\S\r\n]*(?:=+|-+)[^\S\r\n]*(?![^\r\n])/.test(body)) return true;
  const headings = body.match(/#\s[^\r\n]*/g)?.join(" ").replace(/\s+/g, " ") ?? "";
  return headings.search(NAME) >= 0 || /for |specific|only|notes/.test(headings.toLowerCase());
}

/** Empty for any block that is no comment. */
function commentIn(text: string, block?: MarkdownBlock): string {
  return block?.type === "comment" ? text.slice(block.start, block.end).trim() : "";
}

/**
 * Where the section of a heading ends, its subsections included. Text under no heading ends at the first.
 * It takes along neither the end of a tool's block that it stands in, nor the start of the next.
 */
function endOfSection(text: string, blocks: readonly MarkdownBlock[], heading?: MarkdownBlock): number {
  const opened: number[] = [], level = heading?.level ?? Infinity;
  for (let at = heading ? blocks.indexOf(heading) + 1 : 0; at < blocks.length; at++) {
    const block = blocks[at]!, { type, start } = block;
    if (type === "heading" && block.level! <= level) return opened.at(-1) === at - 1 ? blocks[at - 1]!.start : start;
    const comment = commentIn(text, block);
    if (opensToolBlock(comment)) opened.push(at);
    else if (closesToolBlock(comment) && opened.pop() === undefined && areInToolBlocks(text, [block])) {
      return start;
    }
  }
  return text.length;
}

/** The section of a heading, with the marks of a tool's block that holds nothing else. */
function withOwnBlock(text: string, blocks: readonly MarkdownBlock[], index: number): Range {
  const { start } = blocks[index]!, end = endOfSection(text, blocks, blocks[index]);
  const [above, below] = [blocks[index - 1], blocks.find((block) => block.start === end)];
  return opensToolBlock(commentIn(text, above)) && closesToolBlock(commentIn(text, below))
    ? { start: above!.start, end: below!.end }
    : { start, end };
}

/**
 * A marker covers the section whose heading it stands on, under or just above, and elsewhere the rest of its section.
 * A file's title names no agent's section, since each copy has its own.
 */
export function findAgentSections(text: string): AgentSection[] {
  if (isForReviewOnly(text)) return [{ start: 0, end: text.length, agents: [], by: "front-matter" }];
  const bodyStart = findHeader(text)?.bodyStart ?? 0;
  if (!mayAddress(text.slice(bodyStart))) return [];
  const blocks = scanBlocks(text, bodyStart).filter((block) => !isCode(block));
  const headings = blocks.filter(({ type }) => type === "heading");
  const sections: AgentSection[] = [];
  let current = -1;
  blocks.forEach((block, index) => {
    const isHeading = block.type === "heading", raw = text.slice(block.start, block.end).trim();
    if (isHeading) current++;
    const marker = MARKER.exec(raw);
    if (marker && (isHeading || marker.index === 0)) {
      const isUnder = isHeading || blocks[index - 1]?.type === "heading";
      const isAbove = !isUnder && raw === marker[0] && blocks[index + 1]?.type === "heading";
      sections.push({
        start: isUnder ? headings[current]!.start : block.start,
        end: endOfSection(text, blocks, headings[isAbove ? current + 1 : current]),
        agents: marker[1]!.split(/[, ]+/).flatMap(idsNamed),
        by: "marker",
      });
    } else if (isHeading && !(current === 0 && block.level === 1)) {
      // A second title is mostly that of another file, pasted in.
      const title = headingText(text, block),
        agents = block.level === 1 && !ADDRESS.test(title) ? [] : agentsInHeading(title);
      // In one agent's section, a heading that only names another speaks of that other.
      const isInside = sections.some(({ end }) => block.start < end) && !ADDRESS.test(title);
      if (agents.length === 0 || isInside) return;
      sections.push({ ...withOwnBlock(text, blocks, index), agents, by: "heading" });
    }
  });
  return sections.filter(({ agents }) => agents.length > 0);
}

/** The innermost of the sections that holds a passage. */
export function agentSectionOf(sections: readonly AgentSection[], { end }: Range): AgentSection | undefined {
  return sections.findLast((section) => section.start < end && end <= section.end);
}
