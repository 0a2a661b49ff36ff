import { and, eq, isNotNull } from "drizzle-orm";
import { LOWEST_CHAT_ID } from "../../db/schema/workspaces.ts";
import { erasures, keys, members, updates, type Workspace, workspaces } from "../../db/tables.ts";
import { createWorkspace } from "../../engine/chats.ts";
import { forgetMessages } from "../../engine/inbox/messages.ts";
import type { Scope } from "../../engine/scope.ts";
import { wakeEraser } from "./eraser.ts";

/**
 * Cuts a workspace off from its chat, for the eraser to empty, and returns the one that takes its place.
 * That has a new id, so the old one's queued jobs and buttons find nothing.
 */
export function forgetWorkspace(scope: Scope, timezone: string | null): Workspace {
  const { core } = scope;
  const { id, chatId, isGroup, keeperId, createdAt } = scope.workspace;

  return core.transaction(() => {
    core.features.beforeLeaving(scope);

    // With no keeper, letting someone in cannot open it again.
    core.db
      .update(workspaces)
      .set({ chatId: LOWEST_CHAT_ID - id, state: "closed", keeperId: 0, usedBy: [], title: null })
      .where(eq(workspaces.id, id))
      .run();
    core.db.insert(erasures).values({ id, createdAt }).onConflictDoNothing().run();
    scope.rows(keys).delete(undefined);
    // A group keeps the name of someone who is in it, as Telegram shows it there anyway. One that they left need not.
    core.db
      .delete(members)
      .where(and(eq(members.userId, chatId), isNotNull(members.leftAt)))
      .run();
    // The updates' keys stay, so that one which Telegram offers again is not handled again.
    core.db
      .update(updates)
      .set({ status: "handled", payload: null })
      .where(and(eq(updates.chatId, chatId), eq(updates.status, "held")))
      .run();
    forgetMessages(core, chatId);

    core.afterCommit(() => {
      wakeEraser(core);
      core.signals.emit("audio");
    });

    return createWorkspace(core, { chatId, isGroup, keeperId, timezone });
  });
}
