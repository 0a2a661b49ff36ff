import { expect, onTestFinished } from "vitest";
import { openWorld } from "./open-world.ts";
import { sharedQueue } from "./queue.ts";

export { ANA, BO } from "./open-world.ts";

/** A world that ends with its test. `openWorld` has the options. */
export async function startWorld(options = {}) {
  const world = await openWorld({ ...options, queue: await sharedQueue() });

  onTestFinished(async () => {
    await world.close();

    // No flow may send anything that the real services would refuse.
    expect(world.telegram.rejections).toEqual([]);
    expect(world.model?.rejections ?? []).toEqual([]);
    // A stored reason that was put into a sentence without being worded.
    expect(world.transcript()).not.toContain("[object Object]");
    expect(world.logs.filter((line) => line.includes("could not be handled"))).toEqual([]);
  });

  return world;
}
