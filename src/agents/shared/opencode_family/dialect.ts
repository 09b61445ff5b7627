import { type FrontMatterDialect, GRAY_MATTER, quoteValues } from "../../../formats/front_matter.ts";
import type { Fields } from "../../../formats/values.ts";
import { ARGUMENTS, type CommandSpec, type SkillSpec, type SubagentSpec } from "../../../model/specs.ts";
import { codecOf, type Refusal, refuse } from "../codecs/codec.ts";
import { BODY, prompt, requireText, table, text } from "../codecs/fields.ts";
import { impliedType } from "../codecs/server_checks.ts";
import { program, remote, serverCodec } from "../codecs/servers.ts";
import {
  allOf,
  alsoTaking,
  COUNT,
  FLAG,
  NUMBER,
  oneOf,
  orNull,
  refuseMistyped,
  tableOf,
  TEXT,
  TEXT_TABLE,
  TEXTS,
  type ValueType,
  type ValueTypes,
} from "../codecs/value_types.ts";
import type { Dialect, Location } from "../dialect.ts";
import type { Fork } from "./fork.ts";

/** YAML that does not parse is tried again with the values that hold a colon taken as text. */
const frontMatter: FrontMatterDialect = {
  ...GRAY_MATTER,
  repair: quoteValues((value) => value.includes(":")),
};

const ABOUT = { name: text("name"), description: text("description") };

function checkSkill(entry: Fields): Refusal | undefined {
  const isText = entry.description === undefined || typeof entry.description === "string";
  return requireText(entry, "name") ??
    (isText ? undefined : refuse("invalid-field", "description must be text", "description"));
}

const SERVER_TYPES = { local: ["local"], remote: ["remote"] };
const SERVER_OPTIONS = { enabled: FLAG, timeout: COUNT };

const server = serverCodec({
  variables: { env: ["{env:NAME}"] },
  fields: {
    command: {
      keys: ["type", "command"],
      read: ({ command }) => program().read({ command }),
      write: (command) => ({ type: "local", command }),
    },
    remote: remote([{ transport: "http", types: ["remote"] }, { transport: "http" }]),
    env: table("environment"),
    cwd: text("cwd"),
    disabled: {
      keys: ["enabled", "disabled"],
      read: ({ enabled, disabled }) => enabled === false || disabled === true || undefined,
      write: () => ({ enabled: false }),
    },
  },
  strict: {
    types: SERVER_TYPES,
    local: { command: TEXTS, environment: TEXT_TABLE, cwd: TEXT, ...SERVER_OPTIONS },
    remote: { url: TEXT, headers: TEXT_TABLE, ...SERVER_OPTIONS },
  },
  check: (entry) =>
    entry.type === undefined
      ? { ...refuse("missing-field", "type"), edits: impliedType(entry, SERVER_TYPES) }
      : undefined,
});

const ACTION = oneOf("allow", "ask", "deny");

/** An action, or actions by tool, or actions by tool and pattern. */
export const PERMISSIONS: ValueType = {
  words: "made of allow, ask and deny",
  holds: (value) => ACTION.holds(value) || tableOf(alsoTaking(ACTION, tableOf(ACTION).holds)).holds(value),
};

const THEME_COLOUR = oneOf("primary", "secondary", "accent", "success", "warning", "error", "info");

const AGENT_TYPES: ValueTypes = {
  tools: { ...tableOf(FLAG), words: "a map" },
  mode: oneOf("subagent", "primary", "all"),
  color: {
    words: `#RRGGBB or one of ${THEME_COLOUR.words}`,
    holds: (value) => THEME_COLOUR.holds(value) || /^#[\da-f]{6}$/i.test(String(value)),
  },
  name: orNull(TEXT),
  ...allOf("description model prompt", TEXT),
  ...allOf("temperature top_p", NUMBER),
  ...allOf("disable hidden", FLAG),
  ...allOf("steps maxSteps", COUNT),
  permission: PERMISSIONS,
};

function checkAgent(entry: Fields): Refusal | undefined {
  const refusal = refuseMistyped(entry, AGENT_TYPES);
  return refusal && { ...refusal, takesDown: "agent" };
}

/** All but the places that bear the name of one fork. */
export const dialect = {
  skills: {
    codec: codecOf<SkillSpec>(ABOUT, checkSkill),
    project: ".agents/skills",
    user: "~/.agents/skills",
    frontMatter,
    skillFields: { ignores: ["disable-model-invocation"] },
  },
  servers: { codec: server, format: "jsonc", keys: ["mcp"] },
  subagents: {
    codec: codecOf<SubagentSpec>({ ...ABOUT, prompt: text(BODY) }, checkAgent),
    user: "agents",
    extension: ".md",
    frontMatter,
  },
  commands: {
    codec: codecOf<CommandSpec>({ description: ABOUT.description, prompt: prompt(BODY, ARGUMENTS) }),
    user: "commands",
    extension: ".md",
    frontMatter,
  },
} satisfies Dialect;

const DENIED_SKILLS = { format: "jsonc", keys: ["permission", "skill"], value: "deny" };

export function dialectOf({ ownFile, ownFolder, callsDeniedSkills }: Fork): typeof dialect {
  const placed = <Kind>(kind: Kind, location: Location): Kind => ({ ...kind, ...location });
  const config = { project: ownFile, user: ownFile };
  return {
    ...dialect,
    skills: { ...dialect.skills, ...callsDeniedSkills && { manualSetting: { ...config, ...DENIED_SKILLS } } },
    servers: placed(dialect.servers, config),
    subagents: placed(dialect.subagents, { project: `${ownFolder}/agents` }),
    commands: placed(dialect.commands, { project: `${ownFolder}/commands` }),
  };
}
