import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { startApiWorld } from "../../support/api.ts";
import { exported, settingsAt, written } from "../../support/data.ts";
import { install } from "./folders.ts";

const manual = readFileSync(new URL("../../../docs/plugins.md", import.meta.url), "utf8");
const [, example] = /## Keeping state\s+```js\n(.*?)```/s.exec(manual);
const url = "https://app.example/version";

test("the manual's example keeps its state in its own process, and through an export", async () => {
  const world = await startApiWorld();
  const { ana, api, web } = world;
  web.serve(url, "1.0");
  await install(world, "version", example);

  const { schedule } = await api("POST /api/schedules", { jobType: "version", config: { url } });
  const tooOften = await api(`PATCH /api/schedules/${schedule.id}`, { cron: "*/10 * * * *" });
  expect(JSON.stringify(tooOften)).toContain("at least 15 min");

  await ana.say("/schedules");
  await ana.press("1");
  expect(ana.last.text).toContain("Now: 1.0");

  const data = await exported(world.dataDir, world.clock, "101");
  await ana.say("/forget");
  await ana.press("Erase everything");
  expect(world.sql("select json from job_states")).toEqual([]);

  await runImport(settingsAt(world.dataDir), written(data), world.clock);
  web.serve(url, "1.1");
  await world.pass({ hours: 12 });

  expect(ana.texts.filter((text) => text.includes("is out"))).toEqual(["1.1 is out"]);
});
