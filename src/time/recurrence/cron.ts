import { type CronExpression, CronExpressionParser } from "cron-parser";
import { messageOf, UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { PRESETS, type Timing } from "../timing.ts";
import { remember } from "./remember.ts";

const MAX_LENGTH = 200;

export const NEVER_RINGS = phrase("That rule never rings. Check that its day exists in its month.");

export function cronLine(timing: Extract<Timing, { kind: "cron" | "preset" }>): string {
  return timing.kind === "cron" ? timing.cron : PRESETS[timing.preset];
}

/** Parsed in UTC, because it is run on wall time. */
export const readCron: (line: string) => CronExpression = remember((line) => {
  if (line.length > MAX_LENGTH)
    throw new UserError(phrase("Shorten the cron line to {count} characters.", { count: MAX_LENGTH }));

  const fields = line.trim().toUpperCase().split(/\s+/);
  if (fields.length !== 5) {
    throw new UserError(
      phrase("A cron line has five fields: minute, hour, day, month and weekday, as in 0 8 * * 1."),
    );
  }

  // cron-parser draws a new random value for H each time it reads the line.
  if (fields.some((field) => /(^|,)H/.test(field)))
    throw new UserError(phrase("Use a number in place of H."));

  try {
    return CronExpressionParser.parse(fields.join(" "), { tz: "UTC" });
  } catch (error) {
    if (messageOf(error).includes("explicit day of month")) throw new UserError(NEVER_RINGS);

    const [, value, range = ""] =
      /^Constraint error, got value (\S+) expected range (\S+)/.exec(messageOf(error)) ?? [];
    const reason = value ? phrase("{value} is outside {range}", { value, range }) : messageOf(error);

    throw new UserError(
      phrase("That cron line is not valid ({reason}). An example is 0 8 * * 1.", { reason }),
    );
  }
});
