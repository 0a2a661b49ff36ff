// The times that a message gives for something new: one for each thing that it speaks of.
import type { Clause, TimeWords } from "../../../language/clause.ts";
import { pointsBack, wholeTime, wishesFor } from "../../../language/index.ts";
import { wordsSharedWith } from "../../../language/mentions.ts";
import { hasAny, hasOnly, namesDay, namesHour, repeats } from "../../../language/time/parts.ts";
import { partsOf } from "./heard.ts";

export interface Occasion {
  /** The clauses that give the time. */
  text: string;
  times: TimeWords[];
}

/** "Ping me at 9" and "it starts at 8" are about what came before. */
const hasNoSubject = (text: string): boolean =>
  wishesFor(text, "ring") ? !wishesFor(text, "another") : pointsBack(text);

/** Whether the time gives a part that the others leave open. */
export function addsTo(times: TimeWords[], { parts }: TimeWords): boolean {
  const known = partsOf(times) ?? {};
  const isSecondDay = namesDay(known) && namesDay(parts) && !repeats(known) && !repeats(parts);
  const isSecondHour = namesHour(known) && (namesHour(parts) || hasAny(parts, "periods"));

  return Boolean(hasAny(parts, "nag", "untilDone") || (!isSecondDay && !isSecondHour));
}

export function occasionsIn(clauses: Clause[]): Occasion[] {
  const found: Occasion[] = [];

  for (const { text, times: all } of clauses) {
    const clear = all.filter(({ weight }) => weight === "firm" || weight === "bound");
    // In "ping me tomorrow about a table for Friday" the second belongs to the title.
    const isOne = clear.every((time, at) => addsTo(clear.slice(0, at), time));
    const times = isOne || !clear.some(({ isCued }) => isCued) ? clear : clear.filter(({ isCued }) => isCued);
    const last = found.at(-1);
    if (times.length === 0) continue;

    const onlyNags = times.every(({ parts }) => hasOnly(parts, "nag", "untilDone"));

    if (last && (onlyNags || hasNoSubject(text)) && times.every((time) => addsTo(last.times, time)))
      found.splice(-1, 1, { text: `${last.text} ${text}`, times: [...last.times, ...times] });
    else found.push({ text, times: [...sharedDay(last?.times ?? [], times), ...times] });
  }

  return found;
}

/** Where the message asks for something at some of its times, the others only tell what is going on. */
export function askedOf(occasions: Occasion[]): Occasion[] {
  const cued = occasions.filter(({ text }) => wishesFor(text, "ring"));

  return cued.length > 0 ? cued : occasions;
}

/** The one that is for this title, unless that is in doubt. */
export function occasionFor(title: string, occasions: Occasion[]): Occasion | undefined {
  const asked = askedOf(occasions);
  const [only, another] = asked;
  // "It was at 3pm but now it is at 5pm" has two times for one thing, and so has "ping me at 4pm, no, 5pm".
  const later = only ? occasions.slice(occasions.indexOf(only) + 1) : [];
  if (later.some(({ text }) => hasNoSubject(text))) return undefined;
  if (only && !another && (occasions.length === 1 || hasNoSubject(only.text))) return only;

  // "Every 3 days, first tomorrow at 8am" may be one time too.
  const wholes = occasions.map(({ times }) => partsOf(times) ?? {});
  if (wholes.some((parts) => repeats(parts) && !namesHour(parts) && !parts.periods)) return undefined;

  const fitOf = ({ text }: Occasion): number => wordsSharedWith(text)(title).length;
  const [best, next] = occasions.toSorted((one, other) => fitOf(other) - fitOf(one));

  return best && next && asked.includes(best) && fitOf(best) > fitOf(next) ? best : undefined;
}

/** In "tomorrow call Bo at 5pm and Al at 6pm" the day is said once for both. */
function sharedDay(before: TimeWords[], own: TimeWords[]): TimeWords[] {
  const day = before.find(({ parts }) => namesDay(parts) && !parts.offset?.ms);
  if (!day || own.some(({ parts }) => namesDay(parts))) return [];

  // The day's words are those that read as a time with no hour.
  const words = day.words.split(" ");
  const stretches = words.flatMap((_, from) =>
    words.map((_, cut) => words.slice(from, words.length - cut).join(" ")),
  );

  return stretches
    .flatMap((stretch) => {
      const parts = wholeTime(stretch);
      return parts && namesDay(parts) && !namesHour(parts) && !parts.periods
        ? { ...day, words: stretch, parts }
        : [];
    })
    .slice(0, 1);
}
