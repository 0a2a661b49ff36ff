import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { CookieOptions } from "hono/utils/cookie";
import { sharedRows } from "../../src/db/rows.ts";
import { type Key, workspaces } from "../../src/db/tables.ts";
import { findKey } from "../../src/engine/access/keys.ts";
import { SESSION_DAYS, signOut } from "../../src/engine/access/sign-in.ts";
import { inLanguageOf } from "../../src/engine/scope.ts";
import { DAY, SECOND } from "../../src/time/units.ts";
import { openKey } from "../open-key.ts";
import type { WebParts } from "../parts.ts";
import { signedOutPage, unsavedForm } from "./pages/entry.ts";

export interface WithSession {
  Variables: { session: Key };
}

export const isHttps = ({ settings }: WebParts): boolean => settings.url.startsWith("https:");

const isFramed = (context: Context): boolean => context.req.header("sec-fetch-dest") === "iframe";
const cookieName = (parts: WebParts): string => (isHttps(parts) ? "__Host-tickler" : "tickler");
const secretOf = (parts: WebParts, context: Context): string => getCookie(context, cookieName(parts)) ?? "";

/** In Telegram Web's frame the cookie must be a cross-site one. Partitioned, it works in that frame alone. */
function cookieOptions(parts: WebParts, context: Context): CookieOptions {
  const secure = isHttps(parts);

  return secure && isFramed(context)
    ? { httpOnly: true, secure, sameSite: "None", partitioned: true }
    : { httpOnly: true, secure, sameSite: "Lax" };
}

/** It replaces the session that this browser had. */
export function keepSession(parts: WebParts, context: Context, secret: string): void {
  const maxAge = (SESSION_DAYS * DAY) / SECOND;

  // The second tap on Sign in may already carry the cookie that the first one set.
  if (secretOf(parts, context) !== secret) signOut(parts.core, secretOf(parts, context));
  setCookie(context, cookieName(parts), secret, { ...cookieOptions(parts, context), maxAge });
}

export function endSession(parts: WebParts, context: Context): void {
  signOut(parts.core, secretOf(parts, context));
  deleteCookie(context, cookieName(parts), cookieOptions(parts, context));
}

/** Answers in the language of the chat that the sign-in link, or else the session, belongs to. */
export function inVisitorsLanguage(parts: WebParts): MiddlewareHandler {
  const { core } = parts;

  return (context, next) => {
    const token = context.req.query("token");
    const key = (token && findKey(core, "link", token)) || findKey(core, "session", secretOf(parts, context));

    return inLanguageOf(core, key && sharedRows(core.db, workspaces).get(key.workspaceId), next);
  };
}

export function requireSession(parts: WebParts): MiddlewareHandler<WithSession> {
  return async (context, next) => {
    const session = await openKey(parts, "session", secretOf(parts, context));
    if (!session) return context.html(signedOutPage(isFramed(context), await unsavedForm(context)), 401);

    context.set("session", session);
    return next();
  };
}
