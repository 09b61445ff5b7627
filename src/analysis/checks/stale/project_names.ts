// Finds files and folders by name anywhere in the project.

import { groupBy } from "../../../model/group_by.ts";
import { child, stem } from "../../../workspace/paths.ts";
import type { Context } from "../check.ts";

/** A name less its last extension, since imports leave that out and `x.js` stands for `x.ts`. */
export function looseName(path: string): string {
  return stem(path).toLowerCase();
}

/** The absolute paths that have one of the loose names, from one pass over the project. */
export function pathsNamed({ walk, place }: Context, names: ReadonlySet<string>): Map<string, string[]> {
  const found: string[] = [];
  // Most names can be turned away by their first letter.
  const initials = new Set([...names].flatMap((name) => [name[0], name[0]?.toUpperCase()]));
  for (const { prefix, entries } of names.size > 0 ? walk.folders : []) {
    for (const { name } of entries) {
      if (initials.has(name[0]) && names.has(looseName(name))) found.push(child(place.projectRoot, prefix + name));
    }
  }
  return groupBy(found, looseName);
}

const NOT_THE_PROJECT = /\/(?:\w*fixtures?_*|testdata|vendor|third[-_]party)\//;

/** The files with one of the names, which may be such as `*.csproj`, less test data and other people's code. The outermost come first. */
export function filesNamed({ walk, place }: Context, names: readonly string[]): string[] {
  const exact = new Set(names), endings = names.filter((name) => name.startsWith("*")).map((name) => name.slice(1));
  const isWanted = (name: string): boolean => exact.has(name) || endings.some((ending) => name.endsWith(ending));
  return walk.folders.flatMap(({ prefix, entries }) =>
    entries.filter(({ name, type }) => isWanted(name) && type !== "folder").map(({ name }) => prefix + name)
  ).filter((path) => !NOT_THE_PROJECT.test(`/${path}`)).sort((a, b) => a.split("/").length - b.split("/").length)
    .map((path) => child(place.projectRoot, path));
}

/** A file in a dot folder belongs to a tool, and one in a template to the projects that are made from it. */
export function isInToolOrSample({ place }: Context, file: string): boolean {
  return /(?:^|\/)(?:\.[^/]*|templates?|examples?|samples?)\//.test(file.slice(place.projectRoot.length));
}
