import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { runImport } from "../../cli/import.ts";
import { runRestore } from "../../cli/restore.ts";
import { TABLE_NAMES } from "../../src/admin/archive/format.ts";
import { MIGRATIONS } from "../../src/db/migrate.ts";
import { databasePath } from "../../src/db/open.ts";
import { exported, query, scratch, settingsAt, written } from "../support/data.ts";
import { found } from "../support/reading.ts";
import { ANA, startWorld } from "../support/world.ts";

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

// Each dump and its export were taken from one world, at this time.
const NOW = "2027-03-11T10:00";

const sampleOf = (version) => JSON.parse(readFileSync(fixture(`export-${version}.json`), "utf8"));

function dumpAt(path, format, edits = "") {
  new Sqlite(path)
    .exec(readFileSync(fixture(`format-${format}.sql`), "utf8"))
    .exec(edits)
    .close();

  return path;
}

async function stoppedWorld() {
  const world = await startWorld({ now: NOW });
  await world.ana.say("/help");
  await world.stop();
  rmSync(databasePath(world.dataDir));

  return world;
}

async function expectLifeGoesOn(world) {
  expect(await found(world.ana, "gaiwan")).toEqual([expect.stringContaining("Oolong")]);

  await world.ana.say("/tasks");
  expect(world.ana.last.text).toContain("Send the walrus invoice");

  await world.passUntil("2027-03-12T09:00");
  expect(world.ana.texts.join()).toMatch(/⏰.*water the plants/is);
}

describe.each([
  [3, 11],
  [4, 12],
])("export %i and format %i", (version, format) => {
  const SAMPLE = sampleOf(version);

  // No fixture comes with its MP3.
  const WITHOUT_AUDIO = SAMPLE.chats.map((chat) => ({
    ...chat,
    episodes: chat.episodes.map((episode) => ({ ...episode, bytes: null })),
  }));

  test("the export has rows in every list, and imports whole", async () => {
    const dataDir = scratch();
    const lists = TABLE_NAMES.filter((name) => name in SAMPLE.chats[0]);

    await runImport(settingsAt(dataDir), fixture(`export-${version}.json`));

    expect(lists.filter((name) => SAMPLE.chats.every((chat) => chat[name].length === 0))).toEqual([]);
    expect(await exported(dataDir)).toMatchObject({ people: SAMPLE.people, chats: WITHOUT_AUDIO });
  });

  test("a chat from the export goes on", async () => {
    const world = await stoppedWorld();

    await runImport(settingsAt(world.dataDir), fixture(`export-${version}.json`), world.clock);
    await world.start();

    await expectLifeGoesOn(world);
  });

  test("the dump opens whole, and its chat goes on", async () => {
    const world = await stoppedWorld();
    const path = dumpAt(databasePath(world.dataDir), format);
    const keys = query(path, "select * from keys");

    await world.start();

    expect(world.sql("pragma user_version")).toEqual([{ user_version: MIGRATIONS.length }]);
    expect(world.sql("pragma foreign_key_check")).toEqual([]);
    expect(keys).toHaveLength(1);
    expect(world.sql("select * from keys")).toMatchObject(keys);
    expect((await exported(world.dataDir, world.clock)).chats).toMatchObject(WITHOUT_AUDIO);
    await expectLifeGoesOn(world);
  });
});

test.each([
  ["", "sent"],
  ["update captures set silent = 1", "waiting"],
  ["delete from captures", "sent"],
])("a released database's feed post is told from its saved link (%s)", async (edits, story) => {
  const world = await stoppedWorld();
  dumpAt(databasePath(world.dataDir), 11, edits);
  await world.start();

  expect(world.sql("select title, story from notes where url is not null order by id")).toMatchObject([
    { title: "Kingfishers return", story },
    { title: "Oolong", story: null },
  ]);
});

test("a released database's group knows those who have used it", async () => {
  const world = await stoppedWorld();
  const ana = world.chat({ user: ANA, id: -500, type: "group" });
  dumpAt(
    databasePath(world.dataDir),
    11,
    "update workspaces set chat_id = -500, is_group = 1, used_by = '[101]' where id = 1",
  );
  await world.start();

  await ana.say("/remind every Tuesday 7pm bins, Ana and Bo take turns");
  expect(ana.last.text).toContain("Turns: Ana Tue 16 Mar · Bo Tue 23 Mar");
});

test("the newest fixtures hold phrases, an album and an item that is kept in a pause", () => {
  const { changes, notes, tasks } = sampleOf(4).chats.find(({ workspace }) => workspace.chatId === ANA.id);

  expect(changes.map(({ via }) => via)).toContainEqual({ code: "the model" });
  expect(notes.map(({ readError }) => readError?.values?.host)).toContain("gone.test");
  expect(tasks.find(({ title }) => title === "print these").attachment.media.others).toHaveLength(1);
  expect(tasks.filter(({ keptInPause }) => keptInPause)).toHaveLength(1);
});

// Quotation marks would break a column that is read as JSON and was not converted.
const REASON = 'the feed said "later"';
const SCRIPT = "the API key “laptop”";

// Run 18 is this morning's "water the plants", and change 23 saved Ana's last note a moment ago.
const EDITS = `
  update runs set status = 'skipped', reason = '${REASON}' where id = 18;
  update changes set via = '${SCRIPT}' where id = 23`;

const restore = (world, file) => runRestore(settingsAt(world.dataDir), file, world.clock);

test.each([
  ["its database is opened", (world) => dumpAt(databasePath(world.dataDir), 11, EDITS)],
  ["its backup is restored", (world) => restore(world, dumpAt(join(scratch(), "old.db"), 11, EDITS))],
  [
    "its database is replaced by a backup from before a run",
    async (world) => {
      const earlier = `${EDITS}; delete from outbox where run_id = 18; delete from runs where id = 18`;
      dumpAt(databasePath(world.dataDir), 11, EDITS);

      expect(await restore(world, dumpAt(join(scratch(), "old.db"), 11, earlier))).toContain(
        "do not ring again",
      );
    },
  ],
  [
    "its export is imported",
    (world) => {
      const sample = sampleOf(3);
      const { runs, changes } = sample.chats.find(({ workspace }) => workspace.chatId === ANA.id);
      Object.assign(
        runs.find(({ id }) => id === 18),
        { status: "skipped", reason: REASON },
      );
      Object.assign(
        changes.find(({ id }) => id === 23),
        { via: SCRIPT },
      );

      return runImport(settingsAt(world.dataDir), written(sample), world.clock);
    },
  ],
])(
  "the first release's words still show, and its script's change is nobody's to undo, when %s",
  async (_how, bring) => {
    const world = await stoppedWorld();
    const { ana } = world;
    await bring(world);
    await world.start();

    await ana.say("/why plants");
    expect(ana.last.text).toContain(REASON);

    await ana.say("/activity");
    expect(ana.last.text).toContain(SCRIPT);

    await ana.say("/undo");
    expect(world.sql("select id from changes where undone_at is not null")).toEqual([]);
    expect(world.sql("select id, caller from changes where caller != 'chat'")).toEqual([
      { id: 8, caller: "model" },
      { id: 23, caller: "api" },
    ]);
    expect(world.sql("select id from tasks where kind = 'task' order by id")).toEqual([{ id: 5 }, { id: 6 }]);
  },
);

test.each([
  [
    "a task with no policy",
    ({ tasks }) =>
      Object.assign(
        tasks.find(({ kind }) => kind === "task"),
        { policy: null },
      ),
  ],
  ["a reminder with a policy", ({ tasks }) => Object.assign(tasks[0], { policy: { kind: "automatic" } })],
  [
    "a change whose undoing would make a reminder a task",
    ({ changes }) => Object.assign(changes.find(({ kind }) => kind === "task").before, { kind: "task" }),
  ],
])("an export with %s is refused", async (_what, spoil) => {
  const sample = sampleOf(4);
  spoil(sample.chats.find(({ workspace }) => workspace.chatId === ANA.id));

  await expect(runImport(settingsAt(scratch()), written(sample))).rejects.toThrow(
    /mistake in task \d+.*needs a policy/,
  );
});
