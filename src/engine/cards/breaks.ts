import type { ButtonRow } from "../../base/text/message.ts";
import { lines, type Rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import type { Break, Stretch } from "../../db/shapes/breaks.ts";
import { isTask, type Schedule, type Task } from "../../db/tables.ts";
import { formatDay, formatInstant } from "../../language/format.ts";
import { formatSpan } from "../../language/spans.ts";
import { startOfDay } from "../../time/local.ts";
import { isWholeDay } from "../../time/whole-day.ts";
import { type Scope, timeContext } from "../scope.ts";
import { breaksOf, isSingle, isSkip, reaches } from "../timers/breaks.ts";
import { nextSlots } from "../timers/slots.ts";
import type { Timed } from "../timers/timed.ts";
import { keepDaysOff, liftBreaks, pauseUntil, skipTime } from "./actions.ts";

const MOST_SHOWN = 5;

/** One of the item's times. A deadline that is a whole day has no hour. */
export function slotWords(scope: Scope, item: Timed, at: number): string {
  const context = timeContext(scope, item);

  return (isTask(item) && isWholeDay(at, context.zone) ? formatDay : formatInstant)(at, context);
}

export function skipWords(scope: Scope, item: Timed, stretch: Stretch): string {
  const context = timeContext(scope, item);
  const { from, to } = stretch;
  if (isSingle(stretch)) return t("Not {time}", { time: slotWords(scope, item, from) });

  const isMidnight = (at: number): boolean => startOfDay(at, context.zone) === at;
  const first = (isMidnight(from) ? formatDay : formatInstant)(from, context);
  const last = isMidnight(to) ? formatDay(to - 1, context) : formatInstant(to, context);
  if (first === last) return t("Not {time}", { time: first });

  return from <= scope.now ? t("Paused until {last}", { last }) : t("Not {first} – {last}", { first, last });
}

function breakLine(scope: Scope, item: Timed, each: Break): string {
  const time = slotWords(scope, item, each.from);
  if (each.doneAt)
    return t("✔️ Done early: {time}", { time: slotWords(scope, item, each.movedTo ?? each.from) });

  return each.movedTo
    ? t("↪️ Only once: {time} → {moved}", { time, moved: slotWords(scope, item, each.movedTo) })
    : `⏭ ${skipWords(scope, item, each)}`;
}

export function breaksAhead(scope: Scope, item: Timed, singlesSince = scope.now): Break[] {
  return breaksOf(item)
    .filter((each) => reaches(each, isSingle(each) ? singlesSince : scope.now))
    .sort((one, other) => one.from - other.from);
}

/** The calendar whose days a repeat skips, and the next of those days. */
function daysOffLine(scope: Scope, item: Timed): string | null {
  if ("trigger" in item || !item.exceptDuring || "at" in item.timing) return null;
  if (!item.daysOff) return t("📆 The calendar whose days it skipped is no longer followed");

  const { name, stretches } = item.daysOff;
  const next = stretches.find(({ to }) => to > scope.now);

  return next
    ? t("📆 Not during {name}, next {days}", { name, days: formatSpan(next, timeContext(scope, item)) })
    : t("📆 Not during {name}, which has no whole days ahead for now", { name });
}

export function breakLines(scope: Scope, item: Timed): Rich | null {
  // A ring that was skipped after it came is shown for the rest of its day.
  const ahead = breaksAhead(scope, item, startOfDay(scope.now, timeContext(scope, item).zone));
  const daysOff = daysOffLine(scope, item);
  if (ahead.length === 0 && !daysOff) return null;

  return lines(
    daysOff,
    ...ahead.slice(0, MOST_SHOWN).map((each) => breakLine(scope, item, each)),
    ahead.length > MOST_SHOWN && t("and {count} more", { count: ahead.length - MOST_SHOWN }),
  );
}

/** For a repeat by the calendar. A reminder's card has its own button to skip. */
export function breakButtons(scope: Scope, item: Task | Schedule): ButtonRow {
  if ("at" in item.timing || item.timing.kind === "none" || !item.enabled) return [];

  const kind = "title" in item ? "task" : "schedule";
  const [next, following] = nextSlots(scope, item, 2);
  const canSkip = next !== undefined && following !== undefined && (kind === "schedule" || isTask(item));
  const liftable = breaksAhead(scope, item).filter(
    ({ from, movedTo = Infinity, doneAt }) =>
      !doneAt && (movedTo === Infinity || Math.min(from, movedTo) > scope.now),
  );

  return [
    canSkip && skipTime.button(t("Skip next"), kind, item.id, next),
    pauseUntil.button(t("Pause until…"), kind, item.id),
    item.exceptDuring && keepDaysOff.button(t("Skip no days"), kind, item.id),
    liftable.length > 0 &&
      liftBreaks.button(liftable.some(isSkip) ? t("End the break") : t("Move back"), kind, item.id),
  ];
}
