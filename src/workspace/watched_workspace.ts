import type { Entry } from "./file_system.ts";
import { dirname } from "./paths.ts";
import type { Node } from "./tree.ts";
import { failed, type ReadFailure, type ReadOptions, type TextFile, Workspace } from "./workspace.ts";

function sameNode(a: Node, b: Node): boolean {
  return a.type === b.type && a.realPath === b.realPath && a.linkTarget === b.linkTarget;
}

function sameEntries(a: readonly Entry[] | undefined, b: readonly Entry[] | undefined): boolean {
  return a === b ||
    a?.length === b?.length &&
      a!.every(({ name, type }, index) => name === b![index]!.name && type === b![index]!.type);
}

/** Answers as another workspace does, and remembers what it was asked. */
export class WatchedWorkspace extends Workspace {
  readonly #inner: Workspace;
  readonly #looked = new Set<string>();
  readonly #listed = new Set<string>();
  readonly #spelled = new Map<string, string | undefined>();
  readonly #reads: { path: string; options: ReadOptions; result: TextFile | ReadFailure }[] = [];

  constructor(inner: Workspace) {
    super(inner.fs);
    this.#inner = inner;
  }

  override stat(path: string): Node {
    this.#looked.add(path);
    return this.#inner.stat(path);
  }

  override list(folder: string): readonly Entry[] | undefined {
    this.#listed.add(folder);
    return this.#inner.list(folder);
  }

  override listReal(realFolder: string): readonly Entry[] | undefined {
    return this.list(realFolder);
  }

  /** Watched apart from the listing, so that a new file beside the path outdates nothing. */
  override spellings(path: string): string[] | undefined {
    const names = this.#inner.spellings(path);
    this.#spelled.set(path, names?.join("/"));
    return names;
  }

  override read(path: string, options: ReadOptions = {}): TextFile | ReadFailure {
    const result = this.#inner.read(path, options);
    this.#reads.push({ path, options, result });
    return result;
  }

  /** Every path that was asked about. */
  get paths(): string[] {
    return [
      ...this.#looked,
      ...this.#listed,
      ...Array.from(this.#spelled.keys(), dirname),
      ...this.#reads.map(({ path }) => path),
    ];
  }

  /** The files that were read as config. */
  get configs(): TextFile[] {
    return [
      ...new Set(
        this.#reads.flatMap(({ options, result }) => options.as === "config" && !failed(result) ? [result] : []),
      ),
    ];
  }

  /** Whether a workspace that was made from this one with `with` gives the same answer to all that was asked. */
  agreesWith(other: Workspace): boolean {
    for (const path of this.#looked) if (!sameNode(this.#inner.stat(path), other.stat(path))) return false;
    for (const path of this.#listed) if (!sameEntries(this.#inner.list(path), other.list(path))) return false;
    for (const [path, names] of this.#spelled) if (other.spellings(path)?.join("/") !== names) return false;
    return this.#reads.every(({ path, options, result }) => {
      const now = other.read(path, options);
      return now === result || failed(now) && failed(result) && now.problem === result.problem;
    });
  }
}
