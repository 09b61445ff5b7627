// Most runs need no parser library, yet parsing and initialising them all would take a fifth of a run. Each module in
// src/formats/libraries/ exports only a function that returns its library. A bundle gets a stand-in for it, which
// holds the library as a string and evaluates that on the first call. Unlike `import()`, this stays synchronous.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { repositoryPath } from "./repository.ts";
import { runTool } from "./tool.ts";

const LIBRARIES = repositoryPath("src", "formats", "libraries");

function standIn(commonJs: string): string {
  return `let library;
export default function () {
  if (!library) {
    const module = { exports: {} };
    new Function("module", "exports", ${JSON.stringify(`"use strict";${commonJs}`)})(module, module.exports);
    library = module.exports.default();
  }
  return library;
}
`;
}

/** Writes the stand-ins to `folder`, and returns the path of an import map that puts them in place. */
export function deferLibraries(folder: string): string {
  const { imports }: { imports: Record<string, string> } = JSON.parse(
    Deno.readTextFileSync(repositoryPath("deno.json")),
  );
  // Unlike deno.json, a plain import map needs an entry of its own for the files inside a package.
  for (const [name, target] of Object.entries(imports)) imports[`${name}/`] = `${target.replace(":", ":/")}/`;
  const sources = Array.from(Deno.readDirSync(LIBRARIES), ({ name }) => name).filter((name) => name.endsWith(".ts"));
  for (const name of sources) {
    const source = join(LIBRARIES, name), target = join(folder, name.replace(/\.ts$/, ".js"));
    runTool(Deno.execPath(), ["bundle", "--minify", "--format=cjs", "--platform=browser", "--output", target, source]);
    Deno.writeTextFileSync(target, standIn(Deno.readTextFileSync(target)));
    imports[pathToFileURL(source).href] = pathToFileURL(target).href;
  }
  const importMap = join(folder, "import_map.json");
  Deno.writeTextFileSync(importMap, JSON.stringify({ imports }));
  return importMap;
}
