import { agentFor, AGENTS } from "../../agents/registry.ts";
import { isRuleText, type Item } from "../../model/item.ts";
import { lineAt, type Source } from "../../model/segment.ts";
import { basename, isWithin } from "../../workspace/paths.ts";
import { failed } from "../../workspace/workspace.ts";
import { agentSectionOf, findAgentSections } from "../compare/agent_sections.ts";
import type { Document } from "../compare/document.ts";
import { saysItIsGenerated } from "../compare/generated.ts";
import { type Passage, weightOf } from "../compare/passages.ts";
import type { Side } from "../compare/side.ts";
import { wordsOf } from "../compare/similarity.ts";
import { passagesOf } from "../coverage/sections.ts";
import type { Check, Context, Observation } from "./check.ts";
import { listsAgents } from "./shared/agent_list.ts";
import { agentsMdIn, copiesOfAgentsMd, folderServedBy } from "./shared/agents_md_copies.ts";
import { isFlattenedLink } from "./shared/flattened.ts";
import { areAgentsNamed, isBorrowed } from "./shared/guessed_agents.ts";
import { isPointedTo } from "./shared/nested_pointers.ts";
import { pointerTarget } from "./shared/pointer.ts";
import { isBoundFor, sidesIn, wholeDocument } from "./shared/section_drift.ts";
import { folderOfKind } from "./shared/separate_copies.ts";
import { isInProductFolder } from "./shared/not_in_use.ts";
import { tieOfUnsent } from "./shared/ties.ts";
import { areKeptAsCopies, isOnlyToolBlock } from "./shared/tool_block.ts";

function isHiddenText(item: Item): boolean {
  const { code, by } = item.reason;
  if (code !== "hidden" || by === undefined || by === item.path || item.line !== undefined) return false;
  // Two project skills of one name that each reach some agent are copies, for `content_divergence` to compare.
  return isRuleText(item) || (item.kind === "skill" && item.sharedWith.length === 0);
}

/** Whether the section checks speak for it: it is a copy of AGENTS.md, or the agent loads a copy in its place. */
function isLeftToSections(context: Context, { agent }: Item, file: Source): boolean {
  const authority = agentsMdIn(context.place.workspace, folderServedBy(context, file.path));
  if (!authority) return false;
  if (authority.realPath !== file.realPath) return areKeptAsCopies(authority, file);
  return copiesOfAgentsMd(context).some((pair) => pair.agentsMd === authority && pair.entry.agents.includes(agent));
}

/** Whether the body of one file names another, after `prefix`. Headings do not count, as a copy's title may. */
function names(source: Source, path: string, prefix: RegExp = /^/): boolean {
  const name = basename(path);
  return source.text.includes(name) &&
    passagesOf(source).some(({ start, end }) =>
      source.text.slice(start, end).split(name).slice(0, -1).some((before) => prefix.test(before.slice(-200)))
    );
}

/** In characters. */
const SHORT_NOTE = 250;

/** Whether a file says that it is a pointer, or is too short to do more than name the other, in whatever language. */
function leadsOn(file: Source, other: Source): boolean {
  return /\bthis (?:file|document) is (?:\w+ )?a (?:\w+ )?(?:pointer|stub|shim)\b/i.test(file.text) ||
    (file.text.length < SHORT_NOTE && names(file, other.path));
}

const AS_IMPORT = /@[\w./~-]*$/;
/** A file that sends its reader to the winning one holds only what its own agents need besides. */
const AS_ORDER = /\b(?:read|follow|(?:canonical|authoritative|source of truth)\b[^.]{0,40}) \W{0,4}$/i;

/** Whether another check has the cause, or the hidden file only leads to another or adds to it for its own agent. */
function hasOtherCause({ place: { workspace } }: Context, hidden: Document, winner: Source, side: Side): boolean {
  const winning = side.documentAt(winner.realPath);
  return names(winner, hidden.source.path, AS_IMPORT) ||
    [winner.path, "AGENTS.md"].some((path) => names(hidden.source, path, AS_IMPORT)) ||
    [winner, hidden.source].some(({ path }) => isFlattenedLink(workspace, path)) ||
    pointerTarget(workspace, hidden) !== undefined ||
    (winning !== undefined && pointerTarget(workspace, winning) !== undefined);
}

/** Projects keep files of these names for people, whether or not an agent would fall back on them. */
const NAMES_OF_DOCUMENTS = ["README.md", "CONTEXT.md"];

const RETOLD = 0.75;

/** Whether the winning file has nearly all the words of the lost text, as a summary of it or a reworded copy does. */
function isRetold(lost: readonly Passage[], winner: Source): boolean {
  const known = wordsOf(passagesOf(winner)), words = [...wordsOf(lost)].filter((word) => word.length > 3);
  return words.length > 50 && words.filter((word) => known.has(word)).length >= RETOLD * words.length;
}

/** In characters. */
const OPENING = 500;

/** Whether the file opens by saying that it is for another agent. */
function isForOthers({ agent, kind }: Item, file: Source): boolean {
  if (kind !== "instructions") return false;
  const opening = file.text.slice(0, OPENING), { name } = agentFor(agent);
  const addressed = /\b(?:instructions|guidance|guidelines|rules) (?:for|to) (.*)/i.exec(opening)?.[1] ??
    /^# (.* (?:instructions|guidance|guidelines|rules))\s*$/im.exec(opening)?.[1];
  return addressed !== undefined && !addressed.includes(name) &&
    AGENTS.some((other) => addressed.startsWith(`${other.name} `));
}

/** In characters. */
const GUIDE = 600;

/** Whether a file's opening or a heading names the agent, or all agents. Its author then believes that it is read. */
function addresses({ text }: Source, agent: string): boolean {
  const words = [text.slice(0, OPENING), ...text.match(/^#+ .*/gm) ?? []].join("\n");
  return /\ball (?:\w+ ){0,2}(?:agent|assistant)s\b/i.test(words) ||
    (agentFor(agent).selfNames ?? []).some((name) => words.includes(name));
}

/** Each agent's `/init` writes a guide of its own, and a team that keeps two such side by side mostly knows it. */
function hasGuideOfItsOwn(context: Context, { agent, kind }: Item, file: Source, winner: Source): boolean {
  return kind === "instructions" && winner.text.length >= Math.max(GUIDE, file.text.length / 2) &&
    !areAgentsNamed(context) && !addresses(file, agent);
}

/** The passages that stand in no section for another agent. */
function meantFor(agent: string, passages: readonly Passage[], file: Source): Passage[] {
  const sections = findAgentSections(file.text);
  return passages.filter((passage) => agentSectionOf(sections, passage)?.agents.includes(agent) ?? true);
}

function helpFor(context: Context, { kind, path, scope }: Item, winner: Source): string {
  if (kind !== "instructions") return "Rename one of the two, or remove the one that is not wanted.";
  const [folder, above] = [folderServedBy(context, path), folderServedBy(context, winner.path)];
  if (scope === "project" && folder !== above && isWithin(above, folder)) {
    return `Add a ${basename(winner.path)} beside this file that imports it or links to it.`;
  }
  const by = context.show(winner.path);
  return `Bring its text into ${by}, by an import where the agent has them, or remove ${by}.`;
}

function observe(context: Context, item: Item): Observation[] {
  const { workspace } = context.place;
  const sides = [sidesIn(context, folderServedBy(context, item.path)), context.comparison.sides]
    .map((all) => all.find(({ surface }) => surface.agent === item.agent)!);
  if (sides.some((side) => side.isWhollyObscured || side.documentAt(item.realPath))) return [];
  const [file, winner] = [workspace.read(item.path), workspace.read(item.reason.by!)];
  if (failed(file) || failed(winner) || file.text === winner.text || isLeftToSections(context, item, file)) return [];
  const hidden = wholeDocument(item, file);
  if (hasOtherCause(context, hidden, winner, sides[0]!)) return [];

  const inWinner = new Set(item.kind === "skill" ? passagesOf(winner).map(({ key }) => key) : []);
  const arrives = (passage: Passage): boolean =>
    inWinner.has(passage.key) || sides.some((side) => isBoundFor(side, passage));
  const lost = hidden.passages.filter((passage) => !arrives(passage));
  if (lost.length === 0) return [];

  const winning = sides[0]!.documentAt(winner.realPath)?.item;
  const isOverride = item.scope === "user" && winning?.scope === "project";
  const isBeside = folderServedBy(context, item.path) === folderServedBy(context, winner.path);
  const isMinor = isOverride || NAMES_OF_DOCUMENTS.includes(basename(item.realPath)) ||
    isOnlyToolBlock(file.text, winner.text) ||
    (isBeside
      ? isForOthers(item, file) || hasGuideOfItsOwn(context, item, file, winner)
      : isPointedTo(context, item.agent, item.path)) ||
    isRetold(lost, winner) || saysItIsGenerated(file.text) || listsAgents(file.text) ||
    isBorrowed(context, item.agent, item.path) ||
    (item.kind === "instructions" && isInProductFolder(context, item.path)) ||
    weightOf(meantFor(item.agent, lost, file)) * 2 < weightOf(hidden.passages) ||
    (isBeside && basename(winner.path) !== basename(item.path) &&
      (names(winner, item.path) || names(file, winner.path, AS_ORDER) || leadsOn(file, winner)));
  const by = context.show(winner.path);
  const hider = item.kind === "instructions" ? basename(winner.path) : `${context.show(folderOfKind(winner.path))}/`;
  const isWhole = lost.length === hidden.passages.length;
  return [{
    agents: [item.agent],
    restsOn: winning ? [item, winning] : [item],
    severity: isMinor ? "fyi" : undefined,
    path: item.path,
    line: isWhole ? 1 : lineAt(file, lost[0]!.start),
    subject: by,
    target: winner.path,
    ties: [item.realPath, ...isBeside ? [winner.realPath] : []].map(tieOfUnsent),
    message: `${by} hides this file, so ${isWhole ? "its text" : "part of its text"} is never sent.`,
    help: helpFor(context, item, winner),
    // A team that does not know which name wins has the same pair in each package, or for each skill.
    cause: isMinor ? undefined : {
      key: `hidden by ${item.scope} ${hider}`,
      message: (count) => `${hider} hides ${count} files, so their text is never sent.`,
    },
  }];
}

export const shadowedFile: Check = {
  id: "shadowed_file",
  severity: "warning",
  summary: "One file hides another, whose text then reaches that agent by no route.",
  explanation: "Many agents read only the first of several file names, or one rule or skill of each name. " +
    "It is FYI when most of the text arrives anyway or the winning file retells it, when the hidden file is generated, a README, among assets, prompts or documents, a list of agents or only a tool's block, when a rule points to it in prose, " +
    "when it is another agent's own file or says that it or most of its sections are for one, when it sends its reader to the winning file, " +
    "when the winning file is a full guide too and the hidden one does not address the agent (unless `rulescope.json` lists the agents), " +
    "or when a project file overrides one of your own. A copy of `AGENTS.md` gets the section findings instead.",
  remedy: "Import the hidden file from the one that wins, merge the two, or remove the one that wins.",
  before: { "AGENTS.md": "Run `make test` before a commit.\n", "CLAUDE.md": "Use plan mode for migrations.\n" },
  after: {
    "AGENTS.md": "Run `make test` before a commit.\n",
    "CLAUDE.md": "@AGENTS.md\n\nUse plan mode for migrations.\n",
  },
  run: (context) => context.items.filter(isHiddenText).flatMap((item) => observe(context, item)),
};
