import { expect, test } from "vitest";
import { ANA, startWorld } from "../support/world.ts";

const CY = { id: 103, first_name: "Cy" };
const REFUSED = "Only people whom the owner has invited can do that.";

async function startOpenGroup() {
  const world = await startWorld();
  const [ana, cy] = [ANA, CY].map((user) => world.chat({ user, id: -500, type: "supergroup" }));
  await ana.say("/settings");
  await ana.press("Open to all members");

  const settings = () => [
    world.sql("select timezone, preferences, paused_until, open_to_all from workspaces"),
    world.sql("select * from plugin_settings"),
  ];

  return { world, ana, cy, settings };
}

test("a guest's commands change nothing about the group, and are refused before any question", async () => {
  const { ana, cy, settings } = await startOpenGroup();
  await ana.say("/pause until tomorrow 9am");
  const before = settings();

  const commands = [
    "/pause",
    "/pause until 9 April",
    "/pause off",
    "/resume",
    "/timezone",
    "/timezone Tokyo",
  ];
  for (const command of [...commands, "/apikey", "/web", "/export"]) {
    await cy.say(command);
    expect(cy.last.text, command).toBe(`⚠️ ${REFUSED}`);
  }
  expect(settings()).toEqual(before);
});

test("a guest can press none of the buttons that change the group", async () => {
  const { world, ana, cy, settings } = await startOpenGroup();
  const card = ana.last;
  const before = settings();

  for (const { callback_data: data } of card.buttons.flat()) await cy.pressData(data, card);
  expect(world.sql("select id from questions")).toEqual([]);

  await cy.sendLocation(35.68, 139.69, { replyTo: card });
  await cy.press(/^For the group/);
  await cy.say("/plugins");
  await cy.press(/Digest/i);
  await cy.press(/Disable/);
  expect(cy.toasts.slice(-2)).toEqual([REFUSED, REFUSED]);

  await ana.say("/pause");
  await cy.press("In 3 days");
  expect(settings()).toEqual(before);
});

test("a guest's answer about a date or a currency serves their request, and is not remembered", async () => {
  const { world, cy, settings } = await startOpenGroup();
  const before = settings();

  await cy.say("/remind 04/05 at 10:00 book the hall");
  await cy.press(/4 May/);
  await cy.say("/spent 12 on chairs");
  await cy.say("CHF", { replyTo: cy.last });

  expect(world.sql("select title from tasks")).toEqual([{ title: "book the hall" }]);
  expect(world.sql("select currency from transactions")).toEqual([{ currency: "CHF" }]);
  expect(settings()).toEqual(before);
});

test.each(["group", "channel"])(
  "someone who posts as a %s is told why the bot cannot know them",
  async (as) => {
    const world = await startWorld();
    const ana = world.chat({ user: ANA, id: -500, type: "supergroup" });

    await ana.say("/note Book the hall", { as });
    await expect.poll(() => ana.last?.text).toContain("I cannot tell who you are");
    expect(world.sql("select id from notes")).toEqual([]);
  },
);

test("in an opened group an anonymous admin is a guest, and is told why", async () => {
  const { world, ana } = await startOpenGroup();

  await ana.say("/note Book the hall", { as: "group" });
  await ana.say("/timezone Tokyo", { as: "group" });

  expect(world.sql("select text from notes")).toEqual([{ text: "Book the hall" }]);
  expect(ana.last.text).toContain("I cannot tell who you are");
});
