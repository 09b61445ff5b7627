import assert from "node:assert/strict";
import { fired, project, severities } from "../support/audit.ts";
import { cli } from "../support/cli.ts";
import { ignoredFile } from "../../src/analysis/checks/ignored_file.ts";
import { repairs } from "../support/repairs.ts";

const ignored = (entries, flags) => fired("ignored_file", entries, flags);
const RULE = "---\nalwaysApply: true\n---\nRun the tests.\n", STRAY = ".cursor/rules/a.md";

Deno.test("a wrong extension, case, folder or encoding is a Warning", async () => {
  assert.deepEqual(await ignored({ [STRAY]: RULE }), [`warning ${STRAY}:1 cursor`]);
  assert.deepEqual(await ignored({ "claude.md": "Test." }, "-a claude-code"), ["warning claude.md:1 claude-code"]);
  assert.deepEqual(await ignored({ ".gemini/GEMINI.md": "Test." }), ["warning .gemini/GEMINI.md:1 gemini"]);
  assert.deepEqual(await ignored({ "AGENTS.md": new Uint8Array([255, 254, 65, 0]) }), ["warning AGENTS.md:1 codex"]);
});

Deno.test("servers that are misplaced together are one finding", async () => {
  const text = JSON.stringify({ mcpServers: { a: { command: "a" }, b: { command: "b" } } }, null, 1);
  assert.deepEqual(await ignored({ ".claude/settings.json": text }), ["warning .claude/settings.json:3 claude-code"]);
});

Deno.test("a file that the config names is reported there, and is FYI when git ignores it", async () => {
  const entries = { "opencode.json": '{\n"instructions": ["docs/a.md"]\n}' };
  assert.deepEqual(await ignored(entries), ["warning opencode.json:2 opencode"]);
  assert.deepEqual(await ignored({ ...entries, ".gitignore": "docs\n" }), ["fyi opencode.json:2 opencode"]);
});

Deno.test("a file that is of use in another way is no Warning", async () => {
  const fyi = [`fyi ${STRAY}:1 cursor`];
  assert.deepEqual(
    await ignored({ [STRAY]: RULE, ".cursor/rules/b.mdc": RULE, ".cursor/rules/README.md": "Ours." }),
    [],
  );
  assert.deepEqual(await ignored({ [STRAY]: RULE, ".claude/rules": "-> ../.cursor/rules" }), fyi);
  assert.deepEqual(await ignored({ [STRAY]: RULE, "AGENTS.md": `For tests, read ${STRAY}.` }), fyi);
  assert.deepEqual(await ignored({ ".gemini/GEMINI.md": "Test.", ".zshrc": "" }), ["fyi .gemini/GEMINI.md:1 gemini"]);
});

Deno.test("a rename is offered only when the name is free and the file would load", () => {
  assert.deepEqual(repairs(ignoredFile, "cursor", { [STRAY]: RULE }), [`rename ${STRAY} ${STRAY}c`]);
  assert.deepEqual(repairs(ignoredFile, "cursor", { [STRAY]: "No header." }), []);
  assert.deepEqual(repairs(ignoredFile, "cursor", { [STRAY]: RULE, [`${STRAY}c`]: "Other." }), []);
  assert.deepEqual(repairs(ignoredFile, "codex", { "agents.md": "Test." }), ["rename agents.md AGENTS.md"]);
  assert.deepEqual(repairs(ignoredFile, "codex", { "agents.md": "Test.", "Agents.md": "Lint." }), []);
});

Deno.test("a file that only a wrong key keeps out has no finding of its own", async () => {
  const entries = { ".gemini/GEMINI.md": "Test.", ".gemini/settings.json": '{"contextFileName": ".gemini/GEMINI.md"}' };
  assert.deepEqual(await ignored(entries), ["warning .gemini/settings.json:1 gemini"]);
});

Deno.test("ignored_file knows where people put files that nobody reads, even as the only sign of an agent", async () => {
  const places = {
    ".claude/instructions.md": "claude-code",
    ".claude/skills/deploy.md": "claude-code",
    ".clauderules": "claude-code",
    ".codex/AGENTS.md": "codex",
    ".github/instructions.md": "copilot",
    ".cursor/rules.md": "cursor",
    ".gemini/rules.md": "gemini",
    ".clinerules.md": "cline",
  };
  for (const [path, agent] of Object.entries(places)) {
    assert.deepEqual(await fired("ignored_file", { [path]: "Tag from main.\n" }), [`warning ${path}:1 ${agent}`]);
  }
});

Deno.test("ignored_file passes over such a file that is imported, only points on, or is another agent's", async () => {
  const stray = { ".claude/instructions.md": "Tag from main.\n" };
  assert.deepEqual(await fired("ignored_file", { ...stray, "CLAUDE.md": "@.claude/instructions.md\n" }), []);
  assert.deepEqual(await fired("ignored_file", { "CLAUDE.md": "Use tabs.\n", ".clauderules": "See CLAUDE.md.\n" }), []);
  assert.deepEqual(await fired("ignored_file", { ".claude/skills/README.md": "Our skills.\n" }), []);
  assert.deepEqual(await fired("ignored_file", stray, "--agent codex"), []);
  const user = { ".claude/skills/copy/SKILL.md": "---\ndescription: Write.\n---\nRead `.claude/product.md`.\n" };
  assert.deepEqual(await fired("ignored_file", { ...user, ".claude/skills/product.md": "We sell maps.\n" }), []);
});

Deno.test("a misplaced file that is all there is can be reported in every format", async () => {
  for (const format of ["text", "sarif", "github", "html"]) {
    const { stdout } = await cli(project({ ".clauderules": "Tag from main.\n" }), `audit --format ${format}`);
    assert.match(stdout, /never loaded/, format);
  }
});

Deno.test("an entry file among the skills is no misplaced skill", async () => {
  const files = { "AGENTS.md": "Use tabs.\n", ".codex/skills/AGENTS.override.md": "Keep each skill short.\n" };
  assert.deepEqual(await fired("ignored_file", files), []);
});

Deno.test("a subagent that is copied with its fault is one finding, and its notes are no Warning", async () => {
  const plain = "Review the plan.\n";
  assert.deepEqual(await severities("ignored_file", { ".claude/agents/a.md": plain, ".gemini/agents/a.md": plain }), [
    "warning",
  ]);
  const loaded = { ".claude/agents/a.md": `---\nname: a\ndescription: Reviews.\n---\nRead the diff.\n` };
  assert.deepEqual(await severities("ignored_file", { ...loaded, ".claude/agents/team/REFERENCE.md": plain }), ["fyi"]);
  assert.deepEqual(await severities("ignored_file", { ".cursor/rules/Overview_README.md": plain }), ["fyi"]);
});

Deno.test("a loose deploy.SKILL.md is sent to the folder deploy", async () => {
  const { stdout } = await cli(project({ ".claude/skills/deploy.SKILL.md": "Tag from main.\n" }), "audit");
  assert.match(stdout, /skills\/deploy\/SKILL\.md/);
});
