import assert from "node:assert/strict";
import { disk } from "../../src/workspace/disk.ts";
import { checkoutOf } from "../../src/workspace/git/checkout.ts";
import { removalsOf } from "../../src/workspace/git/history.ts";
import { lastChange, UNCOMMITTED } from "../../src/workspace/git/last_change.ts";
import { gitRunner } from "../../src/workspace/git/runner.ts";
import { gitTree } from "../support/git.ts";
import { simulate } from "../support/simulate.ts";

const POSIX = { ignore: Deno.build.os === "windows" };
const PROSE = Array.from({ length: 20 }, (_, line) => `Line ${line} of a text.\n`).join("");

/** A script that leaves a file behind when it runs. */
function tripwire(tree, path = `${tree.root}/tripwire`) {
  Deno.writeTextFileSync(path, `#!/bin/sh\necho "$@" >> ${tree.root}/ran\n`, { mode: 0o755 });
  const hasRun = () => disk.typeOf(`${tree.root}/ran`) !== undefined;
  return { path, hasRun };
}

function askEverything(tree) {
  const place = tree.place();
  return [
    checkoutOf(place).status(`${tree.cwd}/b.md`),
    removalsOf(place, [`${tree.cwd}/a.md`])?.size,
    lastChange(place, `${tree.cwd}/b.md`, { line: 1, endLine: 1 }),
    place.git.run("log", ["-p"]).ok,
    place.git.run("cat-file", ["--batch"], { input: "HEAD:b.md\n" }).ok,
  ];
}

/** Each setting, and a plain git command that runs the program which it names. */
const HOSTILE_SETTINGS = {
  "core.fsmonitor": "ls-files",
  "filter.x.clean": "blame b.md",
  "diff.x.textconv": "blame HEAD b.md",
  "diff.x.command": "log -p --ext-diff",
  "diff.external": "log -p --ext-diff",
  "gpg.program": "log",
};

for (const [setting, plain] of Object.entries(HOSTILE_SETTINGS)) {
  Deno.test(`git: runs no program that ${setting} names`, POSIX, () => {
    using tree = gitTree();
    const wire = tripwire(tree);
    tree.commit({ "a.md": PROSE, ".gitattributes": "*.md filter=x diff=x\n" }, 1_500_000_000);
    tree.commit({ "a.md": null, "b.md": `${PROSE}More.\n` });
    const signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----\n\n";
    tree.write({ "../signed": tree.git("cat-file commit HEAD").replace("\n\n", signature), "b.md": `${PROSE}New.\n` });
    tree.git(`update-ref HEAD ${tree.git("hash-object -w -t commit ../signed").trim()}`);
    const always = { "log.showSignature": "true", "format.pretty": "%G?", "core.pager": wire.path };
    for (const entry of Object.entries({ ...always, "alias.log": `!${wire.path}`, [setting]: wire.path })) {
      tree.git(["config", ...entry]);
    }

    assert.deepEqual(askEverything(tree), ["tracked", 1, 1_500_000_000, true, true]);
    assert.equal(wire.hasRun(), false);
    try {
      tree.git(plain);
    } catch { /* It may fail once the program has run. */ }
    assert.equal(wire.hasRun(), true, "plain git runs it");
  });
}

Deno.test("git: a partial clone fetches nothing", POSIX, () => {
  using tree = gitTree();
  const wire = tripwire(tree);
  tree.commit({ "a.md": PROSE });
  tree.commit({ "a.md": null, "b.md": `${PROSE}More.\n` });
  const blob = tree.git("rev-parse HEAD:b.md").trim();
  tree.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  const remote = { "remote.origin.url": `ext::${wire.path}`, "remote.origin.promisor": "true" };
  for (const entry of Object.entries({ ...remote, "protocol.ext.allow": "always" })) tree.git(["config", ...entry]);

  assert.deepEqual(askEverything(tree).slice(0, 3), ["tracked", 1, undefined]);
  assert.equal(wire.hasRun(), false);
  assert.throws(() => tree.git("cat-file -p HEAD:b.md"));
  assert.equal(wire.hasRun(), true, "plain git fetches");
});

Deno.test("git: one in the repository or on a relative PATH is not run", POSIX, () => {
  using tree = gitTree({ files: { "repo/bin/.keep": "" } });
  const wire = tripwire(tree, `${tree.cwd}/bin/git`);
  const result = gitRunner(disk, { PATH: `bin:.:${tree.cwd}/bin` })(tree.cwd, "ls-files", []);
  assert.deepEqual([result, wire.hasRun()], [{ ok: false, problem: "unavailable" }, false]);
});

Deno.test("git: one that hangs is stopped, and is not asked again", POSIX, () => {
  using tree = gitTree();
  new Deno.Command("mkfifo", { args: [`${tree.cwd}/.git/index`] }).outputSync();
  const { git } = tree.place();
  assert.deepEqual(git.run("ls-files", [], { timeoutMs: 100 }), { ok: false, problem: "timeout" });
  assert.equal(git.tracked, undefined);
});

Deno.test("git: the status of a path agrees with git, whether or not the path exists", () => {
  using tree = gitTree({
    files: {
      "home/.gitconfig": "[include]\n  path = more.conf\n",
      "home/more.conf": '[core]\n\texcludesFile = "~/ignores" # mine\n',
      "home/ignores": ".claude/\n*.mine\n",
    },
  });
  tree.commit({ "kept.log": "", "out/kept.md": "" });
  tree.write({
    ".gitignore": "*.log\nout/\n!out/back.md\n!/.claude/\n.cursor/*\n!.cursor/rules\n",
    "app/.gitignore": "!debug.log\n/local.md\n",
    ".git/info/exclude": "notes.md\n",
  });
  const checkout = checkoutOf(tree.place());
  const expected = {
    tracked: ["kept.log", "out/kept.md"],
    untracked: ["new.md", "app/debug.log", "app/x/local.md", ".claude/a/b.md", ".cursor/rules/a.mdc"],
    ignored: ["a.log", "out/back.md", "app/local.md", "notes.md", ".claude/a.mine", "app/.claude/a.md", ".cursor/x/y"],
  };
  for (const [status, names] of Object.entries(expected)) {
    for (const name of names) assert.equal(checkout.status(`${tree.cwd}/${name}`), status, name);
  }
  const byGit = tree.git(["check-ignore", ...Object.values(expected).flat()]);
  assert.deepEqual(byGit.trim().split("\n"), expected.ignored);
  assert.equal(checkout.status(`${tree.home}/ignores`), "outside");
  assert.equal(checkoutOf(tree.place({ home: false })).isIgnored(`${tree.cwd}/a.mine`), false);
});

Deno.test("git: a linked worktree has its own index and the excludes of its main checkout", () => {
  using tree = gitTree();
  tree.commit({ "a.md": "", ".git/info/exclude": "notes.md\n" });
  tree.git("worktree add -q ../other");
  const checkout = checkoutOf(tree.place({ path: "../other" }));
  assert.deepEqual(["a.md", "notes.md"].map((name) => checkout.status(`${tree.root}/other/${name}`)), [
    "tracked",
    "ignored",
  ]);
});

Deno.test("git: without it, ignore files, submodules and links are still known", () => {
  const tree = simulate("linux", {
    files: { "repo/.gitignore": "out/\n", "repo/.gitmodules": "\tpath = lib\n", "repo/out/a": "", "repo/x/.git": "" },
    links: { "repo/link": "out" },
  });
  const place = tree.place(), checkout = checkoutOf(place);
  assert.deepEqual(
    ["link", "link/a", "lib/a", "x/a"].map((name) => checkout.status(`${tree.cwd}/${name}`)),
    ["untracked", "ignored", "submodule", "submodule"],
  );
  assert.equal(checkout.knowsIndex, false);
  assert.equal(removalsOf(place, [`${tree.cwd}/a`]), undefined);
  assert.equal(lastChange(place, `${tree.cwd}/.gitignore`), undefined);
});

Deno.test("git: history follows a file through renames, and a folder by its files", () => {
  using tree = gitTree();
  tree.commit({ "a.md": PROSE, "gone.md": "Gone.\n", "lib/x.ts": "x\n", "lib/y.ts": "y\n" });
  tree.commit({ "a.md": null, "b.md": PROSE, "gone.md": null, "lib": null, "src/x.ts": "x\n", "src/y.ts": "y\n" });
  const commit = tree.git("rev-parse HEAD").trim();
  tree.commit({ "b.md": null, "docs/c d.md": PROSE });
  const at = (name) => `${tree.cwd}/${name}`;
  assert.deepEqual(
    removalsOf(tree.place(), ["a.md", "gone.md", "lib", "never.md", "*.md"].map(at)),
    new Map([
      [at("a.md"), { commit, movedTo: at("docs/c d.md") }],
      [at("gone.md"), { commit, age: 2 }],
      [at("lib"), { commit, movedTo: at("src") }],
    ]),
  );
});

Deno.test("git: the last change of a file and of its lines, as they are numbered now", () => {
  using tree = gitTree();
  tree.commit({ "a.md": "one\ntwo\nthree\n" }, 1_500_000_000);
  tree.commit({ "a.md": "one\n2\nthree\n" }, 1_600_000_000);
  const change = (name, line, endLine = line) =>
    lastChange(tree.place(), `${tree.cwd}/${name}`, line && { line, endLine });
  assert.equal(change("a.md"), 1_600_000_000);
  tree.write({ "a.md": "zero\r\none\r\n2\r\nthree\r\n", "new.md": "new\n" });
  assert.deepEqual(
    [change("a.md"), change("a.md", 1), change("a.md", 2), change("a.md", 2, 4), change("new.md")],
    [UNCOMMITTED, UNCOMMITTED, 1_500_000_000, 1_600_000_000, undefined],
  );
});
