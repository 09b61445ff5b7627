// Typed access to parsed config, whose shape nothing guarantees.

export type Fields = Record<string, unknown>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function valueAt(value: unknown, keys: readonly string[]): unknown {
  let at = value;
  for (let index = 0; index < keys.length; index++) {
    if (!isRecord(at) || !Object.hasOwn(at, keys[index]!)) return undefined;
    at = at[keys[index]!];
  }
  return at;
}

/** The value under a chain of keys, or `undefined`. */
export function dig(value: unknown, ...keys: string[]): unknown {
  return valueAt(value, keys);
}

export function recordAt(value: unknown, ...keys: string[]): Fields {
  const found = valueAt(value, keys);
  return isRecord(found) ? found : {};
}

export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, keys);
  return Array.isArray(found) ? found : [];
}

export function stringAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, keys);
  return typeof found === "string" ? found : undefined;
}

export function numberAt(value: unknown, ...keys: string[]): number | undefined {
  const found = valueAt(value, keys);
  return typeof found === "number" ? found : undefined;
}

/** The strings of a list, or a lone string as a list of one. */
export function stringsAt(value: unknown, ...keys: string[]): string[] {
  const found = valueAt(value, keys);
  return (Array.isArray(found) ? found : [found]).filter((entry) => typeof entry === "string");
}

/** Merges layers, weakest first: tables key by key, while a later list replaces or joins the earlier one. */
export function deepMerge(layers: readonly unknown[], lists: "replace" | "join" = "replace"): Fields {
  const merged: Fields = Object.create(null);
  for (const layer of layers.filter(isRecord)) {
    for (const [key, value] of Object.entries(layer)) {
      const earlier = merged[key];
      if (isRecord(earlier) && isRecord(value)) merged[key] = deepMerge([earlier, value], lists);
      else if (lists === "join" && Array.isArray(earlier) && Array.isArray(value)) merged[key] = earlier.concat(value);
      else merged[key] = value;
    }
  }
  return merged;
}
