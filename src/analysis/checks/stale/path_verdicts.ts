// How sure it is that a missing path is stale, from its form, the words around it and the history.

import { lineEndAt, lineStartAt } from "../../../formats/text.ts";
import type { Confidence } from "../../../model/finding.ts";
import { groupBy } from "../../../model/group_by.ts";
import { isRuleText } from "../../../model/item.ts";
import { isMarkdown } from "../../../workspace/deny_list.ts";
import { textsAt } from "../../../workspace/git/earlier_texts.ts";
import { hasLongHistory, type Removal } from "../../../workspace/git/history.ts";
import { ancestry, basename, dirname, isWithin, normalize } from "../../../workspace/paths.ts";
import { isEntryFileName } from "../../compare/references.ts";
import type { Context } from "../check.ts";
import { countOf } from "../shared/many.ts";
import { oncePer } from "../shared/once.ts";
import { isHandbook, type SentFile } from "../shared/sent_files.ts";
import { outermostLost } from "../shared/ties.ts";
import { FOREIGN_DENIAL, isEnglish, isExampleOrPlan } from "./intent.ts";
import { isAboutOtherProjects, type MissingPath, namesOwnFiles, surveyPaths } from "./missing_paths.ts";
import { hasFileExtension, needsHistory, soundsMadeUp } from "./path_mentions.ts";
import { looseName } from "./project_names.ts";

export interface Verdict {
  confidence: Confidence;
  /** The reading that is meant. */
  path: string;
  removal?: Removal;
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
export function movedByName({ mention: { written }, sameNamed, file }: MissingPath): string | undefined {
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
  // In a skill or command, a bare name is as often a kind of file as one file, and a folder is where it writes.
  const isVague = mayBeRoute(missing) || isBroadGlob(missing) ||
    ((!/\w\/\w/.test(written) || written.endsWith("/")) && !isRuleText(file.items[0]!)) ||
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

/** Equal in a rule and in its twins, which have no past of their own. */
function keyOfLine(missing: MissingPath): string {
  return `${missing.mention.written}\0${lineOf(missing)}`;
}

/** Whoever writes a line that names a path once it has been deleted tells of the past, in whatever words. A command is still run. */
function linesAfterLoss(context: Context, judged: readonly [MissingPath, Verdict][]): Set<string> {
  const sure = judged.filter(([{ mention }, { confidence, removal }]) =>
    confidence !== "low" && removal && mention.form === "span"
  );
  const texts = textsAt(
    context.place,
    sure.map(([{ file }, { removal }]) => ({ revision: `${removal!.commit}^`, path: file.source.realPath })),
  );
  return new Set(
    sure.filter(([missing], index) => texts[index]?.includes(lineOf(missing).trim()) === false).map(([missing]) =>
      keyOfLine(missing)
    ),
  );
}

/** A line may tell what a file would be for, and then name it again to say that there is none. */
function isDeniedLater({ file: { source: { text } }, mention: { written, end } }: MissingPath): boolean {
  const [, ...later] = text.slice(end, lineEndAt(text, end)).split(basename(written));
  return later.some((words) => FOREIGN_DENIAL.test(words.slice(0, 20)));
}

/** In characters. */
const BESIDE = 300;

/** Among paths that never were, one that did is there by chance: the list or drawing is an illustration. */
function isAmongInvented(
  own: readonly MissingPath[],
  { mention }: MissingPath,
  wasThere: (one: MissingPath) => boolean,
): boolean {
  const beside = own.filter((one) => Math.abs(one.mention.start - mention.start) < BESIDE);
  const real = countOf(beside.filter(wasThere), (one) => one.mention.written);
  return countOf(beside, (one) => one.mention.written) - real > Math.max(real, 2);
}

/** Those of the missing paths that may be stale. `removals` is absent without git. */
export function verdictsOn(
  context: Context,
  suspects: readonly MissingPath[],
  removals?: ReadonlyMap<string, Removal>,
): [MissingPath, Verdict][] {
  const judged = suspects.flatMap((missing): [MissingPath, Verdict][] => {
    const verdict = judge(context, missing, removals);
    return verdict ? [[missing, verdict]] : [];
  });
  const ofThePast = linesAfterLoss(context, judged);
  const byFile = groupBy(suspects, ({ file }) => file);
  const wasThere = ({ readings }: MissingPath): boolean => readings.some((path) => removals?.has(path));
  const isInDoubt = (missing: MissingPath): boolean =>
    isExampleOrPlan(missing.file) || ofThePast.has(keyOfLine(missing)) || isDeniedLater(missing) ||
    (wasThere(missing) && isAmongInvented(byFile.get(missing.file)!, missing, wasThere));
  return judged.map((
    [missing, verdict],
  ) => [missing, isInDoubt(missing) ? { ...verdict, confidence: "low" } : verdict]);
}
