import { ENTRY_STEMS } from "../../agents/names.ts";
import { codeSpans, inlineLinks } from "../../formats/markdown_inline.ts";
import type { Difference } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import { lineAt, type Source } from "../../model/segment.ts";
import { basename, dirname, join } from "../../workspace/paths.ts";
import { oncePer } from "../checks/shared/once.ts";
import { placeOf, type View } from "./describe.ts";
import type { Document } from "./document.ts";
import type { Side } from "./side.ts";

/** A Markdown link, or a code span that names a rule file. */
export interface Reference {
  /** The path as written, less any fragment. */
  written: string;
  offset: number;
  end: number;
  form: "link" | "name";
  /** Set for an `mdc:` link, whose leading slash is the project root and not a web site's. */
  isFromRoot?: boolean;
}

const RULE_FILE = /^[\w.~/@-]+\.(?:md|mdc)$/;
const ENTRY_FILE = new RegExp(`^(?:${ENTRY_STEMS})(?:\\.\\w+)?\\.md$`, "i");

export function isEntryFileName(path: string): boolean {
  return ENTRY_FILE.test(basename(path));
}

function linkPath(target: string): string | undefined {
  if (/^(?:[a-z][a-z0-9+.-]*:|\/\/|#)/i.test(target.replace(/^mdc:/, ""))) return undefined;
  const path = target.replace(/^mdc:\/?/, "/").replace(/[#?].*$|:\d+(?:[-:]\d+)?$/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

const mayRefer = oncePer(({ text }: Source): boolean => text.includes("](") || /\.mdc?`/.test(text));

/** The references in the text that an agent gets from a document. */
export function referencesIn(document: Document): Reference[] {
  if (!mayRefer(document.source)) return [];
  const { text } = document.source;
  return document.passages.filter(({ isCode }) => !isCode).flatMap((passage) => {
    const links = inlineLinks(text, passage).flatMap(({ target, start, end }): Reference[] => {
      const written = linkPath(target);
      return written ? [{ written, offset: start, end, form: "link", isFromRoot: target.startsWith("mdc:") }] : [];
    });
    const names = codeSpans(text, passage).flatMap(({ start, end }): Reference[] => {
      const written = text.slice(start, end).replaceAll("`", "").trim();
      const isLinkText = text.startsWith("](", end);
      return RULE_FILE.test(written) && !isLinkText ? [{ written, offset: start, end, form: "name" }] : [];
    });
    return [...links, ...names];
  });
}

/** Whether a reference in one document means the file of another. */
export function refersTo({ written, form }: Reference, from: Document, target: Document, root: string): boolean {
  const paths = [target.source.path, target.source.realPath];
  const bases = [dirname(from.source.path), dirname(from.source.realPath), root];
  if (bases.some((base) => paths.includes(join(base, written)))) return true;
  // A bare name is enough for a rule, but every skill's file has the same one.
  if (target.item.kind === "skill" && !written.includes("/")) return false;
  const tail = `/${written.replace(/^[.~]?\//, "")}`;
  return (form === "name" || !written.includes("/")) && paths.some((path) => path.endsWith(tail));
}

const textsOf = ({ rules, skillTexts }: Side): Document[] => [...rules, ...skillTexts];
const referringTexts = oncePer((side: Side) => textsOf(side).filter(({ source }) => mayRefer(source)));
const textsByName = oncePer((side: Side) => groupBy(textsOf(side), ({ source }) => basename(source.path)));

/** References in what the other agent gets, to files that only this one gets. */
export function brokenReferences(view: View, unshared: readonly Document[]): Difference[] {
  const { other, root } = view;
  const targets = groupBy(
    unshared.filter(({ source }) => !isEntryFileName(source.path)),
    ({ source }) => basename(source.path),
  );
  if (targets.size === 0) return [];
  return referringTexts(other).flatMap((document) => {
    const reported = new Set<Document>();
    return referencesIn(document).flatMap((reference): Difference[] => {
      const meant = (candidates: Map<string, Document[]>): Document | undefined =>
        candidates.get(basename(reference.written))?.find((file) => refersTo(reference, document, file, root));
      const target = meant(targets);
      if (!target || reported.has(target) || meant(textsByName(other))) return [];
      reported.add(target);
      return [{
        type: "broken_reference",
        ...placeOf(document),
        line: lineAt(document.source, reference.offset),
        reference: {
          written: reference.written,
          target: target.source.path,
          missingIn: view.label === "a" ? "b" : "a",
        },
        certain: document.item.status !== "unknown" && target.item.status !== "unknown" &&
          !other.isObscured(target.item.kind),
      }];
    });
  });
}
