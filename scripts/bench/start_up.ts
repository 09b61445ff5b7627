// Times `diff` on the messy fixture against an empty program compiled the same way. Exits 1 over the target.
import { join } from "node:path";
import { compile, findCompiler } from "../compile.ts";
import { isolatedCommand, withScratch } from "../launcher.ts";
import { DIFF_PAIR, fixturePlace, MAIN, repositoryPath } from "../repository.ts";
import { runScript, runTool } from "../tool.ts";
import { interleavedMedians } from "./timing.ts";

const ROUNDS = 60;
const TARGET_RATIO = 2.5;

function benchStartUp(scratch: string): number {
  const home = join(scratch, "home");
  Deno.mkdirSync(home);
  const command = (name: string, entry: string, args: string[]): Deno.Command =>
    isolatedCommand({ program: compile(entry, join(scratch, name), name) }, args, home);
  const [empty, diff] = interleavedMedians(
    command("empty", repositoryPath("scripts", "bench", "empty.ts"), []),
    command("rulescope", MAIN, [...DIFF_PAIR, ...fixturePlace("messy")]),
    ROUNDS,
  );
  const ratio = diff / empty;
  console.log(`Compiled with ${runTool(findCompiler(), ["--version"]).split("\n")[0]}; medians of ${ROUNDS} runs`);
  console.log(`empty program        ${empty.toFixed(1)} ms`);
  console.log(`diff, messy fixture  ${diff.toFixed(1)} ms`);
  console.log(`ratio                ${ratio.toFixed(2)} (target: at most ${TARGET_RATIO})`);
  return ratio <= TARGET_RATIO ? 0 : 1;
}

runScript(() => withScratch(benchStartUp));
