// Runs inside a Deno 1 executable: reads a chunk from the executable's own file when it is first needed.

export type Exports = Record<string, unknown>;

/** Where a chunk's script lies, and for a chunk that waits for a call, the names of its functions. */
export type Chunk = [offset: number, size: number, deferred?: string[]];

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
  const load = (chunk: number): Exports => {
    const [offset, size] = chunks[chunk]!;
    // Called in this way, `eval` sees none of the variables here.
    return loaded[chunk] ??= ((0, eval)(decoder.decode(readAt(file, offset, size))) as Script)(exportsOf);
  };
  const standIn = (chunk: number, name: string) => (...args: unknown[]): unknown =>
    ((loaded[chunk] ?? load(chunk))[name] as (...args: unknown[]) => unknown)(...args);
  const exportsOf = (chunk: number): Exports => {
    const deferred = chunks[chunk]![2];
    if (!deferred) return loaded[chunk] ?? load(chunk);
    return standIns[chunk] ??= Object.fromEntries(deferred.map((name) => [name, standIn(chunk, name)]));
  };
  return exportsOf;
}
