import { LIMITS } from "../../base/limits.ts";
import { tagsFor } from "../../base/text/tags.ts";
import { capitalised, clip } from "../../base/text/words.ts";
import type { Task } from "../../db/tables.ts";
import { type Plan, paragraphs } from "../../io/parsing/imports/plan.ts";
import { type Fields, fieldDigest, fieldsOf, type ImportKey, wordsDigest } from "./identity/keys.ts";

type Field = keyof Fields;

/** Takes each field that the file has changed since `before`. `isClash` is set if the user changed one of those too. */
export function mergeFields(
  task: Task,
  plan: Plan,
  before: ImportKey,
): { patch: Partial<Task>; isClash: boolean } {
  const theirs = fieldsOf(plan);
  const names = Object.keys(theirs) as Field[];
  const digests = before.fields ? before.fields.split(":") : formerDigests(task, plan, before);
  const isFormer = (name: Field, value: unknown): boolean =>
    fieldDigest(value) === digests[names.indexOf(name)];

  const patch: Partial<Task> = {};
  let isClash = false;

  for (const name of ["details", "priority", "tags", "estimateMinutes"] as const) {
    if (isFormer(name, theirs[name]) || fieldDigest(task[name]) === fieldDigest(theirs[name])) continue;

    const isEdited = !isFormer(name, task[name]);
    isClash ||= isEdited;
    Object.assign(patch, { [name]: (isEdited ? withBoth(task, theirs) : theirs)[name] });
  }

  // A new start or place changes the title too, but is no reason to replace one that the user wrote.
  const isRenamedHere = !isFormer("title", task.title) && task.title !== theirs.title;
  const isRenamedInFile = !isFormer("ownTitle", theirs.ownTitle);
  if (isRenamedInFile || !isRenamedHere) patch.title = theirs.title;
  if (!isFormer("checklist", theirs.checklist)) patch.checklist = stepsAfter(task, theirs);

  return { patch, isClash: isClash || (isRenamedHere && isRenamedInFile) };
}

/** Details and tags have room for the user's beside the file's. */
function withBoth(task: Task, theirs: Fields): Fields {
  return {
    ...theirs,
    details: clip(paragraphs(task.details, theirs.details), LIMITS.noteLength) || null,
    tags: tagsFor("", [...task.tags, ...theirs.tags]),
  };
}

/** Steps and ticks made here stay, as do steps that the file no longer lists. */
function stepsAfter(task: Task, { checklist }: Fields): Task["checklist"] {
  const kept = task.checklist.map(({ text, done }) => ({
    text,
    done: done || checklist.some((step) => step.text === text && step.done),
  }));
  const added = checklist.filter(({ text }) => !kept.some((step) => step.text === text));

  return [...kept, ...added].slice(0, LIMITS.checklistItems);
}

/**
 * An older key has one digest of all the fields. Each field was mostly what the new file has, or else what the row
 * still has, so this tries every such mix. If none fits, only the fields that can hold both count as changed.
 */
function formerDigests(task: Task, plan: Plan, before: ImportKey): string[] {
  const [ownTitle = ""] = task.title.split(" · ");
  const unticked = task.checklist.map(({ text }) => ({ text, done: false }));
  const inRow: Partial<Plan>[][] = [
    [{ title: ownTitle }, { title: task.title }],
    [{ details: task.details ?? "" }],
    [{ priority: task.priority }],
    [{ tags: task.tags }, { tags: task.tags.map((tag) => capitalised(tag.replaceAll("_", " "))) }],
    [{ estimateMinutes: task.estimateMinutes }],
    [{ checklist: unticked }, { checklist: task.checklist }, { checklist: undefined }],
  ];
  const mixes = inRow.reduce<Plan[]>(
    (plans, values) => [{}, ...values].flatMap((value) => plans.map((mix) => ({ ...mix, ...value }))),
    [plan],
  );
  const former = mixes.find((mix) => wordsDigest(mix) === before.words) ?? {
    ...plan,
    details: "",
    tags: [],
    checklist: [],
  };

  // What an event's title had after its name is not known, so only another name counts as the user's edit.
  const title =
    plan.kind === "event" && `${task.title} · `.startsWith(`${former.title} · `) ? task.title : former.title;

  return Object.values({ ...fieldsOf(former), title }).map(fieldDigest);
}
