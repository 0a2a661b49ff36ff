import ICAL from "ical.js";
import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { DAY, HOUR, SECOND } from "../../../time/units.ts";
import { midnightOf, offsetAt, wallToIso } from "../../../time/wall.ts";
import { canonicalZone } from "../../../time/zones/canonical.ts";
import { label } from "../imports/links.ts";
import { textOf } from "./components.ts";
import { displayedZone } from "./display-zones.ts";
import { WINDOWS_ZONES, windowsZone } from "./windows-zones.ts";

/** An IANA name or, where no real zone keeps the file's rules, the offset at a wall time. */
export type FileZone = string | ((wall: number) => number);

export interface ZoneFinder {
  named(tzid: string): FileZone;
  /** The calendar's own zone, from X-WR-TIMEZONE. */
  home: string | undefined;
}

type Place = Pick<TimeContext, "now" | "zone">;

const DAYS_COMPARED = 400;

/** Unless `whenUnknown` throws, the times of an unknown zone are read as if they named none. */
export function zoneFinder(
  definitions: ICAL.Component[],
  homeName: string | undefined,
  context: Place,
  whenUnknown: (tzid: string) => void = refuse,
): ZoneFinder {
  const found = new Map<string, FileZone | null>();

  const find = (tzid: string): FileZone | null => {
    if (!found.has(tzid)) {
      const definition = definitions.find((zone) => bare(textOf(zone, "tzid")) === bare(tzid));

      found.set(
        tzid,
        namedZone(bare(tzid)) ??
          (definition && definedZone(definition, context)) ??
          displayedZone(bare(tzid), context.now) ??
          countryZone(tzid),
      );
    }

    return found.get(tzid) ?? null;
  };

  const own = homeName && find(homeName);
  const home = (typeof own === "string" && own) || undefined;

  return {
    home,
    named(tzid: string): FileZone {
      const zone = find(tzid);
      if (!zone) whenUnknown(label(tzid));

      return zone ?? home ?? context.zone;
    },
  };
}

function refuse(zone: string): never {
  throw new UserError(phrase("its time zone, “{zone}”, is not one that I know", { zone }));
}

/** Apps differ in how they quote and escape one name in its definition and where it is used. */
function bare(tzid: string): string {
  return tzid.replace(/["\\]/g, "").trim().toLowerCase();
}

/** IANA's older names, such as Japan, GB and EET. Intl also takes "IST" and the like, which have several meanings. */
function countryZone(name: string): string | null {
  if (/^[a-z]ST$/i.test(name)) return null;

  try {
    return canonicalZone(new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone);
  } catch {
    return null;
  }
}

/** Some apps put a path before the name, as in /mozilla.org/20050126_1/Europe/Berlin. */
export function namedZone(name: string): string | null {
  const parts = name.trim().split("/");
  const endings = [3, 2].map((length) => canonicalZone(parts.slice(-length).join("/")));

  return endings.find(Boolean) ?? windowsZone(name.trim());
}

/** A repeat needs a real zone, so one is looked for whose clocks agree on each day of the year ahead. */
function definedZone(definition: ICAL.Component, { now, zone }: Place): FileZone | null {
  const offsetOf = offsetsOf(definition);
  if (!offsetOf) return null;

  const noons = Array.from({ length: DAYS_COMPARED }, (_, day) => midnightOf(now) + day * DAY + 12 * HOUR);
  const samples = noons.map((wall) => ({ wall, offset: offsetOf(wall) }));

  const words = `${textOf(definition, "tzid")} ${textOf(definition, "x-lic-location")}`.replaceAll(" ", "_");
  const all = [zone, "UTC", ...WINDOWS_ZONES.values()];
  const mentioned = all.filter((name) => words.includes(name.slice(name.lastIndexOf("/") + 1)));

  const agrees = (name: string): boolean =>
    samples.every(({ wall, offset }) => offsetAt(wall - offset, name) === offset);

  return [...mentioned, ...all].find(agrees) ?? offsetOf;
}

/** Null for a definition that is empty or damaged, or whose clocks change more often than any real ones. */
function offsetsOf(definition: ICAL.Component): ((wall: number) => number) | null {
  const parts = definition.getAllSubcomponents().filter((part) => part.hasProperty("tzoffsetto"));
  const [first] = parts.sort((one, other) => textOf(one, "dtstart").localeCompare(textOf(other, "dtstart")));
  const repeats = parts.flatMap((part) => part.getAllProperties("rrule").map((rule) => rule.toICALString()));
  if (
    !first ||
    !repeats.every((rule) => /FREQ=YEARLY/.test(rule) && !/BY(?:HOUR|MINUTE|SECOND)=\d+,/.test(rule))
  )
    return null;

  const rules = new ICAL.Timezone(definition);
  const offsetOf = (wall: number): number => {
    const iso = wallToIso(wall);

    // Before the first change, ical.js answers with UTC.
    return iso < textOf(first, "dtstart")
      ? ICAL.UtcOffset.fromString(textOf(first, "tzoffsetfrom") || textOf(first, "tzoffsetto")).toSeconds() *
          SECOND
      : rules.utcOffset(ICAL.Time.fromDateTimeString(iso)) * SECOND;
  };

  try {
    offsetOf(Date.UTC(2000, 0));
    return offsetOf;
  } catch {
    return null;
  }
}
