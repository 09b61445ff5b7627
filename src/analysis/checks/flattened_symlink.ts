import { isMarkdown } from "../../workspace/deny_list.ts";
import { isWithin } from "../../workspace/paths.ts";
import type { Check, Context, Observation } from "./check.ts";
import { agentPaths } from "./shared/agent_paths.ts";
import { flattenedTarget } from "./shared/flattened.ts";

/** A project's link can lead to any file, and what is not Markdown stays unread outside the agents' own places. */
function mayRead({ place: { projectRoot, home }, surfaces }: Context, path: string): boolean {
  const places = [projectRoot, ...surfaces.map(({ configDir }) => configDir).filter((folder) => folder !== home)];
  return isMarkdown(path) || places.some((folder) => isWithin(folder, path));
}

function run(context: Context): Observation[] {
  return [...agentPaths(context)].flatMap(([path, agents]): Observation[] => {
    const target = mayRead(context, path) ? flattenedTarget(context.place.workspace, path) : undefined;
    if (target === undefined) return [];
    return [{
      agents: [...agents],
      path,
      message: `This file holds only the path ${target}. It is a link saved as text, so agents do not follow it.`,
      help: "Make it a link again. If git wrote it, set core.symlinks to true and check the file out anew.",
      cause: {
        key: "flattened links",
        message: (count) => `${count} links were saved as text, so agents do not follow them.`,
      },
      repair: { type: "set-link", path, target },
    }];
  });
}

export const flattenedSymlink: Check = {
  id: "flattened_symlink",
  severity: "warning",
  summary: "A link was checked out as a text file that holds only its target.",
  explanation: "Where git may not make links, as on Windows by default, it writes the target's path into a plain " +
    "file. The agent then gets that path in place of the rules, or finds a file where a folder of skills should " +
    "be. A file counts as such a stub only when the path in it exists.",
  remedy: "Set `core.symlinks` to `true` (Windows also needs Developer Mode) and check the file out anew, or use " +
    "an import in place of the link. `fix` restores the link.",
  before: { "AGENTS.md": "Run the tests before each commit.\n", "CLAUDE.md": "AGENTS.md" },
  after: { "AGENTS.md": "Run the tests before each commit.\n", "CLAUDE.md": "-> AGENTS.md" },
  run,
};
