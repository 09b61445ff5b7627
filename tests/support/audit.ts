import { cliJson } from "./cli.ts";
import { simulate } from "./simulate.ts";

/** A simulated project. Paths are from its root, or from `~/`; a text that starts with `-> ` makes a link. */
export function project(entries, spec = {}) {
  const files = {}, links = {};
  for (const [name, content] of Object.entries(entries)) {
    const path = name.startsWith("~/") ? `home/${name.slice(2)}` : `repo/${name}`;
    if (typeof content === "string" && content.startsWith("-> ")) links[path] = content.slice(3).trim();
    else files[path] = content;
  }
  return simulate(spec.os ?? "linux", { files, links, ...spec });
}

/** The findings of an audit of such a project, as JSON gives them. */
export async function findings(entries, flags = "") {
  return (await cliJson(project(entries), `audit ${flags}`.trim())).findings;
}

/** One check's findings, each as `severity path:line agents`. */
export async function fired(check, entries, flags = "") {
  return (await findings(entries, flags)).filter((finding) => finding.check === check)
    .map(({ severity, path, line, agents }) => `${severity} ${path}:${line} ${agents.join(",")}`);
}
