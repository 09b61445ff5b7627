import type { Item } from "../model/item.ts";
import type { Surface } from "../model/surface.ts";
import type { Traits } from "../model/traits.ts";
import { join } from "../workspace/paths.ts";
import type { Place } from "../workspace/place.ts";
import type { Adapter, Agent } from "./shared/adapter.ts";
import { findIgnoreFiles } from "./shared/ignore_files.ts";
import { Locations } from "./shared/locations.ts";
import { Scan } from "./shared/scan.ts";

/** Where an agent's marker files are: between the project root and the start directory, else at home. */
export function markedIn(agent: Agent, place: Place): Surface["markedIn"] {
  const at = new Locations(place);
  const isThere = (path: string): boolean => !["missing", "unreadable"].includes(at.workspace.stat(path).type);
  const folders = at.upTo(at.projectRoot).filter((folder) => folder !== at.home);
  if (folders.some((folder) => agent.markers.some((marker) => isThere(join(folder, marker))))) return "project";
  const userMarkers = agent.userMarkers?.(at) ?? [agent.configDir(at).path];
  return place.usesHome && userMarkers.some(isThere) ? "user" : undefined;
}

export function assignIds(items: readonly Item[]): void {
  const counts = new Map<string, number>();
  for (const item of items) {
    const id = `${item.agent}:${item.kind}:${item.scope}:${item.name}`;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    item.id = count === 1 ? id : `${id}#${count}`;
  }
}

function traitsOf({ traits, dialect: { rules, skills } }: Adapter): Traits {
  const { skillFields, manualSkills, scopesSkills } = skills ?? {};
  const derived = Object.entries({ scoping: rules && [rules.codec.scoping], skillFields, manualSkills, scopesSkills });
  return { ...Object.fromEntries(derived.filter(([, value]) => value)), ...traits };
}

export function resolveSurface(adapter: Adapter, place: Place): Surface {
  const scan = new Scan(adapter, place);
  const own = adapter.resolve(scan);
  // An adapter returns an ignore file itself where a setting bears on it.
  const ignoreFiles = findIgnoreFiles(scan, adapter.ignoreFiles)
    .filter(({ path }) => !own.some((item) => item.kind === "permission" && item.path === path));
  const found = [...own, ...ignoreFiles];
  const items = place.usesHome ? found : found.filter((item) => item.scope === "project");
  assignIds(items);
  for (const item of items) if (item.since) item.sinceDate = adapter.releases?.[item.since];
  return {
    agent: adapter.id,
    name: adapter.name,
    checked: adapter.checked,
    traits: traitsOf(adapter),
    markedIn: markedIn(adapter, place),
    configDir: scan.configDir,
    configDirVariable: adapter.configDir(scan).variable,
    items,
    configFiles: [...scan.configFiles],
    skipsGitIgnored: scan.skipsGitIgnored,
    budgets: scan.budgets,
    warnings: scan.warnings,
    notes: scan.notes,
  };
}

/** Surfaces whose items say who shares them. Another project may hold the same one, so it must not be changed again. */
const noted = new WeakSet<Surface>();

/** The surfaces, with each item noting which of the other agents load the same real file. */
export function withSharing(surfaces: readonly Surface[]): Surface[] {
  const items = surfaces.flatMap((surface) => surface.items);
  // Entries of one config file are separate things, so their names count too.
  const keyOf = (item: Item): string => item.line === undefined ? item.realPath : `${item.realPath}\0${item.name}`;
  const readers = new Map<string, string[]>();
  for (const item of items) {
    if (item.load === "never") continue;
    const key = keyOf(item), agents = readers.get(key);
    if (!agents) readers.set(key, [item.agent]);
    else if (!agents.includes(item.agent)) agents.push(item.agent);
  }
  return surfaces.map((given) => {
    const surface = noted.has(given) ? { ...given, items: given.items.map((item) => ({ ...item })) } : given;
    for (const item of surface.items) {
      item.sharedWith = readers.get(keyOf(item))?.filter((agent) => agent !== item.agent) ?? [];
    }
    noted.add(surface);
    return surface;
  });
}
