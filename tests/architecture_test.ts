// The boundaries that docs/architecture.md promises, checked on the source text.
import assert from "node:assert/strict";
import { AGENTS } from "../src/adapters/registry.ts";

const SRC = new URL("../src/", import.meta.url);

function* sourceFiles(folder = "") {
  for (const { name, isDirectory } of Deno.readDirSync(new URL(folder, SRC))) {
    if (isDirectory) yield* sourceFiles(`${folder}${name}/`);
    else if (name.endsWith(".ts")) yield [folder + name, Deno.readTextFileSync(new URL(folder + name, SRC))];
  }
}

const FILES = [...sourceFiles()];
const ADAPTER_FOLDERS = AGENTS.map(({ id }) => id.replaceAll("-", "_"));

/** What a file imports: paths from src/, and library names. */
function importsOf(path, text) {
  return Array.from(
    text.matchAll(/(?:^import |^\} from |^(?:import|export) .* from |\bimport\()"([^"]+)"/gm),
    ([, specifier]) =>
      specifier.startsWith(".") ? new URL(specifier, new URL(path, SRC)).href.slice(SRC.href.length) : specifier,
  );
}

const adapterOf = (path) => ADAPTER_FOLDERS.find((folder) => path.startsWith(`adapters/${folder}/`));
const importsAdapter = (path, text) =>
  path !== "adapters/registry.ts" &&
  importsOf(path, text).some((to) => adapterOf(to) && adapterOf(to) !== adapterOf(path));

/** Every member of `Deno` but those that concern the process and its terminal, and any way round that. */
const DISK_ACCESS =
  /\bDeno\b(?![ ,.]*(?:[12]\b|Sync\b)|\.(?:args|exit|stdin|stdout|stderr|errors|consoleSize|permissions|build)\b)[.[;)]|\bfetch\(|"node:/;
const touchesDisk = (text) => DISK_ACCESS.test(text.replace(/^\s*(?:\/\/|\/?\*).*$/gm, ""));

Deno.test("there are 19 adapters, and only the registry imports one from outside it", () => {
  assert.equal(new Set(FILES.map(([path]) => adapterOf(path)).filter(Boolean)).size, 19);
  assert.deepEqual(FILES.filter(([path, text]) => importsAdapter(path, text)).map(([path]) => path), []);
  assert.ok(importsAdapter("adapters/qwen/resolve.ts", 'import { x } from "../gemini/resolve.ts";'));
});

Deno.test("nothing outside workspace/, write/ and probe/ touches the disk", () => {
  const touching = FILES.filter(([, text]) => touchesDisk(text)).map(([path]) => path);
  assert.ok(touching.includes("workspace/disk.ts"));
  assert.deepEqual(touching.filter((path) => !/^(?:workspace|write|probe)\//.test(path)), []);
});

Deno.test("the model imports nothing but itself", () => {
  const imports = FILES.filter(([path]) => path.startsWith("model/")).flatMap(([path, text]) => importsOf(path, text));
  assert.ok(imports.length > 0);
  assert.deepEqual(imports.filter((to) => !to.startsWith("model/")), []);
});

Deno.test("each agent has a page, and a row in the index with the version checked", () => {
  const read = (name) => Deno.readTextFileSync(new URL(`../docs/agents/${name}.md`, import.meta.url));
  const rows = read("README").split("\n");
  for (const { id, name, checked } of AGENTS) {
    assert.ok(read(id).startsWith("# "), id);
    const row = rows.find((line) => line.includes(`[${name}](${id}.md)`));
    assert.match(row ?? "", new RegExp(`\`${id}\`.*${checked.evidence}.*${checked.version ?? ""}`));
  }
});
