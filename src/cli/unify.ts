import { UserError } from "../model/user_error.ts";
import { loadManifest } from "../planning/sync/manifest/load.ts";
import { TOOL_KINDS } from "../planning/twins/tools/spec.ts";
import { type Decide, preferring, versionLines } from "../planning/unify/prefer.ts";
import type { Display } from "../report/display.ts";
import { needsWhenApplying, WRITE_FLAGS } from "./carry_out.ts";
import { choose } from "./choose.ts";
import { type Command, defineCommand } from "./command.ts";
import { AGENT_FLAGS, displayFrom, formatFrom, PLACE_FLAGS, placeFrom, projectFrom } from "./common.ts";
import type { Io } from "./io.ts";
import { runUnify, USER_FLAG } from "./run_unify.ts";

const KEEP_ALL = "keep each";

/** Asks at the terminal, once for each question. */
function asking(io: Io, display: Display): Decide {
  const answers = new Map<string, number | undefined>();
  return (subject, versions) => {
    const shown = versionLines((path) => display.path(path), versions).map((line) => [`  ${line}`]);
    const question = display.text([[`${subject} has ${versions.length} versions:`], ...shown, [
      "Which one is to stay?",
    ]]).trimEnd();
    if (!answers.has(question)) {
      const names = versions.map(({ path, lines }) =>
        display.text([[display.path(path) + (lines ? `:${lines.line}` : "")]]).trim()
      );
      const [answer] = choose(io, { question, choices: [KEEP_ALL, ...names], recommended: KEEP_ALL });
      answers.set(question, answer === KEEP_ALL ? undefined : names.indexOf(answer));
    }
    return answers.get(question);
  };
}

export const command: Command = defineCommand({
  usage: "[PATH]",
  description: "Brings each rule and skill to every agent in use, on the basis that its author chose. " +
    "It merges always-on text into AGENTS.md, and writes twins that sync then keeps in step.",
  maxOperands: 1,
  flags: {
    ...AGENT_FLAGS,
    "prefer": { type: "string", value: "WHICH", help: "of two versions, keep the newest, an agent's, or a file's" },
    "kind": {
      type: "commas",
      short: "k",
      value: "KIND",
      choices: TOOL_KINDS,
      help: "also share mcp, hook, subagent or command",
    },
    ...USER_FLAG,
    "move-sections": { type: "boolean", help: "over a size limit, move sections about one folder into it" },
    "method": { type: "string", value: "METHOD", choices: ["copy", "symlink"], help: "copy (default), or symlink" },
    ...PLACE_FLAGS,
    ...WRITE_FLAGS,
  },
  examples: [
    ["rulescope unify", "show the plan"],
    ["rulescope unify --prefer newest --apply", "carry it out, and let git history settle two versions"],
    ["rulescope unify --kind mcp,hook", "also give each agent the servers and hooks"],
    ["rulescope unify --user", "the same for your personal rules and skills"],
  ],
  needs: needsWhenApplying,
  async run({ flags, operands, io }) {
    const place = placeFrom(io, flags, operands[0]),
      project = await projectFrom(flags, place, { inSubfolders: !flags.user });
    const manifest = loadManifest(place);
    if (manifest) {
      throw new UserError(
        `${manifest.path} hands rules out from one source, and would undo what unify does. Use rulescope sync, or remove the manifest first`,
      );
    }
    const isAsked = io.ask !== undefined && formatFrom(flags) === "text";
    const decide = flags.prefer !== undefined
      ? preferring(project, flags.prefer)
      : isAsked
      ? asking(io, displayFrom(io, flags, place, io.stderr))
      : undefined;
    await runUnify(io, flags, {
      command: "unify",
      project,
      decide,
      kinds: flags.kind,
      user: flags.user,
      method: flags.method,
      raisesLimits: true,
      movesSections: flags["move-sections"],
    });
    return 0;
  },
});
