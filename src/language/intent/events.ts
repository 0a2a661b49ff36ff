// Readers of sentences about the events of followed calendars.

import { phrase, t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { DAY } from "../../time/units.ts";
import type { EventRequest } from "../calendars.ts";
import * as pack from "../index.ts";
import type { Intent } from "../intent.ts";
import { asking } from "../time/reading.ts";
import { fieldsOf } from "../time/resolve/calendar.ts";
import type { Reader, Situation } from "./situation.ts";

function silencing({ calendars }: Situation, eventId: number, isSilent: boolean): Intent {
  const { title, calendarIds } = calendars.titleOf(eventId);

  return { kind: "calendar", ids: calendarIds, deed: { title, isSilent } };
}

/** "Mute the standup", or "stop these" under its ring. A reminder of that name comes first. */
export const eventSilence: Reader = (text, situation) => {
  const { calendars, itemsNamed } = situation;

  for (const { deed, name } of pack.readCalendarWords(text)) {
    const rings = typeof deed === "object" && "rings" in deed && deed.rings;
    if ((rings !== "off" && rings !== "on") || (name && itemsNamed(name).fitting.length > 0)) continue;

    const ids = name ? calendars.eventsNamed(name).ids : [calendars.rung() ?? []].flat();
    if (ids[0] === undefined) continue;
    if (ids.length === 1) return silencing(situation, ids[0], rings === "off");

    const titles = ids.map((id) => oneLine(calendars.titleOf(id).title, 40)).join(", ");
    return {
      kind: "refuse",
      reason: phrase("Several events fit: {titles}. Say it again with more of the title.", { titles }),
    };
  }

  return null;
};

/** An event's ring has nothing to finish or snooze, so a time sets a reminder of its name. */
export const afterEventRing: Reader = (text, situation) => {
  const { calendars, replied, context, question } = situation;
  const eventId = question ? undefined : calendars.rung();
  if (eventId === undefined) return null;

  const { title } = calendars.titleOf(eventId);
  if (replied && pack.asksForQuiet(text)) return silencing(situation, eventId, true);
  if (replied && (pack.acknowledges(text) || pack.readDone(text)?.fits(title)))
    return { kind: "thank", isForRing: false };

  const time = replied || pack.asksToSnooze(text) ? (pack.snoozeTimeIn(text) ?? (replied && text)) : null;
  if (typeof time !== "string" || pack.readNewLead(text, context)) return null;

  const reading = time === "" ? asking(t("When?")) : pack.readTime(time, context);
  return reading.kind === "unclear"
    ? null
    : {
        kind: "remind",
        lines: [{ line: text, priority: undefined, reading: { ...reading, title, cued: true } }],
      };
};

/** "2 hours before": the answer to "How long before?", a reminder for what just rang, or a new time for a reminder. */
export const newLead: Reader = (text, { calendars, context, inMind, itemsNamed }) => {
  const asked = calendars.leadAsked();
  const said = pack.readNewLead(text, context) ?? (asked && pack.readNewLead(`${text} before`, context));
  if (!said) return null;

  const { subject, name, leads, isChange } = said;
  const reminding = (eventIds: number[], request: Partial<EventRequest>): Intent | null =>
    eventIds.length > 0
      ? { kind: "remindOfEvent", eventIds, request: { orNext: false, ...request, leads } }
      : null;

  if (!subject && !name) {
    const rung = calendars.rung();
    if (rung !== undefined) return reminding([rung], {});
    if (asked)
      return {
        kind: "remindOfEvent",
        eventIds: [asked.eventId],
        request: { ...asked.request, leads },
        questionId: asked.questionId,
      };
  }

  const [item, other] = subject ? itemsNamed(subject).fitting : inMind().isSure ? inMind().items : [];
  const followed =
    item?.kind === "task" && !other && leads.length === 1 ? calendars.followedBy(item.id) : undefined;
  if (followed === undefined) return null;

  return reminding(name ? calendars.eventsNamed(name).ids : [followed ?? []].flat(), {
    taskId: isChange ? item?.id : undefined,
  });
};

/** The pause ends on a date, which stays if the event moves. */
export const pauseUntilEvent: Reader = (text, { calendars, itemsNamed }) => {
  const said = pack.readPauseUntilEvent(text);
  if (!said) return null;

  const [item, other] = itemsNamed(said.subject).fitting;
  const [eventId, otherEvent] = calendars.eventsNamed(said.name).ids;
  const days = eventId !== undefined && otherEvent === undefined && calendars.daysOf(eventId);
  if (!item || other || !days) return null;

  const { year, month, day } = fieldsOf(said.isAfter ? days.last : days.first - DAY);
  return {
    kind: "edit",
    edits: [{ item, edit: { kind: "pause", days: { until: { dates: [{ year, month, day }] } } } }],
  };
};

export const eventsQuestion: Reader = (text, { calendars, itemsNamed }) => {
  for (const question of pack.readEventsQuestion(text)) {
    const { name, isCalled } = question;
    const { ids } = calendars.named(name);

    if (ids.length > 0 && (isCalled || question.days || itemsNamed(name).fitting.length === 0))
      return { kind: "events", calendarIds: ids, question };
    if (isCalled) return { kind: "events", calendarIds: calendars.all(), question };
  }

  return null;
};

/** The bot writes to no calendar, so "add it to my calendar" sets a reminder. */
export const calendarEntry: Reader = (line, { context }) => {
  const entry = pack.calendarEntryIn(line);
  const reading = entry && pack.readRequest(entry, context, { cued: true });

  return reading && reading.kind !== "notRequest"
    ? { kind: "remind", lines: [{ line, reading, priority: undefined }] }
    : null;
};

/** A snooze that found no ring, whose time would otherwise be looked for as a title. */
export const straySnooze: Reader = (text, { context }) => {
  const time = pack.asksToSnooze(text) && pack.snoozeTimeIn(text);
  const reason = phrase("I can't tell what to snooze, so nothing is changed. Reply to its ring, or name it.");

  return time && pack.readTime(time, context).kind !== "unclear" ? { kind: "refuse", reason } : null;
};
