import { disk } from "../../workspace/disk.ts";
import { keepRunner } from "../../workspace/git/run_limited.ts";
import { memoryInUse } from "../../workspace/host.ts";
import type { Host } from "../../workspace/place.ts";
import { problemRow, summarise, type SummaryOptions, type SummaryRow } from "./row.ts";
import type { Job } from "./worker.ts";

/** Each thread has a heap of its own, and four of them come near 500 MiB on large repositories. */
const MAX_THREADS = 3;
/** Starting a thread costs about as much as this many repositories. */
const REPOSITORIES_A_THREAD = 8;

/** A heap keeps its garbage while there is room. Above this, a thread is replaced once it has finished a repository. */
const MEMORY_TO_RENEW_AT = 320 * 1024 * 1024;

type Summariser = (path: string) => Promise<SummaryRow>;

export interface Pace {
  /** The default suits the cores and the number of repositories. */
  threads?: number;
  onProgress?(done: number, path: string): void;
}

/** A thread that fails takes only its repository with it. */
function onThread(start: () => Worker, job: Omit<Job, "path">): { summarise: Summariser; end(): void } {
  let worker: Worker | undefined;
  const end = (): void => {
    worker?.terminate();
    worker = undefined;
  };
  const summarise: Summariser = (path) =>
    new Promise((resolve) => {
      worker ??= start();
      worker.onmessage = ({ data }) => {
        if (memoryInUse() > MEMORY_TO_RENEW_AT) end();
        resolve(data);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        end();
        resolve(problemRow(path, `internal error; please report it: ${event.message}`));
      };
      worker.postMessage({ ...job, path });
    });
  return { summarise, end };
}

/** The rows of the repositories, in no order. Only a row is kept of each. */
export async function summariseAll(
  host: Host,
  paths: readonly string[],
  options: SummaryOptions,
  { threads, onProgress }: Pace = {},
): Promise<SummaryRow[]> {
  const rows: SummaryRow[] = [], pending = paths.toReversed();
  const work = async (summariseOne: Summariser): Promise<void> => {
    for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
      onProgress?.(rows.length, path);
      rows.push(await summariseOne(path));
    }
  };
  const count = threads ??
    Math.min(navigator.hardwareConcurrency, MAX_THREADS, Math.floor(paths.length / REPOSITORIES_A_THREAD));
  // A simulated machine cannot be sent to a thread.
  if (count < 2 || host.fs !== disk) await work((path) => summarise(host, path, options)).finally(keepRunner());
  else {
    const { startWorker } = await import("./worker.ts");
    await Promise.all(Array.from({ length: Math.min(count, paths.length) }, () => {
      const thread = onThread(startWorker, { cwd: host.cwd, env: host.env, options });
      return work(thread.summarise).finally(thread.end);
    }));
  }
  return rows;
}
