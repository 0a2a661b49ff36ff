import { expect, test } from "vitest";
import { calls } from "../../stand-ins/openai.ts";
import { schedule, startAssistant, task } from "../../support/assistant.ts";
import { startWorld } from "../../support/world.ts";

const list = (action, items) => calls("manage_list", { action, list: "shopping", items });
const proposal = ({ last }) => last.text.split("\n").slice(0, -1);

test("a sentence in reply to a list is no item, and a proposal says what it would do to the list", async () => {
  const { world, ana, model, ask } = await startAssistant();
  await ana.say("/list shopping: pan, rice");
  const replyTo = ana.last;

  await ana.say("2 tins of chopped tomatoes, oat milk", { replyTo });
  expect(model.requests).toEqual([]);

  model.script(list("tick", ["pan"]));
  await ana.say("ya compré el pan", { replyTo });
  expect(proposal(ana)).toEqual(["Change pan?", "Tick off · 📋 shopping"]);

  await ask("alles weg", list("empty"));
  expect(proposal(ana)).toEqual(["Delete 📋 shopping?", "Remove all its items"]);
  expect(JSON.parse(world.sql("select entries from lists")[0].entries)).toHaveLength(4);
});

test("with no model, a sentence about the list is not put on it", async () => {
  const world = await startWorld();
  const { ana } = world;
  await ana.say("/list shopping: rice");
  await ana.say("sort out the stuff on the shopping list", { replyTo: ana.last });

  expect(JSON.parse(world.sql("select entries from lists")[0].entries)).toHaveLength(1);
});

test("in a group, the card that is replied to goes with a model's reminder only if that is about it", async () => {
  const { world, model } = await startAssistant();
  const group = world.chat({ user: { id: 101, first_name: "Ana" }, id: -500, type: "supergroup" });
  await group.say("/list shopping: rice");
  const replyTo = group.last;

  model.script(calls("add_reminder", { title: "bins out", when: "tmrw 7pm" }));
  await group.say("can someone make sure the bins go out tmrw 7pm", { replyTo });
  expect(group.last.text).toBe("✅ bins out\nTomorrow 19:00");

  model.script(calls("add_reminder", { title: "shopping", when: "tmrw 5pm" }));
  await group.say("can someone make sure the shopping happens tmrw 5pm", { replyTo });
  expect(group.last.text).toContain("📎 Shopping");
});

test("a proposal names the job and its settings, and whom a task would wait for", async () => {
  const { ana, ask } = await startAssistant();
  await ana.say("/task Invoice due Friday");

  const config = { prompt: "Read the tides", onlyIf: "high water" };
  await ask("the sea is lovely", schedule({ jobType: "prompt", when: "daily at 7am", config }));
  expect(proposal(ana)).toEqual([
    "Add Standing question?",
    "Every day at 07:00 · Question: Read the tides · Only if: high water",
  ]);

  await ask("Marta liked the invoice a lot", task({ id: 1, waitingFor: "Marta" }));
  expect(proposal(ana)).toEqual(["Change Invoice?", "waiting for Marta"]);

  await ask("cant send the invoice til Marta gives me the PO number", task({ id: 1, waitingFor: "Marta" }));
  expect(ana.last.text).toContain("Updated");
});

test("“it” is the schedule whose time was just picked by a button", async () => {
  const { ana } = await startAssistant();
  await ana.say("every day at 7 search the web and tell me only if there is a strike");
  await ana.press("19:00");
  await ana.say("delete it");

  expect(ana.last.text).toContain("Deleted: If there is a strike");
});

test("weekdays “from now on” are a repeat, and one day is not taken for it", async () => {
  const { ana, ask } = await startAssistant();
  const add = (title, when) => calls("add_reminder", { title, when });

  await ask("choir is on monday 7pm from now on, give me a nudge", add("choir", "Monday 7pm"));
  expect(ana.last.text).toContain("Add choir?");

  await ask(
    "pilates is tues and thurs 6pm from now on, give me a nudge",
    add("pilates", "every Tuesday and Thursday at 6pm"),
  );
  expect(ana.last.text).toContain("✅ pilates\nEvery Tue and Thu at 18:00");
});

test("a question about a second page does not replace one that has the same words", async () => {
  const { ana, ask } = await startAssistant();

  for (const prompt of ["Schau auf https://kita.example/news", "Schau auf https://hort.example/news"]) {
    const config = { prompt, onlyIf: "die Kita zu ist" };
    await ask(
      `${prompt} jeden Morgen um 7 und sag mir nur Bescheid wenn die Kita zu ist`,
      schedule({ jobType: "prompt", when: "every day at 7am", config }),
    );
  }

  expect(ana.last.text).toContain("Add Standing question?");
});
