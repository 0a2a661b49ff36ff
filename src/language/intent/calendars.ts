// Readers of sentences about followed calendars. They decide which calendar, event or repeat is meant.

import { phrase } from "../../base/text/t.ts";
import { repeats } from "../../time/occurrences.ts";
import type { CalendarDays, CalendarDeed, DaysOffFinder } from "../calendars.ts";
import * as pack from "../index.ts";
import type { Intent, IntentOf } from "../intent.ts";
import { afterEventRing, eventSilence, eventsQuestion, newLead, pauseUntilEvent } from "./events.ts";
import type { Reader, Situation } from "./situation.ts";

/** The text without its exception for a calendar's days, if it has one that names a calendar. */
export function withoutDaysOff(
  text: string,
  find: DaysOffFinder | undefined,
): { text: string; exceptDuring: CalendarDays } | undefined {
  for (const { name, rest } of find ? pack.splitDaysOff(text) : []) {
    const exceptDuring = find?.(name);
    if (exceptDuring) return { text: rest, exceptDuring };
  }

  return undefined;
}

const calendarChange: Reader = (text, { calendars, itemsNamed }) => {
  for (const { deed, name, isCalled, isAll, isPlain } of pack.readCalendarWords(text)) {
    const all = calendars.all();
    const { ids, isWhole } = name ? calendars.named(name) : { ids: [], isWhole: false };
    const inView = calendars.inView();

    if (name === "") {
      const meant = isAll && isCalled ? all : inView ? [inView] : isCalled ? all : [];
      if (meant.length > 0) return onCalendars(meant, deed, isAll);
    } else if (
      ids.length > 0 &&
      (isCalled || (isPlain && isWhole && itemsNamed(name).fitting.length === 0))
    ) {
      return onCalendars(ids, deed, false);
    }
  }

  return null;
};

function onCalendars(ids: number[], deed: CalendarDeed, isAll: boolean): Intent {
  const isForEach = isAll && deed !== "show" && !(typeof deed === "object" && "name" in deed);

  return ids.length === 1 || isForEach
    ? { kind: "calendar", ids, deed }
    : { kind: "whichCalendar", ids, deed };
}

/** "Remind me an hour before the board call". After a command, `isCued` makes "remind me" needless. */
export function eventReminder(
  line: string,
  situation: Situation,
  isCued = false,
): IntentOf<"remindOfEvent"> | null {
  const { text, priority } = pack.splitPriority(line);

  for (const { name, days, ...request } of pack.readEventReminder(text, situation.context, isCued)) {
    const { ids, isWhole } = situation.calendars.eventsNamed(name, days);

    // A sentence that has a time of its own needs none from a bare "before".
    if (request.leads.length === 0 && situation.reminders()[0]?.reading.kind === "understood") continue;

    // A reminder of just that name is likelier to be meant than an event that only holds the words.
    if (ids.length > 0 && (isWhole || !situation.itemsNamed(name).isWhole))
      return { kind: "remindOfEvent", eventIds: ids, request: { ...request, priority, orNext: !days } };
  }

  return null;
}

const daysOffChange: Reader = (text, situation) => {
  for (const { subject, name, skips } of pack.readDaysOffChange(text)) {
    const days = situation.calendars.daysOffNamed(name);
    if (!days || situation.reminders().some(({ exceptDuring }) => exceptDuring)) continue;

    const found = subject ? situation.itemsNamed(subject).fitting : situation.inMind().items;
    const [item, other] = found.filter(({ timing }) => found.length === 1 || (timing && repeats(timing)));
    if (item && !other && !skips && !situation.calendars.skipsDays(item)) continue;
    if (item && !other) return { kind: "skipDuring", item, days, skips };

    if (item || subject === "") {
      const reason = phrase(
        "I can't tell which repeat that is for, so nothing is changed. Reply to its card.",
      );
      return { kind: "refuse", reason };
    }
  }

  return null;
};

export const calendarRequest: Reader = (text, situation) => {
  if (situation.file) return null;
  if (pack.asksForCalendars(text)) return { kind: "command", name: "calendars", text: "" };
  if (situation.calendars.all().length === 0) return null;

  const readers = [
    afterEventRing,
    newLead,
    calendarChange,
    eventSilence,
    eventReminder,
    daysOffChange,
    pauseUntilEvent,
    eventsQuestion,
  ];

  return readers.reduce<Intent | null>((intent, read) => intent ?? read(text, situation), null);
};

/** "Move the board call to Friday", where that is an event and no reminder. */
export const changeToEvent: Reader = (text, { calendars, itemsNamed }) => {
  if (calendars.all().length === 0) return null;

  const change = pack
    .readChanges(text)
    .find(
      ({ subject, isOrder }) =>
        isOrder &&
        subject.is === "named" &&
        itemsNamed(subject.words).fitting.length === 0 &&
        calendars.eventsNamed(subject.words).ids.length > 0,
    );
  if (!change) return null;

  const reason =
    change.edit.kind === "skip"
      ? phrase(
          "I can't skip one time of a calendar's event, so it still rings. Delete that time in your calendar, and I follow within 15 minutes. Or say “mute” and its name now, and “unmute” and its name afterwards.",
        )
      : phrase(
          "That is an event in your calendar, which I can only read. Change it there, and I follow within 15 minutes. To stop its rings, say “mute” and its name.",
        );

  return { kind: "refuse", reason };
};
