import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { databasePath } from "../../../src/db/open.ts";
import { createInvitation } from "../../../src/engine/access/people.ts";
import { backupsIn } from "../../support/data.ts";
import { ANA, startWorld } from "../../support/world.ts";
import { backUp, goBack, restoreOverLoss } from "./restoring.ts";

const CY = { id: 103, first_name: "Cy" };
const DEE = { id: 104, first_name: "Dee" };
const GROUP = { id: -500, type: "group" };

async function invite(world, user) {
  const person = world.chat({ user });
  await person.say(`/start ${createInvitation(world.core, "member")}`);

  return person;
}

async function removeCy({ ana }) {
  await ana.say("/people");
  await ana.press("Remove Cy");
  await ana.press("Remove");
}

async function forget(person) {
  await person.say("/forget");
  await person.press("Erase everything");
}

const notesIn = (world) => world.sql("select text from notes order by id").map(({ text }) => text);

/** Ana owns the bot, Cy is invited, and their group is open to guests. */
async function backedUp() {
  const world = await startWorld();
  await world.ana.say("/note Ana's note");
  const cy = await invite(world, CY);
  await cy.say("/note Cy's note");
  await cy.say("remind me in 20 minutes to stretch");

  const group = world.chat({ user: ANA, ...GROUP });
  await group.say("/settings");
  await group.press(/all members|everyone|anyone/i);

  return { world, cy, group, backup: await backUp(world) };
}

test("a removed person stays out and gets nothing, however often the backup is restored", async () => {
  const { world, cy, backup } = await backedUp();
  await removeCy(world);
  const [heard, told] = [cy.texts.length, world.ana.texts.length];

  expect(await goBack(world, backup)).toContain("stay out: Cy.");
  await goBack(world, backup);
  await world.pass({ hours: 1 });
  await cy.say("/notes");

  expect(cy.texts.slice(heard)).toEqual([expect.stringContaining("This bot is private")]);
  expect(world.ana.texts).toHaveLength(told);
});

test("a person who was removed and invited again stays in", async () => {
  const { world, cy, backup } = await backedUp();
  await removeCy(world);
  await invite(world, CY);

  await goBack(world, backup);
  await cy.say("/notes");

  expect(cy.last.text).toContain("Cy's note");
});

test("an erased chat stays erased and usable, also when an older backup is restored next", async () => {
  const { world, cy, backup } = await backedUp();
  await forget(cy);
  world.clock.skip(60_000);
  await cy.say("/note Since then");
  await forget(cy);
  const [heard, newer] = [cy.texts.length, await backUp(world)];

  await goBack(world, newer);
  expect(await goBack(world, backup)).toContain("stay erased: 1.");
  await world.pass({ hours: 1 });
  expect(cy.texts).toHaveLength(heard);
  expect(notesIn(world)).toEqual(["Ana's note"]);

  await cy.say("remind me at 18:00 to cook");
  await world.passUntil("2027-03-10T18:00");
  expect(cy.last.text).toBe("⏰ cook");
});

test("a group stays closed to guests, also under the id that it has since got", async () => {
  const { world, group, backup } = await backedUp();
  await group.press(/invited/i);
  await group.migrateTo(-1000500);

  expect(await goBack(world, backup)).toContain("stay closed: 1.");
  expect(world.sql("select id from workspaces where open_to_all")).toEqual([]);
});

test("with the replaced database unreadable, the owner is told who is in", async () => {
  const { world, backup } = await backedUp();
  await removeCy(world);

  const printed = await goBack(world, backup, { how: restoreOverLoss });

  for (const text of [printed, world.ana.last.text]) {
    expect(text).toContain("these people are in: 102, Cy.");
    expect(text).toContain("open to all their members: 1.");
  }
});

test("a restore over a fresh start removes and erases nobody, whatever happened there", async () => {
  const { world, cy, backup } = await backedUp();
  await world.stop();
  rmSync(databasePath(world.dataDir));
  await world.jumpTo("2027-03-10T12:05");
  await world.start();
  await forget(world.ana);

  await goBack(world, backup);
  await cy.say("/notes");

  expect(notesIn(world)).toEqual(["Ana's note", "Cy's note"]);
  expect(cy.last.text).toContain("Cy's note");
  expect(world.ana.last.text).toContain("these people are in");
});

test("the owner hears who was invited too late for the backup, and undoing the restore brings them back", async () => {
  const { world, backup } = await backedUp();
  const dee = await invite(world, DEE);
  await dee.say("/note Dee's note");

  await goBack(world, backup);
  expect(world.ana.last.text).toContain("need a new /invite: Dee.");

  await goBack(
    world,
    join(
      world.dataDir,
      "backups",
      backupsIn(world.dataDir).find((name) => name.startsWith("replaced")),
    ),
  );
  await dee.say("/notes");
  expect(dee.last.text).toContain("Dee's note");
});
