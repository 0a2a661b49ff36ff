// March 2027. New York's clocks change on the 14th and Berlin's on the 28th, so Bo is six hours behind the others,
// then five, then six again. Every expected time follows from that, not from the code.
import { expect, test } from "vitest";
import { CY, mentioned, startFamily, tell } from "../../support/family.ts";
import { ANA, BO } from "../../support/world.ts";

const march = (day, time) => `2027-03-${String(day).padStart(2, "0")}T${time}`;
const days = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** The day and the hour in UTC. */
const sent = ({ at }) => new Date(at).toISOString().slice(8, 16).replace("T", " ");
const rings = (chat, title) =>
  chat.messages.filter(({ firstText }) => /^⏰/m.test(firstText) && firstText.includes(title));
const ring = (chat, title) => rings(chat, title).at(-1);

test("a family of three lives through a month in two zones", async () => {
  const { world, ...group } = await startFamily({ now: march(1, "07:00") });
  const [ana, bo, cy] = [ANA, BO, CY].map((user) => world.chat({ user }));
  const list = () => group.ana.messages.findLast(({ text }) => text.endsWith("to add items."));
  const listed = () => list().text.match(/^[☐☑].*/gm);

  // Cy takes a tablet at five past eight, on all but these days.
  const tabletDays = days(1, 31).filter((day) => ![10, 20, 21, 25, 26].includes(day));

  /** On Berlin's clock. */
  async function liveUntil(day, time) {
    while (tabletDays.length > 0 && march(tabletDays[0], "08:05") <= march(day, time)) {
      await world.passUntil(march(tabletDays.shift(), "08:05"));
      await cy.press("✓ Done", ring(cy, "tablet"));
    }
    await world.passUntil(march(day, time));
  }

  // Monday the 1st: they set things up.
  await bo.say("/timezone New York");
  await cy.say("remind me every day at 8am to take my tablet and tell Bo if I haven't after 30 minutes");
  await cy.say("20 tablets left");
  expect(cy.last.text).toContain("20 tablets left · enough until Sat 20 Mar");
  await bo.press("Agree");

  await ana.say("remind Bo every Friday at 9am his time to call home");
  await bo.press("Agree");

  await group.ana.say("/remind every Tuesday 7pm bins, Ana, Bo and Cy take turns");
  expect(group.ana.last.text).toContain("Turns: Ana tomorrow · Bo Tue 9 Mar · Cy Tue 16 Mar");
  await group.cy.say("/remind every Thursday at 6pm vacuum, Cy and Ana take turns when done");
  await group.ana.say("/list shopping: oats, rice");
  await group.cy.say("Rice and 2 apples", { replyTo: list() });
  expect(listed()).toEqual(["☐ oats", "☐ rice", "☐ 2 apples"]);
  await group.ana.say("/remind us Saturday at 10am about the shopping list");

  // Cy takes the bins out on Ana's day, and Ana comes too late.
  await liveUntil(2, "19:10");
  const bins = ring(group.ana, "bins");
  const done = bins.buttons[0][0].callback_data;
  await group.cy.press("✓ Done", bins);
  expect(bins.text).toContain("done by Cy, today 19:10");
  await group.ana.pressData(done, bins);
  expect(group.ana.toasts.at(-1)).toBe("That is already done. Cy marked it done today 19:10.");

  // Ana presses Done by mistake, so the vacuuming stays with Cy.
  await liveUntil(4, "18:05");
  await group.ana.press("✓ Done", ring(group.ana, "vacuum"));
  await group.ana.press("Undo", ring(group.ana, "vacuum"));

  // The list comes back on Saturday, and two tick at once.
  await liveUntil(6, "10:00");
  expect(mentioned(ring(group.ana, "shopping"))).toEqual([ANA.id, BO.id, CY.id]);
  expect(group.ana.last).toBe(list());
  group.ana.raw.press("☐ oats", list());
  await group.cy.press("☐ 2 apples", list());
  expect(listed()).toEqual(["☑ oats", "☐ rice", "☑ 2 apples"]);
  await group.ana.press("Clear ticked", list());
  await group.ana.press("✓ Done", ring(group.ana, "shopping"));

  await liveUntil(9, "15:00");
  await group.ana.say("/remind @cy_k at 4pm to fetch the parcel");
  await group.ana.say("/task Bo: book the flights due Friday");
  await bo.say("/today");
  expect(bo.last.text).toMatch(/Today\n• 13:00 bins · 👥 Test group$/);
  await bo.say("/week");
  expect(bo.last.text).toMatch(/Fri 12 Mar\n.*09:00 call home · from Ana\n• 📌 book the flights · 👥/);

  await liveUntil(9, "16:05");
  expect(mentioned(ring(group.ana, "parcel"))).toEqual([CY.id]);
  await group.cy.press("✓ Done", ring(group.ana, "parcel"));
  await tell(group.bo, "booked the flights");
  expect(group.bo.last.text).toContain("book the flights · by Bo, today 16:05");

  // Cy sleeps in on the 10th, and Bo is woken.
  await liveUntil(10, "09:10");
  expect(bo.last).toMatchObject({ silent: false });
  expect(bo.last.text).toContain("🚨 No answer from Cy: take my tablet\nIt was delivered today 02:00.");
  await cy.press("✓ Done", ring(cy, "tablet"));
  expect(bo.last.text).toBe("✅ All clear: Cy marked take my tablet done today 03:10.");

  await liveUntil(11, "18:05");
  await group.cy.press("✓ Done", ring(group.ana, "vacuum"));

  await liveUntil(12, "15:20");
  await bo.press("✓ Done", ring(bo, "call home"));
  await ana.say("did Bo call home?");
  expect(ana.last.text).toContain("Due today 15:00 · done today 15:20");

  // New York is on summer time. Cy, who was warned on the 13th, gets more tablets, and swaps a turn.
  await liveUntil(15, "12:00");
  const warnings = () => cy.messages.filter(({ text }) => text.includes("Running out"));
  await cy.say("got 40 more", { replyTo: warnings()[0] });
  expect(cy.last.text).toContain("45 tablets left · enough until Thu 29 Apr");
  await tell(group.cy, "swap the bins with Bo");
  expect(group.cy.last.text).toContain("Turns: Bo tomorrow · Ana Tue 23 Mar · Cy Tue 30 Mar");

  await bo.say("briefing every Tuesday at 7am");
  await liveUntil(16, "12:00");
  expect(bo.last.text).toContain("14:00 bins · 👥 Test group");

  await ana.say("remind Bo tomorrow at 6pm to sign the form");
  expect(ana.last.text).toMatch(/Tomorrow 18:00 for you .* is tomorrow 13:00 for Bo/);
  await liveUntil(17, "18:05");
  await bo.press("✓ Done", ring(bo, "sign the form"));
  expect(ana.last.text).toBe("✔️ Bo has done it: sign the form");

  // The bot is down from Friday night until Sunday at ten. Saturday's tablet is missed, and nobody is alarmed.
  await liveUntil(19, "22:00");
  await world.restart(march(21, "10:00"));
  await liveUntil(21, "10:25");
  await cy.press("✓ Done", ring(cy, "tablet"));

  // Cy skips the 25th, and on the 26th has blocked the bot until noon.
  await liveUntil(24, "20:00");
  await cy.say("skip the tablet tomorrow");
  await liveUntil(25, "20:00");
  await cy.block();
  await liveUntil(26, "12:00");
  await cy.unblock();
  await cy.press("✓ Done", ring(cy, "tablet"));

  // Berlin is on summer time too. Cy moves out before paying back the swap, and Bo has had enough of the calls.
  await liveUntil(29, "12:00");
  await group.cy.leave();
  await bo.say("stop reminders from Ana");
  await liveUntil(30, "13:00");
  expect(bo.last.text).toContain("13:00 bins · 👥 Test group");
  await cy.say("/week");
  expect(cy.last.text).not.toContain("👥");

  await liveUntil(31, "12:00");
  await cy.say("/log tablet");
  expect(cy.last.text).toContain("🔥 10 in a row, since Sun 21 Mar");
  expect(cy.last.text).toContain("Last 30 days: 28 done · 1 skipped · 1 missed");
  expect(cy.last.text).toContain("31 tablets left");
  await group.ana.say("/log bins");
  expect(group.ana.last.text).toContain("done by Cy at 19:10");
  expect(listed()).toEqual(["☐ rice"]);

  // Everything that rang, and when.
  await world.passUntil("2027-04-02T20:00");
  const inMarch = (messages) => messages.filter(({ at }) => at < Date.UTC(2027, 3));

  expect(inMarch(rings(cy, "tablet")).map(sent)).toEqual([
    ...days(1, 19).map((day) => `${String(day).padStart(2, "0")} 07:00`),
    ...["21 09:00", "22 07:00", "23 07:00", "24 07:00", "26 11:00", "27 07:00"],
    ...["28 06:00", "29 06:00", "30 06:00", "31 06:00"],
  ]);
  expect(rings(group.ana, "bins").map(sent)).toEqual([
    "02 18:00",
    "09 18:00",
    "16 18:00",
    "23 18:00",
    "30 17:00",
  ]);
  expect(rings(group.ana, "vacuum").map(sent)).toEqual([
    "04 17:00",
    "11 17:00",
    "18 17:00",
    "25 17:00",
    "01 16:00",
  ]);
  const whose = (title) => rings(group.ana, title).map(({ firstText }) => /👤 (\w+)/.exec(firstText)?.[1]);
  expect(whose("bins")).toEqual(["Ana", "Bo", "Bo", "Ana", "Bo"]);
  expect(whose("vacuum")).toEqual(["Cy", "Cy", "Ana", "Ana", "Ana"]);
  expect(rings(bo, "call home").map(sent)).toEqual(["05 14:00", "12 14:00", "19 13:00", "26 13:00"]);
  expect(rings(bo, "sign the form").map(sent)).toEqual(["17 17:00"]);
  expect(rings(ana, "")).toEqual([]);
  expect(warnings().map(sent)).toEqual(["13 08:00"]);

  const aboutCy = inMarch(bo.messages).filter(({ text }) => text.includes("tablet"));
  expect(aboutCy.map((each) => `${sent(each)} ${each.text}`)).toEqual([
    expect.stringMatching(/^10 07:30 🚨 No answer/),
    expect.stringMatching(/^10 08:10 ✅ All clear/),
    expect.stringMatching(/^26 07:30 ⚠️ I could not deliver/),
    expect.stringMatching(/^26 11:00 📬/),
    expect.stringMatching(/^26 11:00 ✅ All clear/),
  ]);

  // Nothing else has crossed from one chat to another.
  expect(group.ana.texts.join()).not.toMatch(/tablet|call home|sign the form/);
  expect(ana.texts.join()).not.toMatch(/tablet|bins|flights|parcel|oats/);
  expect(bo.texts.join()).not.toMatch(/tablets left|vacuum|parcel|oats/);
  expect(cy.texts.join()).not.toMatch(/call home|sign the form|flights|oats/);
});
