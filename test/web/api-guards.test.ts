import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENDPOINTS } from "../../web/api/endpoints.ts";
import { MAIN_KEY, startApiWorld } from "../support/api.ts";
import { ADDRESS, event, publish } from "../support/calendars.ts";
import { ANA, BO } from "../support/open-world.ts";
import { startWorld } from "../support/world.ts";

const routeOf = ({ method, path }, id = 1) => `${method.toUpperCase()} /api${path.replace("{id}", id)}`;

// Without these, a call is refused before its id is looked at.
const NEEDED = {
  remind_of_event: { minutesBefore: 5 },
  skip_task_during: { calendarId: 1 },
  skip_schedule_during: { calendarId: 1 },
  answer_run: { done: true },
  answer_agreement: { agrees: true },
};

test("every call needs a key", async () => {
  const { api } = await startApiWorld();

  for (const endpoint of ENDPOINTS) {
    for (const key of [null, "tk_wrong", MAIN_KEY.slice(0, -1)]) {
      expect((await api(routeOf(endpoint), undefined, { key, wait: false })).status).toBe(401);
    }
  }
});

test("a key reaches nothing of another chat, by any call", async () => {
  const world = await startApiWorld();
  const { api, bo, web } = world;
  web.feed("https://secret.example/feed", { title: "Secret", items: [] });

  const ids = {
    schedules: (await api("POST /api/schedules", { name: "Secret", jobType: "digest", preset: "daily" }))
      .schedule.id,
    tasks: (await api("POST /api/tasks", { title: "Secret" })).task.id,
    notes: (await api("POST /api/notes", { text: "Secret" })).note.id,
    feeds: (await api("POST /api/feeds", { url: "https://secret.example/feed" })).feed.id,
    rules: (
      await api("POST /api/rules", { name: "Secret", trigger: "note.created", action: { type: "notify" } })
    ).rule.id,
    transactions: (await api("POST /api/transactions", { merchant: "Secret", amount: 1, currency: "EUR" }))
      .transaction.id,
    lists: (await api("POST /api/lists", { name: "Secret", add: ["Secret"] })).list.id,
    messages: (await api("POST /api/messages", { text: "Secret" })).message.id,
  };
  publish(world, [event("Secret", "03-11T15:00", "03-11T16:00")], { name: "Secret" });
  ids.calendars = (await api("POST /api/calendars", { url: ADDRESS })).calendar.id;
  ids.events = (await api("GET /api/events?days=tomorrow")).events[0].id;
  ids.runs = (await api(`POST /api/schedules/${ids.schedules}/run`)).run.id;
  ids.edits = (await api(`POST /api/tasks/${ids.tasks}/edit`, { action: "move", when: "today" })).undoId;
  await bo.say("remind Ana at 5pm to call");
  ids.agreements = world.sql("select id from agreements")[0].id;
  const key = await world.keyOf(bo);
  const stored = () =>
    Object.keys(ids).map((table) =>
      world.sql(
        `select * from ${{ messages: "outbox", edits: "changes", events: "calendar_events" }[table] ?? table} where workspace_id = 1`,
      ),
    );
  const before = stored();

  for (const endpoint of ENDPOINTS) {
    const id = ids[endpoint.path.split("/")[1]];
    const byId =
      endpoint.path.includes("{id}") || (endpoint.method === "post" && "id" in endpoint.input.shape);
    const needed = NEEDED[endpoint.name] ?? (endpoint.path.endsWith("/edit") && { action: "delete" });
    const body = endpoint.method === "post" ? { id, ...needed } : needed || undefined;
    const reply = await api(routeOf(endpoint, id), body, { key });

    expect(JSON.stringify(reply), endpoint.name).not.toMatch(/secret/i);
    if (byId) expect(reply.status, endpoint.name).toBe(404);
  }
  for (const [route, body, status] of [
    ["POST /api/edits", { action: "delete", taskIds: [ids.tasks] }, 404],
    ["POST /api/edits", { action: "pause", scheduleIds: [ids.schedules] }, 404],
    ["POST /api/edits", { action: "finish", days: "today" }, 200],
    ["POST /api/edits", { action: "pause", of: "schedules" }, 200],
    ["POST /api/queue", { markRead: "all" }, 200],
    ["PATCH /api/feeds", { waitsForDigest: true }, 200],
    ["GET /api/search?q=secret", undefined, 200],
    ["GET /api/agenda?days=tomorrow", undefined, 200],
    ["GET /api/events?days=tomorrow", undefined, 200],
  ]) {
    const reply = await api(route, body, { key });

    expect(reply.status, route).toBe(status);
    expect(JSON.stringify(reply), route).not.toMatch(/secret/i);
  }
  expect((await api("GET /api/notes?q=secret", undefined, { key })).total).toBe(0);
  expect(
    (
      await api(
        "POST /api/rules",
        { trigger: "note.created", action: { type: "run_schedule", scheduleId: ids.schedules } },
        { key },
      )
    ).status,
  ).toBe(400);
  expect(stored()).toEqual(before);
});

test("a key is stored only as a hash, and Revoke ends it", async () => {
  const world = await startApiWorld();
  const { api, bo } = world;
  await bo.say("/apikey laptop");
  const [key] = /tk_[\w-]+/.exec(bo.last.text);

  await api("POST /api/tasks", { title: "From the laptop" }, { key });
  await bo.say("/activity");
  expect(bo.last.text).toContain("the API key “laptop”");

  const onDisk = ["tickler.db", "tickler.db-wal"].map((name) =>
    readFileSync(join(world.dataDir, name), "latin1"),
  );
  expect([...onDisk, ...world.logs].filter((text) => text.includes(key) || text.includes(MAIN_KEY))).toEqual(
    [],
  );

  await bo.say("/apikey");
  expect(bo.last.text).toContain("laptop · made today · used today");
  await bo.press("Revoke laptop");
  expect((await api("GET /api/tasks", undefined, { key })).status).toBe(401);
});

test("a key pasted into the chat is not stored either", async () => {
  const world = await startApiWorld();
  const key = await world.keyOf(world.ana);
  const secret = world.ana.last;

  await world.ana.say("remind me about this in 1 hour", { replyTo: secret });
  expect(JSON.stringify(world.sql("select * from tasks"))).not.toContain(key);
});

test("a group's key goes by private message, and acts in the group", async () => {
  const world = await startApiWorld();
  const group = world.chat({ user: BO, id: -500, type: "group" });

  await group.say("/apikey");
  expect(group.last.text).toContain("Open a private chat");
  expect(world.sql("select * from keys")).toEqual([]);

  await world.bo.say("/start");
  const key = await world.keyOf(world.bo, group);
  await world.api("POST /api/messages", { text: "Bins tonight" }, { key });

  expect(group.texts.slice(1)).toEqual(["I sent you the key privately.", "Bins tonight"]);
});

test("removing a person ends their keys for good", async () => {
  const world = await startApiWorld();
  const key = await world.keyOf(world.bo);

  for (const allowed of [`${ANA.id}`, `${ANA.id},${BO.id}`]) {
    await world.stop();
    await world.start({ ALLOWED_USER_IDS: allowed });
    expect((await world.api("GET /api/tasks", undefined, { key })).status).toBe(401);
  }
});

test("with the server off, /apikey says how to start it", async () => {
  const { ana } = await startWorld();
  await ana.say("/apikey");

  expect(ana.last.text).toContain("WEB_PORT");
});

test("an Idempotency-Key makes a retry harmless, also after a restart", async () => {
  const world = await startApiWorld();
  const send = (body, options) =>
    world.api("POST /api/messages", body, { headers: { "Idempotency-Key": "job-7" }, ...options });

  expect((await send({ text: "" })).status).toBe(400);
  const [first, second] = await Promise.all([
    send({ text: "Once", priority: "low" }),
    send({ priority: "low", text: "Once" }),
  ]);
  await world.restart();
  const third = await send({ text: "Once", priority: "low" });

  expect([second.message, third.message]).toEqual([first.message, first.message]);
  expect([third.status, third.headers.get("idempotent-replayed")]).toEqual([202, "true"]);
  expect(await send({ text: "Other" })).toMatchObject({ status: 409, error: { field: "Idempotency-Key" } });
  expect(world.ana.texts).toEqual(["Once"]);

  expect((await send({ text: "Bo's own" }, { key: await world.keyOf(world.bo) })).status).toBe(202);
  await world.pass({ hours: 25 });
  expect((await send({ text: "Other" })).status).toBe(202);
});

test("lists page to their end", async () => {
  const { api } = await startApiWorld();
  for (let number = 1; number <= 5; number += 1) await api("POST /api/tasks", { title: `Task ${number}` });

  const titles = [];
  for (let offset = 0; offset !== null; ) {
    const page = await api(`GET /api/tasks?limit=2&offset=${offset}`);
    titles.push(...page.tasks.map(({ title }) => title));
    offset = page.nextOffset;
  }

  expect(titles).toEqual([1, 2, 3, 4, 5].map((number) => `Task ${number}`));
  expect((await api("GET /api/tasks?limit=101")).error.field).toBe("limit");
  expect((await api("GET /api/tasks?page=2")).error.field).toBe("page");
});

test("a body that is too large, too deep or no JSON object is refused", async () => {
  const { api, sql } = await startApiWorld();

  expect((await api("POST /api/notes", { text: "x".repeat(300_000) })).status).toBe(413);
  for (const body of [
    "text=hello",
    "[1]",
    '{"text": "cut',
    `{"text":"x","tags":${"[".repeat(50_000)}${"]".repeat(50_000)}}`,
  ]) {
    expect((await api("POST /api/notes", body)).error.message).toMatch(/JSON object/);
  }
  expect((await api("PUT /api/notes/1", {})).status).toBe(405);
  expect((await api("GET /api/notes/abc")).error.field).toBe("id");
  expect(sql("select * from notes")).toEqual([]);

  expect((await api("POST /api/notes", '\uFEFF{"text": "Saved by Notepad"}\r\n')).status).toBe(201);
});

test("a body of unknown length is read, and capped", async () => {
  const { url } = await startApiWorld();
  const send = (text) =>
    fetch(`${url}/api/notes`, {
      method: "POST",
      headers: { authorization: `Bearer ${MAIN_KEY}` },
      body: new Blob([JSON.stringify({ text })]).stream(),
      duplex: "half",
    });

  expect((await send("Streamed")).status).toBe(201);
  expect((await send("x".repeat(300_000))).status).toBe(413);
});
