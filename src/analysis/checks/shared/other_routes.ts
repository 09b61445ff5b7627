// The ways in which a file that an agent passes over can still be of use.
import { groupBy } from "../../../model/group_by.ts";
import { isLive, isRuleText, type Item } from "../../../model/item.ts";
import type { Source } from "../../../model/segment.ts";
import { basename, dirname, join } from "../../../workspace/paths.ts";
import { isProjectPath } from "../../../workspace/place.ts";
import { failed } from "../../../workspace/workspace.ts";
import { PassageCache } from "../../compare/passages.ts";
import { isEntryFileName } from "../../compare/references.ts";
import type { Context } from "../check.ts";

interface Mention {
  written: string;
  from: Source;
}

/** Whether the item is one of several things that a config file declares. */
export function isConfigEntry({ kind, reason }: Item): boolean {
  return kind === "mcp" || kind === "hook" || reason.code === "wrong-key";
}

function keysOf(item: Item): string[] {
  if (item.server) return [`server ${item.server.key}`];
  if (item.hook) return [`hook ${item.hook.event} ${item.hook.digest}`];
  if (isConfigEntry(item)) return [`${item.realPath}\0${item.name}`];
  return [...new Set([item.realPath, ...item.text.map(({ source }) => source.realPath)])];
}

function mentionsIn(from: Source): Mention[] {
  return Array.from(from.text.matchAll(/[\w./-]+/g), ([word]) => word)
    .filter((word) => word.length < 500 && word.includes("."))
    .map((word) => ({ written: word.replace(/\.$/, ""), from }));
}

/** Each index is built when it is first needed. */
export class OtherRoutes {
  readonly #context: Context;
  readonly #passages = new PassageCache();
  #takers?: Map<string, { item: Item }[]>;
  #mentions?: Map<string, Mention[]>;

  constructor(context: Context) {
    this.#context = context;
  }

  #takersOf(item: Item): Item[] {
    this.#takers ??= groupBy(
      this.#context.items.filter((other) => isLive(other) || other.status === "pending" || other.status === "shadowed")
        .flatMap((item) => keysOf(item).map((key) => ({ key, item }))),
      ({ key }) => key,
    );
    return this.#takers.get(keysOf(item)[0]!)?.map(({ item }) => item) ?? [];
  }

  /** Whether the same agent gets the same file, server, hook or text from another place. */
  reachesAgent(item: Item): boolean {
    return this.#takersOf(item).some(({ agent }) => agent === item.agent) ||
      (isRuleText(item) && this.shareSent(item) === 1);
  }

  /** How many of a rule's or a subagent's passages its agent gets from other files, from 0 to 1. */
  shareSent(item: Item): number {
    if (!(isRuleText(item) || item.kind === "subagent") || isConfigEntry(item)) return 0;
    const { place, starts } = this.#context;
    const file = place.workspace.read(item.path);
    const passages = failed(file) ? [] : this.#passages.of(file.text);
    const start = starts.find(({ place: { cwd } }) => cwd === dirname(item.path)) ?? this.#context;
    const side = start.comparison.sides.find(({ surface }) => surface.agent === item.agent);
    const sent = passages.filter(({ key }) => side?.ruleIndex.has(key) || side?.skillIndex.has(key));
    return sent.length / Math.max(passages.length, 1);
  }

  /** Another agent in use that reads this very file. */
  otherReader(item: Item): string | undefined {
    const context = this.#context;
    const isInUse = (agent: string): boolean =>
      context.inProject.has(agent) || (!isProjectPath(context.place, item.path) &&
        context.surfaces.some((surface) => surface.agent === agent && surface.markedIn !== undefined));
    return this.#takersOf(item)
      .find((other) => isInUse(other.agent) && (!isConfigEntry(item) || other.realPath === item.realPath))?.agent;
  }

  /** A loaded file that names this one, so that the model can open it. */
  referrer(item: Item): string | undefined {
    if (isConfigEntry(item)) return undefined;
    const { items, place: { workspace, projectRoot } } = this.#context;
    if (!this.#mentions) {
      const sources = items.filter(isLive).flatMap(({ text }) => text.map(({ source }) => source));
      const distinct = new Map(sources.map((source) => [`${source.realPath}\0${source.embeddedAt}`, source]));
      this.#mentions = groupBy([...distinct.values()].flatMap(mentionsIn), ({ written }) => basename(written));
    }
    return this.#mentions.get(basename(item.path))?.find(({ written, from }) =>
      from.realPath !== item.realPath &&
      ((!written.includes("/") && !isEntryFileName(written) && written !== "SKILL.md") ||
        (written.includes("/") && item.path.endsWith(`/${written}`)) ||
        [dirname(from.path), dirname(from.realPath), projectRoot]
          .some((base) => workspace.realPath(join(base, written)) === item.realPath))
    )?.from.path;
  }
}
