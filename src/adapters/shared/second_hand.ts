// Files that an agent reaches at second hand: in another agent's folder, or through a link.
import { isLive, type Item } from "../../model/item.ts";
import type { ReasonCode } from "../../model/reason.ts";
import { doubt } from "./fate.ts";
import type { Scan } from "./scan.ts";

const NEAR_MISSES: readonly ReasonCode[] = ["wrong-extension", "wrong-depth", "no-skill-file"];

/** Runs a search of another agent's folder, where a file that is out of reach is no mistake. */
export function withoutNearMisses(scan: Scan, search: () => Item[]): Item[] {
  const before = scan.items.length;
  const items = search();
  for (const item of scan.items.splice(before)) if (!NEAR_MISSES.includes(item.reason.code)) scan.items.push(item);
  return items;
}

/** For an agent whose handling of links is not documented: they are taken to work, and a repeat is in doubt. */
export function presumeLinksWork(scan: Scan): void {
  const seen = new Set<string>();
  for (const item of scan.items.filter(isLive)) {
    if (seen.has(item.realPath)) doubt(item, "whether one file that is reached twice loads twice");
    else if (item.path !== item.realPath) item.evidence = "assumed";
    seen.add(item.realPath);
  }
}
