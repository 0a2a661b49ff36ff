import type ICAL from "ical.js";
import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { WebError } from "../../net/web.ts";
import { decode } from "../decode.ts";
import { label } from "../imports/links.ts";
import { withoutControls } from "../plain-text.ts";
import { componentsOf, isCancelled, opened, type Source, textOf } from "./components.ts";
import { type Describer, describer, type Reading } from "./event.ts";
import { type Family, familiesOf } from "./families.ts";
import { headerValue, isCalendar, isCancellation, isOldFormat, ownName, withWholeLetters } from "./file.ts";
import { CALENDAR_LIMITS } from "./limits.ts";
import { occurrencesOf } from "./occurrences.ts";
import { type Stepper, steppers } from "./steps.ts";
import type { CalendarEvent, CalendarEvents, CalendarRequest } from "./types.ts";
import { isFlagged, markWholeDays } from "./whole-days.ts";
import { zoneFinder } from "./zones.ts";

/** Throws a `WebError` for anything but a whole calendar, so that no event seems to have been removed. */
export function readEvents({ bytes, contentType, from, to, zone }: CalendarRequest): CalendarEvents {
  const text = decode(withWholeLetters(bytes), contentType).replace(/\r+\n|\r/g, "\n");
  checkKind(text);

  const { sources, damaged: unread, isWhole } = componentsOf(text, checkCount);
  if (!isWhole) throw new WebError(phrase("That calendar is cut off before its end."));

  const named = (kind: string): Source[] => sources.filter(({ name }) => name === kind);
  const unknownZones = new Set<string>();
  const zones = zoneFinder(
    [...opened(named("vtimezone"))],
    headerValue(text, "X-WR-TIMEZONE"),
    { now: from, zone },
    (name) => unknownZones.add(name),
  );

  const stepper = steppers();
  const events: CalendarEvent[] = [];

  for (const [, family] of familiesOf(isCancellation(text) ? [] : named("vevent"))) {
    try {
      for (const event of eventsOf(family, { from, to, zone, zones }, stepper())) events.push(event);
    } catch (error) {
      const first = family.main ?? family.changes[0];
      if (!(error instanceof UserError && first)) throw error;

      const what = label(withoutControls(textOf(first, "summary"))) || phrase("An entry with no title");
      unread.push({ uid: family.key, what, why: error.wording });
    }

    checkCount(events.length);
  }

  return {
    name: oneLine(withoutControls(ownName(text) ?? ""), CALENDAR_LIMITS.nameLength) || null,
    events: events.sort((one, other) => one.start - other.start),
    unread,
    unknownZones: [...unknownZones].slice(0, CALENDAR_LIMITS.unknownZones),
  };
}

function checkKind(text: string): void {
  if (/^\s*</.test(text))
    throw new WebError(phrase("That is a web page, not a calendar. It may be asking for a sign-in."));
  if (!isCalendar(text)) throw new WebError(phrase("That is not a calendar in iCalendar (.ics) format."));
  if (isOldFormat(text))
    throw new WebError(phrase("This is an old vCalendar 1.0 file. Export it again as iCalendar (.ics)."));
}

function checkCount(events: number): void {
  const most = CALENDAR_LIMITS.events;

  if (events > most)
    throw new WebError(
      phrase("That calendar has over {most, number} events, which is more than I can read.", { most }),
    );
}

function eventsOf(family: Family, reading: Reading, step: Stepper): CalendarEvent[] {
  const { from, to, zones, zone } = reading;
  const uid = family.key;
  const describers = new Map<ICAL.Component, Describer>();

  markWholeDays(family.main, family.changes, zones, zone, isFlagged);

  return occurrencesOf(family, reading, step)
    .filter(({ component }) => !isCancelled(component))
    .map(({ slot, component, start, end }): CalendarEvent => {
      const describe = describers.get(component) ?? describer(component, reading);
      describers.set(component, describe);

      return { id: slot ? `${uid} ${slot}` : uid, uid, ...describe(start, end) };
    })
    .filter(({ start, end }) => start < to && (start >= from || end > from));
}
