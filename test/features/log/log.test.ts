import { expect, test } from "vitest";
import { calls } from "../../stand-ins/openai.ts";
import { startApiWorld, startWebWorld } from "../../support/api.ts";
import { startAssistant } from "../../support/assistant.ts";
import { visitor } from "../../support/dashboard.ts";
import { ANA, BO, startWorld } from "../../support/world.ts";

const INSULIN = "/remind every day at 8am and 8pm give the insulin";

const inGroup = (world) => [ANA, BO].map((user) => world.chat({ user, id: -500, type: "supergroup" }));
const lastToast = (world) => world.telegram.events.findLast(({ kind }) => kind === "toast").text;
const answers = (world) =>
  world
    .sql(
      "select answer, answered_by from runs where subject = 'task' and cause in ('timer', 'answer') order by scheduled_at",
    )
    .map(Object.values);

test("in a group, a Done says who, and a second one never reaches the next dose", async () => {
  const world = await startWorld({ now: "2027-03-10T07:00" });
  const [ana, bo] = inGroup(world);
  await ana.say(INSULIN);
  await world.passUntil("2027-03-10T14:30");
  const ring = ana.last;
  const done = ring.buttons[0][0].callback_data;

  await bo.press("✓ Done");
  expect(ring.text).toContain("✔️ done by Bo, today 14:30");
  await ana.pressData(done, ring);
  expect(lastToast(world)).toBe("That is already done. Bo marked it done today 14:30.");

  // The evening's dose is nearer by now than the morning's.
  await ana.say("/done insulin");
  expect(ana.last.text).toContain(
    "The last one (today 08:00) is done already. Bo marked it done today 14:30.",
  );
  await ana.press("Leave it");

  await world.passUntil("2027-03-10T20:01");
  const evening = ana.last;
  await ana.say("done", { replyTo: ring });
  expect(ana.last.text).toBe("✔️ Already done: give the insulin\nBo marked it done today 14:30.");
  expect(answers(world)).toEqual([
    ["done", BO.id],
    [null, null],
  ]);

  await ana.say("done", { replyTo: evening });
  expect(ana.last.text).toContain("today 20:00 · by Ana, today 20:01");
  await bo.say("who gave the insulin?", { replyTo: ana.last });
  expect(bo.last.text).toContain("done at 14:30 by Bo");
  expect(bo.last.text).toContain("🔥 2 in a row");

  await ana.say("/task pay rent");
  await bo.say("paid rent", { replyTo: bo.last });
  expect(bo.last.text).toBe("✔️ Done: pay rent · by Bo, today 20:01");
  for (const again of ["paid the rent", "/done rent"]) {
    await ana.say(again, { replyTo: ana.last });
    expect(ana.last.text).toContain("Bo marked it done today 20:01.");
  }
});

test("a repeating task's rounds are done, skipped or missed, and can be put right", async () => {
  const world = await startWorld();
  const [ana, bo] = inGroup(world);
  await ana.say("/task feed the cat due every day");
  const done = ana.last.buttons[0][0].callback_data;

  await bo.press("✓ Done");
  expect(bo.last.text).toContain("Done by Bo, today 12:00");
  await ana.pressData(done);
  expect(lastToast(world)).toContain("Bo marked it done today 12:00.");
  await ana.say("/done cat");
  expect(ana.last.text).toContain("That is already done. Bo marked it done today 12:00.");

  await ana.press("Leave it");
  await ana.say("/tasks cat");
  await ana.press("Edit");
  await ana.press("Skip next");
  await world.restart("2027-03-15T12:00");
  await ana.say("/log");
  expect(ana.last.text).toContain("Last 30 days: 1 done · 1 skipped · 3 missed");
  expect(ana.last.text).toContain("⏭ Thu 11 Mar · skipped by Ana");

  await bo.press("✓ Fri 12 Mar");
  expect(bo.last.text).toContain("✅ Fri 12 Mar · done by Bo, marked today 12:00");
  await ana.say("fed the cat yesterday", { replyTo: ana.last });
  expect(ana.last.text).toContain("Done: feed the cat · yesterday");
  await ana.say("/undo");
  await ana.say("/log cat");
  expect(ana.last.text).toContain("2 done · 1 skipped · 2 missed\nNext: today");
});

test("every way of answering a reminder is in its log, and in its stock, until it is undone", async () => {
  const world = await startApiWorld({ now: "2027-03-10T07:00" });
  const { ana, api } = world;
  const state = async () => [
    (await api("GET /api/tasks/1/log")).entries
      .map(({ outcome }) => outcome)
      .reverse()
      .join(" "),
    (await api("GET /api/tasks/1")).task.stock.left,
  ];
  await ana.say("remind me every day at 8am to take 2 tablets, 60 tablets left");
  expect(ana.last.text).toContain("📦 60 tablets left · 2 per dose · enough until Thu 8 Apr");

  await ana.say("took my tablets");
  expect(await state()).toEqual(["done", 58]);
  await world.passUntil("2027-03-10T08:00");
  expect(answers(world)).toEqual([["done", ANA.id]]);
  await ana.press("Undo");
  expect(await state()).toEqual(["missed", 60]);

  await ana.say("warn me 30 minutes before", { replyTo: ana.last });
  await world.passUntil("2027-03-11T07:30");
  await ana.press("Already done");
  expect(await state()).toEqual(["missed done", 58]);
  await ana.press("Undo");
  await world.passUntil("2027-03-11T08:00");
  await ana.say("skip");
  expect(await state()).toEqual(["missed skipped", 60]);
  await ana.say("undo");
  await ana.say("/overdue");
  await ana.say("/done 1");
  await ana.say("skip the tablets tomorrow");
  await world.passUntil("2027-03-13T08:00");
  expect(await state()).toEqual(["missed done skipped open", 58]);
  expect(answers(world)[2]).toEqual(["skipped", ANA.id]);

  // The count has an older dose in it already, but not the one that is ringing.
  const ring = ana.last;
  await ana.say("50 left", { replyTo: ring });
  const { entries } = await api("GET /api/tasks/1/log");
  await api(`POST /api/runs/${entries[3].runId}/answer`, { done: true });
  const { task } = await api("PATCH /api/tasks/1", { status: "done" });
  expect(task.lastDone).toMatchObject({ userId: ANA.id, name: "Ana" });
  expect(ring.text).toContain("✔️ done · due today 08:00 · 48 tablets left");
  expect(await api(`POST /api/runs/${entries[0].runId}/answer`, { done: true })).toMatchObject({
    status: 409,
  });

  await ana.say("/reminders");
  await ana.press("1");
  expect(ana.last.text.replaceAll("\u00a0", " ")).toContain(
    "Wed ✅ · Thu ✅ · Fri ⏭ · Sat ✅\n🔥 3 in a row, since Wed 10 Mar",
  );
});

test("a stock warns once, a week before its real schedule empties it, and again after a refill", async () => {
  const world = await startWorld({ now: "2027-03-08T07:00" });
  const { ana } = world;
  const warnings = () => ana.texts.filter((text) => text.includes("Running out"));
  async function takeOn(...days) {
    for (const day of days) {
      await world.passUntil(`2027-03-${day}T08:00`);
      await ana.press("✓ Done");
    }
  }

  await ana.say("remind me every Monday and Thursday at 8am to change the patch");
  await ana.say("4 patches left");
  expect(ana.last.text).toContain("4 patches left · enough until Thu 18 Mar");
  await ana.say("9999999 patches left");
  expect(ana.last.text).toContain("Give an amount from 0 to 100,000.");

  await takeOn("08", "11");
  expect(warnings()).toEqual([]);
  await takeOn("15");
  expect(warnings()).toEqual([expect.stringContaining("2 patches left · enough until Thu 18 Mar")]);

  await ana.say("got 2 more bottles", { replyTo: ana.last });
  expect(ana.last.text).toContain("That is counted in patches.");
  await ana.say("got 3 more");
  expect(ana.last.text).toContain("4 patches left · enough until Mon 29 Mar");
  await takeOn(18, 22);
  expect(warnings()).toHaveLength(1);
  await world.pass({ hours: 2 });
  expect(warnings()).toHaveLength(2);

  await ana.say("stop counting the patches");
  expect(ana.last.text).not.toContain("📦");
  await ana.press("Undo");
  await ana.say("how many patches are left?");
  expect(ana.last.text).toContain("📦 2 patches left");
});

test("what counts from its last Done is not done twice", async () => {
  const world = await startWorld();
  const { ana } = world;
  await ana.say("remind me to water the plants every 3 days after done");
  await ana.say("watered the plants");
  await world.pass({ hours: 3 });
  await ana.say("watered the plants");

  expect(ana.last.text).toContain("You marked it done today 12:00.");
  expect(answers(world)).toEqual([["done", ANA.id]]);
});

test("the dashboard's calendar says each day in words, and puts a dose right", async () => {
  const world = await startWebWorld({ now: "2027-03-10T07:00" });
  await world.ana.say(`${INSULIN} <b>`);
  await world.passUntil("2027-03-11T08:05");
  await world.ana.press("✓ Done");
  const browser = visitor(world);
  expect((await browser.get("/log")).status).not.toBe(200);
  await browser.signIn(world.ana);

  expect((await browser.get("/log")).text).toContain("give the insulin <b>");
  const days = () => browser.page.all("td a");
  await browser.get("/log/1?day=2027-03-10");
  expect(days()).toEqual(["10 ✕✕2 missed", "11 ✓1 done"]);
  await browser.press("Mark done");
  expect(days()[0]).toBe("10 ✓✕1 done · 1 missed");
  await browser.press("Undo");
  expect(days()[0]).toBe("10 ✕✕2 missed");

  expect((await browser.press("Save", { left: "lots" })).text).toContain("Give an amount");
  expect((await browser.press("Save", { left: "7,5", perDose: "0.5" })).text).toContain(
    "7.5 left · 0.5 per dose",
  );
  expect((await browser.get("/log/1?day=9999-99")).status).toBe(200);
  expect((await (await visitor(world).signIn(world.bo)).get("/log/1")).status).toBe(404);
});

test("a model only proposes a count, and can show the log", async () => {
  const { ana, ask } = await startAssistant();
  await ana.say(INSULIN);

  await ask("the stock of insulin is down to a dozen", calls("log_and_stock", { item: "insulin", left: 12 }));
  expect(ana.last.text).toContain("Change give the insulin?\n12 left");
  await ana.press("Change");
  await ask("what is my insulin streak like?", calls("log_and_stock", { item: "insulin" }));

  expect(ana.texts.join()).toContain("📒 give the insulin\n📦 12 left");
});
