import { HOUR, MINUTE } from "../../../time/units.ts";
import { offsetAt } from "../../../time/wall.ts";
import { canonicalZone } from "../../../time/zones/canonical.ts";
import { WINDOWS_ZONES, windowsZone } from "./windows-zones.ts";

const OFFSET = /(?:^|\b(?:UTC|GMT) ?)([+−-])(\d\d?)(?:[:.]?(\d\d))?(?!\d)/i;
const ONLY_OFFSET =
  /^(?:\((?:UTC|GMT)[^)]*\))? ?(?:UTC|GMT|Z|Coordinated Universal Time|tzone:\/\/Microsoft\/Utc)? ?[+−\d:.-]*$/i;

/** The places in Outlook's list that are no IANA city, and abbreviations that have one meaning. */
const PLACES: [RegExp, string][] = [
  [/\bEastern Time|^E[SD]T(?:5EDT)?$/i, "America/New_York"],
  [/\bCentral Time|^CST6CDT$/i, "America/Chicago"],
  [/\bMountain Time|^MST7MDT$/i, "America/Denver"],
  [/\bPacific Time|^P[SD]T(?:8PDT)?$/i, "America/Los_Angeles"],
  [/\bAtlantic Time/i, "America/Halifax"],
  [/\bArizona/i, "America/Phoenix"],
  [/\bAlaska/i, "America/Anchorage"],
  [/\bHawaii/i, "Pacific/Honolulu"],
  [/\bIndiana\b/i, "America/Indiana/Indianapolis"],
  [/\bBaja California/i, "America/Tijuana"],
  [/\bSaskatchewan/i, "America/Regina"],
  [/\bBras[ií]lia/i, "America/Sao_Paulo"],
  [/\bSalvador/i, "America/Bahia"],
  [/\bChetumal/i, "America/Cancun"],
  [/\bGeorgetown/i, "America/Guyana"],
  [/\bWest Central Africa/i, "Africa/Lagos"],
  [/\bAbu Dhabi/i, "Asia/Dubai"],
  [/\b(?:Chennai|Mumbai)/i, "Asia/Kolkata"],
  [/\b(?:Beijing|Peking)/i, "Asia/Shanghai"],
  [/\bAstana/i, "Asia/Almaty"],
  [/\bDublin/i, "Europe/London"],
  [/\bCentral European?\b|\bMitteleuropäische|^CES?T$/i, "Europe/Berlin"],
];

/**
 * A zone as people see it in a list: "(UTC-05:00) Eastern Time (US & Canada)", or "GMT+0200".
 * An offset beside an unknown place gives nothing, since it does not say whether the clocks change there.
 */
export function displayedZone(name: string, now: number): string | null {
  const [written, sign, hours = 0, minutes = 0] = OFFSET.exec(name) ?? [];
  const offset = (sign === "+" ? 1 : -1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  if (ONLY_OFFSET.test(name)) return fixedZone(offset, now);

  const zones = zonesMentioned(name.replace(/^\((?:UTC|GMT)[^)]*\)/i, "").trim());
  const fitting = zones.find((zone) => Math.min(...seasonOffsets(zone, now)) === offset);

  return (written && fitting) || (zones[0] ?? null);
}

function zonesMentioned(words: string): string[] {
  const places = words.toLowerCase().split(/\s*[,/:()]\s*/);
  const cities = places.flatMap((place) =>
    [...WINDOWS_ZONES.values(), ...Intl.supportedValuesOf("timeZone")].filter((zone) =>
      zone.toLowerCase().endsWith(`/${place.replaceAll(" ", "_")}`),
    ),
  );

  return [
    ...PLACES.flatMap(([form, zone]) => (form.test(words) ? zone : [])),
    ...[windowsZone(words.replace(/ (?:daylight|summer) time/i, "")), ...cities.map(canonicalZone)].filter(
      (zone) => zone !== null,
    ),
  ];
}

/** IANA's fixed zones have whole hours only, and their sign is the other way round. */
function fixedZone(offset: number, now: number): string | null {
  if (offset === 0) return "UTC";
  if (offset % HOUR === 0) return canonicalZone(`Etc/GMT${offset > 0 ? "-" : "+"}${Math.abs(offset) / HOUR}`);

  const isFixed = (zone: string): boolean => seasonOffsets(zone, now).every((other) => other === offset);
  return [...WINDOWS_ZONES.values()].find(isFixed) ?? null;
}

/** In January and in July. */
function seasonOffsets(zone: string, now: number): number[] {
  return [0, 6].map((month) => offsetAt(Date.UTC(new Date(now).getUTCFullYear(), month), zone));
}
