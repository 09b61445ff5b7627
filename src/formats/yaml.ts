import { parseFlatYaml } from "./flat_yaml.ts";
import type { Parsed } from "./parsed.ts";
import { parseStrictly } from "./yaml_parser.ts";

/** Parses one YAML 1.2 document. Empty text gives `undefined`. */
export function parseYaml(text: string, { repeatedKeys = false }: { repeatedKeys?: boolean } = {}): Parsed {
  const flat = parseFlatYaml(text);
  return flat ? { ok: true, value: flat } : parseStrictly(text, repeatedKeys);
}
