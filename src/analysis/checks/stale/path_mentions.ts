// The words of a text that have the form of a path in a project.

import { outside } from "../../../formats/markdown_inline.ts";
import { findRuleIndex } from "../../../formats/rule_index.ts";
import type { Range } from "../../../model/segment.ts";
import { oncePer } from "../shared/once.ts";
import type { Prose } from "../shared/surroundings.ts";
import { inProse, isPlaceholder } from "../shared/written_paths.ts";
import { type Call, callsIn, rangeOfWord, type Snippet, snippetsIn } from "./snippets.ts";
import { drawnEntriesIn } from "./tree_drawings.ts";

export interface PathMention extends Range {
  /** As written, less a line number, an anchor or the part from the first wildcard on. The range covers it. */
  written: string;
  /**
   * `run`: a program that is started, or its script. `folder`: what a glob or `cd` names. `drawn`: an entry of a drawn
   * tree. `loose`: a plain word, a flag's value or a span that may be a route. The last two count only if git had them.
   */
  form: "span" | "at" | "run" | "folder" | "drawn" | "loose";
  /** Where `cd` may have led, or the folder that the text has just named. */
  folders: string[];
}

const PATH = /^(?:\.{1,2}\/)*\.?[\w[(][\w.+@()[\]/-]*$/;
const SUFFIX = /(?:::.*|#.*|:\d+(?:[-:,]\d+)*|:[A-Za-z_][\w.]*(?:\(\))?)$/;
const FILE_EXTENSION =
  /\w\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|dart|cs|php|exs?|c|cc|cpp|hpp|h|sh|ps1|sql|mdx?|mdc|rst|txt|jsonc?|ya?ml|toml|xml|html|s?css|vue|svelte|astro|proto|prisma|graphql|tf|erb|csproj|sln|gradle|nix|lua|ini|cfg)$/;
const MADE_UP_NAME =
  /(?:^|[@/_.-])(?:foo|bar|baz|xyz|abc|xx+|my|your|some|new|example|sample|name|thing|feature|entity|specific|[xynNX])(?:[/_.-]|$)|(?:^|\/)(?:module\.py|test_(?:file|module)\.|path\/)|(?:^|\/)(?:[Mm]y|[Yy]our|Some|New|Example|Foo|Xxx|Feature|Component|Entity)[A-Z.]|Name\b|\bNAME\b|\b[A-Z]+_(?:NAME|PATH|DIR|ROOT)\b|\[[A-Z]|\[\w+[-_ ]\w+\]|\](?!\/|\.[jt]sx?$|\]|$)/;
const AT_PATH = /(?<![^\s*("])@((?:\.{1,2}\/)*\.?\w[\w./-]{0,200}\w)/g;
const INTERPRETER =
  /^(?:node|tsx|ts-node|bun|deno|python3?|pytest|(?:ba|z)?sh|source|ruby|php|pwsh|go|cat|npx|uv|poetry|pnpm)$/;

export function needsHistory({ form }: PathMention): boolean {
  return form === "drawn" || form === "loose";
}

export function hasFileExtension(path: string): boolean {
  return FILE_EXTENSION.test(path);
}

/** Whether a name is of the kind that people make up for an example. */
export function soundsMadeUp(written: string): boolean {
  return MADE_UP_NAME.test(written);
}

function mention(word: string, start: number, form: PathMention["form"], folders: string[] = []): PathMention[] {
  const wildcard = word.indexOf("*");
  const written = wildcard < 0 ? word.replace(SUFFIX, "") : word.slice(0, word.lastIndexOf("/", wildcard) + 1);
  const isPath = PATH.test(written) && !isPlaceholder(written) && !written.includes("//") &&
    (written.includes("/") || hasFileExtension(written) || form === "folder");
  return isPath ? [{ start, end: start + written.length, written, form: wildcard < 0 ? form : "folder", folders }] : [];
}

/** The folder that a command enters, or the file that it runs. Other arguments are as often what it makes. */
function inCall({ snippet, words, folder, earlierFolder, isGuarded }: Call): PathMention[] {
  const [program = "", ...rest] = words;
  const word = program === "cd"
    ? rest[0]
    : INTERPRETER.test(program)
    ? rest.find((one, index) =>
      hasFileExtension(one.replace(SUFFIX, "")) && !/^(?:-o$|--out|>)/.test(rest[index - 1] ?? "")
    )
    : /^(?:\.|bin|scripts?|tools)\//.test(program) && (snippet.block === undefined || program.startsWith("./"))
    ? program
    : undefined;
  if (word === undefined || isGuarded || !snippet.code.includes(word)) return [];
  const folders = [folder, earlierFolder].filter((one) => one !== undefined);
  return mention(word, rangeOfWord(snippet, word).start, program === "cd" ? "folder" : "run", folders);
}

function afterAtSigns(text: string): PathMention[] {
  if (!text.includes("@")) return [];
  const found = [...text.matchAll(AT_PATH)].filter(([, word]) => hasFileExtension(word!));
  return inProse(text, found.flatMap(({ index, 1: word }) => mention(word!, index + 1, "at")));
}

const FILE_FLAG = /(?:(?:compose|docker|kubectl|psql|pip3?)\b[^|;&]{0,80}? -[fr]|--config|--file)[ =]([\w./-]+)/dg;

function inSnippet({ code, start, block }: Snippet): PathMention[] {
  if (code.includes(" -")) {
    return [...code.matchAll(FILE_FLAG)].flatMap(({ 1: word, indices }) =>
      mention(word!, start + indices![1]![0], "loose")
    );
  }
  return block
    ? []
    : code.startsWith("/")
    ? mention(code.slice(1).replace(/^[\w-]+$/, "$&/"), start + 1, "loose")
    : mention(code, start, "span");
}

function inTrees(prose: Prose): PathMention[] {
  return drawnEntriesIn(prose).flatMap(({ name, start, parents }) =>
    name.includes("*")
      ? []
      : mention(name, start, "drawn", [parents, parents.slice(1)].map((names) => names.join("/") || "."))
  );
}

/** A file's path with a folder in it, outside a link. It starts at the slash, which is cheap to look for. */
const PLAIN_PATH = /\/(?<=(?:^|[\s*]|[^\]]\()(\.?\w[\w.-]{0,60})\/)[\w./-]{1,200}\w(?=[\s*),:;.]|$)/g;

function inPlainWords(text: string): PathMention[] {
  const found = [...text.matchAll(PLAIN_PATH)].filter(([rest]) => hasFileExtension(rest));
  return inProse(
    text,
    found.flatMap(({ index, 0: rest, 1: top }) => mention(top + rest, index - top!.length, "loose")),
  );
}

/** How far on a folder may still be the one that is spoken of, as in a list of its files. */
const FOLDER_REACH = 1500;

function withNamedFolders(mentions: readonly PathMention[]): PathMention[] {
  let folder: PathMention | undefined;
  return mentions.map((mention) => {
    const named = folder && mention.start - folder.end < FOLDER_REACH ? [folder.written] : [];
    if (mention.form === "drawn") return mention;
    if (mention.written.endsWith("/") || (mention.form === "loose" && !hasFileExtension(mention.written))) {
      folder = mention;
    }
    return mention.form === "span" ? { ...mention, folders: named } : mention;
  });
}

/** In order. */
export const pathMentionsIn: (prose: Prose) => PathMention[] = oncePer((prose) => {
  const mentions = [
    ...snippetsIn(prose).flatMap(inSnippet),
    ...inTrees(prose),
    ...inPlainWords(prose.text),
    ...callsIn(prose).flatMap(inCall),
    ...afterAtSigns(prose.text),
  ];
  // The globs in front matter and in the index are for `scope_mismatch` to judge.
  const index = findRuleIndex(prose.text), header = { start: 0, end: prose.blocks[0]?.start ?? prose.text.length };
  return withNamedFolders(outside(mentions.sort((a, b) => a.start - b.start), index ? [header, index] : [header]));
});
