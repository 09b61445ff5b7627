import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const PATH = ".agents/skills/ship/SKILL.md";
const POLICY = { ".agents/skills/ship/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n" };
const check = (field, agents, more = {}) =>
  fired(
    "lossy_skill",
    { [PATH]: `---\nname: ship\ndescription: Ship it.\n${field}\n---\nTag it.\n`, ...more },
    `-a ${agents}`,
  );

Deno.test("lossy_skill names only the agents known to ignore a field", async () => {
  assert.deepEqual(await check("disable-model-invocation: true", "codex,cursor"), [`fyi ${PATH}:4 codex`]);
  assert.deepEqual(await check("allowed-tools: Read", "gemini,opencode"), [`fyi ${PATH}:4 gemini`]);
});

Deno.test("lossy_skill passes defaults, descriptive keys and an agent's own switch", async () => {
  assert.deepEqual(await check("disable-model-invocation: false\nargument-hint: tag\nmodel: inherit", "codex"), []);
  assert.deepEqual(await check("disable-model-invocation: true", "codex,cursor", POLICY), []);
});

Deno.test("lossy_skill reports a bundled switch that only one agent reads", async () => {
  assert.deepEqual(await check("license: MIT", "codex,cursor", POLICY), [`fyi ${PATH}:1 cursor`]);
});
