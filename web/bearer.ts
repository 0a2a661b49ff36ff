import { timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { type Phrase, phrase } from "../src/base/text/t.ts";
import type { CallerKind } from "../src/db/tables.ts";
import { hashOf } from "../src/engine/access/keys.ts";
import { findOwner } from "../src/engine/access/people.ts";
import { createWorkspace, workspaceOfChat } from "../src/engine/chats.ts";
import { openKey } from "./open-key.ts";
import type { WebParts } from "./parts.ts";

/** Who is asking, and the one workspace that they reach. */
export interface Caller {
  workspaceId: number;
  userId: number;
  caller: CallerKind;
  via: Phrase;
}

export interface WithCaller {
  Variables: { caller: Caller };
}

export function sameSecret(given: string, wanted: string): boolean {
  return timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(hashOf(wanted)));
}

export function bearerOf(header: string | undefined): string {
  return /^Bearer +(\S+)$/i.exec(header ?? "")?.[1] ?? "";
}

export function isMainKey({ settings }: WebParts, secret: string): boolean {
  return settings.apiKey !== undefined && sameSecret(secret, settings.apiKey);
}

function ownerAsCaller({ core, defaultTimezone }: WebParts): Caller | undefined {
  const owner = findOwner(core);
  if (!owner) return undefined;

  const home = { chatId: owner.id, isGroup: false, keeperId: owner.id, timezone: defaultTimezone ?? null };
  const workspace = workspaceOfChat(core, owner.id) ?? createWorkspace(core, home);

  return { workspaceId: workspace.id, userId: owner.id, caller: "api", via: phrase("the API") };
}

function asRefusal(error: unknown): HTTPException {
  if (error instanceof HTTPException) return error;

  throw error;
}

/** The body of a refusal by the API or the MCP server. */
export const errorBody = (message: string): { error: { message: string } } => ({ error: { message } });

export function requireKey(parts: WebParts): MiddlewareHandler<WithCaller> {
  return async (context, next) => {
    const secret = bearerOf(context.req.header("authorization"));
    const isMain = isMainKey(parts, secret);
    const key = isMain ? undefined : await openKey(parts, "api", secret).catch(asRefusal);
    if (key instanceof HTTPException) return context.json(errorBody(key.message), key.status);

    const caller = isMain
      ? ownerAsCaller(parts)
      : key && { ...key, via: phrase("the API key “{name}”", { name: key.name ?? "" }) };

    if (caller) {
      const { workspaceId, userId, via } = caller;
      context.set("caller", { workspaceId, userId, caller: "api", via });
      return next();
    }
    if (isMain) {
      const message = "The bot has no owner yet. Open the link that it printed when it started.";
      return context.json(errorBody(message), 503);
    }

    const message =
      "Send a key as “Authorization: Bearer KEY”. It is WEB_API_KEY, or one from /apikey that is not revoked.";
    return context.json(errorBody(message), 401, { "WWW-Authenticate": "Bearer" });
  };
}
