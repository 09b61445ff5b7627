import { isActive, type Item } from "../../model/item.ts";
import { failed } from "../../workspace/workspace.ts";
import type { Check, Context, Observation } from "./check.ts";
import { about, configRepair, flawsOf, missedFromHere, nameOfAgent, observeFlaw } from "./shared/flaws.ts";
import { tieOfMistake } from "./shared/ties.ts";

function deadMatcher(context: Context, item: Item): Observation {
  return {
    ...about(item),
    subject: item.name,
    message: `This matcher matches nothing in ${
      nameOfAgent(context, item)
    } (${item.reason.detail}), so the hook never runs.`,
    help: "Correct the matcher. To choose by file or command, test the hook's input in its script.",
    repair: configRepair(context, item.path, item.edits),
    ties: [tieOfMistake(`${item.agent} ${item.reason.detail}`)],
    cause: {
      key: `dead matcher ${item.realPath} ${item.agent}`,
      message: (count) => `${count} matchers match nothing in ${nameOfAgent(context, item)}, so their hooks never run.`,
    },
  };
}

/** Windows has no execute bit, and git gives its checkouts CRLF on purpose. */
function unrunnableScript({ place: { workspace }, show }: Context, item: Item): Observation[] {
  const { script, startedAs } = item.hook!;
  if (!script || !startedAs || workspace.os === "windows" || !workspace.isFile(script)) return [];
  const path = workspace.realPath(script), file = workspace.read(script, { as: "config" });
  const text = failed(file) ? "" : file.text, found = { ...about(item), subject: show(script) };
  const mode = workspace.fs.modeOf(path);
  if (startedAs === "executable" && mode !== undefined && (mode & 0o111) === 0) {
    const message = `A hook runs ${show(script)}, which is not executable, so the hook fails each time.`;
    return [{
      ...found,
      message,
      help: "Run chmod +x on it, and commit the change of mode.",
      repair: { type: "make-executable", path },
      cause: {
        key: `not executable ${item.realPath}`,
        message: (count) => `${count} hooks run scripts that are not executable, so they fail each time.`,
      },
    }];
  }
  if (!(startedAs === "shell script" ? /^[^#\n].*\r\n/m : /^#!.*\r\n/).test(text)) return [];
  const message = `A hook runs ${show(script)}, which has CRLF line ends, so the hook fails each time.`;
  const help = "Save it with LF, and keep it so with eol=lf in .gitattributes.";
  return [{ ...found, message, help, repair: { type: "use-lf", path } }];
}

function run(context: Context): Observation[] {
  const hooks = context.items.filter(({ hook }) => hook);
  return [
    ...hooks.filter(({ reason }) => reason.code === "never-matches").map((item) => deadMatcher(context, item)),
    ...hooks.filter(isActive).flatMap((item) => unrunnableScript(context, item)),
    ...flawsOf(context, "hook").filter(({ flaw }) => flaw.effect === "fails").map(({ item, flaw }) =>
      observeFlaw(context, item, flaw)
    ),
    ...missedFromHere(context, "hook").map((item) => ({
      ...about(item),
      message: `${nameOfAgent(context, item)} does not read this file when it starts in ${
        context.show(context.place.cwd)
      }/, so its hooks do not run.`,
      help: "Start the agent at the project root, or give this folder settings of its own.",
    })),
  ];
}

const settings = (matcher: string): string =>
  `{\n  "hooks": {\n    "BeforeTool": [\n      { "matcher": "${matcher}", "hooks": [{ "type": "command", "command": "npm run guard" }] }\n    ]\n  }\n}\n`;

export const hookNeverRuns: Check = {
  id: "hook_never_runs",
  severity: "warning",
  summary: "An agent accepts a hook that can never do its job.",
  explanation: "Its matcher can match no tool, its script lacks the execute bit or has CRLF line ends, its command " +
    "needs a variable that this agent does not set, its timeout is in the wrong unit, or its file does not count " +
    "from the start directory. Most agents say nothing, so what the hook was to enforce is not enforced. A matcher " +
    "with one choice that works, or one that may name a server's tool, is left alone.",
  remedy: "Correct it as the finding says. `fix` does so where only one thing can be meant.",
  before: { ".gemini/settings.json": settings("Bash") },
  after: { ".gemini/settings.json": settings("run_shell_command") },
  run,
};
