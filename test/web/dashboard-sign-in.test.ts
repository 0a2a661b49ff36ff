import { describe, expect, test } from "vitest";
import { startWebWorld } from "../support/api.ts";
import { initDataFor, linkOf, visitor } from "../support/dashboard.ts";
import { addRule, notify, on } from "../support/rules.ts";
import { ANA, BO, startWorld } from "../support/world.ts";

const CY = { id: 103, first_name: "Cy" };
const PUBLIC_URL = "https://tickler.example";
const tokenOf = (link) => new URL(link).searchParams.get("token");

describe("the link", () => {
  test("survives previews, works once, and is neither stored nor logged", async () => {
    const world = await startWebWorld();
    const token = tokenOf(await linkOf(world.ana));
    const browser = visitor(world);

    await browser.get(`/sign-in?token=${token}`);
    const page = await browser.get(`/sign-in?token=${token}`);
    expect(page.all("button")).toEqual(["Sign in"]);
    expect(page.headers.get("referrer-policy")).toBe("strict-origin");
    expect(page.headers.get("cache-control")).toBe("no-store");
    expect(browser.cookie).toBe("");

    expect((await browser.press("Sign in")).all("h1")).toEqual(["The week"]);
    expect(browser.setCookie).toMatch(/HttpOnly; SameSite=Lax/);
    expect((await visitor(world).post("/sign-in", { token })).text).toContain("no longer works");

    const kept = JSON.stringify([
      world.logs,
      world.sql("select * from keys"),
      world.sql("select * from outbox"),
    ]);
    expect(kept).not.toContain(token);
    expect(kept).not.toContain(browser.cookie.split("=")[1]);
    expect(world.ana.buttons).toEqual([]);
  });

  test("expires after ten minutes, and its session after a week", async () => {
    const world = await startWebWorld();
    const browser = await visitor(world).signIn(world.ana);
    const token = tokenOf(await linkOf(world.ana));

    await world.pass({ minutes: 11 });
    expect((await visitor(world).post("/sign-in", { token })).status).toBe(401);

    await world.restart("2027-03-17T11:00");
    expect((await browser.get("/")).status).toBe(200);
    await world.pass({ hours: 2 });
    expect((await browser.get("/")).text).toContain("Send /web");
  });

  test("links, sessions and API keys do not stand in for each other", async () => {
    const world = await startWebWorld();
    const key = await world.keyOf(world.ana);
    const session = (await visitor(world).signIn(world.ana)).cookie.split("=")[1];

    for (const secret of [key, tokenOf(await linkOf(world.ana))])
      expect((await Object.assign(visitor(world), { cookie: `tickler=${secret}` }).get("/")).status).toBe(
        401,
      );
    expect((await visitor(world).post("/sign-in", { token: key })).status).toBe(401);
    expect((await world.api("GET /api/notes", undefined, { key: session })).status).toBe(401);
  });

  test("Sign out ends one session, and /web off all of them", async () => {
    const world = await startWebWorld();
    const phone = await visitor(world).signIn(world.ana);
    const laptop = await visitor(world).signIn(world.ana);
    const { cookie } = phone;

    await phone.press("Sign out");
    expect((await Object.assign(phone, { cookie }).get("/")).status).toBe(401);
    expect((await laptop.get("/")).status).toBe(200);

    await world.ana.say("/web off");
    expect((await laptop.get("/")).status).toBe(401);
  });

  test("a person who is no longer allowed is signed out", async () => {
    const world = await startWebWorld();
    const browser = await visitor(world).signIn(world.bo);

    await world.stop();
    await world.start({ ALLOWED_USER_IDS: String(ANA.id) });
    expect((await browser.get("/")).status).toBe(401);
  });

  test("asked for in a group, it comes privately and opens the group's data", async () => {
    const world = await startWebWorld({ env: { PUBLIC_URL } });
    const group = world.chat({ user: ANA, id: -500, type: "supergroup" });
    await world.ana.say("remind me tomorrow at 9am to buy a present");
    await group.say("/remind tomorrow at 9am book the hall");

    const { page } = await visitor(world).signIn(world.ana, group);

    expect(group.last.text).toBe("I sent you the link privately.");
    expect(world.ana.buttons).toEqual([]);
    expect(page.all(".whose, .timeline strong")).toEqual(["Test group", "book the hall"]);
  });

  test("with the server off, /web names the setting", async () => {
    const { ana } = await startWorld();
    await ana.say("/web");

    expect(ana.last.text).toContain("WEB_PORT");
  });
});

test("no sign-in reaches another workspace's data", async () => {
  const world = await startWebWorld();
  await world.ana.say("digest every weekday at 8am");
  const rule = await addRule(world, on("task.created", {}, notify("private words")));
  await (await visitor(world).signIn(world.ana)).post("/schedules/1/run");
  const bo = await visitor(world).signIn(world.bo);
  const state = () => ["schedules", "runs", "changes"].map((table) => world.sql(`select * from ${table}`));
  const before = state();

  for (const path of ["/schedules/1", "/schedules/1/edit", `/rules/${rule.id}`, `/rules/${rule.id}/test`])
    expect((await bo.get(path)).status, path).toBe(404);
  for (const path of ["/", "/schedules?run=1", "/schedules?change=1", "/rules?change=2"])
    expect((await bo.get(path)).text, path).not.toMatch(/Digest|private words|Undo/);

  const posts = [
    ...["run", "enable", "delete", "undo", "edit"].map((verb) => `/schedules/1/${verb}`),
    ...["run", "enable", "undo"].map((verb) => `/rules/${rule.id}/${verb}`),
  ];
  for (const path of posts) {
    expect((await bo.post(path, { change: "1", name: "Mine" })).status, path).toBe(404);
    expect((await visitor(world).post(path)).status, path).toBe(401);
  }
  expect(state()).toEqual(before);
});

test("every POST needs to come from the dashboard's own pages", async () => {
  const world = await startWebWorld({ env: { PUBLIC_URL } });
  await world.ana.say("digest every weekday at 8am");
  const browser = await visitor(world).signIn(world.ana);
  const paths = [
    "/sign-in",
    "/sign-out",
    "/app",
    "/schedules/new?type=digest",
    "/schedules/1/delete",
    "/rules/1/run",
  ];

  for (const path of paths) {
    for (const headers of [
      {},
      { origin: "null" },
      { origin: "https://other.example", "sec-fetch-site": "same-site" },
    ])
      expect((await browser.post(path, {}, headers)).status, path).toBe(403);
  }
  expect((await browser.post("/schedules/1/enable", {}, { origin: PUBLIC_URL })).text).toContain(
    "Switched off",
  );
});

describe("the Mini App", () => {
  test("opens the chat of the person whom Telegram vouches for", async () => {
    const world = await startWebWorld({ env: { PUBLIC_URL } });
    await world.ana.say("remind me tomorrow at 9am to buy a present");
    await world.bo.say("remind me tomorrow at 9am to water the plants");
    await world.bo.say("/web");
    expect(world.bo.last.buttons).toEqual([[{ text: "Open here", web_app: { url: `${PUBLIC_URL}/app` } }]]);

    const browser = visitor(world);
    const page = await browser.post("/app", { initData: initDataFor(world, { ...BO, last_name: "Å & Ö+" }) });

    expect(page.all(".timeline strong")).toEqual(["water the plants"]);
    expect(browser.setCookie).toMatch(/^__Host-.*HttpOnly; Secure; SameSite=Lax/);
  });

  test("refuses data that is old, altered, another bot's or a stranger's", async () => {
    const world = await startWebWorld({ env: { PUBLIC_URL } });
    await world.ana.say("/start");
    await world.bo.say("/start");

    for (const initData of [
      "",
      "hash=é",
      initDataFor(world, ANA, { ageSeconds: 3700 }),
      initDataFor(world, BO).replace("%3A102", "%3A101"),
      initDataFor(world, ANA, { token: "1:other" }),
      initDataFor(world, CY),
    ]) {
      expect((await visitor(world).post("/app", { initData })).status, initData).toBe(401);
    }
    expect(world.sql("select * from keys")).toEqual([]);
  });

  test("does not exist without HTTPS, and then nobody may frame a page", async () => {
    const world = await startWebWorld();
    const browser = visitor(world);

    expect((await browser.get("/app")).status).toBe(404);
    expect((await browser.get("/")).headers.get("content-security-policy")).toContain(
      "frame-ancestors 'none'",
    );
  });
});
