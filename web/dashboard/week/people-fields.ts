import { inEnglish, t } from "../../../src/base/text/t.ts";
import { companyOf, sureAssignment } from "../../../src/chat/people/whom.ts";
import type { Task } from "../../../src/db/tables.ts";
import { memberName, presentMembers } from "../../../src/engine/access/members.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { assignItem, everyoneOn, setTurns } from "../../../src/features/people/operations.ts";
import { turnsOf } from "../../../src/features/people/turns.ts";
import { peopleIn } from "../../../src/language/index.ts";
import { repeats } from "../../../src/time/occurrences.ts";
import type { Field } from "../form/fields.ts";
import type { Reading } from "../form/reading.ts";
import type { Typed } from "../typed.ts";

const MOST_SUGGESTED = 50;

/** None outside a group. */
export function peopleFields(scope: Scope, { timing }: Task): Field[] {
  if (!scope.workspace.isGroup) return [];

  const people: Field = {
    name: "people",
    title: t("For"),
    hint: t("Names with commas between them, or “everyone”."),
    suggestions: presentMembers(scope, MOST_SUGGESTED).map(({ userId }) => memberName(scope, userId)),
  };
  const turns: Field = {
    name: "turns",
    title: t("Taking turns"),
    options: [
      ["none", t("No")],
      ["calendar", t("Turns by date")],
      ["done", t("Turns by Done")],
    ],
  };

  return repeats(timing) ? [people, turns] : [people];
}

export function peopleValues(scope: Scope, task: Task): Typed {
  if (!scope.workspace.isGroup) return {};

  // The form reads this text back, so it is English in every language.
  const people =
    task.assignment?.kind === "everyone"
      ? inEnglish(() => t("everyone"))
      : everyoneOn(scope, task)
          .map((userId) => memberName(scope, userId))
          .join(", ");

  return { people, ...(repeats(task.timing) && { turns: turnsOf(task)?.moves ?? "none" }) };
}

export function savePeople(scope: Scope, id: number, form: Reading): void {
  const turns = (["calendar", "done"] as const).find((each) => each === form.text("turns"));
  const company = companyOf(scope);

  form.field("people", true, (text) => {
    const names = text.split(",").map((name) => name.trim());
    const people = names
      .filter(Boolean)
      .flatMap((name) => peopleIn(name, company)?.people ?? { is: "named" as const, name });

    return assignItem(scope, { id, assignment: sureAssignment(scope, { people, turns }) });
  });
  if (!form.isEdited("people"))
    form.field("turns", true, () => setTurns(scope, { id, moves: turns ?? null }));
}
