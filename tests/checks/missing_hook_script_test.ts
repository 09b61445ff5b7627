import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const hooks = (command, more = {}) =>
  fired("missing_hook_script", {
    ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }),
    ...more,
  });

Deno.test("a script that is gone is a Warning, and FYI when git ignores it", async () => {
  assert.deepEqual(await hooks('"$CLAUDE_PROJECT_DIR"/bin/a.sh'), ["warning .claude/settings.json:1 claude-code"]);
  assert.deepEqual(await hooks("sh bin/a.sh", { ".gitignore": "bin/\n" }), ["fyi .claude/settings.json:1 claude-code"]);
});

Deno.test("scripts that exist, guarded commands and programs are fine", async () => {
  for (const command of ["node bin/a.js", "node bin/a", "test -f bin/b.sh && bin/b.sh", "npm run lint"]) {
    assert.deepEqual(await hooks(command, { "bin/a.js": "" }), []);
  }
});
