import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const pointers = (text) => fired("prose_pointer", { "AGENTS.md": "Indent with tabs.\n", "CLAUDE.md": text });

Deno.test("an entry file that only points at another is a note", async () => {
  for (const text of ["Read AGENTS.md first.", "See [the rules](./AGENTS.md). It covers builds and tests."]) {
    assert.deepEqual(await pointers(`# Notes\n\n${text}\n`), ["fyi CLAUDE.md:3 claude-code"], text);
  }
});

Deno.test("imports, own rules, missing files and link stubs are no prose pointers", async () => {
  for (const text of ["See @AGENTS.md", "Read AGENTS.md. Never push to main.", "Read GONE.md.", "AGENTS.md"]) {
    assert.deepEqual(await pointers(text), [], text);
  }
});
