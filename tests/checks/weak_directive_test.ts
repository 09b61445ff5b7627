import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const check = (text) => fired("weak_directive", { "AGENTS.md": text });

Deno.test("weak_directive reports a hedge beside a hard signal", async () => {
  assert.deepEqual(await check("# Rules\n\nTry to run the security scan.\n"), ["fyi AGENTS.md:3 codex"]);
});

Deno.test("weak_directive passes separate lines, code, comments and parts of words", async () => {
  const text = "- Tests should be short.\n- Never push.\n\nNever call `should`.\n\n```\nshould never\n```\n\n" +
    "<!-- should never -->\n\nNevertheless it should work.\n";
  assert.deepEqual(await check(text), []);
});

Deno.test("weak_directive passes a rule that is not always on", async () => {
  const entries = { ".claude/rules/a.md": "---\npaths: src/**\n---\nYou should never push.\n" };
  assert.deepEqual(await fired("weak_directive", entries), []);
});
