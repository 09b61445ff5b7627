import { agentFor } from "../agents/registry.ts";
import type { Agent } from "../agents/shared/adapter.ts";
import { UserError } from "../model/user_error.ts";
import { KINDS, RULE_KINDS } from "../model/vocabulary.ts";
import { diffText } from "../report/diff_text.ts";
import { type Command, defineCommand } from "./command.ts";
import {
  AGENT_FLAGS,
  displayFrom,
  formatFrom,
  OUTPUT_FLAGS,
  PLACE_FLAGS,
  placeFrom,
  printWarnings,
  projectFrom,
  TOUCH_FLAG,
} from "./common.ts";

function namedPair(
  { a, b, agent, all }: { a?: string; b?: string; agent: string[]; all: boolean },
): Agent[] | undefined {
  if (a === undefined && b === undefined) return undefined;
  if (a === undefined || b === undefined) {
    throw new UserError(
      `${a === undefined ? "--b needs --a" : "--a needs --b"}: name both agents, or neither to compare all in use`,
    );
  }
  if (all || agent.length > 0) throw new UserError(`--a and --b cannot be used with ${all ? "--all" : "--agent"}`);
  const pair = [agentFor(a), agentFor(b)];
  if (pair[0] === pair[1]) throw new UserError(`--a and --b both name ${pair[0]!.id}; name two different agents`);
  return pair;
}

export const command: Command = defineCommand({
  usage: "[PATH] [--a ID --b ID]",
  description: "Compares the text that agents get, and says whether they work under the same rules.",
  maxOperands: 1,
  flags: {
    a: { type: "string", value: "ID", help: "the first agent of a pair" },
    b: { type: "string", value: "ID", help: "the second agent of a pair" },
    ...AGENT_FLAGS,
    kind: {
      type: "commas",
      short: "k",
      value: "KIND",
      choices: KINDS.filter((kind) => kind !== "plugin"),
      help: "also count mcp, hook, subagent, command or permission in the verdict",
    },
    everywhere: { type: "boolean", help: "judge every folder of the project, not only this one" },
    since: { type: "string", value: "REF", help: "what changes for each agent since the merge base with REF" },
    ci: { type: "boolean", help: "exit 1 unless they work under the same rules" },
    verbose: { type: "boolean", short: "v", help: "show every differing line and row" },
    ...TOUCH_FLAG,
    ...PLACE_FLAGS,
    ...OUTPUT_FLAGS,
    format: { type: "string", value: "FORMAT", choices: ["text", "json", "markdown"], help: "text, json, markdown" },
  },
  examples: [
    ["rulescope diff --a claude-code --b codex", "compare two agents here"],
    ["rulescope diff", "compare all agents in use"],
    ["rulescope diff --everywhere --ci", "fail a CI job when any folder differs"],
    ["rulescope diff --since origin/main", "what this branch changes for each agent"],
  ],
  needs: ({ since }) => since === undefined ? [] : ["run"],
  async run({ flags, operands, io }) {
    const pair = namedPair(flags);
    const format = formatFrom(flags);
    const place = placeFrom(io, flags, operands[0]);
    const project = await projectFrom(pair ? { agent: pair.map(({ id }) => id), all: false } : flags, place, {
      inSubfolders: flags.everywhere,
    });
    if (flags.since !== undefined || format === "markdown") {
      return await (await import("./review.ts")).runReview(io, flags, project, format);
    }
    if (flags.everywhere) {
      return (await import("./diff_everywhere.ts")).diffEverywhere(project, io, { ...flags, format });
    }
    const comparison = project.compare([...RULE_KINDS, ...flags.kind]), { surfaces } = comparison;

    const display = displayFrom(io, flags, place);
    printWarnings(io, flags, place, surfaces);
    if (format === "json") io.stdout.write((await import("../report/diff_json.ts")).diffJson(display, comparison));
    else if (surfaces.length > 2 && !comparison.isEmpty) {
      io.stdout.write((await import("../report/matrix.ts")).matrixText(display, comparison, flags));
    } else io.stdout.write(diffText(display, comparison, { ...flags, named: flags.agent.length > 0 }));
    return flags.ci && comparison.verdict !== "same" ? 1 : 0;
  },
});
