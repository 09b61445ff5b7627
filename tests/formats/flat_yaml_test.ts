import assert from "node:assert/strict";
import * as fc from "fast-check";
import { load } from "js-yaml";
import { parseFlatYaml } from "../../src/formats/flat_yaml.ts";

Deno.test("whatever the flat reader accepts, it reads as the YAML parser does", async () => {
  const piece = fc.constantFrom(
    "a",
    "Use it",
    "true",
    "True",
    "null",
    " ",
    ":",
    "#",
    '"',
    "[x]",
    "é",
    "—",
    "\r",
    "-",
    "1",
  );
  const line = fc.tuple(fc.constantFrom("name", "when_to-use", "null", "toString"), fc.array(piece, { maxLength: 4 }));
  let accepted = 0;
  await fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), (lines) => {
      const text = lines.map(([key, pieces]) => `${key}: ${pieces.join("")}\n`).join("");
      const flat = parseFlatYaml(text);
      if (flat) assert.deepEqual(flat, load(text)), accepted++;
    }),
    { seed: 1, numRuns: 5000 },
  );
  assert.ok(accepted > 100);
});
