// Sentences about followed calendars and their events.

import type { CalendarDeed, CalendarWords, DaysOffWords, EventsQuestion } from "../../calendars.ts";
import { readMinutes } from "../phrases/lengths.ts";
import { readDays } from "../questions/read.ts";
import { isFillerWord } from "./names.ts";

export const LONGEST = 300;

export const PLEASE = "(?:(?:please|can you|could you),? )?";
const RINGS = "(?:rings?|ringing|reminders?|alerts?|alarms?|notifications?)";
const SUBJECT = "(?<subject>.+?)";
const AHEAD = "(?:before(?:hand)?|ahead(?: of)?|earl(?:y|ier)|in advance(?: of)?)";
const LENGTH = "(?<length>(?:\\d|an? |half |one |two |five |ten |fifteen |twenty |thirty ).{0,25}?)";
const RING_ME = "(?:ring|remind|alert|warn|notify|ping|tell)(?: me| us)?";
const OF = "(?:for|from|of|about|on|in)";

export const sentence = (pattern: string): RegExp =>
  new RegExp(`^${PLEASE}(?:${pattern})(?:,? please)?[.!?]?$`, "i");

const spelled = (text: string): string => text.replace(/\bcal[ae]nd[ae]r/gi, "calendar");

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
  ["(?:stop|no more(?: of)?|enough of) th[eo]se", { rings: "off" }],
  [`(?:silence|mute)(?: ${SUBJECT})?`, { rings: "off" }, true],
  [`make ${SUBJECT} (?:silent|quiet)`, { rings: "off" }, true],
  [`(?:unmute|unsilence)(?: ${SUBJECT})?`, { rings: "on" }, true],
  [`(?:(?:turn|switch) (?:back )?on(?: the)?|enable|resume) ${RINGS} ${OF} ${SUBJECT}`, { rings: "on" }],
  [`(?:(?:turn|switch) (?:back )?on|enable|resume) ${SUBJECT} ${RINGS}`, { rings: "on" }],
  [`(?:turn|switch) ${SUBJECT} ${RINGS} (?:back )?on(?: again)?`, { rings: "on" }],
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
  /\b(?:calendars?|events?|the|my|our|all|each|every|of|in|from|on|this|that|it|them|these)\b|["“”]|['’]s\b/gi;

const nameIn = (subject: string): string => subject.replace(NOT_OF_THE_NAME, " ").replace(/\s+/g, " ").trim();

/** Every way to read the text as something to do with a calendar. */
export function readCalendarWords(text: string): CalendarWords[] {
  return (text.length > LONGEST ? [] : SENTENCES).flatMap(({ pattern, deed: meaning, isPlain }) => {
    const match = pattern.exec(spelled(text));
    const groups = match?.groups ?? {};
    const deed = match && (typeof meaning === "function" ? meaning(groups) : meaning);
    if (!deed) return [];

    const { subject = "" } = groups;
    // "Delete my events" asks for more than an end to following them.
    if (deed === "unfollow" && !isPlain && /\bevents\b/i.test(subject)) return [];

    const isOfMeetings = typeof deed === "object" && /^(?:all )?(?:my |the )?meetings$/i.test(subject);
    const name = isOfMeetings ? "" : nameIn(subject);
    const isCalled = isOfMeetings || CALLED.test(subject);
    const isAll = name === "" && /\b(?:all|every|calendars)\b|^(?:my )?(?:calendar )?events$/i.test(subject);

    const mayBeOfEvent = typeof deed === "object" && "rings" in deed && typeof deed.rings === "string";

    return isCalled || isPlain || mayBeOfEvent || name === ""
      ? { deed, name, isCalled, isAll, isPlain: isPlain === true }
      : [];
  });
}

const LISTING = sentence(
  "(?:(?:show|list|see)(?: me)? )?(?:(?:all )?(?:my|the|our) )?calendars|wh(?:at|ich) calendars (?:do|am|are) (?:i|we|you) (?:have|follow(?:ing)?|subscribed to)|(?:is|are) (?:my|the|our) (?:\\S+ )?calendars? (?:still )?(?:working|ok|okay|broken|down|syncing|synced|up to date)",
);
const FOLLOWS = "(?:follow|add|connect|sync|link|subscribe(?: me)? to)";
const FOLLOWING = sentence(
  `(?:how (?:do|can) i )?${FOLLOWS} (?:a|my|our)(?: google| outlook| icloud| apple| nextcloud| work)? calendar`,
);

export const asksForCalendars = (text: string): boolean =>
  LISTING.test(spelled(text)) || FOLLOWING.test(spelled(text));

const WHAT = "(?:what['’]?s|what is|what do (?:i|we) have|anything|is there anything|show(?: me)?)";
const MEETING = "(?:meeting|event|call)";
const NEXT = sentence(
  `(?:(?:(?:what|when|where)(?:['’]?s| is)|what time is|how long (?:until|till|to)) )?(?:my |the )?next (?:meeting|event)`,
);
const EDGES = sentence(
  `(?:when|what time) (?:do i (?:finish|start)|am i (?:done|finished))(?: work)? (?<days>.+?)|(?:(?:what|when)(?:['’]?s| is) |what time is )?(?:my |the )?(?:first|last) ${MEETING} (?<day>.+?)`,
);
const WHATS_ON = sentence(`${WHAT}(?: on| happening| coming up)? (?:on|at|in) (?<rest>.+?)`);

/** Every way to read the text as a question about events alone. */
export function readEventsQuestion(text: string): EventsQuestion[] {
  if (text.length > LONGEST) return [];
  if (NEXT.test(text)) return [{ name: "", isCalled: true, isNext: true }];

  const edge = EDGES.exec(text)?.groups;
  const day = edge && readDays(edge.days ?? edge.day ?? "", {});
  if (day) return [{ name: "", isCalled: true, days: day, isNext: false }];

  const words = WHATS_ON.exec(spelled(text))?.groups?.rest?.split(" ") ?? [];
  return words.flatMap((_, at) => {
    const [subject, rest] = [words.slice(0, at + 1).join(" "), words.slice(at + 1).join(" ")];
    const days = readDays(rest, {});
    const name = nameIn(subject);

    return name && (days || !rest) ? { name, isCalled: CALLED.test(subject), days, isNext: false } : [];
  });
}

/** What "add the dentist on Friday at 3pm to my calendar" would add. */
export const calendarEntryIn = (text: string): string | undefined =>
  sentence("(?:add|put) (.{1,200}?) (?:to|in|into|on) (?:my|the|our) (?:calendar|diary)").exec(
    spelled(text),
  )?.[1];

/** Of the words beside a link: they say that it is a calendar to follow. */
export const callsLinkCalendar = (words: string): boolean =>
  new RegExp(
    `\\b${FOLLOWS} (?:\\S+ ){0,4}(?:calendar|ical)\\b|^(?:(?:this|here) is |here['’]s )?(?:my|our) (?:\\S+ ){0,2}calendar(?: is| at)?:?$`,
    "i",
  ).test(words.trim());

/** The name in "follow ADDRESS as Work", or in "my work calendar", which Outlook would only call "Calendar". */
export const calendarNameIn = (words: string): string | undefined =>
  /(?:^|\s)(?:as|called|named|(?:and )?call it) ["“]?(?!a calendar\b)(.{1,100}?)["”]?[.!]?$/i.exec(
    words.trim(),
  )?.[1] ??
  /\b(work|office|personal|family|home) calendar\b/i
    .exec(spelled(words))?.[1]
    ?.replace(/^./, (first) => first.toUpperCase());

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

const DURING = "(?<joint>during|in|over|for|on) (?:the )?(?<days>.+?)(?: calendar)?";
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
    const { subject = "", joint = "", days = "" } = pattern.exec(text)?.groups ?? {};
    // "On holidays" are the public ones, and "in the holidays" a school's.
    const isOwn = /^(?:public |bank )?holidays$/i.test(days)
      ? /\s/.test(days) || !/during|in|over/i.test(joint)
      : readDays(days, {});
    if (!days || isOwn) return [];

    return {
      subject: subject.replace(/^(?:it|that|this|but)$/i, ""),
      name: days,
      skips: SKIPS.includes(pattern),
    };
  });
}
