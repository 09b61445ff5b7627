// Gathers a folder's always-on text into one file, and gives each agent that file or a twin of it.

import { onceEach } from "../../analysis/checks/shared/once.ts";
import { isOverwritten } from "../../analysis/compare/generated.ts";
import type { Project } from "../../analysis/project/project.ts";
import { findAnyHeader } from "../../formats/front_matter.ts";
import { findRuleIndex, type IndexLine, withRuleIndex } from "../../formats/rule_index.ts";
import { splice } from "../../formats/text.ts";
import { groupBy } from "../../model/group_by.ts";
import { type ImportRef, isLive } from "../../model/item.ts";
import { UserError } from "../../model/user_error.ts";
import { basename, child, dirname, join, relative } from "../../workspace/paths.ts";
import { describeProblem, failed, type Workspace } from "../../workspace/workspace.ts";
import { listOwnFiles, settingCandidates } from "../sync/automatic/candidates.ts";
import { type OwnSection, splitOwnSections, withOwnSections } from "../twins/entry_form.ts";
import { isEditable, removeWithFolders, twinText, writeTwin } from "../twins/form.ts";
import { movedText } from "../twins/moved_links.ts";
import type { Plan } from "../write/plan.ts";
import { Arrivals } from "./arrivals.ts";
import { type EntryLayout, hubOf, layoutFinder, mayDiffer, shimText } from "./entry_layout.ts";
import { warnOfHidingTwins } from "./hiding_twins.ts";
import { importsToKeep } from "./imports.ts";
import type { Job, Move } from "./job.ts";
import { ownRuleFiles, sectionsFor, sectionsToMove } from "./own_sections.ts";
import { isMisdirected, isSiteOwn, isWaived, type RuleFile, type Site } from "./site.ts";
import { TextMerge } from "./text_merge.ts";

/** The job, and the project as it stood before any site was changed. */
export interface Gathering {
  job: Job;
  project: Project;
  site: Site;
  /** The always-on files. */
  files: readonly RuleFile[];
  index: readonly IndexLine[];
  layoutFor: ReturnType<typeof layoutFinder>;
}

/** What is to stand in a file. With no text it goes. */
interface Rewrite {
  path: string;
  text?: string;
  why: string;
}

const RELATIVE_LINK = /\]\((?![a-z]+:|[/#])/;

function importsHub({ items, path }: RuleFile, hub: string, workspace: Workspace): boolean {
  return path !== hub &&
    items.some(({ imports }) =>
      imports.some(({ from, target }) => from.realPath === path && workspace.realPath(target) === hub)
    );
}

/** Its own title names the file that the text came from. */
function retitled(text: string, from: string, to: string): string {
  const title = new RegExp(`^(\\s*# +)${basename(from).replaceAll(".", "\\.")}(?=\\s)`);
  return text.replace(title, `$1${basename(to)}`);
}

class Gatherer {
  readonly #at: Gathering;
  readonly #hub: string;
  readonly #shims: RuleFile[];
  readonly #layout: EntryLayout;
  /** Whether each entry file keeps the sections for its agent, which makes it differ from its twins. */
  readonly #isApart: boolean;
  /** Whether a twin in another folder keeps its links as they are, so that an agent drops it as a repeat. */
  readonly #isVerbatim: boolean;
  readonly #arrivals: Arrivals;
  readonly #rewrites: Rewrite[] = [];
  readonly #merged: string[] = [];
  /** The imported files whose text joins the shared text. */
  readonly #brought = new Set<string>();
  /** Sections for one agent that need another home. */
  readonly #homeless: OwnSection[] = [];

  constructor(at: Gathering, hub: string) {
    const { project, site, files, layoutFor } = at;
    this.#at = at;
    this.#hub = hub;
    this.#shims = files.filter((file) => file.isEntry && importsHub(file, hub, project.place.workspace));
    const held = files.filter((file) => file.isEntry && !this.#shims.includes(file));
    const question = {
      site,
      held: held.map(({ path }) => path),
      hasLinks: files.some(({ text }) => RELATIVE_LINK.test(text)),
      // Few start below a subfolder, but many below the root.
      unreached: site.folder === project.place.projectRoot ? [] : project.adapters.map(({ id }) => id)
        .filter((id) => !files.some(({ items }) => items.some((item) => item.agent === id && isLive(item)))),
    };
    const adjusted = layoutFor(hub, question);
    // An import must lead from its own file, but a link that leads from the folder above is still understood.
    const mayKeepLinks = question.hasLinks && adjusted.twice.length > 0 &&
      !files.some(({ items }) => items.some(({ imports }) => imports.some(({ outcome }) => outcome === "expanded")));
    const verbatim = mayKeepLinks ? layoutFor(hub, { ...question, hasLinks: false }) : adjusted;
    this.#isVerbatim = verbatim.twice.length < adjusted.twice.length;
    this.#layout = this.#isVerbatim ? verbatim : adjusted;
    const sections = held.flatMap(({ text }) => splitOwnSections(text).own);
    const isInAll = ({ text }: OwnSection): boolean =>
      held.length > 1 && held.every((file) => file.text.includes(text));
    this.#isApart = !this.#isVerbatim && !sections.every(isInAll) && mayDiffer(project, this.#layout, question);
    this.#arrivals = new Arrivals(at, hub, [...this.#layout.twins, ...files.map(({ path }) => path)]);
  }

  #isCopy({ path }: RuleFile): boolean {
    return path === this.#hub || this.#layout.twins.includes(path);
  }

  #joinsHub(file: RuleFile, section: Pick<OwnSection, "agents">): boolean {
    return !this.#isCopy(file) && isMisdirected(this.#at.project, file.items, section);
  }

  #spentImports({ items, path }: RuleFile): ImportRef[] {
    const { workspace } = this.#at.project.place;
    return items.flatMap(({ imports }) => imports)
      .filter(({ from, target }) => from.realPath === path && this.#brought.has(workspace.realPath(target)));
  }

  /** What a section imported is now in the shared text, and would be sent twice. */
  #ownSections(file: RuleFile): OwnSection[] {
    const spent = [...groupBy(this.#spentImports(file), ({ start }) => start).values()].map(([ref]) => ref!);
    const text = spent.sort((a, b) => b.start - a.start)
      .reduce((text, { start, end, spec }) => splice(text, start, end, `\`${spec}\``), file.text);
    return splitOwnSections(this.#at.job.adjusted(file.text, text)).own;
  }

  /** A shim keeps its import, and any file keeps the sections for its agent and the imports that work only there. */
  #remainderOf(file: RuleFile): string | undefined {
    const { project } = this.#at, own = this.#ownSections(file).filter((one) => !this.#joinsHub(file, one));
    if (!this.#shims.includes(file)) {
      const imports = importsToKeep(project, file).map((written) => `${written}\n`).join("");
      if (own.length === 0 && imports === "") return undefined;
      const bodyStart = findAnyHeader(file.text)?.bodyStart ?? 0;
      // Without the title, a section's own heading could be taken for one.
      const title = /^\s*# .*\n/.exec(file.text.slice(bodyStart))?.[0] ?? "";
      const keepsTitle = own.length > 0 && !own.some(({ text }) => text.startsWith(title.trim()));
      return withOwnSections(file.text.slice(0, bodyStart) + (keepsTitle ? title : "") + imports, own);
    }
    const { hasRules } = this.#arrivals.prepare(file, false, (section) => this.#joinsHub(file, section));
    if (!hasRules && this.#spentImports(file).length === 0) return file.text;
    const imports = file.items.flatMap(({ imports }) => imports).filter(({ target }) =>
      project.place.workspace.realPath(target) === this.#hub
    );
    return withOwnSections(`${file.text.slice(imports[0]!.start, imports[0]!.end)}\n`, own);
  }

  #merge(): TextMerge {
    const { job, project, files } = this.#at, { twins } = this.#layout, hub = this.#hub;
    const keepsOwn = (file: RuleFile): boolean => {
      if (!this.#isCopy(file) || this.#isApart) return false;
      const moved = sectionsToMove(this.#at, file.text, files.find(({ path }) => path === hub)?.text ?? "");
      this.#homeless.push(...moved);
      return moved.length === 0;
    };
    const queue = files.toSorted((a, b) =>
      Number(b.path === hub) - Number(a.path === hub) || Number(b.isEntry) - Number(a.isEntry)
    )
      .map((file) => ({
        file: file as RuleFile | undefined,
        ...this.#arrivals.prepare(file, keepsOwn(file), (section) => this.#joinsHub(file, section)),
      }));

    // The first entry file with rules sets the order. A lone rule file needs no heading above its own.
    const first = queue.find((one) => one.file!.isEntry && one.hasRules) ??
      queue.find(({ file }) => file!.path === hub) ??
      (queue.length === 1 ? queue[0] : undefined);
    const opening = first?.mergeable ?? { path: hub, text: `# ${basename(hub)}\n` }, isMoved = opening.path !== hub;
    const merge = new TextMerge(
      job,
      isMoved ? { ...opening, text: retitled(opening.text, opening.path, hub), dropsHeader: true } : opening,
      dirname(hub),
    );

    const take = (one: typeof queue[number], mayWait: boolean): boolean => {
      const { file, mergeable: { path }, brought } = one;
      const isIn = one === first ||
        merge.add(one.mergeable, {
          isWholeSet: file?.isEntry ?? false,
          mayVary: twins.includes(path),
          appends: job.appended.has(dirname(hub)),
          mayWait,
        });
      if (!isIn) return false;
      if (path !== hub && one.hasRules) this.#merged.push(path);
      for (const imported of brought) this.#brought.add(imported);
      if (file && !this.#isCopy(file)) this.#vacate(file);
      for (const imported of brought) {
        const text = twinText(project, imported)!;
        queue.push({ file: undefined, ...this.#arrivals.prepare({ path: imported, text, isEntry: false }, true) });
        job.remark(
          "note",
          `${job.show(imported)} was imported, which not every agent does. Its text is now in ${
            job.show(hub)
          }, and later edits to it reach no agent.`,
        );
      }
      return true;
    };

    // A file with another version of a passage waits: a later file may hold both versions, as two rules.
    for (let waiting = 0; queue.length > 0;) {
      const one = queue.shift()!, mayWait = waiting <= queue.length;
      if (take(one, mayWait)) waiting = 0;
      else if (mayWait) queue.push(one), waiting++;
    }
    return merge;
  }

  #vacate(file: RuleFile): void {
    const { job, project: { place: { workspace } } } = this.#at, text = this.#remainderOf(file);
    const why = this.#merged.includes(file.path)
      ? `its rules are now in ${job.show(this.#hub)}`
      : "says nothing that the agents do not get anyway";
    if (this.#layout.shims.includes(file.path)) {
      const shim = withOwnSections(shimText(file.path, this.#hub), this.#ownSections(file));
      return void this.#rewrites.push({ path: file.path, text: shim, why });
    }
    if (text !== undefined) return void this.#rewrites.push({ path: file.path, text, why });
    // A file that agents reach only through links may serve some other purpose, so only the links go.
    const found = file.items.map(({ path }) => child(workspace.realPath(dirname(path)), basename(path)));
    for (const path of new Set(found)) this.#rewrites.push({ path, why });
  }

  plan(): void {
    const { job, project, site, index } = this.#at,
      { hub, twins, shims, bySetting, offSetting, twice } = this.#layout;
    const merge = this.#merge(), name = job.show(hub);
    if (this.#merged.length + index.length === 0 && this.#at.files.every(({ isEntry }) => !isEntry)) {
      // Its rule files say nothing that is not sent from elsewhere, so the folder needs no entry file.
      return void job.attempt(job.show(site.folder), (plan) => this.#rewrites.forEach((one) => this.#write(plan, one)));
    }
    const entries = this.#at.files.filter((file) => this.#isCopy(file));
    const textOf = onceEach((path: string): string => {
      const own = this.#isApart ? sectionsFor(this.#at, path, entries) : [];
      const shared = withRuleIndex(merge.text(path), index), held = twinText(project, path);
      const moved = this.#isVerbatim ? shared : movedText(project.place, shared, dirname(hub), dirname(path));
      const text = withOwnSections(job.adjusted(shared, moved), own);
      // A file that already says just this keeps its own order and spacing.
      const isSame = held !== undefined && this.#isApart &&
        splitOwnSections(held).shared.trim() === splitOwnSections(text).shared.trim() &&
        own.every((section) => held.includes(section.text));
      return isSame ? held : text;
    });
    const linked = job.options.method === "symlink" && !this.#isApart
      ? twins.filter((path) => !merge.varies(path) && dirname(path) === dirname(hub))
      : [];
    const copies = twins.filter((path) => !linked.includes(path));
    const homeless = this.#homeless.filter((own) =>
      !this.#rewrites.some(({ text }) => text?.includes(own.text.trim()))
    );
    const rewrites: Rewrite[] = [
      { path: hub, text: textOf(hub), why: "holds the rules of every agent" },
      ...copies.map((path) => ({ path, text: textOf(path), why: `a twin of ${name}` })),
      ...shims.filter((path) => !this.#at.files.some((file) => file.path === path))
        .map((path) => ({ path, text: shimText(path, hub), why: `imports ${name}` })),
      ...ownRuleFiles(this.#at, job.draft.plan, homeless),
      ...this.#rewrites,
    ];

    const revision = job.draft.plan.revision;
    const isDone = job.attempt(`The always-on text of ${job.show(site.folder)}`, (plan) => {
      for (const rewrite of rewrites) this.#write(plan, rewrite);
      for (const path of linked) plan.linkTo(path, hub, `stands for ${name}`);
      if (site.folder === project.place.projectRoot) {
        bySetting.forEach((adapter) => settingCandidates(plan, adapter, hub)[0]?.apply(plan));
        const names = [hub, ...twins].map((path) => relative(site.folder, path));
        offSetting.forEach((adapter) => listOwnFiles(plan, adapter, names));
      }
    });
    if (!isDone) return;
    job.growth.set(site.folder, textOf(hub).length - (twinText(project, hub)?.length ?? 0));
    const changed = new Set(job.draft.plan.changesSince(revision).map(({ path }) => path));
    for (const adapter of site.folder === project.place.projectRoot && changed.has(hub) ? twice : []) {
      job.remark(
        "warning",
        `${adapter.name} will get the text of ${name} twice: it also reads a twin that another agent needs.`,
      );
    }
    for (const adapter of site.folder === project.place.projectRoot ? [] : bySetting) {
      if (!adapter.startsAtRoot) continue;
      job.remark(
        "manual",
        `${adapter.name} reads nothing in a subfolder, so it does not get ${name}. Move those rules to the root, or waive the file in rulescope.json.`,
      );
    }
    warnOfHidingTwins(job, site, twins);
    for (const { path, text } of this.#rewrites) if (text === undefined) job.replaced.set(path, hub);
    const moved = changed.has(hub)
      ? this.#merged
      : this.#merged.filter((path) => changed.has(path) && !twins.includes(path));
    job.moves.push(
      ...moved.map((from): Move => ({ type: "merged", from, to: hub })),
      ...twins.filter((path) => changed.has(path)).map((to): Move => ({ type: "copied", from: hub, to })),
    );
    const listed = new Set(findRuleIndex(twinText(project, hub) ?? "")?.lines.map(({ file }) => file));
    for (const { file } of site.scope === "project" ? index.filter(({ file }) => !listed.has(file)) : []) {
      job.moves.push({ type: "indexed", from: join(site.folder, file), to: hub });
    }
    const ownText = (path: string): string => splitOwnSections(textOf(path)).own.map(({ text }) => text).join("");
    const areApart = this.#isApart && copies.some((path) => ownText(path) !== ownText(hub));
    const isVerbatim = this.#isVerbatim &&
      copies.some((path) => movedText(project.place, textOf(hub), dirname(hub), dirname(path)) !== textOf(hub));
    job.twins.push({
      kind: areApart ? "entry-apart" : isVerbatim ? "entry-verbatim" : "entry",
      paths: [hub, ...copies.filter((path) => !merge.varies(path))],
    });
  }

  #write(plan: Plan, { path, text, why }: Rewrite): void {
    const { project, job } = this.#at,
      held = project.place.workspace.isFile(path) ? twinText(project, path) : undefined;
    if (held !== undefined && held === text) return;
    if (held !== undefined && isOverwritten(held)) {
      throw new UserError(
        `${
          job.show(path)
        } says that it is generated, so its generator would undo the change. Put the rules in its source, or remove the banner`,
      );
    }
    const obstacle = plan.obstacleToMove(this.#hub, path) ??
      this.#merged.map((from) => plan.obstacleToMove(from, path)).find(Boolean);
    if (obstacle) throw new UserError(obstacle);
    if (text === undefined) removeWithFolders(plan, path, why);
    else writeTwin(plan, project, path, text, why);
  }
}

export function shareText(at: Gathering): void {
  const { job, project, site, files, index } = at, hub = hubOf(project, site, files);
  if (hub === undefined) return;
  if (index.length === 0 && files.every(({ text }) => project.passages.of(text).length === 0)) return;
  if ([hub, ...files.map(({ path }) => path)].some((path) => job.isFrozen(path))) return;
  const held = project.place.workspace.read(hub),
    isFree = failed(held) ? held.problem === "missing" : held.text.trim() === "";
  if (isFree || files.some(({ path }) => path === hub)) return new Gatherer(at, hub).plan();
  // No agent in use reads it yet, or it is not the team's to change.
  const isUsable = !failed(held) && isEditable(held) && isSiteOwn(project, site, hub) && !isWaived(project, [hub]);
  if (!isUsable) {
    const why = failed(held) ? describeProblem(held.problem) : "is ignored, waived or not UTF-8 text";
    const next = failed(held) && held.problem === "broken" ? " Mend it, or run rulescope fix, which removes it." : "";
    return job.remark(
      "manual",
      `${job.show(hub)} ${why}, so the always-on rules beside it stay where they are.${next}`,
    );
  }
  const rule = { load: "always-on" as const, body: held.text };
  new Gatherer({ ...at, files: [{ path: hub, text: held.text, items: [], isEntry: true, rule }, ...files] }, hub)
    .plan();
}
