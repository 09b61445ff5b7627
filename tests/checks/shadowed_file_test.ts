import assert from "node:assert/strict";
import { AGENTS_MD, BUILD, STYLE, TESTS } from "../support/agents_md.ts";
import { findings, fired } from "../support/audit.ts";
import { skill } from "../support/tree.ts";

const shadowed = (files, flags) => fired("shadowed_file", { "AGENTS.md": AGENTS_MD, ...files }, flags);

Deno.test("a file with other text that hides AGENTS.md is a Warning", async () => {
  assert.deepEqual(await shadowed({ "CLAUDE.md": "Use plan mode.\n" }), ["warning AGENTS.md:1 claude-code"]);
  assert.deepEqual(await shadowed({ "AGENTS.override.md": "Be bold.\n" }), ["warning AGENTS.md:1 codex"]);
});

Deno.test("imports, links, copies, pointers and link stubs are left to other checks", async () => {
  for (const text of ["@AGENTS.md\n", "-> AGENTS.md", STYLE + BUILD, "Read AGENTS.md first.\n", "AGENTS.md"]) {
    assert.deepEqual(await shadowed({ "CLAUDE.md": text }), [], text);
  }
  assert.deepEqual(await shadowed({ "AGENTS.md": "Read CLAUDE.md first.\n", "CLAUDE.md": AGENTS_MD }), []);
});

Deno.test("text that arrives by rules is not lost, and a mention in prose makes it FYI", async () => {
  assert.deepEqual(await shadowed({ "CLAUDE.md": "Be bold.\n", ".claude/rules/a.md": STYLE + BUILD + TESTS }), []);
  assert.deepEqual(await shadowed({ "CLAUDE.md": "Follow AGENTS.md.\n\nUse plan mode for migrations.\n" }), [
    "fyi AGENTS.md:1 claude-code",
  ]);
});

Deno.test("another agent's shim with a delta may be hidden", async () => {
  assert.deepEqual(await shadowed({ "CLAUDE.md": "@AGENTS.md\n\nUse plan mode.\n", "opencode.json": "{}" }), []);
});

Deno.test("a skill at home that hides the project's is a Warning", async () => {
  const files = {
    ".claude/skills/ship/SKILL.md": skill("ship"),
    "~/.claude/skills/ship/SKILL.md": skill("ship", "Ships.", "Push the tag.\n"),
  };
  assert.deepEqual(await shadowed(files), ["warning .claude/skills/ship/SKILL.md:1 claude-code"]);
});

Deno.test("a nested AGENTS.md that a root file hides needs a shim beside it", async () => {
  const files = { "AGENTS.md": STYLE, "CLAUDE.md": "-> AGENTS.md", "a/AGENTS.md": TESTS };
  const { path, help } = (await findings(files)).find(({ check }) => check === "shadowed_file");
  assert.deepEqual([path, help], ["a/AGENTS.md", "Add a CLAUDE.md beside this file that imports it or links to it."]);
  assert.deepEqual(await shadowed({ ...files, "a/CLAUDE.md": "@AGENTS.md\n" }), []);
});

Deno.test("a guide that a full one hides is a Warning if it addresses the agent, or the team lists its agents", async () => {
  const guide = (topic) =>
    Array.from({ length: 60 }, (_, n) => `- Keep ${topic}${n} near ${topic}${n + 100}.`).join("\n");
  const severity = async (opening, own = guide("cart"), more = {}) =>
    (await shadowed({ "AGENTS.md": `${opening}\n\n${guide("tax")}\n`, "CLAUDE.md": own, ...more }))[0].split(" ")[0];
  assert.equal(await severity("# Repository guidelines"), "fyi");
  assert.equal(await severity("This guides Codex and Claude Code."), "warning");
  const listed = { "rulescope.json": '{"version":1,"agents":["claude-code","codex"]}' };
  assert.equal(await severity("# Repository guidelines", undefined, listed), "warning");
  assert.equal(await severity("These hold for all coding agents."), "warning");
  assert.equal(await severity("# Shop", "Use plan mode.\n"), "warning");
  assert.equal(await severity("Instructions for Codex in this shop.", "Use plan mode.\n"), "fyi");
});

Deno.test("an AGENTS.md that is only a tool's block earns no Warning, hidden or copied", async () => {
  const block = `<!-- mapper:start -->\n${STYLE}${BUILD}<!-- mapper:end -->\n`;
  for (const own of ["Use plan mode.\n", TESTS + block]) {
    const found = await findings({ "AGENTS.md": block, "CLAUDE.md": own });
    assert.deepEqual([...new Set(found.map(({ severity }) => severity))], ["fyi"], own);
  }
});

Deno.test("a nested file is FYI when a rule that the agent gets points to it", async () => {
  const severities = async (root, nested) =>
    (await findings({ "AGENTS.md": `${STYLE}${root}\n`, "CLAUDE.md": "-> AGENTS.md", [`pkg/api/${nested}`]: TESTS }))
      .filter(({ path }) => path.startsWith("pkg/")).map(({ check, severity }) => `${check} ${severity}`);
  for (const [name, check] of [["AGENTS.md", "shadowed_file"], ["CLAUDE.md", "missed_nested_file"]]) {
    for (
      const root of [
        `See [the API](pkg/api/${name}).`,
        `Read \`pkg/<name>/${name}\`.`,
        `Read the nearest ${name}.`,
        `Modules have their own ${name}.`,
      ]
    ) {
      assert.deepEqual(await severities(root, name), [`${check} fyi`], root);
    }
    assert.deepEqual(await severities(`Read \`pkg/web/${name}\`.`, name), [`${check} warning`]);
  }
});

Deno.test("a CONTEXT.md, which is mostly a glossary, is FYI", async () => {
  const files = { "CONTEXT.md": "A cart holds lines.\n", "opencode.json": "{}" };
  assert.deepEqual(await shadowed(files), ["fyi CONTEXT.md:1 opencode"]);
});
