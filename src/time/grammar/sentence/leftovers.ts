import { Cursor, isOneOf } from "../cursor.ts";
import { hasAny, namesDay, namesHour, type Parts } from "../parts.ts";
import { duration } from "../rules/durations.ts";
import type { Token } from "../tokens.ts";
import type { Claim } from "./claim.ts";
import type { Sentence } from "./cues.ts";
import { doubtAfter, doubtAtStart, doubtBefore } from "./neighbours.ts";
import { endOfRun, isBound, LABELS, partsOf, type Run, type Spans, startOfRun } from "./spans.ts";
import { isDateFragment, isDayPossessive, isNumber, isOccasion, isTimeWord, isUnit } from "./time-words.ts";
import { outside } from "./title.ts";

// Words that no rule read stay in the title only if they cannot change the time.

const VAGUE =
  "later|soon|sometime|someday|asap|shortly|eventually|regularly|occasionally|periodically|repeatedly|" +
  "in advance|ahead of time|next year|new years|the day after|the next day";
const ALWAYS_VAGUE =
  "semiannually|semi - annually|biannually|biweekly|bimonthly|bi - weekly|bi - monthly|beforehand|the day before|the night before";
const IN_A_ROW = ["days", "nights", "mornings", "evenings", "weeks"]
  .flatMap((unit) => ["running", "in a row", "straight"].map((how) => `${unit} ${how}`))
  .join("|");
const DAY_LETTERS = "mw|mwth|mth|tuth|tthf|mtw|mtwtf|mtwthf";
const SECOND_THOUGHTS = "and|or|again|then|actually|also|no|instead|wait|mean|sorry";
const CONDITIONS = "if|unless|when|whenever|once|as soon as|next time|the next time|provided|as long as";
const REPORTING = "ask|check|see|know|find|tell|confirm|decide|wonder|verify|look|figure|note|test|say";
/** Their "to" names a place: "when I get to work". */
const MOVING = "get|go|come|drive|walk|return|talk|speak";
const LONGEST_CONDITION = 8;

/** The first word left over that could change the time. */
export function doubtAbout(
  { tokens, leadAt }: Sentence,
  spans: Spans,
  { used, parts }: Claim,
): Token | undefined {
  const { lead, mentions } = spans;
  const unused = spans.runs.filter((run) => !used.includes(run));

  for (const run of used) {
    const before = run === lead ? undefined : doubtBefore(tokens, run, parts);
    const doubt = before ?? doubtAfter(tokens, run, run === lead);
    if (doubt) return doubt;
  }

  const opening = lead.length === 0 ? doubtAtStart(tokens, leadAt, used) : undefined;
  if (opening) return opening;

  // "And again at 6pm" is a second reminder, whatever the title speaks of.
  const second = unused.find((run) => isOneOf(tokens[startOfRun(run) - 1], SECOND_THOUGHTS));
  const missing = mentions.find((run) => holdsMissingPart(tokens, run, parts, lead.length > 0));
  const run = second ?? missing;
  if (run) return tokens[startOfRun(run)];

  const streak = outside(tokens, used).find((_, at, unread) => new Cursor(unread, at).sees(IN_A_ROW));
  if (streak) return streak;

  const title = outside(tokens, [...used, ...unused, ...mentions]);
  const isSettled = lead.length > 0 && leadAt === 0;

  return title.find((_, at) => speaksOfTime(new Cursor(title, at), parts, isSettled));
}

/** In "the Friday meeting at 10am" the title holds the day, and in "at 5pm to call mom sat" it may. */
function holdsMissingPart(tokens: Token[], run: Run, parts: Parts, hasLead: boolean): boolean {
  const [first] = run;
  const mention = partsOf(run);
  if (!first || !mention) return !hasLead;

  const isLoose = endOfRun(run) === tokens.length && !isBound(tokens, first);
  const givesDay = namesDay(mention) && !namesDay(parts);
  const givesHour = hasAny(mention, "clocks", "window") && !namesHour(parts);
  const givesHalf =
    hasAny(mention, "periods") && !parts.periods && (parts.clocks?.[0]?.form ?? "open") === "open";

  if (!mention.faint) {
    const givesStart = hasAny(mention, "start", "until") && !namesDay(parts);
    return (!hasLead && (givesDay || givesHour || givesStart)) || (isLoose && hasAny(mention, "start"));
  }

  const hasMinutes = mention.clocks?.[0]?.minute !== 0 && !isOneOf(tokens[first.from - 1], LABELS);
  if (isLoose) return givesDay || (givesHour && hasMinutes) || (givesHalf && !parts.offset?.ms);

  return !hasLead && givesHalf && parts.clocks !== undefined;
}

/** `isSettled` means that the time came first, so that the title is less likely to add to it. */
function speaksOfTime(cursor: Cursor, parts: Parts, isSettled: boolean): boolean {
  const token = cursor.peek();
  if (!token) return false;

  if (cursor.sees(ALWAYS_VAGUE) || cursor.sees(relativeToSomething)) return true;
  if (isDateFragment(cursor.tokens, cursor.position) || isDayPossessive(token))
    return !isSettled && !namesDay(parts);
  if (cursor.sees(VAGUE)) return !isSettled;
  if (isOneOf(cursor.peek(-1), "look|looking")) return false;
  if (cursor.accept("each")) return seesTimeSoon(cursor);
  if (cursor.accept(DAY_LETTERS)) return !namesDay(parts) && !isNumber(cursor.tokens[cursor.position - 2]);
  if (cursor.accept("every|except")) return !isSettled || seesTimeSoon(cursor);
  if (cursor.accept("before|after|during|until|till|prior")) return !isSettled || !namesHour(parts);
  if (cursor.accept("and again|then again|or|actually|instead|no wait|i mean")) return seesOtherTime(cursor);

  const preposition = cursor.accept("at|on|in|within|by|around|next");
  return preposition !== undefined && opensUnreadTime(cursor, preposition, parts, isSettled);
}

/** "An hour before", "2 days early". */
function relativeToSomething(cursor: Cursor): string | undefined {
  return duration(cursor) && cursor.accept("before|prior|earlier|early|ahead|in advance|after|later");
}

function opensUnreadTime(cursor: Cursor, preposition: string, parts: Parts, isSettled: boolean): boolean {
  const isHour = preposition === "at" || preposition === "around";
  if (isSettled && (isHour || preposition === "by" ? namesHour(parts) : namesDay(parts))) return false;

  // "In 3 business days", "in 5 or 10 minutes".
  const isDelay = preposition.endsWith("in") && [0, 1, 2, 3].some((ahead) => isUnit(cursor.peek(ahead)));
  cursor.accept("the|a|my");

  const next = cursor.peek();
  const isBareTimeWord = isTimeWord(next) && cursor.peek(1)?.kind !== "word";
  const isOwn = isHour ? !namesHour(parts) : !namesDay(parts) || !isSettled;

  return isDelay || isBareTimeWord || (isOwn && isOccasion(next)) || (isHour && isOwn && isNumber(next));
}

function seesTimeSoon(cursor: Cursor): boolean {
  const soon = [0, 1, 2].map((ahead) => cursor.peek(ahead));

  return soon.some((token) => isTimeWord(token) || isOccasion(token) || isOneOf(token, "time|often"));
}

function seesOtherTime(cursor: Cursor): boolean {
  cursor.skip(",|at|on|in|make it|make that");
  const isLast = cursor.peek(1) === undefined;

  return (
    isTimeWord(cursor.peek()) || (isNumber(cursor.peek()) && (isLast || isOneOf(cursor.peek(1), "am|pm")))
  );
}

/** The words of a condition, unless it is something to find out: "check if the oven is off". */
export function conditionIn(title: Token[]): Token[] | undefined {
  const reportsAt = title.findIndex((token) => isOneOf(token, REPORTING));
  const from = title.findIndex((_, at) => {
    const cursor = new Cursor(title, at);
    const word = cursor.accept(CONDITIONS);
    const isReported = reportsAt >= 0 && reportsAt < at && (word === "if" || word === "when");

    if (word === "once") return cursor.sees("i|im|ive|we|it|its|the|he|she|they|you");
    return word !== undefined && (!isReported || isOneOf(title[at - 1], "only|but|,"));
  });
  if (from < 0) return undefined;

  const words = title.slice(from, from + LONGEST_CONDITION);
  const end = words.findIndex(
    (token, at) =>
      at > 2 && (token.kind === "mark" || isOneOf(token, "to|remind")) && !isOneOf(words[at - 1], MOVING),
  );

  return end < 0 ? words : words.slice(0, end);
}
