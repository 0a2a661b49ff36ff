import { DAY } from "../../../time/units.ts";

/** What is compared of a feed's entry. Each is a short hash, or empty, except that `date` is the instant. */
export interface Traits {
  link: string;
  id: string;
  title: string;
  date: string;
  text: string;
}

/** One version of an entry that a feed has listed. All versions of an entry have one name. */
export interface Version extends Traits {
  name: string;
}

export const traitsText = ({ link, id, title, date, text }: Traits): string =>
  [link, id, title, date, text].join(" ");

/**
 * For each listed entry, the earlier version of it, or undefined if it is new.
 * An entry that is still listed is no earlier version of another.
 */
export function earlierVersions<Known extends Version>(
  listed: Traits[],
  known: Known[],
  homeLink: string,
): (Known | undefined)[] {
  const byTraits = new Map(known.map((version) => [traitsText(version), version]));
  const unchanged = listed.map((entry) => byTraits.get(traitsText(entry)));
  const taken = new Set(unchanged.map((version) => version?.name));

  const named = listed.map((entry, index) => ({ ...entry, name: String(index) }));
  const feed = {
    shared: new Set([homeLink, ...sharedValues(named), ...sharedValues(known)]),
    isStamped: listed.length > 1 && listed.every(({ date }) => date === listed[0]?.date),
  };
  const candidatesFor = indexOf(
    known.filter(({ name }) => !taken.has(name)),
    feed.shared,
  );

  const take = (entry: Traits, id?: string): Known | undefined => {
    const found = candidatesFor(entry).findLast(
      (version) =>
        !taken.has(version.name) && version.id === (id ?? version.id) && isSameEntry(entry, version, feed),
    );
    taken.add(found?.name);

    return found;
  };

  // Those that kept their id choose first, so that a new entry cannot pass for an edit of one of them.
  const byId = listed.map(
    (entry, index) => unchanged[index] ?? (entry.id ? take(entry, entry.id) : undefined),
  );

  return listed.map((entry, index) => byId[index] ?? take(entry));
}

/**
 * Finds the versions that could be an entry's, oldest first, without comparing it with all of them.
 * `isSameEntry` needs them to have one of these clues in common.
 */
function indexOf<Known extends Version>(versions: Known[], shared: Set<string>): (entry: Traits) => Known[] {
  const cluesOf = ({ link, id, title, date, text }: Traits): string[] => [
    ...[link, id, date].filter((value) => value !== "" && !shared.has(value)),
    `${title} at ${link}`,
    `${title} ${date} ${text}`,
  ];
  const places = new Map<string, number[]>();

  for (const [place, version] of versions.entries())
    for (const clue of cluesOf(version)) if (!places.get(clue)?.push(place)) places.set(clue, [place]);

  return (entry) =>
    cluesOf(entry)
      .flatMap((clue) => places.get(clue) ?? [])
      .sort((one, other) => one - other)
      .flatMap((place) => versions[place] ?? []);
}

/** The links, ids and dates that several entries have, and which therefore name none of them. */
export function sharedValues(versions: Version[]): Set<string> {
  const owners = new Map<string, string>();
  const shared = new Set<string>();

  for (const { name, link, id, date } of versions) {
    for (const value of [link, id, date]) {
      if ((owners.get(value) ?? name) !== name) shared.add(value);
      owners.set(value, name);
    }
  }

  return shared;
}

interface Habits {
  shared: Set<string>;
  /** It gives all entries one date, which is likely the time when the feed was made. */
  isStamped: boolean;
}

/** Feeds reuse and rewrite ids, links, headlines and dates, so none decides alone. In doubt, they are two. */
function isSameEntry(entry: Traits, earlier: Traits, { shared, isStamped }: Habits): boolean {
  if (entry.link !== earlier.link && entry.id !== earlier.id && entry.title !== earlier.title) return false;

  const same = (trait: keyof Traits): boolean => entry[trait] !== "" && entry[trait] === earlier[trait];
  const differs = (trait: keyof Traits): boolean =>
    entry[trait] !== "" && earlier[trait] !== "" && !same(trait);
  const sameOwn = (trait: keyof Traits): boolean => same(trait) && !shared.has(entry[trait]);

  const isInPlace = entry.link === earlier.link;
  const readsTheSame = same("title") && !differs("text");

  if (sameOwn("id") && isInPlace) return true;

  // Moved, or given a new id.
  if (same("title") && same("date") && (sameOwn("id") || sameOwn("link") || same("text"))) return true;

  // Edited. A date with no time of day is too little for an entry that also says something else.
  if (sameOwn("date") && (sameOwn("id") || same("link") || (isInPlace && same("title"))))
    return !differs("text") || Number(entry.date) % DAY !== 0;

  // Only the date was renewed.
  if (differs("date") && !(isStamped && same("title")))
    return readsTheSame && (sameOwn("id") ? same("text") : sameOwn("link") && !differs("id"));

  // The dates are missing, shared or alike, so the other traits decide.
  if (sameOwn("link")) return !differs("text") || (same("title") && !differs("id"));
  return readsTheSame && (sameOwn("id") || (isInPlace && !differs("id")));
}
