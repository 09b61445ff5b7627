import assert from "node:assert/strict";
import { layOut } from "../support/tree.ts";
import { runExecutable } from "./executable.ts";

const header = (yaml) => `---\n${yaml}\n---\nA rule.\n`;
const ALIAS_BOMB = Array.from(
  { length: 12 },
  (_, n) => `k${n}: &k${n} [${Array(9).fill(n ? `*k${n - 1}` : "x").join(",")}]`,
).join("\n");
const lines = (length, line) => Array.from({ length }, (_, n) => line(n)).join("");
const BRACKETS = "[".repeat(200_000);

/** Every kind of input that could hang a reader or exhaust its memory, and one ordinary mistake. */
function hostileProject() {
  const tree = layOut({
    files: {
      "repo/AGENTS.md": `Use tabs.\n\n${BRACKETS}x${"]".repeat(200_000)}(a.md)\n`,
      "repo/CLAUDE.md": "@a.md\n@docs/gone.md\n@AGENTS.md\n",
      "repo/a.md": "A.\n@b.md\n",
      "repo/b.md": "B.\n@a.md\n",
      "repo/.claude/rules/bomb.md": header(`${ALIAS_BOMB}\npaths: *k11`),
      "repo/.claude/rules/glob.md": header(`paths: "${"{a,b,c}".repeat(40)}"`),
      "repo/.claude/rules/deep.md": header(`paths: ${BRACKETS}`),
      "repo/.claude/rules/huge.md": "",
      "repo/.claude/rules/items.md": lines(400_000, (n) => `- Keep rule ${1e6 + n}\n`),
      "repo/.claude/rules/line.md": "word ".repeat(1_600_000),
      "repo/.cursor/rules/glob.mdc": header(`globs: ${"*a".repeat(60)}b`),
      "repo/.cursor/mcp.json": BRACKETS,
      "repo/.codex/config.toml": `a = ${BRACKETS}`,
      [`repo/src/${"a".repeat(200)}.ts`]: "",
    },
    links: {
      "repo/.claude/rules/device.md": "/dev/zero",
      "repo/.claude/rules/one.md": "two.md",
      "repo/.claude/rules/two.md": "one.md",
      "repo/.claude/rules/up": "..",
    },
  });
  Deno.truncateSync(`${tree.cwd}/.claude/rules/huge.md`, 4 * 2 ** 30);
  assert.ok(new Deno.Command("mkfifo", { args: [`${tree.cwd}/.claude/rules/fifo.md`] }).outputSync().success);
  return tree;
}

Deno.test({
  name: "hostile files give clear warnings, and the other findings still appear",
  ignore: Deno.build.os === "windows",
}, async () => {
  using tree = hostileProject();
  const { code, stdout, stderr } = await runExecutable(["audit", "--all", "--json"], { cwd: tree.cwd });
  assert.equal(code, 0, stderr);
  const expected = [
    /bomb\.md has front matter that has YAML aliases/,
    /deep\.md has front matter that is nested/,
    /glob\.md has a glob that expands/,
    /huge\.md is over rulescope's size limit/,
    /fifo\.md is not a regular file/,
    /device\.md is not a regular file/,
    /mcp\.json is nested/,
  ];
  for (const warning of expected) assert.match(stderr, warning);
  const found = JSON.parse(stdout).findings.map(({ check, path }) => `${check} ${path}`);
  for (const finding of ["broken_import CLAUDE.md", "broken_symlink .claude/rules/one.md"]) {
    assert.ok(found.includes(finding), finding);
  }
  for (
    const command of [
      "diff --all",
      "list --all",
      "metrics --all",
      "coverage --all",
      "show -a claude",
      "why AGENTS.md --all",
    ]
  ) {
    assert.equal((await runExecutable(command.split(" "), { cwd: tree.cwd })).code, 0, command);
  }
});
