import { expect, test } from "vitest";
import { callsMany } from "../../stand-ins/openai.ts";
import { schedule, startAssistant } from "../../support/assistant.ts";
import { calendarFile } from "../../support/calendars.ts";

test("a watch or a question in free words is pointed to its job type", async () => {
  const { world, ana, ask, model } = await startAssistant();
  const request = () => JSON.stringify(model.requests.at(-1)).replaceAll("\\", "");

  for (const [text, type] of [
    ["I'd love a shout should that lamp at https://shop.example/lamp ever get cheaper", "watch"],
    [
      "I commute a lot, so each morning see https://rail.example/s3 and only bother me about delays",
      "prompt",
    ],
    ["I keep overdoing it, so work out every Sunday at 6pm where my money went", "prompt"],
  ]) {
    await ask(text);
    expect(request(), text).toContain(`- manage_schedule {"jobType":"${type}"`);
  }
  expect(request()).toContain("For jobType prompt: The question to answer");

  // An address needs no https://, so one without it that the model adds is not the user's either.
  const config = { prompt: "Work out where my money went, see rail.example/s3" };
  await ask(
    "I keep overdoing it, so work out every Sunday at 6pm where my money went",
    schedule({ jobType: "prompt", when: "every Sunday at 6pm", config }),
  );
  expect(world.sql("select id from schedules")).toEqual([]);

  await ana.press("Add");
  const asked = model.requests.length;
  world.web.serve("https://rail.example/s3", calendarFile("Work", []));
  await ana.say("run it now");
  expect(ana.last.text).toContain("is a calendar");
  expect(model.requests).toHaveLength(asked);
});

test("an item that is removed and added again asks nothing", async () => {
  const { world, ana, ask } = await startAssistant();
  const list = (action, item) => ["manage_list", { action, list: "shopping", items: [item] }];
  const both = [list("remove", "2 lemons"), list("add", "3 lemons")];
  await ana.say("add 2 lemons to the shopping list");

  await ask("the recipe wants 3 lemons where the shopping list has 2 lemons", callsMany(both));
  await ask(
    "the recipe wants 4 lemons where the shopping list has 3 lemons",
    callsMany([list("add", "4 lemons"), list("remove", "3 lemons")]),
  );

  expect(world.transcript()).not.toContain("Delete");
  expect(JSON.parse(world.sql("select entries from lists")[0].entries)).toMatchObject([{ text: "4 lemons" }]);
});
