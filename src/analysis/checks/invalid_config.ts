import type { Severity } from "../../model/finding.ts";
import type { Surface, Warning } from "../../model/surface.ts";
import { KINDS } from "../../model/vocabulary.ts";
import { isWithin } from "../../workspace/paths.ts";
import type { Check, Context, Observation } from "./check.ts";
import { isFlattenedLink } from "./shared/flattened.ts";
import { configRepair } from "./shared/flaws.ts";
import { tieOfMistake } from "./shared/ties.ts";

function severityOf({ checked }: Surface, { stops, obscures, losesDenyRules }: Warning): Severity | undefined {
  if (checked.evidence === "assumed") return "fyi";
  return stops || losesDenyRules || obscures.length === KINDS.length ? "critical" : undefined;
}

function run(context: Context): Observation[] {
  const { starts, place: { workspace } } = context;
  const rejections = starts.flatMap(({ place, surfaces }, index) =>
    surfaces.flatMap((surface) =>
      surface.warnings
        .filter(({ code, path }) => code === "invalid-config" && (index === 0 || isWithin(place.cwd, path)))
        .map((warning) => ({ surface, warning }))
    )
  );
  return rejections
    .filter(({ warning }) => !isFlattenedLink(workspace, warning.path))
    // A finding has the words of its first observation, which should be of the agent that loses most.
    .sort((a, b) => b.warning.obscures.length - a.warning.obscures.length)
    .map(({ surface, warning, warning: { path, line, range, message, edits } }) => ({
      severity: severityOf(surface, warning),
      agents: [surface.agent],
      path,
      line,
      range,
      message: `This file ${message}.`,
      help: /UTF-16|byte order mark/.test(message)
        ? "Save it as UTF-8 with no byte order mark."
        : `Correct the file${line === undefined ? "" : range ? " here" : " at this line or just before it"}.`,
      repair: configRepair(context, path, edits),
      cause: {
        key: `invalid ${path} ${surface.agent}`,
        message: (count: number) => `This file has ${count} faults. The first is that it ${message}.`,
      },
      ties: [tieOfMistake(`${surface.agent} ${message}`)],
    }));
}

export const invalidConfig: Check = {
  id: "invalid_config",
  severity: "warning",
  summary: "An agent rejects a config file.",
  explanation: "The agent either does not start, or goes on without the servers, hooks and settings in the file. " +
    "It is Critical when the agent does not start, or when deny rules are lost with the file. " +
    "Each file is parsed as its agent parses it, so a comment is a fault only where that agent takes plain JSON. " +
    "The finding gives a line number and never the line, which can hold a secret.",
  remedy:
    "Correct the syntax or the value at the line given, and save the file as UTF-8. `fix` corrects a value where only one thing can be meant.",
  before: { ".claude/settings.json": '{\n  "model": "opus"\n  "hooks": {}\n}\n' },
  after: { ".claude/settings.json": '{\n  "model": "opus",\n  "hooks": {}\n}\n' },
  run,
};
