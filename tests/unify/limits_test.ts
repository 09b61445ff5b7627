import assert from "node:assert/strict";
import { cli } from "../support/cli.ts";
import { remarksOf, repo, timesShown, unified } from "./support.ts";

const CONFIG = ".codex/config.toml";
const long = (word, count) =>
  Array.from({ length: count }, (_, at) => `${word} rule ${at} ${`${word}${at} `.repeat(12)}\n`).join("\n");

Deno.test("nothing is written that would cut what was sent, and the plan says how much must go", async () => {
  const files = { "AGENTS.md": long("alpha", 150), "CLAUDE.md": long("omega", 150), "web/AGENTS.md": "Use hooks.\n" };
  using tree = repo(files);
  const plan = await tree.run("unify --apply");
  assert.match(remarksOf(plan), /limit of 32,768 bytes\. [\d,]+ bytes must go/);
  assert.match(remarksOf(plan), /not raised: a higher one holds only in a trusted project/);
  assert.equal(tree.read(CONFIG), undefined);
  assert.equal(tree.read("AGENTS.md"), files["AGENTS.md"]);
  assert.equal(tree.read("web/CLAUDE.md"), "Use hooks.\n");
});

Deno.test("over the limit, a section about one folder moves there if that is asked", async () => {
  const web = `## Web\n\nStart at \`web/a.ts\` and \`web/ui/b.ts\`.\n\n${long("omega", 100)}`;
  const files = {
    "AGENTS.md": long("alpha", 150),
    "CLAUDE.md": `${long("delta", 100)}\n${web}`,
    "web/a.ts": "",
    "web/ui/b.ts": "",
  };
  using tree = repo(files);
  const { moves } = await tree.run("unify --apply --move-sections");
  assert.deepEqual(moves[0], { type: "moved", from: "CLAUDE.md", to: "web/AGENTS.md" });
  assert.doesNotMatch(tree.read("CLAUDE.md"), /omega/);
  assert.match(tree.read("web/CLAUDE.md"), /^## Web\n/);

  using small = await unified({ ...files, "AGENTS.md": "Use tabs.\n" }, "--move-sections");
  assert.equal(small.read("web/AGENTS.md"), undefined);
});

const OVER = { "AGENTS.md": long("alpha", 150), "CLAUDE.md": long("omega", 150) };
const trust = (tree) => tree.put("~/.codex/config.toml", `[projects."${tree.root}/repo"]\ntrust_level = "trusted"\n`);
const severities = async (tree) =>
  (await tree.run("audit")).findings.filter(({ check }) => check === "truncated").map(({ severity }) => severity);

Deno.test("Codex's limit is raised in the project, and all text arrives once that is trusted", async () => {
  using tree = await unified({ ...OVER, [CONFIG]: '# Ours.\n[mcp_servers.a]\ncommand = "a"\n' });
  assert.match(tree.read(CONFIG), /^project_doc_max_bytes = 49152$[^]*^\[mcp_servers\.a\]/m);
  assert.ok(tree.read(CONFIG).includes("# Ours."));
  assert.match(remarksOf(tree.plan), /raises it to 49,152[^]*trusted[^]*[\d,]+ bytes must go/);
  assert.match((await cli(tree, "diff --everywhere")).stdout, /taken\s+as\s+trusted/);
  assert.deepEqual(await severities(tree), ["fyi"]);
  assert.equal(await timesShown(tree, "codex", "alpha rule 149 "), 1);
  assert.equal(await timesShown(tree, "codex", "omega rule 149 "), 0);
  trust(tree);
  assert.equal(await timesShown(tree, "codex", "omega rule 149 "), 1);
});

Deno.test("a limit that only a subfolder passes is raised too, and the verdict says on what it rests", async () => {
  using tree = await unified({ "AGENTS.md": long("alpha", 290), "web/CLAUDE.md": OVER["CLAUDE.md"] });
  assert.match((await cli(tree, "diff --everywhere")).stdout, /taken\s+as\s+trusted/);
  assert.deepEqual((await tree.run("audit")).findings.filter(({ severity }) => severity !== "fyi"), []);
  assert.match((await cli(tree, "unify")).stdout, /once the project is trusted in codex/);
});

Deno.test("a project that the user has refused to trust is not taken as trusted", async () => {
  using tree = repo({ ...OVER, "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": long("alpha", 300) });
  tree.put(CONFIG, "project_doc_max_bytes = 65536\n");
  assert.equal(await tree.code("diff --ci"), 0);
  tree.put("~/.codex/config.toml", `[projects."${tree.root}/repo"]\ntrust_level = "untrusted"\n`);
  tree.put("web/a.ts", "");
  tree.put(
    "~/.codex/config.toml",
    `${tree.read("~/.codex/config.toml")}[projects."${tree.root}/repo/web"]\ntrust_level = "trusted"\n`,
  );
  assert.equal(await timesShown(tree, "codex", "alpha rule 0 ", "web"), 1);
  assert.equal(await tree.code("diff web --ci"), 1);
});

Deno.test("under a raised limit new text goes to the end, so that an untrusted Codex keeps what it had", async () => {
  using tree = await unified({
    "AGENTS.md": `# Rules\n\n## Style\n\nUse tabs.\n\n## Tests\n\n${long("alpha", 200)}`,
    "CLAUDE.md": `Speak plainly to the user.\n\n## Style\n\nUse tabs.\n\n${long("omega", 150)}`,
  });
  assert.equal(await timesShown(tree, "codex", "alpha rule 199 "), 1);
  assert.match(
    tree.read("AGENTS.md"),
    /alpha199 \n\n## General\n\nSpeak plainly to the user\.\n\n## Style\n\n(Use tabs\.\n\n)?omega rule 0/,
  );
});

for (
  const [name, files, said] of [
    ["the team has set one", { ...OVER, [CONFIG]: "project_doc_max_bytes = 33000\n" }, /sets it already/],
    ["git ignores the config", { ...OVER, ".gitignore": "config.toml\n" }, /git ignores \.codex/],
    ["the config is a link", { ...OVER, [CONFIG]: "-> ../mine.toml", "mine.toml": "" }, /is a link/],
    ["the rules are far too long", { ...OVER, "CLAUDE.md": long("omega", 1100) }, /too much for every turn/],
  ]
) {
  Deno.test(`no limit is raised where ${name}`, async () => {
    using tree = repo(files);
    assert.match(remarksOf(await tree.run("unify --apply")), said);
    assert.deepEqual([tree.read(CONFIG), tree.read("AGENTS.md")], [
      files["mine.toml"] ?? files[CONFIG],
      files["AGENTS.md"],
    ]);
  });
}

Deno.test("sync raises no limit", async () => {
  using tree = await unified({ "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "Be brief.\n" });
  tree.put("CLAUDE.md", long("omega", 300));
  await tree.run("sync --apply");
  assert.deepEqual([tree.read(CONFIG), tree.read("AGENTS.md")], [undefined, long("omega", 300)]);
});

Deno.test("the folders that pass one limit share a remark", async () => {
  const big = long("omega", 1100);
  using tree = repo({ "AGENTS.md": "Use tabs.\n", "a/CLAUDE.md": big, "b/CLAUDE.md": big });
  assert.match(remarksOf(await tree.run("unify")), /of 2 folders stay.*\na: [\d,]+ bytes must go\nb: /);
});

Deno.test("a cut that is there already is named when the limit cannot be raised", async () => {
  using tree = repo({ "AGENTS.md": long("alpha", 300), "CLAUDE.md": "@AGENTS.md\n", ".gitignore": ".codex\n" });
  assert.match(remarksOf(await tree.run("unify")), /[\d,]+ bytes must go\. It is not raised: git ignores/);
});

Deno.test("a rule that would move past another agent's limit is reported as over that limit", async () => {
  using tree = repo({
    "AGENTS.md": long("alpha", 280),
    ".windsurf/rules/a.md": `---\ntrigger: always_on\n---\n${long("delta", 20)}`,
    ".windsurf/rules/b.md": `---\ntrigger: always_on\n---\n## Tests\n\nSee [the guide](../../docs/a.md) first.\n\n${
      long("omega", 5)
    }`,
    "docs/a.md": "Hi.\n",
  });
  assert.match(remarksOf(await tree.run("unify")), /Windsurf would cut text from AGENTS\.md, .* bytes must go/);
});

Deno.test("the plan warns when new skills overflow an agent's list of descriptions", async () => {
  const skills = Array.from({ length: 30 }, (_, at) => [
    `.agents/skills/s${at}/SKILL.md`,
    `---\nname: s${at}\ndescription: ${"Use it for this job. ".repeat(45)}\n---\nDo job ${at}.\n`,
  ]);
  using tree = repo({ "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "@AGENTS.md\n", ...Object.fromEntries(skills) });
  assert.match(remarksOf(await tree.run("unify")), /Claude Code has no room .* [\d,]+ characters must go/);
});

Deno.test("rule files that would pass a limit in one file get twins, where every agent has rule files", async () => {
  const rules = Object.fromEntries(
    ["alpha", "delta", "omega"].map((word) => [`.claude/rules/${word}.md`, long(word, 90)]),
  );
  const agents = (...more) => ({
    "rulescope.json": JSON.stringify({ version: 1, agents: ["claude-code", "antigravity", ...more] }),
  });
  using tree = await unified({ "CLAUDE.md": "Use tabs.\n", ...rules, ...agents() });
  assert.match(remarksOf(tree.plan), /get twins, since one file would pass a limit of 24,000 bytes/);
  for (const text of ["Use tabs.", "omega rule 89 "]) assert.equal(await timesShown(tree, "antigravity", text), 1);
  tree.edit(".claude/rules/omega.md", "omega rule 89 ", "the last rule ");
  await tree.run("sync --apply");
  assert.equal(await timesShown(tree, "antigravity", "the last rule "), 1);

  // Once they would fit, it is still for unify to merge them.
  for (const word of ["alpha", "delta"]) tree.put(`.claude/rules/${word}.md`, `Be ${word} in all things.\n`);
  await tree.run("sync --apply");
  assert.equal(await tree.code("sync --check"), 0);
  assert.ok(tree.read(".claude/rules/alpha.md"));
  await tree.run("unify --apply");
  assert.equal(tree.read(".claude/rules/alpha.md"), undefined);

  using blocked = repo({ "CLAUDE.md": "Use tabs.\n", ...rules, ...agents("zed") });
  assert.deepEqual((await blocked.run("unify")).changes, []);
});
