// Compares MCP servers, hooks, subagents and commands, each by what it does rather than how its config spells it.
import type { Delivery, Difference } from "../../model/difference.ts";
import { isLive, type Item } from "../../model/item.ts";
import { joinedText } from "../../model/segment.ts";
import type { Server } from "../../model/tools.ts";
import type { Kind } from "../../model/vocabulary.ts";
import { basename } from "../../workspace/paths.ts";
import { reversed, type View } from "./describe.ts";
import { pairOff } from "./pair_off.ts";
import { comparePermissions } from "./permissions.ts";
import type { Side } from "./side.ts";

type Identity = (item: Item) => string;

interface ToolKind {
  /** What makes two items one, the surest sign first. */
  identities: Identity[];
  /** The aspects in which two such items differ. */
  differingFields(a: Item, b: Item): string[];
}

function eventOf({ hook }: Item): string {
  return hook!.commonEvent.toLowerCase();
}

function setsMore(own: Server, other: Server): boolean {
  return own.envNames.some((name) => !own.forwardedNames.includes(name) && !other.envNames.includes(name));
}

export function differingServerFields(a: Server, b: Server): string[] {
  if ((a.transport === "stdio") !== (b.transport === "stdio")) return ["transport"];
  const names = (list: readonly string[]): string => list.map((name) => name.toLowerCase()).sort().join();
  const differs = {
    command: a.digests.command !== b.digests.command,
    arguments: a.digests.arguments !== b.digests.arguments,
    url: a.digests.url !== b.digests.url,
    variables: setsMore(a, b) || setsMore(b, a),
    headers: names(a.headerNames) !== names(b.headerNames),
  };
  return Object.entries(differs).flatMap(([field, isDifferent]) => isDifferent ? [field] : []);
}

/** The stretch of each side's arguments from the first that differs to the last. */
function differingArguments({ arguments: a }: Server, { arguments: b }: Server): { a: string[]; b: string[] } {
  let head = 0, tail = 0;
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head]!.digest === b[head]!.digest) head++;
  while (head + tail < shorter && a.at(-1 - tail)!.digest === b.at(-1 - tail)!.digest) tail++;
  // A hidden value is known by the flag before it.
  if (head > 0 && a[head - 1]!.shown.startsWith("--")) head--;
  const shown = (all: Server["arguments"]): string[] => all.slice(head, all.length - tail).map(({ shown }) => shown);
  return { a: shown(a), b: shown(b) };
}

/** A prompt without its wrapping or its agent's placeholder for arguments. */
function promptOf({ text }: Item): string {
  return joinedText(text).replace(/\{\{args\}\}/g, "$$ARGUMENTS").replace(/\s+/g, " ").trim();
}

/** A name without the ways in which agents spell its scope and folders. */
export function plainName({ name }: { name: string }): string {
  return name.toLowerCase().replace(/^(?:project|user|prompts):/, "").replace(/[:/_ ]/g, "-");
}

const PROMPTS: ToolKind = {
  identities: [
    ({ realPath, line, name }) => line === undefined ? realPath : `${realPath}\0${name}`,
    plainName,
    promptOf,
  ],
  differingFields: (a, b) =>
    (a.agent !== b.agent && a.realPath === b.realPath) || promptOf(a) === promptOf(b) ? [] : ["prompt"],
};

const TOOL_KINDS: Partial<Record<Kind, ToolKind>> = {
  mcp: {
    identities: [({ server }) => server!.key.toLowerCase()],
    differingFields: (a, b) => differingServerFields(a.server!, b.server!),
  },
  // Matchers are not compared, because each agent has its own names for tools.
  hook: {
    identities: [
      (item) => `${eventOf(item)} ${item.hook!.digest}`,
      (item) => item.hook!.script === undefined ? "" : `${eventOf(item)} ${basename(item.hook!.script)}`,
    ],
    differingFields: (a, b) => a.hook!.digest === b.hook!.digest ? [] : ["command"],
  },
  subagent: PROMPTS,
  command: PROMPTS,
};

function placeOf(
  { kind, scope, name, path, line = 1 }: Item,
): Pick<Difference, "kind" | "scope" | "name" | "path" | "line" | "sections"> {
  return { kind, scope, name, path, line, sections: [] };
}

function deliveryOf({ path, line = 1, load }: Item): Delivery {
  return { path, line, load };
}

function itemsOf(side: Side, kind: Kind): Item[] {
  return side.itemsOf(kind).filter((item) => (kind !== "mcp" || item.server) && (kind !== "hook" || item.hook));
}

function unpaired(view: View, kind: Kind, { identities }: ToolKind, items: readonly Item[]): Difference[] {
  const inactive = pairOff(items, itemsOf(view.other, kind).filter((item) => !isLive(item)), identities);
  return items.map((item) => {
    const twin = inactive.get(item);
    return {
      type: view.label === "a" ? "only_in_a" : "only_in_b",
      ...placeOf(item),
      cause: twin && { type: "passed-over", path: twin.path, reason: twin.reason },
      certain: item.status !== "unknown" && twin?.status !== "unknown" && !view.other.isObscured(kind),
    };
  });
}

function compareKind(view: View, kind: Kind, toolKind: ToolKind): Difference[] {
  if (view.own.itemsOf(kind).length + view.other.itemsOf(kind).length === 0) return [];
  // One that awaits approval is part of the set-up, and only a click away.
  const active = (side: Side): Item[] =>
    itemsOf(side, kind).filter((item) => isLive(item) || item.status === "pending");
  const [left, right] = [active(view.own), active(view.other)];
  const pairs = pairOff(left, right, toolKind.identities);
  const paired = new Set(pairs.values());
  const drifted = [...pairs].flatMap(([a, b]): Difference[] => {
    const fields = toolKind.differingFields(a, b);
    const certain = a.status !== "unknown" && b.status !== "unknown";
    const differing = fields.includes("arguments") ? differingArguments(a.server!, b.server!) : undefined;
    return fields.length > 0
      ? [{
        type: "different_content",
        ...placeOf(a),
        a: deliveryOf(a),
        b: deliveryOf(b),
        fields,
        arguments: differing,
        certain,
      }]
      : [];
  });
  // Having one thing twice is not having more.
  const lacking = (items: Item[], others: Item[]): Item[] => {
    const known = new Set(items.length > 0 ? others.map(toolKind.identities[0]!) : []);
    return items.filter((item) => !known.has(toolKind.identities[0]!(item)));
  };
  return [
    ...unpaired(view, kind, toolKind, lacking(left.filter((item) => !pairs.has(item)), right)),
    ...unpaired(reversed(view), kind, toolKind, lacking(right.filter((item) => !paired.has(item)), left)),
    ...drifted,
  ];
}

export function compareTools(view: View): Difference[] {
  const tools = Object.entries(TOOL_KINDS).flatMap(([kind, toolKind]) => compareKind(view, kind as Kind, toolKind));
  return [...tools, ...comparePermissions(view)];
}
