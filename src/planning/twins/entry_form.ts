// An entry file as a twin: all of its text, or all but the sections that are for one agent.

import { AGENTS } from "../../agents/registry.ts";
import { findAgentSections } from "../../analysis/compare/agent_sections.ts";
import type { Project } from "../../analysis/project/project.ts";
import { findRuleIndex } from "../../formats/rule_index.ts";
import { splice } from "../../formats/text.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { basename, dirname } from "../../workspace/paths.ts";
import type { Plan } from "../write/plan.ts";
import { linesIn, type TwinContent, type TwinForm, twinText, writeTwin } from "./form.ts";
import { movedText } from "./moved_links.ts";

/** A section for one agent, and the heading or comment that it stood before. */
export interface OwnSection {
  text: string;
  agents: string[];
  before?: string;
}

/** The outermost sections for one agent, and the text without them. */
export function splitOwnSections(text: string): { shared: string; own: OwnSection[] } {
  const own: OwnSection[] = [];
  let shared = "", at = 0;
  for (const { start, end: sectionEnd, agents } of findAgentSections(text)) {
    if (start < at) continue;
    // The index closes the shared text, even where it follows such a section.
    const index = findRuleIndex(text),
      end = index && index.start > start ? Math.min(index.start, sectionEnd) : sectionEnd;
    const isLast = index !== undefined && end <= index.start && text.slice(end, index.start).trim() === "";
    const before = isLast ? undefined : /^\s*((?:#|<!--).*)/.exec(text.slice(end))?.[1];
    own.push({ text: text.slice(start, end).trim(), agents, before });
    shared += text.slice(at, start);
    at = end;
  }
  shared += text.slice(at);
  return { shared: own.length > 0 ? `${shared.trimEnd()}\n` : shared, own };
}

export function withOwnSections(shared: string, own: readonly OwnSection[]): string {
  return own.reduceRight((text, { text: section, before }) => {
    const at = before === undefined ? -1 : `\n${text}`.replaceAll("\r\n", " \n").search(lineOf(before));
    return at < 0 ? `${text.trimEnd()}\n\n${section}\n`.trimStart() : splice(text, at, at, `${section}\n\n`);
  }, shared);
}

function lineOf(text: string): RegExp {
  return new RegExp(`\\n${text.trimEnd().replace(/[$^*+?.()|[\]{}\\]/g, "\\$&")} *\\n`);
}

function entryForm(split: typeof splitOwnSections, move: typeof movedText = movedText): TwinForm {
  return {
    isRestored: true,
    fits: (path) =>
      isMarkdown(path) || AGENTS.some(({ traits }) => traits?.entryFiles?.some(({ name }) => name === basename(path))),
    read(project: Project, path: string, first: string): string[] | undefined {
      const text = twinText(project, path);
      if (text === undefined) return undefined;
      return linesIn(move(project.place, split(text).shared, dirname(path), dirname(first)));
    },
    write(plan: Plan, project: Project, path: string, { lines, first, why }: TwinContent): void {
      const shared = move(project.place, lines.join("\n"), dirname(first), dirname(path));
      writeTwin(plan, project, path, withOwnSections(shared, split(twinText(project, path) ?? "").own), why);
    },
  };
}

const whole: typeof splitOwnSections = (shared) => ({ shared, own: [] });

export const ENTRY_FORM: TwinForm = entryForm(whole);
export const ENTRY_VERBATIM_FORM: TwinForm = entryForm(whole, (_place, text) => text);
export const ENTRY_APART_FORM: TwinForm = entryForm(splitOwnSections);
