// Prints a tree of sections again with its own spacing, and keeps its lists in order.

import { withFenceClosed } from "../../formats/markdown_blocks.ts";
import { isNumbered, type Piece, piecesOf, type TextOutline } from "./outline.ts";

/** What stands before the words of a list item. */
export function markerOf(item: string): string {
  return /^\s*(?:[-*+]|\d+[.)]) ?/.exec(item)?.[0] ?? "";
}

/** A list item under another marker, with its further lines lined up below it. */
export function withMarker(item: string, marker: string): string {
  const { length } = markerOf(item);
  return marker + item.slice(length).replaceAll(`\n${" ".repeat(length)}`, `\n${" ".repeat(marker.length)}`);
}

/** New markers for each numbered list that has lost or gained an item. */
function renumbered(pieces: readonly Piece[]): Map<Piece, string> {
  const lists: Piece[][] = [[]];
  for (const piece of pieces.filter(({ indent }) => indent === 0)) {
    if (isNumbered(piece)) lists.at(-1)!.push(piece);
    else if (lists.at(-1)!.length > 0) lists.push([]);
  }
  const itemBefore = ({ follows }: Piece): Piece | undefined => {
    while (follows && follows.indent > 0) follows = follows.follows;
    return isNumbered(follows) ? follows : undefined;
  };
  const firstOf = (item: Piece): Piece => itemBefore(item) ? firstOf(itemBefore(item)!) : item;
  const isChanged = (list: readonly Piece[]): boolean =>
    list.some((item, at) => itemBefore(item)?.line !== list[at - 1]?.line || item.path !== list[0]!.path) &&
    list.some(({ text }) => parseInt(text) !== 1);
  return new Map(
    lists.filter(isChanged).flatMap((list) => {
      const first = parseInt(firstOf(list[0]!).text);
      return list.map((item, at) => [item, markerOf(item.text).replace(/\d+/, `${first + at}`)] as const);
    }),
  );
}

function inList({ type, indent }: Piece): boolean {
  return type === "list-item" || indent > 0;
}

function gapBetween(before: Piece, piece: Piece): string {
  if (piece.follows === before) return piece.gap;
  if (piece.type === "table-row" && before.type === "table-row") {
    return piece.follows?.type === "table-row" && !/\n\s*\n/.test(piece.gap) ? "\n" : "\n\n";
  }
  if (piece.type === "list-item" && before.type === "list-item") {
    const isOtherList = piece.indent + before.indent === 0 && isNumbered(piece) !== isNumbered(before);
    return isOtherList ? "\n\n" : "\n";
  }
  const keepsPlace = piece.follows &&
    (inList(piece) && inList(before) || piece.follows.type === "heading" && before.type === "heading");
  return keepsPlace ? piece.gap : "\n\n";
}

/** What was not changed comes out as it went in. `swap` gives another piece to print for a key. */
export function printOutline({ head, root }: TextOutline, eol: string, swap?: ReadonlyMap<string, Piece>): string {
  const pieces = piecesOf(root);
  // Another bullet would start another list.
  const bullets = new Map<number, string>(), markers = renumbered(pieces);
  const body = pieces.map((piece, index) => {
    const { text, lead = "" } = swap?.get(piece.key) ?? piece,
      own = piece.type === "list-item" ? /^\s*([-*+])/.exec(text)?.[1] : undefined;
    if (!inList(piece)) bullets.clear();
    const bullet = own && (piece.path !== pieces[0]!.path && bullets.get(piece.indent) || own);
    if (bullet) bullets.set(piece.indent, bullet);
    const above = (index > 0 ? gapBetween(pieces[index - 1]!, piece) : "") + lead, marker = markers.get(piece);
    if (marker) return above + withMarker(text, marker);
    if (bullet) return above + text.replace(own!, bullet);
    const mayRunOn = piece.type === "fence" && piece.indent === 0 && index < pieces.length - 1;
    return above + (mayRunOn ? withFenceClosed(text) : text);
  });
  return (head + body.join("") + (pieces.length > 0 ? "\n" : "")).replace(/\r?\n/g, eol);
}
