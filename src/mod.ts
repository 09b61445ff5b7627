/**
 * rulescope as a library. It needs permission to read files and the environment.
 *
 * ```ts
 * const [pair] = await diff({ path: ".", agents: ["claude-code", "codex"] });
 * console.log(pair?.verdict);
 * ```
 * @module
 */
import { agentFor, AGENTS, loadAdapters } from "./adapters/registry.ts";
import { markedIn, resolveSurfaces } from "./adapters/resolve.ts";
import { Comparison } from "./compare/comparison.ts";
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

async function open(options: Options): Promise<{ place: Place; surfaces: Surface[] }> {
  const place = openPlace(options.host ?? currentHost(), options);
  const agents = options.agents?.map(agentFor) ?? AGENTS.filter((agent) => markedIn(agent, place));
  return { place, surfaces: resolveSurfaces(await loadAdapters(agents), place) };
}

/** What each agent loads. Paths are absolute, with forward slashes. */
export async function resolve(options: Options = {}): Promise<Surface[]> {
  return (await open(options)).surfaces;
}

/** The differences between every two of the agents. */
export async function diff(options: Options = {}): Promise<Pair[]> {
  const { place, surfaces } = await open(options);
  return new Comparison(surfaces, place).pairs;
}
