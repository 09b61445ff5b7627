import assert from "node:assert/strict";
import { findings, fired, quietOn, warnsOf } from "../support/audit.ts";
import { skill } from "../support/tree.ts";

const severities = async (check, entries, flags) =>
  (await fired(check, entries, flags)).map((one) => one.split(" ")[0]);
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
  for (const [name, severity] of [["_shape.md", "fyi"], ["agent.template.md", "fyi"], ["tester.md", "warning"]]) {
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
  await quietOn("conflicting_rules", ["Vue 3 has fragments where Vue 2 had one root."], files);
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
