import { type JsonDialect, parseLenientJson } from "./json_tree.ts";
import { type Parsed, withinLimits } from "./parsed.ts";

export function parseJson(text: string, dialect: JsonDialect = {}): Parsed {
  try {
    return withinLimits(JSON.parse(text), text);
  } catch {
    // The slower parser takes the lenient forms, and knows where an error is.
    return parseLenientJson(text, dialect);
  }
}
