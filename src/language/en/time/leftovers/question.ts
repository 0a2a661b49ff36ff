import { t } from "../../../../base/text/t.ts";
import type { TimeContext } from "../../../../time/context.ts";
import { isOneOf } from "../../../time/cursor.ts";
import { merge, namesDay, namesHour, type Parts, repeats } from "../../../time/parts.ts";
import { asking, type Choice, type TimeReading, type UnreadWords } from "../../../time/reading.ts";
import { choicesFor, completions } from "../choices.ts";
import { table } from "../rules/words.ts";
import { isNumber } from "../sentence/time-words.ts";
import type { Doubt } from "./doubts.ts";
import { DAY_STEMS } from "./vocabulary.ts";

/** The hours to offer for a time of day that each person keeps differently. */
const USUAL_HOURS = table([
  ["breakfast", [7, 8, 9]],
  ["lunch|lunchtime", [12, 13]],
  ["dinner|dinnertime|supper", [18, 19, 20]],
  ["bedtime", [21, 22, 23]],
]);

/** The same for a time that is told from something else, which a model may know better. */
const LIKELY_HOURS = table([
  ["before work|before school|before breakfast|at dawn|at sunrise|early", [6, 7, 8]],
  ["after breakfast|before lunch|am|in the am", [9, 10, 11]],
  ["lunchtime|after lunch|on my lunch break", [12, 13, 14]],
  ["after school|before dinner|at teatime|pm|in the pm", [15, 16, 17]],
  ["after work|at sunset|at dusk", [17, 18, 19]],
  ["after dinner|before bed|bedtime|late", [20, 21, 22]],
]);

const REPEATING =
  /^(every|each|daily|nightly|(week|month|year|fortnight|quarter)ly|\w*(day|night|end|morning|evening)s)$/;

/** Asks about the first doubt. `typed` has its words, and the title without them. */
export function askAbout(
  typed: Pick<UnreadWords, "words" | "title">,
  doubts: [Doubt, ...Doubt[]],
  parts: Parts,
  context: TimeContext,
): TimeReading {
  const [doubt, ...others] = doubts;
  const { words, title } = typed;
  const known = { ...parts, unread: { ...typed, ...gapLeftBy(doubts, parts), parts: doubt.parts } };
  const reason = t("I can't tell what “{words}” means for the time.", { words });
  if (others.length > 0) return { kind: "unclear", reason, known, choices: [] };

  const hours = namesHour(parts) ? undefined : usualHours(doubt);
  const choices = hours ? completions(parts, context, hours) : [];

  return choices.length > 0
    ? { kind: "question", question: t("What time is “{words}”?", { words }), choices, known }
    : { kind: "unclear", reason, known, choices: fitting(doubt, parts, title, context) };
}

function gapLeftBy(doubts: Doubt[], known: Parts): Pick<UnreadWords, "about" | "repeats"> {
  const abouts = doubts.map(({ about }) => about);
  const isAboutDay = abouts.includes("day") || abouts.includes("year");
  // In "3 days before" the days are a length.
  const mayRepeat = doubts.some(
    ({ words, parts = {} }) =>
      repeats(parts) || words.some(({ text }, at) => REPEATING.test(text) && !isNumber(words[at - 1])),
  );

  return {
    about:
      isAboutDay || (mayRepeat && !repeats(known)) ? "day" : abouts.includes("either") ? "either" : "hour",
    repeats: mayRepeat,
  };
}

/** The likely hours of "at lunch" or "with dinner". */
function usualHours({ words: [first, second, ...rest] }: Doubt): number[] | undefined {
  const isWhole = rest.every((word) => word.text === "time");

  return isWhole && isOneOf(first, "at|with|over|around") ? USUAL_HOURS.get(second?.text ?? "") : undefined;
}

/** Only answers that the words allow: "mid April" is not offered today, nor "14:30" another hour. */
function fitting(
  { form, about, parts, words }: Doubt,
  known: Parts,
  ownTitle: string | undefined,
  context: TimeContext,
): Choice[] {
  const both = parts && merge(known, parts);
  const asTime = both ? choicesFor(both, context).map((choice) => ({ ...choice, ownTitle })) : [];
  const isOwnHour = about === "hour" && form !== "change" && !parts && !words.some(isNumber);
  const hours = LIKELY_HOURS.get(words.map(({ text }) => text).join(" "));
  // In "day after at 5pm" the words may be the missing day.
  const mayBeDay = namesHour(known) && !namesDay(known);
  if ((isOwnHour && !mayBeDay) || isOneOf(words[0], DAY_STEMS)) return completions(known, context, hours);

  // The words may be part of the title after all.
  const mayBeTitle = parts && form !== "phrase" && (asTime.length > 0 || !repeats(known));
  const asTitle = mayBeTitle ? choicesFor(known, context) : [];

  return [...asTime, ...asTitle.filter(({ label }) => asTime.every((choice) => choice.label !== label))];
}

export function unwatchable(condition: string, anyway: TimeReading | undefined): TimeReading {
  const question = t("I can't watch for “{condition}”. At what time should I remind you?", { condition });
  if (anyway?.kind !== "understood") return asking(question);

  const { kind: _kind, alternative: _alternative, ...when } = anyway;
  return asking(question, [{ ...when, label: t("Remind me anyway") }]);
}
