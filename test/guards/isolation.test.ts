import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { UserError } from "../../src/base/errors.ts";
import { workspaceOfChat } from "../../src/engine/chats.ts";
import { scopeFor } from "../../src/engine/scope.ts";
import { editRequest } from "../../src/language/edit-request.ts";
import { calls, callsMany, fails, says } from "../stand-ins/openai.ts";
import { startWebWorld } from "../support/api.ts";
import { filesIn, listenTo } from "../support/podcast.ts";
import { addWork } from "../support/tasks.ts";
import { ANA, BO } from "../support/world.ts";

// Found by search, so that an operation or a button added later is tried too.
// A thread's own file is left out: importing it would lower this process's priority for all later tests.
const modules = import.meta.glob(
  ["../../src/**/*.ts", "!**/queue/**", "!**/time/**", "!**/*worker.ts", "!**/process/main.ts"],
  { eager: true },
);
const EXPORTS = Object.values(modules).flatMap((exports) => Object.values(exports));
const OPERATIONS = EXPORTS.filter((value) => typeof value === "function" && "operation" in value);
const ACTIONS = EXPORTS.filter((value) => value?.button && value.parse);

// Ana has five rules, so the next id goes to a monitor of Bo's own.
const IDS = [1, 2, 3, 4, 5];

/** Ana has something of every kind, with ids from 1, and each holds the word "secret". Bo has nothing. */
async function startWithAnasData() {
  const world = await startWebWorld({ withModel: true, env: { PUBLIC_URL: "https://bot.test" } });
  const { ana, bo, model } = world;

  await ana.say("/start");
  await addWork(world, "secret");
  await ana.say("remind me in 1 minute to do the secret thing");
  await ana.say("remind me every day at 8am to take the secret tablet");
  await ana.say("/note secret https://example.com/secret");
  await ana.say("remember that the code is secret");
  await ana.say("resurface notes every day at 8am");
  await ana.press("Run now");
  await world.pass({ minutes: 2 });
  await ana.say("add a secret to the secret list");
  await ana.say("/search secret");
  await ana.say("remind me tomorrow at 8 about the secret");

  model.script(calls("manage_schedule", { action: "upsert", id: 1, name: "secret" }), says("OK"), fails(400));
  await ana.say("call it secret");
  await ana.say("something secret");
  await ana.say("/new");

  world.web.feed("https://secret.example/feed", { title: "A secret blog", items: [] });
  await ana.say("/subscribe secret.example/feed");
  await ana.pressData("plugin.on|pdf|false");
  await ana.say("/apikey secret");
  await world.api("POST /api/messages", { text: "secret" }, { headers: { "idempotency-key": "secret" } });
  model.fallback = says("A secret script.");
  const episode = await listenTo(world, ana, "secret to hear");
  await ana.pressData(`album.feed|${episode.id}|false`);
  await ana.say("/episodes");
  await bo.say("/help");

  const workspaceId = workspaceOfChat(world.core, ANA.id).id;
  const tables = world.sql(
    "select name from sqlite_schema where type = 'table' and sql like '%workspace_id%' and name != 'note_vectors'",
  );
  const anasRows = () => [
    world.sql("select * from workspaces where id = ?", workspaceId),
    filesIn(join(world.dataDir, "audio", String(workspaceId))),
    ...tables.map(({ name }) => world.sql(`select * from ${name} where workspace_id = ?`, workspaceId)),
  ];

  expect(anasRows().filter((rows) => rows.length === 0)).toEqual([]);
  return { world, anasRows, before: anasRows() };
}

function sample(schema, id, now) {
  if (schema.enum) return schema.enum[0];
  if (schema.type === "boolean") return true;
  if (schema.anyOf?.some(({ type }) => type === "null")) return null;
  if (schema.items?.properties?.from) return [{ from: now, to: now + 86_400_000 }];
  if (schema.type === "integer")
    return schema.maximum < 1e6 || schema.minimum === 0 ? schema.minimum : now + id;

  return schema.pattern ? "10:00" : "secret";
}

test("every operation refuses another workspace's ids, and lists none of its rows", async () => {
  const { world, anasRows, before } = await startWithAnasData();
  const workspace = workspaceOfChat(world.core, BO.id);

  expect(OPERATIONS.length).toBeGreaterThan(40);

  for (const operation of OPERATIONS) {
    const { properties, required = [] } = z.toJSONSchema(operation.input, { io: "input" });
    const isQuery = /\.(list|search|recent|get)$/.test(operation.operation);
    if (!properties.id && !isQuery) continue;

    for (const id of IDS) {
      const input = Object.fromEntries(
        required.map((key) => [key, sample(properties[key], id, world.clock.now())]),
      );
      const perform = () => operation(scopeFor(world.core, workspace, { userId: BO.id }), { ...input, id });

      if (properties.id) {
        expect(operation.input.safeParse({ ...input, id }).error, operation.operation).toBeUndefined();
        expect(perform, operation.operation).toThrow(UserError);
      } else {
        expect(JSON.stringify(perform()), operation.operation).not.toContain("secret");
      }
    }
  }

  expect(anasRows()).toEqual(before);
});

test("every button, pressed with another workspace's ids, shows and changes nothing of it", async () => {
  const { world, anasRows, before } = await startWithAnasData();
  const { ana, bo } = world;

  const seconds = [
    "",
    "|0",
    "|1",
    "|true",
    "|high",
    "|10m",
    "|10:00",
    "|read|true",
    "|trashed|true",
    "|read",
    "|later",
    "|card",
    "|edit",
    "|title",
    "|due",
    "|none",
    "|0|0|true",
    "|0|0",
    "|1|0|0",
    "|cancelled",
    "|year",
    "|done",
    "|0|skip",
    "|0|time",
    "|0|1|done",
  ];
  const forged = ACTIONS.flatMap((action) => {
    const withIds = IDS.slice(0, 4).flatMap((id) => [
      ...seconds.map((rest) => `|${id}${rest}`),
      `|active|${id}|0`,
      `|task|${id}|true|0`,
      `|task|${id}`,
      `|schedule|${id}`,
      `|task|${id}|0`,
    ]);

    const now = world.clock.now();
    const forAll = [`|agenda|${now}|${now + 86_400_000}`, `|done|all|${now}`, `|all|${now}`];

    return ["", "|0", "|active|0|0", ...forAll, ...withIds]
      .map((rest) => action.name + rest)
      .filter((data) => action.parse(data));
  });
  const untried = ACTIONS.filter((action) => !forged.some((data) => action.parse(data)));
  expect(untried.map(({ name }) => name).sort(), "Only buttons that carry no id").toEqual([
    "clock",
    "dates",
    "notes",
    "setting",
    "settings",
  ]);

  const nudges = world.sql("select id from outbox where kind = 'nudge'");
  forged.push(...nudges.flatMap(({ id }) => [`nudge.done|${id}`, `nudge.undo|${id}|3`]));
  const copied = ana.messages.flatMap(({ buttons }) =>
    (buttons ?? []).flat().map((button) => button.callback_data),
  );
  const help = bo.last;

  for (const data of new Set([...forged, ...copied])) await bo.pressData(data, help);

  const seenByBo = world.telegram.events.filter(({ chatId, kind }) => chatId === BO.id && kind !== "user");
  expect(seenByBo.length).toBeGreaterThan(100);
  expect(seenByBo.filter(({ text }) => text.includes("secret"))).toEqual([]);
  expect(anasRows()).toEqual(before);
});

test("the model's tools and prompt reach nothing of another workspace", async () => {
  const { world, anasRows, before } = await startWithAnasData();
  const { bo, model } = world;
  const asked = model.requests.length;

  const attempts = {
    manage_schedule: ["upsert", "list", "get", "disable", "delete", "run"],
    manage_reminder: ["upsert", "list", "delete"],
    manage_feed: ["list", "change", "hold_all", "refresh", "delete"],
    manage_note: ["search", "edit", "archive", "mark_read", "delete"],
    manage_task: ["upsert", "list", "tick", "delete"],
    manage_rule: ["upsert", "list", "test", "run", "disable", "delete"],
    manage_list: ["show", "add", "empty", "delete"],
    manage_money: ["save", "list", "delete", "subscriptions", "change"],
  };

  for (const [tool, names] of Object.entries(attempts)) {
    for (const action of names) {
      const verb = tool === "manage_rule" ? "operation" : "action";
      // The tasks come before the reminders, and the monitors before the rules.
      const id = { manage_reminder: 3, manage_rule: 4 }[tool] ?? 1;
      model.script(calls(tool, { [verb]: action, id }), says("Nothing there."));
      await bo.say("do that one");
    }
  }

  // These find things by their words, so Bo uses one that only Ana's titles have.
  const byWords = [
    ...editRequest.shape.action.options.flatMap((action) => [
      ["change_item", { action, items: ["tablet"] }],
      ["change_item", { action, all: "overdue" }],
    ]),
    ["change_item", { action: "pause", all: "schedules" }],
    ["change_item", { action: "delete" }],
  ];
  const looks = ["agenda", "overdue", "missed", "finished"].flatMap((show) => [
    ["show_agenda", { show }],
    ["show_agenda", { show, item: "tablet" }],
  ]);
  model.script(
    callsMany(byWords),
    callsMany([...looks, ["reading_queue", { markAllRead: true }]]),
    says("No."),
  );
  await bo.say("something about the tablet");

  expect(model.requests.length - asked).toBe(2 * Object.values(attempts).flat().length + 3);
  expect(JSON.stringify([model.requests.slice(asked), bo.texts])).not.toContain("secret");
  expect(anasRows()).toEqual(before);
});
