import assert from "node:assert/strict";
import * as fc from "fast-check";
import { expandBraces, gitignoreMatcher, globMatcher, isExplosive, splitPatterns } from "../../src/formats/globs.ts";
import { byteLength, compareLocale, lengthWithinBytes } from "../../src/formats/text.ts";

const runs = { seed: 3, numRuns: 3000 };

Deno.test("compareLocale orders as localeCompare does", async () => {
  const word = fc.string({
    unit: fc.oneof(fc.constantFrom(..."aAbB1-_.\t"), fc.string({ minLength: 1, maxLength: 1 })),
    maxLength: 4,
  });
  await fc.assert(fc.property(word, word, (a, b) => compareLocale(a, b) === a.localeCompare(b, "en")), runs);
});

Deno.test("a byte cut keeps the whole characters that fit", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."aé€😀") }), fc.nat(30), (text, bytes) => {
      const encoder = new TextEncoder();
      assert.equal(byteLength(text), encoder.encode(text).length);
      assert.equal(lengthWithinBytes(text, bytes), encoder.encodeInto(text, new Uint8Array(bytes)).read);
    }),
    runs,
  );
});

Deno.test("ordinary globs split, expand and match", () => {
  assert.deepEqual(splitPatterns("*.{a,b}, c,"), ["*.{a,b}", "c"]);
  assert.deepEqual(expandBraces("{a,{b,c}}.x"), ["a.x", "b.x", "c.x"]);
  for (const glob of ["**/app/**/*.test.*", "**/*.@(ts|js)", "**/*.{ts,tsx}", "**/*app*/**"]) {
    assert.ok(globMatcher([glob])("src/app/a.test.ts"), glob);
  }
  assert.deepEqual(["a/x.log", "keep.log", "a*(1|2)"].map(gitignoreMatcher(["*.log", "!keep.log", "*(1|2)"])), [
    true,
    false,
    true,
  ]);
});

Deno.test("exploding globs match nothing", () => {
  for (
    const glob of [
      "{a,b}".repeat(30),
      "*a".repeat(5) + "*",
      "**/a/".repeat(12),
      "+(a|aa)",
      "(a+)+",
      "[a]+".repeat(20),
      "@(a|a)".repeat(40),
      "?(a)".repeat(20),
      "*a*a*a*a*/".repeat(2),
      "{".repeat(200_000),
    ]
  ) {
    assert.ok(isExplosive(`${glob}b`), glob.slice(0, 40));
    assert.equal(globMatcher([`${glob}b`])("a".repeat(60)), false);
  }
});
