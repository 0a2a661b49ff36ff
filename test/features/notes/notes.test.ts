import { describe, expect, test } from "vitest";
import { dataOf } from "../../support/schedules.ts";
import { numbered, seedNotes } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

const stored = (world) =>
  world.sql("select text from notes where deleted_at is null").map(({ text }) => text);

async function openFirst(person) {
  await person.say("/notes");
  await person.press("1");
}

describe("saving", () => {
  test("/note keeps the text and its tags, and Undo takes it back", async () => {
    const world = await startWorld();
    await world.ana.say("/note Issue #1 in C# at https://example.com/a#top #Home #音楽");
    expect(world.sql("select tags from notes")).toEqual([{ tags: '["home","音楽"]' }]);

    await world.ana.press("Undo");
    expect(stored(world)).toEqual([]);
  });

  test.each([
    ["markup", "Ana <ana@example.com> & *co* _x_ `y` [z](w) &amp;"],
    ["emoji and CJK", "👩‍👩‍👧 明日は東京で会議 🇯🇵"],
    ["right-to-left text", "مرحبا بالعالم"],
    ["several lines", "Shopping\n\n- milk\n  - oat"],
    ["a full message of emoji", "😀".repeat(4000)],
  ])("a note of %s comes back as typed", async (_, text) => {
    const world = await startWorld();
    const { ana } = world;
    await ana.say(`/note ${text}`);
    await openFirst(ana);

    expect(stored(world)).toEqual([text]);
    expect(ana.texts.slice(1).join("")).toContain(text);
  });

  test("/note alone says how to use it", async () => {
    const world = await startWorld();
    await world.ana.say("/note");

    expect(world.ana.last.text).toContain("/note Call the plumber");
    expect(stored(world)).toEqual([]);
  });

  test.each(["remind me in 5 minutes to pay", "/forget", "delete all my schedules"])(
    "a forwarded “%s” is kept and not obeyed",
    async (text) => {
      const world = await startWorld({ withModel: true });
      await world.ana.say(text, { forwardedFrom: "Dana" });

      expect(world.ana.texts).toEqual([`📝 Saved · from Dana\n${text}`]);
      expect(world.model.requests).toEqual([]);
    },
  );

  test("a forwarded photo is kept with its caption, and can be shown again", async () => {
    const { ana } = await startWorld();
    await ana.sendMedia("photo", { caption: "Boiler label", forwardedFrom: { title: "House" } });
    await openFirst(ana);
    expect(ana.last.text).toContain("Boiler label");

    await ana.press("Show file");
    expect(ana.last.media.type).toBe("photo");
  });

  test("with no model, other text is offered as a note, and a double press keeps one", async () => {
    const world = await startWorld();
    await world.ana.say("The boiler is a Vaillant");
    const keep = dataOf(world.ana.last, "Keep as a note");
    await world.ana.pressData(keep);
    await world.ana.pressData(keep);

    expect(stored(world)).toEqual(["The boiler is a Vaillant"]);
  });

  test("a link is unread until it is marked read", async () => {
    const { ana } = await startWorld();
    await ana.say("https://example.com/essay");
    await ana.say("/notes");
    expect(ana.last.text).toContain("unread");

    await ana.press("Mark read");
    await ana.say("/notes");
    expect(ana.last.text).not.toContain("unread");
  });

  test("“remind me about this on Friday”, in reply to a saved link, carries the link", async () => {
    const world = await startWorld();
    const { ana } = world;
    await ana.say("https://example.com/essay");
    await ana.say("Remind me about this on Friday", { replyTo: ana.last });
    await world.passUntil("2027-03-12T09:00");

    expect(ana.last.text).toMatch(/^⏰[\s\S]*https:\/\/example.com\/essay/);
  });
});

describe("changing", () => {
  test("Edit replaces the text, its tags and what search finds", async () => {
    const world = await startWorld();
    const { ana } = world;
    await ana.say("/note Call the plumber #home");
    await ana.press("Edit");
    await ana.say("Call the roofer #house");
    expect(world.sql("select text, tags from notes")).toEqual([
      { text: "Call the roofer #house", tags: '["house"]' },
    ]);

    await ana.say("/search plumber");
    expect(ana.last.text).toContain("Nothing found");
    await ana.say("/search roofer");
    expect(ana.last.text).toContain("1 found");
  });

  test("new text that reads like a reminder is still the note's text", async () => {
    const world = await startWorld();
    await world.ana.say("/note Dentist");
    await world.ana.press("Edit");
    await world.ana.say("Friday at 3pm dentist, bring the card");

    expect(stored(world)).toEqual(["Friday at 3pm dentist, bring the card"]);
  });

  test("editing the message edits the note", async () => {
    const world = await startWorld();
    const sent = await world.ana.say("/note Call the plumer");
    await world.ana.edit(sent, "/note Call the plumber");

    expect(stored(world)).toEqual(["Call the plumber"]);
  });

  test("an archived note leaves the list, is still found, and can return", async () => {
    const { ana } = await startWorld();
    await ana.say("/note Call the plumber");
    await ana.press("Archive");
    await ana.say("/notes");
    expect(ana.last.text).not.toContain("1. Call the plumber");

    await ana.say("/search plumber");
    await ana.press("1");
    await ana.press("Unarchive");
    await ana.say("/notes");
    expect(ana.last.text).toContain("1. Call the plumber");
  });

  test("a memory is stored with no model call, listed apart, and forgotten", async () => {
    const { ana, model } = await startWorld({ withModel: true });
    await ana.say("Remember that the gate code is 4711");
    await ana.say("/notes");
    expect(ana.last.text).toContain("No notes yet");

    await ana.say("/memories");
    expect(ana.last.text).toContain("1. the gate code is 4711");

    await ana.press("Forget 1");
    await ana.say("/memories");
    expect(ana.last.text).toContain("No memories yet");
    expect(model.requests).toEqual([]);
  });
});

describe("finding", () => {
  test("search finds words, prefixes, tags, accents, emoji and CJK", async () => {
    const world = await startWorld();
    const notes = [
      "Call the plumber #home",
      "Café in Zürich",
      "明日は東京で会議",
      "Party 🎉",
      "Встреча в Москве",
      "Learn C++",
    ];
    await seedNotes(world, notes);

    const queries = ["PLUMB", "#home", "cafe zurich", "東京", "🎉", "москве", "c++"];
    const expected = [0, 0, 1, 2, 3, 4, 5].map((index) => notes[index]);

    for (const [index, query] of queries.entries()) {
      await world.ana.say(`/search ${query}`);
      expect(world.ana.last.text, query).toContain(`\n1. ${expected[index]}`);
    }
  });

  test("any typed text is a valid query", async () => {
    const world = await startWorld();
    await seedNotes(world, ["Call the plumber"]);

    for (const query of ['"', "*", "AND", "NOT", "(", "^", "%", "_", "\\", "it's", "z ".repeat(2000)]) {
      await world.ana.say(`/search ${query}`);
      expect(world.ana.last.text, query).toContain("Nothing found");
    }
    for (const query of ['"plumber', "text:plumber", "NEAR(plumber", "-plumber", "plumber OR"]) {
      await world.ana.say(`/search ${query}`);
      expect(world.ana.last.text, query).toContain("1. Call the plumber");
    }
  });

  test("thousands of notes are paged, in the list and in search", async () => {
    const world = await startWorld();
    const { ana } = world;
    await seedNotes(
      world,
      numbered(3000, (n) => `Recipe number ${n}`),
    );

    await ana.say("/notes");
    expect(ana.last.text).toContain("Notes (3000)\n1. Recipe number 3000");
    await ana.press("Next ›");
    expect(ana.last.text).toContain("9. Recipe number 2992");

    await ana.say("/search recipe");
    await ana.press("Next ›");
    expect(ana.last.text).toMatch(/3000 found.*\n9\. Recipe/);

    await ana.say("/search recipe 1234");
    expect(ana.last.text).toMatch(/1 found.*\n1\. Recipe number 1234/);
  });
});

describe("the trash", () => {
  async function trash(person, text) {
    await person.say(`/note ${text}`);
    await openFirst(person);
    await person.press("Delete");
  }

  test("a note in the trash is not found, until it is restored", async () => {
    const { ana } = await startWorld();
    await trash(ana, "Call the plumber 🔧");

    for (const query of ["plumber", "🔧"]) {
      await ana.say(`/search ${query}`);
      expect(ana.last.text).toContain("Nothing found");
    }

    await ana.say("/trash");
    await ana.press("Restore 1");
    expect(ana.last.text).toContain("Restored");
    await ana.say("/search plumber");
    expect(ana.last.text).toContain("1 found");
  });

  test("the purge at 03:00 removes what is over 30 days old, with its index entries", async () => {
    const world = await startWorld({ now: "2027-01-10T12:00" });
    const { ana } = world;
    const indexed = (word) => world.sql("select rowid from notes_search where notes_search match ?", word);
    await trash(ana, "Apricot");
    await world.jumpTo("2027-01-11T12:00");
    await trash(ana, "Banjo");
    await ana.say("/note Cello");
    await ana.say("/trash");
    const count = ana.texts.length;

    await world.jumpTo("2027-02-09T04:00");
    await world.passUntil("2027-02-10T02:59");
    expect(indexed("apricot")).toHaveLength(1);

    await world.passUntil("2027-02-10T03:00");
    expect(world.sql("select text from notes order by id")).toEqual([{ text: "Banjo" }, { text: "Cello" }]);
    expect(indexed("apricot")).toEqual([]);
    expect(ana.texts).toHaveLength(count);

    await ana.press("Restore 2");
    expect(ana.toasts.at(-1)).toBe("That note no longer exists.");
  });

  test("the purge is no schedule of the user's, and runs however late", async () => {
    const world = await startWorld();
    await trash(world.ana, "Apricot");
    await world.restart("2027-05-01T20:00");
    await world.ana.say("/schedules");

    expect(world.sql("select text from notes")).toEqual([]);
    expect(world.ana.last.text).toContain("No schedules yet");
  });
});
