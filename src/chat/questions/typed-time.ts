import { findItem } from "../../engine/changes/items.ts";
import type { Purpose } from "../../engine/questions/question.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { deadlineContext, followUpContext } from "../../features/tasks/deadlines.ts";
import { onThatDay } from "../../features/tasks/typed-deadline.ts";
import { inCalendarDays } from "../../features/tasks/working-days.ts";
import { choicesOf, describeTiming, readTime } from "../../language/index.ts";
import type { Choice, TimeReading } from "../../language/time/reading.ts";
import type { TimeContext } from "../../time/context.ts";
import { repeats } from "../../time/occurrences.ts";
import type { Timing } from "../../time/timing.ts";

const SNOOZE_NUMBER = /^snooze(?: it)?(?: for)? ([1-9]\d{0,2})[.!]?$/i;

export const NO_TIME = /^(none|never|no (deadline|due date|date|follow[ -]?up))\.?$/i;

export function contextFor(
  scope: Scope,
  purpose: Purpose,
  item?: { timezone?: string | null | undefined },
): TimeContext {
  if (purpose.for === "followUp") return followUpContext(scope);

  return (purpose.for === "task" ? deadlineContext : readingContext)(scope, item);
}

/** Deadlines and follow-ups are counted in days. */
export function inDays(
  purpose: Purpose,
  reading: TimeReading,
  text: string,
  context: TimeContext,
): TimeReading {
  return purpose.for === "task" || purpose.for === "followUp" ? onThatDay(reading, text, context) : reading;
}

/** Reads words that are only a time, against the item that they would change. */
export function readTimeFor(scope: Scope, purpose: Purpose, typed: string): TimeReading {
  const text = inCalendarDays(scope, typed);
  if (purpose.for === "pause") return readPauseEnd(scope, text);
  if (purpose.for === "snooze" && /^[1-9]\d{0,2}$/.test(text)) return readSnoozeNumber(scope, text);

  const minutes = purpose.for === "snooze" ? SNOOZE_NUMBER.exec(text)?.[1] : undefined;
  if (minutes) return readTime(`in ${minutes} minutes`, readingContext(scope));

  if ((purpose.for === "task" || purpose.for === "followUp") && NO_TIME.test(text))
    return { kind: "understood", timing: { kind: "none" } };

  const id = purpose.for === "reminder" || purpose.for === "task" ? purpose.input.id : undefined;
  const task = id === undefined ? undefined : findItem(scope, "task", id, { orDeleted: true });

  const context = contextFor(scope, purpose, task);
  const base = task?.timing.kind === "none" ? undefined : task?.timing;
  const reading = inDays(purpose, readTime(text, context, { base }), text, context);

  return task && repeats(task.timing) ? keepingRepeat(reading, text, context, task.timing) : reading;
}

/** "Friday", said of a repeat, may move it or end it. */
function keepingRepeat(reading: TimeReading, text: string, context: TimeContext, base: Timing): TimeReading {
  if (reading.kind !== "understood" || repeats(reading.timing)) return reading;

  const repeated = readTime(text.replace(/^(on\s+)?/i, "every "), context, { base });
  const once = choicesOf(reading, context).map((choice) => ({
    ...choice,
    label: `Only once: ${choice.label}`,
  }));

  return {
    kind: "question",
    question: "This one repeats. Should it stop repeating?",
    choices: [...(repeated.kind === "understood" ? choicesOf(repeated, context) : []), ...once],
  };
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

export function oneOf(choices: Choice[]): TimeReading {
  const [first, second] = choices;

  return first && !second
    ? { ...first, kind: "understood" }
    : { kind: "question", question: "Which one?", choices };
}
