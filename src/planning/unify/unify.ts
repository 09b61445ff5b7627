// `unify`: brings each rule and skill to every agent in use. `sync` runs the same steps once twins are recorded.

import { AGENTS } from "../../agents/registry.ts";
import type { Project } from "../../analysis/project/project.ts";
import { agentsInUse } from "../../analysis/settings/agents_in_use.ts";
import { NO_SETTINGS, SETTINGS_FILE, SETTINGS_VERSION } from "../../analysis/settings/settings.ts";
import { openDocument, writeDocument } from "../../formats/document.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Remark } from "../../model/remark.ts";
import { UserError } from "../../model/user_error.ts";
import { basename, dirname, isWithin } from "../../workspace/paths.ts";
import { DraftPlan } from "../draft_plan.ts";
import { editSettings } from "../fix/settings_file.ts";
import { type CarriedEdits, carryEdits, twinSetOf } from "../twins/carry.ts";
import { pathsOf, planTwinRecord, readTwins } from "../twins/record.ts";
import { ruleNameOf } from "../twins/rule_form.ts";
import type { Plan } from "../write/plan.ts";
import { Blocks } from "./blocks.ts";
import { chezmoiRemarks } from "./chezmoi.ts";
import { layoutFinder } from "./entry_layout.ts";
import { importedCodeLines } from "./imports.ts";
import { Job, type Move, type UnifyOptions } from "./job.ts";
import { raiseLateHeaders } from "./late_headers.ts";
import { passedLimits, raiseLimit } from "./limits.ts";
import { lossesOfPlan, teamRemarks } from "./losses.ts";
import { giveCommands, manualSkillSets } from "./manual_skills.ts";
import { moveSections } from "./move_sections.ts";
import { noteSelfMentions, repointReferences } from "./references.ts";
import { dropReplacedRules, skillForRule } from "./rule_skills.ts";
import { giveTwins, indexLinesOf, lacksForm, type RuleSet, ruleSetsOf } from "./scoped_rules.ts";
import { type Gathering, shareText } from "./shared_text.ts";
import { itemsAt, noteOwnTexts, type RuleFile, ruleFilesAt, type Site, sitesOf } from "./site.ts";
import { skillLinesOf } from "./skill_index.ts";
import { settleAgain, type SharedSkills, shareSkills, warnOfMissed } from "./skills.ts";
import { shareTools } from "./tools/share_tools.ts";

export interface UnifyPlan {
  plan: Plan;
  remarks: Remark[];
  moves: Move[];
  /** How many rules, passages or skills are left with two versions. */
  conflicts: number;
  /** The project as the plan leaves it. */
  after: Project;
}

/** Where `unify` left always-on rule files as twins for their size, only `unify` merges them. */
function keptRuleFiles({ options, recorded, draft: { original } }: Job, site: Site): boolean {
  if (!options.keepsLayout || recorded.size === 0) return false;
  const rules = original.adapters.flatMap((adapter) => itemsAt(original, adapter, site))
    .filter(({ kind, realPath }) => kind === "rule" && recorded.has(realPath));
  // An edit may have made one twin always on, and that rule does move.
  return [...groupBy(rules, ({ realPath }) => ruleNameOf(realPath)).values()].some((twins) =>
    new Set(twins.map(({ realPath }) => realPath)).size > 1 && twins.every(({ load }) => load === "always-on")
  );
}

function unifySite(job: Job, project: Project, site: Site, blocks: Blocks, layoutFor: Gathering["layoutFor"]): void {
  const files = ruleFilesAt(job, project, site), keepsFiles = blocks.keepsRuleFiles(site) || keptRuleFiles(job, site);
  const isMerged = ({ rule, isEntry }: RuleFile): boolean => rule.load === "always-on" && (isEntry || !keepsFiles);
  const sets = ruleSetsOf(job, files.filter((file) => !isMerged(file)), blocks.has(site, "rules"));
  const converted = new Map<RuleSet, string>();
  let shared: SharedSkills = { skills: [], missed: [] };
  if (!blocks.has(site, "skills")) {
    for (const set of sets.filter((set) => set.rule.load !== "path-scoped" && lacksForm(project, site, set))) {
      const skill = skillForRule(job, site, set);
      if (skill !== undefined) converted.set(set, skill);
    }
    shared = shareSkills(job, site);
    dropReplacedRules(job, site, converted);
    const wanted = new Set(shared.missed.map(({ name }) => name)),
      folders = shared.skills.map(({ folders }) => folders[0]!);
    sets.push(...manualSkillSets(job, site, folders.filter((folder) => wanted.has(basename(folder))), sets));
  }
  for (const adapter of blocks.has(site, "rules") ? [] : project.adapters) {
    giveTwins(job, site, adapter, sets);
    giveCommands(job, site, adapter, sets);
  }
  job.twins.push(...sets.map(({ paths }) => ({ kind: "rule", paths })));
  job.rescoped.push(...sets.flatMap(({ paths, isRescoped }) => isRescoped ? paths : []));

  if (!blocks.has(site, "text")) {
    const index = [
      ...importedCodeLines(job, project, site, files),
      ...indexLinesOf(job, project, site, files, sets),
      ...blocks.offerSkills(site, skillLinesOf(job.now, site, shared.skills, sets)),
    ];
    shareText({ job, project, site, files: files.filter(isMerged), index, layoutFor });
  }
  warnOfMissed(job, site, shared.missed);
}

/** New files can mark an agent that the team lacks, and a removed one can unmark one that it has. */
function keepAgents(job: Job): void {
  const { original, plan } = job.draft;
  if (original.settings.agents || job.options.user) return;
  const [before, after] = [original, job.now].map(({ place, walk }) =>
    agentsInUse(place, NO_SETTINGS, [], walk.nested).inProject
  );
  const [wasAtRoot, isAtRoot] = [original, job.now].map(({ place }) => agentsInUse(place, NO_SETTINGS).inProject);
  const meant = AGENTS.map(({ id }) => id).filter((id) => before!.has(id) || original.inProject.has(id));
  const isKept = (id: string): boolean =>
    after!.has(id) ? meant.includes(id) && (isAtRoot!.has(id) || !wasAtRoot!.has(id)) : !before!.has(id);
  if (AGENTS.every(({ id }) => isKept(id))) return;
  editSettings(plan, "keeps the agents in use as they are", (text) => {
    const opened = text.trim() === "" ? writeDocument({ version: SETTINGS_VERSION }, "jsonc") : text;
    return openDocument(opened, "jsonc", SETTINGS_FILE).with(["agents"], meant);
  });
}

function recordTwins(job: Job, root: string, recorded: CarriedEdits | undefined, kinds: string[]): void {
  const made = job.twins.filter(({ paths }) => paths.length > 1),
    family = (kind: string): string => kind.split("-")[0]!;
  const taken = new Set(made.flatMap(({ kind, paths }) => paths.map((path) => `${family(kind)} ${path}`)));
  const kept = (recorded?.inStep ?? []).filter((set) =>
    !pathsOf(set).some((path) => taken.has(`${family(set.kind)} ${path}`))
  );
  // Twins keep their order, so that the record does not change with the order in which they were found.
  const order = new Map(
    recorded?.inStep.flatMap((set) => pathsOf(set).map((path, index) => [`${set.kind} ${path}`, index])),
  );
  const sets = [...kept.map((set) => ({ kind: set.kind, paths: pathsOf(set) })), ...made].flatMap(({ kind, paths }) => {
    const place = (path: string): number => order.get(`${kind} ${path}`) ?? paths.length;
    return job.guarded(
      `The twins of ${job.show(paths[0]!)}`,
      () => twinSetOf(job.now, kind, paths.toSorted((a, b) => place(a) - place(b))),
    ) ?? [];
  });
  if (recorded || sets.length + kinds.length > 0 || job.draft.plan.changes.length > 0) {
    planTwinRecord(job.draft.plan, root, [...sets, ...recorded?.stuck ?? []], kinds);
  }
}

export function planUnify(project: Project, options: UnifyOptions): UnifyPlan {
  const { place } = project, root = options.user ? place.home : place.projectRoot;
  const recorded = readTwins(place, root), blocks = new Blocks(), appended = new Set<string>();
  let makesRoom = false;
  while (true) {
    const draft = new DraftPlan(project), carried = recorded && carryEdits(draft, recorded);
    // With a way to choose, twins in conflict are merged like any other two files.
    if (carried && options.decide) [carried.stuck, carried.remarks] = [[], []];
    const job = new Job(draft, options, carried?.stuck.flatMap(pathsOf) ?? [], appended);
    for (const set of carried?.inStep ?? []) pathsOf(set).forEach((path, index) => job.recorded.set(path, index));
    if (makesRoom) moveSections(job);
    const sites = project.adapters.length < 2 ? [] : sitesOf(draft.now, options.user ?? false);
    raiseLateHeaders(job, sites);
    const before = draft.now, layoutFor = layoutFinder(before, blocks.holdsText);
    const changed = sites.filter((site) => {
      const { revision } = draft.plan;
      unifySite(job, before, site, blocks, layoutFor);
      return draft.plan.revision !== revision;
    });
    repointReferences(job, sites);
    for (const site of job.replaced.size > 0 ? changed : []) settleAgain(job, site);

    const concerned = sites.filter(({ folder }) => changed.some((site) => isWithin(site.folder, folder)));
    const passed = options.raisesLimits && !options.user ? passedLimits(job, sites.map(({ start }) => start)) : [];
    const mayMove = options.movesSections && !options.user && !makesRoom;
    for (const limit of mayMove ? [] : passed) raiseLimit(job, limit);
    const losses = lossesOfPlan(job, before, concerned.map(({ start }) => start));
    if (mayMove && (passed.length > 0 || losses.some(({ budget }) => budget))) {
      makesRoom = true;
      continue;
    }
    const pushedOut = losses.flatMap(({ budget, change }) => budget?.onceTrusted ? dirname(change.path) : [])
      .filter((folder) => job.growth.has(folder) && !appended.has(folder));
    for (const folder of pushedOut) appended.add(folder);
    if (pushedOut.length > 0 || blocks.add(job, changed, losses)) continue;
    if (losses[0]) {
      throw new UserError(`no plan was found in which no agent loses text: ${losses[0].words}. Nothing was changed`);
    }

    const kinds = shareTools(job, root, carried);
    noteSelfMentions(job);
    noteOwnTexts(job);
    keepAgents(job);
    recordTwins(job, root, carried, kinds);
    const team = options.user
      ? chezmoiRemarks(draft.plan)
      : teamRemarks(job, changed.slice(0, 3).map(({ start }) => start));
    const remarks = [...carried?.remarks ?? [], ...blocks.remarks(job), ...job.remarks, ...team];
    return {
      plan: draft.plan,
      after: draft.now,
      remarks,
      moves: job.moves,
      conflicts: job.conflicts + (carried?.stuck.length ?? 0),
    };
  }
}
