import assert from "node:assert/strict";
import { cli } from "../support/cli.ts";
import { skill } from "../support/tree.ts";
import { mdc, remarksOf, repo, unified } from "./support.ts";

const TEAM = { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "Use tabs.\n", "src/a.ts": "", "web/a.tsx": "" };
const loadOf = async (tree, agent, name) =>
  (await tree.run(`list --agent ${agent} --name ${name}`)).agents[0].items.filter(({ load }) => load !== "never").map((
    { load },
  ) => load);

Deno.test("a scoped rule stays, gets twins whose globs select the same files, and a line in the index", async () => {
  const rule = mdc("paths:\n  - '*.ts'", "Use types.\n");
  using tree = await unified({
    ...TEAM,
    ".claude/rules/types.md": rule,
    ".cursor/rules/web.mdc": mdc("globs: web/**", "Use hooks.\n"),
  });
  assert.equal(tree.read(".claude/rules/types.md"), rule);
  assert.equal(tree.read(".cursor/rules/types.mdc"), mdc("alwaysApply: false\nglobs: **/*.ts", "Use types.\n"));
  assert.match(tree.read("AGENTS.md"), /- Before you edit `web\/\*\*`, read `.cursor\/rules\/web.mdc`\./);
  assert.doesNotMatch(tree.read("AGENTS.md"), /Use hooks/);
  const applies = (path) =>
    tree.surface("claude-code", { touch: [path] }).items.some(({ name, sent }) => name === "web" && sent);
  assert.deepEqual(["web/a.tsx", "src/web/a.tsx"].map(applies), [true, false]);
  assert.equal(tree.plan.approximated, 2);
});

Deno.test("a rule that the model picks becomes a skill, and a manual one stays manual", async () => {
  using tree = await unified({
    ...TEAM,
    ".cursor/rules/Data_Model.mdc": mdc("description: When: the schema changes", "Add a migration.\n"),
    ".cursor/rules/release.mdc": mdc("alwaysApply: false", "# Releasing\n\nTag, then push.\n"),
  });
  for (const agent of ["claude-code", "codex", "cursor"]) {
    assert.deepEqual([await loadOf(tree, agent, "data"), await loadOf(tree, agent, "release")], [["skill-gated"], [
      "manual",
    ]], agent);
  }
  assert.equal(tree.read("AGENTS.md"), "Use tabs.\n");
});

Deno.test("where every agent has such rules, they get twins and no skill", async () => {
  using tree = await unified({
    ".cursor/rules/db.mdc": mdc("description: For schemas", "Add a migration.\n"),
    ".windsurf/rules/ship.md": mdc("trigger: manual", "Tag, then push.\n"),
  });
  assert.match(tree.read(".windsurf/rules/db.md"), /trigger: model_decision/);
  assert.equal(tree.read(".cursor/rules/ship.mdc"), mdc("alwaysApply: false", "Tag, then push.\n"));
});

Deno.test("a skill is shared with its files, and its front matter completed", async () => {
  using tree = repo({
    ...TEAM,
    "GEMINI.md": "Use tabs.\n",
    ".gitignore": "*.pyc\n",
    ".claude/skills/ship/SKILL.md": mdc("description: Ship: to production", "Run `./go.sh`.\n"),
    ".claude/skills/ship/go.sh": "TOKEN=hunter2hunter2\n",
    ".claude/skills/ship/go.pyc": "cache",
  });
  Deno.chmodSync(tree.full(".claude/skills/ship/go.sh"), 0o755);
  const plan = await tree.run("unify --apply");
  assert.equal(plan.verdict, "same");
  assert.doesNotMatch(JSON.stringify(plan), /hunter2/);
  assert.equal(
    tree.read(".agents/skills/ship/SKILL.md"),
    mdc('description: "Ship: to production"\nname: ship', "Run `./go.sh`.\n"),
  );
  assert.equal(Deno.statSync(tree.full(".agents/skills/ship/go.sh")).mode & 0o777, 0o755);
  assert.equal(tree.read(".agents/skills/ship/go.pyc"), undefined);
});

Deno.test("a manual skill is kept from an agent that would let the model start it", async () => {
  const manual = mdc("name: ship\ndescription: Ships.\ndisable-model-invocation: true", "Go.\n");
  using tree = repo({ ...TEAM, "GEMINI.md": "Use tabs.\n", ".claude/skills/ship/SKILL.md": manual });
  assert.equal((await tree.run("unify --apply")).verdict, "same");
  assert.deepEqual([await loadOf(tree, "codex", "ship"), await loadOf(tree, "gemini", "ship")], [["manual"], [
    "manual",
  ]]);
  tree.edit(".gemini/commands/ship.toml", "Go.", "Go now.");
  await tree.run("sync --apply");
  assert.match(tree.read(".codex/skills/ship/SKILL.md"), /Go now/);
  assert.equal(await tree.code("sync --check"), 0);

  // As a command, this text would run a program.
  using active = repo({ ...TEAM, "GEMINI.md": "Use tabs.\n", ".claude/skills/ship/SKILL.md": `${manual}!{rm x}\n` });
  assert.match(remarksOf(await active.run("unify --apply")), /Gemini CLI does not get[^]*made (?:it )?manual/);
  assert.deepEqual(await loadOf(active, "gemini", "ship"), []);
});

Deno.test("two versions of a skill stay until one is preferred", async () => {
  const files = {
    ...TEAM,
    ".claude/skills/ship/SKILL.md": skill("ship", "Ships.", "Tag first.\n"),
    ".agents/skills/ship/SKILL.md": skill("ship", "Ships.", "Push first.\n"),
    ".agents/skills/ship/notes.md": "Be careful.\n",
  };
  using open = repo(files);
  assert.match(remarksOf(await open.run("unify --apply")), /Tag first[^]*Push first/);
  for (const [path, text] of Object.entries(files)) assert.equal(open.read(path), text);
  using tree = await unified(files, "--prefer claude-code");
  assert.match(tree.read(".agents/skills/ship/SKILL.md"), /Tag first/);
  assert.equal(tree.read(".claude/skills/ship/notes.md"), "Be careful.\n");
});

Deno.test("what the settings waive stays with its agent", async () => {
  const ignore = [{ check: "non_shared_surface", path: ".claude/**", reason: "Ours." }];
  using tree = repo({
    ...TEAM,
    ".claude/rules/a.md": "Plan first.\n",
    ".claude/skills/x/SKILL.md": skill("x"),
    "rulescope.json": JSON.stringify({ ignore }),
  });
  assert.deepEqual((await tree.run("unify")).changes.map(({ path }) => path), [".rulescope-sync.json"]);
});

Deno.test("personal rules and skills reach each agent's own files, and a link into dotfiles stays", async () => {
  using tree = repo({
    "README.md": "",
    "~/dotfiles/claude.md": "Answer briefly.\n",
    "~/.claude/CLAUDE.md": "-> ../dotfiles/claude.md",
    "~/.claude/skills/ship/SKILL.md": skill("ship"),
    "~/.codex/AGENTS.md": "Use British spelling.\n",
    "~/.gemini/settings.json": "{}",
    "~/.local/share/chezmoi/private_dot_codex/AGENTS.md": "Use British spelling.\n",
  });
  const plan = await tree.run("unify --user --apply");
  assert.equal(plan.verdict, "same");
  assert.match(remarksOf(plan), /chezmoi re-add.*\n~\/.codex\/AGENTS.md$/);
  assert.ok(Deno.lstatSync(tree.full("~/.claude/CLAUDE.md")).isSymlink);
  for (const path of ["~/dotfiles/claude.md", "~/.codex/AGENTS.md", "~/.gemini/GEMINI.md"]) {
    assert.match(tree.read(path), /(?=[^]*Answer briefly)(?=[^]*British)/, path);
  }
  assert.deepEqual(
    [...Deno.readDirSync(tree.cwd)].map(({ name }) => name).filter((name) =>
      !/^\.(?:git|rulescope-backup)$/.test(name)
    ),
    ["README.md"],
  );

  tree.edit("~/.gemini/GEMINI.md", "British", "American");
  assert.equal(await tree.code("sync --user --check"), 1);
  await tree.run("sync --user --apply");
  assert.match(tree.read("~/dotfiles/claude.md"), /American/);
});

Deno.test("an ignore in the home's rulescope.json covers personal files in every project, and no others", async () => {
  const waiver = { "~/rulescope.json": JSON.stringify({ ignore: [{ check: "non_shared_surface", reason: "Mine." }] }) };
  using tree = repo({ ...TEAM, "~/.claude/rules/a.md": "Plan first.\n", ...waiver });
  assert.equal(await tree.code("diff --ci"), 0);
  tree.put(".claude/rules/b.md", "Test first.\n");
  assert.equal(await tree.code("diff --ci"), 1);
});

Deno.test("an agent that reads another's rule only in its recent versions gets its own twin", async () => {
  const settings = JSON.stringify({ version: 1, agents: ["claude-code", "copilot"] });
  const rule = mdc("paths:\n  - src/*.ts", "Use types.\n");
  using tree = await unified({ ...TEAM, "rulescope.json": settings, ".claude/rules/types.md": rule });
  assert.match(tree.read(".github/instructions/types.instructions.md"), /applyTo: "?src\/\*\.ts/);
});

Deno.test("a mention of a file does not become an import in a twin, and a link to a neighbour follows it", async () => {
  using tree = await unified({
    ...TEAM,
    ".cursor/rules/web.mdc": mdc("globs: web/**", "Start from @src/a.ts, and see [the API](mdc:api.mdc) too.\n"),
    ".cursor/rules/api.mdc": mdc("globs: src/**/*.ts", "Validate input.\n"),
  });
  assert.match(
    tree.read(".claude/rules/web.md"),
    /from `@src\/a.ts`, and see \[the API\]\(..\/..\/.cursor\/rules\/api.mdc\)/,
  );
  assert.equal((await tree.run("audit")).summary.warning, 0);
});

Deno.test("the scope that --prefer chooses holds for the text of both versions", async () => {
  const shared = "Name things by what they do.\n\nKeep functions short and flat.\n";
  using tree = await unified({
    ...TEAM,
    ".cursor/rules/quality.mdc": mdc("globs: web/**", shared),
    ".windsurf/rules/quality.md": mdc("trigger: model_decision\ndescription: Quality", `${shared}\nGroup imports.\n`),
  }, "--prefer .cursor/rules/quality.mdc");
  assert.match(tree.read(".claude/rules/quality.md"), /paths:[^]*Group imports/);
});

const skillFile = (name, body) => `---\nname: ${name}\ndescription: Use for ${name}.\n---\n\n${body}\n`;

Deno.test("a link to the skill next door stays as it is in the copies", async () => {
  const text = skillFile("forms", "See [the styles](../styles/SKILL.md).");
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".claude/skills/forms/SKILL.md": text,
    ".claude/skills/styles/SKILL.md": skillFile("styles", "Use tokens."),
  });
  assert.equal(tree.read(".agents/skills/forms/SKILL.md"), text);
});

Deno.test("a skill that would hide a command does not hold the other skills back", async () => {
  using tree = repo({
    "AGENTS.md": "Use tabs.\n",
    ".github/copilot-instructions.md": "Use tabs.\n",
    ".claude/commands/ship.md": "Tag a release.\n",
    ".codex/skills/prompt-ship/SKILL.md": skillFile("ship", "Push the branch."),
    ".codex/skills/forms/SKILL.md": skillFile("forms", "Use labels."),
  });
  assert.match(remarksOf(await tree.run("unify --apply")), /prompt-ship: .* ship/);
  assert.deepEqual(["forms", "prompt-ship"].map((name) => !!tree.read(`.claude/skills/${name}/SKILL.md`)), [
    true,
    false,
  ]);
});

Deno.test("a section that a skill repeats does not count against the index", async () => {
  const install = "## Install\n\nAdd the hooks package first.\n";
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".claude/rules/tasks.md": mdc("paths: tasks/**", `# Tasks\n\n${install}\n## Naming\n\nName a task by its verb.\n`),
    ".claude/skills/live/SKILL.md": skillFile(
      "live",
      `${install}\n## Streams\n\nClose each stream that you open, and log why it was closed.`,
    ),
  });
  assert.ok(tree.plan.approximated > 0);
});

Deno.test("a subfolder's rule for its top files is shared, though Copilot CLI starts those globs at the root", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "Use tabs.\n",
    ".github/copilot-instructions.md": "Use tabs.\n",
    "docs/.cursor/rules/pages.mdc": mdc("globs: *.mdx", "Give each page a title.\n"),
  });
  assert.match(tree.read("docs/AGENTS.md"), /Before you edit `\*\.mdx`/);
});

Deno.test("twins name a rule that became a skill in the same words", async () => {
  using tree = await unified({
    "CLAUDE.md": "Use tabs.\n",
    ".cursor/rules/api.mdc": mdc("globs: api/**", "Log as `logging.mdc` says, at each entry.\n"),
    ".cursor/rules/logging.mdc": mdc("description: How to log", "Log in JSON.\n"),
  });
  for (const twin of [".cursor/rules/api.mdc", ".claude/rules/api.md"]) {
    assert.match(tree.read(twin), /skills\/logging\/SKILL/);
  }
});

Deno.test("a rule for the top folder's files selects those alone for every agent", async () => {
  using tree = await unified({
    "CLAUDE.md": "Use tabs.\n",
    "GEMINI.md": "Use tabs.\n",
    ".github/copilot-instructions.md": "Use tabs.\n",
    ".cursor/rules/rust.mdc": mdc("globs: *.rs", "Run clippy.\n"),
    "build.rs": "",
  });
  const { findings } = await tree.run("audit");
  assert.deepEqual(findings.filter(({ check, severity }) => check === "scope_mismatch" && severity !== "fyi"), []);
});

Deno.test("`paths` means in each twin what its own agent takes it for", async () => {
  const rule = mdc("globs: api/**", "Wrap errors.\n");
  using tree = await unified({ "QWEN.md": "Use tabs.\n", ".cursor/rules/go.mdc": rule });
  assert.equal(tree.read(".cursor/rules/go.mdc"), rule);
});

Deno.test("the rules of one agent's modes stay with it", async () => {
  const files = { ".roo/rules-fixer/steps.md": "Find the cause.\n", ".roo/rules-writer/steps.md": "Draft it first.\n" };
  using tree = repo({ "AGENTS.md": "Use tabs.\n", ".roo/rules/all.md": "Be brief.\n", ...files });
  assert.match(remarksOf(await tree.run("unify --prefer codex --apply")), /Rules in \.roo .* stay with their agent/);
  assert.deepEqual(Object.keys(files).map(tree.read), Object.values(files));
});

Deno.test("a skill that lacks a description was not made manual by its author", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".github/copilot-instructions.md": "Use tabs.\n",
    ".agents/skills/review/SKILL.md": "# Review a module\n\nReport what you find.\n",
  });
  assert.doesNotMatch(tree.read(".agents/skills/review/SKILL.md"), /disable-model-invocation/);
});

Deno.test("the plan says why an agent rejects a skill that it cannot mend", async () => {
  const text = `---\nname: wide\ndescription: ${"word ".repeat(300)}\n---\n\nDo it.\n`;
  using tree = repo({
    "CLAUDE.md": "Use tabs.\n",
    ".github/copilot-instructions.md": "Use tabs.\n",
    ".claude/skills/wide/SKILL.md": text,
  });
  assert.match(remarksOf(await tree.run("unify")), /wide: .*SKILL\.md .*description/);
});

Deno.test("a skill's link to a file in its agent's folder leads there from the copy, and is no second version", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".claude/notes/tone.md": "Be kind.\n",
    ".claude/skills/words/SKILL.md": skillFile("words", "See [the tone](../../notes/tone.md)."),
  });
  assert.match(tree.read(".agents/skills/words/SKILL.md"), /\(\.\.\/\.\.\/\.\.\/\.claude\/notes\/tone\.md\)/);
  assert.deepEqual((await tree.run("unify --prefer codex")).changes, []);
});

const warningsOf = async (tree) => (await tree.run("audit")).findings.filter(({ severity }) => severity !== "fyi");

Deno.test("the plan names a manual skill that an agent with no switch reads already", async () => {
  const text = "---\nname: ship\ndescription: Ships.\ndisable-model-invocation: true\n---\n\nPush it.\n";
  using tree = repo({ "CLAUDE.md": "Use tabs.\n", ".amp/settings.json": "{}", ".claude/skills/ship/SKILL.md": text });
  assert.match(remarksOf(await tree.run("unify")), /Amp lets the model start these manual skills.*\nship/);
});

Deno.test("a misnamed copy of a rule stays harmless once the rule is a skill", async () => {
  const rule = mdc("description: How to name files", "Name files in kebab case.\n");
  using tree = await unified({
    "CLAUDE.md": "Use tabs.\n",
    ".cursor/rules/names.mdc": rule,
    ".windsurf/rules/names.mdc": rule,
  });
  assert.deepEqual(await warningsOf(tree), []);
});

Deno.test("listing both Copilots in the settings makes no Warning of the owners' import", async () => {
  using tree = await unified({
    "AGENTS.md": "{pad:4000}",
    "CLAUDE.md": "@AGENTS.md\n",
    "rulescope.json": '{ "version": 1, "agents": ["claude-code", "copilot", "copilot-vscode"] }',
  });
  assert.deepEqual(await warningsOf(tree), []);
});

Deno.test("a manual skill's copy in an agent's own words gets that agent's switch too", async () => {
  const text = (call) =>
    `---\nname: plan\ndescription: Plans.\ndisable-model-invocation: true\n---\n\nThen run ${call}tasks.\n`;
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".claude/skills/plan/SKILL.md": text("/"),
    ".agents/skills/plan/SKILL.md": text("$"),
  });
  assert.match(tree.read(".agents/skills/plan/agents/openai.yaml"), /allow_implicit_invocation: false/);
  assert.equal(tree.read(".agents/skills/plan/SKILL.md"), text("$"));
});

Deno.test("a manual skill's twins follow the same copy on a second run", async () => {
  const text = "---\nname: ship\ndescription: Ships.\ndisable-model-invocation: true\n---\n\nPush it.\n";
  using tree = repo({ "CLAUDE.md": "Use tabs.\n", "GEMINI.md": "Use tabs.\n", ".cursor/skills/ship/SKILL.md": text });
  await tree.run("unify --apply");
  assert.ok(tree.read(".claude/skills/ship/SKILL.md"));
  assert.deepEqual((await tree.run("unify")).changes, []);
});

Deno.test("a second header in a rule's body stays text in its skill", async () => {
  const body = "---\nalwaysApply: true\n---\nReproduce the bug first.\n";
  using tree = await unified({ ...TEAM, ".cursor/rules/debug.mdc": mdc("description: When debugging", body) });
  assert.deepEqual(await loadOf(tree, "codex", "debug"), ["skill-gated"]);
  assert.deepEqual(await loadOf(tree, "cursor", "debug"), ["skill-gated"]);
});

Deno.test("a skill that would hide a command says so", async () => {
  const files = {
    ".claude/commands/ship.md": "Tag it.\n",
    ".agents/skills/ship/SKILL.md": skill("ship", "Ships.", "Push it.\n"),
  };
  using tree = repo({ ...TEAM, ...files });
  assert.match(JSON.stringify(await tree.run("unify")), /ship, a command that the skill hides/);
});

Deno.test("a skill's twins stay in step when they link to a skill that only one of their folders has", async () => {
  const text = skill("ship", "Ships.", "Follow [the checks](../../instructions/checks.instructions.md).\n");
  using tree = await unified({
    "CLAUDE.md": "Use tabs.\n",
    ".github/skills/ship/SKILL.md": text,
    ".github/instructions/checks.instructions.md": "---\ndescription: Checks.\n---\nRun each check.\n",
  });
  assert.equal((await cli(tree, "sync --check")).code, 0);
});

Deno.test("a manual rule's twin that had to take a number is not made a skill again", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    ".codex/config.toml": "",
    ".cursor/rules/lessons.mdc": mdc("alwaysApply: false", "Pin each version.\n"),
    ".agent/rules/lessons.md": mdc("trigger: always_on", "Log each error.\n"),
  });
  assert.ok(tree.read(".agent/rules/lessons-2.md"));
});

Deno.test("copies of a skill that each name their agent's rule agree after that rule has moved", async () => {
  const entries = (folder, skills) => ({
    [`${folder}/rules/safety.md`]: "Log no secret.\n",
    [`${skills}/skills/ship/SKILL.md`]: skill("ship", "Ships.", `Follow \`${folder}/rules/safety.md\` closely.\n`),
  });
  const files = { ...TEAM, ...entries(".claude", ".claude"), ...entries(".codex", ".agents") };
  using tree = await unified(files, "--prefer claude-code");
  assert.match(tree.read(".agents/skills/ship/SKILL.md"), /Follow `AGENTS.md` closely/);
});

Deno.test("two rules of one name keep their own twins, even with a link that leads nowhere", async () => {
  using tree = await unified({
    ...TEAM,
    ".claude/rules/api.md": mdc("paths:\n  - web/**", "Wrap each error.\n"),
    ".github/instructions/api.instructions.md": mdc(
      'applyTo: "src/**"',
      "Log every request, as [this](../api/gone.md) says.\n",
    ),
    ".cursor/rules/a.mdc": mdc("alwaysApply: true", "Use tabs.\n"),
  });
  assert.match(tree.read(".claude/rules/api-2.md"), /Log every/);
});

const MANUAL_SHIP = "---\nname: ship\ndescription: Ships.\ndisable-model-invocation: true\n---\nPush the tag.\n";

Deno.test("a manual skill is denied to OpenCode's model, and stays its command", async () => {
  const files = { ...TEAM, ".claude/skills/ship/SKILL.md": MANUAL_SHIP };
  using tree = await unified({ ...files, "opencode.json": '{\n  // Ours.\n  "theme": "dark"\n}\n' });
  assert.match(tree.read("opencode.json"), /Ours[^]*"permission": {\s*"skill": {\s*"ship": "deny"/);
  assert.deepEqual(await loadOf(tree, "opencode", "ship"), ["manual"]);
  assert.doesNotMatch(remarksOf(tree.plan), /lets the model start/);

  using bare = await unified({ ...files, ".opencode/commands/other.md": "Do it.\n" });
  assert.deepEqual(JSON.parse(bare.read("opencode.json")), { permission: { skill: { ship: "deny" } } });
});

Deno.test("a skill that only Codex's switch makes manual is so for OpenCode too", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "opencode.json": "{}\n",
    ".agents/skills/ship/SKILL.md": skill("ship", "Ships.", "Push the tag.\n"),
    ".agents/skills/ship/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
  });
  assert.deepEqual(await loadOf(tree, "opencode", "ship"), ["manual"]);
});

Deno.test("OpenCode's permissions stay where one word sets them all, or the name is a pattern", async () => {
  for (const [config, name] of [['{ "permission": "ask" }\n', "ship"], ["{}\n", '"s*"']]) {
    const text = MANUAL_SHIP.replace("name: ship", `name: ${name}`);
    using tree = repo({ ...TEAM, ".claude/skills/ship/SKILL.md": text, "opencode.json": config });
    assert.match(remarksOf(await tree.run("unify --apply")), /OpenCode lets the model start/);
    assert.equal(tree.read("opencode.json"), config);
  }
});

Deno.test("a Cursor rule for every file is merged, though its glob stands in a list", async () => {
  using tree = await unified({ ...TEAM, ".cursor/rules/all.mdc": mdc('globs: ["**/*"]', "Name things well.\n") });
  assert.match(tree.read("CLAUDE.md"), /Name things well/);
});

Deno.test("a manual skill with a script becomes a manual rule only if it names the script by its whole path", async () => {
  const files = (script) => ({
    ...TEAM,
    ".kiro/steering/a.md": "Use tabs.\n",
    ".claude/skills/ship/SKILL.md": `${MANUAL_SHIP}Run \`${script}\`.\n`,
    ".claude/skills/ship/scripts/tag.sh": "git tag\n",
  });
  using tree = await unified(files(".claude/skills/ship/scripts/tag.sh"));
  assert.deepEqual(await loadOf(tree, "kiro", "ship"), ["manual"]);
  using bare = repo(files("scripts/tag.sh"));
  assert.match(remarksOf(await bare.run("unify")), /Kiro does not get these skills/);
});

Deno.test("a reference to a scoped rule is sound once the index names that rule", async () => {
  using tree = await unified({
    "AGENTS.md": "Use tabs.\n",
    "CLAUDE.md": "Use tabs.\n\nKeep `security.md` in mind.\n",
    ".claude/rules/security.md": "---\npaths: src/**\n---\nEscape all output.\n",
    "src/a.ts": "",
  });
  assert.deepEqual(await warningsOf(tree), []);
});

Deno.test("a scope below a comment or a title moves to the top, and the rule is shared with it", async () => {
  for (const above of ["<!--\nLicensed to all.\n-->\n", "# Web\n\n"]) {
    using tree = await unified({
      "CLAUDE.md": "Use tabs.\n",
      ".github/instructions/web.instructions.md": `${above}---\napplyTo: "web/**"\n---\n\nUse hooks.\n`,
      "web/a.ts": "",
    });
    const raised = `---\napplyTo: "web/**"\n---\n${above.trim()}\n\nUse hooks.\n`;
    assert.equal(tree.read(".github/instructions/web.instructions.md"), raised);
    assert.match(tree.read(".claude/rules/web.md"), /^---\npaths:/);
    assert.match(remarksOf(tree.plan), /scope of .* went unread/);
  }
  const example = "Start each rule so:\n\n---\npaths: web/**\n---\n";
  using tree = await unified({ "AGENTS.md": "Use tabs.\n", ".claude/rules/how.md": example });
  assert.match(tree.read("AGENTS.md"), /Start each rule so/);
});

Deno.test("a dead link that happens to lead somewhere from a new twin leaves nothing for a second run", async () => {
  const body = "Before you style a screen, read [the guide](../skills/design/guide.md).\n";
  using tree = await unified({
    ".cursor/rules/roles/web.mdc": mdc("globs: web/**", body),
    ".windsurf/skills/design/SKILL.md": skill("design"),
    ".windsurf/skills/design/guide.md": "Use a grid.\n",
    ".windsurf/rules/api.md": mdc("trigger: glob\nglobs: **/*.go", "Validate input.\n"),
    "web/a.ts": "",
  });
  assert.ok(tree.read(".windsurf/rules/web.md").endsWith(body));
});

Deno.test("a stub never overwrites the skill that it points to, but a shorter version may", async () => {
  const steps = Array.from({ length: 12 }, (_, at) => `${at + 1}. Check the part numbered ${at}.\n`).join("");
  const head = "---\nname: ship\ndescription: Ship it.\n---\n", full = ".agents/skills/ship/SKILL.md";
  const bodies = [[`Read \`${full}\` instead.\n`, steps], [`See ../../../${full}.\n`, steps], ["Just tag it.\n"]];
  for (const [short, kept = short] of bodies) {
    const files = { ...TEAM, [full]: head + steps, ".claude/skills/ship/SKILL.md": head + short };
    using tree = await unified(files, "--prefer claude-code");
    assert.equal(tree.read(full), head + kept);
  }
});
