// What the author of a rule meant by its front matter, in whichever dialect it is, and even where no agent can read it.

import { patternsAt } from "../../formats/cursor_front_matter.ts";
import { findHeader, type FrontMatterDialect } from "../../formats/front_matter.ts";
import { lineEndOf } from "../../formats/text.ts";
import { type Fields, stringAt } from "../../formats/values.ts";
import type { Basis } from "../../model/specs.ts";
import { type GlobStyle, IGNORE_LINES, NAME_GLOBS, PLAIN_GLOBS } from "./codecs/glob_styles.ts";
import type { RuleCodec } from "./codecs/rules.ts";
import { keyByKey } from "./loose_fields.ts";

export interface WrittenScope {
  load: Basis;
  /** The key that holds the patterns, if one does. */
  globKey?: string;
  /** As written, and in the common spelling. */
  patterns: string[];
  globs: string[];
}

export const GLOB_STYLES: Readonly<Record<string, GlobStyle>> = {
  paths: IGNORE_LINES,
  globs: PLAIN_GLOBS,
  glob: PLAIN_GLOBS,
  applyTo: NAME_GLOBS,
  fileMatchPattern: PLAIN_GLOBS,
};
export const SCOPE_KEYS: readonly string[] = [...Object.keys(GLOB_STYLES), "alwaysApply", "trigger", "inclusion"];

const MODES = new Map<unknown, Basis>([
  ["always_on", "always-on"],
  ["always", "always-on"],
  ["glob", "path-scoped"],
  ["fileMatch", "path-scoped"],
  ["model_decision", "skill-gated"],
  ["auto", "skill-gated"],
  ["manual", "manual"],
]);

export const ANY_FRONT_MATTER: FrontMatterDialect = {
  ...keyByKey((written) => written),
  allowsLeadingBlankLines: true,
};

function unquoted(glob: string): string {
  return glob.replace(/^\[(?=["'*]|\]$)|(?<=["']|^\[)\]$/g, "").replace(/^["']|["']$/g, "");
}

/** The basis that the front matter names outright, whatever its globs. */
export function namedBasis({ trigger, inclusion, alwaysApply }: Fields): Basis | undefined {
  return MODES.get(trigger ?? inclusion) ?? (alwaysApply === true ? "always-on" : undefined);
}

/** There is none when the front matter makes no sense. `own` is the codec of the agent whose folder holds the file. */
export function writtenScope(fileName: string, fields: Fields, own?: RuleCodec): WrittenScope | undefined {
  const patternsUnder = (key: string): string[] => patternsAt(fields, key).map(unquoted).filter(Boolean);
  const globKey = Object.keys(GLOB_STYLES).find((key) => patternsUnder(key).length > 0);
  const patterns = globKey ? patternsUnder(globKey) : [];
  // Agents that share a key may not share its meaning.
  const style = globKey === own?.scoping.keys[0] ? own?.globStyle : GLOB_STYLES[globKey!];
  const globs = patterns.flatMap((pattern) => style!.toCommon(pattern));
  const scope = (load: Basis): WrittenScope => ({ load, globKey, patterns, globs });

  const named = namedBasis(fields);
  if (named) return named === "path-scoped" && !globKey ? undefined : scope(named);
  if ((fields.trigger ?? fields.inclusion) !== undefined) return undefined;
  if (globKey) return scope(globs.some((glob) => glob === "**" || glob === "**/*") ? "always-on" : "path-scoped");
  const isOptional = fields.alwaysApply === false || (fileName.endsWith(".mdc") && Object.keys(fields).length > 0);
  return scope(!isOptional ? "always-on" : stringAt(fields, "description") ? "skill-gated" : "manual");
}

const MAX_ABOVE_HEADER = 1000;

/** The text with front matter that has one of the keys moved to the top, from below blank lines, a comment or a title. */
export function withHeaderRaised(text: string, keys: readonly string[] = SCOPE_KEYS): string | undefined {
  const at = text.slice(0, MAX_ABOVE_HEADER).indexOf("\n---") + 1, above = text.slice(0, at).trim();
  if (at === 0 || above.replace(/<!--[^]*?-->|\/\*[^]*?\*\/|^#.*/gm, "").trim() !== "") return undefined;
  const rest = text.slice(at), header = findHeader(rest);
  if (!header || !keys.some((key) => new RegExp(`^${key}:`, "m").test(header.yaml))) return undefined;
  const eol = lineEndOf(text);
  return rest.slice(0, header.bodyStart).trimEnd() + eol + (above && above + eol) + rest.slice(header.bodyStart);
}
