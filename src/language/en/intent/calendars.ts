// Sentences about followed calendars and their events.

import type { TimeContext } from "../../../time/context.ts";
import type {
  CalendarDeed,
  CalendarWords,
  DaysOffWords,
  EventReminderWords,
  EventTiming,
} from "../../calendars.ts";
import { Cursor } from "../../time/cursor.ts";
import { warningsOf } from "../../time/resolve/warnings.ts";
import { readMinutes } from "../phrases/lengths.ts";
import { readDays } from "../questions/read.ts";
import { warnings } from "../time/rules/warnings.ts";
import { tokenize } from "../time/tokens.ts";
import { isFillerWord } from "./names.ts";

const LONGEST = 300;

const PLEASE = "(?:(?:please|can you|could you),? )?";
const RINGS = "(?:rings?|ringing|reminders?|alerts?|alarms?|notifications?)";
const SUBJECT = "(?<subject>.+?)";
const AHEAD = "(?:before(?:hand)?|ahead(?: of)?|earl(?:y|ier)|in advance(?: of)?)";
const LENGTH = "(?<length>(?:\\d|an? |half |one |two |five |ten |fifteen |twenty |thirty ).{0,25}?)";
const RING_ME = "(?:ring|remind|alert|warn|notify|ping|tell)(?: me| us)?";
const OF = "(?:for|from|of|about|on|in)";

const sentence = (pattern: string): RegExp =>
  new RegExp(`^${PLEASE}(?:${pattern})(?:,? please)?[.!?]?$`, "i");

type Deed = CalendarDeed | ((groups: Record<string, string | undefined>) => CalendarDeed | undefined);

const lead: Deed = ({ length = "" }) => {
  const minutes = readMinutes(length);

  return minutes === null ? undefined : { rings: Math.round(minutes) };
};

/** `isPlain` is for a verb that is about a calendar even if the word is not said. */
const DEEDS: [pattern: string, deed: Deed, isPlain?: true][] = [
  [
    `(?:stop (?:telling me about|mentioning)|don['’]?t (?:tell me about|mention)|no more) changes(?: (?:to|${OF}) ${SUBJECT})?`,
    { tellsChanges: false },
    true,
  ],
  [`(?:tell me about|mention) changes(?: (?:to|${OF}) ${SUBJECT})?(?: again)?`, { tellsChanges: true }],
  [
    `(?:no(?: more)?|stop(?: the)?|(?:turn|switch) off(?: the)?|disable|mute|silence) ${RINGS}(?: ${OF} ${SUBJECT})?`,
    { rings: "off" },
    true,
  ],
  [`(?:stop|(?:turn|switch) off|disable|mute|silence|no(?: more)?) ${SUBJECT} ${RINGS}`, { rings: "off" }],
  [`(?:turn|switch) ${SUBJECT} ${RINGS} off`, { rings: "off" }],
  [`(?:don['’]?t|do not|never) ${RING_ME}(?: (?:${OF}|before) ${SUBJECT})?(?: any ?more)?`, { rings: "off" }],
  [`stop (?:ringing|reminding (?:me|us)) (?:${OF}|before) ${SUBJECT}`, { rings: "off" }],
  [`(?:silence|mute)(?: ${SUBJECT})?`, { rings: "off" }, true],
  [`make ${SUBJECT} (?:silent|quiet)`, { rings: "off" }, true],
  [`(?:unmute|unsilence)(?: ${SUBJECT})?`, { rings: "on" }, true],
  [`(?:(?:turn|switch) (?:back )?on(?: the)?|enable|resume) ${RINGS} ${OF} ${SUBJECT}`, { rings: "on" }],
  [`(?:(?:turn|switch) (?:back )?on|enable|resume) ${SUBJECT} ${RINGS}`, { rings: "on" }],
  [`ring(?: for)? ${SUBJECT} again`, { rings: "on" }],
  [`use (?:the |its |their )?(?:events['’]? )?own ${RINGS}(?: ${OF} ${SUBJECT})?`, { rings: "own" }, true],
  [`ring(?: for)? ${SUBJECT} at (?:its|their) own ${RINGS}`, { rings: "own" }, true],
  [
    `${RING_ME}(?: ${OF})?(?: ${SUBJECT})? (?:at the start|when (?:they|it) starts?|as they start)`,
    { rings: 0 },
  ],
  [`${RING_ME} ${LENGTH} ${AHEAD}(?: (?:${OF} )?${SUBJECT})?`, lead],
  [`${RING_ME}(?: ${OF})? ${SUBJECT} ${LENGTH} ${AHEAD}`, lead],
  [
    `(?:(?:make|have|let|set|change) )?${SUBJECT}[:,]?(?: ${RINGS})?(?: (?:to|should))?(?: ring)? ${LENGTH} ${AHEAD}`,
    lead,
  ],
  [`(?:rename|call) ${SUBJECT} (?:to|as) ["“]?(?<name>.+?)["”]?`, ({ name = "" }) => ({ name })],
  [
    `(?:call|name) (?<subject>it|(?:the|my|this) (?:.+ )?calendar) ["“]?(?<name>[^\\d]+?)["”]?`,
    ({ name = "" }) => ({ name }),
  ],
  [`(?:unfollow|stop following|unsubscribe(?: from)?)(?: ${SUBJECT})?`, "unfollow", true],
  [
    `(?:remove|delete|disconnect|drop|forget|stop syncing) (?!.*\\b(?:events?|from)\\b)${SUBJECT}`,
    "unfollow",
  ],
  [`(?:refresh|sync|resync|reload|update) ${SUBJECT}(?: now)?`, "refresh"],
  [`(?:edit|open|settings for) ${SUBJECT}`, "show"],
];

const SENTENCES = DEEDS.map(([pattern, deed, isPlain]) => ({ pattern: sentence(pattern), deed, isPlain }));

const CALLED = /\b(?:calendars?|events|(?:each|every) event)\b/i;
const NOT_OF_THE_NAME =
  /\b(?:calendars?|events?|the|my|our|all|each|every|of|in|from|on|this|that|it|them)\b|["“”]|['’]s\b/gi;

/** Every way to read the text as something to do with a calendar. */
export function readCalendarWords(text: string): CalendarWords[] {
  return (text.length > LONGEST ? [] : SENTENCES).flatMap(({ pattern, deed: meaning, isPlain }) => {
    const match = pattern.exec(text);
    const groups = match?.groups ?? {};
    const deed = match && (typeof meaning === "function" ? meaning(groups) : meaning);
    if (!deed) return [];

    const { subject = "" } = groups;
    const name = subject.replace(NOT_OF_THE_NAME, " ").replace(/\s+/g, " ").trim();
    const isCalled = CALLED.test(subject);
    const isAll = name === "" && /\b(?:all|every|calendars)\b|^(?:my )?(?:calendar )?events$/i.test(subject);

    return isCalled || isPlain || name === "" ? { deed, name, isCalled, isAll } : [];
  });
}

const LISTING = sentence(
  "(?:(?:show|list|see)(?: me)? )?(?:(?:all )?(?:my|the|our) )?calendars|wh(?:at|ich) calendars (?:do|am|are) (?:i|we|you) (?:have|follow(?:ing)?|subscribed to)",
);
const FOLLOWS = "(?:follow|add|connect|sync|link|subscribe(?: me)? to)";
const FOLLOWING = sentence(
  `(?:how (?:do|can) i )?${FOLLOWS} (?:a|my|our)(?: google| outlook| icloud| apple| nextcloud| work)? calendar`,
);

export const asksForCalendars = (text: string): boolean => LISTING.test(text) || FOLLOWING.test(text);

/** Of the words beside a link: they say that it is a calendar to follow. */
export const callsLinkCalendar = (words: string): boolean =>
  new RegExp(
    `\\b${FOLLOWS} (?:\\S+ ){0,4}(?:calendar|ical)\\b|^(?:(?:this|here) is |here['’]s )?(?:my|our) (?:\\S+ ){0,2}calendar(?: is| at)?:?$`,
    "i",
  ).test(words.trim());

/** The name in "follow ADDRESS as Work". */
export const calendarNameIn = (words: string): string | undefined =>
  /(?:^|\s)(?:as|called|named|(?:and )?call it) ["“]?(?!a calendar\b)(.{1,100}?)["”]?[.!]?$/i.exec(
    words.trim(),
  )?.[1];

const REMIND = new RegExp(`^${PLEASE}(?:remind|ping|alert|warn|notify) (?:me|us),? (.+?)[.!]?$`, "i");
const MOST_WORDS = 30;

/** Every way to read the text as a reminder whose time is an event's. */
export function readEventReminder(text: string, context: TimeContext, isCued = false): EventReminderWords[] {
  const request = text.length > LONGEST ? undefined : (REMIND.exec(text)?.[1] ?? (isCued ? text : undefined));
  if (!request || !/\b(?:before|ahead of|after|when|morning of)\b/i.test(request)) return [];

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
  const edge = /^when (.+?) (?:(starts|begins)|ends|finishes|is over)\b(.*)$/i.exec(text);
  if (edge) return { leads: [edge[2] ? {} : { minutesAfter: 0 }], rest: `${edge[1]}${edge[3]}` };

  const [, length, rest] = /^(?:(?:right|just|straight) |(.{1,25}?) )?after (.+)$/i.exec(text) ?? [];
  const minutesAfter = length ? readMinutes(length) : 0;
  if (rest && minutesAfter !== null) return { leads: [{ minutesAfter: Math.round(minutesAfter) }], rest };

  const [, lengths, name] =
    /^(.+ (?:before|ahead of)|.*\bmorning of) (.+)$/i.exec(text.replace(/ to .*/i, "")) ?? [];
  const cursor = new Cursor(tokenize(lengths ?? ""));
  const leads = warnings(cursor, { precedesEvent: true });
  cursor.accept("of");
  const [ways, otherWays] = leads && cursor.done ? warningsOf(leads, context) : [];

  return ways && !otherWays && name
    ? { leads: ways.map((before) => ({ before })), rest: text.slice((lengths ?? "").length + 1) }
    : undefined;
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

    return [...dated.slice(0, 1), { name }].map((subject) => ({ ...subject, title, isEvery }));
  });
}

const EXCEPT =
  /,?\s*\b(?:(?:except(?: for)?|but not|unless it['’]?s|excluding|apart from)(?: (?:during|in|over|on))?|(?:not|never) (?:during|in|over|on)|outside(?: of)?) (?:the |my |our )?/gi;
const LONGEST_NAME = 6;

/** Every way to take an exception for a calendar's days out of the text, longest names first. */
export function splitDaysOff(text: string): DaysOffWords[] {
  return [...text.matchAll(EXCEPT)].slice(0, 3).flatMap(({ 0: opener, index }) => {
    const words = text.slice(index + opener.length).split(" ");

    return words
      .slice(0, LONGEST_NAME)
      .flatMap((last, at) => {
        const said = words
          .slice(0, at + 1)
          .join(" ")
          .replace(/[,.!]$/, "");
        const name = said.replace(/ calendar$/i, "");
        const rest = [text.slice(0, index), ...words.slice(at + 1)].join(" ").trim();
        // "Except on Friday" and "except on holidays" have their own meaning.
        const isOwn = /^(?:public |bank )?holidays$/i.test(said)
          ? !/during/i.test(opener)
          : readDays(said, {});

        return isFillerWord(last.toLowerCase()) || isOwn ? [] : { name, rest };
      })
      .reverse();
  });
}

const DURING = "(?:during|in|over|for) (?:the )?(?<days>.+?)(?: calendar)?";
const SKIPS = [
  `(?:skip|pause|no|don['’]?t (?:ring|remind me (?:of|about|to)))(?: (?<subject>.+?))? ${DURING}`,
  `(?:(?<subject>.+?),? )?(?:except|but not|not|never) ${DURING}`,
  "skip (?:the )?(?<days>.+?)",
].map(sentence);
const KEEPS = [
  `(?:(?:ring |run )?(?<subject>.+?),? )?(?:also|even) ${DURING}`,
  `(?:(?:ring |run )?(?<subject>.+?),? )?${DURING} (?:too|as well)`,
  `(?:stop skipping|don['’]?t skip)(?: (?<subject>.+?))? ${DURING}`,
].map(sentence);

/** "Skip the school run during School holidays", and its opposite. `subject` is empty for "it". */
export function readDaysOffChange(text: string): { subject: string; name: string; skips: boolean }[] {
  return (text.length > LONGEST ? [] : [...KEEPS, ...SKIPS]).flatMap((pattern) => {
    const { subject = "", days } = pattern.exec(text)?.groups ?? {};
    if (!days || /^(?:public |bank )?holidays$/i.test(days) || readDays(days, {})) return [];

    return {
      subject: subject.replace(/^(?:it|that|this|but)$/i, ""),
      name: days,
      skips: SKIPS.includes(pattern),
    };
  });
}
