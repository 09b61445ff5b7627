import assert from "node:assert/strict";
import * as fc from "fast-check";
import { marked } from "marked";
import { findHeader, parseFrontMatter, quoteValues } from "../../src/formats/front_matter.ts";
import { headingText, isCode, scanBlocks } from "../../src/formats/markdown_blocks.ts";
import { codeRanges, htmlComments, inlineLinks } from "../../src/formats/markdown_inline.ts";

const runs = { seed: 4, numRuns: 2000 };
const linesOf = (...lines) => fc.array(fc.constantFrom(...lines), { maxLength: 10 }).map((picked) => picked.join("\n"));

Deno.test("front matter gives back the fields and the body that were written", async () => {
  const fields = fc.dictionary(fc.constantFrom("name", "paths"), fc.string());
  await fc.assert(
    fc.property(
      fields,
      linesOf("---", "a: b", ""),
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "\uFEFF"),
      (fields, body, end, bom) => {
        const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
        const text = bom + ["---", ...lines, "---", body].join(end), parsed = parseFrontMatter(text);
        assert.deepEqual([parsed.state, parsed.fields, text.slice(parsed.bodyStart)], ["valid", { ...fields }, body]);
      },
    ),
    runs,
  );
});

Deno.test("front matter dialects", () => {
  const text = "---\na: b: c\n---\n";
  assert.equal(parseFrontMatter(text).errorLine, 2);
  assert.equal(parseFrontMatter(`\n\n${text}`, { allowsLeadingBlankLines: true }).errorLine, 4);
  assert.equal(parseFrontMatter(`\uFEFF${text}`, { rejectsBom: true }).state, "absent");
  assert.deepEqual(parseFrontMatter(text, { repair: quoteValues(() => true) }).fields, { a: "b: c" });
});

Deno.test("blocks are ordered, in bounds and cover all text", async () => {
  const document = linesOf(
    "",
    " ",
    "a",
    "a\r",
    "# h",
    "- a",
    "  - b",
    "1. c",
    "- ```",
    "```",
    "  ~~~",
    "    d",
    "\te",
    "> q",
    "|a|",
    "---",
    "===",
    "<!--",
    "-->",
    "<div>",
    "<pre>",
    "</pre>",
  );
  await fc.assert(
    fc.property(document, (text) => {
      let at = 0;
      for (const { start, end } of scanBlocks(text)) {
        assert.ok(at <= start && start < end && end <= text.length);
        assert.equal(text.slice(at, start).trim(), "");
        at = end;
      }
      assert.equal(text.slice(at).trim(), "");
    }),
    runs,
  );
});

Deno.test("top-level code is what marked takes for code", async () => {
  await fc.assert(
    fc.property(linesOf("", "word", "    word", "# word", "```", "````", "```js", "~~~", "***"), (shape) => {
      let count = 0;
      const text = shape.replaceAll("word", () => `w${count++}`), words = (parts) => parts.join("\n").match(/w\d+/g);
      assert.deepEqual(
        words(scanBlocks(text).filter(isCode).map(({ start, end }) => text.slice(start, end))),
        words(marked.lexer(text).filter(({ type }) => type === "code").map(({ raw }) => raw)),
      );
    }),
    runs,
  );
});

Deno.test("an 8 MiB line of any mark is one block", () => {
  for (
    const [lead, unit] of [["", "["], ["", "`"], ["", "- "], ["", "<!--"], ["<a", " "], ["# ", " #"], ["[a](b", " "], [
      "a:",
      " ",
    ], ["", "> "]]
  ) {
    const text = `${lead}${unit.repeat(2 ** 23 / unit.length)}x`, blocks = scanBlocks(text);
    assert.equal(blocks.length, 1);
    assert.ok(headingText(text, blocks[0]).length <= text.length && codeRanges(text).length <= 1);
    assert.deepEqual([inlineLinks(text, blocks[0]), htmlComments(text)], [[], []]);
    assert.equal(findHeader(`---\n${text}`, { allowsLeadingBlankLines: true }), undefined);
    assert.ok(quoteValues(() => false)(text) === text);
  }
});
