import Sqlite from "better-sqlite3";
import { eq, getTableName, isNull } from "drizzle-orm";
import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import type { OwnedTable } from "../../../db/rows.ts";
import { rules, turns, type User, users, workspaces } from "../../../db/tables.ts";
import { findOwner, findUser, listUsers } from "../../../engine/access/people.ts";
import { workspaceOfChat } from "../../../engine/chats.ts";
import type { Core } from "../../../engine/core.ts";
import { releaseHeldUpdates } from "../../../engine/inbox/updates.ts";
import { scopeFor } from "../../../engine/scope.ts";
import {
  CHAT_TABLES,
  CONTENT,
  type Export,
  type ExportedChat,
  type ExportedRow,
  TABLE_NAMES,
} from "../format.ts";
import { lastId, reserveIds, UNSEEN_IDS } from "../sequences.ts";
import { withEpisodesAtRest } from "./episodes.ts";
import { planIds } from "./ids.ts";
import type { IdSpace } from "./references.ts";

const ROWS_PER_INSERT = 200;

export interface Imported {
  added: ExportedChat[];
  alreadyHere: ExportedChat[];
  /** Telegram's ids of the chats whose rows were given new numbers. */
  renumbered: Set<number>;
  admitted: User[];
}

const tableOf = (space: IdSpace): string =>
  space === "workspaces" ? space : getTableName(CHAT_TABLES[space]);

/** All of the file or none of it. */
export function applyImport(core: Core, data: Export): Imported {
  const chatIds = data.chats.map(({ workspace }) => workspace.chatId);
  const twice = chatIds.find((chatId, index) => chatIds.indexOf(chatId) < index);
  if (twice !== undefined) throw new UserError(`The file lists chat ${twice} twice. Nothing was imported.`);

  return core.transaction(() => {
    const sqlite = core.db.$client;
    const alreadyHere = data.chats.filter((chat) => isAlreadyHere(core, chat));
    const wanted = data.chats.filter((chat) => !alreadyHere.includes(chat));

    // A repeated import must not let back in someone who was removed since.
    const isInUse = listUsers(core).length > 0;
    const admitted = wanted.length > 0 || !isInUse ? admit(core, data.people, isInUse) : [];

    const { chats, renumbered, highest } = planIds(wanted, (space) => lastId(sqlite, tableOf(space)));
    const added = chats
      .map(withEpisodesAtRest)
      .map((chat) => (isInUse ? closedUnlessKept(core, chat) : chat));

    for (const chat of added) insertChat(core, chat);
    for (const [space, id] of highest) reserveIds(sqlite, tableOf(space), id);
    // Open questions are not exported, but their buttons are still in the chat and must not answer new ones.
    if (added.length > 0) reserveIds(sqlite, "questions", lastId(sqlite, "questions") + UNSEEN_IDS);

    return { added, alreadyHere, renumbered, admitted };
  });
}

/** Whether the chat was imported before. An empty chat is replaced, and one with other data is refused. */
function isAlreadyHere(core: Core, chat: ExportedChat): boolean {
  const existing = workspaceOfChat(core, chat.workspace.chatId);
  if (!existing) return false;

  const scope = scopeFor(core, existing);
  const isSame = existing.createdAt === chat.workspace.createdAt;
  const isEmpty =
    CONTENT.every((name) => scope.rows(CHAT_TABLES[name]).count() === 0) &&
    scope.rows(rules).count(isNull(rules.monitor)) === 0 &&
    scope.rows(turns).count(eq(turns.status, "waiting")) === 0;
  const bringsNothing =
    CONTENT.every((name) => chat[name].length === 0) && chat.rules.every(({ monitor }) => monitor);

  if (isEmpty) return isSame && bringsNothing;
  if (isSame) return true;

  throw new UserError(
    `Chat ${existing.chatId} already holds other data here, so nothing was imported. To replace that data, send /forget in the chat and import again.`,
  );
}

/** A bot that is in use keeps its owner, and its own ALLOWED_USER_IDS. */
function admit(core: Core, people: User[], isInUse: boolean): User[] {
  return people
    .filter(({ admittedBy }) => !isInUse || admittedBy === "link")
    .flatMap((person) =>
      core.db
        .insert(users)
        .values({ ...person, role: findOwner(core) ? "member" : person.role })
        .onConflictDoNothing()
        .returning()
        .all(),
    );
}

function closedUnlessKept(core: Core, chat: ExportedChat): ExportedChat {
  return findUser(core, chat.workspace.keeperId)
    ? chat
    : { ...chat, workspace: { ...chat.workspace, state: "closed" } };
}

function insertChat(core: Core, chat: ExportedChat): void {
  const { db } = core;
  const { workspace } = chat;
  const lists = { ...chat, outbox: chat.outbox.map(arriving) };

  db.delete(workspaces).where(eq(workspaces.chatId, workspace.chatId)).run();
  db.insert(workspaces).values(workspace).run();

  for (const name of TABLE_NAMES) {
    const table: OwnedTable = CHAT_TABLES[name];
    const rows = lists[name].map((row) => ({ ...row, workspaceId: workspace.id }));

    try {
      for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
        db.insert(table)
          .values(rows.slice(at, at + ROWS_PER_INSERT))
          .run();
      }
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError) || !error.code.startsWith("SQLITE_CONSTRAINT")) throw error;

      const fault = error.code.endsWith("FOREIGNKEY") ? "refer to a row that it lacks" : "hold a row twice";
      throw new UserError(`The ${name} of chat ${workspace.chatId} ${fault}. Nothing was imported.`);
    }
  }

  if (workspace.timezone !== null) releaseHeldUpdates(core, workspace.chatId);
}

function arriving(row: ExportedRow<"outbox">): ExportedRow<"outbox"> {
  if (row.status !== "owed" && row.status !== "sending") return row;

  // Sending one makes a working link, and only the owner may ask for that.
  if (row.kind === "invitation")
    return { ...row, status: "cancelled", reason: phrase("it came from an import") };

  // A send that was in flight at the export has no sender here, and may have arrived.
  return { ...row, status: "owed", uncertainSends: row.uncertainSends + Number(row.status === "sending") };
}
