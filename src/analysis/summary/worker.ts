// Summarises repositories on another thread. It is its own entry point there.

import { disk } from "../../workspace/disk.ts";
import { keepRunner } from "../../workspace/git/run_limited.ts";
import { gitRunner } from "../../workspace/git/runner.ts";
import type { Env } from "../../workspace/place.ts";
import { summarise, type SummaryOptions, type SummaryRow } from "./row.ts";

export interface Job {
  cwd: string;
  env: Env;
  path: string;
  options: SummaryOptions;
}

interface WorkerScope {
  name?: string;
  onmessage: (event: MessageEvent<Job>) => void;
  postMessage(row: SummaryRow): void;
}

const NAME = "rulescope summary";

/** In a bundle, this module's own address is the only one that is known. */
export function startWorker(): Worker {
  return new Worker(import.meta.url, { type: "module", name: NAME });
}

const scope = globalThis as unknown as WorkerScope;
if (scope.name === NAME) {
  // It ends with this thread.
  keepRunner();
  scope.onmessage = async ({ data: { cwd, env, path, options } }) =>
    scope.postMessage(await summarise({ fs: disk, cwd, env, git: gitRunner(disk, env) }, path, options));
}
