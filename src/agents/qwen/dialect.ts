import type { FrontMatterDialect } from "../../formats/front_matter.ts";
import { type Fields, stringsAt } from "../../formats/values.ts";
import { YAML_PACKAGE } from "../../formats/yaml_dialects.ts";
import type { CommandSpec, SkillSpec, SubagentSpec } from "../../model/specs.ts";
import { codecOf, type Refusal, refuse } from "../shared/codecs/codec.ts";
import {
  anyAsText,
  BODY,
  commaList,
  flag,
  list,
  prompt,
  requireText,
  text,
  type ToolNames,
  tools,
} from "../shared/codecs/fields.ts";
import { PICOMATCH_GLOBS } from "../shared/codecs/glob_styles.ts";
import { commonEvents, hookCodec } from "../shared/codecs/hooks.ts";
import { byRegex, type MatcherRules } from "../shared/codecs/matchers.ts";
import { ruleCodec } from "../shared/codecs/rules.ts";
import { remote, serverCodec } from "../shared/codecs/servers.ts";
import { alsoTaking, LIST, orNull, refuseMistyped, TABLE, TEXT } from "../shared/codecs/value_types.ts";
import type { Dialect } from "../shared/dialect.ts";
import { fieldsByLine } from "../shared/loose_fields.ts";

const TOOLS: ToolNames = {
  Read: ["read_file"],
  Write: ["write_file"],
  Edit: ["edit"],
  Bash: ["run_shell_command"],
  Grep: ["grep_search"],
  Glob: ["glob"],
  Agent: ["agent"],
  TodoWrite: ["todo_write"],
  Skill: ["skill"],
  WebSearch: ["web_search"],
  WebFetch: ["web_fetch"],
  AskUserQuestion: ["ask_user_question"],
};
const RESERVED = ["self", "system", "user", "model", "tool", "config", "default", "main"];
const MIN_PROMPT = 10;

const NAMED = { name: text("name"), description: text("description") };

/** Keeps a skill or a command from the model. */
export const manual = flag("disable-model-invocation", true, "true");

const rule = ruleCodec({
  modes: { "always-on": {}, "path-scoped": {} },
  globKeys: ["paths"],
  globStyle: PICOMATCH_GLOBS,
  patternsIn: (entry) => stringsAt(entry, "paths").filter(Boolean),
  loadOf: (_, patterns) => patterns.length > 0 ? "path-scoped" : "always-on",
});

const skill = codecOf<SkillSpec>(
  { name: NAMED.name, description: anyAsText("description"), manual, globs: list("paths") },
  (entry, { name = "", description }) =>
    requireText({ ...entry, description }, "name", "description") ?? refuseMistyped(entry, { model: orNull(TEXT) }) ??
      // Letters of other scripts count too, so only ASCII is checked.
      (/[^\w:.\-\u0080-\uffff]/.test(name)
        ? refuse("invalid-field", "name takes letters, digits and _ : . -", "name")
        : undefined),
);

function checkSubagent(entry: Fields, spec: Partial<SubagentSpec>): Refusal | undefined {
  const lack = requireText({ ...entry, ...spec }, "name", "description");
  if (lack) return lack;
  const name = spec.name!.trim();
  if (!/^(?![_-])[\w\-\u0080-\uffff]{2,50}(?<![_-])$/.test(name)) {
    return refuse("invalid-field", "name takes 2 to 50 letters and digits, with _ or - between them", "name");
  }
  if (RESERVED.includes(name.toLowerCase())) return refuse("invalid-field", "the name is reserved", "name");
  if ((spec.prompt ?? "").trim().length >= MIN_PROMPT) return undefined;
  return refuse("missing-field", `a prompt of at least ${MIN_PROMPT} characters`);
}

const subagent = codecOf<SubagentSpec>(
  {
    name: anyAsText("name"),
    description: anyAsText("description"),
    tools: tools({ ...commaList("tools"), write: list("tools").write }, TOOLS),
    exceptTools: tools(list("disallowedTools"), TOOLS),
    prompt: text(BODY),
  },
  checkSubagent,
);

const command = codecOf<CommandSpec>({ description: text("description"), prompt: prompt(BODY, "{{args}}") });

/** `type` means nothing in its settings. */
const REMOTE = remote([{ transport: "http", key: "httpUrl" }, { transport: "sse" }]);

const server = serverCodec({
  variables: { env: ["${NAME}", "$NAME"], plugin: ["${extensionPath}"] },
  fields: {
    remote: { ...REMOTE, read: (entry) => REMOTE.read({ ...entry, httpUrl: anyAsText("httpUrl").read(entry) }) },
    cwd: text("cwd"),
    onlyTools: list("includeTools"),
    exceptTools: list("excludeTools"),
  },
  strict: {
    local: { command: TEXT, cwd: orNull(TEXT) },
    remote: {},
    ignoresUnless: { args: orNull(LIST), env: orNull(TABLE), headers: orNull(TABLE) },
    prefersUrl: true,
  },
});

const SHOWN_AS: Record<string, string> = { Bash: "Shell", Read: "ReadFile", Write: "WriteFile" };

/** A matcher may give a tool's name, or as a whole word the name that it is shown by or that Claude Code has for it. */
const MATCHERS: MatcherRules = {
  selects: (matcher, name) =>
    /^[A-Z]/.test(name)
      ? matcher.split("|").some((part) => part.trim() === name)
      : byRegex(matcher.replace(/\s*\|\s*/g, "|"), name),
  tools: Object.fromEntries(
    Object.entries(TOOLS).map(([tool, names]) => [tool, [...names, tool, SHOWN_AS[tool] ?? tool]]),
  ),
  otherTools: [
    "list_directory",
    "ListFiles",
    "replace",
    "task",
    "Task",
    "search_file_content",
    "notebook_edit",
    "exit_plan_mode",
  ],
  starts: { names: ["startup", "resume", "clear", "compact", "branch"] },
};

const hook = hookCodec({
  events: commonEvents(),
  otherEvents: `SessionDelete UserPromptExpansion PostToolBatch PermissionDenied StopFailure MessageDisplay
    InstructionsLoaded TodoCreated TodoCompleted`.split(/\s+/),
  layout: "groups",
  types: ["command", "http", "prompt"],
  timeout: { key: "timeout", unit: "seconds", millisecondsFrom: 1000 },
  tools: TOOLS,
  variables: {
    project: [
      "$QWEN_PROJECT_DIR",
      "${QWEN_PROJECT_DIR}",
      "$CLAUDE_PROJECT_DIR",
      "${CLAUDE_PROJECT_DIR}",
      "$GEMINI_PROJECT_DIR",
      "${GEMINI_PROJECT_DIR}",
    ],
  },
  strict: {
    handler: { command: alsoTaking(TEXT, Array.isArray) },
    matcher: orNull(TEXT),
    needsType: true,
    takes: ["null event"],
    matchers: () => MATCHERS,
    takesDown: (fault) => fault === "matcher" ? "event" : undefined,
  },
});

const frontMatter: FrontMatterDialect = {
  yaml: YAML_PACKAGE,
  fallback: fieldsByLine,
  opening: "nothing",
  endsAt: "bare-line",
};
const MARKDOWN = { extension: ".md", frontMatter };
const SETTINGS = { project: ".qwen/settings.json", user: "settings.json", format: "json-comments" } as const;

export const dialect = {
  rules: { codec: rule, project: ".qwen/rules", user: "rules", ...MARKDOWN },
  skills: { codec: skill, project: ".agents/skills", user: "~/.agents/skills", frontMatter, scopesSkills: true },
  servers: { codec: server, ...SETTINGS, keys: ["mcpServers"], borrowsVerbatim: true },
  hooks: { codec: hook, ...SETTINGS, keys: ["hooks"] },
  subagents: { codec: subagent, project: ".qwen/agents", user: "agents", ...MARKDOWN },
  commands: { codec: command, project: ".qwen/commands", user: "commands", ...MARKDOWN },
  tools: TOOLS,
} satisfies Dialect;
