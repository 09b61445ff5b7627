// Agent files that lie in a project, but are not what its people work by.

import { AGENTS } from "../../../agents/registry.ts";
import { stringsAt } from "../../../formats/values.ts";
import { child, dirname, isWithin, join } from "../../../workspace/paths.ts";
import { folderSpokenFor } from "../../compare/reach.ts";
import { isEntryFileName } from "../../compare/references.ts";
import type { Context } from "../check.ts";
import { dataAt } from "../stale/task_files.ts";
import { oncePer } from "./once.ts";

/** Whether the project's package publishes an agent's folder. Such a project is a kit of rules for other projects. */
const isKit = oncePer(({ place: { workspace, projectRoot } }: Context): boolean => {
  const manifest = child(projectRoot, "package.json");
  const published = workspace.isFile(manifest) ? stringsAt(dataAt(workspace, manifest), "files") : [];
  return published.some((pattern) =>
    AGENTS.some(({ markers }) =>
      markers.some((marker) =>
        marker.startsWith(".") && isWithin(join(projectRoot, marker), join(projectRoot, pattern))
      )
    )
  );
});

/** An entry file in a folder of such a name is served with a site or read by the product, and is no rule of this project. */
const PRODUCT_FOLDER = /(?:^|\/)(?:_?static|public|rules|prompts)$|(?:^|[/_-])assets(?:\/|$)|(?:^|\/)data\/./;

export function isInProductFolder({ place, show }: Context, path: string): boolean {
  return isWithin(place.projectRoot, path) && PRODUCT_FOLDER.test(show(dirname(path)));
}

const RETIRED = /(?:^|\/)[._]*(?:[\w.]+[-_])?(?:legacy|old|outdated|deprecated|obsolete)\//i;

/** Entry files are put away among the documents, or shown there. */
const AMONG_DOCUMENTS = /^(?:docs?|documentation)\/.|\/documentation$/i;

/** Whether a file gives rules for a part of the project that nobody keeps up any more, or is only kept to be read. */
export function isRetired({ place: { projectRoot }, show }: Context, path: string): boolean {
  const folder = folderSpokenFor(projectRoot, path);
  return folder !== projectRoot && isWithin(projectRoot, path) &&
    (RETIRED.test(`${show(folder)}/`) || AMONG_DOCUMENTS.test(show(folder)));
}

/** Whether a file is a kit's product. The entry files at its root are for those who work on the kit. */
export function isShipped(context: Context, path: string): boolean {
  const { projectRoot } = context.place;
  return isKit(context) && isWithin(projectRoot, path) && !(dirname(path) === projectRoot && isEntryFileName(path));
}
