/** A parser's failure holds a line and fixed words, never the text, which may be a secret. */
export interface ParseFailure {
  ok: false;
  line?: number;
  /** Set when the text may be valid but is past one of rulescope's own limits. */
  overLimit?: string;
}

export type Parsed = { ok: true; value: unknown } | ParseFailure;

export const MAX_DEPTH = 100;
export const TOO_DEEP: ParseFailure = { ok: false, overLimit: `is nested more than ${MAX_DEPTH} levels deep` };

/** Refuses a value that later code could not walk: too deep, or far larger than its text. */
export function withinLimits(value: unknown, text: string): Parsed {
  let allowance = 10_000 + text.length;
  let characters = 1_000_000 + 10 * text.length;
  const pending: [unknown, number][] = [[value, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, depth] = next;
    if (depth > MAX_DEPTH) return TOO_DEEP;
    if (typeof node !== "object" || node === null) continue;
    for (const inner of Object.values(node)) {
      if (typeof inner === "string") characters -= inner.length;
      if (--allowance < 0 || characters < 0) {
        return { ok: false, overLimit: "has YAML aliases that expand without bound" };
      }
      if (typeof inner === "object") pending.push([inner, depth + 1]);
    }
  }
  return { ok: true, value };
}
