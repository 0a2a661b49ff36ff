// Sentences that time a reminder by an event of a followed calendar.

import type { TimeContext } from "../../../time/context.ts";
import type { EventReminderWords, EventTiming } from "../../calendars.ts";
import { Cursor } from "../../time/cursor.ts";
import { warningsOf } from "../../time/resolve/warnings.ts";
import { readMinutes } from "../phrases/lengths.ts";
import { readDays } from "../questions/read.ts";
import { warnings } from "../time/rules/warnings.ts";
import { tokenize } from "../time/tokens.ts";
import { LONGEST, PLEASE, sentence } from "./calendars.ts";

const REMIND = new RegExp(`^${PLEASE}(?:remind|ping|alert|warn|notify) (?:me|us),? (.+?)[.!]?$`, "i");
const MOST_WORDS = 30;

/** "After lunch" is a time of any day, and not Thursday's "Lunch with Tom". */
const EVERYDAY =
  /^(?:breakfast|lunch|dinner|supper|tea|bed|bedtime|work|school|class|noon|midnight|that|this|it)$/i;

const withBefore = (text: string): string => text.replace(/\b(?:befor|b4|bfore|beofre|befroe)\b/gi, "before");

/** Every way to read the text as a reminder whose time is an event's. */
export function readEventReminder(text: string, context: TimeContext, isCued = false): EventReminderWords[] {
  if (text.length > LONGEST) return [];

  const spelled = withBefore(text);
  const inOrder = spelled.replace(/^(.+?),? (remind (?:me|us)) (to .+)$/i, "$2 $1 $3");
  const request = (REMIND.exec(spelled) ?? REMIND.exec(inOrder))?.[1] ?? (isCued ? spelled : undefined);
  if (!request || !/\b(?:before|ahead of|after|when|morning of|on)\b/i.test(request)) return [];

  // "…of the board call an hour before" is put the other way round.
  const about = /^(?:of|about) (.+?) ((?:\d|an? |half |the |one |two ).* before)$/i.exec(request);
  const words = (about ? `${about[2]} ${about[1]}` : request).split(/\s+/).slice(0, MOST_WORDS);
  const starts = /^to /i.test(request) ? words.map((_, at) => at).slice(2) : [0];

  return starts.flatMap((start) => {
    const title = words.slice(1, start).join(" ").replace(/,$/, "") || undefined;
    const timed = leadsAt(words.slice(start).join(" "), context);

    return timed
      ? subjectsIn(timed.rest, title).map(({ isEvery, ...subject }) => ({
          ...subject,
          leads: timed.leads.map((lead) => (isEvery ? { ...lead, isEvery } : lead)),
        }))
      : [];
  });
}

function leadsAt(text: string, context: TimeContext): { leads: EventTiming[]; rest: string } | undefined {
  const [, bare] = /^(?:(?:right|just|shortly) )?before (.+)$/i.exec(text) ?? [];
  if (bare) return { leads: [], rest: bare };

  const [, day = "", hour, title = ""] =
    /^on (.+?)( at \d[\d:.]*(?: ?[ap]m)?)(?: (?:to )?(.+))?$/i.exec(text) ?? [];
  if (hour) {
    const reading = readDays(day, {}) ? undefined : readWarnings(`on the day${hour}`, context, false);

    return reading && { leads: reading, rest: title ? `${day} to ${title}` : day };
  }

  const edge = /^when (.+?) (?:(starts|begins)|ends|finishes|is over)\b(.*)$/i.exec(text);
  if (edge) return { leads: [edge[2] ? {} : { minutesAfter: 0 }], rest: `${edge[1]}${edge[3]}` };

  const [, length, rest] = /^(?:(?:right|just|straight) |(.{1,25}?) )?after (.+)$/i.exec(text) ?? [];
  const minutesAfter = length ? readMinutes(length) : 0;
  if (rest && minutesAfter !== null) return { leads: [{ minutesAfter: Math.round(minutesAfter) }], rest };

  const [, lengths, name] =
    /^(.+ (?:before|ahead of)|.*\bmorning of) (.+)$/i.exec(text.replace(/ to .*/i, "")) ?? [];
  const leads = readWarnings(lengths ?? "", context);

  return leads && name ? { leads, rest: text.slice((lengths ?? "").length + 1) } : undefined;
}

function readWarnings(text: string, context: TimeContext, precedesEvent = true): EventTiming[] | undefined {
  const cursor = new Cursor(tokenize(text));
  const leads = warnings(cursor, { precedesEvent });
  cursor.accept("of");
  const [ways, otherWays] = leads && cursor.done ? warningsOf(leads, context) : [];

  return ways && !otherWays ? ways.map((before) => ({ before })) : undefined;
}

const NEW_LEAD = sentence(
  "(?:(?:actually|no|sorry|wait|ok|oops),? )*(?:(?:make|move|change|set) (?:it|that)(?: to)? |(?:move|change|set) (?<subject>.+?) to |remind me )?(?<lead>.+? before)(?: (?!instead)(?<name>.+?))?(?: instead)?",
);

/** "Make it 2 hours before", or "move the slides to an hour before the review". An empty name is the one in mind. */
export function readNewLead(
  text: string,
  context: TimeContext,
): { subject: string; name: string; leads: EventTiming[]; isChange: boolean } | undefined {
  const {
    subject = "",
    lead = "",
    name = "",
  } = NEW_LEAD.exec(withBefore(text.slice(0, LONGEST)))?.groups ?? {};
  const leads = readWarnings(lead, context);
  // "Remind me an hour before" asks for another reminder, and `readEventReminder` has those that name their event.
  const isChange =
    /\b(?:make|move|change|set|actually|no|oops)\b/i.test(text.slice(0, text.indexOf(lead))) ||
    /instead/i.test(text);

  return leads && (isChange || name === "") ? { subject, name, leads, isChange } : undefined;
}

/** The time in "snooze 5 min" or "remind me again at 3", which is empty if none is given. */
export function snoozeTimeIn(text: string): string | undefined {
  const time =
    /^(?:snooze(?: it| this| that)?|(?:remind|ping|tell) me(?: again)?)(?: for| until| till)?(?: (.{1,60}?))?[.!]?$/i.exec(
      text,
    );
  const words = time?.[1] ?? "";

  return time ? (readMinutes(words) === null || /^in /i.test(words) ? words : `in ${words}`) : undefined;
}

/** "Every board call on Thursday to print the slides". An event's own name may hold "to" or a day. */
function subjectsIn(
  text: string,
  given: string | undefined,
): (Omit<EventReminderWords, "leads"> & { isEvery: boolean })[] {
  const isEvery = /^(?:every|each) /i.test(text);
  const whole = text.replace(/^(?:every|each|(?:the |my )?next) /i, "");
  const splits = [...whole.matchAll(/,? to /gi)].map(({ 0: joint, index }) => ({
    name: whole.slice(0, index),
    title: whole.slice(index + joint.length),
  }));

  return [{ name: whole, title: given }, ...(given ? [] : splits)].flatMap(({ name, title }) => {
    const words = name
      .replace(/^(\S+)['’]s (.+)$/, (all, day, rest) => (readDays(day, {}) ? `${rest} ${day}` : all))
      .split(" ");
    const dated = words.slice(1).flatMap((_, at) => {
      const days = readDays(words.slice(at + 1).join(" "), { daysAhead: 0 });

      return days ? { name: words.slice(0, at + 1).join(" "), days } : [];
    });

    if (/^(?:the |my )?next /i.test(text) && /^(?:meeting|event)$/i.test(name))
      return { name: "", title, isEvery };

    return [...dated.slice(0, 1), { name }]
      .filter((subject) => isEvery || !EVERYDAY.test(subject.name))
      .map((subject) => ({ ...subject, title, isEvery }));
  });
}

const PAUSE_UNTIL = sentence(
  "(?:pause|stop|skip|no) (?<subject>.+?) (?:until|till|til) (?:(?<after>after|the end of) )?(?<name>.+?)(?<over> (?:is over|are over|ends?))?",
);

/** "Pause the school run until after the Easter holidays". */
export function readPauseUntilEvent(
  text: string,
): { subject: string; name: string; isAfter: boolean } | undefined {
  const { subject, name, after, over } = PAUSE_UNTIL.exec(text.slice(0, LONGEST))?.groups ?? {};
  if (!subject || !name || readDays(name, {}) || EVERYDAY.test(name)) return undefined;

  return { subject, name, isAfter: Boolean(after ?? over) };
}
