import { randomBytes } from "node:crypto";
import { and, eq, gt, lte, ne, notInArray } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { sharedRows } from "../../db/rows.ts";
import { invitations, keys, type User, users, workspaces } from "../../db/tables.ts";
import { DAY } from "../../time/units.ts";
import type { Core } from "../core.ts";
import { inWorkspace } from "../scope.ts";
import { hashOf } from "./keys.ts";

export const INVITATION_DAYS = 7;

export function findUser(core: Core, id: number): User | undefined {
  return sharedRows(core.db, users).get(id);
}

export function findOwner(core: Core): User | undefined {
  return sharedRows(core.db, users).first(eq(users.role, "owner"));
}

export function listUsers(core: Core): User[] {
  return core.db.select().from(users).orderBy(users.createdAt).all();
}

export function renameUser(core: Core, id: number, name: string): void {
  sharedRows(core.db, users).set(id, { name });
}

/** Returns the one-time code. Only its hash is stored. */
export function createInvitation(core: Core, role: User["role"]): string {
  const code = randomBytes(18).toString("base64url");
  const now = core.clock.now();

  core.transaction(() => {
    core.db.delete(invitations).where(lte(invitations.expiresAt, now)).run();
    core.db
      .insert(invitations)
      .values({ codeHash: hashOf(code), role, expiresAt: now + INVITATION_DAYS * DAY })
      .run();
  });

  return code;
}

export function acceptInvitation(
  core: Core,
  code: string,
  person: Pick<User, "id" | "name">,
): User | undefined {
  const now = core.clock.now();

  return core.transaction(() => {
    const invitation = core.db
      .delete(invitations)
      .where(and(eq(invitations.codeHash, hashOf(code)), gt(invitations.expiresAt, now)))
      .returning()
      .get();
    if (!invitation || (invitation.role === "owner" && findOwner(core))) return undefined;

    return sharedRows(core.db, users).insert({
      ...person,
      role: invitation.role,
      admittedBy: "link",
      createdAt: now,
    });
  });
}

export function removeUser(core: Core, id: number): void {
  const user = findUser(core, id);

  if (user?.role === "owner") throw new UserError(phrase("The owner cannot be removed."));
  if (user?.admittedBy === "setting")
    throw new UserError(phrase("Take them out of ALLOWED_USER_IDS and restart the bot."));

  dismiss(core, id);
}

/** Their data stays, but nothing runs or is sent for it until they are let in again. */
export function dismiss(core: Core, id: number): void {
  const home = sharedRows(core.db, workspaces).find(workspaces.chatId, id);
  if (home) inWorkspace(core, home.id, core.features.beforeLeaving);

  core.db.delete(users).where(eq(users.id, id)).run();
  core.db.delete(keys).where(eq(keys.userId, id)).run();

  for (const workspace of core.db.select().from(workspaces).where(eq(workspaces.keeperId, id)).all()) {
    // A group goes on for as long as someone who is still allowed has used it.
    const heir = workspace.usedBy.find((other) => findUser(core, other));

    sharedRows(core.db, workspaces).set(workspace.id, heir ? { keeperId: heir } : { state: "closed" });
  }
}

/** Brings the table in line with ALLOWED_USER_IDS, whose first id is the owner. */
export function applyAllowList(core: Core, ids: number[]): void {
  const { db } = core;
  const createdAt = core.clock.now();

  core.transaction(() => {
    const isDropped = and(eq(users.admittedBy, "setting"), notInArray(users.id, ids));
    for (const user of sharedRows(db, users).all(isDropped)) dismiss(core, user.id);

    const [ownerId] = ids;
    if (ownerId === undefined) return;

    for (const id of ids) {
      if (findUser(core, id)) continue;

      sharedRows(db, users).insert({ id, role: "member", admittedBy: "setting", createdAt });
      db.update(workspaces).set({ state: "active" }).where(eq(workspaces.keeperId, id)).run();
    }

    db.update(users).set({ role: "member" }).where(ne(users.id, ownerId)).run();
    db.update(users).set({ role: "owner" }).where(eq(users.id, ownerId)).run();
  });
}
