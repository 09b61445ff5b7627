import assert from "node:assert/strict";
import { AGENTS_MD, BUILD, STYLE, TESTS } from "../support/agents_md.ts";
import { fired } from "../support/audit.ts";

const stale = (files, flags) => fired("stale_section", { "AGENTS.md": AGENTS_MD, ...files }, flags);

Deno.test("a copy that lacks a section is stale, in a dot folder and at any depth", async () => {
  assert.deepEqual(await stale({ "CLAUDE.md": STYLE + BUILD }), ["warning CLAUDE.md:1 claude-code"]);
  assert.deepEqual(await stale({ ".claude/CLAUDE.md": STYLE + BUILD }), ["warning .claude/CLAUDE.md:1 claude-code"]);
  const nested = { "AGENTS.md": "Be brief.\n", "GEMINI.md": "@AGENTS.md\n", "a/AGENTS.md": AGENTS_MD };
  assert.deepEqual(await stale({ ...nested, "a/GEMINI.md": STYLE + TESTS }), ["warning a/GEMINI.md:1 gemini"]);
});

Deno.test("a section that arrives by another route is not stale", async () => {
  assert.deepEqual(await stale({ "CLAUDE.md": STYLE + BUILD, ".claude/rules/tests.md": TESTS }), []);
  assert.deepEqual(await stale({ ".github/copilot-instructions.md": STYLE + BUILD }, "-a copilot,codex"), []);
});

Deno.test("links, shims, rule folders, CONVENTIONS.md and unrelated files are not copies", async () => {
  for (const text of ["-> AGENTS.md", `@AGENTS.md\n\n${STYLE}`, "Read AGENTS.md first.\n", "## Style\n\nBe bold.\n"]) {
    assert.deepEqual(await stale({ "CLAUDE.md": text }), [], text);
  }
  assert.deepEqual(await stale({ "CLAUDE.md": "Be bold.\n", ".claude/rules/a.md": STYLE + BUILD }), []);
  assert.deepEqual(await stale({ ".aider.conf.yml": "read: CONVENTIONS.md\n", "CONVENTIONS.md": STYLE + BUILD }), []);
});

Deno.test("a section that a size cap cuts off a copy is not stale", async () => {
  const long = `${STYLE}{pad:40000}\n${TESTS}`;
  assert.deepEqual(await stale({ "AGENTS.md": long, "AGENTS.override.md": `# Mine\n\n${long}` }), []);
});

Deno.test("a pointer is no copy, even when AGENTS.md has its one line too", async () => {
  const line = "Read GUIDE.md first.\n\n";
  assert.deepEqual(await stale({ "AGENTS.md": line + STYLE, "CLAUDE.md": line, "GUIDE.md": TESTS }), []);
});
