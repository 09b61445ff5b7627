import assert from "node:assert/strict";
import { simulate } from "./simulate.ts";

/** An agent's servers and hooks as sorted `name scope reason` lines. Objects become JSON, and `SECRET` must not leak. */
export function toolFates(agent, contents, spec = {}) {
  const files = Object.fromEntries(
    Object.entries(contents).map(([path, it]) => [path, typeof it === "string" ? it : JSON.stringify(it)]),
  );
  const { items, warnings } = simulate("linux", { ...spec, files }).surface(agent);
  const tools = items.filter(({ kind }) => kind === "mcp" || kind === "hook");
  assert.doesNotMatch(JSON.stringify(tools), /SECRET/);
  assert.deepEqual(warnings, []);
  return tools.map(({ name, scope, reason }) => `${name} ${scope} ${reason.code}`).sort();
}

export const server = { command: "node", args: ["SECRET"], env: { TOKEN: "SECRET" } };
