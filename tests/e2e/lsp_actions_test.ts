// An editor is offered only the edits that it asked for and can carry out.
import assert from "node:assert/strict";
import { layOut } from "../support/tree.ts";
import { at, openEditor } from "./editor.ts";

const FILES = { "repo/rulescope.json": '{ "agents": ["claude-code", "cursor"] }\n', "repo/AGENTS.md": "Use tabs.\n" };

Deno.test("lsp: an editor that asks for other kinds of action gets no quick fix", async () => {
  using tree = layOut({ files: { ...FILES, "repo/AGENTS.md": "See [it](docs/gone.md).\n" } });
  await using editor = await openEditor(tree);
  await editor.open("AGENTS.md");
  const asked = { textDocument: { uri: editor.uri("AGENTS.md") }, range: { start: at(0, 0), end: at(0, 20) } };
  const count = async (only) =>
    (await editor.client.request("textDocument/codeAction", { ...asked, context: { diagnostics: [], only } }))
      .result.length;
  assert.ok(await count(["quickfix"]) > 0);
  assert.equal(await count(["source.organizeImports"]), 0);
});

Deno.test("lsp: an editor that cannot rename files is offered no rename", async () => {
  const rule = ".cursor/rules/a.md";
  using tree = layOut({ files: { ...FILES, [`repo/${rule}`]: "---\nalwaysApply: true\n---\nNever push.\n" } });
  for (const resourceOperations of [["rename"], []]) {
    const capabilities = { workspace: { workspaceEdit: { documentChanges: true, resourceOperations } } };
    await using editor = await openEditor(tree, { capabilities });
    await editor.open(rule);
    const operations = (await editor.actions(rule, 0)).flatMap(({ edit }) => edit?.documentChanges ?? []);
    assert.deepEqual(operations.flatMap(({ kind }) => kind ?? []), resourceOperations);
  }
});

Deno.test("lsp: each place of a finding has its own quick fix", async () => {
  const moved = { "repo/docs/shop/cart.md": "", "repo/docs/shop/tax.md": "" };
  const text = "Read `docs/cart.md` first.\n\nRead `docs/tax.md` next.\n";
  using tree = layOut({ files: { ...FILES, ...moved, "repo/AGENTS.md": text } });
  await using editor = await openEditor(tree);
  await editor.open("AGENTS.md");
  for (const [line, name] of [[0, "cart"], [2, "tax"]]) {
    const fixes = (await editor.actions("AGENTS.md", line)).filter(({ isPreferred }) => isPreferred);
    assert.deepEqual(fixes.map(({ title }) => title), [`Change to docs/shop/${name}.md`]);
  }
});
