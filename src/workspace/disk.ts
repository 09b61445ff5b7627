import type { Os } from "../model/vocabulary.ts";
import type { Entry, EntryType, FileSystem } from "./file_system.ts";
import { fromNative } from "./paths.ts";

const OS: Os = Deno.build.os === "windows" || Deno.build.os === "darwin" ? Deno.build.os : "linux";

function entryType(info: Deno.DirEntry | Deno.FileInfo): EntryType {
  return info.isSymlink ? "link" : info.isFile ? "file" : info.isDirectory ? "folder" : "other";
}

function isAbsent(error: unknown): boolean {
  const code = (error as { code?: string }).code;
  return error instanceof Deno.errors.NotFound || code === "ENOTDIR" || code === "ENAMETOOLONG";
}

/** Most files fit in this, and asking for their size would cost as much as reading them. */
const firstChunk = new Uint8Array(64 * 1024);

function fill(file: Deno.FsFile, bytes: Uint8Array, from: number): number {
  let filled = from;
  while (filled < bytes.length) {
    const count = file.readSync(bytes.subarray(filled));
    if (!count) break;
    filled += count;
  }
  return filled;
}

function read(path: string, limit: number): Uint8Array | number {
  const file = Deno.openSync(path);
  try {
    const head = fill(file, firstChunk, 0);
    if (head < firstChunk.length) return head > limit ? head : firstChunk.slice(0, head);
    const size = Math.max(file.statSync().size, head);
    if (size > limit) return size;
    // Reading exactly the stated size keeps a file that grows meanwhile within the limit.
    const bytes = new Uint8Array(size);
    bytes.set(firstChunk);
    return bytes.subarray(0, fill(file, bytes, head));
  } finally {
    file.close();
  }
}

/** The real disk. It is taken to ignore letter case on macOS and Windows, as those do by default. */
export const disk: FileSystem = {
  os: OS,
  caseSensitive: OS === "linux",
  list(folder: string): Entry[] {
    const entries: Entry[] = [];
    for (const entry of Deno.readDirSync(folder)) entries.push({ name: entry.name, type: entryType(entry) });
    return entries;
  },
  typeOf(path: string): EntryType | undefined {
    try {
      return entryType(Deno.lstatSync(path));
    } catch (error) {
      if (isAbsent(error)) return undefined;
      throw error;
    }
  },
  isProgram(path: string): boolean {
    // Nearly every look fails, and most of a failure's cost is its stack trace.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    try {
      const { isFile, mode } = Deno.statSync(path);
      return isFile && (OS === "windows" || ((mode ?? 0) & 0o111) !== 0);
    } catch {
      return false;
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
  },
  modeOf: (path: string): number | undefined => OS === "windows" ? undefined : (Deno.statSync(path).mode ?? 0) & 0o7777,
  linkTarget: (path: string): string => fromNative(Deno.readLinkSync(path), OS === "windows"),
  read,
};
