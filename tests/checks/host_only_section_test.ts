import assert from "node:assert/strict";
import { AGENTS_MD } from "../support/agents_md.ts";
import { fired } from "../support/audit.ts";

const OWN = "## Releases\n\nTag only from main.\n";
const hostOnly = (files) => fired("host_only_section", { "AGENTS.md": AGENTS_MD, ...files });

Deno.test("a section that only the copy has is reported at its heading", async () => {
  assert.deepEqual(await hostOnly({ "CLAUDE.md": AGENTS_MD + OWN }), ["warning CLAUDE.md:16 claude-code"]);
});

Deno.test("a delta after an import, a blank AGENTS.md and a comment in a fence give no section", async () => {
  assert.deepEqual(await hostOnly({ "CLAUDE.md": `@AGENTS.md\n\n${OWN}` }), []);
  assert.deepEqual(await hostOnly({ "AGENTS.md": "\n", "CLAUDE.md": AGENTS_MD + OWN }), []);
  assert.deepEqual(await hostOnly({ "CLAUDE.md": `${AGENTS_MD}\`\`\`sh\n# Releases\nmake tag\n\`\`\`\n` }), []);
});
