// Files and layouts that a plan must take as they are, or say why it cannot.
import assert from "node:assert/strict";
import { isOverwritten } from "../../src/analysis/compare/generated.ts";
import { mdc, remarksOf, repo, unified } from "./support.ts";

const CODEX = { ".codex/config.toml": "" }, STYLE = "# Style\n\nKeep each function under forty lines.\n";

Deno.test("unify: the index keeps a glob that names a file which the plan removes", async () => {
  using tree = await unified({
    ...CODEX,
    "AGENTS.md": "Use tabs.\n",
    ".claude/rules/team.md": "Sign each commit.\n",
    ".claude/rules/style.md": mdc('paths:\n  - "src/**"\n  - ".claude/rules/team.md"\n  - "lib/**"', STYLE),
  });
  assert.equal(tree.read(".claude/rules/team.md"), undefined);
  assert.match(tree.read("AGENTS.md"), /`, `\.claude\/rules\/team\.md` or `/);
});

Deno.test("unify: Trae's rule file is its twin of AGENTS.md, with links that hold from both places", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".trae/rules/project_rules.md": "Follow [the plan](../../docs/plan.md).\n",
    ".cursor/rules/a.mdc": mdc("alwaysApply: true", "Mind [the style](mdc:.cursor/rules/b.mdc) at all times.\n"),
    ".cursor/rules/b.mdc": mdc("alwaysApply: true", STYLE),
    "docs/plan.md": "Plan.\n",
  });
  assert.match(tree.read("AGENTS.md"), /\(docs\/plan\.md\)/);
  assert.match(tree.read(".trae/rules/project_rules.md"), /Use tabs[^]*\(\.\.\/\.\.\/docs\/plan\.md\)/);
});

Deno.test("unify: a scope below a blank line is moved to the top, unless its agents read it there", async () => {
  const files = { ...CODEX, "AGENTS.md": "Use tabs.\n", "api/a.ts": "" },
    path = ".github/instructions/api.instructions.md";
  using tree = await unified({ ...files, [path]: `\n${mdc('applyTo: "api/**"', STYLE)}` });
  assert.equal(tree.read(path), mdc('applyTo: "api/**"', STYLE));
  const rule = `\n${mdc("globs: api/**", STYLE)}`;
  using other = await unified({ ...files, ".cursor/rules/api.mdc": rule });
  assert.equal(other.read(".cursor/rules/api.mdc"), rule);
});

Deno.test("unify: a skill's front matter below a comment is moved to the top, and not made up anew", async () => {
  const header = "name: ship\ndescription: Publish a version.", note = "<!-- From the team's kit. -->\n";
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "@AGENTS.md\n",
    ".claude/skills/ship/SKILL.md": `${note}\n${mdc(header, "Tag the commit.\n")}`,
  });
  assert.equal(tree.read(".agents/skills/ship/SKILL.md"), mdc(header, `${note}Tag the commit.\n`));
});

Deno.test("unify: a subfolder may repeat a line of the root with its path written from there", async () => {
  using tree = await unified({
    ...CODEX,
    "CLAUDE.md": "Read these:\n\n- `docs/plan.md`\n- `docs/style.md`\n",
    "web/CLAUDE.md": "Use hooks.\n\n## Documents\n\n- `../docs/plan.md`\n- `../docs/style.md`\n",
    "docs/plan.md": "Plan.\n",
    "docs/style.md": STYLE,
  });
  assert.match(tree.read("web/AGENTS.md"), /\.\.\/docs\/plan\.md/);
});

Deno.test("unify: says why an agent cannot be given a subfolder's rules", async () => {
  const said = async (files) => {
    using tree = repo({ "AGENTS.md": "Use tabs.\n", "web/src/a.ts": "", ...files });
    const plan = await tree.run("unify");
    return `${plan.verdict} ${remarksOf(plan)}`;
  };
  assert.match(
    await said({ "replit.md": "Use tabs.\n", "web/AGENTS.md": STYLE }),
    /^different .*reads nothing in a subfolder/s,
  );
});

Deno.test("unify: a subfolder's rule gets an index line where an agent starts its globs at the root", async () => {
  const nested = (glob) => ({
    ".github/copilot-instructions.md": "Use tabs.\n",
    "web/.github/instructions/style.instructions.md": mdc(`applyTo: "${glob}"`, STYLE),
    "web/src/a.ts": "",
  });
  using tree = await unified(nested("src/**"));
  assert.match(tree.read("web/AGENTS.md"), /Before you edit `src\/\*\*`/);
  using other = await unified(nested("**/*.ts"));
  assert.equal(other.read("web/AGENTS.md"), undefined);
});

Deno.test("a file that a tool says it manages is generated", () => {
  assert.ok(isOverwritten("<!-- MANAGED_BY_KIT: do not edit directly. -->\n\nUse tabs.\n"));
  assert.ok(!isOverwritten("Managed by the platform team.\n\nUse tabs.\n"));
});
