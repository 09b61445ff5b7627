import type { ConfigEdit, Flaw } from "./flaws.ts";
import type { Reason } from "./reason.ts";
import type { Range, Segment, Source } from "./segment.ts";
import type { Hook, Permission, Server } from "./tools.ts";
import { AGENTS_CHECKED_ON } from "./version.ts";
import type { Evidence, Kind, Load, Scope, Status } from "./vocabulary.ts";

const SIX_MONTHS = 183 * 24 * 60 * 60 * 1000;

/** A size limit of an agent, and how much of it is asked for. */
export interface Budget {
  /** What it applies to: "project instructions", "skill catalogue". */
  label: string;
  unit: "bytes" | "characters" | "tokens" | "lines";
  limit: number;
  /** What the user's files ask for, which exceeds the limit when something is cut. */
  used: number;
  /** The file that comes nearest to the limit or crosses it. */
  path: string;
  evidence: Evidence;
  /** The higher limit that the project sets, which holds once the user has trusted the project. */
  onceTrusted?: number;
}

/** Text that would be sent but for a budget. */
export interface Cut {
  lost: Segment[];
  budget: Budget;
}

export type ImportOutcome =
  | "expanded"
  /** Skipped because the text is sent already, or because it closes a cycle. */
  | "repeat"
  | "missing"
  | "refused-type"
  /** Taken as refused, though it was never tried on the agent. */
  | "untried-type"
  | "too-deep"
  | "out-of-bounds"
  | "needs-approval"
  | "excluded"
  /** The agent would read the file, but rulescope could not or may not. */
  | "unreadable";

/** A token that the agent treats as an import. */
export interface ImportRef {
  from: Source;
  start: number;
  end: number;
  /** The path as written. */
  spec: string;
  target: string;
  outcome: ImportOutcome;
}

/** What the model is told about something that it can ask for, as far as that is sent. */
export interface CatalogueEntry {
  name: string;
  description?: string;
  /** Set when a budget shortened or removed the description. */
  cutBy?: Budget;
}

/** Something that an agent loads, or passes over although it was plainly meant for it. */
export interface Item {
  /** `agent:kind:scope:name`, with `#2`, `#3` after same-named items. */
  id: string;
  agent: string;
  kind: Kind;
  /** The agent's own word for the kind, where it differs. */
  nativeKind?: string;
  /** A mode that only this agent has, and in which alone the item is sent. */
  ownMode?: string;
  scope: Scope;
  name: string;
  description?: string;
  path: string;
  realPath: string;
  /** Where it is declared, for an entry in a config file. */
  line?: number;
  /** The offsets of its key in that file. */
  range?: Range;
  /** The files whose imports brought it, outermost first. */
  via: readonly string[];
  sharedWith: string[];
  /** The `name` of the plugin item that brings it. */
  plugin?: string;

  load: Load;
  status: Status;
  reason: Reason;
  evidence: Evidence;
  /** The agent version since which the loading rule holds. */
  since?: string;
  /** The day on which that version came out, as `2026-09-18`, where it is known. */
  sinceDate?: string;
  /** How another form of the agent, such as its editor extension, is known to treat it differently. */
  caveat?: string;

  /** For a path-scoped item: the patterns as the agent understands them. None means all of `base`. */
  globs?: string[];
  /** What `globs` select, in the spelling of a `RuleSpec`, which is the same for all agents. */
  commonGlobs?: string[];
  /** The folder that scopes a path-scoped item, or that its globs start from. */
  base?: string;
  /** Whether reading this file brings the item in, by the agent's own way of matching. */
  appliesTo?: (file: string) => boolean;

  /** What the model gets once the item loads, after imports, stripping and cuts. */
  text: Segment[];
  /** Whether `text` is in the request now: it is always on, or a touched file brought it in. */
  sent: boolean;
  /** Present when an entry for the item is in the request now. */
  catalogue?: CatalogueEntry;
  cut?: Cut;
  imports: ImportRef[];
  /** The front matter as this agent parses it. */
  fields?: Record<string, unknown>;
  server?: Server;
  hook?: Hook;
  permission?: Permission;
  flaws?: Flaw[];
  /** For a broken item: the change to its file that makes it load, when the mistake has only one meaning. */
  edits?: readonly ConfigEdit[];
}

/** Whether the item's text can reach the model at all. */
export function isLive(item: Item): boolean {
  return item.load !== "never";
}

/** Whether the item is prose that steers the model, as opposed to a skill or a tool. */
export function isRuleText(item: Pick<Item, "kind">): boolean {
  return item.kind === "instructions" || item.kind === "rule";
}

/**
 * Whether the item rests on a rule that is less than six months old, and so fails for anyone who has not upgraded.
 * It counts from `AGENTS_CHECKED_ON` and not from today, so that no result changes by the calendar alone.
 */
export function restsOnRecentRule({ sinceDate }: Pick<Item, "sinceDate">): boolean {
  return sinceDate !== undefined && Date.parse(AGENTS_CHECKED_ON) - Date.parse(sinceDate) < SIX_MONTHS;
}

/** Whether the agent takes the item, at the latest after a click. */
export function isActive(item: Item): boolean {
  return isLive(item) || item.status === "pending";
}
