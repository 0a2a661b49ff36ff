import { expect, test } from "vitest";
import { calls, says } from "../../stand-ins/openai.ts";
import { startApiWorld } from "../../support/api.ts";
import { visitor } from "../../support/dashboard.ts";

test("REST, the dashboard and the model set reminders for others and alerts, and answer requests", async () => {
  const world = await startApiWorld({ withModel: true });
  const { ana, bo, api, model } = world;
  const key = await world.keyOf(bo);

  const { task } = await api("POST /api/reminders", { title: "parcel", when: "today 2pm", to: "Bo" });
  expect(task).toMatchObject({ to: "Bo", delivery: { consent: "asked", last: null } });
  expect((await api("POST /api/reminders", { title: "x", when: "3pm", to: "Dana" })).error.field).toBe("to");

  const { agreements } = await api("GET /api/agreements", undefined, { key });
  const route = `PATCH /api/agreements/${agreements[0].id}`;
  expect((await api(route, { agrees: true })).status).toBe(404);
  await api(route, { agrees: true }, { key });

  await world.passUntil("2027-03-10T14:00");
  expect(bo.last.text).toContain("parcel · from Ana");
  const rung = (await api(`GET /api/tasks/${task.id}`)).task;
  expect(rung.delivery).toMatchObject({ consent: "agreed", last: "delivered" });
  expect((await api(`PATCH /api/tasks/${task.id}`, rung)).status).toBe(200);

  const pills = { title: "pills", when: "today 6pm", alert: { name: "Bo", minutes: 20 } };
  const { id, alert } = (await api("POST /api/reminders", pills)).task;
  expect(alert).toEqual({ name: "Bo", minutes: 20, consent: "asked" });

  const bos = await visitor(world).signIn(bo);
  expect((await bos.get("/")).text).toContain("from Ana");
  await bos.get("/agreements");
  expect((await bos.press("Agree")).text).toMatch(/Alerts from Ana agreed/);

  const anas = await visitor(world).signIn(ana);
  await anas.get(`/items/${id}/edit`);
  await anas.press("Save", { wait: "5" });
  await world.passUntil("2027-03-10T18:05");
  expect(bo.last.text).toContain("No answer from Ana: pills");

  model.script(
    calls("manage_reminder", { title: "feed the cat", when: "tomorrow at 9am", to: "Bo" }),
    says("OK"),
  );
  await ana.say("Bo has to feed the cat tomorrow at 9am, can you make sure he hears about it?");
  await ana.press("Add");
  expect(ana.texts.join()).toMatch(/feed the cat\n.*\n📨 Rings in Bo’s chat/);

  // A person whom the model made up is not written to unasked.
  model.script(calls("manage_reminder", { title: "walk", when: "tomorrow at 10am", to: "Bo" }), says("OK"));
  await ana.say("I'd like a nudge for a walk tomorrow at 10am, would that be possible?");
  expect(ana.texts.join()).toContain("walk");
  expect(world.sql("select id from tasks where title = 'walk' and sent_by is not null")).toEqual([]);
});
