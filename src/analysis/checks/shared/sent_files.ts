// The files whose text agents are sent: rules, skills, commands and subagents, with what they import.

import { MANIFESTS } from "../../../agents/shared/plugin_paths.ts";
import { findHeader } from "../../../formats/front_matter.ts";
import { findRuleIndex } from "../../../formats/rule_index.ts";
import { isLive, isRuleText, type Item } from "../../../model/item.ts";
import type { Source } from "../../../model/segment.ts";
import { SKILL_FILE } from "../../../model/vocabulary.ts";
import { basename, child, dirname, join } from "../../../workspace/paths.ts";
import { isProjectPath } from "../../../workspace/place.ts";
import { failed } from "../../../workspace/workspace.ts";
import { isSentUnasked } from "../../compare/reach.ts";
import type { Context } from "../check.ts";
import { oncePer } from "./once.ts";

/** One real file, however many agents and links reach it. */
export interface SentFile {
  source: Source;
  /** The items that bring it. */
  items: Item[];
  agents: string[];
}

export const sentFiles: (context: Context) => SentFile[] = oncePer(({ items }) => {
  const files = new Map<string, SentFile>();
  for (const item of items.filter(isLive)) {
    for (const { source } of [...item.text, ...item.cut?.lost ?? []]) {
      const key = source.embeddedAt === undefined ? source.realPath : `${source.realPath}\0${source.embeddedAt}`;
      const file = files.get(key) ?? { source, items: [], agents: [] };
      files.set(key, file);
      if (file.items.at(-1) !== item) file.items.push(item);
      if (!file.agents.includes(item.agent)) file.agents.push(item.agent);
    }
  }
  return [...files.values()];
});

/** Those that speak of this project. A file from the home or a plugin speaks of any. */
export const projectFiles: (context: Context) => SentFile[] = oncePer((context) =>
  sentFiles(context).filter(({ source, items }) =>
    isProjectPath(context.place, source.realPath) && items.some(({ scope, plugin }) => scope === "project" && !plugin)
  )
);

/** Any other text is as often taken from a collection as written for the project. */
export function isStandingRule(item: Item): boolean {
  return isRuleText(item) && isSentUnasked(item);
}

const HANDBOOK_LENGTH = 8000;

/** A rule this long is mostly a framework's or a method's own, and speaks of any project. */
export function isHandbook({ kind }: Item, { text }: Source): boolean {
  return kind === "rule" && text.length > HANDBOOK_LENGTH;
}

const PUBLISHER_KEY = /^(?:license|author|homepage|repository|source|compatibility):|^ +(?:author|version|source):/m;

/** Whether a skill, command or subagent is one that is handed out for any project, by its front matter, a lock file or the project's own plugin. */
export function isPublished({ place: { workspace, projectRoot } }: Context, item: Item, { text }: Source): boolean {
  if (isRuleText(item)) return false;
  const isShipped = item.kind === "skill" && workspace.isFolder(child(projectRoot, dirname(MANIFESTS.claude))) &&
    workspace.isFile(join(projectRoot, "skills", basename(dirname(item.path)), SKILL_FILE));
  if (isShipped) return true;
  const lock = workspace.read(child(projectRoot, "skills-lock.json"));
  return PUBLISHER_KEY.test(findHeader(text)?.yaml ?? "") || (!failed(lock) && lock.text.includes(`"${item.name}"`));
}

/** The block that `unify` writes into AGENTS.md. What is wrong in it is reported at the rules that it lists. */
export function isInGeneratedIndex(text: string, offset: number): boolean {
  const index = findRuleIndex(text);
  return index !== undefined && index.start <= offset && offset < index.end;
}

/** What twins have in common: the text less its front matter, and with one kind of line end. */
export function bodyOf(text: string): string {
  return text.slice(findHeader(text)?.bodyStart).replaceAll("\r\n", "\n").trim();
}
