import { expect, test } from "vitest";
import { backUp, restore } from "../../admin/backups/restoring.ts";
import { ADDRESS, alarm, calendarFile, event, publish, startFollowing } from "../../support/calendars.ts";

const CALL = event("Board call", "03-10T15:00", "03-10T16:00", "LOCATION:Room 4");
const DENTIST = event("Dentist", "03-11T08:30", "03-11T09:00", alarm(60), alarm(5));
const OFFSITE = event("Offsite", "03-12", "03-14");

test("events show in agendas, ring once at their times, and are never overdue", async () => {
  const world = await startFollowing([CALL, DENTIST, OFFSITE]);
  const { ana, fresh } = world;
  expect(ana.last.text).toMatch(/^✅ Following Work\n.*Board call · today 15:00–16:00 · 🔔 14:50/s);

  await ana.say("remind me at 6pm to cook");
  await ana.say("/week");
  expect(ana.last.text).toBe(
    "Today\n• 15:00–16:00 📆 Board call · Room 4\n1. 18:00 cook\n\nTomorrow\n• 08:30–09:00 📆 Dentist\n\nFri 12 Mar\n• 📆 Offsite · until Sat 13 Mar",
  );
  await ana.say("delete cook");

  for (const [question, answer] of [
    ["what do I have on Saturday?", "Sat 13 Mar\n• 📆 Offsite"],
    ["when is the dentist?", "📆 Dentist · tomorrow 08:30–09:00"],
    ["what's next?", "📆 Board call · today 15:00–16:00 · Room 4"],
    ["/search dentist", "📆 Dentist · tomorrow 08:30–09:00"],
    ["/briefing", "Today\n15:00–16:00 📆 Board call"],
    ["/why dentist", "It rings tomorrow 07:30."],
  ]) {
    await ana.say(question);
    expect(ana.last.text).toContain(answer);
  }

  fresh();
  await world.jumpTo("2027-03-10T14:45");
  await world.passUntil("2027-03-10T15:20");
  expect(fresh()).toEqual(["📆 Board call\nToday 15:00–16:00 · in 10 min\n📍 Room 4"]);

  // The first alarm is in quiet hours.
  await world.jumpTo("2027-03-11T07:25");
  await world.passUntil("2027-03-11T09:10");
  expect(fresh().map((text) => text.split(" · ")[1])).toEqual(["in 1 h", "in 5 min"]);

  await ana.say("/overdue");
  expect(ana.last.text).toBe("Nothing is overdue.");
  await ana.say("why didn't the board call ring?");
  expect(ana.last.text).toContain("Due yesterday 14:50 · for the event at yesterday 15:00 · delivered");
});

test("a ring follows its event through moves, new names, downtime and a change of zone", async () => {
  const at = (start, end, uid = "a") => event("Call", `03-10T${start}`, `03-10T${end}`, `UID:${uid}`);
  const floating = event("Yoga", "03-10T20:00", "03-10T21:00").replaceAll(";TZID=Europe/Berlin", "");
  const rest = [
    event("Brief", "03-10T17:00", "03-10T17:10"),
    event("Long", "03-10T17:05", "03-10T18:00"),
    floating,
  ];
  const world = await startFollowing([
    at("12:35", "13:00"),
    event("Soon gone", "03-10T17:20", "03-10T18:00"),
    ...rest,
  ]);
  const { ana, fresh } = world;

  await world.change([
    at("13:05", "13:30"),
    event("Soon gone", "03-10T17:20", "03-10T18:00"),
    ...rest,
    OFFSITE,
  ]);
  expect(fresh()).toEqual([
    "📆 Work has changed\n• Moved: Call, now today 13:05–13:30 · was today 12:35–13:00",
  ]);
  await world.passUntil("2027-03-10T12:56");
  expect(fresh()).toEqual(["📆 Call\nToday 13:05–13:30 · in 10 min"]);

  // Some calendars give each event a new UID at every fetch.
  await world.change([at("13:05", "13:30", "b"), event("Soon gone", "03-10T17:20", "03-10T18:00"), ...rest]);
  expect(fresh()).toEqual([]);

  publish(world, rest);
  await world.restart("2027-03-10T17:15");
  expect(fresh().sort()).toEqual([
    "📆 Long\nToday 17:05–18:00 · started 10 min ago",
    "📆 Work has changed\n• Cancelled: Soon gone, today 17:20–18:00",
  ]);
  await ana.say("/why brief");
  expect(ana.last.text).toContain("skipped: the bot was not running until it was over");

  await world.jumpTo("2027-03-10T19:45");
  await world.passUntil("2027-03-10T19:51");
  expect(ana.last.text).toMatch(/^📆 Yoga/);
  await ana.say("/timezone London");
  await ana.say("/today");
  expect(ana.last.text).toContain("20:00–21:00 📆 Yoga");

  fresh();
  await world.pass({ minutes: 75 });
  expect(fresh()).toEqual([]);
});

test("failed fetches change nothing and are told once, and the stored year moves on through 304s", async () => {
  const far = event("Far", "03-14T10:00", "03-14T11:00").replaceAll("2027", "2028");
  const events = [DENTIST, OFFSITE, far];
  const world = await startFollowing(events);
  const { ana, fresh, web, sql } = world;
  const stored = () =>
    sql("select title from calendar_events where gone_at is null").map(({ title }) => title);

  await world.pass({ minutes: 31 });
  expect(web.requests.map(({ headers }) => "if-none-match" in headers)).toEqual([false, true, true]);

  for (const answer of [
    calendarFile("Work", events).slice(0, 300),
    "<html>Sign in</html>",
    "",
    { status: 500 },
    { status: 404 },
  ]) {
    web.serve(ADDRESS, answer);
    await world.jumpTo(world.clock.now() + 3600_000);
  }
  expect(stored()).toEqual(["Dentist", "Offsite"]);
  expect(fresh()).toEqual([expect.stringMatching(/^⚠️ I have not been able to read the calendar Work/)]);

  publish(world, events, { url: "https://cal.test/new" });
  await ana.press("New address");
  await ana.say("https://cal.test/new");
  expect(ana.last.text).toMatch(/^📆 Work\ncal.test · ✅ checked/);

  await world.jumpTo("2027-03-15T12:00");
  expect(stored()).toContain("Far");
});

test("a change at night waits for the morning, and one that is taken back is not told", async () => {
  const world = await startFollowing([DENTIST, event("Lunch", "03-11T12:00", "03-11T13:00")], {
    now: "2027-03-10T23:00",
  });
  const lunch = event("Lunch", "03-11T13:00", "03-11T14:00");
  await world.ana.say("mute the work calendar");
  world.fresh();

  await world.change([lunch]);
  await world.change([DENTIST, lunch]);
  expect(world.fresh()).toEqual([]);

  await world.jumpTo("2027-03-11T07:55");
  await world.passUntil("2027-03-11T08:40");
  expect(world.fresh()).toEqual([
    "📆 Work has changed\n• Moved: Lunch, now today 13:00–14:00 · was today 12:00–13:00",
  ]);
});

test("a calendar is changed by buttons and by sentences, each with Undo", async () => {
  const world = await startFollowing([CALL]);
  const { ana, sql } = world;
  const ringsAt = () => sql("select ring_at from calendar_events")[0].ring_at;

  await ana.press("Rings");
  await ana.press("30 min before");
  expect(ringsAt()).toBe(world.instant("2027-03-10T14:30"));
  await ana.say("silence my calendar");
  expect(ringsAt()).toBeNull();
  await ana.press("Undo");
  expect(ringsAt()).toBe(world.instant("2027-03-10T14:30"));

  await ana.press("Rings");
  await ana.press("Other time");
  await ana.say("2 hours");
  expect(ringsAt()).toBe(world.instant("2027-03-10T13:00"));

  await ana.press("Edit");
  await ana.press("Rename");
  await ana.say("Office");
  await ana.say("unfollow office");
  await ana.say("/today");
  expect(ana.last.text).not.toContain("Board call");
  expect(sql("select 1 from timers where kind in ('calendar', 'event')")).toEqual([]);

  await ana.say("undo");
  await ana.say(ADDRESS.replace("https", "webcal"));
  expect(ana.last.text).toMatch(/^✅ Already set: Office/);
  expect(ringsAt()).toBe(world.instant("2027-03-10T13:00"));
});

test("busy hours count once against a deadline, and a crowded agenda has pages", async () => {
  const world = await startFollowing([
    event("One", "03-10T13:00", "03-10T15:00"),
    event("Two", "03-10T14:00", "03-10T16:00"),
    event("Free", "03-10T16:00", "03-10T17:00", "TRANSP:TRANSPARENT"),
    event("Slot", "03-12T00:00", "03-12T00:30", "RRULE:FREQ=HOURLY;COUNT=60"),
  ]);
  const { ana } = world;

  await ana.say("/task Report due today ~3h");
  await ana.say("/briefing");
  expect(ana.last.text).toContain("3 h of work by today, with 2 h of working time left");

  await ana.say("/week");
  await ana.press("📆 All events ›");
  await ana.press("Next ›");
  await ana.press("Next ›");
  expect(ana.last.text.match(/Slot/g)).toHaveLength(13);
});

test("a restore repeats no ring, and one that waited for Telegram is dropped once its event is over", async () => {
  const world = await startFollowing([
    event("First", "03-10T12:20", "03-10T14:00"),
    event("Second", "03-10T12:40", "03-10T12:45"),
  ]);
  const backup = await backUp(world);

  await world.passUntil("2027-03-10T12:12");
  await world.stop();
  await restore(world, backup);
  await world.start();

  await world.telegram.goDown();
  await world.passUntil("2027-03-10T12:50");
  await world.telegram.comeBack();
  await world.pass({ minutes: 5 });
  expect(world.fresh().filter((text) => text.startsWith("📆"))).toEqual([
    "📆 First\nToday 12:20–14:00 · in 10 min",
  ]);

  await world.ana.say("/why second");
  expect(world.ana.last.text).toContain("it was over by then");
});
