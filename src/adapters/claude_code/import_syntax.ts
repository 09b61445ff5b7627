// An import is `@path` after white space or at the start of a run of Markdown text.
import { isCode, type MarkdownBlock, scanBlocks } from "../../formats/markdown_blocks.ts";
import { codeSpans, htmlComments } from "../../formats/markdown_inline.ts";
import type { Range } from "../../model/segment.ts";
import { extname } from "../../workspace/paths.ts";
import type { ImportToken } from "../shared/imports.ts";
import { bodyStart } from "./markdown.ts";

const TOKEN = /(?<=^|\s)@([\w./~](?:\\ |[^\s\\]){0,1024})/g;
const CLOSING_PUNCTUATION = ".,;:!?)]}";

const TAG = /<\/?[A-Za-z][\w-]*(?:\s[^<>]{0,500})?\/?>/g;
const QUOTE_MARKS = /^[ \t]*>[> \t]*/gm;
/** Each captures an opening mark, the text inside and a closing mark. */
const WRAPPERS = [
  /(!?\[)([^[\]]{0,500})(\]\([^()]{0,500}\))/g,
  /(\*\*|~~)(?=\S)([^]{1,500}?)(?<=\S)(\1)/g,
  /(\*)(?=[^\s*])([^*]{1,500})(?<=\S)(\*)/g,
  /(?<![\w\u00c0-\u1fff\u3040-\ud7ff])(_{1,3})(?=[^\s_])([^]{1,500}?)(?<=[^\s_])(\1)(?![\w\u00c0-\u1fff\u3040-\ud7ff])/g,
];

const IMPORTED_TYPES = new Set(
  ("md txt text rst adoc asciidoc org tex json yaml yml toml xml csv ini cfg conf config properties env html htm css " +
    "scss sass less js jsx mjs cjs ts tsx mts cts py pyi rb go rs java kt kts scala c h cpp cc hpp cs swift sh bash " +
    "zsh fish ps1 bat sql graphql gql proto vue svelte astro php lua r dart ex exs erl hs clj gradle cmake lock log " +
    "diff patch pl").split(" "),
);
const REFUSED_TYPES = new Set(
  "mdc mdx markdown jsonc json5 jsonl tsv prisma tf hcl nix ipynb example template tmpl j2 mk zig sol svg png pdf"
    .split(" "),
);

/** Whether Claude Code imports a file with this extension, or `undefined` for one that was never tried. */
export function importsType(path: string): boolean | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  if (extension === "" || IMPORTED_TYPES.has(extension)) return true;
  return REFUSED_TYPES.has(extension) ? false : undefined;
}

function blank(text: string): string {
  return "\n".repeat(text.length);
}

function blankRanges(text: string, ranges: readonly Range[]): string {
  let result = "";
  for (const { start, end } of ranges) result += text.slice(result.length, start) + "\n".repeat(end - start);
  return result + text.slice(result.length);
}

/** A block's text with all markup turned into line breaks, so that offsets hold and white space bounds each run. */
function textRuns(raw: string, type: MarkdownBlock["type"]): string {
  if (type === "comment" && !raw.includes("-->")) return "";
  let text = blankRanges(raw, codeSpans(raw));
  text = blankRanges(text, htmlComments(text)).replace(TAG, blank).replace(QUOTE_MARKS, blank);
  if (type === "table-row") text = text.replaceAll("|", "\n");
  for (const wrapper of /[[*~_]/.test(text) ? WRAPPERS : []) {
    text = text.replace(wrapper, (_, open: string, inner: string, close: string) => blank(open) + inner + blank(close));
  }
  return text;
}

/** Drops a `#part`, and closing punctuation when what is left has an extension. */
function pathPart(written: string): string {
  const path = written.split("#", 1)[0]!;
  let end = path.length;
  while (end > 0 && CLOSING_PUNCTUATION.includes(path[end - 1]!)) end--;
  return extname(path.slice(0, end)) === "" ? path : path.slice(0, end);
}

export function findImports({ text }: { text: string }): ImportToken[] {
  if (!text.includes("@")) return [];
  return scanBlocks(text, bodyStart(text)).flatMap((block) => {
    const raw = text.slice(block.start, block.end);
    if (isCode(block) || block.type === "html" || !raw.includes("@")) return [];
    return Array.from(textRuns(raw, block.type).matchAll(TOKEN), (match) => {
      const start = block.start + match.index, path = pathPart(match[1]!);
      return { start, end: start + 1 + path.length, spec: path.replaceAll("\\ ", " ") };
    });
  });
}
