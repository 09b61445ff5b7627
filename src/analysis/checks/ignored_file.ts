import { groupBy } from "../../model/group_by.ts";
import { isRuleText, type Item } from "../../model/item.ts";
import { type ReasonCode, REASONS } from "../../model/reason.ts";
import { positionAt } from "../../model/segment.ts";
import { ancestry, basename, dirname, relative } from "../../workspace/paths.ts";
import { failed, isBlankFile } from "../../workspace/workspace.ts";
import type { Check, Context, Observation } from "./check.ts";
import { comesLater } from "./shared/checkout.ts";
import { excuseFor } from "./shared/excuses.ts";
import { isFlattenedLink } from "./shared/flattened.ts";
import { configRepair } from "./shared/flaws.ts";
import { oncePer } from "./shared/once.ts";
import { isConfigEntry, OtherRoutes } from "./shared/other_routes.ts";
import { rightPath } from "./shared/right_name.ts";
import { strayFiles } from "./shared/stray_files.ts";
import { tieOfLooseSkill, tieOfMistake } from "./shared/ties.ts";

/** For each reason, what completes "This file is never loaded:", and what to do. */
const WORDS: Partial<Record<ReasonCode, { why?: string; help: string }>> = {
  "wrong-name": {
    why: "the agent reads no file of this name",
    help: "Move its content to the file that the agent reads.",
  },
  "wrong-case": { help: "Rename it." },
  "wrong-extension": {
    why: "it has the wrong extension",
    help: "Rename it, and add any front matter that the format needs.",
  },
  "wrong-depth": { why: "the agent does not search at this depth", help: "Move it to where the agent searches." },
  "wrong-folder": { why: "it is in the wrong place", help: "Move it to where the agent looks." },
  "wrong-key": { why: "it is under the wrong key", help: "Move it to the key that the agent reads." },
  "wrong-encoding": { why: "it is saved as UTF-16, which the agent misreads", help: "Save it as UTF-8." },
  "no-front-matter": {
    why: "it has no front matter that the agent accepts",
    help: "Start it with front matter between two --- lines.",
  },
  "invalid-front-matter": { help: "Correct the YAML. A value that holds a colon needs quotes." },
  "missing-field": { help: "Add the field." },
  "invalid-field": { help: "Correct the field." },
  "link-not-followed": { help: "Put the real file here in place of the link." },
  "too-large": { why: "it is over the agent's size limit", help: "Shorten it or split it." },
};

/** The config files that an agent rejects from any start, each as its agent and its path. */
const rejectedConfigs = oncePer(({ starts }: Context): ReadonlySet<string> =>
  new Set(
    starts.flatMap(({ surfaces }) => surfaces).flatMap(({ agent, warnings }) =>
      warnings.filter(({ code }) => code === "invalid-config").map(({ path }) => `${agent}\0${path}`)
    ),
  )
);

function belongsToAnotherCheck(context: Context, item: Item): boolean {
  const { comparison, place: { workspace, projectRoot } } = context, { code } = item.reason;
  if (code === "broken-link" || code === "never-matches" || item.kind === "permission" || item.cut) return true;
  if (code === "missing" ? item.via.length > 0 : item.kind === "skill" && code !== "wrong-folder") return true;
  if (item.kind === "rule" && code === "invalid-front-matter") return true;
  const side = comparison.sides.find(({ surface }) => surface.agent === item.agent);
  return rejectedConfigs(context).has(`${item.agent}\0${item.path}`) || side?.isWhollyObscured ||
    ancestry(item.path, projectRoot).some((at) =>
      workspace.stat(at).type === "broken" || isFlattenedLink(workspace, at)
    );
}

function observeMissing(context: Context, item: Item): Observation {
  const shown = context.show(item.path), isExpected = comesLater(context, item.path);
  return {
    // A list of folders to search often names those that may come to hold something.
    severity: isExpected || (item.kind === "skill" && basename(item.path) === "skills") ? "fyi" : undefined,
    agents: [item.agent],
    path: item.reason.by ?? item.path,
    ...item.line === undefined ? positionNaming(context, item) : { line: item.line, range: item.range },
    subject: shown,
    restsOn: [item],
    message: `The config names ${shown}, which does not exist.`,
    cause: {
      key: `missing from ${item.reason.by} ${isExpected}`,
      message: (count) => `The config names ${count} files that do not exist.`,
    },
    help: isExpected
      ? "It is git-ignored or generated. Run the step that brings it."
      : "Restore it, correct the path, or remove the entry.",
  };
}

/** Where in the config file the most of a missing file's path stands. */
function positionNaming(
  { place: { workspace } }: Context,
  { path, reason: { by } }: Item,
): Pick<Observation, "line" | "range"> {
  const file = by === undefined ? undefined : workspace.read(by, { as: "config" });
  if (!file || failed(file)) return {};
  const tails = path.split("/").map((_, index, parts) => parts.slice(index).join("/"));
  const tail = tails.find((tail) => file.text.includes(tail));
  if (tail === undefined) return {};
  const start = file.text.indexOf(tail);
  return positionAt(file, { start, end: start + tail.length });
}

/** One mistake is often made in each entry of a config file, or in each file of an agent's folder. */
function sharedCause({ show }: Context, item: Item, why: string): Observation["cause"] {
  const { path, reason: { code, detail } } = item, own = show(dirname(path));
  const words = (what: string) => (count: number): string => `${count} ${what} are never loaded. For each, ${why}.`;
  if (isConfigEntry(item)) {
    return { key: `ignored ${path.endsWith(".md") ? own : path}\0${why}`, message: words("entries") };
  }
  if (own === ".") return undefined;
  // `skill_integrity` has the same key for the misplaced skills that an adapter has seen.
  if (detail?.endsWith("/SKILL.md")) return { key: `misplaced skill ${own}`, message: words(`files in ${own}/`) };
  const folder = /^(?:.*?\/)??\.[^/]+\/[^/]+/.exec(own)?.[0] ?? own;
  return { key: `ignored ${folder}\0${code}`, message: words(`files in ${folder}/`) };
}

/** A file that was copied from folder to folder has its fault in each. */
function tiesOfCopies(item: Item): string[] {
  if (item.reason.detail?.endsWith("/SKILL.md")) return [tieOfLooseSkill(item.path)];
  return (isRuleText(item) || item.kind === "subagent") && !isConfigEntry(item)
    ? [tieOfMistake(`${item.reason.code} ${basename(item.path)}`)]
    : [];
}

function observe(context: Context, routes: OtherRoutes, item: Item): Observation {
  const { code, detail } = item.reason;
  const { why = REASONS[code].words, help = "Correct it or remove it." } = WORDS[code] ?? {};
  const isEntry = isConfigEntry(item);
  const found = {
    agents: [item.agent],
    path: item.path,
    line: item.line,
    range: item.range,
    subject: isEntry ? `${item.kind} ${code.startsWith("wrong-") ? code : item.name}` : undefined,
    restsOn: [item],
    isAboutLink: code === "link-not-followed" || /^wrong-(?:name|case|extension|depth|folder)$/.test(code),
    message: `This ${isEntry ? "entry" : "file"} is never loaded: ${why}${detail ? ` (${detail})` : ""}.`,
  };
  const excuse = excuseFor(context, routes, item);
  if (excuse !== undefined) return { ...found, severity: "fyi", help: excuse };
  const cause = sharedCause(context, item, `${why}${detail ? ` (${detail})` : ""}`);
  if (item.edits) return { ...found, help, cause, repair: configRepair(context, item.path, item.edits) };
  const to = rightPath(context, item), ties = tiesOfCopies(item);
  if (to === undefined) return { ...found, help, cause, ties };
  return {
    ...found,
    help: `Rename it to ${basename(to)}.`,
    cause,
    ties,
    repair: { type: "rename", path: item.path, to },
  };
}

/** Leaves out a file that a setting names under a wrong key, since mending the key brings it in. */
function withoutConsequences({ place: { workspace, projectRoot } }: Context, ignored: Item[]): Item[] {
  const deadKeys = ignored.filter((item) => isRuleText(item) && isConfigEntry(item));
  return ignored.filter((item) =>
    !deadKeys.some(({ agent, path }) => {
      const file = agent === item.agent ? workspace.read(path, { as: "config" }) : undefined;
      return file && !failed(file) && file.text.includes(`"${relative(projectRoot, item.path)}"`);
    })
  );
}

/** Entries that are misplaced together have one cause. */
function causeOf(item: Item): string {
  const { code, detail } = item.reason;
  const isOwnFault = isConfigEntry(item) && !code.startsWith("wrong-");
  return [item.agent, item.kind, item.path, code, detail, isOwnFault && item.name].join("\0");
}

/** Two files cannot both take one name. */
function withoutRivalRenames(observations: Observation[]): Observation[] {
  const byName = groupBy(observations, ({ repair }) => repair?.type === "rename" ? repair.to : undefined);
  return [...byName.values()].flatMap((rivals) =>
    rivals.every(({ path, repair }) => repair?.type !== "rename" || path === rivals[0]!.path)
      ? rivals
      : rivals.map((rival) => ({ ...rival, repair: undefined }))
  );
}

function run(context: Context): Observation[] {
  const routes = new OtherRoutes(context);
  const isMadeUpFor = (item: Item): boolean =>
    item.reason.code !== "wrong-encoding" &&
    ((!isConfigEntry(item) && isBlankFile(context.place.workspace, item.path)) || routes.reachesAgent(item));
  const strays = strayFiles(context);
  const ignored = [...context.items, ...strays]
    .filter((item) => item.status === "broken" && !belongsToAnotherCheck(context, item) && !isMadeUpFor(item));
  return withoutRivalRenames(Array.from(
    groupBy(withoutConsequences(context, ignored), causeOf).values(),
    ([item]) =>
      item!.reason.code === "missing"
        ? observeMissing(context, item!)
        : { ...observe(context, routes, item!), showsUse: strays.includes(item!) },
  ));
}

const RULE = "---\nalwaysApply: true\n---\nRun the tests before each commit.\n";

export const ignoredFile: Check = {
  id: "ignored_file",
  severity: "warning",
  summary: "A file is meant for an agent that never reads it.",
  explanation: "The name, letter case, extension, depth, folder, settings key or encoding is wrong, front matter " +
    "that the agent needs is missing, or the config names a file that is gone. Such a file is reported even when it is the only sign of its agent. It keeps quiet when the same text " +
    "reaches the agent another way. It is FYI when another agent in use reads the file, when a loaded rule refers " +
    "to it, when it opens by naming an entry file that is read, when a workflow tool wrote it, when the agent gets another entry file for its subfolder, when its name or first sentence marks it as a template or a README, when it is plain Markdown that stands in a subfolder, or is named as a document, among rules or subagents that load, or when a dotfiles repository or a published kit holds it for the home directory.",
  remedy: "Rename, move or correct the file as the finding says. `fix` mends a rule file's letter case or " +
    "extension when the new name is free and the file would then load.",
  before: { ".cursor/rules/testing.md": RULE },
  after: { ".cursor/rules/testing.mdc": RULE },
  run,
};
