import type { ConfigFormat } from "../../formats/config.ts";
import type { FrontMatterDialect } from "../../formats/front_matter.ts";
import type { Fields } from "../../formats/values.ts";
import type { CommandSpec, SkillSpec, SubagentSpec } from "../../model/specs.ts";
import type { Traits } from "../../model/traits.ts";
import type { Codec } from "./codecs/codec.ts";
import type { ToolNames } from "./codecs/fields.ts";
import type { HookCodec } from "./codecs/hooks.ts";
import type { RuleCodec } from "./codecs/rules.ts";
import type { ServerCodec } from "./codecs/servers.ts";

/** Where new things of one kind go. The agent may read other places too. */
export interface Location {
  /** From a project folder. */
  project?: string;
  /** From the agent's config folder, or from `~/`. */
  user?: string;
  /** Other folders that take the same files, such as an older name, by how their paths end. */
  alsoIn?: readonly string[];
}

/** A kind of which each thing is a file in a folder. */
export interface FileKind<C> extends Location {
  codec: C;
  /** What a new file's name ends in. */
  extension: string;
  /** How the file holds its entry. The default is Markdown with YAML front matter; `plain-header` is not YAML. */
  syntax?: "plain-header" | ConfigFormat;
  frontMatter?: FrontMatterDialect;
  /** Whether it takes `@path` in such a file for an import. */
  imports?: boolean;
}

/** Each skill is a folder with a `SKILL.md`. An entry holds a bundled settings file under that file's path. */
export interface SkillKind extends Location, Pick<Traits, "skillFields" | "manualSkills" | "scopesSkills"> {
  codec: Codec<SkillSpec>;
  frontMatter?: FrontMatterDialect;
  /** A table in its config, in which this value under a skill's name leaves the skill to the user. */
  manualSetting?: Location & { format: ConfigFormat; keys: readonly string[]; value: string };
}

/** A kind of which each thing is an entry in a config file. */
export interface TableKind<C> extends Location {
  codec: C;
  format: ConfigFormat;
  /** Where the table stands in the file. */
  keys: readonly string[];
  /** What the file must hold besides, such as a version. */
  required?: Fields;
  /** It fills in no variable in another agent's file that it reads, and its own file ranks above that. */
  borrowsVerbatim?: boolean;
}

/** How one agent spells each kind of thing, and where it keeps it. A kind that it does not have is left out. */
export interface Dialect {
  rules?: FileKind<RuleCodec>;
  skills?: SkillKind;
  servers?: TableKind<ServerCodec>;
  hooks?: TableKind<HookCodec>;
  subagents?: FileKind<Codec<SubagentSpec>>;
  commands?: FileKind<Codec<CommandSpec>>;
  tools?: ToolNames;
}
