import type { Pair, Verdict } from "../../model/difference.ts";
import type { Surface } from "../../model/surface.ts";
import { type Kind, RULE_KINDS } from "../../model/vocabulary.ts";
import { isWithin } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { NO_SETTINGS, type Settings } from "../settings/settings.ts";
import { intentionOf } from "./intentional.ts";
import { comparePair, plainlyDiffer } from "./pair.ts";
import { PassageCache } from "./passages.ts";
import { type Side, sideOf } from "./side.ts";
import type { Surroundings } from "./surroundings.ts";
import { compareTools } from "./tools.ts";

export interface ComparisonOptions {
  kinds?: readonly Kind[];
  /** What these declare intentional leaves the verdicts. */
  settings?: Settings;
  cache?: PassageCache;
  around?: Surroundings;
}

function keyOf(a: Side, b: Side): string {
  return `${a.surface.agent} ${b.surface.agent}`;
}

/** Several agents side by side. Each pair is compared once, and only when it is asked for. */
export class Comparison {
  readonly surfaces: readonly Surface[];
  readonly root: string;
  readonly cwd: string;
  /** Set when only the files of a subfolder count: the agents start there, and have read nothing outside it. */
  readonly folder?: string;
  readonly around?: Surroundings;
  /** The kinds of difference that verdicts count. */
  readonly kinds: readonly Kind[];
  readonly settings: Settings;
  readonly #pairs = new Map<string, Pair>();
  readonly #workspace: Workspace;
  readonly #cache: PassageCache;
  #sides?: readonly Side[];
  #groups?: Side[][];

  constructor(
    surfaces: readonly Surface[],
    { workspace, projectRoot, cwd, touched }: Place,
    options: ComparisonOptions = {},
  ) {
    const { kinds = RULE_KINDS, settings = NO_SETTINGS, cache = new PassageCache() } = options;
    this.kinds = kinds;
    this.settings = settings;
    this.surfaces = surfaces;
    this.#workspace = workspace;
    this.#cache = cache;
    this.root = projectRoot;
    this.cwd = cwd;
    if (cwd !== projectRoot && touched.every((file) => isWithin(cwd, file))) this.folder = cwd;
    this.around = options.around;
  }

  get sides(): readonly Side[] {
    return this.#sides ??= this.surfaces.map((surface) => sideOf(surface, this.#workspace, this.#cache));
  }

  /** The pair of two sides, with the earlier one as `a` whichever way round they are given. */
  pair(one: Side, other: Side): Pair {
    const [a, b] = this.sides.indexOf(one) < this.sides.indexOf(other) ? [one, other] : [other, one];
    const key = keyOf(a, b);
    if (!this.#pairs.has(key)) this.#pairs.set(key, comparePair(a, b, this));
    return this.#pairs.get(key)!;
  }

  get pairs(): Pair[] {
    return this.sides.flatMap((a, index) => this.sides.slice(index + 1).map((b) => this.pair(a, b)));
  }

  /** For every pair, only the servers, hooks, subagents and commands that differ, which spares comparing their text. */
  get toolPairs(): Pick<Pair, "a" | "b" | "differences">[] {
    return this.sides.flatMap((own, index) =>
      this.sides.slice(index + 1).map((other) => {
        const [a, b] = [own.surface.agent, other.surface.agent];
        const differences = compareTools({ own, other, label: "a", root: this.root })
          .filter((difference) => intentionOf(this.settings, [a, b], difference) === undefined);
        return { a, b, differences };
      })
    );
  }

  /** The agents, grouped by the rules that they work under. */
  get groups(): readonly Side[][] {
    if (this.#groups) return this.#groups;
    const groups: Side[][] = [];
    for (const side of this.sides) {
      const group = groups.find((members) => this.#fits(side, members));
      if (group) group.push(side);
      else groups.push([side]);
    }
    return this.#groups = groups;
  }

  /** Two agents that each come near to a third need not agree, so the first speaks only for its exact equals. */
  #fits(side: Side, [first, ...others]: readonly Side[]): boolean {
    const isExact = (one: Side): boolean => {
      const { approximated, intentional } = this.pair(first!, one);
      return approximated.length + intentional.length === 0;
    };
    return this.#agree(first!, side) &&
      others.every((other) => (isExact(side) && isExact(other)) || this.#agree(other, side));
  }

  #agree(earlier: Side, later: Side): boolean {
    const isCompared = this.#pairs.has(keyOf(earlier, later));
    return (isCompared || !plainlyDiffer(earlier, later, this)) && this.pair(earlier, later).verdict === "same";
  }

  get verdict(): Verdict {
    if (this.groups.length <= 1) return "same";
    const differ = this.sides.some((a, index) =>
      this.sides.slice(index + 1).some((b) => this.pair(a, b).verdict === "different")
    );
    return differ ? "different" : "unknown";
  }

  /** Whether none of the agents has any config at all. */
  get isEmpty(): boolean {
    return this.surfaces.every(({ items, warnings }) => items.length + warnings.length === 0);
  }
}
