import { formatCount } from "../../formats/text.ts";
import { areInToolBlocks } from "../../formats/tool_blocks.ts";
import { plural } from "../../formats/words.ts";
import { groupBy } from "../../model/group_by.ts";
import { lineAt, positionAt } from "../../model/segment.ts";
import { basename, dirname, relative } from "../../workspace/paths.ts";
import { isProjectPath } from "../../workspace/place.ts";
import { placeOf } from "../compare/describe.ts";
import { saysItIsGenerated } from "../compare/generated.ts";
import { onlyPoints } from "../compare/pointer_words.ts";
import { folderSpokenFor } from "../compare/reach.ts";
import { type Repeat, repeatsOf } from "../metrics/repeats.ts";
import type { Check, Context, Observation } from "./check.ts";
import { isFlattenedLink } from "./shared/flattened.ts";
import { mayBeAnotherAgent } from "./shared/guessed_agents.ts";
import { manyAlike } from "./shared/many.ts";
import { pastingIn } from "./shared/pasted_twice.ts";
import { separateCopies } from "./shared/separate_copies.ts";
import { agentsOf, isJudgedFrom } from "./shared/side_differences.ts";
import { KEEPING_COPIES, tieOfCopies } from "./shared/ties.ts";
import { isOnlyToolBlock } from "./shared/tool_block.ts";
import { vantagesOf } from "./shared/vantage.ts";

/** In tokens a turn. Below this, a repeat costs less than it takes to remove. */
const SMALL_REPEAT = 400;

/** As a share of a rule's text. */
const FRAME = 0.15;

const DELIMITER_ROW = /^[ \t]*\r?\n[ \t|:]*-[ \t|:-]*\|/;

/** Tables with the same columns are no repeat, so a finding neither starts at their header nor is grouped by it. */
function withoutTableHeaders(repeat: Repeat): Repeat[] {
  const { text } = repeat.again.source;
  const passages = repeat.passages.filter(({ end, isCode }) =>
    isCode || !DELIMITER_ROW.test(text.slice(end, end + 200))
  );
  return repeat.isWhole ? [repeat] : passages.length > 0 ? [{ ...repeat, passages }] : [];
}

function repeats(context: Context): Repeat[] {
  return context.starts.flatMap((start) =>
    start.comparison.sides.filter((side) => !side.isWhollyObscured).flatMap(repeatsOf)
      .filter(({ again }) => isJudgedFrom(context, start, again.item.via[0] ?? again.item.path))
  ).filter(({ again }) => !isFlattenedLink(context.place.workspace, again.source.path)).flatMap(withoutTableHeaders);
}

function routeOf(context: Context, { source, via }: Repeat["first"]): string {
  return via.length > 0 ? `an import in ${context.show(via.at(-1)!)}` : context.show(source.path);
}

/** The repeats of one cause that go to the same agent as `repeat`, and what they cost it. */
function costOf(context: Context, repeat: Repeat, alike: readonly Repeat[]): { own: Repeat[]; tokens: number } {
  const own = alike.filter((other) => other.again.item.agent === repeat.again.item.agent);
  return { own, tokens: own.reduce((sum, { text }) => sum + context.counter.count(text), 0) };
}

function wordsFor(context: Context, repeat: Repeat, alike: readonly Repeat[]): Pick<Observation, "message" | "help"> {
  const { first, again, isWhole } = repeat, { own, tokens } = costOf(context, repeat, alike);
  const waste = `${own.length > 1 ? `It is sent ${own.length + 1} times in all. ` : ""}That wastes about ${
    formatCount(tokens)
  } tokens a turn.`;
  if (first.source.realPath === again.source.realPath) {
    const routes = [...new Set([routeOf(context, first), routeOf(context, again)])].join(" and through ");
    return {
      message: `${context.show(again.source.realPath)} is sent twice, through ${routes}. ${waste}`,
      help: "Leave the agent one route to it: remove a link or import, or switch one off in the agent's settings.",
    };
  }
  return {
    message: `${isWhole ? "All of this file" : "Text from here on"} is also sent from ${
      context.show(first.source.path)
    }. ${waste}`,
    help: "Keep the text in one of the two files, or keep the agent from reading both.",
  };
}

/** Agents may read two files in either order, and one block may be pasted into many files. Each is one cause. */
function byCause(all: readonly Repeat[]): Repeat[][] {
  const byFiles = groupBy(all, ({ first, again }) => [first.source.realPath, again.source.realPath].sort().join("\0"));
  const byBlock = groupBy(
    byFiles,
    ([files, [repeat]]) => repeat!.isWhole ? files : `${repeat!.first.source.realPath}\0${repeat!.passages[0]!.key}`,
  );
  return Array.from(byBlock.values(), (entries) => entries.flatMap(([, alike]) => alike));
}

/** For a file that is sent twice, the import or link that its owner would remove. The file itself is right. */
function secondRoute(
  { first, again }: Repeat,
): Pick<Observation, "path" | "line" | "range" | "isAboutLink"> | undefined {
  if (first.source.realPath !== again.source.realPath) return undefined;
  const imported = [again, first].find(({ via }) => via.length > 0);
  const ref = imported?.item.imports.find(({ from, target }) =>
    from.path === imported.via[0] &&
    (imported.via.length > 1 ? target === imported.via[1] : target === imported.source.path)
  );
  if (ref) return { path: ref.from.path, ...positionAt(ref.from, ref) };
  const link = [again, first].find(({ source }) => source.path !== source.realPath);
  return link && { path: link.source.path, isAboutLink: true };
}

function isSmall(context: Context, repeat: Repeat, alike: readonly Repeat[]): boolean {
  const { first, again, isWhole } = repeat;
  // A rule that is all a repeat can simply be deleted.
  if (isWhole && again.item.kind === "rule" && first.source.realPath !== again.source.realPath) return false;
  // Rules that were written from one template share its frame.
  const isFrame = [first, again].every(({ item }) => item.kind === "rule") && first.source !== again.source &&
    repeat.text.length < FRAME * again.source.text.length;
  return isFrame || costOf(context, repeat, alike).tokens < SMALL_REPEAT;
}

function sentTwice(context: Context): Observation[] {
  return byCause(repeats(context)).flatMap((alike) =>
    alike.map((repeat): Observation => {
      const { first, again, passages, isWhole } = alike[0]!;
      const place = secondRoute(alike[0]!) ?? placeOf(again, isWhole ? undefined : passages);
      const words = wordsFor(
        context,
        repeat.again.source.realPath === again.source.realPath ? repeat : alike[0]!,
        alike,
      );
      const isPointer = repeat.passages.every(({ key }) =>
        key.length < 300 && onlyPoints(key.replace(/\S*\.md\S*/g, ""))
      );
      // The tool would put it back.
      const isToolsOwn = first.source.realPath !== again.source.realPath &&
        (isOnlyToolBlock(repeat.again.source.text, repeat.first.source.text) ||
          (!saysItIsGenerated(repeat.again.source.text) && areInToolBlocks(repeat.again.source.text, repeat.passages)));
      const isGuess = mayBeAnotherAgent(context, repeat.again.item.agent, (agent) =>
        alike.some(({ again }) =>
          again.item.agent === agent
        ));
      return {
        severity: isPointer || isGuess || isToolsOwn || isSmall(context, repeat, alike) ? "fyi" : undefined,
        agents: [repeat.again.item.agent],
        ...place,
        cause: {
          key: `repeats ${place.path}`,
          message: (count) => `${words.message} This file causes ${plural(count - 1, "more repeat")}.`,
        },
        // One text that twins repeat, or one file that repeats several others, is one thing to put right.
        ties: [
          `repeated text\0${passages[0]?.key}`,
          tieOfCopies(first.source.realPath, again.source.realPath),
          ...[first, again].map(({ source }) => `repeats\0${source.realPath}`),
          // A folder of rules was copied, and the old one stayed.
          ...basename(first.source.path) === basename(again.source.path)
            ? [tieOfCopies(dirname(first.source.path), dirname(again.source.path))]
            : [],
        ],
        habit: KEEPING_COPIES,
        subject: context.show(first.source.realPath),
        ...words,
        tokens: costOf(context, repeat, alike).tokens,
        target: first.source.path,
        restsOn: [repeat.first.item, repeat.again.item],
      };
    })
  );
}

/** The files of one rule folder that repeat one file were split from it, or joined into it, in each package alike. */
function byFolder(context: Context, observations: readonly Observation[]): Observation[] {
  const inPackage = (path: string): string => relative(folderSpokenFor(context.place.projectRoot, path), path);
  return manyAlike(
    observations,
    ({ path, target, severity }) =>
      isProjectPath(context.place, path) && inPackage(path).includes("/")
        ? `repeats ${dirname(inPackage(path))} ${inPackage(target!)} ${severity}`
        : undefined,
    (count, { path, target }) =>
      `${count} files in ${dirname(inPackage(path))}/ repeat what is also sent from ${inPackage(target!)}.`,
  );
}

function pastedTwice(context: Context): Observation[] {
  // No shorter text has room for a repeat that is worth a word.
  const long = vantagesOf(context).flatMap(({ side, owns }) =>
    side.sendings.filter(({ item, source }) => source.text.length > 4 * SMALL_REPEAT && owns(item))
  );
  return [...groupBy(long, ({ passages }) => passages).values()].flatMap((documents) => {
    const { first, again } = pastingIn(documents[0]!) ?? {};
    if (!first || !again) return [];
    const tokens = context.counter.count(documents[0]!.source.text.slice(again[0]!.start, again.at(-1)!.end));
    return documents.map((document): Observation => ({
      severity: tokens < SMALL_REPEAT ? "fyi" : undefined,
      agents: [document.item.agent],
      ...placeOf(document, again),
      subject: "itself",
      message: `Text from here on repeats this file from line ${
        lineAt(document.source, first.start)
      } on. That wastes about ${formatCount(tokens)} tokens a turn.`,
      help: "Remove one of the two.",
      tokens,
      restsOn: [document.item],
    }));
  });
}

/** One note for all the copies that go to different agents. */
function keptTwice(context: Context): Observation[] {
  const pairs = separateCopies(context).filter(({ a, b }) =>
    a.sides.some((side) => !b.sides.includes(side)) && b.sides.some((side) => !a.sides.includes(side))
  );
  if (pairs.length === 0) return [];
  const copies = new Set(pairs.flatMap(({ a, b }) => [a, b]));
  const { a, b } = pairs[0]!;
  return [{
    severity: "fyi",
    agents: agentsOf([...copies].flatMap(({ sides }) => sides)),
    path: a.document.source.path,
    subject: "across agents",
    message: `${copies.size} files are separate copies for different agents, such as this one and ${
      context.show(b.document.source.path)
    }.`,
    help: "Copies can drift apart. A link or an import keeps one text for all.",
  }];
}

const RULE = "Run the tests before each commit.\n";

export const duplicateContent: Check = {
  id: "duplicate_content",
  severity: "warning",
  summary: "One agent is sent the same text twice.",
  explanation: "The repeat costs tokens with every turn. Only always-on text counts, and a stock phrase that two " +
    "files share does not. Within one file, only a repeat of a third of it or more counts. It is FYI under 400 tokens, unless it is all of a rule file, within a tool's block, when it is a small part of a rule that shares it with another, and when the only signs of the agent are files that it shares with one that gets the text once. Copies that go to different agents waste nothing, and roll up into one FYI.",
  remedy: "Keep the text in one place, and leave each agent one route to it.",
  before: { "CLAUDE.md": RULE, ".claude/rules/tests.md": RULE },
  after: { "CLAUDE.md": "Use tabs.\n", ".claude/rules/tests.md": RULE },
  run: (context) => [...byFolder(context, sentTwice(context)), ...pastedTwice(context), ...keptTwice(context)],
};
