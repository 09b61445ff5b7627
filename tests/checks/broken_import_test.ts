import assert from "node:assert/strict";
import { audit } from "../../src/mod.ts";
import { findings, fired, project } from "../support/audit.ts";

const CHECK = "broken_import";
const STYLE = { "docs/style.md": "Indent with tabs.\n" };
const first = async (files) => (await findings(files)).find(({ check }) => check === CHECK);

Deno.test("a missing import is one finding for all agents that try it", async () => {
  const files = { "CLAUDE.md": "Be brief.\n\n@docs/gone.md\n", "GEMINI.md": "-> CLAUDE.md" };
  assert.deepEqual(await fired(CHECK, files), ["warning CLAUDE.md:3 claude-code,gemini"]);
});

Deno.test("a wrong base gets the right path, unless two files could be meant", async () => {
  assert.equal(
    (await first({ ".claude/CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Be brief.\n" })).help,
    "Write @../AGENTS.md.",
  );
  const two = { "a/b/CLAUDE.md": "@x.md\n", "a/x.md": "One.\n", "x.md": "Two.\n", "CLAUDE.md": "Be brief.\n" };
  assert.match((await first(two)).help, /^Correct the path/);
});

Deno.test("punctuation, type and depth break an import", async () => {
  assert.match((await first({ "GEMINI.md": "See @docs/style.md.\n", ...STYLE })).message, /part of the path/);
  assert.match((await first({ "CLAUDE.md": "@docs/a.mdx\n", "docs/a.mdx": "Be brief.\n" })).message, /type of file/);
  const chain = Object.fromEntries(
    [1, 2, 3, 4, 5].map((n) => [`${n}.md`, `Rule ${n}.\n\n${n < 5 ? `@${n + 1}.md` : ""}\n`]),
  );
  assert.deepEqual(await fired(CHECK, { "CLAUDE.md": "@1.md\n", ...chain }), ["warning 4.md:3 claude-code"]);
});

Deno.test("what only looks like a broken import is passed over", async () => {
  const text = [
    "Log with @acme/log and @/lib/x.ts, and read @acme/db/README.md too.",
    "Ask @sam's team or @docs, no @ts-ignore. Mail dev@example.md or use tool@latest.",
    "```\n@gone.md\n```",
    "Not `@gone.md` or <!-- @gone.md --> or @path/to/rules.md either.",
    "And see @memory.mdc or @local.md or @docs/style.md for more.",
  ].join("\n\n");
  const files = { "CLAUDE.md": text, "GEMINI.md": text, ".gitignore": "local.md\n", "lib/x.ts": "", ...STYLE };
  assert.deepEqual(await fired(CHECK, { ...files, "package.json": '{"dependencies":{"@acme/db":"1"}}' }), []);
  assert.deepEqual(await fired(CHECK, { "CLAUDE.md": "@a.md\n@b.md\n", "a.md": "@b.md\n", "b.md": "Be brief.\n" }), []);
});

Deno.test("an index entry and a personal file are FYI", async () => {
  assert.deepEqual(await fired(CHECK, { "CLAUDE.md": "- path: @notes/api.md\n\n@~/mine.md\n" }), [
    "fyi CLAUDE.md:1 claude-code",
    "fyi CLAUDE.md:3 claude-code",
  ]);
});

Deno.test("the mention of a source file is FYI", async () => {
  const files = { ".claude/CLAUDE.md": "Versions are in @tools.toml now.\n", "tools.toml": "a = 1\n" };
  assert.deepEqual(await fired(CHECK, files), ["fyi .claude/CLAUDE.md:1 claude-code"]);
});

Deno.test("the repair changes only the path, and never one that works for another agent", async () => {
  const repair = async (files) =>
    (await audit({ host: project(files).host })).find(({ check }) => check === CHECK).repair;
  const before = "\ufeffBe brief.\r\n\r\nSee @docs/style.md#tabs, please.\r\n";
  const { start, end, text } = await repair({ ".claude/CLAUDE.md": before, ...STYLE });
  assert.equal(before.slice(0, start) + text + before.slice(end), before.replace("@docs", "@../docs"));
  const linked = { "CLAUDE.md": "@docs/style.md\n", "GEMINI.md": "Be brief.\n", "web/GEMINI.md": "-> ../CLAUDE.md" };
  assert.equal(await repair({ ...linked, ...STYLE }), undefined);
});

Deno.test("imports that are all written from the project root are one finding", async () => {
  const files = {
    ".claude/CLAUDE.md": "@docs/style.md\n",
    ".claude/rules/a.md": "@notes/tests.md\n",
    "notes/tests.md": "Test it.\n",
  };
  assert.equal((await fired(CHECK, { ...files, ...STYLE })).length, 1);
});

Deno.test("imports that are all written from their file's folder, for an agent that starts at the root, are one finding", async () => {
  const files = {
    ".kiro/steering/a.md": "#[[file:../../docs/style.md]]\n",
    ".kiro/steering/b.md": "#[[file:../../notes/tests.md]]\n",
    "notes/tests.md": "Test it.\n",
  };
  assert.equal((await fired(CHECK, { ...files, ...STYLE })).length, 1);
});
