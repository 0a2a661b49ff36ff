import { readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { runImport } from "../../cli/import.ts";
import { TABLE_NAMES } from "../../src/admin/archive/format.ts";
import { MIGRATIONS } from "../../src/db/migrate.ts";
import { databasePath } from "../../src/db/open.ts";
import { exported, query, scratch, settingsAt } from "../support/data.ts";
import { found } from "../support/reading.ts";
import { startWorld } from "../support/world.ts";

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

// Both fixtures were taken from one world, at this time.
const NOW = "2027-03-11T10:00";
const SAMPLE = JSON.parse(readFileSync(fixture("export-3.json"), "utf8"));

// Neither fixture comes with its MP3.
const WITHOUT_AUDIO = SAMPLE.chats.map((chat) => ({
  ...chat,
  episodes: chat.episodes.map((episode) => ({ ...episode, bytes: null })),
}));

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

test("the export of version 3 has rows in every list, and imports whole", async () => {
  const dataDir = scratch();
  const lists = TABLE_NAMES.filter((name) => name in SAMPLE.chats[0]);

  await runImport(settingsAt(dataDir), fixture("export-3.json"));

  expect(lists.filter((name) => SAMPLE.chats.every((chat) => chat[name].length === 0))).toEqual([]);
  expect(await exported(dataDir)).toMatchObject({ people: SAMPLE.people, chats: WITHOUT_AUDIO });
});

test("a chat from the export of version 3 goes on", async () => {
  const world = await stoppedWorld();

  await runImport(settingsAt(world.dataDir), fixture("export-3.json"), world.clock);
  await world.start();

  await expectLifeGoesOn(world);
});

test("the dump of format 11 opens whole, and its chat goes on", async () => {
  const world = await stoppedWorld();
  const path = databasePath(world.dataDir);
  new Sqlite(path).exec(readFileSync(fixture("format-11.sql"), "utf8")).close();
  const keys = query(path, "select * from keys");

  await world.start();

  expect(world.sql("pragma user_version")).toEqual([{ user_version: MIGRATIONS.length }]);
  expect(world.sql("pragma foreign_key_check")).toEqual([]);
  expect(keys).toHaveLength(1);
  expect(world.sql("select * from keys")).toMatchObject(keys);
  expect((await exported(world.dataDir, world.clock)).chats).toMatchObject(WITHOUT_AUDIO);
  await expectLifeGoesOn(world);
});
