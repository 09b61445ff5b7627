import assert from "node:assert/strict";
import Ajv from "ajv";
import { findings, fired, project } from "../support/audit.ts";
import { cli, cliJson } from "../support/cli.ts";

const settings = (value) => ({ "rulescope.json": JSON.stringify(value, null, 2) });
const TEAM = {
  "AGENTS.md": "Use tabs.\n",
  "CLAUDE.md": "@AGENTS.md\n",
  ".claude/rules/team.md": "Two people review each change.\n",
};
const BROKEN = { "CLAUDE.md": "@docs/gone.md\n", "GEMINI.md": "-> CLAUDE.md" };

const MISTAKES = [
  [{ agnts: [] }, /rulescope\.json:2: unknown key agnts\. Did you mean agents\?/],
  [{ agents: ["codex", "claud"] }, /:4: agents\[1\] cannot be "claud"\. Did you mean claude/],
  [{ agents: "codex" }, /agents must be a list/],
  [{ ignore: [{ path: "x", reson: "y" }] }, /:5: unknown key ignore\[0\]\.reson\. Did you mean reason\?/],
  [{ ignore: [{ path: "x" }] }, /ignore\[0\]\.reason is missing/],
  [{ ignore: [{ reason: "x" }] }, /ignore\[0\] needs a check, a path or an agent/],
  [
    { ignore: [{ check: ["truncated", "trunkated"], reason: "x" }] },
    /ignore\[0\]\.check\[1\] cannot be "trunkated"\. Did you mean truncated\?/,
  ],
  [{ severity: { truncate: "off" } }, /unknown key severity\.truncate\. Did you mean truncated\?/],
  [{ severity: { truncated: "warn" } }, /Did you mean warning\?/],
  [{ budgets: { codex: -1 } }, /budgets\.codex must be at least 1/],
  [{ version: 2 }, /format version 2.*upgrade rulescope/],
  [[], /must hold a JSON object/],
];

Deno.test("a mistake in rulescope.json is exit 2 with its place, and the JSON Schema agrees", async () => {
  const isValid = new Ajv().compile(
    JSON.parse(Deno.readTextFileSync(new URL("../../rulescope.schema.json", import.meta.url))),
  );
  for (const [value, message] of MISTAKES) {
    const { code, stderr } = await cli(project(settings(value)), "audit");
    assert.match(stderr, message);
    assert.equal(code, 2);
    if (!/needs a check/.test(stderr)) assert.equal(isValid(value), false, stderr);
  }
  assert.match(
    (await cli(project({ "rulescope.json": '{\n"a" 1}' }), "diff")).stderr,
    /rulescope\.json:2 is not valid JSON/,
  );
});

Deno.test("the version 1 file in the docs opens", async () => {
  const [, text] = /```json\n([^]*?)```/.exec(
    Deno.readTextFileSync(new URL("../../docs/configuration.md", import.meta.url)),
  );
  assert.deepEqual((await cliJson(project({ "rulescope.json": `\uFEFF// ours\n${text}` }), "audit")).agents, [
    "claude-code",
    "codex",
    "cursor",
  ]);
});

Deno.test("what is declared intentional leaves the verdict of diff", async () => {
  const verdict = async (more) => (await cliJson(project({ ...TEAM, ...more }), "diff")).pairs[0].verdict;
  const ignoring = (entry) => settings({ ignore: [{ ...entry, reason: "Meant." }] });
  assert.equal(await verdict({}), "different");
  for (const path of ["team.md", ".claude/rules", ".claude/**/*.md", "./.claude/"]) {
    assert.equal(await verdict(ignoring({ path })), "same");
  }
  assert.equal(await verdict(ignoring({ check: "non_shared_surface", agent: "codex" })), "same");
  assert.equal(await verdict({ ".ssotyignore": "# ours\r\nteam.md\r\n" }), "same");
  for (const entry of [{ path: "rules/team.md" }, { check: "truncated" }, { agent: "cursor" }]) {
    assert.equal(await verdict(ignoring(entry)), "different");
  }
});

Deno.test("an intentional finding drops to FYI, and one agent's excuse leaves it for the others", async () => {
  const [finding] =
    (await findings({ ...BROKEN, ...settings({ ignore: [{ check: "broken_import", reason: "Made at build." }] }) }))
      .filter(({ check }) => check === "broken_import");
  assert.deepEqual([finding.severity, finding.intentional], ["fyi", "Made at build."]);
  const partly = settings({ ignore: [{ agent: "gemini", reason: "Unused." }] });
  assert.deepEqual(await fired("broken_import", { ...BROKEN, ...partly }), ["warning CLAUDE.md:1 claude-code"]);
});

Deno.test("severity raises a check or switches it off", async () => {
  const at = (level) => fired("broken_import", { ...BROKEN, ...settings({ severity: { broken_import: level } }) });
  assert.deepEqual(await at("critical"), ["critical CLAUDE.md:1 claude-code,gemini"]);
  assert.deepEqual(await at("off"), []);
});
