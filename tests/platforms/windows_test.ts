import assert from "node:assert/strict";
import { findProgram } from "../../src/workspace/programs.ts";
import { cli, cliJson } from "../support/cli.ts";
import { simulate } from "../support/simulate.ts";
import { sentText, skill } from "../support/tree.ts";

const windows = (files, spec = {}) => simulate("windows", { files, ...spec });
const json = JSON.stringify;
const SCOPED = "---\npaths:\n  - src/**\n---\nUse types.\n";

Deno.test("windows: PATH, --home and --touch take any native spelling", async () => {
  const tree = windows({
    "repo/pkg/.claude/rules/ts.md": SCOPED,
    "repo/pkg/src/a.ts": "",
    "D:/me/.claude/CLAUDE.md": "Be brief.\n",
  });
  for (
    const [path, home, touch] of [
      ["C:\\sim\\repo\\pkg", "D:\\me", "src\\a.ts"],
      ["c:\\SIM\\Repo\\PKG\\", "d:\\ME\\", "c:\\sim\\REPO\\pkg\\src\\a.ts"],
      [".\\pkg", "d:/me", ".\\src\\new.ts"],
      ["\\\\?\\C:\\sim\\repo\\pkg", "\\\\?\\D:\\me", "..\\pkg\\src\\a.ts"],
      ["\\sim\\repo\\pkg", "D:\\me", "\\sim\\repo\\pkg\\src\\a.ts"],
      ["pkg", "D:\\me", "C:\\sim\\repo\\PKG\\src\\a.ts"],
    ]
  ) {
    const { stdout, stderr } = await cli(tree, ["show", path, "-a", "claude", "--home", home, "--touch", touch]);
    assert.match(stdout, /Be brief[^]*Use types/, `${path} ${touch} ${stderr}`);
  }
  assert.doesNotMatch((await cli(tree, "show pkg -a claude")).stdout, /Be brief|Use types/);
  assert.match((await cli(tree, "audit E:\\gone")).stderr, /E:\\gone does not exist/);
});

Deno.test("windows: USERPROFILE is the home, whatever a Unix shell has put in HOME", () => {
  const files = { "D:/Users/me/.codex/AGENTS.md": "Be brief.\n" };
  const tree = windows(files, { env: { USERPROFILE: "d:\\users\\ME", HOME: "/c/other" } });
  assert.equal(tree.place().home, "D:/Users/me");
  assert.match(sentText(tree.surface("codex")), /Be brief/);
});

Deno.test("windows: imports resolve by drive and by backslash", () => {
  const files = { "repo/docs/a.md": "Imported.\n" };
  for (
    const [agent, name, spec] of [
      ["claude-code", "CLAUDE.md", "C:/sim/repo/docs/a.md"],
      ["claude-code", "CLAUDE.md", "c:/sim/repo/docs/a.md"],
      ["gemini", "GEMINI.md", ".\\docs\\a.md"],
      ["gemini", "GEMINI.md", "c:\\sim\\repo\\docs\\a.md"],
      ["qwen", "QWEN.md", "docs\\a.md"],
    ]
  ) {
    const tree = windows({ ...files, [`repo/${name}`]: `See @${spec}\r\n` });
    assert.match(sentText(tree.surface(agent)), /Imported/, `${agent} ${spec} ${tree.fates(agent)}`);
  }
  const configs = {
    opencode: { "repo/opencode.json": json({ instructions: ["docs\\*.md"] }) },
    aider: { "repo/.aider.conf.yml": "read: c:\\sim\\repo\\docs\\a.md\r\n" },
    crush: { "repo/crush.json": json({ options: { context_paths: ["docs\\a.md"] } }) },
  };
  for (const [agent, config] of Object.entries(configs)) {
    assert.match(sentText(windows({ ...files, ...config }).surface(agent)), /Imported/, agent);
  }
});

Deno.test("windows: a trust record is found under its native key, and only under the project's", () => {
  const NATIVE = "C:\\sim\\repo", ANY = [NATIVE, "c:\\SIM\\repo", "\\\\?\\C:\\sim\\repo", "C:/sim/repo"];
  const refuses = (key) => json({ [key]: "DO_NOT_TRUST" });
  const cases = [
    ["codex", "AGENTS.md", ".codex/config.toml", (key) => `[projects.'${key}']\ntrust_level = "untrusted"\n`, ANY],
    ["gemini", "GEMINI.md", ".gemini/trustedFolders.json", refuses, ANY],
    ["qwen", "QWEN.md", ".qwen/trustedFolders.json", refuses, ANY],
    ["pi", ".pi/skills/a/SKILL.md", ".pi/agent/trust.json", (key) => json({ [key]: false }), [NATIVE]],
  ];
  for (const [agent, file, record, text, keys] of cases) {
    const isRefused = (key) =>
      windows({
        [`repo/${file}`]: skill("a"),
        [`home/${record}`]: text(key),
        "home/.qwen/settings.json": json({ security: { folderTrust: { enabled: true } } }),
      }).fates(agent).includes(`repo/${file} never untrusted`);
    for (const key of keys) assert.ok(isRefused(key), `${agent} ${key}`);
    assert.ok(!isRefused("D:\\sim\\repo"), agent);
  }
});

Deno.test("windows: state files are keyed by native paths", () => {
  const servers = { mcpServers: { db: { command: "db" } } };
  const claude = (key) =>
    windows({ "home/.claude.json": json({ projects: { [key]: servers } }) }).surface("claude-code").items.length;
  assert.deepEqual(["C:\\sim\\repo", "C:/sim/repo", "D:\\sim\\repo"].map(claude), [1, 1, 0]);
  const copilot = (key) =>
    windows({ "repo/.mcp.json": json(servers), "home/.copilot/config.json": json({ trustedFolders: [key] }) })
      .fates("copilot").includes("repo/.mcp.json never untrusted");
  assert.deepEqual(["c:\\SIM", "D:\\sim"].map(copilot), [false, true]);
});

Deno.test("windows: a program needs an ending from PATHEXT", () => {
  const { host } = windows({
    "D:/my bin/codex.cmd": "",
    "D:/my bin/codex": "",
    "D:/my bin/pi": "",
    "D:/my bin/amp.ps1": "",
  });
  const find = (name, PATHEXT) => findProgram({ ...host, env: { PATH: 'C:\\none;;"d:\\my bin\\"', PATHEXT } }, [name]);
  assert.equal(find("codex"), "D:/my bin/codex.cmd");
  assert.deepEqual([find("amp"), find("amp", ".EXE;.PS1")], [undefined, "D:/my bin/amp.ps1"]);
  // npm puts a shell script with no ending beside each wrapper, and Windows cannot start that.
  assert.deepEqual([find("pi", ".EXE;"), find("codex", ";.CMD")], [undefined, "D:/my bin/codex.cmd"]);
});

Deno.test("windows: a project on another drive than the home is reported with forward slashes", async () => {
  const tree = windows({
    "D:/work/app/.git/HEAD": "",
    "D:/work/app/AGENTS.md": "Use tabs.\r\n",
    "D:/work/app/.agents/skills/a/SKILL.md": skill("a"),
    "D:/work/app/pkg/CLAUDE.md": "@docs/gone.md\r\n",
    "D:/work/app/.claude/rules/ts.md": SCOPED,
    "home/.claude/CLAUDE.md": "Be brief.\r\n",
  });
  const ROOT = "d:\\work\\app";
  const expected = [
    [["list", "-p", ROOT, "-a", "claude"], /~\/\.claude\/CLAUDE\.md/],
    [["why", "D:\\work\\app\\.claude\\rules\\ts.md", ROOT], /\.claude\/rules\/ts\.md/],
    [["why", "~\\.claude\\CLAUDE.md", ROOT], /~\/\.claude\/CLAUDE\.md/],
    [["audit", ROOT], /pkg\/CLAUDE\.md/],
    [["diff", ROOT, "--a", "claude", "--b", "codex"], /\.claude\/rules\/ts\.md/],
    [["sync", ROOT], /\.claude\/skills\/a/],
  ];
  for (const [args, path] of expected) {
    for (const format of [[], ["--json"]]) {
      const { code, stdout, stderr } = await cli(tree, [...args, ...format]);
      assert.equal(code, 0, stderr);
      assert.match(stdout, path);
      assert.doesNotMatch(stdout, /\\\\?(?:\.claude|rules|work|CLAUDE|AGENTS)|\.\.\/[CD]:/);
    }
  }
  const { findings } = await cliJson(tree, ["audit", ROOT]);
  assert.ok(findings.some(({ check, path }) => check === "broken_import" && path === "pkg/CLAUDE.md"));
});

Deno.test("windows: --redact hides the home in either spelling", async () => {
  const tree = windows(
    { "repo/AGENTS.md": "See D:\\Users\\ada\\a.md and D:/Users/ada/b.md.\n", "D:/Users/ada/x": "" },
    {
      env: { USERPROFILE: "D:\\Users\\ada", HOME: "" },
    },
  );
  const { stdout } = await cli(tree, "show -a codex --redact");
  assert.match(stdout, /a\.md/);
  assert.doesNotMatch(stdout, /ada/);
});
