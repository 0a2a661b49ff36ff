import { t } from "../../../../base/text/t.ts";
import { nextOccurrence } from "../../../../time/occurrences.ts";
import { HOUR } from "../../../../time/units.ts";
import { sinceMidnight, toWall } from "../../../../time/wall.ts";
import { Cursor, isOneOf } from "../../../time/cursor.ts";
import { hasAny, namesHour, type Parts, repeats } from "../../../time/parts.ts";
import type { Choice, TimeReading } from "../../../time/reading.ts";
import type { ReadingContext } from "../../../time/resolve/branches.ts";
import type { Token } from "../../../time/tokens.ts";
import { choicesFor, choicesOf, completions } from "../choices.ts";
import { DOSES } from "../rules/words.ts";

/** Title words that belong to a part of the day. Hours past 24 are those after midnight. */
const PARTS_OF_DAY = [
  { words: "morning|breakfast|wake up|get up", from: 3, to: 12, usual: [7, 8, 9] },
  { words: "lunch|lunchtime|midday|noon", from: 11, to: 15, usual: [12, 13] },
  { words: "afternoon", from: 12, to: 19, usual: [14, 15, 16] },
  { words: "evening|dinner|dinnertime|supper|teatime|pm", from: 15, to: 24, usual: [18, 19, 20] },
  {
    words: "night|nightly|nighttime|bedtime|sleeping|sleep|melatonin|go to bed|go to sleep",
    from: 18,
    to: 27,
    usual: [21, 22, 23],
  },
];

/** What is bought or prepared for a part of the day is dealt with at another time. */
const PREPARING =
  "buy|order|reorder|refill|renew|collect|pick|book|pack|plan|prep|prepare|defrost|charge|log|track|for|about|last";

/** Asks when the title belongs to another part of the day than the ring: "take my night pills" at 09:00. */
export function otherPartOfDay(
  reading: TimeReading,
  parts: Parts,
  title: Token[],
  context: ReadingContext,
): TimeReading | undefined {
  if (reading.kind !== "understood" || context.isDeadline) return undefined;
  if (hasAny(parts, "periods", "early", "timesPer")) return undefined;

  const [named, ...others] = PARTS_OF_DAY.flatMap((part) => {
    const at = title.findIndex((_, index) => new Cursor(title, index).sees(part.words));
    return at < 0 ? [] : [{ ...part, at }];
  });
  // A single "dinner with Bo on Friday" may well be wanted in the morning.
  const isRoutine = repeats(parts) || title.some((token) => isOneOf(token, `${DOSES}|melatonin|bed|wake`));
  const isPreparing = title.slice(0, named?.at).some((token) => isOneOf(token, PREPARING));
  if (!named || !isRoutine || isPreparing) return undefined;

  const zone = reading.zone ?? context.zone;
  const first = nextOccurrence(reading.timing, zone, context.now) ?? context.now;
  const hour = sinceMidnight(toWall(first, zone)) / HOUR;
  const fits = (at: number): boolean =>
    [named, ...others].some(({ from, to }) => (at >= from && at < to) || at + 24 < to);
  if (fits(hour)) return undefined;

  const swapped = fits((hour + 12) % 24) ? inOtherHalf(parts, hour, context) : [];
  const offers = namesHour(parts) ? swapped : completions(parts, context, named.usual);
  if (offers.length === 0) return undefined;

  const cursor = new Cursor(title, named.at);
  const question = t("That says “{typed}”. At what time?", { typed: cursor.accept(named.words) ?? "" });

  return { kind: "question", question, choices: [...offers, ...choicesOf(reading, context)], known: parts };
}

/** The time twelve hours from `ringsAt`, unless it was typed so that it can mean only one: "9am", "06:00". */
function inOtherHalf(parts: Parts, ringsAt: number, context: ReadingContext): Choice[] {
  const [clock, second] = parts.clocks ?? [];
  const isEither =
    clock?.form === "open" || (clock?.form === "padded" && clock.hour >= 10 && clock.hour <= 12);
  if (!isEither || second) return [];

  const hour = (Math.floor(ringsAt) + 12) % 24;
  return choicesFor({ ...parts, clocks: [{ ...clock, hour, form: "exact" }] }, context);
}
