import type { Digest } from "../model/tools.ts";

const PROJECT_FOLDER =
  /(?:\$\{?[A-Z]+_PROJECT_DIR(?::-\.)?\}?|\$\{workspaceFolder\}|\$\(git rev-parse --show-toplevel\))\//g;

/** A word with the agents' ways of naming the project folder turned into `./`. */
export function fromProjectFolder(word: string): string {
  return word.includes("$") ? word.replace(PROJECT_FOLDER, "./") : word;
}

/** Equal for values that differ only in how each agent's config spells a variable or the project folder. */
export function digestOf(words: readonly string[]): Digest {
  const text = words.map((word) => fromProjectFolder(word).replace(/^\.\//, ""))
    .join("\0").replace(/\$?\{(?:env:)?(\w+)(?::-[^}]*)?\}/g, "$$$1");
  let high = 0x811c9dc5, low = 0x1b873593;
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ text.charCodeAt(at), 0x5bd1e995) ^ (low >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
