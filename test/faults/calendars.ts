import { setTimeout as sleep } from "node:timers/promises";
import { SITE_FAILURES } from "./rig/site.ts";
import { tagFor } from "./tags.ts";
import { repeatUntil } from "./until.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

// A message names 15 events at most, so a chat has no more that ring, or that change.
const KINDS = { kept: 8, moved: 6, cancelled: 6 };

const wholeSecond = (at) => at - (at % 1000);

/** Each attendee follows a calendar whose events are hours away, so that none is over before it can ring. */
export function setUpCalendars({ attendees, site, log, stamp }) {
  return Promise.all(
    attendees.map(async (person) => {
      for (const kind of Object.keys(KINDS).flatMap((each) => Array(KINDS[each]).fill(each))) {
        const number = log.events.length;
        const { at, tick } = stamp();
        const now = wholeSecond(at);
        const event = {
          tag: tagFor("cal", number),
          kind,
          chatId: person.id,
          at,
          tick,
          startsAt: now + 8 * HOUR,
        };

        // Some ring during the faults, and the rest in the last steps of the clock.
        log.events.push(
          kind === "kept" ? { ...event, ringsAt: now + MINUTE + (number % 8) * 40_000 } : event,
        );
      }

      site.showEvents(person.id, () => log.events.filter(({ chatId }) => chatId === person.id));
      const follow = () => person.say(site.calendarUrl(person.id));
      follow();

      // The suite's short time limit can end a first read, while the parser starts on a busy machine.
      await repeatUntil(
        () => person.last?.text.includes("Not following") && follow(),
        "a calendar to be followed",
        () => person.messages.some(({ text }) => text.startsWith("✅ Following")),
      );
    }),
  );
}

/** Moves and cancels events. Half of the checks that follow meet a site that fails. */
export async function runCalendars({ attendees, site, log, stamp }, seconds, random, isOver) {
  const changing = random.shuffled(log.events.filter(({ kind }) => kind !== "kept"));

  for (const event of changing) {
    if (isOver()) break;

    const now = wholeSecond(stamp().at);
    event.changed = stamp();
    if (event.kind === "moved")
      Object.assign(event, { startsAt: now + 5 * HOUR, ringsAt: now + random.between(5, 60) * 1000 });

    if (random.chance(0.5))
      site.fail(site.calendarPath(event.chatId), random.pick(Object.keys(SITE_FAILURES)));
    attendees.find(({ id }) => id === event.chatId).say("refresh my calendar");
    await sleep((seconds * 1000) / changing.length);
  }

  // The bot must come back by itself for what a failure hid.
  for (const { id } of attendees) site.fail(site.calendarPath(id), "errs", 0);
}
