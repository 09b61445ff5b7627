import { relative } from "../../src/workspace/paths.ts";
import { simulate } from "./simulate.ts";

export const servers = (...names) => Object.fromEntries(names.map((name) => [name, { command: "run" }]));
export const hooks = (event, command = "check") => ({ hooks: { [event]: [{ command }] } });

/** Builds a lister of `path name reason` for an agent's items, sorted. Files that are not strings are written as JSON. */
export function stateLister(agent) {
  return (files, { os = "linux", show = (item) => item.reason.code, ...spec } = {}) => {
    const texts = Object.entries(files).map(([path, it]) => [path, typeof it === "string" ? it : JSON.stringify(it)]);
    const tree = simulate(os, { ...spec, files: Object.fromEntries(texts) });
    return tree.surface(agent).items.map((item) => `${relative(tree.root, item.path)} ${item.name} ${show(item)}`)
      .sort();
  };
}
