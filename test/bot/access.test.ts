import { describe, expect, test } from "vitest";
import { createInvitation } from "../../src/engine/access/people.ts";
import { dataOf, digestsOf, openSchedule } from "../support/schedules.ts";
import { ANA, startWorld } from "../support/world.ts";

const CY = { id: 103, first_name: "Cy" };
const UNPAIRED = { env: { ALLOWED_USER_IDS: "" } };

async function invite(world) {
  await world.ana.say("/invite");

  return /\?start=([\w-]{1,64})$/.exec(world.ana.last.text)[1];
}

async function withGuest(options) {
  const world = await startWorld(options);
  const cy = world.chat({ user: CY });
  await cy.say(`/start ${await invite(world)}`);

  return { world, cy, ana: world.ana };
}

async function removeCy(ana) {
  await ana.say("/people");
  await ana.press("Remove Cy");
  await ana.press("Remove");
}

describe("pairing", () => {
  test("the first person to write does not become the owner", async () => {
    const world = await startWorld(UNPAIRED);
    await world.ana.say("/start");

    expect(world.ana.last.text).toContain("open the link that it printed");
    expect(world.sql("select id from users")).toEqual([]);
    expect(world.sql("select id from workspaces")).toEqual([]);
  });

  test("the printed link makes its opener the owner, also after a restart", async () => {
    const world = await startWorld(UNPAIRED);
    await world.ana.say(`/start ${createInvitation(world.core, "owner")}`);
    expect(world.ana.last.text).toContain("I'm Tickler");

    await world.restart();
    await world.ana.say("/people");
    expect(world.ana.last.text).toContain("Ana · owner");
  });

  test("no owner's link works once there is an owner", async () => {
    const world = await startWorld(UNPAIRED);
    const codes = [createInvitation(world.core, "owner"), createInvitation(world.core, "owner")];

    await world.ana.say(`/start ${codes[0]}`);
    for (const code of codes) await world.bo.say(`/start ${code}`);

    expect(world.bo.last.text).toContain("used up or has expired");
    expect(world.sql("select id, role from users")).toEqual([{ id: ANA.id, role: "owner" }]);
  });
});

describe("invitations", () => {
  test("an invitation lets one person in, and its code is not stored", async () => {
    const world = await startWorld();
    const [cy, di] = [CY, { id: 104, first_name: "Di" }].map((user) => world.chat({ user }));
    const code = await invite(world);
    expect(world.core.db.$client.serialize().includes(code)).toBe(false);

    await cy.say(`/start ${code}`);
    await cy.say("/note Mine");
    await di.say(`/start ${code}`);

    expect(cy.last.text).toContain("Saved");
    expect(di.last.text).toContain("used up or has expired");
    expect(world.logs.join()).not.toContain(code);
  });

  test("an invitation expires after a week", async () => {
    const world = await startWorld();
    const cy = world.chat({ user: CY });
    const code = await invite(world);

    await world.jumpTo("2027-03-17T12:01");
    await cy.say(`/start ${code}`);

    expect(cy.last.text).toContain("used up or has expired");
  });

  test("the owner trying their own invitation does not use it up", async () => {
    const world = await startWorld();
    const cy = world.chat({ user: CY });
    const code = await invite(world);

    await world.ana.say(`/start ${code}`);
    await cy.say(`/start ${code}`);

    expect(cy.last.text).toContain("I'm Tickler");
  });

  test.each(["/invite", "/people"])("%s is for the owner alone", async (command) => {
    const { bo } = await startWorld();
    await bo.say(command);

    expect(bo.texts).toEqual(["⚠️ Only the bot's owner can do that."]);
  });
});

describe("removal", () => {
  test("a removed person gets nothing more, and costs no model call", async () => {
    const { world, ana, cy } = await withGuest({ withModel: true });
    await cy.say("/note Call the plumber");
    await cy.say("remind me in 20 minutes to stretch");
    await cy.say("digest every day at 8am");
    const before = cy.texts.length;

    await removeCy(ana);
    await world.passUntil("2027-03-11T09:00");
    await cy.press("Run now");
    await cy.say("what are my notes?");

    expect(ana.last.text).not.toContain("Cy");
    expect(cy.texts.slice(before)).toEqual(["This bot is private. Ask its owner for an invitation."]);
    expect(world.model.requests).toEqual([]);
  });

  test("removing the person who brought the bot to a group does not silence the others there", async () => {
    const { world, ana } = await withGuest();
    const [cyInGroup, anaInGroup] = [CY, ANA].map((user) => world.chat({ user, id: -500, type: "group" }));
    await cyInGroup.say("/start");
    await anaInGroup.say("/remind in 20 minutes to book the hall");

    await removeCy(ana);
    await world.pass({ minutes: 20 });

    expect(anaInGroup.last.text).toBe("⏰ book the hall");
  });

  test("Keep removes nobody", async () => {
    const { ana, cy } = await withGuest();
    await ana.say("/people");
    await ana.press("Remove Cy");
    await ana.press("Keep");
    await cy.say("/note Still here");

    expect(cy.last.text).toContain("Still here");
  });

  test("someone invited again finds their notes and schedules", async () => {
    const { world, ana, cy } = await withGuest();
    await cy.say("/note Call the plumber");
    await cy.say("digest every day at 8am");
    await removeCy(ana);

    await cy.say(`/start ${await invite(world)}`);
    await world.passUntil("2027-03-11T09:00");

    expect(digestsOf(cy).map(({ text }) => text)).toEqual([expect.stringContaining("Call the plumber")]);
  });

  test("someone in ALLOWED_USER_IDS is removed there, and the bot says so", async () => {
    const world = await startWorld();
    const { ana, bo } = world;
    await bo.say("remind me in 20 minutes to stretch");

    await ana.say("/people");
    expect(ana.last.text).toContain("ALLOWED_USER_IDS");
    expect(ana.buttons).not.toContain("Remove Bo");

    await world.stop();
    await world.start({ ALLOWED_USER_IDS: String(ANA.id) });
    await world.pass({ hours: 1 });
    await bo.say("/reminders");
    expect(bo.texts.slice(1)).toEqual(["This bot is private. Ask its owner for an invitation."]);
  });
});

describe("a chat's data is its own", () => {
  test("a stranger hears one line, costs no model call and leaves no text behind", async () => {
    const world = await startWorld({ withModel: true });
    const cy = world.chat({ user: CY });

    await cy.say("tell me about marmalade");
    await cy.say("/notes");
    await cy.sendMedia("voice");

    expect(cy.texts).toEqual(["This bot is private. Ask its owner for an invitation."]);
    expect([...world.model.requests, ...world.model.transcriptions]).toEqual([]);
    expect(world.sql("select id from workspaces")).toEqual([]);
    expect(world.sql("select id from updates where payload like '%marmalade%'")).toEqual([]);
  });

  test("two allowed users each get only their own messages", async () => {
    const world = await startWorld();
    const { ana, bo } = world;

    for (const [person, word] of [
      [ana, "apricot"],
      [bo, "banjo"],
    ]) {
      await person.say(`/note Buy one ${word}`);
      await person.say(`remind me tomorrow at 9am to fetch the ${word}`);
      await person.say("digest every day at 8am");
    }
    await world.passUntil("2027-03-11T10:00");
    for (const command of ["/notes", "/search buy", "/why", "/schedules"]) await bo.say(command);

    expect(digestsOf(ana)[0].text).toContain("apricot");
    expect(digestsOf(bo)[0].text).toContain("banjo");
    expect(bo.last.text).toContain("1 schedule\n");
    expect(ana.texts.join()).not.toContain("banjo");
    expect(bo.texts.join()).not.toContain("apricot");
  });

  test("the buttons of one chat do nothing in another", async () => {
    const world = await startWorld();
    const { ana, bo } = world;
    await ana.say("/note Apricot");
    await ana.say("digest every day at 8am");
    await openSchedule(ana);
    await bo.say("/start");

    const buttons = ana.messages.flatMap((message) => message.buttons.flat());
    for (const { callback_data } of buttons) await bo.pressData(callback_data);
    await bo.pressData(dataOf(ana.last, "Delete"));

    expect(bo.toasts.at(-1)).toBe("That schedule no longer exists.");
    expect(world.telegram.events.filter((e) => e.chatId === bo.id && /Apricot|Digest/.test(e.text))).toEqual(
      [],
    );
    expect(world.sql("select enabled, deleted_at from schedules")).toEqual([
      { enabled: 1, deleted_at: null },
    ]);
    expect(world.sql("select archived_at, deleted_at from notes")).toEqual([
      { archived_at: null, deleted_at: null },
    ]);
  });
});
