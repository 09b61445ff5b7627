import assert from "node:assert/strict";
import { cli } from "../support/cli.ts";
import { gitTree } from "../support/git.ts";
import { mdc, remarksOf, repo, timesShown, unified } from "./support.ts";

const ALWAYS = "alwaysApply: true";

Deno.test("entry files merge under their headings, each passage once", async () => {
  using tree = await unified({
    "AGENTS.md": "# Shop\n\n## Style\n\n- Use tabs.\n- Name things well.\n\n## Tests\n\nRun `npm test`.\n",
    "CLAUDE.md": "# CLAUDE.md\n\n## Style\n\n* Use tabs.\n* No default exports.\n\n## Releases\n\nTag from main.\n",
  });
  assert.equal(
    tree.read("AGENTS.md"),
    "# Shop\n\n## Style\n\n- Use tabs.\n- No default exports.\n- Name things well.\n\n## Tests\n\nRun `npm test`.\n\n" +
      "## Releases\n\nTag from main.\n",
  );
  assert.equal(tree.read("CLAUDE.md"), tree.read("AGENTS.md"));
  assert.equal(tree.read("rulescope.json"), undefined);
});

Deno.test("an always-on rule becomes a section, its links follow, and each agent gets it once", async () => {
  using tree = await unified({
    "AGENTS.md": "# Shop\n\nRead the rules in `.cursor/rules/money.mdc` and keep every amount whole.\n",
    ".cursor/rules/money.mdc": mdc(
      ALWAYS,
      "# Money\n\nCount in cents, as [the guide](../../docs/money.md) says.\n\n## Rounding\n\nRound last.\n",
    ),
    ".github/copilot-instructions.md": "Write short commits.\n",
    ".kiro/steering/tech-stack.md": "We run on Deno.\n",
    "CLAUDE.md": "See AGENTS.md.\n",
    "docs/money.md": "Cents.\n",
  });
  const text = tree.read("AGENTS.md");
  assert.match(text, /\n## Money\n\nCount in cents, as \[the guide\]\(docs\/money.md\) says.\n\n### Rounding\n/);
  assert.match(text, /\n## Tech stack\n\nWe run on Deno.\n/);
  assert.doesNotMatch(text, /See AGENTS|money\.mdc/);
  assert.equal(tree.read(".cursor/rules/money.mdc"), undefined);
  const agents = ["claude-code", "codex", "cursor", "copilot", "copilot-vscode", "kiro"];
  assert.deepEqual(JSON.parse(tree.read("rulescope.json")).agents, agents);
  for (const agent of agents) assert.equal(await timesShown(tree, agent, "Round last."), 1, agent);
});

Deno.test("a new AGENTS.md does not make Codex an agent in use", async () => {
  using tree = await unified({ "CLAUDE.md": "# CLAUDE.md\n\nUse tabs.\n", "GEMINI.md": "Be brief.\n" });
  assert.equal(tree.read("AGENTS.md"), "# AGENTS.md\n\nUse tabs.\n\nBe brief.\n");
  assert.deepEqual(JSON.parse(tree.read("rulescope.json")), { version: 1, agents: ["claude-code", "gemini"] });
});

Deno.test("a nested CLAUDE.md, and an AGENTS.md that only points to it, are turned round", async () => {
  using tree = await unified({
    "AGENTS.md": "Please read CLAUDE.md for the instructions.\n",
    "CLAUDE.md": "# Shop\n\nUse tabs.\n",
    "web/CLAUDE.md": "Use hooks.\n",
    "api/AGENTS.md": "Validate input.\n",
  });
  assert.equal(tree.read("AGENTS.md"), "# Shop\n\nUse tabs.\n");
  assert.deepEqual(["web/AGENTS.md", "api/CLAUDE.md"].map(tree.read), ["Use hooks.\n", "Validate input.\n"]);
});

Deno.test("a shim and a link stay, and only a shim's own rules move", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "@AGENTS.md\n\nNever push to main.\n",
    "GEMINI.md": "-> AGENTS.md",
  });
  assert.deepEqual(["AGENTS.md", "CLAUDE.md"].map(tree.read), ["Use tabs.\n\nNever push to main.\n", "@AGENTS.md\n"]);
  assert.equal(Deno.readLinkSync(tree.full("GEMINI.md")), "AGENTS.md");
});

Deno.test("an import that Codex does not expand brings its text along", async () => {
  using tree = await unified({
    "AGENTS.md": "# Shop\n\nUse tabs.\n\n@docs/money.md\n",
    "CLAUDE.md": "@AGENTS.md\n",
    "docs/money.md": "# Money\n\nCount in cents.\n",
  });
  assert.equal(tree.read("AGENTS.md"), "# Shop\n\nUse tabs.\n\n## Money\n\nCount in cents.\n");
  assert.ok(tree.read("docs/money.md"));
  assert.equal(await timesShown(tree, "claude-code", "Count in cents."), 1);
});

Deno.test("a file that an imported one only mentions does not come along", async () => {
  using tree = await unified({
    "AGENTS.md": "# Shop\n\nUse tabs.\n\n@docs/money.md\n",
    "CLAUDE.md": "@AGENTS.md\n",
    "docs/money.md": "# Money\n\nCount in cents, as @notes/history.md explains.\n",
    "notes/history.md": "We once used floats.\n",
  });
  assert.doesNotMatch(tree.read("AGENTS.md"), /floats/);
  assert.match(tree.read("AGENTS.md"), /as `notes\/history.md` explains/);
});

Deno.test("a section for one agent stays with it", async () => {
  const files = { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "Be brief.\n\n## Claude Code only\n\nUse plan mode.\n" };
  for (const more of [{}, { ".cursor/rules/a.mdc": mdc(ALWAYS, "Test first.\n") }]) {
    using tree = await unified({ ...files, ...more });
    assert.equal(await timesShown(tree, "claude-code", "Use plan mode."), 1);
    assert.equal(await timesShown(tree, "codex", "Use plan mode."), 0);
    assert.equal(await timesShown(tree, "codex", "Be brief."), 1);
    assert.equal(await timesShown(tree, "cursor", "Be brief."), more[".cursor/rules/a.mdc"] ? 1 : 2);
  }
});

Deno.test("a review-only Copilot file and a personal or ignored file are left alone", async () => {
  const kept = {
    ".github/instructions/review.instructions.md": mdc('applyTo: "**"\nexcludeAgent: coding-agent', "Flag typos.\n"),
    "CLAUDE.local.md": "My sandbox is on port 9.\n",
    ".claude/rules/mine.md": "My own key is in the drawer.\n",
  };
  using tree = repo({ "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "Be brief.\n", ".gitignore": "mine.md\n", ...kept });
  await tree.run("unify --apply");
  assert.equal(tree.read("AGENTS.md"), "Use tabs.\n\nBe brief.\n");
  for (const [path, text] of Object.entries(kept)) assert.equal(tree.read(path), text);
});

const VERSIONS = {
  "AGENTS.md": "## Style\n\nIndent with tabs in every file.\n\n## Tests\n\nRun them first.\n",
  "CLAUDE.md": "## Style\n\nIndent with spaces in every file.\n\n## Releases\n\nTag from main.\n",
};

Deno.test("two versions both stay and are shown, and the rest goes ahead", async () => {
  using tree = repo(VERSIONS);
  const plan = await tree.run("unify --apply");
  assert.match(remarksOf(plan), /AGENTS.md:3\n +Indent with tabs.*\nCLAUDE.md:3\n +Indent with spaces/);
  assert.equal(plan.verdict, "different");
  assert.equal(tree.read("CLAUDE.md"), tree.read("AGENTS.md").replace("tabs", "spaces"));
  assert.match(tree.read("AGENTS.md"), /tabs[^]*Run them first[^]*Tag from main/);
  assert.deepEqual((await tree.run("unify")).changes, []);
  assert.equal(await tree.code("sync --check"), 1);
});

Deno.test("an agent, a file, the terminal or git history decides between versions", async () => {
  for (const [prefer, word] of [["codex", "tabs"], ["claude", "spaces"], ["CLAUDE.md", "spaces"]]) {
    using tree = await unified(VERSIONS, `--prefer ${prefer}`);
    assert.deepEqual(tree.read("AGENTS.md").match(/tabs|spaces/g), [word]);
  }
  using asked = repo(VERSIONS);
  await cli(asked, "unify --apply", { columns: 80, answers: ["3"] });
  assert.deepEqual(asked.read("AGENTS.md").match(/tabs|spaces/g), ["spaces"]);

  using tree = repo({}, gitTree);
  tree.commit({ "AGENTS.md": VERSIONS["AGENTS.md"] }, 1_700_000_000);
  tree.commit({ "CLAUDE.md": VERSIONS["CLAUDE.md"] }, 1_700_000_100);
  // The file is now the newer one, but that line is not.
  tree.commit({ "AGENTS.md": VERSIONS["AGENTS.md"] + "\nKeep them quick.\n" }, 1_700_000_200);
  await tree.run("unify --apply --prefer newest");
  assert.deepEqual(tree.read("AGENTS.md").match(/tabs|spaces/g), ["spaces"]);
  assert.match((await cli(tree, "unify --prefer codx")).stderr, /codx is not an agent in use.*codex/);
});

Deno.test("lines that only look alike are two rules, and --prefer drops neither", async () => {
  using tree = await unified({
    "AGENTS.md": "## Commands\n\n- `npm run unit` runs the unit tests\n",
    "CLAUDE.md": "## Commands\n\n- `npm run e2e` runs the browser tests\n",
  }, "--prefer codex");
  assert.match(tree.read("AGENTS.md"), /run unit[^]*run e2e/);
});

Deno.test("a generated file is not rewritten", async () => {
  const generated = "<!-- Generated by tool. Do not edit. -->\n\nUse tabs.\n";
  using tree = repo({ "AGENTS.md": generated, "CLAUDE.md": "Be brief.\n" });
  assert.match(remarksOf(await tree.run("unify --apply")), /AGENTS.md says that it is generated/);
  assert.deepEqual(["AGENTS.md", "CLAUDE.md"].map(tree.read), [generated, "Be brief.\n"]);
});

Deno.test("a link is made only when asked for, and line ends stay", async () => {
  using linked = await unified({ "AGENTS.md": "Use tabs.\n", "GEMINI.md": "Be brief.\n" }, "--method symlink");
  assert.equal(Deno.readLinkSync(linked.full("GEMINI.md")), "AGENTS.md");
  using tree = await unified({ "AGENTS.md": "\uFEFF# A\r\n\r\nUse tabs.\r\n", "CLAUDE.md": "Be brief.\n" });
  assert.equal(
    Deno.readFileSync(tree.full("AGENTS.md")).length,
    3 + "# A\r\n\r\nUse tabs.\r\n\r\nBe brief.\r\n".length,
  );
  assert.equal(tree.read("CLAUDE.md"), "# A\n\nUse tabs.\n\nBe brief.\n");
});

Deno.test("sections that move keep the lines between them", async () => {
  const sections = "## Style\n\nIndent with tabs.\n\n---\n\n## Tests\n\nRun them before a push.\n";
  using tree = await unified({ "AGENTS.md": "# Rules\n\nWrite in English.\n", "CLAUDE.md": `# Rules\n\n${sections}` });
  assert.ok(tree.read("AGENTS.md").includes(sections));
});

Deno.test("a row of a table that names a rule file is no pointer, and stays", async () => {
  const table = "| File | Tool |\n| --- | --- |\n| `AGENTS.md` | Codex |\n";
  using tree = await unified({ "AGENTS.md": "Write in English.\n", "CLAUDE.md": `Indent with tabs.\n\n${table}` });
  assert.ok(tree.read("AGENTS.md").includes(table));
});

Deno.test("a section for one agent that ends up in every twin leaves nothing for a second run", async () => {
  using tree = await unified({
    "AGENTS.md": "Write in English.\n\n## Claude Code\n\nPlan before you edit.\n",
    "CLAUDE.md": "Indent with tabs.\n",
  });
  assert.match(tree.read("CLAUDE.md"), /Plan before you edit/);
});

Deno.test("an agent whose setting is read only at the root gets its own file, for a start in a subfolder", async () => {
  using tree = await unified({
    "AGENTS.md": "Write in English.\n",
    ".gemini/settings.json": '{"context":{"fileName":["AGENTS.md"]}}',
    "src/a.ts": "",
  });
  for (const folder of [".", "src"]) assert.equal(await timesShown(tree, "gemini", "Write in English", folder), 1);
});

Deno.test("an agent whose files are only in a subfolder is served too", async () => {
  using tree = await unified({ "AGENTS.md": "Write in English.\n", "api/GEMINI.md": "Validate every body.\n" });
  assert.equal(tree.read("GEMINI.md"), "Write in English.\n");
});

Deno.test("a twin that AGENTS.md now hides from its agent is still kept in step", async () => {
  using tree = await unified({ "CLAUDE.md": "Write in English.\n", ".junie/guidelines.md": "Indent with tabs.\n" });
  tree.put(".claude/rules/push.md", "Never push to main.\n");
  await tree.run("sync --apply");
  assert.equal(tree.read(".junie/guidelines.md"), tree.read("AGENTS.md"));
});

Deno.test("no twin is planned in a folder that git ignores", async () => {
  const files = {
    "CLAUDE.md": "Write in English.\n",
    ".windsurf/rules/a.md": mdc("trigger: always_on", "Use tabs.\n"),
  };
  using tree = await unified({ ...files, ".gitignore": ".claude/\n" }, "", gitTree);
  assert.match(tree.read("CLAUDE.md"), /Use tabs/);
  assert.match(remarksOf(tree.plan), /Windsurf will get the text of AGENTS.md twice/);
});

Deno.test("a tool's marked block moves whole, and no rule is put into one", async () => {
  const block = (tool, rule) => `<!-- ${tool}:start -->\n## Tests\n\n${rule}\n<!-- ${tool}:end -->\n`;
  const own = block("planner", "Plan each test first."), other = block("tracker", "File an issue for a flaky test.");
  using tree = await unified({
    "AGENTS.md": `# Rules\n\nWrite in English.\n\n${own}`,
    "CLAUDE.md": `# Rules\n\nAnswer in short sentences.\n\n${other}\n## Tests\n\nRun them before a push.\n`,
  });
  assert.equal(
    tree.read("AGENTS.md"),
    `# Rules\n\nWrite in English.\n\nAnswer in short sentences.\n\n${own}\n${other}\n## Tests\n\nRun them before a push.\n`,
  );
});

Deno.test("a marked block that opens with a title becomes a section", async () => {
  using tree = await unified({
    "AGENTS.md": "# Rules\n\nWrite in English.\n",
    "CLAUDE.md": "<!-- BEGIN:web -->\n# The framework\n\nRead its manual.\n<!-- END:web -->\n",
  });
  assert.equal(
    tree.read("AGENTS.md"),
    "# Rules\n\nWrite in English.\n\n<!-- BEGIN:web -->\n## The framework\n\nRead its manual.\n<!-- END:web -->\n",
  );
});

Deno.test("a long text with no headings goes to the end, under one", async () => {
  const list = "- Prefer types.\n- Name exports.\n- Avoid classes.\n- Return early.\n";
  using tree = await unified({ "AGENTS.md": "# Rules\n\n## Build\n\nRun make.\n", ".cursorrules": list });
  assert.equal(tree.read("AGENTS.md"), `# Rules\n\n## Build\n\nRun make.\n\n## General\n\n${list}`);
});

Deno.test("a stock line that names one agent does not open the shared file", async () => {
  const stock =
    "This file provides guidance to Claude Code (claude.ai/code) when working with code in this repository.";
  using tree = await unified({ "CLAUDE.md": `# CLAUDE.md\n\n${stock}\n\nUse tabs.\n`, "GEMINI.md": "Be brief.\n" });
  assert.equal(tree.read("AGENTS.md"), "# AGENTS.md\n\nUse tabs.\n\nBe brief.\n");
});

Deno.test("the plan lists the lines that come to name AGENTS.md from inside it", async () => {
  using tree = await unified({
    "AGENTS.md": "Keep AGENTS.md short.\n",
    "CLAUDE.md": "Update AGENTS.md after a move.\n",
  });
  assert.match(remarksOf(tree.plan), /now stand in.*\nAGENTS\.md:3$/);
});

Deno.test("an AGENTS.md that is new in a subfolder does not make Codex an agent in use", async () => {
  using tree = await unified({
    ".claude/settings.json": "{}",
    ".cursor/cli.json": "{}",
    "web/CLAUDE.md": "Use hooks.\n",
  });
  assert.deepEqual(JSON.parse(tree.read("rulescope.json")).agents, ["claude-code", "cursor"]);
});

Deno.test("where an agent would read a twin too, the other's file imports the shared text", async () => {
  using tree = await unified({
    "GEMINI.md": "Be brief.\n",
    "web/AGENTS.md": "Use hooks.\n",
    ".agents/rules/style.md": "---\ntrigger: always_on\n---\nUse tabs.\n",
    "rulescope.json": '{ "version": 1, "agents": ["gemini", "antigravity"] }',
  });
  assert.deepEqual(["GEMINI.md", "web/GEMINI.md"].map(tree.read), ["@AGENTS.md\n", "@AGENTS.md\n"]);
  for (const agent of ["gemini", "antigravity"]) assert.equal(await timesShown(tree, agent, "Be brief."), 1);
});

Deno.test("two versions that a third file holds side by side are two rules", async () => {
  const tabs = "Indent with tabs in every file.\n", spaces = "Indent with spaces in every file.\n";
  using tree = await unified({
    "AGENTS.md": `## Tests\n\n${tabs}`,
    "CLAUDE.md": `## Tests\n\n${spaces}`,
    ".cursor/rules/base.mdc": mdc("alwaysApply: true", `## Style\n\n${tabs}\n${spaces}`),
  });
  assert.equal(tree.read("CLAUDE.md"), tree.read("AGENTS.md"));
});

Deno.test("a file's title and stock line stay behind, also below a tool's block", async () => {
  const block = "<!-- SPEC:START -->\n# Specs\n\nOpen a proposal first.\n\n- One\n- Two\n- Three\n<!-- SPEC:END -->\n";
  const stock = "This file provides guidance to Claude Code when working with code in this repository.";
  using tree = await unified({
    "AGENTS.md": block,
    "CLAUDE.md": `${block}\n# CLAUDE.md\n\n${stock}\n\n## Style\n\nUse tabs.\n`,
  });
  assert.equal(tree.read("AGENTS.md"), `${block}\n## Style\n\nUse tabs.\n`);
});

Deno.test("what a subfolder's rule repeats from above is not sent twice", async () => {
  const style = "## Style\n\nIndent with tabs.\n", always = (text) => mdc("alwaysApply: true", text);
  using tree = await unified({
    "CLAUDE.md": "Be brief.\n",
    ".cursor/rules/style.mdc": always(style),
    "web/.cursor/rules/style.mdc": always(`${style}\n## Hooks\n\nName each by its use.\n`),
    "api/.cursor/rules/style.mdc": always(style),
    "api/a.ts": "",
  });
  for (const folder of ["web", "api"]) assert.equal(await timesShown(tree, "cursor", "Indent with tabs.", folder), 1);
  assert.equal(await timesShown(tree, "claude-code", "Name each by its use.", "web"), 1);
  assert.equal(tree.read("api/AGENTS.md"), undefined);
});

Deno.test("a subfolder's rule stays whole for an agent that does not get the text from above", async () => {
  using tree = repo({
    "CLAUDE.md": "Be brief.\n",
    "GEMINI.md": "<!-- Generated by tool. Do not edit. -->\n\nIndent with tabs.\n",
    "web/.cursor/rules/style.mdc": mdc("alwaysApply: true", "Indent with tabs.\n"),
  });
  await tree.run("unify --apply");
  assert.equal(await timesShown(tree, "cursor", "Indent with tabs.", "web"), 1);
});

Deno.test("a generated file that keeps a place for additions by hand takes the shared text", async () => {
  const additions = "<!-- MANUAL ADDITIONS START -->\n<!-- MANUAL ADDITIONS END -->\n";
  using tree = await unified({
    "AGENTS.md": `# App\n\nAuto-generated from the plans.\n\n## Stack\n\nGo and SQLite.\n\n${additions}`,
    "CLAUDE.md": "## Style\n\nUse tabs.\n",
  });
  assert.ok(tree.read("AGENTS.md").endsWith(`${additions}\n## Style\n\nUse tabs.\n`));
});

Deno.test("an import of another package's entry file brings its text along", async () => {
  using tree = await unified({
    "AGENTS.md": "Be brief.\n",
    "api/AGENTS.md": "Validate input.\n\n@../core/AGENTS.md\n",
    "api/CLAUDE.md": "@AGENTS.md\n",
    "core/AGENTS.md": "Keep it pure.\n",
  });
  assert.equal(await timesShown(tree, "codex", "Keep it pure.", "api"), 1);
});

Deno.test("other line ends in a twin do not make an agent get the text twice", async () => {
  for (const shared of ["", "Be brief.\n"]) {
    using tree = await unified({
      "AGENTS.md": shared,
      ".github/copilot-instructions.md": "Use tabs.\r\n\r\nName things.\r\n",
    });
    for (const agent of ["copilot", "copilot-vscode"]) {
      assert.equal(await timesShown(tree, agent, "Use tabs."), 1, agent);
    }
  }
});

Deno.test("a rule file waits for a later one that holds both versions", async () => {
  const tabs = "Indent with tabs in every file.\n", spaces = "Indent with spaces in every file.\n";
  using tree = await unified({
    "AGENTS.md": `## Notes\n\n${spaces}`,
    ".cursor/rules/a.mdc": mdc("alwaysApply: true", `## Notes\n\n${tabs}`),
    ".cursor/rules/b.mdc": mdc("alwaysApply: true", `## Notes\n\n${spaces}\n${tabs}`),
  });
  assert.equal(tree.plan.conflicts, 0);
});

Deno.test("a twin that keeps its own version has it wherever the shared text repeats the other", async () => {
  const tabs = "Indent with tabs in every file.\n", spaces = "Indent with spaces in every file.\n";
  using tree = repo({ "AGENTS.md": `## Style\n\n${tabs}\n## Tests\n\n${tabs}`, "CLAUDE.md": `## Style\n\n${spaces}` });
  await tree.run("unify --apply");
  assert.doesNotMatch(tree.read("CLAUDE.md"), /tabs/);
  assert.deepEqual((await tree.run("unify")).changes, []);
});

Deno.test("a numbered list that joins a list of bullets stands apart from it", async () => {
  using tree = await unified({
    "AGENTS.md": "## Style\n\n- Name things well.\n",
    "CLAUDE.md": "## Style\n\n1. Build it.\n",
  });
  assert.equal(tree.read("AGENTS.md"), "## Style\n\n- Name things well.\n\n1. Build it.\n");
});

const SCRIPT = "go test ./...\n\ngo vet ./...\n";
const warningsIn = async (tree) => (await tree.run("audit")).findings.filter(({ severity }) => severity !== "fyi");

Deno.test("source code that one agent imports is not copied, and the others are told to read it", async () => {
  const files = { "AGENTS.md": "Use tabs.\n\n@check.sh\n", "CLAUDE.md": "@AGENTS.md\n", "check.sh": SCRIPT };
  using before = repo(files);
  assert.equal(await before.code("diff --ci"), 1);
  using tree = await unified(files);
  assert.equal(await timesShown(tree, "claude-code", "go vet"), 1);
  assert.equal(await timesShown(tree, "codex", "go vet"), 0);
  assert.equal(await timesShown(tree, "codex", "Before you start, read `check.sh`."), 1);
  assert.equal((await tree.run("diff --everywhere")).approximated, 1);
  assert.deepEqual(await warningsIn(tree), []);

  tree.edit("AGENTS.md", "\n@check.sh\n", "");
  await tree.run("sync --apply");
  assert.equal(tree.read("AGENTS.md"), "Use tabs.\n");
});

Deno.test("an index line does not stand in for always-on Markdown", async () => {
  using tree = repo({
    "AGENTS.md":
      "Use tabs.\n\n<!-- rulescope:index -->\n\n- Before you start, read `.claude/rules/a.md`.\n\n<!-- /rulescope:index -->\n",
    "CLAUDE.md": "@AGENTS.md\n",
    ".claude/rules/a.md": "Count in cents.\n",
  });
  assert.equal(await tree.code("diff --ci"), 1);
});

Deno.test("a steering file keeps its import of source code, on the basis that it had", async () => {
  const schema = { "api/shop.yaml": "openapi: 3.1.0\ninfo:\n  title: Shop\n", "AGENTS.md": "Use tabs.\n" };
  for (const more of [{}, { "CLAUDE.md": "@AGENTS.md\n" }]) {
    using always = await unified({
      ...schema,
      ...more,
      ".kiro/steering/api.md": "# API\n\nFollow the schema.\n\n#[[file:api/shop.yaml]]\n",
    });
    assert.equal(always.read(".kiro/steering/api.md"), "#[[file:api/shop.yaml]]\n");
    assert.equal(await timesShown(always, "kiro", "title: Shop"), 1);
    assert.match(always.read("AGENTS.md"), /Before you start, read `api\/shop.yaml`/);
    assert.deepEqual(await warningsIn(always), []);
  }
  using scoped = await unified({
    ...schema,
    ".kiro/steering/api.md": mdc(
      'inclusion: fileMatch\nfileMatchPattern: "api/**"',
      "Follow the schema.\n\n#[[file:api/shop.yaml]]\n",
    ),
  });
  assert.match(scoped.read("AGENTS.md"), /Before you edit `api\/\*\*`, read `api\/shop.yaml`/);
});

Deno.test("a link or an import that leads to what git ignores still leads there from the new place", async () => {
  using tree = await unified({
    ".gitignore": ".tool/plugins/\n",
    "AGENTS.md": "Use tabs.\n\n@.tool/RULES.md\n",
    "CLAUDE.md": "@AGENTS.md\n",
    ".tool/RULES.md": "Watch the build.\n\n@plugins/watch.md\n",
    ".claude/rules/a.md": "Count in cents, as [the guide](../../.tool/plugins/money.md) says.\n",
  });
  assert.match(tree.read("AGENTS.md"), /^@\.\/\.tool\/plugins\/watch\.md$/m);
  assert.match(tree.read("AGENTS.md"), /\(\.tool\/plugins\/money\.md\)/);
  assert.deepEqual(await warningsIn(tree), []);
});

Deno.test("a code block that its file never closes takes in no rule that comes after it", async () => {
  const open = "# Shop\n\nUse tabs.\n\n```sh\nmake test\n";
  for (const rule of [mdc(ALWAYS, "Count in cents.\n"), mdc("globs: web/**", "Use hooks.\n")]) {
    using tree = await unified({ "AGENTS.md": open, "web/a.ts": "", ".cursor/rules/money.mdc": rule });
    assert.ok(tree.read("AGENTS.md").startsWith(`${open}\`\`\`\n\n`));
  }
  using alone = await unified({ "AGENTS.md": open, "CLAUDE.md": open });
  assert.equal(alone.read("AGENTS.md"), open);
});

Deno.test("the plan says why a package's twin hides the root's rules", async () => {
  using tree = repo({
    ".gitignore": "/CLAUDE.md\n.claude/\n",
    "AGENTS.md": "Use tabs.\n",
    "web/CLAUDE.md": "Use hooks.\n",
  });
  assert.match(
    remarksOf(await tree.run("unify")),
    /web\/CLAUDE.md hides AGENTS.md from Claude Code .* Stop ignoring CLAUDE.md/,
  );
});

Deno.test("a section for an agent that does not read its file joins the shared text", async () => {
  using tree = await unified({
    "CLAUDE.md": "Use tabs.\n",
    ".cursor/rules/run.mdc": mdc(
      ALWAYS,
      "## In Cursor\n\nStart a cloud agent.\n\n## In Claude Code\n\nUse plan mode.\n",
    ),
  });
  assert.equal(await timesShown(tree, "claude-code", "Use plan mode."), 1);
  assert.equal(await timesShown(tree, "claude-code", "Start a cloud agent."), 0);
  assert.equal(await timesShown(tree, "cursor", "Start a cloud agent."), 1);
});

Deno.test("the date on which a file was first drafted does not make it a generator's", async () => {
  using tree = await unified({
    "AGENTS.md": "# Knowledge base\n\n**Generated:** 2026-03-18\n\nUse tabs.\n",
    "CLAUDE.md": "Count in cents.\n",
  });
  assert.equal(await timesShown(tree, "codex", "Count in cents."), 1);
});

Deno.test("a mention in bold does not become an import for the agents that expand it", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "@AGENTS.md\n",
    ".cursor/rules/a.mdc": mdc(ALWAYS, "For refunds, see **@docs/money.md** first.\n"),
    "docs/money.md": "Count in cents.\n",
  });
  assert.equal(await timesShown(tree, "claude-code", "Count in cents."), 0);
});

Deno.test("a dead link in the place of a twin stays, and the twin goes elsewhere", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "-> gone.md",
    ".claude/rules/a.md": "Count in cents.\n",
  });
  assert.equal(Deno.readLinkSync(tree.full("CLAUDE.md")), "gone.md");
  assert.equal(await timesShown(tree, "claude-code", "Use tabs."), 1);
});

Deno.test("a path in a code span may change on its way into a twin in another folder", async () => {
  using tree = await unified({
    "CLAUDE.md": "Use tabs.\n",
    "web/CLAUDE.md": "Use hooks.\n\n- The overview (`../README.md`) has the layout\n",
    "README.md": "# Shop\n",
    ".cursor/rules/a.mdc": mdc(ALWAYS, "Test first.\n"),
    ".windsurf/rules/a.md": mdc("trigger: always_on", "Test first.\n"),
  });
  assert.match(tree.read("web/.claude/CLAUDE.md"), /`\.\.\/\.\.\/README.md`/);
});

Deno.test("a line that a manual skill shares with another skill does not make the two load differently", async () => {
  const stock = "Build the Swift library before you start.\n";
  using _ = await unified({
    "CLAUDE.md": "Use tabs.\n",
    ".kiro/steering/a.md": "Use tabs.\n",
    ".claude/skills/ship/SKILL.md": mdc(
      "name: ship\ndescription: Ships.\ndisable-model-invocation: true",
      `${stock}\nTag it.\n\nPush the tag.\n`,
    ),
    ".claude/skills/test/SKILL.md": mdc("name: test\ndescription: Tests.", `${stock}\nRun the tests.\n`),
  });
});

Deno.test("a removed rule that is named in plain words is repointed too", async () => {
  using tree = await unified({
    "AGENTS.md": "Prices follow the contract (see .cursor/rules/money.mdc) in every case.\n",
    ".cursor/rules/money.mdc": mdc(ALWAYS, "Count in cents.\n"),
  });
  assert.match(tree.read("AGENTS.md"), /\(see AGENTS\.md\)/);
});

Deno.test("a section that two of an agent's entry files have is kept once", async () => {
  const text = "Be brief.\n\n## Claude Code only\n\nUse plan mode.\n";
  const files = { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": text, ".claude/CLAUDE.md": text };
  using tree = await unified({ ...files, ".github/copilot-instructions.md": "Test first.\n" });
  assert.equal(await timesShown(tree, "claude-code", "Use plan mode."), 1);
});

Deno.test("a section for an agent with no entry file of its own reaches it from another's", async () => {
  for (
    const [agent, name, rule] of [["kiro", "Kiro", ".kiro/steering/a.md"], ["windsurf", "Windsurf", ".windsurfrules"]]
  ) {
    const text = `Be brief.\n\n## Notes for ${name}\n\nWrite a spec first.\n`;
    using tree = await unified({ "CLAUDE.md": text, [rule]: "Use tabs.\n" });
    assert.ok(await timesShown(tree, agent, "Write a spec first.") > 0, agent);
  }
});

Deno.test("a file that stays for its agent's section keeps its title", async () => {
  for (const heading of ["#", "##"]) {
    const own = `${heading} Cursor only\n\nUse the composer.\n`;
    const rule = mdc(ALWAYS, `# Editor guide\n\nBe brief.\n\n${own}`);
    using tree = await unified({ "AGENTS.md": "Use tabs.\n", ".cursor/rules/a.mdc": rule });
    assert.equal(tree.read(".cursor/rules/a.mdc"), mdc(ALWAYS, `# Editor guide\n\n${own}`));
  }
});

Deno.test("a package's name stays as it is, even in a file whose folder git ignores", async () => {
  using tree = gitTree();
  const text = "Build tables with @tanstack/react-table.\n";
  tree.commit({ ".claude/CLAUDE.md": text, "AGENTS.md": "Use tabs.\n" });
  tree.commit({ ".gitignore": ".claude/*\n!.claude/CLAUDE.md\n" });
  await cli(tree, "unify --apply");
  assert.equal(Deno.readTextFileSync(`${tree.cwd}/AGENTS.md`), `Use tabs.\n\n${text}`);
});

Deno.test("a second title that names an agent starts shared text, unless it addresses the agent", async () => {
  const files = (title) => ({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "Use tabs.\n",
    ".github/copilot-instructions.md": `# Shop\n\nBe brief.\n\n# ${title}\n\nCount in cents.\n`,
  });
  for (const [title, times] of [["Shop - GitHub Copilot Instructions", 1], ["Copilot only", 0]]) {
    using tree = await unified(files(title));
    assert.equal(await timesShown(tree, "codex", "Count in cents."), times, title);
  }
});

Deno.test("an entry file with only a comment gets no twins", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "Be brief.\n",
    "kit/AGENTS.md": "<!-- Filled in later. -->\n",
  });
  assert.equal(tree.read("kit/CLAUDE.md"), undefined);
});

Deno.test("a code span that climbs to a removed file is repointed alike in twins at two depths", async () => {
  using tree = await unified({
    "CLAUDE.md": "Use tabs.\n",
    ".windsurfrules": "Use tabs.\n",
    "docs/CLAUDE.md": "Write short pages.\n",
    "docs/api/CLAUDE.md": "Name each endpoint as `../CLAUDE.md` shows, and date it.\n",
  });
  assert.match(tree.read("docs/api/.claude/CLAUDE.md"), /`\.\.\/\.\.\/AGENTS.md`/);
});

Deno.test("a subfolder's new CLAUDE.md is an import where Windsurf would read a twin as well", async () => {
  const files = { ".gitignore": ".claude/\n", "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "@AGENTS.md\n" };
  const team = {
    ...files,
    ".windsurf/rules/a.md": "---\ntrigger: always_on\n---\nUse tabs.\n",
    "web/AGENTS.md": "Use hooks.\n",
  };
  using tree = await unified(team, "", gitTree);
  assert.equal(tree.read("web/CLAUDE.md"), "@AGENTS.md\n");
  assert.equal(await timesShown(tree, "windsurf", "Use hooks.", "web"), 1);

  // Text that Claude Code gets today must not come to wait for an approval.
  using held = await unified({ ...team, "web/CLAUDE.md": "Be brief.\n" }, "", gitTree);
  assert.match(held.read("web/CLAUDE.md"), /Be brief/);
});

Deno.test("a section for one agent stays in the shared text where git ignores that agent's rule folder", async () => {
  using tree = await unified(
    {
      ".gitignore": ".claude/\n",
      "AGENTS.md": "Use tabs.\n",
      "CLAUDE.md": "# Notes\n\nBe brief.\n\n## Claude Code\n\nUse plan mode.\n",
      ".github/copilot-instructions.md": "Name things well.\n",
    },
    "",
    gitTree,
  );
  assert.match(tree.read("CLAUDE.md"), /Use plan mode/);
});

Deno.test("a twin with other line ends is put where Cursor does not get it as well", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "Be brief.\r\n\r\nName things well.\r\n",
    ".cursorrules": "Test first.\n",
  });
  assert.equal(await timesShown(tree, "cursor", "Be brief."), 1);
  assert.equal(await timesShown(tree, "claude-code", "Test first."), 1);
});

Deno.test("a twin keeps its links as they are where that spares Windsurf and Copilot a repeat", async () => {
  using tree = await unified({
    "AGENTS.md": "Follow [the guide](docs/guide.md).\n",
    "CLAUDE.md": "Be brief.\n",
    ".github/copilot-instructions.md": "Test first.\n",
    ".windsurf/rules/a.md": "---\ntrigger: always_on\n---\nUse tabs.\n",
    "docs/guide.md": "Guide.\n",
  });
  tree.edit("AGENTS.md", "Be brief.", "Be short.");
  await tree.run("sync --apply");
  assert.equal(tree.read(".claude/CLAUDE.md"), tree.read("AGENTS.md"));
  for (const agent of ["windsurf", "copilot", "claude-code"]) {
    assert.equal(await timesShown(tree, agent, "Be short."), 1);
  }
});

Deno.test("the plan says what to do about an AGENTS.md that is a dead link", async () => {
  using tree = repo({ "AGENTS.md": "-> RULES.md", "CLAUDE.md": "Be brief.\n" });
  assert.match(remarksOf(await tree.run("unify")), /AGENTS.md is a link with no target.*rulescope fix/);
});

Deno.test("a rule file's bare name stays in a list that is no list of things to read", async () => {
  for (const above of ["Never edit these:", "## Protected files"]) {
    const list = `${above}\n\n- \`AGENTS.md\`\n- \`package.json\`\n`;
    using tree = await unified({ "AGENTS.md": "Use tabs.\n", "CLAUDE.md": list });
    assert.ok(tree.read("AGENTS.md").includes(list));
  }
});

Deno.test("a pointer takes along its lead-in, and what it says of its own file", async () => {
  const pointers = [
    "Core project import:\n\n@AGENTS.md",
    "Read AGENTS.md and follow it. Do not duplicate its content here; update `AGENTS.md` instead.",
    "See AGENTS.md.\n\nThis file exists only so that the tool always finds it; keep detailed guidance in AGENTS.md, not here.",
    "Guidance lives in AGENTS.md, the single source of truth for architecture, coding style, and commit rules.",
  ];
  for (const pointer of pointers) {
    using tree = await unified({ "AGENTS.md": "Use tabs.\n", "CLAUDE.md": `Never push to main.\n\n${pointer}\n` });
    assert.equal(tree.read("AGENTS.md"), "Use tabs.\n\nNever push to main.\n", pointer);
  }
  for (
    const rule of [
      "Do not put secrets here.",
      "Do not add files here.",
      "This file exists only for CI so never delete it.",
    ]
  ) {
    using tree = await unified({ "AGENTS.md": "Use tabs.\n", "CLAUDE.md": `See AGENTS.md. ${rule}\n` });
    assert.ok(tree.read("AGENTS.md").includes(rule));
  }
});

Deno.test("a numbered list that loses a pointer is numbered anew, and one that is whole is not", async () => {
  const kept = "## Stages\n\n3. Build the site.\n7. Ship the site.\n";
  using tree = await unified({
    "AGENTS.md": kept,
    "CLAUDE.md": "## Start\n\n1. Read AGENTS.md.\n2. Pull the branch.\n   - With a rebase.\n3. Run the tests.\n",
  });
  assert.equal(
    tree.read("AGENTS.md"),
    `${kept}\n## Start\n\n1. Pull the branch.\n   - With a rebase.\n2. Run the tests.\n`,
  );
});

Deno.test("the version that wins takes the marker of the list that it joins", async () => {
  const item = "All file access pins its encoding and raises a typed error that names";
  using tree = await unified({
    "AGENTS.md": `- Use tabs.\n- ${item}\n  the file.\n- Be brief.\n`,
    "CLAUDE.md": `11. ${item}\n    the field.\n`,
  }, "--prefer CLAUDE.md");
  assert.equal(tree.read("AGENTS.md"), `- Use tabs.\n- ${item}\n  the field.\n- Be brief.\n`);
});

Deno.test("removed files are struck from a list of names, which would otherwise repeat AGENTS.md", async () => {
  using tree = await unified({
    "AGENTS.md": "Other files (`CLAUDE.md`, `.cursorrules`, `.cursor/rules/money.mdc`) get no rules of their own.\n",
    "CLAUDE.md": "@AGENTS.md\n",
    ".cursorrules": "Use tabs.\n",
    ".cursor/rules/money.mdc": mdc(ALWAYS, "Count in cents.\n"),
  });
  assert.match(tree.read("AGENTS.md"), /^Other files \(`CLAUDE\.md`\) get/);
});

Deno.test("a skill's missing description is not taken from a link or a badge", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".claude/skills/ship/SKILL.md": "[Up](../README.md) [![ci](a.svg)](b)\n\n# Ship a [release](r.md)\n\nTag it.\n",
  }, "-a claude-code -a codex");
  assert.match(tree.read(".claude/skills/ship/SKILL.md"), /^description: Ship a release$/m);
});

Deno.test("a section for one agent leaves the marks of tools' blocks, and the heading above it, where they are", async () => {
  const text = "Use tabs.\n\n<!-- kit:setup:BEGIN -->\n## Setup\n\nCopy the folder.\n\n### With a stack\n\n" +
    "#### Codex\n\nRun the init skill.\n\n<!-- kit:setup:END -->\n\n<!-- kit:merge:BEGIN -->\n## Merging\n\n" +
    "Keep both sides.\n\n### Codex\n\nAsk before you merge.\n\n<!-- kit:merge:END -->\n";
  using tree = await unified({
    "AGENTS.md": text,
    "CLAUDE.md": "## Claude Code\n\nPlan first.\n\n## Git\n\nNever push.\n",
  });
  assert.equal(tree.read("AGENTS.md"), `${text}\n## Git\n\nNever push.\n`);
  assert.deepEqual(tree.read("CLAUDE.md").match(/kit:\w+:\w+/g), text.match(/kit:\w+:\w+/g));
});

Deno.test("a tool's block that holds only a section for one agent stays whole, and with that agent", async () => {
  const block = "<!-- kit:start -->\n## Codex\n\nRun the init skill.\n<!-- kit:end -->\n";
  using tree = await unified({
    "AGENTS.md": `Use tabs.\n\n${block}\n## Tests\n\nRun them all.\n`,
    "CLAUDE.md": "## Claude Code\n\nPlan first.\n\n## Git\n\nNever push.\n",
  });
  assert.equal(tree.read("AGENTS.md"), `Use tabs.\n\n${block}\n## Tests\n\nRun them all.\n\n## Git\n\nNever push.\n`);
  assert.doesNotMatch(tree.read("CLAUDE.md"), /kit:/);
});

Deno.test("a file whose title is the heading of a section joins that section", async () => {
  const shared = "# Overview\n\nA small agent.\n\n# Style guide\n\n1. Target Python 3.10 or higher.\n";
  using tree = await unified({
    "AGENTS.md": `${shared}\n# Commits\n\nSay why.\n`,
    "CLAUDE.md": "# Style guide\n\n1. Target Python 3.10 or higher.\n2. Keep comments to a minimum.\n",
  });
  assert.equal(tree.read("AGENTS.md"), `${shared}2. Keep comments to a minimum.\n\n# Commits\n\nSay why.\n`);
});

Deno.test("unify says why an output style stays with its agent, until it is waived", async () => {
  using tree = repo({
    "AGENTS.md": "Use tabs.\n",
    ".codex/config.toml": "",
    ".claude/settings.json": '{ "outputStyle": "brief" }',
    ".claude/output-styles/brief.md": "---\nname: brief\n---\nAnswer in one line.\n",
  });
  assert.match(remarksOf(await tree.run("unify")), /brief\.md is Claude Code's own output style/);
  const ignore = [{ check: "non_shared_surface", path: ".claude/output-styles/**", reason: "A matter of taste." }];
  tree.put("rulescope.json", JSON.stringify({ version: 1, ignore }));
  const plan = await tree.run("unify");
  assert.deepEqual([plan.verdict, /output style/.test(remarksOf(plan))], ["same", false]);
});
