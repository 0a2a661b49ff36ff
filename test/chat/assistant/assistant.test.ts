import { describe, expect, test } from "vitest";
import { calls, callsMany, says } from "../../stand-ins/openai.ts";
import { contextIn, DIGEST, note, reminder, schedule, startAssistant } from "../../support/assistant.ts";
import { digestsOf } from "../../support/schedules.ts";

describe("schedules", () => {
  test("with no zone and no `enabled` in the call, it runs in the user's zone", async () => {
    const { world, ana, ask } = await startAssistant({ zone: "Pacific/Auckland" });
    await ask("Ich möchte täglich um 13 Uhr eine Übersicht", schedule({ ...DIGEST, cron: "0 13 * * *" }));
    expect(ana.texts).toEqual([expect.stringContaining("Every day at 13:00 (Pacific/Auckland)")]);

    await world.pass({ hours: 2 });
    expect(digestsOf(ana).map(({ at }) => at)).toEqual([Date.parse("2027-03-10T00:00Z")]);
  });

  test("null arguments are the same as absent ones", async () => {
    const { world, ask } = await startAssistant();
    const nulls = { id: null, rrule: null, preset: null, timezone: null, enabled: null, when: null };
    await ask("Brief me", schedule({ ...DIGEST, ...nulls, config: { prompt: "dry", lookbackDays: null } }));
    await ask(
      "Dawn would be a better name for it",
      schedule({ ...nulls, action: "upsert", id: 1, name: "Dawn", cron: null, config: null }),
    );

    expect(world.sql("select name, config, enabled, timezone from schedules")).toEqual([
      { name: "Dawn", config: '{"prompt":"dry"}', enabled: 1, timezone: null },
    ]);
  });

  test("“I sleep until 9 these days” has the earlier turn, and changes only the time", async () => {
    const { world, ana, model, ask } = await startAssistant();
    await ask("Brief me drily", schedule({ ...DIGEST, config: { prompt: "dry" } }));
    await ask(
      "I sleep until 9 these days",
      schedule({ action: "upsert", id: 1, cron: "0 9 * * *", when: "9" }),
    );

    expect(contextIn(model.requests[2])).toContain("Brief me drily");
    expect(contextIn(model.requests[2])).toContain('"id":1,"name":"Morning"');
    expect(ana.last.text).toContain("Updated: Morning\nEvery day at 09:00");
    expect(world.sql("select config from schedules")).toEqual([{ config: '{"prompt":"dry"}' }]);
  });

  test("asking twice, in other words, does not make two", async () => {
    const { world, ana, ask } = await startAssistant();
    await ask("Brief me", schedule({ ...DIGEST, config: { categories: ["work", "music"] } }));
    await ask(
      "Brief me again",
      schedule({
        ...DIGEST,
        name: "Daily",
        cron: null,
        preset: "daily",
        config: { categories: ["Music", "#work"] },
      }),
    );

    expect(world.sql("select name from schedules")).toEqual([{ name: "Morning" }]);
    expect(ana.last.text).toContain("Morning");
  });

  test("the model lists, runs, pauses, resumes and deletes", async () => {
    const { world, ana, ask, toolResult } = await startAssistant();
    await ask("Brief me", schedule(DIGEST));

    await ask("Which briefs are running?", schedule({ action: "list" }), says("One, at 08:00."));
    expect(toolResult()).toMatchObject([{ id: 1, name: "Morning", next: "2027-03-11T08:00:00" }]);

    await ask("Send it now", schedule({ action: "run", id: 1 }));
    expect(digestsOf(ana)).toHaveLength(1);

    await ask("Give it a rest", schedule({ action: "disable", id: 1 }));
    expect(ana.last.text).toContain("Morning · off");

    await ask("I miss it", schedule({ action: "enable", id: "1" }));
    expect(ana.last.text).toContain("Next: tomorrow 08:00");

    await ask("It can go now", schedule({ action: "delete", id: 1 }));
    expect(ana.buttons).toEqual(["Undo"]);
    await world.passUntil("2027-03-11T09:00");
    expect(ana.last.text).toContain("Deleted: Morning");
  });

  test.each([
    ["a job type that no plugin provides", { jobType: "newsletter" }, /newsletter.*digest, resurface/],
    ["an unknown setting", { config: { tone: "dry" } }, /tone.*prompt, lookbackDays, categories/],
    ["too many notes", { jobType: "resurface", config: { limit: 11 } }, /limit.*10/],
    ["a broken cron line", { cron: "at eight" }, /cron/],
    ["a day that never comes", { cron: "0 8 30 2 *" }, /./],
    ["an unknown zone", { timezone: "Mars/Olympus" }, /IANA/],
    ["two different rules", { preset: "weekly" }, /only one/],
    ["no time", { cron: null }, /needs a time/],
    ["a misnamed field", { schedule: "daily" }, /no field "schedule"/],
  ])("%s is refused, with the fix", async (_, args, error) => {
    const { world, ana, ask, toolResult } = await startAssistant();
    await ask("Brief me", schedule({ ...DIGEST, ...args }));

    expect(toolResult().error).toMatch(error);
    expect(world.sql("select id from schedules")).toEqual([]);
    expect(ana.last.text).toContain("Nothing was saved");
  });
});

describe("reminders", () => {
  test("the model creates, moves, lists, pauses and deletes", async () => {
    const { world, ana, ask, toolResult } = await startAssistant();
    await ask(
      "明日の朝9時に母に電話",
      reminder({ action: "upsert", title: "母に電話", when: "tomorrow at 09:00" }),
    );
    await ask("10時にして", reminder({ action: "upsert", id: 1, when: "10:00" }));
    await ana.press("Change");
    await ask("予定は？", reminder({ action: "list" }), says("一件です。"));
    expect(toolResult().reminders).toMatchObject([{ title: "母に電話", next: "2027-03-11T10:00:00" }]);

    await ask("止めて", calls("change_item", { action: "pause", items: ["母に電話"] }));
    await ana.press("Change");
    expect(world.sql("select enabled from tasks")).toEqual([{ enabled: 0 }]);

    await ask("消して", reminder({ action: "delete", id: 1 }));
    await ana.press("Delete");
    expect(ana.last.text).toContain("Deleted: 母に電話");
  });

  test("one message can make several things, each with its receipt", async () => {
    const { ana, ask } = await startAssistant();
    await ask(
      "A digest would be nice each day at 8am, and I want a poke to stretch in 20 minutes",
      callsMany([
        ["manage_schedule", DIGEST],
        ["manage_reminder", { action: "upsert", title: "Stretch", when: "in 20 minutes" }],
      ]),
    );

    expect(ana.texts).toEqual([
      expect.stringContaining("Morning"),
      expect.stringMatching(/Stretch[\s\S]*12:20/),
    ]);
  });

  test("a day with only plain reminders, commands and links costs no model call", async () => {
    const { world, ana, model } = await startAssistant();
    for (const text of ["remind me in 20 minutes to stretch", "every day at 8am take the tablet", "/today"])
      await ana.say(text);
    await ana.say("https://example.com/essay");
    await world.pass({ days: 1 });

    expect(ana.last.text).toBe("⏰ take the tablet");
    expect(model.requests).toEqual([]);
  });
});

describe("notes", () => {
  test("the model saves and finds notes, and is told the memories", async () => {
    const { world, ana, model, ask, toolResult } = await startAssistant();
    await ask(
      "Jot down the boiler",
      note({ action: "save", text: "The boiler is a Vaillant", tags: ["Home"] }),
    );
    expect(ana.last.text).toBe("📝 Saved · #home\nThe boiler is a Vaillant");

    await ask("I never eat meat", note({ action: "remember", text: "Is vegetarian" }));
    await world.pass({ days: 2 });
    await ask("Which boiler do I have?", note({ action: "search", query: 'boiler"' }), says("A Vaillant."));

    expect(toolResult().notes).toMatchObject([{ text: "The boiler is a Vaillant" }]);
    expect(contextIn(model.requests.at(-1))).toContain("Is vegetarian");
    expect(ana.last.text).toContain("A Vaillant.");
  });
});
