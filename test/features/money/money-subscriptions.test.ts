import { expect, test } from "vitest";
import { workspaceOfChat } from "../../../src/engine/chats.ts";
import { inWorkspace } from "../../../src/engine/scope.ts";
import { saveTransaction } from "../../../src/features/money/operations.ts";
import { upcomingRenewals } from "../../../src/features/money/renewals.ts";
import { detectSubscription } from "../../../src/features/money/subscriptions.ts";
import { localDate } from "../../../src/time/local.ts";
import { startWorld } from "../../support/world.ts";

async function withNetflix(options) {
  const world = await startWorld(options);

  await world.ana.say("spent €15.99 on Netflix on 10 January");
  await world.ana.say("paid €15,99 for NETFLIX.com on 10 February");
  return world;
}

const inChat = (world, work, origin) =>
  inWorkspace(world.core, workspaceOfChat(world.core, world.ana.id).id, work, origin);

const noticesOf = (world) =>
  world.ana.messages
    .filter(({ text }) => /Netflix renews/.test(text))
    .map(({ at }) => localDate(at, "Europe/Berlin"));

async function listed({ ana }) {
  await ana.say("/subscriptions");
  return ana.last.text;
}

test("a repeated charge becomes a subscription, with one notice before each renewal", async () => {
  const world = await startWorld({ now: "2027-02-01T12:00" });

  await world.ana.say("spent €15.99 on Netflix yesterday");
  await world.ana.say("spent €15.99 on netflix on 31 December");
  expect(world.ana.last.text).toContain("🔁 Looks like a subscription: €15.99 a month, next Sun 28 Feb");

  await world.passUntil("2027-02-26T12:00");
  expect(world.ana.last.text).toMatch(/Netflix renews Sun 28 Feb · €15.99/);

  await world.restart();
  await world.passUntil("2027-04-01T12:00");
  expect(noticesOf(world)).toEqual(["2027-02-25", "2027-03-28"]);
  expect(world.ana.last.text).toContain("Wed 31 Mar");
});

test("a renewal that is paid early gets no notice", async () => {
  const world = await withNetflix({ now: "2027-03-06T12:00" });

  await world.ana.say("spent €15.99 on Netflix");
  await world.passUntil("2027-03-12T12:00");
  expect(noticesOf(world)).toEqual([]);
});

test("a new price is told once, on the receipt, and Undo brings the old one back", async () => {
  const world = await withNetflix();
  const { ana } = world;

  await ana.say("spent €17.99 on Netflix");
  const receipt = ana.last;
  expect(receipt.text).toBe(
    "💸 €17.99 · Netflix · today\n📈 Netflix went up from €15.99 to €17.99\n🔁 Renews Sat 10 Apr",
  );

  await ana.say("spent €12.99 on Netflix on 10 December");
  await world.pass({ days: 2 });
  expect(ana.texts.filter((text) => /went (up|down)/.test(text))).toHaveLength(1);

  await ana.press("Undo", receipt);
  expect(await listed(world)).toContain("Netflix · €15.99 a month");
});

test("a new price that comes with no receipt is told in a notice", async () => {
  const world = await withNetflix();

  inChat(world, (scope) => saveTransaction(scope, { amount: 13.99, currency: "EUR", merchant: "Netflix" }), {
    via: "the API",
    caller: "api",
  });
  await world.pass({ hours: 2 });

  expect(world.ana.texts.filter((text) => text.includes("went down from €15.99 to €13.99"))).toHaveLength(1);
});

test("the subscription goes and returns with the charge that showed it", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("spent €15.99 on Netflix on 10 February");
  const sent = await ana.say("spent €15.99 on Netflix");

  await ana.edit(sent, "spent €15.99 on Spotify");
  const edit = ana.last;
  expect(await listed(world)).toMatch(/^No subscriptions/);

  await ana.press("Undo", edit);
  expect(await listed(world)).toContain("Netflix");

  await ana.say("/spent");
  await ana.press("1");
  await ana.press("Delete");
  const deletion = ana.last;
  expect(await listed(world)).toMatch(/^No subscriptions/);

  await ana.press("Undo", deletion);
  expect(await listed(world)).toContain("renews Sat 10 Apr");
});

test("the monthly total is per currency, and counts a twelfth of a year", async () => {
  const world = await withNetflix({ now: "2027-02-20T12:00" });
  for (const text of [
    "€100 Domain on 1 Feb 2026",
    "€100 Domain on 1 Feb",
    "¥980 Manga on 5 Jan",
    "¥980 Manga on 5 Feb",
  ]) {
    await world.ana.say(`/spent ${text.replace("¥", "JPY ")}`);
  }

  expect((await listed(world)).split("\n")).toEqual([
    "🔁 Subscriptions",
    "1. Domain · €100.00 a year · renews Tue 1 Feb 2028",
    "2. Manga · JP¥980 a month · renews Fri 5 Mar",
    "3. Netflix · €15.99 a month · renews Wed 10 Mar",
    "",
    "Monthly total: €24.32 + JP¥980",
  ]);
});

test.each(["Cancelled", "Not a subscription", "Mute"])(
  "after “%s” there is no notice, whatever is charged",
  async (button) => {
    const world = await withNetflix();

    await listed(world);
    await world.ana.press("1");
    await world.ana.press(button);
    await world.ana.say("spent €15.99 on Netflix");
    expect(world.ana.buttons.includes("It's active again")).toBe(button === "Cancelled");

    await world.passUntil("2027-04-11T12:00");
    expect(noticesOf(world)).toEqual([]);
    expect((await listed(world)).includes("Monthly total")).toBe(button === "Mute");
  },
);

test("a chosen period outlasts further charges, until Undo", async () => {
  const world = await withNetflix();
  const { ana } = world;

  await listed(world);
  for (const button of ["1", "Change period", "Yearly"]) await ana.press(button);
  const receipt = ana.last;

  await ana.say("spent €15.99 on Netflix");
  expect(await listed(world)).toContain("€15.99 a year");

  await ana.press("Undo", receipt);
  expect(await listed(world)).toContain("€15.99 a month · renews Sat 10 Apr");
});

test("a rule's subscription is monthly from one charge, until charges show otherwise", async () => {
  const world = await startWorld();
  await world.ana.say("/start");

  const charge = (date) =>
    inChat(world, (scope) => {
      const input = {
        amount: "60",
        currency: "EUR",
        merchant: "VPN",
        spentAt: world.instant(`${date}T10:00`),
      };

      return detectSubscription(scope, saveTransaction(scope, input).item);
    });
  const upcoming = (date) =>
    inChat(world, (scope) => upcomingRenewals(scope, world.instant(`${date}T00:00`)));

  expect(charge("2027-03-10")).toMatchObject({ period: "month", foundBy: "rule", minorUnits: 6000 });
  expect(upcoming("2027-04-10")).toEqual([]);
  expect(upcoming("2027-04-11")).toHaveLength(1);

  expect(charge("2026-03-10")).toBeNull();
  expect(await listed(world)).toContain("VPN · €60.00 a year · renews Fri 10 Mar 2028");
});

test("a dearer charge on the day of the last is a new price", async () => {
  const world = await startWorld();
  await world.ana.say("spent €15.99 on Netflix");
  await world.ana.say("spent €15.99 on Netflix on 10 February");
  await world.ana.say("spent €17.99 on netflix");

  expect(world.ana.last.text).toContain("went up from €15.99 to €17.99");
  expect(await listed(world)).toContain("Netflix · €17.99 a month");
});

test.each([
  "€17.99 on netflix on 10 January",
  "€3 on netflix on 20 January",
  "€60 on netflix on 10 February",
])("another charge, of %s, leaves the subscription", async (charge) => {
  const world = await withNetflix();
  await world.ana.say(`spent ${charge}`);

  expect(await listed(world)).toContain("Netflix · €15.99 a month");
});

test("a subscription that loses its charges is said to have ended", async () => {
  const { ana } = await withNetflix();
  await ana.say("/undo");

  expect(ana.last.text).toContain("Netflix no longer counts as a subscription");
});

test.each([
  ["€9.99 on spotify monthly", "month"],
  ["€9.99/month on spotify", "month"],
  ["€9.99 on spotify annually yesterday", "year"],
])("“spent %s” is a subscription, until it is undone", async (charge, period) => {
  const world = await startWorld();
  await world.ana.say(`spent ${charge}`);
  expect(await listed(world)).toContain(`spotify · €9.99 a ${period}`);

  await world.ana.say("/undo");
  expect(await listed(world)).toContain("No subscriptions yet");
});
