import { createHash } from "node:crypto";

/** Each part of the suite draws from its own stream, so timing in one cannot change the choices of another. */
export function createRandom(seed, stream) {
  let drawn = 0;

  const fraction = () =>
    createHash("sha256").update(`${seed} ${stream} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (low, high) => low + Math.floor(fraction() * (high - low + 1));

  return {
    fraction,
    between,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    shuffled: (items) =>
      items
        .map((item) => ({ item, place: fraction() }))
        .sort((one, other) => one.place - other.place)
        .map(({ item }) => item),
  };
}
