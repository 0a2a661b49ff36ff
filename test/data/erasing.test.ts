import { expect, test } from "vitest";
import { collectExport } from "../../src/data/export/collect.ts";
import { forgetWorkspace } from "../../src/data/forget.ts";
import { databasePath } from "../../src/db/open.ts";
import { DAY } from "../../src/time/units.ts";
import { CHORES, doing, finding } from "../../src/upkeep/chores.ts";
import { deleteNotes } from "../../src/upkeep/notes.ts";
import { inWorkspace } from "../../src/workspaces/scope.ts";
import { startWorld } from "../support/world.ts";
import { query } from "./support.ts";

const page = (stem, words) => Array.from({ length: words }, (_, n) => `the ${stem}${n % 700}`).join(" ");

function addPages(world, workspaceId, count, content, deletedAt = null) {
  world.sql(
    `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ?)
    insert into notes (workspace_id, created_at, deleted_at, kind, tags, text, content)
    select ?, 0, ?, 'note', '[]', 'A page', ? from numbers returning id`,
    count,
    workspaceId,
    deletedAt,
    content,
  );
}

const hits = (world, words) => world.sql("select rowid from notes_search(?)", words).length;

const checkIndex = ({ core }) =>
  core.db.$client.exec("insert into notes_search (notes_search, rank) values ('integrity-check', 1)");

async function twoChats() {
  const world = await startWorld();
  await world.ana.say("remind me in 10 minutes to call Zbigniew");
  await world.bo.say("remind me in 10 minutes to feed the cat");
  addPages(world, 2, 3, page("kept", 1000));

  return world;
}

const forgetAna = ({ core }) => inWorkspace(core, 1, (scope) => forgetWorkspace(scope, "Europe/Berlin"));

test("a forgotten chat is out of reach while its rows are still there", async () => {
  const world = await twoChats();
  addPages(world, 1, 3, page("walrus", 100));

  forgetAna(world);

  expect(hits(world, "walrus1")).toBe(3);
  expect(JSON.stringify(collectExport(world.core))).not.toMatch(/walrus|Zbigniew/);
  expect(inWorkspace(world.core, 1, () => "reached")).toBeUndefined();
});

test("erasing that a stop cuts short goes on at the next start", async () => {
  const world = await twoChats();
  addPages(world, 1, 60, page("walrus", 1000));
  const said = world.ana.messages.length;

  forgetAna(world);
  while (hits(world, "page") === 63) await new Promise(setImmediate);
  await world.stop();
  expect(query(databasePath(world.dataDir), "select id from notes where workspace_id = 1")).not.toEqual([]);

  await world.start();
  await world.pass({ minutes: 10 });

  expect(world.sql("select chat_id from workspaces order by id")).toEqual([
    { chat_id: 102 },
    { chat_id: 101 },
  ]);
  expect([hits(world, "walrus*"), hits(world, "kept1")]).toEqual([0, 3]);
  expect(world.ana.messages).toHaveLength(said);
  expect(world.bo.last.text).toMatch(/⏰.*feed the cat/i);
  checkIndex(world);
});

test("a long page leaves the index in many steps, and the index stays sound", async () => {
  const world = await twoChats();
  addPages(world, 1, 1, page("walrus", 5000));

  const steps = [...deleteNotes(world.core, "workspace_id = @id", { id: 1 })];

  expect(steps.length).toBeGreaterThan(30);
  expect([hits(world, "walrus*"), hits(world, "the")]).toEqual([0, 3]);
  checkIndex(world);
});

test("the night purges all of the expired trash, and counts it", async () => {
  const world = await twoChats();
  addPages(world, 1, 20, page("walrus", 500), world.clock.now() - 31 * DAY);
  addPages(world, 1, 1, page("recent", 500), world.clock.now() - DAY);

  await world.pass({ days: 1 });

  const [{ counts }] = world.sql("select counts from runs where subject = 'upkeep' and workspace_id = 1");
  expect(JSON.parse(counts)).toMatchObject({ notes: 20, reminders: 0 });
  expect([hits(world, "walrus*"), hits(world, "recent1")]).toEqual([0, 1]);
  checkIndex(world);
});

test("neither a chore nor the deletion of a workspace reads other chats' rows", async () => {
  const { sql } = await startWorld();
  const tables = sql("select name from sqlite_schema where type = 'table'").map(({ name }) => name);
  const statements = [...CHORES.map(finding), ...CHORES.map(doing), "delete from workspaces where id = 1"];

  const scans = statements.flatMap((text) =>
    sql(`explain query plan ${text.replaceAll(/@\w+/g, "1")}`)
      .filter(({ detail }) => tables.includes(/^SCAN (\w+)/.exec(detail)?.[1]))
      .map(({ detail }) => `${detail} in ${text}`),
  );

  expect(scans).toEqual([]);
});
