// The words by which files name an agent, gathered from all of them.

import { AGENTS } from "./registry.ts";

function anyOf(words: readonly string[]): string {
  return [...new Set(words)].sort((a, b) => b.length - a.length).map((word) => word.replace(/[.()/]/g, "\\$&")).join(
    "|",
  );
}

const markers = AGENTS.flatMap((
  { markers, traits },
) => [...markers, ...traits?.entryFiles?.map(({ name }) => name) ?? []]);

/** `CLAUDE` for `CLAUDE.md` and `CLAUDE.local.md`, and so on, as a pattern. */
export const ENTRY_STEMS: string = anyOf(
  markers.flatMap((marker) => /(?:^|\/)([A-Z]+|[a-z]+-instructions)(?:\.\w+)?\.md$/.exec(marker)?.[1] ?? []),
);

/** The agents' names, as a pattern. A very short one counts only as a whole word, since "root" starts with "Roo". */
export const SELF_NAMES: string = anyOf(
  AGENTS.flatMap(({ selfNames = [] }) => selfNames.map((name) => name.length < 4 ? `\\b${name}\\b` : name)),
);

/** The folders that each belong to one agent, without their dot, as a pattern. */
export const OWN_FOLDERS: string = anyOf(
  markers.flatMap((marker) => /^\.(?!github|vscode)([a-z]+)(?:\/|$)/.exec(marker)?.[1] ?? []),
);

/** The editors in which agents run, as a pattern. */
export const EDITOR_NAMES: string = anyOf(AGENTS.flatMap(({ editorNames = [] }) => editorNames));
