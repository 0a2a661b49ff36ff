import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keepFile, recordingFolder } from "../../../src/engine/audio-folders.ts";
import { tidyAudio } from "../../../src/features/podcasts/disk.ts";
import { startWorld } from "../../support/world.ts";

test("the folder of an erased chat goes, though a late write made it again", async () => {
  const { core } = await startWorld();
  await keepFile(join(core.audio.folder, "77/episode/speech.mp3"), "late");

  await tidyAudio(core);
  expect(existsSync(join(core.audio.folder, "77"))).toBe(false);
});

test("the work files of a failed transcription stay for 30 days", async () => {
  const world = await startWorld();
  await world.ana.say("/note A talk");
  const [note] = world.sql("update notes set read_error = 'No answer' returning id, workspace_id");
  world.sql(
    "insert into captures (workspace_id, note_id, status, created_at) select workspace_id, id, 'failed', created_at from notes returning id",
  );
  const folder = recordingFolder(world.core, note.workspace_id, note.id);
  await keepFile(join(folder, "0.txt"), "The first minutes");

  await world.jumpTo("2027-04-08T04:00");
  expect(existsSync(folder)).toBe(true);

  await world.jumpTo("2027-04-11T04:00");
  expect(existsSync(folder)).toBe(false);
});
