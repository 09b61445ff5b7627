import type { Os } from "../model/vocabulary.ts";

/** `other` is a FIFO, socket or device. */
export type EntryType = "file" | "folder" | "link" | "other";

export interface Entry {
  name: string;
  type: EntryType;
}

/** Byte order. No two entries of a folder have one name. */
export function byName(a: Entry, b: Entry): number {
  return a.name < b.name ? -1 : 1;
}

/** The raw operations under a `Workspace`. Paths are in the internal form, and failures throw. */
export interface FileSystem {
  readonly os: Os;
  readonly caseSensitive: boolean;
  list(folder: string): Entry[];
  /** What is at `path`, a link not followed; `undefined` when nothing is. */
  typeOf(path: string): EntryType | undefined;
  /** Whether `path` leads to a file that may be run. */
  isProgram(path: string): boolean;
  /** The permission bits, where the system has them. */
  modeOf(path: string): number | undefined;
  linkTarget(path: string): string;
  /** The bytes of a regular file, or its size alone when that is over `limit`. */
  read(path: string, limit: number): Uint8Array | number;
}
