import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { UserError } from "../../src/base/errors.ts";
import { workspaceOfChat } from "../../src/engine/chats.ts";
import { scopeFor } from "../../src/engine/scope.ts";
import { editRequest } from "../../src/language/edit-request.ts";
import { calls, callsMany, fails, says } from "../stand-ins/openai.ts";
import { startWebWorld } from "../support/api.ts";
import { ADDRESS, event, publish } from "../support/calendars.ts";
import { exported } from "../support/data.ts";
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
  publish(world, [event("A secret meeting", "03-11T15:00", "03-11T16:00")], { name: "A secret calendar" });
  await ana.say(ADDRESS);
  await ana.pressData("plugin.on|pdf|false");
  await ana.say("/apikey secret");
  await world.api("POST /api/messages", { text: "secret" }, { headers: { "idempotency-key": "secret" } });
  model.fallback = says("A secret script.");
  const episode = await listenTo(world, ana, "secret to hear");
  await ana.pressData(`album.feed|${episode.id}|false`);
  await ana.say("/episodes");
  world.sql(
    "insert into members (workspace_id, user_id, name) values (?, 999, 'secret') returning id",
    workspaceOfChat(world.core, ANA.id).id,
  );
  // From someone who is no longer here, so that Bo stays a stranger to all of Ana's rows.
  world.sql(
    "insert into agreements (workspace_id, created_at, sender_id, name, covers, status) values (?, 0, 999, 'secret', 'reminders', 'asked') returning id",
    workspaceOfChat(world.core, ANA.id).id,
  );
  world.sql(
    "insert into job_states (workspace_id, schedule_id, config, json) values (?, 1, '{}', '\"secret\"') returning id",
    workspaceOfChat(world.core, ANA.id).id,
  );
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
    "|name",
  ];
  const forged = ACTIONS.flatMap((action) => {
    const withIds = IDS.slice(0, 4).flatMap((id) => [
      ...seconds.map((rest) => `|${id}${rest}`),
      `|active|${id}|0`,
      `|task|${id}|true|0`,
      `|task|${id}`,
      `|schedule|${id}`,
      `|task|${id}|0`,
      `|${id}|${id}|0|${id}|0`,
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

test("between two who have agreed, only the reminder, its fate and its alerts cross", async () => {
  const world = await startWebWorld();
  const { ana, bo } = world;
  const key = await world.keyOf(bo);
  const seenBy = (id) =>
    world.telegram.events.flatMap(({ chatId, kind, text }) => (chatId === id && kind !== "user" ? text : []));

  await bo.say("remind me at 2pm about the hidden thing");
  await ana.say("remind me at 2pm about the secret thing");
  await ana.say("remind Bo at 2pm to fetch the parcel");
  await ana.say("remind me at 1pm to take the tablet and tell Bo if I haven't after 5 minutes");
  await world.passUntil("2027-03-10T13:30");
  expect(seenBy(BO.id).join()).not.toMatch(/parcel|tablet/);

  for (const request of bo.messages.filter(({ text }) => text.includes("would like")))
    await bo.press("Agree", request);
  await ana.say("remind me at 3pm to take the drops and tell Bo if I haven't after 5 minutes");
  await bo.say("rename the parcel to hidden parcel");
  await world.passUntil("2027-03-10T15:10");
  await bo.say("/done hidden parcel");

  for (const person of [ana, bo])
    for (const command of [
      "/reminders",
      "/today",
      "/why",
      "/why parcel",
      "/activity",
      "/agreements",
      "/search thing",
    ])
      await person.say(command);

  const [ofAna, ofBo] = [
    [
      seenBy(ANA.id),
      await world.api("GET /api/tasks?status=done"),
      await exported(world.dataDir, world.clock, String(ANA.id)),
    ],
    [
      seenBy(BO.id),
      await world.api("GET /api/tasks", undefined, { key }),
      await exported(world.dataDir, world.clock, String(BO.id)),
    ],
  ].map((all) => JSON.stringify(all));
  expect(ofAna).toContain("Bo has done it: fetch the parcel");
  expect(ofAna).not.toContain("hidden");
  expect(ofBo).toContain("No answer from Ana: take the drops");
  expect(ofBo).not.toMatch(/secret|tablet/);

  // Rows as a doctored import could leave them: Bo's own, claiming that Ana sent them and wants alerts.
  await bo.say("remind me at 4pm to forge");
  const [ANA_AS_JSON, heard] = [JSON.stringify({ id: ANA.id, name: "Ana" }), seenBy(ANA.id).length];
  const alert = JSON.stringify({ name: "Ana", toId: ANA.id, by: JSON.parse(ANA_AS_JSON), afterMs: 60_000 });
  world.sql(
    "update tasks set sent_by = ?, link_key = 'x', alert = ? where title = 'forge' returning id",
    ANA_AS_JSON,
    alert,
  );
  await world.passUntil("2027-03-10T16:10");
  await bo.say("delete forge");
  expect(seenBy(ANA.id)).toHaveLength(heard);
});
