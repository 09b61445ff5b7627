// Faults that the project's files or history show to be meant, or to cost nothing.
import assert from "node:assert/strict";
import { findings, severities } from "../support/audit.ts";
import { cliJson } from "../support/cli.ts";
import { gitTree } from "../support/git.ts";

const SHARED = { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "@AGENTS.md\n" };
const NESTED = "Validate each request.\n";

/** The severities of a check after some commits. A number stands for so many that change nothing. */
async function afterCommits(check, commits, uncommitted = {}) {
  using tree = gitTree();
  for (const files of commits.flatMap((one) => typeof one === "number" ? Array(one).fill({}) : [one])) {
    tree.commit(files);
  }
  tree.write(uncommitted);
  return (await cliJson(tree, "audit")).findings.filter((one) => one.check === check).map(({ severity }) => severity);
}

async function loud(entries) {
  return (await findings(entries)).filter(({ severity }) => severity !== "fyi");
}

Deno.test("a subfolder's file that an agent misses is a Warning only where the root's rules are shared", async () => {
  const said = (root) => severities("missed_nested_file", { ...root, "api/CLAUDE.md": NESTED });
  const apart = { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "Plan before you edit.\n" };
  assert.deepEqual([await said(SHARED), await said(apart)], [["warning"], ["fyi"]]);
  assert.deepEqual(await said({ ...apart, "rulescope.json": '{"version":1,"agents":["claude-code","codex"]}' }), [
    "warning",
  ]);
});

Deno.test("a nested file is pointed to through the root's file that the agent is told to read", async () => {
  const said = (own, root) =>
    severities("shadowed_file", { "CLAUDE.md": own, "AGENTS.md": root, "api/AGENTS.md": NESTED });
  const told = "Plan first. Then read AGENTS.md.\n", points = "Read each service's local AGENTS.md.\n";
  assert.ok(!(await said(told, points)).includes("warning"));
  assert.ok((await said(told, "Use tabs.\n")).includes("warning"));
  assert.ok((await said("Plan first.\n", points)).includes("warning"));
});

Deno.test("an entry file among the product's data is no rule", async () => {
  const said = (folder) => severities("shadowed_file", { "CLAUDE.md": "Use tabs.\n", [`${folder}/AGENTS.md`]: NESTED });
  assert.deepEqual([await said("server/data/router"), await said("packages/data")], [["fyi"], ["warning"]]);
});

Deno.test("an agent that was set up in one commit long ago, or has only an ignore file, may go without", async () => {
  const first = { "AGENTS.md": "Use tabs.\n", ".gemini/settings.json": "{}" };
  const said = (...commits) => afterCommits("no_instructions", [first, ...commits]);
  assert.deepEqual([await said(2), await said(9)], [["warning"], ["fyi"]]);
  assert.deepEqual(await said({ ".gemini/settings.json": "{ }" }, 9), ["warning"]);
  assert.deepEqual(await severities("no_instructions", { "AGENTS.md": "Use tabs.\n", ".geminiignore": "dist\n" }), [
    "fyi",
  ]);
});

Deno.test("copies that were only ever changed together are a port, and others have drifted", async () => {
  const rule = (days) => `- Write a test for each fix.\n- Delete branches after ${days} days.\n`;
  const claude = (days) => ({ ".claude/rules/team.md": rule(days) });
  const cursor = (days) => ({ ".cursor/rules/team.mdc": `---\nalwaysApply: true\n---\n${rule(days)}` });
  const said = (commits, uncommitted) => afterCommits("content_divergence", [8, ...commits], uncommitted);
  assert.deepEqual(await said([claude(20), claude(30), cursor(7)]), ["fyi"]);
  assert.deepEqual(await said([claude(30), cursor(7), { ...claude(31), ...cursor(8) }]), ["fyi"]);
  assert.deepEqual(await said([claude(7), cursor(7), claude(30)]), ["warning"]);
  assert.deepEqual(await said([claude(7), cursor(7)], claude(30)), ["warning"]);
  assert.deepEqual(await afterCommits("content_divergence", [{ ...claude(30), ...cursor(7) }]), ["warning"]);
});

Deno.test("an ignore file that no agent reads is a Warning only if it names secrets", async () => {
  const said = (list) => severities("false_protection", { "CLAUDE.md": "Use tabs.\n", ".claudeignore": list });
  assert.deepEqual([await said("dist/\n.env\n"), await said("dist/\n")], [["warning"], ["fyi"]]);
});

Deno.test("an agent with no scoped rules is not told to use a key that it lacks", async () => {
  const found = await findings({ ".roo/rules/api.md": `---\nglobs: api/**\n---\n${NESTED}`, "api/a.ts": "" });
  assert.deepEqual(
    found.filter(({ check }) => check === "scope_mismatch").map(({ severity, help }) => [severity, help]),
    [
      ["fyi", "Say in the rule's text which files it is for."],
    ],
  );
});

Deno.test("the files that a config names are looked for from its own folder, and those that are gone are one finding", async () => {
  const files = {
    ...SHARED,
    "api/AGENTS.md": NESTED,
    "api/CLAUDE.md": NESTED,
    ".aider.conf.yml": "read:\n  - a.md\n  - b.md\n",
  };
  const said = async (more) =>
    (await loud({ ...files, ...more })).filter(({ check }) => check === "ignored_file").map(({ message }) => message);
  assert.deepEqual(await said({ "a.md": "Be brief.\n", "b.md": "Be kind.\n" }), []);
  assert.deepEqual(await said({}), ["The config names 2 files that do not exist."]);
});

Deno.test("an unread file that is blank, a leftover or a tool's own loses nothing", async () => {
  const said = async (files) => (await severities("ignored_file", { "AGENTS.md": "Use tabs.\n", ...files })).join();
  const agent = (text) => ({ ".claude/agents/review.md": text });
  assert.deepEqual([await said(agent("")), await said(agent("Review it.\n"))], ["", "warning"]);
  const old = { "opencode.json": "{}", "api/.opencode/AGENTS.md": "Log each call.\n" };
  assert.deepEqual([await said({ ...old, "api/AGENTS.md": NESTED }), await said(old)], ["fyi", "warning"]);
  const stock = { ".github/instructions/vscode_rules.md": "---\napplyTo: '**'\n---\nWrite rules so.\n" };
  assert.deepEqual([await said({ ...stock, ".taskmaster/config.json": "{}" }), await said(stock)], ["fyi", "warning"]);
});

Deno.test("a loose skill that a subagent opens by a short path, or that is a subagent too, is FYI", async () => {
  const text = "---\nname: db\ndescription: Query the data.\n---\nQuery it.\n";
  const agent = (body) => `---\nname: dev\ndescription: Build it.\n---\n${body}\n`;
  const said = async (files) =>
    (await loud({ "CLAUDE.md": "Use tabs.\n", ".claude/skills/db.md": text, ...files })).length;
  assert.equal(await said({ ".claude/agents/dev.md": agent("Build it.") }), 1);
  assert.equal(await said({ ".claude/agents/dev.md": agent("Read `skills/db.md` first.") }), 0);
  assert.equal(await said({ ".claude/agents/db.md": text }), 0);
});

Deno.test("a skill folder that is a placeholder, is switched off or is read by path needs no SKILL.md", async () => {
  const said = async (name, rule = "Use tabs.") =>
    (await severities("skill_integrity", { "CLAUDE.md": `${rule}\n`, [`.claude/skills/db/${name}`]: "Text.\n" }))
      .join();
  assert.deepEqual([await said("query.md"), await said("README.md"), await said("SKILL_OLD.md")], [
    "warning",
    "fyi",
    "fyi",
  ]);
  assert.equal(await said("query.md", "Read `.claude/skills/db/query.md`."), "fyi");
});

Deno.test("a copy that says it always applies, beside its globs, is meant to", async () => {
  const said = (header) =>
    severities("load_asymmetry", {
      ".claude/rules/api.md": `---\npaths: api/**\n---\n${NESTED}`,
      ".cursor/rules/api.mdc": `---\n${header}alwaysApply: true\n---\n${NESTED}`,
      "api/a.ts": "",
    });
  assert.deepEqual([await said("globs: api/**\n"), await said("")], [["fyi"], ["warning"]]);
});

Deno.test("a short AGENTS.md that points to another entry file is no copy of it", async () => {
  const shared = "## Docs\n\n- The design is in the wiki.\n- Releases are in the log.\n- Ask in the channel.\n";
  const rest = Array.from({ length: 12 }, (_, n) => `\n## Topic ${n}\n\nKeep module${n} apart from the others.\n`).join(
    "",
  );
  const said = async (opening) =>
    (await findings({ "AGENTS.md": `${opening}\n\n${shared}`, ".github/copilot-instructions.md": shared + rest }))
      .some(({ check }) => check.endsWith("_section"));
  assert.deepEqual([await said("See `.github/copilot-instructions.md`."), await said("Be brief.")], [false, true]);
});

Deno.test("a rule that an entry file holds whole is neither missing nor drifted", async () => {
  const rule =
    "- Write a test for each fix.\n- Delete branches after a week.\n- Sign each commit.\n- Keep the log tidy.\n- Ask before a release.\n";
  const said = async (text) =>
    (await loud({
      "AGENTS.md": `# Team\n\n${text}\nFollow \`team.md\`.\n`,
      ".claude/rules/team.md": rule,
      "CLAUDE.md": "Plan first.\n",
    })).map(({ check }) => check).filter((check) => check !== "shadowed_file");
  assert.deepEqual(await said(`${rule}\n## Releases\n\n- Tag from main.\n`), []);
  assert.deepEqual(await said(`Follow \`team.md\`.\n\n${"Mind the gap. ".repeat(2400)}\n\n${rule}`), ["truncated"]);
  assert.deepEqual(await said("Be brief.\n"), ["dangling_cross_ref"]);
  assert.ok((await said(rule.replace("a week", "a month"))).includes("content_divergence"));
});

Deno.test("an import that a line leads in to is a pointer", async () => {
  const said = (lead) =>
    severities("unexpanded_import", { "AGENTS.md": `${lead}\n@docs/design.md\n`, "docs/design.md": NESTED });
  assert.deepEqual([await said("For the design:"), await said("Use tabs.")], [["fyi"], ["warning"]]);
});

Deno.test("the lost tasks of one code block, and the faults of one server, are one finding", async () => {
  const block = "```sh\nmake issue\nmake branch\n```\n";
  assert.equal((await loud({ "AGENTS.md": block, "Makefile": "check:\n\ttrue\n" })).length, 1);
  const server = { command: "/Users/someone/bin/db", cwd: "/Users/someone/shop" };
  const found = await loud({ ...SHARED, ".mcp.json": JSON.stringify({ mcpServers: { db: server } }) });
  assert.deepEqual(found.map(({ parts }) => parts.map(({ check }) => check).sort()), [[
    "ignored_setting",
    "personal_path",
  ]]);
});

Deno.test("a rule mostly for folders that never were is FYI", async () => {
  const said = (globs) =>
    afterCommits("scope_mismatch", [{ ".cursor/rules/a.mdc": `---\nglobs: ${globs}\n---\n${NESTED}`, "lib/a.ts": "" }]);
  assert.deepEqual([await said("hooks/**,services/**,lib/api*.ts"), await said("lib/api*.ts")], [["fyi"], ["warning"]]);
});

Deno.test("a lost path is in doubt among invented ones, in a line written since, or as a command's folder", async () => {
  const lose = (files, ...later) =>
    afterCommits("stale_path", [{ "docs/a.md": "a", "docs/out/b.md": "b", "roles.tf": "r", ...files }, {
      "docs/out": null,
      "roles.tf": null,
    }, ...later]);
  const list = (...names) => ({ "AGENTS.md": names.map((name) => `- \`${name}.tf\`\n`).join("") });
  assert.deepEqual([await lose(list("roles")), await lose(list("network", "compute", "storage", "roles"))], [[
    "warning",
  ], ["fyi"]]);
  const rule = { "AGENTS.md": "Die Texte liegen in `docs/out/`.\n" };
  assert.deepEqual(await lose(rule), ["warning"]);
  assert.deepEqual(await lose(rule, { "AGENTS.md": "Die Texte lagen in `docs/out/`.\n" }), ["fyi"]);
  const command = (path) => ({ ".claude/commands/split.md": `Look in \`${path}\`.\n` });
  assert.deepEqual([await lose(command("docs/out/")), await lose(command("docs/out/b.md"))], [["fyi"], ["warning"]]);
});

Deno.test("what lies in a subfolder that is laid out as a home is not judged as a project's", async () => {
  const hooks = { hooks: { Stop: [{ hooks: [{ type: "command", command: "sh hooks/format.sh" }] }] } };
  const said = (more) =>
    severities("missing_hook_script", {
      ...SHARED,
      "laptop/.claude/settings.json": JSON.stringify(hooks),
      ...more,
    });
  assert.deepEqual([await said({ "laptop/dot_product.py": "" }), await said({ "laptop/.zshrc": "" })], [["warning"], [
    "fyi",
  ]]);
});

Deno.test("a capital letter may stand for a number in a path", async () => {
  const said = (name) =>
    severities("stale_path", { "AGENTS.md": `Follow \`docs/${name}\`.\n`, "docs/slice-1.md": "a" });
  assert.deepEqual([await said("slice-N.md"), await said("slice-2.md")], [[], ["warning"]]);
});

Deno.test("a copy may open by naming its source", async () => {
  const body = "\n\n## Style\n\nUse tabs.\n\n## Tests\n\nRun them all.\n\n## Releases\n\nTag from main.\n";
  const said = async (opening) =>
    (await loud({ "AGENTS.md": `We sell shoes.${body}`, "GEMINI.md": opening + body })).length;
  assert.deepEqual([await said("Todas as regras vivem em AGENTS.md, que manda."), await said("We sell hats.")], [0, 1]);
});

Deno.test("an agent that cannot let the model pick a rule may always load it", async () => {
  const picked = { ".cursor/rules/api.mdc": `---\ndescription: For the API.\n---\n${NESTED}` };
  assert.deepEqual(await severities("load_asymmetry", { ...picked, ".claude/rules/api.md": NESTED }), ["fyi"]);
  const always = { ".windsurf/rules/api.md": `---\ntrigger: always_on\n---\n${NESTED}` };
  assert.deepEqual(await severities("load_asymmetry", { ...picked, ...always }), ["warning"]);
});

Deno.test("skills alone do not show that an agent wants instructions", async () => {
  const said = (path) =>
    severities("no_instructions", {
      "GEMINI.md": "Use tabs.\n",
      [path]: "---\nname: ship\ndescription: Ship.\n---\nTag it.\n",
    });
  assert.deepEqual([await said(".claude/skills/ship/SKILL.md"), await said(".claude/agents/ship.md")], [["fyi"], [
    "warning",
  ]]);
});

Deno.test("a personal path that a hook only falls back on does no harm", async () => {
  const said = (command) =>
    severities("personal_path", {
      ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }),
    });
  assert.deepEqual(await said('cd "$(git rev-parse --show-toplevel || echo /home/someone/shop)" && make'), []);
  assert.deepEqual(await said("cd /home/someone/shop && make"), ["warning"]);
});

Deno.test("a task for later, a sample version and a file that is then denied are no Warning", async () => {
  const files = { "package.json": '{"scripts":{"test":"x"},"dependencies":{"vue":"^4.0.0"}}', "src/a.ts": "" };
  const count = async (text) => (await loud({ ...files, "AGENTS.md": `${text}\n` })).length;
  assert.deepEqual([await count("Run `npm run sync` (later)."), await count("Run `npm run sync` (daily).")], [0, 1]);
  assert.deepEqual([await count("| Major version (Vue 3) | 90 days |"), await count("| Front end (Vue 3) | web |")], [
    0,
    1,
  ]);
  const line = `Vite: \`src/env.d.ts\`. ${"\ud45c\uc900 ".repeat(40)}. \`env.d.ts\` `;
  const lose = (text) =>
    afterCommits("stale_path", [{ ...files, "AGENTS.md": text, "src/env.d.ts": "e" }, { "src/env.d.ts": null }]);
  assert.ok(!(await lose(`${line}\uc5c6\uc74c.\n`)).includes("warning"));
  assert.ok((await lose(`${line}\uc788\uc74c.\n`)).includes("warning"));
});

Deno.test("an unread file that opens by naming the entry file is a signpost", async () => {
  const said = (opening) =>
    severities("ignored_file", {
      ".github/copilot-instructions.md": "Use tabs.\n",
      ".github/COPILOT.md": `# Start\n\n${opening}\n\n${NESTED}`,
    });
  assert.deepEqual([await said("Use `.github/copilot-instructions.md` first."), await said("Be brief.")], [["fyi"], [
    "warning",
  ]]);
});

Deno.test("what a rule says of the project is FYI while no file brings the rule in", async () => {
  const files = {
    "package.json": '{"scripts":{"test":"x"}}',
    ".cursor/rules/db.mdc": "---\nglobs: db/**\n---\nRun `npm run migrate`.\n",
  };
  const said = (path) => afterCommits("stale_command", [{ ...files, [path]: "" }]);
  assert.deepEqual([await said("web/a.ts"), await said("db/a.ts")], [["fyi"], ["warning"]]);
});
