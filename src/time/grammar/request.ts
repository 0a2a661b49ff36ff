import type { TimeContext } from "../context.ts";
import type { RequestReading, TimeReading } from "../reading.ts";
import { Cursor, isOneOf } from "./cursor.ts";
import { hasAny, hasOnly, merge, mergeAll, namesDay, namesHour, type Parts, repeats } from "./parts.ts";
import { resolve, resolveOneOf } from "./resolve/reading.ts";
import { type Cue, findCue, type Sentence, withoutThanks } from "./sentence/cues.ts";
import { conditionIn, doubtBeside, doubtWithin } from "./sentence/leftovers.ts";
import {
  endOfRun,
  findSpans,
  leadAt,
  partsOf,
  type Run,
  type Spans,
  withoutIdleLimits,
} from "./sentence/spans.ts";
import { outside, titleText, withoutConnector } from "./sentence/title.ts";
import { type Token, tokenize } from "./tokens.ts";

const NOT_REQUEST: RequestReading = { kind: "notRequest" };
const COMMAND: Cue = { parts: {}, title: "" };
const TWO_TIMES = "That names more than one time.";

/** After a time, these start a remark or a question and not a thing to do. */
const REMARKS =
  "is|isnt|was|wasnt|are|were|will|wont|would|has|had|does|did|can|could|should|might|works|sounds|seems|looks|" +
  "feels|suits|went|what|whats|who|where|why|how|which|do you|do i|do we|it was|it is|its|i was|we were|i had|" +
  "i went|i saw|i learned|i learnt|i felt|i feel|then|too|dont remind|do not remind|never|stop reminding|cancel my reminder";

/** A title with one of these speaks of something that has a time of its own. */
const EVENT_WORDS =
  "for|about|that|is|are|starts|closes|opens|ends|leaves|book|reserve|schedule|reschedule|move|confirm|cancel|" +
  "prepare|prep|plan|ask|tell|invite|arrange|set|meeting|appointment|flight|due";

/** Reads one line of chat. With `cued`, it came after a command and needs no cue of its own. */
export function readRequest(
  text: string,
  context: TimeContext,
  options: { cued?: boolean } = {},
): RequestReading {
  const all = tokenize(text);
  const sentence = options.cued ? afterCommand(all) : findCue(all);
  if (!sentence) return NOT_REQUEST;

  const { cue, tokens } = sentence;
  const lead = leadOf(sentence);
  if (!cue && !opensRequest(all, tokens, lead)) return NOT_REQUEST;

  const spans = withoutIdleLimits(findSpans(tokens, lead), cue?.parts ?? {});
  const { reading, used } = readSpans(text, sentence, spans, context);
  const { words } = withoutConnector(outside(tokens, used), cue !== undefined);
  const title = titleText(text, words) || (cue?.title ?? "");

  if (cue?.needsTime && (used.length === 0 || reading?.kind === "unclear")) return NOT_REQUEST;
  return reading ? { ...reading, title, cued: cue !== undefined } : { kind: "needsTime", title, cued: true };
}

function afterCommand(all: Token[]): Sentence {
  const own = findCue(all);
  if (own?.cue && !own.cue.needsTime && own.leadAt === 0) return own;

  return { cue: COMMAND, tokens: withoutThanks(all.slice(isOneOf(all[0], "me|us") ? 1 : 0)), leadAt: 0 };
}

function leadOf({ cue, tokens, leadAt: from }: Sentence): Run {
  const isAlarmTo = cue?.isNoun && isOneOf(tokens[from], "to") && tokens[from + 1]?.kind === "number";
  const lead = leadAt(tokens, from + (isAlarmTo ? 1 : 0), cue !== undefined);
  const next = tokens[endOfRun(lead)];

  // "Weekly report" and "morning run" are titles.
  const last = lead.at(-1);
  const endsInAdjective =
    last?.parts.faint && next?.kind === "word" && !isOneOf(next, "to|about|that|for|of");
  const isAdjective =
    endsInAdjective &&
    !cue?.inner?.length &&
    (lead.length === 1 || (repeats(last.parts) && lead.slice(0, -1).some((piece) => namesDay(piece.parts))));

  return isAdjective ? lead.slice(0, -1) : lead;
}

/** Whether text with no cue starts with its time and is neither a question nor a remark. */
function opensRequest(all: Token[], tokens: Token[], lead: Run): boolean {
  const parts = partsOf(lead);
  if (lead.length === 0 || parts?.faint || (parts && !namesDay(parts) && !hasAny(parts, "clocks", "periods")))
    return false;
  if (parts && ((parts.daysAhead ?? 0) < 0 || parts.which === "last" || hasOnly(parts, "months")))
    return false;

  const cursor = new Cursor(tokens, endOfRun(lead));
  cursor.skip(",|:|-");

  return !all.some((token) => token.text === "?") && !cursor.sees(REMARKS);
}

interface Result {
  /** Undefined when the text holds no time. */
  reading: TimeReading | undefined;
  used: Run[];
}

function unclear(reason: string, used: Run[] = []): Result {
  return { reading: { kind: "unclear", reason }, used };
}

function readSpans(text: string, sentence: Sentence, spans: Spans, context: TimeContext): Result {
  const { tokens, cue } = sentence;
  const { lead, runs } = spans;
  const all = lead.length > 0 ? [lead, ...runs] : runs;
  const leadParts = partsOf(lead);
  const merged = mergeAll(all.flat().map((piece) => piece.parts));
  const later = runs.map(partsOf);
  if (!leadParts || later.includes(undefined)) return unclear(TWO_TIMES);

  const { connector, words } = withoutConnector(outside(tokens, all), cue !== undefined);
  const isOwnTime = later.some(
    (parts) =>
      parts && (repeats(parts) || hasAny(parts, "nag", "until", "span", "start", "except", "untilDone")),
  );
  const isEvent =
    sentence.leadAt > 0 ||
    (connector !== undefined && connector !== "to") ||
    words.some((word) => isOneOf(word, EVENT_WORDS));
  const mayBeTitle = lead.length > 0 && runs.length > 0 && isEvent && !isOwnTime;
  const fits = merged !== undefined && !contradicts(leadParts, later);

  // A later time that cannot be the reminder's is the event's: "at 2pm about the meeting at 3pm".
  const staysInTitle =
    mayBeTitle && !fits && (namesDay(leadParts) || !later.some((parts) => parts && namesDay(parts)));
  const used = staysInTitle ? [lead] : all;
  const said = staysInTitle ? leadParts : fits ? merged : undefined;
  const parts = said && merge(said, cue?.parts ?? {});
  const withCue = parts ?? (said?.nag && cue?.parts.nag ? said : undefined);
  if (!withCue) return unclear(TWO_TIMES);

  const doubt = doubtAbout(sentence, spans, used, withCue);
  const condition = conditionIn(words);
  if (condition !== undefined)
    return {
      reading: unwatchable(
        text,
        words,
        condition,
        used.length > 0 && !doubt ? resolve(withCue, context) : undefined,
      ),
      used,
    };
  if (doubt) return unclear(`I can't tell what "${doubt.raw}" means for the time.`);
  if (used.length === 0) return { reading: undefined, used };

  if (mayBeTitle && fits) {
    const question = "Is that when to remind you, or part of what it is about?";
    return {
      reading: resolveOneOf(question, [withCue, { ...leadParts, ...cue?.parts }], context),
      used: [lead],
    };
  }

  return { reading: resolve(withCue, context), used };
}

/** Parts can fill different slots and still name two days: "tomorrow … on Friday". */
function contradicts(lead: Parts, later: (Parts | undefined)[]): boolean {
  const isSingleDay = (parts: Parts): boolean => namesDay(parts) && !repeats(parts) && !parts.nag;

  return later.some(
    (parts) =>
      parts &&
      ((isSingleDay(lead) && isSingleDay(parts) && !hasOnly(lead, "weeksAhead", "monthsAhead")) ||
        (lead.offset?.ms && parts.clocks)),
  );
}

/** The first word left over that could change the time. */
function doubtAbout(
  { tokens, leadAt: from }: Sentence,
  spans: Spans,
  used: Run[],
  parts: Parts,
): Token | undefined {
  const hasLead = spans.lead.length > 0;
  const unused = spans.runs.filter((run) => !used.includes(run));

  for (const run of used) {
    const doubt = doubtBeside(tokens, run, parts, run === spans.lead);
    if (doubt) return doubt;
  }

  // "And again at 6pm" is a second reminder, whatever the title speaks of.
  const again = unused.find((run) =>
    isOneOf(tokens[(run[0]?.from ?? 0) - 1], "and|or|again|then|actually|also|no"),
  );
  if (again) return tokens[again[0]?.from ?? 0];

  // In "tomorrow's meeting at 10am" the title holds the day.
  const mention = hasLead ? undefined : spans.mentions.find((run) => fillsGap(partsOf(run), parts));
  if (mention) return tokens[mention[0]?.from ?? 0];

  const title = outside(tokens, [...used, ...unused, ...spans.mentions]);
  const possessive = title.find(
    (token) =>
      /^(todays|tomorrows|tonights|\w+days)$/.test(token.text) &&
      token.text !== "holidays" &&
      token.text !== "birthdays",
  );
  if (possessive && !hasLead && !namesDay(parts)) return possessive;

  return doubtWithin(title, parts, hasLead && from === 0);
}

function fillsGap(mention: Parts | undefined, parts: Parts): boolean {
  if (!mention) return true;
  if (mention.faint)
    return mention.periods !== undefined && parts.clocks?.[0]?.form === "open" && !parts.periods;

  const givesDay = namesDay(mention) || hasAny(mention, "start", "until");
  return (givesDay && !namesDay(parts)) || (hasAny(mention, "clocks", "window") && !namesHour(parts));
}

function unwatchable(
  text: string,
  words: Token[],
  from: number,
  anyway: TimeReading | undefined,
): TimeReading {
  const rest = words.slice(from, from + 8);
  const end = rest.findIndex((token, at) => at > 1 && (token.kind === "mark" || isOneOf(token, "to|remind")));
  const condition = titleText(text, end < 0 ? rest : rest.slice(0, end));
  const question = `I can't watch for "${condition}". At what time should I remind you?`;
  if (anyway?.kind !== "understood") return { kind: "question", question, choices: [] };

  const { kind: _, alternative: __, ...when } = anyway;
  return { kind: "question", question, choices: [{ ...when, label: "Remind me anyway" }] };
}
