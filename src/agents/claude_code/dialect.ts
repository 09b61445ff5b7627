import { expandBraces } from "../../formats/globs.ts";
import type { Fields } from "../../formats/values.ts";
import { ARGUMENTS, type CommandSpec, type SkillSpec, type SubagentSpec, TOOLS } from "../../model/specs.ts";
import { codecOf, type Refusal, refuse } from "../shared/codecs/codec.ts";
import { BODY, commaList, flag, prompt, requireText, text, type ToolNames, tools } from "../shared/codecs/fields.ts";
import { IGNORE_LINES } from "../shared/codecs/glob_styles.ts";
import { commonEvents, hookCodec } from "../shared/codecs/hooks.ts";
import { byListOrRegex, type MatcherRules } from "../shared/codecs/matchers.ts";
import { ruleCodec } from "../shared/codecs/rules.ts";
import { impliedType } from "../shared/codecs/server_checks.ts";
import { remote, serverCodec } from "../shared/codecs/servers.ts";
import { COUNT, FLAG, POSITIVE, TEXT, TEXT_TABLE, TEXTS } from "../shared/codecs/value_types.ts";
import type { Dialect } from "../shared/dialect.ts";
import { FRONT_MATTER } from "./markdown.ts";

const TOOL_NAMES: ToolNames = {
  ...Object.fromEntries(TOOLS.map((tool) => [tool, [tool]])),
  Agent: ["Agent", "Task"],
  TodoWrite: ["TodoWrite", "TaskCreate"],
};
const PLUGIN_ROOT = "${CLAUDE_PLUGIN_ROOT}";
const EVERY_FILE = /^(?:\*\*)?(?:\/\*\*)?$/;

const rule = ruleCodec({
  modes: { "always-on": {}, "path-scoped": {} },
  globKeys: ["paths"],
  globStyle: IGNORE_LINES,
  loadOf: (_, patterns) =>
    patterns.flatMap((glob) => expandBraces(glob) ?? [glob]).every((glob) => EVERY_FILE.test(glob))
      ? "always-on"
      : "path-scoped",
});

/** A skill needs no field at all, and its `paths` mean what a rule's do. */
const skill = codecOf<SkillSpec>({
  name: text("name"),
  description: text("description"),
  manual: flag("disable-model-invocation", true, "true", "yes"),
  globs: {
    keys: rule.scoping.keys,
    read: (entry) => (rule.read(entry) as SkillSpec).globs,
    write: (globs) => rule.write({ load: "path-scoped", globs }).entry,
  },
});

const SERVER_TYPES = { local: ["stdio"], remote: ["http", "streamable-http", "sse", "ws"] };

const server = serverCodec({
  variables: {
    env: ["${NAME}"],
    defaults: true,
    // Outside a plugin the variable may be unset when the file is read.
    project: ["${CLAUDE_PROJECT_DIR:-.}", "${CLAUDE_PROJECT_DIR}"],
    plugin: [PLUGIN_ROOT],
  },
  fields: {
    remote: remote([
      ...(["http", "sse", "ws"] as const).map((transport) => ({ transport, types: [transport] })),
      { transport: "http" },
    ]),
  },
  strict: {
    types: SERVER_TYPES,
    local: { command: TEXT, args: TEXTS, env: TEXT_TABLE, timeout: COUNT },
    remote: { url: TEXT, headers: TEXT_TABLE, timeout: COUNT },
  },
  check: (entry) =>
    entry.url && entry.type === undefined && !entry.command
      ? { ...refuse("missing-field", "a url needs a type", "url"), edits: impliedType(entry, SERVER_TYPES) }
      : undefined,
});

/** The events whose hooks can stop a tool. Claude Code would rather ignore a file than run it without one of them. */
export const GUARDS = ["PreToolUse", "PermissionRequest"];

const MATCHERS: MatcherRules = {
  selects: byListOrRegex(/^[\w|, -]+$/),
  tools: TOOL_NAMES,
  otherTools: ["NotebookEdit", "PowerShell", "ToolSearch", "EnterPlanMode", "ExitPlanMode"],
  starts: { names: ["startup", "resume", "clear", "compact", "fork"] },
};

const hook = hookCodec({
  events: commonEvents(),
  otherEvents: `Setup UserPromptExpansion PostToolBatch PermissionDenied MessageDisplay TaskCreated TaskCompleted
    StopFailure TeammateIdle InstructionsLoaded ConfigChange CwdChanged DirectoryAdded FileChanged WorktreeCreate
    WorktreeRemove Elicitation ElicitationResult`.split(/\s+/),
  layout: "groups",
  types: ["command", "http", "mcp_tool", "prompt", "agent"],
  timeout: { key: "timeout", unit: "seconds" },
  tools: TOOL_NAMES,
  variables: {
    project: ["${CLAUDE_PROJECT_DIR}", "$CLAUDE_PROJECT_DIR"],
    plugin: [PLUGIN_ROOT, "$CLAUDE_PLUGIN_ROOT"],
  },
  strict: {
    handler: { timeout: POSITIVE, async: FLAG },
    matcher: TEXT,
    needsType: true,
    takes: ["null event"],
    matchers: () => MATCHERS,
    takesDown: (fault, { event }) => fault !== "unknown event" && GUARDS.includes(event) ? "file" : undefined,
  },
});

function refuseHookList({ hooks }: Fields): Refusal | undefined {
  if (!Array.isArray(hooks)) return undefined;
  const edits = hooks.length === 0 ? [{ op: "remove", keys: ["hooks"] } as const] : undefined;
  return { ...refuse("invalid-field", "hooks must be a table of events", "hooks"), edits };
}

const subagent = codecOf<SubagentSpec>(
  {
    name: text("name"),
    description: text("description"),
    tools: tools(commaList("tools"), TOOL_NAMES),
    exceptTools: tools(commaList("disallowedTools"), TOOL_NAMES),
    prompt: text(BODY),
  },
  (entry, { name }) =>
    requireText(entry, "name", "description") ?? refuseHookList(entry) ??
      (name?.includes(":") ? refuse("invalid-field", "name must not hold a colon", "name") : undefined),
);

const command = codecOf<CommandSpec>({
  description: text("description"),
  argumentHint: text("argument-hint"),
  prompt: prompt(BODY, ARGUMENTS),
});

const MARKDOWN = { extension: ".md", frontMatter: FRONT_MATTER };

export const dialect = {
  rules: { codec: rule, imports: true, project: ".claude/rules", user: "rules", ...MARKDOWN },
  skills: { codec: skill, project: ".claude/skills", user: "skills", frontMatter: FRONT_MATTER, scopesSkills: true },
  // The user's servers stand in `.claude.json`, a state file that Claude Code keeps rewriting.
  servers: { codec: server, project: ".mcp.json", format: "json", keys: ["mcpServers"] },
  hooks: { codec: hook, project: ".claude/settings.json", user: "settings.json", format: "json", keys: ["hooks"] },
  subagents: { codec: subagent, project: ".claude/agents", user: "agents", ...MARKDOWN },
  commands: { codec: command, project: ".claude/commands", user: "commands", ...MARKDOWN },
  tools: TOOL_NAMES,
} satisfies Dialect;
