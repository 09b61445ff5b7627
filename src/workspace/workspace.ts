import type { Source } from "../model/segment.ts";
import type { Os } from "../model/vocabulary.ts";
import { DenyList, isMarkdown, looksLikePrivateKey } from "./deny_list.ts";
import type { Entry, FileSystem } from "./file_system.ts";
import { type Layer, Overlay, type Planned } from "./overlay.ts";
import { basename, dirname, isWithin, join, relative } from "./paths.ts";
import { type Node, Tree } from "./tree.ts";

export const TEXT_LIMIT: number = 8 * 1024 * 1024;
export const CONFIG_LIMIT: number = 64 * 1024 * 1024;

export interface TextFile extends Source {
  /** In bytes. */
  size: number;
  /** The text is decoded as UTF-8 whatever this says, because that is what agents do. */
  isUtf16: boolean;
}

/** Why a path gave no text. `missing`, `broken` and `folder` are plain facts; the rest leave the answer open. */
export type Problem =
  | "missing"
  | "broken"
  | "folder"
  | "special"
  | "unreadable"
  | "too-large"
  | "credentials"
  | "outside";

export interface ReadFailure {
  problem: Problem;
  /** In bytes, for a file that is too large. */
  size?: number;
}

export interface ReadOptions {
  /** Config may be larger, and may hold secrets, since only named keys are taken from it. */
  as?: "text" | "config";
  /** The file whose import or setting names this path. */
  namedBy?: string;
}

/** What the rules for safe reading need to know of a place. Its paths hold no links. */
export interface Bounds {
  project: string;
  home: string;
  denied: DenyList;
  /** Folders that a variable or a link has moved, each with the path under which the deny list knows it. */
  moved: readonly { folder: string; knownAs: string }[];
}

type Content = Pick<TextFile, "text" | "size" | "isUtf16">;

const PROBLEM_OF_TYPE = { other: "special", missing: "missing", broken: "broken", folder: "folder" } as const;
const COMMON_SECRETS = new DenyList();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function decode(bytes: Uint8Array): Content {
  const first = bytes[0], second = bytes[1];
  const hasMark = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  const alternatesWithZeros = bytes.length >= 4 && (first === 0) !== (second === 0) &&
    (first === 0) === (bytes[2] === 0) && (second === 0) === (bytes[3] === 0);
  return { text: decoder.decode(bytes), size: bytes.length, isUtf16: hasMark || alternatesWithZeros };
}

export function failed(result: TextFile | ReadFailure): result is ReadFailure {
  return "problem" in result;
}

export function isBlankFile(workspace: Workspace, path: string): boolean {
  const file = workspace.read(path);
  return !failed(file) && !/\S/.test(file.text);
}

/** The one reader of files: bounded, cached, and closed to credential stores. */
export class Workspace {
  readonly fs: FileSystem;
  readonly os: Os;
  readonly #tree: Tree;
  readonly #contents = new Map<string, Content | ReadFailure>();
  readonly #files = new Map<string, TextFile>();
  /** Paths that may be read as text in their own name. Most are read by several agents and checks. */
  readonly #cleared = new Map<string, TextFile>();
  readonly #base?: { workspace: Workspace; overlay: Layer };
  #bounds?: Bounds;

  constructor(fs: FileSystem, base?: { workspace: Workspace; overlay: Layer }) {
    this.fs = fs;
    this.os = fs.os;
    this.#base = base;
    this.#bounds = base && base.workspace.#bounds;
    this.#tree = new Tree(
      fs,
      base && { tree: base.workspace.#tree, listsAlike: (at) => !base.overlay.changesListing(at) },
    );
  }

  /** The workspace as it would be after the changes. What they leave alone is read once, and is the same object in both. */
  with(changes: readonly (readonly [string, Planned])[]): Workspace {
    const overlay = new Overlay(this.fs, changes);
    return new Workspace(overlay, { workspace: this, overlay });
  }

  /** From now on, links and imports lead out of the project only to Markdown, and moved stores stay closed. */
  confine(bounds: Bounds): void {
    this.#bounds = bounds;
    this.#cleared.clear();
  }

  /** From now on, a Windows network share is unreadable, and is not touched, unless it holds one of `paths`. */
  keepToSharesOf(paths: readonly string[]): void {
    this.#tree.keepToSharesOf(paths);
  }

  stat(path: string): Node {
    return this.#tree.stat(path);
  }

  realPath(path: string): string {
    return this.stat(path).realPath;
  }

  /** Whether the path leads to something. A broken link does not. */
  exists(path: string): boolean {
    const { type } = this.stat(path);
    return type === "file" || type === "folder" || type === "other";
  }

  isFile(path: string): boolean {
    return this.stat(path).type === "file";
  }

  isFolder(path: string): boolean {
    return this.stat(path).type === "folder";
  }

  isLink(path: string): boolean {
    return this.stat(path).linkTarget !== undefined;
  }

  /** A folder's entries in byte order: none when it is no folder, `undefined` when it cannot be listed. */
  list(folder: string): readonly Entry[] | undefined {
    const { type, realPath } = this.stat(folder);
    if (type === "unreadable") return undefined;
    return type === "folder" ? this.#tree.entries(realPath) : [];
  }

  /** `list` for a path that is known to be a folder with no link on the way, which spares resolving it. */
  listReal(realFolder: string): readonly Entry[] | undefined {
    return this.#tree.entries(realFolder);
  }

  /** The names of the files and links that spell a path's name in any letter case. `undefined` as for `list`. */
  spellings(path: string): string[] | undefined {
    const wanted = basename(path).toLowerCase();
    return this.list(dirname(path))
      ?.filter(({ name, type }) => type !== "folder" && name.length === wanted.length && name.toLowerCase() === wanted)
      .map(({ name }) => name);
  }

  read(path: string, { as = "text", namedBy = path }: ReadOptions = {}): TextFile | ReadFailure {
    const isPlain = as === "text" && namedBy === path;
    const cleared = isPlain && this.#cleared.get(path);
    if (cleared) return cleared;
    const { type, realPath } = this.stat(path);
    if (type !== "file") return { problem: type === "unreadable" ? type : PROBLEM_OF_TYPE[type] };
    if (this.#holdsSecrets(path, realPath, as)) return { problem: "credentials" };
    if (this.#leavesProject([path, namedBy, this.realPath(namedBy)], realPath)) return { problem: "outside" };

    const limit = as === "config" ? CONFIG_LIMIT : TEXT_LIMIT;
    const content = this.#content(realPath, limit);
    if ("problem" in content) return content;
    if (content.size > limit) return { problem: "too-large", size: content.size };
    const file = this.#file(path, realPath, content);
    if (isPlain) this.#cleared.set(path, file);
    return file;
  }

  /** The workspace that holds the same bytes at a real path, if this one was made from it. */
  #unchangedIn(realPath: string): Workspace | undefined {
    return this.#base && !this.#base.overlay.changesFile(realPath) ? this.#base.workspace : undefined;
  }

  #file(path: string, realPath: string, content: Content): TextFile {
    const base = this.#unchangedIn(realPath);
    if (base?.realPath(path) === realPath) return base.#file(path, realPath, content);
    let file = this.#files.get(path);
    if (!file) this.#files.set(path, file = { path, realPath, ...content });
    return file;
  }

  /** The user's home does not count as part of the project, even when it lies inside the project's root. */
  #inProject(path: string): boolean {
    if (!this.#bounds) return false;
    const { project, home } = this.#bounds;
    return isWithin(project, path) && !(isWithin(project, home) && isWithin(home, path));
  }

  #holdsSecrets(path: string, realPath: string, as: ReadOptions["as"]): boolean {
    const names = path === realPath ? [path] : [path, realPath];
    for (const { folder, knownAs } of this.#bounds?.moved ?? []) {
      if (isWithin(folder, realPath)) names.push(join(knownAs, relative(folder, realPath)));
    }
    const inProject = this.#inProject(realPath), denied = this.#bounds?.denied ?? COMMON_SECRETS;
    return names.some((name) =>
      denied.isCredentialStore(name, inProject) || (as === "text" && denied.isSecretBearingConfig(name))
    );
  }

  #leavesProject(origins: readonly string[], realPath: string): boolean {
    return !isMarkdown(realPath) && !this.#inProject(realPath) && origins.some((origin) => this.#inProject(origin));
  }

  #content(realPath: string, limit: number): Content | ReadFailure {
    const base = this.#unchangedIn(realPath);
    if (base) return base.#content(realPath, limit);
    const known = this.#contents.get(realPath);
    if (known && !("problem" in known && known.size !== undefined && known.size <= limit)) return known;
    let content: Content | ReadFailure;
    try {
      const bytes = this.fs.read(realPath, limit);
      content = typeof bytes === "number" ? { problem: "too-large", size: bytes } : decode(bytes);
    } catch {
      content = { problem: "unreadable" };
    }
    if ("text" in content && looksLikePrivateKey(content.text)) content = { problem: "credentials" };
    this.#contents.set(realPath, content);
    return content;
  }
}

const PROBLEM_WORDS: Record<Problem, string> = {
  missing: "does not exist",
  broken: "is a link with no target",
  folder: "is a folder",
  special: "is not a regular file",
  unreadable: "cannot be read",
  "too-large": "is over rulescope's size limit (8 MiB for text, 64 MiB for config)",
  credentials: "is or leads to a file that can hold credentials",
  outside: "leads out of the project to a file that is not Markdown",
};

/** Completes a sentence whose subject is the path. */
export function describeProblem(problem: Problem): string {
  return PROBLEM_WORDS[problem];
}
