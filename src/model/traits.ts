/** How the front matter of a rule scopes it. */
export interface Scoping {
  /** It holds only for rules under a folder of this name. */
  within?: string;
  /** The keys that hold the globs, the usual one first. */
  keys: readonly string[];
  /** A line without which those keys do nothing. */
  needs?: string;
}

/** A file of instructions that an agent reads beside AGENTS.md or in its place. */
export interface EntryFile {
  /** From the folder that it speaks for. */
  name: string;
  /** Whether the agent expands `@path` in it. */
  imports?: boolean;
}

/** A project setting that lists files of instructions. */
export interface EntrySetting {
  file: string;
  format: "json-comments" | "yaml";
  keys: readonly string[];
  /** The names that hold while it is not set. */
  defaults: readonly string[];
}

/** How an agent treats files, beyond what its items show. What is not known is left out. */
export interface Traits {
  /** Either all the skill fields that it reads, or some that it is known to ignore. */
  skillFields?: { only: readonly string[] } | { ignores: readonly string[] };
  /** The bundled file, and the setting in it, with which it keeps a skill from the model. */
  manualSkills?: { file: string; setting: string };
  /** Whether it offers a skill with `paths` only for those files. */
  scopesSkills?: boolean;
  /** The first that applies to a rule counts. */
  scoping?: readonly Scoping[];
  /** Its own entry files. The first is the one to create. */
  entryFiles?: readonly EntryFile[];
  entrySetting?: EntrySetting;
}
