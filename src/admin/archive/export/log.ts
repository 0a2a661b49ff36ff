import { REPEATS } from "../../../db/tables.ts";
import { entryOf, hasLog } from "../../../features/log/entries.ts";
import { localDateTime } from "../../../time/local.ts";
import { csvOf, textCell } from "./csv.ts";
import { LIVE, type StoredChat } from "./snapshot.ts";

/** Each time of each repeat, in its own zone. None when there are none. */
export function logCsv(chat: StoredChat, now: number): Generator<string> {
  return csvOf("title,due,outcome,answered,by,time_zone", rowsOf(chat, now));
}

function* rowsOf({ workspace, rows }: StoredChat, now: number): Generator<string[]> {
  const items = new Map(
    [...rows("tasks", `${LIVE} and ${REPEATS}`)].filter(hasLog).map((task) => [task.id, task]),
  );
  const names = new Map(Array.from(rows("members"), ({ userId, name }) => [userId, name]));
  for (const { senderId, name } of rows("agreements")) names.set(senderId, name);

  for (const run of rows(
    "runs",
    "subject = 'task' and cause in ('timer', 'answer')",
    "subject_id, scheduled_at",
  )) {
    const task = items.get(run.subjectId);
    const entry = task && entryOf(run, task, now);
    if (!task || !entry) continue;

    const zone = task.timezone ?? workspace.timezone ?? "UTC";
    const local = (at: number | null): string =>
      at === null ? "" : localDateTime(at, zone).slice(0, 16).replace("T", " ");
    const { at, outcome, answeredAt, answeredBy } = entry;
    const by = answeredBy === null ? "" : (names.get(answeredBy) ?? String(answeredBy));

    yield [textCell(task.title), local(at), outcome, local(answeredAt), textCell(by), textCell(zone)];
  }
}
