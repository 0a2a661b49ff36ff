import { remember } from "../recurrence/remember.ts";
import { DAY } from "../units.ts";
import { offsetAt } from "../wall.ts";
import { PLACE_ALIASES } from "./aliases.ts";
import { canonicalZone } from "./canonical.ts";
import { fold, loadPlaces, type Place } from "./places.ts";

export interface ZoneMatch {
  zone: string;
  label: string;
}

const MAX_MATCHES = 6;
/** London in England is 23 times London in Ontario; Portland in Oregon is only 12 times the one in Maine. */
const FAR_LARGER = 15;
const NEARLY_ALL = 0.95;
/** Below this a province is too little known to rival a city of the same name. */
const MAJOR_PROVINCE = 1_000_000;
/** A place named by an ordinary word, such as Nice, counts only from this size. */
const WELL_KNOWN_CITY = 150_000;

/** The zones of a folded city, country or province name. One that is also an ordinary word must be a large city. */
export async function placeZones(typed: string, isOrdinary: boolean): Promise<ZoneMatch[]> {
  const places = await loadPlaces();
  const name = PLACE_ALIASES.get(typed) ?? typed;

  // "Washington" may be the capital or the state.
  const cityName = name === "washington" ? "washington dc" : name;
  const cities = places.filter((place) => place.names.includes(cityName));
  if (isOrdinary) return clearest(cities.filter((city) => city.population > WELL_KNOWN_CITY));

  const country = places.filter((place) => place.countries.includes(name));
  const province = places.filter((place) => place.province === name);

  // A province named after its city would only count that city twice.
  const provinceApart = province.filter((place) => !cities.some((city) => city.province === place.province));

  const provinceCounts =
    cities.length + country.length === 0 || populationOf(provinceApart) >= MAJOR_PROVINCE;

  // The state of Victoria must not hide the city of that name.
  const rival = cities.find((city) => city.population > WELL_KNOWN_CITY);

  const found = clearest([
    ...cities,
    ...regionCandidates(mainland(country)),
    ...regionCandidates(provinceCounts ? provinceApart : [], rival?.population),
  ]);
  if (found.length > 0) return found;

  const narrowed = clearest(citiesInRegion(name, places));
  return narrowed.length > 0 ? narrowed : zonesNamedFor(name);
}

interface Candidate extends ZoneMatch {
  population: number;
}

/** Each place weighs as its whole region, so that a large city never hides another of the region's clocks. */
function regionCandidates(places: Place[], population = populationOf(places)): Candidate[] {
  return places.map(({ zone, label }) => ({ zone, label, population }));
}

/** "France" means Paris time: only the clock of the largest city, when nearly everyone keeps it. */
function mainland(country: Place[]): Place[] {
  const main = country.filter((place) => clockOf(place.zone) === clockOf(country[0]?.zone ?? place.zone));
  return populationOf(main) >= populationOf(country) * NEARLY_ALL ? main : country;
}

/** "portland oregon", "paris tx usa" */
function citiesInRegion(text: string, places: Place[]): Place[] {
  const words = text.split(" ");

  for (let length = words.length - 1; length > 0; length--) {
    const typed = words.slice(0, length).join(" ");
    const name = PLACE_ALIASES.get(typed) ?? typed;

    const found = places.filter((place) => place.names.includes(name) && liesIn(place, words.slice(length)));
    if (found.length > 0) return found;
  }

  return [];
}

function liesIn(place: Place, words: string[]): boolean {
  const regions = [place.province, ...place.countries, ...place.codes];

  return words.some((_, index) => {
    const region = words.slice(0, index + 1).join(" ");
    const rest = words.slice(index + 1);
    const matches = regions.includes(region) || regions.includes(PLACE_ALIASES.get(region) ?? region);

    return matches && (rest.length === 0 || liesIn(place, rest));
  });
}

/** Islands and the like that name a zone but are not in the city data. */
function zonesNamedFor(name: string): ZoneMatch[] {
  return Intl.supportedValuesOf("timeZone")
    .filter((zone) => fold(zone.slice(zone.lastIndexOf("/") + 1)) === name)
    .map((zone) => canonicalZone(zone) ?? zone)
    .map((zone) => ({ zone, label: zone }));
}

function clearest(candidates: Candidate[]): ZoneMatch[] {
  const sorted = candidates.toSorted((a, b) => b.population - a.population);
  const distinct = sorted.filter(
    (candidate, index) =>
      sorted.findIndex((other) => clockOf(other.zone) === clockOf(candidate.zone)) === index,
  );

  const [first, second] = distinct;
  const isClear = first && second && first.population >= second.population * FAR_LARGER;

  return distinct.slice(0, isClear ? 1 : MAX_MATCHES).map(({ zone, label }) => ({ zone, label }));
}

function populationOf(places: Place[]): number {
  return places.reduce((sum, place) => sum + place.population, 0);
}

/** Equal for zones that show the same time over the coming year, which nobody need choose between. */
const clockOf = remember((zone) =>
  Array.from({ length: 26 }, (_, step) => offsetAt(Date.now() + step * 14 * DAY, zone)).join(),
);
