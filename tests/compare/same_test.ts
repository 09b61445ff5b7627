// What "same" means, from one folder and from all.
import assert from "node:assert/strict";
import { AGENTS } from "../../src/agents/registry.ts";
import { findAgentSections } from "../../src/analysis/compare/agent_sections.ts";
import { saysItIsGenerated } from "../../src/analysis/compare/generated.ts";
import { compareProjects } from "../../src/analysis/project/effect.ts";
import { openProject } from "../../src/analysis/project/project.ts";
import { withRuleIndex } from "../../src/formats/rule_index.ts";
import { cliJson } from "../support/cli.ts";
import { layOut, skill } from "../support/tree.ts";

const RULE = "Validate every request body.\n", ROOT = "Indent with tabs.\n";
const TWINS = { "AGENTS.md": ROOT, "CLAUDE.md": ROOT };
const claude = (globs, text = RULE) => `---\npaths: ${JSON.stringify(globs)}\n---\n${text}`;
const cursor = (globs, text = RULE) => `---\nglobs: ${globs}\n---\n${text}`;
const scoped = (ours, theirs) => ({ ".claude/rules/r.md": claude(ours), ".cursor/rules/r.mdc": cursor(theirs) });
const indexed = (globs) => withRuleIndex(ROOT, [{ globs, file: ".claude/rules/r.md" }]);
const scopedSkill = (folder, scope = "") => ({
  ...TWINS,
  ".claude/skills/a/SKILL.md": `---\nname: a\ndescription: A\npaths: a/b/**\n---\n${RULE}`,
  [`${folder}/skills/a/SKILL.md`]: `---\nname: a\ndescription: A\n${scope}---\n${RULE}`,
});
const inRepo = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`repo/${path}`, text]));

// The name, the other agent, the files, then the verdict with the numbers approximated and waived.
const CASES = [
  ["*.ts selects other files", "cursor", scoped(["*.ts"], "*.ts"), "different 0 0"],
  ["*.ts at any depth", "cursor", scoped(["*.ts"], "**/*.ts"), "same 0 0"],
  ["spellings of a folder", "cursor", scoped(["a/b/**"], "a/b/**/*"), "same 0 0"],
  ["braces and covered globs", "cursor", scoped(["*.{ts,tsx}"], "**/*.ts,**/*.tsx,src/*.test.ts"), "same 0 0"],
  ["a folder name that stands once", "cursor", { ...scoped(["src/**"], "src/**"), "src/a.ts": "" }, "same 1 0"],
  ["a folder name that stands twice", "cursor", { ...scoped(["src/**"], "src/**"), "x/src/a": "" }, "different 0 0"],
  ["a scoped skill for an agent that cannot scope one", "codex", scopedSkill(".agents"), "same 1 0"],
  ["a scoped skill whose copy lacks a scope that it could have", "qwen", scopedSkill(".qwen"), "different 0 0"],
  ["a scoped skill for two agents that scope it", "qwen", scopedSkill(".qwen", "paths: [a/b/**]\n"), "same 0 0"],
  ["a rule for an agent's own mode", "roo", { ...TWINS, ".roo/rules-architect/a.md": RULE }, "same 0 1"],
  ["a rule for its coding mode", "roo", { ...TWINS, ".roo/rules-code/a.md": RULE }, "different 0 0"],
  [
    "one link, written from a folder and from its subfolder",
    "codex",
    Object.fromEntries(
      [["a", "../"], ["a/b", "../../"]].flatMap(([folder, up]) =>
        ["AGENTS.md", "CLAUDE.md"].map((name) => [`${folder}/${name}`, `Keep [the schema](${up}db.sql) sorted.\n`])
      ),
    ),
    "same 2 0",
  ],
  ["the nearest globs", "cursor", scoped(["LICENSE"], "**/LICENSE"), "same 1 0"],
  ["globs from a subfolder", "cursor", {
    ".claude/rules/r.md": claude(["api/**/*.ts"]),
    "api/.cursor/rules/r.mdc": cursor("**/*.ts"),
  }, "same 0 0"],
  [
    "an index line",
    "codex",
    { ".claude/rules/r.md": claude(["*.ts"]), ...TWINS, "AGENTS.md": indexed(["**/*.ts"]) },
    "same 1 0",
  ],
  ["an index line for other files", "codex", {
    ".claude/rules/r.md": claude(["*.ts"]),
    ...TWINS,
    "AGENTS.md": indexed(["*.ts"]),
  }, "different 0 0"],
  ["nested twins", "codex", { ...TWINS, "api/AGENTS.md": RULE, "api/CLAUDE.md": RULE }, "same 1 0"],
  ["a nested file without a twin", "codex", { ...TWINS, "api/AGENTS.md": RULE }, "different 0 0"],
  ["a scoped rule and a nested file", "codex", {
    ...TWINS,
    ".claude/rules/r.md": claude(["apps/api/**"]),
    "apps/api/AGENTS.md": RULE,
  }, "same 1 0"],
  ["a shim that awaits approval", "codex", { ...TWINS, "CLAUDE.md": "@AGENTS.md\n", "src/a.ts": "" }, "same 0 0"],
  ["skills above the start", "gemini", {
    ".claude/skills/s/SKILL.md": skill("s"),
    ".gemini/skills/s/SKILL.md": skill("s"),
    "src/a.ts": "",
  }, "same 1 0"],
  ["a skill that one lacks", "gemini", { ".claude/skills/s/SKILL.md": skill("s"), "src/a.ts": "" }, "different 0 0"],
  ["a setting that is not read from a subfolder", "gemini", {
    ...TWINS,
    ".gemini/settings.json": '{"context":{"fileName":["AGENTS.md"]}}',
    "src/a.ts": "",
  }, "different 0 0"],
  ["an editor opened on a subfolder", "zed", { ...TWINS, "src/a.ts": "" }, "same 1 0"],
  ["a skill that one agent names by its folder, seen from a subfolder", "copilot-vscode", {
    ...TWINS,
    ".claude/skills/admin-panel/SKILL.md": skill("Admin Panel", "Requests.", RULE),
    "src/a.ts": "",
  }, "same 2 0"],
  ["a model-picked rule and a skill", "cursor", {
    ".claude/skills/s/SKILL.md": skill("s", "Requests.", RULE),
    ".cursor/rules/s.mdc": `---\ndescription: Requests.\n---\n${RULE}`,
  }, "same 0 0"],
  [
    "a pointer to what it gets",
    "codex",
    { ...TWINS, "CLAUDE.md": "@AGENTS.md\n\nSee [AGENTS.md](AGENTS.md).\n" },
    "same 0 0",
  ],
  [
    "a pointer that names its topics",
    "codex",
    { ...TWINS, "CLAUDE.md": "@AGENTS.md\n\nSee AGENTS.md for build commands and code style.\n" },
    "same 0 0",
  ],
  [
    "a pointer that asks for a step",
    "codex",
    { ...TWINS, "CLAUDE.md": "@AGENTS.md\n\nRead AGENTS.md, and test before you commit.\n" },
    "different 0 0",
  ],
  ...[
    "**IMPORTANT: Read AGENTS.md before making any changes.** It covers the billing architecture and queue patterns.",
    "See AGENTS.md for setup, release workflows and our retry conventions.",
    "Please make sure to check the rules in AGENTS.md.",
    "AGENTS.md を参照してください。",
  ].map((pointer) => [pointer, "codex", { ...TWINS, "CLAUDE.md": `${TWINS["AGENTS.md"]}\n${pointer}\n` }, "same 0 0"]),
  ...[
    "See AGENTS.md for setup, and run all commands.",
    "See AGENTS.md for setup, and deploy on Fridays.",
    "See AGENTS.md for the `make all` commands.",
    "Read AGENTS.md before making changes, then push.",
    "All changes must include documentation in AGENTS.md.",
  ].map((rule) => [rule, "codex", { ...TWINS, "CLAUDE.md": `${TWINS["AGENTS.md"]}\n${rule}\n` }, "different 0 0"]),
  [
    "a preamble for all agents",
    "codex",
    { ...TWINS, "AGENTS.md": `These instructions apply to all AI coding agents in this project.\n\n${ROOT}` },
    "same 0 0",
  ],
  ["a pointer alone", "codex", { ...TWINS, "CLAUDE.md": "See AGENTS.md.\n" }, "different 0 0"],
  [
    "a pointer that says more",
    "codex",
    { ...TWINS, "CLAUDE.md": "@AGENTS.md\n\nSee AGENTS.md and never push.\n" },
    "different 0 0",
  ],
  ["folders and commands", "codex", {
    "AGENTS.md": "Run `$ship-it` from `.agents/skills`.\n",
    "CLAUDE.md": "Run `/ship:it` from `.claude/skills`.\n",
  }, "same 0 0"],
  ["letter case", "codex", { "AGENTS.md": "Call `getId`.\n", "CLAUDE.md": "Call `getID`.\n" }, "different 0 0"],
  ["a link from another folder", "codex", {
    "AGENTS.md": "Obey [the style](docs/a.md).\n",
    ".claude/CLAUDE.md": "Obey [the style](../docs/a.md).\n",
  }, "same 0 0"],
  [
    "a section for one agent",
    "codex",
    { ...TWINS, "CLAUDE.md": `${ROOT}\n## Claude Code\n\n### Plans\n\n${RULE}` },
    "same 0 1",
  ],
  [
    "a section for the agent that lacks it",
    "codex",
    { ...TWINS, "CLAUDE.md": `${ROOT}\n## Codex\n\n${RULE}` },
    "different 0 0",
  ],
];

for (const [name, other, files, expected] of CASES) {
  Deno.test(`same: ${name}`, async () => {
    using tree = layOut({ files: inRepo(files) });
    const { verdict, approximated, waived } = await cliJson(tree, `diff --everywhere --a claude-code --b ${other}`);
    assert.equal(`${verdict} ${approximated} ${waived}`, expected);
  });
}

Deno.test("everywhere gives each cause once, in the folder that first shows it", async () => {
  const files = {
    ...TWINS,
    "CLAUDE.md": `${ROOT}\nNever push.\n`,
    "a/AGENTS.md": RULE,
    "a/b/CLAUDE.md": "Use hooks.\n",
  };
  using tree = layOut({ files: inRepo(files) });
  const { folders, pairs } = await cliJson(tree, "diff --everywhere");
  assert.deepEqual(folders.map(({ start, pairs }) => [start, ...pairs[0].differences.map(({ path }) => path)]), [
    [".", "CLAUDE.md"],
    ["a", "a/AGENTS.md"],
    ["a/b", "a/b/CLAUDE.md"],
  ]);
  assert.equal(pairs[0].differences.length, 3);
});

Deno.test("one agent before and after shows a changed name and a dropped section, but not a moved link", async () => {
  const before = "Ask Claude first.\n\nObey [it](docs/a.md).\n\n## Claude only\n\nPlan first.\n";
  using tree = layOut({ files: inRepo({ "CLAUDE.md": before }) });
  const project = await openProject(tree.place());
  const bytes = new TextEncoder().encode("Ask Codex first.\n\nObey [it](../docs/a.md).\n");
  const next = project.with([
    { path: `${tree.cwd}/CLAUDE.md`, after: { type: "absent" } },
    { path: `${tree.cwd}/.claude/CLAUDE.md`, after: { type: "file", bytes } },
  ]);
  const [{ changes }] = compareProjects(project, next);
  assert.deepEqual(changes.map(({ type, difference }) => [type, difference.line]), [["lost", 5], ["changed", 1]]);
});

Deno.test("sections for one agent", () => {
  const found = (text) => findAgentSections(text).map(({ start, end, agents }) => [text.slice(start, end), ...agents]);
  const marked = "<!-- rulescope: only codex -->";
  assert.deepEqual(found(`## A\n${marked}\na\n## B\nb\n`), [[`## A\n${marked}\na\n`, "codex"]]);
  assert.deepEqual(found(`## A\na\n\n${marked}\n## B\nb\n## C\n`), [[`${marked}\n## B\nb\n`, "codex"]]);
  assert.deepEqual(found("## Copilot-specific\na\n"), [["## Copilot-specific\na\n", "copilot", "copilot-vscode"]]);
  assert.equal(found("---\nexcludeAgent: coding-agent\n---\na\n")[0].length, 1);
  const others = [
    "# Claude Code",
    "## Cursor pagination",
    "## Specs (Kiro-style)",
    "## Claude and Codex",
    "## CLAUDE.md",
    `\`\`\`\n${marked}\n\`\`\``,
  ];
  for (const text of others) assert.deepEqual(found(`${text}\n\nText.\n`), [], text);
});

Deno.test("a file that says it is generated", () => {
  const banners = [
    "<!-- Generated by Ruler -->",
    "# A\n\n> This file is auto-generated. Edit rules/.",
    "<!-- DO NOT EDIT -->",
  ];
  for (const text of banners) assert.ok(saysItIsGenerated(`${text}\n\n${RULE}`), text);
  const rules = ["Do not edit generated files.", "Generated code lives in gen/.", "## Types\n\nGenerated by protoc."];
  for (const text of rules) assert.ok(!saysItIsGenerated(`${text}\n`), text);
});

Deno.test("a date stamp is told from a banner however often its words repeat", () => {
  const stamp = `Generated: 2026-01-01 ${"commit-".repeat(60)}a`;
  assert.ok(!saysItIsGenerated(`${stamp}\n`));
  assert.ok(saysItIsGenerated(`${stamp} by make\n`));
});

Deno.test("a page that is named after an agent does not put that agent in use", async () => {
  using tree = layOut({ files: inRepo({ ...TWINS, "docs/replit.md": "How to deploy there.\n" }) });
  assert.equal((await cliJson(tree, "diff --everywhere")).verdict, "same");
});

Deno.test("a twin with one line more is not missing as a whole", async () => {
  const shared = `${ROOT}\n${RULE}\nNever push to main.\n`;
  using tree = layOut({ files: inRepo({ "AGENTS.md": shared, "CLAUDE.md": `${shared}\nUse hooks.\n` }) });
  const { pairs } = await cliJson(tree, "diff --a copilot --b codex");
  assert.deepEqual(pairs[0].differences.map(({ path, line }) => [path, line]), [["CLAUDE.md", 7]]);
});

Deno.test("an agent says that it scopes skills just if it does", () => {
  const text = `---\nname: a\ndescription: A\npaths:\n  - src/**\n---\n${RULE}`;
  using tree = layOut({ files: inRepo({ ".agents/skills/a/SKILL.md": text, ".claude/skills/a/SKILL.md": text }) });
  for (const { id } of AGENTS) {
    const { items, traits } = tree.surface(id);
    assert.equal(items.some(({ globs }) => globs?.length > 0), traits?.scopesSkills ?? false, id);
  }
});

Deno.test("a rule above is approximated from a subfolder, even if a skill there repeats it", async () => {
  const text = skill("s", "Bodies.", `${RULE}\n${"Log each failure. ".repeat(9)}\n`);
  const skills = { ".agents/skills/s/SKILL.md": text };
  using tree = layOut({ files: inRepo({ "AGENTS.md": RULE, "api/AGENTS.md": ROOT, ...skills }) });
  assert.equal((await cliJson(tree, "diff --a codex --b cline --everywhere")).verdict, "same");
});
