import type ICAL from "ical.js";
import { UserError } from "../../../../base/errors.ts";
import { phrase } from "../../../../base/text/t.ts";
import { stampValue } from "../../../../time/recurrence/stamp.ts";
import { midnightOf, sinceMidnight } from "../../../../time/wall.ts";
import { sequenceOf } from "../../calendar/components.ts";
import { instantOf, type Moment, momentsOf, wallIn } from "../../calendar/moments.ts";
import { inHomeZone, ruleLines } from "../../calendar/rules.ts";
import type { ZoneFinder } from "../../calendar/zones.ts";
import { between, includes, type Series, seriesOf, shifted } from "./series.ts";

/** One single time or one unbroken repeat. A series with moved or added times makes several. */
export interface Entry {
  id: string;
  component: ICAL.Component;
  /** The component's own start, from which its end and its alarms are measured. */
  anchor: Moment | undefined;
  start: Moment | undefined;
  series: Series | null;
  /** A changed time that the series has since excluded. */
  isDeleted?: boolean;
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

  const lines = main ? ruleLines(main, "x-rrule") : [];
  const written = main && startOf(main);
  const start = written && lines.length > 0 ? inHomeZone(written, lines, zones) : written;
  const idAt = (moment: Moment): string =>
    `${uid} ${start?.dateOnly ? midnightOf(moment.wall) : instantOf(moment, start?.zone ?? "UTC")}`;

  const changes = changed.flatMap((component) =>
    momentsOf(component, "recurrence-id", zones).map((was) => {
      const anchor = startOf(component) ?? was;
      const entry: Entry = { id: idAt(was), component, anchor, start: anchor, series: null };

      return { was, anchor, entry };
    }),
  );
  if (!main) return changes.map(({ entry }) => entry);

  const whole: Entry = { id: uid, component: main, anchor: start, start, series: null };
  if (!start) return [whole, ...changes.map(({ entry }) => entry)];
  if (main.hasProperty("x-exrule"))
    throw new UserError(phrase("its repeat has an EXRULE, which I can't follow"));

  const zone = start.zone ?? chatZone;
  const excluded = momentsOf(main, "exdate", zones);
  const exceptions = [...excluded, ...changes.map(({ was }) => was)];
  const series = lines.length > 0 ? seriesOf(start, lines, exceptions, chatZone) : null;

  const isAmong = (others: Moment[], moment: Moment): boolean =>
    others.some((other) =>
      other.dateOnly ? other.wall === midnightOf(wallIn(moment, zone)) : idAt(other) === idAt(moment),
    );

  // Some apps exclude a time when they move it, so a move that is newer than the series stands.
  const moved = changes.map(({ entry, was, anchor }): Entry => {
    const isNewMove = idAt(anchor) !== idAt(was) && sequenceOf(entry.component) > sequenceOf(main);

    return { ...entry, isDeleted: isAmong(excluded, was) && !isNewMove };
  });

  const added = momentsOf(main, "rdate", zones).map(
    (date): Moment => (date.dateOnly ? { ...start, wall: date.wall + sinceMidnight(start.wall) } : date),
  );
  const singles = [...new Map([start, ...added].map((moment) => [idAt(moment), moment]))]
    .filter(
      ([, moment]) => !isAmong(exceptions, moment) && !(series && includes(series, wallIn(moment, zone))),
    )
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
    if (!rest)
      throw new UserError(
        phrase("I can't follow how its repeat changes from {date}", { date: stampValue(anchor) }),
      );

    return { ...entry, id: `${entry.id} on`, series: rest };
  });

  const first = splits[0] ? between(series, series.start, splits[0].from) : series;
  return [{ ...whole, series: first }, ...singles, ...moved, ...later];
}
