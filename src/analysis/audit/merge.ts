// One cause is one finding, however many agents, links, copies and places show it.

import { findHeader } from "../../formats/front_matter.ts";
import { compareBytes, lineStartAt } from "../../formats/text.ts";
import { type Finding, SEVERITIES } from "../../model/finding.ts";
import { groupBy, groupByAny } from "../../model/group_by.ts";
import { agesOf } from "../../workspace/git/history.ts";
import { isProjectPath } from "../../workspace/place.ts";
import { failed } from "../../workspace/workspace.ts";
import type { Context, Habit, Observation } from "../checks/check.ts";
import { onceEach } from "../checks/shared/once.ts";
import { bodyOf } from "../checks/shared/sent_files.ts";
import { listed } from "../checks/shared/side_differences.ts";
import { saysItIsGenerated } from "../compare/generated.ts";

/** A finding, with what its check says of how it joins others. */
export interface Weighed
  extends Finding, Pick<Observation, "cause" | "ties" | "habit" | "followsOriginal" | "coversFile"> {
  /** The real file, or the link itself where the finding is about that. */
  file: string;
  isAboutText?: boolean;
  judgesPlace?: boolean;
}

function rank({ severity, intentional }: Finding): number {
  return 2 * SEVERITIES.indexOf(severity) + Number(intentional !== undefined);
}

/** The first of the gravest, with the agents of all that are as grave. */
function leadOf(context: Context, alike: readonly Weighed[]): Weighed {
  const lead = alike.reduce((a, b) => rank(b) < rank(a) ? b : a);
  const agents = new Set(alike.filter((one) => rank(one) === rank(lead)).flatMap(({ agents }) => agents));
  const inOrder = new Set([...context.surfaces.map(({ agent }) => agent), ...agents]);
  return { ...lead, agents: [...inOrder].filter((agent) => agents.has(agent)) };
}

/** Joins the findings that have one key. Those with none stay as they are. */
function joinBy(
  findings: readonly Weighed[],
  keyOf: (finding: Weighed) => string | undefined,
  join: (alike: Weighed[]) => Weighed,
): Weighed[] {
  return Array.from(groupBy(findings, (finding) => keyOf(finding) ?? finding).values(), (alike) => join(alike));
}

/** Equal for a finding and the same one in a copy: the line that it points into, or else all of the text. */
function copyKey({ place }: Context, { check, subject, path, file, range, isAboutText }: Weighed): string | undefined {
  const source = isAboutText ? place.workspace.read(file, { namedBy: path }) : undefined;
  if (!source || failed(source)) return undefined;
  const { text } = source, isInBody = range && range.start >= (findHeader(text)?.bodyStart ?? 0);
  const words = isInBody ? text.slice(lineStartAt(text, range.start)).split("\n", 1)[0]!.trim() : bodyOf(text);
  return words === "" ? undefined : [check, subject, isProjectPath(place, file), words].join("\0");
}

/**
 * Orders files so that the original comes before its copies: what no tool wrote, then what git has had longest. A
 * finding therefore stays where it is when a twin is added.
 */
function originalsFirst({ place }: Context, files: readonly string[]): (a: Weighed, b: Weighed) => number {
  const ages = agesOf(place, files);
  const isGenerated = onceEach((file) => {
    const source = place.workspace.read(file);
    return Number(!failed(source) && saysItIsGenerated(source.text));
  });
  const depth = (file: string): number => file.split("/").length;
  return ({ file: a }, { file: b }) =>
    isGenerated(a) - isGenerated(b) || (ages.get(b) ?? 0) - (ages.get(a) ?? 0) || depth(a) - depth(b) ||
    compareBytes(a, b);
}

function joinCopies(context: Context, findings: readonly Weighed[]): Weighed[] {
  const groups = [...groupBy(findings, (finding) => copyKey(context, finding) ?? finding).values()];
  const filesOf = (alike: readonly Weighed[]): string[] => [...new Set(alike.map(({ file }) => file))];
  const order = originalsFirst(context, [...new Set(groups.map(filesOf).filter(({ length }) => length > 1).flat())]);
  return groups.flatMap((alike) => {
    if (filesOf(alike).length === 1) return alike;
    // What is declared intentional in one copy is so in all.
    const waived = alike.find(({ intentional }) => intentional !== undefined);
    const [original] = alike.sort(order), lead = waived ?? leadOf(context, alike), { agents, intentional } = lead;
    const { severity, confidence } = original!.followsOriginal && !waived ? original! : lead;
    const copies = filesOf(alike).slice(1);
    const message = `${original!.message} The same text is in ${listed(copies.map(context.show))}.`;
    return [{ ...original!, agents, severity, confidence, intentional, copies, message }];
  });
}

function joinParts(context: Context, parts: readonly Weighed[]): Weighed {
  if (parts.length === 1) return parts[0]!;
  // The finding is one that `fix` can work on if any part is.
  const lead = leadOf(
    context,
    parts.toSorted((a, b) => Number(!a.repair) - Number(!b.repair) || Number(!a.coversFile) - Number(!b.coversFile)),
  );
  const count = parts.filter(({ cause }) => cause && cause.key === lead.cause?.key).length;
  const hunks = parts.flatMap(({ drift }) =>
    drift && drift.a === lead.drift?.a && drift.b === lead.drift.b ? drift.hunks : []
  );
  return {
    ...lead,
    // One that marks no word spans its parts.
    endLine: lead.range ? lead.endLine : parts.filter(({ file }) => file === lead.file).reduce(
      (last, { line, endLine = line }) => Math.max(last, endLine),
      lead.line,
    ),
    message: count > 1 ? lead.cause!.message(count) : lead.message,
    drift: lead.drift && { ...lead.drift, hunks },
    help: parts.some(({ repair, help }) => repair && help !== lead.help) ? "Correct each of them." : lead.help,
    parts: parts.map(({ check, path, line, range, subject, message, help, repair }) => ({
      check,
      path,
      line,
      range,
      subject,
      message,
      help,
      repair,
    })),
  };
}

function causesOf(
  { check, file, message, cause, ties = [], intentional, severity }: Weighed,
  unsent: ReadonlySet<string>,
): string[] {
  // The same words at several lines of one file tell of one mistake.
  const inFile = [[check, file, message].join("\0"), ...severity === "warning" && unsent.has(file) ? [file] : []];
  const shared = severity === "fyi" ? [] : [...ties, ...inFile];
  return [...cause ? [cause.key] : [], ...shared].map((key) => `${key}\0${intentional}`);
}

const MANY_CAUSES = 4, MANY_PLACES = 8;

/** A finding for each cause, but one for a habit that has many causes, or shows in many places. */
function joinHabits(context: Context, causes: readonly Weighed[][]): Weighed[] {
  const habitOf = (parts: Weighed[]): Habit | undefined => parts.find(({ severity }) => severity === "warning")?.habit;
  return [...groupBy(causes, habitOf)].flatMap(([habit, alike]) => {
    const all = alike.flat(), places = habit?.countsPlaces ? all.filter((one) => one.habit === habit).length : 0;
    const isWidespread = alike.length >= MANY_CAUSES || (alike.length > 1 && places >= MANY_PLACES);
    if (!habit || !isWidespread) return alike.map((parts) => joinParts(context, parts));
    return { ...joinParts(context, all), message: habit.message(places || alike.length), help: habit.help };
  });
}

/** A rule that waits for files to come is not sent, so what it says of the project misleads no agent yet. */
function withWaitingRulesPlayedDown(findings: readonly Weighed[]): Weighed[] {
  const waiting = groupBy(
    findings.filter(({ coversFile, severity, intentional }) =>
      coversFile && severity === "fyi" && intentional === undefined
    ),
    ({ file }) => file,
  );
  const isUnsent = ({ file, agents }: Weighed): boolean =>
    waiting.has(file) && agents.every((agent) => waiting.get(file)!.some((one) => one.agents.includes(agent)));
  return findings.map((one) => one.judgesPlace && isUnsent(one) ? { ...one, severity: "fyi" } : one);
}

/** What was merged into a finding as its copy, and can be repaired too. */
function repairableCopies(findings: readonly Finding[], weighed: readonly Weighed[]): Finding[] {
  const merged = new Set(
    findings.filter(({ intentional }) => intentional === undefined)
      .flatMap(({ check, subject, copies = [] }) => copies.map((file) => [check, subject, file].join("\0"))),
  );
  const copies = weighed.filter(({ check, subject, file, repair }) =>
    repair && merged.has([check, subject, file].join("\0"))
  );
  return joinBy(copies, placeKey, ([first]) => first!);
}

function placeKey({ check, file, line, subject }: Weighed): string {
  return [check, file, line, subject].join("\0");
}

/** `alsoRepairable` has the copies and parts that no longer stand alone, and have a repair of their own. */
export function mergeFindings(
  context: Context,
  weighed: readonly Weighed[],
): { findings: Finding[]; alsoRepairable: Finding[] } {
  const atEachPlace = joinBy(withWaitingRulesPlayedDown(weighed), placeKey, (alike) => leadOf(context, alike))
    // Code hosts can only mark lines of the real file.
    .map((finding) => isProjectPath(context.place, finding.file) ? { ...finding, path: finding.file } : finding);
  const originals = joinCopies(context, atEachPlace);
  const unsent = new Set(
    originals.filter(({ coversFile, severity }) => coversFile && severity === "warning").map(({ file }) => file),
  );
  const findings = joinHabits(context, groupByAny(originals, (one) => causesOf(one, unsent)))
    .map((
      {
        file: _file,
        cause: _cause,
        ties: _ties,
        habit: _habit,
        followsOriginal: _follows,
        coversFile: _covers,
        isAboutText: _isAboutText,
        judgesPlace: _judgesPlace,
        ...finding
      },
    ) => finding);
  const leads = new Set(findings.map(({ repair }) => repair));
  const parts = originals.filter(({ repair }) => repair && !leads.has(repair));
  return { findings, alsoRepairable: [...parts, ...repairableCopies(originals, weighed)] };
}
