// Text and marker files that came from a collection, a kit or a tool say little about the project that holds them.
import assert from "node:assert/strict";
import { fired, quietOn, severities, warnsOf } from "../support/audit.ts";
import { cliJson } from "../support/cli.ts";
import { gitTree } from "../support/git.ts";
import { skill } from "../support/tree.ts";

async function deadLinks(...commits) {
  using tree = gitTree();
  for (const files of commits) tree.commit(files);
  return (await cliJson(tree, "audit")).findings.filter(({ check }) => check === "dangling_cross_ref")
    .map(({ severity }) => severity);
}

Deno.test("a skill's dead link is a Warning only if the project has had the file", async () => {
  const files = { ".claude/skills/ui/SKILL.md": skill("ui", "Build a page.", "See [sounds](docs/sounds.md).\n") };
  assert.deepEqual(await deadLinks(files), ["fyi"]);
  assert.deepEqual(await deadLinks({ ...files, "docs/sounds.md": "Beep." }, { docs: null }), ["warning"]);
  assert.deepEqual(await deadLinks({ ...files, "guides/sounds.md": "Beep." }), ["warning"]);
});

Deno.test("a rule's dead links are FYI where they are so many that it was pasted, or where the file is optional", async () => {
  const links = (length) => Array.from({ length }, (_, at) => `- [Type ${at}](api/type${at}.md)\n`).join("");
  assert.deepEqual(await deadLinks({ "AGENTS.md": links(9) }), ["warning"]);
  assert.deepEqual(await deadLinks({ "AGENTS.md": links(10) }), ["fyi"]);
  assert.deepEqual(await deadLinks({ "AGENTS.md": "See [reviews](docs/review.md) if present.\n" }), ["fyi"]);
});

Deno.test("a bare name in a skill is not taken for another agent's rule", async () => {
  const files = {
    "AGENTS.md": "Use tabs.\n",
    ".claude/rules/safety.md": "Hide secrets.\n",
    ".agents/skills/scan/SKILL.md": skill("scan", "Scan.", "Follow `safety.md`.\n"),
  };
  assert.deepEqual(await severities("dangling_cross_ref", files), ["fyi"]);
});

Deno.test("a command with no task file above it counts only if the text's other tasks are in the project", async () => {
  const files = { "tools/sync/package.json": '{"scripts":{"dev":"x"}}' };
  await quietOn("stale_command", ["Run `npm run seed`."], files);
  await warnsOf("stale_command", [["Run `npm run dev`, then `npm run seed`.", /no script named seed/]], files);
});

Deno.test("a rule that loads only when it is picked must fit the project for its commands to count", async () => {
  const said = (header) =>
    severities("stale_command", {
      "package.json": '{"scripts":{}}',
      ".cursor/rules/data.mdc": `---\n${header}\n---\nRun \`npm run seed\`.\n`,
    });
  assert.deepEqual([await said("description: Data"), await said("alwaysApply: true")], [["fyi"], ["warning"]]);
});

Deno.test("what a kit publishes is not judged against the kit, but its own entry file is", async () => {
  const kit = (files) => ({
    "package.json": JSON.stringify({ files, scripts: {} }),
    "AGENTS.md": "Run `npm run verify`.\n",
    ".cursor/rules/data.mdc": "---\nalwaysApply: true\n---\nRun `npm run seed`.\n",
    ".codex/AGENTS.md": "Be brief.\n",
  });
  assert.deepEqual(await severities("stale_command", kit(["dist"])), ["warning", "warning"]);
  assert.deepEqual(await severities("stale_command", kit([".cursor/"])), ["warning", "fyi"]);
  assert.deepEqual(await severities("ignored_file", kit(["dist"])), ["warning"]);
  assert.deepEqual(await severities("ignored_file", kit([".cursor/"])), ["fyi"]);
});

Deno.test("an agent whose only files a tool has written earns no Warning, unless it is named", async () => {
  const own = { "CLAUDE.md": "Use tabs.\n", "api/CLAUDE.md": "Validate each request.\n" };
  const block = "<!-- BEGIN:starter -->\nRead the framework's guide.\n<!-- END:starter -->\n";
  const missed = (files) => severities("missed_nested_file", { ...own, ...files });
  const starter = { "web/AGENTS.md": block, "web/CLAUDE.md": "@AGENTS.md\n" };
  assert.deepEqual([await missed(starter), await missed({ "AGENTS.md": block })], [["fyi"], ["fyi"]]);
  assert.deepEqual(await missed({ "AGENTS.md": `${block}\nUse tabs.\n` }), ["warning"]);

  const tools = {
    "GEMINI.md": "<!-- INDEXER_START -->\nSearch the index first.\n<!-- INDEXER_END -->\n",
    ".gemini/settings.json": "{}",
  };
  assert.deepEqual([await missed(tools), await missed({ ...tools, "GEMINI.md": "Use tabs.\n" })], [["fyi"], [
    "warning",
  ]]);

  const specs = { ".kiro/steering/product.md": "Use tabs.\n" };
  const borrowed = { ...specs, ".kiro/settings/templates/design.md": "# Design\n" };
  assert.deepEqual([await missed(specs), await missed(borrowed)], [["warning"], ["fyi"]]);
  assert.deepEqual(await missed({ ...borrowed, "rulescope.json": '{"version":1,"agents":["claude-code","kiro"]}' }), [
    "warning",
  ]);
});

Deno.test("a path in a dated log, an order to move it, an old name or a config's list may be absent", () =>
  quietOn("stale_path", [
    "## Jan 5, 2026\n\nRead `src/cart.ts`.",
    "When done, move `src/cart.ts` to the archive.",
    "- `src/cart.ts` -> `src/a.ts`",
    "The compiler's config excludes `src/cart.ts`.",
  ], { "src/a.ts": "" }));

Deno.test("copies that each name their own kind of subagent file have not drifted", async () => {
  const copy = (path) => skill("run", "Run it.", `Plan the work.\n\nTest the work.\n\nRead \`${path}\` first.\n`);
  const files = {
    ".claude/skills/run/SKILL.md": copy(".claude/agents/explore.md"),
    ".github/skills/run/SKILL.md": copy(".github/agents/explore.agent.md"),
  };
  assert.deepEqual(await severities("content_divergence", files, "--agent claude-code,copilot"), ["fyi"]);
});

Deno.test("notes in a folder of a plain name, to which the entry file sends the model, are FYI", async () => {
  const said = (text) => severities("ignored_file", { "AGENTS.md": text, ".agent/rules/logs.md": "Capture logs.\n" });
  assert.deepEqual([await said("Use tabs.\n"), await said("Read `.agent/rules/`.\n")], [["warning"], ["fyi"]]);
});

Deno.test("a hook that looks for its installed script first harms nobody who lacks it", async () => {
  const said = (command) =>
    severities("personal_path", {
      ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }),
    });
  const run = "node /Users/someone/kit/hook.mjs";
  assert.deepEqual(await said(run), ["warning"]);
  assert.deepEqual(await said(`[ ! -f /Users/someone/kit/hook.mjs ] || ${run}`), ["fyi"]);
});

Deno.test("a password under a comment that forbids it is an example", async () => {
  const said = async (comment) => {
    using tree = gitTree();
    tree.commit({ "AGENTS.md": `\`\`\`python\n# ${comment}\nDB_PASSWORD = "k3Lm9Qr7Zt2w"\n\`\`\`\n` });
    return (await cliJson(tree, "audit")).findings.map(({ severity }) => severity);
  };
  assert.deepEqual([await said("Staging"), await said("FORBIDDEN")], [["warning"], ["fyi"]]);
});

Deno.test("hooks alone do not show that an agent is used", async () => {
  const hooks = { AfterAgent: [{ hooks: [{ type: "command", command: "tracker save" }] }] };
  const files = { "AGENTS.md": "Use tabs.\n", ".gemini/settings.json": JSON.stringify({ hooks }) };
  assert.deepEqual(await severities("no_instructions", files), ["fyi"]);
});

Deno.test("a hidden AGENTS.md that is for another agent, or builds on CLAUDE.md, is FYI", async () => {
  const said = (opening) =>
    severities("shadowed_file", {
      "CLAUDE.md": "Use tabs.\n",
      "AGENTS.md": `# Shop\n\n${opening}\n\nStart the database by hand, since the machine has no init system.\n`,
    });
  assert.deepEqual(await said("## Set-up"), ["warning"]);
  assert.deepEqual(await said("## Cursor Cloud specific instructions"), ["fyi"]);
  assert.deepEqual(await said("1. Read `CLAUDE.md` first.\n2. Look at the tests."), ["fyi"]);
  assert.deepEqual(await said("The canonical guide is **[CLAUDE.md](CLAUDE.md)**."), ["fyi"]);
});

Deno.test("one credential in two files is one finding, and a report that was archived is no stale path", async () => {
  using tree = gitTree();
  const key = 'API_KEY="k3Lm9Qr7Zt2wk3Lm9Qr7Zt2w"', report = "All is well, and has been for a long time.\n";
  tree.commit({
    "CLAUDE.md": `Set ${key}.\n\n## Output\n\n\`inbox/status.md\`\n`,
    ".claude/rules/deploy.md": `Deploy with ${key}.\n`,
    "inbox/status.md": report,
  });
  tree.commit({ "inbox": null, "archive/status.md": report });
  const loud = (await cliJson(tree, "audit")).findings.filter(({ severity }) => severity !== "fyi");
  assert.deepEqual(loud.map(({ check }) => check), ["exposed_secret"]);
});

Deno.test("a nested file to which a tool's block points is that tool's manual", async () => {
  const said = (text) =>
    fired("shadowed_file", { "CLAUDE.md": "Use tabs.\n", "AGENTS.md": text, "specs/AGENTS.md": "Write a proposal.\n" });
  const block = (line) => `<!-- SPECS:START -->\n${line}\n<!-- SPECS:END -->\n`;
  assert.ok((await said(block("Plan first."))).includes("warning specs/AGENTS.md:1 claude-code"));
  assert.ok((await said(block("Open `@/specs/AGENTS.md` to plan."))).includes("fyi specs/AGENTS.md:1 claude-code"));
});

Deno.test("a handbook's commands and links count only if it fits the project", async () => {
  const rule = (text) => ({
    "package.json": '{"scripts":{"dev":"x"}}',
    ".cursor/rules/method.mdc": `---\nalwaysApply: true\n---\n${"Plan the work, then do it.\n\n".repeat(400)}${text}\n`,
  });
  assert.deepEqual(await severities("stale_command", rule("Run `npm run changeset`.")), ["fyi"]);
  assert.deepEqual(await severities("stale_command", rule("Run `npm run dev`, then `npm run seed`.")), ["warning"]);
  assert.deepEqual(await deadLinks(rule("See [context](docs/context.md).")), ["fyi"]);
});

Deno.test("an imported plan, a made-up package and another agent's name for itself are no fault", async () => {
  const imported = (name) =>
    severities("stale_path", { "CLAUDE.md": `@${name}\n`, [name]: "Types are in `src/api.ts`.\n", "src/a.ts": "" });
  assert.deepEqual([await imported("GUIDE.md"), await imported("BUILD_PLAN.md")], [["warning"], ["fyi"]]);
  await quietOn("stale_command", ["Run `pnpm --filter @your-scope/server seed`."], { "package.json": "{}" });
  const memory = (name) =>
    `I am ${name}, and I forget all between sessions.\n\nI read the notes first.\n\nI keep them short.\n`;
  const copies = {
    ".cursor/rules/memory.mdc": `---\nalwaysApply: true\n---\n${memory("Cursor")}`,
    ".roo/rules/memory.md": memory("Roo"),
  };
  assert.deepEqual(await severities("content_divergence", copies), []);
});

Deno.test("a version or an install command that is named in passing conflicts with nothing", async () => {
  const files = { "package.json": '{"dependencies":{"react":"^18.3.1"}}', "bun.lock": "" };
  await quietOn("conflicting_rules", ["跳过所有依赖 React 19 的建议", "A starter fails on `npm install`."], files);
  await warnsOf(
    "conflicting_rules",
    [["前端使用 React 19", /asks for react/], ["Set-up: `npm install`", /bun.lock/]],
    files,
  );
});

Deno.test("a report among subagents, a skill named as an example and a link among examples are FYI", async () => {
  const agent = (name) => severities("ignored_file", { [`.claude/agents/${name}.md`]: "Review the change.\n" });
  assert.deepEqual([await agent("reviewer"), await agent("SPLIT-NOTES"), await agent("redis-guide")], [["warning"], [
    "fyi",
  ], ["fyi"]]);
  assert.deepEqual(await severities("skill_integrity", { ".cursor/skills/style-example/SKILL.md": "Be brief.\n" }), [
    "fyi",
  ]);
  await quietOn("dangling_cross_ref", ["## Example\n\n- [The panel](src/Panel.tsx) was split."]);
});

Deno.test("a path in a text that is called bad or stale is not said to be there", () =>
  quietOn("stale_path", [
    "**BAD**, too long:\n\n> Extend the check in `src/deps.ts`.",
    "The rules predate the move, and name `src/deps.ts`.",
  ], { "src/a.ts": "" }));

Deno.test("ten lost tasks are one finding, however many files name them", async () => {
  const rule = (name, length) => Array.from({ length }, (_, at) => `- Run \`npm run ${name}:${at}a\`.\n`).join("");
  const said = (count) =>
    severities("stale_command", {
      "package.json": "{}",
      "CLAUDE.md": rule("web", 5),
      ".claude/rules/a.md": rule("api", count),
    });
  assert.deepEqual([(await said(4)).length, (await said(5)).length], [2, 1]);
});

Deno.test("an agent whose only file lies in another subfolder misses nothing", async () => {
  const files = { "web/AGENTS.md": "Use hooks.\n", "docs/GEMINI.md": "Write plainly.\n" };
  assert.deepEqual(await severities("missed_nested_file", files), ["fyi", "fyi"]);
});

Deno.test("a skill that was ported with its agent's variable, and material that skills share, are FYI", async () => {
  const copy = (line) =>
    skill(
      "issue",
      "File it.",
      `Plan the work first.\n\nTest each change twice.\n\nSearch for older issues.\n\nLink the failing run.\n\n${line}\n`,
    );
  const files = (line) => ({
    ".claude/skills/issue/SKILL.md": copy(line),
    ".agents/skills/issue/SKILL.md": copy("Start each script from the root of the project."),
  });
  const said = (line) => severities("content_divergence", files(line), "--agent claude-code,codex");
  assert.deepEqual([await said("Name scripts by `tools`."), await said("Name scripts by `${CLAUDE_SKILL_DIR}`.")], [[
    "warning",
  ], ["fyi"]]);
  assert.deepEqual(await severities("skill_integrity", { ".claude/skills/auth-shared/patterns.md": "Text.\n" }), []);
});

Deno.test("what a workflow tool has written for each agent may differ, and link to rules that it leaves out", async () => {
  const rule = (header, last) =>
    `---\n${header}\n---\n# Tasks\n\nKeep each task small.\n\nClose a task when its [tests](tests.mdc) pass.\n\n${last}\n`;
  const entries = {
    ".cursor/rules/dev_workflow.mdc": rule("alwaysApply: true", "Ask first."),
    ".github/instructions/dev_workflow.instructions.md": rule('applyTo: "**"', "Go on."),
  };
  for (const check of ["content_divergence", "dangling_cross_ref"]) {
    assert.deepEqual(await severities(check, entries), ["warning"]);
    assert.deepEqual(await severities(check, { ...entries, ".taskmaster/config.json": "{}" }), ["fyi"]);
  }
});
