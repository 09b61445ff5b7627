// All reading that takes the JSON library: comments, trailing commas and positions.
import { type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Key, Outline } from "./outline.ts";
import { type Parsed, TOO_DEEP, withinLimits } from "./parsed.ts";

export interface JsonDialect {
  comments?: boolean;
  trailingCommas?: boolean;
}

/** The library's own `parse` lets a `__proto__` key replace an object's prototype. */
function valueOf({ type, children = [], value }: Node): unknown {
  if (type === "array") return children.map(valueOf);
  return type === "object" ? Object.fromEntries(children.map((property) => property.children!.map(valueOf))) : value;
}

export function parseLenientJson(text: string, { comments = false, trailingCommas = false }: JsonDialect): Parsed {
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { disallowComments: !comments, allowTrailingComma: trailingCommas });
    if (errors[0]) return { ok: false, line: text.slice(0, errors[0].offset).split("\n").length };
    return tree && (comments || trailingCommas) ? withinLimits(valueOf(tree), text) : { ok: false };
  } catch {
    return TOO_DEEP;
  }
}

function outlineOf({ type, offset, length, children = [] }: Node, key?: Node): Outline {
  const entries = new Map<Key, Outline>();
  for (const [index, child] of children.entries()) {
    const [name, value] = child.children ?? [];
    if (type === "array") entries.set(index, outlineOf(child));
    else if (name && value) {
      // Of a repeated key the last counts, and it counts as standing last.
      entries.delete(name.value);
      entries.set(name.value, outlineOf(value, name));
    }
  }
  const keyEnd = key && key.offset + key.length;
  return { start: key?.offset ?? offset, keyEnd, valueStart: offset, end: offset + length, entries };
}

export function outlineJson(text: string): Outline {
  return outlineOf(parseTree(text, [], { allowTrailingComma: true }) ?? { type: "null", offset: 0, length: 0 });
}
