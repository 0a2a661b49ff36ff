import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { until } from "../until.ts";

// The bot looks at the wall clock once a second.
const NOTICE_A_STEP = 1200;

export async function kill(rig, since = performance.now()) {
  await rig.bot.end("SIGKILL");

  // Requests that were already in a socket still arrive.
  await sleep(50);
  rig.cut(since);
  rig.halt(since);
}

export async function restart({ bot }) {
  bot.start();
  await bot.ready();
}

/** Kills the bot from within the first event that `listen` reports. */
async function killOn(rig, what, listen) {
  let killed;
  const stopListening = listen(() => {
    killed ??= kill(rig);
  });

  await until(what, () => killed !== undefined).finally(stopListening);
  await killed;
  await restart(rig);
}

/** With a file size limit of 0 every write to a file fails, as on a full disk. Node ignores the SIGXFSZ. */
function limitFileSize({ bot }, limit) {
  return promisify(execFile)("prlimit", ["--pid", String(bot.pid()), `--fsize=${limit}:`]);
}

export const PROCESS_FAULTS = {
  async "kill-at-random"(rig, random) {
    await sleep(random.between(0, 1500));
    await kill(rig);
    await sleep(random.pick([0, 0, 0, 3000]));
    await restart(rig);
  },

  "kill-on-update": (rig, random) => {
    const delay = random.between(0, 12);

    return killOn(rig, "an update", (strike) =>
      rig.telegram.onAnswer(({ method }, { result }) => {
        if (method === "getUpdates" && result?.length > 0) setTimeout(strike, delay);
      }),
    );
  },

  "kill-in-send": (rig) =>
    killOn(rig, "a send", (strike) => rig.telegram.onEvent(({ kind }) => kind === "sent" && strike())),

  // Rings, runs, polls and rules on a clock all come due then, and share commits.
  async "kill-on-the-minute"(rig, random) {
    const { clock } = rig;
    const minute = Math.ceil((clock.highest() + NOTICE_A_STEP) / 60_000) * 60_000;

    clock.step(minute - NOTICE_A_STEP - clock.now());
    await sleep(NOTICE_A_STEP + random.between(0, 60));
    await kill(rig);
    await restart(rig);
  },

  // One chapter's speech is finished, and the next is under way.
  "kill-in-speech": (rig) =>
    killOn(rig, "the second chapter of an episode", (strike) => {
      const { features, speech, log } = rig;
      const pairs = [];
      const isAsked = (tag) => log.speeches.some((piece) => piece.tag === tag);
      const onSpeech = () => pairs.some((pair) => pair.every(isAsked)) && strike();

      // A run may be under way already, and a failing model may spoil a script.
      function prompt() {
        if (rig.site.unfetched(rig.listeners[0].id) < 8) pairs.push(features.publishPair());
        features.runPodcast();
      }

      const timer = setInterval(prompt, 5000);
      speech.on("asked", onSpeech);
      prompt();

      return () => {
        clearInterval(timer);
        speech.off("asked", onSpeech);
      };
    }),

  async "kill-in-start"(rig, random) {
    await kill(rig);
    rig.bot.start();
    await sleep(random.between(200, 1800));
    await kill(rig);
    await restart(rig);
  },

  async "full-disk"(rig, random) {
    const since = performance.now();

    await limitFileSize(rig, 0);
    await sleep(random.between(1500, 4000));
    await limitFileSize(rig, "unlimited");
    rig.halt(since);
    await rig.probe("a full disk");
  },

  async "full-disk-then-kill"(rig, random) {
    const since = performance.now();

    await limitFileSize(rig, 0);
    await sleep(random.between(500, 2000));
    await kill(rig, since);
    await restart(rig);
  },
};
