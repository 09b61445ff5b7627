// OpenCode and its forks load alike. This says what each calls things, and where they part.
import type { Warning } from "../../../model/surface.ts";
import { KINDS } from "../../../model/vocabulary.ts";
import type { Config } from "../config.ts";
import type { Scan } from "../scan.ts";

export interface Fork {
  /** What its variables start with, as in `OPENCODE_CONFIG`. */
  prefix: string;
  /** Its config files, and its folders in a project and in the home, each weakest first. */
  fileNames: readonly string[];
  folderNames: readonly string[];
  /** Its folder for an administrator's config. */
  systemName: string;
  defaultAgent: string;
  whenInvalid: "ignores" | "stops";
  /** The files to name when one is misplaced, and to write. */
  ownFile: string;
  ownFolder: string;
  /** Whether it refuses `{env:NAME}` in a project's config. */
  refusesProjectVariables?: boolean;
  /** Whether it is known that a user can call a skill by name which is denied to the model. */
  callsDeniedSkills?: boolean;
}

/** A config file, with what the agent does when it is faulty. */
export type Layer = Config & Partial<Pick<Fork, "whenInvalid">>;

/** Warns of a value for which the agent refuses the file that holds it. */
export function warnRejected(
  scan: Scan,
  { whenInvalid = "stops" }: Partial<Fork>,
  place: Pick<Warning, "path" | "line" | "range" | "edits">,
  problem: string,
): void {
  const stops = whenInvalid === "stops";
  const message = `${problem}, so ${scan.agentName} ${stops ? "does not start" : "ignores it"}`;
  scan.warn({ code: "invalid-config", ...place, message, obscures: stops ? KINDS : [], stops: stops || undefined });
}
