import { expect, test } from "vitest";
import { saveTask } from "../../src/features/tasks/operations.ts";
import { keepButton } from "../support/rings.ts";
import { perform } from "../support/tasks.ts";
import { ANA, startWorld } from "../support/world.ts";

async function planned(options) {
  const world = await startWorld(options);

  await world.ana.say("remind me tomorrow at 3pm about the dentist");
  await world.ana.say("remind me every day at 8am and 8pm to take amoxicillin");
  await world.ana.say("/task invoice Acme due tomorrow");
  await perform(world, saveTask, {
    title: "renew passport",
    timing: { kind: "once", at: world.instant("2027-03-05T23:59:59") },
  });

  return world;
}

test("a day's rows are finished, skipped and moved in its own message", async () => {
  const { ana } = await planned();

  await ana.say("what do I have tomorrow");
  const sent = ana.messages.length;
  expect(ana.last.text).toBe(
    "Tomorrow\n1. 08:00 take amoxicillin\n2. 15:00 the dentist\n3. 20:00 take amoxicillin\n4. 📌 invoice Acme",
  );

  const done = keepButton(ana, "✓ 4");
  await done();
  await done();
  for (const text of ["1", "Skip", "2", "+1 day", "3", "+1 hour"]) await ana.press(text);
  expect(ana.last.text.split("\n").slice(1)).toEqual([
    "1. 08:00 take amoxicillin · skipped",
    "2. 15:00 the dentist · moved to Fri 12 Mar 15:00",
    "3. 20:00 take amoxicillin · moved to tomorrow 21:00",
    expect.stringMatching(/^4\. invoice Acme · ✔️ done/),
  ]);

  for (const text of ["↩ 3", "↩ 1", "↩ 4", "4", "Open", "Edit", "‹ Back to the list"]) await ana.press(text);
  expect(ana.buttons.slice(0, 2)).toEqual(["↩ 2", "✓ 4"]);
  expect(ana.messages).toHaveLength(sent);

  await ana.say("/tomorrow");
  expect(ana.last.text).toBe(
    "Tomorrow\n1. 08:00 take amoxicillin\n2. 20:00 take amoxicillin\n3. 📌 invoice Acme",
  );
  await ana.say("/done 3");
  expect(ana.last.text).toContain("invoice Acme");

  await ana.say("/tomorrow morning");
  expect(ana.last.text).toBe("Tomorrow\n1. 08:00 take amoxicillin");
  await ana.say("/today next friday");
  await ana.press("Fri 12 Mar");
  expect(ana.last.text).toContain("2. 15:00 the dentist");
  await ana.say("/today whenever");
  expect(ana.last.text).toContain("can't read that as a day");
});

test("questions about one item are answered, and change nothing", async () => {
  const world = await planned();
  const { ana } = world;
  const answer = (text) => ana.say(text).then(() => ana.last.text);
  await ana.say("/note ask the dentist about the crown");
  const changes = world.sql("select id from changes");

  expect(await answer("what's left today")).toBe("Today\n1. 20:00 take amoxicillin");
  expect(await answer("what's overdue")).toBe("Overdue\n1. 📌 renew passport overdue by 5 days");
  expect(await answer("what's next")).toMatch(/^⏰ take amoxicillin\nToday 20:00 · in 8 h/);
  expect(await answer("when is the vet")).toMatch(/^No reminder, task or schedule fits “vet”/);
  expect(await answer("is the invoice due friday?")).toBe("Fri 12 Mar: not then.\n📌 invoice Acme\nTomorrow");
  expect(await answer("find dentist")).toBe(
    "🔎 2 found for “dentist”\n1. the dentist · tomorrow 15:00\n2. ask the dentist about the crown · today",
  );
  expect(await answer("remind me when the dentist is")).toBe("⏰ the dentist\nTomorrow 15:00 · in 1 day 3 h");
  expect(world.sql("select id from changes")).toEqual(changes);

  expect(await answer("move it to friday")).toMatch(/the dentist\nFri 12 Mar 15:00/);
});

test("“did I” tells each dose as the runs have it", async () => {
  const world = await planned();
  const { ana } = world;
  const doses = async (text = "did I take my amoxicillin?") => {
    await ana.say(text);
    return ana.last.text.replace(/\d\. take amoxicillin · /g, "").split(/\n+/);
  };

  await world.passUntil("2027-03-10T20:05");
  await ana.say("done");
  await world.passUntil("2027-03-11T07:00");
  expect(await doses()).toEqual([
    "Today: not marked done.",
    "yesterday 20:00 · ✔️ done at 20:05",
    "today 08:00 · not due yet",
    "today 20:00 · not due yet",
    "Wed\u00a0✅",
  ]);

  await world.passUntil("2027-03-11T08:10");
  await ana.say("in 20 minutes");
  expect(await doses()).toContain("today 08:00 · 💤 until today 08:30");

  await world.passUntil("2027-03-11T08:40");
  await ana.say("skip amoxicillin tonight");
  expect((await doses("have I taken my pill")).slice(1)).toEqual([
    "yesterday 20:00 · ✔️ done at 20:05",
    "today 08:00 · rang again today 08:30, not confirmed",
    "today 20:00 · no ring, as you skipped it",
    "Wed\u00a0✅ · Thu\u00a0⏳",
  ]);
  await ana.press("✓ 2");
  expect(ana.last.text).toContain("today 08:00 · ✔️ done at 08:40");

  await ana.say("/done invoice");
  await ana.say("what did I finish today");
  expect(ana.last.text).toMatch(/Today\n1\. 08:40 .*\n2\. 08:40 .*$/);
  await ana.say("/search invoice");
  expect(ana.last.text).toContain("✔️ done");

  // Rings from before the time of answers was kept.
  world.core.db.$client.exec("update runs set answered_at = null");
  expect(await doses("when did I last take amoxicillin")).toContain("today 08:00 · ✔️ done");
});

test("one search pages through items and then notes, in a topic too", async () => {
  const world = await startWorld();
  const ana = world.chat({ user: ANA, id: -500, type: "supergroup", topicId: 7 });

  await ana.say(`/remind tomorrow at 9am:${"abcdefghi".replace(/./g, "\n- paint door $&")}`);
  await ana.say("/note paint is in the shed");
  await ana.say("/search paint");
  expect(ana.last.text).toMatch(/^🔎 10 found.*\n8\. paint door h[^\n]*$/s);

  await ana.press("Next ›");
  expect(ana.last.text).toMatch(/\n9\. paint door i.*\n10\. paint is in the shed/);
  await ana.press("10");
  expect(ana.last.text).toContain("📝 Saved today");
});

test("a model is not called for a question that is understood", async () => {
  const { ana, model } = await planned({ withModel: true });

  for (const text of ["anything tomorrow?", "when is the dentist"]) {
    await ana.say(text);
    expect(ana.last.text).toContain("15:00");
  }
  expect(model.requests).toEqual([]);
});
