import { DEFAULT_WORKING_HOURS } from "../../db/shapes/preferences.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { DAY } from "../../time/units.ts";
import { toWall } from "../../time/wall.ts";

const COUNTS = "one two three four five six seven eight nine ten".split(" ");
const WORKING_DAYS = new RegExp(
  String.raw`(?:\b(?:in|within) |^)([1-9]\d{0,2}|a|${COUNTS.join("|")}) (?:working |business |work ?)days?\b(?!.*\b(?:due|deadline)\b)`,
  "i",
);

/** Turns "in 2 working days" into calendar days, as the time grammar does not know which days the chat works. */
export function inCalendarDays(scope: Scope, text: string): string {
  const { days } = scope.workspace.preferences.workingHours ?? DEFAULT_WORKING_HOURS;
  const today = toWall(scope.saidAt, zoneOf(scope));

  return text.replace(WORKING_DAYS, (_, count: string) => {
    const wanted = Number(count) || COUNTS.indexOf(count.toLowerCase()) + 1 || 1;
    const working = Array.from({ length: wanted * 7 }, (_, index) => index + 1).filter((ahead) =>
      days.includes(new Date(today + ahead * DAY).getUTCDay()),
    );

    return `in ${working[wanted - 1]} days`;
  });
}
