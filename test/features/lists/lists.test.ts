import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { reserveIds } from "../../../src/admin/archive/sequences.ts";
import { calls, says } from "../../stand-ins/openai.ts";
import { startApiWorld } from "../../support/api.ts";
import { startAssistant } from "../../support/assistant.ts";
import { visitor } from "../../support/dashboard.ts";
import { exported, settingsAt, written } from "../../support/data.ts";
import { ANA, BO, startWorld } from "../../support/world.ts";

const copies = (person) => person.messages.filter(({ text }) => text.endsWith("to add items."));
const live = (person) => copies(person).at(-1);
const shown = (person) => live(person).text.match(/^[☐☑].*/gm) ?? [];
const dataOf = (message, label) => message.buttons.flat().find(({ text }) => text === label).callback_data;

test("a list is made, changed, found and deleted in sentences, and stays one message", async () => {
  const { ana, sql } = await startWorld();

  await ana.say("add oats and rice to the shopping list");
  const first = ana.last;
  await ana.say("milk\n2 apples", { replyTo: first });
  expect(ana.last.text).toBe("✅ Added milk, 2 apples\n📋 Shopping · 4 items");
  const undoAdding = dataOf(ana.last, "Undo");

  await ana.press("☐ oats");
  await ana.say("got the rice");
  expect(shown(ana)).toEqual(["☑ oats", "☑ rice", "☐ milk", "☐ 2 apples"]);
  expect(first.entities.filter(({ type }) => type === "strikethrough")).toHaveLength(2);

  // Later changes to other items are not in its way.
  await ana.pressData(undoAdding);
  await ana.say("put Oats, tae and oats on the grocery list");
  const typed = await ana.say("add buter to the list");
  await ana.edit(typed, "add butter and jam to the list");
  await ana.say("take tae off the list");
  expect(shown(ana)).toEqual(["☐ oats", "☑ rice", "☐ butter", "☐ jam"]);

  await ana.say("remove jam and caviar from the shopping list");
  expect(ana.last.text).toBe("⚠️ “caviar” is not on “Shopping”, so nothing is changed.");
  await ana.press("Clear ticked", first);
  await ana.say("clear the shopping list");
  expect(shown(ana)).toEqual([]);
  await ana.say("never mind");
  expect(shown(ana)).toEqual(["☐ oats", "☐ butter", "☐ jam"]);
  expect(copies(ana)).toEqual([first]);

  await ana.say("/list packing: passport");
  await ana.say("/lists");
  expect(ana.last.text).toBe("📋 Lists (2)\n1. Shopping · 3 items\n2. Packing · 1 item");
  await ana.say("add socks to the list");
  await ana.press("📋 Packing");
  await ana.say("rename the packing list to shopping");
  expect(ana.last.text).toContain("There is another list called “Shopping”");
  await ana.say("/search sock");
  expect(ana.last.text).toBe("📋 Packing · ☐ socks");

  await ana.say("delete the packing list");
  expect(copies(ana)).toEqual([first]);
  await ana.say("/trash");
  await ana.press("Restore 1");
  expect(shown(ana)).toEqual(["☐ passport", "☐ socks"]);
  await ana.say("/activity");
  expect(ana.last.text).toContain("List Packing: added socks");

  await ana.say("add ham to the shopping list and hat to the packing list\ngloves");
  await ana.say("change hat to cap on the packing list");
  expect(shown(ana)).toEqual(["☐ passport", "☐ socks", "☐ gloves", "☐ cap"]);
  expect(first.text).toContain("☐ ham");

  await ana.say("what's on the guest list?");
  expect(ana.last.text).toContain("There is no list called “guest”");
  await ana.say("add call the bank to my to-do list");
  await ana.say("remind me every day at 8am to take my meds");
  await ana.say("/list meds");
  await ana.say("add 2pm to my meds");
  expect(ana.last.text).toContain("08:00 and 14:00");
  expect(sql("select title from tasks where kind = 'task'")).toEqual([{ title: "call the bank" }]);
});

test("two people in a group's topic tick at once, also on an old copy, and edits leave room for reminders", async () => {
  const world = await startWorld();
  const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, id: -500, type: "supergroup", topicId: 7 }));
  const names = Array.from({ length: 30 }, (_, index) => `item ${index + 1}`);

  await ana.say(`/list@${world.telegram.username} shopping: ${names.join(", ")}`);
  const old = ana.last;
  const [one, two, three] = names.map((name, index) => index < 3 && dataOf(old, `☐ ${name}`));
  ana.raw.pressData(one, old);
  bo.raw.pressData(one, old);
  await bo.pressData(two, old);
  expect(old.text).toContain("Ticked item 2 · Bo");

  await bo.say("/list");
  await ana.pressData(three, old);
  expect(old.text).toBe("📋 Shopping has moved to another message.");
  expect(shown(bo).slice(0, 4)).toEqual(["☑ item 1", "☑ item 2", "☑ item 3", "☐ item 4"]);

  const edits = () => world.telegram.calls.filter(({ method }) => method === "editMessageText").length;
  const [before, from] = [edits(), world.clock.monotonic()];
  for (const name of names.slice(3, 20)) await ana.press(`☐ ${name}`);
  expect(edits() - before).toBeLessThanOrEqual(6 + (world.clock.monotonic() - from) / 6000);

  await bo.say("item 31", { replyTo: live(bo) });
  await bo.press("Next ›");
  expect(live(bo).text).toContain("11 of 31 left · page 2 of 2");
  expect(shown(bo).at(-1)).toBe("☐ item 31");

  await ana.press("Show it here", old);
  expect(copies(ana)).toEqual([old]);
});

test("a reminder brings the list back as it is by then, under any name", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("shopping list: oats");
  await ana.say("remind me in 2 hours to go to the market", { replyTo: ana.last });
  await ana.say("remind me in 1 hour about the shopping list");
  await ana.say("rename the shopping list to market");
  await ana.say("add rice to the market list");

  for (const ring of ["⏰ the shopping list", "⏰ go to the market"]) {
    await world.pass({ hours: 1 });
    expect(ana.texts.at(-2)).toContain(ring);
    expect(copies(ana)).toEqual([ana.last]);
    expect(shown(ana)).toEqual(["☐ oats", "☐ rice"]);
  }

  await ana.say("done");
  expect(world.sql("select title from tasks where status = 'done'")).toEqual([{ title: "go to the market" }]);
});

test("a list whose message was deleted, or whose group was upgraded, is sent anew only when someone changes it", async () => {
  const world = await startWorld();
  const ana = world.chat({ user: ANA, id: -500, type: "group" });

  await ana.say("/list shopping: oats");
  await ana.deleteMessage(ana.last);
  await ana.say("/list shopping rice");
  expect(copies(ana)).toEqual([]);
  world.telegram.rejections.length = 0;
  await ana.say("/list shopping tea");
  expect(shown(ana)).toHaveLength(3);

  await ana.migrateTo(-100500);
  await ana.say(`/list@${world.telegram.username} shopping jam`);
  expect(live(ana).chatId).toBe(-100500);
  expect(shown(ana)).toHaveLength(4);
});

test("scripts and the dashboard redraw a list, which holds 500 of the longest items", async () => {
  const world = await startApiWorld();
  const { ana, api } = world;
  const long = Array.from({ length: 500 }, (_, index) => `<b>${index}`.padEnd(150, "ж"));

  const { list, status } = await api("POST /api/lists", { name: "shopping", add: long });
  expect([status, ana.texts]).toEqual([201, []]);
  await ana.say("/list");
  await ana.press("»");
  expect((await api(`PATCH /api/lists/${list.id}`, { add: ["more"] })).error.message).toContain(
    "at most 500",
  );
  await api("POST /api/lists", { name: "Shopping", all: "tick" });
  expect(ana.texts).toHaveLength(1);
  expect(ana.last.text).toContain("all ticked · page 25 of 25");
  await api(`PATCH /api/lists/${list.id}`, { clear: true, add: ["oats"] });
  expect((await api("GET /api/lists?q=oat")).lists[0].items).toEqual([
    { id: 501, text: "oats", done: false },
  ]);

  const browser = await visitor(world).signIn(ana);
  await browser.get(`/lists/${list.id}`);
  await browser.press("Add", { add: "<i>rice</i> and tea" });
  expect(browser.page.all(".list-item")).toEqual(["oats", "<i>rice</i>", "tea"]);
  await browser.press("tea");
  expect(shown(ana)).toEqual(["☐ oats", "☐ <i>rice</i>", "☑ tea"]);
  await browser.press("Clear ticked");
  await browser.press("Undo");
  expect(shown(ana)).toHaveLength(3);
  expect((await browser.press("Add", { add: "x".repeat(151) })).text).toContain("longer than 150");
  await browser.press("Delete");
  expect(copies(ana)).toEqual([]);
  await browser.press("Undo");
  expect(shown(ana)).toHaveLength(3);

  const { task } = await api("POST /api/tasks", { title: "Reel" });
  expect((await api(`POST /api/tasks/${task.id}/steps`, { add: ["cut"] })).checklist).toEqual([
    { text: "cut", done: false },
  ]);
});

test("a list moves to another bot with its Undo, and the trash lets go of it after 30 days", async () => {
  const old = await startWorld();
  await old.ana.say("shopping list: oats, rice");
  await old.ana.say("got the rice");
  const data = await exported(old.dataDir, old.clock, "101");

  const world = await startWorld();
  const { ana } = world;
  await world.bo.say("/list mine: tea");
  reserveIds(world.core.db.$client, "lists", 9);
  // No message of the old chat exists at this stand-in.
  data.chats[0].lists[0].messageId = null;
  await runImport(settingsAt(world.dataDir), written(data), world.clock);

  await ana.say("/list shopping");
  expect(shown(ana)).toEqual(["☐ oats", "☑ rice"]);
  await ana.press("Undo");
  expect(shown(ana)).toEqual(["☐ oats", "☐ rice"]);

  await ana.say("delete the shopping list");
  await world.jumpTo(world.clock.now() + 32 * 24 * 3600_000);
  expect(world.sql("select name from lists")).toEqual([{ name: "Mine" }]);

  // The outbox has no record of this message by now.
  await world.bo.say("jam", { replyTo: live(world.bo) });
  expect(shown(world.bo)).toEqual(["☐ tea", "☐ jam"]);
});

test("the model changes a list, and asks before it adds what was not said or empties it", async () => {
  const { ana, ask, toolResult } = await startAssistant();
  const list = (args) => [calls("manage_list", { list: "Einkauf", ...args }), says("OK")];

  await ask("setz Hafer auf den Einkauf", ...list({ action: "add", items: ["Hafer"] }));
  expect(shown(ana)).toEqual(["☐ Hafer"]);
  await ask("und alles für Pfannkuchen", ...list({ action: "add", items: ["Mehl"] }));
  expect(shown(ana)).toEqual(["☐ Hafer"]);
  await ana.press("Add");
  await ask("was fehlt noch", ...list({ action: "show" }));
  expect(toolResult()).toEqual({ open: "Hafer; Mehl", ticked: "" });
  expect(copies(ana)).toHaveLength(1);
  await ask("alles weg", ...list({ action: "empty" }));
  expect(shown(ana)).toHaveLength(2);
  await ana.press("Delete");
  expect(shown(ana)).toEqual([]);
});

test("a checklist gains and loses single steps by name, by a reply and by buttons, and keeps its ticks", async () => {
  const { ana } = await startWorld();
  const steps = (message = ana.last) => message.text.match(/^[☐☑].*/gm);

  await ana.say("/task Export the reel\ncut\ngrade");
  await ana.press("☐ cut");
  await ana.say("add music and titles to the reel's checklist");
  await ana.say("add credits", { replyTo: ana.last });
  await ana.say("remove step 2", { replyTo: ana.last });
  await ana.say("remove titles from the reel");
  await ana.press("+ Step");
  await ana.say("check and upload");
  expect(steps()).toEqual(["☑ cut", "☐ music", "☐ credits", "☐ check and upload"]);

  const card = ana.last;
  for (const label of ["Edit", "Remove a step"]) await ana.press(label, card);
  const drop = dataOf(card, "✕ music");
  await ana.pressData(drop, card);
  await ana.pressData(drop, card);
  expect(steps(card)).toEqual(["☑ cut", "☐ credits", "☐ check and upload"]);
  await ana.press("Undo", card);
  expect(steps(card)).toHaveLength(4);
});
