import { stringify } from "smol-toml";
import type { Key } from "./outline.ts";
import { isRecord } from "./values.ts";

/** A dotted key, in which indexes have no place. */
export function printTomlKey(keys: readonly Key[]): string {
  return keys.filter((key) => typeof key === "string").map((key) => /^[\w-]+$/.test(key) ? key : printToml(key)).join(
    ".",
  );
}

/** A value on one line. What TOML lacks, such as null, gives text that does not read back as it. */
export function printToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(printToml).join(", ")}]`;
  if (!isRecord(value)) return stringify({ v: value }).slice("v = ".length).trimEnd();
  const pairs = Object.entries(value).filter(([, inner]) => inner !== undefined)
    .map(([key, inner]) => `${printTomlKey([key])} = ${printToml(inner)}`);
  return pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }`;
}
