// How agents read patterns, and how those translate to and from the common globs of a spec.

import { mayNameFolder } from "../../../formats/glob_cover.ts";
import { expandBraces, gitignoreMatcher, globMatcher, type Matcher } from "../../../formats/globs.ts";

export interface GlobStyle {
  /** Matches as the agent does. */
  matcher(patterns: readonly string[]): Matcher;
  /** The common globs that select what a pattern does. */
  toCommon(pattern: string): string[];
  fromCommon(glob: string): string;
}

/** `*.ts` is the top folder alone. */
export const PLAIN_GLOBS: GlobStyle = {
  matcher: (patterns) => globMatcher(patterns),
  toCommon: (pattern) => [pattern.replace(/^\.\//, "")],
  fromCommon: (glob) => glob,
};

/** A route's folder such as `[id]` or `[...slug]`, as opposed to a range such as `[0-9]`. */
const ROUTE = /(?<=^|\/)(?!\[(?:\w-\w)+\])\[+[\w.-]{2,}\]+(?=\/|\.\w+$|$)/g;

/** Spells routes for a matcher to which brackets are always a class. */
export function routesAsClasses(glob: string): string {
  return glob.replace(ROUTE, (route) => route.replaceAll("[", "[[]"));
}

export function routesAsText(pattern: string): string {
  return pattern.replaceAll("[[]", "[");
}

/** As picomatch reads them: a folder such as `(auth)` or `[id]` needs escapes. */
export const PICOMATCH_GLOBS: GlobStyle = {
  matcher: (patterns) => globMatcher(patterns, { syntax: "picomatch" }),
  toCommon: (pattern) => PLAIN_GLOBS.toCommon(pattern.replace(/\\([()[\]])/g, "$1")),
  fromCommon: (glob) =>
    glob.replace(ROUTE, (route) => route.replace(/[[\]]/g, "\\$&")).replace(/(?<=^|\/)\(([^()|/]*)\)/g, "\\($1\\)"),
};

/** Braces around a whole pattern make it a list, which not every agent can be given in that form. */
function alternativesOf(pattern: string): string[] {
  return /^\{[^{}]*\}$/.test(pattern) ? expandBraces(pattern)?.map((one) => one.trim()) ?? [pattern] : [pattern];
}

function withDepth(pattern: string): string {
  return pattern.includes("/") || pattern === "**" ? pattern.replace(/^\.\//, "") : `**/${pattern}`;
}

/** A pattern with no slash matches a file's name at any depth. */
export const NAME_GLOBS: GlobStyle = {
  matcher: (patterns) => globMatcher(patterns.map(withDepth), { syntax: "simple" }),
  toCommon: (pattern) => alternativesOf(routesAsText(withDepth(pattern))),
  fromCommon: (glob) => routesAsClasses(glob.includes("/") || glob === "**" ? glob : `./${glob}`),
};

/** Brackets know no negation and no named classes here. */
function withPlainClasses(line: string): string {
  return line.replace(/(?<!\\)\[([!^])/g, "[\\$1").replaceAll("[[:", "[\\[:");
}

function linesOf(patterns: readonly string[]): string[] {
  return patterns.map((glob) => glob.replace(/\{[^{}]*\}/g, (group) => group.replace(/\s*([{,}])\s*/g, "$1")))
    .flatMap((glob) => expandBraces(glob) ?? [glob])
    .map((line) => withPlainClasses(line.replace(/\/\*\*$/, ""))).filter(Boolean);
}

/** Nobody names a folder so, and a twin is easier to read without a glob for one. */
const BUILD_FILE = /(?:^|\/)(?:Brew|Caddy|Container|Docker|Fast|Gem|Jenkins|Just|Make|Pip|Pod|Proc|Rake|Vagrant)file$/;

/** Lines of a `.gitignore`, less a closing `/**`: one with no other slash matches at any depth, a folder too. */
export const IGNORE_LINES: GlobStyle = {
  matcher: (patterns) => gitignoreMatcher(linesOf(patterns), { ignoreCase: true }),
  toCommon(written: string): string[] {
    const lines = alternativesOf(written);
    if (lines.length > 1) return lines.flatMap(IGNORE_LINES.toCommon);
    const pattern = routesAsText(written);
    const line = pattern.replace(/\/(?:\*\*)?$/, "");
    const glob = line.includes("/") || line === "**" ? line.replace(/^\//, "") : `**/${line}`;
    if (line !== pattern) return [`${glob}/**`];
    if (glob.endsWith("/**/*")) return [glob.slice(0, -2)];
    return mayNameFolder(line) && !BUILD_FILE.test(line) ? [glob, `${glob}/**`] : [glob];
  },
  fromCommon(common: string): string {
    const glob = routesAsClasses(common);
    if (/^[^/]+\/\*\*$/.test(glob)) return `${glob}/*`;
    return glob.includes("/") || glob === "**" ? glob : `/${glob}`;
  },
};
