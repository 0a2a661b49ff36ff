import { t } from "../../../base/text/t.ts";
import { DAY } from "../../../time/units.ts";
import { type Setting, Unread } from "./branches.ts";
import { dayOf, fieldsOf } from "./calendar.ts";

/** Where most people keep Easter by the Julian calendar. */
const ORTHODOX_ZONES =
  /Athens|Belgrade|Bucharest|Chisinau|Kiev|Kyiv|Minsk|Moscow|Nicosia|Podgorica|Skopje|Sofia|Tbilisi|Addis_Ababa/;

/** Western Easter Sunday, by Gauss's rule: the Sunday after the first full moon of spring. */
function easterSunday(year: number): number {
  const century = Math.floor(year / 100);
  const drift = century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25);
  const moon = (19 * (year % 19) + 15 + drift) % 30;
  const isShortened = moon === 29 || (moon === 28 && year % 19 > 10);
  const fullMoon = dayOf(year, 3, 21 + moon - (isShortened ? 1 : 0));

  return fullMoon + (7 - (fieldsOf(fullMoon).weekday % 7)) * DAY;
}

/** The day that lies `days` from Easter Sunday: in the named year, or else the next one. */
export function byEaster(days: number, year: number | undefined, { today, context }: Setting): number {
  if (ORTHODOX_ZONES.test(context.zone)) throw new Unread(t("Easter has two dates where you live."));

  const first = year ?? fieldsOf(today).year;
  const day = easterSunday(first) + days * DAY;

  return year || day >= today ? day : easterSunday(first + 1) + days * DAY;
}
