import { byName, type Entry, type EntryType, type FileSystem } from "./file_system.ts";
import { basename, child, dirname, fromNative, normalize, rootOf } from "./paths.ts";

/** What a path leads to once links are followed. `broken` is a link to nothing, or a loop. */
export type NodeType = "file" | "folder" | "other" | "missing" | "broken" | "unreadable";

export interface Node {
  type: NodeType;
  /** For a path that leads nowhere: the path itself, with its folder resolved. */
  realPath: string;
  /** Set when the last part of the path is a link: its target as written. */
  linkTarget?: string;
}

interface Listing {
  entries: Entry[];
  byName?: Map<string, Entry>;
}

const MAX_LINK_HOPS = 40;
const MAX_PATH_LENGTH = 4096;

/** The `//host/share` of a Windows path, in lower case. */
function shareOf(path: string): string | undefined {
  const root = rootOf(fromNative(path, true));
  return root.startsWith("//") ? normalize(root).toLowerCase() : undefined;
}

/**
 * A cached view of names and links. It follows links itself, so that it works the same on an overlay, and it
 * answers from folder listings, because agents look for hundreds of names that are not there.
 */
export class Tree {
  readonly #fs: FileSystem;
  readonly #listings = new Map<string, Listing | undefined>();
  readonly #nodes = new Map<string, Node>();
  readonly #base?: { tree: Tree; listsAlike(folder: string): boolean };
  #openShares?: ReadonlySet<string>;

  /** Listings that are the same as in `base` are taken from there. */
  constructor(fs: FileSystem, base?: { tree: Tree; listsAlike(folder: string): boolean }) {
    this.#fs = fs;
    this.#base = base;
    this.#openShares = base && base.tree.#openShares;
  }

  /** Closes every network share but those that hold `paths`. Windows signs in to any host that it is sent to. */
  keepToSharesOf(paths: readonly string[]): void {
    if (this.#fs.os === "windows") this.#openShares = new Set(paths.flatMap((path) => shareOf(path) ?? []));
  }

  stat(path: string): Node {
    if (path.length > MAX_PATH_LENGTH) return { type: "missing", realPath: path };
    let node = this.#nodes.get(path);
    if (!node) {
      const folder = dirname(path);
      node = folder === path ? this.#top(path) : this.#step(this.stat(folder), basename(path), { hops: 0 });
      this.#nodes.set(path, node);
    }
    return node;
  }

  /** The entries of a real folder in byte order, or `undefined` when it cannot be listed. */
  entries(realFolder: string): readonly Entry[] | undefined {
    return this.#listing(realFolder)?.entries;
  }

  #listing(realFolder: string): Listing | undefined {
    let listing = this.#listings.get(realFolder);
    if (listing || this.#listings.has(realFolder)) return listing;
    try {
      listing = this.#base?.listsAlike(realFolder)
        ? this.#base.tree.#listing(realFolder)
        : { entries: this.#fs.list(realFolder).sort(byName), byName: undefined };
    } catch {
      // It is remembered as one that cannot be listed.
    }
    this.#listings.set(realFolder, listing);
    return listing;
  }

  /** Only Windows has drives and shares. */
  #rootOf(path: string): string {
    return this.#fs.os === "windows" ? rootOf(path) : path.startsWith("/") ? "/" : "";
  }

  #top(path: string): Node {
    if (this.#isOnClosedShare(path)) return { type: "unreadable", realPath: path };
    return { type: this.#rootOf(path) ? "folder" : "missing", realPath: path };
  }

  #isOnClosedShare(path: string): boolean {
    if (!this.#openShares) return false;
    const share = shareOf(path);
    return share !== undefined && !this.#openShares.has(share);
  }

  #fold(name: string): string {
    return this.#fs.caseSensitive ? name : name.normalize("NFC").toLowerCase();
  }

  #entry(realFolder: string, name: string): Entry | undefined {
    const listing = this.#listing(realFolder);
    // A folder can allow entry but not listing, and Windows lists no short names such as RUNNER~1.
    if (!listing || (this.#fs.os === "windows" && name.includes("~"))) {
      const path = child(realFolder, name);
      // Backslashes in a name can spell a share too.
      const type: EntryType | undefined = this.#isOnClosedShare(path) ? undefined : this.#fs.typeOf(path);
      return type && { name, type };
    }
    if (!listing.byName) {
      listing.byName = new Map();
      for (const entry of listing.entries) listing.byName.set(this.#fold(entry.name), entry);
    }
    return listing.byName.get(this.#fold(name));
  }

  #step(folder: Node, name: string, count: { hops: number }): Node {
    if (folder.type !== "folder") {
      return { type: folder.type === "unreadable" ? "unreadable" : "missing", realPath: child(folder.realPath, name) };
    }
    if (name === "" || name === ".") return { type: "folder", realPath: folder.realPath };
    if (name === "..") return { type: "folder", realPath: dirname(folder.realPath) };
    try {
      const entry = this.#entry(folder.realPath, name);
      const realPath = child(folder.realPath, entry?.name ?? name);
      if (entry?.type === "link") return this.#follow(realPath, count);
      return { type: entry?.type ?? "missing", realPath };
    } catch {
      return { type: "unreadable", realPath: child(folder.realPath, name) };
    }
  }

  #follow(link: string, count: { hops: number }): Node {
    const linkTarget = this.#fs.linkTarget(link);
    if (++count.hops > MAX_LINK_HOPS) return { type: "broken", realPath: link, linkTarget };
    const root = this.#rootOf(linkTarget);
    let node: Node = root ? this.#top(normalize(root)) : { type: "folder", realPath: dirname(link) };
    for (const name of linkTarget.slice(root.length).split("/")) node = this.#step(node, name, count);
    if (node.type === "missing" || node.type === "broken") return { type: "broken", realPath: link, linkTarget };
    return { type: node.type, realPath: node.realPath, linkTarget };
  }
}
