/**
 * Modules of src/ that many runs import and never call. A Deno 1 executable compiles one, with the libraries that only
 * it uses, at the first call of one of its functions, or when anything else is imported from it.
 */
export const DEFERRED: readonly string[] = [
  "agents/claude_code/mcp_policy.ts",
  "agents/shared/codecs/hook_checks.ts",
  "agents/shared/codecs/server_checks.ts",
  "agents/shared/deny_rules.ts",
  "agents/shared/hook_flaws.ts",
  "agents/shared/server_flaws.ts",
  "agents/shared/subagent_flaws.ts",
  "analysis/compare/intentional.ts",
  "analysis/compare/pair.ts",
  "analysis/compare/passages.ts",
  "analysis/compare/side.ts",
  "analysis/compare/split.ts",
  "analysis/compare/tools.ts",
  "analysis/project/walk.ts",
  "formats/extended_globs.ts",
  "formats/ignore_rules.ts",
  "formats/json_tree.ts",
  "formats/mask.ts",
  "formats/sha256.ts",
  "formats/toml.ts",
  "formats/toml_outline.ts",
  "formats/yaml_parser.ts",
  "report/character_width.ts",
  "report/pair.ts",
  "workspace/git/run_limited.ts",
];
