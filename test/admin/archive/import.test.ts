import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { getTableName } from "drizzle-orm";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { CHAT_TABLES, FORMAT_VERSION } from "../../../src/admin/archive/format.ts";
import { databasePath } from "../../../src/db/open.ts";
import { ADDRESS, event, publish } from "../../support/calendars.ts";
import {
  exported,
  exportFile,
  query,
  scratch,
  settingsAt,
  startLivedInWorld,
  written,
} from "../../support/data.ts";
import { addWork } from "../../support/tasks.ts";
import { startWorld } from "../../support/world.ts";

const SAMPLE = readFileSync(new URL("../../db/fixtures/export-1.json", import.meta.url), "utf8");
const NOW = "2027-03-10T12:30";

/** The committed export, cut down to Ana's chat and then changed. */
function anasChat(change = () => {}) {
  const data = JSON.parse(SAMPLE);
  data.people = [];
  data.chats = data.chats.filter(({ workspace }) => workspace.chatId === 101);
  change(data.chats[0], data);

  return written(data);
}

const importInto = (world, file) => runImport(settingsAt(world.dataDir), file, world.clock);

async function expectAnasRings(world) {
  for (const [time, text] of [
    ["2027-03-10T13:20", /stretch/i],
    ["2027-03-11T08:00", /Morning digest/],
    ["2027-03-11T09:00", /water the plants/i],
  ]) {
    await world.passUntil(time);
    expect(world.ana.last).toMatchObject({ text: expect.stringMatching(text), at: world.instant(time) });
  }
}

test.each(["export.zip", "export.json"])(
  "%s restores exactly, and a second import adds nothing",
  async (name) => {
    const world = await startLivedInWorld();
    world.web.feed("https://blog.example/feed", { title: "Blog", items: [] });
    world.web.article("https://blog.example/tea", { title: "Tea", text: "Brew it for three minutes." });
    await world.ana.say("/subscribe blog.example/feed");
    await world.ana.say("https://blog.example/tea");
    await world.ana.pressData("plugin.on|pdf|false");

    await world.bo.say("tell Ana if I haven't done the cat after 30 minutes");
    await world.bo.say("add oats to the shopping list");
    publish(world, [event("Board call", "03-20T15:00", "03-20T16:00")]);
    await world.bo.say(ADDRESS);
    world.web.serve(
      "https://shop.example/lamp",
      "<main><p>The lamp is sold out until the spring.</p></main>",
    );
    await world.bo.say("tell me when https://shop.example/lamp changes");
    world.sql("insert into members (workspace_id, user_id, name) values (1, 103, 'Cy') returning id");
    await addWork(world, "walrus");
    await world.ana.pressData("listen.note|2");

    const original = await exported(world.dataDir, world.clock);
    const file = await exportFile(world.dataDir, world.clock, { name });
    const target = scratch();

    const report = await runImport(settingsAt(target), file);
    expect(report).toContain(
      "Chat 101: imported 3 reminders, 2 tasks, 2 schedules, 2 rules, 3 notes, 1 feed, 4 charges, 1 subscription and 1 episode.\n",
    );
    expect(await runImport(settingsAt(target), file)).toContain("Chat 101: already here");

    // The JSON alone brings no audio.
    if (name === "export.json") original.chats.find(({ episodes }) => episodes[0]).episodes[0].bytes = null;
    // Under another bot, a list's message id would be another message.
    original.chats.find(({ lists }) => lists[0]).lists[0].messageId = null;

    expect(await exported(target, world.clock)).toEqual(original);
    for (const table of ["workspaces", "users", ...Object.values(CHAT_TABLES).map(getTableName)]) {
      const rows = query(databasePath(target), `select * from ${table}`);

      expect(rows.length, table).toBeGreaterThan(0);
      expect(rows, table).toHaveLength(world.sql(`select * from ${table}`).length);
    }

    await world.stop();
    await world.start({ DATA_DIR: target });
    const before = world.ana.messages.length;
    await world.passUntil("2027-03-12T09:30");
    for (const text of [/Morning digest/, /water the plants/i, /walrus invoice/]) {
      expect(world.ana.texts.slice(before)).toContainEqual(expect.stringMatching(text));
    }
    await world.stop();
  },
);

test("beside a running bot whose ids collide, the chat gets new ones and the others are untouched", async () => {
  const world = await startWorld({ now: "2027-03-10T12:28" });
  const { ana, bo } = world;
  for (const minutes of [1, 2, 3, 4])
    await bo.say(`remind me in ${minutes * 30} seconds to do chore ${minutes}`);
  for (const word of ["one", "two", "three"]) await bo.say(`/note Bo's ${word}`);
  await world.passUntil(NOW);
  await ana.say("/start");
  const bosData = await exported(world.dataDir, world.clock, "102");

  expect(await importInto(world, anasChat())).toContain("Its ids were in use here");
  expect(await importInto(world, anasChat())).toContain("already here");

  expect(await exported(world.dataDir, world.clock, "102")).toEqual(bosData);
  await expectAnasRings(world);
  await ana.say("/search plumber");
  expect(ana.last.text).toContain("Zbigniew");
  await ana.say("/why");
  expect(ana.last.text).toMatch(/call Dana/i);
  expect(ana.texts.join()).not.toContain("chore");
});

test("an id whose row is not in the file never comes to name another chat's row", async () => {
  const world = await startWorld({ now: NOW });
  const { ana, bo } = world;
  await ana.say("/start");
  await bo.say("remind me tomorrow at 10:00 to see the secret doctor");

  const pointingAt = (chat, subjectId, id) => {
    chat.runs.push({ ...chat.runs[0], id, subjectId, scheduledAt: id });
    chat.outbox.push({ ...chat.outbox.find(({ kind }) => kind === "ring"), id, runId: id, status: "owed" });
  };
  await importInto(
    world,
    anasChat((chat) => {
      pointingAt(chat, 1, 900);
      pointingAt(chat, 9, 901);
    }),
  );
  for (let day = 12; day < 20; day++) await bo.say(`remind me on March ${day} at 10:00 to keep a secret`);

  expect(
    world.sql(`select runs.id from runs join tasks on subject = 'task' and tasks.id = subject_id
               where tasks.workspace_id != runs.workspace_id`),
  ).toEqual([]);
  expect(ana.texts.join()).not.toContain("secret");
});

test("a message that the export still owed is sent, but an invitation is not", async () => {
  const world = await startWorld({ now: NOW });
  await world.ana.say("/start");
  const before = world.ana.messages.length;

  const file = anasChat(({ outbox }) => {
    Object.assign(outbox[0], { status: "sending" });
    Object.assign(outbox[1], { status: "owed", kind: "invitation" });
  });
  await importInto(world, file);
  await world.settle();

  expect(world.ana.texts.slice(before)).toEqual([expect.stringContaining("Café Müller")]);
  expect(world.sql("select * from invitations")).toEqual([]);
});

test("a chat that holds other data refuses the whole file, until /forget", async () => {
  const world = await startWorld({ now: NOW });
  await world.ana.say("/note Something else");

  await expect(importInto(world, written(SAMPLE))).rejects.toThrow(/Chat 101 already holds.*\/forget/);
  expect(world.sql("select chat_id from workspaces")).toEqual([{ chat_id: 101 }]);

  await world.ana.say("/forget");
  await world.ana.press("Erase everything");
  await importInto(world, written(SAMPLE));
  await expectAnasRings(world);
});

test("a bot in use keeps its owner, and a chat of someone who is not let in stays silent", async () => {
  const world = await startWorld({ now: NOW, env: { ALLOWED_USER_IDS: "500" } });
  const data = JSON.parse(SAMPLE);
  data.people.find(({ id }) => id === 101).admittedBy = "link";

  expect(await importInto(world, written(data))).toContain("silent until user 102 is let in");
  expect(world.sql("select id, role from users order by id")).toEqual([
    { id: 101, role: "member" },
    { id: 500, role: "owner" },
  ]);
  expect(world.sql("select chat_id from workspaces where state = 'closed'")).toEqual([{ chat_id: 102 }]);
});

const HEAD = '{"format":"tickler-export","chats":[';

const zipOf = (text, name = "tickler.json") => Buffer.from(zipSync({ [name]: Buffer.from(text) }));

function declaring(size, zip) {
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);

  return written(zip);
}

function oversized() {
  const path = written("");
  truncateSync(path, 3e8);

  return path;
}

test.each([
  ["a missing file", () => `${scratch()}/absent.zip`, "does not exist"],
  ["an empty file", () => written(""), "is empty"],
  ["other JSON", () => written({ notes: [] }), "not a Tickler export"],
  ["a contact card", () => written("BEGIN:VCARD"), "not a Tickler export"],
  ["a backup", () => written("SQLite format 3\0"), "tickler restore"],
  ["UTF-16", () => written(Buffer.from(`\ufeff${SAMPLE}`, "utf16le")), "save it as UTF-8"],
  ["half of the JSON", () => written(SAMPLE.slice(0, 3000)), "cut short"],
  ["a missing comma", () => written(SAMPLE.replace(/("version": \d),/, "$1")), "not valid JSON (line 4)"],
  ["half of the zip", () => written(zipOf(SAMPLE).subarray(0, 1000)), "cut short"],
  ["another zip", () => written(zipOf("{}", "other.json")), "has no tickler.json"],
  ["a huge file", oversized, "not a Tickler export"],
  ["a zip of endless spaces", () => written(zipOf(HEAD + " ".repeat(9e6))), "larger or deeper"],
  ["an endless string", () => written(`${HEAD}{"tasks":[{"title":"${"a".repeat(9e6)}`), "larger or deeper"],
  ["an endless row", () => written(`${HEAD}{"tasks":[[${"0,".repeat(6e5)}`), "larger or deeper"],
  ["endless brackets", () => written(HEAD + "[".repeat(1000)), "larger or deeper"],
  ["an id twice", () => anasChat(({ notes }) => notes.splice(1, 0, notes[0])), /notes\[1\].*twice/],
  ["a chat twice", () => anasChat((chat, { chats }) => chats.push(chat)), "lists chat 101 twice"],
  [
    "a message of a run that is missing",
    () => anasChat(({ outbox }) => Object.assign(outbox[0], { runId: 999 })),
    "outbox of chat 101 refer",
  ],
  [
    "a newer format with its version last",
    () => written({ chats: [{ tasks: [{ colour: "red" }] }], format: "tickler-export", version: 99 }),
    "newer Tickler",
  ],
  ["a zip that hides its size", () => declaring(100, zipOf(" ".repeat(5e6))), "size that it declares"],
  [
    "a version in quotes",
    () => anasChat((_, data) => Object.assign(data, { version: "1" })),
    "mistake at version",
  ],
  [
    "a time in seconds",
    () => anasChat(({ timers }) => Object.assign(timers[0], { dueAt: 1_804_676_400 })),
    "timers[0].dueAt: This time is in seconds",
  ],
  [
    "a newer format",
    () => anasChat((_, data) => Object.assign(data, { version: FORMAT_VERSION + 1 })),
    "newer Tickler",
  ],
  [
    "a row with a workspace",
    () => anasChat(({ notes }) => Object.assign(notes[0], { workspaceId: 1 })),
    "notes[0]",
  ],
  [
    "an Undo that would move its row to another chat",
    () => anasChat(({ changes }) => Object.assign(changes[0].before, { workspaceId: 1 })),
    "changes[0].before",
  ],
  [
    "a bad cron line",
    () => anasChat(({ schedules }) => Object.assign(schedules[0].timing, { cron: "daily" })),
    "chats[0].schedules[0].timing: A cron line has five fields",
  ],
  [
    "an unknown zone",
    () => anasChat(({ workspace }) => Object.assign(workspace, { timezone: "Mars" })),
    "timezone",
  ],
])("%s is refused by its cause, before the data folder is touched", async (_name, make, cause) => {
  const target = scratch();

  await expect(runImport(settingsAt(target), make())).rejects.toThrow(cause);
  expect(readdirSync(target)).toEqual([]);
});

const backwards = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

test.each([
  [
    "with its keys in another order, and tabs",
    () => written(JSON.stringify(JSON.parse(SAMPLE), backwards, "\t")),
  ],
  ["with a byte order mark and CRLF", () => written(`\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`)],
  ["packed again inside a folder", () => written(zipOf(SAMPLE, "tickler-2027/tickler.json"))],
  ["unpacked into a folder", () => dirname(written(SAMPLE, "tickler.json"))],
])("an export of the first format reads the same %s", async (_name, make) => {
  const target = scratch();
  await runImport(settingsAt(target), make());

  expect((await exported(target)).chats).toMatchObject(JSON.parse(SAMPLE).chats);
});
