import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath } from "../repository.ts";
import { isPlaceholder } from "./address.ts";
import { type Download, formula } from "./formula.ts";
import { archiveName, TARGETS } from "./targets.ts";

function findDownloads(folder: string): Download[] {
  return TARGETS.flatMap((target) => {
    const path = join(folder, archiveName(target));
    if (!existsSync(path)) return [];
    return [{ target, sha256: createHash("sha256").update(Deno.readFileSync(path)).digest("hex") }];
  });
}

/** A placeholder is left out, so that the script says that there is no release and asks no stranger's address. */
function installScript(repository: string): string {
  const script = Deno.readTextFileSync(repositoryPath("install.sh"));
  return isPlaceholder(repository) ? script : script.replace(/^repository=""$/m, `repository="${repository}"`);
}

/** Writes the checksums, the formula and the install script for this version's archives in `folder`. */
export function writeAssets(folder: string, repository: string): void {
  const downloads = findDownloads(folder);
  const sums = downloads.map(({ target, sha256 }) => `${sha256}  ${archiveName(target)}\n`);
  Deno.writeTextFileSync(join(folder, "SHA256SUMS"), sums.join(""));
  Deno.writeTextFileSync(join(folder, "install.sh"), installScript(repository));
  const ruby = formula(downloads, repository), formulaPath = join(folder, "rulescope.rb");
  if (ruby) Deno.writeTextFileSync(formulaPath, ruby);
  else rmSync(formulaPath, { force: true });
}
