import { expect, test } from "vitest";
import { updateWorkspace } from "../../src/engine/scope.ts";
import { calls, says } from "../stand-ins/openai.ts";
import { startWebWorld } from "../support/api.ts";
import { perform } from "../support/tasks.ts";

/** Every message, in brackets. */
const BRACKETED = {
  tag: "de",
  messages: new Proxy(
    {},
    {
      getOwnPropertyDescriptor: () => ({ configurable: true }),
      get: (_, english) => `⟦${String(english)}⟧`,
    },
  ),
};

async function startAbroad() {
  const world = await startWebWorld({ withModel: true, languages: [BRACKETED] });
  await world.ana.say("/start");
  await perform(world, (scope) =>
    updateWorkspace(scope, { preferences: { ...scope.workspace.preferences, language: "de" } }),
  );

  return world;
}

test("in a chat of another language, the API answers and refuses in English", async () => {
  const world = await startAbroad();
  const { api } = world;
  const replies = [
    await api("POST /api/reminders", { title: "Pill", when: "every day at 1pm" }),
    await api("POST /api/tasks", { title: "Reel", when: "tomorrow at 5pm" }),
    await api("POST /api/tasks", { title: "Reel", when: "tomorrow at 7" }),
    await api("POST /api/tasks", { title: "Reel", client: " " }),
    await api("POST /api/reminders", { title: "Late", dueAt: "2027-03-09T10:00" }),
    await api("POST /api/rules", { name: "Tell", trigger: "task.created", action: { type: "notify" } }),
    await api("POST /api/messages", { text: "Hello" }),
    await api("POST /api/feeds", { url: "https://blog.test/feed" }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([201, 201, 400, 400, 400, 201, 202, 201]);

  await world.passUntil("2027-03-10T13:00");
  for (const path of ["tasks", "tasks/1", "rules/1/test", "plugins"])
    replies.push(await api(`GET /api/${path}`));

  expect(JSON.stringify(replies).match(/.{0,30}⟦.{0,60}/g)).toBeNull();
  expect(world.ana.buttons).toContain("⟦✓ Done⟧");
});

test("the model sees only English, while its receipts are in the chat's language", async () => {
  const world = await startAbroad();
  const { ana, model } = world;
  model.fallback = says("OK");
  model.script(
    calls("manage_schedule", {
      action: "upsert",
      jobType: "digest",
      cron: "0 9 * * *",
      when: "every day at 1pm",
    }),
    calls("manage_reminder", { action: "upsert", title: "Pill", when: "every day at 1pm" }),
    calls("manage_task", { action: "upsert", title: "Report", when: "every Friday" }),
  );
  await ana.say("Bitte kümmere dich um Pill und Report");
  await ana.press("⟦Add⟧");
  expect(ana.buttons).toContain("⟦Undo⟧");
  await ana.say("Und was steht an?");

  expect(JSON.stringify(model.requests)).toContain("Nothing was stored");
  expect(JSON.stringify(model.requests)).not.toContain("⟦");
});
