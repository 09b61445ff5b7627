// Whether something would reach the model more readily than its author set.

import type { Project, StartOptions } from "../analysis/project/project.ts";
import { groupBy } from "../model/group_by.ts";
import { isLive, isRuleText, type Item } from "../model/item.ts";
import { joinedText } from "../model/segment.ts";
import { type Load, LOADS } from "../model/vocabulary.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { MANUAL_FIELD, saysManual } from "./manual_skills.ts";
import { ruleIn } from "./twins/rule_form.ts";

/** Less of a rule than this share may stand in another text by chance. */
const STRAY_LINES = 0.05;

/** Some agents cannot offer a skill that has no description, which is no choice of its author's. */
function isKeptManual({ kind, load, description }: Item): boolean {
  return kind === "skill" && load === "manual" && description !== undefined;
}

export function isManualSkill(item: Item): boolean {
  const { kind, fields } = item;
  return isKeptManual(item) || (kind === "skill" && String(fields?.[MANUAL_FIELD]) === "true");
}

/** An agent may take a list's brackets and quotes for part of the glob, but the author did not mean them so. */
function coversAll({ load, globs = [], commonGlobs = globs }: Item): boolean {
  return load === "path-scoped" && commonGlobs.some((glob) => /^[\s["']*\*\*(?:\/\*)?[\s\]"']*$/.test(glob));
}

/** An author who wrote globs set a scope, though the agent cannot read them as they stand. */
function hasUnreadScope({ kind, load, path, text: [body] }: Item): boolean {
  return kind === "rule" && (load === "skill-gated" || load === "manual") && body !== undefined &&
    ruleIn(path, body.source.text)?.load === "path-scoped";
}

/** How a rule loads, and how long its passages are together. */
interface Setting {
  load: Load;
  weight: number;
}

/** What the authors set, as the agents show it from one start. */
export class Readiness {
  readonly #project: Project;
  readonly #items: Item[];
  readonly #isAtRoot: boolean;
  readonly #manualSkills: Set<string>;
  #readiest?: Map<string, Setting>;

  constructor(project: Project, start: StartOptions) {
    this.#project = project;
    this.#items = project.adapters.flatMap((adapter) => project.surface(adapter, start).items).filter(isLive);
    this.#isAtRoot = (start.cwd ?? project.place.cwd) === project.place.projectRoot;
    this.#manualSkills = new Set(
      this.#items.filter(isKeptManual).map(({ name }) => name),
    );
  }

  #keysOf({ text }: Item): string[] {
    return this.#project.passages.of(joinedText(text)).map(({ key }) => key);
  }

  /** The surest way in which any agent gets each passage. From a subfolder, a scoped rule may rightly be always on. */
  get #loads(): Map<string, Setting> {
    if (this.#readiest) return this.#readiest;
    const rules = this.#items.filter(isRuleText).sort((a, b) => LOADS.indexOf(b.load) - LOADS.indexOf(a.load));
    const loadOf = (item: Item): Load => {
      const load = hasUnreadScope(item) ? "path-scoped" : item.load;
      return coversAll(item) || (load === "path-scoped" && !this.#isAtRoot) ? "always-on" : load;
    };
    const loadings = rules.every((item) => loadOf(item) === "always-on") ? [] : rules;
    return this.#readiest = new Map(loadings.flatMap((item) => {
      const keys = this.#keysOf(item), setting = { load: loadOf(item), weight: keys.join("").length };
      return keys.map((key) => [key, setting]);
    }));
  }

  /** What the author set for an item that an agent newly gets, if the agent would get it more readily than that. */
  exceededBy(item: Item, workspace: Workspace): Load | undefined {
    if (item.kind === "skill") {
      return item.load !== "manual" && (this.#manualSkills.has(item.name) || saysManual(workspace, item.path))
        ? "manual"
        : undefined;
    }
    if (!isRuleText(item) || this.#loads.size === 0) return undefined;
    return [...groupBy(this.#keysOf(item), (key) => this.#loads.get(key))].find(([set, keys]) =>
      set && LOADS.indexOf(item.load) < LOADS.indexOf(set.load) && keys.join("").length >= STRAY_LINES * set.weight
    )?.[0]?.load;
  }
}
