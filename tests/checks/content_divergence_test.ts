import assert from "node:assert/strict";
import { findings, fired } from "../support/audit.ts";

const ALWAYS = "---\nalwaysApply: true\n---\n";
const text = (last) =>
  `- Write a test for each fix.\n- Keep commits small and focused.\n- Review within a day.\n- ${last}\n`;
const skill = (body) => `---\nname: ship\ndescription: Ships it\n---\n${body}`;
const skills = (a, b) => ({
  "AGENTS.md": "Use tabs.\n",
  ".claude/skills/ship/SKILL.md": skill(a),
  ".agents/skills/ship/SKILL.md": skill(b),
});
const drift = (entries, flags) => fired("content_divergence", entries, flags);

Deno.test("copies under different names drift, in one finding for three copies", async () => {
  assert.deepEqual(
    await drift({
      ".claude/rules/team.md": text("Wait 30 days."),
      ".cursor/rules/habits.mdc": ALWAYS + text("Wait 7 days."),
      ".kiro/steering/team.md": text("Wait 9 days."),
    }).then((all) => all.length),
    1,
  );
});

Deno.test("drifted skills give their lines, also when one agent gets both", async () => {
  const entries = skills(text("Wait 30 days."), text("Wait 7 days."));
  assert.deepEqual(await drift(entries), ["warning .claude/skills/ship/SKILL.md:8 claude-code,codex"]);
  const moved = { ".claude/rules/a.md": text("Wait 3 days."), ".claude/rules/old/a.md": text("Wait 7 days.") };
  assert.equal((await drift(moved)).length, 1);
  const rules = { ".claude/rules/a.md": text("Wait 3 days."), "CLAUDE.md": text("Wait 7 days.") };
  assert.equal((await drift(rules)).length, 1);
});

Deno.test("wrappers, own folders, titles and templates are no drift", async () => {
  for (
    const entries of [
      skills("Read .agents/skills/ship/SKILL.md and follow it.\n", text("Tag it.")),
      skills(text("Run `.claude/skills/ship/go.sh`, then /tag."), text("Run `.agents/skills/ship/go.sh`, then $tag.")),
      skills(`# One\n<!-- generated -->\n${text("Tag it.")}`, `# Two\n${text("Tag it.")}`),
      {
        ".cursor/rules/a.mdc": ALWAYS + text("See [db.mdc](mdc:.cursor/rules/data/db.mdc) in Cursor."),
        ".kiro/steering/a.md": text("See [db.md](.kiro/steering/db.md) in Kiro."),
      },
      { ".claude/rules/go.md": text("Use gofmt."), ".claude/rules/py.md": text("Use ruff.") },
      { "AGENTS.md": text("Use gofmt."), "web/AGENTS.md": text("Use ruff.") },
      { "AGENTS.md": text("Use gofmt."), "CLAUDE.md": text("Use ruff.") },
    ]
  ) assert.deepEqual(await drift(entries), []);
});

Deno.test("a server differs by what it runs, not by its format, and no value is shown", async () => {
  const servers = (argument) => ({
    "CLAUDE.md": "Use tabs.\n",
    ".mcp.json": JSON.stringify({ mcpServers: { db: { type: "stdio", command: "db", args: ["one"] } } }),
    ".cursor/mcp.json": JSON.stringify({ mcpServers: { db: { command: "db", args: [argument] } } }),
  });
  assert.deepEqual(await drift(servers("one")), []);
  assert.equal((await drift(servers("hunter2"))).length, 1);
  const wrapped = JSON.stringify({ mcpServers: { db: { command: "bash", args: ["-c", "db one"] } } });
  assert.match((await drift({ ...servers("one"), ".cursor/mcp.json": wrapped }))[0], /^fyi /);
  assert.doesNotMatch(JSON.stringify(await findings(servers("hunter2"))), /hunter2/);
});

Deno.test("two rules of one name and title that share no line differ, unless most rules do", async () => {
  const pair = (name, title = name) => ({
    [`.claude/rules/${name}.md`]: `# ${name}\n\nMock the ${name} database.\n`,
    [`.cursor/rules/${name}.mdc`]: `---\nalwaysApply: true\n---\n# ${title}\n\nRun against real servers.\n`,
  });
  const severities = async (entries) => (await fired("content_divergence", entries)).map((line) => line.split(" ")[0]);
  assert.deepEqual(await severities(pair("tests")), ["warning"]);
  assert.deepEqual(await severities(pair("tests", "Servers")), []);
  assert.deepEqual(await severities({ ...pair("a"), ...pair("b"), ...pair("c") }), ["fyi"]);
});
