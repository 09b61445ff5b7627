export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Groups the items that share a key, directly or through others. Groups and their members keep their order. */
export function groupByAny<T, K>(items: readonly T[], keysOf: (item: T) => readonly K[]): T[][] {
  const firstWith = new Map<K, number>(), leaders = items.map((_, index) => index);
  const leaderOf = (index: number): number => {
    while (leaders[index] !== index) index = leaders[index] = leaders[leaders[index]!]!;
    return index;
  };
  items.forEach((item, index) => {
    for (const key of keysOf(item)) {
      if (firstWith.has(key)) leaders[leaderOf(index)] = leaderOf(firstWith.get(key)!);
      else firstWith.set(key, index);
    }
  });
  return Array.from(groupBy(items.keys(), leaderOf).values(), (group) => group.map((index) => items[index]!));
}
