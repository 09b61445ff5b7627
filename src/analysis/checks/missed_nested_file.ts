import { agentFor } from "../../agents/registry.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Surface } from "../../model/surface.ts";
import { dirname, isWithin } from "../../workspace/paths.ts";
import type { Document } from "../compare/document.ts";
import { matchDocument } from "../compare/match.ts";
import { weightOf } from "../compare/passages.ts";
import { folderSpokenFor } from "../compare/reach.ts";
import type { Side } from "../compare/side.ts";
import type { Start } from "../project/project.ts";
import type { Check, Context, Observation } from "./check.ts";
import { shadowedFile } from "./shadowed_file.ts";
import { listsAgents } from "./shared/agent_list.ts";
import { isFlattenedLink } from "./shared/flattened.ts";
import { areAgentsNamed, isInFolderFor } from "./shared/guessed_agents.ts";
import { lacksOwnText } from "./shared/installed_agents.ts";
import { isPointedTo } from "./shared/nested_pointers.ts";
import { pointerTarget } from "./shared/pointer.ts";
import { isInProductFolder } from "./shared/not_in_use.ts";
import { isBoundFor } from "./shared/section_drift.ts";
import { listed } from "./shared/side_differences.ts";
import { tieOfUnsent } from "./shared/ties.ts";

/** The project's instructions that an agent is sent from one folder's own files. */
function ownFiles(context: Context, side: Side, folder: string): Document[] {
  return side.rules.filter(({ item }) =>
    item.scope === "project" && folderSpokenFor(context.place.projectRoot, item.via[0] ?? item.path) === folder
  );
}

/** Agents that have different guides at the root are not expected to share a subfolder's, unless the team lists them. */
function isMeantToShare(context: Context, { surface }: Side, other: Side): boolean {
  const { place: { projectRoot }, comparison } = context;
  const atRoot = ownFiles(context, comparison.around!.startedIn(surface.agent, projectRoot), projectRoot);
  // An agent that gets nothing at the root either has one greater fault, which another check reports.
  if (atRoot.length > 0 && ownFiles(context, other, projectRoot).length === 0) return false;
  const isShared = ({ passages }: Document): boolean =>
    passages.length > 0 && 2 * weightOf(passages.filter((one) => isBoundFor(other, one))) >= weightOf(passages);
  return areAgentsNamed(context) || atRoot.some(isShared);
}

/** A nested file that one agent never gets. */
interface Miss {
  document: Document;
  by: Surface;
  folder: string;
  /** With instructions of its own for the folder the agent may be meant to differ, and when told to it opens the file. */
  isMinor: boolean;
}

/** The entry files of a start's folder that one agent gets and another gets nothing of, even when started there. */
function missedIn(context: Context, { place: { cwd }, comparison }: Start): Miss[] {
  const { workspace, projectRoot } = context.place;
  const sides = comparison.sides.filter((side) => !side.isWhollyObscured);
  const files = groupBy(
    sides.flatMap((side) => ownFiles(context, side, cwd).map((document) => ({ side, document })))
      .filter(({ document: { item, via } }) =>
        item.kind === "instructions" && via.length === 0 && !/\.local\.md$/.test(item.path)
      ),
    ({ document }) => document.source.realPath,
  );
  return [...files.values()].flatMap(([first]) => {
    const { side: own, document } = first!, { source } = document;
    if (!isWithin(cwd, source.path) || pointerTarget(workspace, document) || isFlattenedLink(workspace, source.path)) {
      return [];
    }
    return sides.filter((side) => !side.documentAt(source.realPath)).flatMap((other): Miss[] => {
      const passedOver = other.passedOverAt(source.realPath);
      if (passedOver && passedOver.reason.code !== "hidden") return [];
      // What a size limit cuts is reported as that.
      if (document.passages.some(({ key }) => other.lostIndex.has(key))) return [];
      // A start in a subfolder leaves out the rule folders above it, where the text may stand as a scoped rule.
      const fromAbove = comparison.around!.startedIn(other.surface.agent, projectRoot);
      const lacks = [other, fromAbove].every((side) => {
        const { missing } = matchDocument({ own, other: side, label: "a", root: projectRoot }, document);
        return weightOf(missing) * 2 > weightOf(document.passages);
      });
      if (!lacks || other.isObscured("instructions")) return [];
      const isMinor = ownFiles(context, other, cwd).length > 0 || isInProductFolder(context, source.path) ||
        dirname(source.path) !== cwd ||
        listsAgents(source.text) || agentFor(other.surface.agent).startsAtRoot ||
        /@[./]*AGENTS\.md/.test(source.text) || lacksOwnText(context, other.surface.agent) ||
        isInFolderFor(own.surface.agent, source.path) || isPointedTo(context, other.surface.agent, source.path) ||
        !isMeantToShare(context, own, fromAbove);
      return [{ document, by: other.surface, folder: cwd, isMinor }];
    });
  });
}

function observe(context: Context, misses: readonly Miss[]): Observation {
  const { document: { item, source }, folder, isMinor } = misses[0]!;
  const agents = misses.map(({ by }) => by.agent), who = listed(misses.map(({ by }) => by.name));
  return {
    agents,
    restsOn: [item],
    severity: isMinor ? "fyi" : undefined,
    path: source.path,
    ties: [tieOfUnsent(source.realPath), ...agents.map((agent) => `nested for ${agent}`)],
    message: `This file never reaches ${who}, even from ${context.show(folder)}/.`,
    help: "Run rulescope unify, which gives the folder a file that each agent reads.",
    cause: {
      key: `nested ${agents} ${isMinor}`,
      message: (count) => `${count} nested files never reach ${who}.`,
    },
  };
}

function run(context: Context): Observation[] {
  const misses = context.starts.filter(({ place }) => place.cwd !== place.projectRoot)
    .flatMap((start) => missedIn(context, start));
  if (misses.length === 0) return [];
  const hidden = new Set(
    shadowedFile.run(context).map(({ agents, path }) => `${agents} ${context.place.workspace.realPath(path)}`),
  );
  const unsaid = misses.filter(({ by, document }) => !hidden.has(`${by.agent} ${document.source.realPath}`));
  return Array.from(
    groupBy(unsaid, ({ document, isMinor }) => `${isMinor} ${document.source.realPath}`).values(),
    (alike) => observe(context, alike),
  );
}

const PROJECT = {
  "AGENTS.md": "Use tabs.\n",
  "CLAUDE.md": "@AGENTS.md\n",
  "api/AGENTS.md": "Validate each request.\n",
};

export const missedNestedFile: Check = {
  id: "missed_nested_file",
  severity: "warning",
  summary: "An agent in use never gets a subfolder's instructions.",
  explanation: "Each agent looks in subfolders only for its own file names, and an import at the root does not carry " +
    "over to them. An agent that gets the text only when it is started in that folder, or as a scoped rule, is not " +
    "named. It is FYI when the agent has other instructions for the folder or nobody has written any text for it, when it reads nothing in any subfolder or shares none of the root's rules either (unless `rulescope.json` lists the agents), when the file only adds to an `AGENTS.md` that it imports, when a rule that it gets points to the file, the file lies in its agent's dot folder or among assets, prompts or documents, or the folder is named for the file's own agent.",
  remedy: "Run `rulescope unify`, or put a file that the agent reads beside the nested one.",
  before: PROJECT,
  after: { ...PROJECT, "api/CLAUDE.md": "@AGENTS.md\n" },
  judgesPlace: true,
  run,
};
