// Makes each text ready to join a folder's shared text, and knows which files the agents get by it.

import { Locations } from "../../agents/shared/locations.ts";
import { type AgentSection, findAgentSections } from "../../analysis/compare/agent_sections.ts";
import { isPreamble, normaliseBlock, SELF } from "../../analysis/compare/normalise.ts";
import type { Holding } from "../../analysis/compare/passage_index.ts";
import type { Passage } from "../../analysis/compare/passages.ts";
import { findPointers } from "../../analysis/compare/pointers.ts";
import { folderSpokenFor } from "../../analysis/compare/reach.ts";
import type { Project } from "../../analysis/project/project.ts";
import { scanBlocks } from "../../formats/markdown_blocks.ts";
import { outside } from "../../formats/markdown_inline.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Range } from "../../model/segment.ts";
import { dirname, isWithin, join } from "../../workspace/paths.ts";
import { adjustImports } from "./imports.ts";
import type { Job } from "./job.ts";
import { AGENTS_MD, type RuleFile, type Site } from "./site.ts";
import type { Mergeable } from "./text_merge.ts";

/** A file that is only imported has no items. */
type Arriving = Pick<RuleFile, "path" | "text" | "isEntry"> & Partial<Pick<RuleFile, "items">>;

export interface Prepared {
  mergeable: Mergeable;
  /** The files that it imports, whose text comes along. */
  brought: string[];
  /** Whether anything is left once its pointers are gone. */
  hasRules: boolean;
}

/** "This file provides guidance to Claude Code" is untrue of the file that it would now stand in. */
function ownPreamblesIn(text: string): Range[] {
  return (text.includes("working") ? scanBlocks(text) : []).filter(({ type, start, end }) => {
    const plain = type === "paragraph" ? normaliseBlock(text.slice(start, end), type) : "";
    return plain.includes(SELF) && isPreamble(plain);
  });
}

export class Arrivals {
  readonly #at: { job: Job; project: Project; site: Site };
  readonly #hub: string;
  readonly #arrived: Set<string>;

  /** `files` are those whose text will stand in `hub`, or repeat it. */
  constructor(at: { job: Job; project: Project; site: Site }, hub: string, files: readonly string[]) {
    this.#at = at;
    this.#hub = hub;
    this.#arrived = new Set([hub, ...files]);
  }

  #arrives(path: string): boolean {
    const { project: { place, adapters }, site } = this.#at, folder = folderSpokenFor(place.projectRoot, path);
    const names = [AGENTS_MD, ...adapters.flatMap(({ traits }) => traits?.entryFiles?.map(({ name }) => name) ?? [])];
    // The entry file of a folder off to the side is not sent from here.
    const isInLine = site.scope === "project" && (isWithin(folder, site.folder) || isWithin(site.folder, folder));
    return this.#arrived.has(path) || (isInLine && names.some((name) => join(folder, name) === path));
  }

  /** The sections of a subfolder's rule file that each of its readers is sent from a folder above anyway. */
  #sentFromAbove({ items = [] }: Arriving, passages: readonly Passage[]): Passage[] {
    const { job: { now }, site } = this.#at;
    if (site.scope === "user" || site.folder === now.place.projectRoot || items.length === 0) return [];
    const isAbove = ({ document: { item } }: Holding): boolean =>
      item.load === "always-on" && item.scope === "project" && !isWithin(site.folder, item.path);
    const sides = now.adapters.filter(({ id }) => items.some(({ agent }) => agent === id))
      .map((adapter) => now.side(adapter, site.start));
    const isSent = ({ key }: Passage): boolean => sides.every(({ ruleIndex }) => ruleIndex.get(key)?.some(isAbove));
    return [...groupBy(passages, ({ section }) => section).values()].filter((section) => section.every(isSent)).flat();
  }

  /** `keepsOwn` is whether its sections for one agent come too. If not, `mayBring` may pick some that do. */
  prepare(file: Arriving, keepsOwn: boolean, mayBring?: (section: AgentSection) => boolean): Prepared {
    const { job, project, site } = this.#at,
      { path } = file,
      folder = dirname(this.#hub),
      at = new Locations(project.place);
    const { text, brought } = adjustImports(job, project, file, { site, folder, arrives: (to) => this.#arrives(to) });
    for (const one of brought) this.#arrived.add(one);

    const hasArrived = (name: string): boolean =>
      [folder, dirname(path)].some((base) => this.#arrived.has(at.workspace.realPath(at.pathFrom(name, base))));
    const passages = project.passages.of(text);
    let wasDropped = false;
    const pointers = findPointers(text, passages)
      .filter(({ files }) => wasDropped = files.length > 0 ? files.every(hasArrived) : wasDropped)
      .map(({ passage }) => passage);
    const stock = path === this.#hub ? [] : ownPreamblesIn(text);
    const repeated = file.isEntry ? [] : this.#sentFromAbove(file, passages);
    const staying = (keepsOwn ? [] : findAgentSections(text)).filter((section) => !mayBring?.(section));
    const dropped = [...pointers, ...stock, ...repeated, ...staying].sort((a, b) => a.start - b.start);
    const returning = path === this.#hub ? staying : [];
    return {
      mergeable: { path, text, dropped, returning },
      brought,
      hasRules: outside([...passages], dropped).length > 0,
    };
  }
}
