import ignore from "ignore";

/** Compiles the lines of a `.gitignore`. The answer for a path is `false` if negated, and `undefined` if no line matches. */
export function ignoreRules(lines: readonly string[], ignoreCase: boolean): (path: string) => boolean | undefined {
  const rules = ignore({ ignorecase: ignoreCase, allowRelativePaths: true }).add(lines);
  return (path) => {
    const { ignored, unignored } = rules.test(path);
    return ignored || (unignored ? false : undefined);
  };
}
