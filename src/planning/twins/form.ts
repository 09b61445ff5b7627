import type { Project } from "../../analysis/project/project.ts";
import { byteLength, lineEndOf, withoutBom } from "../../formats/text.ts";
import { UserError } from "../../model/user_error.ts";
import { dirname } from "../../workspace/paths.ts";
import { pathsShownFrom } from "../../workspace/place.ts";
import { describeProblem, failed, type TextFile } from "../../workspace/workspace.ts";
import type { Plan } from "../write/plan.ts";

/** How twins of one kind are read and written. What they hold in common is a list of lines. */
export interface TwinForm {
  /** Whether such a twin can stand at a path. A record comes with a clone, and may name any file. */
  fits(path: string): boolean;
  /** Nothing for a twin that is gone. Links in the lines lead from the folder of `first`. */
  read(project: Project, path: string, first: string): string[] | undefined;
  /** `edited` are the twins that the lines come from. */
  write(plan: Plan, project: Project, path: string, content: TwinContent): void;
  remove?(plan: Plan, project: Project, path: string, why: string): void;
  /** Why carrying an edit would do harm, if it would. */
  objection?(before: Project, after: Project): string | undefined;
  /** A line as it may be shown, for lines that can hold secrets. */
  shown?(line: string): string;
  /** Whether the others go on when a twin other than the first is deleted, and it is written again. */
  isRestored?: boolean;
}

export interface TwinContent {
  lines: readonly string[];
  first: string;
  edited: readonly string[];
  why: string;
}

export function linesIn(text: string): string[] {
  return withoutBom(text).split(/\r?\n/);
}

/** The text of a twin, which throws a `UserError` if it is there and cannot be edited as text. */
export function twinText({ place }: Project, path: string): string | undefined {
  const file = place.workspace.read(path);
  if (failed(file) && file.problem === "missing") return undefined;
  const problem = failed(file) ? describeProblem(file.problem) : isEditable(file) ? undefined : "is not UTF-8 text";
  if (problem) throw new UserError(`${pathsShownFrom(place)(path)} ${problem}`);
  return (file as TextFile).text;
}

/** Text that was decoded with a loss would be written back with it. */
export function isEditable({ text, isUtf16, size }: TextFile): boolean {
  return !isUtf16 && (!text.includes("\uFFFD") || byteLength(text) === size);
}

/** Writes through a link, and keeps the file's line ends and byte order mark. */
export function writeTwin(plan: Plan, project: Project, path: string, text: string, why: string): void {
  const { workspace } = project.place, held = workspace.read(path);
  const was = failed(held) || held.text === "" ? text : held.text, bom = was.startsWith("\uFEFF") ? "\uFEFF" : "";
  const isSame = !failed(held) && linesIn(held.text).join("\n") === linesIn(text).join("\n");
  if (!isSame) plan.writeFile(workspace.realPath(path), bom + linesIn(text).join(lineEndOf(was)), why);
}

/** Removes a file or folder, and the folders that this leaves empty. */
export function removeWithFolders(plan: Plan, path: string, why: string): void {
  plan.remove(path, why);
  const folder = dirname(path), isEmpty = plan.obstacleTo(folder) === undefined && plan.namesIn(folder).length === 0;
  if (isEmpty && folder !== plan.place.cwd) removeWithFolders(plan, folder, why);
}
