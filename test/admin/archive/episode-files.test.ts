import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { runBackup } from "../../../cli/backup.ts";
import { runRestore } from "../../../cli/restore.ts";
import { takeSnapshot } from "../../../src/admin/backups/snapshot.ts";
import { databasePath } from "../../../src/db/open.ts";
import { followMigration, workspaceOfChat } from "../../../src/engine/chats.ts";
import { scopeFor } from "../../../src/engine/scope.ts";
import { backupsIn, scratch, settingsAt } from "../../support/data.ts";
import { contentsOf, filesIn, listenTo, mp3Of, startSpeakingWorld } from "../../support/podcast.ts";
import { ANA } from "../../support/world.ts";

async function backUp({ dataDir }) {
  const path = join(scratch(), "backup.db");
  await runBackup(settingsAt(dataDir), path);

  return path;
}

async function restore(world, file) {
  await world.stop();
  const said = await runRestore(settingsAt(world.dataDir), file, world.clock);
  await world.start();

  return said;
}

const audioOf = ({ dataDir }) => join(dataDir, "audio");

test("one backup file brings audio and plugins back to an empty disk, and nothing is sent again", async () => {
  const world = await startSpeakingWorld();
  const { ana, dataDir } = world;
  const episode = await listenTo(world, ana, "Herons fish at dawn");
  await ana.pressData(`album.feed|${episode.id}|false`);
  mkdirSync(join(dataDir, "plugins/tides/lib"), { recursive: true });
  writeFileSync(join(dataDir, "plugins/tides/lib/empty.js"), "");
  writeFileSync(join(dataDir, "plugins/tides/table.bin"), Buffer.alloc(2_500_000, "tides!?"));
  const kept = () => [contentsOf(audioOf(world)), contentsOf(join(dataDir, "plugins"))];
  const before = kept();
  const backup = await backUp(world);

  await world.stop();
  rmSync(dataDir, { recursive: true });
  const seen = ana.messages.length;
  expect(await restore(world, backup)).toContain("Installed again: tides");

  expect(kept()).toEqual(before);
  expect(world.sql("select bytes from episodes")).toEqual([{ bytes: episode.bytes }]);
  expect(world.sql("select name from sqlite_schema where name = 'backup_files'")).toEqual([]);
  expect(ana.texts.slice(seen)).toEqual([
    expect.stringMatching(/podcast addresses no longer work.*Feed address/),
    expect.stringContaining("these people are in"),
  ]);
});

test("an older database sets newer audio aside, and restoring the replaced one brings it back", async () => {
  const world = await startSpeakingWorld();
  const { ana, bo, dataDir } = world;
  const same = await listenTo(world, ana, "Herons fish at dawn");
  const respoken = await listenTo(world, ana, "Coots squabble");
  const daily = join(scratch(), "daily.db");
  await takeSnapshot(databasePath(dataDir), daily);

  await listenTo(world, bo, "Kingfishers dive");
  appendFileSync(mp3Of(dataDir, respoken), "longer");
  world.sql("update episodes set bytes = bytes + 6 where id = ? returning id", respoken.id);
  const newer = contentsOf(audioOf(world));

  const [, aside] = /kept for 14 days in (.*)-audio/.exec(await restore(world, daily));
  expect(filesIn(audioOf(world))).toEqual([`1/${same.guid}/episode.mp3`]);
  expect(world.sql("select bytes from episodes")).toEqual([{ bytes: same.bytes }, { bytes: null }]);

  await restore(world, aside);
  expect(contentsOf(audioOf(world))).toEqual(newer);

  await world.jumpTo(world.clock.now() + 15 * 86_400_000);
  world.clock.skip(60_000);
  await world.settle();
  expect(backupsIn(dataDir).filter((name) => name.startsWith("replaced"))).toEqual([]);
});

test("episodes that a backup caught being made or sent wait for a press", async () => {
  const world = await startSpeakingWorld();
  const { ana } = world;
  await listenTo(world, ana, "Herons fish at dawn");
  await listenTo(world, ana, "Coots squabble");
  const backup = await backUp(world);
  new Sqlite(backup)
    .exec("update episodes set status = 'working' where id = 1")
    .exec("update outbox set status = 'owed' where payload ->> 'episodeId' = 2")
    .close();
  world.sql(
    "update outbox set status = 'owed', not_before = 9e15 where payload ->> 'episodeId' = 2 returning id",
  );
  const [seen, spoken] = [ana.messages.length, world.model.speeches.length];

  await restore(world, backup);
  await world.pass({ minutes: 5 });

  expect(ana.texts.slice(seen)).toEqual([expect.stringContaining("2 episodes under way")]);
  expect(world.model.speeches).toHaveLength(spoken);
  expect(world.sql("select status from episodes order by id")).toEqual([
    { status: "cancelled" },
    { status: "ready" },
  ]);
});

test("a backup that names a file outside its folders is refused", async () => {
  const world = await startSpeakingWorld();
  await listenTo(world, world.ana, "Herons fish at dawn");
  const backup = await backUp(world);
  const target = scratch();
  new Sqlite(backup).exec("update backup_files set path = 'audio/../../stray'").close();

  await expect(runRestore(settingsAt(target), backup)).rejects.toThrow("Nothing was replaced");
  expect(readdirSync(target)).toEqual(["lock"]);
});

test("/forget says that audio and addresses go, and leaves neither", async () => {
  const world = await startSpeakingWorld();
  const { ana } = world;
  const episode = await listenTo(world, ana, "Herons fish at dawn");
  const bos = await listenTo(world, world.bo, "Kingfishers dive");
  await ana.pressData(`album.feed|${episode.id}|false`);
  expect(world.sql("select kind from keys")).toEqual([{ kind: "feed" }]);

  await ana.say("/forget");
  expect(ana.last.text).toMatch(/episodes with their audio.*podcast addresses/);
  await ana.press("Erase everything");

  expect(readdirSync(audioOf(world))).toEqual([String(bos.workspace_id)]);
  expect(world.sql("select kind from keys")).toEqual([]);
  expect(world.sql("select episode_id from chapters")).toEqual([{ episode_id: bos.id }]);
});

test("after 30 days a stopped episode goes with its files, but one that was once finished keeps its script", async () => {
  const world = await startSpeakingWorld();
  const made = [];
  for (const text of ["Failed", "Cancelled", "Spoken again", "Finished"])
    made.push(await listenTo(world, world.ana, text));
  world.sql("update episodes set status = 'failed', ready_at = null, bytes = null where id = 1 returning id");
  world.sql(
    "update episodes set status = 'cancelled', ready_at = null, bytes = null where id = 2 returning id",
  );
  world.sql("update episodes set status = 'failed', bytes = null where id = 3 returning id");
  const folders = () => made.map((episode) => existsSync(dirname(mp3Of(world.dataDir, episode))));

  await world.jumpTo("2027-04-08T04:00");
  expect(folders()).toEqual([true, true, true, true]);

  await world.jumpTo("2027-04-11T04:00");
  expect(folders()).toEqual([false, false, false, true]);
  expect(
    world.sql("select e.id, status from episodes e join chapters on episode_id = e.id order by e.id"),
  ).toEqual([
    { id: 3, status: "ready" },
    { id: 4, status: "ready" },
  ]);
});

test("an episode made in a supergroup before word of the move arrives stays, with its audio", async () => {
  const world = await startSpeakingWorld();
  await world.chat({ user: ANA, id: -500, type: "group" }).say("/note Old");
  const early = world.chat({ user: ANA, id: -100500, type: "supergroup" });
  const episode = await listenTo(world, early, "Herons fish at dawn");
  const old = workspaceOfChat(world.core, -500);

  world.core.transaction(() => followMigration(scopeFor(world.core, old), -100500));
  await world.restart();

  expect(world.sql("select workspace_id, bytes from episodes")).toEqual([
    { workspace_id: old.id, bytes: episode.bytes },
  ]);
  expect(world.sql("select workspace_id from chapters")).toEqual([{ workspace_id: old.id }]);
  expect(readdirSync(audioOf(world))).toEqual([String(old.id)]);
  expect(filesIn(audioOf(world))).toEqual([`${old.id}/${episode.guid}/episode.mp3`]);
});
