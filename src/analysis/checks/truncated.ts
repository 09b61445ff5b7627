import { keyPosition } from "../../formats/locate.ts";
import { formatCount } from "../../formats/text.ts";
import { inWords, plural } from "../../formats/words.ts";
import { groupBy } from "../../model/group_by.ts";
import { type Budget, isLive, isRuleText, type Item } from "../../model/item.ts";
import { lineAt, type Segment, segmentText } from "../../model/segment.ts";
import type { Surface } from "../../model/surface.ts";
import { isWithin } from "../../workspace/paths.ts";
import { failed } from "../../workspace/workspace.ts";
import { limitWords } from "../wording.ts";
import type { Check, Context, Observation } from "./check.ts";
import { isBorrowed } from "./shared/guessed_agents.ts";
import { lostSections } from "./shared/lost_sections.ts";

const NEARLY_FULL = 0.85, SLIGHTLY_OVER = 1.25;
const MAX_NAMED = 5;
const MAX_NAME_LENGTH = 60;
const CATALOGUE = "skill catalogue";

/** One agent's use of one limit, from one start. */
interface Spending {
  agent: string;
  cwd: string;
  budget: Budget;
  /** What loses by it, in load order. */
  losers: Item[];
}

/** The limit that takes something from an item, if one does. */
function limitOn(item: Item, catalogue: Budget | undefined): Budget | undefined {
  const isLeftOut = item.reason.code === "over-budget";
  if (!isLive(item) && !isLeftOut) return undefined;
  const isUnlisted = isLeftOut || (item.load === "manual" && item.reason.detail?.includes(CATALOGUE));
  return item.cut?.budget ?? item.catalogue?.cutBy ?? (isUnlisted ? catalogue : undefined);
}

function spendingsOf({ agent, budgets, items }: Surface, cwd: string): Spending[] {
  const tight = budgets.filter(({ used, limit, path }) => path !== "" && used > 0 && used >= limit * NEARLY_FULL);
  if (tight.length === 0) return [];
  const catalogue = tight.find(({ label }) => label === CATALOGUE);
  const byLimit = groupBy(items, (item) => limitOn(item, catalogue));
  // A file under two limits, of lines and of bytes, is cut once.
  const cutFiles = new Set(items.filter(({ cut }) => cut).map(({ path }) => path));
  return tight.map((budget) => ({ agent, cwd, budget, losers: byLimit.get(budget) ?? [] }))
    .filter(({ budget, losers }) => losers.length > 0 || !cutFiles.has(budget.path));
}

function someOf(names: readonly string[]): string {
  const more = names.length - MAX_NAMED;
  return inWords([...names.slice(0, MAX_NAMED), ...more > 0 ? [`${formatCount(more)} more`] : []]);
}

function quoted(name: string): string {
  return `"${name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH)}...` : name}"`;
}

/** "the limit of 32,768 bytes for project instructions", and the start from which that holds. */
function limitPhrase(context: Context, { budget, cwd }: Spending): string {
  const start = cwd === context.place.cwd ? "" : ` (when started in ${context.show(cwd)})`;
  return `the limit of ${limitWords(budget)} for ${budget.label.replace(/^skill /, "the $&")}${start}`;
}

function fitsOnceTrusted({ used, onceTrusted = 0 }: Budget): boolean {
  return used <= onceTrusted;
}

function observe(
  { agent, budget, losers }: Spending,
): Pick<Observation, "agents" | "subject" | "restsOn" | "severity"> {
  return {
    agents: [agent],
    subject: `${budget.label} ${limitWords(budget)}`,
    restsOn: losers.slice(0, 1),
    severity: budget.evidence === "assumed" || fitsOnceTrusted(budget) ? "fyi" : undefined,
  };
}

/** The first lost segment that holds text, from its first character that is not blank. */
function cutPoint({ losers }: Spending): Segment {
  const segment = losers[0]!.cut!.lost.find((lost) => /\S/.test(segmentText(lost)))!;
  return { ...segment, start: segment.start + segmentText(segment).search(/\S/) };
}

/** `alike` is the same cut seen from several starts, each of which may lose later files of its own. */
function textCut(context: Context, alike: readonly Spending[]): Observation {
  const first = alike[0]!, point = cutPoint(first), { source } = point;
  const line = lineAt(source, point.start);
  const { partly, wholly } = lostSections(point);
  const sections = [...partly ? [`the rest of ${quoted(partly)}`] : [], ...wholly.filter(Boolean).map(quoted)];
  const later = new Set(
    alike.flatMap(({ losers }) => losers.flatMap(({ cut }) => cut?.lost.map((lost) => lost.source.path) ?? [])),
  );
  later.delete(source.path);
  const { used, limit, unit } = first.budget;
  return {
    ...observe(first),
    path: source.path,
    // Shortening a text settles each limit that cuts it, in each of its copies.
    ties: [`cut\0${source.text}`],
    cause: first.cwd === context.place.projectRoot ? undefined : {
      key: `nested cuts ${first.agent} ${first.budget.label}`,
      message: (count) =>
        `${count} nested files are cut off by the limit of ${
          limitWords(first.budget)
        }, which they share with the files above them.`,
    },
    line,
    endLine: lineAt(source, Math.max(source.text.trimEnd().length - 1, point.start)),
    message: [
      `The text from line ${line} on is cut off by ${limitPhrase(context, first)}.`,
      ...fitsOnceTrusted(first.budget) ? ["The project's higher limit holds only once the project is trusted."] : [],
      ...sections.length > 0 ? [`Sections lost: ${someOf(sections)}.`] : [],
      ...later.size > 0 ? [`No room is left for ${someOf(Array.from(later, context.show))}.`] : [],
    ].join(" "),
    help: `Take out at least ${
      formatCount(used - limit)
    } ${unit}: move what is seldom needed to skills or linked files.`,
  };
}

function descriptionPosition({ place: { workspace } }: Context, path: string): Pick<Observation, "line" | "range"> {
  const file = workspace.read(path);
  return failed(file) ? {} : keyPosition(file, "front-matter", "description");
}

function catalogueLoss(item: Item): string {
  if (isRuleText(item)) return "Only listed, not sent";
  return !item.catalogue ? "Not listed" : item.catalogue.description ? "Description shortened" : "Description dropped";
}

function catalogueCut(context: Context, spending: Spending): Observation {
  const { budget: { path, used, limit, unit }, losers } = spending;
  const losses = Array.from(
    groupBy(losers, catalogueLoss),
    ([loss, items]) => `${loss}: ${someOf(items.map(({ name }) => quoted(name)))}.`,
  );
  const isRules = losers.every(isRuleText);
  // The model still has most of each description to pick by.
  const isSlight = used < SLIGHTLY_OVER * limit && losers.every(({ catalogue }) => catalogue?.description);
  return {
    ...observe(spending),
    ...isSlight || losers.every((item) => isBorrowed(context, item.agent, item.path)) ? { severity: "fyi" } : {},
    path,
    ...isRules ? {} : descriptionPosition(context, path),
    message: `${formatCount(used)} ${unit} do not fit ${limitPhrase(context, spending)}. ${losses.join(" ")}`,
    help: `Take out at least ${formatCount(used - limit)} ${unit}: ` +
      (isRules ? "shorten the always-on rules, or scope some." : "shorten descriptions, or remove unused skills."),
  };
}

function nearlyFull(context: Context, spending: Spending): Observation {
  const { path, used, limit, unit } = spending.budget;
  const share = Math.floor(100 * Math.min(used / limit, 1));
  const room = plural(Math.max(limit - used, 0), unit.slice(0, -1));
  return {
    ...observe(spending),
    severity: "fyi",
    path,
    message: `${share}% of ${limitPhrase(context, spending)} is used, which leaves ${room}.`,
    help: "Make room before adding more: what goes past the limit is cut.",
  };
}

/** Leaves out what a start further up has lost or nearly filled already, since the cause is there. */
function firstOnEachChain(spendings: readonly Spending[], filesOf: (spending: Spending) => string[]): Spending[] {
  const startsByFile = new Map<string, string[]>();
  return spendings.filter((spending) => {
    const { agent, budget, cwd } = spending;
    const keys = filesOf(spending).map((path) => `${agent}\0${budget.label}\0${budget.unit}\0${path}`);
    if (keys.some((key) => startsByFile.get(key)?.some((above) => isWithin(above, cwd)))) return false;
    for (const key of keys) startsByFile.set(key, [...startsByFile.get(key) ?? [], cwd]);
    return true;
  });
}

function run(context: Context): Observation[] {
  const spendings = context.starts.toSorted((a, b) => a.place.cwd.length - b.place.cwd.length)
    .flatMap(({ comparison, place }) =>
      comparison.sides.flatMap((side) => side.isWhollyObscured ? [] : spendingsOf(side.surface, place.cwd))
    );
  const byLoss = groupBy(spendings, ({ losers: [first] }) => !first ? "none" : first.cut ? "text" : "entries");
  const textCuts = groupBy(byLoss.get("text") ?? [], (spending) => {
    const { source, start } = cutPoint(spending);
    return `${spending.agent}\0${source.realPath}\0${start}`;
  });
  return [
    ...Array.from(textCuts.values(), (alike) => textCut(context, alike)),
    ...firstOnEachChain(byLoss.get("entries") ?? [], ({ losers }) => losers.map(({ realPath }) => realPath))
      .map((spending) => catalogueCut(context, spending)),
    ...firstOnEachChain(byLoss.get("none") ?? [], ({ budget }) => [budget.path])
      .map((spending) => nearlyFull(context, spending)),
  ];
}

export const truncated: Check = {
  id: "truncated",
  severity: "warning",
  summary: "A size cap or a catalogue budget cuts text before the agent sees it.",
  explanation: "Agents cut what is over their limits, mostly without a word. The finding names the line of the cut " +
    "and the sections lost, or the skills whose descriptions are shortened or dropped. Each nested folder is judged " +
    "as if the agent started there, so only the files on one path from the root count together. " +
    "It is FYI from 85% of a limit, when descriptions lose only their last fifth, when the limit is assumed, and when the project raises it and only awaits trust.",
  remedy: "Move what is seldom needed to skills or linked files, shorten skill descriptions, or raise the limit in " +
    "the agent's config. `rulescope metrics` shows the room left under each limit.",
  before: { "AGENTS.md": "# Style\n\n{pad:33000}\n## Releases\n\nTag from main only.\n" },
  after: {
    "AGENTS.md": "# Style\n\nSee [the style guide](docs/style.md).\n\n## Releases\n\nTag from main only.\n",
    "docs/style.md": "{pad:33000}",
  },
  run,
};
