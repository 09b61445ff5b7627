// Weighs what a check observes: how grave and how sure it is, and whether it is intended.

import { findHeader } from "../../formats/front_matter.ts";
import type { Item } from "../../model/item.ts";
import { lineAt } from "../../model/segment.ts";
import { isProjectPath } from "../../workspace/place.ts";
import { failed } from "../../workspace/workspace.ts";
import type { Check, Context, Observation } from "../checks/check.ts";
import { ownPath } from "../checks/shared/agent_paths.ts";
import { isInCopyOfHome, isKeptForHome } from "../checks/shared/dotfiles.ts";
import { onlyInstalledFor } from "../checks/shared/installed_agents.ts";
import { isInstallersFile } from "../checks/shared/installer_files.ts";
import { isRetired, isShipped } from "../checks/shared/not_in_use.ts";
import { type InlineWaiver, inlineWaivers } from "../checks/shared/waivers.ts";
import { type Intention, intentionsFor } from "../settings/settings.ts";
import type { Weighed } from "./merge.ts";

function isDoubtful({ evidence, status, caveat }: Item): boolean {
  return evidence === "assumed" || status === "unknown" || caveat !== undefined;
}

function waiverAt(
  { place: { workspace } }: Context,
  check: Check,
  { path, line = 1, range }: Observation,
): InlineWaiver | undefined {
  const file = workspace.read(workspace.realPath(path), { namedBy: path });
  if (failed(file) || inlineWaivers(file).length === 0) return undefined;
  const isAboutFile = (line === 1 && !range) || line < lineAt(file, findHeader(file.text)?.bodyStart ?? 0);
  return inlineWaivers(file).find(({ checks, lines: [first, last], isAtTop }) =>
    (isAboutFile ? isAtTop : first <= line && line <= last) && checks.includes(check.id)
  );
}

function intentionsOf({ settings, place }: Context, { id }: Check, { path, drift, target }: Observation): Intention[] {
  if (settings.intentions.length === 0) return [];
  return [
    ...intentionsFor(settings, [id], [path, place.workspace.realPath(path), ...drift ? [drift.a, drift.b] : []]),
    ...target === undefined ? [] : intentionsFor(settings, [id, "non_shared_surface"], [target]),
  ];
}

export function weigh(context: Context, check: Check, observation: Observation): Weighed {
  const { restsOn = [], target: _target, showsUse, line = 1, isAboutLink = check.id.endsWith("_symlink"), ...rest } =
    observation;
  const { settings, place: { workspace }, usedWaivers } = context;
  const { path, agents } = rest;
  const needed = check.isRelational ? Math.min(2, agents.length) : 1;

  const waiver = waiverAt(context, check, observation);
  const intentions = intentionsOf(context, check, observation)
    .filter((intention) => intention.agents?.some((agent) => agents.includes(agent)) ?? true);
  for (const used of [...waiver ? [waiver] : [], ...intentions]) usedWaivers.add(used);
  const unexcused = agents.filter((agent) =>
    !waiver && !intentions.some((intention) => intention.agents?.includes(agent) ?? true)
  );
  const reason = waiver ? waiver.reason || "no reason given" : intentions[0]?.reason;
  const isIntended = reason !== undefined && unexcused.length < needed;
  const counted = !showsUse && isProjectPath(context.place, path)
    ? unexcused.filter((agent) => context.inProject.has(agent) && !onlyInstalledFor(context).has(agent))
    : unexcused;

  const chosen = settings.severity[check.id];
  const own = rest.severity ?? check.severity;
  // A chosen severity replaces the check's, and does not raise the cases that the check itself plays down.
  const severity = chosen !== undefined && chosen !== "off" && own === check.severity ? chosen : own;
  const isElsewhere = check.judgesPlace && (isKeptForHome(context, path) || isShipped(context, path));
  const confidence = isElsewhere || restsOn.some(isDoubtful) ? "low" : rest.confidence ?? "high";
  const isLeftBehind = !check.harmsAnywhere && (isRetired(context, path) || isInCopyOfHome(context, path));
  // A tool writes its files for any project and differently for each agent, and would undo an edit.
  const isToolsOwn = (check.isRelational || check.judgesPlace) && isInstallersFile(context, path);
  const isMinor = isIntended || isLeftBehind || isToolsOwn || counted.length < needed || confidence === "low";
  return {
    ...rest,
    check: check.id,
    line,
    agents: isIntended ? agents : unexcused,
    severity: isMinor ? "fyi" : severity,
    confidence,
    intentional: isIntended ? reason : undefined,
    file: isAboutLink ? ownPath(workspace, path) : workspace.realPath(path),
    judgesPlace: check.judgesPlace,
    isAboutText: check.isAboutText && !isAboutLink,
  };
}
