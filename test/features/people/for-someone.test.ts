import { expect, test } from "vitest";
import { calls, says } from "../../stand-ins/openai.ts";
import { mentioned, startFamily, tell } from "../../support/family.ts";

test("warnings, rings, nags, snoozes and notices mention whom they are for", async () => {
  const { world, ana, bo, cy } = await startFamily();
  await ana.say("/remind Bo at 2pm to fetch the parcel, nag me every 10 minutes");
  await tell(ana, "warn me 30 minutes before");
  await ana.say("/remind me and @cy_k at 4pm to leave");
  await ana.say("/remind us at 4pm about tea");
  await ana.say("/task Cy: fix the tap due tomorrow");
  expect(ana.last.text).toContain("👤 For Cy");

  for (const time of ["13:30", "14:00", "14:10"]) {
    await world.passUntil(`2027-03-10T${time}`);
    expect([ana.last.text.includes("parcel"), mentioned(ana.last)]).toEqual([true, [102]]);
  }

  await tell(bo, "in an hour");
  await world.passUntil("2027-03-10T15:11");
  expect(mentioned(ana.last)).toEqual([102]);
  await cy.press("✓ Done");
  expect(mentioned(ana.last)).toEqual([]);

  await world.passUntil("2027-03-10T16:00");
  expect(ana.last.text).toBe("⏰ 2 reminders\n👤 Ana, Cy, Bo\n1. leave · Ana, Cy\n2. tea · everyone");

  await world.passUntil("2027-03-11T10:00");
  expect([ana.last.text.includes("fix the tap"), mentioned(ana.last)]).toEqual([true, [103]]);
});

test("a name that fits nobody or several is asked about, and the request is kept", async () => {
  const { world, member, ana, bo, cy } = await startFamily({ type: "group" });
  await member({ id: 104, first_name: "Bo", last_name: "Berg" }).join();

  await ana.say("/remind Bo in 20 minutes to stir");
  expect(ana.buttons).toEqual(["Bo", "Bo Berg", "Cancel"]);
  await cy.press("Bo Berg");
  expect(cy.toasts.at(-1)).toBe("That question is for someone else.");
  await world.pass({ minutes: 5 });
  await ana.press("Bo Berg");
  expect(ana.last.text).toMatch(/12:20.*\n👤 For Bo Berg\nBo Berg cannot press Done/);

  await ana.say("/remind Mum at 3pm to rest");
  await cy.press("I am Mum");
  expect(ana.last.text).toContain("👤 For Cy");

  await ana.say("/remind Dan at 4pm to call\nremind me at 5pm to eat");
  const dan = { id: 105, is_bot: false, first_name: "Daniel" };
  await tell(ana, "Danny 🌻", { entities: [{ type: "text_mention", offset: 0, length: 8, user: dan }] });
  expect(ana.last.text).toContain("👤 For Daniel");

  const sent = await ana.say("/remind Eve at 6pm to sing");
  await ana.press("Just write the name");
  expect(ana.last.text).toMatch(/^✅ Eve: sing/);
  await ana.edit(sent, "/remind Cy at 6pm to sing");
  expect(ana.last.text).toMatch(/sing\n.*\n👤 For Cy/);

  await bo.migrateTo(-1005);
  const renamed = world.chat({ user: { id: 103, first_name: "Zoë" }, id: -1005, type: "supergroup" });
  await renamed.say("/remind zoe and Daniel at 7pm to dance");
  expect(renamed.last.text).toContain("👤 For Zoë and Daniel");
});

test("one sentence or button changes whom it is for, and one finds it", async () => {
  const { ana, bo } = await startFamily();
  await ana.say("/remind Bo at 2pm to fetch the parcel");

  for (const [sentence, line] of [
    ["add Cy to the parcel", "👤 For Bo and Cy"],
    ["take Bo off the parcel", "👤 For Cy\n"],
    ["give it to everyone", "👥 For everyone"],
    ["I'll do it", "👤 For Ana"],
    ["give the parcel to bo", "👤 For Bo\nBo: this one is yours now."],
    ["undo", "👤 For Ana"],
    ["make it Cy's", "👤 For Cy"],
    ["undo", "👤 For Ana"],
    ["what does Bo have today?", "👤 Bo · Today: nothing."],
    ["what's mine", "1. fetch the parcel · today 14:00 · Ana"],
    ["who has the parcel", "👤 For Ana"],
  ]) {
    await tell(ana, sentence);
    expect(`${ana.last.text}\n`, sentence).toContain(line);
  }

  await bo.press("Bo");
  expect(bo.last.text).toContain("👤 For Ana and Bo");
  await bo.say("/assign parcel to Cy");
  expect(mentioned(bo.last)).toEqual([103]);
  await bo.say("/today Cy");
  expect(bo.last.text).toContain("1. fetch the parcel");
  await bo.say("/activity");
  expect(bo.last.text).toContain("Reminder fetch the parcel: for Cy");

  await ana.say("/task Pay gas");
  await tell(ana, "remind Bo about it at 9pm");
  expect(ana.last.text).toMatch(/^✅ Pay gas\n.*\n👤 For Bo$/);
  await ana.say("/task Buy milk");
  await tell(ana, "give the parcel and the milk to Bo");
  expect(ana.last.text).toMatch(/2 changed\n.*parcel.* · Bo\n.*milk · Bo/);
});

test("the model gets the tool for people where a message names a member", async () => {
  const { world, ana } = await startFamily({ withModel: true });
  const isOffered = () => JSON.stringify(world.model.requests.at(-1).tools).includes("manage_people");
  world.model.fallback = says("OK");
  await ana.say("/remind at 2pm fetch the parcel");

  await tell(ana, "how tall is a giraffe");
  expect(isOffered()).toBe(false);

  world.model.script(calls("manage_people", { action: "assign", item: "parcel", people: ["Bo"] }));
  await tell(ana, "the parcel should really be Bo's job");
  expect(isOffered()).toBe(true);
  expect(ana.last.text).toContain("👤 For Bo");
});

test("every kind of question can be answered under privacy mode", async () => {
  const { world, ana } = await startFamily();

  for (const [request, answers, outcome] of [
    ["/remind", ["call Dana", "at 3pm"], /^✅ call Dana\nToday 15:00[^📎]*$/u],
    ["/remind at 3pm feed the cat", ["remind me at 9pm to lock up"], /^✅ lock up[^📎]*$/u],
    ["/task", ["Paint the fence"], /Paint the fence\nNo deadline$/],
    ["/note", ["the code is 4711"], /the code is 4711/],
    ["/spent", ["15.99 EUR Netflix"], /Netflix/],
    ["/timezone", ["Berlin"], /your own time zone/],
  ]) {
    await ana.say(request);
    if (!request.includes(" ")) expect(ana.last.text, request).toContain("Reply to this message.");
    if (request === "/remind") expect(ana.last.opensReply).toBe(true);

    const before = ana.messages.length;
    await ana.say(answers[0]);
    expect(ana.messages.length, "Telegram withholds what is no reply").toBe(before);

    for (const answer of answers) await tell(ana, answer);
    expect(ana.last.text, request).toMatch(outcome);
  }

  await world.passUntil("2027-03-10T15:00");
  await tell(ana, "done");
  expect(ana.last.text).toContain("reply to this with “1” or “all”");
  await tell(ana, "all");
  expect(ana.last.text).toMatch(/Done: call Dana.*\n.*Done: feed the cat/);

  await ana.say("/new");
  await ana.press(/Briefing/);
  expect(ana.last.text).toContain("Reply to this message.");
  await tell(ana, "every weekday at 8am");
  expect(ana.last.text).toContain("In which time zone?");
});
