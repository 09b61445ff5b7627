import { positionAt } from "../../model/segment.ts";
import { agesOf, removalsOf } from "../../workspace/git/history.ts";
import { basename, dirname, isWithin, normalize, relative } from "../../workspace/paths.ts";
import type { Check, Context, Observation } from "./check.ts";
import { looksLikeImport } from "./shared/import_fault.ts";
import { byChange, countOf } from "./shared/many.ts";
import { surestOfEachSubject } from "./shared/surest.ts";
import { FALLING_BEHIND, outermostLost, tieOfRemoval, tieOfSection, tiesOfLoss } from "./shared/ties.ts";
import { type MissingPath, surveyPaths } from "./stale/missing_paths.ts";
import { hasFileExtension, type PathMention } from "./stale/path_mentions.ts";
import { movedByName, type Verdict, verdictsOn } from "./stale/path_verdicts.ts";

function isFailedImport({ file: { source, items }, mention }: MissingPath): boolean {
  return mention.form === "at" &&
    items.some(({ imports }) =>
      imports.some((ref) =>
        ref.from.realPath === source.realPath && ref.start === mention.start - 1 &&
        looksLikeImport(ref, mention.written)
      )
    );
}

/** The new path as the old one was written: from the same folder, and with the same `./` and closing slash. */
function respelled({ written, form }: PathMention, path: string, to: string): string | undefined {
  const tail = normalize(written);
  if (form === "drawn" || (form === "loose" && !hasFileExtension(written)) || !path.endsWith(`/${tail}`)) {
    return undefined;
  }
  const text = relative(path.slice(0, -tail.length - 1), to);
  if (!/^[\w.+@()[\]/-]+$/.test(text) || text.startsWith("..")) return undefined;
  return (written.startsWith("./") ? "./" : "") + text + (written.endsWith("/") ? "/" : "");
}

/** A module that has grown becomes a folder of its name. */
function grownInto({ place: { workspace } }: Context, path: string): string | undefined {
  const folder = path.replace(/(?<=\w)\.\w+$/, "");
  return folder !== path && workspace.isFolder(folder) ? folder : undefined;
}

/** `ages` say how many commits back each file with a lost one's name was added. */
function observe(
  context: Context,
  missing: MissingPath,
  { confidence, path, removal }: Verdict,
  ages: ReadonlyMap<string, number>,
): Observation {
  const { file: { source, agents }, mention } = missing, { written, start, end } = mention;
  // A file that stood beside the lost one is another file, whatever its name.
  const named = movedByName(missing), isOther = (ages.get(named ?? "") ?? 0) > (removal?.age ?? Infinity);
  const folder = grownInto(context, path), isBeside = folder !== undefined && !isWithin(folder, named ?? folder);
  const to = removal?.movedTo ?? (isOther || isBeside ? undefined : named);
  const text = to !== undefined && confidence !== "low" && source.embeddedAt === undefined &&
    respelled(mention, path, to);
  const whereTo = removal?.movedTo ? "It was moved to" : "The only file of that name is";
  return {
    confidence,
    agents,
    path: source.path,
    ...positionAt(source, mention),
    subject: normalize(written),
    habit: FALLING_BEHIND,
    ties: [
      ...tiesOfLoss(context, path),
      tieOfSection(context, source, mention, dirname(path)),
      ...removal ? [tieOfRemoval(removal)] : [],
      // A drawing of the tree is renewed as a whole.
      ...mention.form === "drawn" ? [`drawn\0${source.realPath}`] : [],
      ...to && basename(to) === basename(path) ? [`moved\0${dirname(path)}\0${dirname(to)}`] : [],
    ],
    message: `${written} ${removal ? "no longer exists" : "does not exist"}.${
      to ? ` ${whereTo} ${context.show(to)}.` : folder ? ` There is a folder ${context.show(folder)}/.` : ""
    }`,
    help: text ? `Write ${text}.` : "Correct the path, or remove what is said of it.",
    repair: text ? { type: "replace-text", path: source.realPath, start, end, text } : undefined,
  };
}

/** `lost` has the outermost missing folder, or else the file, of each. */
function summaryOf(count: number, alike: readonly Observation[], lost: readonly string[]): string {
  if (countOf(alike, ({ message }) => message) === 1) return `${alike[0]!.message} It is named in ${count} places.`;
  const isOneFile = countOf(alike, ({ path }) => path) === 1;
  if (new Set(lost).size > 1) {
    return isOneFile
      ? `This file names ${count} paths that do not exist.`
      : `Rules name ${countOf(alike, ({ subject }) => subject)} paths that do not exist.`;
  }
  return isOneFile && countOf(alike, ({ subject }) => basename(subject!)) > 1
    ? `${lost[0]}/ does not exist, and this file names ${count} paths in it.`
    : `${lost[0]} does not exist, and is named in ${count} places.`;
}

function run(context: Context): Observation[] {
  const all = surveyPaths(context).flatMap(({ missing }) => missing);
  // `broken_import` speaks for these, also where a twin has them for an agent that imports nothing.
  const imported = new Set(all.filter(isFailedImport).map(({ mention }) => mention.written));
  const suspects = all.filter(({ intent, mention: { form, written } }) =>
    intent !== "absent" && !(form === "at" && imported.has(written))
  );
  const removals = removalsOf(context.place, [...new Set(suspects.flatMap(({ readings }) => readings))]);
  const deleted = suspects.filter(({ readings }) => readings.some((path) => removals?.get(path)?.age));
  const ages = agesOf(context.place, [...new Set(deleted.flatMap((missing) => movedByName(missing) ?? []))]);
  const verdicts = new Map(
    verdictsOn(context, suspects, removals).map((
      [missing, verdict],
    ) => [observe(context, missing, verdict, ages), verdict]),
  );
  const lostOf = (one: Observation): string => context.show(outermostLost(context, verdicts.get(one)!.path));
  return byChange(
    surestOfEachSubject([...verdicts.keys()]),
    ({ ties }) => ties!,
    (count, alike) => summaryOf(count, alike, alike.map(lostOf)),
  );
}

const SCRIPT = { "scripts/data/prices.mjs": "", "scripts/stock.mjs": "" };

export const stalePath: Check = {
  id: "stale_path",
  severity: "warning",
  summary: "A code span, a command or an `@file` names a path of this project that is gone.",
  explanation: "The agent looks for the file, or makes a new one in its place. A path counts as there if it exists " +
    "from any folder of the project. Confidence is high when git once had it, and medium when only its folder " +
    "exists. What git never had is FYI after eight commits, unless it is imported or is a skill's own file, and so is a name in a very long rule. A drawn tree, a flag's value and plain words count only for what git once had. " +
    "It is FYI when less of the path exists, when git had what is now named as an example or as output, when its line was written as or after it was removed, when it stands among paths that never were, when it is a folder in a skill or command, and when git never had " +
    "what a skill, command or subagent names that shows no sign of being written for this project. " +
    "Placeholders, git-ignored and built files, what the text says is gone or still to be made, and texts that are " +
    "written for any project are passed over. A lost path is one finding wherever it is named, and so are those that one commit took away, and those of one section and folder. Four or more such findings are one, as are fewer with eight places in all.",
  remedy: "Correct the path, or remove what is said of it. `fix` corrects it when git or a unique name shows where " +
    "the file went.",
  before: { ...SCRIPT, "AGENTS.md": "Refresh the prices with `scripts/prices.mjs`.\n" },
  after: { ...SCRIPT, "AGENTS.md": "Refresh the prices with `scripts/data/prices.mjs`.\n" },
  isAboutText: true,
  judgesPlace: true,
  run,
};
