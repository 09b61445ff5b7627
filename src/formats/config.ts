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

/** A much longer key would not compile as a regular expression. */
const MAX_KEY_LENGTH = 1000;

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
    const literal = key.replace(/[^\w]/g, (character) => character < "\x7f" ? `\\${character}` : character);
    const declaration = new RegExp(`(?<![\\w-])${literal}["']?[ \\t]{0,200}[:=.\\]]`, "g");
    declaration.lastIndex = from;
    const match = declaration.exec(text);
    if (match) [at, from] = [match.index, declaration.lastIndex];
  }
  let line = 1;
  for (let end = text.indexOf("\n"); end >= 0 && end < at; end = text.indexOf("\n", end + 1)) line++;
  return line;
}
