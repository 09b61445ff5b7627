import type { Item } from "../../model/item.ts";
import type { ReasonCode } from "../../model/reason.ts";
import type { FolderOrigin } from "./folders.ts";
import type { Scan } from "./scan.ts";
import { addSkills, type SkillFormat } from "./skills.ts";

const LAYOUT_MISSES: readonly ReasonCode[] = ["wrong-depth", "no-skill-file"];

/** `addSkills` for a folder that is laid out for other agents, where a different layout is no mistake. */
export function addSkillsAsGuest(scan: Scan, root: string, format: SkillFormat, place: FolderOrigin): Item[] {
  const start = scan.items.length;
  const skills = addSkills(scan, root, format, place);
  for (const item of scan.items.splice(start)) if (!LAYOUT_MISSES.includes(item.reason.code)) scan.items.push(item);
  return skills;
}
