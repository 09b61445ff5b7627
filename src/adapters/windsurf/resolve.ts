import type { Scan } from "../shared/scan.ts";
import { presumeLinksWork } from "../shared/presumed_links.ts";
import { addCascadeFiles } from "./cascade.ts";
import { addAllRules } from "./rules.ts";
import { importGate, loadSettings } from "./settings.ts";
import { addAllSkills, addSubagents } from "./skills.ts";

/** Models Devin Local, the engine that the desktop app shares with the command line. */
export function resolve(scan: Scan): void {
  const gate = importGate(loadSettings(scan));
  addAllRules(scan, gate);
  addAllSkills(scan, gate);
  addSubagents(scan);
  addCascadeFiles(scan);
  presumeLinksWork(scan);
}
