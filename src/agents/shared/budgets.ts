import { byteLength, formatCount, lengthWithinBytes } from "../../formats/text.ts";
import { type Budget, isLive, type Item } from "../../model/item.ts";
import { isBlank, type Segment, segmentText } from "../../model/segment.ts";
import { drop } from "./outcomes.ts";
import type { Scan } from "./scan.ts";

export function bytesOf(segments: readonly Segment[]): number {
  return segments.reduce((sum, segment) => sum + byteLength(segmentText(segment)), 0);
}

/** Records a limit and how much of it is asked for, so that reports can show the room that is left. */
export function recordBudget(scan: Scan, budget: Omit<Budget, "evidence"> & Partial<Budget>): Budget {
  const recorded = { evidence: scan.evidence, ...budget };
  scan.budgets.push(recorded);
  return recorded;
}

/** Cuts an item's text after a number of bytes, or at the last line break before that. */
export function cutAfterBytes(item: Item, bytes: number, budget: Budget, { wholeLines = false } = {}): void {
  const kept: Segment[] = [], lost: Segment[] = [];
  let left = bytes;
  for (const segment of item.text) {
    const text = segmentText(segment);
    let length = lost.length > 0 ? 0 : lengthWithinBytes(text, left);
    if (wholeLines && length < text.length) length = text.slice(0, length).lastIndexOf("\n") + 1;
    left -= byteLength(text);
    if (length > 0) kept.push({ ...segment, end: segment.start + length });
    if (length < text.length) lost.push({ ...segment, start: segment.start + length });
  }
  if (isBlank(lost)) return;
  item.text = kept;
  item.cut = { lost: [...lost, ...item.cut?.lost ?? []], budget };
  if (kept.length === 0) {
    drop(item, { code: "over-budget", detail: `${formatCount(budget.limit)} ${budget.unit} for ${budget.label}` });
  }
}

export interface ByteLimit extends Pick<Budget, "label" | "limit">, Partial<Pick<Budget, "evidence" | "onceTrusted">> {
  wholeLines?: boolean;
}

/** Spends one allowance of bytes on the items in order: the one that crosses it is cut, and later ones are lost. */
export function shareBytes(scan: Scan, items: readonly Item[], { wholeLines, ...limit }: ByteLimit): void {
  const live = items.filter(isLive);
  if (live.length === 0) return;
  const budget = recordBudget(scan, { ...limit, unit: "bytes", used: 0, path: live[0]!.path });
  for (const item of live) {
    const left = budget.limit - budget.used;
    if (left > 0) budget.path = item.path;
    budget.used += bytesOf(item.text);
    if (budget.used > budget.limit) cutAfterBytes(item, Math.max(left, 0), budget, { wholeLines });
  }
}

/** Gives each item an allowance of its own. */
export function capEach(scan: Scan, items: readonly Item[], limit: ByteLimit): void {
  for (const item of items) shareBytes(scan, [item], limit);
}
