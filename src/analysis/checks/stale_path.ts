import { lineEndAt, lineStartAt } from "../../formats/text.ts";
import type { Confidence } from "../../model/finding.ts";
import { isRuleText } from "../../model/item.ts";
import { positionAt } from "../../model/segment.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { textsBefore } from "../../workspace/git/earlier_texts.ts";
import { agesOf, hasLongHistory, type Removal, removalsOf } from "../../workspace/git/history.ts";
import { ancestry, basename, dirname, isWithin, normalize, relative } from "../../workspace/paths.ts";
import { isEntryFileName } from "../compare/references.ts";
import type { Check, Context, Observation } from "./check.ts";
import { looksLikeImport } from "./shared/import_fault.ts";
import { byChange, countOf } from "./shared/many.ts";
import { oncePer } from "./shared/once.ts";
import { isHandbook, type SentFile } from "./shared/sent_files.ts";
import { surestOfEachSubject } from "./shared/surest.ts";
import { FALLING_BEHIND, outermostLost, tieOfRemoval, tieOfSection, tiesOfLoss } from "./shared/ties.ts";
import { isEnglish, isExampleOrPlan } from "./stale/intent.ts";
import { isAboutOtherProjects, type MissingPath, namesOwnFiles, surveyPaths } from "./stale/missing_paths.ts";
import { hasFileExtension, needsHistory, type PathMention, soundsMadeUp } from "./stale/path_mentions.ts";
import { looseName } from "./stale/project_names.ts";

interface Verdict {
  confidence: Confidence;
  /** The reading that is meant. */
  path: string;
  removal?: Removal;
}

function isFailedImport({ file: { source, items }, mention }: MissingPath): boolean {
  return mention.form === "at" &&
    items.some(({ imports }) =>
      imports.some((ref) =>
        ref.from.realPath === source.realPath && ref.start === mention.start - 1 &&
        looksLikeImport(ref, mention.written)
      )
    );
}

/** The reading of which most exists, and how many folders lack between that and the path. None if no part exists. */
function nearestReading(
  { place: { workspace } }: Context,
  { readings, mention }: MissingPath,
): [string, number] | undefined {
  const depth = normalize(mention.written).split("/").filter((part) => part !== "..").length;
  return readings.map((
    path,
  ): [string, number] => [path, ancestry(dirname(path)).findIndex((at) => workspace.isFolder(at))])
    .filter(([, lacking]) => lacking < depth - 1).sort((a, b) => a[1] - b[1])[0];
}

const COMMON_NAME =
  /^(?:index|main|mod|lib|app|page|route|layout|readme|skill|utils?|types?|config|settings|package|__init__|middleware|hooks|constants|helpers|contributing)$/;

const TEST_DATA = /\/_*(?:mocks?|fixtures?|testdata|snapshots)_*\//;

/** The one file that has the name, unless that is a name which says nothing, or the file only stands in for another. */
function movedByName({ mention: { written }, sameNamed, file }: MissingPath): string | undefined {
  return sameNamed !== file.source.realPath && hasFileExtension(written) && !isEntryFileName(written) &&
      !COMMON_NAME.test(looseName(written)) &&
      (!TEST_DATA.test(sameNamed ?? "") || TEST_DATA.test(`/${written}`))
    ? sameNamed
    : undefined;
}

/** The missing paths that some text says are made, or may not be there. */
const madeElsewhere = oncePer((context: Context) =>
  new Set(
    surveyPaths(context).flatMap(({ missing }) => missing).filter(({ intent }) => intent !== "present")
      .map(({ mention }) => normalize(mention.written)),
  )
);

function isInOwnSkill({ items: [item] }: SentFile, path: string): boolean {
  return item!.kind === "skill" && isWithin(dirname(item!.path), path);
}

/** A path that git is not known to have had is judged by its form, and by how much of it exists. */
function byForm(context: Context, missing: MissingPath, hasHistory: boolean): Verdict | undefined {
  const { mention: { written, form }, intent, file, readings, sameNamed } = missing;
  const isFile = hasFileExtension(written) || form === "run", isRule = isRuleText(file.items[0]!);
  if (
    needsHistory(missing.mention) || intent !== "present" || soundsMadeUp(written) ||
    (!isFile && !written.endsWith("/"))
  ) return undefined;
  const isForeign = isAboutOtherProjects(context, file);
  if (isForeign && !isRule) return undefined;
  const [path, lacking] = nearestReading(context, missing) ?? [];
  if (path === undefined) {
    const isMeant = (form === "run" || form === "at" || sameNamed !== undefined) && /\w\/\w/.test(written);
    return isMeant && !isForeign ? { confidence: "low", path: readings.at(-1)! } : undefined;
  }
  // A part in brackets is a real folder's name in some frameworks, but where it never was it stands for any.
  if (/^\[.*\]$/.test(basename(outermostLost(context, path)))) return undefined;
  // A skill is one thing, though its path has a folder and a file.
  const isNear = lacking === 0 || (lacking === 1 && basename(path) === "SKILL.md") ||
    movedByName(missing) !== undefined;
  // A folder that never was is mostly a convention, and a tool's settings file is made when it is needed.
  const isOptional = (!isFile && hasHistory) || /^\.\w.*\.(?:jsonc?|toml)$/.test(written);
  // Skills, commands and subagents are often copied between projects, with the paths that they give as examples.
  const isTest = /\b(?:tests?|spec)\b/.test(written);
  const isSample = hasHistory && movedByName(missing) === undefined &&
    (isRule ? isTest && form === "run" : isTest || !(namesOwnFiles(context, file) || isInOwnSkill(file, path)));
  // Where the words cannot be read, or say elsewhere that it is made, it may be a workflow's output.
  const mayBeOutput = !isEnglish(file.source.text) || madeElsewhere(context).has(normalize(written));
  const isElsewhere = sameNamed !== undefined && sameNamed !== file.source.realPath;
  const isInDoubt = isForeign || isOptional || isSample || (mayBeOutput && form !== "run" && !isElsewhere);
  // What a long history never had is mostly a plan, an example or another project's. A skill must bring its files.
  const mayBeToCome = (): boolean =>
    hasHistory && form !== "at" && !isInOwnSkill(file, path) &&
    (hasLongHistory(context.place) ||
      (form === "span" && movedByName(missing) === undefined && isHandbook(file.items[0]!, file.source)));
  return { confidence: isNear && !isInDoubt && !mayBeToCome() ? "medium" : "low", path };
}

/** Git has no empty folders, and these are empty between pieces of work. */
const WORK_FOLDER =
  /(?:^|\/)(?:plans|specs|te?mp|scratch|drafts|reports|handoffs|logs|todos?|tasks|active|pending|done|completed?|inbox|changes)\/$/;

function lineOf({ file: { source: { text } }, mention }: MissingPath): string {
  return text.slice(lineStartAt(text, mention.start), lineEndAt(text, mention.end));
}

/** A line that has both the old path and the new one tells of the move, in whatever language. */
function namesNewPlace(context: Context, missing: MissingPath, to: string): boolean {
  const shown = context.show(to);
  return lineOf(missing).split(/[^\w./-]+/).some((word) => word.replace(/^\.\/|[./]$/g, "") === shown);
}

/** `/docs` is as often a web address, a command or a tool's own store as a folder. */
function mayBeRoute({ file: { source: { text } }, mention: { written, start, end } }: MissingPath): boolean {
  return text[start - 1] === "/" && written.endsWith("/") && (text[end - 1] !== "/" || !/\w\/\w/.test(written));
}

/** `docs/**` says what a rule would hold for, and misleads nobody while there is no such folder. */
function isBroadGlob({ file: { source: { text } }, mention: { written, end } }: MissingPath): boolean {
  return text[end] === "*" && !/\w\/\w/.test(written);
}

function judge(context: Context, missing: MissingPath, removals?: ReadonlyMap<string, Removal>): Verdict | undefined {
  const path = missing.readings.find((reading) => removals?.has(reading));
  if (path === undefined) return byForm(context, missing, removals !== undefined);
  const { intent, mention: { written, form }, file } = missing, { movedTo, ...found } = removals!.get(path)!;
  // Git takes a document that quotes a lost source file for its new name.
  const removal: Removal = {
    ...found,
    movedTo: movedTo && isMarkdown(movedTo) === isMarkdown(path) ? movedTo : undefined,
  };
  // A bare name is as often a kind of file as one file.
  const isVague = mayBeRoute(missing) || isBroadGlob(missing) ||
    (!/\w\/\w/.test(written) && !isRuleText(file.items[0]!)) ||
    /(?:example|sample).*\./i.test(basename(written));
  const isSource = form === "run" ||
    (!isMarkdown(written) && (removal.movedTo !== undefined || /\w\/\w.*[^/]$/.test(written)));
  const isSure = intent === "present" || (intent === "output" && isSource) ||
    (intent === "example" && isRuleText(file.items[0]!) && removal.movedTo !== undefined &&
      /\w\/.*\w\.\w+$/.test(written));
  // A tool's own folder, or a note on the work in hand, is there at some times and not at others.
  const isMade = written.startsWith(".") && ancestry(normalize(written)).some((at) => madeElsewhere(context).has(at));
  const comesAndGoes = /^\.\w+\/(?:skills|rules|commands|agents)\/$/.test(written) ||
    (removal.movedTo === undefined &&
      (isMade || WORK_FOLDER.test(written) || (removal.isRepeated === true && isMarkdown(written))));
  const tellsOfMove = removal.movedTo !== undefined && namesNewPlace(context, missing, removal.movedTo);
  return { confidence: isSure && !isVague && !comesAndGoes && !tellsOfMove ? "high" : "low", path, removal };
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

/** Equal in a rule and in its twins, which have no past of their own. */
function keyOfLine(missing: MissingPath): string {
  return `${missing.mention.written}\0${lineOf(missing)}`;
}

/** A file may have been named from another folder before. A folder's own name is mostly a plain word. */
function tellingPart({ written }: PathMention): string {
  return hasFileExtension(written) ? basename(written) : normalize(written);
}

/** Whoever names a path in a rule once it has been deleted tells of the past, in whatever words. A command is still run. */
function linesAfterLoss(context: Context, judged: readonly [MissingPath, Verdict][]): Set<string> {
  const sure = judged.filter(([{ mention }, { confidence, removal }]) =>
    confidence !== "low" && removal && mention.form === "span"
  );
  const texts = textsBefore(
    context.place,
    sure.map(([{ file }, { removal }]) => ({ commit: removal!.commit, path: file.source.realPath })),
  );
  return new Set(
    sure.filter(([{ mention }], index) => texts[index]?.includes(tellingPart(mention)) === false).map(([missing]) =>
      keyOfLine(missing)
    ),
  );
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
  const judged = suspects.flatMap((missing): [MissingPath, Verdict][] => {
    const verdict = judge(context, missing, removals);
    return verdict ? [[missing, verdict]] : [];
  });
  const ofThePast = linesAfterLoss(context, judged);
  const verdicts = new Map(judged.map(([missing, verdict]) => {
    const confidence = isExampleOrPlan(missing.file) || ofThePast.has(keyOfLine(missing)) ? "low" : verdict.confidence;
    return [observe(context, missing, { ...verdict, confidence }, ages), verdict];
  }));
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
    "It is FYI when less of the path exists, when git had what is now named as an example or as output, when the rule came to name it only as or after it was removed, and when git never had " +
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
