import { firstConflictMarker } from "../../formats/conflict_markers.ts";
import { positionAt } from "../../model/segment.ts";
import type { Check } from "./check.ts";
import { sentFiles } from "./shared/sent_files.ts";

export const mergeConflict: Check = {
  id: "merge_conflict",
  severity: "warning",
  summary: "Conflict markers stand in a rule, skill, command or subagent.",
  explanation: "The agent is sent both sides of the conflict, and has to guess which holds. Markers in a code block " +
    "are taken as an example, unless the block has a language and the text never speaks of conflicts.",
  remedy: "Keep the side that is right, and remove the markers.",
  before: { "AGENTS.md": "<<<<<<< HEAD\nTag from main.\n=======\nTag from release.\n>>>>>>> topic\n" },
  after: { "AGENTS.md": "Tag from main.\n" },
  isAboutText: true,
  run: (context) =>
    sentFiles(context).flatMap(({ source, agents }) => {
      const marker = firstConflictMarker(source.text);
      return marker === undefined ? [] : [{
        agents,
        path: source.path,
        ...positionAt(source, marker),
        message: "A merge conflict was left in this file, so the agent is sent its markers and both of its sides.",
        help: "Keep the side that is right, and remove the markers.",
      }];
    }),
};
