import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { defineJobType, z } from "../../src/plugin-api.ts";
import { MAIN_KEY, startApiWorld } from "../support/api.ts";

const DAILY = { jobType: "digest", cron: "0 8 * * *" };

test("the curl examples in the docs deliver in the chat", async () => {
  const world = await startApiWorld();
  await world.ana.say("/note Call the plumber");
  const examples = [...readFileSync("docs/api.md", "utf8").matchAll(/```sh\n(curl .*?)```/gs)];
  expect(examples).toHaveLength(3);

  for (const [, command] of examples) {
    const env = { PATH: process.env.PATH, WEB_API_KEY: MAIN_KEY };
    const { stdout } = await promisify(execFile)(
      "sh",
      ["-c", command.replace("http://127.0.0.1:8080", world.url)],
      { env },
    );
    expect(JSON.parse(stdout).error).toBeUndefined();
  }
  await world.settle();
  await world.passUntil("2027-03-11T08:00");

  expect(world.ana.texts.slice(1)).toEqual([
    "The backup has finished.",
    "⏰ Take the bread out",
    expect.stringMatching(/Morning digest.*Call the plumber/s),
  ]);
});

test("a schedule is created, read, changed and deleted, and the clock follows at once", async () => {
  const { api, ...world } = await startApiWorld();

  const created = await api("POST /api/schedules", DAILY);
  expect(created).toMatchObject({
    status: 201,
    schedule: {
      name: "Digest",
      cron: "0 8 * * *",
      timezone: null,
      enabled: true,
      inWords: "Every day at 08:00",
    },
  });
  expect(created.schedule.next).toEqual([
    "2027-03-11T07:00:00.000Z",
    "2027-03-12T07:00:00.000Z",
    "2027-03-13T07:00:00.000Z",
  ]);
  const path = `/api/schedules/${created.schedule.id}`;

  const changed = await api(`PATCH ${path}`, { when: "every day at 1pm", config: { lookbackDays: 3 } });
  expect(changed.schedule).toMatchObject({ name: "Digest", config: { lookbackDays: 3 } });
  await world.passUntil("2027-03-10T13:00");
  expect(world.ana.texts).toHaveLength(1);

  const { runs } = await api(`GET ${path}`);
  expect(runs).toMatchObject([{ cause: "timer", status: "success", explanation: "delivered" }]);
  expect((await api(`GET /api/runs/${runs[0].id}`)).run).toEqual(runs[0]);
  expect((await api(`PATCH ${path}`, { config: { lookbackDays: null } })).schedule.config).toEqual({});

  expect((await api(`DELETE ${path}`)).status).toBe(200);
  await world.pass({ days: 2 });
  expect(world.ana.texts).toHaveLength(1);
  expect((await api(`GET ${path}`)).status).toBe(404);
  expect((await api("GET /api/schedules")).schedules).toEqual([]);
});

test("POST updates when it has an id, or asks for the same schedule again", async () => {
  const { api } = await startApiWorld();
  const { schedule } = await api("POST /api/schedules", { ...DAILY, timezone: "Asia/Tokyo", name: "Mine" });

  expect(
    await api("POST /api/schedules", { jobType: "digest", preset: "daily", timezone: "Asia/Tokyo" }),
  ).toMatchObject({ status: 200, schedule: { id: schedule.id } });
  expect(await api("POST /api/schedules", { id: schedule.id, enabled: false })).toMatchObject({
    status: 200,
    schedule: { ...schedule, enabled: false, next: [] },
  });
  const again = { ...DAILY, timezone: "Asia/Tokyo" };
  expect((await api("POST /api/schedules", { ...again, name: "Mine" })).schedule).toMatchObject({
    id: schedule.id,
    enabled: false,
  });
  expect((await api("POST /api/schedules", { ...again, name: "Other" })).status).toBe(201);
  expect((await api(`PATCH /api/schedules/${schedule.id}`, schedule)).schedule).toEqual(schedule);
  expect((await api("POST /api/schedules", { ...DAILY, id: 99 })).status).toBe(404);
});

test("a run is refused with 409 while one is under way, and not after", async () => {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  const slow = defineJobType({
    type: "slow",
    title: "Slow",
    description: "",
    words: [],
    config: z.object({}),
    run: () => promise.then(() => ({ message: { text: "Finished", entities: [] } })),
  });
  const world = await startApiWorld({ jobTypes: [slow] });
  const { schedule } = await world.api("POST /api/schedules", { ...DAILY, jobType: "slow" });
  const run = (body) => world.api(`POST /api/schedules/${schedule.id}/run`, body, { wait: false });

  expect(await run()).toMatchObject({ status: 202, run: { cause: "manual" } });
  expect((await run({ force: true })).status).toBe(409);
  resolve();
  await world.settle();

  expect((await run()).status).toBe(202);
  await world.settle();
  expect((await world.api(`POST /api/schedules/${schedule.id}/run?force=true`)).run.cause).toBe("forced");
  expect(world.ana.texts).toEqual(["Finished", "Finished", "Finished"]);
  expect(await world.api(`GET /api/schedules/${schedule.id}/runs?limit=2`)).toMatchObject({
    total: 3,
    nextOffset: 2,
    runs: [{ cause: "forced" }, { cause: "manual" }],
  });
});

test("an error names its field, and stores nothing", async () => {
  const { api } = await startApiWorld();
  const cases = [
    [{ ...DAILY, jobType: "newsletter" }, "jobType", /digest, resurface/],
    [{ cron: "0 8 * * *" }, "jobType", /digest/],
    [{ jobType: "digest" }, "when", /needs a time/],
    [{ ...DAILY, cron: "0 8 30 2 *" }, "cron", /never/],
    [{ ...DAILY, cron: "soon" }, "cron", /five fields/],
    [{ ...DAILY, preset: "daily" }, "preset", /only one/],
    [{ jobType: "digest", when: "every day at 7" }, "when", /07:00.*19:00/],
    [{ jobType: "digest", at: "2020-01-01T10:00:00Z" }, "at", /passed/],
    [{ jobType: "digest", at: "04/05" }, "at", /Write it as/],
    [{ jobType: "digest", rrule: "FREQ=SECONDLY" }, "rrule", /once a minute/],
    [{ ...DAILY, timezone: "Mars/Olympus" }, "timezone", /./],
    [{ ...DAILY, config: { lookbackDays: "many" } }, "config.lookbackDays", /./],
    [{ ...DAILY, config: { lookback: 3 } }, "config.lookback", /lookbackDays/],
    [{ ...DAILY, enabled: "yes" }, "enabled", /boolean/],
    [{ ...DAILY, name: "x".repeat(101) }, "name", /100/],
    [{ ...DAILY, job_type: "digest" }, "job_type", /jobType/],
  ];

  for (const [body, field, message] of cases) {
    expect(await api("POST /api/schedules", body), JSON.stringify(body)).toMatchObject({
      status: 400,
      error: { field, message: expect.stringMatching(message) },
    });
  }
  expect((await api("GET /api/schedules")).total).toBe(0);
});

test("plugins come with their config schemas", async () => {
  const { api } = await startApiWorld();
  const { plugins } = await api("GET /api/plugins");

  expect(plugins.find(({ type }) => type === "digest").configSchema.properties.lookbackDays.type).toBe(
    "integer",
  );
  expect(plugins.find(({ type }) => type === "article")).toMatchObject({ kind: "source", enabled: true });
  expect(JSON.stringify(plugins)).not.toContain('"labels"');
});

test("a chat with no zone takes no local time, unless the call names one", async () => {
  const { api } = await startApiWorld({ env: { DEFAULT_TIMEZONE: "" } });

  expect((await api("POST /api/schedules", DAILY)).error.message).toMatch(/no time zone/);
  expect((await api("POST /api/reminders", { title: "Bread", when: "in 40 minutes" })).status).toBe(201);
  expect((await api("POST /api/reminders", { title: "Bread", when: "in 2 days at 9am" })).status).toBe(400);
  expect(
    (await api("POST /api/schedules", { ...DAILY, timezone: "Pacific/Auckland" })).schedule.next[0],
  ).toBe("2027-03-10T19:00:00.000Z");
  expect((await api("POST /api/reminders", { title: "x", dueAt: "2027-03-10T15:00+02:00" })).task.dueAt).toBe(
    "2027-03-10T13:00:00.000Z",
  );
});
