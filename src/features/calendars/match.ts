// Which stored row each event of a new reading is.

import { eachInSteps, filterInSteps } from "../../base/steps.ts";
import type { EventRow } from "../../db/tables.ts";
import type { Steps } from "../../engine/slices.ts";
import type { ReadEvent } from "../../io/parsing/calendar/pieces.ts";
import { DAY } from "../../time/units.ts";
import { toWall } from "../../time/wall.ts";

type Known = Pick<EventRow, "key" | "series" | "title" | "isWholeDay" | "startsAt">;

export interface Matched {
  pairs: [read: ReadEvent, stored: EventRow | undefined][];
  /** The rows that the reading does not have. */
  left: EventRow[];
}

// Weeks begin on Monday, and 1970 began on a Thursday.
const weekOf = (day: number): number => Math.floor((day + 3) / 7);

/**
 * Not every calendar keeps its names: some make new ones at each fetch, and a repeat that is moved as a whole gets
 * new ones too. So what is left after each of these ways is tried by the next, lest it ring twice or seem cancelled.
 */
const WAYS: ((event: Known, day: number) => string)[] = [
  ({ key }) => key,
  ({ title, startsAt }) => `${startsAt} ${title}`,
  ({ series }, day) => `${day} ${series}`,
  ({ title }, day) => `${day} ${title}`,
  ({ series }, day) => `${weekOf(day)} ${series}`,
];

// What was cancelled earlier comes back only as the very same event.
const WAYS_FOR_THE_GONE = 2;

export function* matchEvents(read: ReadEvent[], stored: EventRow[], zone: string): Steps<Matched> {
  const found = new Map<ReadEvent, EventRow>();
  const taken = new Set<EventRow>();
  let [seeking, left] = [read, stored];

  for (const [index, way] of WAYS.entries()) {
    const keyOf = (event: Known): string =>
      way(event, Math.floor((event.isWholeDay ? event.startsAt : toWall(event.startsAt, zone)) / DAY));
    const byKey = new Map<string, EventRow[]>();

    // Backwards, so that taking the last of several takes the first.
    yield* eachInSteps(left.toReversed(), (row) => {
      if (row.goneAt !== null && index >= WAYS_FOR_THE_GONE) return [];

      const alike = byKey.get(keyOf(row)) ?? [];
      alike.push(row);
      byKey.set(keyOf(row), alike);

      return [];
    });

    seeking = yield* filterInSteps(seeking, (event) => {
      const row = byKey.get(keyOf(event))?.pop();
      if (row) found.set(event, row);
      if (row) taken.add(row);

      return !row;
    });
    left = yield* filterInSteps(left, (row) => !taken.has(row));
  }

  return { pairs: read.map((event) => [event, found.get(event)]), left };
}
