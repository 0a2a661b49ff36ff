import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import type { DaysOffFinder } from "../../language/calendars.ts";
import {
  choicesOf,
  joinAlerts,
  readAddressees,
  readRequest,
  splitAlert,
  splitClock,
  splitPriority,
  stockInRequest,
  taskTextIn,
} from "../../language/index.ts";
import { withoutDaysOff } from "../../language/intent/calendars.ts";
import type { ReminderLine } from "../../language/intent.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import { ALONE, type Company } from "../../language/whom.ts";
import type { TimeContext } from "../../time/context.ts";
import { repeats } from "../../time/occurrences.ts";

const BULLET = /^(?:[-*•–]|\d{1,2}[.)])\s+/;

const TASK_COMMAND = /^\/task(?:@\w+)?\s+/i;
const TOO_MANY = phrase("That is over {most} lines. Nothing is set; send them in smaller batches.", {
  most: LIMITS.remindersPerMessage,
});

/**
 * The texts of the tasks in what follows a task's cue. Further lines are steps of the first, unless each has a cue of
 * its own, or the first has a bullet as they do.
 */
export function taskLines(text: string): string[] {
  const [first = "", ...rest] = text.trim().split(/\s*[\r\n]\s*/);
  const uncued = (line: string): string => taskTextIn(line) ?? line.replace(TASK_COMMAND, "");
  const isList =
    [first, ...rest].every((line) => BULLET.test(line)) || rest.every((line) => uncued(line) !== line);
  if (rest.length === 0 || !isList) return [text];
  if (rest.length >= LIMITS.remindersPerMessage) throw new UserError(TOO_MANY);

  return [first, ...rest.map(uncued)].map((line) => line.replace(BULLET, ""));
}

/** What reading a request depends on. With no `company`, no name is known. */
export type RequestContext = TimeContext & { company?: Company; daysOffNamed?: DaysOffFinder };

function readLine(
  line: string,
  context: RequestContext,
  cued: boolean,
  heading?: string,
): ReminderLine | null {
  const excepted = withoutDaysOff(line, context.daysOffNamed);
  const repeat = excepted && readWithStock(excepted.text, context, cued, heading);

  return repeat && mayRepeat(repeat.reading, context)
    ? { ...repeat, line, exceptDuring: excepted.exceptDuring }
    : readWithStock(line, context, cued, heading);
}

function readWithStock(
  line: string,
  context: RequestContext,
  cued: boolean,
  heading?: string,
): ReminderLine | null {
  const stocked = stockInRequest(line);
  const read = stocked && readWithoutStock(stocked.text, context, cued, heading);

  // For what happens once, "3 tablets left" is part of what to say.
  return read && mayRepeat(read.reading, context)
    ? { ...read, line, stock: stocked.stock }
    : readWithoutStock(line, context, cued, heading);
}

function readWithoutStock(
  line: string,
  context: RequestContext,
  cued: boolean,
  heading?: string,
): ReminderLine | null {
  const { company = ALONE } = context;
  const { text: unmarked, priority } = splitPriority(line);
  const { text: typed, alert } = splitAlert(unmarked);
  const { text: own, whom } = readAddressees(typed, cued, company);
  const named = whom?.people.find((who) => who.is === "named");
  const hasClock = company.isGroup ? whom?.people.length === 1 : named;
  const { text, isTheirs } = hasClock ? splitClock(own, named?.name ?? "my") : { text: own, isTheirs: false };
  const above = heading && readAddressees(splitAlert(splitPriority(heading).text).text, true, company).text;
  // That people take turns is cue enough.
  const reading = readRequest(text, context, { cued: cued || Boolean(whom?.turns), heading: above });
  const isRemark =
    !cued && whom?.turns && reading.kind === "needsTime" && readRequest(text, context).kind === "notRequest";

  return reading.kind === "notRequest" || isRemark
    ? null
    : {
        line,
        reading,
        priority,
        ...(whom && { whom }),
        ...(alert && { alert }),
        ...(isTheirs && { isTheirClock: true }),
        ...(company.isGroup && !isTheirs && text !== own && { isOwnClock: true }),
      };
}

export function mayRepeat(reading: ReminderLine["reading"] | TimeReading, context: TimeContext): boolean {
  return reading.kind !== "needsTime" && choicesOf(reading, context).some(({ timing }) => repeats(timing));
}

const hasTime = (line: ReminderLine | null): boolean => line !== null && line.reading.kind !== "needsTime";

/** The reminders that a message asks for. Empty when it asks for none. No line is ever dropped. */
export function readReminderLines(text: string, context: RequestContext, cued: boolean): ReminderLine[] {
  const all = readLines(text, context, cued);

  // From a private chat, each person gets a reminder of their own.
  return all.flatMap((line): ReminderLine | ReminderLine[] =>
    !context.company?.isGroup && line.whom?.people[1]
      ? line.whom.people.map((who) => ({ ...line, whom: { people: [who] } }))
      : line,
  );
}

function readLines(text: string, context: RequestContext, cued: boolean): ReminderLine[] {
  const [opening = "", ...rest] = joinAlerts(text)
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(BULLET, ""))
    .filter(Boolean);

  const first = readLine(rest.length > 0 ? opening.replace(/:$/, "") : opening, context, cued);
  if (!first || rest.length === 0) return first ? [first] : [];

  if (rest.length >= LIMITS.remindersPerMessage) {
    if (!first.reading.cued) return [];
    throw new UserError(TOO_MANY);
  }

  const others = rest.map((line): ReminderLine => {
    const untimed = { kind: "needsTime", title: line, cued: true } as const;

    return readLine(line, context, true) ?? { line, reading: untimed, priority: undefined };
  });

  if (first.reading.title === "")
    return others.map((item) => {
      const { reading, ...placed } = underHeading(first, item, context);

      return {
        ...placed,
        whom: item.whom ?? first.whom,
        exceptDuring: item.exceptDuring ?? first.exceptDuring,
        alert: item.alert ?? first.alert,
        isTheirClock: item.isTheirClock ?? first.isTheirClock,
        isOwnClock: item.isOwnClock ?? first.isOwnClock,
        reading: { ...reading, warnings: item.reading.warnings ?? first.reading.warnings },
      };
    });

  const standsAlone = (item: ReminderLine): boolean =>
    readLine(item.line, context, false)?.reading.cued === true;
  const timed = [first, ...others].filter(hasTime);
  if (timed.length > 1 || others.some(standsAlone)) return [first, ...others];

  // One time in all, so it is one reminder whose text runs over several lines.
  if (hasTime(first) || timed.length === 0) {
    const title = [first.reading.title + (opening.endsWith(":") ? ":" : ""), ...rest].join("\n");

    return [{ ...first, line: text, reading: { ...first.reading, title } }];
  }

  const timeIsOnItsOwnLine = timed[0]?.reading.title === "";
  const joined = timeIsOnItsOwnLine && readLine([opening, ...rest].join(" "), context, cued);

  return joined ? [joined] : [first, ...others];
}

/** Under "remind me tomorrow:", each line takes what it lacks from the heading. */
function underHeading(heading: ReminderLine, item: ReminderLine, context: RequestContext): ReminderLine {
  const priority = item.priority ?? heading.priority;
  if (!hasTime(heading)) return { ...item, priority };

  const line = `${heading.line} ${item.line}`;
  if (!hasTime(item)) return { line, priority, reading: { ...heading.reading, title: item.reading.title } };

  // If the heading's time needs a question, the two are read as one sentence, which raises it for this line too.
  if (heading.reading.kind !== "understood") return { ...(readLine(line, context, true) ?? item), priority };

  const { reading } = readLine(item.line, context, true, heading.line) ?? item;
  return { line: `${heading.line}:\n${item.line}`, reading, priority };
}
