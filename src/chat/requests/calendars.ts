// What is said in the chat about followed calendars.

import { and, desc, eq, gte, inArray } from "drizzle-orm";
import { orRefusal, UserError } from "../../base/errors.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Button, Message } from "../../base/text/message.ts";
import { inRows, message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { capitalised, folded, oneLine } from "../../base/text/words.ts";
import {
  calendarEvents,
  calendars,
  type EventRow,
  isTask,
  type OutboxRow,
  outbox,
  questions,
  runs,
  STANDING_EVENTS,
} from "../../db/tables.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { findItem } from "../../engine/changes/items.ts";
import { justSent } from "../../engine/outbox/sent.ts";
import { ask } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import { readingContext, zoneOf } from "../../engine/scope.ts";
import { daysAhead } from "../../features/briefing/agenda.ts";
import { pickCalendar, pickEvent, pickLead, ringsMenu } from "../../features/calendars/actions.ts";
import { calendarCard, ringChoiceWords } from "../../features/calendars/cards/calendars.ts";
import { namedEventsCard, whenWords } from "../../features/calendars/cards/events.ts";
import { daysOffNamed } from "../../features/calendars/days-off.ts";
import {
  calendarName,
  calendarsNamed,
  comingEventsNamed,
  eventsIn,
  eventTitle,
  FOLLOWED,
  nextEvents,
  spanOfEvent,
} from "../../features/calendars/events.ts";
import { remindOfEvent } from "../../features/calendars/followers.ts";
import { changeCalendar, checkCalendar, unfollowCalendar } from "../../features/calendars/operations.ts";
import { isFollowing } from "../../features/reminders/cards/event.ts";
import type {
  CalendarDeed,
  CalendarLookups,
  EventRequest,
  EventsQuestion,
} from "../../language/calendars.ts";
import { readMinutes } from "../../language/index.ts";
import { remembered } from "../../language/names.ts";
import type { AskedDays } from "../../language/query.ts";
import { formatSpan, hull, spansOf } from "../../language/spans.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { dismissQuestion } from "../actions.ts";

const MOST_OFFERED = 6;
const MOST_LISTED = 25;
const OFFERED_LEADS = [10, 30, 60, 120, 1440];

/** For one message. */
export function calendarLookups(scope: Scope, repliedTo: number | undefined): CalendarLookups {
  const events = scope.rows(calendarEvents);

  return {
    all: () => scope.rows(calendars).ids(FOLLOWED),
    named(words) {
      const { fitting, isWhole } = calendarsNamed(scope, words);

      return { ids: fitting.map(({ id }) => id), isWhole };
    },
    inView: () => calendarShown(scope, repliedTo),
    eventsNamed: (words, days) =>
      words
        ? nextOfEachNamed(scope, words, days)
        : { ids: nextMeeting(scope).map(({ id }) => id), isWhole: true },
    titleOf(eventId) {
      const { title = "" } = events.get(eventId) ?? {};
      const isAlike = (id: number): boolean =>
        nextEvents(scope, id, 1, eq(calendarEvents.title, title)).length > 0 ||
        events.get(eventId)?.calendarId === id;

      return { title, calendarIds: scope.rows(calendars).ids(FOLLOWED).filter(isAlike) };
    },
    daysOf(eventId) {
      const event = events.get(eventId);

      return event?.isWholeDay ? { first: event.startsAt, last: event.endsAt - DAY } : undefined;
    },
    rung() {
      const { kind, batchId } = messageInView(scope, repliedTo) ?? {};
      const rings =
        kind === "event"
          ? scope.rows(outbox).all(eq(outbox.batchId, batchId ?? 0), { limit: MOST_OFFERED })
          : [];
      const rung = rings.flatMap(
        ({ runId }) => events.get(scope.rows(runs).get(runId ?? 0)?.subjectId ?? 0, STANDING_EVENTS) ?? [],
      );

      return rung.every(({ title }) => title === rung[0]?.title) ? rung[0]?.id : undefined;
    },
    leadAsked() {
      const [questionId = 0, eventId = 0] = buttonsInView(scope, repliedTo).flatMap(
        ({ data }) => pickLead.parse(data) ?? [],
      );
      const body = scope.rows(questions).get(questionId)?.body;

      return body?.kind === "whichEvent" ? { questionId, eventId, request: body.request } : undefined;
    },
    followedBy(taskId) {
      const task = findItem(scope, "task", taskId);
      if (isTask(task) || task.timing.kind !== "once" || task.sentTo || task.sentBy) return undefined;

      return (isFollowing(task) && task.follows?.eventId) || null;
    },
    skipsDays: ({ kind, id }) => findItem(scope, kind, id).exceptDuring !== null,
    daysOffNamed: remembered((words) => daysOffNamed(scope, words)),
  };
}

/** The one that is replied to, or else the chat's newest, as it is after any edits. */
function messageInView(scope: Scope, repliedTo: number | undefined): OutboxRow | undefined {
  const messageId = repliedTo ?? justSent(scope)?.messageId;

  return messageId ? scope.rows(outbox).first(eq(outbox.messageId, messageId), desc(outbox.id)) : undefined;
}

function buttonsInView(scope: Scope, repliedTo: number | undefined): Button[] {
  const payload = messageInView(scope, repliedTo)?.payload;

  return payload && "message" in payload ? (payload.message.buttons ?? []).flat() : [];
}

function nextMeeting(scope: Scope): EventRow[] {
  const isAhead = and(eq(calendarEvents.isWholeDay, false), gte(calendarEvents.startsAt, scope.now));

  return eventsIn(scope, { from: scope.now, to: scope.now + 366 * DAY }, 1, 0, isAhead);
}

/** With no days, the next seven. */
export function answerAboutEvents(
  scope: Scope,
  calendarIds: number[],
  { days, isNext }: EventsQuestion,
): Message {
  const span = days ? hull(spansOf(days, readingContext(scope), false).spans) : daysAhead(scope, 7);
  const found = isNext
    ? nextMeeting(scope)
    : eventsIn(scope, span, 10 * MOST_LISTED, 0, inArray(calendarEvents.calendarId, calendarIds));
  if (found.length > 0) return namedEventsCard(scope, found, MOST_LISTED);

  return message(
    isNext
      ? t("No meeting is coming up.")
      : t("{days}: no events.", { days: capitalised(formatSpan(span, readingContext(scope))) }),
  );
}

/** A calendar's card and its receipt are known by their Rings button. */
function calendarShown(scope: Scope, repliedTo: number | undefined): number | undefined {
  const [id] = buttonsInView(scope, repliedTo).flatMap(({ data }) => ringsMenu.parse(data) ?? []);

  return scope.rows(calendars).get(id ?? 0, FOLLOWED)?.id;
}

/** The times of one repeat, or of one title, count as one event. */
export function nextOfEachNamed(
  scope: Scope,
  words: string,
  days?: AskedDays,
): { ids: number[]; isWhole: boolean } {
  const spans = days && orRefusal(() => spansOf(days, readingContext(scope), false).spans);
  if (spans instanceof UserError) return { ids: [], isWhole: false };

  const { fitting, isWhole } = comingEventsNamed(scope, words, spans && hull(spans));
  const firsts = [...groupBy(fitting, ({ title }) => folded(title)).values()].flatMap(
    // One that is under way is meant only if there is no other.
    (alike) => alike.find((event) => spanOfEvent(event, zoneOf(scope)).from > scope.now) ?? alike.slice(0, 1),
  );

  return { ids: firsts.slice(0, MOST_OFFERED).map(({ id }) => id), isWhole };
}

export function doOnCalendars(scope: Scope, ids: number[], deed: CalendarDeed): Message[] {
  if (deed === "show") return ids.map((id) => calendarCard(scope, findItem(scope, "calendar", id)));

  if (deed === "refresh") {
    for (const id of ids) checkCalendar(scope, { id });
    return [];
  }

  if (deed !== "unfollow" && "title" in deed) {
    return ids.map((id) => {
      const { silentTitles: had } = findItem(scope, "calendar", id);
      const silentTitles = deed.isSilent
        ? [...new Set([...had, deed.title])]
        : had.filter((title) => title !== deed.title);

      return receipt(scope, changeCalendar(scope, { id, silentTitles }));
    });
  }

  return ids.map((id) =>
    receipt(
      scope,
      deed === "unfollow" ? unfollowCalendar(scope, { id }) : changeCalendar(scope, { id, ...deed }),
    ),
  );
}

export function askWhichCalendar(scope: Scope, ids: number[], deed: CalendarDeed): Message {
  const questionId = ask(scope, { kind: "whichCalendar", deed });
  const buttons = ids.map((id) =>
    pickCalendar.button(oneLine(calendarName(findItem(scope, "calendar", id)), 30), questionId, id),
  );

  return message(t("❓ Which calendar? Nothing is changed yet."), ...inRows(buttons, 2), [
    dismissQuestion.button(t("Cancel"), questionId),
  ]);
}

/** Sets the reminders, or asks which of the events they are for, or how long before it. */
export function remindOfEvents(scope: Scope, eventIds: number[], request: EventRequest): Message[] {
  const { leads, ...shared } = request;
  const [id, other] = eventIds;
  if (id !== undefined && other === undefined && leads.length > 0)
    return leads.map((lead) => receipt(scope, remindOfEvent(scope, { ...lead, ...shared, id })));

  const questionId = ask(scope, { kind: "whichEvent", request });
  const cancel = [dismissQuestion.button(t("Cancel"), questionId)];
  const only = other === undefined && scope.rows(calendarEvents).get(id ?? 0);

  if (only) {
    const offered = OFFERED_LEADS.filter((minutes) =>
      only.isWholeDay ? minutes * MINUTE >= DAY : only.startsAt - minutes * MINUTE > scope.now,
    );
    const buttons = offered.map((minutes) =>
      pickLead.button(ringChoiceWords(minutes), questionId, only.id, minutes),
    );
    const values = { title: eventTitle(only), when: whenWords(scope, only) };
    const start = pickLead.button(ringChoiceWords(0), questionId, only.id, 0);

    return [
      message(
        t("❓ How long before “{title}”, {when}? Nothing is set yet. Pick one, or type it.", values),
        ...inRows([start, ...buttons], 2),
        cancel,
      ),
    ];
  }

  const choices = eventIds
    .flatMap((eventId) => scope.rows(calendarEvents).get(eventId) ?? [])
    .map((event) => [
      pickEvent.button(`${eventTitle(event, 30)} · ${whenWords(scope, event)}`, questionId, event.id),
    ]);

  return [message(t("❓ Which event? Nothing is set yet."), ...choices, cancel)];
}

/** The typed answer to a question on a calendar's card. An address never gets here: see bot/addresses.ts. */
export function setCalendarField(
  scope: Scope,
  id: number,
  field: "name" | "minutes" | "address",
  text: string,
): Message {
  if (field === "name") return receipt(scope, changeCalendar(scope, { id, name: text }));
  if (field === "address") throw new UserError(phrase("Send the calendar's address, or /cancel."));

  const minutes = /^\d+$/.test(text) ? Number(text) : readMinutes(text);
  if (minutes === null) throw new UserError(phrase("Write it like 20 min or 2 hours. Or send /cancel."));

  return receipt(scope, changeCalendar(scope, { id, rings: Math.round(minutes) }));
}
