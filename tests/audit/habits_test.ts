import assert from "node:assert/strict";
import { findings, quietOn } from "../support/audit.ts";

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
