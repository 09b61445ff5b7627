import { type FrontMatter, type FrontMatterDialect, parseFrontMatter } from "../../formats/front_matter.ts";
import type { Budget, Item } from "../../model/item.ts";
import { type Reason, REASONS } from "../../model/reason.ts";
import type { Checked, Warning } from "../../model/surface.ts";
import type { Evidence, Kind, Load } from "../../model/vocabulary.ts";
import type { Entry } from "../../workspace/file_system.ts";
import { isWithin, relative } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import { describeProblem, failed, type ReadFailure, type TextFile } from "../../workspace/workspace.ts";
import { type ConfigDir, Locations } from "./locations.ts";

/** What an adapter must say about a file before anything is known of its outcome. */
export type Origin =
  & Pick<Item, "kind" | "scope" | "path">
  & Partial<Pick<Item, "name" | "nativeKind" | "plugin" | "via" | "line" | "evidence" | "since" | "caveat">>;

/** An item less what can be derived. `load` follows from the reason, and `sent` from `load`, unless given. */
export type Draft = Origin & Pick<Item, "reason"> & Partial<Omit<Item, "id" | "agent" | "realPath" | "sharedWith">>;

/** What a scan needs to know of its agent. */
interface Scanned {
  id: string;
  name: string;
  checked: Checked;
  configDir(at: Locations): ConfigDir;
}

const NOT_TEXT: readonly Kind[] = ["mcp", "hook", "permission"];

const LOAD_OF_REASON: Partial<Record<Reason["code"], Load>> = {
  "entry-file": "always-on",
  "always-rule": "always-on",
  "imported": "always-on",
  "configured": "always-on",
  "scoped": "path-scoped",
  "subfolder": "path-scoped",
  "catalogued": "skill-gated",
  "on-request": "manual",
};

/** One adapter's pass over one place: what it may read, and what it has to say besides its items. */
export class Scan extends Locations {
  readonly configDir: string;
  readonly configFiles = new Set<string>();
  readonly budgets: Budget[] = [];
  readonly warnings: Warning[] = [];
  readonly notes: string[] = [];
  skipsGitIgnored?: boolean;
  readonly #adapter: Scanned;
  readonly #paths = new Set<string>();

  constructor(adapter: Scanned, place: Place) {
    super(place);
    this.#adapter = adapter;
    this.configDir = adapter.configDir(this).path;
  }

  get agentName(): string {
    return this.#adapter.name;
  }

  get evidence(): Evidence {
    return this.#adapter.checked.evidence;
  }

  /** Makes an item. It stays open to change until the adapter returns it. */
  item(draft: Draft): Item {
    this.#paths.add(draft.path);
    const load = draft.load ?? LOAD_OF_REASON[draft.reason.code] ?? "never";
    // With every key, and in one order, all items have one shape, which is faster to make and to read.
    return {
      id: "",
      agent: this.#adapter.id,
      kind: draft.kind,
      nativeKind: draft.nativeKind,
      ownMode: draft.ownMode,
      scope: draft.scope,
      name: draft.name ?? this.#nameOf(draft.path),
      description: draft.description,
      path: draft.path,
      realPath: this.workspace.realPath(draft.path),
      line: draft.line,
      range: draft.range,
      via: draft.via ?? [],
      sharedWith: [],
      plugin: draft.plugin,
      load,
      status: draft.status ?? REASONS[draft.reason.code].status,
      reason: draft.reason,
      evidence: this.#evidenceFor(draft),
      since: draft.since,
      sinceDate: draft.sinceDate,
      caveat: draft.caveat,
      globs: draft.globs,
      commonGlobs: draft.commonGlobs,
      base: draft.base,
      appliesTo: draft.appliesTo,
      text: draft.text ?? [],
      sent: draft.sent ?? load === "always-on",
      catalogue: draft.catalogue,
      cut: draft.cut,
      imports: draft.imports ?? [],
      fields: draft.fields,
      server: draft.server,
      hook: draft.hook,
      permission: draft.permission,
      flaws: draft.flaws,
      edits: draft.edits,
    } satisfies Item & Record<keyof Item, unknown>;
  }

  /** A run that shows an agent's text says nothing of its servers, hooks or permissions. */
  #evidenceFor({ kind, evidence = this.evidence }: Draft): Evidence {
    const isUntried = evidence === "tested" && NOT_TEXT.includes(kind) && !this.#adapter.checked.config?.includes(kind);
    return isUntried ? "source" : evidence;
  }

  #nameOf(path: string): string {
    if (isWithin(this.projectRoot, path) && this.projectRoot !== this.home) return relative(this.projectRoot, path);
    return isWithin(this.home, path) ? `~/${relative(this.home, path)}` : relative(this.projectRoot, path);
  }

  /** The item for a file that the agent passes over, if it is there at all. */
  passedOver(origin: Origin, reason: Reason): Item[] {
    const { type } = this.workspace.stat(origin.path);
    return type === "missing" || type === "broken" || type === "unreadable" ? [] : [this.item({ ...origin, reason })];
  }

  /** `passedOver` for a guess at what was meant, which does not stand if the agent has found the file another way. */
  nearMiss(origin: Origin, reason: Reason): Item[] {
    return this.#paths.has(origin.path) ? [] : this.passedOver(origin, reason);
  }

  /**
   * Reads a file that the agent would read. When there is no text, it gives the item that says why, or none for a
   * missing file or a folder. `namedBy` is the config or rule that points at the file, if one does.
   */
  open(origin: Origin, namedBy?: string): TextFile | Item[] {
    const file = this.workspace.read(origin.path, { namedBy });
    if (failed(file)) {
      if (file.problem === "missing" || file.problem === "folder") return [];
      if (file.problem === "broken") return [this.item({ ...origin, reason: { code: "broken-link" } })];
      this.warnUnread(origin.path, file, [origin.kind]);
      return [this.item({ ...origin, reason: { code: "unreadable", detail: `it ${describeProblem(file.problem)}` } })];
    }
    if (/^\uFEFF?---\r(?!\n)/.test(file.text)) {
      const message = "has CR line ends, with which agents may miss its front matter; save it with LF or CRLF";
      this.warn({ code: "unreadable", path: file.path, message, obscures: [] });
    }
    if (!file.isUtf16) return file;
    this.warnUtf16(file.path);
    return [this.item({ ...origin, reason: { code: "wrong-encoding" } })];
  }

  /** Parses front matter, with a warning if it is past rulescope's limits. */
  frontMatter(file: TextFile, kind: Kind, dialect?: FrontMatterDialect): FrontMatter {
    const frontMatter = parseFrontMatter(file.text, dialect);
    if (frontMatter.overLimit) {
      const message = `has front matter that ${frontMatter.overLimit}, so it was not parsed`;
      this.warn({ code: "unreadable", path: file.path, message, obscures: [kind] });
    }
    return frontMatter;
  }

  /** A folder's entries in byte order, with a warning when it cannot be listed. */
  list(folder: string, kind: Kind): readonly Entry[] {
    const entries = this.workspace.list(folder);
    if (!entries) this.warnUnread(folder, { problem: "unreadable" }, [kind]);
    return entries ?? [];
  }

  warn(warning: Warning): void {
    const known = this.warnings.find(({ path, message }) => path === warning.path && message === warning.message);
    if (known) known.obscures = [...new Set([...known.obscures, ...warning.obscures])];
    else this.warnings.push(warning);
  }

  warnUnread(path: string, { problem }: ReadFailure, obscures: readonly Kind[]): void {
    const message = problem === "unreadable"
      ? describeProblem(problem)
      : `${describeProblem(problem)}, so it was not read`;
    this.warn({ code: "unreadable", path, message, obscures });
  }

  warnUtf16(path: string): void {
    const message = "is saved as UTF-16, which agents misread; save it as UTF-8";
    this.warn({ code: "wrong-encoding", path, message, obscures: [] });
  }

  /** States an assumption that the result rests on. */
  note(sentence: string): void {
    if (!this.notes.includes(sentence)) this.notes.push(sentence);
  }
}
