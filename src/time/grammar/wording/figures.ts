import { isOneOf } from "../cursor.ts";
import { hasAny, namesDay } from "../parts.ts";
import { CLAUSE_WORDS, LABELS } from "../sentence/spans.ts";
import type { Token } from "../tokens.ts";
import { asTitle, firmPieces, readAs, type Wordings } from "./edits.ts";

/** Two numbers that could be a date, but also a price, a range or an hour: "15.06", "6-15". */
interface Figure {
  from: number;
  to: number;
  typed: string;
  /** The same numbers with a slash. */
  date: string;
}

function figureAt(tokens: Token[], from: number): Figure | undefined {
  if (tokens[from]?.kind !== "number" || tokens[from]?.glued) return undefined;

  let to = from + 1;
  while (to < from + 4 && tokens[to]?.glued && !isOneOf(tokens[to], ",")) to += 1;

  const typed = tokens.slice(from, to).reduce((text, token) => text + token.text, "");
  const match = /^(\d\d?)(?:-(\d\d?)|\.(\d\d?)\.|\.(\d\d))$/.exec(typed);
  const [first, second] = [Number(match?.[1]), Number(match?.[2] ?? match?.[3] ?? match?.[4])];
  const month = typed.includes("-") ? Math.min(first, second) : second;
  const isDate = Math.min(first, second) >= 1 && month <= 12 && Math.max(first, second) <= 31;

  const next = tokens[to];
  const countsSomething = next?.kind === "word" && !isOneOf(next, CLAUSE_WORDS);
  const isHour = isOneOf(tokens[from - 1], "at|@|around|from|between|until|and");

  return isDate && !countsSomething && !isHour ? { from, to, typed, date: `${first}/${second}` } : undefined;
}

function figuresIn(tokens: Token[]): Figure[] {
  return tokens.flatMap((_, at) => figureAt(tokens, at) ?? []);
}

/** "On 6-15" is a date, and so is "15.6." when its last dot ends no sentence. */
export function withPlainDate(tokens: Token[]): Token[] {
  const figure = figuresIn(tokens).find(({ from, to, typed }) =>
    typed.endsWith(".")
      ? /^[a-z\d]/.test(tokens[to]?.raw ?? "")
      : typed.includes("-") && isOneOf(tokens[from - 1], "on"),
  );

  return figure ? readAs(tokens, figure.from, figure.to, figure.date) : tokens;
}

/** "Pay 15.06 at 3pm": a figure beside an hour that has no day. */
export function figureOrDate(tokens: Token[]): Wordings | undefined {
  const figures = figuresIn(tokens);
  const pieces = figures.length > 0 ? firmPieces(tokens) : [];
  if (pieces.some(({ parts }) => namesDay(parts))) return undefined;

  const hours = pieces.filter(({ parts }) => hasAny(parts, "clocks", "periods"));
  const figure = figures.find(({ from, to }) => {
    const label = tokens[from - 1]?.text.replace(/s$/, "") ?? "";
    const isLabelled = label !== "pay" && LABELS.split("|").includes(label);

    return !isLabelled && hours.some((hour) => hour.from === to || hour.to === from);
  });
  if (!figure) return undefined;

  const { from, to, typed, date } = figure;
  return {
    question: `Is “${typed}” the date?`,
    options: [readAs(tokens, from, to, date), asTitle(tokens, from, to)],
  };
}
