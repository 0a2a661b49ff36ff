// Calendars, watches, webhooks and /ical through an export, a restore and /forget.
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { runImport } from "../../cli/import.ts";
import { reserveIds } from "../../src/admin/archive/sequences.ts";
import { says } from "../stand-ins/openai.ts";
import { startWebWorld } from "../support/api.ts";
import { rule } from "../support/assistant.ts";
import { ADDRESS, event, publish } from "../support/calendars.ts";
import { exported, settingsAt, written } from "../support/data.ts";
import { on } from "../support/rules.ts";
import { startWorld } from "../support/world.ts";
import { backUp, goBack } from "./backups/restoring.ts";

const HOOK = "https://hooks.example/s3cret-topic";
const PAGE = "https://firm.example/jobs";
const call = (hour) => event("Board call", `03-10T${hour}:00`, `03-10T${hour}:30`);
const away = event("Away", "03-11", "03-12");
const posts = ({ web }) => web.requests.filter(({ method }) => method === "POST");
const said = ({ ana }, words) => ana.texts.filter((text) => text.includes(words));

function serve(world, hour, jobs) {
  publish(world, [call(hour), away]);
  world.web.serve(PAGE, `<main><p>${jobs}</p></main>`);
  world.web.serve(HOOK, "ok");
}

async function startWithAll() {
  const world = await startWebWorld({ withModel: true });
  const { ana, api, model } = world;
  const action = { type: "webhook", url: `${HOOK}-old`, headers: { Authorization: "Bearer s3cret" } };
  serve(world, 17, "Baker wanted");

  model.script(rule(on("task.created", {}, action)), says("OK"));
  await ana.say(`Whenever I add a task, post it to ${action.url}`);
  await ana.press("Add");
  const { id } = (await api("GET /api/rules")).rules.at(-1);
  await api(`PATCH /api/rules/${id}`, { action: { ...action, url: HOOK } });

  await ana.say(ADDRESS);
  await ana.say("remind me an hour before the board call");
  await ana.say("remind me every day at 9am to run except during work");
  await ana.say(`tell me when ${PAGE} changes`);
  await ana.say("/ical");

  return Object.assign(world, { ical: /http\S+/.exec(ana.last.text)[0] });
}

test("an export moves them all, one in the chat holds no secret, and /forget leaves none", async () => {
  const old = await startWithAll();
  const whole = await exported(old.dataDir, old.clock);
  await old.ana.say("/export");
  const inChat = unzipSync(old.ana.last.media.bytes)["tickler.json"];

  expect(strFromU8(inChat)).not.toContain("s3cret");
  expect(JSON.stringify(whole)).not.toContain(old.ical.split("/").at(-1));

  await old.ana.say("/forget");
  await old.ana.press("Erase everything");
  for (const table of ["calendars", "calendar_events", "job_states", "keys"])
    expect(old.sql(`select id from ${table}`), table).toEqual([]);
  expect(old.sql("select id from rules where monitor is null")).toEqual([]);
  expect((await fetch(old.ical)).status).toBe(404);

  await runImport(settingsAt(old.dataDir), written(inChat), old.clock);
  await old.ana.say("/task Invoice");
  await old.pass({ minutes: 10 });
  expect(posts(old)).toEqual([]);
  expect(said(old, "Edit the rule, and give them again.")).toHaveLength(1);

  const moved = await startWorld();
  for (const table of ["calendars", "calendar_events", "schedules"])
    reserveIds(moved.core.db.$client, table, 9);
  await runImport(settingsAt(moved.dataDir), written(whole), moved.clock);
  serve(moved, 18, "Cook wanted");
  await moved.ana.say("/task Invoice");
  await moved.pass({ hours: 3 });
  await moved.ana.say("/week");

  expect(posts(moved)).toMatchObject([{ headers: { authorization: "Bearer s3cret" } }]);
  expect(said(moved, "Cook wanted")).toEqual([expect.stringContaining("Baker wanted")]);
  expect(moved.ana.last.text).toContain("17:00 Board call in 1 h");
  expect(moved.ana.last.text).not.toMatch(/Tomorrow(\n.+)*09:00 run/);
});

test("a restore repeats no post, change or ring, and ends the address for calendar apps", async () => {
  const world = await startWithAll();
  const backup = await backUp(world);

  serve(world, 15, "Cook wanted");
  await world.ana.say("/task Invoice");
  await world.pass({ hours: 3, minutes: 5 });
  await goBack(world, backup);
  await world.pass({ hours: 3 });

  expect(posts(world)).toHaveLength(1);
  expect(said(world, "Cook wanted")).toHaveLength(1);
  expect(said(world, "⏰ Board call in 1 h"), world.transcript()).toHaveLength(1);
  expect(said(world, "/ical makes a new one")).toHaveLength(1);
  expect(world.sql("select id from keys where kind = 'ical'")).toEqual([]);

  // The backup's watch goes on from what it last saw, though it was given another address since.
  const second = await backUp(world);
  await world.ana.say("/watches");
  await world.ana.press("1");
  await world.ana.say("watch firm.example/other instead");
  expect(world.sql("select json from job_states where config like '%other%'")).toHaveLength(1);
  serve(world, 15, "Driver wanted");
  await goBack(world, second);
  await world.pass({ hours: 3 });
  expect(said(world, "Driver wanted")).toEqual([expect.stringContaining("Cook wanted")]);
});
