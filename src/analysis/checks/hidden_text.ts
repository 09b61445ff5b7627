import { codePointNames, type HiddenRun, hiddenRuns } from "../../formats/hidden_text.ts";
import { maskSecrets } from "../../formats/secrets.ts";
import { plural } from "../../formats/words.ts";
import { groupBy } from "../../model/group_by.ts";
import { positionAt } from "../../model/segment.ts";
import type { Check, Context, Observation } from "./check.ts";
import { onceEach } from "./shared/once.ts";
import { sentFiles } from "./shared/sent_files.ts";

const MAX_SPELLED = 200;

/** People put one before a fence that stands in a fence, pages put one in each heading's anchor, and translators two after a space. */
function isHarmless(text: string, { kind, start, end }: HiddenRun): boolean {
  if (kind === "message" || end - start > 3 || /[\u202a-\u202e\u2066-\u2069]/.test(text.slice(start, end))) {
    return false;
  }
  const before = text.slice(Math.max(0, start - 2), start), after = text.slice(end, end + 2);
  const followsSymbol = /[\u2190-\u2bff\udc00-\udfff]$/.test(before);
  const isFromTranslator = text.slice(start - 1, end) === " \u200b\u200b";
  return followsSymbol || isFromTranslator || /^(?:``|\]\(|\r?\n|$)/.test(after) || before === "``" ||
    (before.endsWith("`") && after[0] === "`");
}

/** A name proves nothing, so it excuses only stray characters, which neither spell nor reorder anything. */
function isSpecimen(path: string, runs: readonly HiddenRun[]): boolean {
  return /(?:^|[/_-])(?:examples|fixtures|samples)\//.test(path) && runs.every(({ kind }) => kind === "zero-width");
}

function messageFor(text: string, runs: readonly HiddenRun[]): string {
  const hidden = runs.map(({ start, end }) => text.slice(start, end)).join("");
  const count = plural([...hidden].length, "invisible character"), names = codePointNames(hidden);
  const spelled = runs.map(({ spells }) => spells ?? "").join("");
  if (spelled !== "") {
    const shown = maskSecrets(spelled).slice(0, MAX_SPELLED) + (spelled.length > MAX_SPELLED ? "..." : "");
    return `The model is sent text that a reader does not see, in ${count}: ${JSON.stringify(shown)}.`;
  }
  return runs[0]!.kind === "direction"
    ? `This file has ${count} (${names}) that can show text in another order than the model gets it.`
    : `This file has ${count} (${names}). The model is sent what a reader does not see, and copies it into code.`;
}

function run(context: Context): Observation[] {
  const runsIn = onceEach(hiddenRuns);
  return sentFiles(context).flatMap(({ source, agents }) => {
    const { text, path } = source;
    const groups = groupBy(runsIn(text), (one) => isHarmless(text, one) ? "harmless" : one.kind);
    return Array.from(groups, ([subject, runs]): Observation => ({
      severity: subject === "harmless" || isSpecimen(context.show(path), runs) ? "fyi" : undefined,
      agents,
      path,
      ...positionAt(source, runs[0]!),
      subject,
      message: messageFor(text, runs),
      help: "Remove the hidden characters. rulescope show marks each place.",
    }));
  });
}

export const hiddenText: Check = {
  id: "hidden_text",
  severity: "warning",
  summary: "An agent is sent characters that a reader does not see.",
  explanation: "Tag characters, variation selectors and zero-width characters can spell instructions that no review " +
    "shows, and the finding decodes them. Bidirectional controls reorder what is shown, and a stray zero-width " +
    "character breaks the code that it is copied into. Emoji, flags, a byte order mark and scripts that need " +
    "joiners or direction marks are fine. It is FYI for a lone character beside a fence, in an empty link, after " +
    "an emoji or at the end of a line, and for stray ones in a folder of examples.",
  remedy: "Remove the characters, and find out how they came there if they spell something. `show` marks them.",
  before: { "AGENTS.md": "Declare each job with `queue.\u200bjob()`.\n" },
  after: { "AGENTS.md": "Declare each job with `queue.job()`.\n" },
  isAboutText: true,
  run,
};
