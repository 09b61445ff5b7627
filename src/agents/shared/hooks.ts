// Turns the entries of hooks into items, which keep only masks of their commands.

import { digestOf, fromProjectFolder } from "../../formats/digest.ts";
import { hasPersonalPath, maskCommand, maskName, maskUrl, programOf } from "../../formats/mask.ts";
import { splitCommand } from "../../formats/shell.ts";
import { type Fields, listAt, recordAt, stringAt, stringsAt } from "../../formats/values.ts";
import type { Item } from "../../model/item.ts";
import type { Reason } from "../../model/reason.ts";
import type { Hook } from "../../model/tools.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { join } from "../../workspace/paths.ts";
import { editsUnder, isRefusal, type Refusal } from "./codecs/codec.ts";
import { hooksOfTable, refusePlaced } from "./codecs/hook_checks.ts";
import type { PlacedHook } from "./codecs/hook_shapes.ts";
import { commandAt, type HookCodec, type HookEntry } from "./codecs/hooks.ts";
import { type Config, type Fault, positionOf, present } from "./config.ts";
import { hookFlaws } from "./hook_flaws.ts";
import { drop } from "./outcomes.ts";
import { asFault, faultCounts, placeFlaws, takeDown, warnOfLoss, warnOfStop } from "./rejections.ts";
import type { Draft, Origin, Scan } from "./scan.ts";

export interface HookOptions
  extends Partial<Pick<Draft, "plugin" | "evidence" | "since" | "caveat" | "nativeKind" | "scope">> {
  codec: HookCodec;
  /** Where the table of events stands in the file. */
  keys: readonly string[];
  /** The folder in which the agent runs a project's hook. The default is the start directory. */
  runsIn?: string;
  /** Why the agent does not run a hook, for a reason that lies outside its entry. */
  judge?(hook: PlacedHook): Reason | undefined;
  /** The file is another agent's, so what this agent cannot use in it is no fault. */
  borrowed?: boolean;
  /** Set when a fault that would cost the file's hooks keeps the agent from starting. */
  stops?: boolean;
  /** Finds a fault outside the hooks that makes the agent ignore them all. */
  validate?(value: Fields): Fault | undefined;
}

/** The text of each hook's command, which tells a repeat from another spelling of the same. */
const exactCommands = new WeakMap<Item, string>();

const SHELL = /(?:^|\/)(?:ba|z)?sh$/;
const HOME = /^(?:~|\$HOME|\$\{HOME\})\//;

/** The script of a lone command, when it is a path from the project or, for a user's hook, from the home. A guarded or compound command may do without. */
function scriptOf(
  scan: Scan,
  command: string,
  scope: Scope,
  folder: string,
): { path: string; runner?: string } | undefined {
  const { commands: [only, second], isWhole } = splitCommand(command);
  if (!only || second || !isWhole) return undefined;
  const { program, script = program } = programOf(only.words);
  const written = only.words[script] ?? "", isInHome = HOME.test(written);
  const path = isInHome ? written.replace(HOME, "./") : fromProjectFolder(written);
  const isPlainPath = /^[\w.][\w./@ -]*\/[\w.@ -]+$/.test(path) &&
    !/(?:^|\/)(?:node_modules|\.venv|venv|dist|build|target)\//.test(path);
  if (!isPlainPath || scope !== (isInHome ? "user" : "project")) return undefined;
  const base = isInHome ? scan.home : written.includes("rev-parse") ? scan.projectRoot : folder;
  return { path: join(base, path), runner: script === program ? undefined : only.words[script - 1] };
}

function startedAs(runner: string | undefined, { strict }: HookCodec): Hook["startedAs"] {
  if (runner !== undefined) return SHELL.test(runner) ? "shell script" : undefined;
  return strict && !strict.needsNoExecuteBit ? "executable" : "program";
}

function commandKeyOf(scan: Scan, codec: HookCodec, handler: Fields): string | undefined {
  const { commandKeys = ["command"] } = codec;
  const keys = scan.os === "windows" && commandKeys.includes("powershell")
    ? ["powershell", ...commandKeys]
    : commandKeys;
  return keys.find((key) => commandAt(codec, handler, key));
}

/** One hook, named by its event and matcher, and described by its masked command. */
export function hookItem(
  scan: Scan,
  origin: Omit<Origin, "kind">,
  entry: HookEntry,
  { codec, reason, runsIn = scan.cwd }: Pick<HookOptions, "codec" | "runsIn"> & { reason?: Reason },
): Item {
  const { event, matcher, handler } = entry, commonEvent = codec.commonEvent(event);
  const command = commandAt(codec, handler, commandKeyOf(scan, codec, handler) ?? "");
  const url = stringAt(handler, "url"), prompt = stringAt(handler, "prompt");
  const type = maskName(stringAt(handler, "type") ?? (prompt && !command ? "prompt" : "command"));
  const action = command ? maskCommand(command) : url && maskUrl(url);
  const words = command ? fromProjectFolder(command.replace(/["']/g, "")).trim().split(/\s+/) : [url ?? prompt ?? ""];
  const script = command && origin.plugin === undefined ? scriptOf(scan, command, origin.scope, runsIn) : undefined;
  const name = matcher ? `${event}(${matcher})` : event;
  const spec = codec.read(entry), args = stringsAt(handler, "args");
  const narrowing = isRefusal(spec) ? [] : [...spec.tools?.toSorted() ?? [], spec.matcher ?? ""];

  const item = scan.item({
    kind: "hook",
    name: origin.plugin === undefined ? name : `${origin.plugin}:${name}`,
    ...origin,
    description: action ?? `a ${type} hook`,
    reason: reason ?? (isRefusal(spec) ? spec.refused : { code: "configured" }),
    sent: false,
    hook: {
      event,
      commonEvent,
      matcher: matcher || undefined,
      type,
      action,
      script: script?.path,
      startedAs: script && startedAs(script.runner, codec),
      // What follows `||` is only a fallback.
      hasPersonalPath: [command?.split("||")[0] ?? "", ...args].some(hasPersonalPath),
      trigger: digestOf([commonEvent, ...narrowing, stringAt(handler, "if") ?? ""]),
      digest: digestOf([...words, ...args]),
    },
  });
  exactCommands.set(item, JSON.stringify([command, url, prompt, args, handler.name]));
  return item;
}

/** For an agent that runs a command once, however often it is listed for one event. */
export function dropRepeatedHooks(hooks: readonly Item[]): void {
  const firsts = new Map<string, Item>();
  for (const item of hooks.filter(({ load }) => load === "always-on")) {
    const key = `${item.plugin} ${item.hook!.trigger} ${exactCommands.get(item)}`, first = firsts.get(key);
    if (first) drop(item, { code: "duplicate", by: first.path });
    else firsts.set(key, item);
  }
}

/** The first hook of a file that makes an agent ignore the whole file. */
export function voidingHook({ codec, keys }: Pick<HookOptions, "codec" | "keys">, value: Fields): Fault | undefined {
  for (const hook of hooksOfTable(codec, recordAt(value, ...keys))) {
    const refusal = refusePlaced(codec, hook);
    if (refusal?.takesDown === "file") return asFault(`${maskName(hook.event)} hook`, keys, refusal);
  }
  return undefined;
}

function ownReason(scan: Scan, { codec, borrowed }: HookOptions, event: string, refusal?: Refusal): Reason | undefined {
  if (refusal) return borrowed ? { code: "unsupported", detail: refusal.refused.detail } : refusal.refused;
  if (codec.knownEvents.includes(event)) return undefined;
  return { code: "undocumented", detail: `not an event that ${scan.agentName} is known to have` };
}

/** Hooks that stand where the agent does not look for their table: at the top of the file, or in a list. */
function misplacedHooks(scan: Scan, config: Config, options: HookOptions): Item[] {
  const { codec, keys } = options, events = codec.knownEvents.filter((event) => Array.isArray(config.value[event]));
  const reason: Reason = { code: "wrong-key", detail: `${scan.agentName} reads events under ${keys.join(".")}` };
  if (listAt(config.value, ...keys).length > 0) {
    warnOfLoss(scan, config, { keys, problem: "has its hooks as a list, not as a table of events" }, "them");
  }
  const value = Object.fromEntries(events.map((event) => [event, config.value[event]]));
  return findHooks(scan, { ...config, value }, { codec, keys: [], judge: () => reason });
}

export function findHooks(scan: Scan, config: Config | undefined, options: HookOptions): Item[] {
  if (!config) return [];
  const { codec, keys, runsIn, judge, scope = config.scope, plugin, evidence, since, caveat, nativeKind } = options;
  // What an agent does with a fault in a plugin or in front matter was not tried.
  const wasTried = codec.strict !== undefined && plugin === undefined && config.format !== "front-matter";
  const isJudged = wasTried && !options.borrowed;
  const faults: { fault: Fault; event?: string }[] = present([options.validate?.(config.value)]).map((fault) => ({
    fault,
  }));

  const hooks = hooksOfTable(codec, recordAt(config.value, ...keys)).map((hook) => {
    const { event } = hook, outside = judge?.(hook), position = positionOf(config, ...keys, event);
    const isTried = wasTried || codec.strict === undefined || codec.knownEvents.includes(event);
    const refusal = faultCounts(outside) && isTried ? refusePlaced(codec, hook) : undefined;
    const own = ownReason(scan, options, event, refusal);
    const origin = { scope, plugin, evidence, since, caveat, nativeKind, path: config.path, ...position };
    const item = hookItem(scan, origin, hook, { codec, runsIn, reason: refusal ? own : outside ?? own });
    if (wasTried && refusal?.takesDown) {
      const fault = asFault(`${maskName(event)} hook`, keys, refusal);
      faults.push({ fault, event: refusal.takesDown === "event" ? event : undefined });
    }
    if (isJudged && refusal) {
      Object.assign(item, positionOf(config, ...keys, ...refusal.keys ?? []), {
        edits: editsUnder(keys, refusal.edits),
      });
    } else if (isJudged) {
      item.flaws = placeFlaws(
        config,
        keys,
        hookFlaws(scan.agentName, codec, hook, commandKeyOf(scan, codec, hook.handler)),
      );
    }
    return item;
  });

  for (const { fault, event } of faults) {
    takeDown(
      hooks.filter(({ hook }) => event === undefined || hook!.event === event),
      isJudged ? undefined : "unsupported",
    );
    if (isJudged && options.stops) warnOfStop(scan, config, fault);
    else if (isJudged) warnOfLoss(scan, config, fault, `every ${event === undefined ? "hook in it" : `${event} hook`}`);
  }
  return isJudged && keys.length > 0 && faults.length === 0
    ? [...hooks, ...misplacedHooks(scan, config, options)]
    : hooks;
}
