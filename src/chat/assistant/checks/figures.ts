// A model may miscopy an amount, a code or a day, and nobody would see it until it is needed.
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import { dayNamesIn } from "../../../language/day-names.ts";
import { namesDay, repeats } from "../../../language/time/parts.ts";
import { localDate } from "../../../time/local.ts";
import { DAY } from "../../../time/units.ts";
import { type Heard, type Said, textOf, timesIn } from "./heard.ts";

const HAN = "〇一二三四五六七八九十";

/** An hour in Chinese or Japanese is as often written 七点 as 7点. */
const withDigits = (text: string): string =>
  text.replace(/[十一二两三四五六七八九]{1,2}(?=[点點時])/g, (hour) =>
    String([...hour.replace("两", "二")].reduce((sum, digit) => sum + HAN.indexOf(digit), 0)),
  );

export const figuresIn = (text: string): number[] =>
  (
    withDigits(text)
      .normalize("NFKC")
      .replace(/https?:\S+/g, "")
      .match(/\d+/g) ?? []
  ).map(Number);

/** "1.200" is twelve hundred in some languages, and a little over one in others. */
function amountsIn(text: string): number[] {
  const written = text.normalize("NFKC").match(/\d+(?:[.,'\s]\d{3}(?!\d))*(?:[.,]\d+)?/g) ?? [];

  return written.flatMap((amount) => [
    Number(amount.replace(/[.,'\s](?=\d{3}(?!\d))/g, "").replace(",", ".")),
    ...amount.split(/\s/).map((part) => Number(part.replace(",", "."))),
  ]);
}

/** False if the call has an amount that the message does not, or a text in which a figure became another. */
export function keepsFigures({ said, args }: Heard): boolean {
  const typed = figuresIn(said.text);
  const known = `${said.text}\n;${said.before}`;
  if (typed.length === 0) return true;
  if (args.amount !== undefined)
    return amountsIn(known).includes(Number(textOf(args.amount).replace(",", ".")));

  const stored = figuresIn(textOf(args.text));
  const isAdded = stored.some((figure) => !figuresIn(known).includes(figure));

  return !isAdded || typed.every((figure) => stored.includes(figure));
}

/** The day that the message names, counted back from today. Where it names none, the model's was made up. */
export function dayOfCharge(scope: Scope, { text, clauses }: Said, proposed: string): string | undefined {
  const times = timesIn(clauses ?? []).filter(({ parts }) => namesDay(parts) && !repeats(parts));
  const names = clauses
    ? times.map(({ parts }) => ({ daysAhead: parts.daysAhead, weekday: parts.weekdays?.[0] }))
    : dayNamesIn(text);
  const [named] = names;
  if (!named)
    return !clauses && figuresIn(text).includes(Number(proposed.slice(8, 10))) ? proposed : undefined;

  const today = Date.parse(localDate(scope.now, zoneOf(scope)));
  const back = named.weekday
    ? (new Date(today).getUTCDay() + 7 - named.weekday) % 7
    : -(named.daysAhead ?? 1);

  return back < 0 ? proposed : localDate(today - back * DAY, "UTC");
}
