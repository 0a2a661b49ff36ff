import { expect, test } from "vitest";
import { MAIN_KEY, startWebWorld } from "../support/api.ts";
import { faultyQueue } from "../support/faulty-queue.ts";
import { probe } from "../support/schedules.ts";
import { seedSchedule } from "../support/seed.ts";

const ask = (world, key) =>
  fetch(`${world.url}/metrics`, { headers: { connection: "close", authorization: `Bearer ${key}` } });

/** By name and labels, without the prefix. */
async function scrape(world) {
  const lines = (await (await ask(world, MAIN_KEY)).text()).split("\n").filter((line) => /^\w/.test(line));

  return Object.fromEntries(
    lines
      .map((line) => line.replace("tickler_", "").split(" "))
      .map(([name, value]) => [name, Number(value)]),
  );
}

test("only WEB_API_KEY opens them, and they name nobody", async () => {
  const world = await startWebWorld();
  await world.ana.say("remind me in 1 minute to feed the walrus");
  await world.pass({ minutes: 1 });

  for (const key of ["", "wrong", await world.keyOf(world.ana)])
    expect((await ask(world, key)).status).toBe(401);

  const response = await ask(world, MAIN_KEY);
  const text = await response.text();
  const labels = text.match(/^tickler_.*/gm).flatMap((line) => line.match(/\w+(?==")/g) ?? []);

  expect(response.headers.get("content-type")).toContain("text/plain; version=0.0.4");
  expect(new Set(labels)).toEqual(new Set(["subject", "outcome", "result", "kind", "le"]));
  expect(text).not.toMatch(/walrus|Ana/);
  expect(text).toMatch(/^process_resident_memory_bytes \d/m);
  expect(text).toMatch(/^nodejs_eventloop_lag_p99_seconds /m);

  await world.stop();
  await world.start({ WEB_API_KEY: undefined });
  expect((await ask(world, "")).status).toBe(401);
});

test("a ring that an outage holds up shows as owed, and then as late", async () => {
  const world = await startWebWorld();
  await world.ana.say("remind me in 1 minute to stretch");

  world.telegram.fail(500, { times: 1000 });
  await world.pass({ minutes: 3 });
  expect(await scrape(world)).toMatchObject({
    owed_messages: 1,
    oldest_owed_message_seconds: 120,
    clock_lag_seconds: 0,
    'sends_total{result="retry"}': world.telegram.faults.length,
  });

  world.telegram.heal();
  await world.settle();
  expect(await scrape(world)).toMatchObject({
    owed_messages: 0,
    updates_handled_total: 1,
    'sends_total{result="sent"}': 2,
    'runs_total{subject="task",outcome="success"}': 1,
    'delivery_lateness_seconds_sum{kind="ring"}': 120,
    'delivery_lateness_seconds_count{kind="ring"}': 1,
  });
});

test("time spent down counts as lateness, and a hold does not", async () => {
  const world = await startWebWorld();
  const { ana } = world;
  await ana.say("remind me in 1 minute to stretch");
  await ana.say("remind me at 15:00 to drink");
  await world.restart("2027-03-10T12:11");

  await ana.say("/pause until 18:00");
  await world.passUntil("2027-03-10T18:00");

  expect(await scrape(world)).toMatchObject({
    'delivery_lateness_seconds_sum{kind="ring"}': 600,
    'delivery_lateness_seconds_count{kind="ring"}': 2,
  });
});

test("a run counts once however often it is tried, and not when its commit is undone", async () => {
  const queue = faultyQueue();
  const jobTypes = [probe(() => Promise.reject(new Error("Broken")))];
  const world = await startWebWorld({ jobTypes, wrapQueue: queue.wrap });
  await seedSchedule(world, { jobType: "probe" });
  await world.passUntil("2027-03-11T09:00");
  await world.jumpTo("2027-03-12T20:00");

  const undone = () =>
    world.core.transaction(() => {
      world.core.db.$client.exec("update runs set status = 'running'; update runs set status = 'failed'");
      throw new Error("Undone");
    });
  expect(undone).toThrow("Undone");
  queue.mode = "refuses";

  expect(await scrape(world)).toMatchObject({
    'runs_total{subject="schedule",outcome="failed"}': 1,
    'runs_total{subject="schedule",outcome="skipped"}': 1,
    'runs_total{subject="schedule",outcome="success"}': 0,
    queue_up: 0,
    updates_up: 1,
  });
});
