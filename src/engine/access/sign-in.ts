import { createHmac, timingSafeEqual } from "node:crypto";
import { and, desc, eq, inArray, lte, ne } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { type Key, keys } from "../../db/tables.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../time/units.ts";
import { workspaceOfChat } from "../chats.ts";
import type { Core } from "../core.ts";
import { inWorkspace, type Scope } from "../scope.ts";
import { findKey, mintSecret, revokeKey } from "./keys.ts";
import { findUser } from "./people.ts";

export const LINK_MINUTES = 10;
export const SESSION_DAYS = 7;

const LIFETIMES = { link: LINK_MINUTES * MINUTE, session: SESSION_DAYS * DAY };
const MOST_PER_PERSON = 10;
const INIT_DATA_AGE = HOUR;

/** `name` is a group's title, which the dashboard shows. */
function addKey(scope: Scope, kind: keyof typeof LIFETIMES, name: string | null): Key {
  const { userId, now } = scope;
  if (userId === null) throw new UserError(phrase("Ask for a link in the chat, with /web."));

  const rows = scope.rows(keys);
  const oldest = rows
    .all(and(eq(keys.kind, kind), eq(keys.userId, userId)), {
      orderBy: [desc(keys.id)],
      offset: MOST_PER_PERSON - 1,
    })
    .map(({ id }) => id);
  rows.delete(inArray(keys.id, oldest));
  rows.delete(and(ne(keys.kind, "api"), lte(keys.expiresAt, now)));

  return rows.insert({ kind, name, userId, createdAt: now, expiresAt: now + LIFETIMES[kind] });
}

export const createLink = (scope: Scope, groupTitle: string | null): Key => addKey(scope, "link", groupTitle);

function startSession(scope: Scope, name: string | null): string | null {
  return mintSecret(scope.core, addKey(scope, "session", name).id);
}

/** Uses the link up, and returns the secret of its session. */
export function signInWithLink(core: Core, secret: string): string | null {
  const link = findKey(core, "link", secret);
  if (!link) return null;

  const exchange = (scope: Scope): string | null => {
    revokeKey(scope, link);

    return startSession(scope, link.name);
  };
  return inWorkspace(core, link.workspaceId, exchange, { userId: link.userId }) ?? null;
}

/** A Mini App opens only the person's own chat, wherever it was launched. */
export function signInWithInitData(core: Core, botToken: string, initData: string): string | null {
  const userId = signedUserId(initData, botToken, core.clock.now());
  const home = userId !== null && findUser(core, userId) ? workspaceOfChat(core, userId) : undefined;
  if (!home || home.state === "closed") return null;

  return inWorkspace(core, home.id, (scope) => startSession(scope, null), { userId }) ?? null;
}

function signedUserId(initData: string, botToken: string, now: number): number | null {
  const fields = new URLSearchParams(initData);
  const given = Buffer.from(fields.get("hash") ?? "");
  fields.delete("hash");
  fields.sort();

  const signed = [...fields].map(([name, value]) => `${name}=${value}`).join("\n");
  const secret = createHmac("sha256", "WebAppData").update(botToken).digest();
  const wanted = Buffer.from(createHmac("sha256", secret).update(signed).digest("hex"));
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) return null;

  const isFresh = Math.abs(now - Number(fields.get("auth_date")) * SECOND) <= INIT_DATA_AGE;
  const user = z.object({ id: z.number() }).safeParse(JSON.parse(fields.get("user") ?? "null"));

  return isFresh && user.success ? user.data.id : null;
}

export function signOut(core: Core, secret: string): void {
  const session = findKey(core, "session", secret);

  if (session) inWorkspace(core, session.workspaceId, (scope) => revokeKey(scope, session));
}

/** Ends this person's sessions and unused links for the chat. */
export function signOutEverywhere(scope: Scope): void {
  scope.rows(keys).delete(and(ne(keys.kind, "api"), eq(keys.userId, scope.userId ?? 0)));
}
