import assert from "node:assert/strict";
import { findings, fired } from "../support/audit.ts";
import { skill } from "../support/tree.ts";

const budgets = (budgets) => ({ "rulescope.json": JSON.stringify({ version: 1, budgets }) });

Deno.test("over_budget fires one token over the budget, and never without one", async () => {
  const rules = { "AGENTS.md": "{pad:400}" };
  assert.deepEqual(await fired("over_budget", { ...rules, ...budgets({ default: 99 }) }), [
    "warning AGENTS.md:1 codex",
  ]);
  assert.deepEqual(await fired("over_budget", { ...rules, ...budgets({ default: 100 }) }), []);
  assert.deepEqual(await fired("over_budget", rules), []);
});

Deno.test("agents are measured apart, each against its own budget", async () => {
  const rules = { "AGENTS.md": "{pad:400}", "CLAUDE.md": "-> AGENTS.md" };
  const over = (limits) => fired("over_budget", { ...rules, ...budgets(limits) });
  assert.deepEqual(await over({ default: 150 }), []);
  assert.deepEqual(await over({ default: 50 }), ["warning AGENTS.md:1 claude-code,codex"]);
  assert.deepEqual(await over({ default: 50, claude: 150 }), ["warning AGENTS.md:1 codex"]);
});

Deno.test("scoped rules and skills are not always on", async () => {
  const entries = {
    "CLAUDE.md": "Be brief.\n",
    ".claude/rules/ts.md": "---\npaths: ['**/*.ts']\n---\n{pad:4000}",
    ".claude/skills/big/SKILL.md": skill("big", "Big.", "{pad:4000}"),
  };
  assert.deepEqual(await fired("over_budget", { ...entries, ...budgets({ default: 50 }) }), []);
});

Deno.test("a nested start is blamed only when it is what tips the balance", async () => {
  const rules = { "AGENTS.md": "{pad:400}", "a/AGENTS.md": "{pad:300}", "b/AGENTS.md": "{pad:40}" };
  const [nested, ...others] = (await findings({ ...rules, ...budgets({ default: 150 }) }))
    .filter(({ check }) => check === "over_budget");
  assert.deepEqual([nested.path, others], ["a/AGENTS.md", []]);
  assert.match(nested.message, /175 tokens.* when started in a,/);
  assert.deepEqual(await fired("over_budget", { ...rules, ...budgets({ default: 50 }) }), [
    "warning AGENTS.md:1 codex",
  ]);
});
