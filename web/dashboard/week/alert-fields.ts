// Who is told when a reminder gets no answer.
import { t } from "../../../src/base/text/t.ts";
import type { Task } from "../../../src/db/tables.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { oneNamed } from "../../../src/features/agreements/names.ts";
import { saveReminder } from "../../../src/features/reminders/operations.ts";
import { MINUTE } from "../../../src/time/units.ts";
import type { Field } from "../form/fields.ts";
import type { Reading } from "../form/reading.ts";
import type { Typed } from "../typed.ts";

const hasFields = ({ kind, alert, sentBy }: Task): boolean =>
  kind === "reminder" && !(sentBy && alert?.by.id === sentBy.id);

export function alertFields(item: Task): Field[] {
  if (!hasFields(item)) return [];

  return [
    {
      name: "tell",
      title: t("With no answer, tell"),
      hint: t("The first name of someone who is invited. They are asked to agree first."),
    },
    { name: "wait", title: t("After how many minutes"), placeholder: "30" },
  ];
}

export function alertValues({ alert }: Task): Typed {
  return { tell: alert?.name ?? "", wait: alert ? String(alert.afterMs / MINUTE) : "" };
}

export function saveAlert(scope: Scope, item: Task, form: Reading): void {
  if (!hasFields(item)) return;

  const { id } = item;
  const name = form.text("tell");

  form.field("tell", true, () => {
    if (name) oneNamed(scope, name, "tell");

    return saveReminder(scope, { id, alert: name ? { name } : null });
  });
  form.field(
    "wait",
    true,
    (text) => name && text && saveReminder(scope, { id, alert: { name, minutes: Number(text) } }),
  );
}
