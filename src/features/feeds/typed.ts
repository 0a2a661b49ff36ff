import { orRefusal, UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { linkIn } from "../../base/text/tags.ts";
import { oneLine } from "../../base/text/words.ts";
import { reply } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { withoutKey } from "../../io/net/calendar-addresses.ts";
import { addressesIn, isLikeAddress, wordsAmong } from "../../language/index.ts";
import { subscribe } from "./operations.ts";

/** Follows each address in the text, and names what it could not follow. */
export function subscribeToEach(scope: Scope, text: string): void {
  const parts = addressesIn(text).map((part) => linkIn(part) ?? part);
  const addresses = parts.filter(isLikeAddress);
  if (addresses.length === 0 || parts.length === 1)
    return void subscribe(scope, { url: addresses[0] ?? text });

  if (addresses.length > LIMITS.linksPerMessage)
    throw new UserError(
      phrase(
        "That is over {most} addresses. Nothing is subscribed; send them in smaller batches, or as an OPML file.",
        { most: LIMITS.linksPerMessage },
      ),
    );

  const words = oneLine(wordsAmong(parts) ?? "", 100);
  if (words) reply(scope, message(t("I left out “{words}”, which is not a web address.", { words })));

  for (const url of addresses) {
    const result = orRefusal(() => subscribe(scope, { url }));
    if (!(result instanceof UserError)) continue;

    const address = withoutKey(url);
    reply(scope, message(t("⚠️ Not subscribed to {address}. {reason}", { address, reason: result.wording })));
  }
}
