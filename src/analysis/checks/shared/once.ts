/** Remembers what a function gives for each object, for as long as that object lives. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) known.set(key, value = compute(key));
    return value!;
  };
}

/** The same for a text or a path. The answers live as long as the function that is returned. */
export function onceEach<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined && !known.has(text)) known.set(text, value = compute(text));
    return value!;
  };
}
