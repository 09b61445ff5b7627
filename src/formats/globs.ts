import { extendedMatcher } from "./extended_globs.ts";
import { globRegex } from "./glob_regex.ts";
import { ignoreRules } from "./ignore_rules.ts";

export type Matcher = (relativePath: string) => boolean;

const MAX_EXPANSIONS = 1000;
const MAX_LENGTH = 4096;
const MAX_FREE_WILDCARDS = 5;
const MAX_FREE_WILDCARDS_IN_NAMES = 3;
const MAX_GROUP_MARKS = 24;

/** Splits a list of patterns at the commas that stand outside braces. */
export function splitPatterns(list: string): string[] {
  return splitAtCommas(list).map((pattern) => pattern.trim()).filter(Boolean);
}

function splitAtCommas(text: string): string[] {
  const parts: string[] = [];
  let depth = 0, start = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "{") depth++;
    else if (text[at] === "}" && depth > 0) depth--;
    else if (text[at] === "," && depth === 0) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, text.slice(start)];
}

/** Every pattern that the braces stand for, or `undefined` when there are too many. `keepsSingle` leaves `{a}` be. */
export function expandBraces(pattern: string, { keepsSingle = false } = {}): string[] | undefined {
  if (pattern.length > MAX_LENGTH) return undefined;
  const done = new Set<string>();
  const pending = [pattern];
  let steps = 0;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (++steps > 4 * MAX_EXPANSIONS || done.size > MAX_EXPANSIONS) return undefined;
    const group = (keepsSingle ? /\{([^{},]*,[^{}]*)\}/ : /\{([^{}]*)\}/).exec(next);
    if (!group) done.add(next);
    else {
      const before = next.slice(0, group.index), after = next.slice(group.index + group[0].length);
      pending.push(...group[1]!.split(",").reverse().map((choice) => before + choice + after));
    }
  }
  return [...done];
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** A wildcard whose end no slash pins down multiplies the work by a name's length, and `**` by the path's depth. */
function backtracksTooFar(glob: string): boolean {
  const repeats = glob.includes("(") ? /\*+|\+|[?!]\(|\)\?/g : /\*+|\]\+/g;
  const parts = glob.replace(/\/\*\*\/?$/, "").split("/");
  const inNames = parts.reduce((sum, part) => sum + Math.max(0, count(part, repeats) - 1), 0);
  const acrossFolders = parts.filter((part) => part === "**").length;
  return inNames > MAX_FREE_WILDCARDS_IN_NAMES || inNames + acrossFolders > MAX_FREE_WILDCARDS;
}

/** A repeated group of words that all start differently, such as `+(src|lib)`, costs no more than a wildcard. */
function withoutSafeGroups(pattern: string): string {
  return pattern.replace(/[*+]\(([\w|]+)\)(?![+*])/g, (group, words: string) => {
    const initials = words.split("|").map((word) => word.charAt(0).toLowerCase());
    return !initials.includes("") && new Set(initials).size === initials.length ? "*_" : group;
  });
}

/** Whether matching the pattern could take exponential time or memory. Such a pattern matches nothing here. */
export function isExplosive(written: string): boolean {
  if (written.length > MAX_LENGTH) return true;
  const pattern = withoutSafeGroups(written);
  const expansions = expandBraces(pattern);
  if (!expansions || /[*+]\([^)]*[*+|(]|\)\+/.test(pattern) || count(pattern, /[(|]/g) > MAX_GROUP_MARKS) return true;
  return expansions.some(backtracksTooFar);
}

/**
 * Whose globs they are. fixtures/recorded/odd-globs.json shows how each behaves.
 * - `common`: for a matcher that is not known, and for rulescope's own. A pattern selects what its author plainly meant:
 *   `(auth)` and `[id]` match folders of those names, and a `!` pattern excludes.
 * - `simple`: braces, brackets and wildcards alone, as in Rust's globset and in VS Code.
 * - `minimatch`: also `@(a|b)` and its kin.
 * - `picomatch`: bare parentheses group, `[!a]` is no negation, and a `!` pattern is one more alternative.
 */
export type GlobSyntax = "common" | "simple" | "minimatch" | "picomatch";

export interface GlobOptions {
  /** The default is `common`. */
  syntax?: GlobSyntax;
  ignoreCase?: boolean;
  /** Whether wildcards match names that start with a dot. They do unless this is false. */
  dot?: boolean;
}

/** The patterns of each syntax that are left to picomatch. */
const EXTENDED: Record<GlobSyntax, RegExp | undefined> = {
  common: /[@?!+*]\(|\([^)]*\||\[\[:|\{\w+\.\.\w+\}/,
  simple: undefined,
  minimatch: /[@?!+*]\(|\[\[:|\{\w+\.\.\w+\}/,
  picomatch: /^/,
};

const STAND_INS: Record<string, string> = { "{": "\0(", "}": "\0)" };

function compile(pattern: string, { syntax = "common", ignoreCase = false, dot = true }: GlobOptions): Matcher[] {
  if (pattern === "" || isExplosive(pattern)) return [];
  try {
    if (EXTENDED[syntax]?.test(pattern)) {
      return [extendedMatcher(pattern, { dot, nocase: ignoreCase, nonegate: syntax !== "picomatch" })];
    }
    const isCommon = syntax === "common";
    const options = {
      brackets: isCommon ? "class-or-text" : "class",
      matchesParent: isCommon,
      dot,
      ignoreCase,
    } as const;
    // An escaped brace is put out of the way of the expansion.
    const guarded = pattern.replace(/\\.|\[[{}]\]/g, (token) => STAND_INS[token.charAt(1)] ?? token);
    const globs = expandBraces(guarded, { keepsSingle: syntax === "minimatch" })!
      .map((glob) => glob.replaceAll(STAND_INS["{"]!, "{").replaceAll(STAND_INS["}"]!, "}"));
    // Whatever its marks mean, a pattern that spells out a path is meant for that path.
    const isSpeltOut: Matcher[] = isCommon ? [(path) => path === pattern] : [];
    return [...isSpeltOut, ...globs.map((glob) => globRegex(glob, options)).map((regex) => regex.test.bind(regex))];
  } catch {
    return [];
  }
}

/** Matches `*.ts` at the top only, and `**` across folders. Compiled on first use. */
export function globMatcher(patterns: readonly string[], options: GlobOptions = {}): Matcher {
  const excludes = (pattern: string): boolean => (options.syntax ?? "common") === "common" && /^!(?!\()/.test(pattern);
  let included: Matcher[] | undefined, excluded: Matcher[] | undefined;
  return (path) => {
    included ??= patterns.length > 0 && patterns.every(excludes)
      ? [() => true]
      : patterns.flatMap((pattern) => excludes(pattern) ? [] : compile(pattern, options));
    excluded ??= patterns.filter(excludes).flatMap((pattern) => compile(pattern.slice(1), options));
    return included.some((matches) => matches(path)) && !excluded.some((matches) => matches(path));
  };
}

/** Matches by the rules of `.gitignore`. End a folder's path with a slash. Compiled on first use. */
export function gitignoreMatcher(lines: readonly string[], { ignoreCase = false }: GlobOptions = {}): Matcher {
  const verdict = gitignoreVerdict(lines, { ignoreCase });
  return (path) => verdict(path) === true;
}

/** Text that every path which a line of `.gitignore` matches must hold, in lower case. It may be empty. */
function requiredText(line: string): string {
  const runs = line.replace(/[[\\][^]*/, "").match(/[\w.~-]+/g) ?? [""];
  return runs.reduce((longest, run) => run.length > longest.length ? run : longest).toLowerCase();
}

/** Like `gitignoreMatcher`, but tells a negated match (`false`) from none (`undefined`), for stacked files. */
export function gitignoreVerdict(
  lines: readonly string[],
  { ignoreCase = false }: GlobOptions = {},
): (relativePath: string) => boolean | undefined {
  let rules: ReturnType<typeof ignoreRules> | undefined, required: string[] | undefined;
  return (path) => {
    if (path === "" || path === ".." || path.startsWith("../") || path.startsWith("/")) return undefined;
    // Most paths have no word of any line, and then no pattern needs to be compiled or tried.
    required ??= lines.filter((line) => line !== "" && !line.startsWith("#")).map(requiredText);
    const lower = path.toLowerCase();
    if (!required.some((text) => lower.includes(text))) return undefined;
    try {
      rules ??= ignoreRules(lines.filter((line) => !isExplosive(line.replace(/[{}()|+]/g, "_"))), ignoreCase);
      return rules(path);
    } catch {
      return undefined;
    }
  };
}
