import { findItem } from "../changes/items.ts";
import { sameTimes } from "../clock/arming.ts";
import type { TimeContext } from "../time/context.ts";
import { describeTiming } from "../time/describe.ts";
import { choicesOf, readTime } from "../time/grammar/index.ts";
import { atTimeOfDay, localTime } from "../time/local.ts";
import { nextOccurrence, repeats } from "../time/occurrences.ts";
import type { Choice, TimeReading } from "../time/reading.ts";
import type { Timing } from "../time/timing.ts";
import { deadlineContext, isWholeDay } from "../work/deadlines.ts";
import { WHOLE_DAY } from "../work/shapes.ts";
import { readingContext, type Scope } from "../workspaces/scope.ts";
import type { Purpose, QuestionBody } from "./question.ts";

const HALF_OF_DAY = /^(?:in the |at )?(?:(a\.?m|morning)|p\.?m|afternoon|evening|night)\.?$/i;
const YES = /^(yes|yep|yeah|y)[.!]?$/i;
const SNOOZE_NUMBER = /^snooze(?: it)?(?: for)? ([1-9]\d{0,2})[.!]?$/i;

const NO_TIME = /^(none|never|no (deadline|due date|date|follow[ -]?up))\.?$/i;

export function contextFor(
  scope: Scope,
  purpose: Purpose,
  item?: { timezone?: string | null | undefined },
): TimeContext {
  return (purpose.for === "task" ? deadlineContext : readingContext)(scope, item);
}

/** Reads words that are only a time, against the item that they would change. */
export function readTimeFor(scope: Scope, purpose: Purpose, text: string): TimeReading {
  if (purpose.for === "pause") return readPauseEnd(scope, text);
  if (purpose.for === "snooze" && /^[1-9]\d{0,2}$/.test(text)) return readSnoozeNumber(scope, text);

  const minutes = purpose.for === "snooze" ? SNOOZE_NUMBER.exec(text)?.[1] : undefined;
  if (minutes) return readTime(`in ${minutes} minutes`, readingContext(scope));

  if ((purpose.for === "task" || purpose.for === "followUp") && NO_TIME.test(text))
    return { kind: "understood", timing: { kind: "none" } };

  const id = purpose.for === "reminder" || purpose.for === "task" ? purpose.input.id : undefined;
  const task = id === undefined ? undefined : findItem(scope, "task", id, { orDeleted: true });

  const context = contextFor(scope, purpose, task);
  const isWhole = task?.policy && task.dueAt !== null && isWholeDay(task.dueAt, context.zone);
  const reading = withWholeDay(
    readTime(text, context, { base: task?.timing.kind === "none" ? undefined : task?.timing }),
    Boolean(isWhole),
    context.zone,
  );

  return task && repeats(task.timing) ? keepingRepeat(reading, text, context, task.timing) : reading;
}

/** A time of day that is kept comes without its seconds. */
function withWholeDay(reading: TimeReading, wasWhole: boolean, zone: string): TimeReading {
  if (
    !wasWhole ||
    reading.kind !== "understood" ||
    reading.timing.kind !== "once" ||
    !isWholeDay(reading.timing.at, zone)
  )
    return reading;

  return { ...reading, timing: { kind: "once", at: atTimeOfDay(reading.timing.at, zone, WHOLE_DAY) } };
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

/** Reads a typed answer to a question. What it leaves out, such as the day or the repeat, stays as asked. */
export function readAnswer(
  scope: Scope,
  asked: Extract<QuestionBody, { kind: "time" }>,
  text: string,
): TimeReading {
  const { purpose, known } = asked;
  const choices = asked.choices
    .filter((choice) => typeof choice !== "string")
    .filter(({ timing }) => timing.kind !== "none");
  if (NO_TIME.test(text)) return readTimeFor(scope, purpose, text);

  const context = readingContext(scope);
  const half = HALF_OF_DAY.exec(text);

  const inThatHalf = choices.filter(({ timing, zone = context.zone }) => {
    const isMorning = localTime(nextOccurrence(timing, zone, context.now) ?? 0, zone) < "12:00";

    return half && isMorning === Boolean(half[1]);
  });
  const namesHalf = inThatHalf.length > 0 && inThatHalf.length < choices.length;
  if (namesHalf && (inThatHalf.length === 1 || !known)) return oneOf(inThatHalf);
  if (choices.length === 1 && YES.test(text)) return oneOf(choices);

  if (known) {
    const reading = readTime(
      text,
      contextFor(scope, purpose, "input" in purpose ? purpose.input : undefined),
      {
        known,
      },
    );

    return reading.kind === "unclear" && inThatHalf.length > 0 ? oneOf(inThatHalf) : reading;
  }

  return choices.length > 0 ? retimedChoices(scope, choices, text) : readTimeFor(scope, purpose, text);
}

function retimedChoices(scope: Scope, choices: Choice[], text: string): TimeReading {
  const context = readingContext(scope);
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
      retimed.push({ label, timing, zone, nag, ownTitle: choice.ownTitle });
  }

  return oneOf(retimed);
}

function oneOf(choices: Choice[]): TimeReading {
  const [first, second] = choices;

  return first && !second
    ? { ...first, kind: "understood" }
    : { kind: "question", question: "Which one?", choices };
}
