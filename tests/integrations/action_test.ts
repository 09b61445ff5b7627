// The action and the pre-commit hooks, run in bash as their YAML files say.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { load } from "js-yaml";
import { marked } from "marked";
import { repositoryPath } from "../../scripts/repository.ts";
import { layOut } from "../support/tree.ts";
import { lacks, readSource, spawn } from "./programs.ts";

const action = load(readSource("action.yml"));
const [step] = action.runs.steps;
const pinned = /^DENO_VERSION=(.*)$/m.exec(readSource("scripts/action/run_source.sh"))[1];
// With another Deno, the script would download its own.
const ignore = Deno.version.deno !== pinned || await lacks("bash");
const PATH = `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`;

const BROKEN = { "repo/CLAUDE.md": "Be brief.\n\n@docs/missing.md\n" };

async function runAction(tree, inputs = {}) {
  const fill = (text) =>
    text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default);
  const env = Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, fill(value)]));
  const files = { GITHUB_STEP_SUMMARY: `${tree.root}/summary`, GITHUB_OUTPUT: `${tree.root}/output` };
  for (const path of Object.values(files)) Deno.writeTextFileSync(path, "");
  const result = await spawn("bash", ["-eo", "pipefail", "-c", step.run], {
    cwd: tree.cwd,
    env: { ...env, ...files, PATH, GITHUB_ACTION_PATH: repositoryPath() },
  });
  const [summary, output] = Object.values(files).map((path) => Deno.readTextFileSync(path));
  return { ...result, summary, output };
}

Deno.test("the action's script holds no expression, and its Deno is the one that CI tests", () => {
  for (const { run } of action.runs.steps) assert.doesNotMatch(run, /\$\{\{/);
  assert.ok(readSource(".ci/run").includes(`DENO_VERSION=${pinned}\n`));
});

Deno.test("the action annotates, sums up and writes SARIF, also when it fails", { ignore }, async () => {
  using tree = layOut({ files: { ...BROKEN, "repo/deno.json": "{", "repo/package.json": "{" } });
  const { code, stdout, summary, output } = await runAction(tree, { "fail-on": "warning", "sarif-file": "a b.sarif" });
  assert.match(stdout, /^::(error|warning) file=CLAUDE\.md,line=3,.*broken_import/m);
  assert.match(summary, /^### rulescope: .*docs\/missing\.md/s);
  assert.match(output, /^critical=\d+\nwarning=\d+\nfyi=\d+\n$/);
  assert.match(output, /(critical|warning)=1/);
  assert.equal(JSON.parse(Deno.readTextFileSync(`${tree.cwd}/a b.sarif`)).runs[0].results[0].ruleId, "broken_import");
  assert.equal(code, 1);
});

Deno.test("fail-on and agents decide whether the action fails", { ignore }, async () => {
  using tree = layOut({ files: { ...BROKEN, "repo/AGENTS.md": "Be brief.\n" } });
  const never = await runAction(tree, { "fail-on": "never" });
  assert.deepEqual([never.code, never.stdout.includes("broken_import")], [0, true]);
  const codex = await runAction(tree, { "fail-on": "warning", "agents": "codex,\ncodex" });
  assert.deepEqual([codex.code, codex.stdout.includes("broken_import")], [0, false]);
});

Deno.test("a hostile input is an error on one line, and never runs", { ignore }, async () => {
  using tree = layOut({ files: BROKEN });
  const hostile = "$(touch ran)`touch ran`\"; touch ran; '\r\n::notice::forged\n/x";
  for (const name of Object.keys(action.inputs)) {
    const { code, stdout, stderr, output } = await runAction(tree, { [name]: hostile });
    assert.match(stdout, /^::error title=rulescope::.*\n$/, name);
    assert.deepEqual([code, stderr, output, existsSync(`${tree.cwd}/ran`)], [2, "", "", false], name);
  }
});

Deno.test("a path is neither a flag nor code, and rule text in the summary stays text", { ignore }, async () => {
  const path = "--help $(touch ran)";
  using tree = layOut({ files: { [`repo/${path}/CLAUDE.md`]: "See @docs/missing.md ```` <img src=x> [a](b)\n" } });
  const { summary } = await runAction(tree, { path });
  const blocks = marked.lexer(summary).filter(({ type }) => type !== "space");
  assert.deepEqual(blocks.map(({ type }) => type), ["heading", "code"]);
  assert.ok(blocks[1].text.includes("```` <img src=x>"), summary);
  assert.ok(blocks[1].raw.startsWith("`````"));
  assert.ok(!existsSync(`${tree.cwd}/ran`));
});

Deno.test("each pre-commit hook fails a project with a problem, and passes a sound one", { ignore }, async () => {
  const shared = { "repo/AGENTS.md": "Use tabs.\n" };
  using broken = layOut({ files: { ...shared, ...BROKEN }, links: { "repo/.claude/rules/gone.md": "nowhere.md" } });
  using sound = layOut({ files: { ...shared, "repo/CLAUDE.md": "@AGENTS.md\n" } });
  for (const { id, entry } of load(readSource(".pre-commit-hooks.yaml"))) {
    const [script, ...args] = entry.split(" ");
    const results = await Promise.all(
      [broken, sound].map(({ cwd }) => spawn(repositoryPath(script), args, { cwd, env: { PATH } })),
    );
    assert.deepEqual(results.map(({ code, stderr }) => [code, stderr]), [[1, ""], [0, ""]], id);
  }
});
