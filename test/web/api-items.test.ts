import { expect, test } from "vitest";
import { startApiWorld } from "../support/api.ts";

test("a task is watched, changed, finished and listed", async () => {
  const { api, ana, passUntil } = await startApiWorld();
  const { status, task } = await api("POST /api/tasks", {
    title: "GB reel",
    dueAt: "2027-03-12",
    client: "GB",
    checklist: ["export"],
    estimateMinutes: 6000,
  });

  expect(status).toBe(201);
  expect(task).toMatchObject({
    kind: "task",
    dueAt: "2027-03-12T22:59:59.000Z",
    atRisk: true,
    next: ["2027-03-11T08:00:00.000Z", "2027-03-12T08:00:00.000Z"],
  });
  expect((await api(`PATCH /api/tasks/${task.id}`, task)).task).toEqual(task);

  await api(`PATCH /api/tasks/${task.id}`, { estimateMinutes: null });
  await passUntil("2027-03-11T09:00");
  expect(ana.texts).toEqual(["🔔 GB reel due tomorrow, export pending"]);

  expect((await api(`PATCH /api/tasks/${task.id}`, { dueAt: null, waitingFor: "Dana" })).task).toMatchObject({
    dueAt: null,
    status: "waiting",
  });
  expect((await api("GET /api/tasks?client=gb")).total).toBe(1);
  await api(`PATCH /api/tasks/${task.id}`, { status: "done" });
  expect((await api("GET /api/tasks")).total).toBe(0);
  expect((await api("GET /api/tasks?status=done")).tasks).toMatchObject([{ id: task.id }]);

  await ana.say("/activity");
  expect(ana.last.text).toContain("through the API");
});

test("a reminder rings, nags and is marked done, and one from the chat is listed beside it", async () => {
  const { api, ana, pass } = await startApiWorld();
  const { task } = await api("POST /api/reminders", {
    title: "Ana <ana@example.com> & *co*",
    when: "in 5 minutes",
    nagMinutes: 10,
  });
  await ana.say("remind me every day at 9am to stretch");

  await pass({ minutes: 15 });
  expect(ana.texts.slice(1)).toEqual([
    "⏰ Ana <ana@example.com> & *co*",
    expect.stringContaining("still open"),
  ]);
  expect((await api(`GET /api/tasks/${task.id}/runs`)).runs.map(({ cause }) => cause)).toEqual([
    "nag",
    "timer",
  ]);

  const { tasks } = await api("GET /api/tasks?kind=reminder");
  for (const listed of tasks)
    expect((await api(`PATCH /api/tasks/${listed.id}`, listed)).task).toEqual(listed);

  expect((await api(`PATCH /api/tasks/${task.id}`, { status: "done" })).task.status).toBe("done");
  await pass({ hours: 1 });
  expect(ana.texts).toHaveLength(3);
});

test("notes are saved, searched, archived and trashed, and a link is read without a word in the chat", async () => {
  const { api, ana, web } = await startApiWorld();
  const url = "https://blog.example/otters";
  web.article(url, { title: "All about otters" });
  const { note } = await api("POST /api/notes", { text: "Call the plumber #home", tags: ["Urgent"] });
  const link = await api("POST /api/notes", { text: url });

  expect(note.tags).toEqual(["home", "urgent"]);
  expect((await api(`GET /api/notes/${link.note.id}`)).note.title).toBe("All about otters");
  expect(await api("POST /api/notes", { text: url })).toMatchObject({
    status: 200,
    note: { id: link.note.id },
  });
  expect((await api("GET /api/notes?q=plumber")).notes).toEqual([note]);
  expect(ana.texts).toEqual([]);

  await api(`PATCH /api/notes/${note.id}`, { ...note, archived: true });
  expect((await api("GET /api/notes?shelf=archive")).total).toBe(1);
  await api(`DELETE /api/notes/${note.id}`);
  expect((await api(`DELETE /api/notes/${note.id}`)).status).toBe(404);
  expect((await api("GET /api/notes?q=plumber")).total).toBe(0);
});

test("a feed is subscribed to, filtered, refreshed and removed", async () => {
  const { api, ana, web } = await startApiWorld();
  const url = "https://blog.example/feed.xml";
  web.feed(url, { title: "Blog", items: [] });

  const { status, feed } = await api("POST /api/feeds", { url, include: ["rust"] });
  expect([status, feed.pending]).toEqual([201, true]);
  expect((await api(`GET /api/feeds/${feed.id}`)).feed).toMatchObject({
    name: "Blog",
    pending: false,
    include: ["rust"],
  });
  expect((await api("POST /api/feeds", { url })).status).toBe(200);

  web.feed(url, {
    title: "Blog",
    items: ["Rust news", "Go news"].map((title, index) => ({
      title,
      url: `https://blog.example/${index}`,
    })),
  });
  web.article("https://blog.example/0", { title: "Rust news" });
  expect((await api(`POST /api/feeds/${feed.id}/run`)).status).toBe(202);
  expect(ana.last.text).toContain("Rust news");
  expect(ana.last.text).not.toContain("Go news");
  expect((await api(`GET /api/feeds/${feed.id}/runs`)).runs).toMatchObject([{ status: "success" }]);

  await api(`DELETE /api/feeds/${feed.id}`);
  expect((await api("GET /api/feeds")).feeds).toEqual([]);
});

test("a rule fires on a charge, both made over the API", async () => {
  const { api, ana } = await startApiWorld();
  const { rule } = await api("POST /api/rules", {
    trigger: "transaction.created",
    condition: { amount: { gt: 100 } },
    action: { type: "notify", template: "{{merchant}} took {{amount}}" },
  });
  const { transaction } = await api("POST /api/transactions", {
    merchant: "IKEA",
    amount: 119.9,
    currency: "eur",
    spentAt: "2027-03-09",
  });

  expect(transaction).toMatchObject({ amount: "119.90", currency: "EUR" });
  expect(ana.texts).toEqual(["🔔 IKEA took 119.90"]);
  expect((await api(`GET /api/rules/${rule.id}/test`)).firings).toHaveLength(1);
  expect((await api(`POST /api/rules/${rule.id}/run`)).run.cause).toBe("manual");
  expect((await api(`PATCH /api/transactions/${transaction.id}`, transaction)).transaction).toEqual(
    transaction,
  );

  const cron = await api("POST /api/rules", {
    trigger: "cron",
    cron: "0 8 * * 1-5",
    action: { type: "briefing" },
  });
  expect(cron.rule.next[0]).toBe("2027-03-11T07:00:00.000Z");

  for (const listed of (await api("GET /api/rules")).rules) {
    expect((await api(`PATCH /api/rules/${listed.id}`, { ...listed, enabled: false })).rule).toEqual({
      ...listed,
      enabled: false,
      next: [],
    });
  }
  await api(`DELETE /api/transactions/${transaction.id}`);
  expect((await api("GET /api/transactions")).total).toBe(0);
});

test("each kind's errors name the field", async () => {
  const { api } = await startApiWorld();
  const notify = { type: "notify" };
  const cases = [
    ["tasks", {}, "title"],
    ["reminders", { title: "x", dueAt: "2020-01-01" }, "dueAt"],
    ["tasks", { title: "x", dueAt: "2027-02-30" }, "dueAt"],
    ["tasks", { title: "x", followUpAt: "2020-01-01" }, "followUpAt"],
    ["tasks", { title: "x", priority: "urgent" }, "priority"],
    ["tasks", { title: "x", status: "done" }, "status"],
    ["tasks", { title: "x", nagMinutes: 5 }, "nagMinutes"],
    ["tasks", { title: "x", kind: "reminder", client: "GB", when: "in 1 hour" }, "client"],
    ["reminders", { title: "x" }, "when"],
    ["reminders", { title: "x", when: "tomorrow at 7" }, "when"],
    ["notes", { tags: ["x"] }, "text"],
    ["feeds", { url: "ftp://blog.example/" }, "url"],
    ["feeds", {}, "url"],
    ["rules", { action: notify }, "trigger"],
    ["rules", { trigger: "task.created" }, "action"],
    ["rules", { trigger: "task.created", condition: { colour: "red" }, action: notify }, "condition"],
    ["rules", { trigger: "task.created", action: { ...notify, template: "{{nope}}" } }, "action"],
    ["rules", { trigger: "task.created", action: { ...notify, text: "x" } }, "action.text"],
    [
      "rules",
      { trigger: "task.created", action: { type: "run_schedule", scheduleId: 9 } },
      "action.scheduleId",
    ],
    ["rules", { trigger: "cron", action: { type: "briefing" } }, "when"],
    ["transactions", { merchant: "x", amount: "1.999", currency: "EUR" }, "amount"],
    ["transactions", { merchant: "x", amount: "1" }, "currency"],
    ["transactions", { amount: "1", currency: "EUR" }, "merchant"],
    ["transactions", { merchant: "x", amount: "1", currency: "EUR", spentAt: "2030-01-01" }, "spentAt"],
    ["messages", { text: " " }, "text"],
  ];

  const answers = [];
  for (const [kind, body] of cases) {
    const { status, error } = await api(`POST /api/${kind}`, body);
    answers.push([kind, body, status === 400 && error.field]);
  }
  expect(answers).toEqual(cases);
});

test("a message is sent as typed, split when long, and kept through an outage", async () => {
  const world = await startApiWorld({ now: "2027-03-10T23:30" });
  const text = "<b>Backup</b> & *done*";

  await world.telegram.goDown();
  const { message } = await world.api("POST /api/messages", { text });
  expect((await world.api(`GET /api/messages/${message.id}`)).message.status).toBe("owed");
  await world.telegram.comeBack();
  await world.restart();
  expect((await world.api(`GET /api/messages/${message.id}`)).message).toMatchObject({
    status: "sent",
    explanation: "delivered",
  });

  await world.api("POST /api/messages", { text: "word ".repeat(1500) });
  expect(world.ana.texts).toEqual([text, expect.any(String), expect.any(String)]);
});

test("a task may be overdue from the start", async () => {
  const { api } = await startApiWorld();
  const { task } = await api("POST /api/tasks", { title: "Tax", dueAt: "2020-01-01" });

  expect(task.dueAt).toBe("2020-01-01T22:59:59.000Z");
});

test("a task with other details is another task", async () => {
  const { api } = await startApiWorld();
  const statuses = [];
  for (const details of ["host A", "host B", "host A"])
    statuses.push((await api("POST /api/tasks", { title: "Disk full", details, priority: null })).status);

  expect(statuses).toEqual([201, 201, 200]);
  expect((await api("GET /api/tasks")).tasks.map(({ details }) => details)).toEqual(["host A", "host B"]);
});

test("a new time keeps a repeat, unless the call ends it", async () => {
  const { api } = await startApiWorld();
  const { task } = await api("POST /api/reminders", { title: "Pills", when: "every day at 8am" });
  const patch = (body) => api(`PATCH /api/tasks/${task.id}`, body);

  expect((await patch({ ...task, when: "10am" })).task.inWords).toBe("Every day at 10:00");
  expect((await api(`POST /api/tasks/${task.id}/skip`)).task.next[0]).toBe("2027-03-12T09:00:00.000Z");
  expect((await patch({ dueAt: "2027-03-20T10:00" })).error).toMatchObject({
    field: "dueAt",
    message: expect.stringContaining("repeats"),
  });
  expect((await patch({ dueAt: "2027-03-20T10:00", cron: null })).task.next).toEqual([
    "2027-03-20T09:00:00.000Z",
  ]);
  expect((await patch({ completedAt: "2027-03-10T10:00:00Z" })).error.field).toBe("completedAt");
});

test("Done, sent twice, finishes one round of a repeat", async () => {
  const { api } = await startApiWorld();
  const { task } = await api("POST /api/tasks", { title: "Report", when: "every friday 5pm" });

  await api(`PATCH /api/tasks/${task.id}`, { status: "done" });
  expect((await api(`PATCH /api/tasks/${task.id}`, { status: "done" })).status).toBe(409);
  expect((await api(`GET /api/tasks/${task.id}`)).task.dueAt).toBe("2027-03-19T16:00:00.000Z");
});
