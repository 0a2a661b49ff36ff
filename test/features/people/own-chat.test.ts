import { expect, test } from "vitest";
import { startFamily } from "../../support/family.ts";

async function startApart() {
  const family = await startFamily();
  const { ana, world } = family;

  await world.bo.say("/timezone New York");
  await world.bo.say("remind me at 7am to stretch\nremind me at 9am to work");
  await ana.say("/remind Bo at 2pm to fetch the parcel");
  await ana.say("/remind Cy at 2pm to keep a secret");
  await ana.say("/remind every day at 7pm dishes, Ana and Bo take turns");
  await ana.say("/task Bo: fix the tap due Friday");

  return { ...family, own: world.bo };
}

test("a private agenda and briefing show what is theirs in a group, and only its button acts there", async () => {
  const { world, ana, own } = await startApart();

  await own.say("/today");
  expect(own.last.text).toBe(
    "Today\n1. 07:00 stretch\n• 08:00 fetch the parcel · 👥 Test group\n2. 09:00 work",
  );
  await own.say("/week");
  expect(own.last.text).toContain(
    "Tomorrow\n• 13:00 dishes · 👥 Test group\n\nFri 12 Mar\n• 📌 fix the tap · 👥",
  );
  await own.say("/briefing");
  expect(own.last.text).toContain("08:00 fetch the parcel · 👥 Test group");
  await own.say("when are the dishes?");
  expect(own.last.text).toBe("dishes · tomorrow 13:00 · 👥 Test group");

  await world.passUntil("2027-03-10T14:00");
  const ring = ana.last;
  await own.say("/today");
  await own.say("/done 3");
  expect(ring.text).not.toContain("done");

  await own.press("✓ fetch the parcel");
  expect(ring.text).toMatch(/fetch the parcel · ✔️ done.*Bo/);
  expect(own.messages.findLast(({ text }) => text.includes("work")).text).not.toContain("parcel");
  await own.say("undo");
  expect(ring.text).not.toContain("done");

  expect(own.texts.join()).not.toContain("secret");
});

test("it ends when they leave, with or without a notice, and /forget then takes their name", async () => {
  const { world, ana, bo, own } = await startApart();
  await own.say("briefing every day at 6:30am");
  await own.say("/today");
  const list = own.last;

  await world.passUntil("2027-03-10T12:30");
  expect(own.last.text).toMatch(/☀️.*parcel/s);

  await bo.leave({ notice: false });
  await own.press("✓ fetch the parcel", list);
  expect(own.toasts.at(-1)).toContain("nothing is changed");
  await own.say("/week");
  expect(own.last.text).not.toContain("👥");

  await bo.join();
  await ana.hideMembers();
  await own.say("/today");
  expect(own.last.text).toMatch(/work\n\nTelegram does not confirm/);
  expect(own.last.text).not.toContain("parcel");

  await bo.leave();
  await own.say("/forget");
  await own.press("Erase everything");
  expect(world.sql("select name from members")).toEqual([{ name: "Ana" }, { name: "Cy" }]);
});

test("a line's button does nothing for an item that is not theirs, or a group that they are not in", async () => {
  const { world, ana, own } = await startApart();
  await world.ana.say("remind me at 2pm to keep another secret");
  await own.say("/today");
  const [name, , , at, ...list] = own.last.buttons.flat().at(-1).callback_data.split("|");
  const others = world.sql("select workspace_id, id from tasks where title like '%secret'");

  for (const { workspace_id, id } of others)
    await own.pressData([name, workspace_id, id, at, ...list].join("|"));
  await ana.press("✓ Done");
  const [{ workspace_id, id }] = world.sql("select * from changes order by id desc");
  await own.pressData(`g.undo|${workspace_id}|${id}`);

  expect(own.toasts).toEqual([
    expect.stringContaining("is no longer yours"),
    expect.stringContaining("does not confirm"),
    "That is too old to undo.",
  ]);
  expect(world.sql("select title from tasks where status = 'done'")).toEqual([{ title: "fix the tap" }]);
});

test("a list started in one's own chat says that the group does not see it", async () => {
  const { world, ana } = await startFamily();
  await ana.say("/list shopping: oats");
  expect(ana.last.text).not.toContain("Only you");

  await world.ana.say("add beer to shopping list");
  expect(world.ana.last.text).toContain("Only you see this list");
});
