import ICAL from "ical.js";
import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { parseStamp, type Stamp } from "../../../time/recurrence/stamp.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../../time/units.ts";
import { fromWall, midnightOf, sinceMidnight, toWall } from "../../../time/wall.ts";
import { label } from "../imports/links.ts";
import { textOf, valuesOf } from "./components.ts";
import type { ZoneFinder } from "./zones.ts";

export interface Moment extends Stamp {
  /** Where its zone is no real one, it is turned into UTC, and this is what the file said. */
  written?: { wall: number; offsetAt(wall: number): number };
}

/** The wall clock on which a repeat is stepped. */
export interface WallClock {
  wallOf(stamp: Stamp): number;
  instantAt(wall: number): number;
}

export function momentsOf(component: ICAL.Component, name: string, zones: ZoneFinder): Moment[] {
  return component
    .getAllProperties(name)
    .flatMap((property) => valuesOf(property).flatMap((value) => momentIn(property, value, zones) ?? []));
}

export function momentIn(property: ICAL.Property, value: string, zones: ZoneFinder): Moment | null {
  // A date that lacks VALUE=DATE comes from ical.js with an empty time.
  const digits = value
    .replace(/[-:\s]/g, "")
    .replace(/TZ?$/, "")
    .replace(/(?<=T\d{4})(?=Z?$)/, "00");
  if (digits === "") return null;

  const stamp = parseStamp(digits, property.name.toUpperCase());
  const tzid = property.getFirstParameter("tzid");
  if (stamp.dateOnly || stamp.zone) return stamp;
  if (!tzid) return { ...stamp, zone: zones.home };

  const zone = zones.named(tzid);
  return typeof zone === "string"
    ? { ...stamp, zone }
    : {
        wall: stamp.wall - zone(stamp.wall),
        dateOnly: false,
        zone: "UTC",
        written: { wall: stamp.wall, offsetAt: zone },
      };
}

export function instantOf({ wall, zone }: Stamp, floatingZone: string): number {
  return fromWall(wall, zone ?? floatingZone);
}

/** What the clocks of `zone` show then. A floating time reads the same everywhere. */
export function wallIn(stamp: Stamp, zone: string): number {
  return stamp.zone && stamp.zone !== zone ? toWall(instantOf(stamp, zone), zone) : stamp.wall;
}

export function clockOf({ zone: own, written }: Moment, chatZone: string): WallClock {
  const zone = own ?? chatZone;
  if (!written) return { wallOf: (stamp) => wallIn(stamp, zone), instantAt: (wall) => fromWall(wall, zone) };

  const { offsetAt } = written;
  const wallAt = (at: number): number => at + offsetAt(at + offsetAt(at));

  return {
    wallOf: (stamp) => (stamp.zone ? wallAt(instantOf(stamp, zone)) : stamp.wall),
    instantAt: (wall) => wall - offsetAt(wall),
  };
}

/** The day of a whole-day repeat that a time names. Some apps write its local midnight in UTC. */
export function dayMeant(moment: Moment, chatZone: string): number {
  if (moment.written || moment.zone !== "UTC") return midnightOf(moment.written?.wall ?? moment.wall);

  const local = wallIn(moment, chatZone);
  if (sinceMidnight(local) === 0) return local;

  const time = sinceMidnight(moment.wall);
  const isMidnightInTheEast = time > 12 * HOUR && time % (15 * MINUTE) === 0;

  return midnightOf(moment.wall) + (isMidnightInTheEast ? DAY : 0);
}

export function lengthOf(duration: string): number {
  try {
    return ICAL.Duration.fromString(duration).toSeconds() * SECOND;
  } catch {
    throw new UserError(phrase("“{length}” is no length of time", { length: label(duration) }));
  }
}

/** Its DURATION, or 0 if it has none. */
export function durationOf(event: ICAL.Component): number {
  return lengthOf(textOf(event, "duration") || "PT0S");
}

/** From `start` to the event's end, on the clocks of `zone`. */
export function wallLength(event: ICAL.Component, start: Moment, zones: ZoneFinder, zone: string): number {
  const [end] = momentsOf(event, "dtend", zones);

  return end ? wallIn(end, zone) - wallIn(start, zone) : durationOf(event);
}
