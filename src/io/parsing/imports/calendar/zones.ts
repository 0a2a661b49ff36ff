import ICAL from "ical.js";
import { UserError } from "../../../../base/errors.ts";
import { phrase } from "../../../../base/text/t.ts";
import type { TimeContext } from "../../../../time/context.ts";
import { DAY, HOUR, SECOND } from "../../../../time/units.ts";
import { midnightOf, offsetAt, wallToIso } from "../../../../time/wall.ts";
import { canonicalZone } from "../../../../time/zones/canonical.ts";
import { label } from "../links.ts";
import { displayedZone } from "./display-zones.ts";
import { WINDOWS_ZONES, windowsZone } from "./windows-zones.ts";

/** An IANA name or, where no real zone keeps the file's rules, the offset at a wall time. */
export type FileZone = string | ((wall: number) => number);

export interface ZoneFinder {
  named(tzid: string): FileZone;
  /** The calendar's own zone, from X-WR-TIMEZONE. */
  home: string | undefined;
}

const DAYS_COMPARED = 400;

export function zoneFinder(
  definitions: ICAL.Component[],
  homeName: string | undefined,
  context: TimeContext,
): ZoneFinder {
  const found = new Map<string, FileZone | null>();

  const find = (tzid: string): FileZone | null => {
    if (!found.has(tzid)) {
      const definition = definitions.find((zone) => zone.getFirstPropertyValue("tzid") === tzid);

      found.set(
        tzid,
        namedZone(tzid) ??
          (definition && definedZone(definition, context)) ??
          displayedZone(tzid, context.now),
      );
    }

    return found.get(tzid) ?? null;
  };

  const home = homeName && find(homeName);

  return {
    home: (typeof home === "string" && home) || undefined,
    named(tzid: string): FileZone {
      const zone = find(tzid);
      if (!zone)
        throw new UserError(phrase("its time zone, “{zone}”, is not one that I know", { zone: label(tzid) }));

      return zone;
    },
  };
}

/** Some apps put a path before the name, as in /mozilla.org/20050126_1/Europe/Berlin. */
export function namedZone(name: string): string | null {
  const parts = name.trim().split("/");
  const endings = [3, 2].map((length) => canonicalZone(parts.slice(-length).join("/")));

  return endings.find(Boolean) ?? windowsZone(name.trim());
}

/** A repeat needs a real zone, so one is looked for whose clocks agree on each day of the year ahead. */
function definedZone(definition: ICAL.Component, { now, zone }: TimeContext): FileZone | null {
  if (!definition.getAllSubcomponents().some((part) => part.hasProperty("tzoffsetto"))) return null;

  const rules = new ICAL.Timezone(definition);
  const offsetOf = (wall: number): number =>
    rules.utcOffset(ICAL.Time.fromDateTimeString(wallToIso(wall))) * SECOND;

  const noons = Array.from({ length: DAYS_COMPARED }, (_, day) => midnightOf(now) + day * DAY + 12 * HOUR);
  const samples = noons.map((wall) => ({ wall, offset: offsetOf(wall) }));

  const words = `${rules.tzid} ${rules.location}`.replaceAll(" ", "_");
  const all = [zone, "UTC", ...WINDOWS_ZONES.values()];
  const mentioned = all.filter((name) => words.includes(name.slice(name.lastIndexOf("/") + 1)));

  const agrees = (name: string): boolean =>
    samples.every(({ wall, offset }) => offsetAt(wall - offset, name) === offset);

  return [...mentioned, ...all].find(agrees) ?? offsetOf;
}
