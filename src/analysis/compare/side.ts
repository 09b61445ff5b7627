import type { Selection } from "../../formats/glob_cover.ts";
import type { IndexLine } from "../../formats/rule_index.ts";
import { groupBy } from "../../model/group_by.ts";
import { isLive, isRuleText, type Item } from "../../model/item.ts";
import { joinedText, type Source, wholeSegment } from "../../model/segment.ts";
import type { Surface } from "../../model/surface.ts";
import { type Kind, KINDS, LOADS } from "../../model/vocabulary.ts";
import { basename, child, dirname, join } from "../../workspace/paths.ts";
import { failed, type TextFile, type Workspace } from "../../workspace/workspace.ts";
import { bundledMarkdown } from "./bundle.ts";
import { Document, documentsOf } from "./document.ts";
import { PassageIndex } from "./passage_index.ts";
import type { Passage, PassageCache } from "./passages.ts";
import { pointedFile } from "./pointers.ts";
import { folderSpokenFor, isSentUnasked, selectionFrom } from "./reach.ts";
import { ruleKey } from "./rule_key.ts";

function surestFirst(a: Document, b: Document): number {
  return LOADS.indexOf(a.item.load) - LOADS.indexOf(b.item.load);
}

/** The surest load comes first among the places that hold a passage. */
function indexOf(documents: readonly Document[], part: (document: Document) => readonly Passage[]): PassageIndex {
  return new PassageIndex(documents.toSorted(surestFirst), part);
}

function firstOfEach(documents: readonly Document[], keyOf: (document: Document) => string): Map<string, Document> {
  const firsts = new Map<string, Document>();
  for (const document of documents) {
    const key = keyOf(document), first = firsts.get(key);
    if (!first || (!first.isComplete && document.isComplete)) firsts.set(key, document);
  }
  return firsts;
}

/** A file that is always on is known by its path alone, which is far cheaper to look up than a new string. */
function sendingOf({ source, item }: Document): string {
  if (source.embeddedAt !== undefined) return item.id;
  const { load, globs, base } = item, isPlain = load === "always-on" && globs === undefined && base === undefined;
  return isPlain ? source.realPath : `${source.realPath}\0${load}\0${globs}\0${base}`;
}

/** One agent's surface, prepared for comparison. Text is split and indexed only when a comparison needs it. */
export class Side {
  readonly surface: Surface;
  /** Instructions and rules that can load. Text that is sent twice stands once. */
  readonly rules: readonly Document[];
  /** The body of each skill that can load. */
  readonly skills: readonly Document[];
  readonly #everyRule: readonly Document[];
  readonly workspace: Workspace;
  readonly #cache: PassageCache;
  readonly #byRealPath = new Map<string, Document>();
  readonly #skillsByRealPath: ReadonlyMap<string, Document>;
  readonly #passedOver: ReadonlyMap<string, Item[]>;
  readonly #bundles = new Map<Document, Map<string, Document>>();
  #byKind?: ReadonlyMap<Kind, Item[]>;
  #skillTexts?: readonly Document[];
  #passedOverSkills?: ReadonlyMap<string, Item[]>;
  #commandTexts?: (readonly Passage[])[];
  #ruleIndex?: PassageIndex;
  #skillIndex?: PassageIndex;
  #lostIndex?: PassageIndex;
  #indexedRules?: Map<string, Selection>;
  #indexedSkills?: readonly Document[];

  constructor(surface: Surface, workspace: Workspace, cache: PassageCache) {
    this.surface = surface;
    this.workspace = workspace;
    this.#cache = cache;
    const live = surface.items.filter(isLive);
    this.#everyRule = live.filter(isRuleText).flatMap((item) => documentsOf(item, cache));
    this.rules = [...firstOfEach(this.#everyRule, sendingOf).values()];
    this.#skillsByRealPath = firstOfEach(
      live.filter(({ kind }) => kind === "skill").flatMap((item) => documentsOf(item, cache)[0] ?? []),
      ({ source }) => source.realPath,
    );
    this.skills = [...this.#skillsByRealPath.values()];
    for (const document of [...this.rules, ...this.skills]) {
      const { realPath } = document.source, known = this.#byRealPath.get(realPath);
      if (!known || surestFirst(document, known) < 0) this.#byRealPath.set(realPath, document);
    }
    this.#passedOver = groupBy(surface.items.filter((item) => !isLive(item)), ({ realPath }) => realPath);
  }

  /** What is sent with every turn, in order, each document as often as it is sent. */
  get sendings(): Document[] {
    return this.#everyRule.filter(({ item }) => item.load === "always-on").flatMap((document) =>
      Array<Document>(document.times).fill(document)
    );
  }

  itemsOf(kind: Kind): readonly Item[] {
    return (this.#byKind ??= groupBy(this.surface.items, (item) => item.kind)).get(kind) ?? [];
  }

  /** The surest way in which this agent gets a real file, if it does. */
  documentAt(realPath: string): Document | undefined {
    return this.#byRealPath.get(realPath);
  }

  skillAt(realPath: string): Document | undefined {
    return this.#skillsByRealPath.get(realPath);
  }

  /** False for the two sides of a change, where one path can hold two texts. */
  readsSameDiskAs(other: Side): boolean {
    return this.workspace === other.workspace;
  }

  realPathOf(path: string): string {
    return this.workspace.realPath(path);
  }

  passedOverAt(realPath: string): Item | undefined {
    return this.#passedOver.get(realPath)?.[0];
  }

  passedOverSkill(name: string): Item | undefined {
    this.#passedOverSkills ??= groupBy(
      this.surface.items.filter((item) => item.kind === "skill" && !isLive(item)),
      (item) => item.name,
    );
    return this.#passedOverSkills.get(name)?.[0];
  }

  get ruleIndex(): PassageIndex {
    return this.#ruleIndex ??= indexOf(this.rules, ({ passages, pointers }) => passages.concat(pointers));
  }

  /** Skill bodies and the Markdown that is bundled with them. */
  get skillIndex(): PassageIndex {
    return this.#skillIndex ??= indexOf(this.skillTexts, ({ passages }) => passages);
  }

  /** The passages of each command that only a person can start. */
  get commandTexts(): (readonly Passage[])[] {
    return this.#commandTexts ??= this.surface.items.filter(({ kind, load }) => kind === "command" && load === "manual")
      .map(({ text }) => this.#cache.of(joinedText(text)));
  }

  get skillTexts(): readonly Document[] {
    return this.#skillTexts ??= this.skills.flatMap((skill) => [skill, ...this.bundleOf(skill).values()]);
  }

  /** Passages that a budget keeps from this agent. */
  get lostIndex(): PassageIndex {
    const cutShort = (): Item[] => this.surface.items.filter((item) => item.cut && isRuleText(item));
    return this.#lostIndex ??= indexOf(
      cutShort().flatMap((item) => documentsOf(item, this.#cache)),
      ({ lost }) => lost,
    );
  }

  /** For each passage of a file that a generated index names, the files for which the agent is told to read it. */
  indexedRules(root: string): ReadonlyMap<string, Selection> {
    if (this.#indexedRules) return this.#indexedRules;
    const indexed = this.#indexedRules = new Map<string, Selection>();
    for (const { line, folder, file } of this.#indexedFiles(root)) {
      const selection = selectionFrom(root, folder, line.globs);
      const keys = this.#cache.of(file.text).flatMap((one) => [one.key, ruleKey(one, { path: file.realPath, root })]);
      for (const key of new Set(keys)) indexed.set(key, [...indexed.get(key) ?? [], ...selection]);
    }
    return indexed;
  }

  /** The skills that a generated index offers to the agent. */
  indexedSkills(root: string): readonly Document[] {
    return this.#indexedSkills ??= this.#indexedFiles(root).filter(({ line }) => line.description !== undefined)
      .map(({ item, file }) => new Document(item, file, [wholeSegment(file)], this.#cache));
  }

  #indexedFiles(root: string): { item: Item; line: IndexLine; folder: string; file: TextFile }[] {
    return this.rules.filter(({ item }) => isSentUnasked(item)).flatMap(({ item, source, indexLines }) =>
      indexLines.flatMap((line) => {
        const folder = folderSpokenFor(root, source.path);
        const file = this.workspace.read(join(folder, line.file), { namedBy: item.path });
        return failed(file) ? [] : [{ item, line, folder, file }];
      })
    );
  }

  /** Whether a generated index tells the agent to read a real file. */
  isToldToRead(realPath: string, root: string): boolean {
    return this.rules.some(({ source, indexLines }) =>
      indexLines.some(({ file }) => this.realPathOf(join(folderSpokenFor(root, source.path), file)) === realPath)
    );
  }

  /** Whether the agent is sent the file that a pointer names, or a copy of all of its text. */
  getsFileNamed(name: string, from: Source, projectRoot: string): boolean {
    const workspace = this.workspace, path = pointedFile({ workspace, projectRoot }, from, name);
    if (path === undefined) return false;
    const itself = this.documentAt(workspace.realPath(path));
    if (itself) return itself.item.load === "always-on" || itself.item.kind === "instructions";
    const file = workspace.read(path, { namedBy: from.path });
    return !failed(file) && this.#cache.of(file.text).every(({ key }) => this.ruleIndex.has(key));
  }

  /** A skill's other Markdown files, by their path from its folder. */
  bundleOf(skill: Document): ReadonlyMap<string, Document> {
    let bundle = this.#bundles.get(skill);
    if (bundle) return bundle;
    this.#bundles.set(skill, bundle = new Map());
    if (basename(skill.source.path).toLowerCase() !== "skill.md") return bundle;
    const folder = dirname(skill.source.path);
    for (const name of bundledMarkdown(this.workspace, folder)) {
      const file = this.workspace.read(child(folder, name));
      if (!failed(file)) bundle.set(name, new Document(skill.item, file, [wholeSegment(file)], this.#cache));
    }
    return bundle;
  }

  /** Whether a file that could hold items of this kind was not read. */
  isObscured(kind: Kind): boolean {
    if (this.surface.warnings.length === 0) return false;
    const family: Kind[] = isRuleText({ kind }) ? ["instructions", "rule"] : [kind];
    return this.surface.warnings.some(({ obscures }) => family.some((member) => obscures.includes(member)));
  }

  /** Whether config that could change anything was not read. */
  get isWhollyObscured(): boolean {
    return this.surface.warnings.some(({ obscures }) => obscures.length === KINDS.length);
  }
}

/** For callers that may never compare: a function, unlike a class, can be loaded at its first call. */
export function sideOf(surface: Surface, workspace: Workspace, cache: PassageCache): Side {
  return new Side(surface, workspace, cache);
}
