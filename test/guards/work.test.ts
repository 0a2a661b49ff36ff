// No chat may hold up the others, however much it has. Work is counted here, and never timed.

import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { commandMenu } from "../../bot/commands.ts";
import { setSliceClock, startCrowdedWorld } from "../chat/crowded-world.ts";
import { says } from "../stand-ins/openai.ts";
import { visitor } from "../support/dashboard.ts";

const [SMALL, LARGE] = [0.02, 0.1];
// The large chat has 990 reminders and 495 open tasks.
const MOST_ROWS_AT_ONCE = 450;
// A few columns of each row are quick to read, and whole rows are not.
const WIDE = 10;

const ASKED = [
  ...commandMenu()
    .map(({ command }) => `/${command}`)
    .filter((text) => text !== "/export"),
  "/today friday",
  "/tasks today",
  "/search rent",
  "untick thing 499",
  "/why rent",
  "/task Reel friday 5pm ~2h",
  "/spent 5 EUR Shop 1",
  "remind me tomorrow at 9am to stretch",
  "when is the dentist?",
  "did I pay rent?",
  "what did I finish this week?",
  "what did I miss yesterday?",
  "hmm, ponder upon it please",
  "move all overdue to tomorrow",
  "/activity ",
  "/undo ",
];
const PAGES = ["/", "/lists", "/schedules", "/rules"];
const CALLS = ["agenda", "agenda?show=finished", "search?q=rent", "tasks", "notes", "feeds", "runs", "rules"];

/** Counts the whole rows that are read or written: in all, and the most with no pause between them. */
function countRows() {
  const work = { total: 0, longest: 0 };
  let [stretch, ever] = [0, 0];

  const statements = Object.getPrototypeOf(new Sqlite(":memory:").prepare("select 1"));
  for (const method of ["all", "run"]) {
    const original = statements[method];

    statements[method] = function (...values) {
      const result = original.apply(this, values);
      const rows = method === "run" ? 1 : Object.keys(result[0] ?? []).length >= WIDE ? result.length : 0;

      if (stretch === 0) process.nextTick(() => (stretch = 0));
      stretch += rows;
      ever += rows;
      Object.assign(work, { total: work.total + rows, longest: Math.max(work.longest, stretch) });
      return result;
    };
    onTestFinished(() => (statements[method] = original));
  }

  setSliceClock(() => ever / 20);

  return async (request) => {
    Object.assign(work, { total: 0, longest: 0 });
    await request();

    return { ...work };
  };
}

async function workAt(scale, measure) {
  const world = await startCrowdedWorld(scale, { withModel: true });
  world.model.fallback = says("OK");
  const browser = await visitor(world).signIn(world.ana);
  const works = {};

  for (const path of PAGES) works[path] = await measure(() => browser.get(path));
  for (const call of CALLS) works[call] = await measure(() => world.api(`GET /api/${call}`));

  await world.ana.say("/ical");
  const [address] = /http\S+/.exec(world.ana.last.text);
  works.ical = await measure(async () => expect(await (await fetch(address)).text()).toContain("VEVENT"));

  for (const text of ASKED) works[`> ${text}`] = await measure(() => world.ana.say(text.trim()));

  return works;
}

test("whatever is asked of a crowded chat is done a little at a time, and grows no faster than the chat", async () => {
  const measure = countRows();
  const small = await workAt(SMALL, measure);
  const large = Object.entries(await workAt(LARGE, measure));

  const allowed = (name) => MOST_ROWS_AT_ONCE + (1.2 * small[name].total * LARGE) / SMALL;

  expect(large.filter(([, { longest }]) => longest > MOST_ROWS_AT_ONCE)).toEqual([]);
  expect(large.filter(([name, { total }]) => total > allowed(name))).toEqual([]);
  // Or else the counting has stopped working.
  expect(Math.max(...large.map(([, { total }]) => total))).toBeGreaterThan(10 * MOST_ROWS_AT_ONCE);
});
