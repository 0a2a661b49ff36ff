import { regionsOf } from "../../time/zones/abbreviations.ts";
import { canonicalZone } from "../../time/zones/canonical.ts";
import { offsetZones } from "../../time/zones/offsets.ts";
import { fold } from "../../time/zones/places.ts";
import { placeZones, type ZoneMatch } from "../../time/zones/search.ts";
import { table } from "./time/rules/words.ts";

const MAX_ANSWER_LENGTH = 100;
const LEAD_IN =
  /^(?:(?:i['’]?m|i am|we['’]?re|we are|i|we|it['’]?s|it is|my (?:city|time ?zone) is|currently|live|living|based|in|from|near|on|use)\s+)+/i;
const ZONE_WORDS = / (?:(?:standard|daylight|summer) )?(?:time|time ?zone)$/;

/** Zones as people name their own. It adds to the abbreviations that a time may carry, and offers more for some. */
const SPOKEN_ZONES = table([
  ["eastern|us eastern|east coast", ["America/New_York"]],
  ["central|us central", ["America/Chicago"]],
  ["cst", ["America/Chicago", "America/Mexico_City", "Asia/Shanghai"]],
  ["mt|mst|mountain|us mountain", ["America/Denver", "America/Phoenix"]],
  ["pacific|us pacific|west coast", ["America/Los_Angeles"]],
  ["adt|atlantic", ["America/Halifax"]],
  ["ast", ["America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"]],
  ["utc|gmt|zulu|greenwich mean|coordinated universal", ["UTC"]],
  ["british", ["Europe/London"]],
  ["western european", ["Europe/Lisbon"]],
  ["central european", ["Europe/Berlin"]],
  ["eastern european", ["Europe/Athens"]],
  ["ist", ["Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"]],
  ["indian", ["Asia/Kolkata"]],
  ["pkt", ["Asia/Karachi"]],
  ["wib", ["Asia/Jakarta"]],
  ["acst", ["Australia/Adelaide", "Australia/Darwin"]],
  ["aest|australian eastern", ["Australia/Sydney", "Australia/Brisbane"]],
]);

/** Replies that are also the name of some small town. */
const ORDINARY_WORDS = new Set(
  "hi hey ok okay yes no bye help stop start skip cancel done home here there time today tomorrow why what sure same none test hope man male mobile reading nice split bath young orange price sale deal independence liberal enterprise".split(
    " ",
  ),
);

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

  const spoken = SPOKEN_ZONES.get(name) ?? regionsOf(name);
  if (spoken) return spoken.map((zone) => ({ zone, label: zone }));

  const places = await zonesOf(name);
  return places.length === 0 && name.startsWith("the ") ? zonesOf(name.slice(4)) : places;
}

function zonesOf(place: string): Promise<ZoneMatch[]> {
  return placeZones(place, ORDINARY_WORDS.has(place));
}
