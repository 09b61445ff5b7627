// Folders of rules, commands or subagents: one file is one item.
import type { FrontMatter, FrontMatterDialect } from "../../formats/front_matter.ts";
import { type Fields, stringAt } from "../../formats/values.ts";
import type { Item } from "../../model/item.ts";
import type { Reason } from "../../model/reason.ts";
import type { Segment } from "../../model/segment.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { TextFile } from "../../workspace/workspace.ts";
import { type Codec, isRefusal } from "./codecs/codec.ts";
import { requireText } from "./codecs/fields.ts";
import { findFiles, type Found, type SearchRules } from "./find_files.ts";
import type { Draft, Origin, Scan } from "./scan.ts";
import { type FolderOrigin, type Root, searchRoots, unlessBorrowed } from "./search.ts";

/** A file that the agent has opened, for the adapter to judge. */
export interface Opened extends FrontMatter {
  file: TextFile;
  /** From the searched folder. */
  relativePath: string;
  /** The name that the item gets unless the judge gives another. */
  name: string;
  /** The text after the front matter. */
  body: Segment;
}

/** The agent's judgement of a file. `text` defaults to the body, and `description` to that field. */
export type Judgement = Pick<Draft, "reason"> & Partial<Draft>;

export interface FolderFormat extends SearchRules {
  kind: Draft["kind"];
  nativeKind?: string;
  /** The endings that the agent reads, longest first. A file is named by its relative path without it. */
  extensions: readonly string[];
  ignoresExtensionCase?: boolean;
  /** Joins the folders in a name. The default is a slash. */
  separator?: string;
  dialect?: FrontMatterDialect;
  judge(opened: Opened, scan: Scan): Judgement;
}

const PROSE_EXTENSION = /\.(?:md|mdc|markdown|mdx)$/i;
const NOT_AN_ITEM = /^(?:readme|license|changelog|contributing)\b|^[._]/i;

/** A file that the agent will read. */
export interface Candidate {
  origin: Origin & { name: string };
  /** From the searched folder. */
  relativePath: string;
}

/** Reads one file, and has the adapter judge it. */
export function judgeFile(
  scan: Scan,
  { origin, relativePath }: Candidate,
  { dialect, judge }: Pick<FolderFormat, "dialect" | "judge">,
): Item[] {
  const file = scan.open(origin);
  if (Array.isArray(file)) return file;
  const frontMatter = scan.frontMatter(file, origin.kind, dialect);
  if (frontMatter.overLimit) {
    return [
      scan.item({ ...origin, reason: { code: "unreadable", detail: `its front matter ${frontMatter.overLimit}` } }),
    ];
  }
  const { state, fields, bodyStart, errorLine } = frontMatter;
  const body: Segment = { source: file, start: bodyStart, end: file.text.length, via: [] };
  const judgement = judge({ file, relativePath, name: origin.name, body, state, fields, bodyStart, errorLine }, scan);
  return [scan.item({ fields, description: stringAt(fields, "description"), text: [body], ...origin, ...judgement })];
}

/** Splits the files of a folder into those that the agent reads, and items for those that it just misses. */
export function filesIn(
  scan: Scan,
  folder: string,
  format: Omit<FolderFormat, "judge">,
  { borrowed, ...place }: FolderOrigin,
): { files: Candidate[]; missed: Item[] } {
  const { kind, nativeKind, extensions, separator = "/" } = format;
  const missed: Item[] = [];
  const files = findFiles(scan, folder, format).flatMap((found) => {
    const { path, relativePath } = found;
    const spelling = format.ignoresExtensionCase ? found.name.toLowerCase() : found.name;
    const extension = extensions.find((ending) => spelling.endsWith(ending));
    const bare = extension === undefined
      ? relativePath.replace(PROSE_EXTENSION, "")
      : relativePath.slice(0, relativePath.length - extension.length);
    const origin = { kind, nativeKind, path, name: bare.replaceAll("/", separator), ...place };
    if (extension !== undefined && !found.missed) return [{ origin, relativePath }];
    const reason = nearMiss(scan, found, extension !== undefined, extensions);
    if (reason) missed.push(scan.item({ ...origin, name: origin.name || undefined, reason }));
    return [];
  });
  return { files, missed: unlessBorrowed({ ...place, borrowed }, missed) };
}

function nearMiss(
  scan: Scan,
  { name, missed }: Found,
  hasExtension: boolean,
  extensions: readonly string[],
): Reason | undefined {
  // A broken link with no extension was probably a folder.
  if (missed?.code === "broken-link") return hasExtension || !name.includes(".") ? missed : undefined;
  if (NOT_AN_ITEM.test(name)) return undefined;
  if (hasExtension) return missed;
  if (missed || !PROSE_EXTENSION.test(name)) return undefined;
  return { code: "wrong-extension", detail: `${scan.agentName} reads only ${extensions.join(", ")} here` };
}

/** An item for each file of a folder, whether or not it loads. */
export function itemsIn(scan: Scan, folder: string, format: FolderFormat, place: FolderOrigin): Item[] {
  const { files, missed } = filesIn(scan, folder, format, place);
  return [...missed, ...files.flatMap((file) => judgeFile(scan, file, format))];
}

export interface FolderSearch extends FolderFormat {
  roots: readonly Root[];
}

export function findItems(scan: Scan, search: FolderSearch): Item[] {
  return searchRoots(scan, search.roots, ({ path, origin }) => itemsIn(scan, path, search, origin));
}

/** The judgement for something that the model is told about. Leave the description out if it is not sent. */
export function catalogued(name: string, description?: string): Judgement {
  return { name, reason: { code: "catalogued" }, catalogue: { name, description } };
}

export function onRequest(detail?: string): Judgement {
  return { reason: { code: "on-request", detail } };
}

export function rejected(code: Reason["code"], detail?: string): Judgement {
  return { reason: { code, detail } };
}

/** The judgement of an agent that needs front matter with these text fields, if the file falls short. */
export function lacksFields(
  { state, fields, file, errorLine }: Opened,
  required: readonly string[],
): Judgement | undefined {
  if (state === "invalid") return { ...rejected("invalid-front-matter"), line: errorLine };
  if (state === "absent") {
    const detail = file.text.startsWith("\uFEFF---") ? "a byte order mark comes before it" : undefined;
    return rejected("no-front-matter", detail);
  }
  const refusal = requireText(fields, ...required);
  return refusal && { reason: refusal.refused };
}

/** Reads an entry with a codec, and lets `judge` rule on what the agent accepts. */
export function judgeSpec<Spec extends object>(
  codec: Codec<Spec>,
  entry: Fields,
  judge: (spec: Spec) => Judgement,
): Judgement {
  const spec = codec.read(entry);
  return isRefusal(spec) ? { reason: spec.refused, edits: spec.edits } : judge(spec);
}

export function scopeOf(scan: Scan, folder: string): Scope {
  return folder === scan.home ? "user" : "project";
}
