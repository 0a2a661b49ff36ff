/** From `first` to `last` on a dial of `size` places, such as Friday to Monday. */
export function around(first: number, last: number, size: number): number[] {
  const length = ((last - first + size) % size) + 1;

  return Array.from({ length }, (_, index) => ((first - 1 + index) % size) + 1);
}

export function sortedSet(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}
