import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseSettings } from "../../../cli/settings.ts";
import {
  callsMany,
  cutOff,
  emptyChoices,
  errorIn200,
  fails,
  hangs,
  refuses,
  rubbish,
  says,
} from "../../stand-ins/openai.ts";
import { DIGEST, note, schedule, startAssistant } from "../../support/assistant.ts";
import { dataOf, eventually, gate, runNow } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";

describe("when the model fails", () => {
  test.each([
    ["a server error", fails(500, { retryAfter: 0 }), "The model failed"],
    ["a rate limit", fails(429, { retryAfter: 0 }), "busy"],
    ["an empty account", fails(429, { code: "insufficient_quota", retryAfter: 0 }), "out of credit"],
    ["an error inside a 200", errorIn200(), "Provider returned error"],
    ["rubbish", rubbish(), "not an answer"],
    ["no choices", emptyChoices(), "not an answer"],
    ["an empty answer", says(""), "no answer"],
    ["a refusal", refuses(), "refused"],
    ["a cut-off answer", cutOff("I will rem"), "cut off"],
    ["silence", hangs(), "too long"],
  ])("%s is named, and the text is kept", async (_, step, cause) => {
    const env = step.hang ? { MODEL_TIMEOUT_SECONDS: "1" } : {};
    const { world, ana, model } = await startAssistant({ env });
    model.fallback = step;
    await ana.say("The boiler is a <Vaillant>");

    expect(ana.texts).toEqual([expect.stringContaining(cause)]);
    expect(ana.last.text).toContain("Nothing was saved");

    await ana.press("Keep as a note");
    expect(world.sql("select text from notes")).toEqual([{ text: "The boiler is a <Vaillant>" }]);
  });

  test("a wrong key names the setting, and is never shown or stored", async () => {
    const key = "sk-wrong-key-1234567890abcdef";
    const { world, ana } = await startAssistant({ env: { OPENAI_API_KEY: key } });
    await ana.say("Brief me");

    expect(ana.last.text).toContain("OPENAI_API_KEY");
    expect(world.transcript() + world.logs.join()).not.toContain(key);
    expect(world.core.db.$client.serialize().includes(key)).toBe(false);
  });

  test("a server that is down names the setting", async () => {
    const { ana, model } = await startAssistant();
    await model.close();
    await ana.say("Brief me");

    expect(ana.last.text).toContain("OPENAI_BASE_URL");
  });

  test("Try again works after a restart, and once for a double press", async () => {
    const { world, ana, model, ask } = await startAssistant();
    await ask("Brief me", fails(400));
    const failure = ana.last;
    const retry = dataOf(failure, "Try again");

    await world.restart();
    model.script(schedule(DIGEST));
    await ana.pressData(retry, failure);
    await ana.pressData(retry, failure);

    expect(ana.texts.slice(1)).toEqual([expect.stringContaining("✅ Morning")]);
  });

  test("a failure after a change does not deny the change, and a retry does not repeat it", async () => {
    const { world, ana, ask } = await startAssistant();
    await ask("Jot down the boiler", note({ action: "save", text: "Vaillant" }), fails(400));
    expect(ana.last.text).not.toContain("Nothing was saved");

    await ana.press("Try again");
    expect(world.sql("select text from notes")).toEqual([{ text: "Vaillant" }]);
  });
});

describe("a slow model", () => {
  test("a hung reply delays neither another chat, nor a command, nor a reminder", async () => {
    const { world, ana, model } = await startAssistant();
    const slow = gate();
    await ana.say("remind me in 5 minutes to stretch");

    model.script(() => slow.opened, says("Hello Bo."));
    ana.raw.say("Think hard about this");
    await eventually(world, () => expect(model.requests).toHaveLength(1));

    world.bo.raw.say("Hello there");
    await eventually(world, () => expect(world.bo.last.text).toContain("Hello Bo."));
    ana.raw.say("/notes");
    await eventually(world, () => expect(ana.last.text).toContain("No notes yet"));
    world.clock.set(world.instant("2027-03-10T12:05"));
    await eventually(world, () => expect(ana.last.text).toBe("⏰ stretch"));

    slow.open(says("Thought about it."));
    await world.settle();
    expect(ana.last.text).toContain("Thought about it.");
  });

  test("messages sent in a burst are answered in order", async () => {
    const { ana, model } = await startAssistant();
    model.fallback = ({ messages }) => says(`Heard ${messages.at(-1).content}`);
    ana.raw.say("apricot");
    ana.raw.say("banjo");
    await ana.say("cello");

    expect(ana.texts.map((text) => text.split("\n")[0])).toEqual([
      "Heard apricot",
      "Heard banjo",
      "Heard cello",
    ]);
  });
});

describe("a crash in the middle of a turn", () => {
  /** Copies the database as it is now, and returns how to start again from that copy. */
  function snapshot(world) {
    const sqlite = world.core.db.$client;
    const folder = join(world.dataDir, "crashed");
    mkdirSync(folder);
    sqlite.prepare("vacuum into ?").run(join(folder, basename(sqlite.name)));

    return async () => {
      await world.stop();
      await world.start({ DATA_DIR: folder });
    };
  }

  const saves = (...texts) => callsMany(texts.map((text) => ["manage_note", { action: "save", text }]));
  const notes = (world) => world.sql("select text from notes order by id").map(({ text }) => text);

  test("a message that the model had not answered is answered afterwards", async () => {
    const { world, model, ask } = await startAssistant();
    let recover;
    await ask("Jot down apricot", () => {
      recover = snapshot(world);
      return says("Lost in the crash");
    });

    model.script(saves("Apricot"));
    await recover();
    expect(notes(world)).toEqual(["Apricot"]);
  });

  test("calls that had run are not run again", async () => {
    const { world, model, ask } = await startAssistant();
    let recover;
    await ask("Jot down both", saves("Apricot", "Banjo"), () => {
      recover = snapshot(world);
      return says("OK");
    });
    await recover();

    expect(model.requests).toHaveLength(3);
    expect(model.requests[2].messages.slice(-3)).toEqual(model.requests[1].messages.slice(-3));
    expect(notes(world)).toEqual(["Apricot", "Banjo"]);
  });

  test("calls that were stored but had not run are run without asking the model for them again", async () => {
    const { world, ana, ask } = await startAssistant();
    await ask("Jot down apricot", says("Lost in the crash"));

    const call = { id: "call_1", type: "function", function: saves("Apricot").choices[0].toolCalls[0] };
    const steps = [{ role: "assistant", content: null, tool_calls: [call] }];
    world.sql(
      "update turns set status = 'waiting', reply = null, steps = ? returning id",
      JSON.stringify(steps),
    );
    await world.restart();

    expect(notes(world)).toEqual(["Apricot"]);
    expect(ana.last.text).toBe("📝 Saved\nApricot");
  });
});

describe("the daily token cap", () => {
  test("/usage counts calls and tokens for this chat alone", async () => {
    const { world, ana, ask } = await startAssistant();
    await ask("Brief me", schedule(DIGEST));
    await ana.say("/usage");
    await world.bo.say("/usage");

    expect(ana.last.text).toMatch(/Today: \d,\d{3} of 500,000 tokens, 2 calls/);
    expect(world.bo.last.text).toContain("Today: 0 of 500,000 tokens");
  });

  test("past it, the model rests in that chat until local midnight, and the rest works", async () => {
    const { world, ana, model, ask } = await startAssistant({ env: { DAILY_TOKEN_CAP: "100" } });
    await seedSchedule(world);
    await ask("Hello there", says("Hello."));

    await ana.say("Hello again");
    expect(ana.last.text).toContain("used up today's model allowance");
    await ana.say("/note Call the plumber");
    expect(await runNow(world)).toContain("• Call the plumber");
    expect(model.requests).toHaveLength(1);

    await world.bo.say("Hello there");
    expect(model.requests).toHaveLength(2);

    await world.passUntil("2027-03-11T00:01");
    await ask("Hello once more", says("Good morning."));
    expect(ana.last.text).toContain("Good morning.");
  });
});

describe("settings", () => {
  test("a key alone turns the model on, and so does a base URL alone", () => {
    for (const env of [{ OPENAI_API_KEY: "sk-test" }, { OPENAI_BASE_URL: "http://localhost:11434/v1" }])
      expect(parseSettings(env).model.model).toBe("gpt-5.4-mini");

    expect(parseSettings({}).model).toBeUndefined();
  });

  test.each([
    ["", "gpt-5.4-mini", "none"],
    ["gpt-5.6-luna", "gpt-5.6-luna", "none"],
    ["gpt-4.1-mini", "gpt-4.1-mini", undefined],
    ["qwen3:8b", "qwen3:8b", undefined],
  ])("OPENAI_MODEL=%s asks %s with reasoning_effort %s", async (setting, name, effort) => {
    const { model, ask } = await startAssistant({ env: { OPENAI_MODEL: setting } });
    await ask("Hello there", says("Hello."));

    expect([model.requests[0].model, model.requests[0].reasoning_effort]).toEqual([name, effort]);
  });
});
