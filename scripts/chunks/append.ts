// Deno 1 reads and hashes every embedded module at each start, and has no code cache. So the bundle goes at the end of
// the binary that the executable begins with, and the only modules are a loader and the entry points.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath } from "../repository.ts";
import { DEFERRED } from "./deferred.ts";
import { type Chunk, chunkLoader } from "./loader.ts";
import { asScript, deferralOf, parseChunk } from "./script.ts";

const MAIN = "main.js";
/** A chunk that starts a worker on itself gets an entry point of its name. */
const OWN_ADDRESS = "new Worker(import.meta.url";

/** As an entry point, a module is cut off from those that import it, and leaves a file that only names its chunk. */
function chunksOf(folder: string, module: string): string[] {
  return parseChunk(Deno.readTextFileSync(join(folder, module.replace(/\.ts$/, ".js")))).imports.map(({ from }) =>
    from
  );
}

/**
 * Appends the bundle in `folder`, which has `DEFERRED` among its entry points, to `base`. Writes the modules that load
 * it into `output`, and returns their paths: the main one, then those that workers start from.
 */
export function appendChunks(folder: string, base: string, output: string): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(".js")).sort();
  const chunks = new Map(names.map((name) => [name, parseChunk(Deno.readTextFileSync(join(folder, name)))]));
  const numbers = new Map(names.map((name, index) => [name, index]));
  const workers = names.filter((name) => chunks.get(name)!.body.includes(OWN_ADDRESS));

  const table = Array.from(chunks, ([name, chunk]): Chunk => {
    const body = chunk.body.replace(OWN_ADDRESS, `new Worker(new URL("${name}",$chunk.url)`);
    const bytes = new TextEncoder().encode(asScript({ ...chunk, body }, numbers)), offset = Deno.statSync(base).size;
    Deno.writeFileSync(base, bytes, { append: true });
    return [offset, bytes.length];
  });
  using file = Deno.openSync(base);
  const exportsOf = chunkLoader(file, structuredClone(table));
  for (const name of DEFERRED.flatMap((module) => chunksOf(folder, module))) {
    table[numbers.get(name)!]![2] = deferralOf(exportsOf(numbers.get(name)!));
  }

  Deno.copyFileSync(repositoryPath("scripts", "chunks", "loader.ts"), join(output, "loader.ts"));
  return [MAIN, ...workers].map((name) => {
    const entry = `import { chunkLoader } from "./loader.ts";
const load = chunkLoader(Deno.openSync(Deno.execPath()), ${JSON.stringify(table)});
Object.assign(load, { url: import.meta.url })(${numbers.get(name)});`;
    Deno.writeTextFileSync(join(output, name), entry);
    return join(output, name);
  });
}
