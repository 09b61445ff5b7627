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

Deno.test("the flat reader reads lists as the YAML parser does", () => {
  const items = [
    '  - "src/**/*.ts"',
    '- "a: #b" \r',
    '  - ""',
    '   - "c"',
    '  - "a\\n"',
    '  - "a"b"',
    "  - d",
    '  -"e"',
  ];
  const line = fc.constantFrom("paths:", "globs: \r", "name: a", "", ...items);
  let lists = 0;
  fc.assert(
    fc.property(fc.constantFrom("paths:", "name: a"), fc.array(line, { maxLength: 4 }), (first, rest) => {
      const text = `${[first, ...rest].join("\n")}\n`;
      const flat = parseFlatYaml(text);
      if (flat) assert.deepEqual(flat, load(text));
      if (flat?.paths) lists++;
    }),
    { seed: 1, numRuns: 5000 },
  );
  assert.ok(lists > 100);
});
