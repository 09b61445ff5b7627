import type { Pair } from "../model/difference.ts";
import type { Surface } from "../model/surface.ts";
import type { Display } from "./display.ts";
import { inWords } from "./layout.ts";
import { pairLines } from "./pair.ts";

export function diffText(
  display: Display,
  surfaces: readonly Surface[],
  pairs: readonly Pair[],
  options: { verbose: boolean },
): string {
  const agents = surfaces.map(({ agent }) => agent);
  if (surfaces.every(({ items, warnings }) => items.length + warnings.length === 0) && agents.length !== 1) {
    const whose = agents.length === 2 ? ` for ${inWords(agents)}` : "";
    return display.text([[`No agent config found${whose} from ${display.start}, so there is nothing to compare.`]]);
  }
  if (agents.length === 1) {
    return display.text([[
      `Only ${agents[0]} is in use in ${display.start}. Add --all to see what the other agents would get.`,
    ]]);
  }
  return display.text(pairs.flatMap((pair) => pairLines(display, pair, options)));
}
