import { rmSync } from "node:fs";
import { join } from "node:path";
import { and, eq, inArray, isNotNull, notInArray } from "drizzle-orm";
import { moveFolder, namesIn } from "../base/files.ts";
import { phrase } from "../base/text/t.ts";
import { sharedRows } from "../db/rows.ts";
import { NOT_ERASED } from "../db/schema/workspaces.ts";
import {
  calendarEvents,
  calendars,
  captures,
  changes,
  chapters,
  episodes,
  events,
  feeds,
  firings,
  jobStates,
  keys,
  lists,
  members,
  notes,
  outbox,
  requests,
  rules,
  runs,
  schedules,
  subscriptions,
  tasks,
  timers,
  transactions,
  type Workspace,
  workspaces,
} from "../db/tables.ts";
import type { Core } from "./core.ts";
import { RANKS, requestDelivery } from "./outbox/post.ts";
import { type Scope, scopeFor, updateWorkspace } from "./scope.ts";
import { armUpkeep } from "./timers/upkeep.ts";

export function workspaceOfChat(core: Core, chatId: number): Workspace | undefined {
  return sharedRows(core.db, workspaces).find(workspaces.chatId, chatId);
}

/** For an update, which may be from before its group became a supergroup, or a press on a message of that time. */
export function workspaceOfUpdate(core: Core, chatId: number): Workspace | undefined {
  return (
    workspaceOfChat(core, chatId) ??
    sharedRows(core.db, workspaces).first(and(eq(workspaces.formerChatId, chatId), NOT_ERASED))
  );
}

export function createWorkspace(
  core: Core,
  chat: Pick<Workspace, "chatId" | "isGroup" | "keeperId" | "timezone">,
): Workspace {
  return core.transaction(() => {
    const workspace = sharedRows(core.db, workspaces).insert({ ...chat, createdAt: core.clock.now() });

    armUpkeep(scopeFor(core, workspace));
    return workspace;
  });
}

/** The chat can be written to again, so what it is owed goes out. */
export function reopenWorkspace(scope: Scope, keeperId: number = scope.workspace.keeperId): void {
  updateWorkspace(scope, { state: "active", keeperId });
  requestDelivery(scope.core, scope.workspace.id, RANKS.normal);
}

/** A group that becomes a supergroup gets a new id. */
export function followMigration(scope: Scope, chatId: number): void {
  sendEditsAnew(scope);
  if (chatId === scope.workspace.chatId) return;

  // Someone may have spoken in the new group before word of the move arrived.
  const early = workspaceOfChat(scope.core, chatId);
  if (early) absorb(scope, early);

  updateWorkspace(scope, { chatId, formerChatId: scope.workspace.chatId });
  forgetMessageIds(scope);
}

/** A message from before an upgrade cannot be edited, and its id would name another in the supergroup. */
export function sendEditsAnew(scope: Scope): void {
  const rows = scope.rows(outbox);

  for (const { id, payload } of rows.all(and(eq(outbox.status, "owed"), eq(outbox.kind, "reply")))) {
    if (payload?.type === "edit") rows.set(id, { payload: { type: "message", message: payload.message } });
    if (payload?.type === "buttons")
      rows.set(id, { status: "cancelled", reason: phrase("it was out of date") });
  }
}

/** Message ids start over in a supergroup, so the old ones would name other messages. */
export function forgetMessageIds(scope: Scope): void {
  scope.rows(outbox).updateAll(undefined, { messageId: null });
  scope.rows(outbox).delete(eq(outbox.kind, "redraw"));
  scope.rows(lists).updateAll(undefined, { messageId: null });
  scope.rows(tasks).updateAll(undefined, { sourceMessageId: null });
  scope.rows(notes).updateAll(undefined, { sourceMessageId: null });
  scope.rows(transactions).updateAll(undefined, { sourceMessageId: null });
}

function absorb(scope: Scope, early: Workspace): void {
  const { db } = scope.core;

  // Both may have made their monitors.
  if (scope.rows(rules).count(isNotNull(rules.monitor)) > 0) {
    db.delete(rules)
      .where(and(eq(rules.workspaceId, early.id), isNotNull(rules.monitor)))
      .run();
  }

  // Both may have seen one Idempotency-Key, and a retry would be of the later request.
  const retried = db.select({ key: requests.key }).from(requests).where(eq(requests.workspaceId, early.id));
  scope.rows(requests).delete(inArray(requests.key, retried));

  // Both may have seen the same people, and the new group saw them later.
  const seen = db.select({ userId: members.userId }).from(members).where(eq(members.workspaceId, early.id));
  scope.rows(members).delete(inArray(members.userId, seen));

  for (const table of [
    members,
    schedules,
    jobStates,
    tasks,
    notes,
    outbox,
    runs,
    changes,
    feeds,
    captures,
    calendars,
    calendarEvents,
    rules,
    events,
    firings,
    transactions,
    subscriptions,
    lists,
    keys,
    requests,
    episodes,
    chapters,
  ]) {
    db.update(table).set({ workspaceId: scope.workspace.id }).where(eq(table.workspaceId, early.id)).run();
  }
  db.update(timers)
    .set({ workspaceId: scope.workspace.id })
    .where(
      and(
        eq(timers.workspaceId, early.id),
        notInArray(timers.kind, ["upkeep", "review", "risk", "move", "holds"]),
      ),
    )
    .run();

  db.delete(workspaces).where(eq(workspaces.id, early.id)).run();
  for (const timer of Object.values(scope.core.features.timers)) timer.afterMerge?.(scope);
  scope.core.afterCommit(() => moveAudio(scope, early));
}

function moveAudio({ core, workspace }: Scope, early: Workspace): void {
  const from = join(core.audio.folder, String(early.id));
  const to = join(core.audio.folder, String(workspace.id));

  try {
    for (const name of namesIn(from)) moveFolder(join(from, name), join(to, name));
    rmSync(from, { recursive: true, force: true });
  } catch (error) {
    core.log.warn({ err: error }, "Audio could not follow a group to its new id, and can be spoken again");
  }
}
