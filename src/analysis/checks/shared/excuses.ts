// The signs that a file which an agent never reads is as it is meant to be.

import type { Location } from "../../../agents/shared/dialect.ts";
import { isLive, type Item } from "../../../model/item.ts";
import type { Kind } from "../../../model/vocabulary.ts";
import { basename, dirname, isWithin, join } from "../../../workspace/paths.ts";
import { failed, type Workspace } from "../../../workspace/workspace.ts";
import { folderSpokenFor } from "../../compare/reach.ts";
import { isEntryFileName } from "../../compare/references.ts";
import type { Context } from "../check.ts";
import { holdsDotfiles } from "./dotfiles.ts";
import { isInFolderFor, mayBeAnotherAgent } from "./guessed_agents.ts";
import { isInstallersFile } from "./installer_files.ts";
import { isConfigEntry, OtherRoutes } from "./other_routes.ts";
import { isShipped } from "./not_in_use.ts";

const NEARLY_ALL = 0.9;
/** In characters. */
const OPENING = 300;
const DOCUMENT_NAME = /^[A-Z\d_-]+\.md$|[._-](?:guide|report|summary|notes|plan|status|document\w*)\.md$/;
const NOTES =
  /^_|^(?:readme|docs?|notes|index|registry|catalog(?:ue)?|untitled[ -]?\d*)\.|(?:^|[._-])(?:template|example|sample|readme)\.\w+$/i;

/** A server, hook or subagent in the agent's own file or folder is meant for it, whoever else can read it. */
function isInOwnPlace({ project, surfaces }: Context, { agent, kind, path }: Item): boolean {
  const index = project.adapters.findIndex(({ id }) => id === agent), dialect = project.adapters[index]?.dialect;
  const places: Partial<Record<Kind, Location>> = {
    mcp: dialect?.servers,
    hook: dialect?.hooks,
    subagent: dialect?.subagents,
  };
  const { project: inProject, user } = places[kind] ?? {};
  return (inProject !== undefined && `${path}/`.includes(`/${inProject}/`)) ||
    (user !== undefined && isWithin(join(surfaces[index]!.configDir, user), path));
}

function isPlainMarkdown(workspace: Workspace, path: string): boolean {
  const file = workspace.read(path);
  return !failed(file) && !file.text.startsWith("---");
}

/** A README by another name. */
function describesFolder({ place: { workspace } }: Context, item: Item): boolean {
  const file = isConfigEntry(item) ? undefined : workspace.read(item.path);
  return file !== undefined && !failed(file) &&
    /^# .*\s+This (?:directory|folder) (?:contains|holds) /.test(file.text) &&
    /\/\.[^/]+(?:\/[^/]+)?$/.test(dirname(item.path));
}

/** Someone whose rules load knows their extension, so plain Markdown in a subfolder, or named as a document, is something else. */
function isKeptBesideRules(
  { items, place: { workspace } }: Context,
  { agent, kind, name, path, reason }: Item,
): boolean {
  if (kind !== "rule" || reason.code !== "wrong-extension" || !isPlainMarkdown(workspace, path)) return false;
  // Nobody keeps rules this far down without knowing the format.
  if (name.split("/").length > 2) return true;
  const folders = items.filter((item) => item.agent === agent && item.kind === kind && isLive(item)).map(({ path }) =>
    dirname(path)
  );
  return (!folders.includes(dirname(path)) || DOCUMENT_NAME.test(basename(path))) &&
    folders.some((folder) => isWithin(folder, path));
}

/** Among subagents, an entry file is the folder's own, and plain Markdown further down or named as a document is their material. */
function isNoSubagent({ items, place: { workspace } }: Context, { agent, kind, path, reason }: Item): boolean {
  if (kind !== "subagent") return false;
  const live = items.filter((item) => item.agent === agent && item.kind === kind && isLive(item));
  const isMarked = (one: string): boolean => one.endsWith(".agent.md");
  // Those that load show how the project places and names a subagent.
  const isUnlike = live.length > 0 &&
    (/\/agents\/[^/]+\/[^/]+$/.test(path) || (!isMarked(path) && live.some((item) => isMarked(item.path))));
  return isEntryFileName(path) ||
    ((reason.code === "wrong-depth" || isUnlike || DOCUMENT_NAME.test(basename(path))) &&
      isPlainMarkdown(workspace, path));
}

/** People keep notes for any agent in a folder of so plain a name, and their entry file sends the model there. */
function isInCommonFolder({ items, place: { workspace }, show }: Context, { kind, path }: Item): boolean {
  const folder = show(dirname(path));
  return kind === "rule" && /(?:^|\/)\.agents?\//.test(folder) && isPlainMarkdown(workspace, path) &&
    items.some((item) =>
      item.kind === "instructions" && isLive(item) && item.text.some(({ source }) => source.text.includes(folder))
    );
}

/** A subfolder's entry file in an old place is a leftover, where the agent gets another for that folder. */
function isSuperseded({ items, place: { projectRoot } }: Context, { agent, kind, path, reason }: Item): boolean {
  const folder = folderSpokenFor(projectRoot, path);
  return kind === "instructions" && reason.code === "wrong-folder" && folder !== projectRoot &&
    items.some((item) =>
      item.agent === agent && item.kind === kind && isLive(item) && folderSpokenFor(projectRoot, item.path) === folder
    );
}

/** A file that opens by naming an entry file which the agent gets is a signpost to that. */
function isSignpost({ comparison, place: { workspace }, show }: Context, item: Item): boolean {
  const file = item.kind === "instructions" && !isConfigEntry(item) ? workspace.read(item.path) : undefined;
  if (!file || failed(file)) return false;
  const opening = file.text.replace(/^#.*/, "").slice(0, OPENING);
  return comparison.sides.some(({ surface, rules }) =>
    surface.agent === item.agent &&
    rules.some(({ item: { kind }, source }) => kind === "instructions" && opening.includes(show(source.path)))
  );
}

/** Why the file may well be as it is meant to be, if there is a sign of that. */
export function excuseFor(context: Context, routes: OtherRoutes, item: Item): string | undefined {
  if (item.reason.code === "wrong-encoding") return undefined;
  const reader = isInOwnPlace(context, item) ? undefined : routes.otherReader(item);
  if (reader !== undefined) return `Nothing needs to change if it is meant only for ${reader}, which reads it.`;
  const referrer = routes.referrer(item);
  if (referrer !== undefined) return `${context.show(referrer)} refers to it, so the model may still open it.`;
  if (routes.shareSent(item) >= NEARLY_ALL) return "It is an older copy: nearly all of it is sent from other files.";
  if (NOTES.test(basename(item.path)) || describesFolder(context, item) || isNoSubagent(context, item)) {
    return "Nothing needs to change if it is a template, or notes for people.";
  }
  if (
    (dirname(item.path) !== context.place.projectRoot && isInFolderFor(item.agent, item.path)) ||
    (item.reason.code === "wrong-folder" && isEntryFileName(item.path) && isShipped(context, item.path))
  ) {
    return "Nothing needs to change if it is for users to copy.";
  }
  if (isInstallersFile(context, item.path)) return "A workflow tool wrote it, and would undo a change.";
  if (isSignpost(context, item)) return "It sends its reader to a file that the agent gets anyway.";
  if (isSuperseded(context, item)) return "The agent gets another entry file for this folder.";
  if (isInCommonFolder(context, item)) return "An entry file names its folder, so the model may still open it.";
  if (isKeptBesideRules(context, item)) {
    return "Nothing needs to change if it is a document that is kept beside the rules.";
  }
  if (item.kind === "plugin" && item.reason.code === "wrong-folder") {
    return "Nothing needs to change if it is installed from here by hand.";
  }
  const isAffected = (agent: string): boolean =>
    context.items.some((other) => other.agent === agent && other.path === item.path);
  if (
    item.reason.code === "wrong-key" && dirname(item.path) === context.place.projectRoot &&
    mayBeAnotherAgent(context, item.agent, isAffected)
  ) {
    return "Nothing needs to change if it is meant for another program, and this agent is not used here.";
  }
  const isForHome = item.scope === "project" && item.reason.code === "wrong-folder" && holdsDotfiles(context);
  return isForHome ? "This looks like a dotfiles repository. Audit the home that it is installed in." : undefined;
}
