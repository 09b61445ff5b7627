// Builds dist/rulescope with the running Deno, or with the one that RULESCOPE_COMPILER names.
import { chmodSync, existsSync, rmSync } from "node:fs";
import { delimiter, join, parse, resolve } from "node:path";
import { appendChunks } from "./chunks/append.ts";
import { DEFERRED } from "./chunks/deferred.ts";
import { withScratch } from "./launcher.ts";
import { DENO_1_PERMISSIONS, MAIN, PERMISSIONS, repositoryPath } from "./repository.ts";
import { runScript, runTool, ScriptError } from "./tool.ts";

const EXECUTABLE_SUFFIX = Deno.build.os === "windows" ? ".exe" : "";

/**
 * Deno 1 has no code cache, and most runs end before optimised code pays. So compile each chunk and each regular
 * expression once and plainly, optimise only the hottest code, and start with room for a run's data and garbage. Deno 2's V8 keeps
 * its defaults: it is not measured.
 */
const DENO_1_V8_FLAGS = [
  "--no-lazy",
  "--no-lazy-eval",
  "--no-ignition-reo",
  "--no-regexp-tier-up",
  "--no-concurrent-sparkplug",
  "--invocation-count-for-feedback-allocation=10",
  "--invocation-count-for-turbofan=30000",
  "--min-semi-space-size=16",
  "--initial-old-space-size=128",
];

const OFFLINE_HELP = `Deno 2 downloads a base binary (denort) to compile. Where it cannot, compile with Deno 1.41.0,
which can be its own base:

    micromamba create -y -p "$PWD/.cache/compiler" -c conda-forge deno=1.41.0
    export RULESCOPE_COMPILER="$PWD/.cache/compiler/bin/deno"

Then run this task again.`;

/** Bundles `entry` into the emptied `folder`, and returns the bundle's entry file. `others` are more entry points. */
export function bundle(entry: string, folder: string, others: readonly string[] = []): string {
  // Chunks are named by their hash, so those of earlier builds would pile up.
  rmSync(folder, { recursive: true, force: true });
  withScratch((scratch) => {
    // The lock file pins the versions, but a build must not rewrite it.
    const lock = join(scratch, "deno.lock");
    Deno.copyFileSync(repositoryPath("deno.lock"), lock);
    // Split, so that a command does not pay for parsing the code of the others.
    const options = ["--lock", lock, "--minify", "--code-splitting", "--outdir", folder];
    runTool(Deno.execPath(), ["bundle", ...options, entry, ...others]);
  });
  return join(folder, `${parse(entry).name}.js`);
}

/** The absolute path of the Deno that compiles. `RULESCOPE_COMPILER` is a path, or a name on `PATH`. */
export function findCompiler(): string {
  const name = Deno.env.get("RULESCOPE_COMPILER");
  if (!name) return Deno.execPath();
  const folders = parse(name).dir ? ["."] : (Deno.env.get("PATH") ?? "").split(delimiter);
  const found = folders.flatMap((folder) => [resolve(folder, name), resolve(folder, name + EXECUTABLE_SUFFIX)])
    .find(existsSync);
  if (!found) throw new ScriptError(`RULESCOPE_COMPILER names ${name}, which does not exist`);
  return found;
}

/**
 * Bundles `entry` into `folder/js`, compiles that to `folder/name`, and returns the executable's path.
 * `target` is one of Deno's target triples.
 */
export function compile(entry: string, folder: string, name: string, target: string = Deno.build.target): string {
  const compiler = findCompiler();
  const isDeno1 = runTool(compiler, ["--version"]).startsWith("deno 1.");
  const isForeign = target !== Deno.build.target;
  // Deno 1 is its own base, so it would ignore the target and write an executable for this machine.
  if (isDeno1 && isForeign) {
    throw new ScriptError(`Deno 1 can build only ${Deno.build.target}. To build ${target}, unset RULESCOPE_COMPILER.`);
  }
  const executable = join(folder, target.includes("windows") ? `${name}.exe` : name);
  // File locks are an unstable API in Deno 1.
  const tuning = isDeno1 ? ["--unstable-fs", `--v8-flags=${DENO_1_V8_FLAGS.join(",")}`] : [];
  const options = [
    ...tuning,
    ...(isForeign ? ["--target", target] : []),
    ...(isDeno1 ? DENO_1_PERMISSIONS : PERMISSIONS),
  ];
  withScratch((scratch) => {
    const base = isDeno1 ? join(scratch, "base") : undefined;
    // Not a file copy, which would be read-only where the compiler is.
    if (base) Deno.writeFileSync(base, Deno.readFileSync(compiler));
    const js = join(folder, "js"), isAppended = base !== undefined && entry === MAIN;
    const main = bundle(entry, js, isAppended ? DEFERRED.map((module) => repositoryPath("src", module)) : []);
    const [script, ...workers] = isAppended ? appendChunks(js, base, scratch) : [main];
    const included = workers.flatMap((worker) => ["--include", worker]);
    // Deno follows `import("./chunk.js")` too, so the chunks that are loaded on demand are embedded.
    const args = ["compile", "--no-config", "--no-check", ...options, ...included, "--output", executable, script!];
    try {
      runTool(compiler, args, base ? { DENORT_BIN: base } : {});
    } catch (error) {
      if (!(error instanceof ScriptError) || !/denort|download/i.test(error.message)) throw error;
      throw new ScriptError(`${error.message}\n\n${OFFLINE_HELP}`);
    }
  });
  // Deno 1 leaves the file writable by everyone.
  chmodSync(executable, 0o755);
  return executable;
}

if (import.meta.main) {
  runScript(() => {
    console.log(`Compiled ${compile(MAIN, repositoryPath("dist"), "rulescope")}`);
    return 0;
  });
}
