import { UserError } from "../../base/errors.ts";
import { oneLine } from "../../base/text/words.ts";
import { hasImpossibleHost } from "./links.ts";

export function checkHost(address: string): void {
  if (hasImpossibleHost(address)) throw notAnAddress(address);
}

export function notAnAddress(text: string): UserError {
  return new UserError(`“${oneLine(text, 80)}” is not a web address. Write it like example.com/feed.`);
}
