import { expect, test } from "vitest";
import { ringTexts } from "../../support/rings.ts";
import { startWorld } from "../../support/world.ts";

test("the last ring of a repeat says so, also after a snooze, and no other ring does", async () => {
  const world = await startWorld();
  const { ana } = world;
  await ana.say("remind me every day at 8pm antibiotics until friday");
  await ana.say("remind me every day at 7pm stretch for 2 days");
  await ana.say("remind me every day at 6pm walk");
  await ana.say("remind me tomorrow at 5pm call Dana");
  await world.passUntil("2027-03-12T20:00");

  const isLast = (text) => text.endsWith(" · this is the last one");
  expect(
    ringTexts(world)
      .filter(isLast)
      .map((text) => text.split(" ")[1]),
  ).toEqual(["stretch", "antibiotics"]);
  expect(isLast(ana.last.text)).toBe(true);

  await ana.press("💤 Snooze");
  await ana.press("1 hour");
  await world.pass({ hours: 1 });
  expect(ana.last.text).toBe("⏰ antibiotics · this is the last one");
});
