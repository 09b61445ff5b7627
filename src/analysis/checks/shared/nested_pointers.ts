// Rules that send an agent to the entry files of subfolders, which it then opens though it does not load them.

import { areInToolBlocks } from "../../../formats/tool_blocks.ts";
import { basename, child, relative } from "../../../workspace/paths.ts";
import { failed } from "../../../workspace/workspace.ts";
import type { Context } from "../check.ts";

const REACH = 100;
const OF_SUBFOLDERS =
  /\b(?:(?:its|their) own|nested|local|nearest|closest|sub-?(?:director|folder|project|package)\w*|(?:each|every|per)[ -](?:director|folder|package|app|module|service)\w*|(?:directory|folder|package)-(?:level|specific))\b/i;
const STANDS_FOR_ANY = /[*<{[]|^N{2,}/;

function fits(written: string, path: string): boolean {
  const [ours, theirs] = [written.replace(/^[@./]+/, "").split("/"), path.split("/")];
  return ours.length > 1 &&
    ours.reverse().every((part, at) => part === theirs.at(-1 - at) || STANDS_FOR_ANY.test(part));
}

/** Whether a tool's block gives the path of a nested file, which is then that tool's manual and is opened on demand. */
function isToolsManual({ comparison }: Context, fromRoot: string): boolean {
  return comparison.sides.some(({ rules }) =>
    rules.some(({ item, source: { text } }) =>
      item.kind === "instructions" && text.includes(fromRoot) &&
      areInToolBlocks(text, [{ start: text.indexOf(fromRoot) }])
    )
  );
}

function pointsTo(text: string, fromRoot: string): boolean {
  const name = basename(fromRoot), pieces = text.split(name);
  return pieces.slice(0, -1).some((piece, index) => {
    const before = piece.slice(-REACH).split("\n").at(-1)!, after = pieces[index + 1]!.slice(0, REACH).split("\n")[0]!;
    return fits(before.split(/[\s`("']/).at(-1) + name, fromRoot) || OF_SUBFOLDERS.test(`${before} ${after}`);
  });
}

/**
 * Whether a rule that the agent gets from the start gives the path of a nested file, or speaks of all such files. It may
 * also name the root's file of that name, which does.
 */
export function isPointedTo(context: Context, agent: string, path: string): boolean {
  const { comparison, place: { workspace, projectRoot } } = context;
  const name = basename(path), fromRoot = relative(projectRoot, path);
  if (fromRoot === name) return false;
  const texts = (comparison.sides.find(({ surface }) => surface.agent === agent)?.rules ?? [])
    .filter(({ item }) => item.load === "always-on").map(({ source }) => source.text);
  const atRoot = texts.some((text) => text.includes(name)) ? workspace.read(child(projectRoot, name)) : undefined;
  if (atRoot && !failed(atRoot)) texts.push(atRoot.text);
  return isToolsManual(context, fromRoot) || texts.some((text) => pointsTo(text, fromRoot));
}
