import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines, paragraphs, rich } from "../../base/text/rich.ts";
import { oneLine, plural } from "../../base/text/words.ts";
import {
  DEFAULT_DAILY_CAP,
  DEFAULT_LATE_LIMIT_HOURS,
  DEFAULT_QUIET_HOURS,
  DEFAULT_WORKING_HOURS,
} from "../../db/shapes/preferences.ts";
import * as actions from "../../engine/cards/actions.ts";
import { nextLabel } from "../../engine/cards/timing.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { dueWords } from "../../features/tasks/cards/task-lines.ts";
import { formatTime, formatTimeOfDay } from "../../language/format.ts";
import { weekdayShort } from "../../language/index.ts";
import type { DayPart } from "../../time/context.ts";
import { zoneLabel } from "../../time/zones.ts";
import type { ZoneChange } from "./operations.ts";

export const DAY_PART_NAMES: Record<DayPart, string> = {
  default: "No time given",
  morning: "Morning",
  afternoon: "Afternoon",
  evening: "Evening",
  tonight: "Tonight",
  endOfDay: "End of day",
};

const MOST_MOVES_LISTED = 10;

export function settingsCard(scope: Scope): Message {
  const { preferences, isGroup, openToAll } = scope.workspace;
  const {
    quietHours = DEFAULT_QUIET_HOURS,
    lateLimitHours = DEFAULT_LATE_LIMIT_HOURS,
    workingHours = DEFAULT_WORKING_HOURS,
    dailyCap = DEFAULT_DAILY_CAP,
    clock,
    dateOrder,
  } = preferences;
  const context = timeContext(scope);

  const quiet =
    quietHours === "off"
      ? "off"
      : `${formatTimeOfDay(quietHours.from, context)} to ${formatTimeOfDay(quietHours.to, context)}`;
  const dates = dateOrder ? { dayFirst: "4 May", monthFirst: "5 April" }[dateOrder] : "I will ask";

  return message(
    lines(
      bold("⚙️ Settings"),
      `Time zone: ${zoneLabel(context.zone)}, now ${formatTime(scope.now, context)}`,
      `Clock: ${clock ? `${clock}-hour` : "24-hour, but I ask whether “at 7” is am or pm"}`,
      `04/05 means: ${dates}`,
      `Quiet hours: ${quiet}. Times that you choose always ring.`,
      `Notices that I think of: at most ${plural(dailyCap, "message")} a day`,
      `Working hours: ${workingHours.days
        .toSorted((one, other) => ((one + 6) % 7) - ((other + 6) % 7))
        .map(weekdayShort)
        .join(
          " ",
        )}, ${formatTimeOfDay(workingHours.from, context)} to ${formatTimeOfDay(workingHours.to, context)}`,
      `A missed schedule still runs up to ${plural(lateLimitHours, "hour")} late`,
      isGroup && `This group: ${openToAll ? "every member can use me" : "only invited people can use me"}`,
    ),
    [
      actions.changeSetting.button("Time zone", "zone"),
      actions.changeSetting.button("Quiet hours", "quietHours"),
    ],
    [
      actions.changeSetting.button("Working hours", "workingHours"),
      actions.changeSetting.button("Daily cap", "dailyCap"),
    ],
    [
      clock !== "12" && actions.chooseClock.button("12-hour clock", "12"),
      clock !== "24" && actions.chooseClock.button("24-hour clock", "24"),
    ],
    [
      dateOrder !== "dayFirst" && actions.chooseDateOrder.button("Day/month", "dayFirst"),
      dateOrder !== "monthFirst" && actions.chooseDateOrder.button("Month/day", "monthFirst"),
    ],
    [
      actions.openSettings.button("Times of day", "dayParts"),
      actions.changeSetting.button("Late limit", "lateLimitHours"),
    ],
    isGroup && [
      actions.openGroup.button(openToAll ? "Only invited people" : "Open to all members", !openToAll),
    ],
  );
}

export function dayPartsCard(scope: Scope): Message {
  const context = timeContext(scope);
  const parts = Object.entries(DAY_PART_NAMES) as [DayPart, string][];

  return message(
    lines(
      bold("Times of day"),
      ...parts.map(([part, name]) => `${name}: ${formatTimeOfDay(context.dayParts[part], context)}`),
    ),
    ...inRows(
      parts.map(([part, name]) => actions.changeSetting.button(name, part)),
      3,
    ),
    [actions.openSettings.button("‹ Back", "main")],
  );
}

export function zoneReceipt(scope: Scope, { previous, moved, kept, deadlines }: ZoneChange): Message {
  const context = timeContext(scope);
  const listed = moved.slice(0, MOST_MOVES_LISTED).map((item) => {
    const next = nextLabel(scope, item);

    return dotted(`• ${oneLine(nameOf(item), 60)}`, next && `next ${next}`);
  });

  return message(
    paragraphs(
      rich("🌍 ", bold(zoneLabel(context.zone)), `, where it is ${formatTime(scope.now, context)} now.`),
      moved.length > 0 &&
        lines(
          "Moved to your new local time:",
          ...listed,
          moved.length > listed.length && `…and ${moved.length - listed.length} more`,
        ),
      deadlines.length > 0 &&
        lines(
          "Task deadlines, in your new local time:",
          ...deadlines
            .slice(0, MOST_MOVES_LISTED)
            .map((task) => dotted(`• ${oneLine(task.title, 60)}`, dueWords(scope, task))),
          deadlines.length > MOST_MOVES_LISTED &&
            `…and ${deadlines.length - MOST_MOVES_LISTED} more in /tasks`,
        ),
      kept > 0 && `Not moved: ${kept} with a single time, an interval or a zone of their own.`,
    ),
    [previous !== null && previous !== context.zone && actions.chooseZone.button("Undo", previous)],
  );
}
