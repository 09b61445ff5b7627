// What two passages may differ in and still be one rule.

import { dirname, join, relative } from "../../workspace/paths.ts";
import { SELF, withoutOwnNames } from "./normalise.ts";
import type { Passage } from "./passages.ts";

const CODE_OR_PATH =
  /`[^`]*`|(\]\()([^()\s#]{1,500})|(?<![^\s(])(@)(\.{1,2}\/[\w./-]*\w|[\w-][\w./-]{0,500}\.[a-z]{1,5}\b)/g;
/** Any other path in a code span may be an example of an import in code. */
const DOCUMENT_ABOVE = new RegExp(`^\`\\.\\./[\\w./-]{0,300}(?:\\.mdc?|${SELF})\`$`);
/** A link to a Cursor-style rule is written from the root or from its own folder alike. */
const RULE_LINK = /\]\([^()\s]*\/(?=[^/()\s]+\.mdc\b)/g;
const COMMAND = /(?<![^\s`("'*])[$/](?:(?:project|user|prompts|skill):)?([a-z][\w-]*(?:[:.][a-z][\w-]*)*)(?![\w/])/g;

/** The file that a passage stands in, and the project root. */
export interface PassageHome {
  path: string;
  root: string;
}

function mayNameFile(key: string): boolean {
  return key.includes("](") || key.includes("@") || key.includes("`../");
}

/** A passage's key with its links and imports spelt from the root, so that moving it to another folder changes nothing. */
export function movableKey({ key, isCode }: Passage, { path, root }: PassageHome): string {
  if (isCode || !mayNameFile(key)) return key;
  return key.replace(CODE_OR_PATH, (all, link?: string, target?: string, at?: string, imported?: string) => {
    if (DOCUMENT_ABOVE.test(all)) return `\`${relative(root, join(dirname(path), all.slice(1, -1)))}\``;
    const written = target ?? imported;
    if (written === undefined || /^(?!mdc:)(?:[a-z][a-z0-9+.-]*:|\/\/|~)/i.test(written)) return all;
    const file = join(/^(?:mdc:|\/)/.test(written) ? root : dirname(path), written.replace(/^mdc:/, ""));
    return `${link ?? at}${relative(root, file)}`;
  });
}

/** A passage is compared for many agents and from many folders, nearly always as part of one file. */
const known = new WeakMap<Passage, { key: string; onlyAt?: PassageHome }>();

/** Equal for passages that are one rule once agents' names, folders and command spellings are set aside. */
export function ruleKey(passage: Passage, home: PassageHome): string {
  const last = known.get(passage);
  if (last && (!last.onlyAt || (last.onlyAt.path === home.path && last.onlyAt.root === home.root))) return last.key;
  // A twin keeps a mention in a code span, so that it is no import there.
  const plain = passage.key.includes("`@") ? passage.key.replace(/`(@[^`\s]+)`/g, "$1") : passage.key;
  const namesFile = mayNameFile(plain);
  const unnamed = withoutOwnNames(
    namesFile ? movableKey({ ...passage, key: plain }, home).replace(RULE_LINK, "](") : plain,
  );
  const key = unnamed.includes("/") || unnamed.includes("$")
    ? unnamed.replace(COMMAND, (_, name: string) => `/${name.replace(/[:.]/g, "-")}`)
    : unnamed;
  known.set(passage, { key, onlyAt: namesFile ? home : undefined });
  return key;
}
