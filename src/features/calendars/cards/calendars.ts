import { and, eq, gt, inArray, isNotNull, isNull, ne, sql } from "drizzle-orm";
import type { Message } from "../../../base/text/message.ts";
import { inRows, message } from "../../../base/text/message.ts";
import type { Rich } from "../../../base/text/rich.ts";
import { bold, dotted, italic, lines, rich, struck } from "../../../base/text/rich.ts";
import { t, word } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Calendar, EventRow } from "../../../db/tables.ts";
import { calendarEvents, calendars, schedules, tasks } from "../../../db/tables.ts";
import { outcomeLine, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, listingOf } from "../../../engine/cards/paging.ts";
import type { Change } from "../../../engine/changes/change.ts";
import type { Scope } from "../../../engine/scope.ts";
import { timeContext, zoneOf } from "../../../engine/scope.ts";
import { formatDuration, formatInstant, formatTime } from "../../../language/format.ts";
import { localDate } from "../../../time/local.ts";
import { MINUTE } from "../../../time/units.ts";
import * as actions from "../actions.ts";
import { skipping } from "../days-off.ts";
import { calendarName, eventTitle, FOLLOWED, nextEvents } from "../events.ts";
import { nextRing } from "../ring-times.ts";
import { EVENT_MARK, whenWords } from "./events.ts";

const OFFERED_MINUTES = [0, 5, 10, 15, 30, 60];

export function calendarHealth(scope: Scope, { error, checkedAt, failingSince, readAt }: Calendar): string {
  const timeOf = (at: number | null): string => formatInstant(at ?? 0, timeContext(scope));

  if (readAt === null) return t("⏳ not checked yet");

  return error
    ? t("⚠️ failing since {time}. {error}", { time: timeOf(failingSince), error: oneLine(word(error), 200) })
    : t("✅ checked {time}", { time: timeOf(checkedAt) });
}

export function ringsWords({
  isSilent,
  minutesBefore,
}: Pick<Calendar, "isSilent" | "minutesBefore">): string {
  if (isSilent) return t("🔕 Silent: its events only show in agendas");
  if (minutesBefore === null) return t("🔔 Rings at each event's own alarms, or else 10 min before");

  return minutesBefore === 0
    ? t("🔔 Rings as each event starts")
    : t("🔔 Rings {length} before each event", { length: formatDuration(minutesBefore * MINUTE) });
}

function details(scope: Scope, calendar: Calendar): Rich {
  const next = calendar.readAt === null ? null : nextEvents(scope, calendar.id, 3);
  const lineOf = (event: EventRow): Rich => {
    const ringAt = nextRing(calendar, event, scope.now);
    const isSameDay = ringAt && localDate(ringAt, zoneOf(scope)) === localDate(event.startsAt, zoneOf(scope));

    return dotted(
      `• ${eventTitle(event, 60)}`,
      whenWords(scope, event),
      ringAt !== null && `🔔 ${(isSameDay ? formatTime : formatInstant)(ringAt, timeContext(scope))}`,
    );
  };

  return lines(
    dotted(calendar.site, calendarHealth(scope, calendar)),
    ringsWords(calendar),
    !calendar.isSilent &&
      calendar.silentTitles.length > 0 &&
      t("🔕 No rings for {titles}", {
        titles: calendar.silentTitles.map((title) => eventTitle({ title }, 40)).join(", "),
      }),
    !calendar.tellsChanges && t("Changes to it are not mentioned"),
    calendar.unread > 0 &&
      t("⚠️ {count, plural, one {# entry} other {# entries}} of it could not be read", {
        count: calendar.unread,
      }),
    calendar.unknownZone &&
      t("⚠️ I don't know its time zone “{zone}”, so check those times", { zone: calendar.unknownZone }),
    next &&
      (next.length > 0 ? lines(t("Next:"), ...next.map(lineOf)) : t("It has no events in the next year.")),
  );
}

export function calendarCard(scope: Scope, calendar: Calendar): Message {
  const { id, tellsChanges } = calendar;

  return message(
    lines(rich(`${EVENT_MARK} `, bold(calendarName(calendar))), details(scope, calendar)),
    [
      actions.ringsMenu.button(t("Rings"), id),
      actions.askCalendarField.button(t("Rename"), id, "name"),
      actions.checkNow.button(t("Refresh"), id),
    ],
    [
      actions.switchChanges.button(
        tellsChanges ? t("Don't mention changes") : t("Mention changes"),
        id,
        !tellsChanges,
      ),
      calendar.error !== null && actions.askCalendarField.button(t("New address"), id, "address"),
    ],
    [actions.dropCalendar.button(t("Unfollow"), id), actions.calendarsPage.button(t("‹ All"), 0)],
  );
}

/** The reminders still to ring whose time follows one of the calendar's events. */
function countFollowers(scope: Scope, calendarId: number): number {
  const at = sql`${tasks.follows} ->> 'at'`;
  const events = scope.core.db
    .select({ id: calendarEvents.id })
    .from(calendarEvents)
    .where(eq(calendarEvents.calendarId, calendarId));

  return scope
    .rows(tasks)
    .count(
      and(
        isNotNull(tasks.follows),
        isNull(tasks.deletedAt),
        ne(tasks.status, "done"),
        gt(at, scope.now),
        eq(at, sql`${tasks.timing} ->> 'at'`),
        inArray(sql`${tasks.follows} ->> 'eventId'`, events),
      ),
    );
}

export function calendarReceipt(scope: Scope, change: Change<"calendar">): Message {
  const { item: calendar, outcome } = change;
  const name = calendarName(calendar);

  if (calendar.deletedAt !== null) {
    const count = [tasks, schedules].reduce(
      (sum, table) => sum + scope.rows(table).count(skipping(table, calendar.id)),
      0,
    );
    const followers = countFollowers(scope, calendar.id);

    return message(
      lines(
        t.rich("🗑 No longer following {name}", { name: struck(name) }),
        followers > 0 &&
          t(
            "{count, plural, one {# reminder for its events stays, and rings once at the time that it has} other {# reminders for its events stay, and ring once at the times that they have}} now.",
            { count: followers },
          ),
        count > 0 &&
          t(
            "{count, plural, one {# repeat} other {# repeats}} that skipped its days will come on those too.",
            { count },
          ),
      ),
      [undoButton(change)],
    );
  }

  const isNew = outcome === "created";
  return message(
    lines(
      isNew ? t.rich("✅ Following {name}", { name: bold(name) }) : outcomeLine(change, bold(name)),
      details(scope, calendar),
      isNew &&
        italic(t("I check it every 15 minutes. Its address is a secret, so you may delete your message.")),
    ),
    [
      actions.ringsMenu.button(t("Rings"), calendar.id),
      actions.openCalendar.button(t("Edit"), calendar.id),
      undoButton(change),
    ],
  );
}

export function ringChoiceWords(rings: "own" | "off" | number): string {
  if (rings === "own") return t("Its own alarms");
  if (rings === "off") return t("🔕 Silent");

  return rings === 0 ? t("At the start") : t("{length} before", { length: formatDuration(rings * MINUTE) });
}

export const RING_CHOICES = ["own", ...OFFERED_MINUTES, "off"] as const;

export function ringsCard(calendar: Calendar): Message {
  const { id } = calendar;
  const choices = RING_CHOICES.map((rings) => actions.chooseRings.button(ringChoiceWords(rings), id, rings));

  return message(
    lines(
      t.rich("When should the events of {name} ring?", { name: bold(calendarName(calendar)) }),
      ringsWords(calendar),
    ),
    ...inRows(choices, 2),
    [
      actions.askCalendarField.button(t("Other time"), id, "minutes"),
      actions.openCalendar.button(t("‹ Back"), id),
    ],
  );
}

export function notFollowedCard({ id, site, error }: Calendar): Message {
  return message(t("⚠️ Not following the calendar at {site}. {error}", { site, error: error ?? "" }), [
    actions.retryCalendar.button(t("Try again"), id),
  ]);
}

export function brokenNotice(scope: Scope, calendar: Calendar): Message {
  const { id, failingSince, error } = calendar;
  const values = {
    name: bold(calendarName(calendar)),
    time: formatInstant(failingSince ?? 0, timeContext(scope)),
  };

  return message(
    lines(
      t.rich("⚠️ I have not been able to read the calendar {name} since {time}.", values),
      error && word(error),
      t("The events that I know of still ring, but they may be out of date. I keep trying."),
    ),
    [
      actions.askCalendarField.button(t("New address"), id, "address"),
      actions.openCalendar.button(t("Open"), id),
    ],
  );
}

export const whereToFindAddress = (): Rich =>
  lines(
    t("Send me a calendar's private address, and I show and ring its events. It is under:"),
    t("• Google: Settings › your calendar › Secret address in iCal format"),
    t("• Outlook: Settings › Calendar › Shared calendars › Publish › ICS"),
    t("• iCloud: ⓘ beside the calendar › Public Calendar › Share Link"),
    t("• Nextcloud: Edit calendar › Share link"),
  );

export function calendarList(scope: Scope, page: number): Message {
  const all = scope.rows(calendars).all(FOLLOWED);
  if (all.length === 0) return message(lines(t("You follow no calendar yet."), whereToFindAddress()));

  const listing = listingOf(all, page);
  const entries = listing.shown.map((calendar, index) =>
    dotted(
      rich(`${listing.offset + index + 1}. `, bold(calendarName(calendar))),
      calendar.isSilent && "🔕",
      calendarHealth(scope, calendar),
    ),
  );

  return message(
    lines(
      t("📆 {count, plural, one {# calendar} other {# calendars}}", { count: all.length }),
      ...entries,
      italic(t("To follow another, send me its address.")),
    ),
    ...listButtons(listing, actions.openCalendar.button, actions.calendarsPage.button),
  );
}
