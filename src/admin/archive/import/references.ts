import type { Nudge } from "../../../db/shapes/nudge.ts";
import type { RuleAction } from "../../../db/shapes/rule-action.ts";
import { type Facts, type Subject, subjectOf, type Trigger } from "../../../db/shapes/trigger.ts";
import { REFERENCES } from "../columns.ts";
import type { ExportedRow, TableName } from "../format.ts";
import type { StagedChat } from "./stage.ts";

export type IdSpace = TableName | "workspaces";

export type Rename = (space: IdSpace, id: number) => number;

const SUBJECTS = {
  schedule: "schedules",
  task: "tasks",
  note: "notes",
  feed: "feeds",
  rule: "rules",
  transaction: "transactions",
  subscription: "subscriptions",
  list: "lists",
  step: "tasks",
  stock: "tasks",
  warning: "tasks",
  occasion: "tasks",
  again: "runs",
  alert: "runs",
  arrival: "tasks",
  agreement: "agreements",
  calendar: "calendars",
  event: "calendarEvents",
  retry: "runs",
  held: "outbox",
  episode: "episodes",
  upkeep: "workspaces",
  review: "workspaces",
  risk: "workspaces",
  holds: "workspaces",
  move: "workspaces",
} as const;

type TriggerOf = (ruleId: number) => Trigger | undefined;

/** Makes the function that passes every id in a row through `rename`, also those inside JSON columns. */
export function renamer(
  chat: StagedChat,
  rename: Rename,
): <Name extends TableName>(name: Name, row: ExportedRow<Name>) => ExportedRow<Name> {
  const triggerOf: TriggerOf = (id) => chat.row("rules", id)?.trigger;

  // The ids whose table depends on the row, or that lie inside a value.
  const furtherIds: { [Name in TableName]?: (row: ExportedRow<Name>) => Partial<ExportedRow<Name>> } = {
    events: ({ trigger, subjectId }) => ({ subjectId: renameSubject(subjectOf(trigger), subjectId, rename) }),
    timers: ({ kind, subjectId, progress }) => ({
      // A calendar has one timer for all its events.
      subjectId: rename(kind === "event" ? "calendars" : SUBJECTS[kind], subjectId),
      progress: progress?.last
        ? { ...progress, last: { ...progress.last, id: rename(progress.last.table, progress.last.id) } }
        : progress,
    }),
    runs: ({ subject, subjectId, firedOn, chain }) => ({
      subjectId: rename(SUBJECTS[subject], subjectId),
      firedOn: firedOn && {
        ...firedOn,
        subjectId: renameSubject(subjectIn(firedOn.facts), firedOn.subjectId, rename),
      },
      chain: chain && {
        rootId: rename("runs", chain.rootId),
        ruleIds: chain.ruleIds.map((id) => rename("rules", id)),
      },
    }),
    changes: ({ kind, itemId, before, after }) => ({
      itemId: rename(SUBJECTS[kind], itemId),
      before: renameColumns(before, rename),
      after: after && renameColumns(after, rename),
    }),
    outbox: ({ payload, nudge }) => ({
      payload: renameNumbered(renameAbout(payload, rename), rename),
      nudge: nudge && renameNudge(nudge, triggerOf, rename),
    }),
  };

  return (name, row) => ({
    ...row,
    ...renameColumns(row, rename),
    id: rename(name, row.id),
    ...furtherIds[name]?.(row),
  });
}

type Payload = ExportedRow<"outbox">["payload"];

function renameAbout(payload: Payload, rename: Rename): Payload {
  if (payload?.type === "audio") return { ...payload, episodeId: rename("episodes", payload.episodeId) };
  if (!payload || !("message" in payload) || !payload.message.about) return payload;

  const { kind, id } = payload.message.about;
  return { ...payload, message: { ...payload.message, about: { kind, id: rename(SUBJECTS[kind], id) } } };
}

function renameNumbered(payload: Payload, rename: Rename): Payload {
  if (!payload || !("message" in payload) || !payload.message.numbered) return payload;

  const { numbered } = payload.message;
  const rows = numbered.rows.map((row) => ({ ...row, ...renameColumns({ ...row }, rename) }));
  return { ...payload, message: { ...payload.message, numbered: { ...numbered, rows } } };
}

/** For a row of any table, or the columns of one that a change keeps. */
function renameColumns(columns: Record<string, unknown>, rename: Rename): Record<string, unknown> {
  const renamed = { ...columns };

  for (const [name, space] of Object.entries(REFERENCES)) {
    if (typeof columns[name] === "number") renamed[name] = rename(space, columns[name]);
  }
  if (columns.action) renamed.action = renameAction(columns.action as RuleAction, rename);

  const { exceptDuring, follows } = columns as Partial<ExportedRow<"tasks">>;
  if (exceptDuring)
    renamed.exceptDuring = { ...exceptDuring, calendarId: rename("calendars", exceptDuring.calendarId) };
  if (follows) renamed.follows = { ...follows, eventId: rename("calendarEvents", follows.eventId) };

  return renamed;
}

function renameAction(action: RuleAction, rename: Rename): RuleAction {
  return "scheduleId" in action ? { ...action, scheduleId: rename("schedules", action.scheduleId) } : action;
}

/** A rule on a clock has no subject. */
function renameSubject(subject: Subject | null | undefined, id: number, rename: Rename): number {
  return subject && id ? rename(SUBJECTS[subject], id) : 0;
}

/** The rule's trigger may have been edited since, so the facts say what it fired on. */
function subjectIn(facts: Facts): Subject | null {
  if ("task_title" in facts) return "task";
  if ("note_title" in facts) return "note";

  return "merchant" in facts ? "transaction" : null;
}

function renameNudge(nudge: Nudge, triggerOf: TriggerOf, rename: Rename): Nudge {
  if (nudge.kind === "renewal")
    return { ...nudge, subscriptionId: rename("subscriptions", nudge.subscriptionId) };

  const renamed = nudge.taskId ? { ...nudge, taskId: rename("tasks", nudge.taskId) } : nudge;
  if (renamed.kind !== "text" || renamed.key === undefined) return renamed;

  // A rule's notice is keyed by the rule and its subject.
  const key = renamed.key.replace(/^([1-9]\d{0,11}) (\d{1,12})$/, (_, ruleId: string, subjectId: string) => {
    const subject = subjectOf(triggerOf(Number(ruleId)) ?? "cron");

    return `${rename("rules", Number(ruleId))} ${renameSubject(subject, Number(subjectId), rename)}`;
  });

  return { ...renamed, key };
}
