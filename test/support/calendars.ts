import { createHash } from "node:crypto";
import { startWorld } from "./world.ts";

export const SECRET = "private-5ec2e7c0ffee";
export const ADDRESS = `https://calendar.google.com/calendar/ical/ana%40example.com/${SECRET}/basic.ics`;

const stamp = (time) => `2027${time.replace(/[-:]/g, "")}`;

/** Times are "03-10T15:00" in Berlin, and whole days "03-10". */
export function event(title, start, end, ...more) {
  const line = (name, time) =>
    time.includes("T") ? `${name};TZID=Europe/Berlin:${stamp(time)}00` : `${name};VALUE=DATE:${stamp(time)}`;
  const uid = more.some((each) => each.startsWith("UID")) ? [] : [`UID:${title}`];

  return [
    "BEGIN:VEVENT",
    ...uid,
    `SUMMARY:${title}`,
    line("DTSTART", start),
    line("DTEND", end),
    ...more,
    "END:VEVENT",
  ].join("\r\n");
}

export const alarm = (minutes) => `BEGIN:VALARM\r\nACTION:DISPLAY\r\nTRIGGER:-PT${minutes}M\r\nEND:VALARM`;

export const calendarFile = (name, events) =>
  ["BEGIN:VCALENDAR", "VERSION:2.0", `X-WR-CALNAME:${name}`, ...events, "END:VCALENDAR", ""].join("\r\n");

/** Serves a calendar with an ETag, as long as it is not given other events. */
export function publish(world, events, { url = ADDRESS, name = "Work" } = {}) {
  const body = calendarFile(name, events);
  const headers = {
    "content-type": "text/calendar",
    etag: `"${createHash("md5").update(body).digest("hex")}"`,
  };

  world.web.serve(url, (request) =>
    request.headers["if-none-match"] === headers.etag ? { status: 304, headers } : { headers, body },
  );
}

/** A world at noon on Wednesday 10 March, in which Ana follows a calendar. */
export async function startFollowing(events, { name, ...options } = {}) {
  const world = await startWorld(options);
  publish(world, events, { name });
  await world.ana.say(ADDRESS);

  let seen = world.ana.texts.length;

  return Object.assign(world, {
    /** What Ana has been sent since this was last called. */
    fresh() {
      const texts = world.ana.texts.slice(seen);
      seen += texts.length;

      return texts;
    },

    /** Changes the calendar, and waits for the next check. */
    async change(changed) {
      publish(world, changed, { name });
      await world.pass({ minutes: 15 });
    },
  });
}
