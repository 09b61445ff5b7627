import assert from "node:assert/strict";
import { openProject } from "../../src/analysis/project/project.ts";
import { harmOf } from "../../src/planning/harm.ts";
import { textChange } from "../../src/workspace/overlay.ts";
import { repo } from "../unify/support.ts";

Deno.test("a scoped rule may not become always on, but one stray line of it is no sign of that", async () => {
  const lines = Array.from({ length: 40 }, (_, n) => `- Step ${n} of the review.\n`);
  using tree = repo({ "CLAUDE.md": "Use tabs.\n", ".claude/rules/a.md": `---\npaths: src/**\n---\n${lines.join("")}` });
  const before = await openProject(tree.place());
  const harmWith = (count) => {
    const after = before.with([textChange(tree.full("CLAUDE.md"), `Use tabs.\n\n${lines.slice(0, count).join("")}`)]);
    return harmOf(before, after, { intends: () => true });
  };
  assert.equal(harmWith(1), undefined);
  assert.match(harmWith(10), /though its author made it path-scoped/);
});
