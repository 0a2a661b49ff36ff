import { and, eq, ne } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { type Phrase, phrase, t, word } from "../../base/text/t.ts";
import type { Db } from "../../db/open.ts";
import { NOT_ERASED } from "../../db/schema/workspaces.ts";
import {
  agreements,
  erasures,
  members,
  type User,
  users,
  type Workspace,
  workspaces,
} from "../../db/tables.ts";
import { markLeft, presentMembers } from "../../engine/access/members.ts";
import { dismiss, findOwner, listUsers } from "../../engine/access/people.ts";
import { workspaceOfChat } from "../../engine/chats.ts";
import type { Core } from "../../engine/core.ts";
import { post } from "../../engine/outbox/post.ts";
import { inWorkspace, scopeFor, updateWorkspace } from "../../engine/scope.ts";
import { withdrawCopies } from "../../features/agreements/answers.ts";
import { forgetWorkspace } from "../forget/forget.ts";
import type { Pair } from "./kept-runs.ts";
import { isSameRow } from "./replaced.ts";

export interface KeptAccess {
  /** False when the replaced database never knew these chats, as after a fresh start on a new machine. */
  isSameBot: boolean;
  removed: User[];
  erasedChats: number;
  closedGroups: number;
  /** Invited after the backup was taken, and so out again. */
  leftOut: User[];
}

/**
 * Repeats the removals, erasures, closed groups, leavers and answers to requests that the replaced database records.
 * A person or chat that it merely lacks is left alone, since it may be a fresh one, or older than the backup.
 */
export function keepAccess(core: Core, replaced: Db): KeptAccess {
  const laterUsers = replaced.select().from(users).all();
  const laterChats = replaced.select().from(workspaces).all();
  const erased = replaced.select().from(erasures).all();

  const chats = core.db.select().from(workspaces).where(NOT_ERASED).all();
  const people = listUsers(core);
  const byId = new Map(laterChats.map((chat) => [chat.id, chat]));
  const byChatId = new Map(laterChats.map((chat) => [chat.chatId, chat]));
  const laterOf = (chat: Workspace): Workspace | undefined =>
    isSameRow(chat, byId.get(chat.id)) ? byId.get(chat.id) : byChatId.get(chat.chatId);

  const closed = chats.filter((chat) => chat.openToAll && laterOf(chat)?.openToAll === false);
  for (const chat of closed) updateWorkspace(scopeFor(core, chat), { openToAll: false });

  const forgotten = chats.filter((chat) => erased.some((erasure) => isSameRow(chat, erasure)));

  for (const chat of chats.filter((each) => isSameRow(each, byId.get(each.id)))) {
    const pair = { scope: scopeFor(core, chat), later: scopeFor({ ...core, db: replaced }, chat) };

    keepLeavers(pair, forgotten);
    keepAnswers(pair);
  }

  for (const chat of forgotten) forgetWorkspace(scopeFor(core, chat), laterOf(chat)?.timezone ?? null);
  // Kept, since a later restore may use a still older backup that has these chats.
  for (const erasure of erased) core.db.insert(erasures).values(erasure).onConflictDoNothing().run();

  // Removing a person keeps their private chat, so a chat with no user shows a removal.
  const removed = people.filter(({ id }) => byChatId.has(id) && !laterUsers.some((user) => user.id === id));
  for (const { id } of removed) dismiss(core, id);

  return {
    isSameBot: forgotten.length > 0 || chats.some((chat) => isSameRow(chat, byId.get(chat.id))),
    removed,
    erasedChats: forgotten.length,
    closedGroups: closed.length,
    leftOut: laterUsers.filter((user) => isInvited(user) && !people.some(({ id }) => id === user.id)),
  };
}

/** One who has also sent /forget has no row there. */
function keepLeavers({ scope, later }: Pair, forgotten: Workspace[]): void {
  for (const { userId } of presentMembers(scope)) {
    const row = later.rows(members).find(members.userId, userId);

    if (row ? row.leftAt !== null : forgotten.some(({ chatId }) => chatId === userId))
      markLeft(scope, userId);
  }
}

/** The backup may be the newer of the two, so where they disagree, a no wins. */
function keepAnswers({ scope, later }: Pair): void {
  for (const own of scope.rows(agreements).all(ne(agreements.status, "declined"))) {
    const row = later.rows(agreements).get(own.id);
    if (!row || !isSameRow(own, row) || row.status === "asked") continue;

    scope.rows(agreements).set(own.id, { status: row.status });
    if (row.status === "declined" && row.covers === "reminders") withdrawCopies(scope, row.senderId);
  }
}

function isInvited({ admittedBy, role }: User): boolean {
  return admittedBy === "link" && role !== "owner";
}

export function namesOf(people: User[]): string {
  return people.map(({ id, name }) => name ?? id).join(", ");
}

/** Tells the owner what the restore could not settle, and returns those sentences for the command line. */
export function tellOwner(core: Core, kept: KeptAccess | undefined): string[] {
  const sentences = kept?.isSameBot ? [] : whoIsIn(core);
  if (kept?.leftOut.length) {
    sentences.push(
      phrase("These people were invited after the backup was taken, and need a new /invite: {names}.", {
        names: namesOf(kept.leftOut),
      }),
    );
  }

  const owner = findOwner(core);
  const home = owner && workspaceOfChat(core, owner.id);
  if (home && sentences.length > 0) {
    inWorkspace(core, home.id, (scope) => {
      const text = [t("⚠️ I was restored from a backup."), ...sentences.map(word)].join("\n");
      post(scope, "notice", message(text), { topicId: null });
    });
  }

  return sentences.map(word);
}

function whoIsIn(core: Core): Phrase[] {
  const others = listUsers(core).filter(({ role }) => role !== "owner");
  const isOpen = and(eq(workspaces.openToAll, true), ne(workspaces.state, "closed"));
  const open = core.db.select().from(workspaces).where(isOpen).all();

  return [
    phrase("There is no record of what came after it, so any removal or /forget since then is undone."),
    others.length > 0
      ? phrase("Besides the owner, these people are in: {names}. /people removes anyone.", {
          names: namesOf(others),
        })
      : phrase("Nobody but the owner is in."),
    ...(open.length > 0
      ? [
          phrase("Groups that are open to all their members: {count}. /settings in a group closes it.", {
            count: open.length,
          }),
        ]
      : []),
  ];
}
