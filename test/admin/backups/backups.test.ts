import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runBackup } from "../../../cli/backup.ts";
import { runExport } from "../../../cli/export.ts";
import { takeSnapshot } from "../../../src/admin/backups/snapshot.ts";
import { DAY, HOUR, MINUTE } from "../../../src/time/units.ts";
import { backupsIn, query, scratch, settingsAt, written } from "../../support/data.ts";
import { startWorld } from "../../support/world.ts";

async function look(world, ms = MINUTE) {
  world.clock.skip(ms);
  await world.settle();
}

test("a backup beside the running bot is whole, private and a single file", async () => {
  const world = await startWorld();
  await world.ana.say("/note Buy compost");
  const folder = scratch();
  const path = join(folder, "copy.db");

  expect(await runBackup(settingsAt(world.dataDir), path)).toBe(`Backed up to ${path}`);

  expect(query(path, "select text from notes")).toEqual([{ text: "Buy compost" }]);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder)).toEqual(["copy.db"]);
});

test("a backup with no name goes to the backups folder, and says that it will expire", async () => {
  const { dataDir, clock } = await startWorld();

  expect(await runBackup(settingsAt(dataDir), undefined, clock)).toContain("deleted after 14 days");
  await runBackup(settingsAt(dataDir), undefined, clock);

  expect(backupsIn(dataDir)).toEqual(["manual-2027-03-10T110000Z-2.db", "manual-2027-03-10T110000Z.db"]);
});

test("a backup overwrites nothing, and makes no database where there is none", async () => {
  const { dataDir } = await startWorld();
  const empty = scratch();

  await expect(runBackup(settingsAt(dataDir), join(dataDir, "tickler.db"))).rejects.toThrow("already exists");
  await expect(runBackup(settingsAt(empty), undefined)).rejects.toThrow("There is no database");
  expect(readdirSync(empty)).toEqual([]);
});

test("a backup or an export makes no folder, and an export's name gets its extension", async () => {
  const settings = settingsAt((await startWorld()).dataDir);
  const folder = scratch();

  for (const path of [join(folder, "nodir", "x", "y.db"), join(folder, "other-disk/")]) {
    await expect(runBackup(settings, path)).rejects.toThrow("There is no folder");
    await expect(runExport(settings, { path })).rejects.toThrow("There is no folder");
  }

  await runExport(settings, { path: join(folder, "out2") });
  await expect(runExport(settings, { path: join(folder, "out2") })).rejects.toThrow(
    "out2.zip already exists",
  );
  expect(readdirSync(folder)).toEqual(["out2.zip"]);
});

test("a copy that fails leaves no file behind", async () => {
  const folder = scratch();

  await expect(takeSnapshot(written("rubbish ".repeat(999)), join(folder, "copy.db"))).rejects.toThrow(
    "not a database",
  );
  expect(readdirSync(folder)).toEqual([]);
});

test("there is one backup a day, whatever the restarts", async () => {
  const world = await startWorld();

  await look(world);
  await world.restart("2027-03-11T11:00");
  await look(world);
  expect(backupsIn(world.dataDir)).toEqual(["daily-2027-03-10T110000Z.db"]);

  await world.restart("2027-03-14T12:00");
  await look(world);
  await look(world);
  expect(backupsIn(world.dataDir)).toEqual(["daily-2027-03-10T110000Z.db", "daily-2027-03-14T110000Z.db"]);
});

test("a clock that steps back a little adds no backup, and one that was far ahead blocks none", async () => {
  const world = await startWorld();
  await look(world);

  await world.jumpTo("2027-03-10T10:00");
  await look(world);
  expect(backupsIn(world.dataDir)).toHaveLength(1);

  await world.jumpTo("2026-03-10T12:00");
  await look(world);
  await look(world);
  expect(backupsIn(world.dataDir)).toEqual(["daily-2026-03-10T110000Z.db", "daily-2027-03-10T110000Z.db"]);
});

test("backups of every kind expire after 14 days with a log line, and files of other names stay", async () => {
  // A year that is over, so that the files do not count as just brought in.
  const world = await startWorld({ now: "2021-03-10T12:00" });
  const folder = join(world.dataDir, "backups");
  const expired = [
    "upgrade-2021-02-24T110000Z.db",
    "replaced-2021-02-01T110000Z.db-wal",
    "daily-2021-03-10T090000Z.db.partial",
  ];
  const kept = [
    "README.txt",
    "manual-2021-02-24T110001Z.db",
    "mine.db",
    "mine.db.partial",
    "mine-2021-01-01T110000Z.db",
    "daily-2021-01-01T110000Z.db.keep.db",
  ];

  mkdirSync(folder);
  for (const name of [...expired, ...kept]) {
    const old = new Date(world.clock.now() - 15 * DAY);
    writeFileSync(join(folder, name), "x");
    utimesSync(join(folder, name), old, old);
  }
  await look(world);

  expect(backupsIn(world.dataDir)).toEqual([...kept, "daily-2021-03-10T110000Z.db"].sort());

  const deletions = world.logs.filter((line) => line.includes("Deleted an expired backup"));
  expect(deletions.map((line) => JSON.parse(line).path).sort()).toEqual(
    expired.map((name) => join(folder, name)).sort(),
  );
});

test("an old backup that was just copied in is spared for a day", async () => {
  const world = await startWorld({ now: new Date().toISOString() });
  const name = "daily-2021-01-01T110000Z.db";
  const path = join(world.dataDir, "backups", name);
  mkdirSync(join(world.dataDir, "backups"));
  writeFileSync(path, "x");
  utimesSync(path, 0, 0);

  await world.restart(Date.now() + 23 * HOUR);
  await look(world);
  expect(backupsIn(world.dataDir)).toContain(name);

  await world.restart(Date.now() + 25 * HOUR);
  await look(world);
  expect(backupsIn(world.dataDir)).not.toContain(name);
});

test("a backup that cannot be written is logged, stops no reminder, and is tried again in an hour", async () => {
  const world = await startWorld();
  const failures = () => world.logs.filter((line) => line.includes("daily backup failed"));
  writeFileSync(join(world.dataDir, "backups"), "a file where the folder belongs");

  await world.ana.say("remind me in 10 minutes to stretch");
  await look(world);
  await look(world);
  await world.pass({ minutes: 10 });
  expect(failures()).toHaveLength(1);
  expect(world.ana.last.text).toMatch(/⏰.*stretch/i);

  rmSync(join(world.dataDir, "backups"));
  await look(world, HOUR);
  expect(backupsIn(world.dataDir)).toHaveLength(1);
});

test("stopping waits for a backup that is under way", async () => {
  const world = await startWorld();

  world.clock.skip(MINUTE);
  await new Promise((resolve) => world.clock.after(0, resolve));
  await world.stop();

  expect(backupsIn(world.dataDir)).toEqual(["daily-2027-03-10T110000Z.db"]);
});
