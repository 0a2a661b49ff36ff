import { expect, test } from "vitest";
import { calls } from "../../stand-ins/openai.ts";
import { startAssistant } from "../../support/assistant.ts";
import { startWorld } from "../../support/world.ts";

const chargesOf = (world) =>
  world
    .sql(
      "select minor_units || ' ' || currency || ' ' || merchant as line from transactions where deleted_at is null",
    )
    .map(({ line }) => line);

test("the first amount with no currency asks once, and keeps the charge", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("Spent 15.99 on Netflix");
  expect(ana.buttons).toEqual(["EUR", "USD", "GBP", "Cancel"]);

  await ana.press("EUR");
  expect(ana.last.text).toBe("💸 €15.99 · Netflix · today");

  await ana.say("paid 4,50 for coffee yesterday #work");
  expect(ana.last.text).toBe("💸 €4.50 · coffee · yesterday · #work");

  await ana.press("Undo");
  expect(chargesOf(world)).toEqual(["1599 EUR Netflix"]);
});

test("a typed code answers too, and a wrong one leaves the question open", async () => {
  const world = await startWorld();

  await world.ana.say("/spent 1200 ramen");
  await world.ana.say("jpx");
  expect(world.ana.last.text).toContain("three-letter code");

  await world.ana.say("jpy");
  expect(chargesOf(world)).toEqual(["1200 JPY ramen"]);
});

test("“$” is asked about once, and does not become the usual currency", async () => {
  const { ana } = await startWorld({ zone: "America/Toronto" });

  await ana.say("spent $1,200 at IKEA on 3 March");
  expect(ana.buttons).toEqual(["CAD", "USD", "AUD", "NZD", "Cancel"]);

  await ana.press("CAD");
  expect(ana.last.text).toBe("💸 CA$1,200.00 · IKEA · Wed 3 Mar");

  await ana.say("spent $3 on tea");
  expect(ana.last.text).toBe("💸 CA$3.00 · tea · today");

  await ana.say("spent 3 on tea");
  expect(ana.last.text).toContain("which currency");
});

test("an unsure date and an unsure amount are asked in turn", async () => {
  const { ana } = await startWorld();

  await ana.say("spent €1.200 at IKEA on 01/02");
  await ana.press("The day");
  expect(ana.buttons).toEqual(["€1,200.00", "€1.20", "Cancel"]);

  await ana.press("€1,200.00");
  expect(ana.last.text).toBe("💸 €1,200.00 · IKEA · Mon 1 Feb");
});

test("/spent lists, totals this month by currency, takes a charge, and deletes one", async () => {
  const world = await startWorld();
  const { ana } = world;
  for (const text of ["€9 lunch on 28 Feb", "€0.10 gum on 1 March", "€0.20 mint yesterday"])
    await ana.say(`/spent ${text}`);

  await ana.say("/spent");
  await ana.say("book 12 GBP");
  await ana.say("/spent");
  expect(ana.last.text).toMatch(/^💸 This month: €0.30 \+ £12.00\n1\. £12.00 · book · today\n2\. €0.20/);

  await ana.press("1");
  await ana.press("Delete");
  expect(chargesOf(world)).toHaveLength(3);

  await ana.press("Undo");
  expect(chargesOf(world)).toHaveLength(4);
});

test("after a look at /spent, another request is itself", async () => {
  const { ana } = await startWorld();

  await ana.say("/spent");
  await ana.say("remind me in 20 minutes to call Dana");
  expect(ana.last.text).toMatch(/^✅ call Dana/i);
});

test("the usual currency is changed from the /spent card", async () => {
  const { ana } = await startWorld();

  await ana.say("/spent");
  await ana.press("Set the usual currency");
  await ana.say("chf");
  await ana.press("Usual currency: CHF");
  await ana.press("GBP");
  await ana.say("spent 5 on tea");
  expect(ana.last.text).toBe("💸 £5.00 · tea · today");
});

test("editing the message edits its charge, as of the day it was sent", async () => {
  const world = await startWorld();
  const sent = await world.ana.say("spent €15.99 on Netflx yesterday");

  await world.pass({ days: 2 });
  await world.ana.edit(sent, "spent €17.99 on Netflix yesterday");
  expect(world.ana.last.text).toBe("✏️ Updated: €17.99 · Netflix · Tue 9 Mar");

  await world.ana.edit(sent, "never mind");
  expect(world.ana.last.text).toContain("changed nothing");
  expect(chargesOf(world)).toEqual(["1799 EUR Netflix"]);
});

test("editing a message that was refused or asked about is a second try", async () => {
  const world = await startWorld();
  const { ana } = world;

  const refused = await ana.say("spent €5 on tea on 30 Feb");
  expect(ana.last.text).toContain("no such day");
  await ana.edit(refused, "spent €5 on tea on 3 Feb");

  const asked = await ana.say("spent 7 on cake");
  const question = ana.last;
  await ana.edit(asked, "spent £7 on cake");
  await ana.press("EUR", question);

  expect(chargesOf(world)).toEqual(["500 EUR tea", "700 GBP cake"]);
});

test("a chat sees only its own charges", async () => {
  const { ana, bo } = await startWorld();

  await ana.say("spent €5 on tea");
  await bo.say("/spent");
  expect(bo.last.text).toMatch(/^No charges yet/);
});

test("the model logs and corrects a charge, and cannot round one", async () => {
  const { world, ana, ask, toolResult } = await startAssistant();
  const save = (args) => calls("manage_money", { action: "save", ...args });

  await ask(
    "Gestern Netflix bezahlt",
    save({ amount: 15.99, currency: "eur", merchant: "Netflix", date: "2027-03-09" }),
  );
  expect(ana.texts).toContain("💸 €15.99 · Netflix · yesterday");

  await ask("Oops, that was really 17.995", save({ id: 1, amount: "17.995" }));
  expect(toolResult().error).toContain("2 decimals");

  await ask("Oops, that was really 17.99", save({ id: 1, amount: "17.99" }));
  expect(chargesOf(world)).toEqual(["1799 EUR Netflix"]);
});
