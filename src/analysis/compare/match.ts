import type { Difference } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Item } from "../../model/item.ts";
import type { Source } from "../../model/segment.ts";
import { type AgentSection, agentSectionOf, findAgentSections } from "./agent_sections.ts";
import { approximated, lackJudge, type StandIn } from "./approximation.ts";
import { onlyIn, type View } from "./describe.ts";
import type { Document } from "./document.ts";
import { findHoldings, isOneAgent, oncePerText, respeltHoldings } from "./holdings.ts";
import type { Holding } from "./passage_index.ts";
import { type Passage, weightOf } from "./passages.ts";
import { findPointers } from "./pointers.ts";
import { folderSpokenFor, isInView } from "./reach.ts";

/** How one document fares on the other side. */
export interface Match {
  document: Document;
  found: ReadonlyMap<Passage, readonly Holding[]>;
  missing: readonly Passage[];
  /** What the other side lacks and need not have: sections for one agent, and rules that it approximates. */
  excused: Difference[];
}

/** The items that bring a passage of the view's own side, the surest first. */
export function ownItems(view: View, document: Document, { key }: Passage): Item[] {
  const items = view.own.ruleIndex.get(key)?.map(({ document }) => document.item) ?? [document.item];
  return [...new Set(items)].filter((item) => isInView(item, view));
}

const findPassages = oncePerText((view: View, document: Document): Match["found"] => {
  const found = new Map<Passage, readonly Holding[]>();
  const unmatched = document.passages.filter((passage) => {
    const holdings = findHoldings(view, document, passage);
    if (holdings) found.set(passage, holdings);
    return !holdings;
  });
  if (unmatched.length === 0 || view.other.skills.length === 0) return found;
  if (!unmatched.some((passage) => findHoldings(view, document, passage, "skills"))) return found;
  // Skills repeat stock lines, so a passage counts as found in one only along with half of its section.
  const sections = groupBy(document.passages, ({ section }) => section), indexed = view.other.indexedRules(view.root);
  // What the agent is sent when it starts in the rule's folder is a nearer match than a skill that repeats it.
  const home = folderSpokenFor(view.root, document.item.via[0] ?? document.item.path);
  const there = document.item.scope === "project" && home !== view.root && !isOneAgent(view)
    ? view.around?.startedIn(view.other.surface.agent, home).ruleIndex
    : undefined;
  const unplaced = unmatched.filter(({ key }) => !indexed.has(key) && !there?.has(key));
  for (const [section, passages] of groupBy(unplaced, ({ section }) => section)) {
    const inSkills = passages.filter((passage) => findHoldings(view, document, passage, "skills"));
    if (weightOf(inSkills) * 2 < weightOf(sections.get(section)!)) continue;
    for (const passage of inSkills) found.set(passage, findHoldings(view, document, passage, "skills")!);
  }
  return found;
});

/** The passages that only point to files whose text the agent gets anyway. */
function idlePointers({ own, root }: View, { source, passages }: Document): Set<Passage> {
  const idle = new Set<Passage>();
  let isIdle = false;
  for (const { passage, files } of findPointers(source.text, passages)) {
    if (files.length > 0) isIdle = files.every((name) => own.getsFileNamed(name, source, root));
    if (isIdle) idle.add(passage);
  }
  return idle;
}

const standIns = new WeakMap<View, Map<string, StandIn | undefined>>();
const agentSections = new WeakMap<Source, AgentSection[]>();

function agentSectionsIn({ source, item }: Document): AgentSection[] {
  if (item.ownMode !== undefined) return [{ start: 0, end: source.text.length, agents: [item.agent], by: "mode" }];
  if (!agentSections.has(source)) agentSections.set(source, findAgentSections(source.text));
  return agentSections.get(source)!;
}

function intentionWords({ agents, by }: AgentSection): string {
  if (by === "mode") return `it is for a mode that only ${agents[0]} has`;
  return agents.length === 0 ? "it is for code review only" : `the section is for ${agents[0]} only`;
}

export function matchDocument(view: View, document: Document): Match {
  const found = findPassages(view, document);
  const unmatched = document.passages.filter((passage) => !found.has(passage));
  if (unmatched.length === 0 || isOneAgent(view)) return { document, found, missing: unmatched, excused: [] };

  const idle = idlePointers(view, document), sections = agentSectionsIn(document);
  const judge = lackJudge(view, document, (passage) => [
    ...new Set([
      ...ownItems(view, document, passage),
      ...respeltHoldings(view, document, passage).map(({ document }) => document.item),
    ]),
  ]);
  // A line that many files share is judged once, for all the files that it is sent for.
  const judged = standIns.get(view) ?? new Map<string, StandIn | undefined>();
  standIns.set(view, judged);
  const byExcuse = groupBy(unmatched.filter((passage) => !idle.has(passage)), (passage) => {
    const section = agentSectionOf(sections, passage);
    if (section && !section.agents.includes(view.other.surface.agent)) return section;
    if (!judged.has(passage.key)) judged.set(passage.key, judge(passage));
    return judged.get(passage.key);
  });
  const excused: Difference[] = [];
  byExcuse.forEach((passages, excuse) => {
    if (excuse === undefined || excuse === "exact") return;
    const lack = onlyIn(view, document, passages.length === document.passages.length ? undefined : passages);
    excused.push(
      typeof excuse === "string"
        ? approximated(view, lack, excuse, passages)
        : { ...lack, intentional: intentionWords(excuse) },
    );
  });
  return { document, found, missing: byExcuse.get(undefined) ?? [], excused };
}
