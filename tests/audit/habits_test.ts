import assert from "node:assert/strict";
import { findings, quietOn } from "../support/audit.ts";
import { skill } from "../support/tree.ts";

const warnings = async (files) => (await findings(files)).filter(({ severity }) => severity === "warning");

Deno.test("dead links in many rules are one finding, and in a few are not", async () => {
  const rules = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`.claude/rules/r${n}.md`, `See [it](gone-${n}.md).\n`]),
    );
  assert.equal((await warnings(rules(3))).length, 3);
  assert.deepEqual((await warnings(rules(5))).map(({ parts }) => parts.length), [5]);
});

Deno.test("a rule that was copied with its fault is one finding", async () => {
  const files = { ".agent/rules/style.md": "Use tabs.\n", ".agents/rules/style.md": "Use tabs.\n" };
  assert.deepEqual((await warnings(files)).map(({ check, parts }) => [check, parts.length]), [["ignored_file", 2]]);
});

Deno.test("one wrong matcher in two packages is one finding", async () => {
  const hook = { matcher: "Bash(git commit:*)", hooks: [{ type: "command", command: "npm test" }] };
  const settings = JSON.stringify({ hooks: { PreToolUse: [hook] } });
  const files = { ".claude/settings.json": settings, "web/.claude/settings.json": settings };
  const found = await warnings({ ...files, "CLAUDE.md": "Use tabs.\n", "web/CLAUDE.md": "Use hooks.\n" });
  assert.deepEqual(found.map(({ check, parts }) => [check, parts.length]), [["hook_never_runs", 2]]);
});

Deno.test("a script that is promised for later is not stale", () =>
  quietOn("stale_command", ["Prefer `npm run verify` for risky work once that script exists."], {
    "package.json": "{}",
  }));

const RULES =
  "## Style\n\n- Use tabs in every source file.\n- Check the prerequisites before performing a release.\n- Name things well.\n";

Deno.test("a line that one file gained is one finding, however many copies lack it", async () => {
  const found = await warnings({
    "AGENTS.md": `${RULES}- Take each icon from the shared package of icons.\n`,
    "CLAUDE.md": RULES,
    "GEMINI.md": RULES,
  });
  assert.deepEqual(found.map(({ parts }) => parts.length), [2]);
});

Deno.test("a typo in one copy is no Warning, but another word is", async () => {
  const copy = (word) => ({ "AGENTS.md": RULES, "CLAUDE.md": RULES.replace("performing", word) });
  assert.deepEqual(await warnings(copy("perfoming")), []);
  assert.equal((await warnings(copy("reverting"))).length, 1);
});

Deno.test("a kit with only its installer has no files for its rules yet", async () => {
  const rule = { ".claude/rules/api.md": "---\npaths: server/**/*.ts\n---\nValidate input.\n" };
  assert.deepEqual(await warnings({ ...rule, "setup.sh": "" }), []);
  assert.equal((await warnings({ ...rule, "deploy.sh": "" })).length, 1);
});

Deno.test("a part of a path that stands for any name is not stale", () =>
  quietOn("stale_path", ["Mutations go in `app/[feature]/orders.ts`.", "See `app/Entity.py`."], {
    "app/shop/orders.ts": "",
  }));

Deno.test("one mistake in each deny rule of a file is one finding", async () => {
  const settings = JSON.stringify({ permissions: { deny: ["rm -rf /", "git reset --hard"] } }, null, 2);
  const found = await warnings({ "CLAUDE.md": "Use tabs.\n", ".claude/settings.json": settings });
  assert.deepEqual(found.map(({ check, parts }) => [check, parts.length]), [["false_protection", 2]]);
});

Deno.test("an entry file among subagents is not taken for one", async () => {
  const files = (name) => ({ "AGENTS.md": "Use tabs.\n", [`.cursor/agents/${name}`]: "Keep each one short.\n" });
  assert.deepEqual(await warnings(files("CLAUDE.md")), []);
  assert.equal((await warnings(files("reviewer.md"))).length, 1);
});

Deno.test("plain Markdown two folders down among rules is a document, even once no rule is left", async () => {
  const files = (path) => ({ "AGENTS.md": "Use tabs.\n", [`.cursor/rules/${path}`]: "We met on Monday.\n" });
  assert.deepEqual(await warnings(files("contexts/june/meeting.md")), []);
  assert.equal((await warnings(files("web/meeting.md"))).length, 1);
});

Deno.test("skills that are too deep in several groups are one finding", async () => {
  const files = {
    ".claude/skills/web/lint/SKILL.md": skill("lint"),
    ".claude/skills/api/seed/SKILL.md": skill("seed"),
  };
  assert.deepEqual((await warnings({ "CLAUDE.md": "Use tabs.\n", ...files })).map(({ parts }) => parts.length), [2]);
});

Deno.test("a text that two limits cut is one finding", async () => {
  const text = Array.from({ length: 900 }, (_, n) => `- Rule ${n} keeps the module small and fast.\n`).join("");
  const found = await warnings({ "AGENTS.md": text, ".agent/rules/a.md": "---\ntrigger: always_on\n---\nBe brief.\n" });
  assert.deepEqual(found.map(({ check, parts }) => [check, parts.length]), [["truncated", 2]]);
});

Deno.test("a package's name that stands for any is not stale", () =>
  quietOn("stale_command", ["Run `pnpm --filter package-name build`."], { "package.json": "{}" }));

Deno.test("two entry files that add to AGENTS.md may differ", async () => {
  const addition = (lead, tool) => `${lead}\n\n${RULES}- Open each source file with the ${tool} tool.\n`;
  const files = (lead) => ({ "CLAUDE.md": addition(lead, "Read"), "GEMINI.md": addition(lead, "viewer") });
  assert.deepEqual(await warnings({ "AGENTS.md": "Ship on Mondays.\n", ...files("@AGENTS.md") }), []);
  assert.deepEqual((await warnings(files("Be brief."))).map(({ check }) => check), ["content_divergence"]);
});

Deno.test("a copy of AGENTS.md in TypeDoc's output is not the project's own", async () => {
  const text = Array.from({ length: 90 }, (_, n) => `- Rule ${n} keeps the module small and fast.\n`).join("");
  assert.deepEqual(await warnings({ "AGENTS.md": text, "docs/api/_media/AGENTS.md": text }), []);
});

Deno.test("one dead link in each package, and one way to misname tools, are a finding each", async () => {
  const links = { "CLAUDE.md": "Use tabs.\n", "AGENTS.md": "-> RULES.md", "web/AGENTS.md": "-> RULES.md" };
  const critical = (await findings(links)).filter(({ severity }) => severity === "critical");
  assert.deepEqual(critical.map(({ parts }) => parts.length), [2]);

  const subagent = (
    name,
    tool,
  ) => [`.claude/agents/${name}.md`, `---\nname: ${name}\ndescription: Helps.\ntools: Read, ${tool}\n---\nHelp.\n`];
  const found = await warnings(
    Object.fromEntries([["CLAUDE.md", "Use tabs.\n"], subagent("a", "bash"), subagent("b", "grep")]),
  );
  assert.deepEqual(found.map(({ parts }) => parts.length), [2]);
});

Deno.test("a page that is announced, a choice of managers and a tool's own block are no Warning", async () => {
  await quietOn("dangling_cross_ref", ["- [Testing](docs/testing.md) *(Coming soon)*"]);
  await quietOn("conflicting_rules", ["- Package manager: npm/bun"], { "bun.lock": "" });
  const text = Array.from({ length: 90 }, (_, n) => `- Rule ${n} keeps the module small and fast.\n`).join("");
  const block = `<!-- BEGIN:framework -->\n${text}<!-- END:framework -->\n`;
  assert.deepEqual(await warnings({ "AGENTS.md": `Use tabs.\n\n${block}`, "web/AGENTS.md": block }), []);
});

Deno.test("a lost path joins a rule that has fallen far behind, but not one that has lost a few", async () => {
  const rules = (count) => ({
    "src/a.ts": "",
    "lib/a.ts": "",
    "CLAUDE.md": Array.from({ length: count }, (_, at) => `- Read \`src/parser${at}.ts\`.\n`).join(""),
    ".claude/rules/logs.md": "Read `lib/logger.ts`.\n",
  });
  assert.equal((await warnings(rules(6))).length, 2);
  assert.deepEqual((await warnings(rules(7))).map(({ message }) => message), [
    "Rules name paths that do not exist in 8 places.",
  ]);
});
