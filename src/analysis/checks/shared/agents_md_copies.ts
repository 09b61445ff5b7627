import { groupBy } from "../../../model/group_by.ts";
import { isLive, type Item } from "../../../model/item.ts";
import type { Source } from "../../../model/segment.ts";
import { basename, child, dirname, relative } from "../../../workspace/paths.ts";
import { failed, type Workspace } from "../../../workspace/workspace.ts";
import { documentsOf } from "../../compare/document.ts";
import { PassageCache } from "../../compare/passages.ts";
import type { Context } from "../check.ts";
import { pointerTarget } from "./pointer.ts";
import { saysItIsGenerated } from "../../compare/generated.ts";
import { areKeptAsCopies } from "./tool_block.ts";

export interface AgentsMdCopy {
  /** AGENTS.md, unless it alone says that it is generated. Then it is the copy. */
  authority: Source;
  copy: Source;
  /** The agents that load the copy. Some may load AGENTS.md too. */
  agents: string[];
  agentsMd: Source;
  /** The other of the two files, and the agents that load it. */
  entry: { file: Source; agents: string[] };
}

/** Personal notes and general documents, which may repeat AGENTS.md without standing in for it. */
const NEVER_A_COPY = /\.local\.md$|\/CONVENTIONS\.md$/i;

/** The AGENTS.md of a folder. A blank one counts as absent. */
export function agentsMdIn(workspace: Workspace, folder: string): Source | undefined {
  const file = workspace.read(child(folder, "AGENTS.md"));
  return failed(file) || file.isUtf16 || !/\S/.test(file.text) ? undefined : file;
}

/** The folder that an entry file speaks for: `.claude/CLAUDE.md` stands beside the `AGENTS.md` one level up. */
export function folderServedBy({ place }: Context, path: string): string {
  const folder = dirname(path);
  return folder !== place.projectRoot && basename(folder).startsWith(".") ? dirname(folder) : folder;
}

function isEntryFile(item: Item): boolean {
  return item.kind === "instructions" && item.scope === "project" && isLive(item) && item.via.length === 0 &&
    item.line === undefined && item.reason.code !== "configured" && !NEVER_A_COPY.test(item.path);
}

function copyAmong(context: Context, readers: readonly Item[]): AgentsMdCopy[] {
  const { workspace } = context.place;
  const { path, realPath } = readers[0]!;
  const authority = agentsMdIn(workspace, folderServedBy(context, path));
  if (!authority || authority.realPath === realPath) return [];
  // What follows an import of AGENTS.md is a proper delta, whatever it repeats.
  const imported = readers.flatMap(({ imports }) => imports);
  if (imported.some(({ target }) => workspace.realPath(target) === authority.realPath)) return [];
  const copy = workspace.read(path);
  if (failed(copy) || !areKeptAsCopies(authority, copy)) return [];
  // A short AGENTS.md that sends its reader to the other file is no copy of it, whatever lines they share.
  if (
    4 * authority.text.length < copy.text.length && authority.text.includes(relative(dirname(authority.path), path))
  ) {
    return [];
  }
  const [document] = documentsOf(readers[0]!, new PassageCache());
  if (document && pointerTarget(workspace, document) !== undefined) return [];
  const agentsOf = (items: readonly Item[]): string[] => [...new Set(items.map(({ agent }) => agent))];
  const both = { agentsMd: authority, entry: { file: copy, agents: agentsOf(readers) } };
  if (!saysItIsGenerated(authority.text) || saysItIsGenerated(copy.text)) {
    return [{ ...both, authority, copy, agents: both.entry.agents }];
  }
  const itsReaders = context.items.filter((item) => item.realPath === authority.realPath && isLive(item));
  return [{ ...both, authority: copy, copy: authority, agents: agentsOf(itsReaders) }];
}

const found = new WeakMap<Context, AgentsMdCopy[]>();

/** The entry files, at any depth, that are copies of the AGENTS.md beside them. */
export function copiesOfAgentsMd(context: Context): AgentsMdCopy[] {
  let copies = found.get(context);
  if (copies) return copies;
  const byFile = groupBy(
    context.items.filter(isEntryFile),
    ({ path, realPath }) => `${folderServedBy(context, path)}\0${realPath}`,
  );
  found.set(context, copies = [...byFile.values()].flatMap((readers) => copyAmong(context, readers)));
  return copies;
}
