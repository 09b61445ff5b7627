import { simulate } from "./simulate.ts";

/** Resolves a tree whose objects are written as JSON. `fates` has `scope name reason` for each item of one kind. */
export function toolFates(agent, kind, files, env) {
  const texts = Object.entries(files).map((
    [path, value],
  ) => [path, typeof value === "string" ? value : JSON.stringify(value)]);
  const surface = simulate("linux", { files: Object.fromEntries(texts), env }).surface(agent);
  const items = surface.items.filter((item) => item.kind === kind);
  return {
    items,
    warnings: surface.warnings,
    fates: items.map((item) => `${item.scope} ${item.name} ${item.reason.code}`).sort(),
  };
}
