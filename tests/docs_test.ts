import assert from "node:assert/strict";
import { inlineLinks } from "../src/formats/markdown_inline.ts";
import { isCode, scanBlocks } from "../src/formats/markdown_blocks.ts";

const ROOT = new URL("../", import.meta.url);
const pagesIn = (folder) =>
  [...Deno.readDirSync(new URL(folder, ROOT))].filter(({ name }) => name.endsWith(".md")).map(({ name }) =>
    folder + name
  );

function linksOf(page) {
  const text = Deno.readTextFileSync(new URL(page, ROOT));
  return scanBlocks(text).filter((block) => !isCode(block)).flatMap((block) => inlineLinks(text, block))
    .map(({ target }) => target.replace(/#.*/, "")).filter((target) => target !== "" && !target.includes("://"));
}

Deno.test("every link in the docs leads to a file, and the README lists every page", () => {
  for (const page of ["README.md", ...pagesIn("docs/"), ...pagesIn("docs/agents/")]) {
    for (const target of linksOf(page)) {
      assert.doesNotThrow(() => Deno.statSync(new URL(target, new URL(page, ROOT))), `${page}: ${target}`);
    }
  }
  assert.deepEqual(pagesIn("docs/").filter((page) => !linksOf("README.md").includes(page)), []);
});
