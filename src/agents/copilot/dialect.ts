import { splitPatterns } from "../../formats/globs.ts";
import { type Fields, stringAt, stringsAt } from "../../formats/values.ts";
import { LIBYAML, type YamlDialect } from "../../formats/yaml_dialects.ts";
import { codecOf, type Refusal, refuse } from "../shared/codecs/codec.ts";
import { flag, requireText, text, type ToolNames } from "../shared/codecs/fields.ts";
import { type GlobStyle, NAME_GLOBS } from "../shared/codecs/glob_styles.ts";
import { hookCodec } from "../shared/codecs/hooks.ts";
import { byRegex, type MatcherRules, type Selects } from "../shared/codecs/matchers.ts";
import { ruleCodec } from "../shared/codecs/rules.ts";
import { serverCodec } from "../shared/codecs/servers.ts";
import {
  alsoTaking,
  FLAG,
  oneOf,
  orNull,
  POSITIVE,
  refuseMistyped,
  TABLE,
  TEXT,
  TEXT_TABLE,
  TEXTS,
  WHOLE,
} from "../shared/codecs/value_types.ts";
import type { Dialect } from "../shared/dialect.ts";
import { keyByKey } from "../shared/loose_fields.ts";
import { REVIEW_ONLY } from "./review_only.ts";
import * as common from "../shared/copilot_codecs.ts";

const MAX_NAME = 64;
export const MAX_DESCRIPTION = 1024;

const TOOLS: ToolNames = {
  Read: ["view", "Read"],
  Write: ["create", "Write"],
  Edit: ["edit", "Edit"],
  Bash: ["bash", "powershell", "Bash"],
  Grep: ["grep", "Grep"],
  Glob: ["glob", "Glob"],
  Agent: ["task"],
  Skill: ["skill"],
  WebFetch: ["web_fetch"],
  AskUserQuestion: ["ask_user"],
};

/** A `!` pattern excludes nothing, and matches every file. */
const GLOBS: GlobStyle = {
  ...NAME_GLOBS,
  matcher: (patterns) => NAME_GLOBS.matcher(patterns.map((pattern) => pattern.startsWith("!") ? "**" : pattern)),
};

const rule = ruleCodec({
  modes: { "always-on": { applyTo: "**" }, "path-scoped": {} },
  globKeys: ["applyTo", "paths"],
  globStyle: GLOBS,
  joinsGlobs: true,
  fields: { description: text("description") },
  patternsIn(entry: Fields): string[] {
    const key = entry.applyTo === undefined ? "paths" : "applyTo";
    return stringsAt(entry, key).flatMap((written) => Array.isArray(entry[key]) ? written : splitPatterns(written));
  },
  loadOf(entry, patterns) {
    if (stringsAt(entry, REVIEW_ONLY.key).some((agent) => REVIEW_ONLY.values.includes(agent))) {
      return refuse("excluded", "by its excludeAgent", "excludeAgent");
    }
    return patterns.length === 0 || common.MATCH_ALL.includes(patterns.join()) ? "always-on" : "path-scoped";
  },
});

const TEXT_OR_TEXTS = alsoTaking(TEXTS, TEXT.holds);

const LISTED_TYPES = { "argument-hint": orNull(TEXT), [common.MANUAL_KEY]: orNull(FLAG) };
const SKILL_TYPES = { ...LISTED_TYPES, "user-invocable": orNull(FLAG) };
const COMMAND_TYPES = {
  ...LISTED_TYPES,
  "name": orNull(TEXT),
  "description": orNull(TEXT),
  "allowed-tools": orNull(TEXT_OR_TEXTS),
};

function checkListing(name: string = "", description: string = ""): Refusal | undefined {
  if (name.length > MAX_NAME || !/^(?:[a-z0-9][\w .:-]*)?$/i.test(name.trim())) {
    const detail =
      `name may have ${MAX_NAME} plain letters, digits, spaces and _.:-, and starts with a letter or digit`;
    return refuse("invalid-field", detail, "name");
  }
  if (description.length <= MAX_DESCRIPTION) return undefined;
  return refuse("invalid-field", "description may have 1,024 characters", "description");
}

const skill = codecOf(
  common.SKILL_FIELDS,
  (entry, { name, description }) => checkListing(name, description) ?? refuseMistyped(entry, SKILL_TYPES),
);

const command = codecOf(
  common.COMMAND_FIELDS,
  (entry, { description }) =>
    checkListing(stringAt(entry, "name"), description) ?? refuseMistyped(entry, COMMAND_TYPES),
);

function checkSubagent(entry: Fields): Refusal | undefined {
  const types = { name: TEXT, tools: TEXT_OR_TEXTS, model: TEXT_OR_TEXTS, hooks: TABLE, skills: TEXTS };
  return (entry.description === "" ? undefined : requireText(entry, "description")) ?? refuseMistyped(entry, types);
}

const subagent = {
  ...codecOf(common.SUBAGENT_FIELDS, checkSubagent),
  tools: common.TOOL_SETS,
};

const SERVER_OPTIONS = { timeout: WHOLE, tools: TEXTS };

const server = serverCodec({
  variables: { ...common.PORTABLE_SERVER.variables, env: ["${NAME}", "$NAME"] },
  fields: { ...common.PORTABLE_SERVER.fields, disabled: flag("disabled") },
  strict: {
    types: { local: ["stdio", "local"], remote: ["http", "streamable-http", "sse"] },
    local: { command: TEXT, args: TEXTS, env: TEXT_TABLE, cwd: TEXT, ...SERVER_OPTIONS },
    remote: { url: TEXT, headers: TEXT_TABLE, ...SERVER_OPTIONS },
  },
});

const matchesWhole: Selects = (matcher, name) => matcher !== "*" && byRegex(`^(?:${matcher})$`, name);

/** Under an event in Claude Code's spelling, a matcher may also be `*` and use Claude Code's names for tools. */
function matchers(event: string): MatcherRules {
  if (/^[A-Z]/.test(event)) {
    const tools = Object.fromEntries(Object.entries(TOOLS).map(([tool, names]) => [tool, [...names, tool]]));
    return { selects: (matcher, name) => matcher === "*" || matchesWhole(matcher, name), tools };
  }
  const own = Object.entries(TOOLS).map(([tool, names]) => [tool, names.filter((name) => name !== tool)]);
  return { selects: matchesWhole, tools: Object.fromEntries(own) };
}

const hook = hookCodec({
  ...common.HOOK_RULES,
  events: {
    ...common.HOOK_RULES.events,
    PreCompact: [...common.HOOK_RULES.events.PreCompact, "preCompact"],
    SubagentStart: [...common.HOOK_RULES.events.SubagentStart, "subagentStart"],
    UserPromptSubmit: [...common.HOOK_RULES.events.UserPromptSubmit, "UserPromptSubmitted"],
    PostToolUseFailure: ["postToolUseFailure", "PostToolUseFailure"],
    PermissionRequest: ["permissionRequest", "PermissionRequest"],
    Stop: [...common.HOOK_RULES.events.Stop, "AgentStop"],
    Notification: ["notification", "Notification"],
  },
  otherEvents: ["userPromptTransformed", "UserPromptTransformed", "errorOccurred", "ErrorOccurred"],
  types: ["command", "http"],
  tools: TOOLS,
  variables: {
    project: ["${COPILOT_PROJECT_DIR}", "$COPILOT_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}", "$CLAUDE_PROJECT_DIR"],
  },
  strict: {
    handler: { type: oneOf("command", "http", "prompt"), timeoutSec: POSITIVE },
    matcher: {
      words: "a pattern; leave it out to match all",
      holds: (value) => TEXT.holds(value) && value !== "",
      fix: (value, keys) => value === "" ? [{ op: "remove", keys }] : undefined,
    },
    ignoresOtherMatchers: true,
    takes: ["other layout"],
    matchers,
    takesDown: (fault, { group }) =>
      fault === "event" || (fault === "matcher" && "hooks" in group) ? "file" : undefined,
    needsNoExecuteBit: true,
  },
});

const yaml: YamlDialect = { ...LIBYAML, complexKeys: "anywhere" };

export const dialect = {
  rules: {
    codec: rule,
    project: ".github/instructions",
    user: "instructions",
    extension: ".instructions.md",
    // Only the outermost quotes go, so `"a", "b"` gives two patterns that match nothing.
    frontMatter: { ...keyByKey((written) => written.replace(/^["']|["']$/g, "")), yaml, endsAt: "line-start" },
  },
  skills: { codec: skill, project: ".agents/skills", user: "skills", frontMatter: { yaml } },
  servers: {
    codec: server,
    project: ".mcp.json",
    user: "mcp-config.json",
    format: "json",
    keys: ["mcpServers"],
  },
  hooks: { codec: hook, ...common.HOOK_FILE, format: "json", user: "hooks/hooks.json" },
  subagents: { codec: subagent, project: ".github/agents", user: "agents", extension: ".agent.md" },
  commands: { codec: command, project: ".claude/commands", extension: ".md" },
  tools: TOOLS,
} satisfies Dialect;
