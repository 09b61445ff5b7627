import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const RULE = "Name each test after the behaviour that it checks.\n";
const rules = (claude, cursor) => ({
  ".claude/rules/tests.md": claude,
  ".cursor/rules/tests.mdc": `---\nglobs: tests/**\n---\n${cursor}`,
  "tests/a.ts": "",
  "src/a.ts": "",
});
const asymmetry = (entries) => fired("load_asymmetry", entries);

Deno.test("one rule with two load bases or two scopes fires", async () => {
  assert.deepEqual(await asymmetry(rules(RULE, RULE)), ["warning .cursor/rules/tests.mdc:1 claude-code,cursor"]);
  assert.equal((await asymmetry(rules(`---\npaths: src/**\n---\n${RULE}`, RULE))).length, 1);
});

Deno.test("a faithful scope, a foreign key, a shared line and an ignored skill field do not", async () => {
  for (
    const entries of [
      rules(`---\npaths: tests/**\n---\n${RULE}`, RULE),
      rules(`---\nglobs: tests/**\n---\n${RULE}`, RULE),
      rules(
        `${RULE}\n# Go\nFormat all code with gofmt before pushing it anywhere.\n\nWrap errors with their context.\n`,
        `${RULE}\n# Web\nPrefer server components over client ones in new pages.\n\nNo inline styles, ever.\n`,
      ),
      {
        "AGENTS.md": "Use tabs.\n",
        ".agents/skills/a/SKILL.md": `---\nname: a\ndescription: A\ndisable-model-invocation: true\n---\n${RULE}`,
        ".claude/skills": "-> ../.agents/skills",
      },
    ]
  ) assert.deepEqual(await asymmetry(entries), []);
});

Deno.test("a rule that was made a skill, or is always on where there are no scopes, is FYI", async () => {
  const { ".claude/rules/tests.md": _, ...scoped } = rules(RULE, RULE);
  for (
    const port of [
      {
        "AGENTS.md": "Use tabs.\n",
        ".codex/skills/tests/SKILL.md": `---\nname: tests\ndescription: Tests.\n---\n${RULE}`,
      },
      { "opencode.json": '{"instructions":["docs/tests.md"]}', "docs/tests.md": RULE },
    ]
  ) assert.deepEqual((await asymmetry({ ...scoped, ...port })).map((one) => one.split(" ")[0]), ["fyi"]);
});

Deno.test("rules that lost their scope between the same two folders are one finding", async () => {
  const other = "Mock no database in a test of a query.\n";
  const entries = {
    ...rules(RULE, RULE),
    ".claude/rules/db.md": other,
    ".cursor/rules/db.mdc": `---\nglobs: tests/**\n---\n${other}`,
  };
  assert.equal((await asymmetry(entries)).length, 1);
});

Deno.test("twins with one scope are quiet when another file repeats one of their lines", async () => {
  const body = `${RULE}\nMock no database in a test.\n\nKeep each test under a second.\n\nClean up after each test.\n`;
  const entries = {
    ...rules(`---\npaths: tests/**\n---\n${body}`, body),
    ".claude/rules/all.md": `${RULE}\n${"Wrap at the margin. ".repeat(30)}\n`,
  };
  assert.deepEqual(await asymmetry(entries), []);
});
