// Makes each text ready to join a folder's shared text, and knows which files the agents get by it.

import { Locations } from "../../agents/shared/locations.ts";
import { findAgentSections } from "../../analysis/compare/agent_sections.ts";
import { isPreamble, normaliseBlock, SELF } from "../../analysis/compare/normalise.ts";
import { findPointers } from "../../analysis/compare/pointers.ts";
import { folderSpokenFor } from "../../analysis/compare/reach.ts";
import type { Project } from "../../analysis/project/project.ts";
import { scanBlocks } from "../../formats/markdown_blocks.ts";
import { outside } from "../../formats/markdown_inline.ts";
import type { Range } from "../../model/segment.ts";
import { dirname, join } from "../../workspace/paths.ts";
import { adjustImports } from "./imports.ts";
import type { Job } from "./job.ts";
import { AGENTS_MD, type RuleFile, type Site } from "./site.ts";
import type { Mergeable } from "./text_merge.ts";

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
    return this.#arrived.has(path) || (site.scope === "project" && names.some((name) => join(folder, name) === path));
  }

  /** `keepsOwn` is whether its sections for one agent come too. */
  prepare(file: Pick<RuleFile, "path" | "text" | "isEntry">, keepsOwn: boolean): Prepared {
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
    const dropped = [...pointers, ...stock, ...keepsOwn ? [] : findAgentSections(text)].sort((a, b) =>
      a.start - b.start
    );
    return { mergeable: { path, text, dropped }, brought, hasRules: outside([...passages], dropped).length > 0 };
  }
}
