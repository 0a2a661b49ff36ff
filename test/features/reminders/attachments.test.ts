import { expect, test } from "vitest";
import { ringsOf, ringTexts } from "../../support/rings.ts";
import { startWorld } from "../../support/world.ts";

const FRIDAY = "2027-03-12T09:00";

test("“remind me about this on Friday”, in reply to a saved link, carries the link", async () => {
  const world = await startWorld();
  const link = await world.ana.say("https://example.com/long-read?page=2");

  await world.ana.say("Remind me about this on Friday", { replyTo: link });
  await world.passUntil(FRIDAY);

  expect(ringsOf(world)).toEqual([{ at: "03-12 09:00", text: "⏰ https://example.com/long-read?page=2" }]);
  expect(world.ana.last.replyTo).toBe(link.message_id);
});

test("a long link comes back whole, and no cut copy of it is shown", async () => {
  const world = await startWorld();
  const url = `https://example.com/${"chapter-".repeat(20)}end`;

  await world.ana.say("remind me Friday", { replyTo: await world.ana.say(url) });
  await world.passUntil(FRIDAY);

  expect(new Set(world.ana.last.text.match(/https:\S+/g))).toEqual(new Set([url]));
});

test("a reply to a saved note's card brings back the whole note", async () => {
  const world = await startWorld();
  const note = `Packing list: ${"socks, ".repeat(150)}passport`;

  await world.ana.say(`/note ${note}`);
  await world.ana.say("remind me Friday", { replyTo: world.ana.last });
  await world.passUntil(FRIDAY);

  expect(ringTexts(world)).toEqual([expect.stringContaining(note)]);
});

test.each(["photo", "document", "video"])("a %s comes back, even once it is deleted", async (type) => {
  const world = await startWorld();
  const { ana } = world;
  const sent = await ana.sendMedia(type);

  await ana.say("/remind Friday", { replyTo: sent });
  await ana.deleteMessage(sent);
  await world.passUntil(FRIDAY);

  expect(ringsOf(world)).toHaveLength(1);
  expect(ana.last.media).toMatchObject({ type, fileId: [sent[type]].flat().at(-1).file_id });
});

test("a caption that asks for a reminder brings its photo back", async () => {
  const world = await startWorld();

  await world.ana.sendMedia("photo", { caption: "remind me Friday to pay this bill" });
  await world.passUntil(FRIDAY);

  expect(ringTexts(world)).toEqual(["⏰ pay this bill"]);
  expect(world.ana.last.media.type).toBe("photo");
});

test("the message that was replied to survives a question about the time", async () => {
  const world = await startWorld();
  const { ana } = world;
  const entities = [{ type: "text_link", offset: 9, length: 4, url: "https://example.com/form" }];
  const forwarded = await ana.say("Register here <today>", { forwardedFrom: "Dana", entities });

  await ana.say("remind me Friday at 7 to sign up", { replyTo: forwarded });
  await ana.press(/19:00|7 ?pm/);
  await world.pass({ days: 3 });

  expect(ringTexts(world)).toEqual(["⏰ sign up\nRegister here <today>\nhttps://example.com/form"]);
});

test("a forwarded “remind me” sets no reminder", async () => {
  const world = await startWorld();

  await world.ana.say("remind me at 3pm to pay you back", { forwardedFrom: "Dana" });

  expect(world.sql("select id from tasks")).toEqual([]);
});

test("“remind me Friday”, in reply to a ring that is done, has the reminder's own title", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me in 1 hour to call Dana");
  await world.pass({ hours: 1 });
  await ana.press("✓ Done");
  await ana.say("remind me Friday", { replyTo: ana.last });
  await world.passUntil(FRIDAY);

  expect(ringsOf(world).at(-1)).toEqual({ at: "03-12 09:00", text: "⏰ call Dana" });
});
