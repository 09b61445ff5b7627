// Runs inside a Deno 1 executable: reads a chunk from the executable's own file when it is first needed.

export type Exports = Record<string, unknown>;

/** Where a chunk's script lies, and for a chunk that waits to be used, the names of its functions and of the rest. */
export type Chunk = [offset: number, size: number, deferred?: [functions: string[], others: string[]]];

/** What `asScript` makes of a chunk. */
type Script = (exportsOf: (chunk: number) => Exports) => Exports;

function readAt(file: Deno.FsFile, offset: number, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  file.seekSync(offset, Deno.SeekMode.Start);
  for (let filled = 0; filled < size;) {
    const count = file.readSync(bytes.subarray(filled));
    if (!count) throw new Error("the executable is cut short, so its code cannot be read");
    filled += count;
  }
  return bytes;
}

/** Builds the look-up of a chunk's exports by its number. Each chunk runs once. */
export function chunkLoader(file: Deno.FsFile, chunks: readonly Chunk[]): (chunk: number) => Exports {
  const decoder = new TextDecoder(), loaded: Exports[] = [], standIns: Exports[] = [];
  // Called in this way, `eval` sees none of the variables here.
  const scriptAt = ([offset, size]: Chunk): Script => (0, eval)(decoder.decode(readAt(file, offset, size)));
  const load = (chunk: number): Exports => loaded[chunk] ??= scriptAt(chunks[chunk]!)(exportsOf);
  const standInFor = (chunk: number, [functions, others]: [string[], string[]]): Exports => {
    const exports: Exports = {};
    for (const name of functions) {
      exports[name] = (...args: unknown[]) => (load(chunk)[name] as (...args: unknown[]) => unknown)(...args);
    }
    for (const name of others) Object.defineProperty(exports, name, { get: () => load(chunk)[name] });
    return exports;
  };
  const exportsOf = (chunk: number): Exports => {
    const deferred = chunks[chunk]![2];
    return deferred && !loaded[chunk] ? standIns[chunk] ??= standInFor(chunk, deferred) : load(chunk);
  };
  return exportsOf;
}
