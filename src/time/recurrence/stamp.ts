import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { DAY, SECOND } from "../units.ts";
import { fromWall, wallFromIso, wallToIso } from "../wall.ts";

/** An iCalendar DATE or DATE-TIME. With no zone it floats. */
export interface Stamp {
  wall: number;
  dateOnly: boolean;
  zone?: string | undefined;
}

const STAMP = /^(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d)(Z)?)?$/;

export function parseStamp(text: string, property: string, zone?: string): Stamp {
  const [, year, month, day, hour, minute = "00", second = "00", utc] = STAMP.exec(text) ?? [];
  const wall = wallFromIso(`${year}-${month}-${day}T${hour ?? "00"}:${minute}:${second}`);
  if (wall === null) {
    throw new UserError(
      phrase("{property} needs a real date, written like 20300131 or 20300131T090000.", { property }),
    );
  }

  return { wall, dateOnly: hour === undefined, zone: utc ? "UTC" : zone };
}

export function stampValue(stamp: Stamp): string {
  const digits = wallToIso(stamp.wall).replace(/[-:]/g, "");
  if (stamp.dateOnly) return digits.slice(0, 8);

  return stamp.zone === "UTC" ? `${digits}Z` : digits;
}

export function stampLine(property: string, stamp: Stamp): string {
  if (stamp.dateOnly) return `${property};VALUE=DATE:${stampValue(stamp)}`;

  const parameter = stamp.zone && stamp.zone !== "UTC" ? `;TZID=${stamp.zone}` : "";
  return `${property}${parameter}:${stampValue(stamp)}`;
}

/** The first and last whole second that a stamp covers: a date covers its day. */
export function spanOf(stamp: Stamp, floatingZone: string): { first: number; last: number } {
  const zone = stamp.zone ?? floatingZone;
  const first = fromWall(stamp.wall, zone);

  return { first, last: stamp.dateOnly ? fromWall(stamp.wall + DAY, zone) - SECOND : first };
}
