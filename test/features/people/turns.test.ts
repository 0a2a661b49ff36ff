import { expect, test } from "vitest";
import { startFamily, tell } from "../../support/family.ts";

const nameIn = ({ text }) => /👤 (.*)/.exec(text)?.[1];
const turnsIn = ({ text }) => /👥 Turns.*?: (.*)/.exec(text)?.[1];

test("turns by the calendar keep their order through a swap, a skip, downtime, a new hour and a leaver", async () => {
  const { world, ana, bo, cy } = await startFamily();
  async function whoHas(time) {
    await world.passUntil(`2027-03-${time}`);
    return nameIn(ana.last);
  }

  await ana.say("/remind every day at 7pm dishes, Ana, Bo and Cy take turns");
  expect(turnsIn(ana.last)).toBe("Ana today · Bo tomorrow · Cy Fri 12 Mar");
  expect(await whoHas("10T19:00")).toBe("Ana");

  const ring = ana.last;
  await tell(ana, "swap with Bo");
  expect(nameIn(ring)).toBe("Bo");
  expect(turnsIn(ana.last)).toBe("Bo now · Ana tomorrow · Cy Fri 12 Mar · Ana Sat 13 Mar");
  await cy.press("✓ Done", ring);
  expect(await whoHas("11T19:00")).toBe("Ana");

  await tell(ana, "skip the dishes tomorrow");
  expect(await whoHas("13T19:00")).toBe("Cy");

  // Ana's 14th is missed.
  await world.restart("2027-03-15T19:30");
  expect(nameIn(ana.last)).toBe("Bo");

  await world.passUntil("2027-03-16T12:00");
  await tell(ana, "move the dishes to 8pm from now on");
  await ana.say("/timezone London");
  await ana.press(/For the group/);
  expect(await whoHas("16T21:00")).toBe("Cy");

  await bo.leave();
  expect([await whoHas("17T21:00"), await whoHas("18T21:00"), await whoHas("19T21:00")]).toEqual([
    "Ana",
    "Cy",
    "Ana",
  ]);
});

test("turns on completion wait for Done, whoever presses it, and Undo takes them back", async () => {
  const { world, ana, bo, cy } = await startFamily();
  async function order() {
    await tell(ana, "whose turn is it");
    return turnsIn(ana.last);
  }

  await ana.say("/remind every day at 7pm dishes, Ana and Bo take turns when done");
  await world.passUntil("2027-03-11T19:00");
  const ring = ana.last;
  expect(nameIn(ring)).toBe("Ana");

  await bo.press("✓ Done", ring);
  expect(await order()).toBe("Bo → Ana → Bo");
  await bo.press("Undo", ring);
  expect(await order()).toBe("Ana → Bo → Ana");

  await cy.press("✓ Done", ring);
  await tell(ana, "add Cy to the dishes");
  expect(turnsIn(ana.last)).toBe("Bo → Ana → Cy");
  await world.passUntil("2027-03-12T19:00");
  expect(nameIn(ana.last)).toBe("Bo");

  // Yesterday's is put right in the log while today's is ringing.
  await world.passUntil("2027-03-13T19:00");
  await ana.say("/log dishes");
  await ana.press("✓ yesterday");
  expect(await order()).toBe("Ana → Cy → Bo");
  await ana.press("Swap once: Cy first");
  expect(turnsIn(ana.last)).toBe("Cy → Ana → Bo");
});

test("a task's turn moves on with Done and with a missed deadline", async () => {
  const { world, ana, bo } = await startFamily();
  await ana.say("/task Mow due every Thursday, Ana and Bo take turns");
  expect(turnsIn(ana.last)).toBe("Ana tomorrow · Bo Thu 18 Mar · Ana Thu 25 Mar");

  await bo.press("✓ Done");
  expect(turnsIn(ana.last)).toBe("Bo Thu 18 Mar · Ana Thu 25 Mar · Bo Thu 1 Apr");
  await bo.press("Undo");
  expect(turnsIn(ana.last)).toMatch(/^Ana tomorrow · Bo/);

  await world.restart("2027-03-18T10:00");
  await tell(ana, "whose turn is it");
  expect(turnsIn(ana.last)).toMatch(/^Bo today · Ana/);

  await ana.press("Swap once: Ana first");
  expect(turnsIn(ana.last)).toBe("Ana today · Bo Thu 25 Mar · Bo Thu 1 Apr");

  await ana.say("/remind at 5pm bins, Ana and Bo take turns");
  expect(ana.last.text).toContain("Taking turns needs a repeat");
});

test("someone who leaves with no notice is out of the turns by the next morning", async () => {
  const { world, ana, bo } = await startFamily();
  await ana.say("/remind dishes every day 7pm ana bo cy take turns");
  await bo.leave({ notice: false });

  await world.passUntil("2027-03-11T19:00");
  expect(nameIn(ana.last)).toBe("Cy");

  // Telegram's silence takes nobody out.
  await ana.hideMembers();
  await world.passUntil("2027-03-12T19:00");
  expect(nameIn(ana.last)).toBe("Ana");

  await tell(ana, "cant, cy can u do it");
  expect(turnsIn(ana.last)).toMatch(/^Cy now · Cy tomorrow · Ana/);
});
