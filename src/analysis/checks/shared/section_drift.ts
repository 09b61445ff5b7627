// What the three section checks share: each drifting section of each copy, with the agents that it affects.
import type { Item } from "../../../model/item.ts";
import { lineAt, type Source, wholeSegment } from "../../../model/segment.ts";
import { basename } from "../../../workspace/paths.ts";
import { agentSectionOf, findAgentSections } from "../../compare/agent_sections.ts";
import { Document } from "../../compare/document.ts";
import { type Passage, PassageCache } from "../../compare/passages.ts";
import type { Side } from "../../compare/side.ts";
import { compareSections, type Part, type SectionDrift } from "../../coverage/sections.ts";
import type { Context, Observation } from "../check.ts";
import { type AgentsMdCopy, copiesOfAgentsMd, folderServedBy } from "./agents_md_copies.ts";
import { saysItIsGenerated } from "../../compare/generated.ts";
import { isSlightDrift } from "./slight_drift.ts";
import { KEEPING_COPIES, tieOfCopies, tiesOfEdit } from "./ties.ts";
import { isInSessionNotes, isOnlyToolBlock } from "./tool_block.ts";

export interface DriftingSection<Drift extends SectionDrift = SectionDrift> extends AgentsMdCopy {
  drift: Drift;
  /** The items by which the affected agents load the copy. */
  restsOn: Item[];
}

const MAX_TITLE = 60;
const sidesByFolder = new WeakMap<Context, Map<string, readonly Side[]>>();

/** The agents as they stand when started in a folder, or else in the start directory. */
export function sidesIn(context: Context, folder: string): readonly Side[] {
  if (!sidesByFolder.has(context)) {
    sidesByFolder.set(context, new Map(context.starts.map(({ place, comparison }) => [place.cwd, comparison.sides])));
  }
  return sidesByFolder.get(context)!.get(folder) ?? context.comparison.sides;
}

/** All of a file as a document, whether or not the item sends it. */
export function wholeDocument(item: Item, source: Source): Document {
  return new Document(item, source, [wholeSegment(source)], new PassageCache());
}

/** Text that a size cap cuts off counts: it was on its way, and `truncated` reports it. */
export function isBoundFor(side: Side, { key }: Passage): boolean {
  return side.ruleIndex.has(key) || side.lostIndex.has(key);
}

/** The readers of the copy for whom a drift matters, since text may reach an agent by another route. */
function affected(drift: SectionDrift, { authority, copy }: AgentsMdCopy, sides: readonly Side[]): Side[] {
  const known = sides.filter((side) => !side.isWhollyObscured);
  const readers = known.filter((side) => side.documentAt(copy.realPath));
  const lacks = (side: Side, { passages }: Part): boolean => passages.some((passage) => !isBoundFor(side, passage));
  if (drift.type === "diverged" && drift.copy.passages.length > 0 && drift.authority.passages.length > 0) {
    return readers;
  }
  if (drift.authority?.passages.length) return readers.filter((side) => lacks(side, drift.authority));
  const others = known.filter((side) => side.documentAt(authority.realPath) && !readers.includes(side));
  return others.length === 0 || others.some((side) => lacks(side, drift.copy!)) ? readers : [];
}

/** Whether all that drifts stands in a session's notes, or in sections for an agent that reads the file which has them. */
function isIntended({ authority, copy, agents }: AgentsMdCopy, drift: SectionDrift): boolean {
  const isFor = (file: Source, part: Part | undefined, readsCopy: boolean): boolean => {
    const sections = part?.passages.length ? findAgentSections(file.text) : [];
    return (part?.passages ?? []).every((passage) =>
      isInSessionNotes(file.text, passage.start) ||
      agentSectionOf(sections, passage)?.agents.some((agent) => agents.includes(agent)) === readsCopy
    );
  };
  return isFor(authority, drift.authority, false) && isFor(copy, drift.copy, true);
}

function findAll(context: Context): DriftingSection[] {
  return copiesOfAgentsMd(context).flatMap((pair) =>
    compareSections(pair.authority, pair.copy, context.place.projectRoot).filter((drift) => !isIntended(pair, drift))
      .flatMap((drift) => {
        const sides = affected(drift, pair, sidesIn(context, folderServedBy(context, pair.copy.path)));
        const restsOn = sides.map((side) => side.documentAt(pair.copy.realPath)!.item);
        return sides.length === 0 ? [] : [{ ...pair, drift, restsOn, agents: restsOn.map(({ agent }) => agent) }];
      })
  );
}

const found = new WeakMap<Context, DriftingSection[]>();

export function driftingSections(context: Context): DriftingSection[] {
  if (!found.has(context)) found.set(context, findAll(context));
  return found.get(context)!;
}

/** One entry for each agent, so that doubt about one does not play a finding down for the others. */
export function sectionsThatAre<Type extends SectionDrift["type"]>(
  context: Context,
  type: Type,
): DriftingSection<SectionDrift & { type: Type }>[] {
  return driftingSections(context)
    .filter((one): one is DriftingSection<SectionDrift & { type: Type }> => one.drift.type === type)
    .flatMap((one) => one.restsOn.map((item) => ({ ...one, agents: [item.agent], restsOn: [item] })));
}

/** A generator gives each file an opening of its own, and may add sections for the agents that read it. */
function isGeneratorsOwn({ authority, copy }: Pick<AgentsMdCopy, "authority" | "copy">, drift: SectionDrift): boolean {
  if (drift.type !== "diverged") return saysItIsGenerated((drift.type === "host-only" ? copy : authority).text);
  return drift.copy.section.key === "" && [authority, copy].some(({ text }) => saysItIsGenerated(text));
}

/** A copy may open by saying where its text comes from. */
function opensWithSource(
  { authority, copy }: Pick<AgentsMdCopy, "authority" | "copy">,
  { copy: part }: SectionDrift,
): boolean {
  return part?.section.key === "" &&
    part.passages.some(({ start, end }) => copy.text.slice(start, end).includes(basename(authority.path)));
}

/** What each of the section checks says alike. The sections of one copy are one finding. */
export function aboutSection(
  context: Context,
  { authority, copy, drift, agents, restsOn }: DriftingSection,
): Pick<Observation, "agents" | "restsOn" | "path" | "severity" | "cause" | "ties" | "habit"> {
  return {
    severity: isOnlyToolBlock(authority.text, copy.text) || isGeneratorsOwn({ authority, copy }, drift) ||
        opensWithSource({ authority, copy }, drift) ||
        isSlightDrift(drift.authority?.passages ?? [], drift.copy?.passages ?? [])
      ? "fyi"
      : undefined,
    agents,
    restsOn,
    path: copy.path,
    habit: KEEPING_COPIES,
    ties: [
      tieOfCopies(authority.realPath, copy.realPath),
      ...tiesOfEdit([drift.authority, drift.copy].flatMap((part) => part?.passages ?? [])),
    ],
    cause: {
      key: `copy ${copy.realPath}`,
      message: (count) => `This copy of ${context.show(authority.path)} differs from it in ${count} sections.`,
    },
  };
}

/** Advice to edit a file is of no use when a program writes that file. */
export function unlessGenerated(context: Context, { copy }: AgentsMdCopy, help: string): string {
  return saysItIsGenerated(copy.text)
    ? `${context.show(copy.path)} says that it is generated. Put the right text in its source, and generate it again.`
    : help;
}

/** `the section "Tests"`, or `the opening text`. */
export function sectionWords({ section: { key, title } }: Part): string {
  if (key === "") return "the opening text";
  return `the section "${title.length > MAX_TITLE ? `${title.slice(0, MAX_TITLE)}...` : title}"`;
}

/** From a section's heading to the last passage that drifts. */
export function linesOfSection(source: Source, { section, passages }: Part): { line: number; endLine: number } {
  return { line: lineAt(source, section.start), endLine: lineAt(source, passages.at(-1)?.end ?? section.start) };
}
