// Turns documents and passages into the parts of a `Difference`.
import type { Cause, Delivery, Difference, Hunk, NumberedLine } from "../../model/difference.ts";
import { lineAt, type Range } from "../../model/segment.ts";
import type { Document } from "./document.ts";
import type { Passage } from "./passages.ts";
import type { Viewpoint } from "./reach.ts";
import type { Side } from "./side.ts";
import type { Surroundings } from "./surroundings.ts";

/** The two sides, as seen from one of them. */
export interface View extends Viewpoint {
  own: Side;
  other: Side;
  label: "a" | "b";
  /** Where both are started. The default is the root. */
  cwd?: string;
  around?: Surroundings;
}

export function reversed({ own, other, label, root, folder, cwd, around }: View): View {
  return { own: other, other: own, label: label === "a" ? "b" : "a", root, folder, cwd, around };
}

type Place = Pick<Difference, "kind" | "scope" | "name" | "path" | "line" | "endLine" | "sections">;

/** By bisection, because a document can hold as many differences as passages. */
function passageBefore({ passages }: Document, { start }: Passage): Passage | undefined {
  let low = 0, high = passages.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passages[middle]!.start < start) low = middle + 1;
    else high = middle;
  }
  return passages[low - 1];
}

/** Where a difference is: the whole document, or some of its passages. */
export function placeOf(document: Document, passages?: readonly Passage[]): Place {
  const { item: { kind, scope, name }, source } = document;
  const whole = { kind, scope, name, path: source.path, line: lineAt(source, 0), sections: [] };
  const first = passages?.[0], last = passages?.at(-1);
  if (!passages || !first || !last) return whole;
  const before = passageBefore(document, first);
  const start = before?.section === first.section ? first.start : Math.min(first.start, first.section.start);
  const sections = [...new Set(passages.map(({ section }) => section))].filter(({ key }) => key !== "");
  return {
    ...whole,
    line: lineAt(source, first.section.key === "" ? first.start : start),
    endLine: lineAt(source, last.end - 1),
    sections: sections.map(({ title }) => title),
  };
}

export function deliveryOf({ source, item }: Document, at: Range = { start: 0, end: 0 }): Delivery {
  return { path: source.path, line: lineAt(source, at.start), load: item.load, globs: item.globs };
}

/** Puts one's own value and the other side's under `a` and `b`. */
export function bySide<T>({ label }: View, own: T, other: T): { a: T; b: T } {
  return label === "a" ? { a: own, b: other } : { a: other, b: own };
}

export function isCertain({ own, other }: View, document: Document, counterpart?: Document): boolean {
  if (document.item.status === "unknown" || own.isWhollyObscured || other.isWhollyObscured) return false;
  if (counterpart) return counterpart.item.status !== "unknown";
  return !other.isObscured(document.item.kind) && other.passedOverAt(document.source.realPath)?.status !== "unknown";
}

function causeOf({ own, other }: View, document: Document, passages: readonly Passage[]): Cause | undefined {
  const budget = passages[0] && other.lostIndex.get(passages[0].key)?.[0]?.document.item.cut?.budget;
  if (budget) return { type: "cut", budget };
  const { realPath, path } = document.source;
  const sameName = document.item.kind === "skill" ? other.passedOverSkill(document.item.name) : undefined;
  const passedOver = other.passedOverAt(realPath) ?? sameName;
  if (passedOver && !other.documentAt(realPath)) {
    return { type: "passed-over", path: passedOver.path, reason: passedOver.reason };
  }
  if (document.via.length === 0) return undefined;
  for (const ref of own.surface.items.flatMap(({ imports }) => imports)) {
    if (ref.target !== path || ref.outcome !== "expanded") continue;
    const token = ref.from.text.slice(ref.start, ref.end);
    const seenBy = other.rules.find(({ source }) => source.text.includes(token));
    if (seenBy) return { type: "unexpanded-import", path: ref.from.path, line: lineAt(ref.from, ref.start) };
  }
  return undefined;
}

/** Text that the other agent does not get: the whole document, or the given passages. */
export function onlyIn(view: View, document: Document, passages?: readonly Passage[]): Difference {
  const cause = causeOf(view, document, passages ?? document.passages);
  const type = view.label === "a" ? "only_in_a" : "only_in_b";
  const certain = isCertain(view, document) && !(cause?.type === "cut" && cause.budget.evidence === "assumed");
  if (passages) return { type, ...placeOf(document, passages), cause, certain };
  // The commonest difference by far, and several times as fast to make without a spread.
  const { kind, scope, name, path, line, sections } = placeOf(document);
  return { type, kind, scope, name, path, line, sections, cause, certain };
}

export function differentLoad(view: View, own: Document, other: Document, passages?: readonly Passage[]): Difference {
  return {
    type: "different_load",
    ...placeOf(own, passages),
    ...bySide(view, deliveryOf(own, passages?.[0]), deliveryOf(other)),
    certain: isCertain(view, own, other),
  };
}

function linesOf({ source }: Document, ranges: readonly Range[]): NumberedLine[] {
  return ranges.flatMap(({ start, end }) => {
    const first = lineAt(source, start);
    return source.text.slice(start, end).split("\n").map((text, index) => ({
      line: first + index,
      text: text.trimEnd(),
    }));
  });
}

/** The lines of each side's ranges that the other's do not have. */
export function hunkOf(
  section: string | undefined,
  a: [Document, readonly Range[]],
  b: [Document, readonly Range[]],
): Hunk {
  const [linesA, linesB] = [linesOf(...a), linesOf(...b)];
  const without = (lines: NumberedLine[], others: NumberedLine[]): NumberedLine[] => {
    const known = new Set(others.map(({ text }) => text));
    return lines.filter(({ text }) => text !== "" && !known.has(text));
  };
  const hunk = { section: section || undefined, a: without(linesA, linesB), b: without(linesB, linesA) };
  // The same lines in another order differ too.
  return hunk.a.length + hunk.b.length > 0 ? hunk : { ...hunk, a: linesA, b: linesB };
}

/** Two copies that differ. The view is from side a. */
export function differentContent(view: View, a: Document, b: Document, hunks: Hunk[]): Difference {
  const firstLine = (side: "a" | "b"): number => hunks.find((hunk) => hunk[side].length > 0)?.[side][0]?.line ?? 1;
  return {
    type: "different_content",
    ...placeOf(a),
    line: firstLine("a"),
    sections: [...new Set(hunks.flatMap(({ section }) => section ?? []))],
    a: { ...deliveryOf(a), line: firstLine("a") },
    b: { ...deliveryOf(b), line: firstLine("b") },
    hunks,
    certain: isCertain(view, a, b),
  };
}
