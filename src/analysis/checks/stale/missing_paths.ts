// Which of the paths that a text names are nowhere in the project, and what is known of each.

import { isRuleText } from "../../../model/item.ts";
import { basename, dirname, extname, isWithin, join, normalize } from "../../../workspace/paths.ts";
import type { Context } from "../check.ts";
import { comesLater } from "../shared/checkout.ts";
import { oncePer } from "../shared/once.ts";
import { isPublished, projectFiles, type SentFile } from "../shared/sent_files.ts";
import { proseIn } from "../shared/surroundings.ts";
import { readingsOf } from "../shared/written_paths.ts";
import { type Intent, intentOf } from "./intent.ts";
import { needsHistory, type PathMention, pathMentionsIn } from "./path_mentions.ts";
import { looseName, pathsNamed } from "./project_names.ts";

export interface MissingPath {
  file: SentFile;
  mention: PathMention;
  intent: Intent;
  /** What it may mean, from each likely folder. */
  readings: string[];
  /** The only file that has its name, if there is one. */
  sameNamed?: string;
}

/** How many of a file's paths with a folder in them lead somewhere, and those that do not. */
export interface PathSurvey {
  file: SentFile;
  found: number;
  /** How many of those exist just as written, outside the agents' own folders. */
  exact: number;
  missing: MissingPath[];
}

/** Bounds the work on one file. */
const MAX_MISSING = 300;
const MAY_HOLD_CODE = /[`@/]|~~~|\n {4}/;

function readingsFor(context: Context, { source, items }: SentFile, { written, folders, form }: PathMention): string[] {
  const paths = [...form === "drawn" ? [] : [written], ...folders.map((folder) => join(folder, written))];
  const scopes = items.flatMap(({ base }) => base ?? []).map((base) => join(base, paths[0]!));
  return [...new Set([...paths.flatMap((path) => readingsOf(context, source, path)), ...scopes])];
}

/** Whether a path is what was written, from some folder and perhaps with a source file's extension. */
function endsLike(path: string, written: string): boolean {
  const tail = `/${normalize(written).replace(/^(?:\.\.\/)+/, "")}`;
  const bare = path.slice(0, path.length - extname(path).length);
  return path.endsWith(tail) || bare.endsWith(tail) ||
    (/\.[cm]?tsx?$/.test(path) && bare.endsWith(tail.replace(/\.[cm]?jsx?$/, "")));
}

/** Whether the project is not expected to have it: it is built, ignored, made from a template or in another checkout. */
function isExpectedAbsent(context: Context, readings: readonly string[], namesakes: readonly string[]): boolean {
  const { workspace, projectRoot } = context.place;
  const inside = readings.filter((path) => isWithin(projectRoot, path));
  return inside.length === 0 || namesakes.some((path) => /\.(?:example|sample|template|dist|in)$/.test(path)) ||
    inside.some((path) => comesLater(context, path) || workspace.stat(path).type !== "missing");
}

export const surveyPaths: (context: Context) => PathSurvey[] = oncePer((context) => {
  const { workspace } = context.place, proseOf = proseIn(context);
  const unresolved = projectFiles(context).filter(({ source, items }) =>
    MAY_HOLD_CODE.test(source.text) && !isPublished(context, items[0]!, source)
  ).map((file) => {
    const mentions = pathMentionsIn(proseOf(file.source.text))
      .map((mention) => ({ mention, readings: readingsFor(context, file, mention) }));
    const open = mentions.filter(({ readings }) => !readings.some((path) => workspace.exists(path))).slice(
      0,
      MAX_MISSING,
    );
    return { file, mentions, open };
  });
  const names = unresolved.flatMap(({ open }) => open.map(({ mention }) => normalize(mention.written)));
  const named = pathsNamed(context, new Set(names.flatMap((name) => [looseName(name), basename(name).toLowerCase()])));

  return unresolved.map(({ file, mentions, open }): PathSurvey => {
    const nowhere = new Set<PathMention>();
    const missing = open.flatMap(({ mention, readings }): MissingPath[] => {
      const name = basename(normalize(mention.written));
      const longer = named.get(name.toLowerCase()) ?? [], alike = named.get(looseName(name)) ?? [];
      // A drawing says which folder an entry is in, unless it stands at the top.
      const tails = mention.form === "drawn"
        ? mention.folders.map((folder) => join(folder, mention.written))
        : [mention.written];
      if ([...alike, ...longer].some((path) => tails.some((tail) => endsLike(path, tail)))) return [];
      nowhere.add(mention);
      if (isExpectedAbsent(context, readings, longer)) return [];
      const prose = proseOf(file.source.text), said = intentOf(prose.around(mention));
      const intent = said === "present" && prose.isCaption(mention) ? "output" : said;
      const same = alike.filter((path) => basename(path).toLowerCase() === name.toLowerCase());
      return [{ file, mention, intent, readings, sameNamed: same.length === 1 ? same[0] : undefined }];
    });
    const found = mentions.map(({ mention }) => mention).filter((one) =>
      !nowhere.has(one) && /\w\/\w/.test(one.written)
    );
    const inexact = new Set(open.map(({ mention }) => mention));
    const exact = found.filter((one) =>
      !inexact.has(one) && !/^\.\w|^\.\.\/|^(?:references?|scripts|assets)\/.*\.md$/.test(one.written)
    );
    const count = (some: PathMention[]): number => new Set(some.map(({ written }) => written)).size;
    return { file, found: count(found), exact: count(exact), missing };
  });
});

/** Whether a text seems written for any project, or for another: it is a published skill, or few of its paths fit. */
export function isAboutOtherProjects(context: Context, file: SentFile): boolean {
  if (isPublished(context, file.items[0]!, file.source)) return true;
  const { found = 0, missing = [] } = surveysByFile(context).get(file) ?? {};
  // A rule is written for its project, unless not even the folders of its paths are there.
  const counts = ({ readings }: MissingPath): boolean =>
    !isRuleText(file.items[0]!) || !readings.some((path) => context.place.workspace.isFolder(dirname(path)));
  const lost = new Set(
    missing.filter((one) => !needsHistory(one.mention) && counts(one)).map(({ mention }) => mention.written).filter((
      path,
    ) => /\w\/\w/.test(path)),
  );
  return lost.size > 3 && lost.size > found;
}

/** Skills, commands and subagents are often taken from a collection. One that names the project's own files is not. */
export function namesOwnFiles(context: Context, file: SentFile): boolean {
  return (surveysByFile(context).get(file)?.exact ?? 0) >= 2;
}

const surveysByFile = oncePer((context: Context) => new Map(surveyPaths(context).map((one) => [one.file, one])));
