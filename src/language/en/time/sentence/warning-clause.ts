import type { Lead } from "../../../ringing.ts";
import { Cursor, isOneOf } from "../../../time/cursor.ts";
import type { Token } from "../../../time/tokens.ts";
import { warnings } from "../rules/warnings.ts";
import { pieceAt } from "../scan.ts";
import { findCue, TALKING_OF_REMINDERS } from "./cues.ts";
import { withoutThanks } from "./title.ts";

export const WARN_VERBS =
  "remind me|remind us|warn me|warn us|alert me|notify me|ping me|nudge me|buzz me|tell me|let me know|warn|remind";
// After the event of a reminder for someone else.
const WARN_OTHERS = "warn him|warn her|warn them|remind him|remind her|remind them";
const WARNING_NOUNS =
  "warning|warnings|reminder|reminders|alert|alerts|notification|notice|heads up|heads - up|nudge";
export const POLITE = "and|also|plus|but|so|oh|ok|okay|then|please|pls|can you|could you|can u|,";
const GIVING = "with|add|set|give me|send me|i want|i need|id like";
const EDGES = ",|.|;|:|-|!|(";
const AFTERWORDS =
  "too|as well|also|please|pls|each time|every time|about it|of it|it starts|it begins|it|that|)";

/** The warnings that a request asks for, and the request without them. */
export interface WarningClause {
  leads: Lead[];
  rest: Token[];
  /** The clause was the request's cue. */
  cued: boolean;
}

/** "with a 30 min warning", "give me 2 days notice", "add a reminder an hour before". */
export function warningNoun(cursor: Cursor): Lead[] | undefined {
  cursor.accept(GIVING);

  const nounFirst = (): Lead[] | undefined => {
    cursor.accept("a|an|another|the");
    cursor.accept("extra|early|advance|second");
    const noun = cursor.accept(WARNING_NOUNS);
    cursor.accept("for|of|:");

    return noun ? warnings(cursor, { isKnown: noun.startsWith("warning") }) : undefined;
  };
  const nounLast = (article: string) => (): Lead[] | undefined => {
    cursor.accept(article);
    const found = warnings(cursor, { isKnown: true });
    cursor.accept("'|’");

    // "Set a 10 minute reminder" is a timer.
    return cursor.accept("warning|warnings|notice|heads up|heads - up") ? found : undefined;
  };

  return cursor.read(nounFirst, nounLast("the"), nounLast("a|an"));
}

/** "…, remind me an hour before the meeting", where the meeting has been named already. */
function sameEvent(cursor: Cursor, before: Token[]): true | undefined {
  const noun = cursor.accept("the|my") && cursor.peek()?.text;
  cursor.position += 1;

  return before.some(({ text }) => text === noun) || undefined;
}

/** After the event: "dentist friday 3pm, warn me a day before", "…every year, and a week before". */
function closingClause(tokens: Token[], from: number): WarningClause | undefined {
  const cursor = new Cursor(tokens, from);
  cursor.skip(`${EDGES}|${POLITE}`);

  const isSetApart = cursor.position > from;
  const cued = cursor.accept(isSetApart ? `${WARN_OTHERS}|${WARN_VERBS}` : WARN_VERBS) !== undefined;
  cursor.skip("also|again|about it|of it");

  const nouns = isSetApart || cursor.sees("with") ? cursor.read(warningNoun) : undefined;
  const found = nouns ?? (cued || isSetApart ? warnings(cursor) : undefined);
  // "Be at the airport at 6, two hours early" says how to arrive.
  if (!found || (!cued && !nouns && isOneOf(cursor.peek(-1), "early|earlier|ahead"))) return undefined;

  cursor.accept("starts|begins");
  cursor.skip(AFTERWORDS);
  cursor.read(() => sameEvent(cursor, tokens.slice(0, from)));
  const [before, after] = [tokens.slice(0, from), withoutThanks(tokens.slice(cursor.position))];
  const goesOn = isOneOf(after[0], cued ? ",|.|;|to|about|and" : ",|.|;") || pieceAt(after, 0)?.parts.nag;
  const isRemark = !isSetApart && before.some((token) => isOneOf(token, TALKING_OF_REMINDERS));
  // With no verb, "and the day before" belongs to the title unless it follows the time.
  const followsTime =
    isOneOf(tokens[from], EDGES) ||
    before.some((_, at) => pieceAt(before, at)?.to === from) ||
    isOneOf(tokens[from + 1], "also");
  if (!cued && !nouns && !followsTime) return undefined;
  if ((after.length > 0 && !goesOn) || isRemark) return undefined;

  return { leads: found, rest: [...before, ...after], cued: cued || nouns !== undefined };
}

/** Before the event: "remind me an hour before the meeting at 3pm". */
function openingClause(all: Token[], cued: boolean): WarningClause | undefined {
  const sentence = findCue(all);
  if (!sentence || sentence.leadAt > 0 || !(cued || sentence.cue)) return undefined;

  const { tokens } = sentence;
  const cursor = new Cursor(tokens);
  const found = warnings(cursor, { precedesEvent: true });
  if (!found) return undefined;

  const rest = tokens.slice(cursor.position);

  // "2 days before June 12" is a time of its own. With a "to", the time may be that of the thing to do.
  const isCounted = pieceAt(rest, 0) && !pieceAt(rest, 0)?.parts.faint;
  const isTimed = rest.some((_, at) => isOneOf(rest[at], "at|on|today|tomorrow|every") && pieceAt(rest, at));

  return isTimed && !isCounted && !rest.some((token) => isOneOf(token, "to"))
    ? { leads: found, rest, cued: true }
    : undefined;
}

export function warningClause(tokens: Token[], cued: boolean): WarningClause | undefined {
  const opening = openingClause(tokens, cued);
  if (opening) return opening;

  for (let from = 1; from < tokens.length; from += 1) {
    const isInside = isOneOf(tokens[from - 1], EDGES, "and|also|please|to");
    const clause = isInside ? undefined : closingClause(tokens, from);
    if (clause) return findCue(tokens.slice(0, from))?.tokens.length === 0 ? undefined : clause;
  }

  return undefined;
}
