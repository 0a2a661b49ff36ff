import { eq, isNull, ne } from "drizzle-orm";
import { UserError } from "../../../base/errors.ts";
import { sharedRows } from "../../../db/rows.ts";
import {
  agreements,
  rules,
  turns,
  type User,
  users,
  type Workspace,
  workspaces,
} from "../../../db/tables.ts";
import { findOwner, findUser } from "../../../engine/access/people.ts";
import { workspaceOfChat } from "../../../engine/chats.ts";
import type { Core } from "../../../engine/core.ts";
import { releaseHeldUpdates } from "../../../engine/inbox/updates.ts";
import { scopeFor } from "../../../engine/scope.ts";
import { CHAT_TABLES, CONTENT, type ExportedChat } from "../format.ts";
import { lastId, reserveIds, UNSEEN_IDS } from "../sequences.ts";
import { unparkSome } from "./hidden.ts";

/** Whether the chat was imported before. An empty chat is replaced, and one with other data is refused. */
export function isAlreadyHere(core: Core, { workspace, rows }: ExportedChat): boolean {
  const existing = workspaceOfChat(core, workspace.chatId);
  if (!existing) return false;

  const isSame = existing.createdAt === workspace.createdAt;

  if (isEmpty(core, existing)) {
    for (const name of CONTENT) for (const _ of rows(name)) return false;
    for (const { status } of rows("agreements")) if (status !== "asked") return false;
    for (const { monitor } of rows("rules")) if (!monitor) return false;

    return isSame;
  }
  if (isSame) return true;

  throw holdsOtherData(existing);
}

/**
 * The import's last commit, which lets its people in and gives its workspaces to their chats.
 * Returns who was let in, and Telegram's ids of the chats that stay silent.
 */
export function publish(
  core: Core,
  arrived: Workspace[],
  people: Iterable<User>,
): { admitted: User[]; silent: Set<number> } {
  const sqlite = core.db.$client;
  const rows = sharedRows(core.db, workspaces);
  const silent = new Set<number>();

  // A repeated import must not let back in someone who was removed since.
  const isInUse = sharedRows(core.db, users).count() > 0;
  const admitted = arrived.length > 0 || !isInUse ? admit(core, people, isInUse) : [];

  for (const { id, chatId, keeperId, usedBy, timezone, state } of arrived) {
    // The chat has been in use while the rows were written.
    const existing = workspaceOfChat(core, chatId);
    if (existing && !isEmpty(core, existing)) throw holdsOtherData(existing);
    if (existing) rows.delete(eq(workspaces.id, existing.id));

    if (state === "closed" || (isInUse && !findUser(core, keeperId))) silent.add(chatId);
    rows.set(id, { chatId, keeperId, usedBy, state: silent.has(chatId) ? "closed" : state });
    if (timezone !== null) releaseHeldUpdates(core, chatId);
  }

  // Open questions are not exported, but their buttons are still in the chat and must not answer new ones.
  if (arrived.length > 0) reserveIds(sqlite, "questions", lastId(sqlite, "questions") + UNSEEN_IDS);
  // What is due first starts with this commit. A million timers would not fit in it.
  unparkSome(core);

  return { admitted, silent };
}

function isEmpty(core: Core, workspace: Workspace): boolean {
  const scope = scopeFor(core, workspace);

  return (
    CONTENT.every((name) => scope.rows(CHAT_TABLES[name]).count() === 0) &&
    scope.rows(agreements).count(ne(agreements.status, "asked")) === 0 &&
    scope.rows(rules).count(isNull(rules.monitor)) === 0 &&
    scope.rows(turns).count(eq(turns.status, "waiting")) === 0
  );
}

function holdsOtherData({ chatId }: Workspace): UserError {
  return new UserError(
    `Chat ${chatId} already holds other data here, so nothing was imported. To replace that data, first save it with /export in the chat. Then send /forget there, which erases all that the chat holds now, and import again.`,
  );
}

/** A bot that is in use keeps its owner, and its own ALLOWED_USER_IDS. */
function admit(core: Core, people: Iterable<User>, isInUse: boolean): User[] {
  const admitted: User[] = [];
  let hasOwner = findOwner(core) !== undefined;

  for (const person of people) {
    if ((isInUse && person.admittedBy !== "link") || findUser(core, person.id)) continue;

    admitted.push(sharedRows(core.db, users).insert({ ...person, role: hasOwner ? "member" : person.role }));
    hasOwner ||= person.role === "owner";
  }

  return admitted;
}
