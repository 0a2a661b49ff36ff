// A model may miscopy an amount or a code, and nobody would see it until it is needed.
import { type Heard, textOf } from "./heard.ts";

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
