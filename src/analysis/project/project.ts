// The one engine: every command, the library and each plan ask a project what its agents load.

import { loadAdapters } from "../../agents/registry.ts";
import { resolveSurface, withSharing } from "../../agents/resolve.ts";
import type { Adapter } from "../../agents/shared/adapter.ts";
import { isRuleText } from "../../model/item.ts";
import { awaitsTrust, type Surface } from "../../model/surface.ts";
import type { Kind } from "../../model/vocabulary.ts";
import type { PlannedChange } from "../../workspace/overlay.ts";
import { child } from "../../workspace/paths.ts";
import { type Place, placeWith } from "../../workspace/place.ts";
import { WatchedWorkspace } from "../../workspace/watched_workspace.ts";
import { Comparison } from "../compare/comparison.ts";
import { PassageCache } from "../compare/passages.ts";
import { type Side, sideOf } from "../compare/side.ts";
import { agentsInUse } from "../settings/agents_in_use.ts";
import { loadSettings } from "../settings/load.ts";
import type { Settings } from "../settings/settings.ts";
import { surroundingsOf } from "./surroundings.ts";
import { keepsWalk, type Walk, walkProject } from "./walk.ts";

export interface ProjectOptions {
  /** Agent ids or aliases. The default is the agents in use. */
  agents?: readonly string[];
  /** In place of those in `rulescope.json`. */
  settings?: Settings;
  /** Whether an agent whose files are only in subfolders is in use too. Finding them takes a walk of the project. */
  inSubfolders?: boolean;
  /**
   * Lets a second thread list a large project for that walk. Meanwhile this is run on the project as it is with the
   * agents that are known without it, so that what it works out is ready.
   */
  whileWalking?(project: Project): void;
}

/** Where the agents start and what they have read. What is left out is as the project was opened. */
export type StartOptions = Partial<Pick<Place, "cwd" | "touched" | "focus" | "assumesApproval">>;

/** The agents as they stand when started in one folder. */
export interface Start {
  place: Place;
  /** In the order of the project's adapters. */
  surfaces: Surface[];
  /** With no waivers. */
  comparison: Comparison;
}

interface Setup {
  settings: Settings;
  adapters: readonly Adapter[];
  inProject: ReadonlySet<string>;
  /** The walk, if finding the agents took one. */
  walked?: Walk;
  inSubfolders?: boolean;
}

interface Resolved {
  surface: Surface;
  reads: WatchedWorkspace;
}

function keyOf({ cwd, touched, focus, assumesApproval }: Place): string {
  return [cwd, focus, assumesApproval, ...touched].join("\0");
}

/** Text that awaits a one-time approval counts as arriving, as it does behind a trust prompt. */
function onceApproved(surface: Surface, approved: () => Surface): Surface {
  const waits = surface.items.some((item) =>
    isRuleText(item) &&
    (item.reason.code === "needs-approval" || item.imports.some(({ outcome }) => outcome === "needs-approval"))
  );
  if (awaitsTrust(surface)) return { ...approved(), awaitsTrust: true };
  return waits ? { ...approved(), awaitsApproval: true } : surface;
}

/** A project and a home at one moment. It never changes, and works each thing out once, when it is first asked for. */
export class Project {
  readonly place: Place;
  readonly settings: Settings;
  readonly adapters: readonly Adapter[];
  /** The ids of the agents that the project itself uses, as opposed to those that are set up only at home. */
  readonly inProject: ReadonlySet<string>;
  readonly inSubfolders?: boolean;
  readonly passages: PassageCache;
  readonly #base?: Project;
  readonly #resolved = new Map<string, Resolved>();
  readonly #starts = new Map<string, Start>();
  readonly #sides = new Map<Surface, Side>();
  readonly #hasWaited = new Set<Adapter>();
  #walk?: Walk;
  /** The project that this one was made from, if a walk of either finds the same. */
  #walksLike?: Project;

  constructor(place: Place, { settings, adapters, inProject, walked, inSubfolders }: Setup, base?: Project) {
    this.place = place;
    this.settings = settings;
    this.adapters = adapters;
    this.inProject = inProject;
    this.passages = new PassageCache(base?.passages);
    this.#base = base;
    this.#walk = walked;
    this.inSubfolders = inSubfolders;
  }

  /** The project after the changes, with the same agents and settings. An agent is resolved again only if it read what changed. */
  with(changes: readonly PlannedChange[]): Project {
    const next = this.at(placeWith(this.place, changes));
    if (changes.every((change) => keepsWalk(this.place, change))) next.#walksLike = this;
    return next;
  }

  /** The same, for a place whose workspace lies over this one's. */
  at(place: Place): Project {
    return new Project(place, this, this);
  }

  /** The same files with other agents, or with the settings and the agents in use that the files now give. */
  async reopen(options?: ProjectOptions): Promise<Project> {
    const next = new Project(
      this.place,
      await setUp(this.place, { inSubfolders: this.inSubfolders, ...options }),
      this,
    );
    next.#walksLike = this;
    return next;
  }

  /** This project once the walk has shown which agents are in use. If they are the same, its starts are kept too. */
  completed(setup: Setup): Project {
    const next = new Project(this.place, setup, this);
    const idsOf = ({ adapters }: Project): string => adapters.map(({ id }) => id).join();
    this.#walksLike = next;
    if (idsOf(next) === idsOf(this)) this.#starts.forEach((start, key) => next.#starts.set(key, start));
    return next;
  }

  get walk(): Walk {
    return this.#walk ??= this.#walksLike?.walk ?? walkProject(this.place);
  }

  surface(adapter: Adapter, options?: StartOptions): Surface {
    const place = { ...this.place, ...options }, key = `${adapter.id}\0${keyOf(place)}`;
    let resolved = this.#resolved.get(key) ?? this.#inherited(key);
    if (!resolved) {
      const reads = new WatchedWorkspace(place.workspace);
      resolved = { surface: resolveSurface(adapter, { ...place, workspace: reads }), reads };
    }
    this.#resolved.set(key, resolved);
    return resolved.surface;
  }

  #inherited(key: string): Resolved | undefined {
    for (let base = this.#base; base; base = base.#base) {
      const resolved = base.#resolved.get(key);
      if (resolved) return resolved.reads.agreesWith(this.place.workspace) ? resolved : undefined;
    }
  }

  /** One agent's surface, prepared for comparison. */
  side(adapter: Adapter, options?: StartOptions): Side {
    const surface = this.surface(adapter, options);
    if (!this.#sides.has(surface)) this.#sides.set(surface, sideOf(surface, this.place.workspace, this.passages));
    return this.#sides.get(surface)!;
  }

  start(options?: StartOptions): Start {
    const place = { ...this.place, ...options }, key = keyOf(place);
    if (!this.#starts.has(key)) {
      const surfaces = withSharing(this.adapters.map((adapter) => this.surface(adapter, options)));
      const around = surroundingsOf(this, place.cwd);
      const comparison = new Comparison(surfaces, place, { cache: this.passages, around });
      this.#starts.set(key, { place, surfaces, comparison });
    }
    return this.#starts.get(key)!;
  }

  /** The agents side by side, less the differences that the settings waive. */
  compare(kinds?: readonly Kind[], options?: StartOptions): Comparison {
    const { surfaces, place, comparison: { around } } = this.start(options);
    const approved = surfaces.map((surface, index) =>
      onceApproved(surface, () => this.surface(this.adapters[index]!, { ...options, assumesApproval: true }))
    );
    return new Comparison(approved, place, { kinds, settings: this.settings, cache: this.passages, around });
  }

  /** `compare` for a start that nothing will ask about again. Its surfaces are not kept, and note no sharing or approval. */
  compareOnce(kinds?: readonly Kind[], options?: StartOptions): Comparison {
    const place = { ...this.place, ...options }, around = surroundingsOf(this, place.cwd);
    const approved = this.adapters.map((adapter) => {
      const asApproved = (): Surface => {
        this.#hasWaited.add(adapter);
        return resolveSurface(adapter, { ...place, assumesApproval: true });
      };
      // Approval changes nothing where nothing waits, and what waits from one folder mostly does from the next.
      return this.#hasWaited.has(adapter) ? asApproved() : onceApproved(resolveSurface(adapter, place), asApproved);
    });
    return new Comparison(approved, place, { kinds, settings: this.settings, cache: this.passages, around });
  }

  /** The project root and each folder with agent files, less the start directory itself. */
  get otherStarts(): StartOptions[] {
    const { place, walk } = this;
    const folders = walk.folders.length > 0 ? [place.projectRoot, ...walk.nested] : [];
    return folders.filter((folder) => folder !== place.cwd).map((folder) => startIn(place, folder));
  }
}

/** A start in a folder. Rules and skills from above it are left out, unless its own skills share a budget with them. */
export function startIn({ workspace, projectRoot }: Place, cwd: string): StartOptions {
  const hasSkills = (): boolean =>
    (workspace.list(cwd) ?? []).some(({ name }) =>
      name.startsWith(".") && workspace.isFolder(child(cwd, `${name}/skills`))
    );
  return { cwd, touched: [], focus: cwd === projectRoot || hasSkills() ? undefined : cwd };
}

async function setUp(place: Place, options: ProjectOptions, walked?: Walk): Promise<Setup> {
  const settings = options.settings ?? await loadSettings(place);
  if (options.inSubfolders) walked ??= walkProject(place);
  const { agents, inProject } = agentsInUse(place, settings, options.agents, walked?.nested);
  return { settings, inProject, walked, inSubfolders: options.inSubfolders, adapters: await loadAdapters(agents) };
}

/** Throws a `UserError` for an unknown agent or a mistake in the settings. */
export async function openProject(place: Place, options: ProjectOptions = {}): Promise<Project> {
  const { inSubfolders, whileWalking } = options;
  if (!inSubfolders || !whileWalking) return new Project(place, await setUp(place, options));
  const { walkUnlessLarge, walkWithHelper } = await import("./helped_walk.ts");
  let early: Project | undefined;
  const walked = walkUnlessLarge(place) ?? await walkWithHelper(place, async () => {
    whileWalking(early = new Project(place, await setUp(place, { ...options, inSubfolders: false })));
  });
  const setup = await setUp(place, { ...options, settings: early?.settings ?? options.settings }, walked);
  return early?.completed(setup) ?? new Project(place, setup);
}
