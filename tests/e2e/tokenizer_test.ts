import assert from "node:assert/strict";
import { fixturePlace } from "../../scripts/repository.ts";
import { runExecutable } from "./executable.ts";

// It is by far the largest chunk that an executable of Deno 1 reads from its own file.
Deno.test("e2e: --exact-tokens finds its tokenizer", async () => {
  const { code, stdout } = await runExecutable(["metrics", ...fixturePlace("clean"), "--exact-tokens"]);
  assert.equal(code, 0);
  assert.match(stdout, /cl100k_base tokenizer/);
});
