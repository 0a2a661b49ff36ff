import { isDeepStrictEqual } from "node:util";
import { t } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { omit, pick, slotsOf } from "../../time/parts.ts";
import type { Choice, RequestReading } from "../../time/reading.ts";
import type { Token } from "../../time/tokens.ts";
import { choicesOf } from "./choices.ts";
import { otherPartOfDay } from "./leftovers/part-of-day.ts";
import { type Line, readLine } from "./line.ts";
import { tokenize } from "./tokens.ts";
import { courseOrOnce, withPlainCourse } from "./wording/courses.ts";
import type { Wordings } from "./wording/edits.ts";
import { endOrTitle } from "./wording/endings.ts";
import { figureOrDate, minutesOrCount, withPlainDate } from "./wording/figures.ts";
import { nameOrDay, nameOrZone, withNamesHidden } from "./wording/names.ts";
import { type Respelling, respelt, withShortForms } from "./wording/spelling.ts";

export interface RequestOptions {
  /** The text came after a command, and needs no cue of its own. */
  cued?: boolean;
  /** A line above this one, which supplies what this one's time leaves out. */
  heading?: string | undefined;
}

/** Reads one line of chat. */
export function readRequest(
  text: string,
  context: TimeContext,
  options: RequestOptions = {},
): RequestReading {
  const { heading, cued = false } = options;
  const known = heading
    ? readLine(heading, wordsOf(heading).tokens, context, { cued: true }).parts
    : undefined;
  const read = (wording: Token[]): Line => readLine(text, wording, context, { cued, known });

  const { tokens, respelling } = wordsOf(text);
  const line = read(tokens);
  if (line.reading.kind === "notRequest") return line.reading;

  const wordings =
    nameOrDay(tokens) ??
    nameOrZone(tokens) ??
    figureOrDate(tokens) ??
    minutesOrCount(tokens) ??
    courseOrOnce(tokens) ??
    (line.reading.kind === "understood" ? endOrTitle(tokens, line.parts ?? {}) : undefined);
  const either = wordings && eitherOf(wordings, read, context);

  return either ?? (respelling ? confirming(line, respelling, context) : fittingTitle(line, context));
}

function fittingTitle({ reading, parts = {}, words }: Line, context: TimeContext): RequestReading {
  const question = reading.kind === "understood" && otherPartOfDay(reading, parts, words, context);

  return question ? { ...question, title: reading.title, cued: reading.cued } : reading;
}

function wordsOf(text: string): { tokens: Token[]; respelling: Respelling | undefined } {
  const typed = withPlainDate(withShortForms(withNamesHidden(tokenize(text))));
  const respelling = respelt(typed);

  return { tokens: withPlainCourse(respelling?.tokens ?? typed), respelling };
}

/** A time that rests on a corrected word is offered, and not set. */
function confirming(
  { reading, parts = {}, words }: Line,
  { changed, meant }: Respelling,
  context: TimeContext,
): RequestReading {
  const isRead = reading.kind === "understood" || reading.kind === "question";
  if (!isRead || changed.every((token) => words.includes(token))) return reading;

  const { title, cued } = reading;
  const guess = t("Did you mean “{meant}”?", { meant });
  const question = reading.kind === "question" ? `${guess} ${reading.question}` : guess;
  // "Biweekly" may be twice a week, so a typed answer starts from neither.
  const known = meant === "fortnightly" ? { ...omit(parts, "every"), recurs: true as const } : parts;

  return { kind: "question", question, choices: choicesOf(reading, context), known, title, cued };
}

/** Asks between wordings, each with its own title. Undefined when they come to the same time. */
function eitherOf(
  { question, options }: Wordings,
  read: (wording: Token[]) => Line,
  context: TimeContext,
): RequestReading | undefined {
  const lines = options.map(read);
  const readings = lines.map((line) => fittingTitle(line, context));
  const timed = readings.filter((reading) => reading.kind !== "notRequest" && reading.kind !== "needsTime");
  const choices = timed.flatMap((reading): Choice[] =>
    choicesOf(reading, context).map((choice) => ({ ...choice, ownTitle: reading.title })),
  );
  const first = readings.find((reading) => reading.kind !== "notRequest");
  if (!first || choices.length === 0) return undefined;

  const labels = choices.map(({ label }) => label);
  const distinct = choices.filter(({ label }, at) => labels.indexOf(label) === at);
  const agree = distinct.length === 1 && readings.every(({ kind }) => kind === "understood");

  const [one = {}, other = {}] = lines.map(({ parts }) => parts);
  const known = pick(one, ...slotsOf(one).filter((slot) => isDeepStrictEqual(one[slot], other[slot])));

  return agree
    ? first
    : { kind: "question", question, choices: distinct, known, title: first.title, cued: first.cued };
}
