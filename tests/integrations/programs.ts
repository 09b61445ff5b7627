import { repositoryPath } from "../../scripts/repository.ts";

export const readSource = (path) => Deno.readTextFileSync(repositoryPath(path));

export async function spawn(program, args, options = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, stdin: "null", ...options }).output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** On Windows a shell of that name may be one that sees other paths. */
export async function lacks(program) {
  return Deno.build.os === "windows" || await spawn(program, ["--version"]).then(() => false, () => true);
}
