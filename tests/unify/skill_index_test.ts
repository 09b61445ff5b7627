import assert from "node:assert/strict";
import { gitTree } from "../support/git.ts";
import { skill } from "../support/tree.ts";
import { remarksOf, repo, timesShown, unified } from "./support.ts";

const SHIP = ".agents/skills/ship/SKILL.md";
const LINE = "- When it fits the task, read `.agents/skills/ship/SKILL.md`: Ships a release.";
const TEAM = {
  "AGENTS.md": "Use tabs.\n",
  "CLAUDE.md": "@AGENTS.md\n",
  ".gitignore": ".claude/\n",
  [SHIP]: skill("ship", "Ships a release.", "Push the tag.\n"),
};

Deno.test("an agent whose skills folder git ignores is told of the skill in the index", async () => {
  using tree = await unified(TEAM, "", gitTree);
  assert.ok(tree.read("AGENTS.md").includes(LINE));
  assert.equal(tree.read(".claude/skills/ship/SKILL.md"), undefined);
  assert.match(remarksOf(tree.plan), /Claude Code can only be told when to read .*\nship: git ignores \.claude/);
  assert.equal((await tree.run("diff --everywhere")).approximated, 1);
});

Deno.test("so is an agent that has no skills", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".aider.conf.yml": "read: AGENTS.md\n",
    [SHIP]: TEAM[SHIP],
  });
  assert.equal(await timesShown(tree, "aider", LINE), 1);
});

Deno.test("the line follows the description, and goes when the skill can be shared or is deleted", async () => {
  using tree = await unified(TEAM, "", gitTree);
  tree.edit(SHIP, "Ships a release.", "Cuts a release.");
  await tree.run("sync --apply");
  assert.ok(tree.read("AGENTS.md").includes("SKILL.md`: Cuts a release."));
  tree.put(".agents/skills/ship", null);
  await tree.run("sync --apply");
  assert.equal(tree.read("AGENTS.md"), "Use tabs.\n");

  using other = await unified(TEAM, "", gitTree);
  other.put(".gitignore", "");
  await other.run("sync --apply");
  assert.equal(other.read("AGENTS.md"), "Use tabs.\n");
  assert.equal(other.read(".claude/skills/ship/SKILL.md"), TEAM[SHIP]);
});

Deno.test("a teammate's own copy or link, which git ignores, does not take the line away", async () => {
  for (const own of [{ ".claude/skills/ship/SKILL.md": TEAM[SHIP] }, { ".claude/skills": "-> ../.agents/skills" }]) {
    using tree = await unified({ ...TEAM, ...own }, "", gitTree);
    assert.ok(tree.read("AGENTS.md").includes(LINE));
  }
});

Deno.test("a manual skill gets no line, and a line does not stand in for one", async () => {
  const manual = "---\nname: ship\ndescription: Ships a release.\ndisable-model-invocation: true\n---\nPush the tag.\n";
  using tree = repo({ ...TEAM, [SHIP]: manual }, gitTree);
  await tree.run("unify --apply");
  assert.equal(tree.read("AGENTS.md"), "Use tabs.\n");
  tree.put("AGENTS.md", `Use tabs.\n\n<!-- rulescope:index -->\n\n${LINE}\n\n<!-- /rulescope:index -->\n`);
  assert.equal(await tree.code("diff --ci"), 1);
});

Deno.test("a line for another version of the skill does not stand in for it", async () => {
  using tree = await unified(TEAM, "", gitTree);
  tree.put("old/ship/SKILL.md", skill("ship", "Ships a release.", "Mail the archive to the printer.\n"));
  tree.edit("AGENTS.md", ".agents/skills/", "old/");
  assert.equal(await tree.code("diff --ci"), 1);
});

Deno.test("a description stays text in the index", async () => {
  const description = "|\n  Ships @notes.md and `@kept`.\n  <!-- /rulescope:index -->";
  using tree = await unified(
    { ...TEAM, "notes.md": "Private words.\n", [SHIP]: skill("ship", description, "Push the tag.\n") },
    "",
    gitTree,
  );
  assert.ok(tree.read("AGENTS.md").includes(": Ships \\@notes.md and `@kept`. \\<!-- /rulescope:index -->\n"));
  assert.equal(await timesShown(tree, "claude-code", "Private words."), 0);
});

Deno.test("the lines give way where they would pass a limit, or are too many", async () => {
  const rules = Array.from({ length: 630 }, (_, n) => `- Rule ${1000 + n} keeps the module small and its tests fast.\n`)
    .join("");
  const long = (name) => [`.agents/skills/${name}/SKILL.md`, skill(name, "Ships it. ".repeat(100), `Do ${name}.\n`)];
  const ignored = { ".gitignore": ".claude/\n.codex/\n", "CLAUDE.md": "Be brief.\n" };
  for (const [text, count] of [[rules.slice(0, 31_800) + "\n", 2], ["Use tabs.\n", 17]]) {
    const skills = Object.fromEntries(Array.from({ length: count }, (_, n) => long(`s${n}`)));
    using tree = repo({ ...TEAM, ...ignored, "AGENTS.md": text, ...skills }, gitTree);
    assert.match(remarksOf(await tree.run("unify --apply")), /Claude Code does not get these skills/);
    assert.ok(tree.read("AGENTS.md").includes("Be brief."));
    assert.ok(!tree.read("AGENTS.md").includes("rulescope:index"));
  }
});

Deno.test("a skill that its owners switched off for an agent gets no line", async () => {
  using tree = repo({ ...TEAM, "opencode.json": '{ "permission": { "skill": { "ship": "deny" } } }' }, gitTree);
  await tree.run("unify --apply");
  assert.equal(tree.read("AGENTS.md"), "Use tabs.\n");
});

Deno.test("the lines come back where the rule files stay apart and so leave room", async () => {
  const rule = (name) =>
    `---\ntrigger: always_on\n---\n${
      Array.from({ length: 300 }, (_, n) => `- ${name} ${name}-${n} ${name}s ${name}d ${name}r.\n`).join("")
    }`;
  using tree = await unified(
    {
      ".gitignore": ".claude/skills/\n",
      "CLAUDE.md": "Use tabs.\n",
      ".agent/rules/modules.md": rule("module"),
      ".agent/rules/services.md": rule("service"),
      [SHIP]: TEAM[SHIP],
    },
    "",
    gitTree,
  );
  assert.ok(tree.read("CLAUDE.md").includes(LINE));
  assert.ok(tree.read(".claude/rules/modules.md").includes("module-299"));
});

Deno.test("a skill with another inside it does not keep the rest from being copied", async () => {
  using tree = await unified({
    ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nUse tabs.\n",
    ".windsurf/skills/ship/SKILL.md": TEAM[SHIP],
    ".windsurf/skills/build/SKILL.md": skill("build"),
    ".windsurf/skills/build/templates/SKILL.md": skill("templates"),
  });
  assert.equal(tree.read(".cursor/skills/ship/SKILL.md"), TEAM[SHIP]);
  assert.match(tree.read("AGENTS.md"), /read `.windsurf\/skills\/build\/SKILL.md`/);
});
