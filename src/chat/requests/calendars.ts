// What is said in the chat about followed calendars.

import { desc, eq } from "drizzle-orm";
import { orRefusal, UserError } from "../../base/errors.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Message } from "../../base/text/message.ts";
import { inRows, message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { folded, oneLine } from "../../base/text/words.ts";
import { calendarEvents, calendars, outbox } from "../../db/tables.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { findItem } from "../../engine/changes/items.ts";
import { justSent } from "../../engine/outbox/sent.ts";
import { ask } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import { readingContext, zoneOf } from "../../engine/scope.ts";
import { openCalendar, pickEvent, ringsMenu } from "../../features/calendars/actions.ts";
import { calendarCard } from "../../features/calendars/cards/calendars.ts";
import { whenWords } from "../../features/calendars/cards/events.ts";
import { daysOffNamed } from "../../features/calendars/days-off.ts";
import {
  calendarName,
  calendarsNamed,
  comingEventsNamed,
  eventTitle,
  FOLLOWED,
  spanOfEvent,
} from "../../features/calendars/events.ts";
import { remindOfEvent } from "../../features/calendars/followers.ts";
import { changeCalendar, checkCalendar, unfollowCalendar } from "../../features/calendars/operations.ts";
import type { CalendarDeed, CalendarLookups, EventRequest } from "../../language/calendars.ts";
import { readMinutes } from "../../language/index.ts";
import { remembered } from "../../language/names.ts";
import type { AskedDays } from "../../language/query.ts";
import { hull, spansOf } from "../../language/spans.ts";
import { dismissQuestion } from "../actions.ts";

const MOST_OFFERED = 6;

/** For one message. */
export function calendarLookups(scope: Scope, repliedTo: number | undefined): CalendarLookups {
  return {
    all: () => scope.rows(calendars).ids(FOLLOWED),
    named(words) {
      const { fitting, isWhole } = calendarsNamed(scope, words);

      return { ids: fitting.map(({ id }) => id), isWhole };
    },
    inView: () => calendarShown(scope, repliedTo),
    eventsNamed: (words, days) => nextOfEachNamed(scope, words, days),
    daysOffNamed: remembered((words) => daysOffNamed(scope, words)),
  };
}

/** A calendar's card and its receipt are known by their Rings button. */
function calendarShown(scope: Scope, repliedTo: number | undefined): number | undefined {
  const sent =
    repliedTo === undefined
      ? justSent(scope)
      : scope.rows(outbox).first(eq(outbox.messageId, repliedTo), desc(outbox.id));
  const buttons = sent?.payload && "message" in sent.payload ? (sent.payload.message.buttons ?? []) : [];
  const [id] = buttons.flat().flatMap(({ data }) => ringsMenu.parse(data) ?? []);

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

  return ids.map((id) =>
    receipt(
      scope,
      deed === "unfollow" ? unfollowCalendar(scope, { id }) : changeCalendar(scope, { id, ...deed }),
    ),
  );
}

export function askWhichCalendar(scope: Scope, ids: number[]): Message {
  const buttons = ids.map((id) =>
    openCalendar.button(oneLine(calendarName(findItem(scope, "calendar", id)), 30), id),
  );

  return message(t("❓ Which calendar? Nothing is changed yet."), ...inRows(buttons, 2));
}

/** Sets the reminders, or asks which of the events they are for. */
export function remindOfEvents(scope: Scope, eventIds: number[], request: EventRequest): Message[] {
  const { leads, ...shared } = request;
  const [id, other] = eventIds;
  if (id !== undefined && other === undefined)
    return leads.map((lead) => receipt(scope, remindOfEvent(scope, { ...lead, ...shared, id })));

  const questionId = ask(scope, { kind: "whichEvent", request });
  const choices = eventIds
    .flatMap((eventId) => scope.rows(calendarEvents).get(eventId) ?? [])
    .map((event) => [
      pickEvent.button(`${eventTitle(event, 30)} · ${whenWords(scope, event)}`, questionId, event.id),
    ]);

  return [
    message(t("❓ Which event? Nothing is set yet."), ...choices, [
      dismissQuestion.button(t("Cancel"), questionId),
    ]),
  ];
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
