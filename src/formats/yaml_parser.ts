// All reading that takes the YAML library, which most front matter does not.
import {
  COLLECTION_STYLE,
  CORE_SCHEMA,
  defineScalarTag,
  type Event,
  EVENT_ID,
  getScalarValue,
  legacyMapTag,
  loadAll,
  mergeTag,
  parseEvents,
  SCALAR_STYLE,
  type Schema,
  YAMLException,
} from "js-yaml";
import type { Key, Outline } from "./outline.ts";
import { MAX_DEPTH, type Parsed, TOO_DEEP, withinLimits } from "./parsed.ts";
import { isRecord } from "./values.ts";

export interface YamlDialect {
  /** Which lines of an inline list or map, or of a quoted value, need no indentation. */
  unindented: "closing-bracket" | "any";
  /** Where a list or map may be a key, as it is in `{{file}}`. */
  complexKeys: "nested" | "anywhere";
  /** A value such as `!important`. */
  unknownTags?: boolean;
  /** Rewrites what it takes in its stride. */
  normalize?(text: string): string;
}

const schema = CORE_SCHEMA.withTags(mergeTag);

export function parseStrictly(text: string, repeatedKeys: boolean): Parsed {
  try {
    const documents = loadAll(text, { schema, maxDepth: MAX_DEPTH, json: repeatedKeys });
    return documents.length > 1 ? { ok: false } : withinLimits(documents[0], text);
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason.includes("maxDepth")) return TOO_DEEP;
    return { ok: false, line: error.mark && error.mark.line + 1 };
  }
}

/** Each line that is indented costs another parse. */
const MAX_CHARACTERS_PARSED = 2_000_000;
const DEEP_INDENT = " ".repeat(40);

function schemaOf({ unknownTags }: YamlDialect): Schema {
  const anyTag = defineScalarTag("!", { matchByTagPrefix: true, resolve: (text) => text, identify: () => false });
  return CORE_SCHEMA.withTags(mergeTag, legacyMapTag, ...unknownTags ? [anyTag] : []);
}

export function parseLeniently(text: string, dialect: YamlDialect, repeatedKeys: boolean): Parsed | undefined {
  const lines = (dialect.normalize?.(text) ?? text).split("\n");
  if (dialect.complexKeys === "nested" && /^[[{].*[\]}]:(?:\s|$)/m.test(text)) return undefined;
  const options = { schema: schemaOf(dialect), maxDepth: MAX_DEPTH, json: repeatedKeys };
  for (let left = MAX_CHARACTERS_PARSED; left > 0; left -= text.length) {
    try {
      const documents = loadAll(lines.join("\n"), options);
      return documents.length === 1 && isRecord(documents[0]) ? withinLimits(documents[0], text) : undefined;
    } catch (error) {
      if (!(error instanceof YAMLException) || error.reason !== "deficient indentation") return undefined;
      const at = error.mark!.line, line = lines[at] ?? "";
      const isAllowed = dialect.unindented === "any" ? /\S/.test(line) : /^ *[\]}]/.test(line);
      if (!isAllowed || line.startsWith(DEEP_INDENT)) return undefined;
      lines[at] = DEEP_INDENT + line;
    }
  }
}

const BLANKS = /(?:[\s,]|#[^\n]*)*/y;

function outlineEvents(text: string, events: readonly Event[]): Outline {
  let next = 1, offset = 0;
  const skipBlanks = (): number => {
    BLANKS.lastIndex = offset;
    return offset += BLANKS.exec(text)![0].length;
  };
  /** Reads one value, and leaves `offset` at its end. Events give no ends of lists and tables, and no dashes. */
  const read = (start: number, keyEnd?: number): Outline => {
    const event = events[next++], outline: Outline = { start, end: start, keyEnd, entries: new Map() };
    if (event && "anchorEnd" in event) offset = Math.max(offset, event.anchorEnd, "tagEnd" in event ? event.tagEnd : 0);
    if (event?.type === EVENT_ID.SCALAR && event.valueEnd >= 0) {
      const isQuoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
      offset = isQuoted ? event.valueEnd + 1 : text.slice(0, event.valueEnd).trimEnd().length;
    } else if (event?.type === EVENT_ID.SEQUENCE || event?.type === EVENT_ID.MAPPING) {
      const isFlow = event.style === COLLECTION_STYLE.FLOW, hasBrackets = isFlow && /[[{]/.test(text[event.start]!);
      outline.valueStart = event.start;
      offset = event.start + Number(hasBrackets);
      for (let first = events[next]!; first.type !== EVENT_ID.POP; first = events[next]!) {
        const entryStart = skipBlanks();
        if (event.type === EVENT_ID.SEQUENCE) {
          if (!isFlow) offset++;
          outline.entries.set(outline.entries.size, read(entryStart));
          continue;
        }
        const { end } = read(entryStart);
        offset = text[skipBlanks()] === ":" ? offset + 1 : end;
        outline.entries.set(first.type === EVENT_ID.SCALAR ? getScalarValue(text, first) : "", read(entryStart, end));
      }
      next++;
      if (hasBrackets) offset = skipBlanks() + 1;
    }
    outline.end = offset;
    return outline;
  };
  return read(0);
}

/** Of YAML that does not parse, which agents often take as front matter, it finds the keys that start a line. */
export function outlineYaml(text: string): Outline {
  try {
    return outlineEvents(text, parseEvents(text, { maxDepth: MAX_DEPTH }));
  } catch {
    const entries = Array.from(
      text.matchAll(/^[\w-]+(?=[ \t]*:)/gm),
      ({ 0: key, index }): [Key, Outline] => [key, { start: index, end: index + key.length, entries: new Map() }],
    );
    return { start: 0, end: text.length, entries: new Map(entries) };
  }
}
