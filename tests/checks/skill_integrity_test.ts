import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const check = (entries, flags) => fired("skill_integrity", { "AGENTS.md": "Use tabs.\n", ...entries }, flags);
const PATH = ".agents/skills/ship/SKILL.md";
const GOOD = "---\nname: ship\ndescription: Ship it.\nversion: 2\n---\nTag it.\n";

Deno.test("skill_integrity reports a skill that an agent drops", async () => {
  for (const text of ["Tag it.\n", "---\nname: ship\n---\nTag it.\n", `\uFEFF${GOOD}`]) {
    assert.deepEqual(await check({ [PATH]: text }), [`warning ${PATH}:1 codex`]);
  }
});

Deno.test("skill_integrity reports a folder with no SKILL.md", async () => {
  assert.deepEqual(await check({ ".agents/skills/ship/notes.md": "x" }), ["warning .agents/skills/ship:1 codex"]);
});

Deno.test("skill_integrity passes extra keys, a README and a nameless Claude skill (false alarms 22, 24)", async () => {
  const entries = {
    [PATH]: GOOD,
    ".agents/skills/README.md": "Our skills.\n",
    ".agents/skills/.gitkeep": "",
    ".claude/skills/lint/SKILL.md": "---\ndescription: Lint it.\n---\nRun the linter.\n",
  };
  assert.deepEqual(await check(entries), []);
});

Deno.test("skill_integrity leaves broken and flattened links to their own checks", async () => {
  assert.deepEqual(await check({ ".agents/skills/gone": "-> ../nowhere" }), []);
  assert.deepEqual(await check({ [PATH]: "../../../docs/ship.md", "docs/ship.md": GOOD }), []);
});

Deno.test("skill_integrity plays down data, variants of SKILL.md and a misplaced skill that a rule points to", async () => {
  const folder = ".agents/skills/ship";
  for (
    const entries of [{ [`${folder}/list.json`]: "{}" }, {
      [`${folder}/SKILL.a.md`]: GOOD,
      [`${folder}/SKILL.b.md`]: GOOD,
    }]
  ) {
    assert.deepEqual(await check(entries), [`fyi ${folder}:1 codex`]);
  }
  const deep = ".claude/skills/team/ship/SKILL.md";
  const withRule = (text) => fired("skill_integrity", { [deep]: GOOD, "CLAUDE.md": text });
  assert.deepEqual(await withRule(`To ship, read ${deep}.\n`), [`fyi ${deep}:1 claude-code`]);
  assert.deepEqual(await withRule("Each skill has a SKILL.md file.\n"), [`warning ${deep}:1 claude-code`]);
});

Deno.test("an agent whose only sign is an installer's folder of skills earns no Warning, unless it is named", async () => {
  const installed = { [PATH]: GOOD, ".continue/skills/ship": "-> ../../.agents/skills/ship", "skills-lock.json": "{}" };
  assert.deepEqual(await check(installed), ["fyi .continue/skills/ship:1 continue"]);
  assert.deepEqual(await check(installed, "--agent continue"), ["warning .continue/skills/ship:1 continue"]);
  const { "skills-lock.json": _, ...one } = installed;
  const two = {
    ...one,
    ".agents/skills/tag/SKILL.md": GOOD.replace("ship", "tag"),
    ".continue/skills/tag": "-> ../../.agents/skills/tag",
  };
  assert.deepEqual(await check(two), ["fyi .continue/skills/ship:1 continue"]);
});

Deno.test("skills in groups with one fault are one finding, and an example is no Warning", async () => {
  const at = (name) => ({ [`.agents/skills/${name}/SKILL.md`]: `Do ${name}.\n` });
  assert.equal((await check({ ...at("a/ship"), ...at("b/tag"), ...at("c/plan") }, "--agent codex")).length, 1);
  assert.match((await check(at("example-skill"), "--agent codex"))[0], /^fyi/);
});
