import { dotted, lines, type Rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { formatDuration, formatInstant } from "../../language/format.ts";
import { describeTiming } from "../../language/index.ts";
import { followsZone } from "../../time/occurrences.ts";
import { DAY } from "../../time/units.ts";
import { zoneLabel } from "../../time/zones.ts";
import { isPaused, isPausePlanned, ringsThroughPause } from "../pause.ts";
import { whyUnavailable } from "../plugins/settings.ts";
import { type Scope, timeContext, zoneOf } from "../scope.ts";
import { nextTimes } from "../timers/forecast.ts";
import { kindOf, type Timed } from "../timers/timed.ts";
import { timerDue } from "../timers/timers.ts";
import { breakLines } from "./breaks.ts";
import { holidayLine } from "./holidays.ts";
import { moment } from "./moment.ts";

/** The rule in words, with its zone. */
export function ruleLine(scope: Scope, item: Pick<Timed, "timing" | "timezone">): string {
  const { timing } = item;
  const context = timeContext(scope, item);
  const words = describeTiming(timing, context);
  // A rule that names its own zone says so itself, and elapsed time has none.
  if (timing.kind !== "once") return followsZone(timing) ? `${words} (${zoneLabel(context.zone)})` : words;

  if (context.zone !== zoneOf(scope)) {
    return t("{time} ({zone}), which is {local} for {isGroup, select, true {the group} other {you}}", {
      isGroup: scope.workspace.isGroup,
      time: words,
      zone: zoneLabel(context.zone),
      local: formatInstant(timing.at, timeContext(scope)),
    });
  }

  const away = timing.at - scope.now;
  return away > 0 && away < DAY
    ? t("{time} · in {duration}", { time: words, duration: formatDuration(roundedUp(away)) })
    : words;
}

// "In 20 minutes" should not come back as 19, a moment after it was said.
function roundedUp(ms: number): number {
  const step = ms > 120_000 ? 60_000 : 1000;

  return Math.ceil(ms / step) * step;
}

/** The rule and its next three times, from the stored row and its timer. */
export function timingLines(scope: Scope, item: Timed): Rich {
  const times = nextTimes(scope, item, 3);
  const [next] = times;
  const isDue = next !== undefined && next < scope.now;
  const listed = times.map((at) => {
    const time = moment(scope, at, item);

    return at < scope.now ? t.rich("{time} (due already)", { time }) : time;
  });
  const rule = ruleLine(scope, item);
  const unavailable = "jobType" in item && whyUnavailable(scope, item.jobType);
  const dueAt = timerDue(scope, kindOf(item), item.id);
  const silenced = dueAt !== null && isPaused(scope, dueAt) && !ringsThroughPause(scope, item);

  return lines(
    item.timing.kind === "once" ? moment(scope, item.timing.at, item, rule) : rule,
    item.timing.kind === "once" && !silenced
      ? isDue && t("That time came before I could set it, so it rings now.")
      : next !== undefined && t.rich("Next: {times}", { times: dotted(...listed) }),
    breakLines(scope, item),
    holidayLine(scope, item),
    unavailable && t("⏸ Skipped for now: {reason}", { reason: unavailable }),
    silenced && pauseLine(scope),
  );
}

export function nextLabel(scope: Scope, item: Timed): string | null {
  const [next] = nextTimes(scope, item, 1);

  return next === undefined ? null : formatInstant(next, timeContext(scope));
}

export function pauseLine(scope: Scope): string | null {
  const { pausedAt, pausedUntil } = scope.workspace;
  const shown = (at: number | null): string => formatInstant(at ?? 0, timeContext(scope));
  if (isPaused(scope)) return t("⏸ Paused until {time}. /resume ends it.", { time: shown(pausedUntil) });

  return isPausePlanned(scope)
    ? t("⏸ Pause from {start} until {end}. /resume cancels it.", {
        start: shown(pausedAt),
        end: shown(pausedUntil),
      })
    : null;
}
