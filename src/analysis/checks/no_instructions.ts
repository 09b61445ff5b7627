import { agentFor } from "../../agents/registry.ts";
import { isLive, isRuleText, type Item } from "../../model/item.ts";
import { REASONS } from "../../model/reason.ts";
import { editsOf } from "../../workspace/git/history.ts";
import { basename, child } from "../../workspace/paths.ts";
import { isProjectPath } from "../../workspace/place.ts";
import type { Side } from "../compare/side.ts";
import type { Check, Context, Observation } from "./check.ts";
import { guessedFrom, isGuessed } from "./shared/guessed_agents.ts";
import { strayFiles } from "./shared/stray_files.ts";

function projectText({ surface }: Side): Item[] {
  return surface.items.filter((item) => item.scope === "project" && isRuleText(item));
}

/** Whether another check reports why the item does not load, or its fate is not known. */
function isExplained({ status, reason, cut }: Item): boolean {
  return ["broken", "shadowed", "unknown"].includes(status) || reason.code === "over-budget" || cut !== undefined;
}

/** Whether the agent's own files are git-ignored and not there, as when a tool generates them after checkout. */
function awaitsGenerating({ place: { workspace, projectRoot }, walk }: Context, markers: readonly string[]): boolean {
  return markers.filter((marker) => !marker.includes(".local."))
    .flatMap((marker) => /\.md$|rules$/.test(marker) ? [marker] : [`${marker}/rules`, `${marker}/rules/a.md`])
    .map((marker) => child(projectRoot, marker))
    .some((path) => !workspace.exists(path) && walk.isIgnored(path));
}

/** Whether the agent has no files here, and has or gets some that lie further down. */
function isOnlyInSubfolders(
  { items, walk, place: { workspace } }: Context,
  { surface: { agent, markedIn } }: Side,
): boolean {
  const isMarked = (folder: string): boolean =>
    agentFor(agent).markers.some((name) => workspace.exists(child(folder, name)));
  return markedIn !== "project" && (walk.nested.some(isMarked) ||
    items.some((item) => item.agent === agent && item.scope === "project" && isLive(item) && isRuleText(item)));
}

/** Installers add their server, hook or skill to every agent's config, so those alone do not show that an agent is used. */
function hasOnlyTools(context: Context, { surface: { agent, items } }: Side): boolean {
  const own = items.filter(({ scope, kind, sharedWith }) =>
    scope === "project" && (kind === "mcp" || sharedWith.length === 0)
  );
  return isGuessed(context, agent) && own.length > 0 &&
    own.every(({ kind }) => ["mcp", "hook", "skill"].includes(kind));
}

/** One person has tried the agent and committed the settings that it wrote, or it is only kept away from some files. */
function hasOnlyTraces(context: Context, agent: string): boolean {
  const { workspace } = context.place;
  const names = guessedFrom(context, agent)
    .flatMap((path) => workspace.isFile(path) ? [basename(path)] : workspace.list(path)?.map(({ name }) => name) ?? []);
  return names.length > 0 && names.every((name) => /\.local\.|ignore$/.test(name));
}

/** In commits. */
const LEFT_FOR = 8;

/** A scaffolder or a trial wrote its files in one commit, and nobody has touched them in the many since. */
function wasSetUpOnce(context: Context, agent: string): boolean {
  const ages = new Set([...editsOf(context.place, guessedFrom(context, agent)).values()].flat());
  return ages.size === 1 && [...ages][0]! > LEFT_FOR;
}

/** Its folder holds nothing that it reads, as when another tool has borrowed the name. */
function hasOnlyFolder(context: Context, { surface: { agent, items, configFiles } }: Side): boolean {
  const { place } = context;
  return isGuessed(context, agent) && !items.some(({ scope }) => scope === "project") &&
    !configFiles.some((path) => isProjectPath(place, path) && place.workspace.exists(path));
}

function observe(context: Context, side: Side, example: Item): Observation[] {
  const items = projectText(side);
  if (side.isObscured("instructions") || items.some((item) => isLive(item) || isExplained(item))) return [];
  const { agent, name } = side.surface;
  // `ignored_file` has the cause.
  if (strayFiles(context).some((item) => item.agent === agent && isRuleText(item))) return [];
  const { markers } = agentFor(agent);
  const [passedOver] = items;
  const { code, detail } = passedOver?.reason ?? {};
  const why = code ? ` It passes over ${context.show(passedOver!.path)} (${detail ?? REASONS[code].words}).` : "";
  const isMinor = awaitsGenerating(context, markers) || isOnlyInSubfolders(context, side) ||
    hasOnlyTools(context, side) || hasOnlyTraces(context, agent) || hasOnlyFolder(context, side) ||
    wasSetUpOnce(context, agent);
  return [{
    agents: [agent],
    restsOn: [example, ...items],
    severity: isMinor ? "fyi" : undefined,
    path: example.path,
    subject: agent,
    cause: isMinor || code === "untrusted" ? undefined : {
      key: `no instructions ${example.path}`,
      message: (count) => `${count} agents get no project instructions, while others get this file.`,
    },
    message: `${name} gets no project instructions, while other agents get this file.${why}`,
    help: `${
      code === "untrusted"
        ? "Trust the folder in that agent"
        : "Run rulescope unify, which gives it a file that it reads"
    }. ` +
      "If the project does not use it, list those that it does under `agents` in rulescope.json.",
  }];
}

export const noInstructions: Check = {
  id: "no_instructions",
  severity: "warning",
  summary: "An agent in use gets no project instructions, while others do.",
  explanation: "The project has config for the agent, but none of its instruction files is one that the agent reads. " +
    "A rule folder, a fallback to `AGENTS.md` or a prose pointer counts as instructions. It is FYI when the agent " +
    "is set up only at home or in a subfolder, when it has nothing here but MCP servers, hooks, skills, local settings, an ignore file or a folder, when one commit wrote its files and eight more have left them alone, or when its files are git-ignored and not yet generated.",
  remedy: "Run `rulescope unify`, which gives the agent an entry file, or leave it out of `agents` in " +
    "`rulescope.json`.",
  before: { "AGENTS.md": "Use tabs.\n", ".gemini/settings.json": "{}\n" },
  after: { "AGENTS.md": "Use tabs.\n", ".gemini/settings.json": "{}\n", "GEMINI.md": "@AGENTS.md\n" },
  run(context: Context): Observation[] {
    const { sides } = context.comparison;
    const sent = sides.filter((side) => !side.isWhollyObscured).flatMap(projectText)
      .filter(({ load, status }) => load === "always-on" && status === "enabled");
    const example = sent.find(({ path }) => basename(path) === "AGENTS.md") ??
      sent.find(({ kind }) => kind === "instructions") ?? sent[0];
    return example ? sides.flatMap((side) => observe(context, side, example)) : [];
  },
};
