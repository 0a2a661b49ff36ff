import { UserError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { linkIn } from "../notes/content.ts";
import { reply } from "../outbox/post.ts";
import { message } from "../text/message.ts";
import { withoutPassword } from "../text/rich.ts";
import { oneLine } from "../text/words.ts";
import type { Scope } from "../workspaces/scope.ts";
import { subscribe } from "./operations.ts";

// A comma may be part of an address, so it parts two only where another address begins.
const BETWEEN =
  /[,;]?\s+|(?<!\?\S*)[,;](?=https?:\/\/|@|[\w-]+(?:\.[\w-]+)*\.(?!html?\b|php\b|xml\b|rss\b|atom\b|json\b)[a-z]{2,}(?:[/,;\s]|$))/i;
const FILLER = /^(and|please|\d+[.)]|[^\p{L}\p{N}]*)$/iu;

/** The parts of a typed list of addresses, without "and" or bullets. */
export function addressesIn(text: string): string[] {
  return text
    .split(BETWEEN)
    .filter((part) => !FILLER.test(part))
    .map((part) => linkIn(part) ?? part.replace(/[.,;!]$/, ""));
}

export const isLikeAddress = (part: string): boolean => /^@\w|\S[.:]\S/.test(part);

/** Follows each address in the text, and names what it could not follow. */
export function subscribeToEach(scope: Scope, text: string): void {
  const parts = addressesIn(text);
  const addresses = parts.filter(isLikeAddress);
  if (addresses.length === 0 || parts.length === 1)
    return void subscribe(scope, { url: addresses[0] ?? text });

  if (addresses.length > LIMITS.linksPerMessage)
    throw new UserError(
      `That is over ${LIMITS.linksPerMessage} addresses. Nothing is subscribed; send them in smaller batches, or as an OPML file.`,
    );

  const words = parts.filter((part) => !isLikeAddress(part)).join(" ");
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
