// Lists of people: "Bo", "me and @cy_k", "Ana, Bo and my mum".
import { Cursor, isOneOf } from "../../time/cursor.ts";
import { type Token, textOf } from "../../time/tokens.ts";
import type { Company, Who } from "../../whom.ts";
import { pieceAt } from "../time/scan.ts";

const ME = "me|myself|i";
const EVERYONE =
  "us|us all|us both|all of us|both of us|we|we all|everyone|everybody|every one|the group|the family|the team|the whole family";
const RELATIONS =
  "mum|mom|mummy|mommy|mama|dad|daddy|papa|gran|granny|grandma|grandad|grandpa|nana|wife|husband|hubby|partner|" +
  "son|daughter|brother|sister|kids|boyfriend|girlfriend";
export const CONNECTORS = "to|about|that|of|not to|re|:";
const NO_NAME =
  `${CONNECTORS}|${ME}|us|and|or|a|an|the|my|our|for|on|in|at|by|with|it|this|you|u|him|her|them|again|later|` +
  "please|pls|when|what|how|where|who|why|if|is|take|takes|all";
const JOINERS = ",|and|n|&|+|, and|then|, then";

const MOST_WORDS = 4;

/** Some people, and where their names end. */
export interface Named {
  people: Who[];
  to: number;
  /** Whether the chat knows each of them, or the words can only be a person's. */
  isSure: boolean;
  /** Whether each at least looks like a name. */
  isLikely: boolean;
}

const isCapital = (token: Token | undefined): boolean => /^\p{Lu}/u.test(token?.raw ?? "");
const isHandle = (token: Token | undefined): boolean =>
  token?.kind === "literal" && token.raw.startsWith("@");

function personAt(text: string, tokens: Token[], from: number, { knows }: Company): Named | undefined {
  const cursor = new Cursor(tokens, from);
  const is = cursor.accept(EVERYONE) ? "everyone" : cursor.accept(ME) && "me";
  if (is) return { people: [{ is }], to: cursor.position, isSure: true, isLikely: true };

  const nameTo = (to: number): string => textOf(text, tokens.slice(from, to));
  const named = (to: number, isSure: boolean, isLikely = true): Named => ({
    people: [{ is: "named", name: nameTo(to) }],
    to,
    isSure,
    isLikely,
  });
  if (isHandle(tokens[from])) return named(from + 1, knows(nameTo(from + 1)));

  // The longest that is known, so that "Bo Berg" is one person. A mention may end in an emoji.
  for (let to = Math.min(tokens.length, from + MOST_WORDS); to > from; to -= 1) {
    const hasMarkAtEdge = [tokens[from], tokens[to - 1]].some((token) => /^[\p{P}+]/u.test(token?.raw ?? ""));
    if (!hasMarkAtEdge && !tokens[to]?.raw.startsWith("-") && knows(nameTo(to))) return named(to, true);
  }

  const hasArticle = cursor.accept("my|our|the") !== undefined;
  const isWord = (at: number): boolean =>
    tokens[at]?.kind === "word" && !isOneOf(tokens[at], NO_NAME) && !pieceAt(tokens, at);
  const first = cursor.position;
  if (!isWord(first) || /['’]s$/.test(tokens[first]?.raw ?? "")) return undefined;

  let to = first + 1;
  if (tokens[to]?.raw === "-" && tokens[to]?.glued && tokens[to + 1]?.glued) to += 2;
  if (isCapital(tokens[first]) && isCapital(tokens[to]) && isWord(to)) to += 1;

  return named(to, false, isOneOf(tokens[first], RELATIONS) || (!hasArticle && isCapital(tokens[first])));
}

const isKnownName = (named: Named | undefined): boolean =>
  named?.isSure === true && named.people.at(-1)?.is === "named";

/** Each way to read people from that token on, the longest first. With `isLoose`, known names need no commas. */
export function peopleAt(
  text: string,
  tokens: Token[],
  from: number,
  company: Company,
  isLoose = false,
): Named[] {
  const ways: Named[] = [];
  let last = personAt(text, tokens, from, company);
  let isClosed = true;

  while (last && ways.length < 30) {
    // "Remind me, Dentist at 5" has a comma and no "and", and is no list.
    if (isClosed || last.isSure) ways.unshift(last);

    const cursor = new Cursor(tokens, last.to);
    const joiner = cursor.accept(JOINERS);
    const mayFollow: boolean = Boolean(joiner) || (isLoose && isKnownName(last));
    const found: Named | undefined = mayFollow ? personAt(text, tokens, cursor.position, company) : undefined;
    const next: Named | undefined = joiner || isKnownName(found) ? found : undefined;

    isClosed = joiner !== ",";
    last = next && {
      people: [...last.people, ...next.people],
      to: next.to,
      isSure: last.isSure && next.isSure,
      isLikely: last.isLikely && next.isLikely,
    };
  }

  return ways;
}
