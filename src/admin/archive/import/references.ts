import type { Nudge } from "../../../db/shapes/nudge.ts";
import type { RuleAction } from "../../../db/shapes/rule-action.ts";
import { type Facts, type Subject, subjectOf, type Trigger } from "../../../db/shapes/trigger.ts";
import type { ExportedChat, ExportedRow, TableName } from "../format.ts";

export type IdSpace = TableName | "workspaces";

type Rename = (space: IdSpace, id: number) => number;

const SUBJECTS = {
  schedule: "schedules",
  task: "tasks",
  note: "notes",
  feed: "feeds",
  rule: "rules",
  transaction: "transactions",
  subscription: "subscriptions",
  step: "tasks",
  again: "runs",
  retry: "runs",
  held: "outbox",
  episode: "episodes",
  upkeep: "workspaces",
  review: "workspaces",
} as const;

/** The one place that knows which values are ids, and of what. */
export function renameIds(chat: ExportedChat, rename: Rename): ExportedChat {
  const optional = (space: IdSpace, id: number | null): number | null => id && rename(space, id);
  const triggers = new Map(chat.rules.map(({ id, trigger }) => [id, trigger]));

  const list = <Name extends TableName>(
    name: Name,
    rows: ExportedRow<Name>[],
    references: (row: ExportedRow<Name>) => Partial<ExportedRow<Name>> = () => ({}),
  ): ExportedRow<Name>[] => rows.map((row) => ({ ...row, id: rename(name, row.id), ...references(row) }));

  return {
    workspace: { ...chat.workspace, id: rename("workspaces", chat.workspace.id) },
    schedules: list("schedules", chat.schedules),
    notes: list("notes", chat.notes),
    turns: list("turns", chat.turns),
    usage: list("usage", chat.usage),
    pluginSettings: list("pluginSettings", chat.pluginSettings),
    transactions: list("transactions", chat.transactions),
    subscriptions: list("subscriptions", chat.subscriptions),
    rules: list("rules", chat.rules, ({ action }) => ({ action: renameAction(action, rename) })),
    events: list("events", chat.events, ({ trigger, subjectId }) => ({
      subjectId: renameSubject(subjectOf(trigger), subjectId, rename),
    })),
    firings: list("firings", chat.firings, ({ ruleId, taskId }) => ({
      ruleId: rename("rules", ruleId),
      taskId: rename("tasks", taskId),
    })),
    episodes: list("episodes", chat.episodes, ({ runId, progressId }) => ({
      runId: optional("runs", runId),
      progressId: optional("outbox", progressId),
    })),
    chapters: list("chapters", chat.chapters, ({ episodeId, noteId }) => ({
      episodeId: rename("episodes", episodeId),
      noteId: optional("notes", noteId),
    })),
    feeds: list("feeds", chat.feeds, ({ progressId }) => ({ progressId: optional("outbox", progressId) })),
    stories: list("stories", chat.stories, ({ noteId }) => ({ noteId: optional("notes", noteId) })),
    captures: list("captures", chat.captures, ({ runId, noteId, progressId }) => ({
      runId: optional("runs", runId),
      noteId: optional("notes", noteId),
      progressId: optional("outbox", progressId),
    })),
    tasks: list("tasks", chat.tasks, ({ lastRunId }) => ({ lastRunId: optional("runs", lastRunId) })),
    timers: list("timers", chat.timers, ({ kind, subjectId }) => ({
      subjectId: rename(SUBJECTS[kind], subjectId),
    })),
    runs: list("runs", chat.runs, ({ subject, subjectId, originId, eventId, firedOn, chain }) => ({
      subjectId: rename(SUBJECTS[subject], subjectId),
      originId: optional("runs", originId),
      eventId: optional("events", eventId),
      firedOn: firedOn && {
        ...firedOn,
        subjectId: renameSubject(subjectIn(firedOn.facts), firedOn.subjectId, rename),
      },
      chain: chain && {
        rootId: rename("runs", chain.rootId),
        ruleIds: chain.ruleIds.map((id) => rename("rules", id)),
      },
    })),
    changes: list("changes", chat.changes, ({ kind, itemId, ruleId, before, after }) => ({
      itemId: rename(SUBJECTS[kind], itemId),
      ruleId: optional("rules", ruleId),
      before: renameColumns(before, rename),
      after: after && renameColumns(after, rename),
    })),
    outbox: list("outbox", chat.outbox, ({ runId, batchId, replacesId, payload, nudge }) => ({
      replacesId: optional("outbox", replacesId),
      runId: optional("runs", runId),
      batchId: optional("outbox", batchId),
      payload: renameAbout(payload, rename),
      nudge: nudge && renameNudge(nudge, triggers, rename),
    })),
  };
}

type Payload = ExportedRow<"outbox">["payload"];

function renameAbout(payload: Payload, rename: Rename): Payload {
  if (payload?.type === "audio") return { ...payload, episodeId: rename("episodes", payload.episodeId) };
  if (!payload || !("message" in payload) || !payload.message.about) return payload;

  const { kind, id } = payload.message.about;
  return { ...payload, message: { ...payload.message, about: { kind, id: rename(SUBJECTS[kind], id) } } };
}

/** The columns that a change keeps, of any kind of item. */
function renameColumns(columns: Record<string, unknown>, rename: Rename): Record<string, unknown> {
  const { lastRunId, progressId, action } = columns;

  return {
    ...columns,
    ...(typeof lastRunId === "number" && { lastRunId: rename("runs", lastRunId) }),
    ...(typeof progressId === "number" && { progressId: rename("outbox", progressId) }),
    ...(action !== undefined && { action: renameAction(action as RuleAction, rename) }),
  };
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

function renameNudge(nudge: Nudge, triggers: Map<number, Trigger>, rename: Rename): Nudge {
  if (nudge.kind === "renewal")
    return { ...nudge, subscriptionId: rename("subscriptions", nudge.subscriptionId) };

  const renamed = nudge.taskId ? { ...nudge, taskId: rename("tasks", nudge.taskId) } : nudge;
  if (renamed.kind !== "text" || renamed.key === undefined) return renamed;

  // A rule's notice is keyed by the rule and its subject.
  const key = renamed.key.replace(/^([1-9]\d{0,11}) (\d{1,12})$/, (_, ruleId: string, subjectId: string) => {
    const subject = subjectOf(triggers.get(Number(ruleId)) ?? "cron");

    return `${rename("rules", Number(ruleId))} ${renameSubject(subject, Number(subjectId), rename)}`;
  });

  return { ...renamed, key };
}
