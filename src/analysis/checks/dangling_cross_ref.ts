import { htmlComments, outside } from "../../formats/markdown_inline.ts";
import { groupBy } from "../../model/group_by.ts";
import { isRuleText } from "../../model/item.ts";
import { positionAt } from "../../model/segment.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { hasLongHistory, removalsOf } from "../../workspace/git/history.ts";
import { basename, dirname, stem } from "../../workspace/paths.ts";
import type { Document } from "../compare/document.ts";
import { isEntryFileName, type Reference, referencesIn, refersTo } from "../compare/references.ts";
import type { Start } from "../project/project.ts";
import type { Check, Context, Observation } from "./check.ts";
import { bundledFiles, bundledRules } from "./shared/bundled_rules.ts";
import { comesLater } from "./shared/checkout.ts";
import { isDeadLink, isExample, meantFromAbove } from "./shared/dead_link.ts";
import { pointerTarget } from "./shared/pointer.ts";
import { isBoundFor } from "./shared/section_drift.ts";
import { isHandbook, isInGeneratedIndex, isPublished, isStandingRule } from "./shared/sent_files.ts";
import { byChange, countOf, inThisFile, MANY } from "./shared/many.ts";
import { proseIn } from "./shared/surroundings.ts";
import { LEAVING_LINKS, outermostLost, tieOfMistake, tieOfRemoval, tieOfSection, tiesOfLoss } from "./shared/ties.ts";
import { type Vantage, vantagesOf } from "./shared/vantage.ts";
import { isPlaceholder, readingsOf } from "./shared/written_paths.ts";
import { EXAMPLE_HEADING, MAY_BE_ABSENT } from "./stale/intent.ts";
import { looseName, pathsNamed } from "./stale/project_names.ts";

const STILL_TO_COME = /\b(?:coming soon|planned|tbd|to be (?:written|added|created)|not yet (?:written|created))\b/i;

/** A text with so many links that never led anywhere was pasted from a web site or another project. */
const PASTED = 10;

interface Found extends Observation {
  /** For a link to nothing: what it may mean, and whether it stands in a rule that is sent unasked and is no handbook. */
  dead?: { readings: string[]; isStanding: boolean };
}

type Problem = Omit<Found, "agents" | "path">;

/** A reference, with the real file at its path if there is one. */
type Located = Reference & { file?: string };

function referencesOutsideComments(document: Document): Reference[] {
  const references = referencesIn(document).map((each) => ({ ...each, start: each.offset }));
  if (references.length === 0) return [];
  return outside(references.sort((a, b) => a.start - b.start), htmlComments(document.source.text));
}

/** Judges references, and builds each index only once a reference needs it. */
class ReferenceJudge {
  readonly #context: Context;
  /** By the passages that are sent, which agents that get a whole file share. */
  readonly #located = new Map<string, Map<Document["passages"], Located[]>>();
  readonly #rulesByStem = new Map<Start, Map<string, Document[]>>();
  #fileNames?: Set<string>;

  constructor(context: Context) {
    this.#context = context;
  }

  observe(vantage: Vantage, document: Document): Found[] {
    const { source, item } = document;
    if (!/\]\(|\.mdc?`/.test(source.text) || pointerTarget(this.#context.place.workspace, document)) return [];
    const reported = new Set<string>();
    return this.#referencesOf(document).flatMap((reference) => {
      if (reported.has(reference.written) || isInGeneratedIndex(source.text, reference.offset)) return [];
      const rules = this.#rulesMeant(vantage.start, document, reference);
      const problem = rules.length > 0
        ? this.#unshared(vantage, document, reference, rules)
        : this.#nowhere(document, reference);
      if (!problem) return [];
      reported.add(reference.written);
      const position = positionAt(source, { start: reference.offset, end: reference.end });
      const place = { path: source.path, ...position, subject: reference.written };
      return [{ agents: [vantage.agent], restsOn: [item], ...place, ...problem }];
    });
  }

  #referencesOf(document: Document): Located[] {
    const { source, passages } = document, { workspace } = this.#context.place;
    if (!this.#located.has(source.path)) this.#located.set(source.path, new Map());
    const known = this.#located.get(source.path)!;
    if (!known.has(passages)) {
      const locate = (reference: Reference): Located => {
        const path = readingsOf(this.#context, source, reference.written).find((path) => workspace.exists(path));
        return { ...reference, file: path && workspace.realPath(path) };
      };
      known.set(passages, referencesOutsideComments(document).map(locate));
    }
    return known.get(passages)!;
  }

  #namesakes(start: Start, written: string): Document[] {
    if (!this.#rulesByStem.has(start)) {
      const rules = start.comparison.sides.flatMap((side) => side.rules);
      this.#rulesByStem.set(start, groupBy(rules, ({ source }) => stem(source.path)));
    }
    return this.#rulesByStem.get(start)!.get(stem(written)) ?? [];
  }

  /** The rule that a reference means, once for each agent that gets it. A document that is merely imported is none. */
  #rulesMeant(start: Start, from: Document, reference: Located): Document[] {
    const { file, written } = reference;
    const found = file === undefined
      ? this.#namesakes(start, written).filter((rule) => refersTo(reference, from, rule, start.comparison.root))
      : start.comparison.sides.flatMap((side) => side.documentAt(file) ?? []);
    return found.filter(({ item, via }) => isRuleText(item) && (via.length === 0 || file === undefined));
  }

  #unshared(vantage: Vantage, from: Document, reference: Located, rules: Document[]): Problem | undefined {
    const { agent, side, start, gets } = vantage, { inProject, show } = this.#context;
    const rule = rules.find(({ item }) => inProject.has(item.agent)) ?? rules[0]!;
    const target = rule.source.path;
    // A file that the agent passes over, or a differing copy of its own, is another check's finding.
    if (side.passedOverAt(rule.source.realPath) || rules.some(({ source }) => gets(source.path, from.item))) {
      return undefined;
    }
    if (this.#namesakes(start, target).some(({ item }) => item.agent === agent)) return undefined;
    // A generator may have put the rule's text into the agent's own file.
    if (rule.passages.length > 0 && rule.passages.every((passage) => isBoundFor(side, passage))) return undefined;
    const indexed = side.indexedRules(start.comparison.root);
    if (indexed.size > 0 && rule.passages.every(({ key }) => indexed.has(key))) return undefined;
    if (bundledFiles(side).some(({ source }) => source.realPath === rule.source.realPath)) return undefined;
    const isLinked = from.source.path !== from.source.realPath || start.comparison.sides.some((other) => {
      const source = other.documentAt(from.source.realPath)?.source;
      return source !== undefined && source.path !== source.realPath;
    });
    // A working link or path asks the agent to open the file, which it can. So does a name whose folder is given.
    const isPointer = reference.file === undefined
      ? from.source.text.includes(show(dirname(target)))
      : reference.form === "link" || reference.written.includes("/");
    // So does a link to one of the project's own documents, which some agent's settings happen to name.
    const isDocument = !/(?:^|\/)\./.test(show(target));
    // A skill's bare names are mostly those of its own documents, or of files that it makes.
    const isMinor = isLinked || isPointer || basename(from.source.path) === SKILL_FILE ||
      isExample(from.source, reference) ||
      isDocument ||
      isEntryFileName(target) || side.isObscured("rule") ||
      (rule.item.scope === "project" && !inProject.has(rule.item.agent));
    return {
      severity: isMinor ? "fyi" : undefined,
      message: `This refers to ${reference.written}, but the rule ${show(target)} is loaded only by other agents.`,
      help: "Give the rule to every agent that reads this file, or declare it as not shared in rulescope.json.",
      restsOn: [from.item, rule.item],
      target,
    };
  }

  #nowhere({ source, item }: Document, reference: Located): Problem | undefined {
    const { written, file, form } = reference;
    if (file !== undefined) return undefined;
    if (form === "link") {
      if (!isDeadLink(this.#context, source, reference)) return undefined;
      // Outside the project a link may mean a file of any project.
      const prose = proseIn(this.#context)(source.text), range = { ...reference, start: reference.offset };
      const { after, headings } = prose.around(range);
      const isMinor = item.scope !== "project" || isExample(source, reference) ||
        prose.isInTemplate(reference.offset) || STILL_TO_COME.test(after) || MAY_BE_ABSENT.test(after) ||
        headings.some((heading) => EXAMPLE_HEADING.test(heading)) ||
        // Installers leave out the files of a skill whose names start with an underscore.
        isPublished(this.#context, item, source) ||
        (item.kind === "skill" && basename(written).startsWith("_"));
      // The reading that is meant is one of which most exists.
      const lacking = (path: string): number => path.length - outermostLost(this.#context, path).length;
      const readings = readingsOf(this.#context, source, written), least = Math.min(...readings.map(lacking));
      const meant = meantFromAbove(this.#context, written);
      return {
        severity: isMinor ? "fyi" : undefined,
        message: `The link to ${reference.isFromRoot ? written.slice(1) : written} leads to no file.${
          meant ? ` From the project root, it is ${this.#context.show(meant)}.` : ""
        }`,
        help: "Correct the path or remove the link.",
        habit: LEAVING_LINKS,
        ties: readings.filter((path) => lacking(path) === least).flatMap((path) => [
          ...tiesOfLoss(this.#context, path),
          tieOfSection(this.#context, source, range, dirname(path)),
          // Rules of one kit link to each other, and only some were taken.
          ...dirname(path) === dirname(source.path) && item.kind === "rule" ? [tieOfMistake(`kit ${source.path}`)] : [],
          ...meant ? [tieOfMistake("link from above")] : [],
        ]),
        dead: { readings, isStanding: isStandingRule(item) && !isHandbook(item, source) },
      };
    }
    // Names in capitals, such as PLAN.md, are conventions and not rules.
    if (!isRuleText(item) || !/^[a-z][^/]*$/.test(written) || isPlaceholder(written)) return undefined;
    if (this.#isFileName(written) || isEntryFileName(written)) return undefined;
    if (readingsOf(this.#context, source, written).some((path) => comesLater(this.#context, path))) return undefined;
    return {
      severity: "fyi",
      message: `No file named ${written} was found.`,
      help: "If this means a rule that was renamed or removed, update the name.",
    };
  }

  #isFileName(name: string): boolean {
    if (!this.#fileNames) {
      this.#fileNames = new Set(this.#context.items.map(({ path }) => basename(path)));
      for (const { entries } of this.#context.walk.folders) {
        for (const entry of entries) if (entry.name.includes(".md")) this.#fileNames.add(entry.name);
      }
    }
    return this.#fileNames.has(name);
  }
}

/** Sharing a folder of rules settles every reference to them. A file that names many only says what others have. */
function byFolderOfRule({ show }: Context, observations: readonly Observation[]): Observation[] {
  return [...groupBy(observations, ({ path, target }) => `${path}\0${dirname(target!)}`).values()].flatMap((alike) => {
    const folder = dirname(alike[0]!.target!), isList = countOf(alike, ({ target }) => target) >= MANY;
    const message = (count: number): string =>
      `${count} references name rules in ${show(folder)}/ that only other agents load.`;
    return alike.map((one): Observation =>
      isList || one.severity === "fyi"
        ? { ...one, severity: "fyi" }
        : { ...one, cause: { key: `unshared ${folder}`, message } }
    );
  });
}

/** A link to what the project has never had, anywhere, is to a planned file, or came with text that was written elsewhere. */
function weighedByHistory(context: Context, found: readonly Found[]): Observation[] {
  const dead = found.filter(({ dead, severity }) => dead && severity !== "fyi");
  const readings = [...new Set(dead.flatMap(({ dead }) => dead!.readings))];
  const removals = removalsOf(context.place, readings);
  const named = pathsNamed(context, new Set(removals ? readings.map(looseName) : []));
  const isKnown = (path: string): boolean =>
    !removals || removals.has(path) || named.get(looseName(path))?.length === 1;
  const unknown = groupBy(dead.filter(({ dead }) => !dead!.readings.some(isKnown)), ({ path }) => path);
  const isPastKnown = unknown.size > 0 && hasLongHistory(context.place);
  const foreign = new Set(
    [...unknown.values()].filter((own) =>
      isPastKnown || !own.some(({ dead }) => dead!.isStanding) || countOf(own, ({ subject }) => subject) >= PASTED
    ).flat(),
  );
  return found.map((one) => {
    const { dead, ...observation } = one;
    if (foreign.has(one)) return { ...observation, severity: "fyi" };
    const removal = dead?.readings.map((path) => removals?.get(path)).find(Boolean);
    return removal ? { ...observation, ties: [...one.ties!, tieOfRemoval(removal)] } : observation;
  });
}

function run(context: Context): Observation[] {
  const judge = new ReferenceJudge(context);
  const found = vantagesOf(context).flatMap((vantage) =>
    [...vantage.side.rules, ...vantage.side.skills, ...bundledRules(vantage.start, vantage.side)].filter(({ item }) =>
      vantage.owns(item)
    )
      .flatMap((document) => judge.observe(vantage, document))
  );
  const observations = weighedByHistory(context, found);
  return [
    ...byFolderOfRule(context, observations.filter(({ target }) => target !== undefined)),
    ...byChange(
      observations.filter(({ target }) => target === undefined),
      // Skills that were taken from one collection all link to the file that stood beside them there.
      ({ ties = [], subject }) => [...ties, subject!],
      (count, alike) => `${count} references${inThisFile(alike)} lead to no file.`,
    ),
  ];
}

const TESTING = "Write a test for each bug that you mend.\n";

export const danglingCrossRef: Check = {
  id: "dangling_cross_ref",
  severity: "warning",
  summary: "A rule refers to a rule that only other agents get, or holds a Markdown link to nothing.",
  explanation: "The agent is told to follow text that it does not have. A reference is a Markdown link, or a code " +
    "span that names a rule file. It is FYI when declared intentional, when the referring file is shared by links, " +
    "when the target is an entry file or an ordinary document, when a link or a code span gives a path that the agent can open, " +
    "for an example or what is optional or still to come, for a link in a published skill, a workflow tool's file or a file outside the project, " +
    "for a link to what git never had in eight commits or more, or in pasted documents, very long rules or in text that loads only when it is picked, for a bare name in a skill or in a list of another agent's rules, and for a bare " +
    "name that is found nowhere. URLs, web routes, placeholders, git-ignored files and the documents bundled with " +
    "a skill are passed over, unless such a document is another agent's rule.",
  remedy: "Share the rule, correct or remove the reference, or declare the rule as not shared in `rulescope.json`.",
  before: { "AGENTS.md": "Follow `testing.md`.\n", "CLAUDE.md": "@AGENTS.md\n", ".claude/rules/testing.md": TESTING },
  after: { "AGENTS.md": TESTING, "CLAUDE.md": "@AGENTS.md\n" },
  isAboutText: true,
  judgesPlace: true,
  run,
};
