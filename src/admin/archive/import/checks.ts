import { UserError } from "../../../base/errors.ts";
import type { ExportedRow, TableName } from "../format.ts";
import type { StagedChat } from "./stage.ts";

// The database would refuse these too, but only after all the rows before them were written.
const NEEDED: Partial<Record<TableName, Record<string, TableName>>> = {
  jobStates: { scheduleId: "schedules" },
  outbox: { runId: "runs" },
  captures: { runId: "runs", noteId: "notes" },
  calendarEvents: { calendarId: "calendars" },
  firings: { ruleId: "rules", taskId: "tasks" },
  chapters: { episodeId: "episodes", noteId: "notes" },
};

/** Finds the mistakes that no row shows by itself. */
export function checkChats(chats: StagedChat[]): void {
  const seen = new Set<number>();

  for (const chat of chats) {
    const { chatId } = chat.workspace;
    if (seen.has(chatId)) throw new UserError(`The file lists chat ${chatId} twice. Nothing was imported.`);

    seen.add(chatId);
    checkKinds(chat);
    checkReferences(chat);
    checkGuids(chat);
  }
}

/** A task has a policy and a reminder has none, also after any change to it is undone. */
function checkKinds(chat: StagedChat): void {
  const check = ({ id, kind, policy }: ExportedRow<"tasks">): void => {
    if ((kind === "task") === (policy !== null)) return;

    throw new UserError(
      `The file has a mistake in task ${id} of chat ${chat.workspace.chatId}, or in a change to it: the kind "task" needs a policy, and "reminder" takes none. Correct it, or export again.`,
    );
  };

  for (const task of chat.rows("tasks")) check(task);

  for (const { kind, itemId, before } of chat.rows("changes")) {
    const task = kind === "task" && chat.row("tasks", itemId);
    if (task) check({ ...task, ...before });
  }
}

function checkReferences(chat: StagedChat): void {
  for (const [name, columns] of Object.entries(NEEDED)) {
    for (const row of chat.rows(name as TableName) as Iterable<Record<string, unknown>>) {
      const isLacking = Object.entries(columns).some(
        ([column, other]) => row[column] !== null && !chat.row(other, Number(row[column])),
      );

      if (isLacking) {
        throw new UserError(
          `The ${name} of chat ${chat.workspace.chatId} refer to a row that it lacks, in the one with the id ${row.id}. Nothing was imported.`,
        );
      }
    }
  }
}

function checkGuids(chat: StagedChat): void {
  const guids = Array.from(chat.rows("episodes"), ({ guid }) => guid);

  if (new Set(guids).size < guids.length) {
    throw new UserError(`Two episodes of chat ${chat.workspace.chatId} have one guid. Nothing was imported.`);
  }
}
