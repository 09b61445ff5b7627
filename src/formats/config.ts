import { parseJson } from "./json.ts";
import type { Parsed } from "./parsed.ts";
import { parseToml } from "./toml.ts";
import { parseYaml } from "./yaml.ts";

/** `json-comments` allows comments; `jsonc` allows trailing commas too. */
export type ConfigFormat = "json" | "json-comments" | "jsonc" | "toml" | "yaml";

export const FORMAT_NAMES: Record<ConfigFormat, string> = {
  "json": "strict JSON",
  "json-comments": "JSON",
  "jsonc": "JSON",
  "toml": "TOML",
  "yaml": "YAML",
};

/** Bounds the work of searching for a key. */
const MAX_KEY_LENGTH = 1000;
const AFTER_A_KEY = /["']?[ \t]{0,200}[:=.\]]/y;

export function parseConfig(text: string, format: ConfigFormat): Parsed {
  if (format === "toml") return parseToml(text);
  if (format === "yaml") return parseYaml(text);
  return parseJson(text, { comments: format !== "json", trailingCommas: format === "jsonc" });
}

/** The line on which a chain of keys is declared, found by looking for each key after the one before it. */
export function lineOfKeys(text: string, keys: readonly string[]): number {
  let at = 0, from = 0;
  for (const key of keys) {
    if (key === "" || key.length > MAX_KEY_LENGTH) continue;
    for (let start = text.indexOf(key, from); start >= 0; start = text.indexOf(key, start + 1)) {
      AFTER_A_KEY.lastIndex = start + key.length;
      if (/[\w-]/.test(text.charAt(start - 1)) || !AFTER_A_KEY.test(text)) continue;
      [at, from] = [start, AFTER_A_KEY.lastIndex];
      break;
    }
  }
  let line = 1;
  for (let end = text.indexOf("\n"); end >= 0 && end < at; end = text.indexOf("\n", end + 1)) line++;
  return line;
}
