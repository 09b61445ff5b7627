import { AGENTS } from "../../../agents/registry.ts";
import { strayItems } from "../../../agents/shared/strays.ts";
import type { Item } from "../../../model/item.ts";
import { basename, dirname, isWithin } from "../../../workspace/paths.ts";
import { failed } from "../../../workspace/workspace.ts";
import type { Context } from "../check.ts";
import { areAgentsNamed } from "./guessed_agents.ts";
import { oncePer } from "./once.ts";
import { pointerTarget } from "./pointer.ts";
import { wholeDocument } from "./section_drift.ts";
import { sentFiles } from "./sent_files.ts";

/** Whether a file says no more than to read another. */
function isPointer({ place: { workspace } }: Context, item: Item): boolean {
  const file = workspace.read(item.path);
  return failed(file) || pointerTarget(workspace, wholeDocument(item, file)) !== undefined;
}

function isNamedInConfig({ surfaces, place: { workspace }, show }: Context, { path }: Item): boolean {
  return surfaces.flatMap(({ configFiles }) => configFiles).map((config) => workspace.read(config, { as: "config" }))
    .some((config) => !failed(config) && config.text.includes(show(path)));
}

/** A file beside the skills that one of them names is its data. */
function isNamedBySkill(context: Context, { path }: Item): boolean {
  return sentFiles(context).some(({ source, items }) =>
    items[0]!.kind === "skill" && isWithin(dirname(path), source.path) && source.text.includes(basename(path))
  );
}

/** The misplaced files that no adapter has seen. One may be the only sign that the project uses its agent. */
export const strayFiles: (context: Context) => Item[] = oncePer((context) => {
  const { place, surfaces, items, inProject } = context;
  if (context.walk.folders.length === 0) return [];
  const isChosen = areAgentsNamed(context) ||
    surfaces.some(({ agent, markedIn }) => inProject.has(agent) && markedIn !== "project");
  const strays = AGENTS.flatMap((agent) =>
    inProject.has(agent.id)
      ? strayItems(agent, place)
      : isChosen
      ? []
      : strayItems({ ...agent, skillFolders: [] }, place)
  );
  if (strays.length === 0) return [];
  const known = new Set(items.map(({ realPath }) => realPath));
  return strays.filter((item) =>
    !known.has(item.realPath) && !isPointer(context, item) && !isNamedInConfig(context, item) &&
    !isNamedBySkill(context, item)
  );
});
