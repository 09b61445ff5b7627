import { AGENTS } from "../../agents/registry.ts";
import { ignoredUnder } from "../../agents/shared/git.ts";
import type { Warning } from "../../model/surface.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import type { Entry, FileSystem } from "../../workspace/file_system.ts";
import type { PlannedChange } from "../../workspace/overlay.ts";
import { child, dirname, isWithin } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** What one pass over a project finds. */
export interface Walk {
  /** Each folder that was entered, with its entries. `prefix` is its path from the root, with a closing slash. */
  folders: { readonly prefix: string; readonly entries: readonly Entry[] }[];
  /** The folders below the root that hold agent files of the project's own, outermost first. */
  nested: string[];
  /** For the root and for each of `nested`, the first of its subfolders that has no agent files. */
  plain: Map<string, string>;
  /** The folders that were not entered: ignored, installed, linked or other checkouts. */
  skipped: string[];
  warnings: Warning[];
  isIgnored(path: string): boolean;
}

/** A folder's entries. */
export interface Listing {
  readonly size: number;
  /** The only ones that a walk looks at: folders, links, and names that may have a meaning for it. */
  readonly notable: readonly Entry[];
  readonly entries: readonly Entry[];
}

/** Takes a real path, and gives nothing for a folder that cannot be listed. */
export type Lister = (folder: string) => Listing | undefined;

/** Asks its listing for the entries only when it is asked for them. */
class WalkedFolder {
  readonly prefix: string;
  readonly #listing: Listing;

  constructor(prefix: string, listing: Listing) {
    this.prefix = prefix;
    this.#listing = listing;
  }

  get entries(): readonly Entry[] {
    return this.#listing.entries;
  }
}

const MAX_ENTRIES = 2_000_000;
const MAX_DEPTH = 100;

const NEVER_ENTERED = new Set([".git", ".hg", ".svn", "node_modules", ".venv", "__pycache__", ".rulescope-backup"]);

/** Trees whose agent files are someone else's, or are the product: samples, templates, trials, test data. */
const NOT_THE_PROJECTS_OWN =
  /^\.|^_*(?:vendor(?:ed)?|third[-_]?party|external|deps|(?:[\w.]+[-_.])?(?:templates?|fixtures?|examples?|samples?|archived?s?|backups?)|starters?|scaffolds?|boilerplates?|skeletons?|stubs|assets|te?mp|scratch|testdata|test[-_]data|snapshots|mocks|_media|typedocs?|dot_\w+)_*$/i;

/** A folder with one of these is a skill or a plugin, whose files are shipped, not obeyed. */
const PACKAGE_MARKERS = new Set([
  "SKILL.md",
  ".claude-plugin",
  ".codex-plugin",
  ".cursor-plugin",
  "gemini-extension.json",
]);

/** The names that make a folder worth a look, such as `AGENTS.md` and `.cursor`. */
export function agentNames(): string[] {
  const firstParts = AGENTS.flatMap(({ markers }) => markers.map((marker) => marker.split("/")[0]!));
  return [...firstParts, ".agents"].filter((name) => name !== ".vscode");
}

let foldedNames: Set<string> | undefined;

export function holdsAgentFiles(workspace: Workspace, folder: string): boolean {
  foldedNames ??= new Set(agentNames().map((name) => name.toLowerCase()));
  return workspace.list(folder)?.some(({ name }) => foldedNames!.has(name.toLowerCase())) ?? false;
}

/** Whether a change only rewrites a Markdown file, so that no name and no ignore file is other than it was. */
export function keepsWalk({ workspace }: Place, { path, after }: PlannedChange): boolean {
  return after.type === "file" && isMarkdown(path) && workspace.isFile(path) && workspace.realPath(path) === path;
}

/** Builds the test for `notable`. A first letter is far cheaper to test than a name is to look up. */
export function notableTest({ caseSensitive }: FileSystem): (entry: Entry) => boolean {
  const initials = [...agentNames(), ...PACKAGE_MARKERS].map((name) => name[0]!).join("");
  const wanted = caseSensitive ? initials : initials.toLowerCase() + initials.toUpperCase();
  return ({ name, type }) => type !== "file" || wanted.includes(name[0]!);
}

export function listerOf(workspace: Workspace): Lister {
  const isNotable = notableTest(workspace.fs);
  return (folder) => {
    const entries = workspace.listReal(folder);
    return entries && { size: entries.length, notable: entries.filter(isNotable), entries };
  };
}

/** Walks the project once. Started in the home directory, or above it, there is no project to walk. */
export function walkProject(
  { workspace, projectRoot, home }: Pick<Place, "workspace" | "projectRoot" | "home">,
  list: Lister = listerOf(workspace),
): Walk {
  const walk: Walk = {
    folders: [],
    nested: [],
    plain: new Map(),
    skipped: [],
    warnings: [],
    isIgnored: ignoredUnder(workspace, projectRoot),
  };
  const isHomeOrAbove = projectRoot === home ||
    (isWithin(projectRoot, home) && !workspace.exists(child(projectRoot, ".git")));
  if (isHomeOrAbove) return walk;
  const fold = (name: string): string => workspace.fs.caseSensitive ? name : name.toLowerCase();
  // `CLAUDE.MD` is surely meant for an agent, where `claude.md` may be a page about one.
  const wanted = new Set(agentNames().flatMap((name) => [name, name.replace(/\.md$/, ".MD")]).map(fold));
  /** The folders with agent files that still lack a plain subfolder. */
  const marked = new Set<string>();
  let seen = 0;

  const visit = (folder: string, prefix: string, depth: number, isOwn: boolean, hasIgnoreFile: boolean): void => {
    const listing = list(folder);
    const isCheckout = depth > 0 && listing?.notable.some(({ name }) => name === ".git");
    if (!listing || isCheckout || depth > MAX_DEPTH || seen > MAX_ENTRIES) return void walk.skipped.push(folder);
    seen += listing.size;
    walk.folders.push(new WalkedFolder(prefix, listing));
    let isMarked = false;
    for (const { name } of listing.notable) {
      if (wanted.has(fold(name))) isMarked = true;
      else if (name === ".gitignore") hasIgnoreFile = true;
      else if (depth > 0 && PACKAGE_MARKERS.has(name)) isOwn = false;
    }
    if (isMarked && isOwn && depth > 0) walk.nested.push(folder);
    else if (isOwn && depth > 0 && marked.delete(dirname(folder))) {
      walk.plain.set(dirname(folder), folder);
    }
    if (isMarked || depth === 0) marked.add(folder);
    for (const { name, type } of listing.notable) {
      if (type === "file" || type === "other") continue;
      const path = child(folder, name);
      if (type === "link") {
        if (workspace.isFolder(path)) walk.skipped.push(path);
      } else if (NEVER_ENTERED.has(name) || path === home || (hasIgnoreFile && walk.isIgnored(path))) {
        walk.skipped.push(path);
      } else visit(path, `${prefix}${name}/`, depth + 1, isOwn && !NOT_THE_PROJECTS_OWN.test(name), hasIgnoreFile);
    }
  };
  visit(projectRoot, "", 0, true, false);

  if (seen > MAX_ENTRIES) {
    const message = "holds more than 2,000,000 entries, so part of it was not searched for nested agent files";
    walk.warnings.push({ code: "unreadable", path: projectRoot, message, obscures: [] });
  }
  return walk;
}
