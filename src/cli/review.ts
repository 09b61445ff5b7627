// The parts of `diff` that are for a pull request: `--since`, and the comment in Markdown.

import { allowancesOf } from "../analysis/compare/pair.ts";
import { compareEverywhere } from "../analysis/project/everywhere.ts";
import type { Project } from "../analysis/project/project.ts";
import { disagreementsIn } from "../analysis/since/disagreements.ts";
import { openPast } from "../analysis/since/past.ts";
import { reviewSince } from "../analysis/since/review.ts";
import { type Kind, RULE_KINDS } from "../model/vocabulary.ts";
import { agreementMarkdown, reviewMarkdown } from "../report/markdown/diff.ts";
import { reviewJson } from "../report/review/json.ts";
import { reviewText } from "../report/review/text.ts";
import type { Values } from "./command.ts";
import { AGENT_FLAGS, displayFrom, namedAgents, printWarnings, STYLE_FLAGS } from "./common.ts";
import type { Io } from "./io.ts";

export interface ReviewFlags extends Values<typeof STYLE_FLAGS & typeof AGENT_FLAGS> {
  a?: string;
  since?: string;
  everywhere: boolean;
  kind: readonly Kind[];
  ci: boolean;
  verbose: boolean;
}

/** Returns the exit code. */
export async function runReview(
  io: Io,
  flags: ReviewFlags,
  project: Project,
  format: "text" | "json" | "markdown",
): Promise<number> {
  const { place } = project, display = displayFrom(io, flags, place), kinds = [...RULE_KINDS, ...flags.kind];
  if (flags.since === undefined) {
    const { verdict, pairs } = flags.everywhere ? compareEverywhere(project, kinds) : project.compare(kinds);
    printWarnings(io, flags, place, project.start().surfaces);
    const folder = place.cwd === place.projectRoot ? "the root" : display.path(place.cwd);
    const seen = { from: flags.everywhere ? "every folder" : folder, ...allowancesOf(pairs) };
    io.stdout.write(agreementMarkdown(display, { project, verdict, disagreements: disagreementsIn(pairs) }, seen));
    return flags.ci && verdict !== "same" ? 1 : 0;
  }

  const isNamed = flags.a !== undefined || namedAgents(flags).length > 0;
  const agents = isNamed ? project.adapters.map(({ id }) => id) : [];
  const review = await reviewSince(project, await openPast(project, flags.since, agents), { agents, kinds });
  printWarnings(io, flags, place, review.surfaces);
  if (format === "json") io.stdout.write(reviewJson(display, review));
  else io.stdout.write(format === "text" ? reviewText(display, review, flags) : reviewMarkdown(display, review));
  return flags.ci && review.disagreements.length > 0 ? 1 : 0;
}
