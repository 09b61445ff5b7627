import assert from "node:assert/strict";
import { fired, project, quietOn, warnsOf } from "../support/audit.ts";
import { cli } from "../support/cli.ts";
import { gitTree } from "../support/git.ts";

const CHECK = "exposed_secret";
// Put together here, so that no scanner takes this file for a leak.
const RANDOM = "q7Lm2Xc9Vb4Nz8Kd1Rf6Tg3Hj5Wp0Ys2Ae7U", TOKEN = ["ghp", RANDOM].join("_");
const servers = (entry) => JSON.stringify({ mcpServers: { notes: { command: "notes", ...entry } } });

Deno.test("exposed_secret: known forms, URLs and assigned values", () =>
  warnsOf(CHECK, [
    [`Use ${TOKEN}.`, /a GitHub token/],
    [`The key is AKIA${RANDOM.slice(0, 16).toUpperCase()}.`, /an AWS access key/],
    [`Connect to postgres://app:${RANDOM.slice(0, 12)}@db.acme.io/app.`, /a password/],
    [`\`\`\`sh\nexport NOTES_API_KEY=${RANDOM}\n\`\`\``, /a key or token/],
    [`Sign with:\n\n-----BEGIN PRIVATE ${"KEY"}-----\n${RANDOM}${RANDOM}\n`, /a private key/],
  ]));

Deno.test("exposed_secret: placeholders, variables, local hosts and digests are fine", () =>
  quietOn(CHECK, [
    `Use ghp_${"x".repeat(36)} or AKIAIOSFODNN7EXAMPLE.`,
    "API_KEY=your-api-key-goes-here-1234 TOKEN=${NOTES_TOKEN} SECRET=process.env.NOTES_SECRET_KEY",
    "postgres://app:s3cr3tpw@localhost/app and postgres://user:password@db.acme.io/app",
    `Pin the action to ${"a1b2c3d4e5".repeat(4)}.`,
  ]));

Deno.test("exposed_secret: config counts where git would commit it", async () => {
  const config = servers({ args: ["--api-key", RANDOM] }), base = { "CLAUDE.md": "Use tabs.\n" };
  assert.deepEqual(await fired(CHECK, { ...base, ".mcp.json": config }), ["warning .mcp.json:1 claude-code"]);
  assert.deepEqual(await fired(CHECK, { ...base, ".mcp.json": config, ".gitignore": ".mcp.json\n" }), []);
  assert.deepEqual(await fired(CHECK, { ...base, "~/.claude.json": config, "~/.claude/CLAUDE.md": TOKEN }), []);

  using tree = gitTree();
  tree.commit({ ...base, ".mcp.json": config });
  tree.commit({ ".gitignore": ".mcp.json\n" });
  assert.match((await cli(tree, "audit")).stdout, /git tracks the file[^]*Revoke it/);
});

Deno.test("exposed_secret: no output holds the value, not even that of another finding on its line", async () => {
  const text = (days) =>
    `## Style\n\nUse tabs.\n\n## Keys\n\nRun \`scripts/gone.sh\` with ${TOKEN} every ${days} days.\n`;
  const tree = project({ "AGENTS.md": text(7), "CLAUDE.md": text(30), "scripts/a.sh": "" });
  const audits = ["text", "json", "sarif", "github", "html"].map((format) => `audit -v --format ${format}`);
  for (const line of [...audits, "show --agent codex", "diff --a codex --b claude-code -v"]) {
    const { stdout } = await cli(tree, line);
    assert.match(stdout, /AGENTS.md/, line);
    assert.doesNotMatch(stdout, new RegExp(RANDOM.slice(0, 8)), line);
  }
});

Deno.test("exposed_secret: a value in a sample test is FYI, unless it has a known form", async () => {
  const inTest = (value) => ({
    "AGENTS.md": `\`\`\`js\nit("signs in", () => {\n  const token = "${value}";\n});\n\`\`\`\n`,
  });
  assert.deepEqual(await fired(CHECK, inTest(RANDOM)), ["fyi AGENTS.md:3 codex"]);
  assert.deepEqual(await fired(CHECK, inTest(TOKEN)), ["warning AGENTS.md:3 codex"]);
});

Deno.test("exposed_secret: a password on a command line is found, and masked in output", async () => {
  const value = RANDOM.slice(0, 12), login = `Deploy with sshpass -p "Orchardgate${7}#" ssh root@shop.acme.io`;
  await warnsOf(
    CHECK,
    [
      login,
      `Run mysql -u app -p${value} shop`,
      `Run mysqldump -p${value}`,
      `Run PGPASSWORD=${value} psql`,
      `Run seed --password ${value}`,
    ]
      .map((text) => [text, /a password/]),
  );
  await quietOn(CHECK, [
    'sshpass -p "$DEPLOY_PW1" ssh host',
    "PGPASSWORD=postgres psql",
    "mysql -u root -p shop_2024x",
  ]);
  assert.ok(!(await cli(project({ "AGENTS.md": login }), "show --agent codex")).stdout.includes("Orchardgate"));
});
