import assert from "node:assert/strict";
import { fired, quietOn, saidOf, warnsOf } from "../support/audit.ts";

const CHECK = "stale_command";
const json = JSON.stringify;
const FILES = {
  "package.json": json({ scripts: { test: "x", "db:seed": "x" }, devDependencies: { eslint: "9", typescript: "5" } }),
  "apps/web/package.json": json({ name: "@acme/web", scripts: { dev: "x" } }),
  "deno.json": json({ tasks: { check: "x" } }),
  "composer.json": json({ scripts: { analyse: "x" } }),
  "Makefile": "include mk/*.mk\n-include .env\nCC := cc\nall build: dep\n\ttrue\nimage-%:\n\ttrue\n",
  "mk/a.mk": "verify:\n\ttrue\n",
  "api/Makefile": "serve:\n\ttrue\n",
  "justfile": "import 'more.just'\nmod infra\nalias t := test\nport := '80'\n@test filter='':\n  true\n",
  "more.just": "fmt:\n  true\n",
  "Taskfile.yml": "includes:\n  docs: ./docs\ntasks:\n  lint: { aliases: [li] }\n  start:*: {}\n",
  "docs/Taskfile.yml": "tasks:\n  serve: {}\n",
};
const run = (command) => `Run \`${command}\`.`;

Deno.test("stale_command: each runner, with filters and folders", () =>
  warnsOf(CHECK, [
    [run("npm run verify"), /package.json has no script named verify/],
    [run("CI=1 pnpm db:push"), /no script named db:push/],
    [run("yarn lint"), /no script named lint/],
    [run("bun run compile"), /no script named compile/],
    [run("npm run test -w apps/web"), /apps\/web\/package.json has no script named test/],
    [run("pnpm --filter @acme/web test"), /apps\/web\/package.json/],
    [run("yarn workspace @acme/web build"), /apps\/web\/package.json/],
    [run("pnpm -F @acme/site dev"), /No package of this project is named @acme\/site/],
    [run("cd apps/web && npm test"), /apps\/web\/package.json/],
    [run("deno task fmt"), /no task named fmt/],
    [run("composer test"), /composer.json has no script named test/],
    [run("make build deploy ENV=prod"), /Makefile has no target named deploy/],
    [run("make -C api verify"), /api\/Makefile has no target named verify/],
    [run("just port"), /no recipe named port/],
    [run("task docs:build"), /no task named docs:build/],
    ["```bash\n# Before a commit\n$ npm run lint # quick\n```", /no script named lint/],
    ["```bash\ncd apps/web\nnpm run db:seed\n```", /apps\/web\/package.json has no script named db:seed/],
    ["Never commit without running `npm run verify`.", /verify/],
    ["If you touch the schema, run `npm run migrate`.", /migrate/],
    ["Run `npm run typecheck` to find missing types.", /typecheck/],
  ], FILES));

Deno.test("stale_command: what exists, what is built in and what cannot be known are passed over", () =>
  quietOn(CHECK, [
    ...[
      "npm test && npm run db:seed -- --all",
      "npm run dev",
      "npm install && pnpm add zod && yarn why zod && bun test && composer install",
      "pnpm eslint . && pnpm tsc && bun run src/main.ts && yarn prisma generate",
      "npm run lint --if-present",
      "npm run lint || true",
      "npm run <script>",
      "pnpm --filter web dev && pnpm --filter './apps/*' build && pnpm -r dev",
      "deno task check && deno task test && deno fmt",
      "make all verify image-web serve -j4",
      "make -f other.mk deploy",
      "just t && just fmt && just test unit && just infra::plan && just --list",
      "task li && task docs:serve && task start:web",
      "cd ../other && npm run ship",
    ].map(run),
    "Do not run `npm run deploy`.",
    "```sh\nmake deploy # no such target yet\n```",
    "Use the project's checks, e.g. `npm run lint`.",
    "```\nmake sure that it passes\n```\n\n```js\nnpm run nothing\n```",
    "```sh\ncd my-app\nnpm run preview\n```",
    "```sh\ncd apps/web\nnpm run dev\n\n# From the root\nnpm run db:seed\n```",
  ], FILES));

Deno.test("stale_command: nothing is said where tasks are computed or the runner has no file", async () => {
  for (const Makefile of ["include $(TOP)/rules.mk\n", "%:\n\ttrue\n", "$(foreach t,a b,$(eval $(t):))\n", undefined]) {
    await quietOn(CHECK, [run("make deploy")], Makefile ? { Makefile } : {});
  }
  await quietOn(CHECK, [run("npm run ship")], { "package.json": "{ broken" });
});

Deno.test("stale_command does not take a tool's package in a dot folder for the project's", async () => {
  const said = (path) => saidOf("stale_command", "Run `npm run lint` first.", { [path]: '{"scripts":{}}' });
  assert.deepEqual(await said(".opencode-plugin/package.json"), []);
  assert.equal((await said("web/package.json")).length, 1);
});

Deno.test("stale_command: a task in a subagent counts only if the subagent was written for this project", async () => {
  const said = (text) =>
    saidOf(CHECK, "Use tabs.", {
      "package.json": '{"scripts":{"dev":"x","build":"x","seed":"x"}}',
      "src/a.ts": "",
      "src/b.ts": "",
      ".claude/commands/review.md": `${text}\n`,
    }).then((all) => all.map((one) => one.split(" ")[0]));
  assert.deepEqual(await said(run("npm run lint")), ["fyi"]);
  assert.deepEqual(await said(run("npm run sync-prices")), ["fyi"]);
  assert.deepEqual(await said(`Read \`src/a.ts\` and \`src/b.ts\`. ${run("npm run lint")}`), ["warning"]);
  assert.deepEqual(await said(run("npm run seed && npm run build && npm run dev && npm run lint")), ["warning"]);
});

Deno.test("stale_command: npm's own scripts exist, and three lost tasks in one file are one finding", async () => {
  const files = { "package.json": '{"scripts":{}}' };
  await quietOn(CHECK, [run("npm run env")], files);
  await warnsOf(CHECK, [[run("npm run lint && npm run seed && npm run ship"), /3 commands in this file/]], files);
});

Deno.test("stale_command: a placeholder is no Warning, even for a runner that may start a program", async () => {
  const found = (name) =>
    fired(CHECK, { "package.json": '{"scripts":{"a":"a"}}', "AGENTS.md": `Run \`bun run ${name}\`.\n` });
  assert.deepEqual([await found("command-name"), await found("bundle-docs")], [["fyi AGENTS.md:1 codex"], [
    "warning AGENTS.md:1 codex",
  ]]);
});

Deno.test("stale_command: the package of a template or of an agent's folder is not where a command runs", async () => {
  const manifest = '{"scripts":{"a":"a"}}', command = { ".opencode/commands/seed.md": run("npm run seed") };
  await quietOn(CHECK, [run("npm run seed")], { "templates/web/package.json": manifest });
  assert.deepEqual(await fired(CHECK, { ...command, ".opencode/package.json": manifest }), []);
  assert.equal((await fired(CHECK, { ...command, "package.json": manifest })).length, 1);
});
