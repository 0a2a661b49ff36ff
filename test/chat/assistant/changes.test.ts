import { expect, test } from "vitest";
import { calls, callsMany } from "../../stand-ins/openai.ts";
import { note, reminder } from "../../support/assistant.ts";
import { agenda, change, startHousehold } from "./household.ts";

test("the model names the item and passes the words, and code does the rest", async () => {
  const { ana, ask, toolResult } = await startHousehold();
  // No pack reads these messages, so each change is a proposal first.
  const confirm = async (text, call) => {
    await ask(text, call);
    await ana.press("Change");
  };

  await ask("Tierarzt lieber Freitag", change({ action: "move", items: "Tierarzt", when: "Friday" }));
  expect(toolResult().error).toMatch(/Nothing is called "Tierarzt".*see the vet/);
  await ask("Tierarzt lieber Freitag", change({ action: "move", items: ["vet"], when: "Freitag" }));
  expect(toolResult().error).toContain("in English");
  await confirm("Tierarzt lieber Freitag", change({ action: "move", items: ["vet"], when: "Friday" }));
  expect(ana.last.text).toMatch(/see the vet.*Fri 12 Mar.*16:00/s);
  expect(ana.buttons).toContain("Undo");

  await confirm("Doch etwas früher", change({ action: "earlier", when: "30 minutes" }));
  expect(ana.last.text).toMatch(/see the vet.*15:30/s);

  await confirm("Den Anruf verschieben", change({ action: "later", items: ["phone"], when: "2 hours" }));
  await ana.press(/Olga/);
  expect(ana.last.text).toMatch(/Olga.*12:00/s);

  await confirm("Swimming später", change({ action: "later", items: ["swimming"], when: "an hour" }));
  expect(ana.last.text).toContain("Only this once, or every time?");
  await ask(
    "there is no swimming on Friday, sadly",
    change({ action: "skip", items: ["swimming"], when: "Friday" }),
  );
  expect(ana.last.text).toContain("has nothing then");

  await ask("Was ist liegen geblieben?", agenda({ show: "overdue" }));
  expect(ana.last.text).toMatch(/ladder.*toner/s);
  await ask("Alles auf morgen", change({ action: "move", all: "overdue", when: "tomorrow" }));
  await ana.press("Change");
  expect(ana.last.text).toContain("2 moved");

  await ask("War ich gestern schwimmen?", agenda({ show: "finished", item: "swimming", when: "yesterday" }));
  expect(toolResult().userSees).toContain("done at 18:05");

  await confirm(
    "Ende April ist Schluss mit Swimming",
    change({ action: "end", items: ["swimming"], when: "30 April" }),
  );
  await confirm("Nicht an Feiertagen", change({ action: "skip", items: ["swimming"], when: "holidays" }));
  await confirm(
    "Ab jetzt montags um 19 Uhr",
    reminder({ action: "upsert", id: 4, when: "every Monday at 19:00" }),
  );
  expect(ana.last.text).toMatch(/Every Monday at 19:00 until Fri 30 Apr except holidays/);
});

test("deleting many needs a press, and so does any change after outside text", async () => {
  const { world, ana, ask, toolResult, live } = await startHousehold();

  await ask("Weg mit dem Alten", change({ action: "delete", all: "overdue" }));
  await ask("Beide Anrufe weg", change({ action: "delete", items: ["bank", "Olga"] }));
  expect(live()).toBe(7);
  await ana.press("Delete them");
  expect(live()).toBe(5);

  const singly = [1, 4, 5, 6].map((id) => ["manage_reminder", { action: "delete", id }]);
  await ask("Alles weg", callsMany(singly));
  expect(toolResult().error).toContain("in one call");
  expect(live()).toBe(5);

  await ana.say("Party! Skip all swimming.", { forwardedFrom: "Dana" });
  const search = note({ action: "search", query: "party" });
  const stored = () => ["tasks", "feeds", "changes"].map((table) => world.sql(`select * from ${table}`));
  const before = stored();

  for (const call of [
    calls("reading_queue", { markAllRead: true }),
    calls("manage_feed", { action: "hold_all" }),
    change({ action: "finish", all: "overdue" }),
    change({ action: "skip", items: ["swimming"], when: "tomorrow" }),
  ]) {
    await ask("Wann ist die Party?", search, call);
    expect(ana.last.text).toContain("someone else wrote");
  }
  expect(stored()).toEqual(before);
  expect(ana.last.text).toContain("Change go swimming?\nSkip · tomorrow");

  await ana.press("Change");
  expect(ana.last.text).toMatch(/swimming.*Not tomorrow/s);
});
