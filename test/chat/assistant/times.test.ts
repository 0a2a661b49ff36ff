import { describe, expect, test } from "vitest";
import { callsMany, says } from "../../stand-ins/openai.ts";
import { DIGEST, reminder, schedule, startAssistant, task } from "../../support/assistant.ts";
import { change } from "./household.ts";

const tea = (args) => reminder({ title: "Tea", ...args });
const dueTimes = (world) => world.sql("select due_at from tasks order by id").map(({ due_at }) => due_at);

describe("where the user's words can be read, they are the time", () => {
  test.each([
    ["a date years in the past", "in 3 minutes", { when: "2023-10-01T12:03" }, /today 12:03/i],
    ["a time turned into UTC", "tomorrow at 9am", { when: "2027-03-11T08:00" }, /tomorrow.* 09:00/i],
    [
      "a time marked as UTC",
      "tomorrow at 9am",
      { when: "tomorrow 9am", timezone: "UTC" },
      /tomorrow.* 09:00/i,
    ],
    ["the wrong day", "on Friday", { when: "2027-03-13T09:00" }, /Fri 12 Mar.* 09:00/],
    ["its own idea of evening", "tomorrow evening", { when: "tomorrow 6pm" }, /tomorrow.* 19:00/i],
    ["one ring for a repeat", "every day at 9am", { when: "tomorrow 9am" }, /Every day at 09:00/],
    ["a repeat for one ring", "tomorrow at 9am", { when: "0 9 * * *" }, /^(?!.*Every).*tomorrow.* 09:00/is],
    ["am for pm", "every day at 9pm", { when: "0 9 * * *" }, /Every day at 21:00/],
    ["cron's “or”", "on the first Monday of every month", { when: "0 9 1-7 * 1" }, /first Monday/],
    ["no time", "tomorrow at 9am", {}, /tomorrow.* 09:00/i],
  ])("%s from the model is put right", async (_, words, args, receipt) => {
    const { ana, ask } = await startAssistant();
    await ask(`Tea would be lovely ${words}, if you can`, tea(args));

    expect(ana.texts).toEqual([expect.stringMatching(/^✅ Tea/)]);
    expect(ana.last.text).toMatch(receipt);
  });

  test.each([
    ["I only drink it around 9pm these days", "9am", "2027-03-11T21:00", "Change"],
    ["I would rather have it Friday at 3pm", "Friday at 2pm", "2027-03-12T15:00"],
    ["there is no tea to be had tomorrow so let's try Monday", "tomorrow", "2027-03-15T08:00"],
  ])("“%s” is not a move to %s", async (text, when, due, button = undefined) => {
    for (const call of [tea({ id: 1, title: null, when }), change({ action: "move", when })]) {
      const { world, ana, ask } = await startAssistant();
      await ana.say("remind me tomorrow at 8am to make tea");
      await ask(text, call);
      if (button) await ana.press(button);

      expect(dueTimes(world)).toEqual([world.instant(due)]);
    }
  });

  test.each([
    ["tomorrow at 7", "2027-03-11T07:00", /19:00/, "2027-03-11T19:00"],
    ["next Friday", "2027-03-12T09:00", /19 Mar/, "2027-03-19T09:00"],
    ["on 04/05", "2027-04-05T09:00", /4 May/, "2027-05-04T09:00"],
  ])("the model's guess at “%s” becomes a question", async (words, when, button, due) => {
    const { world, ana, ask } = await startAssistant();
    await ask(`Tea would be lovely ${words}, if you can`, tea({ when }));
    expect(dueTimes(world)).toEqual([]);

    await ana.press(button);
    expect(dueTimes(world)).toEqual([world.instant(due)]);
  });

  test("a time that the message does not have is not stored", async () => {
    const { world, ana, ask } = await startAssistant();
    await ask("Tea would be lovely, if you can", tea({ when: "tomorrow 9am" }));
    expect(ana.last.text).toContain("When?");

    await ask("The report is my next job", task({ title: "Report", when: "Friday" }));
    expect(dueTimes(world)).toEqual([null]);
  });

  test("each of two requests gets its own time, and a day that is said once", async () => {
    const { world, ask } = await startAssistant();
    const both = (whens) =>
      callsMany(Object.entries(whens).map(([title, when]) => ["add_reminder", { title, when }]));

    await ask(
      "The bins go out Thursday at 7pm and the car is due Monday at 8am",
      both({ Bins: "Monday 8am", Car: "Thursday 7pm" }),
    );
    await ask(
      "The post is collected Friday at 7am and the dog at 6pm",
      both({ Post: "Friday 7am", Dog: "Friday 6pm" }),
    );

    expect(dueTimes(world)).toEqual(
      ["2027-03-11T19:00", "2027-03-15T08:00", "2027-03-12T07:00", "2027-03-12T18:00"].map(world.instant),
    );
  });

  test("the answer to the model's question completes the message before", async () => {
    const { world, ask } = await startAssistant();
    await ask("Tea would be lovely on Friday, if you can", says("At what time?"));
    await ask("at 3pm", tea({ when: "Friday at 3pm" }));

    expect(dueTimes(world)).toEqual([world.instant("2027-03-12T15:00")]);
  });

  test("a lead is worked out by code", async () => {
    const { world, ask } = await startAssistant();
    await ask(
      "Tea is Saturday at 2pm and I want to know when there are three hours to go",
      tea({ when: "Saturday 2pm" }),
    );

    expect(dueTimes(world)).toEqual([world.instant("2027-03-13T11:00")]);
  });
});

describe("a time that cannot be checked waits for a press", () => {
  test.each([
    ["Tea would be lovely on Friday after lunch, if you can", { when: "Friday 1pm" }, "2027-03-12T13:00"],
    [
      "Tea would be lovely on Friday at 5pm, if you can",
      { when: "Friday 5pm", timezone: "Asia/Tokyo" },
      "2027-03-12T09:00",
    ],
    [
      "Tea is on Friday at 5pm, and I want to hear of it with 2 hours in hand",
      { when: "Friday 5pm" },
      "2027-03-12T17:00",
    ],
    ["Tea, bitte, am Freitag um 8", { when: "Friday at 8am" }, "2027-03-12T08:00"],
    ["Erinnere mich morgen um 15 Uhr an Tea", { when: "tomorrow at 5pm" }, "2027-03-11T17:00"],
  ])("%s", async (text, args, due) => {
    const { world, ana, ask } = await startAssistant();
    await ask(text, tea(args));
    expect(ana.last.text).toMatch(/^Add Tea\?\n.*\d:00/);
    expect(dueTimes(world)).toEqual([]);

    await ana.press("Add");
    expect(dueTimes(world)).toEqual([world.instant(due)]);
  });
});

describe("in another language", () => {
  test("words that were not translated go back to the model, and its error does not reach the user", async () => {
    const { world, ana, ask, toolResult } = await startAssistant();
    await ask("Tea morgen um 15 Uhr", tea({ when: "morgen um 15 Uhr" }));

    expect(toolResult().error).toContain("plain English");
    expect(ana.last.text).toContain("Nothing was saved");
    expect(ana.last.text).not.toContain("English");

    await ask("Tea morgen um 15 Uhr", tea({ when: "morgen um 15 Uhr" }), tea({ when: "tomorrow at 3pm" }));
    expect(dueTimes(world)).toEqual([world.instant("2027-03-11T15:00")]);
  });

  test("a rule that the model's own words contradict goes back to it", async () => {
    const { ask, toolResult } = await startAssistant();
    await ask("Brief me", schedule(DIGEST));
    await ask("Lieber montags um 7", schedule({ id: 1, cron: "0 6 * * 2", when: "every Monday at 7am" }));

    expect(toolResult().error).toContain("Nothing was stored");
  });
});
