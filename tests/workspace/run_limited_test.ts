import assert from "node:assert/strict";
import { keepRunner, runLimited } from "../../src/workspace/git/run_limited.ts";

function echo(folder, input) {
  const args = ["eval", "await Deno.stdin.readable.pipeTo(Deno.stdout.writable)"];
  const env = { DENO_NO_UPDATE_CHECK: "1", SYSTEMROOT: Deno.env.get("SYSTEMROOT") ?? "", DENO_DIR: folder };
  const { output } = runLimited({ program: Deno.execPath(), args, cwd: folder, env, input, timeoutMs: 60_000 });
  return new TextDecoder().decode(output);
}

Deno.test("calls with a pause between them share a worker only while it is kept, and never their output", async () => {
  const Real = Worker, folder = Deno.makeTempDirSync();
  let started = 0;
  globalThis.Worker = class extends Real {
    constructor(...args) {
      super(...args);
      started++;
    }
  };
  const twice = async () => {
    const first = echo(folder, "a long answer");
    await Promise.resolve();
    return [first, echo(folder, "short"), started];
  };
  try {
    assert.deepEqual(await twice().finally(keepRunner()), ["a long answer", "short", 1]);
    assert.deepEqual(await twice(), ["a long answer", "short", 3]);
  } finally {
    globalThis.Worker = Real;
    Deno.removeSync(folder, { recursive: true });
  }
});
