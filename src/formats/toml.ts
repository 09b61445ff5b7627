import { parse, TomlError } from "smol-toml";
import { MAX_DEPTH, type Parsed, TOO_DEEP, withinLimits } from "./parsed.ts";

export function parseToml(text: string): Parsed {
  try {
    return withinLimits(parse(text, { maxDepth: MAX_DEPTH, integersAsBigInt: "asNeeded" }), text);
  } catch (error) {
    if (!(error instanceof TomlError) || /^.*excessively nested/.test(error.message)) return TOO_DEEP;
    return { ok: false, line: error.line };
  }
}
