import { resolveSurface } from "../../agents/resolve.ts";
import type { Adapter } from "../../agents/shared/adapter.ts";
import { isRefusal } from "../../agents/shared/codecs/codec.ts";
import { groupBy } from "../../model/group_by.ts";
import { isLive } from "../../model/item.ts";
import { awaitsTrust } from "../../model/surface.ts";
import { basename, isWithin, join } from "../../workspace/paths.ts";
import { type Place, placeWith, someFileIn } from "../../workspace/place.ts";
import type { Side } from "../compare/side.ts";
import type { Surroundings } from "../compare/surroundings.ts";
import { holdsAgentFiles, type Walk } from "./walk.ts";

type From = Partial<Pick<Place, "cwd" | "touched" | "focus" | "assumesApproval">>;

/** The part of a project that is needed here. */
interface Engine {
  readonly place: Place;
  readonly adapters: readonly Adapter[];
  readonly walk: Walk;
  side(adapter: Adapter, from: From): Side;
}

/** By trial, so that it cannot disagree with the adapter. */
const looksAbove = new WeakMap<Adapter, boolean>();

function readsRootFile(adapter: Adapter, place: Place): boolean {
  const names = ["AGENTS.md", ...adapter.traits?.entryFiles?.map(({ name }) => name) ?? []];
  const paths = names.map((name) => join(place.projectRoot, name));
  const after = { type: "file", bytes: new TextEncoder().encode("A rule.\n") } as const;
  const trial = placeWith(place, paths.map((path) => ({ path, after })));
  const cwd = someFileIn(place.projectRoot);
  return resolveSurface(adapter, { ...trial, cwd, touched: [], focus: cwd }).items
    .some((item) => isLive(item) && paths.includes(item.path));
}

const foldersByName = new WeakMap<Walk, Map<string, string[]>>();

export function surroundingsOf(project: Engine, cwd: string): Surroundings {
  const { place } = project;
  const adapterOf = (agent: string): Adapter => project.adapters.find(({ id }) => id === agent)!;
  const marked = new Map<string, boolean>();
  return {
    startedIn(agent: string, folder: string): Side {
      const from = { cwd: folder, touched: [], focus: isWithin(cwd, folder) ? folder : undefined };
      const side = project.side(adapterOf(agent), from);
      return awaitsTrust(side.surface) ? project.side(adapterOf(agent), { ...from, assumesApproval: true }) : side;
    },
    afterReadingIn: (agent, folder) =>
      project.side(adapterOf(agent), { cwd, touched: [someFileIn(folder)], focus: folder }),
    holdsAgentFiles(folder: string): boolean {
      if (!marked.has(folder)) marked.set(folder, holdsAgentFiles(place.workspace, folder));
      return marked.get(folder)!;
    },
    looksAbove(agent: string): boolean {
      const adapter = adapterOf(agent);
      if (!looksAbove.has(adapter)) looksAbove.set(adapter, readsRootFile(adapter, place));
      return looksAbove.get(adapter)!;
    },
    nearestGlobs(agent: string, globs: readonly string[]): string[] | undefined {
      const codec = adapterOf(agent).dialect.rules?.codec;
      const spec = codec?.read(codec.write({ load: "path-scoped", globs: [...globs] }).entry);
      return spec && !isRefusal(spec) ? spec.globs : undefined;
    },
    foldersNamed(name: string): readonly string[] {
      const { walk } = project;
      if (!foldersByName.has(walk)) {
        foldersByName.set(walk, groupBy(walk.folders.map(({ prefix }) => prefix.slice(0, -1)), basename));
      }
      return foldersByName.get(walk)!.get(name) ?? [];
    },
  };
}
