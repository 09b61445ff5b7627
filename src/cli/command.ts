import type { Io } from "./io.ts";

export interface Flag {
  /** A `list` is repeatable, and a `commas` list is also split at commas. */
  type: "boolean" | "string" | "list" | "commas";
  help: string;
  short?: string;
  /** The value's name in help: `DIR`, `FILE`, `ID`. */
  value?: string;
  choices?: readonly string[];
}

/** By long name, without dashes. */
export type Flags = Record<string, Flag>;

type Choice<F extends Flag> = F extends { choices: readonly (infer C)[] } ? C : string;

export type Values<F extends Flags> = {
  [Name in keyof F]: F[Name]["type"] extends "boolean" ? boolean
    : F[Name]["type"] extends "string" ? Choice<F[Name]> | undefined
    : Choice<F[Name]>[];
};

export interface Invocation<F extends Flags> {
  flags: Values<F>;
  operands: string[];
  io: Io;
}

export interface Command<F extends Flags = Flags> {
  /** The operands in help: `[PATH]`. */
  usage: string;
  description: string;
  maxOperands: number;
  flags: F;
  examples: readonly (readonly [command: string, purpose: string])[];
  /** What it may do besides reading. Everything else is given up before it runs. */
  needs?(flags: Values<F>): readonly ("write" | "run" | "net")[];
  /** Returns the exit code. */
  run(invocation: Invocation<F>): number | Promise<number>;
}

/** Ties the type of the flag values to the flags. */
export function defineCommand<const F extends Flags>(command: Command<F>): Command {
  return command as unknown as Command;
}
