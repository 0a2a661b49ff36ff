import { createHmac } from "node:crypto";

/** Drawn from the token, so that it outlives a restart without being stored, and changes when the token does. */
export function webhookSecret(token: string): string {
  return createHmac("sha256", token).update("Tickler's webhook").digest("base64url");
}
