// Turns the entries of MCP servers into items, which keep only masks of their values.

import { digestOf } from "../../formats/digest.ts";
import { hasPersonalPath, maskArguments, maskName, maskProgram, maskUrl } from "../../formats/mask.ts";
import { type Fields, recordAt } from "../../formats/values.ts";
import type { Item } from "../../model/item.ts";
import type { Reason } from "../../model/reason.ts";
import type { ServerSpec } from "../../model/specs.ts";
import type { Server } from "../../model/tools.ts";
import { editsUnder, isRefusal } from "./codecs/codec.ts";
import type { ServerCodec } from "./codecs/servers.ts";
import { type Config, positionOf } from "./config.ts";
import { asFault, faultCounts, placeFlaws, takeDown, warnOfLoss, warnOfStop } from "./rejections.ts";
import type { Draft, Scan } from "./scan.ts";
import { serverFlaws } from "./server_flaws.ts";

export interface ServerOptions
  extends Partial<Pick<Draft, "plugin" | "evidence" | "since" | "caveat" | "nativeKind" | "scope">> {
  codec: ServerCodec;
  /** Where the table of servers stands in the file. */
  keys: readonly string[];
  /** Why the agent does not start a server, for a reason that lies outside its entry. */
  judge?(entry: Fields, key: string): Reason | undefined;
  /** The agent's name for it. The default is the key, after `plugin:` if a plugin brings it. */
  name?(key: string): string;
  /** The file is another agent's, so what this agent cannot use in it is no fault. */
  borrowed?: boolean;
}

function maskedNames(names: readonly string[]): string[] {
  return [...new Set(names.map(maskName))].sort();
}

function describeServer(key: string, { command: line, remote, cwd = "", env = {}, headers = {} }: ServerSpec): Server {
  const [command = "", ...args] = (line ?? []).flatMap((part) => part.trim().split(/\s+/));
  return {
    key,
    transport: line ? "stdio" : remote?.transport ?? "unknown",
    command: line && maskProgram(line[0]!),
    url: line ? undefined : remote && maskUrl(remote.url),
    envNames: maskedNames(Object.keys(env)),
    forwardedNames: maskedNames(Object.keys(env).filter((name) => digestOf([env[name]!]) === digestOf([`$${name}`]))),
    headerNames: maskedNames(Object.keys(headers)),
    arguments: maskArguments([command, ...args]).map((shown, index) => ({ shown, digest: digestOf([args[index]!]) })),
    hasPersonalPath: [...line ?? [], cwd, ...Object.values(env)].some(hasPersonalPath),
    digests: {
      command: digestOf([command]),
      arguments: digestOf(args),
      url: digestOf([remote?.url.replace(/\/$/, "") ?? ""]),
    },
  };
}

/** One server is mostly set up for several agents, and each of them is asked from several folders. */
const described = new Map<string, Server>();

function serverOf(key: string, spec: ServerSpec): Server {
  const written = JSON.stringify([key, spec.command, spec.remote, spec.cwd, spec.env, spec.headers]);
  if (described.size > 10_000) described.clear();
  if (!described.has(written)) described.set(written, describeServer(key, spec));
  return described.get(written)!;
}

interface Judged {
  item: Item;
  /** Whether its fault costs every server of its file. */
  voidsFile: boolean;
}

function judgeServer(scan: Scan, config: Config, key: string, written: unknown, options: ServerOptions): Judged {
  const { codec, judge, name, scope = config.scope, plugin, evidence, since, caveat, nativeKind, borrowed } = options;
  const entry = recordAt(written), spec = codec.read(entry), verbatim = codec.readVerbatim(entry);
  const server = serverOf(key, verbatim), keys = [...options.keys, key], outside = judge?.(entry, key);
  const isOff = !isRefusal(spec) && spec.disabled;
  const refusal = isRefusal(spec) && (codec.strict ? faultCounts(outside) : !outside) ? spec : undefined;
  // What an agent does with a plugin's faults was not tried.
  const isJudged = codec.strict !== undefined && plugin === undefined && !borrowed;
  const reach = isJudged ? refusal?.takesDown : undefined, fault = reach && asFault(`server ${key}`, keys, refusal!);
  if (reach === "file") warnOfLoss(scan, config, fault!, "every server in it");
  if (reach === "agent") warnOfStop(scan, config, fault!, outside && "the folder is trusted");
  const flaws = isJudged && !isRefusal(spec) && !isOff ? serverFlaws(scan.agentName, codec, entry, verbatim) : [];
  const item = scan.item({
    kind: "mcp",
    scope,
    plugin,
    evidence,
    since,
    caveat,
    nativeKind,
    name: name?.(key) ?? (plugin === undefined ? key : `${plugin}:${key}`),
    path: config.path,
    ...positionOf(config, ...keys),
    description: server.command ?? server.url,
    reason: refusal?.refused ?? outside ?? { code: isOff ? "switched-off" : "configured" },
    sent: false,
    server,
    edits: isJudged ? editsUnder(keys, refusal?.edits) : undefined,
    flaws: placeFlaws(config, keys, flaws),
  });
  return { item, voidsFile: reach === "file" };
}

/** The server with this key in a config file. `written` may be merged from several files. */
export function serverItem(scan: Scan, config: Config, key: string, written: unknown, options: ServerOptions): Item {
  return judgeServer(scan, config, key, written, options).item;
}

export function findServers(scan: Scan, config: Config | undefined, options: ServerOptions): Item[] {
  const judged = Object.entries(recordAt(config?.value, ...options.keys))
    .map(([key, entry]) => judgeServer(scan, config!, key, entry, options));
  const items = judged.map(({ item }) => item);
  if (judged.some(({ voidsFile }) => voidsFile)) takeDown(items);
  return items;
}

/** The servers under a key that the agent does not read, such as `servers` for `mcpServers`. */
export function serversUnderWrongKey(
  scan: Scan,
  config: Config | undefined,
  key: string,
  options: ServerOptions,
): Item[] {
  const reason: Reason = { code: "wrong-key", detail: `${scan.agentName} reads ${options.keys.join(".")}` };
  return findServers(scan, config, { ...options, keys: [key], judge: () => reason });
}
