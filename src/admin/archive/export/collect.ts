import { and, eq, ne } from "drizzle-orm";
import { NOT_ERASED } from "../../../db/schema/workspaces.ts";
import { outbox, type Workspace, workspaces } from "../../../db/tables.ts";
import { listUsers } from "../../../engine/access/people.ts";
import type { Core } from "../../../engine/core.ts";
import { scopeFor } from "../../../engine/scope.ts";
import {
  CHAT_TABLES,
  type Export,
  type ExportedChat,
  FORMAT,
  FORMAT_VERSION,
  TABLE_NAMES,
} from "../format.ts";

/** Every chat and the people who are let in, or one chat alone. */
export function collectExport(core: Core, chatId?: number): Export {
  const isWhole = chatId === undefined;

  const read = (): Export => ({
    format: FORMAT,
    version: FORMAT_VERSION,
    exportedAt: core.clock.now(),
    people: isWhole ? listUsers(core) : [],
    chats: core.db
      .select()
      .from(workspaces)
      .where(and(NOT_ERASED, isWhole ? undefined : eq(workspaces.chatId, chatId)))
      .orderBy(workspaces.id)
      .all()
      .map((workspace) => collectChat(core, workspace)),
  });

  // One moment's view, without the write lock that `core.transaction` would keep from a running bot.
  return core.db.$client.transaction(read).deferred();
}

function collectChat(core: Core, workspace: Workspace): ExportedChat {
  const scope = scopeFor(core, workspace);

  const lists = TABLE_NAMES.map((name) => [
    name,
    scope
      .rows(CHAT_TABLES[name])
      // Keys and sign-ins are not exported, and neither are the messages that carry them.
      .all(name === "outbox" ? ne(outbox.kind, "secret") : undefined)
      .map(({ workspaceId: _, ...row }) => row),
  ]);

  return { workspace, ...Object.fromEntries(lists) };
}
