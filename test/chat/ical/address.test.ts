import ICAL from "ical.js";
import { expect, test } from "vitest";
import { SERVED } from "../../../src/chat/ical/entries.ts";
import { startWebWorld } from "../../support/api.ts";
import { ADDRESS, event, publish } from "../../support/calendars.ts";
import { ANA, BO } from "../../support/world.ts";

const addressIn = (person) => /http\S+/.exec(person.last.text)[0];
const statusOf = async (address, headers) => (await fetch(address, { method: "HEAD", headers })).status;

async function eventsAt(address) {
  const calendar = new ICAL.Component(ICAL.parse(await (await fetch(address)).text()));

  return calendar.getAllSubcomponents("vevent").map((component) => {
    const { uid, summary, startDate } = new ICAL.Event(component);
    return { uid, summary, start: startDate.toString().replace(/^2027-|:00Z$/g, "") };
  });
}

const named = (events, title) => events.filter(({ summary }) => summary.toLowerCase().includes(title));
const starts = (events, title, count) =>
  named(events, title)
    .slice(0, count)
    .map(({ start }) => start)
    .join(" ");

test("a calendar app sees what the bot will do", async () => {
  const world = await startWebWorld({ now: "2027-03-08T09:00" });
  const { ana } = world;

  await ana.say("remind me every Monday at 6pm to go to the gym");
  await ana.say("remind me tomorrow at 10am to call the dentist");
  await ana.say("/task Export the reel due Friday");
  await ana.say("/task Paint the fence");
  await ana.say("show my reminders in my calendar");
  const address = addressIn(ana);
  const before = await eventsAt(address);

  expect(starts(before, "gym", 4)).toBe("03-08T17:00 03-15T17:00 03-22T17:00 03-29T16:00");
  expect(named(before, "reel")).toMatchObject([{ summary: "Due: Export the reel", start: "03-12" }]);
  expect(named(before, "fence")).toEqual([]);

  const etag = (await fetch(`${address}.ics`)).headers.get("etag");
  await world.pass({ hours: 1 });
  expect(await statusOf(address, { "if-none-match": etag })).toBe(304);

  await ana.say("skip the gym on 15 March");
  await ana.say("move today's gym to 8pm");
  await ana.say("move the dentist to Thursday");
  await ana.say("/done the reel");
  const after = await eventsAt(address);

  expect(await statusOf(address, { "if-none-match": etag })).toBe(200);
  expect(starts(after, "gym", 2)).toBe("03-08T19:00 03-22T17:00");
  expect(named(after, "gym")[0].uid).toBe(named(before, "gym")[0].uid);
  expect(named(after, "dentist")).toEqual([{ ...named(before, "dentist")[0], start: "03-11T09:00" }]);
  expect(named(after, "reel")).toEqual([]);

  await world.pass({ hours: 11 });
  expect(ana.last.text).toMatch(/⏰.*gym/i);
  await ana.say("/pause until 25 March");
  const paused = await eventsAt(address);

  expect(starts(paused, "gym", 2)).toBe("03-08T19:00 03-29T16:00");
  expect(named(paused, "dentist")).toMatchObject([{ start: expect.stringMatching(/^03-2[56]/) }]);

  await ana.say("/resume");
  await world.pass({ days: 2, hours: 14, minutes: 5 });
  await ana.press("💤 1 h");
  expect(named(await eventsAt(address), "dentist")).toEqual([
    { ...named(before, "dentist")[0], start: "03-11T11:05" },
  ]);
});

test("an address is private, keeps text as text, and can be replaced and stopped", async () => {
  const world = await startWebWorld();
  const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, id: -500, type: "supergroup" }));
  const title = `a;b, c\\n "${"🎂é".repeat(40)}" END:VEVENT BEGIN:VALARM`;

  await world.ana.say("remind me tomorrow at 9am to see the lawyer");
  await world.bo.say("/start");
  await ana.say("/remind tomorrow at 9am bins");
  world.sql(
    "update tasks set title = ? where title like 'bins' returning id",
    title.replace(" END", "\r\nEND"),
  );
  await bo.say("/ical");
  const first = addressIn(world.bo);

  expect(bo.last.text).toBe("I sent you the address privately.");
  expect((await eventsAt(first)).map(({ summary }) => summary)).toEqual([title]);

  const secret = first.split("/").at(-1);
  expect(JSON.stringify([world.sql("select * from keys"), world.sql("select * from outbox")])).not.toContain(
    secret,
  );
  expect((await world.api("GET /api/tasks", undefined, { key: secret })).status).toBe(401);

  await ana.say("/ical");
  await ana.press("One more address");
  const second = addressIn(world.ana);
  await bo.leave();
  expect([await statusOf(first), await statusOf(second)]).toEqual([404, 200]);

  await ana.say("/ical replace");
  const third = addressIn(world.ana);
  expect([await statusOf(second), await statusOf(third)]).toEqual([404, 200]);

  await ana.say("/ical off");
  expect(await statusOf(third)).toBe(404);
});

test("a followed calendar's days are skipped, and its events are not served back", async () => {
  const world = await startWebWorld();

  publish(world, [event("Half term", "03-12", "03-14")], { name: "School holidays" });
  await world.ana.say(ADDRESS);
  await world.ana.say("remind me every day at 7am to pack lunch, except during School holidays");
  await world.ana.say("/ical");
  const events = await eventsAt(addressIn(world.ana));

  expect(starts(events, "lunch", 2)).toBe("03-11T06:00 03-14T06:00");
  expect(named(events, "lunch")).toEqual(events);
});

test("frequent repeats share the room, and crowd nothing out", async () => {
  const world = await startWebWorld();

  await world.ana.say("remind me on 1 June 2029 at 9am to renew the passport");
  for (let index = 0; index < 30; index++)
    await world.api(
      "POST /api/tasks",
      { kind: "reminder", title: `Drink ${index}`, cron: "0 * * * *" },
      { wait: false },
    );
  await world.ana.say("/ical");
  const events = await eventsAt(addressIn(world.ana));

  expect(events.length).toBeLessThanOrEqual(SERVED.events);
  expect(new Set(events.map(({ uid }) => uid)).size).toBe(events.length);
  expect([named(events, "drink 29").length, named(events, "passport").length]).toEqual([166, 1]);
});
