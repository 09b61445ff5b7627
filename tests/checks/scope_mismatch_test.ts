import assert from "node:assert/strict";
import { fired } from "../support/audit.ts";

const CLAUDE = ".claude/rules/a.md", CURSOR = ".cursor/rules/a.mdc";
const check = (path, header, more = { "src/api/a.ts": "x" }) =>
  fired("scope_mismatch", { [path]: `---\n${header}\n---\nValidate input.\n`, ...more });
const WARNS = [`warning ${CLAUDE}:2 claude-code`];

Deno.test("scope_mismatch reports another agent's key and broken YAML", async () => {
  assert.deepEqual(await check(CLAUDE, "globs: src/**"), WARNS);
  assert.deepEqual(await check(CLAUDE, "paths:\n- **/*.ts"), WARNS);
  assert.deepEqual(await check(CURSOR, "globs:\npaths: src/**"), [`warning ${CURSOR}:3 cursor`]);
  assert.equal((await check(".kiro/steering/a.md", "fileMatchPattern: src/**")).length, 1);
});

Deno.test("scope_mismatch passes ordinary headers (false alarms 19 to 21)", async () => {
  for (
    const header of [
      "globs: **/*.ts,*.tsx",
      "globs:\ndescription:",
      "description: API",
      "globs: []",
      "globs: src/**\npaths: x",
    ]
  ) {
    assert.deepEqual(await check(CURSOR, header), [], header);
  }
  for (const header of ["globs: src/**\nalwaysApply: true", 'applyTo: "**"', 'paths: "**"\nglobs: src/**']) {
    assert.deepEqual(await check(CLAUDE, header), [], header);
  }
});

Deno.test("scope_mismatch reports globs that match nothing, in a small tree and an indexed one", async () => {
  const wide = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`src/m${n}/File${n}.test.ts`, "x"]));
  for (const files of [{ "src/m7/File7.test.ts": "x" }, wide]) {
    for (const glob of ["lib/**", "src/**/Main.py", "src/**/*.spec.ts"]) {
      assert.deepEqual(await check(CLAUDE, `paths: "${glob}"`, files), WARNS, glob);
    }
    for (const glob of ["src/m7", "*.{jsx,ts}", "**/file7.*", "**/Fi*7.t?st.ts", "src/m[0-9]/**", "lib/**, m7/"]) {
      assert.deepEqual(await check(CLAUDE, `paths: "${glob}"`, files), [], glob);
    }
  }
});

Deno.test("scope_mismatch does not judge files that it cannot see (false alarm 23)", async () => {
  const files = { "a.ts": "x", ".gitignore": "dist/\n*.gen.go\n", "sub/.git": "gitdir: x", "sub/a.rs": "x" };
  for (const glob of ["dist/**", "src/*.gen.go", "sub/**", "**/*.rs"]) {
    assert.deepEqual(await check(CLAUDE, `paths: "${glob}"`, files), [], glob);
  }
  assert.deepEqual(await check(CLAUDE, "paths: src/**", { "README.md": "Soon.\n" }), []);
  assert.deepEqual(await check(`~/${CLAUDE}`, "paths: lib/**"), []);
  assert.deepEqual(await check(CURSOR, "globs: lib/**\nalwaysApply: true"), []);
});

Deno.test("scope_mismatch plays down a glob that an untested agent may read more loosely", async () => {
  assert.deepEqual(await check(CURSOR, "globs: *.ts"), [`fyi ${CURSOR}:2 cursor`]);
});

Deno.test("scope_mismatch plays down a rule that waits for the first file of a kind, or the first test", async () => {
  for (const glob of ["**/*.py", "src/**/*.spec.ts", "tests/**"]) {
    assert.deepEqual(await check(CLAUDE, `paths: "${glob}"`), [`fyi ${CLAUDE}:2 claude-code`], glob);
  }
});

Deno.test("scope_mismatch plays down a sample, and a rule for a kind of project", async () => {
  assert.match((await check(CLAUDE, 'paths: ["**/Chart.yaml", "**/charts/**"]'))[0], /^fyi /);
  assert.match((await check(".claude/rules/_example-web.md", "paths: web/**"))[0], /^fyi /);
  assert.deepEqual(await check(CLAUDE, 'paths: ["**/routes/**", "**/pages/**"]'), WARNS);
});

Deno.test("a scope that stands below a title is not read", async () => {
  const found = (above) =>
    fired("scope_mismatch", {
      ".claude/rules/a.md": `${above}\n\n---\npaths: web/**\n---\nUse hooks.\n`,
      "web/a.ts": "",
    });
  assert.deepEqual(await found("# Web"), ["warning .claude/rules/a.md:1 claude-code"]);
  assert.deepEqual(await found("Start each rule so:"), []);
});
