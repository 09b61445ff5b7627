import { basename, dirname, extname, fromNative, resolve } from "../../workspace/paths.ts";
import { failed, type Workspace } from "../../workspace/workspace.ts";

const MAX_STUB_BYTES = 512;

/**
 * Where git cannot make links, it checks one out as a file that holds only the target. Returns that target, if the
 * file is such a stub and the target exists.
 */
export function flattenedTarget(workspace: Workspace, path: string): string | undefined {
  const file = workspace.isLink(path) ? undefined : workspace.read(path);
  if (!file || failed(file) || file.size > MAX_STUB_BYTES) return undefined;
  const written = file.text.replace(/\r?\n$/, "");
  if (!/^[\w.~-][^\n@`*<>|"]*$/.test(written) || !/[./]/.test(written)) return undefined;
  const target = resolve(dirname(workspace.realPath(path)), fromNative(written, workspace.os === "windows"));
  if (basename(target) === "" || workspace.realPath(target) === file.realPath) return undefined;
  const isAlike = workspace.isFile(target) || (workspace.isFolder(target) && extname(path) === "");
  return isAlike ? written : undefined;
}

export function isFlattenedLink(workspace: Workspace, path: string): boolean {
  return flattenedTarget(workspace, path) !== undefined;
}
