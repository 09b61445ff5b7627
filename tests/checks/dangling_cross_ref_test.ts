import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const CHECK = "dangling_cross_ref";
const RULE = { "CLAUDE.md": "@AGENTS.md\n", ".claude/rules/testing.md": "Test each bug.\n" };
const FOLLOW = { ...RULE, "AGENTS.md": "Be brief.\n\nFollow `testing.md`.\n" };

Deno.test("a reference to another agent's rule names the agent that lacks it", async () => {
  assert.deepEqual(await fired(CHECK, FOLLOW), ["warning AGENTS.md:3 codex"]);
  assert.deepEqual(await fired(CHECK, { ...FOLLOW, "AGENTS.md": "Test each bug.\n\nFollow `testing.md`.\n" }), []);
});

Deno.test("a linked referrer, a declared rule and an unknown name are FYI", async () => {
  assert.deepEqual(await fired(CHECK, { ...FOLLOW, "CLAUDE.md": "-> AGENTS.md" }), ["fyi AGENTS.md:3 codex"]);
  assert.deepEqual(await fired(CHECK, { ...FOLLOW, ".ssotyignore": "testing.md\n" }), ["fyi AGENTS.md:3 codex"]);
  assert.deepEqual(await fired(CHECK, { "AGENTS.md": "Follow `team-rules.md`.\n" }), ["fyi AGENTS.md:1 codex"]);
});

Deno.test("a link to nothing is a Warning", async () => {
  assert.deepEqual(await fired(CHECK, { "AGENTS.md": "See [it](docs/gone.md#top).\n" }), ["warning AGENTS.md:1 codex"]);
  assert.deepEqual(
    await fired(CHECK, { ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\n[db](mdc:src/db.ts)\n" }),
    [
      "warning .cursor/rules/a.mdc:4 cursor",
    ],
  );
});

Deno.test("links that work or name no file are passed over", async () => {
  const links =
    "docs/a.md mdc:docs/a.md docs/a.md:12 https://example.com/a.md /guide/a.md url path/to/a.md {name}.md " +
    "dist/a.md dist/ ../../../other/a.md example.com/a.html";
  assert.deepEqual(
    await fired(CHECK, {
      ".claude/rules/a.md": `${
        links.split(" ").map((link) => `- [x](${link})`).join("\n")
      }\n\nAnd <!-- [x](gone.md) -->\n`,
      ".claude/skills/s/SKILL.md": "---\nname: s\ndescription: Does things.\n---\nSee [more](more.md).\n",
      ".claude/skills/s/more.md": "See [next](next.md).\n",
      ".gitignore": "dist/\n",
      "docs/a.md": "Text.\n",
    }),
    [],
  );
});

Deno.test("a working path to another agent's rule is FYI, spelled out or as a link", async () => {
  const withText = (text) => fired(CHECK, { ...RULE, "AGENTS.md": `Be brief.\n\n${text}\n` });
  assert.deepEqual(await withText("Read `.claude/rules/testing.md`."), ["fyi AGENTS.md:3 codex"]);
  assert.deepEqual(await withText("Follow [this](.claude/rules/testing.md)."), ["fyi AGENTS.md:3 codex"]);
});

Deno.test("three dead links in one file are one finding", async () => {
  const text = "See [a](a.md).\n\nSee [b](b.md).\n\nSee [c](c.md).\n";
  assert.deepEqual(await fired(CHECK, { "AGENTS.md": text }), ["warning AGENTS.md:1 codex"]);
});

Deno.test("references to the rules of one folder are one finding, and an example in Chinese is FYI", async () => {
  const rules = { ...RULE, ".claude/rules/style.md": "Use tabs.\n" };
  const both = { ...rules, "AGENTS.md": "Follow `testing.md`.\n\nFollow `style.md`.\n" };
  assert.deepEqual(await fired(CHECK, both), ["warning AGENTS.md:1 codex"]);
  const example = { ...RULE, "AGENTS.md": "\u89c4\u5219(\u5982 `testing.md`)\n" };
  assert.deepEqual(await fired(CHECK, example), ["fyi AGENTS.md:1 codex"]);
});

Deno.test("skills that link into one lost folder are one finding", async () => {
  const entry = (name) => [
    `.agents/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: A\n---\nFollow [it](kit/${name}.md).\n`,
  ];
  assert.equal(
    (await fired(CHECK, { "AGENTS.md": "Be brief.\n", ...Object.fromEntries(["a", "b"].map(entry)) })).length,
    1,
  );
});
