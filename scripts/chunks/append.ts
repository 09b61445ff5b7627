// Deno 1 reads and hashes every embedded module at each start, and has no code cache. So the bundle goes at the end of
// the binary that the executable begins with, and the only modules are a loader and the entry points.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath } from "../repository.ts";
import { DEFERRED } from "./deferred.ts";
import type { Chunk } from "./loader.ts";
import { asScript, parseChunk, type ParsedChunk } from "./script.ts";

const MAIN = "main.js";
/** A chunk that starts a worker on itself gets an entry point of its name. */
const OWN_ADDRESS = "new Worker(import.meta.url";

/** As an entry point, a module gets a chunk to itself. Should the chunk export more than the module, it is not deferred. */
function deferredChunks(folder: string, chunks: ReadonlyMap<string, ParsedChunk>): Set<string> {
  return new Set(DEFERRED.flatMap((module) => {
    const { imports } = parseChunk(Deno.readTextFileSync(join(folder, module.replace(/\.ts$/, ".js"))));
    return imports.filter(({ from, names }) => names.length === chunks.get(from)!.exports.length)
      .map(({ from }) => from);
  }));
}

/**
 * Appends the bundle in `folder`, which has `DEFERRED` among its entry points, to `base`. Writes the modules that load
 * it into `output`, and returns their paths: the main one, then those that workers start from.
 */
export function appendChunks(folder: string, base: string, output: string): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(".js")).sort();
  const chunks = new Map(names.map((name) => [name, parseChunk(Deno.readTextFileSync(join(folder, name)))]));
  const numbers = new Map(names.map((name, index) => [name, index]));
  const deferred = deferredChunks(folder, chunks);
  const workers = names.filter((name) => chunks.get(name)!.body.includes(OWN_ADDRESS));

  const table = Array.from(chunks, ([name, chunk]): Chunk => {
    const body = chunk.body.replace(OWN_ADDRESS, `new Worker(new URL("${name}",$chunk.url)`);
    const bytes = new TextEncoder().encode(asScript({ ...chunk, body }, numbers)), offset = Deno.statSync(base).size;
    Deno.writeFileSync(base, bytes, { append: true });
    return deferred.has(name) ? [offset, bytes.length, chunk.exports.map(([, name]) => name)] : [offset, bytes.length];
  });

  Deno.copyFileSync(repositoryPath("scripts", "chunks", "loader.ts"), join(output, "loader.ts"));
  return [MAIN, ...workers].map((name) => {
    const entry = `import { chunkLoader } from "./loader.ts";
const load = chunkLoader(Deno.openSync(Deno.execPath()), ${JSON.stringify(table)});
Object.assign(load, { url: import.meta.url })(${numbers.get(name)});`;
    Deno.writeTextFileSync(join(output, name), entry);
    return join(output, name);
  });
}
