import assert from "node:assert/strict";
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

/** One check's findings in a project whose AGENTS.md is `text`, each as `severity message`. */
export async function saidOf(check, text, entries = {}) {
  return (await findings({ "AGENTS.md": `${text}\n`, ...entries })).filter((finding) => finding.check === check)
    .map(({ severity, message }) => `${severity} ${message}`);
}

/** Asserts that each text earns one Warning that matches its pattern. */
export async function warnsOf(check, cases, entries) {
  const wrong = [];
  for (const [text, pattern] of cases) {
    const said = await saidOf(check, text, entries);
    if (said.length !== 1 || !said[0].startsWith("warning") || !pattern.test(said[0])) wrong.push(`${text} => ${said}`);
  }
  assert.deepEqual(wrong, []);
}

/** Asserts that no text earns a Warning. */
export async function quietOn(check, texts, entries) {
  const wrong = [];
  for (const text of texts) {
    const said = (await saidOf(check, text, entries)).filter((one) => !one.startsWith("fyi"));
    if (said.length > 0) wrong.push(`${text} => ${said}`);
  }
  assert.deepEqual(wrong, []);
}

/** The severity of each finding of a check. */
export async function severities(check, entries, flags = "") {
  return (await fired(check, entries, flags)).map((one) => one.split(" ")[0]);
}
