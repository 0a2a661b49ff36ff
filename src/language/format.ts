import type { TimeContext } from "../time/context.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../time/units.ts";
import { midnightOf, parseTimeOfDay, toWall, wallToIso } from "../time/wall.ts";
import { monthName, weekdayShort } from "./en/describe/words.ts";

const NEAR_DAYS: Record<number, string> = { [-1]: "yesterday", 0: "today", 1: "tomorrow" };

export function formatWallTime(wall: number, context: TimeContext, withSeconds = false): string {
  const time = wallToIso(wall).slice(-8, withSeconds ? undefined : -3);
  if (context.clock !== "12") return time;

  const hour = Number(time.slice(0, 2));
  return `${hour % 12 || 12}${time.slice(2)} ${hour < 12 ? "am" : "pm"}`;
}

/** "1 Apr", with the year when it is not the current one. */
export function formatWallDate(wall: number, context: TimeContext): string {
  const date = new Date(wall);
  const dayAndMonth = `${date.getUTCDate()} ${monthName(date.getUTCMonth() + 1)}`;
  const thisYear = new Date(toWall(context.now, context.zone)).getUTCFullYear();

  return date.getUTCFullYear() === thisYear ? dayAndMonth : `${dayAndMonth} ${date.getUTCFullYear()}`;
}

export function formatWallDay(wall: number, context: TimeContext): string {
  const daysAhead = (midnightOf(wall) - midnightOf(toWall(context.now, context.zone))) / DAY;
  return (
    NEAR_DAYS[daysAhead] ?? `${weekdayShort(new Date(wall).getUTCDay())} ${formatWallDate(wall, context)}`
  );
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
  return `${formatDay(at, context)} ${formatTime(at, context, withSeconds)}`;
}

export function formatUpcoming(instants: readonly number[], context: TimeContext): string {
  return instants.map((at) => formatInstant(at, context)).join(" · ");
}

/** At most two units. Each is rounded before it is chosen, so that 59.9 s reads "1 min". */
export function formatDuration(ms: number): string {
  const length = Math.abs(ms);

  const tenths = Math.round(length / 100);
  if (tenths < 100) return `${tenths / 10} s`;

  const seconds = Math.round(length / SECOND);
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 300) return withRest(`${Math.floor(seconds / 60)} min`, seconds % 60, "s");

  const minutes = Math.round(length / MINUTE);
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 24 * 60) return withRest(`${Math.floor(minutes / 60)} h`, minutes % 60, "min");

  const hours = Math.round(length / HOUR);
  const days = Math.floor(hours / 24);
  return withRest(days === 1 ? "1 day" : `${days} days`, hours % 24, "h");
}

function withRest(whole: string, rest: number, unit: string): string {
  return rest === 0 ? whole : `${whole} ${rest} ${unit}`;
}
