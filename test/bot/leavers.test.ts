import { describe, expect, test } from "vitest";
import { mintSecret } from "../../src/engine/access/keys.ts";
import { startWebWorld } from "../support/api.ts";
import { visitor } from "../support/dashboard.ts";
import { ANA, BO } from "../support/world.ts";

/** Bo holds an API key, a dashboard sign-in and a podcast address for a group that he shares with Ana. */
async function startGroup(type = "supergroup") {
  const world = await startWebWorld();
  const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, id: -500, type }));
  await world.bo.say("/start");

  const key = await world.keyOf(world.bo, bo);
  const browser = await visitor(world).signIn(world.bo, bo);
  const [feed] = world.sql(
    `insert into keys (workspace_id, user_id, kind, name, created_at)
     select id, ${BO.id}, 'feed', 'News', 0 from workspaces where is_group returning id`,
  );
  const podcast = `${world.url}/podcast/${mintSecret(world.core, feed.id)}`;

  const mcp = () =>
    fetch(`${world.url}/mcp`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${key}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
    });
  const doors = {
    rest: () => world.api("GET /api/notes", undefined, { key }),
    mcp,
    dashboard: () => browser.get("/"),
    podcast: () => fetch(podcast),
  };
  const statuses = async () =>
    (await Promise.all(Object.values(doors).map((open) => open()))).map(({ status }) => status);

  return { world, ana, bo, key, doors, statuses };
}

const OPEN = [200, 200, 200, 200];
const CLOSED = [401, 401, 401, 404];
const UNCONFIRMED = [503, 503, 503, 503];

describe("a person who leaves a group", () => {
  test("loses all access to it at once, and keeps their own chat's, while others keep theirs", async () => {
    const { world, ana, bo, statuses } = await startGroup();
    await world.ana.say("/start");
    const kept = [await world.keyOf(world.bo), await world.keyOf(world.ana, ana)];
    expect(await statuses()).toEqual(OPEN);

    await bo.leave();
    expect(await statuses()).toEqual(CLOSED);
    for (const key of kept) expect((await world.api("GET /api/notes", undefined, { key })).status).toBe(200);

    await bo.join();
    expect(await statuses()).toEqual(CLOSED);
  });

  test("loses it at once in a large group too, if the bot is an admin", async () => {
    const { ana, bo, statuses } = await startGroup();
    await ana.promoteBot();
    expect(await statuses()).toEqual(OPEN);

    await bo.leave({ notice: false, status: "kicked" });
    expect(await statuses()).toEqual(CLOSED);
  });

  test.each([
    ["rest", "left"],
    ["mcp", "kicked"],
    ["dashboard", "restricted"],
    ["podcast", "left"],
  ])("with no notice, loses everything at the next use of %s (%s)", async (door, status) => {
    const { world, bo, doors, statuses } = await startGroup();
    expect(await statuses()).toEqual(OPEN);

    await bo.leave({ notice: false, status });
    await world.pass({ seconds: 30 });

    expect((await doors[door]()).status).toBe(door === "podcast" ? 404 : 401);
    expect(world.sql("select id from keys")).toEqual([]);
  });
});

describe("a member", () => {
  test("keeps access when muted or when the group becomes a supergroup, and is asked about once", async () => {
    const { world, ana, bo, doors, statuses } = await startGroup("group");
    await bo.beMuted();
    await ana.migrateTo(-100500);
    await world.pass({ minutes: 1 });
    expect(await statuses()).toEqual(OPEN);

    const calls = () => world.telegram.calls.filter(({ method }) => method === "getChatMember").length;
    const before = calls();
    await doors.rest();
    expect(calls()).toBe(before);
  });

  test("is refused but loses nothing while Telegram is away, and a private chat's key goes on working", async () => {
    const { world, key, statuses } = await startGroup();
    await world.pass({ minutes: 1 });
    world.telegram.fail(502, { method: "getChatMember", times: Infinity });

    expect(await statuses()).toEqual(UNCONFIRMED);
    expect((await world.api("POST /api/notes", { text: "Hi" }, { key })).error.message).toContain(
      "Try again",
    );
    expect((await world.api("GET /api/notes", undefined, { key: await world.keyOf(world.bo) })).status).toBe(
      200,
    );

    world.telegram.heal();
    expect(await statuses()).toEqual(OPEN);
  });

  test("of a group that hides its members is told to make the bot an admin", async () => {
    const { world, ana, doors, statuses } = await startGroup();
    await ana.hideMembers();
    await world.pass({ minutes: 1 });

    expect((await doors.rest()).error.message).toContain("make it an admin");
    expect((await doors.dashboard()).text).toContain("make it an admin");

    await ana.promoteBot();
    expect(await statuses()).toEqual(OPEN);
  });
});
