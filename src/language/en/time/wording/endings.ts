import { t } from "../../../../base/text/t.ts";
import { Cursor, isOneOf } from "../../../time/cursor.ts";
import { hasAny, LIMIT_SLOTS, type Parts, repeats } from "../../../time/parts.ts";
import type { Token } from "../../../time/tokens.ts";
import { integer } from "../rules/numbers.ts";
import { isCountable, MEASURES, table, UNITS } from "../rules/words.ts";
import { pieceAt, runAt } from "../scan.ts";
import { endOfRun } from "../sentence/spans.ts";
import { tokenize } from "../tokens.ts";
import { lastsDays } from "./courses.ts";
import { firmPieces, type Wordings } from "./edits.ts";

// Words in the title of an endless repeat that may be its end: "5 times", "for 6 rounds", "for the week".

/** What "for the week" may mean, in words that the rules read. */
const PERIOD_ENDS = table([
  ["week", ["for a week", "all week"]],
  ["weekend", ["until sunday"]],
  ["fortnight", ["for a fortnight"]],
  ["month", ["for a month", "all month"]],
]);

/** Each way to put the words at the cursor as an end. */
function endsAt(cursor: Cursor, repeat: Parts): string[] | undefined {
  const from = cursor.position;
  const piece = pieceAt(cursor.tokens, from);

  if (piece && !cursor.sees("twice") && ((piece.parts.count ?? 0) > 1 || lastsDays(piece))) {
    cursor.position = piece.to;
    return [
      cursor.tokens
        .slice(from, piece.to)
        .map(({ text }) => text)
        .join(" "),
    ];
  }

  const count = cursor.after("for|for the next", integer);
  if (count === undefined) return cursor.after("for the|for this", () => periodEnds(cursor, repeat));

  const isThings = isCountable(cursor.peek()) && !isOneOf(cursor.peek(), UNITS, MEASURES);
  cursor.position += 1;

  return isThings && count > 1 ? [`${count} times`] : undefined;
}

/** "Every Sunday cook for the week" would ring only once, so that is no end. */
function periodEnds(cursor: Cursor, repeat: Parts): string[] | undefined {
  if (repeat.intervalMs && cursor.accept("day")) return ["for the rest of the day"];

  const isWeekly = repeat.weekdays?.length === 1 || repeat.every?.unit === "weeks";
  const isMonthly =
    hasAny(repeat, "monthDays", "nth", "dates") || ["months", "years"].includes(repeat.every?.unit ?? "");

  return isMonthly || (isWeekly && !cursor.sees("month")) ? undefined : cursor.lookUp(PERIOD_ENDS);
}

/** Offers the repeat with those words as its end, and with them as part of its title. */
export function endOrTitle(tokens: Token[], repeat: Parts): Wordings | undefined {
  const isEndless = repeats(repeat) && !hasAny(repeat, ...LIMIT_SLOTS, "nag", "afterDone");
  const pieces = isEndless ? firmPieces(tokens) : [];
  const time = pieces.find(({ parts }) => repeats(parts)) ?? pieces.find(({ parts }) => parts.clocks);
  if (!time) return undefined;

  const timeEnd = endOfRun(runAt(tokens, time.from));

  for (const from of tokens.keys()) {
    const cursor = new Cursor(tokens, from);
    const ends = endsAt(cursor, repeat);
    if (!ends) continue;

    const words = tokens.slice(from, cursor.position);
    const ended = ends.map((end) =>
      tokens.toSpliced(timeEnd, 0, ...tokenize(end)).filter((token) => !words.includes(token)),
    );
    const typed = words
      .map(({ raw, glued }) => (glued ? raw : ` ${raw}`))
      .join("")
      .trim();

    return { question: t("Does “{typed}” say when it ends?", { typed }), options: [...ended, tokens] };
  }

  return undefined;
}
