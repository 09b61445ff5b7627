import assert from "node:assert/strict";
import { AGENTS_MD, BUILD, STYLE, TESTS } from "../support/agents_md.ts";
import { project } from "../support/audit.ts";
import { cli, cliJson } from "../support/cli.ts";

const covered = async (files, flags = "") =>
  (await cliJson(project({ "AGENTS.md": AGENTS_MD, ...files }), `coverage ${flags}`.trim())).files;

Deno.test("coverage tells the six relations apart", async () => {
  const cases = [
    [{}, "native", ["AGENTS.md"]],
    [{ "CLAUDE.md": "-> AGENTS.md" }, "symlink", ["CLAUDE.md"]],
    [{ "CLAUDE.md": "@AGENTS.md\n" }, "import", ["CLAUDE.md"]],
    [{ "CLAUDE.md": AGENTS_MD }, "copy", ["CLAUDE.md"]],
    [{ "CLAUDE.md": "Be bold.\n", ".claude/rules/a.md": STYLE + BUILD }, "rules", [".claude/rules/a.md"]],
    [{ "CLAUDE.md": "Be bold.\n" }, "none", []],
  ];
  for (const [files, ...expected] of cases) {
    const [{ agents: [{ relation, through }] }] = await covered(files, "-a claude-code");
    assert.deepEqual([relation, through], expected);
  }
});

Deno.test("coverage lists the drifting sections of a nested copy", async () => {
  const files = { "a/AGENTS.md": STYLE.replace("tabs", "spaces") + TESTS + "## Docs\n\nWrite some.\n" };
  const [, nested] = await covered({ ...files, "a/GEMINI.md": `${STYLE}${TESTS}## Own\n\nBe bold.\n` }, "-a gemini");
  assert.equal(nested.path, "a/AGENTS.md");
  assert.deepEqual(nested.agents[0].sections.map(({ type, heading, path, line }) => [type, heading, path, line]), [
    ["diverged", "Style", "a/GEMINI.md", 1],
    ["stale", "Docs", "a/AGENTS.md", 10],
    ["host_only", "Own", "a/GEMINI.md", 10],
  ]);
});

Deno.test("coverage names a pointer and a cut", async () => {
  const tree = project({ "AGENTS.md": "{pad:40000}", "CLAUDE.md": "Read AGENTS.md first.\n" });
  const { stdout } = await cli(tree, "coverage");
  assert.match(stdout, /claude-code +none +CLAUDE.md only tells the model to read it/);
  assert.match(stdout, /codex +native +AGENTS.md; cut short by a size cap/);
});

Deno.test("coverage says so when AGENTS.md is absent or blank", async () => {
  const { stdout, code } = await cli(project({ "CLAUDE.md": "Be bold.\n" }), "coverage");
  assert.deepEqual([code, /has no AGENTS.md/.test(stdout)], [0, true]);
  assert.deepEqual(await covered({ "AGENTS.md": " \n" }), []);
});
