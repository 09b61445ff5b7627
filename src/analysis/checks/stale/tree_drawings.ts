// The entries of a folder tree that is drawn in a code block.

import { isCode } from "../../../formats/markdown_blocks.ts";
import type { Prose } from "../shared/surroundings.ts";

export interface DrawnEntry {
  name: string;
  start: number;
  /** The folders above it, the outermost first. That one may be the name of the checkout. */
  parents: string[];
}

const ENTRY = /^([ \t\u00a0\u2502]*[\u251c\u2514]\u2500+ *| *)([^\s\u2502`]\S*)/gm;

export function drawnEntriesIn(prose: Prose): DrawnEntry[] {
  if (!prose.text.includes("\u2514\u2500")) return [];
  return prose.blocks.filter((block) => isCode(block) && !prose.isInTemplate(block.start)).flatMap((block) => {
    const code = prose.text.slice(block.start, block.end);
    let open: { name: string; column: number }[] = [];
    return Array.from(code.includes("\u2514\u2500") ? code.matchAll(ENTRY) : []).flatMap(
      ({ index, 1: lines, 2: name }) => {
        const isBranch = lines!.includes("\u2500"), column = lines!.length;
        // A comment that runs on to a line of its own is no new root.
        if (!isBranch && !/^[\w./-]+$/.test(name!)) return [];
        open = isBranch ? open.filter((one) => one.column < column) : [];
        const parents = open.map((one) => one.name.replace(/^\//, ""));
        open.push({ name: name!, column: isBranch ? column : 0 });
        return isBranch ? [{ name: name!, start: block.start + index + column, parents }] : [];
      },
    );
  });
}
