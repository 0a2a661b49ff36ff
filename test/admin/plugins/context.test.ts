import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { calls, says } from "../../stand-ins/openai.ts";
import { startApiWorld } from "../../support/api.ts";
import { schedule } from "../../support/assistant.ts";
import { visitor } from "../../support/dashboard.ts";
import { GERMAN, speak } from "../../support/german.ts";
import { found, listed } from "../../support/reading.ts";
import { runNow } from "../../support/schedules.ts";
import { seedNotes } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";
import { install } from "./folders.ts";

const RECAP = `export default ({ z, t, lines, WebError }) => ({
  type: "recap", title: "Recap", description: "For tests.", words: ["shopping"],
  config: z.object({ pattern: z.string().default("milk").transform((text) => new RegExp(text)) }),

  async run({ config, notes, upcomingReminders, daysFromNow, formatDay, briefing, web, write }) {
    const [note] = notes.since(0, { limit: 5 }).notes.filter(({ text }) => config.pattern.test(text));
    const refusal = await web.get(new URL("https://shop.example/gone")).catch((error) => error);

    return {
      message: {
        ...lines(
          t("New task"),
          note.text,
          upcomingReminders(daysFromNow(2), 5)[0].title,
          formatDay(daysFromNow(30)),
          String(briefing().text.includes("stretch")),
          await web.readText(await web.get("https://shop.example/")),
          (refusal instanceof WebError) + " " + refusal.message,
          typeof write,
        ),
        buttons: [[{ text: "Never", value: String(note.id) }, { text: "Missing", value: "999" }]],
      },
    };
  },

  onButton: (id, { reviewNote }) => t("Sign in") + " " + reviewNote(Number(id), "never"),
});`;

test("an installed plugin reads the chat, the web and the chat's language, and handles its buttons", async () => {
  const world = await startWorld({ languages: [GERMAN] });
  const { ana } = world;
  world.web.serve("https://shop.example/", "Open");
  await install(world, "recap", RECAP);
  await seedNotes(world, ["Buy milk", "Call Dana"]);
  await ana.say("remind me at 6pm to stretch");
  await ana.say("shopping every day at 8am");
  speak(world, "de");

  expect((await runNow(world)).split("\n")).toEqual([
    "Neue Aufgabe",
    "Buy milk",
    "stretch",
    expect.stringMatching(/9.*Apr/),
    "true",
    "Open",
    expect.stringMatching(/^true shop.example has no such page/),
    "undefined",
  ]);

  await ana.press("Never");
  expect(world.transcript()).toContain("(toast) Anmelden null");
  expect(world.sql("select text from notes where verdict = 'never'")).toEqual([{ text: "Buy milk" }]);

  await ana.press("Missing");
  expect(world.transcript()).toMatch(/\(toast\) [^\n]*note[^\n]*$/);
});

const COUNTER = `export default ({ z, defineDiscovery, defineSource }) => [
  defineDiscovery({
    type: "counter", title: "Counter", description: "For tests.",
    config: z
      .object({
        from: z.number().refine((from) => from % 2 === 0, "It must be even.").meta({ title: "From" }),
        tone: z.enum(["dry", "warm"]).default("dry").meta({ title: "Tone", labels: { dry: "Dry" }, advanced: true }),
      })
      .refine(({ from }) => from !== 100, "Not a hundred."),

    async *discover({ config }) {
      for (let n = config.from; ; n++) yield { key: String(n), url: "https://count.example/" + n, title: "No. " + n };
    },
  }),
  defineSource({
    type: "numbers", title: "Numbers", description: "For tests.",
    matchesUrl: () => { throw new Error("Careless"); },
    matchesPage: ({ url }) => url.includes("count.example"),
    read: async ({ web, page }) => ({ title: await web.readText(await page()), text: "Zebras." }),
  }),
];`;

test("its refinements hold at every way in, and an endless generator is read as far as the cap", async () => {
  const world = await startApiWorld({ withModel: true });
  const { ana, api, model } = world;
  const post = (config) => api("POST /api/schedules", { jobType: "counter", preset: "daily", config });
  for (const n of [2, 3]) world.web.serve(`https://count.example/${n}`, `Page ${n}`);
  await install(world, "counter", COUNTER);

  const { plugins } = await api("GET /api/plugins");
  const { properties, required } = plugins.find(({ type }) => type === "counter").configSchema;
  expect(required).toEqual(["from"]);
  expect(properties.tone).toEqual({
    type: "string",
    enum: ["dry", "warm"],
    default: "dry",
    title: "Tone",
    advanced: true,
  });

  expect((await post({ from: 3 })).error).toMatchObject({
    field: "config.from",
    message: "config.from: It must be even.",
  });
  expect((await post({ from: 100 })).error.message).toContain("Not a hundred.");
  expect((await post({ from: 2, maxItemsPerRun: 2 })).status).toBe(201);

  await runNow(world);
  expect(listed(ana.last)).toEqual(["No. 2", "No. 3"]);
  expect(await found(ana, "zebras")).toHaveLength(2);

  const browser = await visitor(world).signIn(ana);
  await browser.get("/schedules/new?type=counter");
  const typed = { when: "every day at 9am" };
  expect((await browser.press("Save", { ...typed, "config.from": "5" })).text).toContain("It must be even.");
  expect((await browser.press("Save", { ...typed, "config.from": "6" })).status).toBe(200);

  const upsert = (from) =>
    schedule({ action: "upsert", jobType: "counter", preset: "weekly", config: { from } });
  model.script(upsert(11), upsert(12), says("Done."));
  await ana.say("could you set up a counter job for us?");
  expect(JSON.stringify(model.requests)).toContain("It must be even.");
  expect(world.sql("select config ->> 'from' as n from schedules").map(({ n }) => n)).toEqual([2, 6, 12]);

  await ana.say("/plugins");
  await ana.press("Counter");
  await ana.press("From");
  await ana.say("7");
  expect(ana.last.text).toContain("“From” needs");
  await ana.say("8");
  expect(ana.last.text).toContain("From: 8");

  await ana.say("/new");
  await ana.press("Counter");
  await ana.say("9");
  expect(ana.last.text).toContain("“From” needs");
  await ana.say("10");
  expect(ana.last.text).not.toContain("From");
});

test("the manual's plugin asks the model with the read-only tools, and its run shows what it read and cost", async () => {
  const manual = readFileSync(new URL("../../../docs/plugins.md", import.meta.url), "utf8");
  const world = await startWorld({ withModel: true });
  const { ana, model } = world;
  await install(world, "coach", manual.match(/## Asking the model\n\n```js\n(.*?)```/s)[1]);
  await ana.say("/task Export the reel");
  await ana.say("coach me every day at 8am");
  expect(ana.last.text).toContain("Coach for deadlines");

  model.script(
    calls("tasks"),
    ({ messages }) => `Start with ${JSON.parse(messages.at(-1).content).tasks[0].title}.`,
  );
  expect(await runNow(world)).toBe("Start with Export the reel.");
  expect(world.sql("select trail, tokens > 0 as hasCost from runs where subject = 'schedule'")).toEqual([
    { trail: '[{"code":"your tasks"}]', hasCost: 1 },
  ]);

  model.fallback = calls("agenda");
  expect(await runNow(world)).toContain("failed.\nThe model gave no answer.");
});
