import type { ExportedChat, ExportedRow, TableName } from "../format.ts";

export type IdSpace = TableName | "workspaces";

type Rename = (space: IdSpace, id: number) => number;

const SUBJECTS = {
  schedule: "schedules",
  task: "tasks",
  note: "notes",
  feed: "feeds",
  again: "runs",
  retry: "runs",
  held: "outbox",
  upkeep: "workspaces",
} as const;

/** The one place that knows which values are ids, and of what. */
export function renameIds(chat: ExportedChat, rename: Rename): ExportedChat {
  const optional = (space: IdSpace, id: number | null): number | null => id && rename(space, id);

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
    runs: list("runs", chat.runs, ({ subject, subjectId, originId }) => ({
      subjectId: rename(SUBJECTS[subject], subjectId),
      originId: optional("runs", originId),
    })),
    changes: list("changes", chat.changes, ({ kind, itemId, before }) => ({
      itemId: rename(SUBJECTS[kind], itemId),
      before:
        typeof before.lastRunId === "number"
          ? { ...before, lastRunId: rename("runs", before.lastRunId) }
          : before,
    })),
    outbox: list("outbox", chat.outbox, ({ runId, batchId, replacesId, payload }) => ({
      replacesId: optional("outbox", replacesId),
      runId: optional("runs", runId),
      batchId: optional("outbox", batchId),
      payload: renameAbout(payload, rename),
    })),
  };
}

type Payload = ExportedRow<"outbox">["payload"];

function renameAbout(payload: Payload, rename: Rename): Payload {
  if (!payload || !("message" in payload) || !payload.message.about) return payload;

  const { kind, id } = payload.message.about;
  return { ...payload, message: { ...payload.message, about: { kind, id: rename(SUBJECTS[kind], id) } } };
}

export interface IdPlan {
  chats: ExportedChat[];
  /** Telegram's ids of the chats that were given new numbers. */
  renumbered: Set<number>;
  /** The highest id that is now spoken for. */
  highest: Map<IdSpace, number>;
}

/**
 * A chat keeps a table's ids if none was ever used here, so that its old buttons go on working.
 * An id that is only referred to, its row having been pruned, is treated like the others:
 * left as it is, it could name a row of another chat, now or later.
 */
export function planIds(chats: ExportedChat[], lastUsed: (space: IdSpace) => number): IdPlan {
  const mentions = new Map(chats.map((chat) => [chat, mentionedIds(chat)]));
  const claimed = new Set<string>();
  const renumbered = new Set<number>();

  // New ids start above the file's own, so that an old button finds no row instead of the wrong one.
  const highest = new Map<IdSpace, number>();
  for (const [space, ids] of [...mentions.values()].flat()) {
    highest.set(space, Math.max(highest.get(space) ?? lastUsed(space), ids.at(-1) ?? 0));
  }

  const renamed = [...mentions].map(([chat, spaces]) => {
    const newIds = new Map<string, number>();

    for (const [space, ids] of spaces) {
      const floor = lastUsed(space);

      if (ids.every((id) => id > floor && !claimed.has(`${space} ${id}`))) {
        for (const id of ids) claimed.add(`${space} ${id}`);
        continue;
      }

      // In the same order, since "the latest" is everywhere the highest id.
      const base = highest.get(space) ?? floor;
      for (const [index, id] of ids.entries()) newIds.set(`${space} ${id}`, base + index + 1);
      highest.set(space, base + ids.length);
      if (ON_BUTTONS.includes(space)) renumbered.add(chat.workspace.chatId);
    }

    return renameIds(chat, (space, id) => newIds.get(`${space} ${id}`) ?? id);
  });

  return { chats: renamed, renumbered, highest };
}

const ON_BUTTONS: IdSpace[] = ["schedules", "tasks", "notes", "feeds", "changes", "runs"];

function mentionedIds(chat: ExportedChat): [IdSpace, number[]][] {
  const found = new Map<IdSpace, Set<number>>();

  renameIds(chat, (space, id) => {
    found.set(space, (found.get(space) ?? new Set<number>()).add(id));
    return id;
  });

  return [...found].map(([space, ids]) => [space, [...ids].sort((one, other) => one - other)]);
}
