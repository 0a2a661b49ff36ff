import { HTTPException } from "hono/http-exception";
import { translatable, translate } from "../src/base/text/t.ts";
import type { Key } from "../src/db/tables.ts";
import { findKey } from "../src/engine/access/keys.ts";
import type { WebParts } from "./parts.ts";

/** Headers for what is served at an address that holds its secret. */
export const PRIVATE = {
  "Cache-Control": "private, no-cache",
  "X-Robots-Tag": "noindex",
  "Referrer-Policy": "no-referrer",
};

const UNCONFIRMED = {
  unreachable: translatable(
    "Telegram cannot be reached to confirm that you are still in this group, so nothing was read or changed. Try again in a minute.",
  ),
  hidden: translatable(
    "Telegram will not tell the bot whether you are still in this group, so nothing was read or changed. Check that the bot is in the group, and make it an admin there.",
  ),
};

/** The key that a secret opens. A group's key also needs Telegram's word that its holder is still a member. */
export async function openKey(
  { core, checkMember }: WebParts,
  kind: Key["kind"],
  secret: string,
): Promise<Key | undefined> {
  const key = findKey(core, kind, secret);
  const standing = key ? await checkMember(key) : "gone";

  // It is looked up again, since it may have been revoked while Telegram answered.
  if (standing === "member") return findKey(core, kind, secret);
  if (standing === "gone") return undefined;

  throw new HTTPException(503, { message: translate(UNCONFIRMED[standing]) });
}
