import type { Flaw } from "../../model/flaws.ts";
import { isActive, type Item } from "../../model/item.ts";
import { dirname } from "../../workspace/paths.ts";
import type { Check, Context, Observation } from "./check.ts";
import { flawsOf, nameOfAgent, observeFlaw } from "./shared/flaws.ts";
import { tieOfEntry, tieOfMistake } from "./shared/ties.ts";

/** Another agent of the project for which the same part of the same entry works. */
function otherReader({ items, inProject }: Context, item: Item, { range }: Flaw): string | undefined {
  return items.find((other) =>
    other.realPath === item.realPath && other.agent !== item.agent && other.kind === item.kind &&
    other.name === item.name &&
    inProject.has(other.agent) && other.evidence === "tested" && isActive(other) &&
    !other.flaws?.some((flaw) => flaw.range?.start === range?.start)
  )?.agent;
}

function run(context: Context): Observation[] {
  return flawsOf(context, "mcp", "subagent", "hook")
    .filter(({ item, flaw }) => item.kind !== "hook" || flaw.effect === "ignored")
    .map(({ item, flaw }) => {
      const problem = flaw.problem.replace(nameOfAgent(context, item), "");
      // Subagents that were written together name other tools, but in one wrong way.
      const inFolder = item.kind === "subagent" ? [`${dirname(item.path)} ${problem.split(", so ").at(-1)}`] : [];
      const found = {
        ...observeFlaw(context, item, flaw),
        ties: [...[problem, ...inFolder].map(tieOfMistake), tieOfEntry(item)],
      };
      const reader = item.server && otherReader(context, item, flaw);
      // Only the user knows whether it is meant for both.
      return reader ? { ...found, help: `${flaw.advice} As it is, it works in ${reader}.`, repair: undefined } : found;
    });
}

const server = (key: string): string =>
  `{\n  "mcp": {\n    "db": { "type": "local", "command": ["db-server"], "${key}": { "DB_NAME": "test" } }\n  }\n}\n`;

export const ignoredSetting: Check = {
  id: "ignored_setting",
  severity: "warning",
  summary: "An agent loads a server, hook or subagent, but not as it is written.",
  explanation: "A key is misspelt or is another agent's, a variable is in a syntax that the agent does not fill in, " +
    "a tool has another agent's name, or a whole command line stands where a program belongs. Nothing fails at the " +
    "start, so the server goes without its token or the subagent without its limit. It is reported only for agents " +
    "that were run with such entries.",
  remedy: "Write it as the finding says. `fix` does so where only one thing can be meant.",
  before: { "opencode.json": server("env") },
  after: { "opencode.json": server("environment") },
  run,
};
