import type { Item } from "../../model/item.ts";
import { isWithin } from "../../workspace/paths.ts";
import { pathsShownFrom } from "../../workspace/place.ts";
import type { Context } from "../checks/check.ts";
import { ESTIMATE, type TokenCounter } from "../metrics/tokens.ts";
import type { Project, Start } from "../project/project.ts";

export interface AuditOptions {
  counter?: TokenCounter;
  onProgress?(step: string): void;
}

/** A file that is missing lies nowhere, and belongs to the config that names it. */
function declaredIn({ via, path, reason: { code, by } }: Item): string {
  return via[0] ?? (code === "missing" ? by : undefined) ?? path;
}

/** From another start only what lies in its folder counts: files above it are judged from their own. */
function distinctItems([main, ...others]: readonly Start[]): Item[] {
  const items = main!.surfaces.flatMap((surface) => surface.items);
  const keyOf = ({ agent, kind, path, line, name }: Item): string =>
    `${agent} ${kind} ${path}\0${line === undefined ? "" : name}`;
  const seen = new Set(others.length > 0 ? items.map(keyOf) : []);
  for (const { place, surfaces } of others) {
    const own = surfaces.flatMap((surface) => surface.items)
      .filter((item) => isWithin(place.cwd, declaredIn(item)) && !seen.has(keyOf(item)));
    for (const item of own) seen.add(keyOf(item)), items.push(item);
  }
  return items;
}

/** Walks the project once, and resolves the agents from each folder that has files for them. */
export function buildContext(project: Project, { counter = ESTIMATE, onProgress }: AuditOptions = {}): Context {
  onProgress?.("searching the project");
  const { place, walk, settings, inProject, otherStarts } = project;
  const starts = [{}, ...otherStarts].map((start, index) => {
    onProgress?.(`folder ${index + 1} of ${otherStarts.length + 1}`);
    return project.start(start);
  });
  const items = distinctItems(starts);
  return {
    ...starts[0]!,
    project,
    walk,
    settings,
    counter,
    starts,
    items,
    inProject,
    usedWaivers: new Set(),
    show: pathsShownFrom(place),
  };
}
