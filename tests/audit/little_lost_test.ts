// Faults that are real, but by which an agent loses little or nothing as yet.
import assert from "node:assert/strict";
import { findings, fired, saidOf, severities } from "../support/audit.ts";
import { cliJson } from "../support/cli.ts";
import { gitTree } from "../support/git.ts";
import { skill } from "../support/tree.ts";

Deno.test("a rule for a folder that git never had is FYI, unless the folder is somewhere else", async () => {
  const said = async (...commits) => {
    using tree = gitTree();
    tree.commit({ ".claude/rules/api.md": "---\npaths: src/api/**\n---\nValidate input.\n", "web/a.ts": "" });
    for (const files of commits) tree.commit(files);
    return (await cliJson(tree, "audit")).findings.map(({ severity }) => severity);
  };
  assert.deepEqual(await said(), ["fyi"]);
  assert.deepEqual(await said({ "src/api/a.ts": "a" }, { src: null }), ["warning"]);
  assert.deepEqual(await said({ "apps/shop/src/api/a.ts": "a" }), ["warning"]);
});

Deno.test("two scopes that come to nearly the same files are FYI", async () => {
  const rule = (header) => `---\n${header}\n---\nName each test after the behaviour that it checks.\n`;
  const said = (...names) =>
    severities("load_asymmetry", {
      ".claude/rules/py.md": rule("paths: src/*.py"),
      ".cursor/rules/py.mdc": rule("globs: src/*.py,src/*.bat"),
      ...Object.fromEntries(names.map((name) => [`src/${name}`, ""])),
    });
  assert.deepEqual(await said("a.py", "run.bat"), ["warning"]);
  assert.deepEqual(await said("a.py", "b.py", "c.py", "d.py", "run.bat"), ["fyi"]);
});

Deno.test("a description that loses only its end is FYI", async () => {
  const said = (length) =>
    severities("truncated", { ".claude/skills/a/SKILL.md": skill("a", "x".repeat(length), "Go.\n") });
  assert.deepEqual([await said(1700), await said(2700)], [["fyi"], ["warning"]]);
});

Deno.test("a folder of a skill's trial results is no skill", async () => {
  const said = (path) => severities("skill_integrity", { [`.claude/skills/debug/${path}`]: "Text.\n" });
  assert.deepEqual([await said("iteration-1/out.md"), await said("references/a.md")], [["fyi"], ["warning"]]);
});

Deno.test("a list of another agent's rules is no order to follow them", async () => {
  const names = ["api", "ui", "db"];
  const said = (count) =>
    severities("dangling_cross_ref", {
      "AGENTS.md": names.slice(0, count).map((name) => `- \`${name}.md\`\n`).join(""),
      ...Object.fromEntries(names.map((name) => [`.claude/rules/${name}.md`, `Keep the ${name} small.\n`])),
    });
  assert.deepEqual([await said(2), await said(3)], [["warning"], ["fyi", "fyi", "fyi"]]);
});

Deno.test("a nested entry file that the product reads, or that lies in one agent's own folder, is FYI", async () => {
  const root = { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "@AGENTS.md\n" }, text = "Validate each request.\n";
  const hidden = (folder) => severities("shadowed_file", { "CLAUDE.md": "Use tabs.\n", [`${folder}/AGENTS.md`]: text });
  assert.deepEqual(await hidden("server"), ["warning"]);
  assert.deepEqual([await hidden("server/rules"), await hidden("server/onboarding-assets/ceo")], [["fyi"], ["fyi"]]);
  const missed = (path) => severities("missed_nested_file", { ...root, [path]: text });
  assert.deepEqual([await missed("api/CLAUDE.md"), await missed("api/.claude/CLAUDE.md")], [["warning"], ["fyi"]]);
});

Deno.test("all links that one checkout saved as text are one finding", async () => {
  const files = { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "AGENTS.md", "GEMINI.md": "AGENTS.md" };
  assert.deepEqual(await severities("flattened_symlink", files), ["warning"]);
});

Deno.test("a misplaced file in each package is one finding, and so is a lost folder in a glob and in a span", async () => {
  const rules = { "api/.cursorrules": "Validate input.\n", "web/.cursorrules": "Use hooks.\n" };
  assert.deepEqual(await severities("ignored_file", { ...rules, ".cursorrules": "Use tabs.\n" }), ["warning"]);

  using tree = gitTree();
  tree.commit({
    ".cursor/rules/ui.mdc": "---\nglobs: apps/web/**/*.tsx\n---\nUse hooks.\n",
    "AGENTS.md": "Pages are in `apps/web/pages/`.\n",
    "apps/web/pages/a.tsx": "a",
    "apps/api/a.ts": "b",
  });
  tree.commit({ "apps/web": null });
  const loud = (await cliJson(tree, "audit")).findings.filter(({ severity }) => severity !== "fyi");
  assert.deepEqual(loud.map(({ parts }) => parts.map(({ path }) => path).sort()), [[
    ".cursor/rules/ui.mdc",
    "AGENTS.md",
  ]]);
});

Deno.test("the rules of a retired part of the project are FYI, and an archive's are not judged", async () => {
  const said = (folder) =>
    severities("missed_nested_file", {
      "AGENTS.md": "Use tabs.\n",
      [`${folder}/CLAUDE.md`]: "Validate each request.\n",
    });
  assert.deepEqual([await said("apps/shop"), await said("legacy/shop"), await said("claude-archives/a")], [
    ["warning"],
    ["fyi"],
    [],
  ]);

  using tree = gitTree();
  tree.commit({ "legacy/CLAUDE.md": 'Set API_KEY="k3Lm9Qr7Zt2wk3Lm9Qr7Zt2w".\n' });
  assert.deepEqual((await cliJson(tree, "audit")).findings.map(({ severity }) => severity), ["warning"]);
});

Deno.test("a nested file is no loss to an agent that reads none, or when it only adds to AGENTS.md", async () => {
  const said = (root, text) => severities("missed_nested_file", { [root]: "Use tabs.\n", "docs/CLAUDE.md": text });
  assert.deepEqual(await said("replit.md", "Plan the work, and hand it out.\n"), ["fyi"]);
  assert.deepEqual(await said("AGENTS.md", "See @AGENTS.md.\n\nPlan the work, and hand it out to the others.\n"), [
    "fyi",
  ]);
});

Deno.test("a link to what a long history never had is FYI", async () => {
  using tree = gitTree();
  tree.commit({ "AGENTS.md": "See [the plan](docs/plan.md).\n" });
  const said = async () => (await cliJson(tree, "audit")).findings.map(({ severity }) => severity);
  assert.deepEqual(await said(), ["warning"]);
  for (let count = 1; count < 8; count++) tree.commit();
  assert.deepEqual(await said(), ["fyi"]);
});

Deno.test("loose skills that were copied to two agents' folders are one finding", async () => {
  const text = skill("deploy", "Deploy.", "Tag, then push.\n");
  const files = { ".claude/skills/deploy.md": text, ".agent/skills/deploy.md": text };
  const loud = (await findings(files, "--agent claude-code,antigravity")).filter(({ severity }) => severity !== "fyi");
  assert.deepEqual(loud.map(({ parts }) => parts.length), [2]);
});

Deno.test("what one section has lost from one folder or family is one finding", async () => {
  const files = { "src/a.ts": "", "docs/a.md": "", "package.json": '{"scripts":{}}' };
  const cases = {
    stale_path: ["Read `src/cart.ts`.", "Read `src/tax.ts`.", "Read `docs/tax.md`."],
    stale_command: ["Run `npm run db:seed`.", "Run `npm run db:reset`.", "Run `npm run ship`."],
    dangling_cross_ref: ["See [cart](src/cart.md).", "See [tax](src/tax.md).", "See [tax](docs/tax.md)."],
  };
  for (const [check, [first, alike, other]] of Object.entries(cases)) {
    const count = async (rest) => (await saidOf(check, `## A\n\n${first}\n\n${rest}`, files)).length;
    assert.deepEqual(
      [await count(`### B\n\n${alike}`), await count(`## B\n\n${alike}`), await count(other)],
      [1, 2, 2],
      check,
    );
  }
});

async function afterLosing(text, lost, kept = {}, folder = undefined) {
  using tree = gitTree();
  tree.commit({ "CLAUDE.md": text, ...kept });
  for (const path of lost) tree.commit({ [path]: `// ${path}\n` });
  for (const path of lost) tree.commit({ [folder ?? path]: null });
  return (await cliJson(tree, "audit")).findings.filter(({ check }) => check === "stale_path");
}

Deno.test("a glob for a whole top folder that is gone is FYI", async () => {
  const said = async (glob) =>
    (await afterLosing(`Keep the house style in \`${glob}\`.\n`, ["docs/api/a.md"], {}, "docs")).map(({ severity }) =>
      severity
    );
  assert.deepEqual([await said("docs/**"), await said("docs/api/**")], [["fyi"], ["warning"]]);
});

Deno.test("a path that only heads a code block names a file to be written", async () => {
  const said = (text) => severities("stale_path", { "CLAUDE.md": text, "ci/build.yml": "" });
  assert.deepEqual(await said("`ci/deploy.yml`:\n\n```yaml\nname: deploy\n```\n"), []);
  assert.deepEqual(await said("Steps come from `ci/deploy.yml`:\n\n```yaml\nname: deploy\n```\n"), ["warning"]);
});

Deno.test("lost paths with four separate causes are one finding that lists each", async () => {
  const said = (names) =>
    afterLosing("Use tabs.\n", names.map((name) => `${name}/entry.ts`), {
      ...Object.fromEntries(names.map((name) => [`${name}/keep.ts`, ""])),
      ...Object.fromEntries(names.map((name) => [`.claude/rules/${name}.md`, `Start at \`${name}/entry.ts\`.\n`])),
    });
  assert.equal((await said(["api", "cli", "web"])).length, 3);
  const [joined, ...others] = await said(["api", "cli", "web", "jobs"]);
  assert.deepEqual([joined.severity, joined.parts.length, others], ["warning", 4, []]);
});

Deno.test("one mistake in the hooks of two subagents is one finding", async () => {
  const agent = (name) =>
    `---\nname: ${name}\ndescription: Checks ${name}.\nhooks:\n  PreToolUse:\n    - ${name}.sh\n---\nGo.\n`;
  assert.deepEqual(
    await severities("ignored_file", { ".claude/agents/a.md": agent("a"), ".claude/agents/b.md": agent("b") }),
    ["warning"],
  );
});

Deno.test("a file that holds its own text twice is a repeat, and one with a repeated reminder is none", async () => {
  const rules = (from, count) =>
    Array.from({ length: count }, (_, n) => `- Rule ${from + n}: name each test after the behaviour that it checks.\n`)
      .join("");
  const said = (text) => fired("duplicate_content", { "CLAUDE.md": text });
  assert.deepEqual(await said(rules(0, 40) + rules(0, 40)), ["warning CLAUDE.md:41 claude-code"]);
  assert.deepEqual(await said(rules(0, 14) + rules(0, 14)), ["fyi CLAUDE.md:15 claude-code"]);
  assert.deepEqual(await said(rules(0, 80) + rules(0, 5)), []);
});

Deno.test("globs in a spelling that the agent takes literally get the right spelling as help", async () => {
  const help = async (globs) => {
    const files = { ".cursor/rules/a.mdc": `---\nglobs: ${globs}\n---\nValidate input.\n`, "src/api/a.ts": "" };
    return (await findings(files)).map(({ help }) => help).join();
  };
  assert.match(await help('["src/api/**", "lib/**"]'), /no brackets or quotes/);
  assert.match(await help("src/api/**;lib/**"), /not semicolons/);
  assert.match(await help("src\\api\\**"), /forward slashes/);
  assert.match(await help("src/[id]/**"), /^Correct the globs/);
});

Deno.test({
  name: "a subfolder's CLAUDE.MD is reported, and a page named claude.md is not",
  ignore: Deno.build.os !== "linux",
  async fn() {
    const files = { "CLAUDE.md": "Use tabs.\n", "api/CLAUDE.MD": "Validate input.\n", "docs/claude.md": "A page.\n" };
    assert.deepEqual(await fired("ignored_file", files), ["warning api/CLAUDE.MD:1 claude-code"]);
  },
});

Deno.test("a hidden file whose title says that it is another agent's rules is FYI", async () => {
  const hidden = (title) =>
    severities("shadowed_file", { "AGENTS.md": `# ${title}\n\nName branches by task.\n`, "CLAUDE.md": "Use tabs.\n" });
  assert.deepEqual(await hidden("Working Rules"), ["warning"]);
  assert.deepEqual(await hidden("Codex Working Rules"), ["fyi"]);
});

Deno.test("a misplaced file that only says what its folder holds is a README", async () => {
  const stray = (text) => severities("ignored_file", { ".github/instructions.md": `# Copilot\n\n${text}\n` });
  assert.deepEqual(await stray("Run the tests before each commit."), ["warning"]);
  assert.deepEqual(await stray("This directory contains our prompts."), ["fyi"]);
});
