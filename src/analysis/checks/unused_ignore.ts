import { keyPosition } from "../../formats/locate.ts";
import { nearest } from "../../formats/suggest.ts";
import { CHECK_IDS, type CheckId } from "../../model/finding.ts";
import { positionAt } from "../../model/segment.ts";
import { failed } from "../../workspace/workspace.ts";
import { intentionOf } from "../compare/intentional.ts";
import type { Intention } from "../settings/settings.ts";
import type { Check, Context, Observation } from "./check.ts";
import { projectFiles, type SentFile } from "./shared/sent_files.ts";
import { hasAgentsInUse } from "./shared/guessed_agents.ts";
import { inlineWaivers } from "./shared/waivers.ts";

const NO_REASON = /^(?:TODO\b|$)/;
const UNUSED = { message: "This waiver matches no finding.", help: "Remove it, or correct what it names." };
const UNEXPLAINED = {
  message: "This waiver does not say why the finding is intended.",
  help: "Give the reason, so that the next reader can tell whether it still holds.",
};

/** A waiver may be for an agent that this run leaves out, or for a check that is off. */
function canTellUnused(context: Context, checks: readonly string[] = []): boolean {
  return hasAgentsInUse(context) && checks.every((check) => context.settings.severity[check as CheckId] !== "off");
}

function waivesDifference({ settings, starts }: Context, intention: Intention): boolean {
  const alone = { ...settings, intentions: [intention] };
  return starts.some(({ comparison }) =>
    comparison.pairs.some(({ a, b, differences }) =>
      differences.some((one) => intentionOf(alone, [a, b], one) !== undefined)
    )
  );
}

function inSettings(context: Context): Observation[] {
  const { settings: { path, intentions }, place, surfaces, usedWaivers } = context;
  const file = path === undefined ? undefined : place.workspace.read(path, { as: "config" });
  if (!file || failed(file)) return [];
  return intentions.flatMap((intention): Observation[] => {
    const { entry, checks, reason } = intention;
    if (!entry) return [];
    const isUnused = !usedWaivers.has(intention) && (place.usesHome || !entry.paths.some((glob) =>
      glob.startsWith("~/")
    )) &&
      canTellUnused(context, checks) && !waivesDifference(context, intention);
    if (!isUnused && !NO_REASON.test(reason)) return [];
    return [{
      agents: surfaces.map(({ agent }) => agent),
      path: file.path,
      ...keyPosition(file, "jsonc", "ignore", entry.index, "reason"),
      subject: [checks, entry.paths, intention.agents].join(" "),
      ...isUnused ? UNUSED : UNEXPLAINED,
    }];
  });
}

function inText(context: Context, { source, agents }: SentFile): Observation[] {
  const file = source.text.includes("rulescope:") ? context.place.workspace.read(source.realPath) : undefined;
  if (!file || failed(file)) return [];
  return inlineWaivers(file).flatMap((waiver): Observation[] => {
    const unknown = waiver.checks.find((check) => !(CHECK_IDS as readonly string[]).includes(check));
    const meant = unknown && nearest(unknown, CHECK_IDS);
    const words = unknown !== undefined
      ? {
        message: `There is no check named ${unknown}.`,
        help: meant ? `Did you mean ${meant}?` : "rulescope explain lists the checks.",
      }
      : !context.usedWaivers.has(waiver) && canTellUnused(context, waiver.checks)
      ? UNUSED
      : NO_REASON.test(waiver.reason) && UNEXPLAINED;
    return words
      ? [{ agents, path: source.path, ...positionAt(file, waiver), subject: waiver.checks.join(), ...words }]
      : [];
  });
}

const RULE = "Run the tests before each commit.\n";

export const unusedIgnore: Check = {
  id: "unused_ignore",
  severity: "fyi",
  summary: "A waiver matches nothing, or its reason is still `TODO`.",
  explanation: "A waiver that has outlived its finding hides the next one. Both kinds are judged: the entries under " +
    "`ignore` in `rulescope.json`, and `<!-- rulescope: ignore CHECK reason -->` comments. One counts as used when " +
    "it covers a finding or a difference. None is called unused in a run that leaves out an agent in use or the " +
    "home that it names, or when its check is off.",
  remedy: "Remove the waiver, correct it, or give its reason.",
  before: { "AGENTS.md": `<!-- rulescope: ignore stale_path made by the installer -->\n${RULE}` },
  after: { "AGENTS.md": RULE },
  isAboutText: true,
  run: (context) => [...inSettings(context), ...projectFiles(context).flatMap((file) => inText(context, file))],
};
