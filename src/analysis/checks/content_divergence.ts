import type { Hunk } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import { isLive, type Item } from "../../model/item.ts";
import { basename } from "../../workspace/paths.ts";
import { hunkOf } from "../compare/describe.ts";
import type { Document } from "../compare/document.ts";
import { saysItIsGenerated } from "../compare/generated.ts";
import { ALIKE_WHEN_NAMED } from "../compare/leftovers.ts";
import { looseKey } from "../compare/normalise.ts";
import type { Passage } from "../compare/passages.ts";
import { similarity, wordsOf } from "../compare/similarity.ts";
import { differingServerFields } from "../compare/tools.ts";
import type { Check, Context, Observation } from "./check.ts";
import { agentsMdIn, copiesOfAgentsMd, folderServedBy } from "./shared/agents_md_copies.ts";
import { manyAlike } from "./shared/many.ts";
import { withPortsPlayedDown } from "./shared/ported_copies.ts";
import { rivalRules } from "./shared/rival_rules.ts";
import { bodyOf } from "./shared/sent_files.ts";
import { areNearNamesakes, type Copy, type CopyPair, folderOfKind, separateCopies } from "./shared/separate_copies.ts";
import { agentsOf, dividesProject } from "./shared/side_differences.ts";
import { isSlightDrift } from "./shared/slight_drift.ts";
import { KEEPING_COPIES, tieOfCopies, tiesOfEdit } from "./shared/ties.ts";

/** The passages of one copy that the readers of the other go without. */
function unshared(own: Copy, other: Copy): Map<string, Passage[]> {
  const { passages, lost, item } = other.document;
  const exact = new Set([...passages, ...lost].map(({ key }) => key));
  const changed = own.document.passages.filter(({ key }) => !exact.has(key));
  if (changed.length === 0) return new Map();
  const known = new Set(Array.from(exact, looseKey));
  const readers = item.kind === "skill" ? [] : other.sides.filter((side) => !own.sides.includes(side));
  const isElsewhere = (key: string): boolean => readers.length > 0 && readers.every((side) => side.ruleIndex.has(key));
  return groupBy(
    changed.filter(({ key }) => !known.has(looseKey(key)) && !isElsewhere(key)),
    ({ section }) => section.key,
  );
}

const AGENTS_VARIABLE = /\$\{[A-Z]+_SKILL_DIR\}/;

/** Each agent has its own tools, so copies must differ where they say how to call one. */
function callsAgentTool(passages: readonly Passage[]): boolean {
  return /\b(?:tool calls?|sub-?agents?)\b/i.test(passages[0]?.key ?? "");
}

function hunksOf({ a, b, isPart }: CopyPair): { hunk: Hunk; passages: Passage[]; isSlight: boolean }[] {
  if (a.document.source.text === b.document.source.text) return [];
  const [inA, inB] = [unshared(a, b), unshared(b, a)];
  // Text may have moved to another section as it was reworded.
  const areAllSlight = isSlightDrift([...inA.values()].flat(), [...inB.values()].flat());
  // A generator gives each file an opening of its own.
  const isGenerated = [a, b].some(({ document }) => saysItIsGenerated(document.source.text));
  // An entry file opens with a word on the project, which a rule that was cut from it has no need of.
  const hasPreface = a.document.item.kind !== b.document.item.kind &&
    !(a.document.item.kind === "instructions" ? inB : inA).has("");
  return [...new Set([...inA.keys(), ...inB.keys()])].flatMap((key) => {
    const [ours = [], theirs = []] = [inA.get(key), inB.get(key)];
    // What a larger file says besides is no drift, so only a reworded passage counts.
    if (isPart && similarity(wordsOf(ours), wordsOf(theirs)) < ALIKE_WHEN_NAMED) return [];
    const hunk = hunkOf(key && (ours[0] ?? theirs[0])!.section.title, [a.document, ours], [b.document, theirs]);
    return [{
      hunk,
      passages: [...ours, ...theirs],
      isSlight: areAllSlight || ((isGenerated || hasPreface) && key === "") || isSlightDrift(ours, theirs) ||
        [ours, theirs].every(callsAgentTool),
    }];
  });
}

/** The Markdown files that both copies of a skill bring under one name. */
function bundledPairs({ a, b }: CopyPair): CopyPair[] {
  if (a.document.item.kind !== "skill") return [];
  const bundle = ({ sides, document }: Copy): ReadonlyMap<string, Document> => sides[0]!.bundleOf(document);
  return [...bundle(a)].flatMap(([name, ours]) => {
    const theirs = bundle(b).get(name);
    return theirs && areNearNamesakes(ours, theirs)
      ? [{ a: { ...a, document: ours }, b: { ...b, document: theirs } }]
      : [];
  });
}

function driftOf(context: Context, pair: CopyPair): Observation | undefined {
  const judged = hunksOf(pair), hunks = judged.map(({ hunk }) => hunk);
  if (hunks.length === 0) return undefined;
  const [a, b] = [pair.a.document, pair.b.document];
  const [side, here, there] = hunks.some((hunk) => hunk.a.length > 0) ? ["a", a, b] as const : ["b", b, a] as const;
  const camps = [agentsOf(pair.a.sides), agentsOf(pair.b.sides)];
  const count = hunks.reduce((sum, hunk) => sum + Math.max(hunk.a.length, hunk.b.length), 0);
  // `duplicate_content` has the cause.
  const isSentTwice = camps[0]!.join() === camps[1]!.join() && [a, b].every(({ item }) => item.load === "always-on");
  // Two entry files that each build on AGENTS.md hold what is for their own agents.
  const areAdditions = [a, b].every(({ item, source }) =>
    item.kind === "instructions" && basename(source.realPath) !== "AGENTS.md" && source.text.includes("AGENTS.md") &&
    agentsMdIn(context.place.workspace, folderServedBy(context, source.path))
  );
  // A copy that uses an agent's variable was written for that agent.
  const isPorted = AGENTS_VARIABLE.test(a.source.text) !== AGENTS_VARIABLE.test(b.source.text);
  // An entry file may hold all of a rule, and more.
  const isContained = a.item.kind !== b.item.kind &&
    hunks.every((hunk) => hunk[a.item.kind === "instructions" ? "b" : "a"].length === 0);
  return {
    severity:
      !isSentTwice && !isContained && !areAdditions && !isPorted && dividesProject(context, [a.item.scope], camps) &&
        judged.some(({ isSlight }) => !isSlight)
        ? undefined
        : "fyi",
    agents: [...new Set(camps.flat())],
    path: here.source.path,
    line: hunks.flatMap((hunk) => hunk[side])[0]?.line,
    message: `This ${a.item.kind === "skill" ? "skill" : "rule"} and its copy in ${context.show(there.source.path)} ` +
      `differ in ${count} ${count === 1 ? "line" : "lines"}.`,
    help: "Decide which text is right. Then keep one file, and link to it or import it from the other place.",
    drift: { a: a.source.path, b: b.source.path, hunks },
    habit: KEEPING_COPIES,
    ties: [
      tieOfCopies(a.source.realPath, b.source.realPath),
      ...tiesOfEdit(judged.flatMap(({ passages }) => passages)),
    ],
    restsOn: [a.item, b.item],
  };
}

/** However many copies a rule has, its drift is one finding, with the agents of all. */
function textDrift(context: Context): Observation[] {
  const pairs = separateCopies(context);
  if (pairs.length === 0) return [];
  const authorities = new Map(
    copiesOfAgentsMd(context).flatMap(({ authority, copy }) =>
      [copy, authority].map(({ realPath }) => [realPath, authority.realPath] as const)
    ),
  );
  const reported = new Map<string, Observation>();
  const observations: Observation[] = [];
  for (const pair of pairs) {
    const files = [pair.a, pair.b].map(({ document }) => document.source.realPath);
    if (authorities.has(files[0]!) && authorities.get(files[0]!) === authorities.get(files[1]!)) continue;
    const drift = driftOf(context, pair) ?? bundledPairs(pair).map((one) => driftOf(context, one)).find(Boolean);
    if (!drift) continue;
    // Twins of a rule have its text, and each may be paired with another twin of an entry file.
    const own = pair.isPart ? [files[0]!, bodyOf(pair.a.document.source.text)] : files;
    const first = own.map((file) => reported.get(file)).find((one) => one && one.severity === drift.severity);
    if (first) first.agents = [...new Set([...first.agents, ...drift.agents])];
    else observations.push(drift);
    for (const file of own) reported.set(file, first ?? drift);
  }
  return withPortsPlayedDown(context, observations);
}

/** Where many copies in two folders differ, one folder was ported from the other or has been left behind. */
function byFolders({ show }: Context, observations: readonly Observation[]): Observation[] {
  const foldersOf = ({ drift }: Observation): string =>
    [drift!.a, drift!.b].map((path) => `${show(folderOfKind(path))}/`).sort().join(" and ");
  return manyAlike(
    observations,
    (one) => `drift ${foldersOf(one)} ${one.severity}`,
    (count, first) => `${count} copies in ${foldersOf(first)} differ.`,
  );
}

/** A shell may only wrap the command that the other copy runs directly. */
function isShell({ server }: Item): boolean {
  return /(?:^|[\\/])(?:(?:ba|z)?sh|cmd|pwsh|powershell)(?:\.exe)?$/i.test(server!.command ?? "");
}

/** Those who work on a server point one agent at their own build of it. */
function isLocalBuild({ server }: Item): boolean {
  return /\/\/(?:localhost|127\.0\.0\.1)\b/.test(server!.url ?? "") ||
    server!.arguments.some(({ shown }) => /^(?:\.\/)?(?:dist|build|target)\//.test(shown));
}

function serverDrift(context: Context, items: readonly Item[]): Observation[] {
  const versions: Item[][] = [];
  for (const item of items) {
    const same = versions.find(([first]) => differingServerFields(first!.server!, item.server!).length === 0);
    if (same) same.push(item);
    else versions.push([item]);
  }
  const [base, ...others] = versions;
  const a = base!.find(({ scope }) => scope === "project") ?? base![0]!;
  return others.flatMap((version) => {
    // Two agents can read one entry differently, but that is no second copy.
    const b = version.find(({ realPath, agent }) => realPath !== a.realPath && agent !== a.agent);
    if (!b) return [];
    const camps = [base!, version].map((its) => its.map(({ agent }) => agent));
    // `personal_path` speaks for a copy that was written for one machine.
    const isExplained = [a, b].some(({ server, scope }) => scope === "project" && server!.hasPersonalPath);
    const fields = differingServerFields(a.server!, b.server!).join(", ");
    // Many servers are offered both as a program and at an address.
    const isOtherTransport = fields === "transport";
    return [{
      severity: dividesProject(context, [a.scope, b.scope], camps) && isShell(a) === isShell(b) &&
          !isOtherTransport &&
          isLocalBuild(a) === isLocalBuild(b) && !isExplained
        ? undefined
        : "fyi",
      agents: [...new Set(camps.flat())],
      path: a.path,
      line: a.line,
      subject: a.server!.key,
      message: `The MCP server ${a.server!.key} differs from its copy in ${context.show(b.path)} in its ${fields}.`,
      help: "Make the entries agree, or rename one if they are different servers.",
      target: b.path,
      cause: {
        key: `servers ${a.path} ${b.path}`,
        message: (count) => `${count} MCP servers differ from their copies in ${context.show(b.path)}.`,
      },
      restsOn: [a, b],
    }];
  });
}

function serversByName({ comparison }: Context): Item[][] {
  const servers = comparison.sides.filter((side) => !side.isWhollyObscured).flatMap(({ surface }) => surface.items)
    .filter((item) => item.server && (isLive(item) || item.status === "pending"));
  return [...groupBy(servers, ({ server }) => server!.key.toLowerCase()).values()];
}

const rule = (days: number): string => `- Write a test for each fix.\n- Delete branches after ${days} days.\n`;
const ALWAYS = "---\nalwaysApply: true\n---\n";

export const contentDivergence: Check = {
  id: "content_divergence",
  severity: "warning",
  summary: "Separate copies of one rule, skill or MCP server differ.",
  explanation: "An edit to one copy leaves the readers of the other on the old text. Wrapping, comments, titles, " +
    "front matter and an agent's own names and folders are no difference. Files that differ widely are taken as " +
    "deliberate overlays, unless just one or two rules do so under the same name and title. A copy of AGENTS.md gets the section findings instead. " +
    "It is FYI when the text is only reworded or is about one agent, in files that a workflow tool such as Spec Kit or Task Master writes, for what an entry file says besides all of a rule, when git shows that neither copy was ever changed without the other, when only one copy of a skill uses its agent's variable, for two entry files that each name the AGENTS.md beside them, and when only one copy of a server starts through a shell, which may be a wrapper, is a program and not an address, is a local build, or has a path from one machine. So it is when the same agents get both copies, which `duplicate_content` reports.",
  remedy: "Keep one file, and link to it or import it. For a server, make the entries agree.",
  before: { ".claude/rules/team.md": rule(30), ".cursor/rules/team.mdc": ALWAYS + rule(7) },
  after: { ".claude/rules/team.md": ALWAYS + rule(30), ".cursor/rules/team.mdc": "-> ../../.claude/rules/team.md" },
  isRelational: true,
  run: (
    context,
  ) => [
    ...byFolders(context, [...textDrift(context), ...rivalRules(context)]),
    ...serversByName(context).flatMap((items) => serverDrift(context, items)),
  ],
};
