import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { databasePath } from "../../../src/db/open.ts";
import { exported, exportFile, query, scratch, settingsAt, written } from "../../support/data.ts";
import { contentsOf, filesIn, listenTo, mp3Of, startSpeakingWorld } from "../../support/podcast.ts";

async function withEpisode(env) {
  const world = await startSpeakingWorld(env);
  const episode = await listenTo(world, world.ana, "Herons fish at dawn");
  expect(episode.status).toBe("ready");

  return { world, episode };
}

function unpacked(files) {
  const folder = scratch();
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }

  return folder;
}

test("episodes come back whole from the zip, from its folder, and from that folder zipped again", async () => {
  const { world } = await withEpisode();
  const zip = await exportFile(world.dataDir, world.clock);
  const files = unzipSync(readFileSync(zip));

  for (const source of [zip, unpacked(files), written(zipSync({ export: files }), "again.zip")]) {
    const target = scratch();

    expect(await runImport(settingsAt(target), source)).toContain("1 note and 1 episode");
    expect(await exported(target, world.clock)).toEqual(await exported(world.dataDir, world.clock));
    expect(contentsOf(join(target, "audio"))).toEqual(contentsOf(join(world.dataDir, "audio")));
  }
});

test("in a running bot with episodes of its own, an imported one is renumbered and plays", async () => {
  const { world, episode } = await withEpisode();
  const target = await startSpeakingWorld();
  const own = await listenTo(target, target.bo, "Kingfishers dive");

  await runImport(settingsAt(target.dataDir), await exportFile(world.dataDir, world.clock), target.clock);
  await target.restart();

  const [moved] = target.sql("select * from episodes where guid = ?", episode.guid);
  expect(moved.id).not.toBe(own.id);
  expect(moved.bytes).toBe(episode.bytes);
  expect(readFileSync(mp3Of(target.dataDir, moved))).toEqual(readFileSync(mp3Of(world.dataDir, episode)));
  expect(
    target.sql(
      "select script, text from chapters join notes on notes.id = note_id where episode_id = ?",
      moved.id,
    ),
  ).toEqual([{ script: expect.stringContaining("heron"), text: "Herons fish at dawn" }]);
  expect(
    target.sql("select payload ->> 'episodeId' as id from outbox where kind = 'audio' order by id"),
  ).toEqual([{ id: own.id }, { id: moved.id }]);

  target.sql("update episodes set parts = json_remove(parts, '$[0].fileId') returning id");
  await target.ana.say("/episodes");
  await target.ana.pressData(`episode.play|${moved.id}`);
  expect(target.ana.last.media.bytes).toHaveLength(episode.bytes);
});

test.each(["working", "retrying"])("an episode that was %s costs nothing until Resume", async (status) => {
  const { world, episode } = await withEpisode();
  const file = await exported(world.dataDir, world.clock);
  const [chat] = file.chats;
  Object.assign(chat.episodes[0], { status, stage: "speech", readyAt: null });
  chat.timers.push({ id: 99, kind: "episode", subjectId: episode.id, dueAt: file.exportedAt });
  chat.captures.push({
    id: 1,
    noteId: 1,
    url: "https://radio.test/a.mp3",
    mediaUrl: "https://radio.test/a.mp3",
    status: "queued",
    createdAt: file.exportedAt,
  });

  const target = await startSpeakingWorld();
  await runImport(settingsAt(target.dataDir), written(file), target.clock);
  await target.pass({ hours: 2 });

  expect(target.model.speeches).toEqual([]);
  expect(target.sql("select id from captures")).toEqual([]);
  expect(target.sql("select status, bytes from episodes")).toEqual([{ status: "cancelled", bytes: null }]);

  await target.ana.say("/episodes");
  await target.ana.pressData(`episode.retry|${episode.id}`);
  expect(target.sql("select status from episodes")).toEqual([{ status: "ready" }]);
});

test("a guid that is no UUID, a guid used twice and a damaged MP3 each import nothing", async () => {
  const { world, episode } = await withEpisode();
  const file = await exported(world.dataDir, world.clock);
  const [chat] = file.chats;
  const [row] = chat.episodes;
  const having = (...episodes) => written({ ...file, chats: [{ ...chat, episodes }] });
  const target = scratch();
  const refusal = (source) => expect(runImport(settingsAt(target), source)).rejects;

  for (const guid of ["..", "../2", "", "note-1"])
    await refusal(having({ ...row, guid })).toThrow("must be a UUID");
  await refusal(having(row, { ...row, id: 2, guid: row.guid.toUpperCase() })).toThrow("have one guid");

  const zip = readFileSync(await exportFile(world.dataDir, world.clock));
  zip[zip.indexOf(readFileSync(mp3Of(world.dataDir, episode))) + 500] ^= 1;
  await refusal(written(zip, "export.zip")).toThrow(/checksum.*Nothing was imported/);

  expect(query(databasePath(target), "select id from workspaces")).toEqual([]);
  expect(readdirSync(target).filter((name) => /audio|incoming/.test(name))).toEqual([]);
});

test("/export brings the audio while it fits, and says so when it does not", async () => {
  const { world, episode } = await withEpisode({ TELEGRAM_UPLOAD_MB: "0.2" });
  const { ana } = world;
  await listenTo(world, world.bo, "Kingfishers dive");
  const sounds = () => Object.keys(unzipSync(ana.last.media.bytes)).filter((name) => name.endsWith(".mp3"));

  await ana.say("/export");
  expect(sounds()).toEqual([`chat_101/episodes/${episode.guid}/episode.mp3`]);
  expect(ana.last.text).not.toContain("audio");

  writeFileSync(mp3Of(world.dataDir, episode), Buffer.alloc(210_000));
  await ana.say("/export");
  expect(sounds()).toEqual([]);
  expect(ana.last.text).toMatch(/audio is more than Telegram.*tickler export --chat 101/);

  const target = scratch();
  await runImport(settingsAt(target), written(ana.last.media.bytes, "export.zip"));
  expect(query(databasePath(target), "select status, bytes from episodes")).toEqual([
    { status: "ready", bytes: null },
  ]);
  expect(filesIn(join(target, "audio"))).toEqual([]);
});
