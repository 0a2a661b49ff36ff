import { UserError } from "../base/errors.ts";
import { phrase } from "../base/text/t.ts";
import { canonicalZone } from "./zones/canonical.ts";
import { fold } from "./zones/places.ts";
import { placeZones, type ZoneMatch } from "./zones/search.ts";
import { offsetZones, spokenZones } from "./zones/spoken.ts";

export { canonicalZone, type ZoneMatch };

const MAX_ANSWER_LENGTH = 100;
const LEAD_IN =
  /^(?:(?:i['’]?m|i am|we['’]?re|we are|i|we|it['’]?s|it is|my (?:city|time ?zone) is|currently|live|living|based|in|from|near|on|use)\s+)+/i;
const ZONE_WORDS = / (?:(?:standard|daylight|summer) )?(?:time|time ?zone)$/;

/** Reads an answer to "Which city are you in?": one match if clear, several to choose from, or none. */
export async function findZones(text: string): Promise<ZoneMatch[]> {
  if (text.length > MAX_ANSWER_LENGTH) return [];

  const answer = text
    .trim()
    .replace(LEAD_IN, "")
    .replace(/(?:,?\s+(?:right now|now|please))?[.!\s]*$/i, "");

  const named = canonicalZone(answer);
  if (named) return [{ zone: named, label: named }];

  const offset = offsetZones(answer);
  if (offset) return offset;

  const name = fold(answer).replace(ZONE_WORDS, "");
  if (name === "" || answer.startsWith("/")) return [];

  const spoken = spokenZones(name);
  if (spoken.length > 0) return spoken.map((zone) => ({ zone, label: zone }));

  const places = await placeZones(name);
  return places.length === 0 && name.startsWith("the ") ? placeZones(name.slice(4)) : places;
}

export async function zoneAt(latitude: number, longitude: number): Promise<string> {
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) {
    throw new UserError(phrase("That location is not on the map. Type your city instead."));
  }

  const { default: lookUp } = await import("@photostructure/tz-lookup");
  return canonicalZone(lookUp(latitude, longitude)) ?? "UTC";
}

export function hostZone(): string {
  // Intl has no name to give when TZ holds one that it does not know.
  const name: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return canonicalZone(name ?? "UTC") ?? "UTC";
}

/** IANA spells UTC+2 as Etc/GMT-2, which reads as its opposite. */
export function zoneLabel(zone: string): string {
  return zone.replace(/^Etc\/GMT([+-])/, (_, sign) => (sign === "-" ? "UTC+" : "UTC-"));
}
