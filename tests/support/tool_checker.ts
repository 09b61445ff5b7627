import assert from "node:assert/strict";
import { simulate } from "./simulate.ts";

/** Builds a check of an agent's servers, hooks and plugins as `name reason`, in which no `s3cr3t` may stand. Objects become JSON. */
export function toolChecker(agent) {
  return (files, expected, { os = "linux", ...spec } = {}) => {
    const texts = Object.entries(files).map(([path, it]) => [path, typeof it === "string" ? it : JSON.stringify(it)]);
    const surface = simulate(os, { ...spec, files: Object.fromEntries(texts) }).surface(agent);
    const items = surface.items.filter(({ kind }) => ["mcp", "hook", "plugin"].includes(kind));
    assert.deepEqual(items.map(({ name, reason }) => `${name} ${reason.code}`).sort(), expected.toSorted());
    assert.doesNotMatch(JSON.stringify([items, surface.notes, surface.warnings]), /s3cr3t/);
    return surface;
  };
}
