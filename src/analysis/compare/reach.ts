// When a text reaches an agent: on what basis, and for which files.

import { type Selection, selectionOf, selectionWithin, selectSameFiles } from "../../formats/glob_cover.ts";
import type { Item } from "../../model/item.ts";
import { dirname, isWithin, relative } from "../../workspace/paths.ts";

/** Where agents are compared from. */
export interface Viewpoint {
  root: string;
  /** Only the files in this folder count. The default is the root. */
  folder?: string;
}

/** The path from the root to a folder in it, with a closing slash. */
function prefixOf(root: string, folder: string): string {
  return folder !== root && isWithin(root, folder) ? `${relative(root, folder)}/` : "";
}

/** What common globs that start at `base` select, from the root. */
export function selectionFrom(root: string, base: string, globs: readonly string[]): Selection {
  return isWithin(base, root)
    ? selectionWithin(selectionOf(globs), base === root ? "" : relative(base, root))
    : selectionOf(globs, prefixOf(root, base));
}

/** The part of a selection that lies in the viewpoint's folder. Both are from the root. */
export function inView(selection: Selection, { root, folder = root }: Viewpoint): Selection {
  const prefix = prefixOf(root, folder);
  return prefix === "" ? selection : selectionOf(selectionWithin(selection, prefix.slice(0, -1)), prefix);
}

/** It is asked for each passage, and from one folder after the other. */
let lastEveryFile: { root: string; folder: string; files: Selection } | undefined;

function everyFileIn(root: string, folder: string): Selection {
  if (lastEveryFile?.folder !== folder || lastEveryFile.root !== root) {
    lastEveryFile = { root, folder, files: selectionFrom(root, folder, ["**"]) };
  }
  return lastEveryFile.files;
}

const selections = new WeakMap<Item, Map<string, Selection>>();

/** The files for which an item is sent unasked, from the root. */
export function filesOf(item: Item, viewpoint: Viewpoint): Selection {
  const { root, folder = root } = viewpoint;
  if (item.load === "always-on") return everyFileIn(root, folder);
  if (item.load !== "path-scoped") return [];
  const known = selections.get(item) ?? new Map<string, Selection>();
  if (!known.has(folder)) {
    const globs = item.globs?.length ? item.commonGlobs ?? item.globs : ["**"];
    // A subfolder's rule is found only from there, even by an agent that starts its globs at the root.
    const path = item.via[0] ?? item.path, home = folderSpokenFor(root, path);
    const own = inView(selectionFrom(root, item.base ?? root, globs), {
      root,
      folder: home === dirname(path) ? root : home,
    });
    selections.set(item, known.set(folder, inView(own, viewpoint)));
  }
  return known.get(folder)!;
}

/** False for an item that is scoped to files which all lie outside the viewpoint's folder. */
export function isInView(item: Item, viewpoint: Viewpoint): boolean {
  return item.load !== "path-scoped" || (viewpoint.folder ?? viewpoint.root) === viewpoint.root ||
    filesOf(item, viewpoint).length > 0;
}

export function isSentUnasked({ load }: Pick<Item, "load">): boolean {
  return load === "always-on" || load === "path-scoped";
}

/** Whether a text reaches two agents at the same moments. Each list has the items that hold it, the surest first. */
export function haveSameReach(ours: readonly Item[], theirs: readonly Item[], viewpoint: Viewpoint): boolean {
  const a = ours[0]!, b = theirs[0]!;
  if (a.load === b.load && a.load !== "path-scoped") return true;
  // To an agent that starts in a folder, a rule for all of that folder is as good as always on.
  const isInFolder = (viewpoint.folder ?? viewpoint.root) !== viewpoint.root;
  if (a.load !== b.load && !(isInFolder && isSentUnasked(a) && isSentUnasked(b))) return false;
  const files = (items: readonly Item[]): Selection => items.flatMap((item) => filesOf(item, viewpoint));
  return selectSameFiles(files(ours), files(theirs));
}

/** The folder that a project's file gives rules for: its own, or the one that holds its agent folder. */
export function folderSpokenFor(root: string, path: string): string {
  if (!isWithin(root, path)) return dirname(path);
  const folder = path.length > root.length ? dirname(path) : root;
  const dotFolder = folder.indexOf("/.", root.endsWith("/") ? root.length - 1 : root.length);
  return dotFolder < 0 ? folder : folder.slice(0, Math.max(dotFolder, root.length));
}
