// Diffs the messy fixture. Further arguments are passed on: `deno task demo --json`.
import { isolatedCommand, sourceLauncher, withScratch } from "./launcher.ts";
import { DIFF_PAIR, fixturePlace } from "./repository.ts";
import { runScript } from "./tool.ts";

/** The only variables that are passed on: they decide how output looks, not what an agent loads. */
const TERMINAL_VARIABLE = /^(?:TERM|NO_COLOR|COLUMNS|LANG|LC_ALL|LC_CTYPE)$/;

function demo(scratch: string): number {
  const env = Object.fromEntries(Object.entries(Deno.env.toObject()).filter(([name]) => TERMINAL_VARIABLE.test(name)));
  const args = [...DIFF_PAIR, ...fixturePlace("messy"), ...Deno.args];
  const options = { env, stdout: "inherit", stderr: "inherit" } as const;
  return isolatedCommand(sourceLauncher(), args, scratch, options).outputSync().code;
}

runScript(() => withScratch(demo));
