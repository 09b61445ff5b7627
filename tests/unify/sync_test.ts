import assert from "node:assert/strict";
import { gitTree } from "../support/git.ts";
import { snapshot } from "../support/snapshot.ts";
import { skill } from "../support/tree.ts";
import { mdc, remarksOf, unified } from "./support.ts";

const FILES = {
  "AGENTS.md": "# Shop\n\n- Use tabs.\n- Name things well.\n- Test first.\n",
  "CLAUDE.md": "- Use tabs.\n",
  ".cursor/rules/web.mdc": mdc("owner: web\nglobs: web/**", "Use hooks.\n\nKeep them small.\n"),
  ".claude/skills/ship/SKILL.md": skill("ship"),
  ".claude/skills/ship/notes.md": "Tag first.\n",
  "web/a.tsx": "",
};

async function synced(tree) {
  assert.equal(await tree.code("sync --check"), 1);
  const plan = await tree.run("sync --apply");
  assert.equal(await tree.code("sync --check"), 0, remarksOf(plan));
  assert.equal(await tree.code("diff --everywhere --ci"), 0);
}

Deno.test("an edit to any one twin is carried to the others", async () => {
  using tree = await unified(FILES);
  tree.edit("CLAUDE.md", "- Name things well.\n", "");
  tree.edit(".claude/rules/web.md", "Use hooks.", "Use signals.");
  tree.put(".agents/skills/ship/notes.md", null);
  tree.put(".agents/skills/ship/more/steps.md", "Push last.\n");
  await synced(tree);
  assert.doesNotMatch(tree.read("AGENTS.md"), /Name things/);
  assert.equal(tree.read(".cursor/rules/web.mdc"), FILES[".cursor/rules/web.mdc"].replace("hooks", "signals"));
  assert.deepEqual(["notes.md", "more/steps.md"].map((name) => tree.read(`.claude/skills/ship/${name}`)), [
    undefined,
    "Push last.\n",
  ]);
});

Deno.test("a new scope is translated, and reaches the index", async () => {
  using tree = await unified(FILES);
  tree.edit(".claude/rules/web.md", "web/**/*", "web/ui/**");
  await synced(tree);
  assert.match(tree.read(".cursor/rules/web.mdc"), /^---\nowner: web\n[^]*globs: web\/ui\/\*\*\n/);
  assert.match(tree.read("CLAUDE.md"), /edit `web\/ui\/\*\*`/);
});

Deno.test("edits to several twins merge if they do not overlap", async () => {
  using tree = await unified(FILES);
  tree.edit("AGENTS.md", "tabs", "spaces");
  tree.edit("CLAUDE.md", "- Name things well.\n", "");
  tree.edit(".claude/skills/ship/SKILL.md", "Steps", "All steps");
  tree.edit(".agents/skills/ship/notes.md", "first", "last");
  await synced(tree);
  assert.match(tree.read("CLAUDE.md"), /^# Shop\n\n- Use spaces.\n- Test first.\n/);
  assert.deepEqual(snapshot(tree.full(".claude/skills/ship")), snapshot(tree.full(".agents/skills/ship")));
  assert.equal(tree.read(".claude/skills/ship/notes.md"), "Tag last.\n");
});

Deno.test("edits that overlap are both shown, and nothing is overwritten", async () => {
  using tree = await unified(FILES);
  tree.edit("AGENTS.md", "Use tabs", "Indent by two");
  tree.edit("CLAUDE.md", "Use tabs", "Never reformat");
  tree.put(".claude/rules/web.md", null);
  tree.edit(".cursor/rules/web.mdc", "hooks", "signals");
  const before = snapshot(tree.root), plan = await tree.run("sync --apply");
  assert.match(remarksOf(plan), /web.md was deleted/);
  assert.match(remarksOf(plan), /Indent by two[^]*Never reformat/);
  assert.deepEqual(snapshot(tree.root), before);
  assert.equal(await tree.code("sync --check"), 1);
});

Deno.test("a new rule gets its twins, and a deleted one loses them", async () => {
  using tree = await unified(FILES);
  tree.put(".claude/rules/web.md", null);
  tree.put(".agents/skills/ship", null);
  tree.put(".claude/rules/api.md", mdc("paths: [src/api/**]", "Validate input.\n"));
  tree.put("web/CLAUDE.md", "Use CSS modules.\n");
  await synced(tree);
  assert.deepEqual([".cursor/rules/web.mdc", ".claude/skills/ship/SKILL.md"].map(tree.read), [undefined, undefined]);
  assert.match(tree.read(".cursor/rules/api.mdc"), /Validate input/);
  assert.deepEqual(tree.read("AGENTS.md").match(/read `.*`/g), ["read `.claude/rules/api.md`"]);
  assert.equal(tree.read("web/AGENTS.md"), "Use CSS modules.\n");
});

Deno.test("a deleted CLAUDE.md comes back, since AGENTS.md still holds the rules", async () => {
  using tree = await unified(FILES);
  tree.put("CLAUDE.md", null);
  await synced(tree);
  assert.equal(tree.read("CLAUDE.md"), tree.read("AGENTS.md"));
});

Deno.test("a section for one agent survives edits to the shared text", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "Use tabs.\n\n## For Claude Code\n\nPlan first.\n",
  });
  tree.edit("AGENTS.md", "tabs", "spaces");
  tree.edit("CLAUDE.md", "Plan first", "Plan twice");
  await synced(tree);
  assert.deepEqual(["AGENTS.md", "CLAUDE.md"].map(tree.read), [
    "Use spaces.\n",
    "Use spaces.\n\n## For Claude Code\n\nPlan twice.\n",
  ]);
});

Deno.test("the record merges in git, and sync repairs it where both branches edited one set", async () => {
  using tree = await unified(FILES, "", gitTree);
  const branch = async (name, ...edit) => {
    tree.git(`checkout -q -b ${name} main`);
    tree.edit(...edit);
    await tree.run("sync --apply");
    tree.commit();
  };
  tree.commit();
  await branch("a", "AGENTS.md", "tabs", "spaces");
  await branch("b", ".claude/rules/web.md", "hooks", "signals");
  await branch("c", "CLAUDE.md", "Test first", "Test last");
  tree.git("merge -q --no-edit b");
  assert.equal(await tree.code("sync --check"), 0);
  assert.throws(() => tree.git("merge -q --no-edit a"));
  await synced(tree);
  assert.match(tree.read("CLAUDE.md"), /Use spaces[^]*Test last/);
});

Deno.test("a record cannot make sync touch a file outside its project", async () => {
  using tree = await unified({ ...FILES, "~/notes.md": "Mine.\n" });
  const record = JSON.parse(tree.read(".rulescope-sync.json"));
  record.twins.push({ kind: "entry", hashes: { "gone.md": "0", "../home/notes.md": "0" }, lines: "" });
  record.twins.push({ kind: "entry", hashes: { "AGENTS.md": "0", "web/a.tsx": "e3b0c44298fc1c14" }, lines: "" });
  tree.put(".rulescope-sync.json", JSON.stringify(record));
  await tree.run("sync --apply");
  assert.deepEqual(["~/notes.md", "web/a.tsx"].map(tree.read), ["Mine.\n", ""]);
});

Deno.test("a skill stays a twin where its agent may now take the copy of that name in another folder", async () => {
  using tree = await unified({
    "rulescope.json": '{ "version": 1, "agents": ["claude-code", "codex", "copilot", "windsurf"] }',
    ".agents/skills/tag/SKILL.md": skill("tag"),
    "AGENTS.md": "Use tabs.\n",
    ".windsurf/skills/ship/SKILL.md": skill("ship"),
  });
  tree.put(".windsurf/skills/ship/SKILL.md", `${tree.read(".windsurf/skills/ship/SKILL.md")}\nTag it first.\n`);
  await tree.run("sync --apply");
  assert.match(tree.read(".agents/skills/ship/SKILL.md"), /Tag it first/);
});
