import { UserError } from "../base/errors.ts";
import { phrase } from "../base/text/t.ts";
import { canonicalZone } from "./zones/canonical.ts";

export { canonicalZone };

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
