import { AGENTS } from "../../agents/registry.ts";
import { ignoredUnder } from "../../agents/shared/git.ts";
import type { Warning } from "../../model/surface.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import type { Entry } from "../../workspace/file_system.ts";
import type { PlannedChange } from "../../workspace/overlay.ts";
import { child, dirname, isWithin } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** What one pass over a project finds. */
export interface Walk {
  /** Each folder that was entered, with its entries. `prefix` is its path from the root, with a closing slash. */
  folders: { prefix: string; entries: readonly Entry[] }[];
  /** The folders below the root that hold agent files of the project's own, outermost first. */
  nested: string[];
  /** For the root and for each of `nested`, the first of its subfolders that has no agent files. */
  plain: Map<string, string>;
  /** The folders that were not entered: ignored, installed, linked or other checkouts. */
  skipped: string[];
  warnings: Warning[];
  isIgnored(path: string): boolean;
}

const MAX_ENTRIES = 2_000_000;
const MAX_DEPTH = 100;

const NEVER_ENTERED = new Set([".git", ".hg", ".svn", "node_modules", ".venv", "__pycache__", ".rulescope-backup"]);

/** Trees whose agent files are someone else's, or are the product: samples, templates, test data. */
const NOT_THE_PROJECTS_OWN =
  /^\.|^_*(?:vendor(?:ed)?|third[-_]?party|external|deps|(?:[\w.]+[-_])?(?:templates?|fixtures?|examples?|samples?)|starters?|scaffolds?|boilerplates?|skeletons?|stubs|assets|archived?s?|backups?|testdata|test[-_]data|snapshots|mocks|dot_\w+)_*$/i;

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

function mayLeadOn({ type }: Entry): boolean {
  return type === "folder" || type === "link";
}

/** Walks the project once. Started in the home directory, or above it, there is no project to walk. */
export function walkProject({ workspace, projectRoot, home }: Place): Walk {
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
  const wanted = new Set(agentNames().map(fold));
  // Few names start as one of those that matter does, and that is far cheaper to test than a look-up.
  const initials = [...wanted, ...PACKAGE_MARKERS].map((name) => fold(name[0]!)).join("");
  const mayMatter = ({ name }: Entry): boolean => initials.includes(fold(name[0]!));
  /** The folders with agent files that still lack a plain subfolder. */
  const marked = new Set<string>();
  let seen = 0;

  const visit = (folder: string, prefix: string, depth: number, isOwn: boolean, hasIgnoreFile: boolean): void => {
    const entries = workspace.listReal(folder);
    if (!entries || depth > MAX_DEPTH || seen > MAX_ENTRIES) return void walk.skipped.push(folder);
    const names = entries.filter(mayMatter).map(({ name }) => name);
    if (depth > 0 && names.includes(".git")) return void walk.skipped.push(folder);
    seen += entries.length;
    walk.folders.push({ prefix, entries });
    const isMarked = names.some((name) => wanted.has(fold(name)));
    hasIgnoreFile ||= names.includes(".gitignore");
    isOwn &&= depth === 0 || !names.some((name) => PACKAGE_MARKERS.has(name) && !wanted.has(fold(name)));
    if (isMarked && isOwn && depth > 0) walk.nested.push(folder);
    else if (isOwn && depth > 0 && marked.delete(dirname(folder))) {
      walk.plain.set(dirname(folder), folder);
    }
    if (isMarked || depth === 0) marked.add(folder);
    for (const { name, type } of entries.filter(mayLeadOn)) {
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
