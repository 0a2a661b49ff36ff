import { describe, expect, test } from "vitest";
import { says } from "../stand-ins/openai.ts";
import { digestsOf } from "../support/schedules.ts";
import { ANA, BO, startWorld } from "../support/world.ts";

const CY = { id: 103, first_name: "Cy" };

async function startGroup({ type = "supergroup", ...options } = {}) {
  const world = await startWorld(options);
  const member = (user, topicId) => world.chat({ user, id: -500, type, topicId });

  return {
    world,
    member,
    ana: member(ANA),
    bo: member(BO),
    cy: member(CY),
    at: `@${world.telegram.username}`,
  };
}

describe("who is answered", () => {
  test("chatter and other bots' commands are ignored, and cost no model call", async () => {
    const { world, ana, at } = await startGroup({ withModel: true });

    await ana.say("remind me in 20 minutes to stretch");
    await ana.say("/notes@other_bot");
    await ana.say("/roll");
    await ana.say(`ask ${at}_fan about it`);
    await ana.say("Look at this", { forwardedFrom: "Dana" });

    expect(ana.texts).toEqual([]);
    expect(world.model.requests).toEqual([]);
  });

  test("commands, mentions and replies are answered", async () => {
    const { world, ana, at } = await startGroup();

    await ana.say(`/note${at} Book the hall`);
    await ana.say(`${at} remind me in 20 minutes to stretch`);
    await ana.say("remember that the gate code is 4711", { replyTo: ana.messages[0] });

    expect(world.sql("select title from tasks")).toEqual([{ title: "stretch" }]);
    expect(world.sql("select text from notes").map(({ text }) => text)).toEqual([
      "Book the hall",
      "the gate code is 4711",
    ]);
  });

  test("a member who is not invited can neither ask nor press", async () => {
    const { world, ana, cy, at } = await startGroup({ withModel: true });
    await ana.say(`${at} digest every day at 8am`);

    await cy.press("Undo");
    await cy.say(`${at} what is in the notes?`);

    expect(cy.toasts).toEqual(["This bot is private. Ask its owner for an invitation."]);
    expect(world.sql("select deleted_at from schedules")).toEqual([{ deleted_at: null }]);
    expect(world.model.requests).toEqual([]);
  });

  test("only the owner opens a group to all its members, and that opens no private chat", async () => {
    const { world, ana, bo, cy } = await startGroup();
    const cyAlone = world.chat({ user: CY });

    await bo.say("/settings");
    await bo.press("Open to all members");
    expect(bo.toasts).toEqual(["Only the bot's owner can do that."]);

    await ana.press("Open to all members");
    await cy.say("/note Bring chairs");
    await cyAlone.say("/notes");
    expect(cyAlone.last.text).toContain("This bot is private");

    await ana.press("Only invited people");
    await cy.say("/note Bring tables");
    expect(world.sql("select text from notes")).toEqual([{ text: "Bring chairs" }]);
  });

  test("in an open group, a member who is not invited cannot erase its data or invite", async () => {
    const { world, ana, cy } = await startGroup();
    await ana.say("/note Book the hall");
    await ana.say("/settings");
    await ana.press("Open to all members");

    for (const command of ["/forget", "/invite"]) {
      await cy.say(command);
      expect(cy.last.text, command).toMatch(/^⚠️/);
    }
    expect(world.sql("select text from notes")).toEqual([{ text: "Book the hall" }]);
  });

  test("a stranger who adds the bot to a group gets no workspace", async () => {
    const { world, cy } = await startGroup();
    await cy.addBot();
    await cy.say("/start");

    expect(world.sql("select id from workspaces")).toEqual([]);
  });
});

describe("what stays private", () => {
  test("an invitation asked for in a group goes by private message", async () => {
    const { world, ana } = await startGroup();

    await ana.say("/invite");
    expect(ana.last.text).toContain("Open a private chat with me");

    await world.ana.say("/start");
    await ana.say("/invite");
    expect(world.ana.last.text).toContain("?start=");
    expect(ana.texts.join()).not.toContain("?start=");
  });

  test("private notes and memories reach neither the group nor its model prompt", async () => {
    const { world, ana, at } = await startGroup({ withModel: true });
    await world.ana.say("remember that my locker code is 9921");

    world.model.script(says("I don't know."));
    await ana.say("/search locker");
    await ana.say(`${at} what is my locker code?`);

    expect(ana.texts[0]).toContain("Nothing found");
    expect(JSON.stringify(world.model.requests[0].messages)).not.toContain("9921");
  });
});

describe("forms and questions", () => {
  test("a form belongs to the person who began it", async () => {
    const { world, ana, bo } = await startGroup();
    await ana.say("/new");
    await ana.press("Digest");
    const form = ana.last;

    await bo.press("Cancel", form);
    await bo.say("sarcastic", { replyTo: form });
    await bo.say("/cancel");
    expect(bo.toasts).toEqual([expect.stringContaining("someone else")]);

    await ana.say("formal", { replyTo: form });
    for (const label of ["Skip", "Skip", /^Every day/, /^Follow mine/, "Save"]) await ana.press(label);
    expect(world.sql("select config from schedules")).toEqual([{ config: '{"prompt":"formal"}' }]);
  });

  test("two people fill in their forms side by side", async () => {
    const { world, ana, bo } = await startGroup();
    await ana.say("/new");
    const hers = ana.last;
    await bo.say("/new");
    const his = bo.last;

    await ana.press("Digest", hers);
    await bo.press("Resurfaced notes", his);
    for (const label of [/^Skip/, /^Skip/]) {
      await ana.press(label, hers);
      await bo.press(label, his);
    }
    await ana.press("Skip", hers);
    for (const label of [/^Every day/, /^Follow mine/, "Save"]) {
      await ana.press(label, hers);
      await bo.press(label, his);
    }

    expect(world.sql("select job_type from schedules")).toEqual([
      { job_type: "digest" },
      { job_type: "resurface" },
    ]);
  });

  test("a question is answered by the person who was asked", async () => {
    const { world, ana, bo, at } = await startGroup();
    await ana.say(`${at} the hall has a piano`);

    await bo.press("Keep as a note");
    expect(world.sql("select text from notes")).toEqual([]);

    await ana.press("Keep as a note");
    expect(world.sql("select text from notes")).toEqual([{ text: "the hall has a piano" }]);
  });
});

describe("topics", () => {
  test("deliveries return to the topic they were made in", async () => {
    const { world, member, ana: general, at } = await startGroup();
    const [music, work] = [member(ANA, 7), member(ANA, 9)];

    await music.say(`${at} digest every day at 8am`);
    await work.say("/remind tomorrow at 8am to send the invoice");
    await general.say("/remind tomorrow at 8am to water the plants");
    await world.passUntil("2027-03-11T08:00");

    expect(digestsOf(music)).toHaveLength(1);
    expect(work.last.text).toBe("⏰ send the invoice");
    expect(general.last.text).toBe("⏰ water the plants");
  });

  test("the model answers in the topic, and recalls only that topic", async () => {
    const { world, member, at } = await startGroup({ withModel: true });
    const [music, work] = [member(ANA, 7), member(ANA, 9)];

    world.model.script(says("A fine instrument."), says("Hello."));
    await music.say(`${at} what about the banjo?`);
    await work.say(`${at} hello there`);

    expect(music.last.text).toContain("A fine instrument.");
    expect(work.last.text).toContain("Hello.");
    expect(JSON.stringify(world.model.requests[1])).not.toContain("banjo");
  });

  test("a digest whose topic was deleted arrives in General", async () => {
    const { world, member, ana: general, at } = await startGroup();
    const music = member(ANA, 7);
    await music.say(`${at} digest every day at 8am`);

    await music.deleteTopic();
    await world.passUntil("2027-03-11T08:00");

    expect(digestsOf(general)).toHaveLength(1);
  });
});

test("a group that becomes a supergroup keeps its notes and schedules", async () => {
  const { world, ana, at } = await startGroup({ type: "group" });
  await ana.say("/note Book the hall");
  await ana.say(`${at} digest every day at 8am`);

  await ana.migrateTo(-100500);
  await world.passUntil("2027-03-11T08:00");

  expect(ana.last.chatId).toBe(-100500);
  expect(ana.last.text).toContain("Book the hall");
});
