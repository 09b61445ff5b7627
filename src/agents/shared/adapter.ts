import type { DocumentFormat } from "../../formats/locate.ts";
import type { Item } from "../../model/item.ts";
import type { Checked } from "../../model/surface.ts";
import type { Traits } from "../../model/traits.ts";
import type { Evidence } from "../../model/vocabulary.ts";
import type { Secrets } from "../../workspace/deny_list.ts";
import type { Dialect } from "./dialect.ts";
import type { Carried, Launch } from "./launch.ts";
import type { ConfigDir, Locations } from "./locations.ts";
import type { Scan } from "./scan.ts";

/** The files of `.gitignore` syntax that keep other files from an agent. */
export interface IgnoreFiles {
  read?: readonly string[];
  /** Names that people give such a file for this agent, which it does not read, and what it has instead. */
  unread?: readonly string[];
  instead?: string;
  /** Whether it reads one only in the start directory. The default is also in the folders above, up to the project root. */
  onlyAtStart?: boolean;
  ignoresCase?: boolean;
  evidence?: Evidence;
}

/** Files that people write for an agent where it never looks. */
export interface Stray {
  /** From the project root. */
  folder: string;
  names: RegExp;
  /** What the agent reads in their place. */
  instead: string;
}

/** What is known of an agent without loading its adapter. */
export interface Agent {
  id: string;
  name: string;
  aliases?: readonly string[];
  /** What rule files call it, the longest first. Leave out a name that is an everyday word. */
  selfNames?: readonly string[];
  /** The editor that it runs in. A copy that was ported for it has this in place of another agent's name. */
  editorNames?: readonly string[];
  /** Its files that rulescope must not open or quote, beyond those that any program has. */
  secrets?: Secrets;
  /** Its executables, which are looked for on `PATH` and never run. */
  binaries: readonly string[];
  /** The evidence that an item carries unless the adapter gives it another. */
  checked: Checked;
  /** The day on which each version came out that an item names in `since`. */
  releases?: Readonly<Record<string, string>>;
  /** Paths, from a project folder, that only this agent reads or that were made for it. */
  markers: readonly string[];
  /** Paths that show that a marker was made by another tool, which borrows the agent's layout. */
  falseMarkers?: readonly string[];
  /** It never starts in a subfolder, so a file of a marker's name there is no sign of it. */
  startsAtRoot?: true;
  /** The project folders in which it looks for skills, the best place for a new one first. */
  skillFolders?: readonly string[];
  ignoreFiles?: IgnoreFiles;
  strays?: readonly Stray[];
  /** Folders that it fills itself, from its config folder. No plan writes in one, or links a folder above one. */
  writesInto?: readonly string[];
  /** A file of one person's instructions, from a project folder, that changes what else it loads. */
  personalFile?: string;
  /** The front matter with which a rule is kept for its code review, and from every coding agent. */
  reviewOnly?: { key: string; values: readonly string[] };
  /** The setting with which a project raises its limit on the bytes of instructions. */
  limitSetting?: { file: string; format: DocumentFormat; key: string };
  /** Those that its dialect does not give. */
  traits?: Traits;
  configDir(at: Locations): ConfigDir;
  /** Absolute paths that show it is set up for the user. The default is the config folder. */
  userMarkers?(at: Locations): string[];
  /** Its loading rules are imported only for a run that needs them, since unused code slows start-up. */
  load(): Promise<Pick<Adapter, "resolve" | "dialect">>;
  /** Absent for an agent that `probe` cannot start. */
  probe?(): Promise<{ launch: Launch; carried: Carried }>;
}

/** How one agent finds its files. */
export interface Adapter extends Agent {
  dialect: Dialect;
  /** The agent's items, in load order. */
  resolve(scan: Scan): Item[];
}
