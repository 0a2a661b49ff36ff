// The clause that makes people take turns: "…, Ana and Bo take turns", "…, alternating between us, once it's done".
import { Cursor, isOneOf } from "../../time/cursor.ts";
import type { Token } from "../../time/tokens.ts";
import type { Company, Who } from "../../whom.ts";
import { tokenize } from "../time/tokens.ts";
import { peopleAt } from "./names.ts";

const TAKE_TURNS =
  "take turns|takes turns|taking turns|take it in turns|taking it in turns|take it in turn|in turns|in turn|by turns|" +
  "will take turns|should take turns|to take turns|alternate|alternating|alternately|rotate|rotating";
/** These are also things to do, as in "rotate the tyres", and so need names beside them. */
const NEEDS_NAMES = "alternate|alternating|rotate|rotating|in turn";
const ON_DONE =
  "on completion|upon completion|by completion|after completion|when done|once done|after done|on done|when its done|" +
  "once its done|when it is done|once it is done|after its done|when completed|when finished|after each done";
const BY_CALENDAR = "by the calendar|by calendar|by date";
const BEFORE_MOVES = ",|(|-|and|moving|moving on|moves|moves on|move on|switching|switch|only";
const BEFORE_CLAUSE = ",|;|-|(|.|:|and|with|for|let|make|have";
/** In "pick up Cy Ana and Bo take turns", Cy belongs to the title. */
const TAKES_PERSON =
  /\b(?:pick up|drop off|wake(?: up)?|call|ring|drive|collect|fetch|help|visit|feed|bathe?|to|from) $/i;

export interface TurnsClause {
  /** What is left without it. */
  text: string;
  /** Unset when the clause names nobody. */
  people: Who[] | undefined;
  moves: "calendar" | "done";
}

export function withoutTurns(text: string, company: Company): TurnsClause | undefined {
  const tokens = tokenize(text);

  for (const at of tokens.keys()) {
    const cursor = new Cursor(tokens, at);
    const verb = cursor.accept(TAKE_TURNS);
    if (!verb) continue;

    const hasLink = cursor.accept("between|among|with|:") !== undefined;
    const after = peopleAt(text, tokens, cursor.position, company, true).find(
      ({ isSure, isLikely, people }) => isSure || (isLikely && (hasLink || people.length > 1)),
    );
    const before = namesBefore(text, tokens, at, company);
    const named = [...(before?.people ?? []), ...(after?.people ?? [])];
    if (named.length === 0 && NEEDS_NAMES.split("|").includes(verb)) continue;

    const withMe = !before && isOneOf(tokens[cursor.position - 1], "with");
    cursor.position = after?.to ?? cursor.position - Number(hasLink);

    const opening = named.length > 0 ? (withMe ? [{ is: "me" } as const, ...named] : named) : undefined;
    const people = startingWith(text, cursor, company, opening);
    const closing = closingMoves(tokens, cursor.position);
    const moves = cursor.read(movesOn) ?? closing?.moves ?? "calendar";
    cursor.accept(")");

    // After "remind", the names stay for the reader of that.
    const isCue = before && isOneOf(tokens[before.from - 1], "remind");
    let from = before && !isCue ? before.from : at;
    while (isOneOf(tokens[from - 1], BEFORE_CLAUSE)) from -= 1;
    if (from === 0) cursor.skip(",|:|-|to|on|with|for|at doing|doing");

    const rest = `${text.slice(0, tokens[from - 1]?.end ?? 0)} ${text.slice(cursor.peek()?.start ?? text.length, closing?.start)}`;
    return { text: rest.trim().replace(/ (?=[,.;])/g, ""), people, moves };
  }

  return undefined;
}

/** The longest list that ends at the verb. In "bins Ana and Bo take turns", the bins are nobody. */
function namesBefore(
  text: string,
  tokens: Token[],
  verbAt: number,
  company: Company,
): { from: number; people: Who[] } | undefined {
  const lists = [...tokens.keys()]
    .slice(Math.max(0, verbAt - 60), verbAt)
    .flatMap((from) =>
      peopleAt(text, tokens, from, company, !TAKES_PERSON.test(text.slice(0, tokens[from]?.start))).flatMap(
        (named) => (named.to === verbAt ? { from, ...named } : []),
      ),
    );
  // A first word has its capital from the keyboard, as in "Bins, Ana and Bo take turns".
  const isTitle = ({ from }: { from: number }): boolean =>
    isOneOf(tokens[from + 1], ",") ? !isOneOf(tokens[from - 1], ",|;|-|(|:") : false;
  const startsWithKnown = ({ people: [first] }: { people: Who[] }): boolean =>
    first?.is !== "named" || company.knows(first.name);

  return lists.find(
    (list) =>
      list.isSure ||
      (list.people.length > 1 &&
        (startsWithKnown(list) || (!isTitle(list) && !lists.some((other) => isTail(other, list))))),
  );
}

/** Whether `other` is the list without a word that was taken for part of its first name, as in "Bins Ana". */
function isTail(other: { from: number; people: Who[] }, list: { from: number; people: Who[] }): boolean {
  return other.from > list.from && other.people.length === list.people.length;
}

/** "…, starting with Bo" turns the order round to begin there. */
function startingWith(
  text: string,
  cursor: Cursor,
  company: Company,
  people: Who[] | undefined,
): Who[] | undefined {
  const ahead = new Cursor(cursor.tokens, cursor.position);
  ahead.skip(",|-|(");
  const isLed = ahead.accept("starting with|beginning with|start with") !== undefined;

  const named = peopleAt(text, cursor.tokens, ahead.position, company).at(-1);
  ahead.position = named?.to ?? 0;
  if (!people || !named || !(isLed || ahead.accept("first|goes first|starts"))) return people;

  const key = (who: Who | undefined): string => JSON.stringify(who).toLowerCase();
  const place = people.findIndex((who) => key(who) === key(named.people[0]));
  cursor.position = ahead.position;

  return place < 0 ? [...named.people, ...people] : [...people.slice(place), ...people.slice(0, place)];
}

/** "Ana and Bo take turns on the bins, when done". */
function closingMoves(
  tokens: Token[],
  from: number,
): { moves: TurnsClause["moves"]; start: number } | undefined {
  for (const [ahead, { start }] of tokens.slice(from).entries()) {
    const cursor = new Cursor(tokens, from + ahead);
    const moves = cursor.read(movesOn);
    if (moves && cursor.done) return { moves, start };
  }

  return undefined;
}

function movesOn(cursor: Cursor): TurnsClause["moves"] | undefined {
  cursor.skip(BEFORE_MOVES);

  return cursor.accept(ON_DONE) ? "done" : cursor.accept(BY_CALENDAR) ? "calendar" : undefined;
}
