import { writeArchive } from "../../scripts/release/archive.ts";
import { archiveName } from "../../scripts/release/targets.ts";

/** Whether one of these programs is missing. The tests' stand-in executables are shell scripts, so Windows lacks all. */
function lacks(...programs) {
  if (Deno.build.os === "windows") return true;
  return programs.some((name) => !new Deno.Command("sh", { args: ["-c", `command -v ${name}`] }).outputSync().success);
}

export async function run(program, args, options = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, stdin: "null", ...options }).output();
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

/** A test that gets a temporary folder, and is ignored without the programs that it `needs`. */
export function testInFolder(name, needs, body) {
  Deno.test(name, { ignore: lacks(...needs) }, async () => {
    const folder = Deno.makeTempDirSync({ prefix: "rulescope release " });
    try {
      await body(folder);
    } finally {
      Deno.removeSync(folder, { recursive: true });
    }
  });
}

/** Packs a script in the executable's place. By default it prints its target. */
export function packStandIn(folder, target, body = `echo ${target.triple}`) {
  const executable = `${folder}/${target.os === "windows" ? "rulescope.exe" : "rulescope"}`;
  const archive = `${folder}/${archiveName(target)}`;
  Deno.writeTextFileSync(executable, `#!/bin/sh\n${body}\n`);
  writeArchive(archive, executable, { LICENSE: "terms", "completions/_rulescope": "#compdef rulescope" });
  Deno.removeSync(executable);
  return archive;
}
