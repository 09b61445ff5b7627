// Copies that differ because someone wrote them so, and not because an edit reached only one of them.

import { withoutBom } from "../../../formats/text.ts";
import { textsAt } from "../../../workspace/git/earlier_texts.ts";
import { editsOf, hasLongHistory } from "../../../workspace/git/history.ts";
import { failed } from "../../../workspace/workspace.ts";
import type { Context, Observation } from "../check.ts";

function plain(text: string): string {
  return withoutBom(text).replaceAll("\r\n", "\n");
}

/** How many commits back each file was written, the newest first. A file that differs from `HEAD` is left out. */
function committedEdits({ place }: Context, paths: readonly string[]): Map<string, number[]> {
  const edits = editsOf(place, paths), texts = textsAt(place, paths.map((path) => ({ revision: "HEAD", path })));
  for (const [index, path] of paths.entries()) {
    const file = place.workspace.read(path);
    if (failed(file) || plain(texts[index] ?? "") !== plain(file.text)) edits.delete(path);
  }
  return edits;
}

/**
 * Makes FYI of a difference between two files if, since the younger was added, no commit has changed one of them alone.
 * Whoever wrote each difference then had both in front of them.
 */
export function withPortsPlayedDown(context: Context, observations: readonly Observation[]): Observation[] {
  const { place } = context, loud = observations.filter(({ severity }) => severity !== "fyi");
  if (loud.length === 0 || !hasLongHistory(place)) return [...observations];
  const filesOf = ({ drift }: Observation): string[] =>
    [drift!.a, drift!.b].map((path) => place.workspace.realPath(path));
  const edits = committedEdits(context, [...new Set(loud.flatMap(filesOf))]);
  const isPort = (one: Observation): boolean => {
    const [a, b] = filesOf(one).map((path) => edits.get(path));
    if (!a || !b) return false;
    const since = (ages: number[]): string => ages.filter((age) => age < Math.min(a.at(-1)!, b.at(-1)!)).join();
    return since(a) === since(b);
  };
  return observations.map((one) => one.severity !== "fyi" && isPort(one) ? { ...one, severity: "fyi" } : one);
}
