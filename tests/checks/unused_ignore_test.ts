import assert from "node:assert/strict";
import { findings, fired, saidOf } from "../support/audit.ts";

const CHECK = "unused_ignore";
const DOCS = { "docs/a.md": "" };
const waiver = (words) => `<!-- rulescope: ignore ${words} -->\n`;
const settings = (...ignore) => ({ "rulescope.json": JSON.stringify({ ignore }, null, 1) });

Deno.test("a comment waives the next block, or all of a list, for its check alone", async () => {
  const text = `${waiver("stale_path comes with the SDK")}- Read \`docs/b.md\`.\n- Read \`docs/c.md\`.\n\n` +
    `Read \`docs/d.md\`.\n\n${waiver("stale_command no")}Read \`docs/e.md\`.\n\n` +
    `\`\`\`\n${waiver("stale_path quoted")}\`\`\`\nRead \`docs/f.md\`.\n`;
  const found = (await findings({ ...DOCS, "AGENTS.md": text })).toSorted((a, b) => a.line - b.line);
  assert.deepEqual(
    found.map(({ line, parts, check, severity, intentional }) =>
      `${parts?.map(({ line }) => line) ?? line} ${check} ${intentional ?? severity}`
    ),
    [
      "2,3 stale_path comes with the SDK",
      "5,8,13 stale_path warning",
      "7 unused_ignore fyi",
    ],
  );
});

Deno.test("a comment at the top waives a finding about the whole file", async () => {
  const rule = `---\npaths: lib/**\n---\n${waiver("scope_mismatch lib comes next")}Use tabs.\n`;
  assert.deepEqual(await fired("scope_mismatch", { ".claude/rules/a.md": rule, "src/a.ts": "" }), [
    "fyi .claude/rules/a.md:2 claude-code",
  ]);
});

Deno.test("unused_ignore: a comment with no reason or an unknown check", async () => {
  const said = (words) => saidOf(CHECK, `${waiver(words)}Read \`docs/b.md\`.`, DOCS);
  assert.deepEqual(await said("stale_path comes with the SDK"), []);
  assert.match((await said("stale_path TODO"))[0], /does not say why/);
  assert.match((await said("stale_paths why"))[0], /no check named stale_paths/);
});

Deno.test("unused_ignore: an entry of the settings is used by a finding or by a difference", async () => {
  const files = {
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "@AGENTS.md\n\nPlan first.\n",
    ".claude/rules/a.md": "Be brief.\n",
  };
  const lines = async (entry, flags) => (await fired(CHECK, { ...files, ...settings(entry) }, flags)).length;
  assert.equal(await lines({ path: ".claude/rules/a.md", reason: "Claude only" }), 0);
  assert.equal(await lines({ path: "CLAUDE.md", reason: "Claude only" }), 0);
  assert.equal(await lines({ path: ".claude/rules/a.md", reason: "TODO: say why" }), 1);
  assert.equal(await lines({ path: "gone.md", reason: "Old" }), 1);
  assert.equal(await lines({ path: "gone.md", reason: "Old" }, "--agent codex"), 0);
  assert.equal(await lines({ path: "~/.claude/x.md", reason: "Mine" }, "--no-home"), 0);
});
