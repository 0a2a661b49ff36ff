const CAPACITY = 2000;

/** Caches a pure function of a string, dropping the oldest entry when full. */
export function remember<T>(compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();

  return (key: string): T => {
    const known = results.get(key);
    if (known !== undefined) return known;

    const result = compute(key);
    const [oldest] = results.keys();
    if (results.size >= CAPACITY && oldest !== undefined) results.delete(oldest);
    results.set(key, result);

    return result;
  };
}
