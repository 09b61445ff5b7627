import assert from "node:assert/strict";
import { auditOf } from "./support.ts";

const DEAD = "# Rules\n\nBe brief.\n\nSee @docs/gone.md first.\n";

/** Without the FYI. */
async function sorted(files, edits) {
  const { audit: { findings, since } } = await auditOf(files, edits);
  const named = (list) =>
    list.filter(({ severity }) => severity !== "fyi").map(({ check, line }) => `${check}:${line}`);
  return { added: named(findings), fixed: named(since.fixed), isAnyKnown: since.known > 0 };
}
const ALL_KNOWN = { added: [], fixed: [], isAnyKnown: true };

Deno.test("moving a finding's lines, or its line to another file, does not make it new", async () => {
  assert.deepEqual(
    await sorted({ "CLAUDE.md": DEAD }, { "CLAUDE.md": `New.\n\n${DEAD.replace("See", "Read")}` }),
    ALL_KNOWN,
  );
  const split = { "CLAUDE.md": "Be brief.\n\n@more.md\n", "more.md": "See @docs/gone.md first.\n" };
  assert.deepEqual(await sorted({ "CLAUDE.md": DEAD }, split), ALL_KNOWN);
});

Deno.test("renaming a finding's file does not make it new, even with an edit", async () => {
  const text = "---\nalwaysApply: true\n---\nUse tabs.\nKeep lines short.\nName things well.\n";
  for (const renamed of [text, `${text}Sign commits.\n`]) {
    const edits = { ".cursor/rules/a.md": null, ".cursor/rules/b.md": renamed };
    assert.deepEqual(await sorted({ "AGENTS.md": "Hi.\n", ".cursor/rules/a.md": text }, edits), ALL_KNOWN);
  }
  const link = (name, target) => ({ [`.claude/rules/${name}.md`]: target });
  assert.deepEqual(
    await sorted({ "CLAUDE.md": "Hi.\n", ...link("a", "-> x.md") }, { ...link("a", null), ...link("b", "-> x.md") }),
    ALL_KNOWN,
  );
});

Deno.test("an unrelated file with the same fault is new, and the one that went is fixed", async () => {
  const files = { "AGENTS.md": "Hi.\n", ".cursor/rules/a.md": "---\nalwaysApply: true\n---\nUse tabs.\nBe brief.\n" };
  const edits = {
    ".cursor/rules/a.md": null,
    ".cursor/rules/b.md": "---\nalwaysApply: true\n---\nSign it.\nTest it.\n",
  };
  const { added, fixed } = await sorted(files, edits);
  assert.deepEqual([added, fixed], [["ignored_file:1"], ["ignored_file:1"]]);
});

Deno.test("a second dead link in the same file is new, and so is one in the place of another", async () => {
  const second = await sorted({ "CLAUDE.md": DEAD }, { "CLAUDE.md": `See @docs/other.md now.\n\n${DEAD}` });
  assert.deepEqual(second, { added: ["broken_import:1"], fixed: [], isAnyKnown: true });
  const { added, fixed } = await sorted({ "CLAUDE.md": DEAD }, { "CLAUDE.md": DEAD.replace("gone", "other") });
  assert.deepEqual([added, fixed], [["broken_import:5"], ["broken_import:5"]]);
});

Deno.test("a finding that is no longer waived is new", async () => {
  const settings = JSON.stringify({ version: 1, ignore: [{ check: "broken_import", reason: "Generated." }] });
  const { added, fixed } = await sorted({ "CLAUDE.md": DEAD, "rulescope.json": settings }, { "rulescope.json": null });
  assert.deepEqual([added, fixed], [["broken_import:5"], []]);
});

Deno.test("a budget that was overrun stays known when another file becomes the heaviest", async () => {
  const files = { "rulescope.json": '{"version":1,"budgets":{"default":5}}', "CLAUDE.md": "{pad:400}" };
  assert.deepEqual(await sorted(files, { ".claude/rules/a.md": `${"Plan ahead. ".repeat(90)}\n` }), ALL_KNOWN);
});

Deno.test("a new part of a known finding is new, at its own line, and a copy of a known one is not", async () => {
  const links = (...names) => ({
    "CLAUDE.md": names.map((name) => `Read [${name}](docs/${name}.md) first.\n`).join("\n"),
  });
  const { audit } = await auditOf(links("a", "b"), links("a", "b", "c"));
  assert.deepEqual(audit.findings.map(({ check, line }) => [check, line]), [["dangling_cross_ref", 5]]);
  const copied = await auditOf(links("a"), { "AGENTS.md": links("a")["CLAUDE.md"] });
  assert.deepEqual(copied.audit.findings.filter(({ check }) => check === "dangling_cross_ref"), []);
});
