// What an agent ignores in a server's entry, or cannot start the server with.
import { maskName } from "../../formats/mask.ts";
import type { Key } from "../../formats/outline.ts";
import { dig, type Fields, isRecord, stringAt } from "../../formats/values.ts";
import type { ConfigEdit } from "../../model/flaws.ts";
import type { ServerSpec } from "../../model/specs.ts";
import { misspelt } from "./codecs/near_misses.ts";
import type { ServerCodec } from "./codecs/servers.ts";
import { findMistyped } from "./codecs/value_types.ts";
import type { EntryFlaw } from "./rejections.ts";

/** The keys that some agent has for a part, a sample of that part, and what it costs when the key is ignored. */
const PARTS: readonly { keys: string; sample: ServerSpec; cost: string }[] = [
  { keys: "env environment envs", sample: { env: { A: "a" } }, cost: "the server starts without these variables" },
  { keys: "args arguments", sample: { command: ["a", "b"] }, cost: "the server starts without these arguments" },
  { keys: "headers http_headers", sample: { headers: { A: "a" } }, cost: "they are not sent" },
  { keys: "cwd", sample: { cwd: "a" }, cost: "the server starts where the agent does" },
  { keys: "includeTools enabled_tools", sample: { onlyTools: ["a"] }, cost: "all of the server's tools are offered" },
  { keys: "excludeTools disabled_tools", sample: { exceptTools: ["a"] }, cost: "these tools are still offered" },
];
const VARIABLE =
  /\$\{(?:env:|input:)?[A-Za-z_][\w-]*(?::-[^}]*)?\}|\{env:\w+\}|(?<=^|^Bearer )\$[A-Z][A-Z0-9]*_[A-Z0-9_]+$/g;
/** Names that an editor or a plugin fills in, and that are no variables of the environment. */
const NOT_IN_ENVIRONMENT = /^\$\{(?:input:.*|workspace(?:Folder|Root)\w*|userHome|CLAUDE_PROJECT_DIR)\}$/;
/** Programs that fill in variables in their own arguments. */
const EXPANDS_ITSELF = /(?:^|[/\\ ])(?:(?:ba|z|da)?sh|cmd|pwsh|powershell|wsl|mcp-remote(?:@\S+)?)(?:\.exe)?(?: |$)/;

function isSet(value: unknown): boolean {
  return typeof value === "object" ? Object.keys(value ?? {}).length > 0 : Boolean(value);
}

function ignoredKey(agent: string, codec: ServerCodec, entry: Fields, spec: ServerSpec, key: string): EntryFlaw[] {
  const part = PARTS.find(({ keys }) => keys.split(" ").includes(key) || misspelt(key, keys.split(" ")));
  const isMoot = part &&
    (part.sample.headers ? !spec.remote : spec.remote && !part.sample.onlyTools && !part.sample.exceptTools);
  if (!part || isMoot || (part.sample.cwd && /^(?:\.\/?|\$\{\w+\})$/.test(String(entry[key])))) return [];
  const own = Object.entries(codec.write(part.sample).entry).filter(([name]) => name !== "type").at(-1);
  const to = own?.[0], canRename = to !== undefined && !(to in entry) && typeof own![1] === typeof entry[key];
  return [{
    effect: "ignored",
    keys: [key],
    problem: `${agent} ignores ${maskName(key)}, so ${part.cost}.`,
    advice: to ? `It reads ${to}.` : "It has no key for this. Remove it, or use a command that does it.",
    edits: canRename ? [{ op: "rename", keys: [key], to }] : undefined,
  }];
}

function ignoredSwitch(agent: string, codec: ServerCodec, entry: Fields): EntryFlaw[] {
  const key = entry.disabled === true ? "disabled" : entry.enabled === false ? "enabled" : undefined;
  if (key === undefined || codec.keys.includes(key)) return [];
  const [to, value] = Object.entries(codec.write({ disabled: true }).entry)[0] ?? [];
  const edits: ConfigEdit[] | undefined = to === undefined || to in entry
    ? undefined
    : [{ op: "rename", keys: [key], to }, { op: "set", keys: [to], value: Boolean(value) }];
  const advice = to ? `Set ${to} to ${value}.` : "Remove the entry, or switch the server off in the agent.";
  return [{
    effect: "ignored",
    keys: [key],
    problem: `${agent} ignores ${key}, so it starts the server.`,
    advice,
    edits,
  }];
}

function textsIn(value: unknown, keys: Key[]): [Key[], string][] {
  if (typeof value === "string") return [[keys, value]];
  const parts = Array.isArray(value) ? [...value.entries()] : isRecord(value) ? Object.entries(value) : [];
  return parts.flatMap(([key, part]) => typeof part === "string" ? [[[...keys, key], part]] : []);
}

/** The agent's own way to write a variable that it does not fill in, if it has one. */
function ownSpelling({ variables }: ServerCodec, written: string): string | undefined {
  if (/^\$\{(?:workspace(?:Folder|Root)|CLAUDE_PROJECT_DIR)\}$/.test(written)) return variables.project?.[0];
  if (NOT_IN_ENVIRONMENT.test(written) || written.includes(":-")) return undefined;
  return variables.env?.[0]?.replace("NAME", /(\w+)\}?$/.exec(written)![1]!);
}

function isFilledIn(codec: ServerCodec, written: string): boolean {
  const { defaults, env = [], others = [] } = codec.variables;
  if (written.includes(":-")) return defaults ?? false;
  // A plugin's own file may stand at the root of its repository.
  if (/PLUGIN_(?:ROOT|DATA)|extensionPath/.test(written) || others.includes(written)) return true;
  if (NOT_IN_ENVIRONMENT.test(written)) return written === ownSpelling(codec, written);
  return env.includes(written.replace(/[\w-]+(?=\}?$)/, "NAME"));
}

function unfilledVariables(
  agent: string,
  codec: ServerCodec,
  entry: Fields,
  { command = [] }: ServerSpec,
): EntryFlaw[] {
  const expandsItself = EXPANDS_ITSELF.test(command.join(" "));
  const read = codec.keys.filter((key) => key in entry && !(expandsItself && (key === "args" || key === "command")));
  const unfilled = read.flatMap((key) => textsIn(entry[key], [key])).flatMap(([keys, text]) =>
    (text.match(VARIABLE) ?? []).filter((written) => !isFilledIn(codec, written))
      .map((written) => ({ keys, from: written, to: ownSpelling(codec, written) }))
  );
  const [first] = unfilled;
  if (!first) return [];
  const shown = first.from.replace(/:-.*/s, ":-...}").replace(/[\w-]{16,}/, maskName);
  return [{
    effect: "ignored",
    keys: first.keys,
    problem: `${agent} does not fill in ${shown}, so the server never gets its value.`,
    advice: first.to
      ? `Write ${first.to.replace(/[\w-]{16,}/, maskName)}.`
      : codec.variables.advice ?? "Use a variable of the environment.",
    edits: unfilled.every(({ to }) => to)
      ? unfilled.map(({ to, ...edit }) => ({ op: "replace", to: to!, ...edit }))
      : undefined,
  }];
}

/** Whether a command is a whole line, and not the path of a program with a space in it. */
function isCommandLine(command: string): boolean {
  const [first = "", second] = command.trim().split(/\s+/);
  if (second === undefined || first.includes("${")) return false;
  return !/[/\\]/.test(first) || /^-|^[a-z]+$|\.(?:[cm]?[jt]s|py)$/.test(second) && !/[A-Z][a-z]+$/.test(first);
}

function cannotStart(agent: string, codec: ServerCodec, entry: Fields, { command, remote }: ServerSpec): EntryFlaw[] {
  const fails = (
    key: string,
    problem: string,
    advice: string,
  ): EntryFlaw[] => [{ effect: "fails", keys: [key], problem, advice }];
  if (command && isCommandLine(command[0]!) && !codec.strict?.splitsCommand) {
    const problem = `${agent} takes the whole command for the name of a program, so the server does not start.`;
    return fails("command", problem, "Give the program alone, and each argument as an item of the list.");
  }
  if (remote && !/^\s*\w+:\/\/|^[${%]/.test(remote.url)) {
    const key = Object.keys(entry).find((key) => dig(entry, key) === remote.url) ?? "url";
    return fails(
      key,
      `The URL has no scheme, so ${agent} cannot reach the server.`,
      "Start it with https:// or http://.",
    );
  }
  return [];
}

function ignoredType(agent: string, codec: ServerCodec, entry: Fields, { remote }: ServerSpec): EntryFlaw[] {
  const type = stringAt(entry, "type")?.toLowerCase() ?? "";
  const meant = type === "sse" ? "sse" : type.includes("http") ? "http" : undefined;
  if (!remote || !meant || meant === remote.transport || !("url" in entry)) return [];
  const to = Object.keys(codec.write({ remote: { ...remote, transport: meant } }).entry).at(-1);
  return [{
    effect: "ignored",
    keys: ["type"],
    problem: `${agent} ignores this type, and speaks ${meant === "sse" ? "streamable HTTP" : "SSE"} to the server.`,
    advice: to ? `Give the address as ${to}.` : "Give the server's streamable HTTP address, and remove type.",
    edits: to && !(to in entry) ? [{ op: "rename", keys: ["url"], to }] : undefined,
  }];
}

/** `spec` is what the agent reads from the entry, with its variables as written. */
export function serverFlaws(agent: string, codec: ServerCodec, entry: Fields, spec: ServerSpec): EntryFlaw[] {
  const unknownKeys = Object.keys(entry).filter((key) => !codec.keys.includes(key) && isSet(entry[key]));
  const mistyped = findMistyped(entry, codec.strict?.ignoresUnless ?? {});
  return [
    ...cannotStart(agent, codec, entry, spec),
    ...unknownKeys.flatMap((key) => ignoredKey(agent, codec, entry, spec, key)),
    ...ignoredType(agent, codec, entry, spec),
    ...ignoredSwitch(agent, codec, entry),
    ...unfilledVariables(agent, codec, entry, spec),
    ...mistyped
      ? [
        {
          effect: "ignored",
          problem: `${agent} does not pass ${mistyped.name} on.`,
          advice: `Make it ${mistyped.type.words}.`,
          keys: mistyped.keys,
          edits: mistyped.edits,
        } as const,
      ]
      : [],
  ];
}
