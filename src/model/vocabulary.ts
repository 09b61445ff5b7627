export const KINDS = [
  "instructions",
  "rule",
  "skill",
  "command",
  "subagent",
  "mcp",
  "hook",
  "plugin",
  "permission",
] as const;
export type Kind = typeof KINDS[number];

/** The kinds that decide whether two agents work under the same rules. */
export const RULE_KINDS: readonly Kind[] = ["instructions", "rule", "skill"];

export const SCOPES = ["project", "user", "system"] as const;
export type Scope = typeof SCOPES[number];

/** When an item's text reaches the model, from the surest basis to none. */
export const LOADS = ["always-on", "path-scoped", "skill-gated", "manual", "never"] as const;
export type Load = typeof LOADS[number];

export type Status = "enabled" | "disabled" | "pending" | "shadowed" | "broken" | "unknown";

/** What a loading rule rests on: a run of the agent, its code, its documentation, or none of these. */
export type Evidence = "tested" | "source" | "docs" | "assumed";

export type Os = "linux" | "darwin" | "windows";

/** The file that makes a folder a skill, in every agent. */
export const SKILL_FILE = "SKILL.md";
