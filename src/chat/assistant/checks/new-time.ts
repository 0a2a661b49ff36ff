// The time of a new item. It is the user's own words, whatever the model passed, or else the user is asked.
import { orRefusal, UserError } from "../../../base/errors.ts";
import { inEnglish } from "../../../base/text/t.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import type { Timed } from "../../../engine/timers/timed.ts";
import type { Clause, TimeWords, UnreadWords, Wish } from "../../../language/clause.ts";
import {
  clausesOf,
  daily,
  deniesTime,
  describeTiming,
  lasting,
  weekly,
  wholeTime,
  wishesFor,
} from "../../../language/index.ts";
import { roughMs } from "../../../language/time/lengths.ts";
import {
  type Duration,
  hasOnly,
  namesDay,
  namesHour,
  type Parts,
  repeats,
} from "../../../language/time/parts.ts";
import type { TimeReading } from "../../../language/time/reading.ts";
import { cityOf } from "../../../language/time/resolve/reading.ts";
import { localDateTime } from "../../../time/local.ts";
import {
  type Proposal,
  pinnedZone,
  readProposal,
  ringAlike,
  type Target,
  timedAs,
} from "../tools/proposal.ts";
import { speaksOfJob } from "../tools/schedule-config.ts";
import { fitsForeignWords, hasForeignTime } from "./foreign-time.ts";
import {
  type Call,
  type Checked,
  contains,
  type Heard,
  hasTime,
  partsOf,
  subjectOf,
  textOf,
  timesIn,
  untimed,
  wordsOf,
} from "./heard.ts";
import { addsTo, type Occasion, occasionFor, occasionsIn } from "./occasions.ts";
import { unknownIn } from "./plain.ts";

const RINGING: Wish[] = ["ring", "warn", "nag", "urgent"];

/** The ways to read a time. `plain` needs no second opinion, and the others count if the model came to the same. */
interface Ways {
  plain?: string | undefined;
  possible?: string[];
  /** It is to ring this long before the plain time. */
  lead?: Duration;
}

export function targetOf(scope: Scope, { tool, args }: Call, item?: Timed): Target {
  return {
    ...timedAs(pinnedZone(scope, textOf(args.timezone) || undefined), item),
    isTask: tool.endsWith("_task"),
  };
}

/** Undefined where it cannot be read. */
export function readingOf(scope: Scope, proposal: Proposal, target: Target): TimeReading | undefined {
  const reading = orRefusal(() => readProposal(scope, proposal, target));

  return reading instanceof UserError || !reading || reading.kind === "unclear" ? undefined : reading;
}

/** A zone counts if the message names its city, and says that the time is that place's. */
export function checkZone(scope: Scope, { said, args }: Heard): Checked {
  const [inWords] = wholeTime(textOf(args.when))?.zones ?? [];
  const timezone = textOf(args.timezone) || (inWords?.includes("/") ? inWords : "");
  if (!timezone || !pinnedZone(scope, timezone)) return { args, isSure: true };

  const isRead = said.clauses?.some(({ times }) => times.some(({ parts }) => parts.zones));
  const isNamed = contains(said.text, cityOf(timezone));
  // Small models send UTC out of habit.
  if (isRead || (timezone === "UTC" && !isNamed))
    return { args: { ...args, timezone: undefined }, isSure: true };

  const isMeant = said.clauses?.some(({ unread }) => unread.some(({ about }) => about === "zone")) ?? true;
  return { args: { ...args, timezone }, isSure: isNamed && isMeant };
}

/** `clauses` are those that ask for no change to another item. */
export function checkNewTime(scope: Scope, heard: Heard, clauses: Clause[]): Checked {
  const { args, said } = heard;
  const target = targetOf(scope, heard);
  const read = (when: string): TimeReading | undefined => readingOf(scope, { when }, target);
  const proposed = readingOf(scope, args, target);
  const asksForJob = speaksOfJob(scope, said.text);

  // A schedule must have a time. Where the message has none, the receipt shows the one that the model chose.
  if (hasNoTime(heard) && isJob(heard)) return { args, isSure: asksForJob };
  // A reminder with no time asks for one, and a task needs none.
  if (hasNoTime(heard) && (said.clauses ? !goesOn(heard) : !hasTime(args)))
    return { args: untimed(args), isSure: true };

  // A time that is missing, or that the rules ask about, is stored only by a press anyway.
  const otherwise = { args, isSure: hasTime(args) ? proposed?.kind === "question" : !target.isTask };

  if (!said.clauses) {
    const rule = proposed?.kind === "understood" && proposed.timing;
    const when = args.when ?? (rule && inEnglish(() => describeTiming(rule, timeContext(scope))));
    const fits =
      when && fitsForeignWords(scope, { ...heard, args: { ...untimed(args), when } }, isJob(heard));

    return fits ? { args, isSure: true } : otherwise;
  }

  const occasions = occasionsIn(clauses);
  const occasion = occasions.length > 0 ? occasionFor(subjectOf(heard), occasions) : { text: "", times: [] };
  if (target.isTask && !hasTime(args) && !occasion?.times.some(({ isCued }) => isCued))
    return { args, isSure: true };
  if (!occasion || (isJob(heard) && !asksForJob && !repeats(partsOf(occasion.times) ?? {}))) return otherwise;

  const { plain, possible = [], lead } = waysToRead(heard, occasion, clauses);
  const agreed = possible.find((words) => ringAlike(scope, proposed, read(words), target));
  const when = agreed ?? (plain && lead ? aheadOf(scope, read(plain), lead) : plain);

  return when && read(when) ? { args: { ...untimed(args), when }, isSure: true } : otherwise;
}

const isTask = ({ tool }: Call): boolean => tool.endsWith("_task");
const isJob = ({ tool }: Call): boolean => !/_(?:task|reminder)$/.test(tool);

const goesOn = ({ said }: Heard): boolean =>
  said.before !== "" &&
  (said.isCorrection || said.repliedTo !== undefined || wishesFor(said.text, "likewise"));

/** For a task or a schedule, a length is how long it takes or how far it looks back. */
function hasNoTime(heard: Heard): boolean {
  const { said, args } = heard;
  const isNone = ({ weight, words }: TimeWords): boolean =>
    weight === "length"
      ? isJob(heard) || isTask(heard)
      : weight === "faint" && !contains(textOf(args.when), words);

  return (
    said.clauses?.every(({ times, unread }) => unread.length === 0 && times.every(isNone)) ??
    !hasForeignTime(said.text)
  );
}

function waysToRead(heard: Heard, { text, times }: Occasion, clauses: Clause[]): Ways {
  const { said, others } = heard;
  const wishes = (wish: Wish): boolean => wishesFor(said.text, wish);
  const isFigure = ({ parts }: TimeWords): boolean => Boolean(parts.faint && parts.clocks);

  // The "Monday" of "my Monday meeting at 3pm", and what the message before gave.
  const faint = timesIn(clauses).filter(
    (time) => time.weight === "faint" && !isFigure(time) && addsTo(times, time),
  );
  const before = goesOn(heard) ? occasionsIn(clausesOf(said.before)).flatMap((each) => each.times) : [];
  const earlier = before.filter((time) => addsTo(times, time));
  const own = [...faint, ...times];
  const parts = partsOf(own);
  if (!parts || clauses.some(({ unread }) => unread.some((words) => !isAnswered(words, parts, heard))))
    return {};

  const tells = clauses.filter((clause) => clause.times.some((time) => times.includes(time)));
  const asides = tells.filter(({ text }) => !wishesFor(text, "ring"));
  // A ring takes its time from another clause only if it adds no word: not "nudge me with enough time to pay".
  const addsWords = (clause: Clause): boolean =>
    wishesFor(clause.text, "ring") && unknownIn(clause, "", RINGING).length > 0;
  if (asides.some(({ text }) => deniesTime(text)) || (asides.length > 0 && clauses.some(addsWords)))
    return {};

  // "At 8am and 4pm until Sunday" is every day, though it does not say so.
  const isCourse =
    own.length > 0 && !namesDay(parts) && (isJob(heard) || Boolean(parts.until && parts.clocks));
  const when = isCourse ? daily(wordsOf(own)) : wordsOf(own);
  const isRepeat = isCourse || repeats(parts) || Boolean(isJob(heard) && parts.nth);

  // A day alone is a deadline for a task and a morning for a reminder, so the message must not speak for the other.
  const isWork = wishes("task") || (!wishes("ring") && times.some(({ isCued }) => isCued));
  const isEarly = timesIn(clauses).some(({ parts }) => parts.early || (parts.span && wishes("warn")));
  const isOtherKind = isTask(heard)
    ? isEarly || (wishes("ring") && !isWork)
    : isWork && !wishes("ring") && !namesHour(parts) && !parts.periods;
  // "Tuesday and Thursday at 6pm from now on" is every week, if the model came to the same.
  if (!isRepeat && !isOtherKind && parts.weekdays && wishes("always")) return { possible: [weekly(when)] };
  if (!isRepeat && (isOtherKind || isJob(heard) || wishes("always"))) return {};

  const isPlain = when !== "" && faint.length + earlier.length === 0 && !times.some(isFigure);
  const plain = isPlain ? when : undefined;
  const [length, another] =
    isTask(heard) || isJob(heard) ? [] : timesIn(clauses).filter(({ weight }) => weight === "length");
  if (!length) {
    const more = [
      ...(earlier.length > 0 ? [wordsOf([...earlier, ...own])] : []),
      ...(parts.clocks?.[1] ? [daily(when)] : []),
    ];

    return { plain, possible: [when, ...more].filter(Boolean) };
  }

  // A length ends a repeat, or is a lead: "my flight is at 2pm, tell me with three hours to go".
  const lead = length.parts.early ?? (wishes("warn") ? length.parts.span : undefined);
  if (another || !when) return {};
  if (!lead) return isRepeat ? { possible: [lasting(when, length.words)] } : {};

  const ringsToo =
    (wishesFor(text, "ring") && !contains(text, length.words)) ||
    others.some(({ args }) => args.action === "warn");
  if (ringsToo) return { plain };

  return hasOnly(length.parts, "early", "span") && lead.months === 0 ? { plain, lead } : {};
}

/** By the local clock, so that a day before is the same hour. */
function aheadOf(scope: Scope, event: TimeReading | undefined, lead: Duration): string | undefined {
  if (event?.kind !== "understood" || event.timing.kind !== "once" || event.zone) return undefined;

  const wall = Date.parse(`${localDateTime(event.timing.at, zoneOf(scope))}Z`);
  return localDateTime(wall - roughMs(lead), "UTC");
}

/** Unread words may change any part of the time, unless they are the zone that was passed, or name the thing. */
function isAnswered({ words, about, mayBeTitle }: UnreadWords, parts: Parts, { args }: Heard): boolean {
  return about === "zone"
    ? args.timezone !== undefined
    : mayBeTitle && namesDay(parts) && contains(textOf(args.title), words);
}
