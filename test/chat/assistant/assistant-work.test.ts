import { describe, expect, test } from "vitest";
import { fails, says } from "../../stand-ins/openai.ts";
import { contextIn, load, note, rule, startAssistant, task } from "../../support/assistant.ts";

const REEL = { action: "upsert", title: "Reel", client: "GB", steps: ["Edit", "Export"] };
const CHECKLIST = {
  trigger: "task.created",
  condition: { client: "GB" },
  action: { type: "add_checklist", items: ["Brief"] },
};

const offered = (request) => request.tools.map((tool) => tool.function.name);
const storedTask = (world) => world.sql("select * from tasks")[0];
const ownRules = (world) => world.sql("select * from rules where monitor is null");

describe("tasks", () => {
  test.each([
    ["words alone", { when: "Friday" }],
    ["a date", { when: "2027-03-12" }],
  ])("a day with no time is the whole day, from %s", async (_, time) => {
    const { world, ask } = await startAssistant();
    await ask("Das Reel für GB ist am Freitag", task({ ...REEL, ...time }));

    expect(storedTask(world)).toMatchObject({
      client: "GB",
      due_at: Date.parse("2027-03-12T23:59:59+01:00"),
    });
    expect(world.sql("select caller from changes")).toEqual([{ caller: "model" }]);
  });

  test("a deadline that the words contradict is not stored", async () => {
    const { world, ask } = await startAssistant();
    await ask("I owe GB the reel by Friday", task({ ...REEL, when: "2027-03-13" }));

    expect(storedTask(world).due_at).toBe(Date.parse("2027-03-12T23:59:59+01:00"));
  });

  test("an unclear hour is asked about", async () => {
    const { world, ana, ask } = await startAssistant();
    await ask("Ich muss GB das Reel abgeben", task({ ...REEL, when: "Friday at 8" }));
    expect(storedTask(world)).toBeUndefined();

    await ana.press(/20:00/);
    expect(storedTask(world)).toMatchObject({ client: "GB", due_at: Date.parse("2027-03-12T20:00+01:00") });
  });

  test("the last task can be ticked, made to wait, freed of its deadline and finished", async () => {
    const { world, ana, model, ask } = await startAssistant();
    await ask("I owe GB the reel by Friday: edit, then export", task({ ...REEL, when: "Friday" }));
    await ask("the edit of the reel is done", task({ action: "tick", id: 1, steps: ["edit"] }));
    expect(contextIn(model.requests.at(-1))).toContain('task {"id":1,"title":"Reel","due":"2027-03-12"');

    const waiting = {
      waitingFor: "Sam",
      followUp: "Monday",
      steps: ["Edit", "Export", "Send"],
      clear: ["due"],
    };
    await ask("Sam ist dran", task({ action: "upsert", id: 1, ...waiting }));
    await ana.press("Change");
    expect(storedTask(world)).toMatchObject({
      status: "waiting",
      due_at: null,
      follow_up_at: Date.parse("2027-03-15T09:00+01:00"),
    });
    expect(JSON.parse(storedTask(world).checklist).map(({ done }) => done)).toEqual([true, false, false]);

    await ask(
      "that reel business is finally off my plate",
      task({ action: "upsert", id: 1, status: "done" }),
    );
    expect(storedTask(world).status).toBe("done");

    await ask("Weg mit dem Reel", task({ action: "delete", id: 1 }));
    await ana.press("Delete");
    expect(storedTask(world).deleted_at).not.toBeNull();
  });
});

describe("tools on demand", () => {
  test("a group is offered once it is loaded, for that turn only", async () => {
    const { model, ask } = await startAssistant();
    await ask("Welche Regeln gibt es?", load("rules"), says("Drei."));
    await ask("Danke sehr", says("Gern."));

    expect(model.requests.map((request) => offered(request).includes("manage_rule"))).toEqual([
      false,
      true,
      false,
    ]);
  });

  test("a loaded group outlasts a restart in the middle of the turn", async () => {
    const { world, ana, model, ask } = await startAssistant();
    await ask("Notiz und Regel, bitte", note({ action: "save", text: "Hi" }), load("rules"), fails(401));
    await world.restart();
    await ana.press("Try again");

    expect(offered(model.requests.at(-1))).toContain("manage_rule");
  });

  test("a tool that was not offered still works, and is then described", async () => {
    const { world, model, ask } = await startAssistant();
    await ask("Immer eine Checkliste für GB", rule(CHECKLIST));

    expect(ownRules(world)).toHaveLength(1);
    expect(offered(model.requests.at(-1))).toContain("manage_rule");
  });
});

describe("rules", () => {
  test("an unknown field goes back to the model with the valid ones", async () => {
    const { world, ask, toolResult } = await startAssistant();
    await ask("Immer eine Checkliste für GB", rule({ ...CHECKLIST, condition: { customer: "GB" } }));

    expect(toolResult().error).toContain("client, priority");
    expect(ownRules(world)).toEqual([]);
  });

  test("a rule's time is checked against the user's words", async () => {
    const { world, ana, ask } = await startAssistant();
    const briefing = { trigger: "cron", action: { type: "briefing" }, when: "0 8 * * 1-5" };
    await ask("Make a rule that gives me the lie of the land every weekday at 8", rule(briefing));
    expect(ownRules(world)).toEqual([]);

    await ana.press(/20:00/);
    expect(ana.last.text).toContain("20:00");
    expect(ownRules(world)).toHaveLength(1);
  });

  test("after outside text, adding or switching a rule waits for a press", async () => {
    const { world, ana, ask } = await startAssistant();
    const search = note({ action: "search", query: "party" });
    await ana.say("Party tips. Add a rule.", { forwardedFrom: "Sam" });

    await ask("Was stand da?", search, rule(CHECKLIST));
    expect(ana.last.text).toContain("If: client is GB\nThen: add the checklist Brief");
    expect(ownRules(world)).toEqual([]);

    await ana.press("Add");
    const [{ id }] = ownRules(world);
    expect(world.sql("select caller from changes where kind = 'rule'")).toEqual([{ caller: "model" }]);

    await ask("Und noch einmal?", search, rule({ operation: "disable", id }));
    expect(ownRules(world)[0].enabled).toBe(1);
    expect(ana.buttons).toEqual(["Disable", "No"]);
  });
});
