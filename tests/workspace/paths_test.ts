import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import * as fc from "fast-check";
import * as paths from "../../src/workspace/paths.ts";

const tail = fc.array(fc.constantFrom("a", "ab", "b.md", ".c", ".", "..", ""), { maxLength: 6 })
  .map((parts) => ["x", ...parts].join("/"));

for (const [root, oracle] of [["/", posix], ["C:/", win32], ["//host/share/", win32]]) {
  Deno.test(`paths under ${root} agree with node:path`, async () => {
    const internal = (path) =>
      path.replaceAll("\\", "/").replace("share/", (s) => path.endsWith("share\\") ? "share" : s);
    await fc.assert(
      fc.property(tail, tail, (one, two) => {
        const a = paths.normalize(root + one), b = paths.resolve(a, two);
        assert.equal(a, internal(oracle.resolve(root + one)));
        assert.equal(b, internal(oracle.resolve(a, two)));
        assert.equal(paths.dirname(b), internal(oracle.resolve(b, "..")));
        assert.equal(paths.extname(b), oracle.extname(b));
        const c = paths.normalize(root + two), way = paths.relative(a, c);
        assert.equal(internal(oracle.resolve(a, way)), c);
        assert.equal(paths.isWithin(a, c), !way.startsWith(".."));
        assert.equal(paths.ancestry(b).at(-1), paths.normalize(root));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
}

Deno.test("native paths are brought into the internal form", () => {
  assert.equal(paths.fromNative("\\\\?\\c:\\a", true), "C:/a");
  assert.equal(paths.fromNative("\\\\?\\UNC\\host\\share\\a", true), "//host/share/a");
  assert.equal(paths.fromNative("//a\\b", false), "/a\\b");
  assert.equal(paths.relative("C:/a", "D:/a"), "D:/a");
});
