import assert from "node:assert/strict";
import * as fc from "fast-check";
import ignore from "ignore";
import { gitignoreVerdict } from "../../src/formats/globs.ts";

const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }).map((p) => p.join(""));

Deno.test("skipping the lines that cannot match changes no verdict of the library", () => {
  const lines = fc.array(textOf("a", "B", ".b", "*", "/", "?", "[ab]", "\\a", "!", "#", " "), { maxLength: 2 });
  const path = textOf("a", "b", "B", ".b", "a/", "#");
  fc.assert(
    fc.property(lines, path, fc.boolean(), (lines, path, ignoreCase) => {
      const { ignored, unignored } = ignore({ ignorecase: ignoreCase, allowRelativePaths: true }).add(lines).test(path);
      assert.equal(gitignoreVerdict(lines, { ignoreCase })(path), ignored || (unignored ? false : undefined));
    }),
    { numRuns: 2000, seed: 1 },
  );
});
