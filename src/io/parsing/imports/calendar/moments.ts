import ICAL from "ical.js";
import { UserError } from "../../../../base/errors.ts";
import { phrase } from "../../../../base/text/t.ts";
import { parseStamp, type Stamp } from "../../../../time/recurrence/stamp.ts";
import { SECOND } from "../../../../time/units.ts";
import { fromWall, toWall } from "../../../../time/wall.ts";
import { label } from "../links.ts";
import { textOf, valuesOf } from "./components.ts";
import type { ZoneFinder } from "./zones.ts";

export interface Moment extends Stamp {
  /** Its zone is no real one, so it was turned into UTC, and a repeat of it would drift. */
  isConverted?: boolean;
}

export function momentsOf(component: ICAL.Component, name: string, zones: ZoneFinder): Moment[] {
  return component
    .getAllProperties(name)
    .flatMap((property) => valuesOf(property).flatMap((value) => momentIn(property, value, zones) ?? []));
}

export function momentIn(property: ICAL.Property, value: string, zones: ZoneFinder): Moment | null {
  // A date that lacks VALUE=DATE comes from ical.js with an empty time.
  const digits = value.replace(/[-:\s]/g, "").replace(/TZ?$/, "");
  if (digits === "") return null;

  const stamp = parseStamp(digits, property.name.toUpperCase());
  const tzid = property.getFirstParameter("tzid");
  if (stamp.dateOnly || stamp.zone) return stamp;
  if (!tzid) return { ...stamp, zone: zones.home };

  const zone = zones.named(tzid);
  return typeof zone === "string"
    ? { ...stamp, zone }
    : { wall: stamp.wall - zone(stamp.wall), dateOnly: false, zone: "UTC", isConverted: true };
}

export function instantOf({ wall, zone }: Stamp, floatingZone: string): number {
  return fromWall(wall, zone ?? floatingZone);
}

/** What the clocks of `zone` show then. A floating time reads the same everywhere. */
export function wallIn(stamp: Stamp, zone: string): number {
  return stamp.zone && stamp.zone !== zone ? toWall(instantOf(stamp, zone), zone) : stamp.wall;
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
