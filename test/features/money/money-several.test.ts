import { describe, expect, test } from "vitest";
import { readCharges } from "../../../src/language/index.ts";
import { startWorld } from "../../support/world.ts";

describe("several charges in a message", () => {
  const read = (text) =>
    readCharges(text.replace("/spent ", ""), text.startsWith("/"))?.map(
      ({ digits, currencies, merchant, day }) =>
        [digits, currencies[0], merchant, day].filter(Boolean).join(" "),
    );

  test.each([
    ["spent 5 on coffee and 12 on lunch", ["5 coffee", "12 lunch"]],
    [
      "spent €5 on coffee, 12 on fish and chips; paid £3 for a bus",
      ["5 EUR coffee", "12 EUR fish and chips", "3 GBP a bus"],
    ],
    ["yesterday spent 5 on coffee plus 12 on lunch", ["5 coffee yesterday", "12 lunch yesterday"]],
    ["spent 5 on coffee and 12 on lunch yesterday", ["5 coffee yesterday", "12 lunch yesterday"]],
    ["spent 5 on coffee yesterday\n12 lunch", ["5 coffee yesterday", "12 lunch"]],
    ["€5 coffee €12 lunch", ["5 EUR coffee", "12 EUR lunch"]],
    ["bought a mic for €120 and a cable for €9", ["120 EUR mic", "9 EUR cable"]],
    ["/spent 5 coffee, 12 lunch", ["5 coffee", "12 lunch"]],
    ["/spent coffee 4.50, lunch 12", ["4.50 coffee", "12 lunch"]],
    ["spent 20 at Barnes and Noble", ["20 Barnes and Noble"]],
    ["spent 30 on dinner and 2 drinks", ["30 dinner and 2 drinks"]],
    ["/spent 30 on dinner and 2 drinks", ["30 dinner and 2 drinks"]],
    ["spent 5 on coffee and remind me at 6 to call Dana", undefined],
  ])("%j", (text, charges) => {
    expect(read(text)).toEqual(charges);
  });

  test("a question about them is asked once", async () => {
    const { ana } = await startWorld();
    await ana.say("$5 coffee and $12 lunch");
    await ana.press("CAD");

    expect(ana.texts).toEqual([
      expect.stringMatching(/5.00 · coffee/),
      expect.stringMatching(/12.00 · lunch/),
    ]);
  });

  test("each is stored, and an edit corrects, adds and removes them", async () => {
    const world = await startWorld();
    const stored = () =>
      world
        .sql("select merchant, minor_units as cents from transactions where deleted_at is null")
        .map(({ merchant, cents }) => `${merchant} ${cents}`);

    const sent = await world.ana.say("spent €5 on coffee and 12 on lunch");
    expect(stored()).toEqual(["coffee 500", "lunch 1200"]);

    await world.ana.edit(sent, "spent €13 on lunch");
    expect(stored()).toEqual(["lunch 1300"]);

    await world.ana.edit(sent, "spent €13 on lunch and 4 on coffee");
    expect(stored()).toEqual(["lunch 1300", "coffee 400"]);
  });
});

describe("two plans from one merchant", () => {
  async function after(...charges) {
    const world = await startWorld();
    for (const charge of charges) await world.ana.say(`spent €${charge.replace(" ", " on Apple ")}`);

    return world;
  }

  const plans = (world) =>
    world
      .sql("select minor_units as cents, period from subscriptions where deleted_at is null order by 1")
      .map(({ cents, period }) => `${cents} a ${period}`);

  test.each([
    [
      ["9.99 monthly", "10.99 monthly"],
      ["999 a month", "1099 a month"],
    ],
    [
      ["9.99 monthly", "99 yearly"],
      ["999 a month", "9900 a year"],
    ],
    [
      ["9.99 monthly on 10 Feb", "2.99 monthly"],
      ["299 a month", "999 a month"],
    ],
    [
      ["9.99 on 5 Dec", "9.99 on 5 Jan", "2.99 on 20 Jan", "2.99 on 20 Feb"],
      ["299 a month", "999 a month"],
    ],
    [
      ["5 Jan", "5 Feb", "5 Mar"].flatMap((day) => [`9.99 on ${day}`, `10.99 on ${day}`]),
      ["999 a month", "1099 a month"],
    ],
    // These are one plan, whose price rose.
    [["9.99 monthly on 10 Feb", "10.99 monthly"], ["1099 a month"]],
    [["9.99 on 10 Dec", "9.99 on 10 Jan", "10.99 on 10 Feb", "10.99 today"], ["1099 a month"]],
  ])("%j", async (charges, expected) => {
    expect(plans(await after(...charges))).toEqual(expected);
  });

  test("what was taken for a new price can be made a plan, and each then has its own price", async () => {
    const world = await after("9.99 on 10 Jan", "9.99 on 10 Feb", "2.99 today");
    await world.ana.press("It's another plan");
    expect(plans(world)).toEqual(["299 a month", "999 a month"]);

    await world.jumpTo("2027-04-10T12:00");
    await world.ana.say("spent €3.49 on Apple");
    expect(world.ana.last.text).toContain("went up from €2.99 to €3.49");
    expect(plans(world)).toEqual(["349 a month", "999 a month"]);
  });

  test("undoing the second leaves the first", async () => {
    const world = await after("9.99 monthly", "2.99 monthly");
    await world.ana.press("Undo");

    expect(plans(world)).toEqual(["999 a month"]);
  });
});
