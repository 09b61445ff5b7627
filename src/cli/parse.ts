// `arg` stands in for a command framework, all of which take longer to load than a whole `diff` takes to run.
import arg from "arg";
import { hint, nearest } from "../formats/suggest.ts";
import { UserError } from "../model/user_error.ts";
import type { Flag, Flags, Values } from "./command.ts";

function specOf(flags: Flags): arg.Spec {
  const spec: arg.Spec = {};
  for (const [name, { type, short }] of Object.entries(flags)) {
    spec[`--${name}`] = type === "boolean" ? Boolean : [String];
    if (short) spec[`-${short}`] = `--${name}`;
  }
  return spec;
}

function valueOf(name: string, { type, choices }: Flag, given: unknown): boolean | string | string[] | undefined {
  if (type === "boolean") return given === true;
  const written = (given ?? []) as string[];
  const values = type === "commas" ? written.flatMap((list) => list.split(",")).map((value) => value.trim()) : written;
  if (values.includes("")) throw new UserError(`--${name} was given an empty value`);
  const unknown = choices && values.find((value) => !choices.includes(value));
  if (unknown !== undefined) throw new UserError(`--${name} cannot be "${unknown}". ${hint(unknown, choices!)}`);
  if (type !== "string") return values;
  if (new Set(values).size > 1) throw new UserError(`--${name} was given more than once`);
  return values[0];
}

function explain(error: unknown, flags: Flags): unknown {
  if (!(error instanceof arg.ArgError)) return error;
  const flag = /: (-\S+)/.exec(error.message)?.[1] ?? "";
  if (error.code !== "ARG_UNKNOWN_OPTION") return new UserError(`${flag} needs a value`);
  const suggestion = nearest(flag.replace(/^-+/, ""), Object.keys(flags).filter((name) => name.length > 1));
  return new UserError(`unknown option ${flag}. ${suggestion ? `Did you mean --${suggestion}?` : "See --help."}`);
}

export function parseArguments(argv: readonly string[], flags: Flags): { flags: Values<Flags>; operands: string[] } {
  let parsed: Record<string, unknown> & { _: string[] };
  try {
    parsed = arg(specOf(flags), { argv: [...argv] });
  } catch (error) {
    throw explain(error, flags);
  }
  const values = Object.entries(flags).map(([name, flag]) => [name, valueOf(name, flag, parsed[`--${name}`])]);
  return { flags: Object.fromEntries(values), operands: parsed._ };
}
