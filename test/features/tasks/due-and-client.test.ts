import { expect, test } from "vitest";
import { readTask } from "../../../src/features/tasks/typed.ts";
import { startWorld } from "../../support/world.ts";
import { scopeWith } from "./scope.ts";

test.each([
  ...["eoq", "Q2", "whenever", "tbd", "at launch", "by the launch", "later"]
    .concat(["in a bit", "a few days after", "nextweek", "morgen", "this sprint"])
    .map((words) => `pitch deck due ${words}`),
  "pitch deck deadline launch day",
  "pitch deck due: rent day",
  "pitch deck (due whenever)",
  "pitch deck due tbd @GB ~2h",
])("“%s” is asked about", (text) => {
  expect(readTask(scopeWith(), text).deadline.kind).toMatch(/question|unclear/);
});

test.each([
  "Send past due notice",
  "Call off the shoot due to rain",
  "Pay due rent",
  "Ask about the deadline change",
])("“%s” names no deadline", (title) => {
  expect(readTask(scopeWith(), title)).toMatchObject({ input: { title }, deadline: null });
});

test.each([
  ["pitch deck @Big Fish due Friday", "pitch deck", "Big Fish", undefined],
  ["pitch deck @Big Fish Friday ~2h", "pitch deck", "Big Fish", undefined],
  ["pitch deck @Smith & Sons", "pitch deck", "Smith & Sons", undefined],
  ["Send it to @Big Fish Due Friday", "Send it to Big Fish", "Big Fish", undefined],
  ["Cut the @GB Logo", "Cut the GB Logo", "GB", undefined],
  ["Fix @Acme Logo", "Fix Acme Logo", "Acme", "Acme Logo"],
])("the client of “%s”", (text, title, client, longerClient) => {
  expect(readTask(scopeWith(), text)).toMatchObject({ input: { title, client }, longerClient });
});

test("a client that may be longer is pointed out, and is read whole once the chat has it", async () => {
  const { ana } = await startWorld();

  const sent = await ana.say("/task Logo @Big Fish due Friday");
  expect(ana.texts).toContain(
    "The client is “Big”. If it is “Big Fish”, edit your message to say @Big_Fish.",
  );

  await ana.edit(sent, "/task Logo @Big_Fish due Friday");
  expect(ana.last.text).toContain("Logo (Big Fish)");

  await ana.say("/task @Big Fish Poster due Friday");
  expect(ana.last.text).toContain("✅ Poster (Big Fish)");
});
