// Files in Cursor's format, whose header is read line by line.
import { parseCursorFrontMatter } from "../../formats/cursor_front_matter.ts";
import { type Fields, stringAt } from "../../formats/values.ts";
import type { Item } from "../../model/item.ts";
import type { Basis, RuleSpec } from "../../model/specs.ts";
import type { Written } from "./codecs/codec.ts";
import { text } from "./codecs/fields.ts";
import { PLAIN_GLOBS } from "./codecs/glob_styles.ts";
import { type RuleCodec, ruleCodec } from "./codecs/rules.ts";
import { catalogued, filesIn, type FolderFormat, type Judgement, onRequest, type Opened } from "./folders.ts";
import type { Scan } from "./scan.ts";
import { judgeRule } from "./scopes.ts";
import type { FolderOrigin } from "./search.ts";

/** `itemsIn` with Cursor's reader in place of YAML. */
export function cursorItemsIn(
  scan: Scan,
  folder: string,
  format: Omit<FolderFormat, "dialect">,
  place: FolderOrigin,
): Item[] {
  const { files, missed } = filesIn(scan, folder, format, place);
  return missed.concat(files.flatMap(({ origin, relativePath }) => {
    const file = scan.open(origin);
    if (Array.isArray(file)) return file;
    const header = parseCursorFrontMatter(file.text, { endsAtLine: format.kind === "subagent" });
    const { fields } = header;
    const body = { source: file, start: header.bodyStart, end: file.text.length, via: [] };
    const judgement = format.judge({ file, relativePath, name: origin.name, body, ...header }, scan);
    const description = stringAt(fields, "description") || undefined;
    return scan.item({ fields, description, text: [body], ...origin, ...judgement });
  }));
}

/** Whether the patterns were written as an inline list, whose brackets or quotes the reader leaves in them. */
function holdListMarks(globs: readonly string[]): boolean {
  const written = globs.join(",");
  return written !== "[]" && /["']|^\[.*\]$/.test(written);
}

/** The globs start from `base`. */
export function cursorJudgement(scan: Scan, opened: Opened, base: string, maxDescription?: number): Judgement {
  const judgement = judgeRule(scan, CURSOR_RULE, opened, base), { catalogue, globs, reason } = judgement;
  if (catalogue) return catalogued(opened.name, catalogue.description?.slice(0, maxDescription));
  if (globs && holdListMarks(globs)) {
    const detail = "an inline list keeps its brackets and quotes in the globs, which may then match nothing";
    return { ...judgement, load: "path-scoped", reason: { code: "undocumented", detail }, evidence: "assumed" };
  }
  const isQuotedFlag = reason.code === "on-request" && stringAt(opened.fields, "alwaysApply")?.toLowerCase() === "true";
  return isQuotedFlag ? onRequest("alwaysApply counts only as a bare, lower-case true") : judgement;
}

/** Limits the always-on rules of a folder below the start directory to that folder. */
export function confineRules(items: readonly Item[], folder: string): void {
  for (const item of items.filter(({ load }) => load === "always-on")) {
    item.load = "path-scoped";
    item.base = folder;
    if (item.status === "enabled") item.reason = { code: "subfolder" };
  }
}

const byHeader = ruleCodec({
  modes: {
    "always-on": { alwaysApply: true },
    "path-scoped": { alwaysApply: false },
    "skill-gated": { alwaysApply: false },
    "manual": { alwaysApply: false },
  },
  globKeys: ["globs"],
  globStyle: PLAIN_GLOBS,
  joinsGlobs: true,
  fields: { description: text("description") },
  loadOf(entry: Fields, patterns: readonly string[]): Basis {
    if (entry.alwaysApply === true) return "always-on";
    if (patterns.length > 0) return "path-scoped";
    return stringAt(entry, "description")?.trim() ? "skill-gated" : "manual";
  },
});

export const CURSOR_RULE: RuleCodec = {
  ...byHeader,
  write(spec: RuleSpec): Written<RuleSpec> {
    if (spec.load !== "manual" || spec.description === undefined) return byHeader.write(spec);
    // A description would offer the rule to the model.
    const { entry, lost } = byHeader.write({ ...spec, description: undefined });
    return { entry, lost: [...lost, "description"] };
  },
};
