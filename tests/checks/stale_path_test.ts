import assert from "node:assert/strict";
import { findings, quietOn, saidOf, warnsOf } from "../support/audit.ts";
import { cli, cliJson } from "../support/cli.ts";
import { gitTree } from "../support/git.ts";
import { skill } from "../support/tree.ts";

const CHECK = "stale_path";
const FILES = {
  "scripts/stock.mjs": "",
  "docs/a.md": "",
  "src/lib/db.ts": "",
  "apps/web/src/routes/home.ts": "",
  "config/app.json.example": "",
  ".gitignore": "out/\n*.local.json\n",
  ".gitmodules": "path = libs/core\n",
};
const SOURCE = Array.from({ length: 10 }, (_, line) => `export const value${line} = ${line};\n`).join("");

Deno.test("stale_path: a span, a command or an @file whose folder exists", () =>
  warnsOf(CHECK, [
    ["Refresh the prices with `scripts/prices.mjs`.", /scripts\/prices.mjs does not exist/],
    ["The schema is in `src/lib/schema.ts:12`.", /src\/lib\/schema.ts does/],
    ["Run `node scripts/gen.js --all`.", /scripts\/gen.js/],
    ["```sh\n./scripts/deploy.sh prod\n```", /deploy.sh/],
    ["```sh\ncd apps/web && node src/seed.js\n```", /src\/seed.js/],
    ["Follow @docs/style.md closely.", /docs\/style.md/],
    ["Handlers live in `src/handlers/`.", /src\/handlers\//],
    ["Read `docs/style.md` before you add a new page.", /docs\/style.md/],
    ["Never skip the checks in `scripts/verify.sh`.", /verify.sh/],
    ["If you change the schema, run `scripts/migrate.sh`.", /migrate.sh/],
    ["To generate the client, run `node scripts/client.js`.", /client.js/],
    ["The pool is in `src/store/db.ts`.", /The only file of that name is src\/lib\/db.ts/],
  ], FILES));

Deno.test("stale_path: other bases, placeholders, examples, output and other projects are passed over", () =>
  quietOn(CHECK, [
    "See `src/routes/home.ts`, `lib/db`, `src/lib/db.js` and `routes/`.",
    "Use `src/<name>/x.ts`, `docs/{topic}.md`, `docs/YYYY-MM-DD.md`, `src/lib/foo.ts` or `src/lib/MyThing.ts`.",
    "Name tests after their module, e.g. `src/lib/cart.test.ts`.",
    "Do not create `src/utils/`.",
    "The script detects the folder from:\n\n1. `src/lib/`\n2. `src/blocks/`",
    "Prefer: one folder for a screen. Over: `src/lib/screen.ts`.",
    "Create `docs/plan.md` first.",
    "The report is written to `docs/report.md`.",
    "Read `docs/notes.md` if it exists.",
    "`scripts/legacy.sh` was removed.",
    "We eliminated `docs/b.md`.",
    "The bundle is `out/app.js` or `dist/app.js`, and the settings are in `config/dev.local.json`.",
    "Settings are in `config/app.json`.",
    "The parser is `libs/core/parse.c`.",
    "It mirrors `torch/nn/module.py`, `../api/src/main.go` and `github.com/acme/log/log.go`.",
    "Serve `application/json` from `/api/users`, and import `@/lib/x.ts` or `next/image`.",
    "See [`docs/b.md`](docs/a.md).",
    "<!-- `docs/b.md` -->\n\n```ts\nimport `docs/b.md`\n```",
    "<!-- rulescope:index -->\n\n- Before you edit `src/x/**`, read `docs/x.md`.\n\n<!-- /rulescope:index -->",
  ], FILES));

Deno.test("stale_path: skills, commands and subagents are read too, but not published skills or the home", async () => {
  const text = "Run `scripts/gone.sh`.\n";
  const found = await findings({
    ...FILES,
    ".claude/skills/a/SKILL.md": skill("a", "A.", `First. ${text}`),
    ".claude/skills/b/SKILL.md": `---\nname: b\ndescription: B.\nlicense: MIT\n---\nSecond. ${text}`,
    ".claude/commands/c.md": `Third. ${text}`,
    ".claude/agents/d.md": skill("d", "D.", `Fourth. ${text}`),
    "~/.claude/CLAUDE.md": text,
  });
  assert.deepEqual(
    found.filter(({ check }) => check === CHECK).map(({ message, parts }) => [
      message,
      parts.map(({ path }) => path).sort(),
    ]),
    [[
      "scripts/gone.sh does not exist. It is named in 3 places.",
      [".claude/agents/d.md", ".claude/commands/c.md", ".claude/skills/a/SKILL.md"],
    ]],
  );
});

Deno.test("stale_path: a failed import is broken_import's, and a path that is named twice is one finding", async () => {
  assert.deepEqual(await saidOf(CHECK, "@docs/style.md", { ...FILES, "CLAUDE.md": "@AGENTS.md\n" }), []);
  assert.equal((await saidOf(CHECK, "Read `docs/b.md`.\n\nThen read `docs/b.md` again.", FILES)).length, 1);
});

Deno.test("stale_path: git shows that a path was there and where it went, and fix repoints every copy", async () => {
  using tree = gitTree();
  const text = "Prices are in `lib/prices.ts`.\n\nTest `./lib/prices.ts` well.\n\n## Rates\n\nSee `tools/rates.py`.\n";
  tree.commit({ "AGENTS.md": text, "CLAUDE.md": text, "lib/prices.ts": SOURCE, "tools/rates.py": "rates = 1\n" });
  tree.commit({ "lib": null, "src/cost.ts": SOURCE });
  tree.commit({ "tools": null });
  const own = async () => (await cliJson(tree, "audit")).findings.filter(({ check }) => check === CHECK);
  const [moved, gone] = await own();
  assert.deepEqual([moved.confidence, moved.column, moved.fixable, moved.copies], ["high", 16, true, ["CLAUDE.md"]]);
  assert.match(moved.message, /^lib\/prices.ts no longer exists. It was moved to src\/cost.ts\./);
  assert.deepEqual([gone.severity, gone.fixable], ["warning", false]);

  assert.equal((await cli(tree, "fix --apply")).code, 0);
  for (const name of ["AGENTS.md", "CLAUDE.md"]) {
    assert.equal(Deno.readTextFileSync(`${tree.cwd}/${name}`), text.replaceAll("lib/prices.ts", "src/cost.ts"));
  }
  delete tree.host.git;
  assert.deepEqual(await own(), [], "without git, nothing shows that tools/ was this project's");
});

Deno.test("stale_path: a name in a folder's list is looked for in that folder's history", async () => {
  using tree = gitTree();
  tree.commit({
    "AGENTS.md": "- `src/core/`:\n  - `prices.ts` has the prices\n",
    "src/core/prices.ts": "",
    "src/core/a.ts": "a",
  });
  tree.commit({ "src/core/prices.ts": null });
  assert.match((await cli(tree, "audit")).stdout, /Warning {2}stale_path[^]*prices.ts no longer exists/);
});

Deno.test("stale_path: what another text makes, or what is named in another language, is in doubt", async () => {
  const maker = { ...FILES, ".agents/skills/plan/SKILL.md": skill("plan", "Plan.", "Write `docs/plan.md`.\n") };
  await quietOn(CHECK, ["Read `docs/plan.md`."], maker);
  await quietOn(CHECK, ["Produis le plan de la semaine et les notes dans `docs/notes.md`."], FILES);
});

Deno.test("stale_path: git is not started when no path is in doubt", async () => {
  using tree = gitTree({ files: { "repo/AGENTS.md": "Read `docs/a.md`.\n", "repo/docs/a.md": "" } });
  const calls = [];
  tree.host.git = (_, command) => (calls.push(command), { ok: false, problem: "unavailable" });
  await cli(tree, "audit");
  assert.deepEqual(calls, []);
  tree.write({ "docs/a.md": null });
  await cli(tree, "audit");
  assert.deepEqual(calls, ["rev-list"]);
});

Deno.test("stale_path: a note that comes and goes, and a template with code blocks in it, earn no Warning", async () => {
  using tree = gitTree();
  const template = "```markdown\n# Title\n\n```sh\nls\n```\n\nRead `docs/other.md` and [this](docs/next.md).\n```\n";
  tree.commit({ "AGENTS.md": `Read \`docs/now.md\`.\n\n${template}`, "docs/a.md": "a" });
  const loud = async () => (await cliJson(tree, "audit")).findings.filter(({ severity }) => severity !== "fyi").length;
  for (const count of [1, 0]) {
    tree.commit({ "docs/now.md": "Now.\n" });
    tree.commit({ "docs/now.md": null });
    assert.equal(await loud(), count);
  }
});

/** The Warnings in a project that has lost the files `gone`, each as the messages of its parts. */
async function afterLosing(gone, files) {
  using tree = gitTree();
  tree.commit({ ...files, ...Object.fromEntries(gone.map((path) => [path, path])) });
  tree.commit(Object.fromEntries(gone.map((path) => [path, null])));
  return (await cliJson(tree, "audit")).findings.filter(({ check, severity }) => check === CHECK && severity !== "fyi")
    .map((finding) => (finding.parts ?? [finding]).map(({ message }) => message.split(" ")[0]).join(" "));
}

Deno.test("stale_path: a drawn tree, a flag's value, plain words and a rooted list count for what git had", async () => {
  const drawing = "```\nshop/\n├── src/\n│   ├── cart.ts   # the cart\n│   ├── tax.ts\n│   └── idea.ts\n└── docs/\n```";
  for (
    const [text, gone, said] of [
      [drawing, "src/cart.ts", "cart.ts"],
      ["Start it with `docker compose -f stack.yml -f idea.yml up`.", "stack.yml", "stack.yml"],
      ["The rules are in **docs/rules.md**, and in docs/idea.md.", "docs/rules.md", "docs/rules.md"],
      ["- `/src`\n  - `cart.ts` is the cart\n- `/users` is a route", "src/cart.ts", "cart.ts"],
    ]
  ) {
    const files = { "AGENTS.md": `${text}\n`, "src/tax.ts": "tax", "docs/a.md": "a" };
    assert.deepEqual(await afterLosing([gone], files), [said], text);
  }
  const elsewhere = { "AGENTS.md": drawing, "src/tax.ts": "tax", "lib/cart.ts": "other" };
  assert.deepEqual(await afterLosing(["src/cart.ts"], elsewhere), ["cart.ts"]);
});

Deno.test("stale_path: three paths that one file has lost are one finding", async () => {
  const gone = ["src/cart.ts", "docs/rules.md", "run/seed.sh"];
  const text = gone.map((path) => `Read \`${path}\`.\n`).join("\n");
  assert.deepEqual(await afterLosing(gone, { "AGENTS.md": text }), [gone.join(" ")]);
});

Deno.test("stale_path: an example that git shows was moved is a Warning, and an agent's own folder is none", async () => {
  using tree = gitTree();
  const text = "Follow the pattern in `src/cart.ts`.\n\nOur skills live in `.agents/skills/`.\n";
  tree.commit({ "AGENTS.md": text, "src/cart.ts": SOURCE, ".agents/skills/a/SKILL.md": skill("a") });
  tree.commit({ "src": null, ".agents": null, "lib/basket.ts": SOURCE });
  const own = (await cliJson(tree, "audit")).findings.filter(({ check }) => check === CHECK);
  assert.deepEqual(own.map(({ severity, line }) => `${severity} ${line}`), ["warning 1", "fyi 3"]);
});

Deno.test("stale_path: a command that git never had a file for must show that it is this project's", async () => {
  const command = (more) => ({ ...FILES, ".claude/commands/c.md": `Run \`node scripts/score.js\`.\n${more}` });
  assert.deepEqual(await afterLosing([], command("")), []);
  assert.deepEqual(await afterLosing([], command("\nRead `src/lib/db.ts` and `docs/a.md`.\n")), ["scripts/score.js"]);
});

Deno.test("stale_path: a stand-in, another repository's file and a condition in Japanese earn no Warning", () =>
  quietOn(CHECK, [
    "Run one with `pytest scripts/test_file.py` or all of `pytest scripts/test_specific_case.py`.",
    "A helper is one file (`src/lib/round.ts`) until it grows.",
    "The client is in `src/lib/_generated/api.ts` and `src/_generated/db.ts`.",
    "Actions are in `src/lib/NAME.ts`.",
    "The terms are in `docs/terms.md` of the billing repo.",
    "移行する場合は `node scripts/move.js` を使う。",
  ], FILES));

Deno.test("stale_path: a record of past work, a denial in another language output and an empty work folder are no Warning", async () => {
  for (
    const [text, gone] of [
      ["## Fixed on 2025-03-04\n\n- `src/cart.ts` rounds up", "src/cart.ts"],
      ["`src/cart.ts` は使わない。", "src/cart.ts"],
      ["`src/names.json` is generated by the build.", "src/names.json"],
      ["Document each change in `docs/changes.md`.", "docs/changes.md"],
      ["Never edit generated files: `src/gen/**`.", "src/gen/a.ts"],
      ["```sh\npytest tests/test_cart.py # a single file\n```", "tests/test_cart.py"],
      ["Plans live in `docs/plans/`.", "docs/plans/a.md"],
    ]
  ) {
    using tree = gitTree();
    tree.commit({ "AGENTS.md": `${text}\n`, [gone]: "a" });
    tree.commit({ [gone.slice(0, gone.lastIndexOf("/"))]: null });
    assert.deepEqual((await cliJson(tree, "audit")).summary.warning, 0, text);
  }
});

Deno.test("stale_path: a file of examples, and a test that is run and never was, earn no Warning", async () => {
  const text = "Read `docs/b.md`.\n";
  assert.deepEqual(await afterLosing([], { ...FILES, ".claude/rules/docs.md": text }), ["docs/b.md"]);
  assert.deepEqual(await afterLosing([], { ...FILES, ".claude/rules/examples.md": text }), []);
  assert.deepEqual(await afterLosing([], { "tests/a.py": "", "AGENTS.md": "Run `pytest tests/cart.py`.\n" }), []);
});

Deno.test("stale_path: neither a document that quotes a file nor another entry file is where it went", async () => {
  using tree = gitTree();
  tree.commit({
    "AGENTS.md": "Read `src/cart.ts`.\n\n## Data\n\nRead `db/AGENTS.md`.\n",
    "src/cart.ts": SOURCE,
    "db/AGENTS.md": "SQL.\n",
  });
  tree.commit({ "src": null, "docs/cart.md": SOURCE });
  tree.commit({ "db": null });
  const own = (await cliJson(tree, "audit")).findings.filter(({ check }) => check === CHECK);
  assert.deepEqual(own.map(({ message }) => message), [
    "src/cart.ts no longer exists.",
    "db/AGENTS.md no longer exists.",
  ]);
});

Deno.test("stale_path: a file of the same name that stood beside the lost one is not where it went", async () => {
  const said = async (...commits) => {
    using tree = gitTree();
    for (const files of commits) tree.commit(files);
    return (await cliJson(tree, "audit")).findings.filter(({ check }) => check === CHECK).map(({ message }) => message);
  };
  const start = { "AGENTS.md": "Read `src/stores/cart.ts`.\n", "src/stores/cart.ts": SOURCE };
  const other = { "src/pages/cart.ts": "export default 1;\n" }, gone = { "src/stores": null };
  assert.deepEqual(await said({ ...start, ...other }, gone), ["src/stores/cart.ts no longer exists."]);
  assert.match((await said(start, gone, other))[0], /The only file of that name is src\/pages\/cart.ts/);
});

Deno.test("stale_path: a default and an illustration are no Warning", async () => {
  const warnings = async (text) =>
    (await findings({ ...FILES, "AGENTS.md": `${text}\n` })).filter(({ severity }) => severity === "warning").length;
  assert.equal(await warnings("The plan is in `docs/plan.md`."), 1);
  assert.equal(await warnings("The plugin defaults to `docs/plan.md`."), 0);
  assert.equal(await warnings("Styles stand by their page, so `src/lib/shop.ts` has them in `src/lib/shop.css`."), 0);
});

Deno.test("stale_path: a folder for output that git once had is no Warning", async () => {
  using tree = gitTree();
  tree.commit({
    "AGENTS.md": "The report is created in `tasks/reports/qa/`.\n",
    "tasks/reports/qa/a.md": "A.\n",
    "tasks/b.md": "B.\n",
  });
  tree.commit({ "tasks/reports": null });
  assert.deepEqual((await cliJson(tree, "audit")).findings.filter(({ severity }) => severity !== "fyi"), []);
});

Deno.test("stale_path: a word after a slash may be a route, though a folder of that name was lost", async () => {
  for (const [written, severity] of [["/docs", "fyi"], ["/docs/", "fyi"], ["docs/", "warning"]]) {
    using tree = gitTree();
    tree.commit({ "AGENTS.md": `The explorer is at \`${written}\`.\n`, "docs/a.md": "a" });
    tree.commit({ "docs": null });
    assert.deepEqual((await cliJson(tree, "audit")).findings.map((finding) => finding.severity), [severity]);
  }
});

Deno.test("stale_path: what a long history never had is FYI", async () => {
  using tree = gitTree();
  const text = "Endpoints live in `api/hooks.ts`.\n\n## Data\n\nRun `node api/seed.js`.\n";
  tree.commit({
    "AGENTS.md": text,
    "CLAUDE.md": "@AGENTS.md\n\nSee `api/prices.ts`.\n",
    "api/a.ts": "",
    "lib/prices.ts": "",
  });
  const loud = async () =>
    (await cliJson(tree, "audit")).findings.filter(({ check, severity }) => check === CHECK && severity !== "fyi")
      .map(({ message }) => message.split(" ")[0]).sort();
  assert.deepEqual(await loud(), ["api/hooks.ts", "api/prices.ts", "api/seed.js"]);
  for (let count = 1; count < 8; count++) tree.commit();
  assert.deepEqual(await loud(), []);
});

Deno.test("stale_path: two entries that a drawn tree has lost are one finding", async () => {
  const drawing = "```\nshop/\n├── src/\n│   ├── cart.ts\n│   ├── tax.ts\n│   └── fee.ts\n└── docs/\n```\n";
  const files = { "AGENTS.md": drawing, "src/tax.ts": "tax", "docs/a.md": "a" };
  assert.deepEqual(await afterLosing(["src/cart.ts", "src/fee.ts"], files), ["cart.ts fee.ts"]);
});

Deno.test("stale_path: what git never had is FYI in a rule as long as a handbook", async () => {
  for (const [lines, severity] of [[1, "warning"], [400, "fyi"]]) {
    using tree = gitTree();
    const text = `Endpoints live in \`api/hooks.ts\`.\n\n${"Validate each argument.\n".repeat(lines)}`;
    tree.commit({ ".claude/rules/api.md": text, "api/a.ts": "" });
    assert.equal((await cliJson(tree, "audit")).findings.find(({ check }) => check === CHECK).severity, severity);
  }
});
