import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const CHECK = "unexpanded_import";
const BASE = { "CLAUDE.md": "@AGENTS.md\n", "docs/style.md": "Indent with tabs.\n" };

Deno.test("names only the agents that take the import as text, at any depth", async () => {
  assert.deepEqual(await fired(CHECK, { ...BASE, "AGENTS.md": "@docs/style.md\n" }), [
    "warning AGENTS.md:1 codex",
  ]);
  const nested = { ...BASE, "AGENTS.md": "Be brief.\n", "web/AGENTS.md": "@../docs/style.md\n" };
  assert.deepEqual(await fired(CHECK, nested), ["warning web/AGENTS.md:1 codex"]);
});

Deno.test("keeps quiet about code, missing files and text that arrives anyway", async () => {
  for (const text of ["`@docs/style.md`", "@docs/gone.md", "@docs/style.md\n\nIndent with tabs.", "See @CLAUDE.md"]) {
    assert.deepEqual(await fired(CHECK, { ...BASE, "AGENTS.md": text }), [], text);
  }
});

Deno.test("mentions and index entries are FYI", async () => {
  assert.deepEqual(await fired(CHECK, { ...BASE, "AGENTS.md": "See @docs/style.md.\n" }), ["fyi AGENTS.md:1 codex"]);
  assert.deepEqual(await fired(CHECK, { ...BASE, "AGENTS.md": "- path: @docs/style.md\n" }), ["fyi AGENTS.md:1 codex"]);
  const rule = { ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nSee @docs/a.md\n", "docs/a.md": "Be brief.\n" };
  assert.deepEqual(await fired(CHECK, rule), ["fyi .cursor/rules/a.mdc:4 cursor"]);
});
