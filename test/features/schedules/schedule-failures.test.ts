import { expect, test } from "vitest";
import { eventually, gate, openSchedule, probe, runNow, runsOf, sends } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

async function withProbe(run, { cron, ...options } = {}) {
  const world = await startWorld({ ...options, jobTypes: [probe(run)] });
  await seedSchedule(world, { jobType: "probe", cron });

  return { world, ana: world.ana };
}

function broken() {
  throw new Error("The feed is down");
}

test("a run that fails is retried, and its message arrives once", async () => {
  let tries = 0;
  const { world, ana } = await withProbe(() => (++tries < 3 ? broken() : sends("Third time lucky")));
  await world.passUntil("2027-03-11T09:00");

  expect(ana.texts.slice(1)).toEqual(["Third time lucky"]);
  expect(runsOf(world)).toMatchObject([{ status: "success", attempts: 3 }]);
});

test("a run is retried three times with growing waits, through a restart", async () => {
  const tries = [];
  const { world } = await withProbe(({ now }) => tries.push(now) && broken());

  await world.passUntil("2027-03-11T08:00");
  await world.restart();
  await world.passUntil("2027-03-11T09:00");

  expect(tries.map((at) => (at - tries[0]) / 1000)).toEqual([0, 10, 70, 370]);
  expect(runsOf(world)).toMatchObject([{ status: "failed", attempts: 4 }]);
});

test("three failed runs in a row tell the user once, and again after a recovery", async () => {
  let works = false;
  const { world, ana } = await withProbe(() => (works ? {} : broken()), { cron: "0 13-21 * * *" });
  const notices = () => ana.texts.filter((text) => text.includes("failed 3 times in a row"));

  await world.passUntil("2027-03-10T14:30");
  expect(ana.texts.slice(1)).toEqual([]);

  await world.passUntil("2027-03-10T17:30");
  expect(ana.texts.slice(1)).toEqual(notices());
  expect(notices()).toEqual([expect.stringContaining("The feed is down")]);

  works = true;
  await world.passUntil("2027-03-10T18:30");
  works = false;
  await world.passUntil("2027-03-10T21:30");
  expect(notices()).toHaveLength(2);
});

test("a failed manual run is reported, and its details hold the whole error but no token", async () => {
  const { world, ana } = await withProbe(() => {
    throw new Error(`<start> ${"detail ".repeat(200)}${world.telegram.token} <end>`);
  });
  await runNow(world);
  await world.pass({ minutes: 10 });
  expect(ana.last.text).toContain("Probe failed");

  await ana.press("Details");
  expect(ana.last.text).toMatch(/failed[\s\S]*<start> (detail ){200}.* <end>/);
  expect(world.transcript() + world.logs.join()).not.toContain(world.telegram.token);
  expect(world.core.db.$client.serialize().includes(world.telegram.token)).toBe(false);
});

test("an error longer than a message can still be read to its end", async () => {
  const { world, ana } = await withProbe(() => Promise.reject(new Error(`${"detail ".repeat(900)}<end>`)));
  await runNow(world);
  await world.pass({ minutes: 10 });
  await ana.press("Details");

  expect(ana.last.text).toContain("<end>");
});

test.each(["Disable", "Delete"])("%s ends the retries", async (label) => {
  let tries = 0;
  const { world, ana } = await withProbe(() => ++tries && broken());
  await world.passUntil("2027-03-11T08:00");

  await openSchedule(ana);
  await ana.press(label);
  await world.pass({ hours: 1 });

  expect(tries).toBe(1);
});

test("a schedule never overlaps itself", async () => {
  const slow = gate();
  let started = 0;
  const { world, ana } = await withProbe(() => ++started && slow.opened, { cron: "* * * * *" });
  await openSchedule(ana);

  world.clock.set(world.instant("2027-03-10T12:01"));
  await eventually(world, () => expect(started).toBe(1));
  world.clock.set(world.instant("2027-03-10T12:02"));
  ana.raw.press("Run now");
  await eventually(world, () => expect([ana.toasts.length, runsOf(world).length]).toEqual([1, 2]));

  slow.open(sends("Finished"));
  await world.settle();

  expect(started).toBe(1);
  expect(ana.toasts).toEqual(["It is already running."]);
  expect(runsOf(world)).toMatchObject([
    { status: "success" },
    { status: "skipped", reason: "the run before it was still going" },
  ]);
});

test("a plugin that never returns delays no reminder, is timed out and is tried again", async () => {
  const signals = [];
  const { world, ana } = await withProbe(({ signal }) =>
    signals.push(signal) === 1 ? new Promise(() => {}) : sends("Finished"),
  );
  await ana.say("remind me tomorrow at 8:01am to stretch");

  world.clock.set(world.instant("2027-03-11T08:00"));
  await eventually(world, () => expect(signals).toHaveLength(1));
  world.clock.set(world.instant("2027-03-11T08:01"));
  await eventually(world, () => expect(ana.last.text).toBe("⏰ stretch"));

  world.clock.skip(300_000);
  await world.settle();
  await world.pass({ minutes: 1 });

  expect(signals[0].aborted).toBe(true);
  expect(ana.last.text).toBe("Finished");
  expect(world.sql("select errors from runs where subject = 'schedule'")[0].errors).toContain(
    "did not finish",
  );
});

test("a schedule deleted while it runs sends nothing", async () => {
  const slow = gate();
  const { world, ana } = await withProbe(() => slow.opened);
  await openSchedule(ana);

  ana.raw.press("Run now");
  await eventually(world, () => expect(runsOf(world)).toMatchObject([{ status: "running" }]));
  ana.raw.press("Delete");
  await eventually(world, () => expect(ana.last.text).toContain("Deleted"));

  slow.open(sends("Too late"));
  await world.settle();
  expect(ana.texts).not.toContain("Too late");
});

test("output longer than a message arrives whole", async () => {
  const text = Array.from({ length: 600 }, (_, index) => `Line ${index} 👩‍👩‍👧 <b>`).join("\n");
  const { world, ana } = await withProbe(() => sends(text));
  await world.passUntil("2027-03-11T08:00");

  expect(ana.texts.slice(1).flatMap((part) => part.trim().split("\n"))).toEqual(text.split("\n"));
});
