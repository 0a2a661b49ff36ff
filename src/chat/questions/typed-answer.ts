import { sameTimes } from "../../engine/identity.ts";
import type { QuestionBody } from "../../engine/questions/question.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { describeTiming, readTime } from "../../language/index.ts";
import type { Choice, TimeReading } from "../../language/time/reading.ts";
import { localTime } from "../../time/local.ts";
import { nextOccurrence } from "../../time/occurrences.ts";
import { contextFor, NO_TIME, oneOf, readTimeFor } from "./typed-time.ts";

const HALF_OF_DAY = /^(?:in the |at )?(?:(a\.?m|morning)|p\.?m|afternoon|evening|night)\.?$/i;
const YES = /^(yes|yep|yeah|y)[.!]?$/i;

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
