// Inside rulescope every path is normalised and has forward slashes: `/a/b`, `C:/a/b`, `//host/share/a`.
// These few functions stand in for `node:path`, whose import alone costs 40% of an empty program's start-up.

const ROOT = /^(?:[A-Za-z]:\/|\/\/[^/]+\/[^/]+(?:\/|$)|\/)/;
const NEEDS_NORMALISING = /(?:^|\/)\.{1,2}(?:\/|$)|\/\/|\/$/;

export function rootOf(path: string): string {
  return ROOT.exec(path)?.[0] ?? "";
}

export function isAbsolute(path: string): boolean {
  return ROOT.test(path);
}

export function normalize(path: string): string {
  if (!NEEDS_NORMALISING.test(path)) return path;
  const root = rootOf(path);
  const parts: string[] = [];
  for (const part of path.slice(root.length).split("/")) {
    if (part === "" || part === ".") continue;
    if (part !== "..") parts.push(part);
    else if (parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (!root) parts.push(part);
  }
  if (parts.length === 0) return root.startsWith("//") ? root.replace(/\/$/, "") : root || ".";
  return root + parts.join("/");
}

/** Appends one name to a normalised folder, without the cost of `join`. */
export function child(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

export function join(folder: string, ...parts: string[]): string {
  let path = folder;
  for (const part of parts) path = child(path, part[0] === "/" ? part.replace(/^\/+/, "") : part);
  return normalize(path);
}

/** `path` itself when it is absolute, else `path` under `base`. */
export function resolve(base: string, path: string): string {
  if (!isAbsolute(path)) return join(base, path);
  // On Windows, a path from the root with no drive is on the drive of its base.
  return normalize(base[1] === ":" && rootOf(path) === "/" ? base.slice(0, 2) + path : path);
}

/** The folder that holds `path`. A root is its own folder. */
export function dirname(path: string): string {
  const slash = path.lastIndexOf("/");
  if (slash > 2 && path[1] !== "/") return path.slice(0, slash);
  if (slash === 0) return "/";
  const root = rootOf(path);
  if (slash >= root.length) return path.slice(0, slash);
  return root ? normalize(root) : ".";
}

export function basename(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The last extension with its dot. A name such as `.cursorrules` has none. */
export function extname(path: string): string {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(dot) : "";
}

export function stem(path: string): string {
  const name = basename(path);
  return name.slice(0, name.length - extname(name).length);
}

/** Whether `path` is `folder` or lies below it, judged by the text alone. */
export function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) &&
    (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"));
}

/** The way from one folder to a path: empty when they are equal, and `to` itself across drives. */
export function relative(from: string, to: string): string {
  if (isWithin(from, to)) return to.slice(child(from, "").length);
  const fromParts = from.split("/").filter(Boolean), toParts = to.split("/").filter(Boolean);
  if (normalize(rootOf(from)) !== normalize(rootOf(to))) return to;
  let shared = 0;
  while (shared < fromParts.length && fromParts[shared] === toParts[shared]) shared++;
  return [...fromParts.slice(shared).map(() => ".."), ...toParts.slice(shared)].join("/");
}

/** `folder` and each folder above it, nearest first, ending with `top` when that is among them. */
export function ancestry(folder: string, top?: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== top;) {
    const above = dirname(at);
    if (above === at) break;
    folders.push(at = above);
  }
  return folders;
}

/** Brings a path from the command line, the environment or a config file into the internal form. */
export function fromNative(path: string, windows: boolean): string {
  if (!windows) return path.replace(/^\/{2,}/, "/");
  return path.replaceAll("\\", "/").replace(/^\/\/\?\/UNC\//, "//").replace(/^\/\/\?\//, "")
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** A path as an agent on that system writes it, for example as a key in its state file. */
export function toNative(path: string, windows: boolean): string {
  return windows ? path.replaceAll("/", "\\") : path;
}
