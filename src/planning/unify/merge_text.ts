// Merges one text into another under its headings, each passage once, with no word changed.

import { headingKey, SELF } from "../../analysis/compare/normalise.ts";
import { endsInColon } from "../../formats/markdown_inline.ts";
import { groupBy } from "../../model/group_by.ts";
import {
  type Branch,
  branchesOf,
  closesBlock,
  copyOfBranch,
  headingAt,
  isNumbered,
  opensBlock,
  type Piece,
  piecesOf,
} from "./outline.ts";
import { markerOf, withMarker } from "./print_outline.ts";
import { versionsAnywhere, versionsNearby } from "./versions.ts";

/** Two versions of a passage: the one that the merged text holds, and the one that was to be added. */
export interface Clash {
  held: Piece;
  added: Piece;
  /** The version that is kept, if that was decided. */
  winner?: Piece;
}

export interface MergeOptions {
  /** Whether the text is one topic, which gets a heading of its own, and not a whole set of rules. */
  topic?: string;
  /** Whether what is new goes to the end, under headings of its own, so that no text which is there moves down. */
  appends?: boolean;
  decide(held: Piece, added: Piece): Piece | undefined;
}

/** A shorter passage, such as "Example:", means something else under another heading. */
const MIN_MOVABLE_LENGTH = 16;
/** Texts that share this much are copies of each other. */
const COPY_SHARE = 0.4;

const MAX_OPENING = 3;
/** The heading for text that has none. */
const UNTITLED = "general";

const isRule = ({ key }: Piece): boolean => key !== "";
const leadsIn = ({ text }: Piece): boolean => endsInColon(text);
const weight = (pieces: readonly Piece[]): number => pieces.reduce((sum, { key }) => sum + key.length, 0);

/** Pieces that make sense only together: an item with what is nested in it, a table, a numbered list. */
function unitsOf(body: readonly Piece[]): Piece[][] {
  const units: Piece[][] = [];
  for (const piece of body) {
    const open = units.at(-1), first = open?.[0];
    const continues = first && (piece.indent > 0 || (isNumbered(first) && isNumbered(piece)) ||
      (first.type === "table-row" && piece.type === "table-row" && !/\n\s*\n/.test(piece.gap)));
    if (continues) open.push(piece);
    else units.push([piece]);
  }
  return units;
}

/** The index after `anchor` at which a piece can stand without parting what belongs together. */
function placeAfter(body: readonly Piece[], anchor: Piece, piece: Piece): number {
  let at = body.indexOf(anchor) + 1;
  for (; at < body.length; at++) {
    const before = body[at - 1]!, next = body[at]!;
    const partsTable = next.type === "table-row" && before.type === "table-row" &&
      (piece.type !== "table-row" || !isRule(next));
    const partsList = next.type === "list-item" && piece.type !== "list-item" && piece.indent === 0 &&
      (before.type === "list-item" || before.indent > 0);
    const partsLeadIn = leadsIn(before) && before.path !== piece.path && next.type !== piece.type;
    if (!(next.indent > piece.indent || partsTable || partsList || partsLeadIn)) break;
  }
  return at;
}

class Merger {
  readonly clashes: Clash[] = [];
  readonly #options: MergeOptions;
  readonly #root: Branch;
  /** The section that holds each passage of the merged text, and the piece there. */
  readonly #held = new Map<string, { branch: Branch; piece: Piece }>();
  readonly #addedKeys: Set<string>;
  /** For a piece to be added: the other version of it. */
  readonly #versions = new Map<Piece, Piece>();
  readonly isCopy: boolean;

  constructor(root: Branch, added: Branch, options: MergeOptions) {
    this.#root = root;
    this.#options = options;
    for (const branch of branchesOf(root).reverse()) {
      for (const piece of [...branch.heading ? [branch.heading] : [], ...branch.body].filter(isRule)) {
        this.#held.set(piece.key, { branch, piece });
      }
    }
    const pieces = piecesOf(added).filter(isRule), own = piecesOf(root).filter(isRule);
    this.#addedKeys = new Set(pieces.map(({ key }) => key));
    const shared = weight(pieces.filter(({ key }) => this.#held.has(key)));
    this.isCopy = shared > 0 && shared >= COPY_SHARE * Math.min(weight(pieces), weight(own));
    const isBody = ({ type }: Piece): boolean => type !== "heading";
    for (
      const [piece, other] of versionsAnywhere(
        pieces.filter(this.#isNew).filter(isBody),
        own.filter(this.#isUnshared).filter(isBody),
      )
    ) {
      this.#versions.set(piece, other);
    }
  }

  readonly #isNew = (piece: Piece): boolean =>
    isRule(piece) && !this.#held.has(piece.key) && !this.#versions.has(piece);
  readonly #isUnshared = (piece: Piece): boolean => isRule(piece) && !this.#addedKeys.has(piece.key);

  /** The section that holds half of this one's text, else the one with the same heading under the same parent. */
  #counterpart(branch: Branch, parent: Branch): Branch | undefined {
    const sameHeading = parent.children.find(({ key, mark }) => key === branch.key && mark === branch.mark);
    const byHolder = groupBy(branch.body.filter(isRule), ({ key }) => this.#held.get(key)?.branch);
    const [holder] = [...byHolder].find(([holder, pieces]) =>
      holder && weight(pieces) * 2 >= weight(branch.body) &&
      (holder.key === branch.key || weight(pieces) >= 3 * MIN_MOVABLE_LENGTH)
    ) ?? [];
    return holder?.key === branch.key ? holder : sameHeading ?? holder;
  }

  /** Where each piece, or another version of it, stands in the section already. */
  #anchors(body: readonly Piece[], into: Branch): Map<Piece, Piece> {
    const byKey = groupBy(into.body.filter(isRule), ({ key }) => key), anchors = new Map<Piece, Piece>();
    for (const piece of body) {
      const same = byKey.get(piece.key), version = this.#versions.get(piece);
      const anchor = same ? same.length > 1 ? same.shift() : same[0] : into.body.find((other) => other === version);
      if (anchor) anchors.set(piece, anchor);
    }

    const hasContext = this.isCopy || anchors.size > 0 || into !== this.#root;
    const taken = new Set(this.#versions.values());
    // Two blocks of commands are often alike, and hold different commands.
    const mayVary = (piece: Piece): boolean => !taken.has(piece) && (this.isCopy || piece.type !== "fence");
    let stretch: Piece[] = [], from = 0;
    for (const piece of [...body, undefined]) {
      if (piece && !anchors.has(piece)) {
        if (this.#isNew(piece) && mayVary(piece)) stretch.push(piece);
        continue;
      }
      const to = piece ? into.body.indexOf(anchors.get(piece)!) : into.body.length;
      const held = into.body.slice(from, to).filter(this.#isUnshared).filter(mayVary);
      for (const [added, other] of versionsNearby(stretch, held, hasContext)) {
        this.#versions.set(added, other);
        anchors.set(added, other);
        taken.add(other);
      }
      [stretch, from] = [[], to + 1];
    }
    return anchors;
  }

  /** The pieces of a section that the merged text lacks, with those that they need to make sense. */
  #missing(body: readonly Piece[], anchors: ReadonlyMap<Piece, Piece>, held: ReadonlySet<string>): Set<Piece> {
    const units = unitsOf(body), kept = new Set<Piece>();
    const isWanted = (unit: readonly Piece[] | undefined): boolean =>
      unit !== undefined && unit.some(this.#isNew) && !unit.some((piece) => anchors.has(piece));
    const hasNews = body.some(this.#isNew);
    units.forEach((unit, index) => {
      const [first] = unit as [Piece], previous = units[index - 1]?.at(-1);
      const isInterleaved = unit.some((piece) => anchors.has(piece)) &&
        (first.type !== "table-row" || anchors.has(first));
      const isContext = !anchors.has(first) &&
        (isRule(first)
          ? leadsIn(first) && isWanted(units[index + 1]) || previous && kept.has(previous) && leadsIn(previous) ||
            hasNews && weight(unit) < MIN_MOVABLE_LENGTH
          : hasNews &&
            (first.type === "divider" || (closesBlock(first) && !body.some(opensBlock))
              ? held.size === 0
              : first.type === "comment" && !held.has(first.text)));
      const wanted = isInterleaved ? unit.filter(this.#isNew) : unit.some(this.#isNew) || isContext ? unit : [];
      // Another version stands elsewhere, and is settled there.
      for (const piece of wanted) if (!this.#versions.has(piece)) kept.add(piece);
    });
    return kept;
  }

  mergeBody(body: readonly Piece[], into: Branch): void {
    const anchors = this.#anchors(body, into);
    const missing = this.#missing(body, anchors, new Set(into.body.map(({ text }) => text)));
    // With nothing in common, the new text goes before a closing rule, or else at the end.
    const end = into.body.findLastIndex(({ type }) => type !== "divider") + 1;
    let anchor: Piece | undefined, wasAdded = false;
    for (const piece of body) {
      if (missing.has(piece)) {
        const at = !anchor
          ? anchors.size > 0 ? 0 : end
          : wasAdded
          ? into.body.indexOf(anchor) + 1
          : placeAfter(into.body, anchor, piece);
        into.body.splice(at, 0, piece);
        [anchor, wasAdded] = [piece, true];
      } else if (anchors.has(piece)) [anchor, wasAdded] = [anchors.get(piece), false];
    }
  }

  mergeChildren(children: readonly Branch[], parent: Branch): void {
    let previous: Branch | undefined;
    for (const child of children) {
      const counterpart = this.#counterpart(child, parent);
      const level = parent.children.at(-1)?.level ?? (parent.level > 0 ? parent.level + 1 : 2);
      const heading = level === child.level ? child.heading! : headingAt(level, child.heading!);
      const into = counterpart ?? { heading, level, key: child.key, mark: child.mark, body: [], children: [] };
      this.mergeBody(child.body, into);
      this.mergeChildren(child.children, into);
      const isNew = !counterpart && (into.body.length + into.children.length > 0) || this.#isNew(heading);
      if (isNew) {
        const after = this.isCopy && previous ? parent.children.indexOf(previous) : -1;
        const added = counterpart ? { heading, level, key: child.key, body: [], children: [] } : into;
        parent.children.splice(after < 0 ? parent.children.length : after + 1, 0, added);
      }
      if (counterpart || isNew) previous = into;
    }
  }

  /** What the text lacks of a section, as a section by itself. `like` is where it would otherwise have gone. */
  remainderOf(branch: Branch, like: Branch | undefined, level: number): Branch | undefined {
    if (like) this.#anchors(branch.body, like);
    const heading = level === branch.level ? branch.heading! : headingAt(level, branch.heading!);
    const missing = this.#missing(branch.body, new Map(), new Set());
    const body = branch.body.filter((piece) => missing.has(piece));
    const children = branch.children.flatMap((child) =>
      this.remainderOf(child, this.#counterpart(child, like ?? this.#root), level + 1) ?? []
    );
    return body.length + children.length > 0 || this.#isNew(heading)
      ? { heading, level, key: branch.key, body, children }
      : undefined;
  }

  append(added: Branch): void {
    const root = this.#root, level = root.children.at(-1)?.level ?? 2, [first] = added.body;
    const { topic } = this.#options, heading = added.heading ?? (first && topicHeading(topic ?? UNTITLED, first));
    const sections = topic !== undefined && heading
      ? [this.remainderOf({ ...added, heading, level: 0 }, undefined, level)]
      : [
        first &&
        this.remainderOf({ ...added, heading: topicHeading(UNTITLED, first), level: 0, children: [] }, root, level),
        ...added.children.map((child) => this.remainderOf(child, this.#counterpart(child, root), level)),
      ];
    root.children.push(...sections.flatMap((section) => section ?? []));
  }

  settleVersions(): void {
    const holders = new Map(branchesOf(this.#root).flatMap((branch) => branch.body.map((piece) => [piece, branch])));
    for (const [added, held] of this.#versions) {
      const winner = this.#options.decide(held, added), body = holders.get(held)?.body;
      if (winner === added && body) {
        // A paragraph in the place of a list item needs a blank line above it.
        const follows = added.type === held.type ? held.follows : undefined;
        const margin = /^\s*/.exec(held.text)![0];
        const text = added.type === "list-item" && held.type === "list-item"
          ? withMarker(added.text, markerOf(held.text))
          : added.text.includes("\n")
          ? added.text
          : margin + added.text.trimStart();
        body[body.indexOf(held)] = { ...added, text, indent: held.indent, follows, gap: held.gap };
      }
      this.clashes.push({ held, added, winner });
    }
  }
}

function topicHeading(topic: string, { path }: Piece): Piece {
  const words = topic.replace(/[-_]+/g, " ").replace(/^\d+ /, "").replace(/^./, (first) => first.toUpperCase());
  return { type: "heading", text: `# ${words}`, key: "", indent: 0, path, line: 1, gap: "\n\n" };
}

/** Gives the merged tree, and the passages of which there are two versions. Neither tree that is given changes. */
export function mergeText(into: Branch, whole: Branch, options: MergeOptions): { root: Branch; clashes: Clash[] } {
  // A title that names its own file may stand below some tool's block.
  const isTitle = ({ key, body }: Branch): boolean => key === SELF && !body.some(isRule);
  const added = { ...whole, children: whole.children.flatMap((child) => isTitle(child) ? child.children : child) };
  const root = copyOfBranch(into), merger = new Merger(root, added, options), [first] = added.body;
  const isSameTitle = added.heading !== undefined && added.key === root.key;
  const asSection = (topic: string, { heading = topicHeading(topic, first!), ...rest }: Branch): Branch => ({
    ...rest,
    heading,
    level: 1,
    key: rest.key || headingKey(heading.text.slice(2)),
  });
  // More than a few opening lines would push the text's own first section down, and belong to none of it.
  const isLongOpening = !merger.isCopy && root.children.length > 0 && added.body.filter(isRule).length > MAX_OPENING;
  // A whole file may be a copy of one section, whose heading is then its title.
  const isOneSection = added.heading !== undefined && root.children.some(({ key }) => key === added.key);
  if (options.appends) merger.append(added);
  else if ((options.topic !== undefined || added.mark || isOneSection) && !isSameTitle && (added.heading ?? first)) {
    merger.mergeChildren([asSection(options.topic ?? UNTITLED, added)], root);
  } else if (isLongOpening) {
    merger.mergeChildren([
      asSection(UNTITLED, { level: 0, key: "", body: added.body, children: [] }),
      ...added.children,
    ], root);
  } else {
    merger.mergeBody(added.heading?.key ? [added.heading, ...added.body] : added.body, root);
    merger.mergeChildren(added.children, root);
  }
  merger.settleVersions();
  return { root, clashes: merger.clashes };
}
