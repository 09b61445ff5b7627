import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { cli } from "../support/cli.ts";
import { snapshot } from "../support/snapshot.ts";
import { layOut, sentText, skill } from "../support/tree.ts";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const test = (name, fn) => Deno.test({ name: `probe: ${name}`, ignore: Deno.build.os === "windows", fn });

const FILES = {
  "repo/CLAUDE.md":
    "# Zanzibar\n\nShip the quokka build on Fridays only.\n\n@docs/style.md\n\nAsk @ottoline before you do.\n",
  "repo/docs/style.md": "Indent the pangolin module with tabs, never with spaces.\n",
  "repo/AGENTS.md": "These words are meant for another agent altogether.\n",
  "repo/.claude/rules/web.md": '---\npaths: ["web/**"]\n---\nKeep the narwhal components small and pure.\n',
  "repo/web/app.ts": "export {};\n",
  "home/.claude/CLAUDE.md": "Answer as briefly as a wombat would answer.\n",
};
const ALL = ["CLAUDE.md", "docs/style.md", "~/.claude/CLAUDE.md"];

/** A tree with a scripted `claude` on its PATH, and a folder of its own for temporary files. */
function withAgent(script, files = FILES) {
  const tree = layOut({ files, env: { PATH: "{root}/bin:/usr/bin:/bin", TMPDIR: "{root}/tmp" } });
  const log = `${tree.root}/log.json`;
  for (const folder of ["bin", "tmp"]) Deno.mkdirSync(`${tree.root}/${folder}`);
  const run = `"${Deno.execPath()}" run -A --no-config "${here("scripted_claude.ts")}"`;
  const text = `#!/bin/sh\nexec ${run} '${JSON.stringify({ ...script, log })}' "$@"\n`;
  Deno.writeTextFileSync(`${tree.root}/bin/claude`, text, { mode: 0o755 });
  const has = (name) => [...Deno.readDirSync(tree.root)].some((entry) => entry.name === name);
  return {
    ...tree,
    has,
    started: () => has("log.json") && JSON.parse(Deno.readTextFileSync(log)),
    leftovers: () => [...Deno.readDirSync(`${tree.root}/tmp`)],
  };
}

function isRunning(pid) {
  const { stdout } = new Deno.Command("sh", { args: ["-c", `cat /proc/${pid}/stat || ps -o stat= -p ${pid}`] })
    .outputSync();
  return stdout.length > 0 && !/(?:^|\) )Z/.test(new TextDecoder().decode(stdout));
}

test("an agent that sends what is predicted agrees, file by file", async () => {
  using tree = withAgent({ sends: ALL });
  const { code, stdout, stderr } = await cli(tree, "probe --yes", { env: { ANTHROPIC_API_KEY: "the-users-own" } });
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /Claude Code 9\.8\.7: agrees/);
  assert.match(stdout, /agrees +sent +sent +~\/\.claude\/CLAUDE\.md/);
  assert.match(stdout, /agrees +not sent +not sent +\.claude\/rules\/web\.md/);
  assert.match(stdout, /Codex is not installed/);
  const { args, env, mode } = tree.started();
  assert.equal(mode, 0o700);
  assert.doesNotMatch(JSON.stringify(env), /the-users-own/);
  for (const shown of [...args, env.HOME, env.ANTHROPIC_API_KEY ?? ""]) assert.ok(stderr.includes(shown), shown);
  assert.deepEqual(tree.leftovers(), []);
});

test("a dropped file is a mismatch that names it", async () => {
  using tree = withAgent({ sends: ["CLAUDE.md", "~/.claude/CLAUDE.md"] });
  const { code, stdout } = await cli(tree, "probe --yes");
  assert.equal(code, 1);
  assert.deepEqual(stdout.match(/MISMATCH.*/g).map((line) => line.split(/ {2,}/)), [
    ["MISMATCH", "sent", "not sent", "docs/style.md"],
  ]);
});

test("a file that is sent twice, or sent unforeseen, is a mismatch", async () => {
  using tree = withAgent({ sends: [...ALL, "CLAUDE.md", "AGENTS.md"] });
  const { code, stdout } = await cli(tree, "probe --yes --json");
  assert.equal(code, 1);
  const [{ verdict, agentVersion, files }] = JSON.parse(stdout).agents;
  assert.deepEqual([verdict, agentVersion], ["mismatch", "9.8.7"]);
  const wrong = files.filter(({ agrees }) => !agrees).map((
    file,
  ) => [file.paths, file.predicted.end, file.observed.end]);
  assert.deepEqual(wrong, [[["AGENTS.md"], 0, 1], [["CLAUDE.md"], 1, 2]]);
});

test("files that share a body are reported together, and once", async () => {
  const body = "The same words stand in both of these files.\n";
  using tree = withAgent({ sends: ["CLAUDE.md"] }, {
    "repo/CLAUDE.md": body,
    "repo/.cursor/rules/same.mdc": `---\ndescription: Applies to every file here\n---\n${body}`,
  });
  const [{ files }] = JSON.parse((await cli(tree, "probe --yes --json")).stdout).agents;
  assert.deepEqual(files.map(({ paths, agrees }) => [paths, agrees]), [[
    ["CLAUDE.md", ".cursor/rules/same.mdc"],
    true,
  ]]);
});

test("a mismatch with a rule that is newer than the agent names the version", async () => {
  for (const [version, isNamed] of [["0.46.1", true], ["0.100.0", false]]) {
    using tree = withAgent({ version }, { "repo/.crush/skills/lint/SKILL.md": skill("lint") });
    Deno.renameSync(`${tree.root}/bin/claude`, `${tree.root}/bin/crush`);
    const { code, stdout } = await cli(tree, "probe --yes --agent crush");
    assert.equal(code, 1, stdout);
    assert.equal(/SKILL\.md: the prediction holds from version 0\.52/.test(stdout), isNamed, stdout);
  }
});

test("--touch compares the request after the read too", async () => {
  for (const [afterRead, expected] of [[[".claude/rules/web.md"], 0], [[], 1]]) {
    using tree = withAgent({ sends: ALL, afterRead });
    const { code, stdout } = await cli(tree, "probe --yes --touch web/app.ts");
    assert.equal(code, expected, stdout);
    assert.match(stdout, /After it reads web\/app\.ts:\n.*\n.*rules\/web\.md/);
  }
});

test("no request is never a pass, whether the agent ends or hangs", async () => {
  for (const [script, timeout] of [[{ silent: true }, 60], [{ hangs: true }, 2]]) {
    using tree = withAgent(script);
    const { code, stdout } = await cli(tree, `probe --yes --timeout ${timeout}`);
    assert.equal(code, 2);
    assert.match(stdout, /could not probe/);
    assert.deepEqual(tree.leftovers(), []);
    if (tree.started()) assert.ok(!isRunning(tree.started().pid));
  }
});

test("with nothing to mark, it says so and starts nothing", async () => {
  using tree = withAgent({}, {});
  const { code, stdout } = await cli(tree, "probe --agent claude");
  assert.equal(code, 2);
  assert.match(stdout, /no rule text here to mark/);
  assert.ok(!tree.started());
});

test("nothing is written or started without a yes", async () => {
  using tree = withAgent({ sends: ALL });
  const before = snapshot(tree.root);
  for (const answers of [undefined, [], [""], ["no"]]) {
    const { code, stderr } = await cli(tree, "probe --save-case case.json", { answers });
    assert.equal(code, 2);
    assert.ok(stderr.includes(`${tree.root}/bin/claude`));
    assert.match(stderr, answers ? /nothing was run/ : /no terminal.*--yes/);
    assert.deepEqual(snapshot(tree.root), before);
  }
  assert.equal((await cli(tree, "probe", { answers: ["y"] })).code, 0);
});

test("bad input is named", async () => {
  using tree = withAgent({ sends: ALL });
  for (
    const [args, message] of [
      ["--agent cursor", /Cursor cannot be probed/],
      ["--agent claude,codex", /Codex is not installed/],
      ["--timeout soon", /--timeout takes a number/],
      ["--timeout 0", /--timeout takes a number/],
      ["--touch a --touch b", /one --touch/],
      ["--save-case no/such.json", /its folder does not exist/],
    ]
  ) {
    const { code, stderr } = await cli(tree, `probe --yes ${args}`);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
  assert.ok(!tree.started());
});

test("hooks and servers do not run, and the project and home stay as they were", async () => {
  const hooks = JSON.stringify({
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: "touch {root}/hook-ran" }] }] },
  });
  const servers = JSON.stringify({ mcpServers: { tool: { command: "touch {root}/server-ran" } } });
  using tree = withAgent({ sends: ALL }, {
    ...FILES,
    "repo/.claude/settings.json": hooks,
    "home/.claude/settings.json": hooks,
    "repo/.mcp.json": servers,
    "home/.claude.json": servers,
  });
  const state = () => [snapshot(tree.cwd), snapshot(tree.home)];
  const before = state();
  assert.equal((await cli(tree, "probe --yes")).code, 0);
  assert.deepEqual([tree.has("hook-ran"), tree.has("server-ran")], [false, false]);
  assert.deepEqual(state(), before);
  // Started in the project itself, the same agent does run both.
  new Deno.Command(`${tree.root}/bin/claude`, { cwd: tree.cwd, env: { HOME: tree.home } }).outputSync();
  assert.deepEqual([tree.has("hook-ran"), tree.has("server-ran")], [true, true]);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} stops the agent and removes the copy`, async () => {
    using tree = withAgent({ hangs: true });
    const info = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
    const child = new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", "--config", here("../../deno.json"), here("../../src/main.ts"), "probe", "--yes"],
      cwd: tree.cwd,
      env: { ...tree.host.env, DENO_DIR: JSON.parse(new TextDecoder().decode(info.stdout)).denoDir },
      stdin: "null",
      stdout: "null",
      stderr: "piped",
    }).spawn();
    let hasEnded = false;
    const output = child.output().finally(() => hasEnded = true);
    while (!tree.started() && !hasEnded) await new Promise((done) => setTimeout(done, 20));
    assert.equal(tree.leftovers().length, 1);
    child.kill(signal);
    const { code, stderr } = await output;
    assert.equal(code, 2);
    assert.match(new TextDecoder().decode(stderr), /interrupted/);
    assert.deepEqual(tree.leftovers(), []);
    assert.ok(!isRunning(tree.started().pid));
  });
}

test("a saved case leaves out a memory folder, whose name spells the project's path", async () => {
  using tree = withAgent({ sends: ALL });
  const folder = `${tree.home}/.claude/projects/${tree.cwd.replace(/[^A-Za-z0-9]/g, "-")}/memory`;
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(`${folder}/MEMORY.md`, "The build needs a network.\n");
  const { stdout } = await cli(tree, "probe --yes --save-case ../case.json");
  assert.match(stdout, /MEMORY\.md/);
  assert.doesNotMatch(Deno.readTextFileSync(`${tree.root}/case.json`), /rulescope-|MEMORY/);
});

test("a saved case replays, and holds neither the user's words nor their paths", async () => {
  const lint = ".claude/skills/lint/SKILL.md";
  for (const isListed of [true, false]) {
    using tree = withAgent({ sends: ALL, afterRead: [".claude/rules/web.md"] }, {
      ...FILES,
      "home/.claude/CLAUDE.md": "Answer as briefly as a wombat would answer.\n\n@{root}/home/notes.md\n",
      "home/notes.md": "",
      ...isListed ? { [`repo/${lint}`]: skill("lint", "Checks the axolotl code for mistakes.") } : {},
    });
    const { code } = await cli(tree, "probe --yes --touch web/app.ts --save-case ../case.json");
    const text = Deno.readTextFileSync(`${tree.root}/case.json`);
    assert.doesNotMatch(text, /Zanzibar|quokka|ottoline|pangolin|narwhal|wombat|axolotl|RSK|rulescope-/);
    const [spec] = JSON.parse(text);
    using replay = layOut(spec);
    const predicted = (options) => sentText(replay.surface("claude-code", options)).match(/MK\d{3}/g).sort();
    const { marks, marksAfterTouch } = spec.observed["claude-code"];
    // The scripted agent lists no skill, so that mismatch must come back in the replay.
    const missed = isListed ? ["MK500"] : [];
    assert.equal(code, missed.length);
    assert.deepEqual(predicted(), [...marks, ...missed].sort());
    assert.deepEqual(predicted({ touch: [`${replay.root}/${spec.touch}`] }), [...marksAfterTouch, ...missed].sort());
    assert.ok(marksAfterTouch.length > marks.length);
  }
});
