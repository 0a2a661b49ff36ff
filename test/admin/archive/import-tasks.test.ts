import { getTableName } from "drizzle-orm";
import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { CHAT_TABLES, TABLE_NAMES } from "../../../src/admin/archive/format.ts";
import { reserveIds } from "../../../src/admin/archive/sequences.ts";
import { saveTransaction } from "../../../src/features/money/operations.ts";
import { listRules, saveRule } from "../../../src/features/rules/operations.ts";
import { saveTask } from "../../../src/features/tasks/operations.ts";
import { exported, scratch, settingsAt, written } from "../../support/data.ts";
import { addWork, perform } from "../../support/tasks.ts";
import { startWorld } from "../../support/world.ts";

const importInto = (world, data) => runImport(settingsAt(world.dataDir), written(data), world.clock);
const exportOf = (world) => exported(world.dataDir, world.clock, "101");

/** Each table numbers its rows in a range of its own, so that an id is recognised wherever it stands. */
async function startWithIdsFrom(base, options) {
  const world = await startWorld(options);
  const tables = ["workspaces", ...Object.values(CHAT_TABLES).map(getTableName)];
  for (const [index, table] of tables.entries())
    reserveIds(world.core.db.$client, table, base + index * 1000);

  return world;
}

test("in a bot whose ids are taken, every id in every column and JSON value follows its row", async () => {
  const source = await startWithIdsFrom(7_000_000);
  await source.ana.say("digest every day at 8pm");
  await source.ana.say("resurface notes every day at 8pm");
  const [first, second] = source.sql("select id from schedules").map(({ id }) => id);

  const running = (scheduleId) => ({ type: "run_schedule", scheduleId });
  const { item } = await perform(source, saveRule, { trigger: "note.created", action: running(first) });
  await perform(source, saveRule, { id: item.id, action: running(second) });
  await perform(source, saveRule, {
    trigger: "cron",
    timing: { kind: "cron", cron: "0 7 * * *" },
    action: { type: "notify", template: "Good morning" },
  });
  await perform(source, saveRule, { trigger: "transaction.created", action: { type: "notify" } });
  await perform(source, saveTask, { title: "Plan", timing: { kind: "cron", cron: "0 17 * * 5" } });
  await source.ana.say("/note An idea");
  await addWork(source, "walrus");

  const data = await exportOf(source);
  const [chat] = data.chats;
  // As if caught before it acted, and its rule's trigger had been edited since.
  for (const { subjectId, facts, id } of chat.events) {
    const run = chat.runs.find(({ eventId }) => eventId === id);
    if (run) Object.assign(run, { subjectId: item.id, firedOn: { subjectId, facts } });
  }
  for (const mark of ["scheduleId", "subscriptionId", "taskId", "rootId", "eventId", "ruleId"]) {
    expect(JSON.stringify(chat)).toMatch(new RegExp(`"${mark}":7\\d{6}`));
  }
  expect(chat.timers.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["step", "rule", "review"]));
  await source.stop();

  const target = await startWithIdsFrom(8_000_000);
  await target.stop();
  expect(await importInto(target, data)).toContain("Its ids were in use here");

  const [copy] = (await exportOf(target)).chats;
  const newIds = new Map([
    [chat.workspace.id, copy.workspace.id],
    ...TABLE_NAMES.flatMap((name) => chat[name].map(({ id }, index) => [id, copy[name][index].id])),
  ]);
  // A button's data is left as the chat has it.
  const text = (value) => JSON.stringify(value, (key, inner) => (key === "buttons" ? undefined : inner));
  const expected = text(chat).replace(/\b70\d{5}\b/g, (id) => newIds.get(Number(id)));

  expect(JSON.parse(text(copy))).toEqual(JSON.parse(expected));
});

test("a chat that has only its monitors takes the export's in their place, and its rules go on", async () => {
  const world = await startWorld();
  const { ana } = world;
  await ana.say("/help");
  await addWork(world, "walrus");
  const [, overdue] = await perform(world, listRules, {});
  await perform(world, saveRule, { id: overdue.id, enabled: false });
  const data = await exportOf(world);

  await ana.say("/forget");
  await ana.press("Erase everything");
  expect(await perform(world, listRules, {})).toHaveLength(3);

  expect(await importInto(world, data)).toContain("imported 2 tasks, 2 rules, 4 charges and 1 subscription.");
  expect(await importInto(world, data)).toContain("already here");
  expect(world.sql("select monitor, enabled from rules where monitor is not null")).toEqual([
    { monitor: "deadlines", enabled: 1 },
    { monitor: "overdue", enabled: 0 },
    { monitor: "risk", enabled: 1 },
  ]);

  await perform(world, saveTask, { title: "Another", waitingFor: "Dana" });
  const before = ana.messages.length;
  await world.pass({ days: 1 });

  expect(world.sql("select tags from tasks where title = 'Another'")).toEqual([{ tags: '["walrus"]' }]);
  // Once for the new wait, and not again for the one that it had fired for.
  expect(
    ana.texts
      .slice(before)
      .join()
      .match(/Chase the walrus quote/g),
  ).toHaveLength(1);
});

test.each([
  ["a rule", saveRule, { trigger: "note.created", action: { type: "notify" } }],
  ["a charge", saveTransaction, { merchant: "Shop", amount: 1, currency: "EUR" }],
])("a chat that holds only %s is not replaced", async (_name, operation, input) => {
  const world = await startWorld();
  await world.ana.say("/help");
  const data = await exportOf(world);
  data.chats[0].workspace.createdAt -= 1;
  await perform(world, operation, input);

  await expect(importInto(world, data)).rejects.toThrow("already holds other data");
});

test("a rule or a change that the bot could not have made is refused by its place", async () => {
  const world = await startWorld();
  await world.ana.say("/help");
  await addWork(world, "walrus");
  const data = await exportOf(world);

  for (const [place, list, fields] of [
    [/rules\[0\]: .*colour/, "rules", { condition: { colour: "red" } }],
    [/rules\[0\]: .* cannot detect_subscription/, "rules", { action: { type: "detect_subscription" } }],
    [/changes\[0\].after/, "changes", { after: { workspaceId: 1 } }],
    [/transactions\[0\].currency/, "transactions", { currency: "=1+1" }],
    [/transactions\[0\].merchant/, "transactions", { merchant: undefined }],
  ]) {
    const edited = structuredClone(data);
    Object.assign(edited.chats[0][list][0], fields);

    await expect(runImport(settingsAt(scratch()), written(edited))).rejects.toThrow(place);
  }
});
