// A model's calls, as [tool, arguments]: those that cases label as right, and wrong ones made at random.
import fc from "fast-check";
import { editRequest } from "../../src/language/edit-request.ts";
import { clausesOf } from "../../src/language/index.ts";

export const remind = (title, when, more) => ["add_reminder", { title, when, ...more }];
export const change = (action, item, when, more) => ["change_item", { action, items: [item], when, ...more }];
export const job = (jobType, when, config) => ["manage_schedule", { jobType, when, config }];

const ACTIONS = [...editRequest.shape.action.options, "move", "move", "urgent", "not_urgent"];
const TIMES = [
  ...["Monday", "tomorrow", "5am", "Friday at 5pm", "2 hours", "in 20 minutes", "every day at 9am"],
  ...["2027-03-12T16:00", "until Monday", "3 times"],
];

/** A slip in a time that is otherwise right. */
const SLIPS = [
  (when) => when.replace(/[ap]m/, (half) => (half === "am" ? "pm" : "am")),
  (when) => when.replace(/\d+/, (figure) => String(Number(figure) + 1)),
  (when) => when.replace(/\w+day\b|tomorrow/, "Sunday"),
  (when) => when.replace(/^.* at /, "every day at "),
  (when) => when.replace(/^.* at /, "tomorrow at "),
  (when) => when.replace(/^.* at | and .*/, ""),
  (when) => when.replace(/^every | at .*/, ""),
  (when) => when.replace("minutes", "hours"),
];

const some = (...values) => fc.constantFrom(...values);
const maybe = (value, freq = 4) => fc.option(value, { nil: undefined, freq });
const seldom = (value) => fc.oneof({ arbitrary: some(undefined), weight: 6 }, value);
const tool = (name, ...shapes) => fc.tuple(name, fc.oneof(...shapes.map((shape) => fc.record(shape))));

/** The rounds of a turn. Their words and items come mostly from the message, as those are the hardest to catch. */
export function anyRounds(text, items, right) {
  const words = text.replace(/[,.?]/g, "").split(" ");
  const fragment = fc
    .tuple(fc.nat(words.length - 1), some(1, 2, 3))
    .map(([from, count]) => words.slice(from, from + count).join(" "));

  const said = clausesOf(text).flatMap(({ times }) => times.map((time) => time.words));
  const slipped = right.flatMap(([, { when }]) => (when ? SLIPS.map((slip) => slip(when)) : []));
  const near = [...said, ...said, said.join(" "), ...said.flatMap((time) => time.split(" ")), ...slipped];
  const when = maybe(fc.oneof(some(...TIMES), some(...near), some(...near)));

  const isNamed = ({ title }) =>
    words.some((word) => word.length > 3 && title.toLowerCase().includes(word.toLowerCase()));
  const mostlyNamed = (all) =>
    fc.oneof(some(...all), some(...(all.some(isNamed) ? all.filter(isNamed) : all)));
  const timed = items.filter(({ timing }) => timing);

  const call = fc.oneof(
    tool(some("add_reminder", "add_reminder", "add_task"), { title: fc.oneof(some(text), fragment), when }),
    tool(some("manage_schedule"), { jobType: some("digest"), when }),
    ...right.map(([name, args]) =>
      fc.oneof(
        some([name, args]),
        when.map((when) => [name, { ...args, when }]),
      ),
    ),
    ...(items.length > 0
      ? [{ arbitrary: mostlyNamed(items).chain((item) => byId(item, when, fragment)), weight: 3 }]
      : []),
    ...(timed.length > 0 ? [{ arbitrary: byTitle(mostlyNamed(timed), when, fragment), weight: 7 }] : []),
  );

  return fc.oneof(
    { arbitrary: call.map((one) => [[one]]), weight: 4 },
    fc.tuple(call, call).map((both) => [both]),
    fc.tuple(call, call).map(([one, other]) => [[one], [other]]),
  );
}

function byTitle(item, when, title) {
  const rest = { action: some(...ACTIONS), when, title, on: seldom(when), reach: seldom(some("one", "all")) };
  const named = { ...rest, items: fc.tuple(item.map(({ title }) => title)) };
  const several = {
    ...rest,
    items: fc.array(
      item.map(({ title }) => title),
      { minLength: 2, maxLength: 2 },
    ),
  };

  return tool(some("change_item"), named, named, named, named, rest, several, {
    ...rest,
    all: some("everything", "Friday"),
  });
}

function byId({ kind, id }, when, words) {
  const action = (...actions) => ({ action: some(...actions) });
  const [name, ...shapes] = {
    schedule: [
      "manage_schedule",
      { when },
      { when },
      action("disable", "delete", "run"),
      { enabled: some(false) },
      { name: words },
      { config: fc.oneof(some({ lookbackDays: 9 }), fc.record({ prompt: words })) },
      { cron: some("0 5 * * *") },
      { timezone: some("Asia/Tokyo") },
    ],
    reminder: [
      "manage_reminder",
      { when },
      { when },
      action("delete"),
      { title: words },
      { priority: some("high", "low") },
      { nagMinutes: some(5) },
      { timezone: some("UTC") },
    ],
    task: [
      "manage_task",
      { when },
      { when },
      action("delete"),
      { status: some("done", "waiting") },
      { clear: some(["due"]) },
      { estimateMinutes: some(30) },
      { client: words },
      { notices: some("none") },
      { followUp: when },
    ],
    feed: [
      "manage_feed",
      action("delete", "hold_all"),
      { ...action("change"), enabled: some(false) },
      { ...action("change"), waitsForDigest: some(true) },
      { ...action("change"), include: fc.tuple(words) },
    ],
    charge: ["manage_money", action("delete"), { amount: some("5") }, { date: some("2027-03-01") }],
  }[kind] ?? ["manage_note", action("delete", "archive"), { ...action("edit"), text: words }];

  return tool(some(name), ...shapes.map((shape) => ({ id: some(id), ...shape })));
}
