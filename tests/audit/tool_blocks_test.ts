// A tool keeps its block in each entry file, and puts back what is taken out of it.
import assert from "node:assert/strict";
import { toolBlocksIn } from "../../src/formats/tool_blocks.ts";
import { findings, severities } from "../support/audit.ts";

const STEPS = Array.from(
  { length: 40 },
  (_, at) => `- Step ${at}: ask the tracker for the next piece of work ${at}.\n`,
);
const TEXT = `## Tracker\n\n${STEPS.join("")}`, BLOCK = `<!-- BEGIN TRACKER -->\n${TEXT}<!-- END TRACKER -->\n`;

Deno.test("a block runs from its opening mark to the closing one, and needs both", () => {
  const blocks = (text) => toolBlocksIn(text).map(({ start, end }) => text.slice(start, end));
  assert.deepEqual(blocks(`a\n${BLOCK}b\n`), [BLOCK.trim()]);
  const named = "<!-- idx-version: 4 -->\r\nx\r\n<!-- note -->\r\n<!-- /idx -->";
  assert.deepEqual(blocks(`<!-- other -->\n${named}`), [named]);
  assert.deepEqual(blocks("<!-- start -->\nx\n"), []);
  assert.deepEqual(blocks("x\n<!-- end -->\n"), []);
  assert.deepEqual(blocks("Write `<!-- start -->` and\n<!-- end -->\n"), []);
});

Deno.test("a repeat within a tool's block is FYI", async () => {
  const repeats = (text) =>
    severities("duplicate_content", {
      "AGENTS.md": `Use tabs.\n\n${text}`,
      "CLAUDE.md": `@AGENTS.md\n\nPlan first.\n\n${text}`,
    });
  assert.deepEqual(await repeats(TEXT), ["warning"]);
  assert.deepEqual(await repeats(BLOCK), ["fyi"]);
});

Deno.test("two files that share only a tool's block are no copies", async () => {
  const checks = async (text) =>
    (await findings({
      "AGENTS.md": `## Style\n\nUse tabs.\n\n${text}`,
      "CLAUDE.md": `## Plans\n\nPlan first.\n\n${text}`,
    })).map(({ check }) => check);
  assert.ok((await checks(TEXT)).includes("stale_section"));
  assert.ok(!(await checks(BLOCK)).includes("stale_section"));
  assert.ok((await checks(BLOCK)).includes("shadowed_file"));
});
