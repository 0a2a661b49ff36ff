import { expect, test, vi } from "vitest";
import { MAIN_KEY, startWebWorld } from "../../support/api.ts";
import { faultyQueue } from "../../support/faulty-queue.ts";
import { probe } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";

const WELL = {
  status: "ok",
  database: "ok",
  queue: "ok",
  clock: "ok",
  delivery: "ok",
  updates: "ok",
  recentFailedRuns: 0,
};

async function healthOf(world) {
  const response = await fetch(`${world.url}/healthz`);

  return [response.status, await response.json()];
}

test("a failed run is counted for a day, with none of its words, and the bot is still well", async () => {
  const world = await startWebWorld({ jobTypes: [probe(() => Promise.reject(new Error("Private")))] });
  expect(await healthOf(world)).toEqual([200, WELL]);

  await seedSchedule(world, { jobType: "probe", cron: "0 8 11 * *" });
  await world.passUntil("2027-03-11T09:00");
  expect(await healthOf(world)).toEqual([200, { ...WELL, recentFailedRuns: 1 }]);

  await world.passUntil("2027-03-12T09:00");
  expect(await healthOf(world)).toEqual([200, WELL]);
});

test("a queue that is away degrades it", async () => {
  const queue = faultyQueue();
  const world = await startWebWorld({ wrapQueue: queue.wrap });
  queue.mode = "refuses";

  expect(await healthOf(world)).toEqual([200, { ...WELL, status: "degraded", queue: "failing" }]);
});

test("a queue that hangs is asked once, and not waited for", async () => {
  const ping = vi.fn(() => new Promise(() => {}));
  const world = await startWebWorld({ wrapQueue: (backend) => ({ ...backend, ping }) });

  for (const answer of await Promise.all([healthOf(world), healthOf(world)]))
    expect(answer).toEqual([200, { ...WELL, status: "degraded", queue: "failing" }]);
  expect(ping).toHaveBeenCalledOnce();
});

test("an outage of Telegram degrades it once a message has waited", async () => {
  const world = await startWebWorld();
  await world.ana.say("remind me in 1 minute to stretch");
  world.telegram.fail(500, { times: 1000 });
  await world.pass({ minutes: 7 });

  expect(await healthOf(world)).toEqual([200, { ...WELL, status: "degraded", delivery: "behind" }]);
});

test("a clock that cannot write is a 503, until it can", async () => {
  const world = await startWebWorld();
  await world.ana.say("remind me in 1 minute to stretch");

  world.expectBacklog();
  world.core.db.$client.pragma("query_only = on");
  await world.jumpTo("2027-03-10T12:03");
  expect(await healthOf(world)).toEqual([503, { ...WELL, status: "down", clock: "behind" }]);

  world.core.db.$client.pragma("query_only = off");
  await world.settle();
  expect(await healthOf(world)).toEqual([200, WELL]);
});

test("a database that cannot be read is a 503 that does not quote the error", async () => {
  const world = await startWebWorld();
  world.core.db.$client.exec("alter table timers rename to lost");

  expect(await healthOf(world)).toEqual([
    503,
    { ...WELL, status: "down", database: "failing", clock: null, delivery: null, recentFailedRuns: null },
  ]);
});

test("neither it nor a scrape reads through the history", async () => {
  const world = await startWebWorld();
  const prepare = vi.spyOn(world.core.db.$client, "prepare");
  await healthOf(world);
  await fetch(`${world.url}/metrics`, { headers: { authorization: `Bearer ${MAIN_KEY}` } });

  const queries = prepare.mock.calls.map(([query]) => query).filter((query) => /count\(|min\(/.test(query));
  const steps = queries.flatMap((query) =>
    world
      .sql(`explain query plan ${query}`, ...(query.match(/\?/g) ?? []).map(() => 1))
      .map(({ detail }) => detail),
  );

  expect(queries.length).toBeGreaterThanOrEqual(6);
  for (const step of steps.filter((each) => /^(SCAN|SEARCH) (runs|outbox|timers)/.test(each)))
    expect(step).toMatch(/^SEARCH .*(status=|rowid=|timers_due)/);
});
