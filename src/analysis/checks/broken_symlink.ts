import { ancestry, basename, dirname, isWithin } from "../../workspace/paths.ts";
import { isProjectPath } from "../../workspace/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Check, Context, Observation } from "./check.ts";
import { agentPaths, linkDestination, ownPath } from "./shared/agent_paths.ts";
import { comesLater } from "./shared/checkout.ts";
import { isFlattenedLink } from "./shared/flattened.ts";
import { tieOfMistake } from "./shared/ties.ts";

/** The dead links from this one on. `loop` holds those that lead back to themselves. */
function followDead(workspace: Workspace, link: string): { last: string; loop: string[] } {
  const chain = new Set([link]);
  for (let last = link;;) {
    const dead = ancestry(linkDestination(workspace, last)!).find((at) => workspace.stat(at).type === "broken");
    if (dead === undefined) return { last, loop: [] };
    last = ownPath(workspace, dead);
    if (chain.has(last)) return { last, loop: [...chain].slice([...chain].indexOf(last)).sort() };
    chain.add(last);
  }
}

function observe(context: Context, link: string, agents: string[]): Observation[] {
  const { workspace, usesHome, home } = context.place;
  const { last, loop: [firstOfLoop] } = followDead(workspace, link);
  if (firstOfLoop !== undefined) {
    const message = "This link is part of a loop of links, so nothing loads from it.";
    return [{ agents, path: firstOfLoop, message, help: "Replace one of the links with the real file or folder." }];
  }
  const target = linkDestination(workspace, last)!;
  // A home that is left out only looks empty.
  if (!usesHome && isWithin(home, target) && !isProjectPath(context.place, target)) return [];
  if (ancestry(target).some((at) => isFlattenedLink(workspace, at))) return [];

  const path = isProjectPath(context.place, link) && !isProjectPath(context.place, last) ? link : last;
  const message = `This link leads to ${context.show(target)}, which does not exist, so nothing loads from it.`;
  if (comesLater(context, target)) {
    const help = "The target is git-ignored, generated or in a submodule. Run the step that brings it.";
    return [{ severity: "fyi", agents, path, message, help }];
  }
  const help = "Restore the target, point the link at its new place, or remove the link.";
  const folder = context.show(dirname(path));
  const cause = {
    key: `dead links ${folder}`,
    message: (count: number) => `${count} links in ${folder}/ lead to nothing, so nothing loads from them.`,
  };
  return [{
    agents,
    path,
    message,
    help,
    cause: folder === "." ? undefined : cause,
    ties: [tieOfMistake(`${basename(path)} -> ${workspace.stat(path).linkTarget}`)],
    repair: { type: "remove-link", path },
  }];
}

export const brokenSymlink: Check = {
  id: "broken_symlink",
  severity: "critical",
  summary: "A linked rule, skill, config file or folder has no target.",
  explanation: "Agents skip a dead link without a word, and a dead folder link takes everything in it along. " +
    "A chain of links is reported once, where it breaks. It is FYI when the target is git-ignored, generated or " +
    "in a submodule that is not checked out. Links that no agent looks at are left alone.",
  remedy: "Restore the target, point the link at its new place, or remove the link. `fix` removes it.",
  before: { "AGENTS.md": "Run the tests before each commit.\n", "CLAUDE.md": "-> docs/AGENTS.md" },
  after: { "AGENTS.md": "Run the tests before each commit.\n", "CLAUDE.md": "-> AGENTS.md" },
  run: (context) =>
    [...agentPaths(context)].flatMap(([path, agents]) =>
      context.place.workspace.stat(path).type === "broken" ? observe(context, path, [...agents]) : []
    ),
};
