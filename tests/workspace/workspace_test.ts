import assert from "node:assert/strict";
import * as fc from "fast-check";
import { UserError } from "../../src/model/user_error.ts";
import { disk } from "../../src/workspace/disk.ts";
import { Overlay } from "../../src/workspace/overlay.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { simulate } from "../support/simulate.ts";
import { layOut } from "../support/tree.ts";

const posixOnly = { ignore: Deno.build.os === "windows" };
const filesOf = (paths) => Object.fromEntries(paths.map((path) => [path, "text"]));

Deno.test("links resolve as the system resolves them", { ignore: Deno.build.os !== "linux" }, async () => {
  const route = fc.array(fc.constantFrom("d", "e", "f", "l", "m", "..", "."), { minLength: 1, maxLength: 3 });
  const target = fc.tuple(fc.constantFrom("", "", "{root}/repo/"), route).map(([top, parts]) => top + parts.join("/"));
  const links = fc.record({ "repo/l": target, "repo/m": target, "repo/d/l": target, "repo/d/e/m": target });
  await fc.assert(
    fc.property(links, (links) => {
      using tree = layOut({ files: filesOf(["repo/f", "repo/d/f", "repo/d/e/f"]), links });
      const workspace = new Workspace(disk);
      for (
        const path of Object.keys(links).flatMap((link) =>
          ["", "/f", "/l", "/e/m"].map((end) => `${tree.root}/${link}${end}`)
        )
      ) {
        let expected;
        try {
          expected = Deno.realPathSync(path);
        } catch { /* It leads nowhere. */ }
        assert.equal(workspace.exists(path) ? workspace.realPath(path) : undefined, expected, path);
      }
    }),
    { seed: 2, numRuns: 150 },
  );
});

Deno.test("letter case counts on Linux only", () => {
  for (const os of ["linux", "darwin", "windows"]) {
    const { place, cwd } = simulate(os, { files: { "repo/agents.md": "x" } });
    assert.equal(place().workspace.read(`${cwd}/AGENTS.md`).realPath, os === "linux" ? undefined : `${cwd}/agents.md`);
  }
});

Deno.test("an overlong path, and a drive outside Windows, lead nowhere", () => {
  const { workspace } = simulate("linux", { files: { "repo/C:/a.md": "x" }, links: { "repo/l": "C:/a.md" } }).place();
  assert.equal(workspace.stat("/a".repeat(200_000)).type, "missing");
  assert.equal(workspace.stat("C:/").type, "missing");
  assert.equal(workspace.realPath("/sim/repo/l"), "/sim/repo/C:/a.md");
});

Deno.test("an overlay adds, links and removes without touching the disk", () => {
  using tree = layOut({ files: filesOf(["repo/old.md", "repo/kept.md"]) });
  const workspace = new Workspace(
    new Overlay(disk, [
      [`${tree.cwd}/old.md`, { type: "absent" }],
      [`${tree.cwd}/a/b/new.md`, { type: "file", bytes: new TextEncoder().encode("new") }],
      [`${tree.cwd}/link.md`, { type: "link", target: "a/b/new.md" }],
    ]),
  );
  assert.deepEqual(workspace.list(tree.cwd).map(({ name }) => name), [".git", "a", "kept.md", "link.md"]);
  assert.equal(workspace.read(`${tree.cwd}/link.md`).text, "new");
  assert.equal(disk.typeOf(`${tree.cwd}/old.md`), "file");
});

Deno.test("unusable options are named in the error", () => {
  const { place } = simulate("linux", { files: { "repo/sub/f": "" }, links: { "repo/gone": "nothing" } });
  for (
    const [options, message] of [
      [{ path: "nope" }, "the path nope does not exist"],
      [{ home: "sub/f" }, "--home sub/f is not a folder"],
      [{ systemRoot: "gone" }, "--system-root gone is a link with no target"],
      [{ root: "sub" }, "--root sub does not contain the start directory /sim/repo"],
      [{ touch: ["sub"] }, "--touch sub is a folder; name a file in it"],
    ]
  ) assert.throws(() => place(options), new UserError(message));
  assert.equal(place({ path: "sub" }).projectRoot, "/sim/repo");
  assert.equal(place({ path: "sub", root: "sub" }).projectRoot, "/sim/repo/sub");
});

Deno.test("--home drops the variables that describe the real home", () => {
  const { place } = simulate("linux", { files: { "other/f": "" }, env: { XDG_CONFIG_HOME: "{root}/home/.config" } });
  assert.equal(place().env.XDG_CONFIG_HOME, "/sim/home/.config");
  assert.equal(place({ home: "../other" }).env.XDG_CONFIG_HOME, undefined);
});

Deno.test("--no-home hides user config wherever the project lies", () => {
  const userFiles = [".claude/CLAUDE.md", ".config/opencode/AGENTS.md"];
  for (const cwd of ["repo", "home", "home/work/repo", "home/.config/nvim"]) {
    const files = filesOf([`${cwd}/AGENTS.md`, ...userFiles.map((file) => `home/${file}`)]);
    const { workspace, home } = simulate("linux", { cwd, git: [cwd], files }).place({ home: false });
    assert.ok(workspace.isFile(`/sim/${cwd}/AGENTS.md`), cwd);
    for (const file of userFiles) assert.ok(!workspace.exists(`${home}/${file}`), `${cwd} ${file}`);
  }
});

Deno.test("FIFOs, devices and huge files are refused", posixOnly, () => {
  using tree = layOut({ files: { "repo/huge.md": "" }, links: { "repo/device.md": "/dev/null" } });
  assert.ok(new Deno.Command("mkfifo", { args: [`${tree.cwd}/fifo.md`] }).outputSync().success);
  Deno.truncateSync(`${tree.cwd}/huge.md`, 2 ** 32);
  const { workspace } = tree.place();
  for (const name of ["fifo", "device"]) assert.equal(workspace.read(`${tree.cwd}/${name}.md`).problem, "special");
  for (const as of ["text", "config"]) {
    assert.deepEqual(workspace.read(`${tree.cwd}/huge.md`, { as }), { problem: "too-large", size: 2 ** 32 });
  }
});

Deno.test("a file is read once under all its names", posixOnly, () => {
  using tree = layOut({ files: { "repo/a.md": "x" }, links: { "repo/b.md": "a.md" } });
  let reads = 0;
  const workspace = new Workspace({ ...disk, read: (path, limit) => (reads++, disk.read(path, limit)) });
  for (const name of ["a", "b", "a"]) assert.equal(workspace.read(`${tree.cwd}/${name}.md`).text, "x");
  assert.equal(reads, 1);
});

Deno.test("UTF-16 is recognised, and a UTF-8 byte order mark is kept", () => {
  const encodings = [[0xff, 0xfe, 65, 0], [0xfe, 0xff, 0, 65], [65, 0, 66, 0], [0, 65, 0, 66], [0xef, 0xbb, 0xbf, 65]];
  const files = encodings.map((bytes) =>
    simulate("linux", { files: { "repo/a.md": new Uint8Array(bytes) } }).place().workspace.read("/sim/repo/a.md")
  );
  assert.deepEqual(files.map((file) => file.isUtf16), [true, true, true, true, false]);
  assert.equal(files[4].text, "\uFEFFA");
});

const STORES = [
  [".claude", "CLAUDE_CONFIG_DIR", ".credentials.json history.jsonl projects/p/s.jsonl"],
  [".cline/data", "CLINE_DATA_DIR", "settings/providers.json secrets.json"],
  [".codex", "CODEX_HOME", "auth.json .env shell_snapshots/a.sh state.sqlite state.sqlite-wal sessions/1/a.jsonl"],
  [".continue", "CONTINUE_GLOBAL_DIR", "auth.json .env"],
  [".copilot", "COPILOT_HOME", "mcp-oauth-config/a mcp-secrets/a session-state/1/plan.md session-store.db logs/a.log"],
  [".local/share/crush", "CRUSH_GLOBAL_DATA", "crush.json crush.db"],
  [".local/share", "XDG_DATA_HOME", "crush/crush.json opencode/auth.json opencode/mcp-auth.json opencode/opencode.db"],
  [".pi/agent", "PI_CODING_AGENT_DIR", "auth.json mcp-auth.json oauth.json models.json"],
  [".qwen", "QWEN_HOME", "mcp-oauth-tokens-v2.json extension-secrets-v1.json account.json"],
  [".gemini", "", "oauth_creds.json gemini-credentials.json google_accounts.json mcp-oauth-tokens.json"],
  [".gemini", "", "a2a-oauth-tokens.json application_default_credentials.json extensions/e/.env"],
  [".ssh", "", "config notes.md"],
];

Deno.test("credential stores stay closed, also through a link and in a moved folder", () => {
  for (const [folder, variable, names] of STORES) {
    const layouts = [[`home/${folder}`, {}], ["moved", { links: { [`home/${folder}`]: "{root}/moved" } }]];
    if (variable) layouts.push(["moved", { env: { [variable]: "{root}/moved" } }]);
    for (const [at, spec] of layouts) {
      for (const file of names.split(" ").map((name) => `/sim/${at}/${name}`)) {
        const links = { ...spec.links, "repo/AGENTS.md": file };
        const { workspace } = simulate("linux", { ...spec, files: filesOf([file]), links }).place();
        assert.equal(workspace.read(file, { as: "config" }).problem, "credentials", file);
        assert.equal(workspace.read("/sim/repo/AGENTS.md").problem, "credentials", file);
      }
    }
  }
});

Deno.test("config that can hold tokens is parsed but never quoted, and a key is known by its text", () => {
  const files = { "moved/config.toml": "a = 1", "repo/a.md": "-----BEGIN OPENSSH PRIVATE KEY-----" };
  const { workspace } = simulate("linux", { files, env: { CODEX_HOME: "{root}/moved" } }).place();
  assert.equal(workspace.read("/sim/moved/config.toml", { as: "config" }).text, "a = 1");
  for (const file of Object.keys(files)) assert.equal(workspace.read(`/sim/${file}`).problem, "credentials");
});

Deno.test("ordinary rules are not refused for their names", () => {
  const paths = [
    "repo/.docker/AGENTS.md",
    "repo/.claude/rules/.environment.md",
    "repo/session-state/.cursorrules",
    "repo/.claude/skills/session-state/SKILL.md",
    "home/.claude/skills/mcp-secrets/SKILL.md",
  ];
  const { workspace } = simulate("linux", { files: filesOf(paths) }).place();
  for (const path of paths) assert.equal(workspace.read(`/sim/${path}`).text, "text", path);
});

Deno.test("a project leads out only to Markdown", () => {
  const links = { "repo/a.md": "../out.txt", "repo/b.md": "../out.md", "home/c.md": "../out.txt", alias: "repo" };
  const { workspace } = simulate("linux", { files: filesOf(["out.txt", "out.md", "repo/in.md"]), links }).place();
  assert.equal(workspace.read("/sim/repo/a.md").problem, "outside");
  assert.equal(workspace.read("/sim/out.txt", { namedBy: "/sim/alias/in.md" }).problem, "outside");
  for (const path of ["repo/b.md", "home/c.md"]) assert.equal(workspace.read(`/sim/${path}`).text, "text");
});
