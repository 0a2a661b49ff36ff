import { MINUTE } from "../units.ts";
import type { Series } from "./series.ts";

export function take(
  series: Series,
  after: number,
  count: number,
  upTo = Number.POSITIVE_INFINITY,
): number[] {
  const found: number[] = [];

  while (found.length < count) {
    const next = series(found.at(-1) ?? after);
    if (next === null || next > upTo) break;
    found.push(next);
  }

  return found;
}

/** The last time in (`floor`, `upTo`], or `floor`. Its cost does not grow with the number of times between. */
export function lastUpTo(series: Series, floor: number, upTo: number): number {
  let latest = floor;
  let ceiling = upTo;

  // Nothing lies in (ceiling, upTo]. Reach back in doubling steps, but never past halfway.
  for (let reach = MINUTE; take(series, latest, 1, ceiling).length > 0; reach *= 2) {
    const probe = Math.max(ceiling - reach, Math.floor((latest + ceiling) / 2));
    const [found] = take(series, probe, 1, ceiling);

    if (found === undefined) ceiling = probe;
    else latest = found;
  }

  return latest;
}
