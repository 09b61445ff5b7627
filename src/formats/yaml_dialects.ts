// What the YAML parsers of agents accept beyond YAML 1.2. fixtures/recorded/odd-headers.json shows it for each agent.
import type { Parsed } from "./parsed.ts";
import { parseYaml } from "./yaml.ts";
import { parseLeniently, type YamlDialect } from "./yaml_parser.ts";

export type { YamlDialect };

// deno-lint-ignore no-control-regex
const CONTROLS = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f]/g;

/** The `yaml` package of npm. Bun's parser agrees with it. */
export const YAML_PACKAGE: YamlDialect = {
  unindented: "closing-bracket",
  complexKeys: "anywhere",
  unknownTags: true,
  normalize: (text) => text.replace(CONTROLS, "\uFFFD"),
};

/** js-yaml before version 5, and so gray-matter. A tab is no indentation, and a value may start with `? `. */
export const JS_YAML: YamlDialect = {
  unindented: "any",
  complexKeys: "anywhere",
  normalize: (text) => text.replace(/^\t+/gm, "").replace(/^([\w-]+: +)\? /gm, "$1"),
};

/** libyaml and its ports to Rust, Go and Python. */
export const LIBYAML: YamlDialect = { unindented: "any", complexKeys: "nested", unknownTags: true };

/** For a parser that is not known: whatever one of the others accepts is not called invalid. */
export const ANY_YAML: YamlDialect = {
  ...YAML_PACKAGE,
  unindented: "any",
  normalize: (text) => JS_YAML.normalize!(YAML_PACKAGE.normalize!(text)),
};

/** Parses a map as an agent's parser does. `strict` is the result of `parseYaml`, for a caller that has it. */
export function parseYamlAs(
  text: string,
  dialect: YamlDialect,
  { strict = parseYaml(text), repeatedKeys = false }: { strict?: Parsed; repeatedKeys?: boolean } = {},
): Parsed {
  return strict.ok || strict.overLimit ? strict : parseLeniently(text, dialect, repeatedKeys) ?? strict;
}
