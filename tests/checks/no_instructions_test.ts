import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const GEMINI = { ".gemini/settings.json": "{}" };
const without = (files) => fired("no_instructions", { "AGENTS.md": "Use tabs.\n", ...files });

Deno.test("an agent in use with no entry file, or a blank one, is a Warning", async () => {
  assert.deepEqual(await without(GEMINI), ["warning AGENTS.md:1 gemini"]);
  assert.deepEqual(await without({ "GEMINI.md": "\n" }), ["warning AGENTS.md:1 gemini"]);
});

Deno.test("a fallback, a pointer, an unused agent and a project with no instructions are fine", async () => {
  assert.deepEqual(await without({ ".claude/settings.json": "{}" }), []);
  assert.deepEqual(await without({ "GEMINI.md": "Read AGENTS.md first.\n" }), []);
  assert.deepEqual(await without({}), []);
  assert.deepEqual(await fired("no_instructions", GEMINI), []);
});

Deno.test("a broken link or rejected config is another check's cause", async () => {
  assert.deepEqual(await without({ ...GEMINI, "GEMINI.md": "-> gone.md" }), []);
  assert.deepEqual(await without({ ".gemini/settings.json": "{" }), []);
});

Deno.test("an agent that is only at home, or whose file is generated, is FYI", async () => {
  assert.deepEqual(await without({ "~/.gemini/settings.json": "{}" }), ["fyi AGENTS.md:1 gemini"]);
  assert.deepEqual(await without({ ...GEMINI, ".gitignore": "GEMINI.md\n" }), ["fyi AGENTS.md:1 gemini"]);
});

Deno.test("an agent that has nothing here but MCP servers is FYI", async () => {
  const servers = { ".gemini/settings.json": '{"mcpServers":{"notes":{"command":"notes"}}}' };
  assert.deepEqual(await without(servers), ["fyi AGENTS.md:1 gemini"]);
  const borrowed = { ".windsurfrules": "Use tabs.\n", ".cursor/mcp.json": servers[".gemini/settings.json"] };
  assert.deepEqual(await fired("no_instructions", borrowed), ["fyi .windsurfrules:1 cursor"]);
});

Deno.test("an entry file in the wrong place is another check's cause", async () => {
  const files = { "CLAUDE.md": "Use tabs.\n", ".codex/AGENTS.md": "Use tabs in Go.\n", ".codex/config.toml": "" };
  assert.deepEqual(await fired("no_instructions", files), []);
  assert.equal((await fired("ignored_file", files)).length, 1);
});

Deno.test("an agent whose folder holds nothing that it reads is FYI", async () => {
  assert.deepEqual(await fired("no_instructions", { "CLAUDE.md": "Use tabs.\n", ".kiro/specs/a.txt": "x" }), [
    "fyi CLAUDE.md:1 kiro",
  ]);
});

Deno.test("an agent that has only left a folder further down is FYI", async () => {
  const files = { "CLAUDE.md": "Use tabs.\n", "api/.cline/data/cache": "x" };
  assert.deepEqual(await fired("no_instructions", files), ["fyi CLAUDE.md:1 cline"]);
});
