import assert from "node:assert/strict";
import { findings, fired } from "../support/audit.ts";
import { skill } from "../support/tree.ts";

const cuts = async (entries, flags) => (await findings(entries, flags)).filter(({ check }) => check === "truncated");
/** 1,024 bytes a line, so that 32 of them fill Codex's limit. */
const lines = (count, letter = "x") => `${letter.repeat(1023)}\n`.repeat(count);
const skills = (count, folder, description) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`${folder}/s${n}/SKILL.md`, skill(`s${n}`, description)]),
  );

Deno.test("truncated names the line and the sections lost, but no comment in a fence", async () => {
  const text = `# Style\n${lines(33)}\n## Tests\n\n\`\`\`sh\n# not a heading\n\`\`\`\n\n## Releases\n\nTag it.\n`;
  const [cut, ...others] = await cuts({ "AGENTS.md": text, "CLAUDE.md": "@AGENTS.md\n" });
  assert.deepEqual([cut.severity, cut.line, cut.endLine, cut.agents, others], ["warning", 33, 44, ["codex"], []]);
  assert.match(cut.message, /32,768 bytes.*Sections lost: the rest of "Style", "Tests" and "Releases"\.$/);
});

Deno.test("truncated is silent below 85% of a cap, and FYI from there to the cap", async () => {
  assert.deepEqual(await fired("truncated", { "AGENTS.md": "{pad:27852}" }), []);
  for (const text of ["{pad:27853}", "{pad:32768}", "{pad:32768}\n\n"]) {
    assert.deepEqual(await fired("truncated", { "AGENTS.md": text }), ["fyi AGENTS.md:1 codex"]);
  }
});

Deno.test("truncated counts bytes, against the configured cap", async () => {
  const entries = { "AGENTS.md": lines(17, "é") };
  assert.deepEqual(await fired("truncated", entries), ["warning AGENTS.md:17 codex"]);
  assert.deepEqual(
    await fired("truncated", { ...entries, "~/.codex/config.toml": "project_doc_max_bytes = 65536" }),
    [],
  );
});

Deno.test("truncated judges each chain of nested files, never their sum (false alarms 25, 26, 33)", async () => {
  const entries = {
    "AGENTS.md": lines(10),
    "a/AGENTS.md": lines(15),
    "b/AGENTS.md": lines(15),
    "vendor/x/AGENTS.md": lines(40),
    ".agents/skills/react/SKILL.md": skill("react"),
    ".agents/skills/react/AGENTS.md": lines(100),
  };
  assert.deepEqual(await cuts(entries), []);
  const found = await cuts({ ...entries, "a/deep/AGENTS.md": lines(10) });
  assert.deepEqual(found.map(({ path, line }) => `${path}:${line}`), ["a/deep/AGENTS.md:8"]);
  assert.match(found[0].message, /when started in a\/deep/);
});

Deno.test("a root file that leaves nested ones no room is one finding", async () => {
  const found = await cuts({ "AGENTS.md": lines(33), "a/AGENTS.md": "Use tabs.\n", "b/AGENTS.md": "Use spaces.\n" });
  assert.deepEqual(found.map(({ path }) => path), ["AGENTS.md"]);
  assert.match(found[0].message, /No room is left for a\/AGENTS.md and b\/AGENTS.md\./);
});

Deno.test("a full catalogue is one finding, also when a nested folder adds to it", async () => {
  const description = "Helps with things. ".repeat(50);
  const root = { "CLAUDE.md": "Be brief.\n", ...skills(30, ".claude/skills", description) };
  const found = await cuts({ ...root, "a/CLAUDE.md": "Hi.\n", "a/.claude/skills/own/SKILL.md": skill("own") });
  assert.deepEqual(found.map(({ severity, line }) => [severity, line]), [["warning", 3]]);
  assert.match(found[0].message, /skill catalogue\. Description dropped: "s\d+"/);

  const [nested] = await cuts({
    "CLAUDE.md": "Hi.\n",
    "a/CLAUDE.md": "Hi.\n",
    ...skills(30, "a/.claude/skills", description),
  });
  assert.match(nested.message, /when started in a\)/);
  assert.deepEqual(await cuts(skills(10, ".claude/skills", description)), []);
});

Deno.test("each description over its own cap is a finding", async () => {
  const found = await cuts(skills(2, ".claude/skills", "word ".repeat(400)));
  assert.deepEqual(found.map(({ message }) => /Description shortened: "(\w+)"/.exec(message)[1]), ["s0", "s1"]);
});

Deno.test("nothing rests on an agent that rejects its config", async () => {
  assert.deepEqual(await cuts({ "AGENTS.md": lines(40), "~/.codex/config.toml": "[broken" }), []);
});
