import { expect, test } from "vitest";
import { startApiWorld } from "../support/api.ts";
import { visitor } from "../support/dashboard.ts";
import { exported } from "../support/data.ts";
import { ANA, BO } from "../support/world.ts";

test("the API, the dashboard and the export know whom a group's items are for", async () => {
  const world = await startApiWorld();
  const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, id: -500, type: "supergroup" }));
  await bo.say("/start");
  const key = await world.keyOf(world.ana, ana);
  const api = (route, body) => world.api(route, body, { key });

  expect((await api("GET /api/members")).members.map(({ name }) => name)).toEqual(["Bo", "Ana"]);

  const bins = { title: "bins", when: "every day at 7pm", assignees: ["ana", 102], turns: "calendar" };
  const { task } = await api("POST /api/reminders", bins);
  expect(task).toMatchObject({ assignees: [101, 102], turns: "calendar", turnOf: 101 });

  const { task: swapped } = await api(`POST /api/tasks/${task.id}/swap`, {});
  expect(swapped.turnOf).toBe(102);
  expect((await api(`PATCH /api/tasks/${task.id}`, swapped)).task.turnOf).toBe(102);
  expect((await api("GET /api/tasks?assignee=102")).total).toBe(1);
  expect((await api("GET /api/tasks?assignee=10")).total).toBe(0);

  for (const assignees of [["Dan"], [999]])
    expect((await api("POST /api/tasks", { title: "x", assignees })).status).toBe(400);
  expect((await world.api("POST /api/tasks", { title: "x", assignees: [101] })).status).toBe(400);
  expect(JSON.stringify(await world.api("GET /api/agenda?days=this week"))).not.toContain("bins");

  const browser = await visitor(world).signIn(world.ana, ana);
  expect(browser.page.text).toMatch(/bins ?Reminder · Bo/);
  await browser.get(`/items/${task.id}/edit`);
  await browser.press("Save", { people: "Bo, me", turns: "done", priority: "normal" });
  expect((await api(`GET /api/tasks/${task.id}`)).task).toMatchObject({
    assignees: [102, 101],
    turns: "done",
  });

  const [chat] = (await exported(world.dataDir, world.clock, "-500")).chats;
  expect([chat.members.length, chat.tasks[0].assignment.userIds]).toEqual([2, [102, 101]]);
});
