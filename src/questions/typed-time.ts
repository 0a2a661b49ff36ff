import { findItem } from "../changes/items.ts";
import { sameTimes } from "../clock/arming.ts";
import { describeTiming } from "../time/describe.ts";
import { readTime } from "../time/grammar/index.ts";
import { localTime } from "../time/local.ts";
import { nextOccurrence } from "../time/occurrences.ts";
import type { Choice, TimeReading } from "../time/reading.ts";
import { readingContext, type Scope } from "../workspaces/scope.ts";
import type { Purpose } from "./question.ts";

const HALF_OF_DAY = /^(?:in the |at )?(?:(a\.?m|morning)|p\.?m|afternoon|evening|night)\.?$/i;

/** Reads words that are only a time, against the item that they would change. */
export function readTimeFor(scope: Scope, purpose: Purpose, text: string): TimeReading {
  if (purpose.for === "pause") return readPauseEnd(scope, text);
  if (purpose.for === "snooze" && /^[1-9]\d{0,2}$/.test(text)) return readSnoozeNumber(scope, text);

  const id = purpose.for === "reminder" ? purpose.input.id : undefined;
  const task = id === undefined ? undefined : findItem(scope, "task", id, { orDeleted: true });

  return readTime(text, readingContext(scope, task), task && { base: task.timing });
}

/** "Until" includes its day. */
function readPauseEnd(scope: Scope, text: string): TimeReading {
  const context = readingContext(scope);

  return readTime(text, {
    ...context,
    dayParts: { ...context.dayParts, default: context.dayParts.endOfDay },
  });
}

/** After a ring, "10" may be minutes or an hour of the day. */
function readSnoozeNumber(scope: Scope, number: string): TimeReading {
  const context = readingContext(scope);

  const choices = [`in ${number} minutes`, `at ${number}`].flatMap((phrase, index) => {
    const reading = readTime(phrase, context);
    if (reading.kind !== "understood") return [];

    return {
      timing: reading.timing,
      label: index === 0 ? `${number} min` : describeTiming(reading.timing, context),
    };
  });

  return oneOf(choices);
}

/** Reads a typed answer to "07:00 or 19:00?". What it leaves out, such as the day or the repeat, stays as asked. */
export function readAnswer(scope: Scope, choices: Choice[], text: string): TimeReading {
  const context = readingContext(scope);
  const half = HALF_OF_DAY.exec(text);

  const inThatHalf = choices.filter(({ timing, zone = context.zone }) => {
    const isMorning = localTime(nextOccurrence(timing, zone, context.now) ?? 0, zone) < "12:00";

    return half && isMorning === Boolean(half[1]);
  });
  if (inThatHalf.length > 0) return oneOf(inThatHalf);

  const retimed: Choice[] = [];

  for (const choice of choices) {
    const reading = readTime(
      text,
      { ...context, zone: choice.zone ?? context.zone },
      { base: choice.timing },
    );
    if (reading.kind !== "understood") return reading;

    const { timing, zone = choice.zone, nag = choice.nag } = reading;
    const label = describeTiming(timing, { ...context, zone: zone ?? context.zone });
    if (
      !retimed.some((other) =>
        sameTimes(
          scope,
          { timing, timezone: zone ?? null },
          { timing: other.timing, timezone: other.zone ?? null },
        ),
      )
    )
      retimed.push({ label, timing, zone, nag });
  }

  return oneOf(retimed);
}

function oneOf(choices: Choice[]): TimeReading {
  const [first, second] = choices;

  return first && !second
    ? { ...first, kind: "understood" }
    : { kind: "question", question: "Which one?", choices };
}
