import { setTimeout as sleep } from "node:timers/promises";
import { readMessage } from "./checker/read.ts";
import { firstId } from "./rig/groups.ts";
import { tagFor } from "./tags.ts";

const MINUTE = 60_000;

const FAULTY = [
  { fault: "throws", always: true },
  { fault: "hangs", always: true },
  { fault: "throws", always: false },
  { fault: "hangs", always: false },
];

// With its rings, this keeps a group just under its limit of 20 messages a minute.
const GROUP_GAP = 8000;

/** People who ask for things through the chat. Each request carries a word of its own, its tag. */
export function createWorkload({ people, groups, telegram, arrivals, model, log, stamp }, plan, random) {
  const withoutSchedule = [...people];
  // What each person will say once the receipt has come.
  const changes = new Map();

  function request(person, kind, details = {}) {
    const tag = tagFor("ref", log.requests.length);

    log.requests.push({
      tag,
      kind,
      chatId: firstId(person.id),
      topicId: person.topicId,
      ...details,
      ...stamp(),
    });
    return tag;
  }

  function throughModel(person, tag, call) {
    // A call runs at once only if the message asks for it, and gives its time.
    const wish = call.args.jobType
      ? "a new schedule would be lovely"
      : `a nudge would be lovely ${call.args.when}`;

    model.plan(`kindly arrange ${tag}`, call);
    person.say(`kindly arrange ${tag}, as ${wish}, if you can`);
  }

  function oneOffs(person, count, seconds = random.between(2, 45)) {
    const lines = Array.from({ length: count }, () => {
      const tag = request(person, "once", { delay: seconds * 1000 });

      return `remind me in ${seconds} seconds to water ${tag}${random.pick(["", "", " !high", " !low"])}`;
    });

    person.say((person.id < 0 ? `@${telegram.username} ` : "") + lines.join("\n"));
  }

  function remind(person, seconds) {
    const tag = request(person, "once", { delay: seconds * 1000 });

    person.say(`/remind in ${seconds} seconds to water ${tag}`);
    return tag;
  }

  function warned(person) {
    const tag = request(person, "warned", { delay: 25 * MINUTE });

    person.say(`remind me in 25 minutes to water ${tag}, warn me 24 minutes before`);
  }

  function moved(person) {
    const tag = request(person, "moved", { delay: 25 * MINUTE });
    const seconds = random.between(5, 45);

    person.say(`remind me in 25 minutes to water ${tag}`);
    changes.set(tag, { person, words: `move water ${tag} to in ${seconds} seconds`, delay: seconds * 1000 });
  }

  function skipped(person) {
    const tag = request(person, "skipped", { delay: 10 * MINUTE, times: 2 });

    person.say(`remind me every 10 minutes 2 times to water ${tag}`);
    changes.set(tag, { person, words: `skip the next water ${tag}` });
  }

  arrivals.on("message", (message) => {
    const tag = readMessage(message)[0]?.tag;
    const { person, words, delay } = changes.get(tag) ?? {};
    if (!changes.delete(tag)) return;

    log.requests.find((one) => one.tag === tag).change = { delay, ...stamp() };
    person.say(words);
  });

  function repeat(person) {
    person.say(
      `remind me every minute 3 times to water ${request(person, "repeat", { delay: 60_000, times: 3 })}`,
    );
  }

  function byModel(person) {
    const seconds = random.between(5, 45);
    const tag = request(person, "once", { delay: seconds * 1000, byModel: true });
    const args = { action: "upsert", title: `water ${tag}`, when: `in ${seconds} seconds` };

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
    ...(plan.byName ? [warned, moved, skipped] : []).map((act) => [1, act]),
    [1, () => schedule()],
  ].flatMap(([weight, act]) => Array(weight).fill(act));

  const reminders = () => log.requests.filter(({ delay }) => delay).length;

  async function talkIn(members, isOver) {
    for (let next = 0; !isOver(); await sleep(100)) {
      if (performance.now() < next) continue;

      next = performance.now() + GROUP_GAP;
      oneOffs(random.pick(members), random.between(1, 3));
    }
  }

  return {
    reminders,
    remind,

    /** More than the bot sends in full after an outage, so that it folds them into pages. */
    pileUp(count) {
      for (let left = count; left > 0; left -= 22) oneOffs(people[0], Math.min(left, 22), 20 * 60);
    },

    async run(isOver) {
      for (const config of [...FAULTY, undefined]) schedule(config);

      // More than a minute's worth of receipts. It comes first, so that waiting out the limit costs no time.
      for (const members of groups.crowded)
        for (let said = 0; said < 22; said++) remind(random.pick(members), 30);
      for (const members of [...groups.basic, ...groups.forums]) void talkIn(members, isOver);

      while (!isOver()) {
        random.pick(mix)(random.pick(people));
        // On a busy machine the faults take longer, and a full pace throughout would bury the bot.
        await sleep(reminders() > plan.reminders * 1.5 ? plan.gap * 5 : plan.gap);
      }
    },
  };
}
