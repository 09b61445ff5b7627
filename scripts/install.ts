// Installs rulescope from this clone. Nothing that is installed refers to the clone, or to the Deno that runs this.
import { chmodSync, copyFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { bundle, compile } from "./compile.ts";
import { bundleLauncher } from "./release/bundle_launcher.ts";
import { MAIN } from "./repository.ts";
import { runScript, ScriptError } from "./tool.ts";

const IS_WINDOWS = Deno.build.os === "windows";
// `deno task` starts in the clone, and names the user's own folder in INIT_CWD.
const ROOT = resolve(Deno.env.get("INIT_CWD") ?? ".", Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".deno"));
const BIN = join(ROOT, "bin");
/** Holds the bundle and its Deno, where no executable could be compiled. */
const RUNTIME = join(ROOT, "lib", "rulescope");

/** On the same disk as the result, so that a rename puts finished work in place. */
function makeStage(): string {
  try {
    mkdirSync(BIN, { recursive: true });
    return Deno.makeTempDirSync({ dir: BIN, prefix: ".rulescope-" });
  } catch (error) {
    throw new ScriptError(`cannot write to ${BIN}: ${error instanceof Error ? error.message : error}`);
  }
}

/** The executable, or nothing if Deno could not download its base binary. */
function tryToCompile(stage: string): string | undefined {
  try {
    return compile(MAIN, stage, "rulescope");
  } catch (error) {
    const lacksBase = error instanceof ScriptError && error.message.includes("denort");
    if (lacksBase && !Deno.env.get("RULESCOPE_COMPILER")) return undefined;
    throw error;
  }
}

/** Puts the bundle and a copy of Deno in `RUNTIME`, and returns a launcher for them in `stage`. */
function installBundle(stage: string): string {
  const staged = join(stage, "runtime"), deno = IS_WINDOWS ? "deno.exe" : "deno";
  const entry = basename(bundle(MAIN, join(staged, "js")));
  // Under npx, the running Deno lies in a cache that may be emptied.
  copyFileSync(Deno.execPath(), join(staged, deno));
  chmodSync(join(staged, deno), 0o755);
  rmSync(RUNTIME, { recursive: true, force: true });
  mkdirSync(join(ROOT, "lib"), { recursive: true });
  renameSync(staged, RUNTIME);
  const launcher = join(stage, IS_WINDOWS ? "rulescope.cmd" : "rulescope");
  writeFileSync(launcher, bundleLauncher(join(RUNTIME, deno), join(RUNTIME, "js", entry), IS_WINDOWS));
  chmodSync(launcher, 0o755);
  return launcher;
}

function install(stage: string): string {
  const executable = tryToCompile(stage);
  if (!executable) console.log(`Deno cannot download its base binary, so a bundle and Deno itself go to ${RUNTIME}`);
  const program = executable ?? installBundle(stage);
  const installed = join(BIN, basename(program));
  renameSync(program, installed);
  // What an earlier install of the other kind left behind.
  const leftovers = executable ? [RUNTIME, join(BIN, "rulescope.cmd")] : [join(BIN, "rulescope.exe")];
  for (const path of leftovers) rmSync(path, { recursive: true, force: true });
  return installed;
}

runScript(() => {
  if (Deno.args.length > 0) throw new ScriptError("install takes no arguments. DENO_INSTALL_ROOT sets the folder.");
  const stage = makeStage();
  try {
    console.log(`Installed ${install(stage)}`);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
  const isOnPath = (Deno.env.get("PATH") ?? "").split(delimiter).some((folder) => resolve(folder) === BIN);
  if (!isOnPath) console.log(`Add ${BIN} to your PATH.`);
  return 0;
});
