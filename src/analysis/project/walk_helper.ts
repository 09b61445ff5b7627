// Lists a large project on a second thread, from the far end, while the first does other work and then walks towards
// it. The walk never waits for this thread, and lists by itself whatever has not arrived.

import { disk } from "../../workspace/disk.ts";
import { byName, type Entry, type EntryType } from "../../workspace/file_system.ts";
import { TextChannel } from "../../workspace/text_channel.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type Lister, type Listing, notableTest, walkProject } from "./walk.ts";

interface Job {
  projectRoot: string;
  home: string;
  buffer: SharedArrayBuffer;
}

export interface WalkHelper {
  /** Gives nothing for a folder that has not arrived. */
  list: Lister;
  stop(): void;
}

const NAME = "rulescope walk";
/** Enough for the largest walk. Memory is only taken as it is filled. */
const CAPACITY = 128 * 1024 * 1024;
const MARKS: Record<EntryType, string> = { file: "f", folder: "d", link: "l", other: "o" };
const TYPES: Record<string, EntryType> = { f: "file", d: "folder", l: "link", o: "other" };

/** No name holds a slash or a NUL, so those end the entries and the fields. */
function packed(entries: readonly Entry[]): string {
  return entries.reduce((text, { name, type }) => text + MARKS[type] + name + "/", "");
}

function unpacked(text: string): Entry[] {
  return text.split("/").slice(0, -1).map((one) => ({ name: one.slice(1), type: TYPES[one[0]!]! })).sort(byName);
}

/** Most audits never ask for the names of all files. */
class PackedListing implements Listing {
  readonly size: number;
  readonly notable: readonly Entry[];
  #entries: string | readonly Entry[];

  constructor(size: string, notable: string, entries: string) {
    this.size = Number(size);
    this.notable = unpacked(notable);
    this.#entries = entries;
  }

  get entries(): readonly Entry[] {
    return typeof this.#entries === "string" ? this.#entries = unpacked(this.#entries) : this.#entries;
  }
}

function sendListings({ projectRoot, home, buffer }: Job): void {
  // With no link followed, nothing outside the project is touched.
  const linkTarget = (): never => {
    throw new Error("links are not followed");
  };
  const workspace = new Workspace({ ...disk, linkTarget }), isNotable = notableTest(disk);
  const channel = new TextChannel(buffer);
  // Not through the workspace, which would sort and keep each listing.
  walkProject({ workspace, projectRoot, home }, (folder) => {
    if (!channel.isOpen) return undefined;
    try {
      const entries = disk.list(folder), notable = entries.filter(isNotable), size = entries.length;
      channel.send(`${folder}\0${size}\0${packed(notable)}\0${packed(entries)}\0`);
      return { size, notable: notable.sort(byName).reverse(), entries: [] };
    } catch {
      return undefined;
    }
  });
}

export function startWalkHelper(projectRoot: string, home: string): WalkHelper {
  const buffer = new SharedArrayBuffer(CAPACITY), channel = new TextChannel(buffer);
  // In a bundle, this module's own address is the only one that is known.
  const worker = new Worker(import.meta.url, { type: "module", name: NAME });
  worker.onerror = (event) => event.preventDefault();
  worker.postMessage({ projectRoot, home, buffer } satisfies Job);
  const arrived = new Map<string, Listing>();
  return {
    list(folder: string): Listing | undefined {
      const known = arrived.get(folder);
      if (known) return known;
      const fields = channel.receive().split("\0");
      for (let at = 0; at + 4 < fields.length; at += 4) {
        arrived.set(fields[at]!, new PackedListing(fields[at + 1]!, fields[at + 2]!, fields[at + 3]!));
      }
      return arrived.get(folder);
    },
    stop(): void {
      channel.close();
      worker.terminate();
    },
  };
}

const scope = globalThis as unknown as { name?: string; onmessage: (event: MessageEvent<Job>) => void };
if (scope.name === NAME) scope.onmessage = ({ data }) => sendListings(data);
