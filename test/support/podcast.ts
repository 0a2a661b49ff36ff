import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { says } from "../stand-ins/openai.ts";
import { startWebWorld } from "./api.ts";

/** A world that can speak, and serve feeds. */
export async function startSpeakingWorld(env = {}) {
  const world = await startWebWorld({ withModel: true, env: { PUBLIC_URL: "https://bot.test", ...env } });
  world.model.fallback = says("The heron stood still.");

  return world;
}

/** Saves a note, presses Listen, and returns the episode's row. */
export async function listenTo(world, person, text) {
  await person.say(`/note ${text}`);
  await person.pressData(`listen.note|${world.sql("select max(id) as id from notes")[0].id}`);

  return world.sql("select * from episodes order by id desc limit 1")[0];
}

export const mp3Of = (dataDir, episode) =>
  join(dataDir, "audio", String(episode.workspace_id), episode.guid, "episode.mp3");

export const filesIn = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true })
        .filter((name) => statSync(join(folder, name)).isFile())
        .sort()
    : [];

export const contentsOf = (folder) =>
  Object.fromEntries(filesIn(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]));
