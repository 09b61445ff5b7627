import assert from "node:assert/strict";
import { fired, quietOn, warnsOf } from "../support/audit.ts";

const CHECK = "conflicting_rules";
const FILES = {
  "pnpm-lock.yaml": "",
  "package.json": JSON.stringify({ dependencies: { react: "^19.1.0" }, devDependencies: { vitest: "3" } }),
  ".nvmrc": "v22.3.0\n",
  "pyproject.toml": 'requires-python = ">=3.11"\n',
  ".editorconfig": "[*]\nindent_style = space\nindent_size = 2\n\n[Makefile]\nindent_style = tab\n",
};

Deno.test("conflicting_rules: a rule against the project's files", () =>
  warnsOf(CHECK, [
    ["Always use yarn.", /"Always use yarn\.", but pnpm-lock.yaml is pnpm's/],
    ["Use `npm` for everything, not pnpm.", /pnpm-lock/],
    ["- **Package manager**: Bun", /pnpm-lock/],
    ["Install dependencies with `npm install`.", /pnpm-lock/],
    ["```sh\nnpm ci\n```", /pnpm-lock/],
    ["Write tests with Jest.", /depends on vitest/],
    ["Indent with tabs.", /.editorconfig sets 2 spaces/],
    ["Use 4-space indentation.", /.editorconfig sets 2 spaces/],
    ["We run Node 18.", /.nvmrc asks for node 22.3.0/],
    ["Use Python 3.9.", /pyproject.toml asks for python 3.11 or later/],
    ["## Frontend\n\n- React 18", /react \^19.1.0/],
  ], FILES));

Deno.test("conflicting_rules: what agrees, is hedged or is an exception", () =>
  quietOn(CHECK, [
    "Use Python 3.10 union syntax.",
    "- React 18: effects are run twice in development.",
    "Tabs are not allowed in indentation.",
    "Use pnpm, not npm. Never use yarn. Do not run `npm install`.",
    "Install the CLI with `npm install -g acme`.",
    "Run `npm install` or `pnpm install`.",
    "Write tests with Vitest. We migrated from Jest. Do not use Jest.",
    "Indent with 2 spaces, never tabs.\n\nIndent Makefiles with tabs.\n\n## Python\n\nUse 4 spaces.",
    "Node 22, Node 20+, Python 3.12 and React 19.2.",
    "## Don't\n\n- Use yarn.\n- Use Jest.",
  ], FILES));

Deno.test("conflicting_rules: two rules, with both quoted", () =>
  warnsOf(CHECK, [
    ["Always add a changelog entry.\n\nNever add the changelog entry.", /"Never add the.*AGENTS.md:1 says "Always add/],
    ["- You MUST use semicolons.\n- Don't use semicolons.", /semicolons/],
    ["Use tabs for indentation.\n\nIndent with two spaces.", /tabs/],
    ["Use npm.\n\nUse pnpm for all installs.", /pnpm/],
    ["Run tests with jest.\n\nUse vitest.", /vitest/],
    ["Prefer types over interfaces.\n\nPrefer interfaces over types.", /interfaces/],
    ["Use Node 20.\n\nUse Node 22.", /Node 22/],
    ["Always rebase.\n\nNever rebase.", /rebase/],
  ]));

Deno.test("conflicting_rules: rules that hold in different places or cases do not conflict", async () => {
  await quietOn(CHECK, [
    "Always squash commits.\n\nNever squash commits on a release branch.",
    "## Frontend\n\nAlways use default exports.\n\n## Backend\n\nNever use default exports.",
    "## Pages\n\nAlways use default exports.\n\n## In components\n\nNever use default exports.",
    "Always use mocks.\n\nWhen testing billing:\n\n- Never use mocks.",
    "Always use mocks.\n\n```\nNever use mocks.\n```",
  ]);
  const always = "Always squash commits.\n", never = "Never squash commits.\n";
  assert.deepEqual(await fired(CHECK, { "AGENTS.md": always, "api/AGENTS.md": never }), []);
  assert.deepEqual(await fired(CHECK, { "AGENTS.md": always, "CLAUDE.md": never }), []);
  assert.deepEqual(
    await fired(CHECK, { "CLAUDE.md": always, ".claude/rules/a.md": `---\npaths: a/**\n---\n${never}` }),
    [],
  );
  assert.deepEqual(await fired(CHECK, { "CLAUDE.md": always, "~/.claude/CLAUDE.md": never }), [
    "fyi CLAUDE.md:1 claude-code",
  ]);
});

Deno.test("conflicting_rules: a number of things is no version, nor is another library's", async () => {
  assert.equal((await fired(CHECK, { ...FILES, "AGENTS.md": "- React 18\n" })).length, 1);
  for (const words of ["React 18 \u4e2a", "Icons: Lucide React 1.2.0", "React: 0 remarks", "React: 3 lint errors"]) {
    assert.deepEqual(await fired(CHECK, { ...FILES, "AGENTS.md": `- ${words}\n` }), [], words);
  }
});

Deno.test("conflicting_rules: a version that is named in passing is no Warning", async () => {
  await quietOn(
    CHECK,
    ["The image ships a fixed Node 20 binary.", "Commands to install the latest build of React 18."],
    FILES,
  );
  await warnsOf(CHECK, [["A shop built with React 18.", /react/], ["Stack: Vite, React 18", /react/]], FILES);
});

Deno.test("conflicting_rules: a rule that the model picks is judged as a skill is", async () => {
  const rule = (header) => ({ ...FILES, ".cursor/rules/a.mdc": `---\n${header}\n---\nWrite tests with Jest.\n` });
  assert.deepEqual(await fired(CHECK, rule("description: Testing")), ["fyi .cursor/rules/a.mdc:4 cursor"]);
  assert.deepEqual(await fired(CHECK, rule("alwaysApply: true")), ["warning .cursor/rules/a.mdc:4 cursor"]);
});

Deno.test("conflicting_rules: tabs of a page are no indentation, and a template's files are not the project's", async () => {
  const spaces = { ".editorconfig": "[*]\nindent_style = space\nindent_size = 4\n" };
  await quietOn(CHECK, ["Use tabs for navigation between the lists."], spaces);
  await warnsOf(CHECK, [["Use tabs for indentation.", /4 spaces/]], spaces);
  const manifest = '{"dependencies":{"react":"19.0.0"}}';
  await quietOn(CHECK, ["Stack: Vite, React 18"], { "templates/web/package.json": manifest });
  await warnsOf(CHECK, [["Stack: Vite, React 18", /react/]], { "apps/web/package.json": manifest });
});

Deno.test("conflicting_rules: versions outside JavaScript are read from each ecosystem's files", async () => {
  const parent = "<artifactId>spring-boot-starter-parent</artifactId>\n<version>4.0.5</version>";
  for (
    const [files, old, current] of [
      [{ "pom.xml": parent }, "Spring Boot 3.3", "Spring Boot 4.1"],
      [{ "build.gradle.kts": 'id("org.springframework.boot") version "4.0.1"' }, "Spring Boot 3", "Spring Boot 4"],
      [{ "pom.xml": "<java.version>21</java.version>" }, "Java 17", "Java 25"],
      [{ "build.gradle": "languageVersion = JavaLanguageVersion.of(21)" }, "Java 17", "Java 21"],
      [{ "api/Api.csproj": "<TargetFramework>net10.0</TargetFramework>" }, ".NET 8.0", ".NET 10"],
      [{ "composer.json": '{"require":{"php":"^8.4"}}' }, "PHP 8.3", "PHP 8.5"],
      [{ "requirements.txt": "django-filter==24.1\nDjango==5.2.1\n" }, "Django 4.2", "Django 5.1"],
      [{ "Gemfile.lock": "GEM\n  specs:\n    rails (8.1.2)\n" }, "Rails 7.1", "Rails 8"],
      [{ "package.json": '{"dependencies":{"expo":"~54.0.0"}}' }, "Expo SDK 53", "Expo SDK 54"],
    ]
  ) {
    await warnsOf(CHECK, [[`- ${old}`, /asks for/]], files);
    await quietOn(CHECK, [`- ${current}`], files);
  }
});

Deno.test("conflicting_rules: a table of versions does not conflict with its own twin", async () => {
  const table = "| Type | Runtime |\n| - | - |\n| Regex | .NET 2.0 |\n| BigInteger | .NET 4.0 |\n";
  const said = await fired(CHECK, { ".claude/rules/a.md": table, ".claude/rules/b.md": table });
  assert.deepEqual(said.filter((one) => !one.startsWith("fyi")), []);
});
