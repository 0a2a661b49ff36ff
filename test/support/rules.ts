import { saveRule } from "../../src/rules/operations.ts";
import { workspaceOfChat } from "../../src/workspaces/chats.ts";
import { inWorkspace } from "../../src/workspaces/scope.ts";

/** Saves a rule through the operation that the form, the model and the API all call. */
export async function addRule(world, rule, person = world.ana) {
  if (!workspaceOfChat(world.core, person.id)) await person.say("/start");

  const { id } = workspaceOfChat(world.core, person.id);
  const { item } = inWorkspace(world.core, id, (scope) => saveRule(scope, rule), { userId: person.id });
  await world.settle();

  return item;
}
