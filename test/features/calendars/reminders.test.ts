import { expect, test } from "vitest";
import { event, startFollowing } from "../../support/calendars.ts";

const call = (day, hour) => event("Board call", `${day}T${hour}:00`, `${day}T${hour}:30`);

test("a reminder follows its event, goes when that is cancelled, and comes back with it", async () => {
  const prep = event("Board prep", "03-20T10:00", "03-20T11:00");
  const world = await startFollowing([call("03-15", 15), prep]);
  const { ana, fresh, sql } = world;
  const open = () => sql("select due_at from tasks where deleted_at is null").map((row) => row.due_at);

  await ana.say("remind me an hour before the board");
  await ana.press(/^Board call/);
  expect(ana.last.text).toBe(
    "✅ Board call in 1 h\nMon 15 Mar 14:00\n📆 Follows “Board call”, Mon 15 Mar 15:00, also if that moves",
  );

  fresh();
  await world.change([call("03-16", 11), prep]);
  expect(fresh()).toEqual([
    expect.stringContaining("your reminder “Board call in 1 h” rings Tue 16 Mar 10:00"),
  ]);

  await world.change([prep]);
  expect(fresh()).toEqual([expect.stringContaining("is cancelled, so I deleted your reminder")]);
  expect(open()).toEqual([]);

  await world.change([call("03-16", 12), prep]);
  expect(open()).toEqual([world.instant("2027-03-16T11:00")]);

  await world.change([prep]);
  await ana.press("Keep the reminder");
  await world.change([call("03-17", 12), prep]);
  expect(open()).toEqual([world.instant("2027-03-16T11:00")]);

  // One that a person moves is theirs from then on.
  await ana.say("remind me the day before board prep to print");
  await ana.say("move board prep to Monday");
  expect(ana.last.text).toContain("Change it there");
  await ana.say("move print to 18 March 4pm");
  await world.change([]);
  expect(open()).toContain(world.instant("2027-03-18T16:00"));
});

test("a reminder before every time of an event goes on to the next", async () => {
  const world = await startFollowing([event("Standup", "03-10T12:30", "03-10T12:45", "RRULE:FREQ=DAILY")]);
  const { ana, fresh } = world;

  await ana.say("mute my calendar");
  await ana.say("remind me an hour before the standup today");
  expect(ana.last.text).toContain("that time has passed. Nothing is set.");

  await ana.edit(
    await ana.say("/remind 25 minutes before every standup"),
    "/remind 20 minutes before every standup",
  );
  fresh();
  await world.passUntil("2027-03-10T12:50");
  await world.jumpTo("2027-03-11T12:10");
  expect(fresh()).toEqual(["⏰ Standup in 20 min", "⏰ Standup in 20 min"]);
});

test("repeats skip a calendar's whole days as they change, and receipts and agendas agree with the clock", async () => {
  const holidays = (...days) => [
    event("Half-term", ...days),
    event("Parents' evening", "03-15T06:00", "03-15T20:00"),
  ];
  const world = await startFollowing(holidays("03-11", "03-13"), { name: "School holidays" });
  const { ana, fresh, sql } = world;
  const deadline = () => sql("select due_at from tasks where kind = 'task'")[0].due_at;

  await ana.say("mute my calendar");
  await ana.say("remind me every weekday at 9am except during School holidays to pack lunch");
  expect(ana.last.text).toMatch(
    /^✅ pack lunch\n.*\nNext: Mon 15 Mar 09:00 .*\n📆 Not during School holidays, next tomorrow – Fri 12 Mar$/,
  );
  await ana.say("digest every day at 8am, not during half term");
  expect(ana.last.text).toContain("Next: Sat 13 Mar 08:00");
  await ana.say("/task gym bag every Friday except during school holidays");
  expect(deadline()).toBe(world.instant("2027-03-19T23:59:59"));

  await world.change(holidays("03-11", "03-12"));
  expect(deadline()).toBe(world.instant("2027-03-12T23:59:59"));
  await ana.say("delete gym bag");
  await ana.say("/today friday");
  expect(ana.last.text).toMatch(/Digest\n.*pack lunch/);

  // Further west, the day off still lasts from midnight to midnight.
  await ana.say("/timezone Honolulu");
  await world.jumpTo("2027-03-10T21:00");
  await ana.say("/tomorrow");
  expect(ana.last.text).toBe("Tomorrow\n• 📆 Half-term");

  fresh();
  await world.jumpTo("2027-03-11T20:01");
  expect(fresh()).toEqual([]);
  await ana.say("/why lunch");
  expect(ana.last.text).toContain("skipped: it fell during School holidays");
  await world.jumpTo("2027-03-12T20:00");
  expect(fresh()).toContainEqual(expect.stringMatching(/^⏰ pack lunch/));

  await ana.say("pack lunch also during school holidays");
  expect(ana.last.text).not.toContain("📆");
  await ana.press("Undo");
  expect(ana.last.text).toContain("📆 Not during School holidays");
});

test("a followed event's move is told once, a new zone is no move, and unfollowing counts its reminders", async () => {
  const fair = event("Fair", "03-28", "03-29");
  const world = await startFollowing([call("03-10", 17), fair]);
  const { ana, fresh, sql } = world;

  await ana.say("remind me an hour before the board call");
  await ana.say("remind me on fair at 7am to bake");
  fresh();
  await world.change([call("03-10", 18), fair]);
  expect(fresh()).toEqual([expect.stringMatching(/Board call is now today 18:00.*rings today 17:00/)]);

  // The clocks change on the morning of the fair.
  await ana.say("/timezone London");
  await world.pass({ minutes: 1 });
  expect(fresh()).toContainEqual(expect.stringContaining("In your new time zone, Fair is Sun 28 Mar"));
  expect(sql("select due_at from tasks order by id").map((row) => row.due_at)).toEqual([
    Date.parse("2027-03-10T16:00Z"),
    Date.parse("2027-03-28T06:00Z"),
  ]);

  await ana.say("unfollow the work calendar");
  expect(ana.last.text).toContain("2 reminders for its events stay");
});
