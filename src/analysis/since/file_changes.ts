// Gathers what `compareProjects` finds, passage by passage, into one change for each file.

import type { NumberedLine } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import { type Cut, isLive, isRuleText } from "../../model/item.ts";
import { joinedText } from "../../model/segment.ts";
import type { Surface } from "../../model/surface.ts";
import { type Kind, RULE_KINDS } from "../../model/vocabulary.ts";
import { dirname } from "../../workspace/paths.ts";
import { ESTIMATE } from "../metrics/tokens.ts";
import type { AgentChange, ChangeType } from "../project/effect.ts";
import { basisOf, type ReviewedChange, runsOf, type Sides } from "./change.ts";
import { oldPathOf } from "./renames.ts";
import { linesAt, linesOf, type SentPart, textsByPath, tokensIn, without } from "./texts.ts";

/** Lines that one file gave up or took on. */
interface Piece {
  side: "before" | "after";
  path: string;
  lines: NumberedLine[];
  change: AgentChange;
}

const TEXT_KINDS: readonly Kind[] = [...RULE_KINDS, "subagent", "command"];

function surfaceOf(sides: Sides, side: Piece["side"], { start }: { start: string }): Surface {
  const options = sides.starts.find(({ cwd = sides.after.place.cwd }) => cwd === start);
  return sides[side].surface(sides.adapter, options);
}

function fileOf(sides: Sides, side: Piece["side"], change: AgentChange, path: string): SentPart | undefined {
  return textsByPath(surfaceOf(sides, side, change)).get(path);
}

function piecesOf(sides: Sides, change: AgentChange): Piece[] {
  const difference = change.difference!, { a, b, hunks } = difference;
  const piece = (side: Piece["side"], at: Parameters<typeof linesAt>[2], lines?: NumberedLine[]): Piece => ({
    side,
    path: at.path,
    lines: lines ?? linesAt(sides[side].place.workspace, fileOf(sides, side, change, at.path), at),
    change,
  });
  if (!a || !b) return [piece(change.type === "lost" ? "before" : "after", difference)];
  const both = [
    piece("before", a, hunks?.flatMap((hunk) => hunk.a)),
    piece("after", b, hunks?.flatMap((hunk) => hunk.b)),
  ];
  return both.filter(({ lines }) => !hunks || lines.length > 0);
}

/** A rule that moves to another folder is for other files, unless its folder moves with it. */
function leftItsFolder({ after, renames }: Sides, { path, change }: Piece, pieces: readonly Piece[]): boolean {
  const arrival = pieces.find((piece) => piece.side === "after" && piece.path === renames.get(path));
  return arrival !== undefined && arrival.change.start !== change.start &&
    after.place.workspace.exists(change.start) && dirname(path) !== dirname(arrival.path);
}

function distinctLines(pieces: readonly Piece[]): NumberedLine[] {
  const lines = new Map(pieces.flatMap(({ lines }) => lines).map((one) => [`${one.line} ${one.text}`, one]));
  return [...lines.values()].sort((x, y) => x.line - y.line);
}

/** A difference can be of a whole file although the agent gets much of it on both sides. */
function lessKept(piece: Piece, other: SentPart | undefined): Piece {
  const { endLine, hunks } = piece.change.difference!;
  return other && endLine === undefined && !hunks
    ? { ...piece, lines: without(piece.lines, linesOf(other.segments)) }
    : piece;
}

/** The files that the agent now finds under another path, as when an import gives way to a link. */
function reroutes(sides: Sides, start: string): [string, string][] {
  const [was, now] = (["before", "after"] as const).map((side) => textsByPath(surfaceOf(sides, side, { start })));
  const realOf = ({ segments }: SentPart): string => segments[0]!.source.realPath;
  const paths = new Map(Array.from(now!, ([path, file]) => [realOf(file), path]));
  return [...was!].flatMap(([path, file]) =>
    !now!.has(path) && paths.has(realOf(file)) ? [[path, paths.get(realOf(file))!]] : []
  );
}

function changeOfFile(sides: Sides, path: string, pieces: readonly Piece[]): ReviewedChange | undefined {
  const [gone, come] = [pieces.filter(({ side }) => side === "before"), pieces.filter(({ side }) => side === "after")];
  const { change } = come[0] ?? gone[0]!;
  const oldPath = gone[0]?.path ?? oldPathOf(sides.renames, path);
  const was = fileOf(sides, "before", (gone[0] ?? come[0]!).change, oldPath),
    now = fileOf(sides, "after", change, path);
  const isBundled = !was && !now && change.difference!.hunks !== undefined;
  const removed = distinctLines(gone.map((piece) => lessKept(piece, now)));
  const added = distinctLines(come.map((piece) => lessKept(piece, was)));
  const { kind, name } = (now ?? was)?.item ?? change;
  const common = { kind, name, start: change.start, certain: pieces.some(({ change }) => change.difference!.certain) };

  if (gone.length === 0 && !was && !isBundled) {
    return { type: "gained", ...common, path, after: now && basisOf(now.item), tokens: tokensIn(added), added };
  }
  if (come.length === 0 && !now && !isBundled) {
    const { cause } = change.difference!, before = was && basisOf(was.item);
    return { type: "lost", ...common, path: oldPath, before, tokens: tokensIn(removed), removed, cause };
  }
  const edit = { removed: without(removed, added), added: without(added, removed) };
  const isReordered = edit.removed.length + edit.added.length === 0;
  if (isReordered && oldPath !== path) return undefined;
  return {
    type: "changed",
    ...common,
    path,
    after: now && basisOf(now.item),
    ...isReordered ? { removed, added } : edit,
  };
}

function textChanges(sides: Sides, changes: readonly AgentChange[]): ReviewedChange[] {
  const pieces = changes.flatMap((change) => piecesOf(sides, change));
  const moved = pieces.filter((piece) => sides.renames.has(piece.path) && !leftItsFolder(sides, piece, pieces));
  const renames = new Map([
    ...[...sides.renames].filter(([from]) =>
      moved.some(({ path }) => path === from) || !pieces.some(({ path }) => path === from)
    ),
    ...[...new Set(changes.map(({ start }) => start))].flatMap((start) => reroutes(sides, start)),
  ]);
  const byFile = groupBy(pieces, ({ path }) => renames.get(path) ?? path);
  return [...byFile].flatMap(([path, own]) => changeOfFile({ ...sides, renames }, path, own) ?? []);
}

function loadChanges(sides: Sides, changes: readonly AgentChange[]): ReviewedChange[] {
  return [...groupBy(changes, ({ path }) => path)].flatMap(([path, own]): ReviewedChange[] => {
    const first = own[0]!, { kind, name, start } = first, { a, b, certain } = first.difference!;
    const [before, after] = [basisOf(a!), basisOf(b!)];
    const movedWithItsFolder = sides.renames.get(dirname(a!.path)) === dirname(path);
    if (movedWithItsFolder && JSON.stringify(before) === JSON.stringify(after)) return [];
    const pieces = own.filter((change) => change.start === start).map((change): Piece => {
      const difference = change.difference!, side = difference.path === change.difference!.a!.path ? "before" : "after";
      const file = fileOf(sides, side, change, difference.path);
      return { side, path, change, lines: linesAt(sides[side].place.workspace, file, difference) };
    });
    const tokens = tokensIn(distinctLines(pieces));
    return [{ type: "load_changed", kind, name, path, start, before, after, tokens, certain }];
  });
}

function cutChange(sides: Sides, change: AgentChange): ReviewedChange[] {
  const { kind, name, path, start } = change;
  const cutIn = ({ items }: Surface, file: string): Cut | undefined =>
    items.find((item) => item.cut && item.path === file)?.cut;
  const oldPath = oldPathOf(sides.renames, path), cut = cutIn(surfaceOf(sides, "after", change), path)!;
  // A file that has moved was cut when the agent started in its old folder.
  const earlier = cutIn(surfaceOf(sides, "before", change), oldPath) ??
    (oldPath === path ? undefined : cutIn(surfaceOf(sides, "before", { start: dirname(oldPath) }), oldPath));
  const growth = joinedText(cut.lost).slice(joinedText(earlier?.lost ?? []).length);
  if (growth === "") return [];
  const removed = without(linesOf(cut.lost), linesOf(earlier?.lost ?? [])), tokens = ESTIMATE.count(growth);
  const { budget } = cut, certain = budget.evidence !== "assumed";
  return [{
    type: "lost",
    effect: "cut",
    kind,
    name,
    path,
    start,
    tokens,
    removed,
    cause: { type: "cut", budget },
    certain,
  }];
}

/** An edit to text that was repeated already makes a new text, but no new repeat. */
function isRepeatedMore(sides: Sides, change: AgentChange): boolean {
  const timesSent = (side: Piece["side"], path: string): number => {
    const live = surfaceOf(sides, side, change).items.filter(isLive);
    const text = joinedText(live.find((item) => item.path === path)?.text ?? []);
    return text === "" ? 0 : live.filter((item) => joinedText(item.text) === text).length;
  };
  return timesSent("after", change.path) > timesSent("before", oldPathOf(sides.renames, change.path)) ||
    !isRuleText(change);
}

/** A server, a hook or a deny rule. */
function entryChange(sides: Sides, change: AgentChange): ReviewedChange {
  const { kind, name, path, start } = change, { a, b, fields, cause, certain } = change.difference!;
  const type = a && b ? "changed" : change.type === "lost" ? "lost" : "gained", { line } = b ?? change.difference!;
  const item = surfaceOf(sides, type === "lost" ? "before" : "after", change).items
    .find((one) => one.kind === kind && one.path === path && (one.line ?? 1) === line && one.name === name);
  return { type, kind, name, path, line, start, fields, runs: item && runsOf(item), cause, certain };
}

/** A file that the agent refuses and never had is left out: it changes nothing for the agent, and `audit` reports it. */
export function fileChanges(sides: Sides, changes: readonly AgentChange[]): ReviewedChange[] {
  const ofType = (wanted: ChangeType): AgentChange[] => changes.filter(({ type }) => type === wanted);
  const cut = ofType("cut").flatMap((change) => cutChange(sides, change));
  const differing = changes.filter(({ type, difference }) =>
    difference && type !== "load_changed" && !(difference.cause?.type === "cut" && cut.length > 0)
  );
  const isText = ({ kind }: AgentChange): boolean => TEXT_KINDS.includes(kind);
  const plain = ({ kind, name, path, start }: AgentChange): Omit<ReviewedChange, "type"> => ({
    kind,
    name,
    path,
    start,
    certain: true,
  });
  return [
    ...differing.filter((change) => !isText(change)).map((change) => entryChange(sides, change)),
    ...loadChanges(sides, ofType("load_changed")),
    ...cut,
    ...textChanges(sides, differing.filter(isText)),
    ...ofType("repeated").filter((change) => isRepeatedMore(sides, change)).map((change): ReviewedChange => ({
      type: "changed",
      effect: "repeated",
      ...plain(change),
    })),
    ...ofType("unsure").map((change): ReviewedChange => ({ type: "load_changed", effect: "unsure", ...plain(change) })),
  ];
}
