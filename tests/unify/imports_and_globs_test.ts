import assert from "node:assert/strict";
import { IGNORE_LINES } from "../../src/agents/shared/codecs/glob_styles.ts";
import { openingOf } from "../../src/planning/twins/rule_form.ts";
import { gitTree } from "../support/git.ts";
import { mdc, timesShown, unified } from "./support.ts";

const CODEX = { ".codex/config.toml": "" }, STYLE = "# Style\n\nKeep each function under forty lines.\n";
const onceFor = async (tree, text) =>
  assert.deepEqual([await timesShown(tree, "claude-code", text), await timesShown(tree, "codex", text)], [1, 1]);

Deno.test("unify: a rule that an entry file also imports is merged and removed, like any other", async () => {
  using tree = await unified({
    ...CODEX,
    "CLAUDE.md": "Use tabs.\n\n@.claude/rules/style.md\n",
    ".claude/rules/style.md": STYLE,
  });
  await onceFor(tree, "forty lines");
  assert.equal(tree.read(".claude/rules/style.md"), undefined);
});

Deno.test("unify: what a shim, a section of it or a link's text imported is sent once", async () => {
  const linked = "Use tabs.\n\nSee [@docs/style.md](docs/style.md) for the details of how we write.\n";
  for (
    const [agentsMd, claudeMd] of [
      ["Use tabs.\n", "@AGENTS.md\n\n@docs/style.md\n"],
      ["Use tabs.\n", "@AGENTS.md\n\n## Claude Code notes\n\nUse plan mode.\n\n@docs/style.md\n"],
      [linked, linked],
    ]
  ) {
    using tree = await unified({ ...CODEX, "AGENTS.md": agentsMd, "CLAUDE.md": claudeMd, "docs/style.md": STYLE });
    await onceFor(tree, "forty lines");
    assert.equal(tree.read("CLAUDE.md").includes("plan mode"), claudeMd.includes("plan mode"));
  }
});

Deno.test("unify: a rule for Dockerfiles, or with all its globs in one pair of braces, gets twins that stay in step", async () => {
  const files = { ...CODEX, "CLAUDE.md": "Use tabs.\n", ".cursorignore": "", "Dockerfile": "", "src/a.ts": "" };
  for (
    const rule of [
      { ".cursor/rules/style.mdc": mdc("globs: **/Dockerfile", STYLE) },
      { ".github/instructions/style.instructions.md": mdc("applyTo: '{package.json,src/**}'", STYLE) },
      { ".claude/rules/style.md": mdc('paths: "{package.json,src/**}"', STYLE) },
    ]
  ) {
    using tree = await unified({ ...files, ".cursor/mcp.json": "{}", ...rule });
    assert.match(tree.read(".cursor/rules/style.mdc"), /Dockerfile|package\.json,/);
  }
});

Deno.test("unify: a rule for a name that may be a file's or a folder's gets twins that stay in step", async () => {
  const files = { ...CODEX, "CLAUDE.md": "Use tabs.\n", ".cursor/mcp.json": "{}", "LICENSE": "", "bin/run": "" };
  for (const glob of ["**/LICENSE", "bin/run", "bin/run,src/**"]) {
    using tree = await unified({
      ...files,
      "src/AGENTS.md": "Keep modules small.\n",
      ".cursor/rules/style.mdc": mdc(`globs: ${glob}`, STYLE),
    });
    assert.equal(tree.read(".cursor/rules/style.mdc"), mdc(`globs: ${glob}`, STYLE));
    assert.ok(tree.read(".claude/rules/style.md").includes(glob.split(",")[0]));
  }
  for (
    const rule of [{ ".claude/rules/style.md": mdc("paths: bin", STYLE) }, {
      ".cursor/rules/style.mdc": mdc("globs: bin", STYLE),
    }]
  ) {
    using tree = await unified({ ...files, ...rule });
    assert.match(tree.read(".cursor/rules/style.mdc"), /bin\/\*\*/);
  }
});

Deno.test("unify: globs that Cursor cannot read are still the scope that their author set", async () => {
  using tree = await unified({
    "CLAUDE.md": "Use tabs.\n",
    ".cursor/rules/style.mdc": mdc('description: Style\nglobs:\n  [\n    "src/**/*.ts",\n  ]', STYLE),
    "src/a.ts": "",
  });
  assert.match(tree.read(".claude/rules/style.md"), /paths:\s+- "?src\/\*\*\/\*\.ts/);
});

Deno.test("unify: a heading that names another agent inside one agent's section stays that agent's", async () => {
  using tree = await unified({
    ...CODEX,
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md":
      "@AGENTS.md\n\n## Claude Code only\n\nUse plan mode.\n\n### Sharing work with Codex\n\nHand over reviews.\n",
  });
  assert.equal(await timesShown(tree, "codex", "Hand over"), 0);
});

Deno.test("unify: a stamp with a date and a commit does not make a file generated", async () => {
  using tree = await unified({
    ...CODEX,
    "AGENTS.md":
      "# Shop\n\n**Generated:** 2026-02-27 \u00b7 **Commit:** a5cfe9f \u00b7 **Branch:** main\n\nUse tabs.\n",
    "CLAUDE.md": STYLE,
  });
  await onceFor(tree, "forty lines");
});

Deno.test("unify: a description that is taken from a bold line has no stars", async () => {
  using tree = await unified({
    ...CODEX,
    "AGENTS.md": "Use tabs.\n",
    ".cursor/rules/shape.mdc": mdc("alwaysApply: false", "- **Shape of a rule:**\n\nOne topic each.\n"),
  });
  assert.match(tree.read(".agents/skills/shape/SKILL.md"), /^description: "Shape of a rule:"$/m);
});

Deno.test("unify: a new twin gets no Warning for what its rule tells of the past", async () => {
  const rule = (body) => ({ ".cursor/rules/pdf.mdc": mdc("globs: tools/**", body) });
  const withHistory = () => {
    const tree = gitTree();
    tree.commit({ "CLAUDE.md": "Use tabs.\n", ...rule("Be brief.\n"), "tools/pdf.js": "a", "tools/b.js": "b" });
    tree.commit({ ...rule("`tools/pdf.js` had drifted from the library.\n"), "tools/pdf.js": null });
    return tree;
  };
  using tree = await unified({}, "", withHistory);
  assert.ok(tree.read(".claude/rules/pdf.md"));
  assert.equal((await tree.run("audit")).summary.warning, 0);
});

Deno.test("unify: a skill that repeats a section of a subfolder's rules is no difference", async () => {
  const skill = `---\nname: browse\ndescription: Tests pages.\n---\n${STYLE}\n## Steps\n\nOpen the page.\n`;
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "Use tabs.\n",
    "e2e/AGENTS.md": `# Tests\n\nTest whole flows only.\n\n#${STYLE}`,
    ".agents/skills/browse/SKILL.md": skill,
    ...CODEX,
  });
  assert.ok(tree.read("e2e/CLAUDE.md"));
});

Deno.test("a folder whose name ends like Dockerfile keeps its files in scope", () => {
  assert.deepEqual(IGNORE_LINES.toCommon("src/Profile"), ["src/Profile", "src/Profile/**"]);
  assert.deepEqual(IGNORE_LINES.toCommon("src/Makefile"), ["src/Makefile"]);
});

Deno.test("a rule's opening loses its bold type and keeps its globs", () => {
  assert.equal(
    openingOf("**Style** for src/**/*.ts, **/*.js and lib/**\n"),
    "Style for src/**/*.ts, **/*.js and lib/**",
  );
});
