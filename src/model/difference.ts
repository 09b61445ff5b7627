import type { Budget } from "./item.ts";
import type { Reason } from "./reason.ts";
import type { Kind, Load, Scope } from "./vocabulary.ts";

export type DifferenceType = "only_in_a" | "only_in_b" | "different_load" | "different_content" | "broken_reference";

/** `unknown` means that nothing is sure to differ, but something that matters could not be read or is not known. */
export type Verdict = "same" | "different" | "unknown";

export interface NumberedLine {
  line: number;
  text: string;
}

/** The lines that differ in one section of two copies. */
export interface Hunk {
  section?: string;
  a: NumberedLine[];
  b: NumberedLine[];
}

/** How one agent gets a rule. */
export interface Delivery {
  path: string;
  line: number;
  load: Load;
  globs?: string[];
}

/** Why the other agent goes without. */
export type Cause =
  | { type: "cut"; budget: Budget }
  | { type: "passed-over"; path: string; reason: Reason }
  | { type: "unexpanded-import"; path: string; line: number };

/** How an agent comes as near to a rule as it can. */
export type Approximation =
  /** A line of the generated index sends it to the rule's file. */
  | "index"
  /** It gets a subfolder's text when it is started there, and not on a read. */
  | "on-start"
  /** It has the text in a folder above, where it never looks for that kind. */
  | "above-start"
  /** It has the nearest globs that it can write. */
  | "nearest-globs"
  /** Its globs also take folders that do not exist. */
  | "absent-folders"
  /** It cannot keep a skill for some files, and so offers it for all. */
  | "unscoped-skill";

export interface Difference {
  type: DifferenceType;
  kind: Kind;
  scope: Scope;
  name: string;
  path: string;
  line: number;
  /** Set when only part of the file is meant. */
  endLine?: number;
  /** The headings of that part. */
  sections: string[];
  /** Each side's copy, for a different load or content. */
  a?: Delivery;
  b?: Delivery;
  hunks?: Hunk[];
  /** For a server, hook, subagent or command: the aspects that differ. Their values can be secrets. */
  fields?: string[];
  /** For a server whose arguments differ: each side's, as far as they are safe to show. */
  arguments?: { a: string[]; b: string[] };
  cause?: Cause;
  /** For a broken reference: what it names, the file that this is, and the agent that does not get it. */
  reference?: { written: string; target: string; missingIn: "a" | "b" };
  /** False when it rests on a file that could not be read, or on behaviour that is not known. */
  certain: boolean;
  /** The reason given, when it is declared intentional. */
  intentional?: string;
  /** Set when `agent` comes as near as it can. `rule` is equal for copies of one text. */
  approximation?: { type: Approximation; agent: string; rule: number };
  /** Set when one agent's text changes only in what it calls an agent or an entry file. */
  namesOnly?: boolean;
}

export interface Pair {
  a: string;
  b: string;
  verdict: Verdict;
  /** The kinds of difference that the verdict counts. */
  kinds: readonly Kind[];
  differences: Difference[];
  /** The differences that are declared intentional, which the verdict leaves out. */
  intentional: Difference[];
  /** The rules that one of the two only approximates, which count as the same. */
  approximated: Difference[];
}
