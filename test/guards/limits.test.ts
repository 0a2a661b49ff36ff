import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/base/limits.ts";
import { packagePath } from "../../src/base/package-root.ts";
import { saveTransaction } from "../../src/features/money/operations.ts";
import { listenToNote } from "../../src/features/podcasts/operations.ts";
import { saveRule } from "../../src/features/rules/operations.ts";
import { saveTask } from "../../src/features/tasks/operations.ts";
import { until } from "../process/tickler.ts";
import { hangs } from "../stand-ins/openai.ts";
import { listenTo, startSpeakingWorld } from "../support/podcast.ts";
import { perform } from "../support/tasks.ts";
import { startWorld } from "../support/world.ts";

/** Copies a table's one row until it has `total`. */
function fill(world, table, total) {
  const columns = world
    .sql(`select name from pragma_table_info('${table}') where name != 'id'`)
    .map(({ name }) => `"${name}"`);

  world.core.db.$client.exec(`
    with recursive copies(number) as (select 2 union all select number + 1 from copies where number < ${total})
    insert into ${table} (${columns}) select ${columns} from copies, (select * from ${table} limit 1)`);
}

test("the manual's table has every limit", () => {
  const manual = readFileSync(packagePath("docs/reliability.md"), "utf8");
  const { downloadBytes, ...counted } = LIMITS;

  expect(manual).toContain(`${downloadBytes / 2 ** 20} MB`);
  const numbers = manual.slice(manual.indexOf("## Limits")).match(/\d+(,\d{3})*/g);
  for (const [name, limit] of Object.entries(counted))
    expect(numbers, name).toContain(limit.toLocaleString("en"));
});

test("a reminder with too long a title is refused, and the other lines of its message are set", async () => {
  const { ana, sql } = await startWorld();

  await ana.say(`remind me at 5pm to ${"write ".repeat(200)}\nremind me at 6pm to eat`);

  expect(ana.texts[0]).toContain("longer than 1000 characters");
  expect(sql("select title from tasks")).toEqual([{ title: "eat" }]);
});

test("a message with too many reminders sets none and says so", async () => {
  const { ana, sql } = await startWorld();

  await ana.say(
    Array.from(
      { length: LIMITS.remindersPerMessage + 1 },
      (_, index) => `remind me at 5pm to do ${index}`,
    ).join("\n"),
  );

  expect(ana.last.text).toContain("Nothing is set");
  expect(sql("select id from tasks")).toEqual([]);
});

test.each([
  ["tasks", LIMITS.openReminders, "remind me at 5pm to eat", "remind me at 6pm to sleep"],
  ["schedules", LIMITS.schedules, "digest every day at 8am", "digest every day at 9am"],
  ["notes", LIMITS.notes, "/note one", "/note two"],
])("a chat that is full of %s refuses one more", async (table, limit, first, another) => {
  const world = await startWorld();
  await world.ana.say(first);
  fill(world, table, limit);

  await world.ana.say(another);

  expect(world.ana.last.text).toContain("which is the limit");
  expect(world.sql(`select count(*) as total from ${table}`)).toEqual([{ total: limit }]);
});

test.each([
  ["tasks", LIMITS.openTasks, saveTask, (title) => ({ title })],
  [
    "rules",
    LIMITS.rules,
    saveRule,
    (template) => ({ trigger: "note.created", action: { type: "notify", template } }),
  ],
  [
    "transactions",
    LIMITS.transactions,
    saveTransaction,
    (merchant) => ({ merchant, amount: 1, currency: "EUR" }),
  ],
])("a chat at its limit of %s saves no more of them", async (table, limit, save, named) => {
  const world = await startWorld();
  await world.ana.say("/help");
  await perform(world, save, named("One"));
  if (table === "rules") world.sql("delete from rules where monitor is not null returning id");
  fill(world, table, limit);

  await expect(perform(world, save, named("Two"))).rejects.toThrow("which is the limit");
  expect(world.sql(`select count(*) as total from ${table}`)).toEqual([{ total: limit }]);
});

test("a chat at its limit of episodes makes no more", async () => {
  const world = await startSpeakingWorld();
  await listenTo(world, world.ana, "One");
  fill(world, "episodes", LIMITS.episodes);

  await world.ana.say("/note Two");

  await expect(perform(world, listenToNote, { id: 2 })).rejects.toThrow("which is the limit");
  expect(world.sql("select count(*) as total from episodes")).toEqual([{ total: LIMITS.episodes }]);
});

test("messages to a model that does not answer stop piling up", async () => {
  const { ana, model, sql } = await startWorld({ withModel: true });
  model.fallback = hangs();

  for (let sent = 0; sent <= LIMITS.waitingTurns; sent++) ana.raw.say(`hello ${sent}?`);

  await until(() => expect(ana.last.text).toContain("Send this one again"));
  expect(sql("select id from turns")).toHaveLength(LIMITS.waitingTurns);
});

test("whatever is typed gets an answer that Telegram accepts", async () => {
  const world = await startWorld();
  const openings = [
    "",
    "remind me ",
    "/remind ",
    "/note ",
    "/search ",
    "/why ",
    "/pause ",
    "/timezone ",
    "remember that ",
  ];
  const words = [
    "in",
    "at",
    "every",
    "5",
    "9am",
    "minutes",
    "tomorrow",
    "until",
    "Feb 30",
    "!high",
    "\n",
    "#",
    '"',
    "NEAR(",
    "<b>",
    "😀",
    "字",
    "\u202e",
    "x".repeat(900),
  ];
  const typed = fc.tuple(
    fc.constantFrom(...openings),
    fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 7 }),
  );

  for (const [opening, rest] of fc.sample(typed, { seed: 11, numRuns: 150 })) {
    const text = `${opening}${rest.join(" ")}.`.slice(0, 4000).toWellFormed();
    const before = world.ana.messages.length;

    await world.ana.say(text);
    expect(world.ana.messages.length, text).toBeGreaterThan(before);
  }
});
