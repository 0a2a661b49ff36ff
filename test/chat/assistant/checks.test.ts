import { expect, test } from "vitest";
import { calls, says } from "../../stand-ins/openai.ts";
import { note, schedule, startAssistant } from "../../support/assistant.ts";
import { change, startHousehold } from "./household.ts";

const DOUBT = "I am not sure that you meant this";
const remind = (title, when, more) => calls("add_reminder", { title, when, ...more });
const charge = (amount) => calls("manage_money", { amount, currency: "EUR", merchant: "fontanero" });

test("in a language that is not read, a call must fit the message's days, hours and figures", async () => {
  const { ana, ask } = await startAssistant();

  for (const [text, wrong, right] of [
    [
      "el martes a las 6 de la tarde tutoría",
      ...["Thursday at 6pm", "Tuesday at 6pm"].map((when) => remind("tutoría", when)),
    ],
    [
      "el lunes a las 8 de la tarde cena",
      ...["Monday at 8am", "Monday at 8pm"].map((when) => remind("cena", when)),
    ],
    [
      "mañana a las 10 de la mañana gestor",
      ...["today at 10pm", "tomorrow at 10am"].map((when) => remind("gestor", when)),
    ],
    ["金曜日の午後2時に銀行", ...["Friday at 2am", "2027-03-12 14:00"].map((when) => remind("銀行", when))],
    [
      "напомни послезавтра в 9 утра про маму",
      ...["tomorrow at 9am", "in 2 days at 9am"].map((when) => remind("маму", when)),
    ],
    [
      "jeden Morgen um 7 Yoga",
      ...["every day at 8am", "every day at 7am"].map((when) => remind("Yoga", when)),
    ],
    ["pagué 60€ al fontanero", charge("600"), charge("60.00")],
    ["pagué 1.200,50 al fontanero", charge("1.20"), charge("1200.5")],
    [
      "the studio's wifi is pluma77, keep that",
      ...["pluma71", "Wifi: pluma77"].map((text) => note({ action: "save", text })),
    ],
  ]) {
    await ask(text, wrong);
    expect(ana.last.text, text).toContain(DOUBT);
    await ana.press("No");

    await ask(text, right);
    expect(ana.last.text, text).toMatch(/^(✅|💸|📝)/u);
  }
});

test.each([
  ["gave leo his antibiotics, all good", { action: "finish" }, /Done|✔/],
  ["he is asleep, give it 20 minutes or so", { action: "later", when: "20 minutes" }, /16:2\d/],
  ["ya se lo tomó", { action: "finish" }, DOUBT],
  ["he is not having any of it", { action: "finish" }, DOUBT],
])("“%s” answers what has just rung only if it says so", async (text, args, reply) => {
  const { world, ana, ask } = await startAssistant();
  await ana.say("remind me every day at 4pm about leo antibiotics");
  await ana.say("remind me every day at 7am to take my thyroid pill");
  await world.passUntil("2027-03-10T16:05");
  await ask(text, change({ ...args, items: ["leo antibiotics"] }));

  expect(ana.last.text).toMatch(reply);
  expect(ana.last.text.includes(DOUBT)).toBe(reply === DOUBT);
});

test("a change to an item that the message does not name, or does not ask for, waits for a press", async () => {
  const { ana, ask, live } = await startHousehold();

  await ask("the vet was so rude on the phone", change({ action: "delete", items: ["vet"] }));
  await ask(
    "we have no need for the ladder business any more",
    change({ action: "delete", items: ["toner"] }),
  );
  expect(ana.last.text).toContain(`Delete Order toner?\n${DOUBT}`);

  await ask(
    "scrap the bank, and I want a poke at 5pm about the parcel",
    change({ action: "move", items: ["bank"], when: "5pm" }),
  );
  expect(ana.texts.at(-2)).toContain(DOUBT);
  expect(live()).toBe(7);

  await ask(
    "we have no need for the ladder business any more",
    change({ action: "delete", items: ["ladder"] }),
  );
  expect(live()).toBe(6);
});

test("a message that gives an item a new time does not end it, and a call that is repeated acts once", async () => {
  const { ana, ask, live } = await startHousehold();

  for (const call of [
    change({ action: "delete", items: ["vet"] }),
    calls("manage_reminder", { action: "delete", id: 1 }),
  ]) {
    await ask("the vet is off sick, so they gave us the same slot on Monday", call);
    expect(ana.last.text).toContain(DOUBT);
  }
  expect(live()).toBe(7);

  const later = change({ action: "later", items: ["bank"], when: "an hour" });
  await ask("the bank people are running an hour late, apparently", later, later, later);
  expect(ana.texts.join()).not.toMatch(/bank\n.*13:00/);
  expect(ana.last.text).toMatch(/bank.*12:00/s);
});

test("what a small model makes up is left out of its call", async () => {
  const { world, ana, ask } = await startAssistant();
  const config = { mode: "random", onlyNew: true };

  await ask(
    "Surprise me with random old notes on Saturdays at 11am",
    schedule({ action: "run", id: 1, jobType: "rss_poll", when: "Saturday", config }),
  );
  await ask("only on Sundays please, I guess", schedule({ jobType: "resurface", when: "every Sunday" }));
  expect(world.sql("select job_type, config from schedules")).toEqual([
    { job_type: "resurface", config: '{"mode":"random"}' },
  ]);
  expect(ana.last.text).toContain("Every Sunday at 11:00");

  await ask(
    "I owe them a showreel, about three hours of work",
    calls("add_task", { title: "Showreel", client: "Acme", priority: "low", estimateMinutes: 3 }),
  );
  await ask("Напомни в пятницу в 18:30 про маму", remind("Mum", "Friday at 18:30", { urgentWords: "high" }));
  await ana.press("Add");
  await ask(
    "Remédio amanhã às 20h, muito importante",
    remind("Remédio", "tomorrow at 20:00", { urgentWords: "muito importante" }),
  );
  expect(world.sql("select title, client, priority, estimate_minutes from tasks").map(Object.values)).toEqual(
    [
      ["Showreel", null, "normal", 180],
      ["Напомни в пятницу в 18:30 про маму", null, "normal", null],
      ["Remédio", null, "high", null],
    ],
  );
});

test("a question is looked up and not saved, and a model that only promises a call is asked once for it", async () => {
  const { world, ana, model, ask } = await startHousehold();
  await ana.say("/note The plumber is on 555-0142");

  await ask(
    "what was the plumber's number?",
    note({ action: "remember", text: "plumber" }),
    says("555-0142"),
  );
  expect(world.sql("select id from notes")).toHaveLength(1);
  expect(ana.last.text).toBe("555-0142\n\nℹ️ This is only an answer, and changes nothing.");

  await ask("that tax thing is finally off my plate", says("OK, I will."), change({ action: "finish" }));
  expect(model.requests.at(-2).messages.at(-1).content).toContain("make the tool call now");
  expect(world.sql("select status from tasks where title = 'Tax return'")).toEqual([{ status: "done" }]);
});

test("a first charge with no currency asks for one", async () => {
  const { ana, ask } = await startAssistant();
  await ask(
    "ayer gasté 43,20 en el mercadona",
    calls("manage_money", { amount: "43.20", merchant: "mercadona", date: "2027-03-09" }),
  );
  await ana.press("EUR");

  expect(ana.last.text).toBe("💸 €43.20 · mercadona · yesterday");
});
