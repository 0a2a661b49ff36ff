import { createHash, randomBytes } from "node:crypto";
import { and, eq, gt, isNull, or } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { checkRoom, LIMITS } from "../../base/limits.ts";
import type { Message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { textSchema } from "../../db/shapes/fields.ts";
import { type Key, keys, users, workspaces } from "../../db/tables.ts";
import { HOUR } from "../../time/units.ts";
import { workspaceOfChat } from "../chats.ts";
import type { Core } from "../core.ts";
import { byId, defineOperation } from "../operation.ts";
import { owe, RANKS } from "../outbox/post.ts";
import { type Scope, scopeFor } from "../scope.ts";

/** Secrets are long and random, so a fast hash is enough. */
export const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("base64url");

/** Gives the row a new secret, which is returned and not stored. Null if the row was revoked meanwhile. */
export function mintSecret(core: Core, keyId: number): string | null {
  const secret = `tk_${randomBytes(24).toString("base64url")}`;
  const { changes } = core.db
    .update(keys)
    .set({ hash: hashOf(secret) })
    .where(eq(keys.id, keyId))
    .run();

  return changes > 0 ? secret : null;
}

/** The row that a secret opens, while it is unexpired, its holder is allowed in and its chat is not closed. */
export function findKey(core: Core, kind: Key["kind"], secret: string): Key | undefined {
  const now = core.clock.now();
  const isUnexpired = or(isNull(keys.expiresAt), gt(keys.expiresAt, now));
  const found = core.db
    .select({ key: keys, state: workspaces.state })
    .from(keys)
    .innerJoin(users, eq(users.id, keys.userId))
    .innerJoin(workspaces, eq(workspaces.id, keys.workspaceId))
    .where(and(eq(keys.hash, hashOf(secret)), eq(keys.kind, kind), isUnexpired))
    .get();
  if (!found || found.state === "closed") return undefined;

  // A read should not cost a commit each time.
  if (now - (found.key.lastUsedAt ?? 0) > HOUR)
    core.db.update(keys).set({ lastUsedAt: now }).where(eq(keys.id, found.key.id)).run();

  return found.key;
}

/** Sends `opening` to the asker's private chat, with the key's secret at its end. */
export function sendSecret(scope: Scope, key: Key, opening: Message): void {
  const home = workspaceOfChat(scope.core, key.userId);
  if (home?.state !== "active")
    throw new UserError(
      phrase("I send that only privately. Open a private chat with me, then ask here again."),
    );

  const topicId = home.id === scope.workspace.id ? scope.topicId : null;
  owe(scopeFor(scope.core, home), {
    kind: "secret",
    rank: RANKS.reply,
    topicId,
    payload: { type: "message", message: opening, secret: { keyId: key.id, asCode: key.kind === "api" } },
  });
}

export const listApiKeys = defineOperation("key.list", z.object({}), (scope): Key[] =>
  scope.rows(keys).all(eq(keys.kind, "api")),
);

export const createApiKey = defineOperation(
  "key.create",
  z.object({ name: textSchema("name", 40).optional() }),
  (scope, { name }): Key => {
    const existing = listApiKeys(scope, {});
    checkRoom(existing.length, LIMITS.apiKeys, "keys");
    if (scope.userId === null) throw new UserError(phrase("Ask for a key in the chat, with /apikey."));

    const key = scope.rows(keys).insert({ kind: "api", name, userId: scope.userId, createdAt: scope.now });
    return name
      ? key
      : scope.rows(keys).update(key.id, { name: t("key {number}", { number: existing.length + 1 }) });
  },
);

export const revokeKey = defineOperation("key.revoke", byId, (scope, { id }): void => {
  if (scope.rows(keys).delete(eq(keys.id, id)) === 0)
    throw new UserError(phrase("That key is already revoked."));
});
