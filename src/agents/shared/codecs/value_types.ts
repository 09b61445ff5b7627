// The types that agents require of the values in their config.
import { dig, type Fields, isRecord, recordAt } from "../../../formats/values.ts";
import type { ConfigEdit } from "../../../model/flaws.ts";
import { type Refusal, refuse } from "./codec.ts";

type Keys = ConfigEdit["keys"];

export interface ValueType {
  /** Completes "must be". */
  words: string;
  holds(value: unknown): boolean;
  /** The edits that give a wrong value this type, if only one thing can be meant. */
  fix?(value: unknown, keys: Keys): ConfigEdit[] | undefined;
}

/** Types by key. A dot leads into a table, where `*` stands for any one key. */
export type ValueTypes = Readonly<Record<string, ValueType>>;

export const TEXT: ValueType = {
  words: "text",
  holds: (value) => typeof value === "string",
  fix: (value, keys) =>
    Number.isInteger(value) || typeof value === "boolean" ? [{ op: "convert", keys, to: "text" }] : undefined,
};

export const FLAG: ValueType = {
  words: "true or false",
  holds: (value) => typeof value === "boolean",
  fix: (value, keys) => value === "true" || value === "false" ? [{ op: "convert", keys, to: "flag" }] : undefined,
};

function number(words: string, isAllowed: (value: number) => boolean): ValueType {
  return {
    words,
    holds: (value) => typeof value === "number" && isAllowed(value),
    fix: (value, keys) =>
      typeof value === "string" && /^\d+(?:\.\d+)?$/.test(value) && isAllowed(Number(value))
        ? [{ op: "convert", keys, to: "number" }]
        : undefined,
  };
}

export const NUMBER: ValueType = number("a number", () => true);
export const NOT_NEGATIVE: ValueType = number("a number from 0", (value) => value >= 0);
export const POSITIVE: ValueType = number("a number above 0", (value) => value > 0);
export const WHOLE: ValueType = number("a whole number", (value) => Number.isInteger(value) && value >= 0);
export const COUNT: ValueType = number("a whole number above 0", (value) => Number.isInteger(value) && value > 0);
export const TABLE: ValueType = { words: "a table", holds: isRecord };

export const LIST: ValueType = {
  words: "a list",
  holds: Array.isArray,
  // Text with a space or a comma in it may be meant as several items.
  fix: (value, keys) =>
    typeof value === "string" && /^[^\s,]+$/.test(value) ? [{ op: "convert", keys, to: "list" }] : undefined,
};

function fixEach(parts: [string | number, unknown][], keys: Keys, inner: ValueType): ConfigEdit[] | undefined {
  const edits = parts.filter(([, part]) => !inner.holds(part)).map(([key, part]) => inner.fix?.(part, [...keys, key]));
  return edits.includes(undefined) ? undefined : (edits as ConfigEdit[][]).flat();
}

export function listOf(inner: ValueType): ValueType {
  return {
    words: `a list of ${inner.words}`,
    holds: (value) => Array.isArray(value) && value.every(inner.holds),
    fix: (value, keys) => Array.isArray(value) ? fixEach([...value.entries()], keys, inner) : LIST.fix!(value, keys),
  };
}

export function tableOf(inner: ValueType): ValueType {
  return {
    words: `a table of ${inner.words}`,
    holds: (value) => isRecord(value) && Object.values(value).every(inner.holds),
    fix: (value, keys) => isRecord(value) ? fixEach(Object.entries(value), keys, inner) : undefined,
  };
}

export const TEXTS: ValueType = listOf(TEXT);
export const TEXT_TABLE: ValueType = tableOf(TEXT);

export function oneOf(...choices: string[]): ValueType {
  return {
    words: choices.length > 1 ? `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}` : choices[0]!,
    holds: (value) => choices.some((choice) => choice === value),
    fix(value: unknown, keys: Keys): ConfigEdit[] | undefined {
      const meant = choices.find((choice) => choice.toLowerCase() === String(value).toLowerCase());
      return meant === undefined ? undefined : [{ op: "set", keys, value: meant }];
    },
  };
}

/** The first type, for an agent that also puts up with some other values. */
export function alsoTaking(type: ValueType, isTaken: (value: unknown) => boolean): ValueType {
  return { ...type, holds: (value) => type.holds(value) || isTaken(value) };
}

export function orNull(type: ValueType): ValueType {
  return alsoTaking(type, (value) => value === null);
}

/** One type for each of several keys, given with spaces between them. */
export function allOf(keys: string, type: ValueType): ValueTypes {
  return Object.fromEntries(keys.split(/\s+/).map((key) => [key, type]));
}

function keyChains(fields: Fields, pattern: string): string[][] {
  return pattern.split(".").reduce<string[][]>(
    (chains, part) =>
      chains.flatMap((chain) =>
        (part === "*" ? Object.keys(recordAt(fields, ...chain)) : [part]).map((key) => [...chain, key])
      ),
    [[]],
  );
}

export interface Mistyped {
  /** As the table of types has it, so with none of the user's own keys. */
  name: string;
  keys: string[];
  type: ValueType;
  edits?: ConfigEdit[];
}

/** The first value that is set and does not have its type. */
export function findMistyped(fields: Fields, types: ValueTypes): Mistyped | undefined {
  for (const name in types) {
    // An entry sets few of the keys that have a type.
    if (!(name in fields || name.includes(".") || name === "*")) continue;
    const type = types[name]!;
    for (const keys of keyChains(fields, name)) {
      const value = dig(fields, ...keys);
      if (value !== undefined && !type.holds(value)) return { name, keys, type, edits: type.fix?.(value, keys) };
    }
  }
  return undefined;
}

export function refuseMistyped(entry: Fields, types: ValueTypes): Refusal | undefined {
  const found = findMistyped(entry, types);
  return found &&
    { ...refuse("invalid-field", `${found.name} must be ${found.type.words}`, ...found.keys), edits: found.edits };
}
