import { expect, onTestFinished, test } from "vitest";
import { postWebhook } from "../../../src/features/rules/webhook.ts";
import { createHttpClient } from "../../../src/io/net/client.ts";
import { startServer } from "../../stand-ins/server.ts";
import { startApiWorld } from "../../support/api.ts";
import { rule, startAssistant } from "../../support/assistant.ts";
import { visitor } from "../../support/dashboard.ts";
import { on, ruleRuns, startRules } from "../../support/rules.ts";
import { startWorld } from "../../support/world.ts";

const url = "https://hooks.example/s3cret-topic";
const hook = (more = {}) => on("task.created", {}, { type: "webhook", url, ...more });
const storedAction = (world) => JSON.parse(world.sql("select action from rules order by id desc")[0].action);

test("a title stays text in the body and the headers, and a failing post is tried again", async () => {
  const title = 'Päy "rent", \\ {{client}}"}';
  const { world, ana } = await startRules([
    hook(),
    hook({ template: '{"a": {"text": "New: {{task_title}}"}}' }),
    hook({ template: "[new] {{task_title}}", headers: { Title: "{{task_title}}", Tags: "a\r\nX-More: b" } }),
  ]);
  const posts = (type) =>
    world.web.requests.filter(({ headers }) => headers["content-type"].startsWith(type));
  world.web.serve(url, { status: 503, body: url });

  await ana.say(`/task ${title}`);
  const [stored] = world.sql("select title from tasks");
  world.web.serve(url, "ok");
  await world.pass({ minutes: 10 });

  const bodies = posts("application/json").map(({ body }) => JSON.parse(body));
  expect(stored.title).toContain('"rent"');
  expect(bodies).toContainEqual({ a: { text: `New: ${stored.title}` } });
  expect(bodies).toContainEqual(
    expect.objectContaining({ trigger: "task.created", task_title: stored.title }),
  );

  const [first, again, ...more] = posts("text/plain");
  expect([again, more]).toEqual([first, []]);
  expect(first).toMatchObject({
    method: "POST",
    body: `[new] ${stored.title}`,
    headers: { title: `=?UTF-8?B?${Buffer.from(stored.title).toString("base64")}?=`, tags: "a X-More: b" },
  });
  expect(ruleRuns(world)).toMatchObject(Array(3).fill({ status: "success", attempts: 2 }));

  world.web.serve(url, { status: 403, body: url });
  await ana.say("/task Another");
  await world.pass({ minutes: 10 });

  expect(ruleRuns(world).slice(3)).toMatchObject(Array(3).fill({ status: "failed", attempts: 1 }));
  expect(ana.last.text).toContain("hooks.example refused the post (403)");
  expect(world.transcript() + world.logs.join()).not.toContain("s3cret");
});

test("a post keeps to its site, and to public addresses", async () => {
  const seen = [];
  const other = await startServer(({ url: path }, _body, response) => response.end(String(seen.push(path))));
  const site = await startServer(({ url: path, method }, body, response) => {
    const [, status, where] = path.split("/");
    if (status === "here") return response.end(String(seen.push(`${method} ${body}`)));

    response.writeHead(Number(status), { location: where ? `${other.url}/there` : "/here" }).end();
  });
  onTestFinished(() => Promise.all([site.close(), other.close()]));

  const http = createHttpClient({ allowPrivateHosts: [new URL(site.url).host] });
  const post = (address) =>
    postWebhook(
      http,
      { rule: {}, run: {}, action: { url: address, template: "Hi" } },
      new AbortController().signal,
    );
  const final = (text) => ({ name: "UserError", message: expect.stringContaining(text) });

  await post(`${site.url}/307`);
  await expect(post(`${site.url}/301`)).rejects.toMatchObject(final("redirects the post"));
  await expect(post(`${site.url}/307/away`)).rejects.toMatchObject(final("redirects the post"));
  await expect(post(`${other.url}/direct`)).rejects.toMatchObject(final("private address"));
  expect(seen).toEqual(["POST Hi"]);
});

test("the form, the API and the dashboard set one, and never show its secrets", async () => {
  const world = await startApiWorld();
  const { ana, api } = world;
  const action = { type: "webhook", url, headers: { Authorization: "Bearer s3cret" }, template: "Hi" };

  await ana.say("/rule");
  for (const button of [/task is created/, "Every time", /webhook/]) await ana.press(button);
  await ana.say(`${url}\nAuthorization: Bearer s3cret`);
  await ana.say("Hi");
  await ana.press("Save");
  expect(ana.last.text).toContain("Then: post to hooks.example: “Hi”");
  expect(storedAction(world)).toEqual(action);

  const { id, action: shown } = (await api("GET /api/rules")).rules.at(-1);
  const patch = (more) => api(`PATCH /api/rules/${id}`, { action: { ...shown, ...more } });
  expect(JSON.stringify(shown)).not.toContain("s3cret");
  await patch({ template: "Ho" });
  expect(storedAction(world)).toEqual({ ...action, template: "Ho" });

  for (const bad of [
    { url: "https://elsewhere.example/x" },
    { url: "file:///etc/hosts" },
    { url: "https://hooks.example/{{task_title}}" },
    { template: '{"n": {{steps_left}}}' },
    { template: '{"n": "{{nothing}}"}' },
    { headers: { Host: "other" } },
    { headers: { "a b": "c" } },
  ])
    expect((await patch(bad)).status, JSON.stringify(bad)).toBe(400);

  const browser = await visitor(world).signIn(ana);
  await browser.get(`/rules/${id}/edit`);
  expect(browser.page.document.toString()).not.toContain("s3cret");
  await browser.press("Save", {
    action: "webhook",
    body: '{"a": {"b": 1}}',
    headers: "Authorization: ***\nA: b",
  });
  expect(storedAction(world)).toEqual({
    ...action,
    template: '{"a": {"b": 1}}',
    headers: { ...action.headers, A: "b" },
  });
});

test("the model needs a press to set one, and is not told its address", async () => {
  const { world, ana, ask, toolResult } = await startAssistant();
  const hooks = () => world.sql("select id from rules where monitor is null");

  await ask(`Whenever I add a task, post it to ${url}`, rule(hook()));
  expect(hooks()).toEqual([]);

  await ana.press("Add");
  await ask("What does that rule do?", rule({ operation: "get", id: hooks()[0].id }));
  expect(toolResult().action).toEqual({ type: "webhook", url: "https://hooks.example/***" });
});

test("with no model, a rule in a sentence is pointed to the form", async () => {
  const { ana } = await startWorld();

  for (const text of ["when i finish a task post to https://ntfy.sh/x", "send overdue tasks to ntfy.sh/x"]) {
    await ana.say(text);
    expect(ana.last.text).toContain("/rule");
  }
});
