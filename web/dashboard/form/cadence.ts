// The two fields that say when a schedule or a timed rule runs.
import { UserError } from "../../../src/base/errors.ts";
import { phrase, t, word } from "../../../src/base/text/t.ts";
import type { Rule, Schedule } from "../../../src/db/tables.ts";
import { readingContext, type Scope, timeContext } from "../../../src/engine/scope.ts";
import { editableTiming } from "../../../src/language/editable.ts";
import { describeTiming, readRepeat } from "../../../src/language/index.ts";
import type { When } from "../../../src/language/time/reading.ts";
import type { Timing } from "../../../src/time/timing.ts";
import type { ZoneMatch } from "../../../src/time/zones/search.ts";
import { zoneLabel } from "../../../src/time/zones.ts";
import type { Typed } from "../typed.ts";
import type { Field } from "./fields.ts";
import { picked, type Reading } from "./reading.ts";

const TIMES = [
  phrase("every day at 8am"),
  phrase("every weekday at 8am"),
  phrase("every Monday at 9am"),
  phrase("every 6 hours"),
  phrase("every hour"),
];

export function cadenceFields({ workspace: { timezone } }: Scope, title: string): Field[] {
  return [
    {
      name: "when",
      title,
      hint: t("Such as “every weekday at 8am”, or a cron line: 30 7 * * 1-5."),
      suggestions: TIMES.map(word),
      required: true,
    },
    {
      name: "zone",
      title: t("Time zone"),
      placeholder: timezone ? t("Follow the chat ({zone})", { zone: zoneLabel(timezone) }) : undefined,
      hint: t("Type a city to tie it to that place."),
      required: !timezone,
    },
  ];
}

export function cadenceValues(scope: Scope, stored: Pick<Schedule, "timing" | "timezone">): Typed {
  return {
    when: editableTiming(stored.timing, timeContext(scope, stored)),
    zone: zoneLabel(stored.timezone ?? ""),
  };
}

/** What was left as it is stored comes back undefined. `zones` are the matches for the typed zone. */
export function readCadence(
  scope: Scope,
  form: Reading,
  zones: ZoneMatch[],
  what: "schedule" | "rule",
  stored: Schedule | Rule | undefined,
): { timing: Timing | undefined; timezone: string | null | undefined } {
  const zone = form.field("zone", Boolean(stored), (text, choice) => readZone(scope, text, zones, choice));
  const current = { timing: stored?.timing, timezone: zone === undefined ? stored?.timezone : zone };
  const when = form.field("when", Boolean(stored), (text, choice) =>
    readWhen(scope, what, current, text, choice),
  );

  if (zone && when?.zone && zone !== when.zone)
    form.problems.zone = {
      text: t("The time is given in {zone}. Name the zone in only one place.", { zone: when.zone }),
    };

  return { timing: when?.timing, timezone: when?.zone ?? zone };
}

function readZone(scope: Scope, text: string, zones: ZoneMatch[], choice?: string): string | null {
  if (text === "" && scope.workspace.timezone === null)
    throw new UserError(phrase("This chat has no time zone yet. Type your city."));
  if (text === "") return null;

  const [first, second] = zones;
  if (!first) throw new UserError(phrase("I don't know that place. Try the nearest big city."));

  return (second ? picked(t("Which one do you mean?"), zones, choice) : first).zone;
}

function readWhen(
  scope: Scope,
  what: "schedule" | "rule",
  current: { timing: Timing | undefined; timezone: string | null | undefined },
  text: string,
  choice?: string,
): When {
  const context = readingContext(scope, current);
  const reading = readRepeat(text, current.timing, context);
  if (reading.kind === "unclear") {
    const problem = text === "" ? phrase("Say when it should run.") : phrase("I cannot read that as a time.");

    throw new UserError(phrase("{problem} Try “every weekday at 8am” or a cron line.", { problem }));
  }

  const readings = reading.kind === "question" ? reading.choices : [reading];
  if (readings.length > 0 && readings.every(({ timing }) => "at" in timing))
    throw new UserError(
      phrase(
        "{what, select, rule {A timed rule} other {A schedule}} repeats. Say how often, such as “every day at 8am”.",
        { what },
      ),
    );

  if (reading.kind === "question") return picked(reading.question, reading.choices, choice);
  if (reading.nag) throw new UserError(phrase("Only a reminder can nag. Give the time alone."));
  if (!reading.alternative) return reading;

  const both = [reading, reading.alternative].map((when) => ({
    ...when,
    label: describeTiming(when.timing, context),
  }));
  return picked(t("Which one do you mean?"), both, choice);
}
