import { word } from "../../src/base/text/t.ts";
import { workspaceOfChat } from "../../src/engine/chats.ts";
import { inWorkspace } from "../../src/engine/scope.ts";
import { saveRule } from "../../src/features/rules/operations.ts";
import { toWall, wallToIso } from "../../src/time/wall.ts";
import { startWorld } from "./world.ts";

/** Saves a rule through the operation that the form, the model and the API all call. */
export async function addRule(world, rule, person = world.ana) {
  if (!workspaceOfChat(world.core, person.id)) await person.say("/start");

  const { id } = workspaceOfChat(world.core, person.id);
  const { item } = inWorkspace(world.core, id, (scope) => saveRule(scope, rule), { userId: person.id });
  await world.settle();

  return item;
}

/** A chat that has these rules, and has heard nothing yet that `heard` would list. */
export async function startRules(rules, options) {
  const world = await startWorld(options);
  await world.ana.say("/start");
  for (const rule of rules) await addRule(world, rule);

  return { world, ana: world.ana };
}

export const on = (trigger, condition, action, name) => ({ trigger, condition, action, name });
export const at = (cron, action, fields) => ({
  trigger: "cron",
  timing: { kind: "cron", cron },
  action,
  ...fields,
});
export const notify = (template) => ({ type: "notify", template });

/** The messages that match, as they first arrived, each after its local time: "03-11 09:00 🔔 …". */
export function heard(world, pattern, zone = "Europe/Berlin") {
  return world.telegram.events
    .filter(({ kind, text }) => kind === "sent" && pattern.test(text))
    .map(({ at, text }) => `${wallToIso(toWall(at, zone)).slice(5, 16).replace("T", " ")} ${text}`);
}

export const timesHeard = (...args) => heard(...args).map((line) => line.slice(0, 11));
export const taskTitles = (world) =>
  world.sql("select title from tasks order by id").map(({ title }) => title);

/** A stored reason, as it reads in English. */
export const worded = (column) => column && word(JSON.parse(column));

/** The runs of the user's own rules. */
export const ruleRuns = (world) =>
  world
    .sql(
      `select status, attempts, reason from runs
     where subject = 'rule' and subject_id in (select id from rules where monitor is null) order by id`,
    )
    .map((run) => ({ ...run, reason: worded(run.reason) }));

/** Opens a rule's card and presses these buttons. The three monitors come first, so 4 is the first own rule. */
export async function onRule(person, number, ...buttons) {
  await person.say("/rules");
  for (const button of [String(number), ...buttons]) await person.press(button);
}

/** A search with one hit opens that task's card. */
export async function onTask(person, title, button) {
  await person.say(`/tasks ${title}`);
  await person.press(button, person.last);
}
