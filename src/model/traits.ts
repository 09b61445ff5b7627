/** How the front matter of a rule scopes it. */
export interface Scoping {
  /** It holds only for rules under a folder of this name. */
  within?: string;
  /** The keys that hold the globs, the usual one first. */
  keys: readonly string[];
  /** A line without which those keys do nothing. */
  needs?: string;
}

/** What an agent makes of front matter, beyond what its items show. What is not known is left out. */
export interface Traits {
  /** Either all the skill fields that it reads, or some that it is known to ignore. */
  skillFields?: { only: readonly string[] } | { ignores: readonly string[] };
  /** The bundled file, and the setting in it, with which it keeps a skill from the model. */
  manualSkills?: { file: string; setting: string };
  /** The first that applies to a rule counts. */
  scoping?: readonly Scoping[];
}
