import { maskSecrets } from "../../formats/secrets.ts";
import { groupBy } from "../../model/group_by.ts";
import { isRuleText, type Item } from "../../model/item.ts";
import { lineAt, positionAt } from "../../model/segment.ts";
import { isMarkdown } from "../../workspace/deny_list.ts";
import { isProjectPath } from "../../workspace/place.ts";
import type { Check, Context, Observation } from "./check.ts";
import { type Claim, CLAIM_WORD, claimsIn, disagree, PACKAGE_MANAGERS } from "./conflicts/claims.ts";
import { allows, factsAbout } from "./conflicts/project_facts.ts";
import { holdsDotfiles } from "./shared/dotfiles.ts";
import { byChange, inThisFile } from "./shared/many.ts";
import { bodyOf, isStandingRule, projectFiles, type SentFile, sentFiles } from "./shared/sent_files.ts";
import { surestOfEachSubject } from "./shared/surest.ts";
import { type Prose, proseIn } from "./shared/surroundings.ts";
import { intentOf } from "./stale/intent.ts";
import { isAboutOtherProjects } from "./stale/missing_paths.ts";
import { callsIn } from "./stale/snippets.ts";

interface Statement extends Claim {
  file: SentFile;
}

const MAX_QUOTE = 120;
/** Bounds the pairs that are tried on one topic. */
const MAX_RIVALS = 50;
const MANAGER = PACKAGE_MANAGERS.JavaScript!.join("|");
/** Installing with another manager leaves a second lock file. Running a script does no such harm. */
const INSTALLS = new RegExp(`^(${MANAGER}) (?:install|ci|i)(?: --[\\w-]+)*$`);
const MANAGER_NAME = new RegExp(`\\b(?:${MANAGER})\\b`, "g");
/** As in "it fails on `npm install`". An order has a verb such as "run", a label, or nothing before it. */
const NAMED_IN_PASSING = /\b(?!(?:run|running|with|use|using|via|then|and|first|always|do)\b)[a-z]+ `*$/i;

function quoted({ file, start, end }: Statement): string {
  const words = maskSecrets(file.source.text.slice(start, end)).replace(/\s+/g, " ").replace(/^(?:[-*+>|]|\d+\.) /, "");
  return `"${words.length > MAX_QUOTE ? `${words.slice(0, MAX_QUOTE)}...` : words}"`;
}

function installCommands(prose: Prose): Claim[] {
  return callsIn(prose).flatMap(({ words, snippet, folder, earlierFolder }): Claim[] => {
    const value = INSTALLS.exec(words.join(" "))?.[1];
    if (!value || words.includes("--global") || folder || earlierFolder) return [];
    const around = prose.around(snippet);
    // Words that name another manager set the two against each other, in whatever language.
    if (`${around.before} ${around.after}`.match(MANAGER_NAME)?.some((name) => name !== value)) return [];
    if (["absent", "example"].includes(intentOf(around)) || (!snippet.block && NAMED_IN_PASSING.test(around.before))) {
      return [];
    }
    return [{
      kind: "package manager",
      topic: "JavaScript",
      value,
      scope: "command",
      start: snippet.start,
      end: snippet.end,
    }];
  });
}

function statementsOf(context: Context, file: SentFile): Statement[] {
  const { source: { text, path }, items } = file;
  if (!CLAIM_WORD.test(text) || (!isMarkdown(path) && !items.some((item) => item.path === path))) return [];
  const prose = proseIn(context)(text), commands = text.includes("`") ? installCommands(prose) : [];
  // A text that shows the command for several managers chooses none.
  const isChoice = commands.every(({ value }) => value === commands[0]!.value);
  return [...claimsIn(prose), ...isChoice ? commands : []].map((claim) => ({ ...claim, file }));
}

function found(
  { file: { source, agents }, ...claim }: Statement,
): Pick<Observation, "agents" | "path" | "line" | "range" | "subject"> {
  return {
    agents,
    path: source.path,
    ...positionAt(source, claim),
    subject: `${claim.kind} ${claim.topic.replace("\0", ", ")}`,
  };
}

/** The folder that an item gives rules for, from the project root. Empty for the root and for the home. */
function folderOf(context: Context, item: Item): string {
  const path = item.via[0] ?? item.path;
  return isProjectPath(context.place, path) ? context.show(path).replace(/(?:^|\/)(?:\..*|[^/]*)$/, "") : "";
}

function againstProject(context: Context, statement: Statement): Observation[] {
  const { kind, value, scope, file } = statement, facts = factsAbout(context, statement);
  if (facts.length === 0 || facts.some((fact) => allows(fact, value))) return [];
  const isNarrow = file.items.every((item) => item.load === "path-scoped" || folderOf(context, item) !== "");
  const isRule = isRuleText(file.items[0]!);
  if (kind === "indentation" && (isNarrow || scope !== "")) return [];
  if (!isRule && isAboutOtherProjects(context, file)) return [];
  return [{
    ...found(statement),
    // One package may be kept apart from the others on purpose, and rules among dotfiles are for every project.
    confidence: !file.items.some(isStandingRule) || statement.isAside || holdsDotfiles(context) ||
        (isNarrow && kind === "package manager")
      ? "low"
      : scope === "command"
      ? "medium"
      : "high",
    message: `This says ${quoted(statement)}, but ${context.show(facts[0]!.file)} ${facts[0]!.words}.`,
    help: "Correct the rule, or the project's file if the rule is right.",
  }];
}

/** The rules that one change to the project has outdated are one finding, and so are all old versions. */
function byFact(observations: readonly Observation[]): Observation[] {
  return byChange(
    observations,
    ({ subject }) => [subject!.startsWith("version ") ? "versions" : subject!],
    (count, alike) =>
      alike.every(({ subject }) => subject!.startsWith("version "))
        ? `${count} versions${inThisFile(alike)} are not those that the project asks for.`
        : `${count} rules say something other than the project's own files.`,
  );
}

/** Equal for the items that one agent gets together and for the same files. A narrower rule is an exception. */
function reachOf(context: Context, item: Item): string | undefined {
  if (!isStandingRule(item)) return undefined;
  return [item.agent, folderOf(context, item), ...item.commonGlobs ?? item.globs ?? []].join("\0");
}

function betweenRules(context: Context, a: Statement, b: Statement): Observation[] {
  if (a.scope !== b.scope || !disagree(a.value, b.value)) return [];
  // Two parts of a project can use two tools. And where its files settle it, the wrong rule has a finding already.
  const facts = factsAbout(context, a);
  if (facts.length > 0 && a.kind !== "indentation") return [];
  const reaches = new Set(a.file.items.map((item) => reachOf(context, item)));
  const readers = b.file.items.filter((item) =>
    reachOf(context, item) !== undefined && reaches.has(reachOf(context, item))
  );
  if (readers.length === 0) return [];
  const [ours, theirs] = [a, b].map(({ file }) => isProjectPath(context.place, file.source.realPath));
  const [here, there] = ours && !theirs ? [a, b] : [b, a];
  const place = `${context.show(there.file.source.path)}:${lineAt(there.file.source, there.start)}`;
  return [{
    ...found(here),
    agents: [...new Set(readers.map(({ agent }) => agent))],
    confidence: a.isAside || b.isAside ||
        (a.kind === "version" && bodyOf(a.file.source.text) === bodyOf(b.file.source.text) &&
          ![a, b].every((one) => /\b(?:use|require)/i.test(quoted(one))))
      ? "low"
      : "medium",
    // A project may mean to overrule a personal habit.
    severity: ours === theirs ? undefined : "fyi",
    message: `This says ${quoted(here)}, but ${place} says ${quoted(there)}, and the agent gets both.`,
    help: "Keep the rule that is right, or say where each one holds.",
    target: there.file.source.path,
  }];
}

function run(context: Context): Observation[] {
  const own = new Set(projectFiles(context));
  const statements = sentFiles(context).filter((file) => own.has(file) || isRuleText(file.items[0]!))
    .flatMap((file) => statementsOf(context, file));
  const withProject = new Map(
    statements.filter(({ file }) => own.has(file)).map((one) => [one, againstProject(context, one)]),
  );
  const open = statements.filter((one) => !withProject.get(one)?.length && one.scope !== "command");
  const withEachOther = [...groupBy(open, ({ kind, topic }) => `${kind}\0${topic}`).values()]
    .filter((alike) => alike.some(({ value }) => value !== alike[0]!.value))
    .flatMap((alike) =>
      alike.flatMap((b, index) =>
        alike.slice(0, Math.min(index, MAX_RIVALS)).flatMap((a) => betweenRules(context, a, b))
      )
    );
  const all = surestOfEachSubject([...[...withProject.values()].flat(), ...withEachOther]);
  return [...byFact(all.filter(({ target }) => !target)), ...all.filter(({ target }) => target)];
}

const ALWAYS = { "CLAUDE.md": "Always squash commits before merging.\n" };

export const conflictingRules: Check = {
  id: "conflicting_rules",
  severity: "warning",
  summary: "Two rules that one agent gets together, or a rule and the project's own files, plainly conflict.",
  explanation: "The model picks one, and not the same one each time. It compares the package manager with the lock " +
    "file, the test runner and versions with the manifests, indentation with the formatter's settings, each of " +
    'these between rules, and "always X" with "never X" in the same words. A rule for other files, another folder ' +
    "or another language is an exception, not a conflict. It is FYI between a project's rule and one of your own, " +
    "for a version that is named in passing, in text that loads only when it is picked, and in a dotfiles repository. Only English is read, apart from versions and the label of a test runner.",
  remedy: "Keep the rule that is right, or say where each one holds.",
  before: { ...ALWAYS, ".claude/rules/git.md": "Never squash commits before merging.\n" },
  after: { ...ALWAYS, ".claude/rules/git.md": "Never push to main.\n" },
  isAboutText: true,
  judgesPlace: true,
  run,
};
