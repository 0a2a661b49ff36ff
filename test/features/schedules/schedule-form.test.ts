import { describe, expect, test } from "vitest";
import { z } from "../../../src/plugin-api.ts";
import { dataOf, digestsOf, openSchedule, probe, sends } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

const TO_CADENCE = ["Digest", "Skip", "Skip", "Skip"];
const FROM_CADENCE = [/^Every day/, /^Follow mine/, "Save"];

async function pressAll(person, labels) {
  for (const label of labels) await person.press(label);
}

async function startForm(labels, options) {
  const world = await startWorld(options);
  await world.ana.say("/new");
  await pressAll(world.ana, labels);

  return { world, ana: world.ana };
}

const configs = (world) => world.sql("select config from schedules").map(({ config }) => JSON.parse(config));

describe("/new", () => {
  test("type, settings, cadence, zone, preview and save, with no model call", async () => {
    const { world, ana } = await startForm(["Digest", "professional"], { withModel: true });
    await ana.say("3 days");
    await ana.say("business, music");
    await ana.say("30 7 * * 1-5");
    await ana.say("Tokyo");

    expect(ana.last.text).toContain("at 07:30 (Asia/Tokyo)");
    expect(ana.last.text).toContain("Not saved yet");
    expect(configs(world)).toEqual([]);

    await ana.press("Save");
    expect(ana.buttons).toContain("Undo");
    expect(configs(world)).toEqual([
      { prompt: "professional", lookbackDays: 3, categories: ["business", "music"] },
    ]);

    await world.passUntil("2027-03-11T00:00");
    expect(digestsOf(ana).map(({ at }) => at)).toEqual([Date.parse("2027-03-10T22:30Z")]);
    expect(world.model.requests).toEqual([]);
  });

  test("buttons alone make a schedule, in one message", async () => {
    const { world, ana } = await startForm(["Resurfaced notes", "on this day", "5", ...FROM_CADENCE]);

    expect(configs(world)).toEqual([{ mode: "on_this_day", limit: 5 }]);
    expect(ana.texts).toEqual([expect.stringContaining("Every day at 08:00 (Europe/Berlin)")]);
    expect(ana.last.text).not.toContain("on_this_day");
  });

  test("the form is drawn from any plugin's schema", async () => {
    const config = z.object({
      city: z.string().meta({ title: "City", description: "Whose weather." }),
      wind: z.boolean().default(false).meta({ title: "Wind", description: "Whether to add it." }),
    });
    const jobTypes = [probe(({ config }) => sends(`${config.city} ${config.wind}`), config)];
    const { ana } = await startForm(["Probe"], { jobTypes });
    expect(ana.last.text).toContain("Whose weather.");
    expect(ana.buttons).toEqual(["‹ Back", "Cancel"]);

    await ana.say("Oslo");
    await pressAll(ana, ["yes", ...FROM_CADENCE, "Run now"]);
    expect(ana.last.text).toBe("Oslo true");
  });

  test.each(["0", "11", "2.5", "lots"])(
    "%s is refused as a number of notes, in plain words",
    async (answer) => {
      const { world, ana } = await startForm(["Resurfaced notes", /^Skip/]);
      await ana.say(answer);
      expect(ana.last.text).toMatch(/^⚠️.*How many/);
      expect(ana.last.text).not.toMatch(/expected|[<>]=|Invalid input/);

      await ana.say("10");
      await pressAll(ana, FROM_CADENCE);
      expect(configs(world)).toEqual([{ limit: 10 }]);
    },
  );

  test.each(["61 8 * * *", "0 8 30 2 *", "whenever", "tomorrow at 9am"])(
    "%s is no cadence",
    async (answer) => {
      const { ana } = await startForm(TO_CADENCE);
      await ana.say(answer);
      expect(ana.last.text).toMatch(/^(⚠️|❓)/);

      await ana.say("every Friday at 5pm");
      await pressAll(ana, [/^Follow mine/, "Save"]);
      expect(ana.last.text).toContain("Next: Fri 12 Mar 17:00");
    },
  );

  test("an hour with no am or pm is asked about", async () => {
    const { ana } = await startForm(TO_CADENCE);
    await ana.say("every day at 7");
    await pressAll(ana, [/19:00/, /^Follow mine/, "Save"]);

    expect(ana.last.text).toContain("Every day at 19:00");
  });

  test("a cron line with days and a weekday is explained as either", async () => {
    const { ana } = await startForm(TO_CADENCE);
    await ana.say("0 9 1-7 * 1");
    await ana.press(/^Follow mine/);

    expect(ana.last.text).toMatch(/\b(or|and (also|on|every))\b/);
    expect(ana.last.text).toContain("Next: Mon 15 Mar 09:00 · Mon 22 Mar 09:00 · Mon 29 Mar 09:00");
  });
});

describe("interruptions", () => {
  test("it survives a restart at every step", async () => {
    const { world, ana } = await startForm(["Digest"]);
    await world.restart();
    await ana.say("<b>dry</b> & *short*");

    for (const label of ["7", "Skip", ...FROM_CADENCE]) {
      await world.restart();
      await ana.press(label);
    }

    expect(configs(world)).toEqual([{ prompt: "<b>dry</b> & *short*", lookbackDays: 7 }]);
  });

  test("commands, a new reminder and its ring in the middle do no harm", async () => {
    const { world, ana } = await startForm(["Digest"]);
    await ana.say("/note Buy compost");
    await ana.say("remind me in 5 minutes to stretch");
    await world.pass({ minutes: 5 });
    await ana.press("✓ Done");
    expect(ana.last.text).toContain("done");

    await ana.say("warm");
    await pressAll(ana, ["Skip", "Skip", ...FROM_CADENCE]);
    expect(configs(world)).toEqual([{ prompt: "warm" }]);
  });

  test("/cancel ends it, and its buttons with it", async () => {
    const { world, ana } = await startForm([...TO_CADENCE, /^Every day/, /^Follow mine/]);
    await ana.say("/cancel");
    await ana.press("Save");

    expect(ana.last.text).toContain("Cancelled");
    expect(configs(world)).toEqual([]);
  });

  test("a form left open yesterday does not swallow today's text", async () => {
    const { world, ana } = await startForm(["Digest"]);
    await world.pass({ days: 1 });
    await ana.say("remember that the gate code is 4711");

    expect(ana.last.text).toContain("Remembered");
  });

  test("a double press answers one page, and saves one schedule", async () => {
    const { world, ana } = await startForm(["Digest"]);
    const skip = dataOf(ana.last, "Skip");
    await ana.pressData(skip);
    await ana.pressData(skip);
    expect(ana.last.text).toContain("Days to look back");

    await pressAll(ana, ["Skip", "Skip", /^Every day/, /^Follow mine/]);
    const save = dataOf(ana.last, "Save");
    await ana.pressData(save);
    await ana.pressData(save);
    expect(configs(world)).toEqual([{}]);
    expect(ana.buttons).toContain("Undo");
  });
});

describe("Edit", () => {
  async function startEdit() {
    const world = await startWorld();
    await seedSchedule(world, { name: "Morning", config: { prompt: "dry", lookbackDays: 3 } });
    await openSchedule(world.ana);
    await world.ana.press("Edit");

    return { world, ana: world.ana };
  }

  test("a new time applies at once and changes nothing else", async () => {
    const { world, ana } = await startEdit();
    await ana.press("When");
    await ana.say("every day at 1pm");
    await ana.press("Save");
    await world.passUntil("2027-03-11T09:00");

    expect(configs(world)).toEqual([{ prompt: "dry", lookbackDays: 3 }]);
    expect(digestsOf(ana).map(({ at }) => at)).toEqual([world.instant("2027-03-10T13:00")]);
  });

  test("a time alone keeps the repeat", async () => {
    const { ana } = await startEdit();
    await ana.press("When");
    await ana.say("9:30am");
    await ana.press("Save");

    expect(ana.last.text).toContain("Every day at 09:30");
  });

  test("a name is changed and a setting cleared, and Undo restores both", async () => {
    const { world, ana } = await startEdit();
    await ana.press("Name");
    await ana.say("Sunrise");
    await pressAll(ana, ["Tone", "Clear", "Save"]);
    expect(ana.last.text).toContain("Updated: Sunrise");
    expect(configs(world)).toEqual([{ lookbackDays: 3 }]);

    await ana.press("Undo");
    expect(ana.last.text).toContain("Restored: Morning");
    expect(configs(world)).toEqual([{ prompt: "dry", lookbackDays: 3 }]);
  });

  test("saving does not bring back a schedule deleted meanwhile", async () => {
    const { world, ana } = await startEdit();
    await openSchedule(ana);
    await ana.press("Delete");
    await ana.press("Save");

    expect(ana.toasts.at(-1)).toBe("That schedule no longer exists.");
    expect(world.sql("select id from schedules where deleted_at is null")).toEqual([]);
  });
});
