import { language, t } from "../base/text/t.ts";
import type { TimeContext } from "../time/context.ts";
import { remember } from "../time/recurrence/remember.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../time/units.ts";
import { midnightOf, parseTimeOfDay, toWall, wallToIso } from "../time/wall.ts";

const DATE_STYLES = {
  weekday: { weekday: "long" },
  shortWeekday: { weekday: "short" },
  month: { month: "short" },
  date: { day: "numeric", month: "short" },
  dateWithYear: { day: "numeric", month: "short", year: "numeric" },
} as const;
const A_SUNDAY = Date.UTC(2023, 0, 1);

// Making a format takes far longer than using it.
const dateFormat = remember((key) => {
  const [tag, style] = key.split(" ") as [string, keyof typeof DATE_STYLES];
  return new Intl.DateTimeFormat(tag, { ...DATE_STYLES[style], timeZone: "UTC" });
});
const relativeFormat = remember((tag) => new Intl.RelativeTimeFormat(tag, { numeric: "auto" }));

/** British English has "Sept", where every other month has three letters. */
function styled(wall: number, style: keyof typeof DATE_STYLES): string {
  return dateFormat(`${language().tag} ${style}`)
    .format(wall)
    .replace(/Sept\b/, "Sep");
}

/** Sunday is 0, and also 7. */
export function weekdayName(weekday: number): string {
  return styled(A_SUNDAY + weekday * DAY, "weekday");
}

export function weekdayShort(weekday: number): string {
  return styled(A_SUNDAY + weekday * DAY, "shortWeekday");
}

/** January is 1. */
export function monthName(month: number): string {
  return styled(Date.UTC(2023, month - 1), "month");
}

export function ordinal(number: number): string {
  return t("{number, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", { number });
}

export function formatWallTime(wall: number, context: TimeContext, withSeconds = false): string {
  const time = wallToIso(wall).slice(-8, withSeconds ? undefined : -3);
  if (context.clock !== "12") return time;

  const hour = Number(time.slice(0, 2));
  const face = `${hour % 12 || 12}${time.slice(2)}`;

  return hour < 12 ? t("{time} am", { time: face }) : t("{time} pm", { time: face });
}

/** "1 Apr", with the year when it is not the current one. */
export function formatWallDate(wall: number, context: TimeContext): string {
  const thisYear = new Date(toWall(context.now, context.zone)).getUTCFullYear();

  return styled(wall, new Date(wall).getUTCFullYear() === thisYear ? "date" : "dateWithYear");
}

export function formatWallDay(wall: number, context: TimeContext): string {
  const daysAhead = (midnightOf(wall) - midnightOf(toWall(context.now, context.zone))) / DAY;
  if (Math.abs(daysAhead) <= 1) return relativeFormat(language().tag).format(daysAhead, "day");

  return t("{weekday} {date}", {
    weekday: styled(wall, "shortWeekday"),
    date: formatWallDate(wall, context),
  });
}

export function formatTime(at: number, context: TimeContext, withSeconds = false): string {
  return formatWallTime(toWall(at, context.zone), context, withSeconds);
}

export function formatTimeOfDay(time: string, context: TimeContext): string {
  return formatWallTime(parseTimeOfDay(time), context);
}

export function formatDay(at: number, context: TimeContext): string {
  return formatWallDay(toWall(at, context.zone), context);
}

export function formatInstant(at: number, context: TimeContext): string {
  const withSeconds = Math.abs(at - context.now) <= 5 * MINUTE && at % MINUTE >= SECOND;
  return t("{day} {time}", { day: formatDay(at, context), time: formatTime(at, context, withSeconds) });
}

export function formatUpcoming(instants: readonly number[], context: TimeContext): string {
  return instants.map((at) => formatInstant(at, context)).join(" · ");
}

/** At most two units. Each is rounded before it is chosen, so that 59.9 s reads "1 min". */
export function formatDuration(ms: number): string {
  const length = Math.abs(ms);

  const inSeconds = (count: number): string => t("{count, number} s", { count });
  const inMinutes = (count: number): string => t("{count} min", { count });
  const inHours = (count: number): string => t("{count} h", { count });
  const inDays = (count: number): string =>
    t("{count, plural, one {{count} day} other {{count} days}}", { count });

  const tenths = Math.round(length / 100);
  if (tenths < 100) return inSeconds(tenths / 10);

  const seconds = Math.round(length / SECOND);
  if (seconds < 300) return inTwoUnits(seconds, 60, inMinutes, inSeconds);

  const minutes = Math.round(length / MINUTE);
  if (minutes < 24 * 60) return inTwoUnits(minutes, 60, inHours, inMinutes);

  return inTwoUnits(Math.round(length / HOUR), 24, inDays, inHours);
}

type InUnit = (count: number) => string;

function inTwoUnits(count: number, perLarge: number, inLarge: InUnit, inSmall: InUnit): string {
  const [whole, rest] = [Math.floor(count / perLarge), count % perLarge];

  return [whole > 0 && inLarge(whole), rest > 0 && inSmall(rest)].filter(Boolean).join(" ");
}
