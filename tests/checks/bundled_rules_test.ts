import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const STYLE = "# Style\n\nPrefer early returns to nested conditions.\n\nBefore a pull request, go through `team.md`.\n";
const BUNDLED = ".agents/skills/house/style.md";
const COPY = {
  "AGENTS.md": "Be brief.\n",
  "CLAUDE.md": "@AGENTS.md\n",
  ".claude/rules/style.md": STYLE,
  ".claude/rules/team.md": "Ask two people to review each change.\n",
  ".agents/skills/house/SKILL.md": "---\nname: house\ndescription: Applies the style.\n---\nRead [it](style.md).\n",
  [BUNDLED]: STYLE,
};
const LINKED = { ...COPY, [BUNDLED]: "-> ../../../.claude/rules/style.md" };

Deno.test("a rule that another agent gets only with a skill loads differently", async () => {
  assert.deepEqual(await fired("load_asymmetry", COPY), [`warning ${BUNDLED}:1 claude-code,codex`]);
  assert.deepEqual(await fired("load_asymmetry", LINKED), ["warning .claude/rules/style.md:1 claude-code,codex"]);
});

Deno.test("a bundled rule's reference is a Warning in a copy, and FYI in a file shared by links", async () => {
  assert.deepEqual(await fired("dangling_cross_ref", COPY), [`warning ${BUNDLED}:5 codex`]);
  assert.deepEqual(await fired("dangling_cross_ref", LINKED), ["fyi .claude/rules/style.md:5 codex"]);
});

Deno.test("a reference holds when its target is bundled too", async () => {
  for (const team of [COPY[".claude/rules/team.md"], "-> ../../../.claude/rules/team.md"]) {
    assert.deepEqual(await fired("dangling_cross_ref", { ...COPY, ".agents/skills/house/team.md": team }), []);
  }
});

Deno.test("a bundled file that is no agent's rule is passed over", async () => {
  const entries = { ...COPY, [BUNDLED]: "# Colours\n\nTake the palette for charts from `team.md`.\n" };
  assert.deepEqual(await fired("load_asymmetry", entries), []);
  assert.deepEqual(await fired("dangling_cross_ref", entries), []);
});
