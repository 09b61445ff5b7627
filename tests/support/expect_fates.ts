import assert from "node:assert/strict";
import { simulate } from "./simulate.ts";

export const rule = (header, body = "Body.\n") => `---\n${header}\n---\n${body}`;

/**
 * Builds a check of all of an agent's items, which returns the surface. Each row is a path, its content (`null` for
 * a link in `spec`) and its `load reason`, or nothing when it must be no item.
 */
export function fateChecker(agent) {
  return (rows, { os = "linux", options, ...spec } = {}) => {
    const tree = simulate(os, { ...spec, files: Object.fromEntries(rows.filter(([, content]) => content !== null)) });
    const expected = rows.flatMap(([path, , fate]) => fate ? [`${path} ${fate}`] : []);
    assert.deepEqual(tree.fates(agent, options).sort(), expected.sort());
    return tree.surface(agent, options);
  };
}
