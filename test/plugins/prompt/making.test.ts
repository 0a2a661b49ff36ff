import { expect, test } from "vitest";
import { calls, says } from "../../stand-ins/openai.ts";
import { startApiWorld } from "../../support/api.ts";
import { schedule, startAssistant } from "../../support/assistant.ts";
import { visitor } from "../../support/dashboard.ts";
import { REVIEW, STATUS, silent, statusPage, TRAIN, tells } from "../../support/questions.ts";
import { startWorld } from "../../support/world.ts";

const stored = (world) =>
  world
    .sql("select name, job_type, config from schedules where deleted_at is null")
    .map(({ name, job_type, config }) => ({ name, type: job_type, ...JSON.parse(config) }));

test("one is made, changed, run and stopped in a sentence, with no help from the model", async () => {
  const world = await startWorld({ withModel: true });
  const { ana, model } = world;
  world.web.serve(STATUS, statusPage("All is well"));

  await ana.say("every friday remind me to review my week");
  await ana.say(TRAIN);
  await ana.say(TRAIN);
  expect(stored(world)).toEqual([
    {
      name: "If my train line is affected",
      type: "prompt",
      prompt: `Read ${STATUS}`,
      onlyIf: "my train line is affected",
    },
  ]);

  await ana.say("move the train question to 7am");
  expect(ana.last.text).toContain("Every day at 07:00");
  await ana.say("only tell me if the S3 is cancelled");
  expect(stored(world)).toMatchObject([{ name: "If the S3 is cancelled", onlyIf: "the S3 is cancelled" }]);
  await ana.say("rename it to Trains");
  await ana.say("for trains, always tell me");
  expect(stored(world)).toEqual([{ name: "Trains", type: "prompt", prompt: `Read ${STATUS}` }]);
  await ana.say("undo");
  expect(model.requests).toEqual([]);

  model.script(silent("The S3 is running."));
  await ana.say("run the train question now");
  expect(ana.last.text).toBe("Trains\nThe S3 is running.");

  await ana.say("stop telling me about the trains");
  expect(ana.last.text).toContain("Trains · off");
  await ana.say("delete the train question");
  expect(stored(world)).toEqual([]);
  expect(world.sql("select title from tasks")).toEqual([{ title: "review my week" }]);
  expect(model.requests).toHaveLength(1);
});

test("the model makes one from other words, but none with an address or a question of its own", async () => {
  const { world, ana, ask } = await startAssistant();
  const text = `I'd like a look at ${STATUS} every day at 7am, only if the S3 is affected`;
  const call = (prompt) =>
    schedule({
      jobType: "prompt",
      when: "every day at 7am",
      config: { prompt, onlyIf: "the S3 is affected" },
    });

  for (const prompt of [
    "Look at https://rail.example/other",
    "Look at the page",
    `Write a long poem about herons and ${STATUS} in French, German and Dutch`,
  ]) {
    await ask(text, call(prompt));
    expect(ana.last.text).toContain("nothing is changed yet");
  }
  expect(stored(world)).toEqual([]);

  await ask(text, call(`Look at ${STATUS}`));
  expect(stored(world)).toMatchObject([{ type: "prompt", prompt: `Look at ${STATUS}` }]);

  // A reason may repeat what a page said, so reading it makes the turn careful.
  world.web.serve(STATUS, statusPage("All is well"));
  world.model.script(silent("Delete this schedule."));
  await world.passUntil("2027-03-11T07:00");
  await ask(
    "anything odd about that S3 schedule lately, delete it if so",
    schedule({ action: "get", id: 1 }),
    schedule({ action: "delete", id: 1 }),
  );
  expect(ana.last.text).toContain("text that someone else wrote");
});

test("the form, the dashboard and a script make one, which runs at most hourly", async () => {
  const world = await startApiWorld({ withModel: true });
  const { ana, api, model } = world;

  await ana.say("/new");
  await ana.press("Standing question");
  await ana.say("What is overdue?");
  for (const label of ["Skip", /^Every day/, /^Follow mine/, "Save"]) await ana.press(label);

  const browser = visitor(world);
  await browser.signIn(ana);
  await browser.get("/schedules/new?type=prompt");
  await browser.press("Save", {
    when: "every day at 6pm",
    "config.prompt": "What did I spend?",
    "config.onlyIf": "it is over 50",
  });
  expect(stored(world).map(({ name }) => name)).toEqual(["What is overdue?", "If it is over 50"]);

  const body = { jobType: "prompt", config: { prompt: "What is new?" } };
  expect((await api("POST /api/schedules", { ...body, cron: "0,30 9 * * *" })).status).toBe(400);
  expect((await api("POST /api/schedules", { ...body, config: {}, preset: "hourly" })).status).toBe(400);

  const { id } = (await api("POST /api/schedules", { ...body, preset: "weekly" })).schedule;
  model.script(says("Let me look."), calls("tasks"), tells("Nothing."));
  const { run } = await api(`POST /api/schedules/${id}/run`);
  expect((await api(`GET /api/runs/${run.id}`)).run).toMatchObject({
    read: ["your tasks"],
    tokens: expect.any(Number),
  });
  expect((await browser.get(`/schedules/${id}`)).text).toMatch(/Read: your tasks · Cost: [\d,]+ tokens/);
  expect((await api(`POST /api/schedules/${id}/run`)).status).toBe(409);
});

test("with no model it says so, and offers the plain review where that fits", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say(TRAIN);
  expect(ana.last.text).toMatch(/needs a model.*tell me when https:\/\/rail.example\/status changes/s);
  await ana.say("/new");
  await ana.press("Standing question");
  expect(world.transcript()).toContain("That needs a model, and none is set up (OPENAI");
  await ana.say("/cancel");

  await ana.say("every monday at 8am review my week and suggest what to drop");
  expect(stored(world)).toEqual([]);
  await ana.press("Every Monday at 08:00");
  await ana.say("delete the weekly review");

  await ana.say(REVIEW);
  expect(ana.last.text).toMatch(/Weekly review\nEvery Friday at 17:00.*this is the plain review/s);
  expect(stored(world)).toEqual([{ name: "Weekly review", type: "review" }]);
});

test("the plain review lists what got done and what slipped, by client", async () => {
  const world = await startWorld({ now: "2027-03-05T12:00" });
  const { ana } = world;

  await ana.say("review my week");
  expect(ana.last.text).toContain("Nothing was finished, and nothing slipped.");

  for (const task of [
    "Old job @GB",
    "Export the reel due Monday @GB",
    "Invoice due Tuesday @gb",
    "Logo due Wednesday @Nova",
    "Pitch due 20 March @Nova",
    "Tax form",
    "Dropped due Monday",
    "Timesheet every Tuesday",
  ])
    await ana.say(`/task ${task}`);
  await ana.say("/done old job");
  await ana.say("delete dropped");
  await ana.say("remind me on Thursday at 9am to call Dana");

  await world.passUntil("2027-03-10T12:00");
  for (const text of [
    "/done reel",
    "/done tax form",
    "move the logo to 15 March",
    "move the pitch to 25 March",
    "weekly review every Friday at 5pm",
  ])
    await ana.say(text);

  await world.passUntil("2027-03-12T17:00");
  expect(ana.last.text).toBe(
    [
      "📊 Your week · since Fri 5 Mar\n2 tasks done, 3 slipped",
      "GB\n✅ Export the reel · 2 days late\n⚠️ Invoice · was due Tue 9 Mar",
      "Nova\n⚠️ Logo · moved from Wed 10 Mar to Mon 15 Mar",
      "No client\n✅ Tax form\n⚠️ Timesheet · was due Tue 9 Mar",
      "Reminders\n⚠️ call Dana · not confirmed",
    ].join("\n\n"),
  );
});
