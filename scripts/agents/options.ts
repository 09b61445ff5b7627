import { parseArgs } from "node:util";
import { ScriptError } from "../tool.ts";
import { RECORDED_AGENTS, type RecordedAgent } from "./packages.ts";
import type { Recording } from "./recordings.ts";
import { selectTrials, type Trial } from "./replay.ts";

const USAGE = "usage: deno task test:agents [--agent ID]... [--case ID]... [--latest] [--record]";

export interface Options {
  /** Those that have a trial. */
  agents: RecordedAgent[];
  trials: Trial[];
  latest: boolean;
  record: boolean;
}

function parseFlags(args: string[]): { agent?: string[]; case?: string[]; latest?: boolean; record?: boolean } {
  const list = { type: "string", multiple: true } as const, flag = { type: "boolean" } as const;
  try {
    return parseArgs({ args, options: { agent: list, case: list, latest: flag, record: flag } }).values;
  } catch (error) {
    throw new ScriptError(`${(error as Error).message}\n${USAGE}`);
  }
}

/** A name that selects nothing is an error, since an empty run would pass. */
export function readOptions(args: string[], recordings: Recording[]): Options {
  const { agent: named = RECORDED_AGENTS, case: cases = [], latest = false, record = false } = parseFlags(args);
  const stranger = named.find((name) => !RECORDED_AGENTS.some((id) => id === name));
  if (stranger !== undefined) {
    throw new ScriptError(`no recordings of "${stranger}"; choose from ${RECORDED_AGENTS.join(", ")}`);
  }
  const trials = selectTrials(recordings, [...new Set(named)], cases);
  const absent = cases.find((id) => !trials.some(({ spec }) => spec.id === id));
  if (absent !== undefined) throw new ScriptError(`no case "${absent}" is recorded for ${named.join(", ")}`);
  return { agents: RECORDED_AGENTS.filter((id) => trials.some(({ agent }) => agent === id)), trials, latest, record };
}
