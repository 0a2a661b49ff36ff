// Sends each case through the whole bot to the model in .env, and scores the rows that end up stored.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { loadSettings } from "../../cli/settings.ts";
import { openQueue } from "../../src/engine/queue/open.ts";
import { openWorld } from "../support/open-world.ts";
import { CASES } from "./cases.ts";
import { passes, storedIn } from "./score.ts";

const { model } = loadSettings();
if (!model) {
  console.error(
    "There is no model to score. Set OPENAI_API_KEY or OPENAI_BASE_URL in .env or the environment.",
  );
  process.exit(1);
}

const env = {
  OPENAI_API_KEY: model.apiKey,
  OPENAI_BASE_URL: model.baseUrl,
  OPENAI_MODEL: model.model,
  MODEL_TIMEOUT_SECONDS: String(model.timeoutMs / 1000),
};

const dataDir = mkdtempSync(join(tmpdir(), "tickler-eval-"));
const queue = await openQueue({ dataDir }, pino({ level: "silent" }));
let right = 0;
let tokens = 0;

for (const { given = [], forward, say, expect } of CASES) {
  const world = await openWorld({ env, queue });
  world.web.feed("https://blog.example/feed", { title: "A blog", items: [] });

  for (const text of given) await world.ana.say(text);
  if (forward) await world.ana.say(forward, { forwardedFrom: "Sam" });
  for (const text of say) await world.ana.say(text);

  // Storing nothing is only right if the model answered and chose to.
  const statuses = world.sql("select status from turns").map(({ status }) => status);
  const answered = statuses.length > 0 && statuses.every((status) => status === "answered");
  const stored = storedIn(world);
  const passed = answered && passes(expect, stored);

  right += passed ? 1 : 0;
  tokens += world.sql("select total(tokens) as tokens from usage")[0].tokens;
  console.log(`${passed ? "right" : "WRONG"}  ${say.join(" → ")}`);
  if (!passed) console.log(`       ${JSON.stringify(stored)}`);

  await world.close();
}

await queue.close();
rmSync(dataDir, { recursive: true, force: true });

console.log(`\n${model.model}: ${right} of ${CASES.length} right, ${tokens} tokens`);
process.exit(right === CASES.length ? 0 : 1);
