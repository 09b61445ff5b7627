import type { Repair } from "../../model/finding.ts";
import { groupBy } from "../../model/group_by.ts";
import { type ImportOutcome, type ImportRef, isLive, type Item } from "../../model/item.ts";
import { positionAt } from "../../model/segment.ts";
import { dirname, isWithin, join } from "../../workspace/paths.ts";
import { IMPORT_WORDS } from "../wording.ts";
import type { Check, Context, Observation } from "./check.ts";
import { faultOf, type ImportFault, looksLikeImport } from "./shared/import_fault.ts";
import { byChange, inThisFile } from "./shared/many.ts";
import { tieOfLoss } from "./shared/ties.ts";
import { type Vantage, vantagesOf } from "./shared/vantage.ts";
import { inProse, isIndexEntry } from "./shared/written_paths.ts";

/** One agent's try at one import. */
interface Attempt extends ImportRef {
  vantage: Vantage;
  item: Item;
}

type Failure = Attempt & ImportFault;

const HELP: Partial<Record<ImportOutcome, string>> = {
  "missing": "Correct the path, restore the file or remove the import.",
  "refused-type": "Move the text to a UTF-8 .md file, and import that.",
  "untried-type": "Move the text to a .md file, and import that.",
  "needs-approval": "Approve it once in the agent, start the agent in the importing file's folder, or copy the text.",
  "too-deep": "Import it from the entry file, or from a file nearer to that.",
  "out-of-bounds": "Move the file into the folder that the agent allows, and import it by a relative path.",
};

function attemptsOf(context: Context): Attempt[] {
  return vantagesOf(context).flatMap((vantage) =>
    vantage.side.surface.items.filter((item) => item.imports.length > 0 && isLive(item) && vantage.owns(item))
      .flatMap((item) => item.imports.map((ref) => ({ ...ref, vantage, item })))
  );
}

function wordsFor(context: Context, failure: Failure): Pick<Observation, "message" | "help"> {
  const { written, spec, meant, corrected, outcome, from, start } = failure;
  const subject = `The import of ${written}`;
  if (outcome !== "missing" || meant === undefined) {
    return { message: `${subject} ${IMPORT_WORDS[outcome]}, so nothing is loaded.`, help: HELP[outcome]! };
  }
  if (written !== spec) {
    return {
      message: `${subject} loads nothing, because the agent takes the characters after it as part of the path.`,
      help: "Put the import on a line of its own.",
    };
  }
  const mark = from.text.startsWith(`@${spec}`, start) ? "@" : "";
  return {
    message: `${subject} loads nothing: the agent looks for ${context.show(failure.target)}, but the file is ${
      context.show(meant)
    }.`,
    help: corrected === undefined ? "Write the path from this file's folder." : `Write ${mark}${corrected}.`,
  };
}

function isMinor({ place: { workspace, projectRoot } }: Context, failure: Failure): boolean {
  const { vantage, item, from, start, written, meant, target } = failure;
  if (failure.outcome === "untried-type" || isIndexEntry(from.text, start) || workspace.isFolder(target)) return true;
  // Each person has their own, or none.
  if (failure.outcome === "missing" && meant === undefined && written.includes(".local.")) return true;
  // What a project imports from outside itself differs from one machine to the next.
  const leavesProject = written.startsWith("~/") || !isWithin(projectRoot, meant ?? target);
  if (item.scope === "project" && leavesProject) return true;
  if (meant === undefined) return false;
  // `@package.json` in a sentence points at the file, and need not have been meant to load it.
  if (failure.outcome === "missing" && !looksLikeImport(failure, written)) return true;
  // A rule's name in a file that the rule's own agent reads too is that agent's kind of mention.
  const isMention = meant.endsWith(".mdc") &&
    vantage.start.comparison.sides.some((side) =>
      side.documentAt(from.realPath) && side.documentAt(workspace.realPath(meant))?.via.length === 0
    );
  return isMention || vantage.gets(meant, item);
}

/** A new path is safe only if every agent that tries the import needs that same one. */
function repairOf(failures: readonly Failure[], attempts: readonly Attempt[]): Repair | undefined {
  const { from, start, end, spec, corrected } = failures[0]!;
  if (corrected === undefined || /\s/.test(corrected) || from.embeddedAt !== undefined) return undefined;
  if (failures.length < attempts.length || failures.some((other) => other.corrected !== corrected)) return undefined;
  const at = from.text.slice(start, end).lastIndexOf(spec);
  if (at < 0) return undefined;
  return {
    type: "replace-text",
    path: from.realPath,
    start: start + at,
    end: start + at + spec.length,
    text: corrected,
  };
}

/** An author who takes imports to start from the wrong folder writes them all so. */
function tiesOf({ place }: Context, { outcome, target, meant, spec, from }: Failure): string[] {
  if (outcome !== "missing") return [];
  const bases = Object.entries({ root: place.projectRoot, file: dirname(from.path) });
  return [
    tieOfLoss(target),
    ...bases.filter(([, base]) => meant === join(base, spec)).map(([name]) => `imports from the ${name}`),
  ];
}

/** Judges all tries at one import. */
function judge(context: Context, attempts: readonly Attempt[], brokenLinks: () => ReadonlySet<string>): Observation[] {
  const failures = attempts.flatMap((attempt): Failure[] => {
    // An approval is asked for once. It is news only where the audit itself is started.
    const isElsewhere = attempt.outcome === "needs-approval" && attempt.vantage.start !== context.starts[0];
    const fault = attempt.outcome in HELP && !isElsewhere ? faultOf(context, attempt) : undefined;
    return fault && !brokenLinks().has(attempt.target) ? [{ ...attempt, ...fault }] : [];
  });
  const repair = failures.length > 0 ? repairOf(failures, attempts) : undefined;
  return failures.map((failure) => {
    const minor = isMinor(context, failure);
    return {
      agents: [failure.vantage.agent],
      path: failure.from.path,
      ...positionAt(failure.from, failure),
      subject: failure.written,
      severity: minor ? "fyi" : undefined,
      restsOn: [failure.item],
      ties: tiesOf(context, failure),
      repair: minor ? undefined : repair,
      ...wordsFor(context, failure),
    };
  });
}

function run(context: Context): Observation[] {
  let links: Set<string> | undefined;
  const brokenLinks = (): Set<string> =>
    links ??= new Set(context.items.filter(({ reason }) => reason.code === "broken-link").map(({ path }) => path));
  const byFile = groupBy(attemptsOf(context), ({ from }) => `${from.realPath}\0${from.embeddedAt}`);
  const observations = [...byFile.values()].filter((attempts) => attempts.some(({ outcome }) => outcome in HELP))
    .flatMap(
      (attempts) => {
        const meant = inProse(attempts[0]!.from.text, attempts.sort((a, b) => a.start - b.start));
        return [...groupBy(meant, ({ start }) => start).values()].flatMap((alike) =>
          judge(context, alike, brokenLinks)
        );
      },
    );
  return byChange(
    observations,
    ({ ties = [] }) => ties,
    (count, alike) => `${count} imports${inThisFile(alike)} load nothing.`,
  );
}

export const brokenImport: Check = {
  id: "broken_import",
  severity: "warning",
  summary: "An import is missing, starts from the wrong folder, or has a type or depth that the agent refuses.",
  explanation: "The agent goes on without the file. Most agents resolve an import from the folder of the file that " +
    "holds it, not from the project root. Handles, package names, code, comments, placeholders and git-ignored " +
    "files are passed over. It is FYI when the text reaches the agent anyway, for a folder, the mention of a rule or a source file, or an " +
    "entry of a generated index, and when a project imports from outside itself.",
  remedy: "Correct the path or remove the import. `fix` corrects it when only one file can be meant.",
  before: { ".claude/CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Indent with tabs.\n" },
  after: { ".claude/CLAUDE.md": "@../docs/style.md\n", "docs/style.md": "Indent with tabs.\n" },
  isAboutText: true,
  judgesPlace: true,
  run,
};
