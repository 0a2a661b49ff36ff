import { workspaceOfChat } from "../../src/engine/chats.ts";
import { inWorkspace } from "../../src/engine/scope.ts";
import { saveTransaction } from "../../src/features/money/operations.ts";
import { saveRule } from "../../src/features/rules/operations.ts";
import { saveTask } from "../../src/features/tasks/operations.ts";
import { DAY } from "../../src/time/units.ts";

export async function perform(world, operation, input, person = world.ana) {
  const { id } = workspaceOfChat(world.core, person.id);
  const result = inWorkspace(world.core, id, (scope) => operation(scope, input), { userId: person.id });
  await world.settle();

  return result;
}

/** Gives Ana tasks, rules, charges and a subscription, all named with `word`, and lives to the next morning's review. */
export async function addWork(world, word) {
  const now = world.clock.now();

  await perform(world, saveRule, {
    name: `Chase ${word}`,
    trigger: "task.waiting",
    action: { type: "notify", template: `Chase the ${word} quote` },
  });
  await perform(world, saveRule, {
    name: `Tag ${word}`,
    trigger: "task.created",
    action: { type: "add_tags", tags: [word] },
  });

  await perform(world, saveTask, { title: `Get the ${word} quote`, waitingFor: `${word} Ltd` });
  await perform(world, saveTask, {
    title: `Send the ${word} invoice`,
    client: `${word} Ltd`,
    timing: { kind: "once", at: now + 3600_000 },
    checklist: [{ text: `Add the ${word} hours` }],
  });

  for (const days of [27, 20, 13, 6]) {
    const charge = { merchant: `${word} gym`, amount: "9.99", currency: "EUR", spentAt: now - days * DAY };
    await perform(world, saveTransaction, charge);
  }

  await world.passUntil(`${new Date(now + DAY).toISOString().slice(0, 10)}T10:00`);
}
