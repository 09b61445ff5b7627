import assert from "node:assert/strict";
import { cli, cliJson } from "../support/cli.ts";
import { CLAUDE_ONLY, pluginTree } from "../support/plugins.ts";
import { snapshot } from "../support/snapshot.ts";
import { layOut, skill } from "../support/tree.ts";

const bareSkills = (...names) =>
  Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skill(name, "Helps.", "Use TodoWrite.\n")]));
const pathsOf = (actions) => actions.map(({ path }) => path);

Deno.test("a dry run writes nothing, and foretells the scores that --apply reaches", async () => {
  using tree = layOut(pluginTree(CLAUDE_ONLY));
  const untouched = snapshot(tree.root);
  const dry = await cliJson(tree, "plugin uplift");
  assert.deepEqual(snapshot(tree.root, { backups: true }), untouched);
  assert.ok(dry.created.find(({ path }) => path === "gemini-extension.json").fixes.includes("gemini.manifest.found"));
  const gemini = dry.platforms.find(({ id }) => id === "gemini");
  assert.equal(gemini.depth, "full");
  assert.ok(gemini.percent > gemini.before.percent);
  assert.deepEqual((await cliJson(tree, "plugin uplift --apply")).platforms, dry.platforms);
  assert.equal((await cli(tree, "undo --apply")).code, 0);
  assert.deepEqual(snapshot(tree.root), untouched);
});

Deno.test("a second run changes nothing", async () => {
  for (const files of [CLAUDE_ONLY, bareSkills("a"), bareSkills("a", "b", "c")]) {
    for (const flags of ["", "--bootstrap --move-hooks"]) {
      using tree = layOut(pluginTree(files));
      const first = await cliJson(tree, `plugin uplift --apply ${flags}`);
      const second = await cliJson(tree, `plugin uplift ${flags}`);
      assert.ok(first.applied);
      assert.deepEqual([second.target, pathsOf(second.changes)], [first.target, []]);
    }
  }
});

Deno.test("what still fails is manual, or skipped when the target leaves its category out", async () => {
  using tree = layOut(pluginTree(CLAUDE_ONLY));
  const full = await cliJson(tree, "plugin uplift");
  const failing = full.platforms.flatMap(({ conditions }) => conditions).filter(({ passed }) => !passed);
  assert.ok(failing.length > 0);
  for (const { id } of failing) assert.ok(full.manual.some(({ fixes }) => fixes.includes(id)), id);
  const note = await cliJson(tree, "plugin uplift --target curated-note-only --bootstrap");
  for (const path of pathsOf(note.changes)) assert.match(path, /^(README|INSTALL)\.md$/);
  assert.ok(note.skipped.some(({ fixes }) => fixes.includes("gemini.manifest.found")));
  assert.ok(note.skipped.some(({ note }) => note.includes("no bootstrap")));
});

Deno.test("it writes only inside DIR", async () => {
  using tree = layOut(pluginTree({ "inner/skills/a/SKILL.md": skill("a"), "README.md": "# Outer\n" }));
  const before = snapshot(tree.root);
  await cliJson(tree, "plugin uplift inner --target full-portable-plugin --apply");
  const changed = Object.entries(snapshot(tree.root, { backups: true })).filter(([path, now]) => before[path] !== now);
  assert.ok(changed.length > 0);
  for (const [path] of changed) assert.match(path, /^repo\/inner\//);
});

Deno.test("a path that leaves the plugin, and --bootstrap on demand, are errors", async () => {
  using tree = layOut(pluginTree({ ".claude-plugin/plugin.json": '{ "name": "a", "skills": "../home" }' }));
  const errors = {
    "--apply": /\.\.\/home, which leaves the plugin/,
    "--bootstrap --archetype on-demand": /always-present/,
  };
  for (const [args, message] of Object.entries(errors)) {
    const { code, stderr } = await cli(tree, `plugin uplift ${args}`);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});

Deno.test("a terminal is asked only what no flag gives, the recommendation first", async () => {
  using tree = layOut(pluginTree(CLAUDE_ONLY));
  const asked = await cli(tree, "plugin uplift --json", { answers: ["9", "4, cursor", "", "2"] });
  const { platforms, archetype, target } = JSON.parse(asked.stdout);
  assert.deepEqual([platforms.map(({ id }) => id), archetype, target], [
    ["cursor", "gemini"],
    "on-demand",
    "skill-first",
  ]);
  assert.match(asked.stderr, /Choose numbers from 1 to 7/);
  assert.match(asked.stderr, /1\. full-portable-plugin \(recommended\)/);
  const told = await cli(tree, "plugin uplift --platform codex --bootstrap --target skill-first", { answers: [] });
  assert.deepEqual([told.code, told.stderr], [0, ""]);
  assert.equal((await cli(tree, "plugin uplift --apply", { answers: [] })).code, 2);
});

Deno.test("it warns when a new Codex manifest costs OpenClaw its commands", async () => {
  using tree = layOut(pluginTree(CLAUDE_ONLY));
  assert.match((await cli(tree, "plugin uplift")).stdout, /warning: .*OpenClaw.*no commands or agents/);
  assert.deepEqual((await cliJson(tree, "plugin uplift --platform gemini")).remarks, []);
});

Deno.test("no Claude Code manifest is put beside a marketplace entry that stands in for one", async () => {
  for (const strict of [true, false]) {
    const plugins = [{ name: "a", source: "./", strict, skills: ["./skills/a"] }];
    const marketplace = JSON.stringify({ name: "kit", owner: { name: "Example Org" }, plugins });
    using tree = layOut(pluginTree({ ...bareSkills("a", "b"), ".claude-plugin/marketplace.json": marketplace }));
    const { created } = await cliJson(tree, "plugin uplift --target full-portable-plugin");
    assert.equal(pathsOf(created).includes(".claude-plugin/plugin.json"), strict);
  }
});
