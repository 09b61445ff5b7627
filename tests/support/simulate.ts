// The same trees as in tree.ts, held in memory on a simulated operating system.
import { Overlay } from "../../src/workspace/overlay.ts";
import { describeTree, expand } from "./tree.ts";

/** The root is `C:/sim` on Windows and `/sim` elsewhere. A path that starts with `/` or a drive is taken as it is. */
export function simulate(os, spec) {
  const root = os === "windows" ? "C:/sim" : "/sim";
  const at = (path) => /^(\/|[A-Z]:)/.test(path) ? path : `${root}/${path}`;
  const nothing = {
    os,
    caseSensitive: os === "linux",
    list: () => [],
    typeOf: () => undefined,
    isProgram: () => false,
    modeOf: () => undefined,
  };
  const bytes = (content) => typeof content === "string" ? new TextEncoder().encode(expand(content, root)) : content;
  const folders = ["home", spec.cwd ?? "repo", ...(spec.git ?? ["repo"]).map((folder) => `${folder}/.git`)];
  const fs = new Overlay(nothing, [
    ...folders.map((folder) => [at(folder), { type: "folder" }]),
    ...Object.entries(spec.files ?? {}).map(([path, content]) => [at(path), { type: "file", bytes: bytes(content) }]),
    ...Object.entries(spec.links ?? {}).map(([path, to]) => [at(path), { type: "link", target: expand(to, root) }]),
  ]);
  return describeTree(spec, root, fs);
}
