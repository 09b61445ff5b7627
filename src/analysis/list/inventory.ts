import { assignIds } from "../../agents/resolve.ts";
import { compareBytes } from "../../formats/text.ts";
import { isRuleText, type Item } from "../../model/item.ts";
import type { Surface } from "../../model/surface.ts";
import { type Kind, SCOPES } from "../../model/vocabulary.ts";
import { isWithin } from "../../workspace/paths.ts";
import { someFileIn } from "../../workspace/place.ts";
import type { Project, Start } from "../project/project.ts";

export interface ListedItem extends Item {
  /** Set when the agent has it only if it is started in this other folder. */
  startIn?: string;
}

export interface Inventory {
  surface: Surface;
  /** By scope, kind and name. */
  items: ListedItem[];
}

const KIND_ORDER: Kind[] = ["instructions", "rule", "skill", "mcp", "plugin", "hook", "subagent", "command"];

function inListOrder(a: Item, b: Item): number {
  return SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope) || KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) ||
    compareBytes(a.name.toLowerCase(), b.name.toLowerCase());
}

function placeKey({ kind, path, line, name }: Item): string {
  return `${kind}\0${path}\0${line === undefined ? "" : name}`;
}

/** What an agent finds only from other start directories. */
function itemsElsewhere(known: readonly Item[], starts: readonly Start[], index: number): ListedItem[] {
  const seen = new Set(known.map(placeKey));
  return starts.flatMap(({ place: { cwd }, surfaces }) => {
    const fresh = surfaces[index]!.items.filter((item) =>
      item.scope === "project" && isWithin(cwd, item.path) && !seen.has(placeKey(item))
    );
    for (const item of fresh) seen.add(placeKey(item));
    return fresh.map((item) => ({
      ...item,
      startIn: cwd,
      load: isRuleText(item) && item.load === "always-on" ? "path-scoped" : item.load,
    }));
  });
}

/** Everything that each agent can use from here, the project's nested files included. */
export function takeInventory(project: Project): Inventory[] {
  const { place, walk } = project;
  const starts = project.otherStarts.map((start) => project.start(start));
  const { surfaces } = project.start({ touched: [...place.touched, ...walk.nested.map(someFileIn)] });
  return surfaces.map((surface, index) => {
    const elsewhere = starts.length > 0 ? itemsElsewhere(surface.items, starts, index) : [];
    const items = [...surface.items.map((item) => ({ ...item })), ...elsewhere];
    if (elsewhere.length > 0) assignIds(items);
    const warnings = [surface, walk, ...starts.map(({ surfaces }) => surfaces[index]!)].flatMap(({ warnings }) =>
      warnings
    );
    return { surface: { ...surface, warnings }, items: items.sort(inListOrder) };
  });
}
