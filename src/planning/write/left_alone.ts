// The folders that are not the team's to edit, and the line between what git commits and what it does not.

import { AGENTS } from "../../agents/registry.ts";
import { Locations } from "../../agents/shared/locations.ts";
import { checkoutOf } from "../../workspace/git/checkout.ts";
import { ancestry, basename, dirname, isWithin, join } from "../../workspace/paths.ts";
import { isProjectPath, pathsShownFrom, type Place, type ShowPath } from "../../workspace/place.ts";

/** Only outside agents' own folders, where such a name can be a skill's. */
const GENERATED = /^(?:node_modules|\.?venv|vendor|dist|[._]*generated_*)$/;

/** Whether teammates get the path with a clone. */
export function isShared(place: Place, path: string): boolean {
  return isProjectPath(place, path) && !checkoutOf(place).isIgnored(path);
}

/** Whether a clone has the file at this very path: each link on the way to it is shared too. */
export function isInClone(place: Place, path: string): boolean {
  return ancestry(path, place.projectRoot).every((step) =>
    (step !== path && !place.workspace.isLink(step)) || isShared(place, step)
  );
}

/** Whether a path of the project is one that each teammate has their own of, or none. */
export function isIgnored(place: Place, path: string): boolean {
  return isProjectPath(place, path) && checkoutOf(place).isIgnored(path);
}

/** Why text may not be copied, moved or linked from one path to another, if it may not. */
export function obstacleToMove(place: Place, from: string, to: string): string | undefined {
  if (isShared(place, from) === isShared(place, to)) return undefined;
  const show = pathsShownFrom(place);
  const [shared, local] = isShared(place, from) ? [from, to] : [to, from];
  const ignoreFile = checkoutOf(place).ignoredBy(local);
  return ignoreFile === undefined
    ? `${show(local)} is outside the project and ${
      show(shared)
    } is committed, so copy the text yourself if it is for both`
    : `git ignores ${show(local)} but not ${show(shared)}, and no text moves between the two. ` +
      `Ignore both or neither in ${show(ignoreFile)}`;
}

/** The rules of one place. A folder that the user started in, or below, is one that they chose. */
export class LeftAlone {
  readonly #place: Place;
  readonly #show: ShowPath;
  readonly #agentFolders: { agent: string; folder: string }[];

  constructor(place: Place) {
    this.#place = place;
    this.#show = pathsShownFrom(place);
    const at = new Locations(place);
    this.#agentFolders = AGENTS.flatMap(({ name, writesInto = [], configDir }) =>
      writesInto.map((folder) => ({ agent: name, folder: join(configDir(at).path, folder) }))
    ).filter(({ folder }) => !isWithin(folder, place.cwd));
  }

  /** Why a path is another repository's or an agent's, if it is. */
  ownedByOthers(path: string): string | undefined {
    const owned = this.#agentFolders.find(({ folder }) => isWithin(folder, path));
    if (owned) return `${owned.agent} writes ${this.#show(owned.folder)} itself. Change the file where it came from`;
    const checkout = checkoutOf(this.#place);
    if (!isProjectPath(this.#place, path) || !checkout.isInSubmodule(path)) return undefined;
    const top = ancestry(path, this.#place.projectRoot).findLast((folder) => checkout.isInSubmodule(folder))!;
    return `${this.#show(top)} is a submodule or another checkout. Run rulescope in it`;
  }

  /** Why a path lies in a folder that is ignored or generated, if it does. */
  notCommitted(path: string): string | undefined {
    const { projectRoot, cwd } = this.#place;
    if (!isProjectPath(this.#place, path)) return undefined;
    const folders = ancestry(dirname(path), projectRoot).reverse().filter((folder) => !isWithin(folder, cwd));
    const first = folders.find((folder) => GENERATED.test(basename(folder)) || basename(folder).startsWith("."));
    if (first && GENERATED.test(basename(first))) {
      return `${this.#show(first)} is generated or installed. Change its source, or run rulescope in it`;
    }
    const checkout = checkoutOf(this.#place);
    if (!checkout.isIgnored(path) || checkout.ignoredBy(cwd) !== undefined) return undefined;
    return folders.map((folder) => this.ignoredFolder(folder)).find(Boolean);
  }

  /** Why no folder, or link to one, should be made at a path. */
  ignoredFolder(path: string, inside: string = path): string | undefined {
    const checkout = checkoutOf(this.#place);
    const ignoreFile = checkout.ignoredBy(inside, { asFolder: true });
    if (!ignoreFile || !isProjectPath(this.#place, path) || checkout.ignoredBy(this.#place.cwd)) return undefined;
    return `git ignores ${this.#show(path)}/, so teammates would not get it and a tool may clear it. ` +
      `To share it, take it out of ${this.#show(ignoreFile)}`;
  }

  /** Why a path must stay a folder: through a link, an agent would write into the link's target. */
  holdsAgentFolder(path: string): string | undefined {
    const held = this.#agentFolders.find(({ folder }) => isWithin(path, folder));
    return held && `${held.agent} writes into ${this.#show(path)}. Link or copy what goes in it one by one`;
  }
}
