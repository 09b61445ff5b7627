// Runs a program and waits for it. Deno's own blocking call takes no input and has no time limit, so a worker runs it.

export interface Launch {
  program: string;
  args: readonly string[];
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  input: string;
  timeoutMs: number;
}

/** `unavailable`: it could not be started. `failed`: it exited with an error. */
export type RunProblem = "unavailable" | "failed" | "timeout" | "too-large";
export type RunResult = { ok: true; output: Uint8Array } | { ok: false; problem: RunProblem };

/** Memory is only taken as it is filled. */
const MAX_OUTPUT = 256 * 1024 * 1024;
/** How long the worker itself may take to start and to answer. */
const GRACE_MS = 5000;
/** By the number with which the worker answers. Zero means that it has not. */
const PROBLEMS = ["timeout", undefined, "unavailable", "failed", "timeout", "too-large"] as const;

/** As text, so that it needs no file of its own in a bundle or an executable. */
const WORKER_SOURCE = `
const [DONE, UNAVAILABLE, FAILED, TIMEOUT, TOO_LARGE] = [1, 2, 3, 4, 5];
async function run({ program, args, cwd, env, input, timeoutMs }, state, output) {
  const streams = { stdin: "piped", stdout: "piped", stderr: "null" };
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, ...streams }).spawn();
  const writer = child.stdin.getWriter();
  writer.write(new TextEncoder().encode(input)).then(() => writer.close()).catch(() => {});
  const read = async () => {
    for await (const chunk of child.stdout) {
      if (state[1] + chunk.length > output.length) return TOO_LARGE;
      output.set(chunk, state[1]);
      state[1] += chunk.length;
    }
    return (await child.status).success ? DONE : FAILED;
  };
  let timer;
  const ending = await Promise.race([read(), new Promise((end) => timer = setTimeout(end, timeoutMs, TIMEOUT))]);
  clearTimeout(timer);
  if (ending >= TIMEOUT) try { child.kill("SIGKILL"); } catch {}
  await child.status;
  return ending;
}
self.onmessage = async ({ data: { launch, state, output } }) => {
  const cells = new Int32Array(state);
  Atomics.store(cells, 0, await run(launch, cells, new Uint8Array(output)).catch(() => UNAVAILABLE));
  Atomics.notify(cells, 0);
};`;

interface Runner {
  worker: Worker;
  output: SharedArrayBuffer;
}

let shared: Runner | undefined, keepers = 0;

function endRunner(): void {
  shared?.worker.terminate();
  shared = undefined;
}

/** One worker serves the calls that follow each other, and then ends, so that it keeps no process alive. */
function runner(): Runner {
  if (shared) return shared;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`, { type: "module" });
  queueMicrotask(() => keepers === 0 && endRunner());
  return shared = { worker, output: new SharedArrayBuffer(MAX_OUTPUT) };
}

/** Keeps that worker until the result is called. Starting it takes longer than a small repository's audit. */
export function keepRunner(): () => void {
  keepers++;
  return () => --keepers === 0 && endRunner();
}

export function runLimited(launch: Launch): RunResult {
  // Asking first keeps a library's user from being prompted.
  if (Deno.permissions.querySync({ name: "run", command: launch.program }).state !== "granted") {
    return { ok: false, problem: "unavailable" };
  }
  const state = new Int32Array(new SharedArrayBuffer(8)), { worker, output } = runner();
  worker.postMessage({ launch, state: state.buffer, output });
  // A worker that has not answered could yet write into the output of the next call.
  if (Atomics.wait(state, 0, 0, launch.timeoutMs + GRACE_MS) === "timed-out") endRunner();
  const problem = PROBLEMS[Atomics.load(state, 0)];
  return problem ? { ok: false, problem } : { ok: true, output: new Uint8Array(output, 0, state[1]).slice() };
}
