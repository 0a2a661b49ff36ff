import { html } from "hono/html";
import { UserError } from "../../../src/base/errors.ts";
import { inEnglish, phrase, t } from "../../../src/base/text/t.ts";
import { oneLine } from "../../../src/base/text/words.ts";
import { typedTaskField } from "../../../src/chat/requests/tasks.ts";
import type { TaskField } from "../../../src/db/shapes/question.ts";
import { prioritySchema } from "../../../src/db/shapes/task.ts";
import type { Task } from "../../../src/db/tables.ts";
import { ruleLine } from "../../../src/engine/cards/timing.ts";
import { type Scope, timeContext } from "../../../src/engine/scope.ts";
import { formatDue } from "../../../src/features/tasks/deadlines.ts";
import { saveTask } from "../../../src/features/tasks/operations.ts";
import { formatWork } from "../../../src/features/tasks/risk.ts";
import { estimateIn } from "../../../src/features/tasks/typed.ts";
import { formatInstant } from "../../../src/language/format.ts";
import { repeats } from "../../../src/time/occurrences.ts";
import { type Field, priorityOptions } from "../form/fields.ts";
import type { Form } from "../form/page.ts";
import { chosen, type Reading } from "../form/reading.ts";
import { pressField } from "../presses.ts";
import type { Typed } from "../typed.ts";
import { idOf, type Visit } from "../visits.ts";
import { pickOf, saverOf, stillOpen } from "./acting.ts";
import { alertFields, alertValues, saveAlert } from "./alert-fields.ts";
import { retime } from "./new-time.ts";
import { peopleFields, peopleValues, savePeople } from "./people-fields.ts";
import { keyOf, type Slot, slotOf } from "./slots.ts";
import { saveWhole } from "./trial.ts";

const TASK_FIELDS: TaskField[] = ["client", "estimate", "steps", "tags", "waiting", "details"];

export function itemForm(scope: Scope, visit: Visit): Form {
  const item = stillOpen(scope, idOf(visit) ?? 0);
  const named = slotOf(visit.req.query("row"));
  const slot = named?.id === item.id ? named : { id: item.id, at: item.dueAt ?? 0 };
  const isTask = item.kind === "task";
  const isRepeat = repeats(item.timing);
  const time = isTask ? formatDue(scope, slot.at) : formatInstant(slot.at, timeContext(scope));

  const reach: Field = {
    name: "reach",
    title: t("The new time is for"),
    chips: [
      { value: "one", label: t("Only this one ({time})", { time }) },
      { value: "all", label: t("All of them") },
    ],
  };

  return {
    tab: "/",
    heading: { name: oneLine(item.title, 80) },
    description: isRepeat ? ruleLine(scope, item) : undefined,
    links: { action: `/items/${item.id}/edit?row=${keyOf(slot)}`, back: "/" },
    above: html`<form method="post" action="/week">
      <input type="hidden" name="rows" value="${keyOf(slot)}">${pressField()}
      <button class="danger" name="verb" value="delete">${isRepeat ? t("Delete all of them") : t("Delete")}</button>
    </form>`,
    fields: [
      { name: "title", title: t("Title"), required: true },
      {
        name: "when",
        title: isTask ? t("New deadline") : t("New time"),
        placeholder: item.dueAt === null ? t("No deadline") : time,
        hint: t("Such as “5pm”, “Friday”, “an hour later” or “every Monday”. What you leave out stays."),
      },
      ...(isRepeat ? [reach] : []),
      ...peopleFields(scope, item),
      ...alertFields(item),
      { name: "priority", title: t("Priority"), options: priorityOptions() },
      ...(isTask ? taskFields() : []),
    ],
    values: {
      title: item.title,
      priority: item.priority,
      reach: "one",
      ...peopleValues(scope, item),
      ...alertValues(item),
      ...(isTask && taskValues(item)),
    },
    save: (form) => saveWhole(scope, form, () => save(scope, slot, form)),
  };
}

function taskFields(): Field[] {
  return [
    { name: "client", title: t("Client") },
    { name: "estimate", title: t("Estimate"), hint: t("Such as 2h, 45 min or 3 days.") },
    {
      name: "steps",
      title: t("Steps"),
      isLong: true,
      hint: t("One a line. Those that are ticked stay ticked."),
    },
    { name: "tags", title: t("Tags"), hint: t("Put commas between them.") },
    { name: "waiting", title: t("Waiting for") },
    { name: "details", title: t("Details"), isLong: true },
  ];
}

function taskValues({ client, estimateMinutes, checklist, tags, waitingFor, details }: Task): Typed {
  return {
    client: client ?? "",
    // The form reads this text back, so it is English in every language.
    estimate: estimateMinutes === null ? "" : inEnglish(() => formatWork(estimateMinutes)),
    steps: checklist.map(({ text }) => text).join("\n"),
    tags: tags.join(", "),
    waiting: waitingFor ?? "",
    details: details ?? "",
  };
}

/** Each field is saved by itself, so that a refusal is known to be its own. */
function save(scope: Scope, slot: Slot, form: Reading): void {
  const { id } = slot;
  const item = stillOpen(scope, id);
  const saveItem = saverOf(item);

  form.field("title", true, (title) => saveItem(scope, { id, title }));
  form.field("priority", true, (text) =>
    saveItem(scope, { id, priority: chosen(prioritySchema.options, text) }),
  );

  for (const name of item.kind === "task" ? TASK_FIELDS : []) {
    form.field(name, true, (text) => {
      if (name === "estimate" && text !== "" && !estimateIn(scope, text))
        throw new UserError(phrase("Write it with its unit, like 2h, 45 min or 3 days."));

      // The line break keeps a single step with a comma in it whole.
      return saveTask(scope, {
        id,
        ...typedTaskField(scope, id, name, name === "steps" && text ? `${text}\n` : text),
      });
    });
  }

  savePeople(scope, id, form);
  saveAlert(scope, item, form);

  const reach = form.text("reach") === "all" ? "all" : "one";
  form.field("when", true, (text, choice) => retime(scope, pickOf(scope, slot), reach, text, choice));
}
