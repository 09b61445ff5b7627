import { isActive, type Item } from "../../model/item.ts";
import { ancestry, basename, dirname, extname, isWithin, join, relative, stem } from "../../workspace/paths.ts";
import { isProjectPath } from "../../workspace/place.ts";
import type { Check, Context, Example, Observation } from "./check.ts";
import { agentPaths, linkDestination, ownPath } from "./shared/agent_paths.ts";
import { comesLater } from "./shared/checkout.ts";
import { isFlattenedLink } from "./shared/flattened.ts";
import { about } from "./shared/flaws.ts";

function isAbsent({ place: { workspace } }: Context, script: string): boolean {
  if (!["missing", "broken"].includes(workspace.stat(script).type)) return false;
  // Node and Windows add an extension of their own.
  return extname(script) !== "" ||
    !workspace.list(dirname(script))?.some(({ name }) =>
      /\.(?:[cm]?[jt]s|exe|cmd|bat)$/.test(name) && stem(name) === basename(script)
    );
}

/** Whether a dead or flattened link on the way has a finding of its own. */
function isBehindReportedLink(context: Context, script: string): boolean {
  const { workspace, projectRoot } = context.place;
  return ancestry(dirname(script), projectRoot).some((at) =>
    agentPaths(context).has(ownPath(workspace, at)) &&
    (workspace.stat(at).type === "broken" || isFlattenedLink(workspace, at))
  );
}

/** Whether the command would find the script if the agent started higher up. */
function existsFromAbove({ starts, place: { workspace, projectRoot } }: Context, script: string): boolean {
  return starts.some(({ place: { cwd } }) =>
    isWithin(cwd, script) &&
    ancestry(cwd, projectRoot).some((folder) => workspace.exists(join(folder, relative(cwd, script))))
  );
}

function observe(context: Context, item: Item, script: string): Observation {
  const shown = context.show(script);
  const found = {
    ...about(item),
    subject: shown,
    message: `A hook runs ${shown}, which does not exist, so the hook fails each time.`,
  };
  const file = linkDestination(context.place.workspace, script) ?? script;
  if ((item.scope === "project" && !isProjectPath(context.place, script)) || comesLater(context, file)) {
    return { ...found, severity: "fyi", help: "The script is no part of a fresh clone. Run the step that brings it." };
  }
  if (existsFromAbove(context, script)) {
    return {
      ...found,
      severity: "fyi",
      help: "It exists from a folder above. Give its path from the repository root.",
    };
  }
  const message = (count: number): string => `${count} hooks run scripts that do not exist, so they fail each time.`;
  const cause = { key: `no scripts in ${dirname(script)}`, message };
  return { ...found, cause, help: "Restore the script, correct the path, or remove the hook." };
}

function run(context: Context): Observation[] {
  return context.items.flatMap((item) => {
    const script = item.hook?.script;
    if (script === undefined || !isActive(item)) return [];
    return isAbsent(context, script) && !isBehindReportedLink(context, script) ? observe(context, item, script) : [];
  });
}

const SETTINGS: Example = {
  ".claude/settings.json":
    '{\n  "hooks": {\n    "Stop": [{ "hooks": [{ "type": "command", "command": "sh scripts/lint.sh" }] }]\n  }\n}\n',
};

export const missingHookScript: Check = {
  id: "missing_hook_script",
  severity: "warning",
  summary: "A hook names a script that is gone.",
  explanation: "The hook fails each time, and most agents carry on, so what it was to enforce is not enforced. " +
    "Only a lone command that plainly names a path in the project, or for a user's hook in the home, counts: a guarded or compound one may do " +
    "without the file. It is FYI when the script is git-ignored or generated.",
  remedy: "Restore the script, correct the path, or remove the hook.",
  before: SETTINGS,
  after: { ...SETTINGS, "scripts/lint.sh": "npm run lint\n" },
  run,
};
