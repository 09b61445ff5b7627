export interface ShellCommand {
  /** Without their quotes. */
  words: string[];
  /** The operator that follows it, if any. */
  operator?: string;
}

const MAX_LENGTH = 20_000;
const OPERATOR = /^(?:&&|\|\||[;|&])/;

const URL_SO_FAR = /:\/\/|[\w/]\?\w/;
const CLOSERS: Readonly<Record<string, string>> = { "'": "'", '"': '"', "`": "`", "(": ")", "{": "}" };

/** Whether a quote or bracket opens at `at`, given the closer of the one that it stands in. */
function opensAt(line: string, at: number, within?: string): boolean {
  const character = line[at]!, followsDollar = line[at - 1] === "$";
  if (within === "'" || within === "`") return false;
  if (character === "{" || (character === "(" && within === '"')) return followsDollar;
  return within === '"' ? character === "`" : character in CLOSERS;
}

/** The offset just past the quote, backtick or bracket that closes the one at `open`. They nest: `"$(echo ")")"`. */
function closeOf(line: string, open: number): number {
  const opened = [open];
  for (let at = open + 1; at < line.length; at++) {
    const innermost = opened.at(-1)!, closer = CLOSERS[line[innermost]!];
    // A backslash escapes in `$'...'`, but not in plain single quotes.
    if (line[at] === "\\" && (closer !== "'" || line[innermost - 1] === "$")) at++;
    else if (line[at] === closer) opened.pop();
    else if (opensAt(line, at, closer)) opened.push(at);
    if (opened.length === 0) return at + 1;
  }
  return line.length;
}

/**
 * Splits the first line of a shell command into simple commands, far enough to tell programs from arguments.
 * `isWhole` is false when more follows: another line, a here-document or a comment.
 */
export function splitCommand(text: string): { commands: ShellCommand[]; isWhole: boolean } {
  const line = text.trim().slice(0, MAX_LENGTH);
  const commands: ShellCommand[] = [{ words: [] }];
  let word: string | undefined, at = 0;
  const endWord = (): void => {
    if (word !== undefined) commands.at(-1)!.words.push(word);
    word = undefined;
  };
  while (
    at < line.length && line[at] !== "\n" && !line.startsWith("<<", at) && !(line[at] === "#" && word === undefined)
  ) {
    const character = line[at]!;
    const isRedirection = character === "&" && (line[at - 1] === ">" || line[at + 1] === ">");
    // An unquoted URL holds `&` and `;`, and what follows them is its query, not a program.
    const found = isRedirection ? undefined : OPERATOR.exec(line.slice(at, at + 2))?.[0];
    const operator = found && URL_SO_FAR.test(word ?? "") ? undefined : found;
    let end = at + 1;
    if (operator) {
      endWord();
      commands.at(-1)!.operator = operator;
      commands.push({ words: [] });
      end = at + operator.length;
    } else if (/\s/.test(character)) endWord();
    else {
      if (opensAt(line, at)) end = closeOf(line, at);
      else if (character === "\\") end++;
      word = (word ?? "") + ("'\"".includes(character) ? line.slice(at + 1, end - 1) : line.slice(at, end));
    }
    at = end;
  }
  endWord();
  return { commands: commands.filter(({ words }) => words.length > 0), isWhole: at >= text.trim().length };
}
