import { UserError } from "../../../base/errors.ts";
import { listOf, phrase, t } from "../../../base/text/t.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../../time/units.ts";
import { parseTimeOfDay, sinceMidnight, toWall, wallToIso } from "../../../time/wall.ts";
import { formatWallTime } from "../../format.ts";
import type { Clock, Parts, Period } from "../parts.ts";
import { sortedSet } from "../sets.ts";
import { type Option, type Setting, Unread } from "./branches.ts";

// A time is milliseconds since its day's midnight. It passes 24 hours for "Friday night at 1am".

const NOON = 12 * HOUR;
const DAWN = 5 * HOUR;

/** The hours that can be meant by each part of the day. */
const PERIOD_HOURS: Record<Period, [number, number]> = {
  morning: [0, 12],
  afternoon: [12, 20],
  evening: [15, 24.5],
  night: [17, 29],
  endOfDay: [15, 24.5],
};

function timeOf({ hour, minute, second }: Clock): number {
  if (hour > 23 || minute > 59 || second > 59) {
    throw new UserError(
      phrase("There is no such time as {time}.", { time: `${hour}:${String(minute).padStart(2, "0")}` }),
    );
  }

  return hour * HOUR + minute * MINUTE + second * SECOND;
}

function bothHalves(clock: Clock): [number, number] {
  const am = timeOf(clock) % NOON;
  return [am, am + NOON];
}

export function isOpen(clock: Clock, { context }: Pick<Setting, "context">): boolean {
  return clock.form === "open" && context.clock !== "24";
}

/** The times that an hour can mean. With no am or pm, none before 05:00 is assumed. */
export function wakingReadings(clock: Clock, setting: Setting): number[] {
  return isOpen(clock, setting) ? bothHalves(clock).filter((time) => time >= DAWN) : [timeOf(clock)];
}

export function timeOptions(times: number[], setting: Setting): Option<number>[] {
  return times.map((time) => ({ value: time, label: formatWallTime(time, setting.context) }));
}

/** "HH:MM", with seconds only if there are any. */
export function timeText(time: number): string {
  return wallToIso(time).slice(-8).replace(/:00$/, "");
}

export function periodTime(period: Period, { context }: Setting): number {
  return parseTimeOfDay(context.dayParts[period === "night" ? "tonight" : period]);
}

function inPeriod(clock: Clock, period: Period): number {
  const [from, to] = PERIOD_HOURS[period];
  const isFixed = clock.form === "exact" || clock.form === "midnight" || clock.hour === 0 || clock.hour > 12;
  const readings = isFixed ? [timeOf(clock)] : bothHalves(clock);
  const found = [...readings, ...readings.map((time) => time + DAY)].find(
    (time) => time >= from * HOUR && time < to * HOUR,
  );

  if (found === undefined)
    throw new UserError(
      phrase(
        "That hour is not in the {period, select, morning {morning} afternoon {afternoon} night {night} other {evening}}. Which time do you mean?",
        { period },
      ),
    );
  return found;
}

function onNamedDay(clock: Clock, parts: Parts, setting: Setting): number {
  if (clock.form === "midnight") return midnight(parts, setting);

  const usual = parts.waking && isOpen(clock, setting) ? bothHalves(clock) : wakingReadings(clock, setting);

  return oneReading((parts.clocks?.length === 1 && besideItem(clock, setting)) || usual, setting);
}

/** "10:30" is a 24-hour time, but it is also how people with a 12-hour clock write 22:30. */
export function twelveHourReading(clock: Clock, { context }: Setting): number | undefined {
  const fitsBothClocks = clock.form === "padded" && clock.hour >= 10 && clock.hour <= 12;

  return fitsBothClocks && context.clock !== "24" ? (timeOf(clock) + NOON) % DAY : undefined;
}

/** What a new hour can mean for an item that already has one. Undefined when the item tells nothing. */
function besideItem(clock: Clock, setting: Setting): number[] | undefined {
  const { movedFrom, isDeadline } = setting.context;
  if (!movedFrom || (isDeadline && movedFrom.startsWith("23:59"))) return undefined;

  const old = parseTimeOfDay(movedFrom);
  const [am, pm] = bothHalves(clock);
  const sameHalf = old < NOON ? am : pm;
  const moves = Math.abs(sameHalf - old);

  if (twelveHourReading(clock, setting) === sameHalf && sameHalf >= DAWN && moves <= 6 * HOUR) {
    return moves <= 3 * HOUR ? [sameHalf] : [am, pm];
  }
  if (!isOpen(clock, setting) || (sameHalf < DAWN && old >= DAWN)) return undefined;

  // "Make it 11", said of 12:30, hardly means 23:00.
  return moves > 9 * HOUR ? [am, pm] : [sameHalf];
}

/** Asks between the readings of an hour, if there are several. */
export function oneReading(readings: number[], setting: Setting): number {
  if (readings.length === 1) return readings[0] ?? 0;

  const options = timeOptions(readings, setting);
  const labels = options.map(({ label }) => label);
  const question = t("Is that {times}?", { times: listOf(labels, "or") });

  return setting.ask({ question, options, settlesItself: true });
}

function midnight(parts: Parts, setting: Setting): number {
  const isEveryDay = !parts.weekdays && !parts.dates && !parts.monthDays && (parts.every || parts.recurs);
  if (isEveryDay) return 0;

  return setting.ask({
    question: t("Is that the midnight that starts the day, or the one that ends it?"),
    options: [
      { value: 0, label: t("Start of the day") },
      { value: DAY, label: t("End of the day") },
    ],
    settlesItself: true,
  });
}

/** The times that the words name for a given day or a repeat, or undefined if they name none. */
export function namedTimes(parts: Parts, setting: Setting): number[] | undefined {
  const { clocks, periods } = parts;

  if (parts.sameTime) {
    if (clocks || periods) throw new Unread(t("That names two times of day."));
    return [Math.floor(sinceMidnight(toWall(setting.context.now, setting.context.zone)) / MINUTE) * MINUTE];
  }

  if (!clocks) {
    if (parts.needsClock) throw new UserError(phrase("At what time?"));
    return periods && sortedSet(periods.map((period) => periodTime(period, setting)));
  }

  if (periods && periods.length > 1 && periods.length !== clocks.length) {
    throw new Unread(t("The times and the parts of the day do not pair up."));
  }

  const times = clocks.map((clock, index) => {
    const period = periods?.[index] ?? periods?.[0];
    return period ? inPeriod(clock, period) : onNamedDay(clock, parts, setting);
  });
  if (new Set(times).size < times.length) throw new UserError(phrase("That names the same time twice."));

  return sortedSet(times);
}

export function defaultTime({ context }: Setting): number {
  return parseTimeOfDay(context.dayParts.default);
}

/** The ends of "from 9 to 5". An overnight window ends after 24 hours. */
export function windowTimes([from, to]: [Clock, Clock], setting: Setting): [number, number] {
  const starts = wakingReadings(from, setting);
  const ends = isOpen(to, setting) || isShortAfternoon(from, to) ? bothHalves(to) : [timeOf(to)];
  const pairs = starts.flatMap((start) => ends.map((end): [number, number] => [start, end]));

  const sameDay = pairs.filter(([start, end]) => start < end);
  const overnight = pairs.map(([start, end]): [number, number] => [start, end + DAY]);
  const possible = sameDay.length > 0 ? sameDay : overnight.filter(([start, end]) => end - start < DAY);
  const shortest = possible.filter(([start, end]) => end - start <= NOON);
  const [only, ...others] = sameDay.length === 0 && shortest.length > 0 ? shortest : possible;
  if (only && others.length === 0) return only;

  const options = possible.map((value) => ({
    value,
    label: value.map((time) => formatWallTime(time, setting.context)).join("–"),
  }));

  return setting.ask({ question: t("Between which hours?"), options });
}

/** "9 to 5" is a working day even for someone who uses the 24-hour clock. */
function isShortAfternoon(from: Clock, to: Clock): boolean {
  return from.form === "open" && to.form === "open" && to.hour <= from.hour;
}
