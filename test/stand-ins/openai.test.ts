import OpenAI, { toFile } from "openai";
import { afterEach, beforeEach, expect, test } from "vitest";
import { calls, errorIn200, fails, hangs, rubbish, says, startOpenAi } from "./openai.ts";

const question = { role: "user", content: "Hello" };
const toolCall = { id: "a", type: "function", function: { name: "save", arguments: "{}" } };
let model;
let client;

beforeEach(async () => {
  model = await startOpenAi();
  client = new OpenAI({ baseURL: model.url, apiKey: model.key, maxRetries: 0 });
});

afterEach(() => model.close());

const ask = (body = {}, options = {}) =>
  client.chat.completions.create({ model: "gpt-4.1-mini", messages: [question], ...body }, options);
const tools = (overrides = {}) => [
  { type: "function", function: { name: "save", parameters: { type: "object" }, ...overrides } },
];

test("it follows the script, then fails and logs the request", async () => {
  model.script(calls("save", { text: "milk" }), async (body) => says(body.messages.at(-1).content));

  const { message } = (await ask({ tools: tools() })).choices[0];
  expect(message.tool_calls[0].function).toEqual({ name: "save", arguments: '{"text":"milk"}' });

  const result = { role: "tool", tool_call_id: message.tool_calls[0].id, content: "Saved it" };
  expect(await ask({ messages: [question, message, result] })).toMatchObject({
    choices: [{ message: { content: "Saved it" } }],
    usage: { completion_tokens: 2 },
  });

  await expect(ask()).rejects.toMatchObject({ status: 500 });
  expect(model.unscripted).toHaveLength(1);
});

test("it fails in the ways real servers do", async () => {
  model.script(fails(429, { code: "insufficient_quota" }), errorIn200(), rubbish(), hangs());

  await expect(ask()).rejects.toMatchObject({ status: 429, code: "insufficient_quota" });
  expect(await ask()).toHaveProperty("error");
  await expect(ask()).rejects.toThrow();
  await expect(ask({}, { timeout: 200 })).rejects.toThrow("timed out");
});

test("a wrong key is echoed back", async () => {
  await expect(client.withOptions({ apiKey: "sk-wrong" }).models.list()).rejects.toThrow(/401.*sk-wrong/);
});

test.each([
  [{ tools: tools({ name: "save note" }) }, "pattern"],
  [{ tools: tools({ parameters: { type: "object", anyOf: [] } }) }, "top level"],
  [{ tools: tools({ strict: true }) }, "additionalProperties"],
  [{ messages: [{ role: "assistant", tool_calls: [toolCall] }, question] }, "did not have response"],
  [{ messages: [{ role: "tool", tool_call_id: "a", content: "" }] }, "must be a response"],
  [{ reasoning_effort: "none" }, "reasoning_effort"],
  [{ model: "gpt-5.4-mini", max_tokens: 9 }, "max_completion_tokens"],
  [{ model: "gpt-5.4-mini", tools: tools(), reasoning_effort: "low" }, "Function tools"],
  [{ model: "gpt-5.6-luna", tools: tools() }, "Function tools"],
])("bad request %# is refused", async (body, message) => {
  await expect(ask(body)).rejects.toThrow(message);
  expect(model.rejections).toHaveLength(1);
});

test("tools work while reasoning is off", async () => {
  model.fallback = says("Fine");

  await ask({ model: "gpt-5.4-mini", tools: tools() });
  await ask({ model: "gpt-6-luna", tools: tools(), reasoning_effort: "none" });
  expect(model.rejections).toEqual([]);
});

test("it transcribes .ogg and refuses .oga", async () => {
  const transcribe = async (name) =>
    client.audio.transcriptions.create({
      model: "gpt-transcribe",
      file: await toFile(Buffer.from("milk"), name),
    });
  model.hears("eggs");

  await expect(transcribe("voice.oga")).rejects.toThrow("Invalid file format");
  expect((await transcribe("voice.ogg")).text).toBe("eggs");
  expect((await transcribe("voice.ogg")).text).toBe("milk");
  expect(model.transcriptions.at(-1)).toEqual({ name: "voice.ogg", size: 4, model: "gpt-transcribe" });
});

const embed = async (input, more = {}) =>
  (await client.embeddings.create({ model: "text-embedding-3-small", input, ...more })).data.map(
    ({ embedding }) => embedding,
  );

test("texts on one topic get the same vector, in either encoding", async () => {
  model.topics = [/cat|kitten/];
  const [cat, kitten, tax] = await embed(["cat", "kitten", "tax"]);

  expect(model.embeddings[0].encoding_format).toBe("base64");
  expect(cat).toHaveLength(1536);
  expect(kitten).toEqual(cat);
  expect(tax).not.toEqual(cat);
  expect(await embed("cat", { encoding_format: "float" })).toEqual([cat]);
});

test("plain arrays are garbled for a client that leaves the encoding to the SDK", async () => {
  model.plainArrays = true;

  expect((await embed("cat"))[0]).not.toHaveLength(1536);
});

test.each([
  ["an empty string", ["cat", ""]],
  ["no input", []],
  ["too long an input", "word".repeat(8193)],
  ["too many inputs", Array(2049).fill("cat")],
  ["too many tokens in all", Array(40).fill("word".repeat(8000))],
])("it refuses to embed %s", async (_name, input) => {
  await expect(embed(input)).rejects.toMatchObject({ status: 400, param: "input" });
});
