import { existsSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { inspect, newFolder } from "../io/audio/sounds.ts";
import { says } from "../stand-ins/openai.ts";
import { seedSchedule } from "./seed.ts";
import { filing } from "./stories.ts";
import { startWorld } from "./world.ts";

export const ODD = "Ana <ana@example.com> & *co* ]]> =;#";
export const LISTEN = "🎧 Listen";

export const scriptFor = (title) => `Here is the story of ${title}, retold for the ear.`;
export const isScriptRequest = ({ messages }) => messages[0].content.includes("private podcast");
export const itemIn = ({ messages }) => JSON.parse(messages.at(-1).content);

/** A model that writes scripts, files notes and has nothing to add in the chat. */
export const scriptwriter = (request) =>
  isScriptRequest(request)
    ? says(scriptFor(itemIn(request).title))
    : request.tools
      ? says("OK")
      : filing("A summary.");

/** A world with a model and a speech server. */
export async function startStudio(options, start = startWorld) {
  const world = await start({ withModel: true, ...options });
  if (world.model) world.model.fallback = scriptwriter;

  return world;
}

/** The same speech server, with no chat model. */
export async function withoutChatModel(world) {
  await world.stop();
  await world.start({
    OPENAI_API_KEY: undefined,
    OPENAI_BASE_URL: undefined,
    OPENAI_SPEECH_API_KEY: world.model.key,
    OPENAI_SPEECH_BASE_URL: world.model.url,
  });

  return world;
}

export const pageOf = (index) => `https://zoo.test/${index + 1}`;

/** A `url_list` schedule named Zoo, daily at 08:00, with a page for each title. A null title has no page. */
export function seedPodcast(world, titles, config = {}, fields = {}) {
  for (const [index, title] of titles.entries()) if (title) world.web.article(pageOf(index), { title });

  return seedSchedule(world, {
    jobType: "url_list",
    name: "Zoo",
    config: { urls: titles.map((_, index) => pageOf(index)), podcast: true, ...config },
    ...fields,
  });
}

export async function listenTo(person, text) {
  await person.say(`/note ${text}`);
  await person.press(LISTEN);
}

export async function openEpisode(person, number = 1) {
  await person.say("/episodes");
  await person.press(String(number));
}

export const audiosOf = (person) => person.messages.filter(({ audio }) => audio);
export const titlesHeard = (person) => audiosOf(person).map(({ audio }) => audio.title);
export const spoken = (model) => model.speeches.map(({ input }) => input);
export const scripted = (model) => model.requests.filter(isScriptRequest).map((one) => itemIn(one).title);

/** What ffprobe makes of these bytes. */
export function probeBytes(bytes, name = "episode.mp3") {
  const path = join(newFolder(), name);
  writeFileSync(path, bytes);

  return { path, ...inspect(path) };
}

export function audioFiles({ dataDir }) {
  const folder = join(dataDir, "audio");
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];

  return paths.map((path) => join(folder, path)).filter((path) => statSync(path).isFile());
}

/** Until the test ends, or the returned function is called, these are the only programs installed. */
export function installOnly(...programs) {
  const folder = newFolder();
  const folders = process.env.PATH.split(delimiter);

  for (const name of programs)
    symlinkSync(folders.map((each) => join(each, name)).find(existsSync), join(folder, name));
  vi.stubEnv("PATH", folder);
  onTestFinished(() => void vi.unstubAllEnvs());

  return () => vi.unstubAllEnvs();
}
