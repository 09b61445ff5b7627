// The loader of a Deno 1 executable, on a small bundle in the form that the bundler writes.
import assert from "node:assert/strict";
import { chunkLoader } from "../../scripts/chunks/loader.ts";
import { asScript, deferralOf, parseChunk } from "../../scripts/chunks/script.ts";

const BUNDLE = {
  "log.js": "var l=[];export{l as a};\n",
  "sum.js":
    'import{a as l}from"./log.js";l.push("sum");function s(x,y){return x+y}var t=10;export{s as b,t};\n/*! A licence */\n',
  "constant.js": 'import{t}from"./sum.js";export{t as ten};\n',
  "late.js": 'import{a}from"./log.js";a.push("late");var v="export{a};";export{v};\n',
  "main.js":
    'import"./late.js";import{b as s}from"./sum.js";import{a as l}from"./log.js";var i=()=>import("./late.js");export{l as log,s as sum,i as late};\n',
};
const NUMBERS = new Map(Object.keys(BUNDLE).map((name, index) => [name, index]));

async function withChunks(check, { cutBy = 0 } = {}) {
  const path = Deno.makeTempFileSync({ prefix: "rulescope-" });
  const table = Object.entries(BUNDLE).map(([name, text]) => {
    const script = asScript(parseChunk(text), NUMBERS), offset = Deno.statSync(path).size;
    Deno.writeTextFileSync(path, script, { append: true });
    return [offset, script.length, name === "sum.js" ? [["b"], ["t"]] : undefined];
  });
  Deno.truncateSync(path, Deno.statSync(path).size - cutBy);
  const file = Deno.openSync(path);
  try {
    const exportsOf = chunkLoader(file, table);
    await check((name = "main.js") => exportsOf(NUMBERS.get(name)));
  } finally {
    file.close();
    Deno.removeSync(path);
  }
}

Deno.test("a deferred chunk runs once, at the first call", () =>
  withChunks((load) => {
    const { log, sum } = load();
    assert.deepEqual(log, []);
    assert.deepEqual([sum(1, 2), sum(3, 4)], [3, 7]);
    assert.deepEqual(log, ["sum"]);
  }));

Deno.test("a chunk that is imported on demand runs once", () =>
  withChunks(async (load) => {
    const { log, late } = load();
    assert.deepEqual([await late(), await late()], [{ v: "export{a};" }, { v: "export{a};" }]);
    assert.deepEqual(log, ["late"]);
  }));

Deno.test("an executable that is cut short says so", () =>
  withChunks((load) => assert.throws(load, /cut short/), { cutBy: 1 }));

Deno.test("a chunk that cannot be a script fails the build", () => {
  assert.throws(() => asScript(parseChunk("await 1;"), NUMBERS), /cannot run as a script/);
  assert.throws(() => asScript(parseChunk('import{a}from"./gone.js";'), NUMBERS), /gone\.js/);
});

Deno.test("a deferred chunk runs at once for a chunk that imports more than its functions", () =>
  withChunks((load) => {
    assert.equal(load("constant.js").ten, 10);
    assert.deepEqual(load("log.js").a, ["sum"]);
  }));

Deno.test("only plain functions get a stand-in", () => {
  function Old() {}
  Old.prototype.method = () => {};
  const exports = {
    plain() {},
    arrow: () => {},
    Class: class {},
    Old,
    withKey: Object.assign(() => {}, { a: 1 }),
    n: 1,
  };
  assert.deepEqual(deferralOf(exports), [["plain", "arrow"], ["Class", "Old", "withKey", "n"]]);
});
