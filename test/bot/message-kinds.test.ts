import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { DEFAULT_API_ROOT } from "../../bot/api.ts";
import { download } from "../../bot/download.ts";
import { ANA, startWorld } from "../support/world.ts";

const titlesOf = (world) => world.sql("select title from tasks").map(({ title }) => title);
const notesOf = (world) => world.sql("select text from notes").map(({ text }) => text);
const paragraph = (...text) => ({ type: "paragraph", text });
const rich = (...blocks) => ({ rich_message: { blocks } });

describe("an edit that changed no word", () => {
  test.each([0, 40])("leaves a corrected note alone, %i days later and after a restart", async (days) => {
    const world = await startWorld();
    const { ana } = world;
    const sent = await ana.say("/note The gate code is 4711");
    await ana.press("Edit");
    await ana.say("The gate code is 9000");

    await world.restart(world.clock.now() + days * 24 * 3600_000);
    await ana.say("/notes");
    const before = ana.texts;
    await ana.react(sent);

    expect(notesOf(world)).toEqual(["The gate code is 9000"]);
    expect(ana.texts).toEqual(before);
  });

  test("does not ask again, make again what was undone, or take a later edit back", async () => {
    const world = await startWorld();
    const { ana } = world;
    const asked = await ana.say("remind me to water the plants");
    const task = await ana.say("/task Export the reel");
    await ana.press("Undo");
    const note = await ana.say("/note one");
    await ana.edit(note, "/note two");
    await ana.edit(note, "/note one");

    const before = ana.texts;
    for (const sent of [asked, task, note]) await ana.react(sent);
    expect(ana.texts).toEqual(before);
    expect(notesOf(world)).toEqual(["one"]);

    await ana.press("In 1 hour");
    expect(titlesOf(world)).toContain("water the plants");
  });

  test("or any edit of a forward, is no request", async () => {
    const world = await startWorld();
    const forward = await world.ana.say("remind me at 5pm to wire the money", { forwardedFrom: "Dana" });

    await world.ana.react(forward);
    await world.ana.edit(forward, "remind me at 6pm to wire the money");

    expect(titlesOf(world)).toEqual([]);
    expect(world.ana.texts).toHaveLength(1);
  });
});

describe("formatted text", () => {
  test("is a request like any other", async () => {
    const world = await startWorld();
    const items = ["milk", "eggs"].map((text) => ({ label: "•", blocks: [paragraph(text)] }));
    const tasks = ["tent", "stove"].map((text, id) => ({ id, text }));

    await world.ana.send(rich(paragraph("remind me at 5pm to ", { type: "bold", text: ["call ", "Dana"] })));
    await world.ana.send(rich(paragraph("remind me tomorrow at 9am:"), { type: "list", items }));
    await world.ana.send({ checklist: { title: "remind me on Friday at 6pm:", tasks } });

    expect(titlesOf(world)).toEqual(["call Dana", "milk", "eggs", "tent", "stove"]);
  });

  test("keeps its tables, quotes, links and photos when forwarded or replied to", async () => {
    const world = await startWorld();
    const { photo } = await world.bo.sendMedia("photo");
    const post = rich(
      { type: "heading", size: 1, text: "Trip" },
      { type: "table", cells: [[{ text: "Train" }, { text: "09:12" }]] },
      { type: "divider" },
      {
        type: "blockquote",
        blocks: [paragraph({ type: "url", text: "Tickets", url: "https://example.com/t" })],
      },
      { type: "photo", photo, caption: { text: "The map" } },
    );
    const text = "Trip\nTrain | 09:12\nTickets\nThe map\nhttps://example.com/t";

    const sent = await world.ana.send(post, { forwardedFrom: "Dana" });
    await world.ana.say("remind me in 5 minutes", { replyTo: sent });

    expect(notesOf(world)).toContain(text);
    expect(JSON.parse(world.sql("select attachment from tasks")[0].attachment)).toMatchObject({
      text,
      media: { fileId: photo[0].file_id },
    });
  });
});

test("every message from a person is answered, and no notice from Telegram is", async () => {
  const world = await startWorld();
  const { ana } = world;
  const kinds = [
    { story: { chat: { id: 1, type: "private" }, id: 1 } },
    { game: { title: "Chess" } },
    { paid_media: { star_count: 1, paid_media: [] } },
    { kind_of_the_future: {} },
    { text: "/today@another_bot" },
    rich({ type: "divider" }),
  ];

  for (const content of kinds) await ana.send(content);
  expect(ana.texts).toHaveLength(kinds.length);

  for (const notice of ["pinned_message", "checklist_tasks_done", "message_auto_delete_timer_changed"])
    await ana.send({ [notice]: {} });
  expect(ana.texts).toHaveLength(kinds.length);
});

describe("a reply carries what it points at", () => {
  test("from another chat, with its photo and its author", async () => {
    const world = await startWorld();
    const { ana } = world;
    const { photo } = await world.bo.sendMedia("photo", { bytes: "flyer" });

    await ana.say("remind me about this in 5 minutes", {
      replyAcross: { from: "Dana", text: "Rent is due", photo },
    });
    await ana.say("/note", { replyAcross: { from: "Dana", text: "The gate code is 4711" } });
    await world.pass({ minutes: 5 });

    expect(titlesOf(world)).toEqual(["Rent is due"]);
    expect(ana.last.media.bytes.toString()).toBe("flyer");
    expect(world.sql("select origin from notes where text like '%4711'")).toEqual([{ origin: "Dana" }]);
  });

  test("also when the bot has to ask what to do with it", async () => {
    const world = await startWorld();
    const replyAcross = { from: "Dana", text: "Rent is due" };

    await world.ana.say("for the flat", { replyAcross });
    await world.ana.press("Keep as a note");
    await world.ana.say("for the landlord", { replyAcross });
    await world.ana.press("Add a task");

    expect(notesOf(world)).toEqual(["Rent is due\nfor the flat"]);
    expect(world.sql("select details from tasks")).toEqual([{ details: "Rent is due" }]);
  });

  test("or only the words that were picked", async () => {
    const world = await startWorld();
    const sent = await world.ana.say("Hello. Bring the tent. See you.", { forwardedFrom: "Dana" });

    await world.ana.say("remind me Friday at 6pm", { replyTo: sent, quote: "Bring the tent" });
    expect(titlesOf(world)).toEqual(["Bring the tent"]);
  });
});

test("help in a group offers only the ways that Telegram delivers", async () => {
  const world = await startWorld();
  const ana = world.chat({ user: ANA, id: -500, type: "supergroup" });
  await ana.say("/help");
  expect(ana.last.text).toContain("mention me");

  world.telegram.setPrivacy(true);
  await world.restart();
  await ana.say("/help");
  expect(ana.last.text).not.toContain("mention me");

  await ana.say(/“(\/remind@.*)”/.exec(ana.last.text)[1]);
  await ana.say(`@${world.telegram.username} remind me at 5pm to stretch`);
  expect(titlesOf(world)).toEqual(["call Dana"]);
});

describe("a Bot API server that runs with --local", () => {
  const FILE = { name: "soup.md", bytes: "Leek soup" };

  test("hands files over on its disk, and a folder that is not shared is named as the cause", async () => {
    const world = await startWorld();
    const folder = join(world.dataDir, "bot-api");
    world.telegram.runLocal(folder);

    await world.ana.sendMedia("document", FILE);
    expect(notesOf(world)).toEqual([expect.stringContaining("Leek soup")]);

    world.telegram.onAnswer(({ method }) => method === "getFile" && rmSync(folder, { recursive: true }));
    await world.ana.sendMedia("document", FILE);
    expect(world.ana.last.text).toContain("Bot API server's disk");
  });

  test("is the only kind that may name a path on the disk", async () => {
    const fetched = vi.spyOn(globalThis, "fetch").mockResolvedValue(new Response("from Telegram"));
    const ctx = { getFile: async () => ({ file_path: import.meta.filename }) };

    const bytes = await download(ctx, { apiRoot: DEFAULT_API_ROOT, token: "1:x" }, "file");
    fetched.mockRestore();

    expect(Buffer.from(bytes).toString()).toBe("from Telegram");
  });
});
