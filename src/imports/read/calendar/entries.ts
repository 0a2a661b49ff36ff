import type ICAL from "ical.js";
import { UserError } from "../../../errors.ts";
import { stampValue } from "../../../time/recurrence/stamp.ts";
import { midnightOf, sinceMidnight } from "../../../time/wall.ts";
import { textOf, textsOf } from "./components.ts";
import { instantOf, type Moment, momentsOf, wallIn } from "./moments.ts";
import { between, includes, type Series, seriesOf, shifted } from "./series.ts";
import type { ZoneFinder } from "./zones.ts";

/** One single time or one unbroken repeat. A series with moved or added times makes several. */
export interface Entry {
  id: string;
  component: ICAL.Component;
  /** The component's own start, from which its end and its alarms are measured. */
  anchor: Moment | undefined;
  start: Moment | undefined;
  series: Series | null;
}

/** `changed` are the components that share the main one's UID and name one of its times. */
export function entriesOf(
  uid: string,
  main: ICAL.Component | undefined,
  changed: ICAL.Component[],
  zones: ZoneFinder,
  chatZone: string,
): Entry[] {
  const startOf = (component: ICAL.Component): Moment | undefined =>
    momentsOf(component, "dtstart", zones)[0] ?? momentsOf(component, "due", zones)[0];

  const start = main && startOf(main);
  const idAt = (moment: Moment): string =>
    `${uid} ${start?.dateOnly ? midnightOf(moment.wall) : instantOf(moment, start?.zone ?? "UTC")}`;

  const changes = changed.flatMap((component) =>
    momentsOf(component, "recurrence-id", zones).map((was) => {
      const anchor = startOf(component) ?? was;
      const entry: Entry = { id: idAt(was), component, anchor, start: anchor, series: null };

      return { was, anchor, entry };
    }),
  );
  const moved = changes.map(({ entry }) => entry);
  if (!main) return moved;

  const whole: Entry = { id: uid, component: main, anchor: start, start, series: null };
  if (!start) return [whole, ...moved];
  if (main.hasProperty("exrule")) throw new UserError("its repeat has an EXRULE, which I can't follow");

  const zone = start.zone ?? chatZone;
  const exceptions = [...momentsOf(main, "exdate", zones), ...changes.map(({ was }) => was)];
  const lines = textsOf(main, "x-rrule").filter((line) => line.trim() !== "");
  const series = lines.length > 0 ? seriesOf(start, lines, exceptions, chatZone) : null;

  const isExcepted = (moment: Moment): boolean =>
    exceptions.some((other) =>
      other.dateOnly ? other.wall === midnightOf(wallIn(moment, zone)) : idAt(other) === idAt(moment),
    );
  const added = momentsOf(main, "rdate", zones).map(
    (date): Moment => (date.dateOnly ? { ...start, wall: date.wall + sinceMidnight(start.wall) } : date),
  );
  const singles = [...new Map([start, ...added].map((moment) => [idAt(moment), moment]))]
    .filter(([, moment]) => !isExcepted(moment) && !(series && includes(series, wallIn(moment, zone))))
    .map(([id, moment]): Entry => ({ ...whole, id: series || id !== idAt(start) ? id : uid, start: moment }));
  if (!series) return [...singles, ...moved];

  // A change to "this and all later ones" ends the series, and starts another.
  const splits = changes
    .filter(({ entry }) => entry.component.getFirstProperty("recurrence-id")?.getFirstParameter("range"))
    .map((change) => ({ ...change, from: wallIn(change.was, zone) }))
    .sort((one, other) => one.from - other.from);

  const later = splits.map(({ entry, anchor, from }, index): Entry => {
    const rest = shifted(
      between(series, from, splits[index + 1]?.from ?? Infinity),
      wallIn(anchor, zone) - from,
    );
    if (!rest) throw new UserError(`I can't follow how its repeat changes from ${stampValue(anchor)}`);

    return { ...entry, id: `${entry.id} on`, series: rest };
  });

  const first = splits[0] ? between(series, series.start, splits[0].from) : series;
  return [{ ...whole, series: first }, ...singles, ...moved, ...later];
}

interface Family {
  main?: ICAL.Component;
  changed: Map<string, ICAL.Component>;
}

/** By UID. Of several versions of one entry the highest SEQUENCE counts, and equals are different entries. */
export function familiesOf(components: ICAL.Component[]): Map<string, Family> {
  const families = new Map<string, Family>();
  const sequence = (component: ICAL.Component): number => Number(textOf(component, "sequence"));
  const mark = (component: ICAL.Component): string =>
    ["summary", "dtstart", "due"].map((name) => textOf(component, name)).join(" ");

  for (const component of components) {
    const was = textOf(component, "recurrence-id");
    let uid = textOf(component, "uid") || mark(component);

    const twin = was ? undefined : families.get(uid)?.main;
    if (twin && sequence(twin) === sequence(component) && mark(twin) !== mark(component)) {
      uid += ` ${mark(component)}`;
    }

    const family: Family = families.get(uid) ?? { changed: new Map() };
    const other = was ? family.changed.get(was) : family.main;
    if (other && sequence(other) > sequence(component)) continue;

    if (was) family.changed.set(was, component);
    families.set(uid, was ? family : { ...family, main: component });
  }

  return families;
}
