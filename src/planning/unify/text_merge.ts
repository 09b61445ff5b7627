// Merges files into one text, and settles the passages of which they hold two versions.

import { isOverwritten } from "../../analysis/compare/generated.ts";
import { ruleKey } from "../../analysis/compare/rule_key.ts";
import { findAnyHeader } from "../../formats/front_matter.ts";
import { findRuleIndex } from "../../formats/rule_index.ts";
import { lineEndOf } from "../../formats/text.ts";
import { lineAt, type Range } from "../../model/segment.ts";
import { child } from "../../workspace/paths.ts";
import { ruleNameOf } from "../twins/rule_form.ts";
import type { Job } from "./job.ts";
import { mergeText } from "./merge_text.ts";
import { outlineOf, type Piece, piecesOf, type TextOutline, withoutPieces } from "./outline.ts";
import type { Version } from "./prefer.ts";
import { printOutline } from "./print_outline.ts";
import type { RuleFile } from "./site.ts";

/** A file's text as it is to be merged. Its lines are numbered as on disk. */
export interface Mergeable extends Pick<RuleFile, "path" | "text"> {
  /** Passages that are left out, such as pointers to the text that this becomes part of. */
  dropped?: readonly Range[];
  /** Sections among those that go back in their place afterwards, so that the headings above them must stay. */
  returning?: readonly Range[];
  /** Set for a text that opens another file than its own, where its front matter would mean nothing. */
  dropsHeader?: boolean;
}

export interface AddOptions {
  /** A whole set of rules merges section by section. Any other file is one topic, and gets a heading. */
  isWholeSet: boolean;
  /** Whether the file can keep its own versions of some passages. Otherwise one open question keeps all of it out. */
  mayVary?: boolean;
  /** Whether what is new goes to the end. */
  appends?: boolean;
  /** Whether it will be tried again if it is kept out, so that its versions need not be reported yet. */
  mayWait?: boolean;
}

function versionOf({ path, line, text }: Piece): Version {
  return { path, text, lines: { line, endLine: line + text.split("\n").length - 1 } };
}

export class TextMerge {
  readonly #job: Job;
  readonly #folder: string;
  readonly #first: Mergeable;
  readonly #generated = new Set<string>();
  /** For each file that keeps its own versions: what it has in the place of a passage, wherever that stands. */
  readonly #variants = new Map<string, Map<string, Piece>>();
  /** The key that `diff` gives each piece, by its place. */
  readonly #plainKeys = new Map<string, string>();
  #outline: TextOutline;
  #isChanged: boolean;

  /** The texts' links must lead from `folder`. */
  constructor(job: Job, first: Mergeable, folder: string) {
    this.#job = job;
    this.#folder = folder;
    this.#first = first;
    this.#outline = this.#outlineOf(first);
    const header = first.dropsHeader ? findAnyHeader(first.text) : undefined;
    if (header) this.#outline.head = this.#outline.head.slice(header.bodyStart).trimStart();
    this.#isChanged = header !== undefined || (first.dropped?.length ?? 0) > 0;
  }

  #outlineOf({ path, text, dropped = [], returning = [] }: Mergeable): TextOutline {
    const { passages, place } = this.#job.draft.original;
    const home = { path: child(this.#folder, "_"), root: place.projectRoot };
    const index = findRuleIndex(text), left = [...dropped, ...index ? [index] : []];
    const keys = new Map(passages.of(text).map((passage) => [passage.start, ruleKey(passage, home)]));
    const source = { path, realPath: path, text }, { head, root } = outlineOf(source, keys);
    const ranges = left.map(({ start, end }) => [lineAt(source, start), lineAt(source, end - 1)] as const);
    if (isOverwritten(text)) this.#generated.add(path);
    const isLeft = ({ line }: Pick<Piece, "line">): boolean =>
      ranges.some(([first, last]) => first <= line && line <= last);
    for (const { start, key } of passages.of(text)) {
      const line = lineAt(source, start);
      this.#plainKeys.set(`${path}:${line}`, key);
      // A heading that says something by itself may get text under it, and is then no passage.
      if (isLeft({ line }) || text[start] === "#") this.#job.release(key);
    }
    const returns = ({ line }: Piece): boolean => returning.some(({ start }) => lineAt(source, start) === line);
    return { head, root: ranges.length > 0 ? withoutPieces(root, isLeft, returns) : root };
  }

  #winner(held: Piece, added: Piece): Piece | undefined {
    const [written] = [held, added].filter(({ path }) => !this.#generated.has(path));
    const isOneGenerated = this.#generated.has(held.path) !== this.#generated.has(added.path);
    const index = this.#job.choose("A passage", [held, added].map(versionOf));
    return index === undefined ? undefined : isOneGenerated ? written : [held, added][index];
  }

  /** Says whether the file's rules are now in the text. */
  add(file: Mergeable, { isWholeSet, mayVary, appends, mayWait }: AddOptions): boolean {
    const job = this.#job, added = this.#outlineOf(file).root;
    const topic = isWholeSet ? undefined : ruleNameOf(file.path);
    const { root, clashes } = mergeText(this.#outline.root, added, {
      topic,
      appends,
      decide: (a, b) => this.#winner(a, b),
    });
    const open = clashes.filter(({ winner }) => !winner), isMerged = open.length === 0 || mayVary === true;
    if (!isMerged && mayWait) return false;
    for (const { held, added, winner } of isMerged ? clashes : open) {
      job.report("A passage", [held, added].map(versionOf), winner && (winner === held ? 0 : 1));
      const loser = winner && (winner === held ? added : held);
      if (loser) job.release(this.#plainKeys.get(`${loser.path}:${loser.line}`)!);
    }
    if (!isMerged) return false;

    if (open.length > 0) this.#variants.set(file.path, new Map(open.map(({ held, added }) => [held.key, added])));
    const [before, after] = [piecesOf(this.#outline.root), piecesOf(root)];
    this.#isChanged ||= before.length !== after.length || before.some((piece, index) => piece !== after[index]);
    this.#outline = { ...this.#outline, root };
    this.#dropSettledVariants(new Set(after.map(({ key }) => key)));
    return true;
  }

  /** Once another file has brought a version in as a rule of its own, every file has both. */
  #dropSettledVariants(keys: ReadonlySet<string>): void {
    for (const [path, swap] of this.#variants) {
      for (const [held, own] of swap) if (keys.has(own.key)) swap.delete(held);
      if (swap.size === 0) this.#variants.delete(path);
    }
  }

  varies(path: string): boolean {
    return this.#variants.has(path);
  }

  /** The merged text, with the versions that one file keeps if that is given. An index is kept only if nothing changed. */
  text(path?: string): string {
    const swap = path === undefined ? undefined : this.#variants.get(path), { text } = this.#first;
    return this.#isChanged || swap ? printOutline(this.#outline, lineEndOf(text), swap) : text;
  }
}
