import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { type Chapter, chapters, type Episode, episodes } from "../../db/tables.ts";
import { episodeFolder, keepFile } from "../../engine/audio-folders.ts";
import type { Core } from "../../engine/core.ts";
import type { Scope } from "../../engine/scope.ts";
import { assemble } from "../../io/audio/assemble.ts";
import type { Speaker } from "../../io/audio/services.ts";
import { splitSpeech } from "../../io/audio/split.ts";
import { EPISODE_FILE, splitForUpload } from "../../io/audio/upload-parts.ts";
import type { Writer } from "../../io/model/writer.ts";
import { SECOND } from "../../time/units.ts";
import { removeFolder } from "../notes/pages/recording.ts";
import { tidyAudio } from "./disk.ts";
import { spokenChapters } from "./library.ts";
import { enterStage, finishEpisode, showProgress } from "./progress.ts";
import { writeScript } from "./script.ts";

export interface Studio {
  core: Core;
  write: Writer | undefined;
  speaker: Speaker;
  signal: AbortSignal;
  /** One transaction on the episode as it is now. It throws once the episode is no longer wanted. */
  commit<Result>(work: (scope: Scope, episode: Episode) => Result): Result;
}

const SHOW_EVERY = 10 * SECOND;

/** Script, speech and assembly. Each finished step is on disk before the next begins, and is never done again. */
export async function makeEpisode(studio: Studio, episode: Episode): Promise<void> {
  const { core, signal, commit } = studio;
  const folder = episodeFolder(core, episode);

  const scripted = await writeScripts(studio, episode);
  const spoken = await speak(studio, episode, scripted);
  commit((scope, now) => enterStage(scope, now, "assembly"));

  const file = join(folder, EPISODE_FILE);
  const { title, album } = episode;
  const sound = await assemble({ title, album, chapters: spoken }, file, signal);
  const parts = await splitForUpload(
    file,
    folder,
    { maxBytes: core.audio.uploadBytes, durationMs: sound.durationMs, title },
    signal,
  );

  // An episode that is split for upload takes the room twice: whole, and in parts.
  if (sound.bytes * (parts.length > 1 ? 2 : 1) > core.audio.capBytes) {
    await removeFolder(folder);
    throw new UserError(
      phrase("It is larger than all the room for audio. Raise AUDIO_CAP_MB, or choose a shorter length."),
    );
  }

  commit((scope, now) => finishEpisode(scope, now, { ...sound, parts }));
  await removeFolder(join(folder, "speech"));
  core.signals.emit("audio");
}

/** Each finished step starts the count of attempts again, so that only being stuck ends an episode. */
const gotFurther = (scope: Scope, { id }: Episode): Episode =>
  scope.rows(episodes).update(id, { attempts: 1 });

async function writeScripts({ write, commit }: Studio, { id, lengthMinutes }: Episode): Promise<Chapter[]> {
  const all = commit((scope) => spokenChapters(scope, id));

  for (const chapter of all.filter(({ script }) => script === null)) {
    commit((scope, episode) => enterStage(scope, episode, "script"));
    const script = await writeScript(
      write,
      { title: chapter.title, source: chapter.source ?? "" },
      lengthMinutes && lengthMinutes / all.length,
    );

    commit((scope, episode) => {
      scope.rows(chapters).update(chapter.id, { script, source: null });
      gotFurther(scope, episode);
    });
  }

  return commit((scope) => spokenChapters(scope, id));
}

async function speak(
  { core, speaker, signal, commit }: Studio,
  episode: Episode,
  scripted: Chapter[],
): Promise<{ title: string; files: string[] }[]> {
  // A file is named by the hash of its text, so a retry never reuses the speech of a different text.
  const nameOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 24);
  const fileOf = (text: string): string => join(episodeFolder(core, episode), "speech", nameOf(text));
  const split = scripted.map(({ title, script }) => ({ title, texts: splitSpeech(script ?? "") }));
  const texts = split.flatMap((chapter) => chapter.texts);
  let shownAt = core.clock.monotonic();

  for (const [index, text] of texts.entries()) {
    if (existsSync(fileOf(text))) continue;

    commit((scope, now) => enterStage(scope, now, "speech"));
    await keepFile(fileOf(text), (await speaker.speak(text, episode.voice, signal)).audio);

    commit((scope, now) => {
      gotFurther(scope, now);
      if (core.clock.monotonic() - shownAt < SHOW_EVERY) return;

      shownAt = core.clock.monotonic();
      showProgress(scope, now, `${Math.floor(((index + 1) / texts.length) * 100)}%`);
    });

    if (index % 10 === 9 && (await tidyAudio(core)) > core.audio.capBytes)
      throw new UserError(phrase("There is no room left for audio. Raise AUDIO_CAP_MB."));
  }

  return split.map(({ title, texts: own }) => ({ title, files: own.map(fileOf) }));
}
