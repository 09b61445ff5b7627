import { patternsAt } from "../../formats/cursor_front_matter.ts";
import { GRAY_MATTER } from "../../formats/front_matter.ts";
import type { Fields } from "../../formats/values.ts";
import type { CommandSpec, SkillSpec, SubagentSpec } from "../../model/specs.ts";
import { codecOf } from "../shared/codecs/codec.ts";
import { BODY, flag, list, prompt, requireText, text, type ToolNames } from "../shared/codecs/fields.ts";
import { PLAIN_GLOBS } from "../shared/codecs/glob_styles.ts";
import { hookCodec } from "../shared/codecs/hooks.ts";
import { byRegex, matchesAll, regexOf } from "../shared/codecs/matchers.ts";
import { remote, serverCodec } from "../shared/codecs/servers.ts";
import {
  COUNT,
  FLAG,
  orNull,
  POSITIVE,
  TEXT,
  TEXT_TABLE,
  TEXTS,
  type ValueType,
} from "../shared/codecs/value_types.ts";
import { CURSOR_RULE } from "../shared/cursor_rules.ts";
import type { Dialect } from "../shared/dialect.ts";

const tools: ToolNames = {
  Read: ["Read"],
  Write: ["Write"],
  Edit: ["Write"],
  Bash: ["Shell"],
  Grep: ["Grep"],
  Agent: ["Task"],
  WebSearch: ["WebSearch"],
  WebFetch: ["WebFetch"],
};

/** A skill's patterns, as they are written. */
export function skillPatterns(entry: Fields): string[] | undefined {
  const patterns = patternsAt(entry, (entry.paths ?? undefined) === undefined ? "globs" : "paths");
  return patterns.length > 0 ? patterns : undefined;
}

const skill = codecOf<SkillSpec>({
  name: text("name"),
  description: text("description"),
  manual: flag("disable-model-invocation"),
  globs: { ...list("paths", "globs"), read: (entry) => skillPatterns(entry)?.flatMap(PLAIN_GLOBS.toCommon) },
}, (entry, { manual }) => manual || entry.alwaysApply === true ? undefined : requireText(entry, "description"));

const OTHER_SKILL_KEYS =
  "alwaysApply user-invocable argument-hint environments disabled-environments metadata icon color".split(" ");

const server = serverCodec({
  variables: {
    env: ["${env:NAME}", "${NAME}"],
    defaults: true,
    // The editor documents these, and the SDK leaves them as they are.
    project: ["${workspaceFolder}"],
    others: ["${userHome}", "${workspaceFolderBasename}", "${pathSeparator}"],
    plugin: ["${CURSOR_PLUGIN_ROOT}", "${CLAUDE_PLUGIN_ROOT}"],
  },
  fields: {
    remote: remote([{ transport: "sse", types: ["sse"] }, { transport: "http" }]),
    cwd: text("cwd"),
    onlyTools: list("enabledTools"),
  },
  strict: {
    types: { local: ["stdio"], remote: ["http", "sse"] },
    local: { command: TEXT, args: TEXTS, env: TEXT_TABLE, cwd: TEXT },
    remote: { url: TEXT, headers: TEXT_TABLE },
    splitsCommand: true,
    takesDown: "file",
  },
});

const PATTERN: ValueType = {
  words: "a regular expression",
  holds: (value) => typeof value === "string" && (matchesAll(value) || regexOf(value) !== undefined),
};

const hook = hookCodec({
  events: {
    SessionStart: ["sessionStart"],
    SessionEnd: ["sessionEnd"],
    UserPromptSubmit: ["beforeSubmitPrompt"],
    PreToolUse: ["preToolUse"],
    PostToolUse: ["postToolUse"],
    PostToolUseFailure: ["postToolUseFailure"],
    SubagentStart: ["subagentStart"],
    SubagentStop: ["subagentStop"],
    PreCompact: ["preCompact"],
    Stop: ["stop"],
  },
  otherEvents:
    ("beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit " +
      "afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit workspaceOpen").split(" "),
  layout: "handlers",
  types: ["command", "prompt"],
  timeout: { key: "timeout", unit: "seconds" },
  tools,
  variables: {
    project: ["${CURSOR_PROJECT_DIR}", "$CURSOR_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}", "$CLAUDE_PROJECT_DIR"],
    plugin: ["${CURSOR_PLUGIN_ROOT}"],
  },
  strict: {
    handler: { timeout: POSITIVE, loop_limit: orNull(COUNT), failClosed: FLAG },
    matcher: PATTERN,
    matchers: () => ({ selects: byRegex, tools, otherTools: ["Delete"] }),
    takesDown: () => "file",
  },
});

export const dialect = {
  // A user's rules load only for a workspace under the home, so that is no place for a new one.
  rules: { codec: CURSOR_RULE, project: ".cursor/rules", extension: ".mdc", syntax: "plain-header" },
  skills: {
    codec: skill,
    project: ".agents/skills",
    user: "~/.agents/skills",
    frontMatter: GRAY_MATTER,
    skillFields: { only: [...skill.keys, ...OTHER_SKILL_KEYS] },
    scopesSkills: true,
  },
  servers: { codec: server, project: ".cursor/mcp.json", user: "mcp.json", format: "jsonc", keys: ["mcpServers"] },
  hooks: {
    codec: hook,
    project: ".cursor/hooks.json",
    user: "hooks.json",
    format: "json-comments",
    keys: ["hooks"],
    required: { version: 1 },
  },
  subagents: {
    codec: codecOf<SubagentSpec>({ name: text("name"), description: text("description"), prompt: text(BODY) }),
    project: ".cursor/agents",
    user: "agents",
    extension: ".md",
    syntax: "plain-header",
  },
  commands: {
    codec: codecOf<CommandSpec>({ prompt: prompt(BODY) }),
    project: ".cursor/commands",
    user: "commands",
    extension: ".md",
  },
  tools,
} satisfies Dialect;
