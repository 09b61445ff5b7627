import { AGENTS } from "../../agents/registry.ts";
import { markedIn } from "../../agents/resolve.ts";
import { isActive, type Item } from "../../model/item.ts";
import { basename, child } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import { failed } from "../../workspace/workspace.ts";
import { closerFor, samplesOf } from "../compare/permissions.ts";
import type { Check, Context, Observation } from "./check.ts";
import { about, configRepair, flawsOf, missedFromHere, nameOfAgent, observeFlaw } from "./shared/flaws.ts";

/** Names that people give an ignore file for all agents, or for a tool that rulescope does not know. */
const OTHER_IGNORE_FILES = [".aiexclude", ".agentsignore", ".llmignore"];
/** Editors that leave no other trace in a project read these. */
const READ_BY_EDITORS = [".aiexclude", ".aiignore"];

function isClosedOtherwise({ surfaces, place }: Context, item: Item): boolean {
  const closer = closerFor(surfaces.find(({ agent }) => agent === item.agent)!, place.workspace, place.projectRoot);
  return samplesOf(item).every(({ paths }) => paths.some(closer));
}

/** Some teams enforce an ignore file with a hook of their own. */
function hasEnforcingHook({ items }: Context, { agent }: Item): boolean {
  return items.some((item) => item.agent === agent && isActive(item) && /ignore/i.test(item.hook?.action ?? ""));
}

function observeBroken(context: Context, item: Item): Observation[] {
  const { code, detail } = item.reason, found = { ...about(item), subject: item.name };
  if (code === "never-matches") {
    const message = `This deny rule matches nothing (${detail}), so it denies nothing.`;
    return [{ ...found, message, help: "Correct the rule.", repair: configRepair(context, item.path, item.edits) }];
  }
  if (code === "wrong-key") {
    return [{
      ...found,
      message: `These rules deny nothing: ${detail}.`,
      help: "Move them to where the agent reads them.",
    }];
  }
  if (code !== "wrong-name" || isClosedOtherwise(context, item)) return [];
  const message = `This file protects nothing: ${detail}.`;
  if (hasEnforcingHook(context, item)) {
    return [{ ...found, severity: "fyi", message, help: "Nothing needs to change if one of the hooks enforces it." }];
  }
  return [{
    ...found,
    severity: namesSecrets(context.place, item.path) ? undefined : "fyi",
    message,
    help: "Move what must stay unread to a setting that the agent has, and remove the file.",
  }];
}

/** A file that names only build output and the like was never meant as protection. */
function namesSecrets({ workspace }: Place, path: string): boolean {
  const file = workspace.read(path);
  return !failed(file) && /^[^#\n]*(?:\.env|secret|private|credential|password|token|\.key|\.pem)/im.test(file.text);
}

/** The ignore files at the project root that no audited agent takes note of. */
function withoutReader({ place, items, surfaces, inProject }: Context): Observation[] {
  const names = new Set([...AGENTS.flatMap(({ ignoreFiles }) => ignoreFiles?.read ?? []), ...OTHER_IGNORE_FILES]);
  const paths = [...names].map((name) => child(place.projectRoot, name))
    .filter((path) => place.workspace.isFile(path) && !items.some((item) => item.path === path));
  return paths.flatMap((path) => {
    const readers = AGENTS.filter(({ ignoreFiles }) => ignoreFiles?.read?.includes(basename(path)));
    const others = readers.map((reader) => ({
      ...reader,
      markers: reader.markers.filter((name) => name !== basename(path)),
    }));
    if (others.some((reader) => markedIn(reader, place) !== undefined)) return [];
    return {
      severity: READ_BY_EDITORS.includes(basename(path)) || !namesSecrets(place, path) ? "fyi" : undefined,
      agents: surfaces.map(({ agent }) => agent).filter((agent) => inProject.has(agent)),
      path,
      message: `No agent in use here reads this file${
        readers.length > 0 ? `, only ${readers.map(({ name }) => name).join(" and ")}` : ""
      }.`,
      help: "Close the paths in each agent's own way. rulescope why FILE shows who may read a file.",
    };
  });
}

function run(context: Context): Observation[] {
  return [
    ...context.items.filter(({ kind, status }) => kind === "permission" && status === "broken").flatMap((item) =>
      observeBroken(context, item)
    ),
    ...flawsOf(context, "permission").map(({ item, flaw }) => observeFlaw(context, item, flaw)),
    ...missedFromHere(context, "permission").map((item) => ({
      ...about(item),
      message: `${nameOfAgent(context, item)} does not read this file when it starts in ${
        context.show(context.place.cwd)
      }/, so it protects nothing there.`,
      help: "Start the agent at the project root, or repeat the rules in this folder.",
    })),
    ...withoutReader(context).filter(({ agents }) => agents.length > 0),
  ];
}

export const falseProtection: Check = {
  id: "false_protection",
  severity: "warning",
  summary: "An ignore file or a deny rule keeps nothing from the agent.",
  explanation: "No agent in use reads the ignore file, the rule or pattern can match nothing, or it stands under " +
    "the wrong key or in a file that does not count from the start directory. The files that it names stay " +
    "readable. It keeps quiet about an ignore file whose paths the agent's own rules close too. " +
    "An ignore file is FYI unless it names what look like secrets.",
  remedy: "Close the paths in the agent's own way, and check the result with `rulescope why FILE`.",
  before: { "CLAUDE.md": "Run the tests before each commit.\n", ".claudeignore": "private/\n" },
  after: {
    "CLAUDE.md": "Run the tests before each commit.\n",
    ".claude/settings.json": '{\n  "permissions": { "deny": ["Read(./private/**)"] }\n}\n',
  },
  run,
};
