import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { withImpliedParts } from "../../../time/recurrence/implied.ts";
import { isPlainInterval, PERIOD_LENGTHS, type Rule } from "../../../time/recurrence/rule.ts";
import { patternSeries } from "../../../time/recurrence/series.ts";
import { DAY } from "../../../time/units.ts";
import { WebError } from "../../net/web.ts";
import { CALENDAR_LIMITS } from "./limits.ts";

/** A rule's wall times from `first` through `last`. */
export type Stepper = (rule: Rule, start: number, first: number, last: number) => number[];

/** Makes a stepper for each event. One that does too much work loses its event, and all together the file. */
export function steppers(): () => Stepper {
  let stepsOfAll = 0;

  return () => {
    let steps = 0;

    return (rule, start, first, last) => {
      const end = Math.min(last, rule.until?.wall ?? Infinity);
      if (end < Math.max(first, start)) return [];
      if (timesADay(rule, start) > CALENDAR_LIMITS.timesADay) throw tooOften();

      const next = patternSeries(rule, start);
      const walls: number[] = [];
      // A count has to be followed from the start.
      let wall: number | null = (rule.count === undefined ? Math.max(first, start) : start) - 1;

      for (let left = rule.count ?? Infinity; left > 0; left -= 1) {
        if (++steps > CALENDAR_LIMITS.stepsOfOneEvent) throw tooOften();

        wall = next(wall);
        stepsOfAll += wall === null ? CALENDAR_LIMITS.stepsInVain : 1;
        if (stepsOfAll > CALENDAR_LIMITS.steps)
          throw new WebError(phrase("That calendar's repeats take too much work to read."));

        if (wall === null || wall > end) break;
        if (wall >= first) walls.push(wall);
      }

      return walls;
    };
  };
}

function timesADay(rule: Rule, start: number): number {
  const { byHour, byMinute, bySecond } = withImpliedParts(rule, start);
  const named = (byHour?.length ?? 24) * (byMinute?.length ?? 60) * (bySecond?.length ?? 60);
  const period = PERIOD_LENGTHS[rule.freq] ?? DAY;

  if (isPlainInterval(rule)) return Math.min(DAY / period / rule.interval, rule.count ?? Infinity);
  return period < DAY ? named / rule.interval : named;
}

export function tooOften(): UserError {
  return new UserError(phrase("it repeats too often"));
}
