import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { LIMITS } from "../../../src/base/limits.ts";
import { setStock } from "../../../src/features/log/stock.ts";
import { DAY, MINUTE } from "../../../src/time/units.ts";
import { exported, exportFile, settingsAt, written } from "../../support/data.ts";
import { perform } from "../../support/tasks.ts";
import { ANA, BO, startWorld } from "../../support/world.ts";

test("answers outlive other runs by two years, up to a limit for each repeat", async () => {
  const world = await startWorld();
  const now = world.clock.now();
  const count = (id) => world.sql("select id from runs where subject = 'task' and subject_id = ?", id).length;
  const fill = (id, times, gap, answer) =>
    world.sql(
      `with recursive back(step) as (select ${times} union all select step - 1 from back where step > 1)
       insert into runs (workspace_id, subject, subject_id, cause, status, scheduled_at, created_at, answer)
       select 1, 'task', ${id}, 'timer', 'success', ${now} - step * ${gap}, ${now} - step * ${gap}, ? from back
       returning id`,
      answer,
    );

  for (const title of ["inject", "blink", "stretch", "finish the course"])
    await world.ana.say(`remind me every Monday at 8am to ${title}`);
  fill(1, 800, DAY, "done");
  fill(2, LIMITS.answersPerItem + 60, 5 * MINUTE, "done");
  fill(3, 300, DAY, null);
  fill(4, 2, 100 * DAY, "done");
  world.sql(`update tasks set status = 'done', due_at = ${now - 100 * DAY} where id = 4 returning id`);
  await world.pass({ days: 1 });

  expect([1, 2, 3, 4].map(count)).toEqual([
    LIMITS.answerDays - 1,
    LIMITS.answersPerItem,
    LIMITS.historyDays - 1,
    2,
  ]);
  await world.ana.say("/log course");
  expect(world.ana.last.text).toContain("It has ended.");
  await world.ana.say("/log blink");
  expect(world.ana.last.text).toContain("Mon 8 Mar · 288 done");
});

test("an import brings the log and the stock along, in a bot whose ids are taken", async () => {
  const [source, target] = [
    await startWorld({ now: "2027-03-10T07:00" }),
    await startWorld({ now: "2027-03-10T07:30" }),
  ];
  await source.ana.say("remind me every day at 8am to take the tablet");
  await perform(source, setStock, { id: 1, left: 6, unit: "tablets" });
  await source.ana.say("took my tablet");
  await target.bo.say("remind me every day at 8am to feed the cat");
  await target.bo.say("fed the cat");
  await target.ana.say("/help");

  await runImport(
    settingsAt(target.dataDir),
    written(await exported(source.dataDir, source.clock, "101")),
    target.clock,
  );
  await target.passUntil("2027-03-10T09:00");
  expect(target.ana.last.text).toContain("Running out: take the tablet\n📦 5 tablets left");

  await target.ana.say("/log");
  expect(target.ana.last.text).toContain("✅ Today · done at 07:00");
});

test("the export has the log as a table in which no title or name is a formula", async () => {
  const world = await startWorld({ now: "2027-03-10T07:00" });
  const [ana, bo] = [ANA, { ...BO, first_name: "@Bo" }].map((user) =>
    world.chat({ user, id: -500, type: "group" }),
  );
  await ana.say("/remind every day at 8am =SUM(A1)");
  await world.passUntil("2027-03-11T08:05");
  await bo.press("✓ Done");

  const files = unzipSync(readFileSync(await exportFile(world.dataDir, world.clock)));

  expect(parse(Buffer.from(files["chat_-500/log.csv"]), { bom: true })).toEqual([
    ["title", "due", "outcome", "answered", "by", "time_zone"],
    ["'=SUM(A1)", "2027-03-10 08:00", "missed", "", "", "Europe/Berlin"],
    ["'=SUM(A1)", "2027-03-11 08:00", "done", "2027-03-11 08:05", "'@Bo", "Europe/Berlin"],
  ]);
});
