// What a site's answer says about asking it again.
import { SECOND } from "../../time/units.ts";
import type { Page } from "./web.ts";

/** What to send back in the next conditional request. */
export function validatorsOf({ headers }: Page): { etag: string | null; lastModified: string | null } {
  return { etag: headers.etag ?? null, lastModified: headers["last-modified"] ?? null };
}

/** The instant in Retry-After, which holds seconds or a date. */
export function askedToWaitUntil({ headers }: Page, now: number): number | undefined {
  const value = headers["retry-after"]?.trim() ?? "";

  return (/^\d+$/.test(value) ? now + Number(value) * SECOND : Date.parse(value)) || undefined;
}
