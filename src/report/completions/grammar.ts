// What a shell needs to know of the command line.

/** What can stand in one place. Words are plain ids, which need no quotes. `text` has nothing to offer. */
export type Candidates = "folder" | "file" | "text" | { words: readonly string[]; commas?: boolean };

export interface Option {
  long: string;
  short?: string;
  help: string;
  repeats: boolean;
  /** Absent when the option takes no value. */
  value?: Candidates;
}

export interface Syntax {
  /** One word, or a family's word and one more. */
  name: string;
  summary: string;
  options: readonly Option[];
  operands: readonly Candidates[];
}

export interface Grammar {
  commands: readonly Syntax[];
  /** The command that runs when the line starts with an option. */
  fallback: string;
}

export function spellings({ long, short }: Option): string[] {
  return short ? [`--${long}`, `-${short}`] : [`--${long}`];
}

/** The first words of the two-word commands. */
export function families({ commands }: Grammar): string[] {
  return [...new Set(commands.flatMap(({ name }) => name.split(" ").slice(0, -1)))];
}

/** The command words that can follow a family's word, or start the line. */
export function commandWords(grammar: Grammar, family?: string): [word: string, summary: string][] {
  const prefix = family ? `${family} ` : "";
  const own = grammar.commands.flatMap(({ name, summary }): [string, string][] => {
    const word = name.slice(prefix.length);
    return name.startsWith(prefix) && !word.includes(" ") ? [[word, summary]] : [];
  });
  if (family) return own;
  const members = (name: string): string => commandWords(grammar, name).map(([word]) => word).join(", ");
  return [...own, ...families(grammar).map((name): [string, string] => [name, members(name)])];
}
