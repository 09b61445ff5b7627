import { outside } from "../../formats/markdown_inline.ts";
import { lineStartAt } from "../../formats/text.ts";
import { positionAt, type Range, type Source } from "../../model/segment.ts";
import type { Document } from "../compare/document.ts";
import type { Check, Context, Observation } from "./check.ts";
import { isBorrowed } from "./shared/guessed_agents.ts";
import { byChange, inThisFile } from "./shared/many.ts";
import { type Vantage, vantagesOf } from "./shared/vantage.ts";
import { hasDocumentExtension, inProse, isIndexEntry, readingsOf } from "./shared/written_paths.ts";

/** An `@path` that names a real file. */
interface Mention extends Range {
  written: string;
  target: string;
}

const AT_PATH = /(?<![^\s*("])@([\w.~][\w./~-]{0,500})/g;
/** In these files, and for these files, `@name` is the editor's way to mention a file that the model may open. */
const USES_MENTIONS = /\.mdc$|\/\.cursorrules$/;

function mentionsIn(context: Context, source: Source): Mention[] {
  const { workspace } = context.place;
  const mentions = [...source.text.matchAll(AT_PATH)].flatMap((match): Mention[] => {
    const written = match[1]!.replace(/\.+$/, "");
    if (!/[./]/.test(written)) return [];
    const target = readingsOf(context, source, written).find((path) => workspace.isFile(path));
    return target ? [{ start: match.index, end: match.index + 1 + written.length, written, target }] : [];
  });
  return inProse(source.text, mentions);
}

/** The mentions that the agent is sent, and does not try to import. */
function plainText({ item, source, passages, pointers }: Document, mentions: readonly Mention[]): Mention[] {
  const tried = new Set(item.imports.filter(({ from }) => from === source).map(({ start }) => start));
  const unsent = new Set(outside(mentions, [...passages, ...pointers].sort((a, b) => a.start - b.start)));
  return mentions.filter((mention) => !tried.has(mention.start) && !unsent.has(mention));
}

/** Words beside it, or that lead in to it, tell the model what the file is for, which makes it a pointer that works. */
function isSaidInWords(text: string, { start }: Mention): boolean {
  const at = lineStartAt(text, start), line = text.slice(at, start + 300).split("\n", 1)[0]!;
  return /\p{L}{2}/u.test(line.replace(AT_PATH, "")) || /\p{L}:\s*$/u.test(text.slice(Math.max(0, at - 10), at));
}

function isMinor(context: Context, { agent, side, start }: Vantage, source: Source, mention: Mention): boolean {
  if (USES_MENTIONS.test(source.path) || USES_MENTIONS.test(source.realPath)) return true;
  if (USES_MENTIONS.test(mention.target) || isIndexEntry(source.text, mention.start)) return true;
  if (isBorrowed(context, agent, source.path)) return true;
  if (side.isObscured("instructions") || isSaidInWords(source.text, mention)) return true;
  // An agent that does try it finds nothing there, which `broken_import` reports.
  const imports = start.surfaces.flatMap(({ items }) => items).flatMap(({ imports }) => imports);
  if (imports.some(({ spec, outcome }) => spec === mention.written && outcome === "missing")) return true;
  const realPath = context.place.workspace.realPath(mention.target);
  if (side.isToldToRead(realPath, context.place.projectRoot)) return true;
  // Source code that no agent imports is only being pointed at.
  return !hasDocumentExtension(mention.target) && !start.comparison.sides.some((other) => other.documentAt(realPath));
}

function run(context: Context): Observation[] {
  const known = new Map<Source, Mention[]>();
  const observations = vantagesOf(context).flatMap((vantage) =>
    vantage.side.rules.filter(({ source, item }) => source.text.includes("@") && vantage.owns(item)).flatMap(
      (document) => {
        const { source, item } = document;
        if (!known.has(source)) known.set(source, mentionsIn(context, source));
        const mentions = known.get(source)!;
        if (mentions.length === 0) return [];
        return plainText(document, mentions).filter(({ target }) => !vantage.gets(target, item)).map((
          mention,
        ): Observation => ({
          agents: [vantage.agent],
          path: source.path,
          ...positionAt(source, mention),
          subject: mention.written,
          severity: isMinor(context, vantage, source, mention) ? "fyi" : undefined,
          message: `@${mention.written} is sent as plain text, so ${context.show(mention.target)} is not loaded.`,
          help:
            "Put the text in a file that the agent loads. If it is for reading on demand, drop the @ and say when to read it.",
          restsOn: [item],
          target: mention.target,
        }));
      },
    )
  );
  // Whoever wrote one import expects all of them to load.
  return byChange(
    observations,
    ({ path, agents }) => [path, ...agents],
    (count, alike) => `${count} imports${inThisFile(alike)} are sent as plain text, so their files are not loaded.`,
  );
}

export const unexpandedImport: Check = {
  id: "unexpanded_import",
  severity: "warning",
  summary: "`@file` names a real file, but an agent takes it as plain text and gets that file by no other route.",
  explanation: "Only some agents expand imports. The others see the path, and may or may not open it. It is FYI for " +
    "Cursor's mentions, in another agent's own file, for a path with words beside it that point to the file, for entries of a generated index, for a file that the index of `unify` names, and for source files that no agent imports.",
  remedy: "Move the text into the file that holds the import, or give it to the agent as a rule of its own.",
  before: {
    "AGENTS.md": "Run the tests.\n\n@docs/style.md\n",
    "CLAUDE.md": "@AGENTS.md\n",
    "docs/style.md": "Indent with tabs.\n",
  },
  after: { "AGENTS.md": "Run the tests.\n\nIndent with tabs.\n", "CLAUDE.md": "@AGENTS.md\n" },
  isAboutText: true,
  judgesPlace: true,
  run,
};
