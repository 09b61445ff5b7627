// The usual ways in which a part of a spec stands in an entry. Of several keys, the first is the one that is written.

import { splitPatterns } from "../../../formats/globs.ts";
import { type Fields, isRecord, stringAt, stringsAt } from "../../../formats/values.ts";
import { ARGUMENTS, type Tool, TOOLS } from "../../../model/specs.ts";
import { type Field, type Refusal, refuse } from "./codec.ts";

/** In the entry of a Markdown file, the key of the text after the front matter. */
export const BODY = "$body";

/** An agent's names for the common tools, the one to write first. */
export type ToolNames = Partial<Record<Tool, readonly string[]>>;

function field<Value>(keys: readonly string[], parse: (written: unknown) => Value | undefined): Field<Value> {
  return {
    keys,
    read: (entry) => keys.reduce<Value | undefined>((value, key) => value ?? parse(entry[key]), undefined),
    write: (value) => ({ [keys[0]!]: value }),
  };
}

export function text(...keys: string[]): Field<string> {
  return field(keys, (written) => typeof written === "string" && written !== "" ? written : undefined);
}

/** For an agent that turns a list or a number into text. */
export function anyAsText(key: string): Field<string> {
  return field(
    [key],
    (written) => written ? [written].flat().map((part) => isRecord(part) ? "" : part).join() : undefined,
  );
}

export function list(...keys: string[]): Field<string[]> {
  return field(keys, (written) => Array.isArray(written) ? stringsAt(written) : undefined);
}

/** A list that is written as text with commas, and read in either form. */
export function commaList(...keys: string[]): Field<string[]> {
  const { read } = field(
    keys,
    (written) =>
      typeof written === "string" || Array.isArray(written) ? stringsAt(written).flatMap(splitPatterns) : undefined,
  );
  return { keys, read, write: (values) => ({ [keys[0]!]: values.join(", ") }) };
}

export function table(...keys: string[]): Field<Record<string, string>> {
  return field(
    keys,
    (written) =>
      isRecord(written)
        ? Object.fromEntries(Object.entries(written).map(([name, value]) => [name, String(value)]))
        : undefined,
  );
}

/** A switch that is on when the key has one of these values. */
export function flag(key: string, ...values: unknown[]): Field<true> {
  const on = values.length > 0 ? values : [true];
  return { keys: [key], read: (entry) => on.includes(entry[key]) || undefined, write: () => ({ [key]: on[0] }) };
}

/** A field whose value is converted on the way. `to` gives nothing for a value that cannot be written. */
export function converted<Inner, Value>(
  inner: Field<Inner>,
  from: (written: Inner) => Value,
  to: (value: Value) => Inner | undefined,
): Field<Value> {
  return {
    keys: inner.keys,
    read(entry: Fields): Value | undefined {
      const written = inner.read(entry);
      return written === undefined ? undefined : from(written);
    },
    write(value: Value): Fields | undefined {
      const written = to(value);
      return written === undefined ? undefined : inner.write(written);
    },
  };
}

/** A command's prompt, with the agent's placeholder for arguments. An agent with none cannot take one that uses them. */
export function prompt(key: string, placeholder?: string): Field<string> {
  return converted(
    text(key),
    (written) => placeholder ? written.replaceAll(placeholder, () => ARGUMENTS) : written,
    (value) =>
      placeholder ? value.replaceAll(ARGUMENTS, () => placeholder) : value.includes(ARGUMENTS) ? undefined : value,
  );
}

/** One of an agent's tools can stand for several common ones. A name that has none stays as it is. */
export function commonTools(written: readonly string[], names: ToolNames): string[] {
  const common = written.flatMap((name) => {
    const tools = TOOLS.filter((tool) => names[tool]?.includes(name));
    return tools.length > 0 ? tools : [name];
  });
  return [...new Set(common)];
}

/** Gives nothing when the agent lacks one of the tools. */
export function ownTools(common: readonly string[], names: ToolNames): string[] | undefined {
  const own = common.map((tool) => Object.hasOwn(names, tool) ? names[tool as Tool]?.[0] : undefined);
  return own.includes(undefined) ? undefined : [...new Set(own as string[])];
}

export function tools(inner: Field<string[]>, names: ToolNames): Field<string[]> {
  return converted(inner, (written) => commonTools(written, names), (common) => ownTools(common, names));
}

/** Refuses an entry in which one of these keys does not hold text. */
export function requireText(entry: Fields, ...keys: string[]): Refusal | undefined {
  const key = keys.find((key) => !stringAt(entry, key)?.trim());
  if (key === undefined) return undefined;
  const isSet = typeof entry[key] !== "string" && (entry[key] ?? undefined) !== undefined;
  return isSet ? refuse("invalid-field", `${key} must be text`, key) : refuse("missing-field", key, key);
}
