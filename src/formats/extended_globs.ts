import picomatch from "picomatch";

/** Compiles a pattern with groups, classes or ranges, which few rules have. */
export function extendedMatcher(
  pattern: string,
  options: { dot: boolean; nocase: boolean; nonegate: boolean },
): (path: string) => boolean {
  return picomatch(pattern, { ...options, windows: false });
}
