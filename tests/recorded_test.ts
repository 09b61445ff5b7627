// Every recorded run of a real agent, against its adapter. One agent: `deno task test --filter "recorded codex"`.
import assert from "node:assert/strict";
import { layOut, sentText } from "./support/tree.ts";

const FOLDER = new URL("../fixtures/recorded/", import.meta.url);
const cases = [...Deno.readDirSync(FOLDER)].filter(({ name }) => name.endsWith(".json"))
  .flatMap(({ name }) => JSON.parse(Deno.readTextFileSync(new URL(name, FOLDER))));

// Order is not compared, because several agents send sibling files in disk order.
const marksIn = (surface) => (sentText(surface).match(/MK\d{3}/g) ?? []).sort();

for (const spec of cases) {
  for (const [agent, observed] of Object.entries(spec.observed)) {
    // The recordings were made on Linux, and many rest on letter case.
    Deno.test({ name: `recorded ${agent}: ${spec.id}`, ignore: Deno.build.os !== "linux" }, () => {
      using tree = layOut(spec);
      assert.deepEqual(marksIn(tree.surface(agent)), observed.marks.toSorted(), spec.about);
      if (!spec.touch) return;
      const touch = [`${tree.root}/${spec.touch}`];
      assert.deepEqual(marksIn(tree.surface(agent, { touch })), observed.marksAfterTouch.toSorted(), spec.about);
    });
  }
}
