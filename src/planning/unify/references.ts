// Repoints what names a file or a folder whose text has moved.

import { bundledMarkdown } from "../../analysis/compare/bundle.ts";
import { isOverwritten } from "../../analysis/compare/generated.ts";
import { folderSpokenFor } from "../../analysis/compare/reach.ts";
import type { Project } from "../../analysis/project/project.ts";
import { scanBlocks } from "../../formats/markdown_blocks.ts";
import { findRuleIndex } from "../../formats/rule_index.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { ancestry, basename, child, dirname, join, relative } from "../../workspace/paths.ts";
import { failed } from "../../workspace/workspace.ts";
import { textAt } from "../sync/automatic/skills_found.ts";
import { isEditable, linesIn, writeTwin } from "../twins/form.ts";
import { withMatches, withPaths, type WrittenPath } from "../twins/moved_links.ts";
import type { Job } from "./job.ts";
import { AGENTS_MD, isSiteOwn, itemsAt, type Site } from "./site.ts";

const MAX_LISTED = 10;
const MENTION = /(?<=^|[\s(*])@[\w.][\w./-]{0,300}\w/g;
/** A file in an agent's folder, named in plain words. */
const PLAIN_PATH = /(?<=^|[\s*]|[^\]]\()\.\w[\w./-]{0,300}\/[\w.-]+\.mdc?\b/g;
/** Names with commas between them, each plain or in a code span of its own. */
const NAME = "(?:`[\\w./*-]{1,200}`|[\\w./*-]{0,200}[\\w*/](?!`))";
const NAME_LIST = new RegExp(`(?<![\\w./\`-])${NAME}(?:(?:, |、)${NAME})+`, "g");

/** The files that agents take text from, skills' other Markdown included. */
function agentFiles(project: Project, sites: readonly Site[]): Set<string> {
  const { workspace } = project.place;
  return new Set(
    sites.flatMap((site) =>
      project.adapters.flatMap((adapter) => itemsAt(project, adapter, site)).filter(({ line, text }) =>
        line === undefined && text.length > 0
      )
        .flatMap(({ kind, realPath }) => {
          const folder = dirname(realPath), bundled = kind === "skill" ? bundledMarkdown(workspace, folder) : [];
          return [realPath, ...bundled.map((name) => workspace.realPath(join(folder, name)))];
        }).filter((path) => isSiteOwn(project, site, path))
    ),
  );
}

/** From a skill, a link to another leads to the copy in the same skills folder, so that all copies read alike. */
function copyBeside({ now }: Job, path: string, target: string): string {
  const [own, theirs] = [path, target].map((one) =>
    ancestry(one, now.place.projectRoot).find((at) => basename(at) === "skills")
  );
  const copy = own && theirs ? join(own, relative(theirs, target)) : target;
  return now.place.workspace.isFile(copy) ? copy : target;
}

/** The text with its links, code spans, mentions and plain paths leading to where the text now is. */
function repointed(job: Job, path: string, text: string, targets: ReadonlyMap<string, string>): string {
  // Twins stay alike only if a bare name means the same file in each.
  const beside = job.twins.filter(({ paths }) => paths.includes(path)).flatMap(({ paths }) => paths.map(dirname));
  const { projectRoot, home } = job.now.place, folder = dirname(path), own = folderSpokenFor(projectRoot, path);
  const change = ({ written, form }: Pick<WrittenPath, "written" | "form">): string | undefined => {
    const [, prefix = "", name = ""] = /^(mdc:\/?|\/|~\/)?(.*?)\/?$/.exec(written)!;
    // As in `movedText`, a path that climbs starts at the file.
    const isFromFile = form === "link" || name.startsWith("../");
    const bases = prefix === "~/"
      ? [home]
      : prefix
      ? [projectRoot, folder]
      : isFromFile
      ? [folder, own, projectRoot]
      : [own, projectRoot, folder, ...beside];
    const base = bases.find((base) =>
      targets.has(join(base, name)) || job.now.place.workspace.exists(join(base, name))
    );
    const moved = base === undefined ? undefined : targets.get(join(base, name));
    if (moved === undefined) return undefined;
    const target = isFromFile && !prefix ? copyBeside(job, path, moved) : moved;
    return prefix ? prefix + relative(bases[0]!, target) : relative(isFromFile ? folder : own, target);
  };
  // In a list of files, one that is gone is struck out where its new home is this file, or is named already.
  const here = job.twins.find(({ paths }) => paths.includes(path))?.paths ?? [path];
  const shortened = withMatches(text, NAME_LIST, (list) => {
    const comma = list.includes("、") ? "、" : ", ", items = list.split(comma);
    const names = items.map((item) => item.replaceAll("`", ""));
    const moved = names.map((written) => /[./]/.test(written) ? change({ written, form: "span" }) : undefined);
    const kept = items.filter((_, at) => {
      const to = moved[at];
      return to === undefined || !(here.includes(join(own, to)) || names.includes(to) || moved.indexOf(to) < at);
    });
    return kept.length === items.length ? undefined : (kept.length > 0 ? kept : items.slice(0, 1)).join(comma);
  }, (text) => scanBlocks(text).filter(({ type }) => type === "fence"));
  // As an import, the new file would be sent a second time.
  const withMentions = withMatches(shortened, MENTION, (mention) => {
    const changed = change({ written: mention.slice(1), form: "span" });
    return changed === undefined ? undefined : `\`${changed}\``;
  });
  const withPlain = withMatches(withMentions, PLAIN_PATH, (written) => change({ written, form: "span" }));
  return withPaths(withPlain, change);
}

export function repointReferences(job: Job, sites: readonly Site[]): void {
  if (job.replaced.size === 0) return;
  const { now } = job, { workspace, projectRoot } = now.place, targets = new Map(job.replaced);
  for (const [path, target] of job.replaced) {
    for (const folder of ancestry(dirname(path), projectRoot)) {
      if (!workspace.exists(folder) && !targets.has(folder)) targets.set(folder, target);
    }
  }
  const names = [...new Set([...targets.keys()].map(basename))], files = agentFiles(now, sites);
  const edited = (path: string): [string, string] | undefined => {
    const file = workspace.read(path);
    if (failed(file) || !isEditable(file) || !names.some((name) => file.text.includes(name))) return undefined;
    // The index lists globs as their rule has them, even one that names a file which is gone.
    const { start, end } = findRuleIndex(file.text) ?? { start: 0, end: 0 };
    const text = [file.text.slice(0, start), file.text.slice(end)].map((part) => repointed(job, path, part, targets))
      .join(file.text.slice(start, end));
    return text === file.text ? undefined : [file.text, text];
  };

  const whys = new Map(job.draft.plan.changes.map(({ path, why }) => [path, why]));
  for (const path of files) {
    const [before, after] = edited(path) ?? [];
    if (before === undefined || isOverwritten(before)) continue;
    const why = whys.get(path) ?? "names files whose text has moved";
    job.attempt(job.show(path), (plan) => writeTwin(plan, now, path, job.adjusted(before, after!), why));
  }

  // Other documents are not rulescope's to edit.
  const others = job.options.user
    ? []
    : job.draft.original.walk.folders.filter(({ prefix }) => prefix.split("/").length <= 3)
      .flatMap(({ prefix, entries }) =>
        entries.filter(({ name, type }) => type === "file" && isMarkdown(name)).map(({ name }) =>
          join(projectRoot, prefix, name)
        )
      )
      .filter((path) => !files.has(path) && edited(path));
  if (others.length > 0) {
    job.remark("note", "These other files name one whose text has moved:", others.slice(0, MAX_LISTED).map(job.show));
  }
}

/** A sentence that sent its reader to AGENTS.md and says more than that has moved there with the rest. */
export function noteSelfMentions(job: Job): void {
  const places = [...job.growth.keys()].map((folder) => child(folder, AGENTS_MD)).flatMap((path) => {
    const [before, after] = [job.draft.original, job.now].map(({ place }) => linesIn(textAt(place.workspace, path)));
    const had = new Set(before), names = (line: string): boolean => /^(?!#).*(?<![\w/])AGENTS\.md/.test(line);
    return after!.flatMap((line, at) => names(line) && !had.has(line) ? `${job.show(path)}:${at + 1}` : []);
  });
  if (places.length === 0) return;
  job.remark(
    "note",
    "These lines name the file that they now stand in, and may need other words:",
    places.slice(0, MAX_LISTED),
  );
}
