// Rules such as `Read(./private/**)` under `permissions.deny`, as Claude Code has them and Qwen Code has copied them.
import { digestOf } from "../../formats/digest.ts";
import { hasPersonalPath, maskCommand, maskName } from "../../formats/mask.ts";
import { listAt, stringsAt } from "../../formats/values.ts";
import type { ConfigEdit } from "../../model/flaws.ts";
import type { Item } from "../../model/item.ts";
import type { Reason } from "../../model/reason.ts";
import type { ClosedPaths } from "../../model/tools.ts";
import { dirname, isWithin, join, rootOf } from "../../workspace/paths.ts";
import { type Config, positionOf } from "./config.ts";
import type { Scan } from "./scan.ts";

/** Why a rule matches nothing, and the text to put in place of other text, where only one thing can be meant. */
export interface RuleSlip {
  detail: string;
  replace?: [from: string, to: string];
}

export interface DenyDialect {
  /** The names under which a rule denies reading. */
  readTools: readonly string[];
  syntax: ClosedPaths["syntax"];
  /** A rule in the usual spelling, for an agent that takes others too. */
  respell?(rule: string): string;
  /** What is wrong with a rule, beyond what is wrong in every agent. */
  slipIn?(tool: string, argument: string | undefined): RuleSlip | undefined;
  /** How a path from the start directory is matched. */
  relativePattern(path: string): string;
  ignoresCase?: boolean;
}

const KEYS = ["permissions", "deny"];
/** Where people put deny rules, other than where they count. */
const WRONG_KEYS = [["deny"], ["ignorePatterns"], ["disallowedTools"], ["permission", "deny"], [
  "permissions",
  "denied",
]];
const RULE = /^([\w*-]+)(?:\((.*)\))?$/s;
const ABSOLUTE = /^\/(?:Users|home|etc|root|tmp|var)\//;

const PATH_SLIPS: readonly [RegExp, string][] = [
  [/\$\{?[A-Z_]{3}/, "variables are not filled in; write ~/ for the home, and / for the project"],
  [/\w\\[\w*.]/, "a path takes forward slashes"],
  [/, /, "a rule takes one path"],
  [/:\*$/, "a path ends in * or /**, not in :*"],
  [/^\s|^["']/, "quotes and spaces count as part of the path"],
];

/** The folder that a path with one slash in front starts from. */
function topOf({ path, scope }: Config): string {
  return scope === "project" ? dirname(dirname(path)) : dirname(path);
}

function pathSlip(scan: Scan, config: Config, path: string): RuleSlip | undefined {
  const detail = PATH_SLIPS.find(([slip]) => slip.test(path))?.[1];
  if (detail) return { detail };
  const looksAbsolute = ABSOLUTE.test(path) || [scan.projectRoot, scan.home].some((top) => isWithin(top, path));
  if (!/^\/(?!\/)/.test(path) || !looksAbsolute) return undefined;
  if (scan.workspace.exists(join(topOf(config), path.split("/")[1]!))) return undefined;
  const from = config.scope === "project" ? "the project" : "this file's folder";
  return { detail: `a path with one slash in front starts from ${from}; write two`, replace: ["(/", "(//"] };
}

function closedBy(scan: Scan, config: Config, path: string, line: number, dialect: DenyDialect): ClosedPaths {
  const [base, text] = path.startsWith("//")
    ? [rootOf(scan.cwd), path.slice(1)]
    : path.startsWith("~/")
    ? [scan.home, path.slice(1)]
    : path.startsWith("/")
    ? [topOf(config), path]
    : [scan.cwd, dialect.relativePattern(path)];
  const { syntax, ignoresCase } = dialect;
  if (syntax === "gitignore") return { base, syntax, ignoresCase, patterns: [{ text, line }] };
  const [, upwards = "", rest = ""] = /^\/?((?:\.\.\/)*)(.*)$/s.exec(text)!;
  return { base: join(base, upwards), syntax, ignoresCase, patterns: [{ text: rest, line }] };
}

/** A path may be shown. Anything else may be a command with a secret in it. */
function nameOf(tool: string, argument: string | undefined): string {
  if (argument === undefined) return tool.includes("*") ? tool : maskName(tool);
  if (/^(?:read|edit|write)/i.test(tool) && /^[\w./~*@!{},[\]-]{1,200}$/.test(argument)) return `${tool}(${argument})`;
  const [, command = "", ending = ""] = /^(.*?)([: ]\*)?$/s.exec(argument)!;
  return `${maskName(tool)}(${maskCommand(command)}${ending})`;
}

function ruleItem(scan: Scan, config: Config, rule: string, index: number, dialect: DenyDialect): Item {
  const keys = [...KEYS, index], position = positionOf(config, ...keys);
  const [, tool, argument] = RULE.exec(dialect.respell?.(rule) ?? rule) ?? [];
  const reads = tool !== undefined && dialect.readTools.includes(tool);
  const slip: RuleSlip | undefined = tool === undefined
    ? { detail: "a rule is a tool's name, with a path or command between brackets straight after it" }
    : dialect.slipIn?.(tool, argument) ?? (reads && argument ? pathSlip(scan, config, argument) : undefined);
  const [from, to] = slip?.replace ?? [];
  const edits: ConfigEdit[] | undefined = from && to !== undefined ? [{ op: "replace", keys, from, to }] : undefined;
  const closes = reads ? closedBy(scan, config, argument || "//**", position.line, dialect) : undefined;
  return scan.item({
    kind: "permission",
    nativeKind: "deny rule",
    scope: config.scope,
    path: config.path,
    name: tool === undefined ? `deny rule ${index + 1}` : nameOf(tool, argument),
    ...position,
    evidence: config.scope === "system" ? "docs" : undefined,
    reason: slip ? { code: "never-matches", detail: slip.detail } : { code: "configured" },
    sent: false,
    permission: {
      closes,
      hasPersonalPath: reads && hasPersonalPath(argument?.slice(1) ?? ""),
      digest: digestOf([rule]),
    },
    edits,
  });
}

/** One item for each list of deny rules that stands under one of these keys, which the agent does not read. */
export function misplacedDenyRules(
  scan: Scan,
  config: Config,
  instead: string,
  places: readonly string[][] = [KEYS, ...WRONG_KEYS],
): Item[] {
  const reason: Reason = { code: "wrong-key", detail: `${scan.agentName} reads ${instead}` };
  return places.filter((keys) => stringsAt(listAt(config.value, ...keys)).length > 0).map((keys) =>
    scan.item({
      kind: "permission",
      nativeKind: "deny rule",
      scope: config.scope,
      path: config.path,
      name: keys.join("."),
      ...positionOf(config, ...keys),
      reason,
    })
  );
}

/** JSON has no comments, so people write them as entries. */
const COMMENT = /^\s*(?:\/\/\s|#|[=_-]{3})/;

export function findDenyRules(scan: Scan, config: Config, dialect: DenyDialect): Item[] {
  const rules = listAt(config.value, ...KEYS)
    .flatMap((rule, index) =>
      typeof rule === "string" && !COMMENT.test(rule) ? ruleItem(scan, config, rule, index, dialect) : []
    );
  return [...rules, ...misplacedDenyRules(scan, config, KEYS.join("."), WRONG_KEYS)];
}

/** Whether a file that may not parse seems to hold a deny rule. */
export function holdsDenyRules(text: string): boolean {
  return /"deny"\s*:\s*\[?\s*(?:\/\/.*\s*)*"/.test(text);
}
