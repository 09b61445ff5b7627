import assert from "node:assert/strict";
import { resolve } from "node:path";
import { isolatedCommand } from "../../scripts/launcher.ts";
import { plantedSecrets, SECRET, STORES } from "../support/planted_secrets.ts";
import { layOut } from "../support/tree.ts";

const EXECUTABLE = Deno.env.get("RULESCOPE_EXECUTABLE");
const STRACE = (Deno.env.get("PATH") ?? "").split(":").map((folder) => resolve(folder, "strace")).find((path) => {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
});

const COMMAND_LINES = [
  "list --all --detail",
  "diff --all",
  "audit --all",
  "sync --all",
  "show --agent claude-code",
  "why AGENTS.md --all",
];
const OPENS = /^(?:open|openat2?)\(/;
const FOR_WRITING = /O_(?:WRONLY|RDWR|CREAT|TRUNC|APPEND)/;
/** Before rulescope starts, Deno 1's runtime tries its own cache. That fails in a home without Deno's cache folder. */
const RUNTIME_CACHE = /\/\.cache\/deno\/node_analysis_cache_v1"/;
const CHANGES =
  /^(?:creat|mkdir|mknod|rmdir|unlink|rename|link|symlink|f?chmod|[fl]?chown|f?truncate|f?utime|[fl]?setxattr)\w*\(/;

/** Runs the executable, and returns its output and its system calls. A descriptor is followed by its real path. */
async function trace(tree, line) {
  const log = `${tree.root}/trace.log`;
  const args = ["-f", "-qq", "-y", "-o", log, "-e", "trace=%file,%process,%network", resolve(EXECUTABLE)];
  const options = { cwd: tree.cwd, env: { PATH: `${tree.root}/bin` } };
  const output = await isolatedCommand({ program: STRACE, args }, line.split(" "), tree.home, options).output();
  const text = new TextDecoder().decode(output.stdout) + new TextDecoder().decode(output.stderr);
  assert.equal(output.code, 0, text);
  return { text, calls: Deno.readTextFileSync(log).split("\n").map((call) => call.replace(/^\d+\s+/, "")) };
}

for (const line of COMMAND_LINES) {
  Deno.test(`trace: ${line} opens no credential store, writes nothing and starts nothing`, {
    ignore: !EXECUTABLE || !STRACE,
  }, async () => {
    const { files, links } = plantedSecrets();
    // An installed agent is to be found on `PATH`, and not run.
    using tree = layOut({ files: { ...files, "bin/claude": "#!/bin/sh\n" }, links });
    Deno.chmodSync(`${tree.root}/bin/claude`, 0o755);
    const { text, calls } = await trace(tree, line);
    const matching = (pattern) => calls.filter((call) => pattern.test(call) && !RUNTIME_CACHE.test(call));
    const opensOf = (path) => calls.filter((call) => call.includes(`<${tree.root}/${path}>`));

    assert.notDeepEqual(opensOf("home/.claude/settings.json"), [], "the trace shows what is opened");
    assert.deepEqual([...STORES, "home/token.txt"].flatMap(opensOf), []);
    assert.deepEqual(matching(OPENS).filter((call) => FOR_WRITING.test(call)), []);
    assert.throws(() => Deno.statSync(`${tree.home}/.cache`), Deno.errors.NotFound);
    assert.deepEqual(matching(CHANGES), []);
    assert.equal(matching(/^execve(?:at)?\(/).length, 1, "only the executable itself is started");
    assert.deepEqual(matching(/^(?:v?fork|clone3?)\(/).filter((call) => !call.includes("CLONE_THREAD")), []);
    assert.deepEqual(matching(/^(?:socket|connect|bind)\(/), []);
    assert.doesNotMatch(text, SECRET);
  });
}
