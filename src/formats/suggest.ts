function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j]! + 1, row[j + 1]! + 1, row[j]! + Number(a[i] !== b[j])));
    }
    row = next;
  }
  return row[b.length]!;
}

/** The choice that a mistyped word most likely meant, if one is near enough. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 100);
  const ranked = choices.map((choice) => {
    const distance = editDistance(typed, choice.toLowerCase());
    return { choice, distance: typed.length > 2 && choice.startsWith(typed) ? Math.min(distance, 1) : distance };
  }).sort((a, b) => a.distance - b.distance);
  return ranked[0] && ranked[0].distance <= Math.max(2, typed.length / 3) ? ranked[0].choice : undefined;
}

/** Ends an error message with a suggestion, or else with all the choices. */
export function hint(word: string, choices: readonly string[]): string {
  const suggestion = nearest(word, choices);
  return suggestion === undefined ? `Choose from: ${choices.join(", ")}` : `Did you mean ${suggestion}?`;
}
