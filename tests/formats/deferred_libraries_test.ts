import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle } from "../../scripts/compile.ts";
import { repositoryPath } from "../../scripts/repository.ts";
import * as config from "../../src/formats/config.ts";
import * as globs from "../../src/formats/globs.ts";

async function bundled(name) {
  const folder = Deno.makeTempDirSync();
  try {
    const script = bundle(repositoryPath("src", "formats", name), join(folder, "js"));
    assert.match(Deno.readTextFileSync(script), /new Function\("module"/, "the libraries are not deferred");
    return await import(pathToFileURL(script).href);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

Deno.test("a bundle's deferred parsers give the same values and errors as the source", async () => {
  const { parseConfig } = await bundled("config.ts");
  const samples = {
    yaml: ["a: &x {b: [1, é]}\nc: {<<: *x}\n", "a: 1\nb: [\n"],
    toml: ['[a]\nb = [1, "é"]\n', "a = 1\nb = \n"],
    jsonc: ['{ // note\n"a": [1,], }', '{\n"a" 1}'],
  };
  for (const [format, [good, bad]] of Object.entries(samples)) {
    assert.deepEqual([parseConfig(good, format).ok, parseConfig(bad, format).ok], [true, false]);
    for (const text of [good, bad]) assert.deepEqual(parseConfig(text, format), config.parseConfig(text, format));
  }
});

Deno.test("a bundle's deferred matchers match as the source does", async () => {
  for (const { globMatcher, gitignoreMatcher } of [globs, await bundled("globs.ts")]) {
    const paths = ["a.ts", "src/a.ts", "src/b.ts"];
    assert.deepEqual(paths.filter(globMatcher(["src/**/{a,c}.ts"])), ["src/a.ts"]);
    assert.deepEqual(paths.filter(gitignoreMatcher(["*.ts", "!b.ts"])), ["a.ts", "src/a.ts"]);
  }
});
