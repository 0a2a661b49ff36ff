import { sameTimes } from "../../engine/identity.ts";
import type { QuestionBody } from "../../engine/questions/question.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import {
  describeTiming,
  halfOfDayIn,
  oneOf,
  readCompletion,
  readRepeat,
  saysNoTime,
  saysYes,
} from "../../language/index.ts";
import { asking, type Choice, type TimeReading } from "../../language/time/reading.ts";
import type { TimeContext } from "../../time/context.ts";
import { localTime } from "../../time/local.ts";
import { nextOccurrence } from "../../time/occurrences.ts";
import { answerTo } from "../edits/answer.ts";
import { contextFor, inDays, readTimeFor } from "./typed-time.ts";

/** Reads a typed answer to a question. What it leaves out, such as the day or the repeat, stays as asked. */
export function readAnswer(
  scope: Scope,
  asked: Extract<QuestionBody, { kind: "time" }>,
  text: string,
): TimeReading {
  const { purpose, known } = asked;
  // The edit reads the text itself, against its item.
  if (purpose.for === "edit") return answerTo(purpose, text) ? asking("") : { kind: "unclear", reason: "" };

  const choices = asked.choices
    .filter((choice) => typeof choice !== "string")
    .filter(({ timing }) => timing.kind !== "none");
  if (saysNoTime(text)) return readTimeFor(scope, purpose, text);

  const context = readingContext(scope, purpose.for === "reminder" ? purpose.input : undefined);
  const half = halfOfDayIn(text);

  const inThatHalf = choices.filter(({ timing, zone = context.zone }) => {
    const isMorning = localTime(nextOccurrence(timing, zone, context.now) ?? 0, zone) < "12:00";

    return half && isMorning === (half === "am");
  });
  const namesHalf = inThatHalf.length > 0 && inThatHalf.length < choices.length;
  if (namesHalf && (inThatHalf.length === 1 || !known)) return oneOf(inThatHalf);
  if (choices.length === 1 && saysYes(text)) return oneOf(choices);

  if (known) {
    const item = "input" in purpose ? purpose.input : undefined;
    const setting = contextFor(scope, purpose, item);
    const reading = inDays(purpose, readCompletion(text, known, setting), text, setting);

    return reading.kind === "unclear" && inThatHalf.length > 0 ? oneOf(inThatHalf) : reading;
  }

  if (choices.length > 0 && purpose.for !== "pause") return retimedChoices(scope, choices, text, context);

  // A pause whose start is settled waits only for its end.
  const [from, other] = new Set(choices.map((choice) => choice.from));
  const reading = readTimeFor(scope, purpose, text);

  return from && !other && reading.kind === "understood"
    ? { ...reading, from: reading.from ?? from }
    : reading;
}

/** The offered times, each changed by the answer. */
function retimedChoices(scope: Scope, choices: Choice[], text: string, context: TimeContext): TimeReading {
  const retimed: Choice[] = [];

  for (const choice of choices) {
    const reading = readRepeat(text, choice.timing, { ...context, zone: choice.zone ?? context.zone });
    if (reading.kind !== "understood") return reading;

    const { timing, zone = choice.zone, nag = choice.nag, warnings = choice.warnings } = reading;
    const label = describeTiming(timing, { ...context, zone: zone ?? context.zone });
    const timed = { timing, timezone: zone ?? null };
    const isSame = (other: Choice): boolean =>
      sameTimes(scope, timed, { timing: other.timing, timezone: other.zone ?? null });

    if (!retimed.some(isSame))
      retimed.push({ label, timing, zone, nag, warnings, ownTitle: choice.ownTitle });
  }

  return oneOf(retimed);
}
