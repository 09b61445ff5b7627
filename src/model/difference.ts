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
  cause?: Cause;
  /** For a broken reference: what it names, the file that this is, and the agent that does not get it. */
  reference?: { written: string; target: string; missingIn: "a" | "b" };
  /** False when it rests on a file that could not be read, or on behaviour that is not known. */
  certain: boolean;
  /** The reason given, when it is declared intentional. */
  intentional?: string;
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
}
