import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

Deno.test("a rejected config is reported once, at its line", async () => {
  const entries = { ".claude/settings.json": '{\n"a": 1,\n"b": }', "app/CLAUDE.md": "Test." };
  assert.deepEqual(await fired("invalid_config", entries), ["warning .claude/settings.json:3 claude-code"]);
});

Deno.test("comments that the agent takes, and config of a sample, are fine", async () => {
  const entries = { ".gemini/settings.json": "// Ours.\n{}", "CLAUDE.md": "Test.", "examples/a/.mcp.json": "{" };
  assert.deepEqual(await fired("invalid_config", entries), []);
});
