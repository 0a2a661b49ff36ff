import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { message } from "../../base/text/message.ts";
import { withoutPassword } from "../../base/text/rich.ts";
import { linkIn } from "../../base/text/tags.ts";
import { oneLine } from "../../base/text/words.ts";
import { reply } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { addressesIn, isLikeAddress } from "../../language/index.ts";
import { subscribe } from "./operations.ts";

/** Follows each address in the text, and names what it could not follow. */
export function subscribeToEach(scope: Scope, text: string): void {
  const parts = addressesIn(text).map((part) => linkIn(part) ?? part);
  const addresses = parts.filter(isLikeAddress);
  if (addresses.length === 0 || parts.length === 1)
    return void subscribe(scope, { url: addresses[0] ?? text });

  if (addresses.length > LIMITS.linksPerMessage)
    throw new UserError(
      `That is over ${LIMITS.linksPerMessage} addresses. Nothing is subscribed; send them in smaller batches, or as an OPML file.`,
    );

  const words = parts.filter((part) => !isLikeAddress(part) && !/^please$/i.test(part)).join(" ");
  if (words) reply(scope, message(`I left out “${oneLine(words, 100)}”, which is not a web address.`));

  for (const url of addresses) {
    try {
      subscribe(scope, { url });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      reply(scope, message(`⚠️ Not subscribed to ${oneLine(withoutPassword(url), 100)}. ${error.message}`));
    }
  }
}

export { isLikeAddress };
