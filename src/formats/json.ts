import { parse, type ParseError } from "jsonc-parser";
import { type Parsed, TOO_DEEP, withinLimits } from "./parsed.ts";

export interface JsonDialect {
  comments?: boolean;
  trailingCommas?: boolean;
}

export function parseJson(text: string, { comments = false, trailingCommas = false }: JsonDialect = {}): Parsed {
  try {
    return withinLimits(JSON.parse(text), text);
  } catch {
    // The slower parser takes the lenient forms, and knows where an error is.
  }
  try {
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { disallowComments: !comments, allowTrailingComma: trailingCommas });
    if (errors[0]) return { ok: false, line: text.slice(0, errors[0].offset).split("\n").length };
    return comments || trailingCommas ? withinLimits(value, text) : { ok: false };
  } catch {
    return TOO_DEEP;
  }
}
