import assert from "node:assert/strict";
import { project } from "../support/audit.ts";
import { cli, cliJson } from "../support/cli.ts";
import { snapshot } from "../support/snapshot.ts";
import { layOut } from "../support/tree.ts";

const ENTRY_FILES = { "repo/AGENTS.md": "Use tabs.\n", "repo/CLAUDE.md": "@AGENTS.md\n" };
const read = (tree) => Deno.readTextFileSync(`${tree.cwd}/rulescope.json`);

async function proposal(entries) {
  const { changes: [{ diff }] } = await cliJson(project(entries), "init");
  return JSON.parse(diff.replace(/^@@.*|^\+/gm, ""));
}

Deno.test("init writes the project's own agents, only with --apply, and once", async () => {
  using tree = layOut({ files: { ...ENTRY_FILES, "home/.gemini/GEMINI.md": "Answer briefly.\n" } });
  const before = snapshot(tree.root);
  await cli(tree, "init");
  assert.deepEqual(snapshot(tree.root, { backups: true }), before);
  await cli(tree, "init --apply");
  assert.deepEqual(JSON.parse(read(tree)), { version: 1, agents: ["claude-code", "codex"] });
  assert.match((await cli(tree, "init --apply")).stdout, /nothing to add/);
});

Deno.test("init adds only the keys that are missing", async () => {
  const settings = '{\r\n  // Ours.\r\n  "agents": ["codex"]\r\n}\r\n';
  using tree = layOut({ files: { ...ENTRY_FILES, "repo/rulescope.json": settings } });
  await cli(tree, "init --apply");
  assert.equal(read(tree), settings.replace("]", '],\r\n  "version": 1'));
});

Deno.test("init says when there is no agent config", async () => {
  assert.match((await cli(project({ "README.md": "Hello.\n" }), "init")).stdout, /No agent config/);
});

Deno.test("init refuses settings that are broken or a link, and a broken ssoty.json", async () => {
  for (
    const [entries, why] of [
      [{ "rulescope.json": "{" }, /rulescope.json.* not valid JSON/],
      [{ "rulescope.json": "-> other.json", "other.json": "{}" }, /it is a link/],
      [{ "ssoty.json": "{" }, /ssoty.json.* not valid JSON/],
    ]
  ) {
    const { code, stderr } = await cli(project({ "AGENTS.md": "Use tabs.\n", ...entries }), "init");
    assert.equal(code, 2);
    assert.match(stderr, why);
  }
});

Deno.test("init carries an ssoty.json over", async () => {
  const sync = { version: 1, harnesses: { claude: { target: "~/.claude/rules", sources: [{ dir: "rules" }] } } };
  const entries = { "ssoty.json": JSON.stringify(sync), "rules/a.md": "Use tabs.\n" };
  assert.deepEqual(await proposal(entries), { version: 1, sync });
});

Deno.test("init describes the rule folders that are linked whole, and sync then has nothing to do", async () => {
  const entries = {
    "rules/a.md": "Use tabs.\n",
    "own/b.md": "Log each error.\n",
    ".claude/rules/a.md": "-> ../../rules/a.md",
    ".claude/rules/b.md": "-> ../../own/b.md",
    ".clinerules/a.md": "-> ../rules/a.md",
  };
  const settings = await proposal(entries);
  assert.deepEqual(settings.sync.common.sources, [{ dir: "rules", pattern: "*.md" }]);
  assert.deepEqual(Object.values(settings.sync.harnesses), [
    { target: ".claude/rules", sources: [{ dir: "own", pattern: "*.md" }], common: true },
    { target: ".clinerules", sources: [], common: true },
  ]);
  assert.deepEqual(
    (await cliJson(project({ ...entries, "rulescope.json": JSON.stringify(settings) }), "sync")).changes,
    [],
  );
  assert.equal(
    (await proposal({ ...entries, "rules/c.md": "Unlinked.\n", "own/d.md": "Unlinked.\n" })).sync,
    undefined,
  );
});
