import { expect, test } from "vitest";
import { startFamily, tell } from "../../support/family.ts";
import { startWorld } from "../../support/world.ts";

const answer = async (person, text, say = (words) => person.say(words)) => {
  await say(text);
  return person.last.text;
};
const reply = (person, text) => answer(person, text, (words) => tell(person, words));

test("a member's own zone is known only by their act, and then is their clock", async () => {
  const { world, ana, bo, cy } = await startFamily();

  await world.bo.say("/timezone Tokyo");
  expect(await answer(bo, "/remind me tomorrow 5pm stretch")).not.toContain("Tokyo");
  await bo.press("Use my own time zone here");
  expect(bo.last.text).toContain("17:00 (Asia/Tokyo)");

  expect(await answer(ana, "/remind cy tomorrow 9am his time call")).toContain("don’t know Cy’s time zone");
  await tell(cy, "im in new york");
  await cy.press(/For me/);
  expect(await answer(cy, "/remind me 5pm gym")).toMatch(/17:00 .America.* 23:00 for the group/);
  await cy.say("/remind me to shop");
  expect(await reply(cy, "tomorrow 4pm")).toContain("16:00 (America/New_York)");
  expect(await answer(ana, "/remind cy tomorrow 9am his time call")).toContain("09:00 (America/New_York)");
  expect(await answer(ana, "/remind cy every day 9am pills")).toContain("03:00 for Cy");
  await ana.press("I meant 09:00 Cy’s time");
  expect(ana.last.text).toContain("09:00 for Cy");

  await ana.say("/remind dad tomorrow 8am to vote");
  await ana.press("Bo");
  expect(await answer(ana, "/remind dad tomorrow 9am to rest")).toContain("For Bo");
  expect(await answer(cy, "/remind dad tomorrow 9am to run")).toContain("Who is");
  await tell(ana, "forget who dad is");
  expect(await answer(ana, "/remind dad tomorrow 9am to swim")).toContain("Who is");
  expect(await answer(bo, "/add cheese")).toContain("cheese");
  expect(await answer(world.bo, "whats on the shopping list")).toContain("in that group");
});

test("turns follow what people say", async () => {
  const { world, ana, bo, cy } = await startFamily();
  const order = (text) =>
    /Turns: (.*)/
      .exec(text)?.[1]
      .match(/Ana|Bo|Cy/g)
      .join(" ");

  await ana.say("/remind every day 7pm dishes, Ana, Bo and Cy take turns");
  await tell(ana, "swap the dishes");
  expect(order(await reply(ana, "take Bo off the dishes"))).toBe("Ana Cy Ana");
  await tell(ana, "add Bo to the dishes");
  expect(order(await reply(ana, "skip cy for dishes"))).toBe("Ana Bo Ana");
  await tell(ana, "undo");
  await tell(ana, "cy is away till thursday");
  expect(order(ana.texts.at(-2))).toBe("Ana Bo Ana");

  await world.passUntil("2027-03-10T19:01");
  const replyTo = ana.last;
  for (const [person, text, who] of [
    [ana, "cant today", "Bo"],
    [cy, "mine", "Cy"],
    [bo, "ana pls", "Ana"],
  ]) {
    await person.say(text, { replyTo });
    expect(person.last.text).toContain(`${who} now`);
  }
  await ana.say("ill do it tonight", { replyTo });
  expect(ana.last.text).toMatch(/snoozed/i);
});

test("doses are put right in plain words", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me every day at 6pm to take metformin, 30 tablets left");
  await ana.say("got 60 more");
  expect(await answer(ana, "no sorry 56")).toContain("86 tablets left");
  expect(await answer(ana, "warn me when theres 85 left")).toContain("warning at 85");
  await ana.say("remind me every day at 7pm to take thyroxine");
  await ana.say("remind me at 6:30pm dentist");
  await world.passUntil("2027-03-10T19:01");

  const done = await answer(ana, "took all my meds");
  for (const title of ["metformin", "thyroxine"]) expect(done).toContain(title);
  expect(done).not.toContain("dentist");
  expect(await answer(ana, "i didnt take the thyroxine")).toContain("Open again: take thyroxine");
  await ana.say("took the thyroxine");
  expect(await answer(ana, "i didnt take it")).toContain("Open again: take thyroxine");
  expect(await answer(ana, "/stock")).toContain("85 tablets left");
  await world.passUntil("2027-03-11T09:01");
  expect(ana.last.text).toContain("Running out");
});

test("a sender follows a dose up, and records one that she gave", async () => {
  const world = await startWorld();
  const { ana, bo } = world;

  await bo.say("/start");
  await ana.say("remind Bo every day at 8pm to take his pills, 50 pills left");
  await bo.press("Agree");
  await ana.say("tell me if bo hasnt taken the pills");
  expect(await answer(ana, "what does bo have today")).toContain("take his pills\ntoday 20:00");
  await world.passUntil("2027-03-10T20:31");
  const alert = ana.last;

  expect(await answer(bo, "leave me alone")).toContain("I tell Ana");
  expect(await answer(ana, "did bo miss any")).toContain("not confirmed");
  await ana.say("remind bo now");
  expect(bo.last.text).toContain("Ana reminds you");
  await bo.say("snooze 10 min");
  await bo.say("snooze 1h");
  expect(ana.last.text).toContain("until today 21:31");

  await ana.say("he took them", { replyTo: alert });
  expect(ana.texts.join()).toContain("All clear: Ana marked");
  await ana.press("Undo");
  await ana.say("i gave bo his pills");
  expect(await answer(bo, "/log pills")).toContain("done by Ana");

  await bo.say("stop reminders from Ana");
  expect(await answer(ana, "/stock")).toContain("49 pills left");
});

test("a recipient's own count stays theirs, and a leaver's alert does not end in silence", async () => {
  const { world, ana, cy } = await startFamily();

  await world.bo.say("/start");
  await world.ana.say("remind Bo every day at 8pm to take his pills");
  await world.bo.press("Agree");
  expect(await answer(world.bo, "pills: 40 left")).toMatch(/40 (pills )?left(?!.*how many)/s);
  expect(await answer(world.ana, "/stock")).toContain("Nothing is counted");
  await world.pass({ minutes: 1 });
  await world.ana.say("pills: 20 left");
  expect(world.bo.last.text).toContain("Ana has set a new count");

  await cy.say("/remind every day 9pm feed the cat and tell Bo if nobody has after 10 minutes");
  await world.bo.press("Agree");
  await ana.say("/remind every day 7pm dishes, Ana, Cy and Bo take turns");
  await tell(ana, "swap the dishes");
  await cy.leave();
  expect(world.bo.last.text).toContain("has left the group");
  expect(await reply(ana, "whose turn is it")).toMatch(/Turns: Ana [^·]*· Bo/);
});
