// The second thread that lists a large project must change nothing but the time.
import assert from "node:assert/strict";
import { runAudit } from "../src/analysis/audit/audit.ts";
import { walkUnlessLarge } from "../src/analysis/project/helped_walk.ts";
import { openProject } from "../src/analysis/project/project.ts";
import { listerOf, walkProject } from "../src/analysis/project/walk.ts";
import { startWalkHelper } from "../src/analysis/project/walk_helper.ts";
import { TextChannel } from "../src/workspace/text_channel.ts";
import { layOut } from "./support/tree.ts";

const SPEC = {
  files: {
    "repo/CLAUDE.md": "Use tabs. See `src/gone.ts`.\n",
    "repo/.cursor/rules/web.mdc": "---\nglobs: web/**/*.vue\n---\nUse hooks.\n",
    "repo/.gitignore": "built/\n",
    "repo/built/AGENTS.md": "Built.\n",
    "repo/src/na\u00efve \u{1f600}.ts": "",
    "repo/web/app/page.ts": "",
    "repo/web/AGENTS.md": "Use hooks.\n",
    "repo/web/vendored/.git": "gitdir: elsewhere\n",
    "outside/AGENTS.md": "Outside.\n",
  },
  links: { "repo/linked": "{root}/outside" },
};
const MANY = Object.fromEntries(Array.from({ length: 5100 }, (_, n) => [`repo/lib/m${n % 30}/f${n}.ts`, ""]));

function plain({ folders, nested, plain, skipped }) {
  return { folders: folders.map(({ prefix, entries }) => ({ prefix, entries })), nested, plain, skipped };
}

Deno.test("the helper sends each folder of the walk as the workspace lists it, and no other", async () => {
  using tree = layOut(SPEC);
  const place = tree.place(), helper = startWalkHelper(place.projectRoot, place.home);
  try {
    // It works from the far end, so this one comes last.
    for (let tries = 0; !helper.list(`${tree.cwd}/.cursor/rules`); tries++) {
      assert.ok(tries < 3000, "the helper sent nothing");
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    assert.deepEqual(plain(walkProject(place, helper.list)), plain(walkProject(place, listerOf(place.workspace))));
    assert.deepEqual(["built", "linked"].map((name) => helper.list(`${tree.cwd}/${name}`)), [undefined, undefined]);
  } finally {
    helper.stop();
  }
});

Deno.test("a small project is walked without a helper", () => {
  using tree = layOut(SPEC);
  assert.deepEqual(walkUnlessLarge(tree.place()).nested, [`${tree.cwd}/web`]);
});

for (const [name, more] of [["the same agents", {}], ["one more agent", { "repo/web/GEMINI.md": "Use signals.\n" }]]) {
  Deno.test(`a large project has the same audit with a helper, when the walk finds ${name}`, {
    ignore: navigator.hardwareConcurrency < 2,
  }, async () => {
    using tree = layOut({ ...SPEC, files: { ...SPEC.files, ...MANY, ...more } });
    const early = [], whileWalking = (project) => early.push(project.start().comparison.groups.flat().length);
    const helped = await openProject(tree.place(), { inSubfolders: true, whileWalking });
    const alone = await openProject(tree.place(), { inSubfolders: true });
    assert.equal(early.length, 1);
    assert.equal(helped.adapters.some(({ id }) => id === "gemini"), Object.keys(more).length > 0);
    assert.deepEqual(plain(helped.walk), plain(alone.walk));
    assert.deepEqual(runAudit(helped).findings, runAudit(alone).findings);
  });
}

Deno.test("a channel gives each text once, and closes rather than send a part", () => {
  const buffer = new SharedArrayBuffer(16), sender = new TextChannel(buffer), receiver = new TextChannel(buffer);
  sender.send("ab");
  sender.send("\u00e9");
  assert.deepEqual([receiver.receive(), receiver.receive(), receiver.isOpen], ["ab\u00e9", "", true]);
  sender.send("too long");
  assert.deepEqual([receiver.receive(), receiver.isOpen], ["", false]);
});
