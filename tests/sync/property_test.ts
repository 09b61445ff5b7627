// What every command that writes promises, over random real trees. RULESCOPE_PROPERTY_RUNS asks for more of them.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { joinedText } from "../../src/model/segment.ts";
import { dirname, relative } from "../../src/workspace/paths.ts";
import { cli } from "../support/cli.ts";
import { snapshot } from "../support/snapshot.ts";
import { layOut, skill } from "../support/tree.ts";

const RUNS = Number(Deno.env.get("RULESCOPE_PROPERTY_RUNS") ?? 25);
const AGENTS = [
  "claude-code",
  "codex",
  "gemini",
  "cursor",
  "copilot",
  "qwen",
  "continue",
  "windsurf",
  "crush",
  "aider",
];
const MARK = /MARK_\w+/g;

const line = (name) => `- Always follow the convention MARK_${name} in this project.\n`;
const SHARED = `# Rules\n\n${line("one")}${line("two")}\n## Tests\n\n${line("three")}`;
const nameOf = (path) => path.replace(/\W/g, "_");

/** Each choice is a list of entries. The first is none, so that a failing tree shrinks to few files. */
const oneOf = (...choices) => fc.constantFrom([], ...choices);
const file = (path, text, mode) => [{ path, text, mode }];
const link = (path, to) => [{ path, target: relative(dirname(`/${path}`), `/${to}`) }];
const rarely = (arbitrary) => fc.oneof(fc.constant([]), arbitrary);

function entryFile(path, other) {
  const [{ target }] = link(path, other);
  return oneOf(
    file(path, SHARED),
    file(path, SHARED, 0o600),
    file(path, SHARED.replaceAll("\n", "\r\n")),
    file(path, SHARED + line(nameOf(path))),
    file(path, line(nameOf(path))),
    file(path, `@${target}\n`),
    file(path, `@${target}\n\n${line(nameOf(path))}`),
    file(path, target),
    link(path, other),
    link(path, "gone.md"),
    [{ path, target: `{root}/repo/${other}` }],
  );
}

function rule(path) {
  const always = `---\nalwaysApply: true\ntrigger: always_on\n---\n${line("style")}`;
  return oneOf(
    file(path, always),
    file(path, always),
    file(path, always, 0o755),
    file(path, `---\npaths: ["src/**"]\nglobs: src/**\n---\n${line(nameOf(path))}`),
    file(path, `${always}\n@../../docs/guide.md\n`),
    link(path, "docs/guide.md"),
    link(path, "gone.md"),
  );
}

function skillFolder(folder, other) {
  const one = (name) => {
    const at = `${folder}/${name}`, usual = file(`${at}/SKILL.md`, skill(name, undefined, line(`skill_${name}`)));
    return oneOf(
      usual,
      usual,
      [...usual, ...file(`${at}/run.sh`, "echo\n", 0o755)],
      file(`${at}/SKILL.md`, skill(name, undefined, line(nameOf(at)))),
      file(`${at}/SKILL.md`, line(nameOf(at))),
      link(at, `${other}/${name}`),
      link(`${at}/SKILL.md`, `${other}/${name}/SKILL.md`),
    );
  };
  const filled = fc.tuple(one("a"), rarely(one("b"))).map((parts) => parts.flat());
  return fc.oneof(fc.constant([]), filled, filled, oneOf(link(folder, other), file(folder, `../${other}`)));
}

const ENTRIES = fc.tuple(
  fc.oneof(entryFile("AGENTS.md", "CLAUDE.md"), fc.constant(file("AGENTS.md", SHARED))),
  entryFile("CLAUDE.md", "AGENTS.md"),
  ...["GEMINI.md", "QWEN.md", ".github/copilot-instructions.md"].map((path) => rarely(entryFile(path, "AGENTS.md"))),
  rule(".claude/rules/style.md"),
  rule(".cursor/rules/style.mdc"),
  ...[".cursor/rules/misnamed.md", ".qwen/rules/style.md", ".windsurf/rules/style.md"].map((at) => rarely(rule(at))),
  skillFolder(".claude/skills", ".agents/skills"),
  skillFolder(".agents/skills", ".claude/skills"),
  rarely(skillFolder(".codex/skills", ".claude/skills")),
  rarely(skillFolder(".continue/skills", ".agents/skills")),
  oneOf(
    file(".gemini/settings.json", '{\r\n  // MARK_comment\r\n  "theme": "dark"\r\n}\r\n', 0o600),
    file(".gemini/settings.json", '{ "context": { "fileName": ["GEMINI.md"] } } /* MARK_comment */\n'),
    file(".gemini/settings.json", "{ broken"),
  ),
  oneOf(file(".aider.conf.yml", "# MARK_aider\nread: docs/guide.md\n")),
).map((parts) => parts.flat());

const CASES = fc.record({ entries: ENTRIES, agents: fc.subarray(AGENTS, { minLength: 2, maxLength: 5 }) });

const manifest = (method) =>
  JSON.stringify({
    version: 1,
    method,
    common: { sources: [{ dir: "source", pattern: "*.md" }] },
    harnesses: {
      "claude-code": { target: ".claude/rules", sources: [], common: true },
      "cursor": { target: ".cursor/rules", sources: [], common: true },
    },
  });

function build(entries) {
  const all = [
    ...entries,
    ...file("docs/guide.md", line("guide")),
    ...file("source/style.md", line("source_style")),
    ...file("source/team.md", line("source_team")),
    ...["symlink", "copy"].flatMap((method) => file(`${method}.json`, manifest(method))),
  ];
  const pick = (key) =>
    Object.fromEntries(all.filter((one) => key in one).map((one) => [`repo/${one.path}`, one[key]]));
  const tree = layOut({ files: pick("text"), links: pick("target") });
  for (const { path, mode } of all) if (mode) Deno.chmodSync(`${tree.cwd}/${path}`, mode);
  return tree;
}

const marksIn = (texts) => new Set(texts.join("\n").match(MARK));
const marksFor = (tree, agent) =>
  marksIn(tree.surface(agent).items.filter(({ load }) => load !== "never").map(({ text }) => joinedText(text)));
const lost = (before, after) => [...before].filter((mark) => !after.has(mark));

/** Checks each promise on one tree, and tells whether the command changed it. */
async function keepsPromises(command, { entries, agents }) {
  using tree = build(entries);
  const run = async (args) => {
    const { code, stderr } = await cli(tree, args);
    assert.equal(code, 0, `${args}: ${stderr}`);
  };
  const everything = () => snapshot(tree.root, { backups: true });
  const args = `${command} --agent ${agents.join(",")}`;
  const before = everything(), reached = agents.map((agent) => marksFor(tree, agent));

  const dryRun = await cli(tree, args);
  assert.deepEqual(everything(), before, "a dry run changed the tree");
  if (command.includes("--manifest") && dryRun.code === 2 && /refusing/.test(dryRun.stderr)) {
    assert.equal((await cli(tree, `${args} --apply`)).code, 2);
    assert.deepEqual(everything(), before, "a refused run changed the tree");
    return false;
  }

  await run(`${args} --apply`);
  const once = everything(), after = snapshot(tree.root);
  assert.deepEqual(lost(marksIn(Object.values(before)), marksIn(Object.values(after))), [], "text left the tree");
  for (const [index, agent] of agents.entries()) {
    assert.deepEqual(lost(reached[index], marksFor(tree, agent)), [], `text no longer reaches ${agent}`);
  }

  await run(`${args} --apply`);
  assert.deepEqual(snapshot(tree.root), after, "a second run changed the tree");
  assert.deepEqual(everything(), once, "a second run made a backup");

  await run("undo --apply");
  assert.deepEqual(snapshot(tree.root), before, "undo did not restore the tree");
  return Object.keys(once).some((path) => path.includes(".rulescope-backup"));
}

for (
  const command of [
    "sync",
    "sync --adopt",
    "sync --method copy",
    "sync --manifest symlink.json",
    "sync --manifest copy.json",
    "fix",
  ]
) {
  Deno.test(
    `${command} loses nothing, settles and can be undone`,
    { ignore: Deno.build.os === "windows" },
    async () => {
      let changed = 0;
      const property = fc.asyncProperty(CASES, async (one) => {
        if (await keepsPromises(command, one)) changed++;
      });
      await fc.assert(property, { seed: 20261225, numRuns: RUNS });
      assert.ok(changed >= RUNS / 4, `only ${changed} of ${RUNS} runs changed anything`);
    },
  );
}
