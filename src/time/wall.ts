import { Temporal } from "temporal-polyfill";
import { DAY, SECOND } from "./units.ts";

// A "wall" time is what a clock in some zone shows, counted in milliseconds as if that zone were UTC.
// Every wall day has 24 hours, so calendar arithmetic on it is plain addition.

const MOST_DAYS_REMEMBERED = 5000;
const offsetsOfDays = new Map<string, number | null>();

function lookUpOffset(at: number, zone: string): number {
  return (
    Temporal.Instant.fromEpochMilliseconds(Math.floor(at)).toZonedDateTimeISO(zone).offsetNanoseconds / 1e6
  );
}

/** Looking one up is slow, so it is remembered for each day on which the clocks do not change. */
export function offsetAt(at: number, zone: string): number {
  if (zone === "UTC") return 0;

  const day = midnightOf(at);
  const key = `${day} ${zone}`;

  if (!offsetsOfDays.has(key)) {
    const first = lookUpOffset(day, zone);

    if (offsetsOfDays.size >= MOST_DAYS_REMEMBERED) offsetsOfDays.clear();
    offsetsOfDays.set(key, first === lookUpOffset(day + DAY - 1, zone) ? first : null);
  }

  return offsetsOfDays.get(key) ?? lookUpOffset(at, zone);
}

export function toWall(at: number, zone: string): number {
  return at + offsetAt(at, zone);
}

/** A skipped time moves on by the length of the gap. A repeated one is taken the first time. */
export function fromWall(wall: number, zone: string): number {
  const byOldOffset = wall - offsetAt(wall - DAY, zone);
  if (toWall(byOldOffset, zone) === wall) return byOldOffset;

  const byNewOffset = wall - offsetAt(wall + DAY, zone);
  return toWall(byNewOffset, zone) === wall ? byNewOffset : byOldOffset;
}

/** The skipped wall time that moves on to `at`, if the clocks have just gone forward. */
export function skippedWallAt(at: number, zone: string): number | null {
  const wall = at + offsetAt(at - DAY, zone);
  return wall < toWall(at, zone) && fromWall(wall, zone) === at ? wall : null;
}

export function midnightOf(wall: number): number {
  return Math.floor(wall / DAY) * DAY;
}

export function sinceMidnight(wall: number): number {
  return wall - midnightOf(wall);
}

/** "HH:MM" or "HH:MM:SS" as milliseconds since midnight. */
export function parseTimeOfDay(time: string): number {
  const [hour = 0, minute = 0, second = 0] = time.split(":").map(Number);
  return ((hour * 60 + minute) * 60 + second) * SECOND;
}

/** "YYYY-MM-DDTHH:MM:SS" */
export function wallToIso(wall: number): string {
  return new Date(wall).toISOString().slice(0, -5);
}

/** Null for a date or time that does not exist, which `Date` alone would roll over. */
export function wallFromIso(iso: string): number | null {
  const wall = Date.parse(`${iso}Z`);
  return Number.isNaN(wall) || wallToIso(wall) !== iso ? null : wall;
}

/** Clamps to the end of a shorter month. */
export function addToWall(wall: number, duration: Temporal.DurationLike): number {
  return Temporal.Instant.fromEpochMilliseconds(wall).toZonedDateTimeISO("UTC").add(duration)
    .epochMilliseconds;
}
