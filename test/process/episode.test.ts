import { expect, onTestFinished, test } from "vitest";
import { hangs, startOpenAi } from "../stand-ins/openai.ts";
import { send, startServer } from "../stand-ins/server.ts";
import { schedule } from "../support/assistant.ts";
import {
  audiosOf,
  isScriptRequest,
  probeBytes,
  scripted,
  scriptFor,
  scriptwriter,
  spoken,
} from "../support/studio.ts";
import { startMachine, until } from "./tickler.ts";

const TITLES = ["Ants", "Bees", "Crabs"];

test("an episode killed in its script, its speech and its upload repeats nothing that was finished", async () => {
  const { telegram, tickler } = await startMachine();
  const model = await startOpenAi();
  const fetched = [];
  const site = await startServer(({ url }, _body, response) => {
    const title = url.slice(1);

    fetched.push(title);
    send(
      response,
      200,
      "text/html",
      `<html><head><title>${title}</title></head><body><article><p>All about ${title}.</p></article></body></html>`,
    );
  });
  onTestFinished(model.close);
  onTestFinished(site.close);

  const start = () =>
    tickler("start", {
      ALLOWED_USER_IDS: "101",
      DEFAULT_TIMEZONE: "Europe/Berlin",
      TELEGRAM_BOT_TOKEN: telegram.token,
      OPENAI_API_KEY: model.key,
      OPENAI_BASE_URL: model.url,
      ALLOW_PRIVATE_HOSTS: new URL(site.url).host,
    });
  let bot = start();

  async function killWhen(check) {
    await until(check);
    bot.process.kill("SIGKILL");
    await bot.exited;
    bot = start();
  }

  const config = { urls: TITLES.map((title) => `${site.url}/${title}`), podcast: true };
  model.script(schedule({ action: "upsert", jobType: "url_list", name: "Zoo", cron: "0 8 1 1 *", config }));
  model.fallback = (request) =>
    isScriptRequest(request) && scripted(model).length === 2 ? hangs() : scriptwriter(request);
  model.speaks(null, null, hangs());
  telegram.fail("hang", { method: "sendAudio" });

  const ana = telegram.chat({ user: { id: 101, first_name: "Ana" } });
  ana.say(`Make a yearly podcast of ${config.urls.join(" ")}`);
  await until(() => ana.press("Run now"));

  await killWhen(() => expect(scripted(model)).toHaveLength(2));
  await killWhen(() => expect(spoken(model)).toHaveLength(3));
  await killWhen(() => expect(telegram.faults).toHaveLength(1));
  await until(() => expect(audiosOf(ana)).toHaveLength(1));

  expect(fetched.sort()).toEqual(TITLES);
  expect(scripted(model)).toEqual(["Ants", "Bees", "Bees", "Crabs"]);
  expect(spoken(model)).toEqual(["Ants", "Bees", "Crabs", "Crabs"].map(scriptFor));

  const [{ media, audio }] = audiosOf(ana);
  const { seconds, chapters } = probeBytes(media.bytes);
  expect(chapters.map(({ tags }) => tags.title)).toEqual(TITLES);
  expect(audio.duration).toBe(Math.round(seconds));
  expect(telegram.rejections).toEqual([]);
});
