import assert from "node:assert/strict";
import { findings, fired, quietOn, saidOf, severities, warnsOf } from "../support/audit.ts";
import { cliJson } from "../support/cli.ts";
import { gitTree } from "../support/git.ts";
import { skill } from "../support/tree.ts";

const COPILOT = { ".github/copilot-instructions.md": "Use tabs.\n" };

Deno.test("a fault of one of two agents with the same marker files is FYI, unless the agent is named", async () => {
  const cases = {
    duplicate_content: { ...COPILOT, "AGENTS.md": "{pad:2000}", "CLAUDE.md": "@AGENTS.md\n" },
    ignored_file: { ...COPILOT, ".mcp.json": '{"servers":{"notes":{"url":"http://localhost:1/mcp"}}}' },
  };
  for (const [check, entries] of Object.entries(cases)) {
    assert.deepEqual(await severities(check, entries), ["fyi"], check);
    assert.deepEqual(await severities(check, entries, "--agent copilot"), ["warning"], check);
  }
});

Deno.test("a template or a README among subagents is FYI", async () => {
  for (
    const [name, severity] of [["_shape.md", "fyi"], ["REGISTRY.md", "fyi"], ["agent.template.md", "fyi"], [
      "tester.md",
      "warning",
    ]]
  ) {
    assert.deepEqual(await severities("ignored_file", { [`.claude/agents/${name}`]: "Test it.\n" }), [severity], name);
  }
});

Deno.test("copies of a skill that differ only in how each agent calls its tools are FYI", async () => {
  const copies = (ours, theirs) => {
    const text = (step) =>
      skill("check", "Checks.", `Read the diff.\n\nList each risk.\n\nName the worst.\n\n${step}\n`);
    return {
      "AGENTS.md": "Use tabs.\n",
      ".agents/skills/check/SKILL.md": text(ours),
      ".claude/skills/check/SKILL.md": text(theirs),
    };
  };
  const drift = (ours, theirs) => severities("content_divergence", copies(ours, theirs));
  assert.deepEqual(await drift("Start a worker subagent.", "Make one Task tool call."), ["fyi"]);
  assert.deepEqual(await drift("Start with the tests.", "Make one commit."), ["warning"]);
});

Deno.test("a sentence that compares two versions claims neither, and a test runner's label may be Japanese", async () => {
  const files = { "package.json": '{"dependencies":{"vue":"^3.4.0","vitest":"^2.0.0"}}' };
  await quietOn("conflicting_rules", [
    "Vue 3 has fragments where Vue 2 had one root.",
    "Composants simples (pas de Vue 2).",
  ], files);
  await warnsOf("conflicting_rules", [["- **テスト**: Jest", /depends on vitest/]], files);
});

Deno.test("flat skill files are one finding, with or without front matter", async () => {
  const found = await findings({ ".claude/skills/a.md": skill("a"), ".claude/skills/b.md": "# B\n\nDo b.\n" });
  assert.deepEqual(found.map(({ message }) => /2 \w+ in \.claude\/skills\//.test(message)), [true]);
});

Deno.test("plain Markdown in a subfolder among rules that load is FYI", async () => {
  const rule = { ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nUse tabs.\n" };
  assert.deepEqual(await severities("ignored_file", { ...rule, ".cursor/rules/sketches/b.md": "A box.\n" }), ["fyi"]);
  assert.deepEqual(await severities("ignored_file", { ".cursor/rules/web/b.md": "Use hooks.\n" }), ["warning"]);
});

Deno.test("what an agent misses in another agent's own files is FYI, unless it is named", async () => {
  const imports = {
    "CLAUDE.md": "@docs/a.md\n\nBe brief.\n",
    "docs/a.md": "Use tabs.\n",
    ".cursorrules": "Plan first.\n",
  };
  assert.deepEqual(await severities("unexpanded_import", imports), ["fyi"]);
  assert.deepEqual(await severities("unexpanded_import", imports, "--agent cursor"), ["warning"]);
  const skills = Object.fromEntries(
    Array.from(
      { length: 40 },
      (_, n) => [`.claude/skills/s${n}/SKILL.md`, skill(`s${n}`, "Does a thing. ".repeat(35).trim())],
    ),
  );
  const ofCopilot = async (flags) =>
    (await fired("truncated", { ...COPILOT, ...skills }, flags)).filter((one) => / copilot$/.test(one));
  assert.match((await ofCopilot()).join(), /^fyi/);
  assert.match((await ofCopilot("--agent copilot")).join(), /^warning/);
});

Deno.test("local settings alone, an extension's source and a scoped rule that is imported are FYI", async () => {
  const scoped = '---\npaths: ["src/**"]\n---\nValidate input.\n';
  const cases = {
    no_instructions: { ".cursorrules": "Use tabs.\n", ".claude/settings.local.json": "{}" },
    ignored_file: {
      ".gemini/extensions/shop/gemini-extension.json": '{"name":"shop","version":"1.0.0"}',
      "GEMINI.md": "Hi.\n",
    },
    load_asymmetry: { ...COPILOT, "CLAUDE.md": "@.claude/rules/a.md\n", ".claude/rules/a.md": scoped, "src/a.ts": "" },
  };
  for (const [check, entries] of Object.entries(cases)) {
    assert.deepEqual(await severities(check, entries), ["fyi"], check);
  }
});

Deno.test("a server's local build, and drift between copies that one agent gets both of, are FYI", async () => {
  const server = (command, arg) => JSON.stringify({ mcpServers: { shop: { command, args: [arg] } } });
  const servers = {
    "CLAUDE.md": "Hi.\n",
    ".mcp.json": server("npx", "shop-mcp"),
    ".cursor/mcp.json": server("node", "./dist/mcp.js"),
  };
  assert.deepEqual(await severities("content_divergence", servers), ["fyi"]);
  const rule = (days) =>
    `---\nalwaysApply: true\n---\n${
      ["tabs", "hooks", "types", "tests", "logs"].map((one) => `- Use ${one} in all new code.\n`).join("")
    }- Keep ${days} days.\n`;
  const twice = { ".cursor/rules/team.mdc": rule(7), ".cursor/rules/old/team.mdc": rule(30) };
  assert.deepEqual(await severities("content_divergence", twice), ["fyi"]);
});

Deno.test("a rule named as an example, an installer's dropped file and an entry file that a site serves are FYI", async () => {
  const shim = { "AGENTS.md": "Update the notes (e.g. `testing.md`).\n", "CLAUDE.md": "@AGENTS.md\n" };
  const cases = [
    ["dangling_cross_ref", { ...shim, ".claude/rules/testing.md": "Test each bug.\n" }],
    ["dangling_cross_ref", { ".claude/skills/a/SKILL.md": skill("a", "A.", "See [the form](_form.md).\n") }],
    ["missed_nested_file", { ...shim, "docs/static/CLAUDE.md": "Use our widgets.\n" }],
  ];
  for (const [check, entries] of cases) assert.deepEqual(await severities(check, entries), ["fyi"], check);
});

Deno.test("personal paths and rules for every project are FYI among dotfiles, and so is a hidden README", async () => {
  const cases = {
    personal_path: {
      ".zshrc": "",
      ".mcp.json": '{"mcpServers":{"a":{"command":"/Users/someone/a"}}}',
      "CLAUDE.md": "Hi.\n",
    },
    conflicting_rules: { ".zshrc": "", "CLAUDE.md": "Use npm.\n", "tools/bun.lock": "" },
    shadowed_file: { "CLAUDE.md": "Use tabs.\n", "docs/README.md": "Our notes.\n", "docs/AGENTS.md": "-> README.md" },
  };
  for (const [check, entries] of Object.entries(cases)) {
    assert.deepEqual(await severities(check, entries), ["fyi"], check);
  }
});

Deno.test("one file's globs that two agents match differently are FYI", async () => {
  const entries = {
    ...COPILOT,
    ".claude/rules/a.md": '---\npaths: ["apps/**"]\n---\nValidate input.\n',
    "apps/a.ts": "",
    "docs/apps/b.ts": "",
  };
  assert.deepEqual(await severities("load_asymmetry", entries), ["fyi"]);
});

Deno.test("a line that names where a path went tells of the move", async () => {
  using tree = gitTree();
  const text = "Bereich: `lib/cart.ts`, heute `src/cart.ts`.\n", source = "export const cart = [];\n".repeat(9);
  tree.commit({ "AGENTS.md": text, "lib/cart.ts": source });
  tree.commit({ "lib": null, "src/cart.ts": source });
  const found = (await cliJson(tree, "audit")).findings.filter(({ check }) => check === "stale_path");
  assert.deepEqual(found.map(({ severity }) => severity), ["fyi"]);
});

Deno.test("a version in a run of prose is no claim about the project", async () => {
  const on = (text) =>
    severities("conflicting_rules", { "AGENTS.md": text, "package.json": '{"dependencies":{"react":"^19.0.0"}}' });
  assert.deepEqual(await on("We build on React 18.\n"), ["warning"]);
  assert.deepEqual(await on("A user's React 18 satisfies them all, so the tree gets two copies of it at once.\n"), []);
});

Deno.test("a file in a folder that is named for its agent is for users to copy", async () => {
  const under = (claude, cursor) => ({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "@AGENTS.md\n",
    ".cursor/cli.json": "{}",
    [`${claude}/CLAUDE.md`]: "Call our server first.\n",
    [`${cursor}/.cursorrules`]: "Call our server at the start.\n",
  });
  for (const check of ["missed_nested_file", "ignored_file"]) {
    assert.deepEqual(await severities(check, under("kits/claude-code", "kits/cursor")), ["fyi"]);
    assert.deepEqual(await severities(check, under("kits/one", "kits/two")), ["warning"]);
  }
});

Deno.test("a rule that an entry file holds too was put there for agents that cannot pick or scope it", async () => {
  const rule = "Name each test after the behaviour that it checks.\n", always = { "AGENTS.md": rule, "tests/a.ts": "" };
  const scoped = { ...always, "CLAUDE.md": "Be brief.\n", "GEMINI.md": rule, ".kiro/steering/a.md": "Be kind.\n" };
  assert.deepEqual(
    await severities("load_asymmetry", { ...scoped, ".claude/rules/tests.md": `---\npaths: tests/**\n---\n${rule}` }),
    ["fyi"],
  );
  const picked = { ".claude/CLAUDE.md": rule, ".cursor/rules/tests.mdc": `---\ndescription: Tests\n---\n${rule}` };
  assert.deepEqual(await severities("load_asymmetry", picked), ["fyi"]);
});

Deno.test("a rule for a folder that holds only a README waits for its code", async () => {
  const rule = { "main.go": "", ".claude/rules/api.md": "---\npaths: api/**/*.py\n---\nValidate input.\n" };
  assert.deepEqual(await severities("scope_mismatch", { ...rule, "api/README.md": "Soon.\n" }), ["fyi"]);
  assert.deepEqual(await severities("scope_mismatch", { ...rule, "api/main.go": "" }), ["warning"]);
});

Deno.test("a link into a folder that an installer fills is not called dead", async () => {
  const link = { "CLAUDE.md": "Use tabs.\n", ".claude/skills": "-> ../.agents/skills" };
  assert.deepEqual(await severities("broken_symlink", { ...link, ".gitignore": ".agents/.gitignore\n" }), ["fyi"]);
  assert.notDeepEqual(await severities("broken_symlink", link), ["fyi"]);
});

Deno.test("a misnamed copy that differs in one line of many is no Warning", async () => {
  const rules = (count) => Array.from({ length: count }, (_, at) => `- Keep part ${at} small.\n`).join("");
  const beside = (sent) => ({ "CLAUDE.md": rules(sent), ".claude/rules/parts.mdc": rules(12) });
  assert.deepEqual(await severities("ignored_file", beside(11)), ["fyi"]);
  assert.deepEqual(await severities("ignored_file", beside(6)), ["warning"]);
});

Deno.test("an import that fails for the agent which tries it is one Warning", async () => {
  const text = "@./docs/style.md\n";
  const all = await findings({
    "AGENTS.md": "Use tabs.\n",
    "GEMINI.md": "Use tabs.\n",
    "docs/style.md": "Be brief.\n",
    "web/AGENTS.md": text,
    "web/GEMINI.md": text,
  });
  assert.deepEqual(all.filter(({ severity }) => severity !== "fyi").map(({ check }) => check), ["broken_import"]);
});

Deno.test("a folder that is named for an agent inside a dot folder is a wrong guess at its place", async () => {
  const files = { ".github/copilot/instructions.md": "Review kindly.\n", "AGENTS.md": "Use tabs.\n" };
  assert.deepEqual(await severities("ignored_file", files, "-a copilot -a codex"), ["warning"]);
});

Deno.test("a subfolder's entry file that is kept there for a home is not held to the project", async () => {
  for (const [title, severity] of [["Global Development Preferences", "fyi"], ["Global state", "warning"]]) {
    const entries = { "CLAUDE.md": "Use tabs.\n", "config/CLAUDE.md": `# ${title}\n\nFollow @guides/style.md\n` };
    assert.deepEqual(await severities("broken_import", entries), [severity], title);
  }
});

Deno.test("a path among a rule's globs, or a made-up module, is no stale path", async () => {
  using tree = gitTree();
  const rule = "---\npaths:\n  - src/**\n  - src/old.yaml\n---\nRun `cat src/module.py` first.\n";
  tree.commit({ ".claude/rules/a.md": rule, "src/old.yaml": "a", "src/cart.py": "" });
  tree.commit({ "src/old.yaml": null });
  assert.deepEqual((await cliJson(tree, "audit")).findings.filter(({ check }) => check === "stale_path"), []);
});

Deno.test("a folder of skills that a config lists and the project lacks is FYI", async () => {
  for (const [folder, severity] of [[".kilo/skills", "fyi"], ["tools/review", "warning"]]) {
    const entries = { ".kilo/kilo.json": JSON.stringify({ skills: { paths: [folder] } }) };
    assert.deepEqual(await severities("ignored_file", entries), [severity], folder);
  }
});

Deno.test("a hidden file that lists agents, or that is another agent's own, is FYI", async () => {
  const nested = (text) => severities("shadowed_file", { "CLAUDE.md": "Use tabs.\n", "docs/AGENTS.md": text });
  assert.deepEqual(await nested("# Guide\n\n## Available Agents\n\nThe reviewer reads each diff.\n"), ["fyi"]);
  assert.deepEqual(await nested("# Guide\n\n## Style\n\nWrite short pages.\n"), ["warning"]);
  const both = { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "Plan first.\n", ".pi/settings.json": "{}" };
  assert.deepEqual((await fired("shadowed_file", both)).sort(), [
    "fyi CLAUDE.md:1 pi",
    "warning AGENTS.md:1 claude-code",
  ]);
});

Deno.test("a mock of the same name is not where a lost file went", async () => {
  const entries = { "AGENTS.md": "Read `src/github.ts`.\n", "src/a.ts": "", "src/__mocks__/github.ts": "" };
  const [found] = (await findings(entries)).filter(({ check }) => check === "stale_path");
  assert.deepEqual([found.message, found.fixable], ["src/github.ts does not exist.", false]);
});

Deno.test("Composer's own command, and a task that is run if it exists, are not stale", () =>
  quietOn("stale_command", ["Run `composer validate`.", "`pnpm web:test`\uff08\u5b58\u5728\u6642\uff09"], {
    "composer.json": '{ "scripts": { "test": "x" } }',
    "package.json": '{ "scripts": { "test": "x" } }',
  }));

Deno.test("a skill that the project ships in its plugin speaks of any project", async () => {
  const text = `${skill("tdd")}\nRun \`npm run cover:all\`.\n`;
  const entries = {
    "package.json": '{ "scripts": { "test": "x" } }',
    ".claude/skills/tdd/SKILL.md": text,
    "skills/tdd/SKILL.md": text,
  };
  assert.equal((await severities("stale_command", entries)).length, 1);
  assert.deepEqual(await severities("stale_command", { ...entries, ".claude-plugin/plugin.json": "{}" }), []);
});

Deno.test("a file among subagents whose text the agent gets as a rule is FYI", async () => {
  const entries = { "CLAUDE.md": "Review each diff.\n", ".claude/agents/review.md": "Review each diff.\n" };
  assert.deepEqual(await severities("ignored_file", entries), ["fyi"]);
});

Deno.test("an entry file in a folder that is named as an agent's config is for a home", async () => {
  const entries = { "CLAUDE.md": "Use tabs.\n", "claude-config/CLAUDE.md": "Follow @guides/style.md\n" };
  assert.deepEqual(await severities("broken_import", entries), ["fyi"]);
});

Deno.test("a folder that is to be made if needed is not stale", async () => {
  using tree = gitTree();
  tree.commit({ "AGENTS.md": "- `parts/` - Reusable parts (create if needed)\n", "parts/a.ts": "a" });
  tree.commit({ "parts": null });
  assert.equal((await cliJson(tree, "audit")).summary.warning, 0);
});

Deno.test("a folder that is named as the place for a kind of file need not be there", async () => {
  const files = { "src/a.go": "" };
  await warnsOf("stale_path", [["The parser is in `src/internal/`.", /does not exist/]], files);
  await quietOn("stale_path", ["Use `src/internal/` for packages that others must not import."], files);
});

Deno.test("Spec Kit's line for a feature tells what its plan named then, and pins no version", async () => {
  const files = { "package.json": '{ "dependencies": { "next": "^16.0.0" } }' };
  await warnsOf("conflicting_rules", [["- TypeScript, Next.js 15", /15/]], files);
  await quietOn("conflicting_rules", [
    "- TypeScript, Next.js 15 (001-sign-in)",
    "- 001-sign-in: Added TypeScript, Next.js 15",
  ], files);
});

Deno.test("a rule that is picked by hand and named as a plan speaks of other times", async () => {
  const rule = "---\nalwaysApply: false\n---\nThe parser is in `src/parser.ts`.\n";
  const of = (name) => severities("stale_path", { "src/a.ts": "", [`.cursor/rules/${name}.mdc`]: rule });
  assert.deepEqual([await of("parser"), await of("parser-plan")], [["warning"], ["fyi"]]);
});

Deno.test("a lost module that is now a folder is not taken for a file of its name elsewhere", async () => {
  const said = (files) => saidOf("stale_path", "The rules are in `src/billing.py`.", files);
  assert.deepEqual(await said({ "src/billing/__init__.py": "", "tools/billing.py": "" }), [
    "warning src/billing.py does not exist. There is a folder src/billing/.",
  ]);
  assert.match((await said({ "src/billing/billing.py": "" }))[0], /only file of that name is src\/billing\/billing.py/);
});

Deno.test("a lost dotfile has not grown into its folder", async () => {
  using tree = gitTree();
  tree.commit({ "AGENTS.md": "Read `web/.npmrc`.\n", "web/.npmrc": "a", "web/a.ts": "b" });
  tree.commit({ "web/.npmrc": null });
  assert.deepEqual((await cliJson(tree, "audit")).findings.map(({ message }) => message), [
    "web/.npmrc no longer exists.",
  ]);
});

Deno.test("with no task file above it, only a standing rule is taken to mean a subfolder's", async () => {
  const text = "Run `npm run test`, `npm run lint`, `npm run build` and `npm run typecheck`.\n";
  const files = { "web/package.json": '{ "scripts": { "test": "x", "lint": "x", "build": "x" } }' };
  const of = (entries) => severities("stale_command", { ...files, ...entries });
  assert.deepEqual(await of({ "AGENTS.md": text }), ["warning"]);
  assert.deepEqual(await of({ ".claude/skills/check/SKILL.md": `${skill("check")}\n${text}` }), ["fyi"]);
});

Deno.test("a copy that names the agent's editor in place of another agent has not drifted", async () => {
  const rule = (header, name, file) =>
    `---\n${header}\n---\n# Tasks\n\nKeep each task small enough for one commit.\n\nClose a task only when its tests pass.\n\nIn ${name}, put the key in \`${file}\`.\n`;
  const of = (name) =>
    severities("content_divergence", {
      ".cursor/rules/tasks.mdc": rule("alwaysApply: true", "Cursor", ".cursor/mcp.json"),
      ".github/instructions/tasks.instructions.md": rule('applyTo: "**"', name, ".vscode/mcp.json"),
    });
  assert.deepEqual([await of("VS Code"), await of("production")], [["fyi"], ["warning"]]);
});

Deno.test("plain Markdown among subagents that are named .agent.md is their material", async () => {
  const entries = { ".github/agents/review.agent.md": "---\ndescription: Reviews.\n---\nReview each diff.\n" };
  const of = (name) =>
    severities("ignored_file", { ...entries, [`.github/agents/${name}`]: "Keep logs for a week.\n" });
  assert.deepEqual([await of("lessons.md"), await of("lessons.agent.md")], [["fyi"], ["warning"]]);
});

Deno.test("a hidden file that calls itself a pointer loses nothing", async () => {
  const of = (words) =>
    severities("shadowed_file", {
      "CLAUDE.md": "Use tabs.\n",
      "AGENTS.md": `A shop for old books.\n\n${words}\n\n- Style and naming\n- Tests and releases\n- Secrets\n`,
    });
  assert.deepEqual([await of("This file is a pointer."), await of("Mind these.")], [["fyi"], ["warning"]]);
});

Deno.test("a path with an alternative in brackets, and a folder for finished work, need not be there", async () => {
  await quietOn("stale_path", ["The scores are in `src/score.ts` (or similar)."], { "src/a.ts": "" });
  using tree = gitTree();
  tree.commit({ "AGENTS.md": "Plans end up in `dev/complete/`.\n", "dev/complete/a.md": "a", "dev/b.md": "b" });
  tree.commit({ "dev/complete": null });
  assert.equal((await cliJson(tree, "audit")).summary.warning, 0);
});

Deno.test("a path under a label that forbids it, or in an illustration, need not be there", async () => {
  const files = { "src/a.ts": "" };
  await warnsOf("stale_path", [["- **Never edit**: `src/keys.ts`", /does not exist/]], files);
  await quietOn("stale_path", [
    "- **Never commit**: `src/keys.ts`",
    "Tests sit beside the code: a helper at `src/a.ts` is checked by `src/rounding.ts`.",
  ], files);
});

Deno.test("a hidden file that is a short note on the other loses nothing", async () => {
  const of = (words) =>
    severities("shadowed_file", { "CLAUDE.md": "Use tabs.\n", "AGENTS.md": `# Shop\n\n${words}\n` });
  assert.deepEqual(await of("Dieses Projekt nutzt CLAUDE.md."), ["fyi"]);
  assert.deepEqual(await of("Dieses Projekt nutzt Leerzeichen."), ["warning"]);
});

Deno.test("a folder of examples excuses stray characters, but not those that spell something", async () => {
  const of = (folder, text) => severities("hidden_text", { [`.claude/commands/${folder}/a.md`]: `Use a${text}b.\n` });
  assert.deepEqual([await of("git", "\u200b"), await of("examples", "\u200b")], [["warning"], ["fyi"]]);
  assert.deepEqual(await of("examples", "\u{e0068}\u{e0069}"), ["warning"]);
});

Deno.test("a path that a rule came to name after it was deleted is of the past, unless it is to be run", async () => {
  const warnings = async (before, after) => {
    using tree = gitTree();
    tree.commit({ "AGENTS.md": `Use tabs.\n${before}\n`, "tools/pdf.js": "a", "tools/b.js": "b" });
    tree.commit({ "AGENTS.md": `Use tabs.\n${after}\n`, "tools/pdf.js": null });
    return (await cliJson(tree, "audit")).summary.warning;
  };
  const story = "`tools/pdf.js` had drifted from the library.", order = "Run `node tools/pdf.js`.";
  assert.deepEqual([await warnings(story, story), await warnings("", story), await warnings("", order)], [1, 0, 1]);
});

Deno.test("an entry file that is put away among the documents is no rule", async () => {
  const of = (folder) =>
    severities("shadowed_file", { "CLAUDE.md": "Use tabs.\n", [`${folder}/AGENTS.md`]: "Log in English.\n" });
  assert.deepEqual([await of("docs"), await of("docs/backend")], [["warning"], ["fyi"]]);
});

Deno.test("a comment among deny rules is no rule", async () => {
  const of = (entry) =>
    severities("false_protection", { ".claude/settings.json": JSON.stringify({ permissions: { deny: [entry] } }) });
  assert.deepEqual([await of("// Files"), await of("//etc/passwd")], [[], ["warning"]]);
});

Deno.test("a skill that hides another agent's skill of its name is that agent's own version", async () => {
  const entries = {
    ".github/skills/ship/SKILL.md": skill("ship", "Ships.", "Open a pull request.\n"),
    ".claude/skills/git/ship/SKILL.md": skill("ship", "Ships.", "Push the tag.\n"),
  };
  assert.deepEqual(await severities("shadowed_file", entries), ["fyi"]);
});

Deno.test("a rule for a kind of file that is known by its name waits for one", async () => {
  const of = (glob) =>
    severities("scope_mismatch", {
      "src/a.py": "",
      ".claude/rules/forms.md": `---\npaths: "${glob}"\n---\nUse tabs.\n`,
    });
  assert.deepEqual([await of("**/forms.py"), await of("src/forms.py")], [["fyi"], ["warning"]]);
});

Deno.test("copies may each open with their own word on who reads them", async () => {
  const rest = "\n\n## Style\n\nUse tabs.\n\n## Names\n\nKeep names short.\n\n## Logs\n\nLog in English.\n";
  const of = (start) =>
    severities("diverged_section", {
      "AGENTS.md": `${start} instructions for Codex and other terminal agents.${rest}`,
      "GEMINI.md": `${start} instructions for Gemini Code Assist and other review agents.${rest}`,
    });
  assert.deepEqual([await of("This file has"), await of("Write")], [["fyi"], ["warning"]]);
});

Deno.test("words that set two package managers or versions against each other choose neither", () =>
  quietOn("conflicting_rules", ["`npm install` \ub300\uc2e0 pnpm.", "- **Python 2 vs. Python 3:** mind the strings."], {
    "package.json": "{}",
    "pnpm-lock.yaml": "",
    "pyproject.toml": '[project]\nrequires-python = ">=3.11"\n',
  }));

Deno.test("a document among rules that load is no rule", async () => {
  const of = (name) =>
    severities("ignored_file", {
      ".cursor/rules/style.mdc": "---\nalwaysApply: true\n---\nUse tabs.\n",
      [`.cursor/rules/${name}.md`]: "Log in English.\n",
    });
  assert.deepEqual([await of("logs"), await of("CHANGES_MADE")], [["warning"], ["fyi"]]);
});

Deno.test("a server may be a program for one agent and an address for another", async () => {
  const config = (docs) => JSON.stringify({ mcpServers: { docs } });
  const of = (other) =>
    severities("content_divergence", {
      "CLAUDE.md": "Use tabs.\n",
      ".mcp.json": config({ command: "docs-server" }),
      ".cursor/mcp.json": config(other),
    });
  assert.deepEqual([await of({ command: "old-server" }), await of({ url: "https://docs.test/mcp" })], [["warning"], [
    "fyi",
  ]]);
});

Deno.test("the notes that a memory plugin keeps in one copy are no drift", async () => {
  const shared = "## Style\n\nUse tabs.\n\n## Names\n\nKeep names short.\n\n## Logs\n\nLog in English.\n";
  const warnings = async (tag) =>
    (await findings({
      "AGENTS.md": `${shared}\n<${tag}>\n\n## Monday\n\nMoved the server.\n\n</${tag}>\n`,
      "CLAUDE.md": shared,
    })).filter(({ severity }) => severity === "warning").length;
  assert.deepEqual([await warnings("notes"), await warnings("claude-mem-context")], [1, 0]);
});

Deno.test("the version that some other package requires is not the project's", async () => {
  const files = { "package.json": '{ "dependencies": { "astro": "^6.4.0" } }' };
  await warnsOf("conflicting_rules", [["This project requires Astro 7.", /Astro 7/]], files);
  await quietOn("conflicting_rules", ["The next theme requires Astro 7."], files);
});

Deno.test("a banner in Korean says that a copy is generated", async () => {
  const rest = "\n\n## Style\n\nUse tabs.\n\n## Names\n\nKeep names short.\n\n## Logs\n\nLog in English.\n";
  const of = (start) =>
    severities("diverged_section", { "AGENTS.md": `> ${start}${rest}`, "CLAUDE.md": `A shop.${rest}` });
  assert.deepEqual(await of("\uc774 \ud30c\uc77c\uc740 \uc790\ub3d9 \uc0dd\uc131\ub429\ub2c8\ub2e4."), ["fyi"]);
  assert.deepEqual(await of("\ud074\ub77c\uc774\uc5b8\ud2b8\ub294 \uc790\ub3d9 \uc0dd\uc131\ub429\ub2c8\ub2e4."), [
    "warning",
  ]);
});

Deno.test("the frame that two long rules have from one template is not worth removing", async () => {
  const lines = (word, length) =>
    Array.from({ length }, (_, at) => `- Check ${word} number ${at} before each release.\n`).join("");
  const of = (length) =>
    severities(
      "duplicate_content",
      Object.fromEntries(
        ["speed", "access"].map((
          name,
        ) => [`.claude/rules/${name}.md`, `${lines("step", 50)}\n## Own\n\n${lines(name, length)}`]),
      ),
    );
  assert.deepEqual([await of(50), await of(400)], [["warning"], ["fyi"]]);
});

Deno.test("an agent that has no modes always loads a rule that is picked by hand elsewhere", async () => {
  const rule = "---\nalwaysApply: false\n---\nName each test after the behaviour that it checks.\n";
  const entries = { ".cursor/rules/tests.mdc": rule, ".roo/rules/tests.md": rule };
  assert.deepEqual(await severities("load_asymmetry", entries), ["fyi"]);
});

Deno.test("globs that are parted by spaces, or whose stars are escaped, get help that says so", async () => {
  for (const [globs, help] of [["src/*.ts lib/*.ts", /not spaces/], ["\\*\\*/\\*.ts", /backslashes/]]) {
    const [found] = await findings({ "src/a.ts": "", ".cursor/rules/a.mdc": `---\nglobs: ${globs}\n---\nUse tabs.\n` });
    assert.match(found.help, help);
  }
});

Deno.test("a path between example tags need not be there", async () => {
  const of = (tag) => `<${tag}>\n\nThe seed is \`src/seed.ts\`.\n\n</${tag}>`, files = { "src/a.ts": "" };
  await warnsOf("stale_path", [[of("layout"), /does not exist/]], files);
  await quietOn("stale_path", [of("example-spec")], files);
});

Deno.test("a token for the role anon is public, and one for any other role is not", async () => {
  const part = (value) => btoa(JSON.stringify(value)).replaceAll("=", "");
  const of = (role) => {
    const token = [part({ alg: "HS256" }), part({ role, iat: 1700000000 }), "n0t4r34l5i9n4tur3b7tl00k5l1k31t"].join(
      ".",
    );
    const server = { command: "notes", env: { NOTES_KEY: token, API_TOKEN: token } };
    return severities("exposed_secret", {
      "CLAUDE.md": "Use tabs.\n",
      ".mcp.json": JSON.stringify({ mcpServers: { server } }),
    });
  };
  assert.deepEqual([await of("service_role"), await of("anon")], [["warning"], ["fyi"]]);
});
