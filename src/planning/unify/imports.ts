// Makes a file's text fit to stand in a shared file: an import that only some agents expand cannot stay one.

import type { Adapter } from "../../agents/shared/adapter.ts";
import { Locations } from "../../agents/shared/locations.ts";
import { looksLikeImport } from "../../analysis/checks/shared/import_fault.ts";
import type { Project } from "../../analysis/project/project.ts";
import { codeRanges, outside } from "../../formats/markdown_inline.ts";
import { EVERY_FILE, type IndexLine } from "../../formats/rule_index.ts";
import { compareBytes, splice } from "../../formats/text.ts";
import { groupBy } from "../../model/group_by.ts";
import type { ImportRef } from "../../model/item.ts";
import type { Range } from "../../model/segment.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { dirname, relative } from "../../workspace/paths.ts";
import { isProjectPath } from "../../workspace/place.ts";
import { movedText, withQuietMentions } from "../twins/moved_links.ts";
import { isIgnored } from "../write/left_alone.ts";
import type { Job } from "./job.ts";
import { isSiteOwn, type RuleFile, type Site } from "./site.ts";

export interface Adjusted {
  text: string;
  /** Markdown that it imported, whose text must now come along. */
  brought: string[];
}

export interface ImportContext {
  site: Site;
  /** The folder of the file in which the text will stand. */
  folder: string;
  /** Whether the agents get a file's text anyway. */
  arrives(path: string): boolean;
}

interface Mention extends Range {
  target: string;
  /** Whether an agent expands it today. */
  isImport: boolean;
}

const MENTION = /(?<=^|[\s(*[])@([\w.~][\w./-]{0,300}\w)/g;

function expandsImports({ traits }: Adapter): boolean {
  return traits?.entryFiles?.some(({ imports }) => imports) ?? false;
}

function isFollowed({ outcome }: ImportRef): boolean {
  return ["expanded", "repeat", "needs-approval"].includes(outcome);
}

/** An import of a file that git ignores. A package's name, such as `@acme/ui`, is none, wherever it would lead. */
function isForSomeTeammates({ place }: Project, ref: ImportRef): boolean {
  return ref.outcome === "missing" && looksLikeImport(ref, ref.spec) && isIgnored(place, ref.target);
}

/** The imports of source code in a file whose agent would not expand them in an entry file, as they are written. */
export function importsToKeep({ adapters }: Project, { path, text, items }: RuleFile): string[] {
  const refs = items.filter(({ agent }) => !expandsImports(adapters.find(({ id }) => id === agent)!))
    .flatMap(({ imports }) => imports)
    .filter((ref) => ref.from.realPath === path && isFollowed(ref) && !isMarkdown(ref.target));
  return [...new Set(refs.map(({ start, end }) => text.slice(start, end)))];
}

/** An index line for each file of source code that a rule imports, since not every agent would expand the import. */
export function importedCodeLines(job: Job, project: Project, site: Site, files: readonly RuleFile[]): IndexLine[] {
  const { workspace } = project.place, allExpand = project.adapters.every(expandsImports);
  // An agent may list what a file imports as items of their own.
  const byFile = groupBy(
    project.adapters.flatMap((adapter) => project.surface(adapter, site.start).items).filter(({ imports }) =>
      imports.length > 0
    ),
    ({ via, path }) => workspace.realPath(via[0] ?? path),
  );
  const lines = files.flatMap(({ path, rule: { load, globs = [] } }) => {
    if (load === "always-on" ? allExpand : load !== "path-scoped") return [];
    return (byFile.get(path) ?? []).flatMap(({ imports }) => imports).filter(isFollowed).map(({ target }) =>
      workspace.realPath(target)
    )
      .filter((path) =>
        !isMarkdown(path) && isSiteOwn(project, site, path) && !files.some((file) => file.path === path)
      )
      .map((path) => ({
        globs: load === "always-on" ? [EVERY_FILE] : globs,
        file: site.scope === "user" ? job.show(path) : relative(site.folder, path),
      }));
  });
  return Array.from(
    groupBy(lines, ({ file }) => file),
    ([file, alike]) => ({ file, globs: [...new Set(alike.flatMap(({ globs }) => globs))] }),
  ).sort((a, b) => compareBytes(a.file, b.file));
}

/** What any agent tries to import from a file. */
function importsFrom(project: Project, site: Site, path: string): ImportRef[] {
  return project.adapters.flatMap((adapter) => project.surface(adapter, site.start).items)
    .flatMap(({ imports }) => imports).filter(({ from }) => from.realPath === path);
}

function mentionsIn(
  project: Project,
  { site }: ImportContext,
  { path, text }: Pick<RuleFile, "path" | "text">,
  tried: readonly ImportRef[],
): Mention[] {
  const { workspace } = project.place, at = new Locations(project.place);
  if (tried.length === 0 && !text.includes("@")) return [];
  const imports = tried.filter((ref) => isFollowed(ref) || isForSomeTeammates(project, ref))
    .map(({ start, end, target }) => ({ start, end, target, isImport: true }));
  const plain = Array.from(text.matchAll(MENTION)).flatMap(({ index: start, 0: { length }, 1: written }) => {
    const target = [dirname(path), site.folder].map((base) => at.pathFrom(written!, base)).find((one) =>
      workspace.isFile(one)
    );
    return target === undefined ? [] : [{ start, end: start + length, target, isImport: false }];
  });
  const all = [...imports, ...outside(plain, codeRanges(text))].sort((a, b) => a.start - b.start);
  return all.filter((mention, index) => index === 0 || mention.start >= all[index - 1]!.end)
    .map((mention) => ({ ...mention, target: workspace.realPath(mention.target) }));
}

export function adjustImports(
  job: Job,
  project: Project,
  file: Pick<RuleFile, "path" | "text" | "isEntry">,
  context: ImportContext,
): Adjusted {
  const { site, folder, arrives } = context, brought: string[] = [];
  const [someExpand, allExpand] = [project.adapters.some(expandsImports), project.adapters.every(expandsImports)];
  const tried = /@|\[\[/.test(file.text) ? importsFrom(project, site, file.path) : [];
  const text = mentionsIn(project, context, file, tried).reduceRight((text, { start, end, target, isImport }) => {
    const isOwn = isSiteOwn(project, site, target);
    if (!(isOwn ? isImport || someExpand : isImport && isProjectPath(project.place, target))) return text;
    const path = site.scope === "user" ? job.show(target) : relative(folder, target);
    const isMeant = isImport || (file.isEntry && isMarkdown(target));
    // What stays an import must lead to the same file, even to one that git ignores and only some teammates have.
    if (!isOwn || (isMeant && !arrives(target) && (isMarkdown(target) ? allExpand : someExpand))) {
      return dirname(file.path) === folder
        ? text
        : splice(text, start, end, `@${/^\.[^./]/.test(path) ? "./" : ""}${path}`);
    }
    if (isMeant && !arrives(target) && isMarkdown(target)) brought.unshift(target);
    const isInCode = text[start - 1] === "`";
    return splice(text, start, end, isInCode ? path : `\`${path}\``);
  }, file.text);
  // A mention of a file that is gone would become an import that fails.
  const quiet = someExpand && !file.isEntry && tried.length === 0 ? withQuietMentions(text) : text;
  return {
    text: job.adjusted(file.text, movedText(project.place, quiet, dirname(file.path), folder)),
    brought,
  };
}
