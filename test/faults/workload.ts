import { setTimeout as sleep } from "node:timers/promises";
import { tagFor } from "./tags.ts";

const FAULTY = [
  { fault: "throws", always: true },
  { fault: "hangs", always: true },
  { fault: "throws", always: false },
  { fault: "hangs", always: false },
];

/** People who ask for things through the chat. Each request carries a word of its own, its tag. */
export function createWorkload({ people, model, log, stamp }, random) {
  const withoutSchedule = [...people];

  function request(person, kind, details = {}) {
    const tag = tagFor("ref", log.requests.length);

    log.requests.push({ tag, kind, chatId: person.id, ...details, ...stamp() });
    return tag;
  }

  function throughModel(person, tag, plan) {
    model.plan(`kindly arrange ${tag}`, plan);
    person.say(`kindly arrange ${tag}`);
  }

  function oneOffs(person, count) {
    const seconds = random.between(2, 45);
    const lines = Array.from({ length: count }, () => {
      const tag = request(person, "once", { delay: seconds * 1000 });

      return `remind me in ${seconds} seconds to water ${tag}${random.pick(["", "", " !high", " !low"])}`;
    });

    person.say(lines.join("\n"));
  }

  function repeat(person) {
    person.say(
      `remind me every minute 3 times to water ${request(person, "repeat", { delay: 60_000, times: 3 })}`,
    );
  }

  function byModel(person) {
    const seconds = random.between(5, 45);
    const tag = request(person, "once", { delay: seconds * 1000, byModel: true });
    const args = { action: "upsert", title: `water ${tag}`, in: `PT${seconds}S` };

    throughModel(person, tag, { tool: "manage_reminder", args });
  }

  function note(person) {
    person.say(`/note about ${request(person, "note")}`);
  }

  /** One to a chat, since the bot merges schedules that are alike. */
  function schedule(config) {
    const person = withoutSchedule.shift();
    if (!person) return;

    const tag = request(person, "schedule", { byModel: true, faulty: Boolean(config) });
    const args = {
      action: "upsert",
      name: tag,
      jobType: config ? "faulty" : "digest",
      cron: "* * * * *",
      config,
    };

    // The faulty ones must come to be, or their kinds of fault would be missing.
    throughModel(person, tag, { tool: "manage_schedule", args, spared: Boolean(config) });
  }

  const mix = [
    [7, (person) => oneOffs(person, 1)],
    [3, (person) => oneOffs(person, random.between(2, 5))],
    [2, repeat],
    [4, byModel],
    [3, note],
    [1, () => schedule()],
  ].flatMap(([weight, act]) => Array(weight).fill(act));

  return {
    reminders: () => log.requests.filter(({ kind }) => kind === "once" || kind === "repeat").length,

    async run(gap, isOver) {
      for (const config of [...FAULTY, undefined]) schedule(config);

      while (!isOver()) {
        random.pick(mix)(random.pick(people));
        await sleep(gap);
      }
    },
  };
}
