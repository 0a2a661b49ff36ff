import { GROUP_ZONE } from "../rig/groups.ts";
import { until } from "../until.ts";

const EVERY_MINUTE = "* * * * *";

const onTask = (name, action) => ({ name, trigger: "task.created", condition: { source: "chat" }, action });

const TASK_RULES = [
  onTask("Tell", { type: "notify", template: "Seen {{task_title}}" }),
  onTask("Invoice", { type: "create_task", template: "Bill {{task_title}}" }),
  onTask("Steps", { type: "add_checklist", items: ["Check"] }),
  { name: "Clock", trigger: "cron", when: EVERY_MINUTE, action: { type: "notify", template: "Tick" } },
];

const NOTE_RULE = {
  name: "Filed",
  trigger: "note.created",
  action: { type: "notify", template: "Filed {{note_title}}" },
};

/** Subscriptions, rules, podcast schedules and the settings of groups, made in the chat before the first fault. */
export function setUpFeatures({ readers, planners, listeners, followers, groups, model, site, log, stamp }) {
  async function answerTo(person, act, pattern) {
    const shown = () => person.messages.filter(({ text }) => pattern.test(text)).length;
    const before = shown();

    act();
    await until(`an answer like ${pattern}`, () => shown() > before);
  }

  const say = (person, text, pattern) => answerTo(person, () => person.say(text), pattern);

  async function arrange(person, tool, args) {
    const words = `kindly set up ${args.name} as it is in my schedule`;
    const receipt = new RegExp(`^✅ .*${args.name}`);

    model.plan(words, { tool, args, spared: true });
    await say(person, words, new RegExp(`^(✅|Add) .*${args.name}`));

    // What the words do not bear out, such as a rule's time, waits for a press.
    const proposal = person.messages.find(({ text }) => text.startsWith(`Add ${args.name}?`));
    if (proposal) await answerTo(person, () => person.press("Add", proposal), receipt);
  }

  async function raiseCap(person) {
    await say(person, "/settings", /at most 4 messages/);
    await answerTo(person, () => person.press("Daily cap"), /1 to 50|How many/i);
    await say(person, "50", /at most 50 messages/);
  }

  async function subscribe(person) {
    await say(person, `/subscribe ${site.feedUrl(person.id)}`, /^✅ Subscribed/);
    await say(person, "poll my feeds every minute", /^(✅|✏️) .*Feeds/);
  }

  async function setUpReader(person) {
    await raiseCap(person);
    await subscribe(person);
    await arrange(person, "manage_rule", NOTE_RULE);
  }

  async function setUpPlanner(person) {
    await raiseCap(person);
    for (const rule of TASK_RULES) await arrange(person, "manage_rule", rule);

    log.clockRules.push({ chatId: person.id, ...stamp() });
  }

  function setUpListener(person) {
    const config = { feedUrl: site.feedUrl(person.id), podcast: true, maxItemsPerRun: 20 };
    const args = { action: "upsert", name: `Show ${person.id}`, jobType: "rss", cron: EVERY_MINUTE, config };

    return arrange(person, "manage_schedule", args);
  }

  function setUpGroup([member]) {
    log.groups.push({ chatId: member.id, zone: GROUP_ZONE });
    return say(member, `/timezone ${GROUP_ZONE}`, /^🌍/);
  }

  return Promise.all([
    ...Object.values(groups).flat().map(setUpGroup),
    ...followers.map(subscribe),
    ...readers.map(setUpReader),
    ...planners.map(setUpPlanner),
    ...listeners.map(setUpListener),
  ]);
}
