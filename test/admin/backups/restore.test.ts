import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { runBackup } from "../../../cli/backup.ts";
import { runRestore } from "../../../cli/restore.ts";
import { databasePath } from "../../../src/db/open.ts";
import { saveTask } from "../../../src/features/tasks/operations.ts";
import { backupsIn, query, scratch, settingsAt, written } from "../../support/data.ts";
import { perform } from "../../support/tasks.ts";
import { startWorld } from "../../support/world.ts";
import { backUp, restore, restoreOverLoss } from "./restoring.ts";

const WHO_IS_IN = expect.stringContaining("these people are in");

function edited(bytes, sql) {
  const path = written(bytes, "edited.db");
  new Sqlite(path).exec(sql).close();

  return path;
}

test("a restore brings back the backup, keeps what it replaces, and rings once what fell due since", async () => {
  const world = await startWorld();
  const { ana } = world;
  await ana.say("remind me every day at 13:00 to stretch");
  const backup = await backUp(world);
  const bytes = readFileSync(backup);

  await ana.say("/note Written after the backup");
  await expect(restore(world, backup)).rejects.toThrow("already running");

  await world.stop();
  await world.jumpTo("2027-03-13T15:00");
  await restore(world, backup);

  const before = ana.messages.length;
  await world.start();

  expect(ana.texts.slice(before)).toEqual([expect.stringMatching(/stretch/i)]);
  expect(world.sql("select * from notes")).toEqual([]);
  expect(
    query(join(world.dataDir, "backups", "replaced-2027-03-13T140000Z.db"), "select text from notes"),
  ).toEqual([{ text: "Written after the backup" }]);
  expect(statSync(databasePath(world.dataDir)).mode & 0o777).toBe(0o600);
  expect(readFileSync(backup).equals(bytes)).toBe(true);
});

test("what the backup caught under way is not done again, and /why says so", async () => {
  const world = await startWorld({ withModel: true });
  const { ana, telegram } = world;
  await ana.say("remind me in 10 minutes to stretch");

  telegram.fail(500, { times: 1000 });
  await world.pass({ minutes: 10 });
  const update = { update_id: 1, message: { ...ana.raw.say("/help"), text: "/note Replayed" } };
  const backup = edited(
    readFileSync(await backUp(world)),
    `insert into updates (key, chat_id, payload, status, said_at) values ('k', 101, '${JSON.stringify(update)}', 'waiting', 0);
     insert into turns (workspace_id, text, said_at, status) values (1, 'Asked before', 0, 'waiting');
     insert into runs (workspace_id, subject, subject_id, cause, scheduled_at, created_at, status)
       values (1, 'task', 1, 'nag', 0, 0, 'queued')`,
  );
  telegram.heal();
  await world.settle();

  await world.stop();
  const before = ana.messages.length;
  expect(await restoreOverLoss(world, backup)).toMatch(/messages? waiting in the backup will not be sent/);
  await world.start();

  expect(ana.texts.slice(before)).toEqual([expect.stringContaining("had 1 reminder waiting"), WHO_IS_IN]);
  expect(world.model.requests).toEqual([]);

  await ana.say("/why");
  expect(ana.last.text).toMatch(/not sent( again)?: the bot was restored from a backup/);
});

test("a task's notice that the backup still owed is dropped, and the chat is told", async () => {
  const world = await startWorld();
  const { ana, telegram } = world;
  await ana.say("/help");
  await perform(world, saveTask, {
    title: "Invoice",
    timing: { kind: "once", at: world.instant("2027-03-10T13:00") },
  });

  telegram.fail(500, { times: 1000 });
  await world.passUntil("2027-03-10T13:00");
  const backup = await backUp(world);
  await world.stop();
  telegram.heal();

  const before = ana.messages.length;
  await restoreOverLoss(world, backup);
  await world.start();
  expect(ana.texts.slice(before)).toEqual([expect.stringContaining("had 1 notice waiting"), WHO_IS_IN]);

  await ana.say("/why");
  expect(ana.last.text).toContain("restored from a backup");
  await ana.say("/today");
  expect(ana.last.text).toContain("Invoice");
});

test("only a chat whose rings were dropped is told, once, and /today shows them", async () => {
  const world = await startWorld();
  const { ana, bo, telegram } = world;
  await ana.say("remind me in 10 minutes to stretch");
  await ana.say("remind me in 10 minutes to call Dana");
  await bo.say("remind me tomorrow at 10:00 to feed the cat");

  telegram.fail(500, { times: 1000 });
  await world.pass({ minutes: 10 });
  const backup = await backUp(world);
  await world.stop();
  telegram.heal();

  const before = [ana.messages.length, bo.messages.length];
  await restoreOverLoss(world, backup);
  await world.start();
  await world.restart();

  expect(ana.texts.slice(before[0])).toEqual([
    "⚠️ I was restored from a backup that had 2 reminders waiting to be sent. I did not send them again; /today and /why show them.",
    WHO_IS_IN,
  ]);
  expect(bo.messages).toHaveLength(before[1]);

  await ana.say("/today");
  expect(ana.last.text).toMatch(/stretch/i);
  expect(ana.last.text).toMatch(/call Dana/i);
});

test.each([
  ["emptied", (path) => writeFileSync(path, "")],
  ["deleted", (path) => rmSync(path)],
])("a database that was %s stops the start, until the backups are moved away", async (_how, lose) => {
  const world = await startWorld();
  const folder = join(world.dataDir, "backups");
  await runBackup(settingsAt(world.dataDir), undefined, world.clock);
  await world.stop();
  lose(databasePath(world.dataDir));

  await expect(world.start()).rejects.toThrow(
    `Run "tickler restore ${join(folder, "manual-2027-03-10T110000Z.db")}" to go back to the newest sound backup. To start afresh on purpose, move ${folder} elsewhere.`,
  );
  await expect(backUp(world)).rejects.toThrow("is missing or empty");

  rmSync(folder, { recursive: true });
  await world.start();
  expect(world.sql("select * from notes")).toEqual([]);
});

test("the advice for a damaged database passes over damaged backups, and says when none is left", async () => {
  const world = await startWorld();
  const inBackups = (name) => join(world.dataDir, "backups", name);
  const sound = inBackups("manual-2027-03-10T110000Z.db");
  await runBackup(settingsAt(world.dataDir), undefined, world.clock);
  await world.stop();

  const broken = readFileSync(sound).fill(7, 4096);
  writeFileSync(databasePath(world.dataDir), broken);
  writeFileSync(inBackups("daily-2027-03-11T110000Z.db"), broken);
  writeFileSync(inBackups("replaced-2027-03-12T110000Z.db"), broken);
  await expect(world.start()).rejects.toThrow(`"tickler restore ${sound}"`);

  rmSync(sound);
  await expect(world.start()).rejects.toThrow(/is damaged.*There is no sound backup/);
});

test("a one-off reminder that a pause still holds rings when the pause ends", async () => {
  const world = await startWorld();
  await world.ana.say("remind me in 10 minutes to stretch");
  await world.ana.say("/pause until tomorrow 10:00");
  await world.pass({ hours: 1 });
  const backup = await backUp(world);

  await world.stop();
  await restore(world, backup);
  await world.start();
  await world.passUntil("2027-03-11T10:00");

  expect(world.ana.last).toMatchObject({ text: expect.stringMatching(/stretch/i), at: world.clock.now() });
});

test("a button sent after the backup cannot reach a row made after the restore", async () => {
  const world = await startWorld();
  const backup = await backUp(world);
  await world.ana.say("/note Lost in the restore");
  const oldReceipt = world.ana.last;

  await world.stop();
  await restore(world, backup);
  await world.start();
  await world.ana.say("/note Made afterwards");
  await world.ana.press("Undo", oldReceipt);

  expect(world.sql("select text, deleted_at from notes")).toEqual([
    { text: "Made afterwards", deleted_at: null },
  ]);
});

test("a file that fails a check replaces nothing", async () => {
  const world = await startWorld();
  await world.ana.say("/note Keep me");
  const good = readFileSync(await backUp(world));
  await world.stop();
  const live = readFileSync(databasePath(world.dataDir));

  for (const [file, cause] of [
    [join(scratch(), "absent.db"), "There is no file"],
    [world.dataDir, "is a folder"],
    [databasePath(world.dataDir), "is the database that a restore replaces"],
    [written(""), "not a Tickler backup"],
    [written('{"format": "tickler-export"}'), "not a Tickler backup"],
    [edited("", "create table bookmarks (url); pragma user_version = 1"), "not a Tickler backup"],
    [written(good.subarray(0, good.length / 2)), "is damaged"],
    [written(Buffer.from(good).fill(7, 8192, 16384)), "is damaged"],
    [edited(good, "pragma user_version = 99"), "newer Tickler"],
  ]) {
    await expect(restore(world, file)).rejects.toThrow(cause);
  }

  expect(readFileSync(databasePath(world.dataDir)).equals(live)).toBe(true);
  expect(readdirSync(world.dataDir).sort()).toEqual(["lock", "tickler.db"]);
});

test.each([
  ["header", 0, 100],
  ["tables", 4096, undefined],
])("a database with damaged %s names restore at start, and is kept by it", async (_part, from, to) => {
  const world = await startWorld();
  await world.ana.say("/note Keep me");
  const backup = await backUp(world);
  await world.stop();

  const path = databasePath(world.dataDir);
  const broken = readFileSync(path).fill(7, from, to);
  writeFileSync(path, broken);
  await expect(world.start()).rejects.toThrow(/^[^\n]*is damaged[^\n]*tickler restore[^\n]*$/);

  await restore(world, backup);
  await world.start();

  expect(world.sql("select text from notes")).toEqual([{ text: "Keep me" }]);
  expect(readFileSync(join(world.dataDir, "backups", backupsIn(world.dataDir)[0])).equals(broken)).toBe(true);
});

test("the log of a killed bot stays with the replaced database, which can be restored in turn", async () => {
  const world = await startWorld();
  const backup = await backUp(world);
  await world.ana.say("/note Only in the log");

  const killed = scratch();
  for (const suffix of ["", "-wal", "-shm"]) {
    copyFileSync(databasePath(world.dataDir) + suffix, databasePath(killed) + suffix);
  }

  await runRestore(settingsAt(killed), backup, world.clock);
  expect(readdirSync(killed).sort()).toEqual(["backups", "lock", "tickler.db"]);
  expect(query(databasePath(killed), "select text from notes")).toEqual([]);

  await runRestore(settingsAt(killed), join(killed, "backups", backupsIn(killed)[0]), world.clock);
  expect(query(databasePath(killed), "select text from notes")).toEqual([{ text: "Only in the log" }]);
});
