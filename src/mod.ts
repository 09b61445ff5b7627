/**
 * rulescope as a library. It needs permission to read files and the environment.
 *
 * ```ts
 * const [pair] = diff({ path: ".", agents: ["claude-code", "codex"] });
 * console.log(pair?.verdict);
 * ```
 * @module
 */
import { adapterFor, ADAPTERS } from "./adapters/registry.ts";
import { markedIn, resolveSurfaces } from "./adapters/resolve.ts";
import { compareAll } from "./compare/pair.ts";
import { sidesOf } from "./compare/side.ts";
import type { Pair } from "./model/difference.ts";
import type { Surface } from "./model/surface.ts";
import { currentHost } from "./workspace/host.ts";
import { type Host, openPlace, type Place, type PlaceOptions } from "./workspace/place.ts";

export type { Difference, Pair, Verdict } from "./model/difference.ts";
export type { Item } from "./model/item.ts";
export type { Surface } from "./model/surface.ts";
export { joinedText } from "./model/segment.ts";
export { UserError } from "./model/user_error.ts";

export interface Options extends PlaceOptions {
  /** Agent ids or aliases. The default is the agents in use. */
  agents?: readonly string[];
  /** The file system, directory and environment to use in place of this process's. */
  host?: Host;
}

function open(options: Options): { place: Place; surfaces: Surface[] } {
  const place = openPlace(options.host ?? currentHost(), options);
  const adapters = options.agents?.map(adapterFor) ?? ADAPTERS.filter((adapter) => markedIn(adapter, place));
  return { place, surfaces: resolveSurfaces(adapters, place) };
}

/** What each agent loads. Paths are absolute, with forward slashes. */
export function resolve(options: Options = {}): Surface[] {
  return open(options).surfaces;
}

/** The differences between every two of the agents. */
export function diff(options: Options = {}): Pair[] {
  const { place, surfaces } = open(options);
  return compareAll(sidesOf(surfaces, place.workspace), place.projectRoot);
}
