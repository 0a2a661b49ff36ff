import { statement } from "../../db/layout.ts";
import type { Timer } from "../../db/tables.ts";
import type { Scope } from "../scope.ts";

const OF_SUBJECT = "from timers where workspace_id = ? and kind = ? and subject_id = ?";
const INSERT = "insert into timers (workspace_id, kind, subject_id, due_at) values (?, ?, ?, ?)";

/** Sets the subject's one timer, or clears it when `dueAt` is null. */
export function setTimer(
  { core, workspace }: Scope,
  kind: Timer["kind"],
  subjectId: number,
  dueAt: number | null,
): void {
  statement(core.db, `delete ${OF_SUBJECT}`).run(workspace.id, kind, subjectId);
  if (dueAt === null) return;

  statement(core.db, INSERT).run(workspace.id, kind, subjectId, dueAt);
  core.afterCommit(() => core.signals.emit("timer"));
}

export function timerDue({ core, workspace }: Scope, kind: Timer["kind"], subjectId: number): number | null {
  const found = statement(core.db, `select due_at ${OF_SUBJECT}`).get(workspace.id, kind, subjectId);

  return (found as [number] | undefined)?.[0] ?? null;
}
