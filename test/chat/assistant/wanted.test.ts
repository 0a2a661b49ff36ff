import { expect, test } from "vitest";
import { calls, callsMany } from "../../stand-ins/openai.ts";
import { reminder, schedule, startAssistant, task } from "../../support/assistant.ts";
import { change, startHousehold } from "./household.ts";

const DOUBT = "I am not sure that you meant this";

const edit = (action, item, when) => change({ action, items: [item], when });
const add = (title, when) => calls("add_reminder", { title, when });
const stored = (world) => ["tasks", "schedules"].map((table) => world.sql(`select * from ${table}`));

/** Each of the calls, made for that message, must wait for a press. */
async function expectDoubts({ world, ana, ask }, messages) {
  const before = stored(world);

  for (const [text, ...wrong] of messages) {
    for (const [at, call] of wrong.entries()) {
      const shown = ana.texts.length;
      await ask(text, call);
      expect.soft(ana.texts[shown], `${text}, call ${at + 1}`).toContain(DOUBT);
    }
  }

  expect(stored(world)).toEqual(before);
}

test.each([
  [
    "a time that is ruled out, remarked on or only a length is no new time",
    ["the vet can't do Monday, so that is now out", edit("move", "vet"), reminder({ id: 1, when: "Monday" })],
    ["Olga is coming for dinner on Sunday", edit("move", "Olga", "Sunday")],
    ["the vet is now running 30 minutes late", reminder({ id: 1, when: "in 30 minutes" })],
  ],
  [
    "a change that is forbidden, supposed or only planned is not made",
    ["whatever you do, don't cancel the vet", edit("delete", "vet"), edit("end", "vet")],
    ["if they cancel the vet I will be furious", edit("delete", "vet")],
    [
      "it is high time, I must get the tax return done",
      edit("finish", "Tax"),
      task({ id: 5, status: "done" }),
    ],
    ["the vet one is not urgent, you know", edit("urgent", "vet")],
  ],
  [
    "one way to stop a repeat is not taken for another",
    [
      "there is no swimming tomorrow, sadly",
      edit("resume", "swimming", "tomorrow"),
      reminder({ id: 4, action: "delete" }),
    ],
    [
      "stop the digest for now, I may want it back",
      edit("skip", "digest"),
      schedule({ id: 1, action: "delete" }),
    ],
    ["swimming needs pause", reminder({ id: 4, action: "delete" }), edit("finish", "swimming")],
    ["can't wait for swimming tomorrow", edit("skip", "swimming", "tomorrow")],
    ["they have put swimming at 7pm just this once", reminder({ id: 4, when: "7pm" })],
  ],
  [
    "no part of the time is passed over",
    ["the vet cancelled, and the new slot is on Monday", edit("delete", "vet")],
    ["the vet cancelled but they have room today at 5pm", edit("delete", "vet")],
    ["the vet has moved us to Monday, the doors open at 3pm", edit("move", "vet", "Monday")],
    ["they want the vet moved to Monday after lunch", edit("move", "vet", "Monday")],
    ["pasa lo del vet al lunes a las 17:00", edit("finish", "vet")],
  ],
  [
    "a change reaches no other items, and makes no second one",
    [
      "the bank is shut on Friday so let's try Monday",
      change({ action: "move", all: "Friday", when: "Monday" }),
    ],
    ["the bank is sorted, and Olga is next", change({ action: "finish", items: ["bank", "Olga"] })],
    ["the bank people would rather have Monday", add("bank people", "Monday")],
    ["the plumber comes tomorrow at 5pm and I must be home", edit("move", "digest", "5pm")],
  ],
  [
    "a word that code does not know may give a change another meaning",
    ["my sister quit swimming but I love it", edit("delete", "swimming")],
    ["we got rid of the old tax folders at last", edit("delete", "Tax")],
    ["they wanted to move the vet to Friday and I said no", edit("move", "vet", "Friday")],
    ["the vet is closed until Monday", edit("move", "vet", "Monday")],
    ["the vet could do Friday at 11am but I can't", edit("move", "vet", "Friday at 11am")],
  ],
  [
    "a field changes only if the message speaks of it",
    ["I can't face the tax return", task({ id: 5, clear: ["due"] }), task({ id: 5, estimateMinutes: 30 })],
    ["the tax return is waiting for Sam", task({ id: 5, waitingFor: "Sam", followUp: "Monday" })],
    ["that digest was a good read", schedule({ id: 1, config: { lookbackDays: 9 } })],
  ],
])("%s", async (_, ...messages) => {
  await expectDoubts(await startHousehold(), messages);
});

test("the only item is not changed by its own title's words, or by a message about something else", async () => {
  const assistant = await startAssistant();
  await assistant.ana.say("remind me on Friday at 3pm to cancel Netflix");

  await expectDoubts(assistant, [
    ["the cancel Netflix one is really important", edit("delete", "Netflix")],
    ["a parcel is now coming and I want it tomorrow at 5pm", edit("move", "Netflix", "tomorrow at 5pm")],
    ["we had to cancel the pizza, it was a mess", edit("delete", "Netflix")],
  ]);
});

test("an answer that puts a ring off neither finishes it nor moves the whole repeat", async () => {
  const assistant = await startAssistant();
  await assistant.ana.say("remind me every day at 4pm to take my pill");
  await assistant.world.passUntil("2027-03-10T16:05");

  await expectDoubts(assistant, [
    ["I am driving, give me 20 minutes", edit("finish", "pill")],
    ["I would rather have it at 6pm, I am out", edit("finish", "pill"), reminder({ id: 1, when: "6pm" })],
  ]);

  const snoozes = ["20 minutes", "in 20 minutes"].map((when) => edit("later", "pill", when));
  await assistant.ask("I am driving, give me 20 minutes", ...snoozes);
  expect(assistant.ana.texts.slice(-2)).toEqual([
    expect.stringContaining("16:25"),
    expect.stringContaining(DOUBT),
  ]);
});

test("a second call, in other words, does not shift an item again", async () => {
  const { world, ask } = await startHousehold();
  const later = (when) => ["change_item", { action: "later", items: ["bank"], when }];
  await ask(
    "the bank people are running an hour late, apparently",
    callsMany(["an hour", "1 hour"].map(later)),
  );

  expect(world.sql("select due_at from tasks where id = 2")).toEqual([
    { due_at: world.instant("2027-03-12T12:00") },
  ]);
});

test("a second call to delete “it” does not reach the next item", async () => {
  const { ana, ask, live } = await startHousehold();
  await ana.say("remind me on Monday at 9am to post the letter");
  await ana.say("remind me every Friday at 6pm to go to yoga");
  await ask(
    "I am done with yoga for good, get rid of it",
    callsMany([
      ["change_item", { action: "delete", items: ["yoga"] }],
      ["manage_reminder", { id: 9, action: "delete" }],
    ]),
  );

  expect(live()).toBe(8);
});

test("a time in a reason, or one of two for the same thing, is not taken for a new item's", async () => {
  await expectDoubts(await startAssistant(), [
    ["the tea was at 3pm but it is now at 5pm", add("Tea", "3pm")],
    ["I had lunch at 11am, and I need a poke at 4pm about the parcel", add("Lunch", "11am")],
    ["the line opens 8am tomorrow, make sure I actually call this time", add("Call", "tomorrow at 8am")],
    [
      "library books are due back on the 19th, pls say something the day before",
      calls("add_task", { title: "Library books", when: "on the 18th" }),
    ],
    ["ping me at 4pm, no wait, 5pm, to ring the school", add("Ring the school", "4pm")],
    ["the shop shuts at 6pm so poke me well before that about stamps", add("Stamps", "6pm")],
    ["I can't talk at 3pm so poke me about Gran some other time", add("Gran", "3pm")],
    ["the webinar is on Friday at 2pm in New York, ping me when it starts", add("Webinar", "Friday at 2pm")],
    ["rappelle-moi la veille de mon rendez-vous de vendredi à 15h", add("rendez-vous", "Friday at 15:00")],
    ["напомни за час о встрече завтра в 16:00", add("встрече", "tomorrow at 16:00")],
  ]);
});
