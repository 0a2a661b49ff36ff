import { expect, test } from "vitest";
import { event, publish, startFollowing } from "../../support/calendars.ts";
import { startWorld } from "../../support/world.ts";

const WORK = [
  event("Team standup", "03-10T12:30", "03-10T12:45", "RRULE:FREQ=DAILY;COUNT=5"),
  event("Lunch with Tom", "03-11T13:00", "03-11T14:00"),
  event("Budget review", "03-12T15:00", "03-12T16:00"),
];
const SCHOOL = [
  event("Book day", "03-12", "03-13"),
  event("Inset day", "03-15", "03-16"),
  event("Easter holidays", "03-22", "04-03"),
];

/** Each row is what is typed, what the answer holds, and what it must not hold. */
async function talk({ ana }, rows) {
  for (const [said, wanted, unwanted] of rows) {
    await ana.say(said);

    expect.soft(ana.last.text, said).toMatch(wanted);
    if (unwanted) expect.soft(ana.last.text, said).not.toMatch(unwanted);
  }
}

test("a parent asks about two calendars, and sets reminders by them", async () => {
  const world = await startFollowing(WORK, { name: "Calendar" });
  const { ana } = world;
  publish(world, SCHOOL, { url: "https://school.example/dates.ics", name: "Oak School" });
  for (const said of ["https://school.example/dates.ics", "/today", "rename calendar to Work"])
    await ana.say(said);
  await ana.press("Calendar");
  expect(ana.last.text).toContain("Updated: Work");

  await talk(world, [
    ["whats my next meeting", "Team standup · today 12:30"],
    ["whats on at school this week", "Book day", /standup|Inset/],
    ["whats on my work calender friday", "Budget review", "Book day"],
    ["when do i finish tomorrow", "Lunch with Tom"],
    ["is my calendar working", "2 calendars"],
    ["move the budget review to monday", "which I can only read"],
    ["when is my next standup", /^📆 Team standup · today 12:30–12:45$/],
    ["skip standup tomorrow", /it still rings.*unmute/],
    ["what changed", /Work/, /reminder/],
    ["delete my events", /./, "No longer following"],
    ["ring 5 min before meetings", "Which calendar?"],
    ["turn work calendar alerts back on", "Already set: Work"],
    ["remind me after lunch to call mum", /./, "Lunch with Tom"],
    ["remind me to buy flowers before lunch with tom", "How long before “Lunch with Tom”"],
    ["2 hours", /buy flowers\nTomorrow 11:00.*\n📆 Follows/],
    ["no an hour before", /buy flowers\nTomorrow 12:00.*Follows/s],
    ["move buy flowers to 30 min before the budget review", /12 Mar 14:30.*Follows “Budget review”/s],
    ["remind me 10 min before", /^✅ Budget review in 10 min/],
    ["after the budget review remind me to send notes", /send notes\nFri 12 Mar 16:00/],
    ["remind me 20 mins befor my next meeting to get coffee", /get coffee\nToday 12:10/],
    ["remind me on book day at 7am to find a costume", /find a costume\nFri 12 Mar 07:00/],
    ["add dentist friday 3pm to my calendar", /dentist\nFri 12 Mar 15:00/],
    ["school run every weekday at 7:40am", "Every weekday"],
    ["skip the school run on school holidays", "Not during holidays, next Mon 22 Mar"],
    ["no school run on inset day", /Tue 16 Mar.*Not during holidays, inset day/s],
    ["dont skip school run in the holidays", "Not during inset day"],
    ["pause school run until after easter holidays", "Mon 5 Apr 07:40"],
    ["im in london", "/timezone"],
    ["remind me before the budget review to print", "How long before"],
  ]);

  await ana.press("1 h before");
  expect(ana.last.text).toMatch(/print\nFri 12 Mar 14:00/);

  await world.change(WORK.slice(0, 2));
  await talk(world, [["is the budget review still on", /Budget review.*cancelled/]]);
});

test("an event's ring is snoozed, and its repeat alone is silenced", async () => {
  const world = await startFollowing(WORK);
  const { ana } = world;
  await world.pass({ minutes: 20 });
  const ring = ana.last;

  await talk(world, [["snooze 5 min", /Team standup\nToday 12:25/]]);
  await ana.press("Undo");
  await ana.say("2 min before", { replyTo: ring });
  expect(ana.last.text).toContain("Today 12:28");
  await ana.press("Undo");
  await ana.say("stop these", { replyTo: ring });
  expect(ana.last.text).toContain("No rings for Team standup");

  await world.jumpTo("2027-03-11T12:15");
  world.fresh();
  await world.passUntil("2027-03-11T12:51");
  expect(world.fresh()).toEqual([expect.stringContaining("Lunch with Tom")]);

  await talk(world, [
    ["/why standup", "You silenced it"],
    ["unmute standup", "🔔 12:20", "No rings"],
    ["stop reminding me about standup", "No rings for Team standup"],
  ]);
});

test("a snooze that is no reply reaches a ring of over an hour ago", async () => {
  const world = await startWorld();
  await talk(world, [
    ["snooze 2 hours", "I can't tell what to snooze"],
    ["remind me at 1pm to call Dana", "call Dana"],
  ]);
  await world.passUntil("2027-03-10T14:05");

  await talk(world, [["snooze 2 hours", /call Dana.*16:05|16:05.*call Dana/s]]);
});
