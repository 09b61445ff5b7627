import type { CheckId, Finding, Severity } from "../../model/finding.ts";
import type { Item } from "../../model/item.ts";
import type { TokenCounter } from "../metrics/tokens.ts";
import type { Project, Start } from "../project/project.ts";
import type { Walk } from "../project/walk.ts";
import type { Settings } from "../settings/settings.ts";

/** What checks read. */
export interface Context extends Start {
  project: Project;
  walk: Walk;
  settings: Settings;
  counter: TokenCounter;
  /** The start directory first, then every other folder with agent files, as if the agents started there. */
  starts: Start[];
  /** The items of all agents from all starts, each once. */
  items: Item[];
  /** The agents that the project itself uses, as opposed to those that are set up only at home. */
  inProject: ReadonlySet<string>;
  /** The entries of the settings and the comments that have covered a finding so far. */
  usedWaivers: Set<object>;
  /** A path as reports show it, for messages. */
  show(path: string): string;
}

/**
 * What a check reports. Those with the same real file, line and subject become one finding, which has the agents of
 * all and the words of the gravest, so a message does not list the affected agents.
 */
export interface Observation
  extends Omit<Finding, "check" | "severity" | "line" | "quote" | "intentional" | "copies" | "parts"> {
  /** The default is the check's. */
  severity?: Severity;
  line?: number;
  /** The items whose fate it rests on. If one is assumed, unknown or has a caveat, it is FYI at most. */
  restsOn?: readonly Item[];
  /** Another file whose being declared as not shared makes this intentional too. */
  target?: string;
  /** Set when `path` is a link and the fault lies in the link, so that the finding does not move to its target. */
  isAboutLink?: boolean;
  /** Set when the file itself shows that the project uses the agents. */
  showsUse?: boolean;
  /** Set when copies of the file only repeat its fault, so that the finding is as grave as it is in the original. */
  followsOriginal?: boolean;
  /** Set when the file is never sent, so that whatever else is wrong in it becomes a part of this finding. */
  coversFile?: boolean;
  /** Those with one key, from any check, become the parts of one finding, which has this message. */
  cause?: { key: string; message(count: number): string };
  /** What else it has in common with others. Warnings that share one are joined too. `shared/ties.ts` has those that cross checks. */
  ties?: readonly string[];
  /** Warnings of one habit have causes of their own, but where they are many, the habit is what must change. */
  habit?: Habit;
}

export interface Habit {
  message(count: number): string;
  help: string;
  /** Set when each part of a finding is one more place to mend, and not one more view of the same. */
  countsPlaces?: boolean;
}

/** A file's path and text, to show in the docs. A link is written `-> target`. */
export type Example = Readonly<Record<string, string>>;

/** One check, with all that `explain` and docs/checks.md say of it. */
export interface Check {
  id: CheckId;
  severity: Severity;
  /** One line: when it fires. */
  summary: string;
  /** Why it matters, when it is only FYI, and when it keeps quiet. */
  explanation: string;
  /** How to mend it. */
  remedy: string;
  /** A project in which it fires, and the same project mended. Tests run both. `{pad:N}` stands for N bytes of text. */
  before: Example;
  after: Example;
  /** Set when a finding is about agents that disagree, and so needs two of them to matter. */
  isRelational?: boolean;
  /** Set when a finding follows from the text alone, so that files with the same text share it. */
  isAboutText?: boolean;
  /** Set when a finding sets a file against the project around it, and so is doubtful for one that is used elsewhere. */
  judgesPlace?: boolean;
  /** Set when a fault does its harm even in a part of the project that nobody works on. */
  harmsAnywhere?: boolean;
  run(context: Context): Observation[];
}
