// Which entry files a folder needs so that each agent gets one shared text, once. It is found by trying.

import { AGENTS } from "../../agents/registry.ts";
import type { Adapter } from "../../agents/shared/adapter.ts";
import { Locations } from "../../agents/shared/locations.ts";
import type { Project } from "../../analysis/project/project.ts";
import { lineEndOf } from "../../formats/text.ts";
import { segmentText } from "../../model/segment.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { type PlannedChange, textChange } from "../../workspace/overlay.ts";
import { basename, child, dirname, join, relative } from "../../workspace/paths.ts";
import { failed, isBlankFile, type Workspace } from "../../workspace/workspace.ts";
import { AGENTS_MD, folderFor, isSiteOwn, type RuleFile, type Site } from "./site.ts";

export interface EntryLayout {
  /** The file that holds the shared text, and those that repeat it. */
  hub: string;
  twins: string[];
  /** The files that import it in place of a twin, which another agent would read as well. */
  shims: string[];
  /** The agents that get it only through a setting. */
  bySetting: Adapter[];
  /** The agents that get a twin in the place of their setting. */
  offSetting: Adapter[];
  /** The agents that read two of the files, and drop neither. */
  twice: Adapter[];
}

export interface LayoutQuestion {
  site: Site;
  /** The entry files that hold text of their own, which may be rewritten or removed. */
  held: readonly string[];
  /** A relative link makes copies in two folders differ, and then no agent drops one of them as a repeat. */
  hasLinks: boolean;
  /** The agents that get none of the folder's text today. An import that awaits approval costs them nothing. */
  unreached: readonly string[];
  /** Set when some folder gets no twins, so that an agent may have its rules by a setting alone. */
  keepsSettings?: boolean;
}

const MARK = "The shared rules.", SUBFOLDER = "any-subfolder";

export function entryPathsOf(project: Project, { scope, folder }: Site, adapter: Adapter): string[] {
  const names = adapter.traits?.entryFiles?.map(({ name }) => name) ?? [];
  if (scope === "project") return names.map((name) => join(folder, name));
  const configDir = adapter.configDir(new Locations(project.place)).path;
  const rules = folderFor(project, { scope, folder, start: {} }, adapter, adapter.dialect.rules);
  return [
    ...[AGENTS_MD, ...names.map(basename)].map((name) => child(configDir, name)),
    ...rules ? [child(rules, `personal${adapter.dialect.rules!.extension}`)] : [],
  ];
}

/** The real file that holds the shared text, or will. The home has no AGENTS.md, so its largest entry file serves. */
export function hubOf({ place }: Project, site: Site, files: readonly RuleFile[]): string | undefined {
  if (site.scope === "project") return place.workspace.realPath(child(site.folder, AGENTS_MD));
  return files.filter(({ isEntry }) => isEntry).sort((a, b) => b.text.length - a.text.length)[0]?.path;
}

/** A file keeps its line ends, and a new one gets those of the text. An agent may take two kinds for two texts. */
function lineEndFor(workspace: Workspace, path: string, files: readonly string[]): string {
  const texts = [path, ...files].map((one) => workspace.read(one)).map((file) => failed(file) ? "" : file.text);
  return lineEndOf(texts.find((text) => text !== "") ?? "");
}

export function shimText(path: string, hub: string): string {
  return `@${relative(dirname(path), hub)}\n`;
}

/** How often each agent is sent the shared text, for a teammate who has a personal file too. */
function timesSentWith(
  project: Project,
  { site, held, hasLinks }: LayoutQuestion,
  files: readonly string[],
  { differ = false, below = false, shims = [] as readonly string[] } = {},
): number[] {
  const { workspace } = project.place;
  const write = (path: string, text: string): PlannedChange =>
    textChange(workspace.realPath(path), text.replaceAll("\n", lineEndFor(workspace, path, files)));
  const personal = site.scope === "user" ? [] : project.adapters.flatMap(({ personalFile }) => personalFile ?? []);
  const after = project.with([
    ...held.filter((path) => !files.includes(path)).map((path): PlannedChange => ({ path, after: { type: "absent" } })),
    ...files.map((path) =>
      write(
        path,
        shims.includes(path)
          ? shimText(path, files[0]!)
          // With a second line, so that line ends count for an agent that trims the text.
          : `${MARK}\nFor ${differ ? path : hasLinks ? dirname(path) : "all"}.\n`,
      )
    ),
    ...personal.map((name) => write(join(site.folder, name), "Mine.\n")),
    ...below ? [write(join(site.folder, SUBFOLDER, "file"), "")] : [],
  ]);
  const start = below ? { cwd: child(site.folder, SUBFOLDER) } : site.start;
  return after.adapters.map((adapter) =>
    after.surface(adapter, start).items.filter(({ load }) => load === "always-on")
      .flatMap(({ text }) => text).filter((segment) => segmentText(segment).includes(MARK)).length
  );
}

export function entryLayoutFor(project: Project, hub: string, question: LayoutQuestion): EntryLayout {
  const { site, held } = question, { adapters, place: { workspace } } = project;
  const repeats = (counts: readonly number[]): number => counts.reduce((sum, count) => sum + Math.max(count - 1, 0), 0);
  const owned = adapters.flatMap((adapter) => entryPathsOf(project, site, adapter));
  const linkedTo = owned.filter((path) => workspace.isLink(path)).map((path) => workspace.realPath(path));
  // A file stays if a link leads to it, or if it is there for an agent that this run is not about.
  const mustStay = (path: string): boolean =>
    linkedTo.includes(path) ||
    site.scope === "project" && !owned.includes(path) &&
      AGENTS.some(({ id, markers }) =>
        !adapters.some((adapter) => adapter.id === id) && markers.includes(relative(site.folder, path))
      );
  const files = [hub, ...held.filter((path) => path !== hub && mustStay(path))];
  let counts = timesSentWith(project, question, files);

  const freePaths = (adapter: Adapter): string[] =>
    entryPathsOf(project, site, adapter).filter((path) => workspace.stat(path).type !== "broken")
      .map((path) => workspace.realPath(path))
      .filter((path) => held.includes(path) || workspace.stat(path).type === "missing" || isBlankFile(workspace, path))
      .filter((path) => site.scope === "user" || isSiteOwn(project, site, path))
      .sort((a, b) => Number(held.includes(b)) - Number(held.includes(a)));
  const bySetting: Adapter[] = [];
  adapters.forEach((adapter, index) => {
    if (counts[index]! > 0) return;
    const [best] = freePaths(adapter).map((path) => ({
      path,
      counts: timesSentWith(project, question, [...files, path]),
    }))
      .filter(({ counts }) => counts[index]! > 0).sort((a, b) => repeats(a.counts) - repeats(b.counts));
    if (best) files.push(best.path), counts = best.counts;
    else bySetting.push(adapter);
  });

  // A setting that names the hub may go unread from a subfolder. The agent's own file is found from anywhere.
  const offSetting = adapters.filter((adapter, index) => {
    const setting = adapter.traits?.entrySetting;
    if (!setting || question.keepsSettings || site.folder !== project.place.projectRoot) return false;
    if (!workspace.isFile(join(site.folder, setting.file))) return false;
    const arrives = (files: readonly string[]): boolean =>
      timesSentWith(project, question, files, { below: true })[index]! > 0;
    const own = arrives(files) ? undefined : freePaths(adapter).find((path) => arrives([...files, path]));
    if (own) files.push(own), counts = timesSentWith(project, question, files);
    return own !== undefined;
  });

  // Other tools read such a file too, so one that is there stays where it costs nothing.
  for (const path of held.filter((path) => !files.includes(path) && owned.includes(path) && isMarkdown(path))) {
    if (repeats(timesSentWith(project, question, [...files, path])) <= repeats(counts)) files.push(path);
  }
  const shims: string[] = [];
  for (const path of site.scope === "project" && repeats(counts) > 0 ? files.slice(1) : []) {
    const sent = (below: boolean, more: string[]): number[] =>
      timesSentWith(project, question, files, { below, shims: [...shims, ...more] });
    const reached = (counts: readonly number[]): number => counts.filter(Boolean).length, tried = sent(false, [path]);
    const fromBelow = (more: string[]): number =>
      reached(sent(true, more).filter((_, index) => !question.unreached.includes(adapters[index]!.id)));
    const isBetter = repeats(tried) < repeats(counts) && reached(tried) === reached(counts) &&
      fromBelow([path]) === fromBelow([]);
    if (isBetter && !mustStay(path)) shims.push(path), counts = tried;
  }
  return {
    hub,
    twins: files.slice(1).filter((path) => !shims.includes(path)),
    shims,
    bySetting,
    offSetting,
    twice: adapters.filter((_, index) => counts[index]! > 1),
  };
}

/** Whether the twins can differ from each other without some agent being sent more for it. */
export function mayDiffer(project: Project, { hub, twins, shims }: EntryLayout, question: LayoutQuestion): boolean {
  const [alike, apart] = [false, true].map((differ) =>
    timesSentWith(project, question, [hub, ...twins, ...shims], { differ, shims }).join()
  );
  return alike === apart;
}

/** Packages of one repository tend to have the same files, and then they have the same layout. */
export function layoutFinder(
  project: Project,
  keepsSettings: boolean,
): (hub: string, question: LayoutQuestion) => EntryLayout {
  const known = new Map<string, { folder: string; layout: EntryLayout }>(), { workspace, projectRoot } = project.place;
  return (hub, question) => {
    const { site: { folder }, held, hasLinks } = question;
    const present = project.adapters.flatMap((adapter) => entryPathsOf(project, question.site, adapter))
      .map((path) => workspace.exists(path) && relative(folder, workspace.realPath(path)));
    const key = JSON.stringify([
      folder === projectRoot,
      [hub, ...held].map((path) => relative(folder, path)),
      present,
      [hub, ...held].map((path) => lineEndFor(workspace, path, [])),
      hasLinks,
      question.unreached,
    ]);
    if (!known.has(key)) {
      known.set(key, { folder, layout: entryLayoutFor(project, hub, { ...question, keepsSettings }) });
    }
    const { folder: from, layout } = known.get(key)!;
    const here = (path: string): string => join(folder, relative(from, path));
    return { ...layout, hub, twins: layout.twins.map(here), shims: layout.shims.map(here) };
  };
}
