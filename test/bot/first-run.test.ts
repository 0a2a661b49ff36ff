import { describe, expect, test } from "vitest";
import { digestsOf } from "../support/schedules.ts";
import { ANA, startWorld } from "../support/world.ts";

const NO_ZONE = { env: { DEFAULT_TIMEZONE: "" } };
const zoneOf = (world) => world.sql("select timezone from workspaces").at(-1).timezone;

describe("the time zone question", () => {
  test.each([
    ["Berlin", "Europe/Berlin", "12:00"],
    ["new york", "America/New_York", "06:00"],
    ["Asia/Tokyo", "Asia/Tokyo", "20:00"],
    ["São Paulo", "America/Sao_Paulo", "08:00"],
    ["I'm in London", "Europe/London", "11:00"],
    ["/timezone Auckland", "Pacific/Auckland", "00:00"],
  ])("%s answers it", async (answer, zone, time) => {
    const { ana } = await startWorld(NO_ZONE);
    await ana.say("/start");
    expect(ana.last.text).toContain("Where are you?");

    await ana.say(answer);
    expect(ana.last.text).toContain(`${zone}, where it is ${time} now`);
  });

  test("a shared location answers it, and it is asked only once", async () => {
    const world = await startWorld(NO_ZONE);
    await world.ana.say("/start");
    await world.ana.sendLocation(38.72, -9.14);

    await world.restart();
    await world.ana.say("/start");

    expect(zoneOf(world)).toBe("Europe/Lisbon");
    expect(world.ana.last.text).not.toContain("Where are you?");
  });

  test("a name that several places share is asked about", async () => {
    const world = await startWorld(NO_ZONE);
    await world.ana.say("/start");
    await world.ana.say("Portland");
    expect(zoneOf(world)).toBeNull();

    await world.ana.press(/Oregon|Los.Angeles/);
    expect(zoneOf(world)).toBe("America/Los_Angeles");
  });

  test.each(["hi", "Xyzzyville", "👍"])("%s sets no zone", async (text) => {
    const world = await startWorld(NO_ZONE);
    await world.ana.say(text);

    expect(zoneOf(world)).toBeNull();
    expect(world.ana.last.text).toContain("Where are you?");
  });

  test("requests made before the answer are finished after it, through a restart", async () => {
    const world = await startWorld(NO_ZONE);
    const { ana } = world;
    await ana.say("remind me tomorrow at 9am to call Paris");
    await ana.say("/note Buy compost");
    expect(ana.last.text).toContain("I have kept that");

    await world.restart();
    await ana.say("Tokyo");

    expect(world.sql("select title, due_at from tasks")).toEqual([
      { title: "call Paris", due_at: Date.parse("2027-03-11T00:00Z") },
    ]);
    expect(ana.last.text).toContain("Buy compost");
  });

  test("a kept “in 20 minutes” counts from when it was said", async () => {
    const world = await startWorld(NO_ZONE);
    await world.ana.say("remind me in 20 minutes to stretch");
    await world.pass({ minutes: 5 });
    await world.ana.say("Berlin");

    expect(world.sql("select due_at from tasks")).toEqual([{ due_at: world.instant("2027-03-10T12:20") }]);
  });

  test("/cancel drops a kept request", async () => {
    const world = await startWorld(NO_ZONE);
    await world.ana.say("remind me in 20 minutes to stretch");
    await world.ana.say("/cancel");
    expect(world.ana.last.text).toContain("Cancelled");

    await world.ana.say("Berlin");
    expect(world.sql("select title from tasks")).toEqual([]);
  });

  test("DEFAULT_TIMEZONE spares the question", async () => {
    const { ana } = await startWorld();
    await ana.say("/start");

    expect(ana.last.text).toContain("remind me in 20 minutes");
    expect(ana.last.text).not.toContain("Where are you?");
  });

  test("a group starts in the zone of the person who brought the bot", async () => {
    const world = await startWorld(NO_ZONE);
    await world.ana.say("Tokyo");
    const group = world.chat({ user: ANA, id: -500, type: "group" });
    await group.say("/settings");

    expect(group.last.text).toContain("Time zone: Asia/Tokyo");
  });
});

describe("commands", () => {
  test("every command of the registered menu is answered in an empty chat", async () => {
    const { ana, telegram } = await startWorld();
    await ana.say("/start");

    const menu = telegram.commands;
    expect(menu.map(({ command }) => command)).toEqual(
      expect.arrayContaining(["help", "settings", "cancel", "schedules", "new", "remind", "notes", "trash"]),
    );

    for (const { command } of menu) {
      const before = ana.texts.length;
      await ana.say(`/${command}`);

      expect(ana.texts.length, command).toBeGreaterThan(before);
      expect(ana.last.text ?? "", command).not.toMatch(/don't know that command|undefined|went wrong/);
    }
  });

  test("/help works before the zone is known, and an unknown command points to it", async () => {
    const { ana } = await startWorld(NO_ZONE);
    await ana.say("/help");
    expect(ana.last.text).toContain("/schedules");

    await ana.say("Berlin");
    await ana.say("/frobnicate");
    expect(ana.last.text).toContain("/help");
  });
});

describe("settings", () => {
  test("a new zone moves a schedule, says so, and can be undone", async () => {
    const world = await startWorld();
    const { ana } = world;
    await ana.say("digest every day at 8am");

    await ana.say("/settings");
    await ana.press("Time zone");
    await ana.say("London");
    expect(ana.last.text).toContain("Digest · next tomorrow 08:00");
    await world.passUntil("2027-03-11T12:00");

    await ana.press("Undo");
    await world.passUntil("2027-03-12T12:00");
    expect(digestsOf(ana).map(({ at }) => at)).toEqual(
      ["2027-03-11T08:00Z", "2027-03-12T07:00Z"].map(Date.parse),
    );
  });

  test("the 12-hour clock shows in receipts", async () => {
    const { ana } = await startWorld();
    await ana.say("/settings");
    await ana.press("12-hour clock");
    await ana.say("digest every day at 18:30");

    expect(ana.last.text).toMatch(/6:30\s?pm/i);
  });

  test("a wrong answer is explained, and the question stays open", async () => {
    const { ana } = await startWorld();
    await ana.say("/settings");
    await ana.press("Quiet hours");

    await ana.say("whenever");
    expect(ana.last.text).toContain("Write each time like");

    await ana.say("11pm to 07:00");
    expect(ana.last.text).toContain("Quiet hours: 23:00 to 07:00");
  });

  test("a changed morning applies to the next request", async () => {
    const { ana } = await startWorld();
    await ana.say("/settings");
    await ana.press("Times of day");
    await ana.press("Morning");
    await ana.say("06:45");
    await ana.say("digest every morning");

    expect(ana.last.text).toContain("Every day at 06:45");
  });

  test("/cancel leaves a question", async () => {
    const world = await startWorld();
    await world.ana.say("/timezone");
    await world.ana.say("/cancel");
    expect(world.ana.last.text).toContain("Cancelled");

    await world.ana.say("Tokyo");
    expect(zoneOf(world)).toBe("Europe/Berlin");
  });
});
