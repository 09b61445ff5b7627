// The skills of a site, by name, wherever each agent has them.

import type { Adapter } from "../../agents/shared/adapter.ts";
import type { Project } from "../../analysis/project/project.ts";
import { groupBy } from "../../model/group_by.ts";
import { isLive, type Item } from "../../model/item.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { basename, dirname } from "../../workspace/paths.ts";
import type { Job } from "./job.ts";
import { isSiteOwn, isWaived, itemsAt, type Site } from "./site.ts";

/** The folders that hold a skill of one name. */
export interface Skill {
  name: string;
  /** With no link in them. The first is the one to copy. */
  folders: string[];
}

export function skillItems(project: Project, adapter: Adapter, site: Site): Item[] {
  return itemsAt(project, adapter, site).filter(({ kind, path }) => kind === "skill" && basename(path) === SKILL_FILE);
}

export const nameOf = ({ path }: Pick<Item, "path">): string => basename(dirname(path));

/** A folder's own skills are in its dot folders, or it is one itself. Most have none, which spares resolving there. */
function mayHoldSkills({ place }: Project, { scope, folder }: Site): boolean {
  const entries = scope === "project" ? place.workspace.list(folder) : undefined;
  return entries?.some(({ name }) => name.startsWith(".") || name.toLowerCase() === SKILL_FILE.toLowerCase()) ?? true;
}

/** The skills that some agent loads, or would load but for their front matter. */
export function skillsAt(job: Job, site: Site): Skill[] {
  const { now } = job;
  if (!mayHoldSkills(now, site)) return [];
  const items = now.adapters.flatMap((adapter) => skillItems(now, adapter, site));
  // A twin stays one, even where an agent may now take its copy in another folder.
  const isMeant = (item: Item): boolean =>
    isLive(item) || job.recorded.has(dirname(item.realPath)) ||
    /^(?:invalid-|missing-field|no-front-matter|hidden)/.test(item.reason.code);
  // The copy that an earlier run followed stays the first.
  const place = (folder: string): number => job.recorded.get(folder) ?? job.recorded.size;
  return [...groupBy(items.filter(isMeant), nameOf)].flatMap(([name, items]) => {
    const paths = [...new Set(items.map(({ realPath }) => realPath))].filter((path) => basename(path) === SKILL_FILE);
    const folders = paths.filter((path) => isSiteOwn(now, site, path)).map(dirname)
      .sort((a, b) => place(a) - place(b));
    const isLeft = isWaived(now, [...paths, ...items.map(({ path }) => path)]) ||
      folders.some((path) => job.isFrozen(path));
    return folders.length === 0 || isLeft || !items.some(isLive) ? [] : [{ name, folders }];
  });
}
