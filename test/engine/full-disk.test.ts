import { expect, test, vi } from "vitest";
import { startWorld } from "../support/world.ts";

/** Work that runs out of room midway, at which SQLite undoes the whole transaction and not just its part. */
function overflowing({ core }, afterCommit) {
  const sqlite = core.db.$client;
  const limit = sqlite.pragma("max_page_count", { simple: true });

  sqlite.exec("create table ballast (bytes)");
  sqlite.pragma(`max_page_count = ${sqlite.pragma("page_count", { simple: true }) + 100}`);

  const fill = () => sqlite.exec("insert into ballast values (zeroblob(10000000))");
  return {
    work() {
      core.afterCommit(afterCommit);
      core.transaction(() => core.transaction(fill));
    },
    makeRoom: () => sqlite.pragma(`max_page_count = ${limit}`),
  };
}

test("work that a full disk undid sets nothing off, and fails as a full disk", async () => {
  const world = await startWorld();
  const afterCommit = vi.fn();
  const { work } = overflowing(world, afterCommit);

  await expect(world.core.batch(work)).rejects.toMatchObject({ code: "SQLITE_FULL" });
  world.core.transaction(() => {});

  expect(afterCommit).not.toHaveBeenCalled();
});

test("a receipt that arrived as the disk filled up is not sent again after a restart", async () => {
  const world = await startWorld();
  const { ana, core, telegram } = world;
  await ana.say("/start");

  const { work, makeRoom } = overflowing(world, () => {});
  const batch = core.batch;
  const arrived = new Promise((resolve) => telegram.onEvent(({ kind }) => kind === "sent" && resolve()));

  ana.raw.say("remind me in 2 hours to water the ferns");
  await arrived;

  // The next work to be committed is the record of that send, and it gets company.
  await new Promise((resolve) => {
    vi.spyOn(core, "batch").mockImplementationOnce((record) => {
      const recorded = batch(() => [record(), work()][0]);

      recorded.catch(resolve);
      return recorded;
    });
  });
  makeRoom();
  await new Promise(setImmediate);
  await world.pass({ seconds: 10 });
  await world.restart();

  expect(ana.texts.filter((text) => text.includes("ferns"))).toHaveLength(1);
});
