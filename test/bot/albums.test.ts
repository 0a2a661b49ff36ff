import { describe, expect, test } from "vitest";
import { ANA, BO, startWorld } from "../support/world.ts";

const REQUEST = "remind me in 20 minutes to print these";
const filesIn = (person) => person.messages.flatMap(({ media }) => media?.bytes.toString() ?? []);
const itemsOf = (world) => [
  ...world.sql("select title from tasks").map(({ title }) => `reminder ${title}`),
  ...world.sql("select text from notes where deleted_at is null").map(({ text }) => `note ${text}`),
];

/** Three photos, of which that one has the caption. */
const photos = (caption, at = 0) =>
  ["a", "b", "c"].map((bytes, index) => ({ bytes, caption: index === at ? caption : undefined }));

describe("an album is one item", () => {
  test.each([0, 2])("a reminder with every photo, when part %i has the caption", async (at) => {
    const world = await startWorld();
    await world.ana.sendAlbum(photos(REQUEST, at));

    expect(itemsOf(world)).toEqual(["reminder print these"]);
    expect(world.ana.texts).toHaveLength(1);

    await world.pass({ minutes: 20 });
    expect(filesIn(world.ana)).toEqual(["a", "b", "c"]);
  });

  test("a note with every caption, or with none, and a forward is not obeyed", async () => {
    const world = await startWorld();
    const { ana } = world;

    ana.raw.sendAlbum([{ caption: "Front" }, { caption: "Back", type: "video" }]);
    ana.raw.sendAlbum(photos(REQUEST, 1), { forwardedFrom: "Dana" });
    await ana.sendAlbum(photos());
    expect(itemsOf(world)).toEqual(["note Front\nBack", `note ${REQUEST}`, "note Photos"]);

    await ana.say("/notes");
    await ana.press("1");
    await ana.press("Show file");
    expect(filesIn(ana)).toEqual(["a", "b", "c"]);
  });

  test("a task that can show its photos, or a note that names its files", async () => {
    const world = await startWorld();
    const { ana } = world;

    ana.raw.sendAlbum(["lease.pdf", "keys.pdf"].map((name) => ({ type: "document", name })));
    await ana.sendAlbum(photos("/task Fix the leak"));
    await ana.press("Show file");

    expect(itemsOf(world)).toEqual(["reminder Fix the leak", "note lease.pdf\nkeys.pdf"]);
    expect(filesIn(ana)).toEqual(["a", "b", "c"]);
  });

  test.each([
    ["before", 0],
    ["after", 1],
  ])("also when the caption comes %s a restart that splits it", async (_when, at) => {
    const world = await startWorld();
    const [first, ...rest] = photos(REQUEST, at);

    await world.ana.sendMedia("photo", { ...first, albumId: "split" });
    await world.stop();
    for (const part of rest) world.ana.raw.sendMedia("photo", { ...part, albumId: "split" });
    await world.start();

    expect(itemsOf(world)).toEqual(["reminder print these"]);
    await world.pass({ minutes: 20 });
    expect(filesIn(world.ana)).toEqual(["a", "b", "c"]);
  });

  test("while it waits for the zone and then for a time, and a part comes late", async () => {
    const world = await startWorld({ env: { DEFAULT_TIMEZONE: undefined } });
    const { ana } = world;

    const [{ media_group_id: albumId }] = await ana.sendAlbum(photos("remind me about these", 1));
    await ana.say("Berlin");
    await ana.sendMedia("photo", { bytes: "d", albumId });
    await ana.press("In 1 hour");
    await world.pass({ hours: 1 });

    expect(itemsOf(world)).toEqual(["reminder These photos"]);
    expect(filesIn(ana)).toEqual(["a", "b", "c", "d"]);
  });

  test("in a group, for a reply to one of its photos, and after its caption is edited", async () => {
    const world = await startWorld();
    const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, id: -500, type: "supergroup" }));

    const [, captioned] = await ana.sendAlbum(photos(`@${world.telegram.username} ${REQUEST}`, 1));
    await ana.edit(captioned, `@${world.telegram.username} remind me in 10 minutes to frame these`);
    const [, second] = await bo.sendAlbum([{ bytes: "x" }, { bytes: "y" }]);
    await ana.say("/remind in 30 minutes", { replyTo: second });
    await world.pass({ minutes: 30 });

    expect(itemsOf(world)).toEqual(["reminder frame these", "reminder These photos"]);
    expect(filesIn(ana)).toEqual(["a", "b", "c", "x", "y"]);
  });
});

test("files that are sent together are each imported, unless the caption asks for something else", async () => {
  const world = await startWorld();
  const files = (caption) => [
    { type: "document", name: "soup.md", bytes: "Leek soup" },
    { type: "document", name: "bread.md", bytes: "Rye bread", caption },
  ];

  await world.ana.sendAlbum(files(REQUEST));
  expect(itemsOf(world)).toEqual(["reminder print these"]);

  await world.ana.sendAlbum(files("my recipes"));
  expect(itemsOf(world).slice(1)).toEqual([expect.stringContaining("Leek"), expect.stringContaining("Rye")]);
});

test("a caption that is refused does not hold up the chat", async () => {
  const world = await startWorld();

  await world.ana.sendAlbum(photos(`remind me tomorrow at 9am:${"\nmilk".repeat(100)}`));
  await world.ana.say("/note Leeks");

  expect(world.ana.texts[0]).toMatch(/^⚠️/);
  expect(itemsOf(world)).toEqual(["note Leeks"]);
});

test("no trace of an album's files stays for a stranger, or after /forget", async () => {
  const world = await startWorld();
  const stranger = world.chat({ user: { id: 103, first_name: "Cy" } });

  stranger.raw.sendAlbum(photos());
  const [request] = await world.ana.sendAlbum(photos(REQUEST));
  await world.ana.say("/forget");
  await world.ana.press("Erase everything");
  await world.ana.react(request);

  expect(world.sql("select id from updates where file is not null")).toEqual([]);
  expect(itemsOf(world)).toEqual([]);
});
