import assert from "node:assert/strict";
import { cli, cliJson } from "../support/cli.ts";
import { CLAUDE_ONLY, pluginTree } from "../support/plugins.ts";
import { snapshot } from "../support/snapshot.ts";
import { layOut } from "../support/tree.ts";

const read = (tree, path) => Deno.readTextFileSync(`${tree.cwd}/${path}`);
const json = (tree, path) => JSON.parse(read(tree, path));
const uplift = async (tree, flags = "") =>
  JSON.stringify(await cliJson(tree, `plugin uplift . --apply ${flags}`.trim()));
const withHooks = (hooks) => pluginTree({ ...CLAUDE_ONLY, "hooks/hooks.json": JSON.stringify({ hooks }) });

async function failing(tree, platform) {
  const report = await cliJson(tree, `plugin assess . --platform ${platform}`);
  return report.platforms[0].conditions.filter(({ id, passed }) => !passed && id.includes(".hooks.")).map(({ id }) =>
    id
  );
}

Deno.test("hooks are ported to Cursor and Antigravity, and the collision is only reported", async () => {
  using tree = layOut(pluginTree(CLAUDE_ONLY));
  const report = await uplift(tree);
  assert.deepEqual(json(tree, "hooks/hooks-cursor.json"), {
    version: 1,
    hooks: {
      preToolUse: [
        { type: "command", command: 'sh "${CURSOR_PLUGIN_ROOT}/hooks/guard.sh"', timeout: 5, matcher: "Shell|Write" },
      ],
    },
  });
  assert.match(json(tree, "hooks.json")["tidy-hooks"].PreToolUse[0].matcher, /^run_command\|replace_file_content/);
  assert.equal(read(tree, "hooks/hooks.json"), CLAUDE_ONLY["hooks/hooks.json"]);
  assert.match(report, /--move-hooks/);
  assert.match(report, /review the preToolUse hook/);
  for (const platform of ["claude-code", "cursor", "codex", "antigravity"]) {
    assert.deepEqual(await failing(tree, platform), []);
  }
  assert.ok((await failing(tree, "gemini")).includes("gemini.hooks.no_foreign_dialect"));
  assert.deepEqual(await failing(tree, "openclaw"), ["openclaw.hooks.found"]);
});

Deno.test("--move-hooks frees the default file for Gemini CLI, once", async () => {
  using tree = layOut(pluginTree(CLAUDE_ONLY));
  await uplift(tree, "--move-hooks");
  assert.equal(read(tree, "hooks/hooks-claude.json"), CLAUDE_ONLY["hooks/hooks.json"]);
  for (const folder of [".claude-plugin", ".codex-plugin"]) {
    assert.equal(json(tree, `${folder}/plugin.json`).hooks, "./hooks/hooks-claude.json");
  }
  assert.deepEqual(json(tree, "hooks/hooks.json").hooks.BeforeTool, [{
    matcher: "run_shell_command|replace",
    hooks: [{ type: "command", command: 'sh "${extensionPath}/hooks/guard.sh"', timeout: 5000 }],
  }]);
  assert.deepEqual(await failing(tree, "gemini"), []);
  const before = snapshot(tree.cwd);
  await uplift(tree, "--move-hooks");
  assert.deepEqual(snapshot(tree.cwd), before);
});

Deno.test("the file stays when a manifest names it", async () => {
  const manifest = JSON.stringify({ name: "tidy", hooks: "./hooks/hooks.json" });
  using tree = layOut(pluginTree({ ...CLAUDE_ONLY, ".claude-plugin/plugin.json": manifest }));
  assert.match(await uplift(tree, "--move-hooks"), /sets `hooks`, which is never overwritten/);
  assert.equal(read(tree, "hooks/hooks.json"), CLAUDE_ONLY["hooks/hooks.json"]);
});

Deno.test("what has no counterpart is manual, and a list of sources is split for Gemini CLI", async () => {
  const run = [{ type: "command", command: "echo hello" }];
  using tree = layOut(withHooks({
    SessionStart: [{ matcher: "startup|clear", hooks: run }],
    FileChanged: [{ hooks: run }],
    Stop: [{ hooks: [{ type: "agent", prompt: "Check." }] }],
    PreToolUse: [{ matcher: "mcp__db__.*", hooks: run }],
  }));
  const report = await uplift(tree, "--move-hooks");
  assert.deepEqual(json(tree, "hooks/hooks.json").hooks, {
    SessionStart: [{ matcher: "startup", hooks: run }, { matcher: "clear", hooks: run }],
  });
  assert.match(report, /make its SessionStart hooks harmless/);
  for (const event of ["FileChanged", "Stop", "PreToolUse"]) {
    assert.ok(report.includes(`port the ${event} hook by hand`));
  }
});

Deno.test("a missing script, a foreign root and a file that does not parse fail", async () => {
  for (const command of ["${CLAUDE_PLUGIN_ROOT}/gone.sh", "sh ${PLUGIN_ROOT}/hooks/guard.sh", "sh ./hooks/guard.sh"]) {
    using tree = layOut(withHooks({ Stop: [{ hooks: [{ type: "command", command }] }] }));
    assert.deepEqual(await failing(tree, "claude-code"), ["claude-code.hooks.scripts"]);
  }
  using tree = layOut(pluginTree({ ...CLAUDE_ONLY, "hooks/hooks.json": "{" }));
  assert.deepEqual(await failing(tree, "claude-code"), ["claude-code.hooks.found"]);
});

Deno.test("after --move-hooks, Claude Code collides only on an event that Gemini CLI shares", async () => {
  for (const [event, expected] of [["PreToolUse", undefined], ["SessionStart", ["claude-code"]]]) {
    using tree = layOut(
      withHooks({ [event]: [{ hooks: [{ type: "command", command: "sh ${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh" }] }] }),
    );
    assert.match((await cli(tree, "plugin assess")).stdout, /hooks.json is not ported to Gemini CLI/);
    await uplift(tree, "--move-hooks");
    const { blockers } = await cliJson(tree, "plugin assess --platform claude-code");
    assert.deepEqual(blockers.find(({ id }) => id === "hook_file_collision")?.platforms, expected);
  }
});
