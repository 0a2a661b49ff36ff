import { describe, expect, test } from "vitest";
import { noticesOf, openTask } from "../../support/notices.ts";
import { keepButton } from "../../support/rings.ts";
import { ANA, BO, startWorld } from "../../support/world.ts";

const ODD = "Ana <ana@example.com> & *co*";
const living = (world) => world.sql("select title, status from tasks where deleted_at is null");

describe("adding", () => {
  test("one message sets every field, and the card shows them", async () => {
    const { ana } = await startWorld();

    await ana.say("/task Reel due Friday @GB ~6h !high #video\nedit\ncolour\nexport");

    expect(ana.last.text).toBe(
      "✅ 🔴 Reel (GB) #video\nDue Fri 12 Mar · ~6 h\n🔔 tomorrow · Fri 12 Mar\n☐ edit\n☐ colour\n☐ export",
    );
    expect(ana.buttons).toEqual(["☐ edit", "☐ colour", "☐ export", "+ Step", "✓ Done", "Edit", "Undo"]);
  });

  test.each(["task: cut the reel by Friday", "add a task to cut the reel by Friday"])(
    "“%s”",
    async (text) => {
      const { ana } = await startWorld();

      await ana.say(text);

      expect(ana.last.text).toMatch(/^✅ cut the reel\nDue Fri 12 Mar\n/);
    },
  );

  test("a doubtful deadline is asked, also across a restart, and the other fields are kept", async () => {
    const world = await startWorld();
    const { ana } = world;

    await ana.say("/task Reel due 04/05 @GB\nedit");
    expect(living(world)).toEqual([]);
    expect(ana.buttons.join()).not.toContain("23:59");

    await world.restart();
    await ana.press(/4 May/);
    expect(ana.last.text).toMatch(/^✅ Reel \(GB\)\nDue Tue 4 May\n.*\n☐ edit$/);
  });

  test("a time word in the title is asked about, and No deadline keeps the title whole", async () => {
    const { ana } = await startWorld();

    await ana.say("/task Write Monday meeting notes");
    expect(ana.buttons).toEqual(["Today", "Tomorrow", "In a week", "No deadline", "Cancel"]);

    await ana.press("No deadline");
    expect(ana.last.text).toBe("✅ Write Monday meeting notes\nNo deadline");
  });

  test("Undo takes it back with its notices, and saying it twice makes one task", async () => {
    const world = await startWorld();

    await world.ana.say("/task Logo due Friday");
    await world.ana.press("Undo");
    await world.ana.say("/task Édit");
    await world.ana.say("/task édit");
    await world.pass({ days: 5 });

    expect(living(world)).toHaveLength(1);
    expect(noticesOf(world)).toEqual([]);
  });

  test("text stays text on the card, the list, the notice and the briefing", async () => {
    const world = await startWorld();
    const { ana } = world;

    await ana.say(`/task ${ODD} due tomorrow\n${ODD}`);
    await ana.say("/tasks");
    await world.passUntil("2027-03-11T10:00");
    await ana.say("/briefing");
    await ana.say("/activity");

    expect(ana.texts).toHaveLength(5);
    for (const text of ana.texts) expect(text).toContain(ODD);
  });

  test.each([
    [`/task ${"long ".repeat(300)}`, /1,?000/],
    [`/task Reel${"\nstep".repeat(51)}`, /at most 50 steps/],
    [`/task Reel\n${"x".repeat(201)}`, /longer than 200/],
    ["/task Reel ~5000h", /at most 1000 hours/],
  ])("oversized input is refused with its limit, case %#", async (text, limit) => {
    const world = await startWorld();

    await world.ana.say(text);

    expect(world.ana.last.text).toMatch(limit);
    expect(living(world)).toEqual([]);
  });
});

describe("ticking and finishing", () => {
  test("a step is ticked in place, and a double press leaves it ticked", async () => {
    const { ana } = await startWorld();
    await ana.say("/task Reel\nedit\nexport");

    const tick = keepButton(ana, "☐ edit");
    await tick();
    await tick();
    expect(ana.texts).toEqual(["📌 Reel\nNo deadline\n☑ edit\n☐ export"]);

    await ana.press("☑ edit");
    expect(ana.last.text).toContain("☐ edit");
  });

  test("50 long steps under a long title and long details are one message with 50 buttons", async () => {
    const { ana } = await startWorld();
    const steps = Array.from({ length: 50 }, (_, index) => `step ${index + 1} ${"word ".repeat(13)}`);

    await ana.say("/task Reel due 30 April");
    for (const [field, text] of [
      ["Title", "title ".repeat(166)],
      ["Details", "detail ".repeat(500)],
      ["Tags", steps.map((_, index) => `#${"t".repeat(60)}${index}`).join(" ")],
      ["Checklist", steps.join("\n")],
    ]) {
      await ana.press("Edit");
      await ana.press(field);
      await ana.say(text);
    }
    const sent = ana.texts.length;
    await ana.press("☐ 50");

    expect(ana.texts).toHaveLength(sent);
    expect(ana.last.text).toMatch(/^📌 title.*☐ 1\. step 1 .*☑ 50\. step 50 /s);
    expect(ana.buttons).toHaveLength(54);
  });

  test("Done can be undone, and a finished task can be reopened", async () => {
    const world = await startWorld();
    const { ana } = world;

    await ana.say("/task Reel due Friday");
    await ana.press("✓ Done");
    expect(ana.last.text).toBe("✔️ Done: Reel");
    await ana.press("Undo");
    expect(living(world)).toEqual([{ title: "Reel", status: "open" }]);

    await ana.say("done", { replyTo: ana.last });
    await openTask(ana, "done", "1", "Reopen");
    await world.pass({ days: 1 });
    expect(noticesOf(world)).toEqual(["03-11 09:00 🔔 Reel due tomorrow"]);
  });

  test("Done moves a repeat on and clears its checklist, once however often it is pressed", async () => {
    const { ana } = await startWorld();
    await ana.say("/task Backup due every Friday\n[x] copy");

    const done = keepButton(ana, "✓ Done");
    await done();
    await done();
    expect(ana.texts).toHaveLength(1);
    expect(ana.last.text).toMatch(
      /^✔️ Done. Next: Backup\nDue Fri 19 Mar\n🔁 Every Friday · .*☐ copy\nDone: .* 12 Mar$/s,
    );

    await ana.press("Undo");
    expect(ana.last.text).toMatch(/Due Fri 12 Mar.*☑ copy$/s);
  });
});

describe("/tasks", () => {
  test("lists by deadline, leaves plain reminders out, and narrows", async () => {
    const { ana } = await startWorld();
    const titles = async (words) => {
      await ana.say(`/tasks ${words}`);
      return [...ana.last.text.matchAll(/^\d+\. (\S+)/gm)].map(([, title]) => title);
    };

    await ana.say("/tasks");
    expect(ana.last.text).toMatch(/^No tasks\. Try/);

    await ana.say("remind me tomorrow to stretch");
    await ana.say("/task Contract @Öko_Co, waiting for Dana");
    await ana.say("/task Reel due Friday @öko_co #video");
    await ana.say("/task Teaser due tomorrow #video");

    expect(await titles("")).toEqual(["Teaser", "Reel", "Contract"]);
    expect(ana.last.text).toContain("Reel (Öko Co)");
    expect(await titles("@ÖKO_CO")).toEqual(["Reel", "Contract"]);
    expect(await titles("#video")).toEqual(["Teaser", "Reel"]);
    expect(await titles("open")).toEqual(["Teaser", "Reel", "Contract"]);
    expect(await titles("waiting")).toEqual(["Contract"]);
    for (const wildcard of ["*", "?", "%", "[a-z]"]) expect(await titles(wildcard)).toEqual([]);

    await openTask(ana, "teaser", "✓ Done");
    expect(await titles("done")).toEqual(["Teaser"]);
  });

  test("another chat neither sees nor finishes them", async () => {
    const world = await startWorld();
    await world.ana.say("/task Secret");
    const done = world.ana.last.buttons.flat()[0].callback_data;

    await world.bo.say("/tasks");
    await world.bo.pressData(done);

    expect(world.bo.texts.join()).not.toContain("Secret");
    expect(living(world)).toEqual([{ title: "Secret", status: "open" }]);
  });
});

describe("editing the message", () => {
  test("moves the deadline and the notices, and keeps ticks and what a button set", async () => {
    const world = await startWorld();
    const { ana } = world;

    const said = await ana.say("/task Reel due Friday @GB\nedit");
    for (const label of ["☐ edit", "Edit", /Make low/]) await ana.press(label);
    await ana.edit(said, "/task Teaser due Monday\nedit\nexport");
    expect(ana.last.text).toMatch(
      /🔹 Teaser\nDue Mon 15 Mar\n.*\n☑ edit\n☐ export\nWas called: Reel\nWas: Fri 12 Mar$/,
    );

    await world.passUntil("2027-03-14T12:00");
    expect(noticesOf(world)).toEqual(["03-14 09:00 🔔 🔹 Teaser due tomorrow, export pending"]);
  });

  test("a typo fixed the next day does not move “tomorrow”", async () => {
    const world = await startWorld();

    const said = await world.ana.say("task: Rel due tomorrow");
    await world.pass({ days: 1 });
    await world.ana.edit(said, "task: Reel due tomorrow");

    expect(world.ana.last.text).toMatch(/Reel\nDue today/);
  });

  test.each(["/task", "task:"])("mending a deadline that %s could not read adds the task", async (cue) => {
    const world = await startWorld();

    const said = await world.ana.say(`${cue} Reel due asap`);
    await world.ana.edit(said, `${cue} Reel due Friday`);

    expect(world.ana.last.text).toMatch(/^✅ Reel\nDue Fri 12 Mar/);
    expect(living(world)).toHaveLength(1);
  });
});

test("in a group, notices return to their topic and /activity says who did what", async () => {
  const world = await startWorld();
  const ana = world.chat({ user: ANA, id: -500, type: "supergroup", topicId: 7 });
  const bo = world.chat({ user: BO, id: -500, type: "supergroup", topicId: 8 });

  await ana.say("/task Reel due tomorrow");
  await bo.say("/task Logo due tomorrow");
  await world.pass({ days: 1 });
  expect([ana.last.text, bo.last.text]).toEqual(["🔔 Reel due today", "🔔 Logo due today"]);

  await bo.press("✓ Done");
  await ana.say("/activity");
  expect(ana.last.text).toMatch(/Logo: done\n.*by Bo/);
});

test("a tick on an old card does not tick the step that took its place", async () => {
  const { ana, sql } = await startWorld();
  const sent = await ana.say("/task Reel\nedit\nexport");
  const tickEdit = keepButton(ana, "☐ edit");

  await ana.edit(sent, "/task Reel\nshoot\nexport");
  await tickEdit();

  expect(ana.toasts.at(-1)).toContain("no longer on the checklist");
  expect(sql("select checklist from tasks")[0].checklist).not.toContain("true");
});
