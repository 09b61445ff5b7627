import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const BASE = { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Use tabs.\n" };
const SKILL = "---\nname: ship\ndescription: Ships it\n---\nTag the release.\n";
const gaps = (entries) => fired("non_shared_surface", { ...BASE, ...entries });

Deno.test("a rule, a skill and a server each name the agents that go without", async () => {
  assert.deepEqual(
    await gaps({
      ".claude/rules/a.md": "Keep commits small.\n",
      ".claude/skills/ship/SKILL.md": SKILL,
      ".claude/skills/ship/notes.md": "More on tags.\n",
      ".mcp.json": '{"mcpServers":{"db":{"command":"db"}}}',
    }),
    ["fyi .claude/rules/a.md:1 codex", "fyi .claude/skills/ship/SKILL.md:1 codex", "fyi .mcp.json:1 codex"],
  );
});

Deno.test("entry files, linked skills and skills that an agent drops do not fire", async () => {
  for (
    const entries of [
      { "CLAUDE.md": "Something else altogether.\n" },
      { ".agents/skills/ship/SKILL.md": SKILL, ".claude/skills": "-> ../.agents/skills" },
      { ".agents/skills/ship/SKILL.md": "Tag the release.\n", ".claude/skills": "-> ../.agents/skills" },
    ]
  ) assert.deepEqual(await gaps(entries), []);
});
