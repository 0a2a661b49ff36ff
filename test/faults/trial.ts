import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { runCalendars, setUpCalendars } from "./calendars.ts";
import { check } from "./checker/index.ts";
import { setUpFeatures } from "./features/setup.ts";
import { createFeatureWorkload } from "./features/workload.ts";
import { runHousehold, setUpHousehold } from "./household.ts";
import { injectFaults } from "./inject/lanes.ts";
import { startPressing } from "./presses.ts";
import { createRandom } from "./random.ts";
import { playBack } from "./rig/audio.ts";
import { hasWork, integrityOf, runHistory, storedItems } from "./rig/database.ts";
import { startRig } from "./rig/index.ts";
import { startProbe } from "./rig/probe.ts";
import { Stuck, until } from "./until.ts";
import { runWatches, setUpWatches } from "./watches.ts";
import { createWorkload } from "./workload.ts";

/** One bot on one queue, from an empty folder to the checker's verdict. */
export async function runTrial({ dist, folder, queue, seed, plan }) {
  const began = performance.now();
  const rig = await startRig({ dist, folder, queue, plan });
  const { bot, telegram, model, dataDir } = rig;
  const stuck = [];
  let calmAt = 0;
  let settledAt = 0;

  try {
    await bot.ready();
    rig.probe = await startProbe(rig);
    await Promise.all([setUpFeatures(rig), setUpHousehold(rig), setUpCalendars(rig), setUpWatches(rig)]);
    await torment(rig, { queue, seed, plan });

    calmAt = await settle(rig);
    // Only rings and outputs are left to send, so these failures cannot be spent on receipts.
    telegram.fail(500, { times: plan.failsAtEnd ?? 0 });
    for (const minutes of plan.lastSteps) {
      rig.clock.step(rig.clock.highest() - rig.clock.now() + minutes * 60_000);
      settledAt = await settle(rig);
    }
    await bot.end("SIGTERM");
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    if (!rig.probe) throw new Error(`The bot never got going:\n${bot.output.slice(-20).join("\n")}`);

    stuck.push(error.message);
  } finally {
    rig.halted = true;
    await rig.close();
    writeFileSync(join(folder, "bot.log"), bot.output.join("\n"));
  }

  for (const message of rig.log.messages)
    message.audio &&= await playBack(message.audio, join(folder, "upload.mp3"));

  const log = {
    ...rig.log,
    calmAt,
    settledAt,
    stuck,
    history: runHistory(dataDir),
    stored: storedItems(dataDir),
    integrity: integrityOf(dataDir),
    exits: bot.exits,
    output: bot.output,
    secrets: rig.secrets,
    // A restart forgets the pace, so Telegram's own flood limit is counted but allowed.
    slowedDown: telegram.rejections.filter(({ status }) => status === 429).length,
    rejections: [
      ...telegram.rejections
        .filter((call) => call.status !== 429 && !isSecondDelete(call, telegram.calls))
        .map(({ method, description }) => `${method}: ${description}`),
      ...model.server.rejections.map(({ message }) => message),
    ],
  };
  writeFileSync(join(folder, "log.json"), JSON.stringify(log));

  return { queue, log, ...check(log), seconds: Math.round((performance.now() - began) / 1000) };
}

async function torment(rig, { queue, seed, plan }) {
  const workload = createWorkload(rig, plan, createRandom(seed, "workload"));
  rig.workload = workload;
  const stopPressing = startPressing(rig, createRandom(seed, "presses"));
  rig.features = createFeatureWorkload(rig, createRandom(seed, "features"));
  let injected = false;

  const isOver = () => rig.halted || (injected && workload.reminders() >= plan.reminders);
  const working = Promise.all([
    workload.run(isOver),
    rig.features.run(plan.features?.gap, isOver),
    runWatches(rig, plan.watchGap, isOver),
    runCalendars(rig, plan.seconds, createRandom(seed, "calendars"), isOver),
    runHousehold(rig, plan.householdGap, createRandom(seed, "household"), isOver),
  ]);

  // On to the first minute, so that schedules run from the start.
  await until("the first schedules", () => rig.people.slice(0, 5).every((person) => person.last));
  rig.clock.step(60_000 - (rig.clock.now() % 60_000));

  await injectFaults(rig, { queue, seed, plan });
  injected = true;
  await working;
  stopPressing();
  rig.site.hangUp();
  workload.pileUp(plan.backlog ?? 0);
}

/** Waits until the bot has nothing left to do, and returns the wall time up to which that holds. */
function settle({ clock, telegram, dataDir }) {
  return until(
    "the bot to finish its work",
    () => {
      const now = clock.now();

      return telegram.unconfirmed === 0 && !hasWork(dataDir, now) && now;
    },
    200,
  );
}

/** A delete that was in flight at a fault is made again, and then finds its message gone. */
function isSecondDelete({ method, payload }, calls) {
  const didTheSame = (call) =>
    call.method === method && call.status === 200 && isDeepStrictEqual(call.payload, payload);

  return method === "deleteMessage" && calls.some(didTheSame);
}
