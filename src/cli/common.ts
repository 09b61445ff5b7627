// The flags that most commands share, and what they stand for.
import { openPlace } from "../agents/place.ts";
import { agentFor, AGENTS } from "../agents/registry.ts";
import type { Agent } from "../agents/shared/adapter.ts";
import { openProject, type Project, type ProjectOptions } from "../analysis/project/project.ts";
import type { Surface } from "../model/surface.ts";
import { UserError } from "../model/user_error.ts";
import { Display } from "../report/display.ts";
import { warningLines } from "../report/wording.ts";
import type { Place } from "../workspace/place.ts";
import type { Flags, Values } from "./command.ts";
import type { Io, Stream } from "./io.ts";

export const PLACE_FLAGS = {
  "project": { type: "string", short: "p", value: "DIR", help: "where the agent starts (the same as PATH)" },
  "home": { type: "string", value: "DIR", help: "the home directory (default: yours)" },
  "no-home": { type: "boolean", help: "leave user and system config out" },
  "root": { type: "string", value: "DIR", help: "treat DIR as the repository root and look no higher" },
  "system-root": { type: "string", value: "DIR", help: "read system config under DIR instead of /" },
} as const satisfies Flags;

export const TOUCH_FLAG = {
  touch: { type: "list", value: "FILE", help: "as it stands after the agent has read FILE (repeatable)" },
} as const satisfies Flags;

export const AGENT_FLAGS = {
  agent: { type: "commas", short: "a", value: "ID", help: "these agents (repeatable or comma-separated)" },
  all: { type: "boolean", help: "every supported agent, not only those in use" },
} as const satisfies Flags;

export const STYLE_FLAGS = {
  "redact": { type: "boolean", help: "mask home paths and e-mail addresses" },
  "no-color": { type: "boolean", help: "plain output, as when piped" },
} as const satisfies Flags;

export const NOTES_FLAG = {
  verbose: { type: "boolean", short: "v", help: "show everything, and what is assumed about each agent" },
} as const satisfies Flags;

export const OUTPUT_FLAGS = {
  format: { type: "string", value: "FORMAT", choices: ["text", "json"], help: "text (default) or json" },
  json: { type: "boolean", help: "the same as --format json" },
  ...STYLE_FLAGS,
} as const satisfies Flags;

export function placeFrom(io: Io, flags: Values<typeof PLACE_FLAGS> & { touch?: string[] }, path?: string): Place {
  if (path !== undefined && flags.project !== undefined && path !== flags.project) {
    throw new UserError(`two start directories were given: ${path} and --project ${flags.project}`);
  }
  if (flags["no-home"] && flags.home !== undefined) throw new UserError("--home and --no-home cannot be used together");
  return openPlace(io.host, {
    path: path ?? flags.project,
    home: flags["no-home"] ? false : flags.home,
    root: flags.root,
    systemRoot: flags["system-root"],
    touch: flags.touch,
  });
}

export function formatFrom<Format extends string>(flags: { format?: Format; json: boolean }): Format | "text" | "json" {
  if (flags.json && (flags.format ?? "json") !== "json") {
    throw new UserError(`--json and --format ${flags.format} cannot be used together`);
  }
  return flags.json ? "json" : flags.format ?? "text";
}

function isRich({ host: { env, fs } }: Io, stream: Stream): boolean {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  const isUtf8 = locale ? /utf-?8/i.test(locale) : fs.os !== "linux";
  return stream.isTerminal && !env.NO_COLOR && env.TERM !== "dumb" && isUtf8;
}

export function displayFrom(
  io: Io,
  flags: Values<typeof STYLE_FLAGS>,
  place: Place | undefined,
  stream: Stream = io.stdout,
): Display {
  const width = stream.isTerminal ? io.columns() ?? 80 : undefined;
  return new Display(place, { rich: !flags["no-color"] && isRich(io, stream), width, redact: flags.redact });
}

/** The agents that the flags name, which may be none. */
export function namedAgents(flags: Values<typeof AGENT_FLAGS>): Agent[] {
  if (flags.all && flags.agent.length > 0) throw new UserError("--all and --agent cannot be used together");
  return flags.all ? [...AGENTS] : [...new Set(flags.agent.map(agentFor))];
}

/** The project with the agents that the flags name, else those in use. */
export function projectFrom(
  flags: Values<typeof AGENT_FLAGS>,
  place: Place,
  options?: ProjectOptions,
): Promise<Project> {
  const agents = namedAgents(flags).map(({ id }) => id);
  return openProject(place, { whileWalking: (early) => early.start(), ...options, agents });
}

/** The standing notes about agents wait for `--verbose`, in a command that has it. */
export function printWarnings(
  io: Io,
  flags: Values<typeof STYLE_FLAGS> & { verbose?: boolean },
  place: Place,
  surfaces: readonly Surface[],
): void {
  const display = displayFrom(io, flags, place, io.stderr);
  io.stderr.write(display.text(warningLines(display, surfaces, flags.verbose ?? true)));
}
