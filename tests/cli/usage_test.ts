import assert from "node:assert/strict";
import { COMMANDS } from "../../src/cli/commands.ts";
import { diff, resolve } from "../../src/mod.ts";
import { cli, cliJson } from "../support/cli.ts";
import { simulate } from "../support/simulate.ts";
import { skill } from "../support/tree.ts";

const differing = () =>
  simulate("linux", { files: { "repo/AGENTS.md": "Use tabs.\n", "repo/CLAUDE.md": "Ship on Fridays.\n" } });

const BAD_INPUT = {
  "diff nowhere --a claude --b codex": /the path nowhere does not exist/,
  "diff AGENTS.md": /AGENTS\.md is not a folder/,
  "diff --a claude-cod --b codex": /unknown agent "claude-cod"\. Did you mean claude-code\?/,
  "diff --a codex": /--a needs --b/,
  "diff --b codex": /--b needs --a/,
  "diff --a claude --b claude-code": /both name claude-code/,
  "diff --jsno": /unknown option --jsno\. Did you mean --json\?/,
  "diff --home": /--home needs a value/,
  "diff --home nowhere": /--home nowhere does not exist/,
  "diff --format yaml": /--format cannot be "yaml"/,
  "diff . extra": /unexpected argument "extra"/,
  "dif": /unknown command "dif"\. Did you mean diff\?/,
  "show": /show needs an agent/,
  "show -a codex,claude": /show takes one agent/,
};

for (const [args, message] of Object.entries(BAD_INPUT)) {
  Deno.test(`exit 2: ${args}`, async () => {
    const { code, stdout, stderr } = await cli(differing(), args);
    assert.match(stderr, message);
    assert.deepEqual([code, stdout], [2, ""]);
  });
}

Deno.test("no agent config is exit 0 and a sentence", async () => {
  for (const args of ["", "diff --a claude-code --b codex --ci"]) {
    const { code, stdout } = await cli(simulate("linux", {}), args);
    assert.match(stdout, /^No agent config found/);
    assert.equal(code, 0);
  }
});

Deno.test("only --ci turns a difference into exit 1, and bare rulescope is diff", async () => {
  assert.equal((await cli(differing(), "")).code, 0);
  assert.equal((await cli(differing(), "--ci")).code, 1);
});

Deno.test("a read-only command gives up write, run and net", async () => {
  assert.deepEqual((await cli(differing(), "diff")).renounced, ["write", "run", "net"]);
});

Deno.test("show prints what is sent under its source, then the catalogue", async () => {
  const tree = simulate("linux", {
    files: {
      "repo/CLAUDE.md": "<!-- private -->\nBe brief.\n@docs/naïve\\ x.md\n",
      "repo/docs/naïve x.md": "Use tabs.\n",
      "repo/.claude/rules/api.md": "---\npaths: src/**\n---\nValidate input.\n",
      "repo/.claude/skills/lint/SKILL.md": skill("lint"),
    },
  });
  const { stdout } = await cli(tree, "show -a claude");
  assert.match(
    stdout,
    /==> CLAUDE\.md .*\nBe brief\.[^]*==> docs\/naïve x\.md .*imported by CLAUDE\.md.*\nUse tabs\.[^]*- lint: Helps/,
  );
  assert.doesNotMatch(stdout, /private|Validate|Steps for/);
  assert.match((await cli(tree, "show -a claude --touch src/a.ts")).stdout, /Validate input\./);
});

Deno.test("control characters never reach the terminal, in text or JSON", async () => {
  const tree = simulate("linux", { files: { "repo/AGENTS.md": "Red \x1b[31m\x9b\u202e\x07 alert\n" } });
  for (const args of ["show -a codex", "show -a codex --json"]) {
    const { stdout } = await cli(tree, args);
    assert.match(stdout, /alert/);
    assert.ok(![..."\x1b\x9b\u202e\x07"].some((character) => stdout.includes(character)));
  }
});

Deno.test("--redact masks home paths and e-mail addresses in each format", async () => {
  const tree = simulate("linux", {
    files: { "repo/AGENTS.md": "Mail ana@example.com about {root}/home/notes and /Users/ana/x.\n" },
  });
  for (const args of ["show -a codex --redact", "show -a codex --redact --json"]) {
    assert.match((await cli(tree, args)).stdout, /Mail <email> about ~\/notes and ~\/x\./);
  }
});

Deno.test("colour needs a terminal, a UTF-8 locale and no request to go without", async () => {
  const isColoured = async (args, options) => (await cli(differing(), args, options)).stdout.includes("\x1b[");
  assert.equal(await isColoured("diff", { columns: 80 }), true);
  assert.equal(await isColoured("diff", {}), false);
  assert.equal(await isColoured("diff --no-color", { columns: 80 }), false);
  for (const env of [{ NO_COLOR: "1" }, { TERM: "dumb" }, { LANG: "C" }]) {
    assert.equal(await isColoured("diff", { columns: 80, env }), false);
  }
});

Deno.test("--no-home leaves user config out", async () => {
  const tree = simulate("linux", {
    files: { "repo/AGENTS.md": "Use tabs.\n", "home/.claude/CLAUDE.md": "Be brief.\n" },
  });
  const verdict = async (flags) => (await cliJson(tree, `diff --a claude --b codex${flags}`)).pairs[0].verdict;
  assert.deepEqual([await verdict(""), await verdict(" --no-home")], ["different", "same"]);
});

Deno.test("every command has help with examples", async () => {
  for (const name of Object.keys(COMMANDS)) {
    const { code, stdout } = await cli(differing(), `${name} --help`);
    assert.match(stdout, new RegExp(`^Usage: rulescope ${name}[^]*Examples:[^]*rulescope ${name}`));
    assert.equal(code, 0);
  }
});

Deno.test("--version is the version in deno.json", async () => {
  const { version } = JSON.parse(Deno.readTextFileSync(new URL("../../deno.json", import.meta.url)));
  assert.equal((await cli(differing(), "--version")).stdout, `rulescope ${version}\n`);
});

Deno.test("the library resolves and compares", async () => {
  const { host } = differing();
  assert.deepEqual((await resolve({ host })).map(({ agent }) => agent), ["claude-code", "codex"]);
  assert.equal((await diff({ host, agents: ["claude", "codex"] }))[0].verdict, "different");
});
